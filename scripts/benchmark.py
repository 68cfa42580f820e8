"""Times the grader beside a plain gradescope-utils harness that does the same core work."""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

REPO = Path(__file__).resolve().parents[1]
STATS = REPO / "examples" / "stats.py"
YAHTZEE = REPO / "solution" / "yahtzee.py"
# One small edit mends the first of each pair. None mends the second, so the whole budget is used.
FAULTS = [
    ("yahtzee", YAHTZEE, "3 in counts and", "3 in counts or"),
    ("yahtzee", YAHTZEE, "3 in counts and 2 in counts", "counts.count(0) == 4"),
    ("stats", STATS, "sorted", "list"), ("stats", STATS, "sorted(", "(lambda xs: xs * 2)("),
]
Writer = Callable[[Path, int], object]
OURS = [sys.executable, "-m", "autograder"]
# All rolls in 13 categories in one unprotected process, then flake8 and coverage as subprocesses.
HARNESS = '''
import itertools, subprocess, sys, unittest
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
import reference, yahtzee

class Checks(unittest.TestCase):
    @weight(72)
    def test_rolls(self):
        for category in (*range(1, 7), *range(9, 16)):
            for roll in itertools.product(range(1, 7), repeat=5):
                self.assertEqual(yahtzee.calculate_score(list(roll), category),
                                 reference.calculate_score(list(roll), category))

    @weight(10)
    def test_flake8(self):
        self.tool("flake8", "--max-line-length=100", "yahtzee.py")

    @weight(8)
    def test_coverage(self):
        self.tool("coverage", "run", "--include=yahtzee.py", "-m", "unittest", "test_yahtzee")
        self.tool("coverage", "report")

    def tool(self, *words):
        subprocess.run([sys.executable, "-m", *words], check=True, capture_output=True)

suite = unittest.defaultTestLoader.loadTestsFromTestCase(Checks)
with open("results.json", "w") as file:
    result = JSONTestRunner(stream=file).run(suite)
sys.exit(not result.wasSuccessful())
'''


def run(command: list[str], folder: Path) -> tuple[float, float]:
    """Return the seconds that a command takes, and the MB of its largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def submission(folder: Path, number: int) -> Path:
    """Write a correct file that no other student has, with the starter's three tests."""
    source = YAHTZEE.read_text()
    tests = (REPO / "starter" / "test_yahtzee.py").read_text()
    folder.mkdir(parents=True)
    (folder / "yahtzee.py").write_text(source.replace("longest_run", f"run_{number}"))
    (folder / "test_yahtzee.py").write_text(f"{tests}\n# {number}\n")
    return folder


def median_submission(folder: Path, number: int) -> None:
    """Write a file that no other student has. Every second one forgets to sort."""
    source = STATS.read_text().replace("ordered", f"ordered_{number}")
    folder.mkdir(parents=True)
    (folder / STATS.name).write_text(source.replace("sorted", "list") if number % 2 else source)


def grade_class(
    top: Path, assignment: str, size: int, write: Writer
) -> tuple[float, float, Counter[str]]:
    """Return the seconds for each student, the MB of the largest process, and the scores."""
    name = Path(tempfile.mkdtemp(dir=top)).name
    for number in range(size):
        write(top / name / f"student{number}", number)
    seconds, memory = run([*OURS, "batch", name, "--assignment", assignment, "--jobs", "1",
                           "--output", f"{name}-graded"], top)
    with open(top / f"{name}-graded" / "grades.csv", encoding="utf-8-sig", newline="") as sheet:
        return seconds / size, memory, Counter(row["Score"] for row in csv.DictReader(sheet))


def time_failures(top: Path, runs: int) -> None:
    """Print how much longer a wrong file takes than a right one. Diagnosis is part of that."""
    for assignment, right, old, new in FAULTS:
        times = []
        for text in right.read_text(), right.read_text().replace(old, new):
            (file := Path(tempfile.mkdtemp(dir=top), right.name)).write_text(text)
            command = [*OURS, "grade", str(file), "--assignment", assignment]
            times.append(statistics.median(run(command, top)[0] for _ in range(runs // 3 + 1)))
        print(f"{assignment} with `{new}`: {times[1]:.2f} s, {times[1] / times[0]:.2f} times a "
              "right file")


def main() -> None:
    """Print the times and their ratios."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15, help="of the harness, and of one grading")
    parser.add_argument("--classes", type=int, nargs="*", default=[100], help="sizes for batch")
    parser.add_argument("--function-classes", type=int, nargs="*", default=[1000],
                        help="sizes for batch on an assignment that uses check_function")
    parser.add_argument("--builds", nargs="*", default=["yahtzee", "yacht"], help="to time")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        one, plain = submission(top / "one", 0), submission(top / "plain", 0)
        (plain / "reference.py").write_text(YAHTZEE.read_text())
        (plain / "harness.py").write_text(HARNESS)

        def time_harness() -> float:
            return run([sys.executable, "harness.py"], plain)[0]

        # A machine's speed drifts, so the harness is timed beside each thing compared with it.
        pairs = [(time_harness(),
                  run([*OURS, "grade", str(one), "--output", "results.json"], top)[0])
                 for _ in range(options.runs)]
        harness, ours = (statistics.median(times) for times in zip(*pairs))
        print(f"plain harness: {harness:.2f} s")
        print(f"autograder grade: {ours:.2f} s, {ours / harness:.2f} times the harness")
        for size in options.classes:
            before = [time_harness() for _ in range(options.runs)]
            seconds, memory, scores = grade_class(top, "yahtzee", size, submission)
            harness = statistics.median([*before, *(time_harness() for _ in before)])
            print(f"batch of {size}: {seconds:.2f} s each, {seconds / harness:.2f} times the "
                  f"harness ({harness:.2f} s), {memory:.0f} MB, scores {dict(scores)}")
        for name in options.builds:
            seconds = statistics.median(run([*OURS, "build", "--assignment", name], top)[0]
                                        for _ in range(3))
            print(f"build of {name}: {seconds:.1f} s")
        run([*OURS, "new", "stats", "--from", str(STATS)], top)
        time_failures(top, options.runs)
        for size in options.function_classes:
            seconds, memory, scores = grade_class(top, "stats", size, median_submission)
            print(f"check_function, batch of {size}: {seconds:.3f} s each, {memory:.0f} MB, "
                  f"scores {dict(scores)}")


if __name__ == "__main__":
    main()
