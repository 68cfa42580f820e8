"""The rubric. A check's id is its name without `test_`; its title is its docstring."""

from gradescope_utils.autograder_utils.decorators import weight

from autograder.api import Failure, Student, check_files, check_function, check_style


@weight(0)
def test_files(student: Student) -> None:
    """leap.py is found and loads."""
    check_files(student)


@weight(3)
def test_ordinary_years(student: Student) -> None:
    """Every fourth year is a leap year."""
    # The solution gives the answers. Leave the list out, and inputs come from its annotations.
    check_function(student, "leap.is_leap_year", [(year,) for year in range(2024, 2100)])


@weight(3)
def test_centuries(student: Student) -> None:
    """Only every fourth century is a leap year."""
    leap = student.module("leap")
    for year, expected in ((2000, True), (1900, False), (2100, False)):
        if (actual := leap.is_leap_year(year)) is not expected:
            raise Failure(
                f"leap.is_leap_year({year}) returned {actual!r}; expected {expected}.\n"
                "Hint: a year that ends in 00 has a rule of its own.",
                topic="Centuries are treated like other years",
            )


@weight(2)
def test_days_in_year(student: Student) -> None:
    """A leap year has one more day."""
    leap = student.module("leap")
    assert leap.days_in_year(2024) == 366
    assert leap.days_in_year(2025) == 365


@weight(1)
def test_flake8(student: Student) -> None:
    """Style: flake8."""
    student.needs("ordinary_years")
    check_style(student, "flake8")


@weight(1)
def test_docstrings(student: Student) -> None:
    """Style: docstrings."""
    student.needs("ordinary_years")
    check_style(student, "docstrings")
