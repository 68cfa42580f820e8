import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from support import Graded, write

from autograder.assignments import find_assignment
from autograder.authoring.build.handout_files import handout_files
from autograder.authoring.build.zips import autograder_files
from autograder.authoring.new.command import EXAMPLE, copy_assignment
from autograder.grader import Grader
from autograder.sandbox.protocol import folders

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command compiles our source again
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def yahtzee_zips(tmp_path_factory):
    """What `build` would put in the two zips, unpacked. test_build.py tests `build` itself."""
    with Grader(find_assignment("yahtzee")) as grader:
        assignment, checks = grader.assignment, grader.checker.rubric
    folder = tmp_path_factory.mktemp("zips")
    write(folder / "source", autograder_files(assignment, checks))
    write(folder / "handout", handout_files(assignment, checks))
    compileall.compile_dir(folder / "source" / "autograder", quiet=1)
    return folder


@pytest.fixture
def open_folder():
    """A folder that any user can enter, as / is, so that only the grader's own locks protect."""
    folder = Path(tempfile.mkdtemp(prefix="open-"))
    folder.chmod(0o755)
    yield folder
    folders.empty(str(folder))
    folder.rmdir()


class Gradescope:
    """Gradescope's layout, with this Python standing in for the venv of setup.sh."""

    def __init__(self, root, source):
        self.root = root
        self.results = root / "results" / "results.json"
        shutil.copytree(source, root / "source")
        shutil.copy(root / "source" / "run_autograder", root)
        write(root, {"venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
        for script in ("run_autograder", "venv/bin/python"):
            (root / script).chmod(0o755)
        (root / "submission").mkdir()

    def start(self, files, env=None):
        write(self.root / "submission", files)
        return subprocess.Popen(
            [self.root / "run_autograder"], cwd=self.root, text=True, start_new_session=True,
            env={**os.environ, "AUTOGRADER_ROOT": str(self.root), **(env or {})},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )

    def run(self, files, env=None, maximum=90):
        self.said = self.start(files, env).communicate(timeout=600)[0]
        graded = Graded(self.results)
        assert graded.maximum == maximum, self.said
        return graded

    def __call__(self, files, **options):
        """Grade an upload, or the text of yahtzee.py, and expect the grader to be at no fault."""
        graded = self.run(files if isinstance(files, dict) else {"yahtzee.py": files}, **options)
        assert not graded.faults, self.said
        return graded


@pytest.fixture
def gradescope(yahtzee_zips, open_folder):
    return Gradescope(open_folder, yahtzee_zips / "source")


@pytest.fixture
def example(tmp_path):
    """The small assignment that `autograder new` makes. It is worth 10 points."""
    copy_assignment(find_assignment(str(EXAMPLE)), tmp_path / "leap")
    return tmp_path / "leap"
