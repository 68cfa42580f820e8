"""What the grader can ask of the workers that have flake8 or pytest."""

from typing import Any

from ...source.style.verdict import Verdict
from .action import Action

Names = tuple[str, ...]
Functions = tuple[tuple[str, str], ...]  # each as its module and its name

STYLE: Action[[str, Names, Names], Verdict] = Action("style", Verdict)
TRACER: Action[[Names], Any] = Action("tracer")
# The test file, the files to measure, the functions that the grader answers for, and whom to ask.
OPEN_SUITE: Action[[str, Names, Functions, object], Any] = Action("open suite")
