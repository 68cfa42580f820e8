"""The Yahtzee rubric. A check's id is its name without `test_`; its title is its docstring."""

import pytest
from branches import excused_lines
from calls import Answers, check_invalid_categories
from gradescope_utils.autograder_utils.decorators import weight

from autograder import api
from autograder.api import Student


@pytest.fixture(scope="session", autouse=True)
def answers(student: Student) -> Answers:
    """Set the calls going before the first check."""
    return Answers(student)


def needs_one_category(student: Student, answers: Answers) -> None:
    """Keep a file that scores nothing, such as the starter, from earning points for style."""
    student.source("yahtzee.py")
    if not answers.has_a_right_category:
        raise api.NotRun("This counts once at least one category is fully right.")


@weight(0)
def test_files(student: Student) -> None:
    """yahtzee.py is found and loads."""
    api.check_files(student)


@weight(4)
def test_add_values(answers: Answers) -> None:
    """add_values."""
    answers.check("add_values")


@weight(3)
def test_ones(answers: Answers) -> None:
    """Ones."""
    answers.check("ONES")


@weight(3)
def test_twos(answers: Answers) -> None:
    """Twos."""
    answers.check("TWOS")


@weight(3)
def test_threes(answers: Answers) -> None:
    """Threes."""
    answers.check("THREES")


@weight(3)
def test_fours(answers: Answers) -> None:
    """Fours."""
    answers.check("FOURS")


@weight(3)
def test_fives(answers: Answers) -> None:
    """Fives."""
    answers.check("FIVES")


@weight(3)
def test_sixes(answers: Answers) -> None:
    """Sixes."""
    answers.check("SIXES")


@weight(5)
def test_three_of_a_kind(answers: Answers) -> None:
    """Three of a kind."""
    answers.check("THREE_OF_A_KIND")


@weight(5)
def test_four_of_a_kind(answers: Answers) -> None:
    """Four of a kind."""
    answers.check("FOUR_OF_A_KIND")


@weight(6)
def test_full_house(answers: Answers) -> None:
    """Full house."""
    answers.check("FULL_HOUSE")


@weight(7)
def test_small_straight(answers: Answers) -> None:
    """Small straight."""
    answers.check("SMALL_STRAIGHT")


@weight(5)
def test_large_straight(answers: Answers) -> None:
    """Large straight."""
    answers.check("LARGE_STRAIGHT")


@weight(4)
def test_yahtzee(answers: Answers) -> None:
    """Yahtzee."""
    answers.check("YAHTZEE")


@weight(2)
def test_chance(answers: Answers) -> None:
    """Chance."""
    answers.check("CHANCE")


@weight(4)
def test_invalid_category(student: Student, answers: Answers) -> None:
    """An invalid category scores 0."""
    needs_one_category(student, answers)
    check_invalid_categories(student)


@weight(0)
def test_dice_unchanged(answers: Answers) -> None:
    """The caller's dice are left unchanged."""
    answers.check_dice_unchanged()


@weight(8)
def test_coverage(student: Student, answers: Answers) -> None:
    """Every statement runs."""
    needs_one_category(student, answers)
    api.check_coverage(student, answers.workloads(), excused_lines(student))


@weight(10)
def test_flake8(student: Student, answers: Answers) -> None:
    """Style: flake8."""
    needs_one_category(student, answers)
    api.check_style(student, "flake8")


@weight(4)
def test_docstrings(student: Student, answers: Answers) -> None:
    """Style: docstrings."""
    needs_one_category(student, answers)
    api.check_style(student, "docstrings")


@weight(2)
def test_header(student: Student, answers: Answers) -> None:
    """Style: author and version."""
    needs_one_category(student, answers)
    api.check_style(student, "header")


@weight(2)
def test_declarations(student: Student, answers: Answers) -> None:
    """Style: variables declared at the top."""
    needs_one_category(student, answers)
    api.check_style(student, "declarations")


@weight(4)
def test_structure(student: Student, answers: Answers) -> None:
    """Style: a helper function, and no main program."""
    needs_one_category(student, answers)
    api.check_style(student, "structure")


@weight(0)
def test_own_coverage(student: Student) -> None:
    """Your tests run every statement."""
    api.check_own_coverage(student)


@weight(0)
def test_bugs_caught(student: Student) -> None:
    """Your tests catch the known bugs."""
    api.check_bugs_caught(student)
