"""The Yahtzee rubric. A check's id is its name without `test_`; its title is its docstring."""

import calls
import pytest
from gradescope_utils.autograder_utils.decorators import weight

from autograder import api
from autograder.api import Student


@pytest.fixture(scope="session", autouse=True)
def begin(student: Student) -> None:
    """Set the calls going before the first check."""
    calls.begin(student)


def needs_one_category(student: Student) -> None:
    """Keep a file that scores nothing, such as the starter, from earning points for style."""
    student.source("yahtzee.py")
    if not any(student.passed(constant.lower()) for constant in calls.CATEGORIES):
        raise api.NotRun("This counts once at least one category is fully right.")


@weight(0)
def test_files(student: Student) -> None:
    """yahtzee.py is found and loads."""
    api.check_files(student)


@weight(4)
def test_add_values(student: Student) -> None:
    """add_values."""
    calls.check_add_values(student)


@weight(3)
def test_ones(student: Student) -> None:
    """Ones."""
    calls.check_category(student, "ONES")


@weight(3)
def test_twos(student: Student) -> None:
    """Twos."""
    calls.check_category(student, "TWOS")


@weight(3)
def test_threes(student: Student) -> None:
    """Threes."""
    calls.check_category(student, "THREES")


@weight(3)
def test_fours(student: Student) -> None:
    """Fours."""
    calls.check_category(student, "FOURS")


@weight(3)
def test_fives(student: Student) -> None:
    """Fives."""
    calls.check_category(student, "FIVES")


@weight(3)
def test_sixes(student: Student) -> None:
    """Sixes."""
    calls.check_category(student, "SIXES")


@weight(5)
def test_three_of_a_kind(student: Student) -> None:
    """Three of a kind."""
    calls.check_category(student, "THREE_OF_A_KIND")


@weight(5)
def test_four_of_a_kind(student: Student) -> None:
    """Four of a kind."""
    calls.check_category(student, "FOUR_OF_A_KIND")


@weight(6)
def test_full_house(student: Student) -> None:
    """Full house."""
    calls.check_category(student, "FULL_HOUSE")


@weight(7)
def test_small_straight(student: Student) -> None:
    """Small straight."""
    calls.check_category(student, "SMALL_STRAIGHT")


@weight(5)
def test_large_straight(student: Student) -> None:
    """Large straight."""
    calls.check_category(student, "LARGE_STRAIGHT")


@weight(4)
def test_yahtzee(student: Student) -> None:
    """Yahtzee."""
    calls.check_category(student, "YAHTZEE")


@weight(2)
def test_chance(student: Student) -> None:
    """Chance."""
    calls.check_category(student, "CHANCE")


@weight(4)
def test_invalid_category(student: Student) -> None:
    """An invalid category scores 0."""
    needs_one_category(student)
    calls.check_invalid_categories(student)


@weight(0)
def test_dice_unchanged(student: Student) -> None:
    """The caller's dice are left unchanged."""
    calls.check_dice_unchanged(student)


@weight(8)
def test_coverage(student: Student) -> None:
    """Every statement runs."""
    needs_one_category(student)
    api.check_coverage(student, calls.workloads(student), calls.excused_lines(student))


@weight(10)
def test_flake8(student: Student) -> None:
    """Style: flake8."""
    needs_one_category(student)
    api.check_style(student, "flake8")


@weight(4)
def test_docstrings(student: Student) -> None:
    """Style: docstrings."""
    needs_one_category(student)
    api.check_style(student, "docstrings")


@weight(2)
def test_header(student: Student) -> None:
    """Style: author and version."""
    needs_one_category(student)
    api.check_style(student, "header")


@weight(2)
def test_declarations(student: Student) -> None:
    """Style: variables declared at the top."""
    needs_one_category(student)
    api.check_style(student, "declarations")


@weight(4)
def test_structure(student: Student) -> None:
    """Style: a helper function, and no main program."""
    needs_one_category(student)
    api.check_style(student, "structure")


@weight(0)
def test_own_coverage(student: Student) -> None:
    """Your tests run every statement."""
    api.check_own_coverage(student)


@weight(0)
def test_bugs_caught(student: Student) -> None:
    """Your tests catch the known bugs."""
    api.check_bugs_caught(student)
