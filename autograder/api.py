"""All that a check may import from the grader. docs/writing-checks.md explains each name."""

import importlib
from typing import TYPE_CHECKING

from .checks.constructs import check_constructs
from .checks.files import check_files
from .checks.student_tests.own_tests import check_bugs_caught, check_own_coverage
from .checks.student_tests.statement_coverage import check_coverage
from .checks.student_tests.lines import Workload
from .checks.style import check_style
from .diagnosis.find_line import find_line, find_slips
from .engine.calls import Calls, Inputs, Opaque, ScriptRun
from .engine.proxies.patches import Exposed as _Exposed
from .engine.student import Student
from .feedback.answers import diagnose
from .feedback.finding import Finding, Place
from .feedback.problems import Raised, Stopped
from .feedback.text import show
from .feedback.topics import Topic
from .model.errors import Failure, GraderFault, NeedsReview, NotRun, Unavailable
from .sandbox.host.display import Display

if TYPE_CHECKING:
    from .checks.solution.entries import check_class, check_function, check_script
    from .checks.solution.growth import check_growth
    from .checks.solution.variables import check_plots, check_variable

# These are slow to load, and an assignment with checks of its own may use none.
_FROM_A_SOLUTION = {
    "check_class": "entries", "check_function": "entries", "check_script": "entries",
    "check_growth": "growth", "check_plots": "variables", "check_variable": "variables",
}
__all__ = [
    "Calls", "Display", "Failure", "Finding", "GraderFault", "Inputs", "NeedsReview", "NotRun",
    "Opaque", "Place", "Raised", "ScriptRun", "Stopped", "Student", "Topic", "Unavailable",
    "Workload", "check_bugs_caught", "check_class", "check_constructs", "check_coverage",
    "check_files", "check_function", "check_growth", "check_own_coverage", "check_plots",
    "check_script", "check_style", "check_variable", "diagnose", "expose", "find_line",
    "find_slips", "show",
]


def expose(target: object, *methods: str) -> object:
    """Wrap an object so that student code can call it back, on these methods only."""
    return _Exposed(target, methods)


def _load(name: str) -> object:
    if name not in _FROM_A_SOLUTION:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = importlib.import_module(f"{__package__}.checks.solution.{_FROM_A_SOLUTION[name]}")
    return getattr(module, name)


if not TYPE_CHECKING:  # or mypy would accept any name
    __getattr__, __dir__ = _load, __all__.copy
