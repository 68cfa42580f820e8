"""What the grader can ask of every worker."""

from typing import Any

from ...feedback.finding import Finding
from ...feedback.problems import Raised
from .action import Action

# Modules, by name.
SYNTAX_ERROR: Action[[str], Finding | None] = Action("syntax error", Finding | None)
LOAD: Action[[str], dict[str, Raised]] = Action("load", dict[str, Raised])
CELL_ERRORS: Action[[str], list[Raised]] = Action("cell errors", list[Raised])
IMPORT_AGAIN: Action[[str, bool], None] = Action("import again")
RUN_FILE: Action[[str, object, str | None], Any] = Action("run file")
ON_MODULE: Action[..., Any] = Action("on module")  # name, built-in function, *arguments

# Objects.
ON_OBJECT: Action[..., Any] = Action("on object")  # object, built-in function, *arguments
CALL: Action[..., Any] = Action("call")  # object, *arguments, **keywords
SPECIAL: Action[..., Any] = Action("special")  # object, special method, *arguments
PLAIN: Action[[object], Any] = Action("plain")
COMPARE: Action[[object, str, object], object] = Action("compare")  # by "eq" or "ne"
SCHEDULE: Action[[object], object] = Action("schedule")
WAIT: Action[[object], Any] = Action("wait")
SOURCE: Action[[object], tuple[list[str], int]] = Action("source", tuple[list[str], int])
DOCTESTS: Action[..., tuple[int, int]] = Action("doctests", tuple[int, int])

# Many calls, and whole programs.
CALL_EACH: Action[[object, Any, tuple[object, ...], int], object] = Action("call each")
RUN_SCRIPT: Action[[str, str, tuple[str, ...]], tuple[int, Raised | None]] = Action(
    "run script", tuple[int, Raised | None]
)
