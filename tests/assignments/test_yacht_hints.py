"""Yacht's later phases on their own: correct games that pause, and the hint for each fault."""

import re

import pytest
from support import REPO, SAMPLES, line_of, replaced
from test_yacht_grading import APP, GUI, SCORE, needs_display

from autograder.assignments import find_assignment
from autograder.authoring.new.command import copy_assignment
from autograder.grader import Grader
from autograder.model.upload import Upload

# These take the place of the rubric, so that no case pays for the phases before its own.
CHECKS = {
    "card": "cards.check_score_for(student); cards.check_totals(student)",
    "boxes": "cards.check_boxes(student)",
    "scorer": "scorers.check_class(student, 'OfAKindScorer')",
    "program": "program.check_program(student)",
    "games": "referee.check_games(student, [MIXED_GAME, MIXED_GAME])",
    "window": "window.check_game(student, MIXED_GAME)",
}


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Run one of CHECKS on a correct project after (file, old, new) edits."""
    folder = tmp_path_factory.mktemp("phases") / "yacht"
    copy_assignment(find_assignment("yacht"), folder)
    settings = folder / "assignment.toml"
    settings.write_text(re.sub(r'.* = "phase\d"\n', "", settings.read_text()))  # the levels
    (folder / "checks.py").write_text(
        "import cards, program, referee, scorers, window\nfrom games import MIXED_GAME\n\n\n"
        "def test_it(student):\n"
        + "".join(f"    if student.source({SCORE!r}).endswith(b'# {name}'): {code}; return\n"
                  for name, code in CHECKS.items()) + "    raise LookupError\n"
    )
    with Grader(find_assignment(str(folder))) as grader:
        def run(check, *edits):
            files = {name: (REPO / "solution" / "yacht" / name).read_text()
                     for name in (SCORE, APP)}
            files[GUI] = (SAMPLES / "yacht_other" / GUI).read_text()
            for name, old, new in edits:
                files[name] = replaced(files[name], old, new)
            files[SCORE] += f"# {check}"
            run.files = files
            upload = Upload({name: text.encode() for name, text in files.items()})
            [outcome] = grader.checker.grade(upload).outcomes
            return outcome

        yield run


def pausing(line):
    return APP, "        self.dice.rollAll()\n", f"        {line}\n        self.dice.rollAll()\n"


def test_a_game_may_pause_between_rolls(play):
    outcome = play("games", pausing("import time; time.sleep(0.25)"))
    assert outcome.status == "passed", outcome.message


@needs_display
def test_a_window_may_pause_and_animate(play):
    tumble = ("        for _ in range(20):\n            self.root.update()\n"
              "            self.root.after(5)\n        self.root.title(f\"Yacht:")
    outcome = play("window", pausing("import time; time.sleep(0.25)"),
                   (GUI, '        self.root.title(f"Yacht:', tumble))
    assert outcome.status == "passed", outcome.message


@needs_display
@pytest.mark.parametrize("later", [
    "self.root.after(1500, self.root.quit); self.root.mainloop()",
    "import threading; threading.Timer(1.5, self.root.quit).start(); self.root.mainloop()",
], ids=["a timer", "a thread"])
def test_a_window_that_will_move_by_itself_is_waited_for(play, later):
    first_roll = f"        if not hasattr(self, 'begun'): self.begun = True; {later}\n"
    title = '        self.root.title(f"Yacht:'
    outcome = play("window", (GUI, title, first_roll + title), (GUI, " if card.isOpen(n)]", "]"))
    assert "Yacht is already filled" in outcome.message  # so the first round was played


def test_a_card_that_remembers_dice_without_their_category(play):
    outcome = play("card", (SCORE, "return SCORERS[category].score(dice)",
                            "return vars(self).setdefault(str(dice), "
                            "SCORERS[category].score(dice))"))
    start, heading, earlier, later = outcome.message.splitlines()[:4]
    assert (start, heading) == ("Start with card = ScoreCard().", "After this call:")
    assert earlier.startswith("    card.scoreFor(0, ") and later.startswith("card.scoreFor(1, ")
    assert outcome.topic == "State kept between calls"


@pytest.mark.parametrize("check, file, old, new", [
    ("card", SCORE, "FullHouseScorer(),", "FullHouseScorer,"),
    ("games", APP, "self.dice = Dice()", "self.dice = Dice"),
    pytest.param("window", GUI, "YachtApp(GraphicsInterface())", "YachtApp(GraphicsInterface)",
                 marks=needs_display),
])
def test_a_class_in_place_of_an_object_is_shown_at_its_own_line(play, check, file, old, new):
    outcome = play(check, (file, old, new))
    [place] = outcome.findings[0].places
    assert (place.file, f"line {place.line}") == (file, line_of(play.files[file], new))
    assert outcome.topic == "Uses a class in place of an object"


def test_an_error_in_a_file_that_passed_is_shown_at_the_line_that_led_there(play):
    outcome = play("games", (APP, "fill(category, self.dice.values())",
                             "fill(category, self.dice)"))
    assert [place.file for place in outcome.findings[0].places] == [SCORE, APP]
    assert "passed its own checks" in outcome.findings[0].hint


@pytest.mark.parametrize("old, new, said", [
    ("playAgain():", "playAgain:", "expected a call of playAgain."),
    ("while self.interface.playAgain():", "while self.interface.playAgain() or True:",
     "expected a call of close."),
    ("self.dice.roll(positions)", "self.dice.roll(positions[0])", "from inside dice.py"),
    ("self.dice.roll(positions)", "self.dice.roll([5])", "from inside dice.py"),
    ("self.dice.roll(positions)", "self.dice.roll()", "Dice.roll() missing 1 required"),
    ("self.dice.roll(positions)", "import time; time.sleep('1')", "time.sleep('1')"),
    ("self.dice = Dice()", "self.dice = Dice(); self.playRound = 1", "hides the method playRound"),
])
def test_a_games_fault_is_not_blamed_on_the_card_or_on_the_graders_files(play, old, new, said):
    message = play("games", (APP, old, new)).message
    assert said in message and "probe" not in message and "loaded" not in message


@pytest.mark.parametrize("check, file, old, new, marked", [
    ("games", APP, "self.dice.values())\n        self.interface.showS",
     "[1] * 5)\n        self.interface.showS", "self.card.fill("),
    pytest.param("window", GUI, " if card.isOpen(n)]", "]", "def chooseCategory",
                 marks=needs_display),
])
def test_a_fault_with_no_line_to_quote_is_still_marked_for_staff(
    play, check, file, old, new, marked
):
    outcome = play(check, (file, old, new))
    [place] = outcome.findings[0].places
    assert (place.file, f"line {place.line}") == (file, line_of(play.files[file], marked))
    assert ", line " not in outcome.message


def test_a_variable_that_hides_a_method_is_shown_at_its_line(play):
    outcome = play("card", (SCORE, "int] = {}", "int] = {}\n        self.total = 0"))
    assert [place.text for place in outcome.findings[0].places] == ["self.total = 0"]
    assert "hides the method total" in outcome.message


@needs_display
def test_a_method_with_too_few_parameters_is_shown_at_its_def(play):
    outcome = play("window", (GUI, "setDice(self, values, rollsLeft)", "setDice(self, values)"))
    assert outcome.findings[0].places[-1].text == "def setDice(self, values):"
    assert "parameters that the assignment gives" in outcome.findings[0].hint


@needs_display
@pytest.mark.parametrize("old, new, said", [
    ("lambda: self.pressed.set(code)", "lambda: code == AGAIN or self.pressed.set(code)",
     "chooseDice was still waiting after a click on Roll."),
    ("return self.ask([self.boxes[n] for n in range(13) if card.isOpen(n)])",
     "return NAMES[self.ask([self.boxes[n] for n in range(13) if card.isOpen(n)])]",
     "After a click on Yacht, chooseCategory returned 'YACHT'; expected 11."),
    ("lambda: self.pressed.set(code)", "lambda: self.pressed.set(12 if code == 11 else code)",
     "count from 1? Or is its command a lambda made in a loop?"),
    ("lambda: self.pressed.set(code)", "lambda: (self.pressed.set(code), self.root.destroy())",
     "Look at your calls of destroy()."),
], ids=["a dead button", "a name for a category", "the last category for another", "destroy"])
def test_a_click_that_goes_wrong_is_blamed_on_nothing_else(play, old, new, said):
    outcome = play("window", (GUI, old, new))
    assert said in outcome.message
    assert "setDice" not in outcome.message and SCORE not in outcome.message


def test_a_scorer_that_remembers_is_shown_with_calls_that_repeat_the_fault(play):
    outcome = play("scorer", (SCORE, "self.count = count", "self.count, self.seen = count, []"),
                   (SCORE, "        for value in dice:\n            if dice.count(value)",
                    "        self.seen += dice\n        for value in dice:\n"
                    "            if self.seen.count(value)"))
    start, _, *calls = outcome.findings[0].message.splitlines()
    names = {}
    exec(play.files[SCORE].replace("from yachttext", "# "), names)
    exec("\n".join([start.removeprefix("Start with ")[:-1], *map(str.strip, calls)]), names)
    assert str(eval(outcome.findings[0].ran, names)) == outcome.findings[0].got


# Each fill puts the boxes that were filled before it one place further on.
SHIFTING = (SCORE, "self.scores[category] = ",
            "self.scores = {at + (at > category): n for at, n in self.scores.items()}\n"
            "        self.scores[category] = ")


def test_a_fill_that_moves_other_boxes_fails_the_check_of_boxes(play):
    outcome = play("boxes", SHIFTING)
    assert (outcome.status, outcome.topic) == ("failed", "fill changes another box")


@pytest.mark.parametrize("edit, said", [
    (SHIFTING, "upperTotal is right for what the boxes hold"),
    ((SCORE, "range(UPPER_COUNT)", "range(5)"), "adds only these categories: 0, 1, 2, 3, 4."),
    ((SCORE, "range(UPPER_COUNT)", "range(13)"), "Your upperTotal adds all 13 categories."),
    ((SCORE, "not self.isOpen(category)", "not self.isOpen"), "never calls isOpen"),
    ((SCORE, "self.scores.get(category, 0)", "self.scores.setdefault(category, 0)"),
     "Does one of them write in a box?"),
    ((SCORE, " + self.bonus()", ""), "Hint: the total is all the filled boxes"),
])
def test_a_wrong_total_is_given_a_cause_only_if_that_accounts_for_it(play, edit, said):
    assert said in play("card", edit).message


@pytest.mark.parametrize("check, old, new", [
    ("scorer", "dice.count(value) >= self.count", "dice.count(value) == self.count"),
    ("card", ">= BONUS_TARGET", "> BONUS_TARGET"),
])
def test_the_faulty_line_is_marked(play, check, old, new):
    assert new in play(check, (SCORE, old, new)).findings[0].places[0].text


def test_an_error_in_a_right_scorer_is_blamed_on_what_the_file_gave_it(play):
    outcome = play("program", (SCORE, "card.fill(category, dice)", "card.fill(category, dice[0])"))
    assert "in score:" in outcome.message and "the list that you give to fill" in outcome.message


@needs_display
@pytest.mark.parametrize("old, new, said", [
    (".isHeld()", ".isHeld", ["never calls isHeld"]),
    ("if card.isOpen(n)])", "if card.isOpen(n)]) or exit()",
     ["After a click on Ones, the program ended", "or exit()", "0 counts as false"]),
    ('        self.root.title(f"Yacht:', "        self.note = self.boxes[0].place(x=0, y=0)\n"
     '        self.note["text"] = ""\n        self.root.title(f"Yacht:', ["place() returns None"]),
], ids=["no parentheses", "category 0 is false", "a layout's None"])
def test_a_windows_fault_is_shown_at_its_line(play, old, new, said):
    message = play("window", (GUI, old, new)).message
    assert all(part in message for part in said), message
