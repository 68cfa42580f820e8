"""verify, build and new, and the built zip set up by its own setup.sh."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import SOLUTION, Graded, autograder, edit, write


def test_a_copy_of_yahtzee_builds_and_its_zip_sets_itself_up(tmp_path):
    """pytest's folder is closed to other users, as root's home is."""
    copy, root = tmp_path / "mine", tmp_path / "autograder"
    assert autograder("new", copy, "--from", "yahtzee").returncode == 0
    edit(copy / "assignment.toml", "# bugs_caught = 5", "bugs_caught = 5")
    run = autograder("build", "--assignment", copy, "--output", tmp_path)
    assert "95 of 95" in run.stdout and "(22 tried)" in run.stdout, run.stderr
    with zipfile.ZipFile(tmp_path / "handout.zip") as handout:
        assert handout.getinfo("driver.py").external_attr >> 16 & 0o222 == 0
        assert {"yahtzee.py", "test_yahtzee.py", "check.py", ".flake8"} < set(handout.namelist())
        assert "| Your tests catch the known bugs | 5 |" in handout.read("README.md").decode()
    assert "imsmanifest.xml" in zipfile.ZipFile(tmp_path / "quiz.zip").namelist()
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o777 == 0o755
        archive.extractall(root / "source")
    # The test must not change this machine's users or packages. scripts/rehearse does all that.
    tools = write(tmp_path / "tools", {
        "useradd": "#!/bin/sh\n", "dpkg-query": "#!/bin/sh\necho install ok installed\n"})
    for tool in tools.iterdir():
        tool.chmod(0o755)
    env = {**os.environ, "AUTOGRADER_ROOT": str(root), "PYTHON": sys.executable,
           "PATH": f"{tools}:{os.environ['PATH']}"}
    setup = subprocess.run(["bash", root / "source" / "setup.sh"], env=env, text=True,
                           capture_output=True)
    assert setup.returncode == 0 and "Score: 95 of 95." in setup.stdout, setup.stderr
    shutil.copy(root / "source" / "run_autograder", root)
    write(root / "submission", {"yahtzee.py": SOLUTION})
    subprocess.run(["bash", "run_autograder"], cwd=root, env=env, check=True, capture_output=True)
    graded = Graded(root / "results" / "results.json")
    assert (graded.score, graded.lost) == (90, {"bugs_caught"})


def test_the_same_input_gives_the_same_bytes(example, tmp_path):
    edit(example / "assignment.toml", "# centuries = \"after_due_date\"", 'centuries = "hidden"')
    for name in ("first", "second"):
        assert autograder("build", "--assignment", example, "--output", example / name,
                          ).returncode == 0
        os.utime(example / "checks.py", (0, 0))
    for name in ("autograder.zip", "handout.zip"):
        assert (example / "first" / name).read_bytes() == (example / "second" / name).read_bytes()
    with zipfile.ZipFile(example / "first" / "handout.zip") as handout:
        assert not any(b"fourth century" in handout.read(name) for name in handout.namelist())
        assert b"| **Total** | **10** |" in handout.read("README.md")


@pytest.mark.parametrize("file, old, new, complaint", [
    ("solution/leap.py", "366", "367", "does not pass days_in_year"),
    ("starter/leap.py", "return 0 ", "return 366 - year % 2 ", "starter earns points"),
    ("bugs.toml", '"return True"', '"return not year % 400"', "loses nothing in centuries"),
    ("bugs.toml", "% 400", "% 500", "must occur once"),
    ("starter/README.md", "365", "366", "example in starter/README.md is wrong"),
    ("checks.py", "from autograder.api", "from nowhere", "nowhere"),
    ("starter/leap.py", '"""Leap years in the Gregorian calendar."""',
     "# if year % 100 == 0:\n#     return year % 400 == 0\n# return year % 4 == 0",
     "would give away solution/leap.py"),
])
def test_an_unsound_assignment_is_not_built(example, tmp_path, file, old, new, complaint):
    edit(example / file, old, new)
    run = autograder("build", "--assignment", example, "--output", tmp_path / "dist")
    assert run.returncode == 2 and complaint in run.stderr, run.stderr
    assert "is sound" not in run.stdout and not (tmp_path / "dist").exists()


@pytest.mark.parametrize("secret", ["solution/leap.py", "checks.py", "bugs.toml"])
def test_a_secret_copied_into_the_starter_stops_the_build(example, tmp_path, secret):
    shutil.copy(example / secret, example / "starter" / "notes.txt")
    run = autograder("build", "--assignment", example, "--output", tmp_path / "dist")
    assert run.returncode == 2 and f"notes.txt would give away {secret}" in run.stderr


def test_verify_checks_the_quiz_against_the_solution(example):
    write(example, {"quiz.txt": "1. What does `leap.days_in_year(1900)` return?\n= 366\n"})
    run = autograder("verify", "--assignment", example)
    assert run.returncode == 2 and "quiz.txt disagrees" in run.stderr


def test_new_makes_a_sound_assignment_and_overwrites_nothing(tmp_path):
    assert autograder("new", tmp_path / "a").returncode == 0
    assert "is sound" in autograder("verify", "--assignment", tmp_path / "a").stdout
    again = autograder("new", tmp_path / "a", "--from", "yahtzee")
    assert again.returncode == 2 and not (tmp_path / "a" / "quiz.txt").exists()
