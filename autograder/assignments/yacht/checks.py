"""The Yacht rubric. A check's id is its name without `test_`; its title is its docstring."""

import cards
import program
import referee
import scorers
import window
from crashes import with_other_slips
from games import MIXED_GAME, QUICK_GAME
from gradescope_utils.autograder_utils.decorators import weight

from autograder import api
from autograder.api import Student

FILES = {1: "yachtscore.py", 3: "yachtapp.py", 4: "yachtgui.py"}  # by the phase that adds each


def begin_phase(student: Student, phase: int) -> None:
    """End the check unless all earlier phases passed and this one's file can be used."""
    student.needs("phase1_files")
    for earlier in range(1, phase):
        student.needs(f"phase{earlier}")
    if file := FILES.get(phase):
        if not student.has(file):
            raise api.NotRun(
                f"Phase {phase} goes in {file}, and no file of that name was uploaded. You keep "
                "the points of the earlier phases. When it is ready, upload it together with your "
                "other files."
            )
        student.source(file)


def needs_a_game(student: Student) -> None:
    """End the check, naming the earliest obstacle, unless the simplest game passed."""
    begin_phase(student, 3)
    student.needs("phase3_game")


def check_style(student: Student, rule: str) -> None:
    """Apply a style rule to the files of the phases passed."""
    student.needs("phase1")
    files = [file for phase, file in FILES.items() if student.passed(f"phase{phase}")]
    student.note(f"Judged: {', '.join(files)}.")
    api.check_style(student, rule, files)


@weight(0)
def test_phase1_files(student: Student) -> None:
    """Phase 1: yachtscore.py is found and loads."""
    try:
        api.check_files(student)
    except api.Failure:
        student.note("The later phases import this file, so they wait until it loads. Calls that "
                     'run tests or read a file belong under `if __name__ == "__main__":`.')
        raise


@weight(6)
def test_phase1_value(student: Student) -> None:
    """Phase 1: ValueScorer."""
    scorers.check_class(student, "ValueScorer")


@weight(5)
def test_phase1_of_a_kind(student: Student) -> None:
    """Phase 1: OfAKindScorer."""
    scorers.check_class(student, "OfAKindScorer")


@weight(3)
def test_phase1_full_house(student: Student) -> None:
    """Phase 1: FullHouseScorer."""
    scorers.check_class(student, "FullHouseScorer")


@weight(5)
def test_phase1_straight(student: Student) -> None:
    """Phase 1: StraightScorer."""
    scorers.check_class(student, "StraightScorer")


@weight(2)
def test_phase1_yacht(student: Student) -> None:
    """Phase 1: YachtScorer."""
    scorers.check_class(student, "YachtScorer")


@weight(0)
def test_phase1_dice_unchanged(student: Student) -> None:
    """Phase 1: the scorers leave the list of dice as it was."""
    scorers.check_dice_unchanged(student)


@weight(0.5)
def test_phase2_score_for(student: Student) -> None:
    """Phase 2: scoreFor, in every category."""
    begin_phase(student, 2)
    cards.check_score_for(student)


@weight(1)
def test_phase2_boxes(student: Student) -> None:
    """Phase 2: fill, isOpen and getScore."""
    begin_phase(student, 2)
    student.needs("phase2_score_for")
    cards.check_boxes(student)


@weight(0.75)
def test_phase2_totals(student: Student) -> None:
    """Phase 2: upperTotal, bonus and total."""
    begin_phase(student, 2)
    student.needs("phase2_score_for")
    cards.check_totals(student)


@weight(0.75)
def test_phase2_program(student: Student) -> None:
    """Phase 2: python yachtscore.py FILE."""
    begin_phase(student, 2)
    student.needs("phase2")  # a wrong card would be blamed on the program
    program.check_program(student)


@weight(1)
def test_phase3_game(student: Student) -> None:
    """Phase 3: a game with one roll a round."""
    begin_phase(student, 3)
    referee.check_games(student, [QUICK_GAME])


@weight(1)
def test_phase3_rerolls(student: Student) -> None:
    """Phase 3: a game with re-rolls."""
    needs_a_game(student)
    referee.check_games(student, [MIXED_GAME])


@weight(0.5)
def test_phase3_play_again(student: Student) -> None:
    """Phase 3: playing again."""
    needs_a_game(student)
    referee.check_games(student, [QUICK_GAME, QUICK_GAME[::-1], QUICK_GAME])


@weight(0.5)
def test_phase3_no_printing(student: Student) -> None:
    """Phase 3: YachtApp prints nothing."""
    needs_a_game(student)
    referee.check_nothing_printed(student)


@weight(1.5)
def test_phase4_window(student: Student) -> None:
    """Phase 4: a game in the window, played with the mouse."""
    begin_phase(student, 4)
    try:
        window.check_game(student, MIXED_GAME)
    except api.Failure as failure:
        raise with_other_slips(student, failure, FILES[4]) from None


@weight(1)
def test_style_flake8(student: Student) -> None:
    """Style: flake8."""
    check_style(student, "flake8")


@weight(0.5)
def test_style_docstrings(student: Student) -> None:
    """Style: docstrings."""
    check_style(student, "docstrings")
