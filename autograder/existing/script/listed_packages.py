"""Prints what the old set-up in this folder installs, a package a line, for the workflow."""

import sys
from pathlib import Path

from ...model.assignment import load_assignment
from .needs import not_installed
from .old import OldAutograder


def main(tool: str) -> None:
    """Print the packages for "apt", or those for "pip" that are not installed yet."""
    assignment = load_assignment(Path())
    if assignment.settings.suite.mode == "together":
        setup = OldAutograder.of(assignment).setup
        for package in setup.apt if tool == "apt" else setup.pinned(not_installed(setup)):
            print(package)


if __name__ == "__main__":
    main(sys.argv[1])
