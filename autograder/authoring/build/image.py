"""What Gradescope's image is given: setup.sh, and the packages that it installs."""

import math
import shlex
from collections.abc import Iterator
from pathlib import Path

from ...model.assignment import Assignment
from ...model.settings import Limits
from ...sandbox.host.sandbox import USER

TEMPLATES = Path(__file__).parents[1] / "templates"
IMAGE_PYTHON = "3.10"  # Ubuntu 22.04's
# Gradescope's container. With its half a processor, a second of computing takes two.
_MINUTES, _MOST_MINUTES, _MEMORY_MB, _SLOWER = 10, 40, 768, 2
_GRADER_SECONDS, _GRADER_MB = 40, 128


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


def settings_to_raise(limits: Limits, by_the_clock: bool = False) -> Iterator[str]:
    """Say where the assignment allows more than Gradescope's container does by default.

    An old script's limits are `by_the_clock`, and little of the grader runs beside it.
    """
    slower, share = (1, 0.5) if by_the_clock else (_SLOWER, 1)
    where = 'in the assignment\'s settings on Gradescope, under "Autograder Settings"'
    seconds = max(limits.total_seconds, limits.seconds)
    minutes = math.ceil((seconds * slower + _GRADER_SECONDS * share) / 60)
    if minutes > _MINUTES:
        step = (f"Raise the timeout to at least {minutes} minutes {where}."
                if minutes <= _MOST_MINUTES else
                f"The longest timeout is {_MOST_MINUTES} minutes, so lower total_seconds.")
        yield (f"With these [limits], a slow upload can take {minutes} minutes. Gradescope stops "
               f"after {_MINUTES} minutes, and gives no results. {step}")
    if (memory := limits.memory_mb + int(_GRADER_MB * share)) > _MEMORY_MB:
        yield (f"With memory_mb = {limits.memory_mb}, grading can need {memory} MB. Gradescope "
               f"stops at {_MEMORY_MB} MB, and gives no results. Choose a container with more "
               f"memory {where}.")


def pins() -> list[str]:
    """Return the packages that every image gets, each with its version."""
    lines = (TEMPLATES / "requirements.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]
