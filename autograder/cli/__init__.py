"""The instructor's commands. Each imports what it needs, so that `grade` starts quickly."""

import argparse
import sys

from ..model.errors import AssignmentError, GraderFault
from . import authoring_commands, batch_command, grade_command


def run(arguments: list[str]) -> int:
    """Run a command, and return the exit status."""
    parser = argparse.ArgumentParser(
        "autograder", description="Grade, prove and package Gradescope assignments."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (grade_command, authoring_commands, batch_command):
        module.add_to(commands.add_parser)
    options = vars(parser.parse_args(arguments or ["--help"]))
    try:
        return options.pop("command")(**options) or 0
    except (AssignmentError, GraderFault, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
