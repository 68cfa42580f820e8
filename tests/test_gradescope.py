"""run_autograder when the grader itself is in trouble, and from a checkout."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import REPO, SOLUTION, Graded, misbehaving, wait_until, write


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] if os.readlink(link).startswith(str(folder)) else []
        except OSError:
            pass
    return found


def test_killed_midway_it_leaves_valid_results_and_nothing_else(gradescope):
    scratch = write(gradescope.root / "tmp", {})
    source = misbehaving(ones="open('here', 'w').close()\n__import__('time').sleep(99)")
    process = gradescope.start({"yahtzee.py": source}, env={"TMPDIR": str(scratch)})
    wait_until(lambda: list(scratch.glob("*/*/here")))
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    graded = Graded(gradescope.results)
    assert (graded.score, graded.maximum) == (0, 90) and "did not finish" in graded.summary
    wait_until(lambda: not processes_in(scratch) and not list(scratch.iterdir()))


@pytest.mark.parametrize("file, text, told", [
    ("assignment/assignment.toml", "titel = 1", "titel"),
    ("assignment/calls.py", "import not_installed", "not_installed"),
    ("autograder/grader.py", "import not_installed", "not_installed"),
    ("autograder/sandbox/worker/start.py", "import not_installed", "not_installed"),
])
def test_a_broken_grader_keeps_the_rows_and_takes_the_blame(gradescope, file, text, told):
    write(gradescope.root / "source", {file: text})
    graded = gradescope.run({"yahtzee.py": SOLUTION})
    assert graded.score == 0 and graded.faults == set(graded.rows)
    assert "not your fault" in graded.summary and told in gradescope.said


def test_a_broken_tool_spoils_only_the_checks_that_need_it(gradescope):
    write(gradescope.root / "source", {"autograder/source/style/lint.py": "import not_installed"})
    graded = gradescope.run({"yahtzee.py": SOLUTION})
    assert "flake8" in graded.faults and graded.lost == graded.faults and graded.score >= 60


@pytest.mark.parametrize("metadata", ["", json.dumps({"users": [], "assignment": None, "new": 1})])
def test_odd_metadata_changes_nothing(gradescope, metadata):
    write(gradescope.root, {"submission_metadata.json": metadata})
    assert gradescope(SOLUTION).score == 90


def test_the_instructors_libraries_are_not_imported(gradescope):
    graded = gradescope(SOLUTION)
    listed = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "autograder.gradescope"], text=True,
        cwd=gradescope.root / "source", env={"AUTOGRADER_ROOT": str(gradescope.root)},
        capture_output=True,
    ).stderr.split()
    assert graded.score == 90 and "pytest" in listed
    assert not {"rich", "jinja2", "yaml", "text2qti"} & set(listed)


def test_from_the_checkout_it_grades_a_folder(tmp_path):
    write(tmp_path, {"yahtzee.py": SOLUTION, "json.py": "raise SystemExit"})
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run([REPO / "run_autograder", "."], cwd=tmp_path, capture_output=True,
                         text=True, env={**os.environ, "PATH": path})
    assert "Score: 90 of 90." in run.stdout and Graded(tmp_path / "results.json").score == 90
