"""Compares the grader's view of test files with what `pytest --cov` shows their authors.

FOLDER holds one folder for each exercise, laid out as in Exercism's Python track: NAME_test.py,
and the code under test as .meta/example.py.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKS = """from autograder import api

def test_own_coverage(student):
    api.check_own_coverage(student)

def test_bugs_caught(student):
    api.check_bugs_caught(student)
"""


def python(folder: Path, *words: str) -> int:
    """Run a module, and return its exit code."""
    command = [sys.executable, "-m", *words]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode


def disagreement(tests: Path, lab: Path) -> str:
    """Return how the grader differs from pytest-cov, or "" if it does not."""
    module, work = tests.name.removesuffix("_test.py"), lab / "solution"
    work.mkdir()
    (work / tests.name).write_bytes(tests.read_bytes())
    (work / f"{module}.py").write_bytes((tests.parent / ".meta" / "example.py").read_bytes())
    (lab / "checks.py").write_text(CHECKS)
    (lab / "assignment.toml").write_text(
        f'title = "Trial"\n[files]\nrequired = ["{module}.py"]\ntests = "{tests.name}"\n')
    python(lab, "autograder", "grade", "solution", "--assignment", ".", "--output", "ours.json")
    coverage, bugs = (row["output"] for row in json.loads((lab / "ours.json").read_text())["tests"])
    all_pass = not python(work, "pytest", tests.name, f"--cov={module}", "--cov-report=json")
    totals = json.loads((work / "coverage.json").read_text())["totals"]
    unrun = re.match(r"(\d+) of the (\d+) statements", coverage)
    ours = tuple(map(int, unrun.groups())) if unrun else coverage.strip("Passed. ")
    theirs = (totals["missing_lines"], totals["num_statements"]) if totals["missing_lines"] else ""
    if ours != theirs:
        return f"statements not run: {ours} here, {theirs} by pytest-cov"
    return bugs if all_pass == ("set aside" in bugs) else ""


def main() -> None:
    """Print each disagreement, and the count."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="try only every Nth exercise")
    options = parser.parse_args()
    files, agreed = sorted(options.folder.glob("*/*_test.py"))[::options.every], 0
    for tests in files:
        with tempfile.TemporaryDirectory() as lab:
            if found := disagreement(tests, Path(lab)):
                print(f"{tests.name}: {found}", flush=True)
        agreed += not found
    print(f"{agreed} of {len(files)} agree")


if __name__ == "__main__":
    main()
