"""Starts, beside the checks, the slow stages that they are likely to ask for."""

from ..engine.student import Student
from ..engine.workbench import Workbench
from .student_tests.own_tests import begin_own_tests
from .style import begin_style


def begin(student: Student) -> None:
    """Queue the stages that the settings call for."""
    bench = Workbench(student)
    begin_own_tests(bench, needed_late=bench.repeat_calls())
    begin_style(bench)
