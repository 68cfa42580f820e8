"""Starts, beside the checks, the slow stages that they are likely to ask for."""

from ..engine.extension import Extension
from ..engine.student import Student
from ..engine.workbench import Workbench
from .student_tests.own_tests import begin_own_tests
from .style import begin_style


class SlowStages(Extension):
    """Queues the stages that the settings call for."""

    def begin(self, student: Student) -> None:
        bench = Workbench(student)
        begin_own_tests(bench)
        begin_style(bench)
