"""Times what `batch` does besides grading, and its report in Chromium, for a large class.

The made-up class is really graded. Each student of the large class has one of its files with a
header of their own, and is given that file's results.
"""

import argparse
import contextlib
import io
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from unittest import mock

from autograder import cli
from autograder.classroom.pool import Pool
from autograder.intake.handed_in import Submission
from autograder.model.upload import Upload
from autograder.results.document import read_results

SAMPLE = Path(__file__).resolve().parents[1] / "examples" / "class"
FOLDERS = sorted(folder for folder in SAMPLE.iterdir() if folder.is_dir())
Tag = tuple[Submission, str]
# Each resolves once the browser has painted.
_PAINTED = """() => new Promise((done) => requestAnimationFrame(() => setTimeout(() =>
    done(performance.now()))))"""
_SEARCH = """(text) => new Promise((done) => {
    const start = performance.now(), field = document.querySelector("[name=q]");
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})"""


def make_class(folder: Path, size: int) -> None:
    """Write a Gradescope export in which no two files are the same."""
    entries = []
    for number in range(size):
        own = shutil.copytree(FOLDERS[number % len(FOLDERS)], folder / f"submission_{number}")
        for file in own.glob("*.py"):
            file.write_text(file.read_text().replace("Version:", f"Version: {number}.", 1))
        entries.append(f"{own.name}:\n  :submitters:\n  - :name: Student {number}\n"
                       f"    :sid: '{number:06}'\n    :email: student{number}@example.edu\n"
                       f"  :created_at: 2026-09-{10 + number % 4} 18:00:00.000000000 Z\n"
                       "  :score: 90.0\n")
    (folder / "submission_metadata.yml").write_text("".join(entries))


def replay(top: Path, size: int) -> None:
    """Run `batch` in this process, with stored results in place of gradings."""
    def grade(_: Pool, uploads: Iterable[tuple[Tag, Upload]], alone: bool) -> Iterator[object]:
        for tag, _upload in uploads:
            like = FOLDERS[int(tag[0].source.partition("_")[2]) % len(FOLDERS)].name
            yield tag, read_results(top / "real" / "results" / like / "results.json")

    start, said = time.process_time(), io.StringIO()
    with mock.patch.object(Pool, "grade", grade), contextlib.redirect_stdout(said):
        if cli.run(["batch", str(top / f"class{size}"), "--output", str(top / f"out{size}")]):
            sys.exit(said.getvalue())
    print(f"{size} students: {(time.process_time() - start) / size:.3f} s of processor time each, "
          f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB of memory")


def time_page(report: Path) -> None:
    """Print how long the page takes to open, and to answer a key in the search field."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        openings = []
        for _ in range(5):
            page = browser.new_page(offline=True)
            page.goto(report.as_uri())
            openings.append(page.evaluate(_PAINTED))
        page.keyboard.press("/")
        keys = [page.evaluate(_SEARCH, "student 123"[:end]) for end in range(11, -1, -1)]
    print(f"The last report: {report.stat().st_size / 1e6:.1f} MB, opens in "
          f"{statistics.median(openings) / 1000:.2f} s (median of 5), "
          f"slowest key in a search {max(keys) / 1000:.3f} s")


def main() -> None:
    """Print the figures for each size."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[100, 1000])
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the reports")
    parser.add_argument("--replay", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.replay:  # in a process of its own, so that its memory can be read
        return replay(options.keep, options.sizes[0])
    with tempfile.TemporaryDirectory() as scratch:
        top = (options.keep or Path(scratch)).resolve()
        subprocess.run([sys.executable, "-m", "autograder", "batch", SAMPLE, "--output",
                        top / "real"], check=True, capture_output=True)
        for size in options.sizes:
            make_class(top / f"class{size}", size)
            subprocess.run([sys.executable, __file__, "--replay", "--keep", top, str(size)],
                           check=True)
        time_page(top / f"out{size}" / "report.html")


if __name__ == "__main__":
    main()
