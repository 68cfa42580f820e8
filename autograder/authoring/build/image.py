"""What Gradescope's image is given: setup.sh, and the packages that it installs."""

import shlex
from pathlib import Path

from ...model.assignment import Assignment
from ...sandbox.host.sandbox import USER

TEMPLATES = Path(__file__).parents[1] / "templates"
IMAGE_PYTHON = "3.10"  # Ubuntu 22.04's


def setup_files(assignment: Assignment) -> dict[str, bytes]:
    """Return the members of autograder.zip that set the image up."""
    setup = assignment.settings.setup
    script = (TEMPLATES / "setup.sh").read_text()
    for mark, value in {
        "@USER@": USER, "@PYTHON@": shlex.quote(setup.python or ""), "@APT@": shlex.join(setup.apt),
    }.items():
        script = script.replace(mark, value)
    files = {
        "setup.sh": script,
        "requirements.txt": "".join(f"{pin}\n" for pin in [*pins(), *setup.pip]),
    }
    if setup.python:
        files["install_python.py"] = (TEMPLATES / "install_python.py.txt").read_text()
    return {name: text.encode() for name, text in files.items()}


def pins() -> list[str]:
    """Return the packages that every image gets, each with its version."""
    lines = (TEMPLATES / "requirements.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]
