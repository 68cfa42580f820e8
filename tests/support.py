"""Runs the real commands, and reads their results as Gradescope would."""

import io
import json
import os
import subprocess
import sys
import textwrap
import time
import zipfile
from pathlib import Path

REPO = Path(__file__).resolve().parents[1]
SAMPLES = REPO / "tests" / "samples"
SOLUTION = (REPO / "solution" / "yahtzee.py").read_text()
SOLUTION_TESTS = (REPO / "solution" / "test_yahtzee.py").read_text()


def autograder(*arguments, env=None, **options):
    """Run the command line in a new process."""
    return subprocess.run(
        [sys.executable, "-m", "autograder", *map(str, arguments)], capture_output=True,
        text=True, timeout=900, env={**os.environ, **(env or {})}, **options,
    )


def write(folder, files):
    """Write text or bytes by relative path, and return the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def replaced(source, old, new):
    assert source.count(old) == 1, old
    return source.replace(old, new)


class Graded:
    """A results.json, checked against what every one must be."""

    def __init__(self, path):
        def refuse(word):
            raise AssertionError(f"{word} is not JSON")

        raw = path.read_bytes()
        assert len(raw) < 256_000
        self.data = json.loads(raw.decode(), parse_constant=refuse)
        self.score, self.summary = self.data["score"], self.data["output"]
        self.rows = {row["extra_data"]["id"]: row for row in self.data["tests"]}
        self.maximum = round(sum(row["max_score"] for row in self.rows.values()), 2)
        assert len(self.rows) == len(self.data["tests"])
        assert self.data["output_format"] == "text"
        for row in self.rows.values():
            data = row["extra_data"]
            assert -data["penalty"] <= row["score"] <= row["max_score"] + data["extra_credit"]
            assert len(row["output"]) < 100_000
            assert row["status"] in ("passed", "failed")
            assert "\x1b" not in row["output"]

    def __getitem__(self, check):
        return self.rows[check]["output"]

    def outcome(self, check):
        return self.rows[check]["extra_data"]["outcome"]

    @property
    def lost(self):
        return {check for check, row in self.rows.items() if row["score"] < row["max_score"]}

    @property
    def faults(self):
        return {check for check in self.rows if self.outcome(check) == "fault"}


def grade(upload, assignment="yahtzee", *more, env=None):
    """Grade a path with `autograder grade`."""
    output = upload.with_name(upload.name + ".results.json")
    run = autograder("grade", upload, "--assignment", assignment, "--output", output, *more,
                     env=env)
    assert run.returncode == 0, run.stderr
    return Graded(output)


def task(head, says, answer, right, wrong):
    """Return a function of one line and two edits of it, for `tell_apart`."""
    solution = f'def {head}:\n    """{says}\n    """\n    return {answer}\n'
    return solution, (f"return {answer}", f"return {right}"), (answer, wrong)


def tell_apart(folder, solution, right, wrong, data={}):
    """Make `folder`/lab from a solution. One edit of it must earn everything, and one must not."""
    assert right[0] in solution
    write(folder, {"m.py": solution, "right/m.py": solution.replace(*right),
                   "wrong/m.py": replaced(solution, *wrong), **data})
    run = autograder("new", folder / "lab", "--from", folder / "m.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    passing, failing = (grade(folder / name, folder / "lab") for name in ("right", "wrong"))
    assert not passing.lost, [passing[check] for check in passing.lost]
    assert failing.lost and not failing.faults
    return failing


def misbehaving(**by_category):
    """Return the solution, with a line or more run first in some categories."""
    branches = "".join(
        f"    if category == {name.upper()}:\n" + textwrap.indent(code, " " * 8) + "\n"
        for name, code in by_category.items()
    )
    return replaced(SOLUTION, "    if ONES <= category", branches + "    if ONES <= category")


def line_of(source, text):
    """Return "line N" for the one line of `source` that holds `text`."""
    [number] = [at for at, line in enumerate(source.splitlines(), 1) if text in line]
    return f"line {number}"


def edit(path, old, new):
    path.write_text(replaced(path.read_text(), old, new))


def configure(folder, **sections):
    """Add lines to sections of an assignment's settings."""
    path = folder / "assignment.toml"
    for section, lines in sections.items():
        before, _, after = path.read_text().partition(f"[{section}]\n")
        path.write_text(f"{before}\n[{section}]\n{lines}\n{after}")


def submit(example, folder="solution", **metadata):
    """Grade the example's solution or starter, with this metadata from Gradescope."""
    source = (example / folder / "leap.py").read_text()
    upload = write(example.parent / "upload", {"leap.py": source})
    path = write(example.parent, {"metadata.json": json.dumps(metadata)}) / "metadata.json"
    return grade(upload, example, "--metadata", path)


def zipped(files):
    """Return the bytes of a zip."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")
