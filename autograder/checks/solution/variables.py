"""The check of an answer that is kept in a variable, as in a notebook."""

from ...cases.compare import Same
from ...engine.student import Student
from .entries import task_for
from .grading import grade
from .keeping import Request


def check_variable(
    student: Student, name: str, *, same: Same | None = None, public: int = 0
) -> None:
    """Pass if the variable `name`, such as "lab.total", ends with the solution's value."""
    grade(student, Request(task_for(student, "variable", name), [name], same, public))
