"""What the grader can ask of a worker that has coverage and flake8."""

from typing import Any

from ...source.style.verdict import Verdict
from .action import Action

Names = tuple[str, ...]
Functions = tuple[tuple[str, str], ...]  # each as its module and its name

PYTEST = "autograder.sandbox.worker.warm_pytest"  # to ask for among a worker's libraries

STYLE: Action[[str, Names, Names], Verdict] = Action("style", Verdict)
TRACER: Action[[Names], Any] = Action("tracer")
# The test file, whether it needs no pytest, the files to measure, the functions to stand in for,
# and whom to ask.
OPEN_SUITE: Action[[str, bool, Names, Functions, object], Any] = Action("open suite")
