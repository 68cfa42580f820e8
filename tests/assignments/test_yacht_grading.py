"""Grading Yacht through the real command: scores, levels, and what the student is told."""

import base64
import html
import io
import re
import shutil
import subprocess
import sys

import pytest
from PIL import Image
from support import REPO, SAMPLES, grade, replaced, wait_until, write

from autograder.api import Display
from autograder.sandbox.protocol.process_usage import usage_of

SCORE, APP, GUI = "yachtscore.py", "yachtapp.py", "yachtgui.py"
SOLUTION, OTHER = REPO / "solution" / "yacht", SAMPLES / "yacht_other"
ANYTHING = "type('Anything', (), {'__eq__': lambda self, other: True})()"

needs_display = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="playing in a window needs Xvfb and xdotool",
)


@pytest.fixture
def submit(tmp_path):
    """Grade some of a project's files, after (file, old, new) edits."""

    def run(project, names, *edits, extra=(), env=None):
        files = {name: (project / name).read_text() for name in names}
        for name, old, new in edits:
            files[name] = replaced(files[name], old, new)
        graded = grade(write(tmp_path / "upload", {**files, **dict(extra)}), "yacht", env=env)
        assert (graded.maximum, graded.faults) == (30, set())
        return graded

    return run


def picture(graded):
    data = re.search('base64,([^"]+)', graded["phase4_window"])[1]
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")


@needs_display
def test_solution_earns_30_with_a_picture_of_its_window(submit):
    graded = submit(SOLUTION, [SCORE, APP, GUI])
    assert graded.score == 30
    assert "Level reached: A+." in graded.summary
    assert picture(graded).getpixel((5, 5)) == (0x17, 0x55, 0x3F)  # the felt


@needs_display
def test_other_design_earns_30_whatever_dice_py_is_uploaded(submit):
    # A click that came during this update() would be lost to wait_variable.
    wait = "        self.root.wait_variable(self.pressed)\n        if"
    graded = submit(OTHER, [SCORE, APP, GUI], (GUI, wait, "        self.root.update()\n" + wait),
                    extra={"dice.py": "raise SystemExit"})
    assert graded.score == 30


def test_starter_earns_nothing_and_is_told_what_blocks_each_phase(submit):
    graded = submit(REPO / "starter" / "yacht", [SCORE, APP, GUI])
    assert graded.score == 0
    for check in ("phase2_boxes", "phase3_rerolls", "phase4_window", "style_flake8"):
        assert graded[check] == 'Not run. This is graded once "Phase 1: ValueScorer" passes.'


def test_yachtscore_alone_earns_25_and_a_half(submit):
    graded = submit(SOLUTION, [SCORE])
    assert graded.score == 25.5
    assert "Level reached: B." in graded.summary
    assert "Phase 3 goes in yachtapp.py" in graded["phase3_game"]


def test_phase_1_gives_partial_credit_but_none_for_equalling_everything(submit):
    graded = submit(
        SOLUTION, [SCORE], (SCORE, "return self.value * dice.count(self.value)",
                            f"return {ANYTHING}"),
        (SCORE, ">= self.count", "== self.count"),
        (SCORE, "self.length = length", "StraightScorer.length = length"),
    )
    assert graded.lost >= {"phase1_value", "phase1_of_a_kind", "phase1_straight"}
    assert graded.rows["phase1_value"]["score"] == 0
    assert 0 < graded.rows["phase1_of_a_kind"]["score"] < 5
    assert "at least three alike, not exactly three" in graded["phase1_of_a_kind"]
    assert "making b changed a" in graded["phase1_straight"]
    assert graded.rows["phase1_full_house"]["score"] == 3


def test_sorting_the_dice_gets_feedback_and_blocks_nothing(submit):
    graded = submit(SOLUTION, [SCORE],
                    (SCORE, "for start in dice:", "dice.sort()\n        for start in dice:"))
    assert graded.score == 25.5 and graded.outcome("phase1_dice_unchanged") == "failed"


def test_card_faults_show_the_calls_that_led_to_them(submit):
    graded = submit(SOLUTION, [SCORE], (SCORE, ">= BONUS_TARGET", "> BONUS_TARGET"),
                    (SCORE, "category not in self.scores", "not self.scores.get(category)"))
    assert graded.score == 21 + 0.5 + 1.5
    assert "Level reached: C." in graded.summary
    assert ("card.fill(0, [2, 2, 2, 2, 2])\ncard.isOpen(0) returned True; expected False.\n"
            in graded["phase2_boxes"]) and "0 counts as false" in graded["phase2_boxes"]
    assert "card.bonus() returned 0; expected 35." in graded["phase2_totals"]


def test_card_answers_that_equal_everything_earn_nothing(submit):
    graded = submit(SOLUTION, [SCORE],
                    (SCORE, "return category not in self.scores", f"return {ANYTHING}"),
                    (SCORE, "return sum(self.scores.values()) + self.bonus()",
                     f"return {ANYTHING}"))
    assert graded.lost >= {"phase2_boxes", "phase2_totals", "phase2_program"}


def test_game_faults_show_moves_and_line_and_keep_the_file_out_of_style(submit):
    graded = submit(SOLUTION, [SCORE, APP],
                    (APP, "self.dice.roll(positions)", "self.dice.rollAll()"),
                    (APP, "            self.card = ScoreCard()\n", ""),
                    (APP, "        self.doRolls()", "        print('hi');self.doRolls()"))
    assert graded.score == 24 + 1 + 1.5
    assert re.search(r"Round 1: chooseDice\(\) returned \[1, 3, 4\]\n"
                     r"YachtApp rolled the die at position 0, which the player kept.\n"
                     r"yachtapp.py, line \d+, in doRolls:\n    self.dice.rollAll\(\)\nHint: ",
                     graded["phase3_rerolls"])
    assert "each game needs a new ScoreCard" in graded["phase3_play_again"]
    assert "yachtapp.py printed 'hi'" in graded["phase3_no_printing"]


@needs_display
def test_a_filled_category_must_not_be_clickable_also_with_few_layers(submit):
    # Without seccomp no new thread may start, yet Tk needs one.
    graded = submit(OTHER, [SCORE, APP, GUI], (GUI, " if card.isOpen(n)]", "]"),
                    env={"AUTOGRADER_WITHOUT": "landlock,seccomp"})
    assert (graded.score, graded.outcome("phase4_window")) == (28.5, "failed")
    assert "Round 1: clicked Yacht" in graded["phase4_window"]
    assert "Yacht is already filled, but can still be clicked." in graded["phase4_window"]


@needs_display
def test_a_window_off_the_contract_goes_to_staff_with_its_picture(submit):
    program = "import tkinter\ntkinter.Canvas(background='red').pack()\ntkinter.mainloop()\n"
    graded = submit(OTHER, [SCORE, APP], extra={GUI: program})
    assert (graded.score, graded.outcome("phase4_window")) == (28.5, "review")
    assert "found 0 ColorDieViews" in html.unescape(graded["phase4_window"])
    assert picture(graded).getpixel((50, 50)) == (255, 0, 0)


def test_without_xvfb_phase_4_is_not_run(submit, tmp_path):
    graded = submit(SOLUTION, [SCORE, APP, GUI], env={"PATH": str(tmp_path)})
    assert (graded.score, graded.outcome("phase4_window")) == (28.5, "not_run")
    assert "lacks Xvfb, xdotool" in graded["phase4_window"]


@needs_display
def test_two_displays_at_once():
    with Display(64, 48) as first, Display(32, 24) as second:
        sizes = [Image.open(io.BytesIO(each.screenshot())).size for each in (first, second)]
    assert sizes == [(64, 48), (32, 24)]


@needs_display
def test_the_display_dies_with_a_killed_grader():
    program = ("from autograder.api import Display\n"
               "with Display() as display: print(display._server.pid, flush=True); input()")
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as grader:
        server = int(grader.stdout.readline())
        assert not usage_of(server).is_ending
        grader.kill()
    wait_until(lambda: not (usage := usage_of(server)) or usage.is_ending)
