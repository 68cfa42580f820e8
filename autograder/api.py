"""All that a check may import from the grader. docs/writing-checks.md explains each name."""

from .checks.constructs import check_constructs
from .checks.files import check_files
from .checks.solution.entries import check_class, check_function, check_script
from .checks.solution.growth import check_growth
from .checks.solution.variables import check_plots, check_variable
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
