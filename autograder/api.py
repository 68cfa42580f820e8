"""All that a check may import from the grader. docs/writing-checks.md explains each name."""

from .checks.constructs import check_constructs
from .checks.files import check_files
from .checks.function.check import check_function
from .checks.script import check_script
from .checks.student_tests.own_tests import check_bugs_caught, check_own_coverage
from .checks.student_tests.statement_coverage import check_coverage
from .checks.student_tests.lines import Workload
from .checks.style import check_style
from .engine.calls import Calls, Inputs, Opaque, ScriptRun
from .engine.proxies.patches import Exposed as _Exposed
from .engine.student import Student
from .feedback.answers import diagnose
from .feedback.finding import Finding, Place
from .feedback.problems import Raised, Stopped
from .feedback.text import show
from .model.errors import Failure, GraderFault, NeedsReview, NotRun, Unavailable
from .sandbox.host.display import Display

__all__ = [
    "Calls", "Display", "Failure", "Finding", "GraderFault", "Inputs", "NeedsReview", "NotRun",
    "Opaque", "Place", "Raised", "ScriptRun", "Stopped", "Student", "Unavailable", "Workload",
    "check_bugs_caught", "check_constructs", "check_coverage", "check_files", "check_function",
    "check_own_coverage", "check_script", "check_style", "diagnose", "expose", "show",
]


def expose(target: object, *methods: str) -> object:
    """Wrap an object so that student code can call it back, on these methods only."""
    return _Exposed(target, methods)
