"""What an old autograder needs of the machine, tried with a stand-in for that machine."""

import sys

import pytest
from old_labs import FAST, Lab, doubles, old, suite
from support import write

from autograder.existing.script.install import _install_beside_us
from autograder.existing.suite import refuse_if_unrunnable
from autograder.model.assignment import load_assignment
from autograder.model.errors import AssignmentError

PIP = """import sys
if sys.argv[1] == "list":
    print("pytest==9.1")
else:
    held = open(sys.argv[sys.argv.index("-c") + 1]).read()
    open("asked", "w").write(held + sys.argv[-1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="an old autograder is set up on Linux")
def test_old_packages_are_installed_with_ours_held_to_their_versions(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"pip.py": PIP}))
    _install_beside_us(["drawing==2"])
    assert (tmp_path / "asked").read_text() == "pytest==9.1\ndrawing==2"


@pytest.mark.skipif(sys.platform != "linux", reason="an old autograder is set up on Linux")
def test_windows_is_told_to_use_wsl(tmp_path, monkeypatch):
    assignment = load_assignment(Lab(tmp_path, old(suite(*doubles(0))), limits=FAST).folder)
    refuse_if_unrunnable(assignment)
    with monkeypatch.context() as patch, pytest.raises(AssignmentError, match="in WSL"):
        patch.setattr(sys, "platform", "win32")
        refuse_if_unrunnable(assignment)
