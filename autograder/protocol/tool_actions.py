"""What the grader can ask of a worker that has pytest, coverage and flake8."""

from typing import Any

from ..style.verdict import Verdict
from .action import Action

STYLE: Action[[str, tuple[str, ...], tuple[str, ...]], Verdict] = Action("style", Verdict)
TRACER: Action[[str], Any] = Action("tracer")
OPEN_SUITE: Action[[str, str, tuple[str, ...], object], Any] = Action("open suite")
