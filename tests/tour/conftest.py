"""The tour does each main job once, on any system. docs/platforms.md says how to run it."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest
from support import autograder


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """A folder with a space, a quote, brackets, and letters that a Windows code page lacks."""
    (folder := tmp_path_factory.mktemp("tour") / "Zoë 李's work [1]").mkdir()
    before = os.getcwd()
    os.chdir(folder)  # so that a checkout cannot stand in for an installed grader
    yield folder
    os.chdir(before)


@pytest.fixture
def folder(home, request):
    (made := home / request.node.name[5:25]).mkdir()
    return made


@pytest.fixture(scope="session")
def command():
    def run(*arguments, status=0):
        done = autograder(*arguments)
        assert done.returncode == status and "Traceback" not in done.stderr, (
            done.stdout + done.stderr)
        return done.stdout + done.stderr
    return run


@pytest.fixture(scope="session")
def build(command):
    """Build an assignment, keep its zip for built_elsewhere.py, and unpack its handout."""
    def run(assignment, name):
        output = Path(f"{name} zips").resolve()
        said = command("build", "--assignment", assignment, "--output", output)
        if kept := os.environ.get("TOUR_ZIPS"):
            shutil.copy(output / "autograder.zip", Path(kept, f"{name}.zip"))
        if (output / "handout.zip").exists():
            with zipfile.ZipFile(output / "handout.zip") as handout:
                handout.extractall(output / "handout")
        return said, output / "handout"
    return run
