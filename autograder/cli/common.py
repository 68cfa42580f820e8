"""What the commands share: their first flags, and the grader that they open."""

import argparse
import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from ..assignments import BUILT_IN, DEFAULT
from ..grader import Grader
from ..model.assignment import Assignment

Commands = Callable[..., argparse.ArgumentParser]


def command(
    commands: Commands, function: Callable[..., int | None], takes_assignment: bool = True
) -> Callable[..., object]:
    """Make a command of a function, and return what adds its arguments."""
    parser = commands(function.__name__, help=function.__doc__, allow_abbrev=False,
                      description=function.__doc__)
    parser.set_defaults(command=function)
    if takes_assignment:
        parser.add_argument("--assignment", default=DEFAULT, metavar="NAME_OR_FOLDER",
                            help=f"{', '.join(BUILT_IN)} or your own folder (default: {DEFAULT})")
    return parser.add_argument


@contextlib.contextmanager
def open_grader(assignment: Assignment) -> Iterator[Grader]:
    with Grader(assignment) as grader:
        if before := grader.warning():  # while there is time to stop
            print(before, file=sys.stderr)
        yield grader
        for line in (grader.warning() or "").splitlines():
            if line not in (before or ""):
                print(line, file=sys.stderr)


def existing_path(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text)
