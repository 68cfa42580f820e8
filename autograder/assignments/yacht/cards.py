"""Phase 2: a student's ScoreCard, call by call, beside a correct one."""

import contextlib
from dataclasses import replace
from functools import partial
from typing import Any

from crashes import crash
from games import MIXED_GAME
from replays import Step, with_card_line
from rollcheck import boxes, earlier_calls
from rollcheck.judge import is_right
from rollcheck.lines import with_line
from rollcheck.places import mark
from rollcheck.scorer import Scorer, number
from rules import BONUS, BONUS_TARGET, BOXES, CATEGORIES, Card, dice_of, named

from autograder import api
from autograder.api import Calls, Failure, Finding, Raised, Stopped, Student, show

FILE = "yachtscore.py"
# topic: hint
HINTS = {
    "A new card is not empty": "a new card has 13 open boxes: for each, isOpen gives True and "
    "getScore gives None. Compare what __init__ stores with what this method looks for.",
    "Objects share their variables": "filling one card changed another. Make the boxes in "
    "__init__, as self.something, so that each card has its own. A list in the class's body, in a "
    "global variable or as a default value is shared by all cards.",
    "fill does not report": "fill returns True when it has filled an open box, even with 0, and "
    "False when the box was filled before.",
    "fill does not store the points": "after fill, isOpen gives False and getScore gives the "
    "points. Compare what fill stores, and where, with what this method looks for.",
    "A box filled with 0 stays open": "a box filled with 0 is filled, and holds 0. How does your "
    "code tell it from an open box? In a condition, 0 counts as false, as None does.",
    "A box can be filled twice": "a filled box keeps its points, even 0. fill must first ask "
    "whether the box is open, and if it is not, return False and change nothing.",
    "fill changes another box": "only the box that fill is given may change. Categories count "
    "from 0, and each needs a place of its own.",
    "scoreFor changes the card": "scoreFor only says what the dice would be worth. Only fill "
    "writes on the card.",
    "scoreFor depends on the box": "scoreFor gives what these dice are worth, whether the box is "
    "open or not. It needs the category's scorer, but not the box.",
    "Wrong upper total": "the upper total adds the filled boxes of categories 0 to 5, with no "
    "bonus.",
    "Wrong bonus": f"the bonus is {BONUS} as soon as the upper total is {BONUS_TARGET} or more, "
    "even with boxes open, and otherwise 0. Here the upper boxes add up to {upper}.",
    "Wrong total": "the total is all the filled boxes, which here add up to {boxes}, plus the "
    "bonus, which is {bonus}.",
    "A total depends on earlier calls": "this is right only if another method was called first. "
    "Let each total call the methods that it needs, in place of using what they left behind.",
    "Asking for a total changes it": "this is right if no total was asked for before. Work each "
    "total out afresh in a local variable, and keep nothing from one call to the next.",
}
WRONG_TOTAL = {"upperTotal": "Wrong upper total", "bonus": "Wrong bonus", "total": "Wrong total"}
Fills = list[tuple[int, str]]
UPPER_60: Fills = [(5, "66266"), (4, "55515"), (3, "44144")]
WHOLE_GAME: Fills = [(each.category, "".join(map(str, each.rolls[-1].values)))
                     for each in MIXED_GAME]
# Each is a card's life, in stages. The totals are asked for after each stage.
TOTALS: list[list[Fills]] = [
    [[], [(0, "13161")], [(5, "61646")], [(6, "43444")], [(12, "52635")]],
    [[*UPPER_60, (0, "12134")], [(12, "66566")]],  # 62
    [[*UPPER_60, (0, "12131")], [(1, "22612")], [(11, "44444")]],  # 63, then past it
    [[*UPPER_60, (1, "22613")]],  # 64
    [[*UPPER_60, (0, "12134"), (1, "13456"), (2, "12456")]],  # 62 with no upper box open
    [[(11, "33333"), (8, "33333"), (2, "33333")], [(2, "31245"), (11, "66666")]],  # refused fills
    [WHOLE_GAME],
]


class Trial:
    """A ScoreCard of the student's, and the calls that a student would retype."""

    def __init__(self, student: Student) -> None:
        self._student = student
        self._kind = student.module("yachtscore").ScoreCard
        self._probe = student.module("game_probe")
        self._call = self._probe.call
        self._lines: list[str] = []
        self.steps: list[Step] = []
        student.memory.setdefault("card trials", []).append(self.steps)
        self.cards: dict[str, Any] = {}
        self.right = Card()
        self.wrong_answer: object = None
        self.make("card")

    def make(self, name: str) -> None:
        """Make a card, known in messages by `name`."""
        self.steps.append(Step(name))
        try:
            self.cards[name] = self._kind()
        except (Exception, SystemExit, Stopped) as error:
            raise Failure(crash(self._student, "ScoreCard()", error)) from None
        self._lines.append(f"{name} = ScoreCard()")

    def expect(self, want: object, topic: str, method: str, *args: Any, on: str = "card") -> None:
        """Call a method, and fail with the topic's hint unless it returns `want`."""
        call = f"{on}.{method}({', '.join(map(str, args))})"
        sent = tuple(tuple(arg) if isinstance(arg, list) else arg for arg in args)
        self.steps.append(Step(on, method, sent, want))
        try:
            got, after = self._call(self.cards[on], method, *sent)
        except (Exception, SystemExit, Stopped) as error:
            raise self._after(crash(self._student, call, error)) from None
        if got != want:
            finding = api.diagnose(call, got, want)
            if got is not None or method == "getScore":  # for which None means an open box
                finding = replace(finding, hint=self._hint(topic), topic=topic)
            self.wrong_answer = got
            raise self._after(replace(finding, places=mark(self._student, FILE, "ScoreCard")))
        if after != sent and "changed dice" not in self._student.memory:
            finding = api.diagnose(call, got, want, changed=show(list(after[-1])))
            self._student.memory["changed dice"] = finding
            self._student.note(replace(finding, message="This costs nothing:"))
        if method not in ("isOpen", "getScore"):  # those would bury the calls that matter
            self._lines.append(call)

    def fill(self, category: int, digits: str) -> None:
        """Fill a box on both cards."""
        was_open = self.right.fill(category, dice_of(digits))
        topic = "fill does not report" if was_open else "A box can be filled twice"
        self.expect(was_open, topic, "fill", category, dice_of(digits))

    def expect_box(self, category: int, topic: str) -> None:
        """Compare one box with the correct card's."""
        points = self.right.boxes[category]
        self.expect(points is None, topic, "isOpen", category)
        self.expect(points, topic, "getScore", category)

    def expect_boxes(self, topic: str) -> None:
        """Compare all the boxes with the correct card's."""
        right = tuple((points is None, points) for points in self.right.boxes)
        with contextlib.suppress(Exception, SystemExit):  # one round trip, in place of 26
            if self._probe.state(self.cards["card"]) == right:
                return
        for category in CATEGORIES:
            self.expect_box(category, topic)

    def right_total(self, method: str) -> int:
        """Return what one of the three totals should be."""
        return _total(self.right, method)

    def as_it_is(self) -> Card | None:
        """Return a correct card that holds what the student's does, if that can be read."""
        with contextlib.suppress(Exception, SystemExit, Stopped):
            card = Card()
            card.boxes = list(self._probe.boxes(self.cards["card"]))
            if all(points is None or type(points) in (int, float) for points in card.boxes):
                return card
        return None

    def _after(self, finding: Finding) -> Failure:
        self._student.memory.setdefault("failed trial", self.steps)
        calls = "\n    ".join(["After these calls:", *self._lines])
        return Failure(replace(finding, message=calls))

    def _hint(self, topic: str) -> str:
        right = self.right
        return HINTS[topic].format(upper=right.upper_total(), bonus=right.bonus(),
                                   boxes=right.total() - right.bonus())


def check_score_for(student: Student) -> None:
    """Pass if scoreFor is right on every roll in every category, whatever was asked before."""
    Trial(student)  # says why, if no card can be made
    scorers = [Scorer(BOXES[category], partial(_score_in, student, category),
                      f"card.scoreFor({category}, {{}})",
                      places=partial(mark, student, FILE, "ScoreCard", "scoreFor"))
               for category in CATEGORIES]
    for category, scorer in enumerate(scorers):
        student.restart()  # each category gets a new card and the whole time limit
        calls = scorer.call(student, boxes.ROLLS)
        if not is_right(scorer, calls):
            failure = Failure(_wrong_score(student, category, scorer, calls))
            if not failure.findings[0].message:
                failure = with_line(student, failure, scorer, calls, scorers[:category][::-1])
            raise _on_a_new_card(failure.findings[0])
    student.restart()
    for spoilt in earlier_calls.take_turns(student, scorers).values():
        raise _on_a_new_card(earlier_calls.explain(student, *spoilt))


def _score_in(student: Student, category: int) -> Any:
    student.module("yachtscore")
    return student.module("game_probe").score_in(category)


def _on_a_new_card(finding: Finding) -> Failure:
    return Failure(replace(finding, message=f"Start with card = ScoreCard().\n{finding.message}"
                           .strip()))


def _wrong_score(student: Student, category: int, scorer: Scorer, calls: Calls) -> Finding:
    if calls.stopped:
        return crash(student, scorer.written(boxes.ROLLS[max(calls.stopped.index, 0)]),
                     calls.stopped)
    index, roll = next((at, roll) for at, roll in enumerate(boxes.ROLLS)
                       if number(calls.values[at]) != scorer.box.score(roll))
    ran, got = scorer.written(roll), calls.values[index]
    student.restart()
    alone = scorer.call(student, [roll])
    if alone.values and show(alone.values[0]) != show(got):
        before = [(scorer, earlier) for earlier in boxes.ROLLS[:index]]
        return earlier_calls.explain(student, before, (scorer, roll), got)
    if isinstance(got, Raised):
        return crash(student, ran, got)
    finding = api.diagnose(ran, got, scorer.box.score(roll), printed=alone.printed)
    if finding.hint:
        return replace(finding, places=scorer.places())
    for other in CATEGORIES:
        if calls.values == boxes.expected(BOXES[other]):
            return replace(finding, topic="A category has the wrong scorer", hint="your answers "
                           f"for {named(category)} are those of {named(other)}. Compare your "
                           "scorers with the table of categories, which counts from 0.")
    return replace(finding, topic="A category has the wrong scorer", hint="your scorers are right, "
                   f"so look at which one {named(category)} uses, the arguments that it is made "
                   "with, and that scoreFor returns what its score method gives.")


@with_card_line
def check_boxes(student: Student) -> None:
    """Pass if each box is open until it is filled, once, on its own card only."""
    trial = Trial(student)
    trial.expect_boxes("A new card is not empty")
    trial.expect(23, "scoreFor depends on the box", "scoreFor", 12, dice_of("65426"))
    trial.expect_boxes("scoreFor changes the card")

    trial = Trial(student)
    trial.make("earlier")
    trial.fill(12, "65426")
    trial.expect_box(12, "fill does not store the points")
    trial.expect(True, "Objects share their variables", "isOpen", 12, on="earlier")
    trial.make("later")
    trial.expect(True, "Objects share their variables", "isOpen", 12, on="later")
    trial.expect_box(12, "Objects share their variables")

    for category in CATEGORIES:
        hands = sorted(boxes.hands()[0], key=BOXES[category].score)
        worst, best = ("".join(map(str, hand[::-1])) for hand in (hands[0], hands[-1]))
        for first, second in ((best, worst), (worst, best)):
            trial = Trial(student)
            trial.fill(category, first)
            trial.expect_box(category, "fill does not store the points"
                             if trial.right.boxes[category] else "A box filled with 0 stays open")
            if first == best:
                trial.expect_boxes("fill changes another box")
            trial.expect(BOXES[category].score(tuple(dice_of(second))),
                         "scoreFor depends on the box", "scoreFor", category, dice_of(second))
            trial.fill(category, second)
            trial.expect_box(category, "A box can be filled twice")

    trial = Trial(student)
    for category, digits in WHOLE_GAME:
        trial.fill(category, digits)
        trial.expect_box(category, "fill does not store the points"
                         if trial.right.boxes[category] else "A box filled with 0 stays open")
        trial.expect_boxes("fill changes another box")


@with_card_line
def check_totals(student: Student) -> None:
    """Pass if the three totals are right, in whichever order and however often they are asked."""
    for stages in TOTALS:
        student.restart()  # cards that share their boxes are another check's business
        trial, fills = Trial(student), []
        for stage in stages:
            for category, digits in stage:
                fills.append((category, digits))
                try:
                    trial.fill(category, digits)
                except Failure as failure:
                    raise _wrong_fill(student, failure, fills) from None
            for method, topic in WRONG_TOTAL.items():
                try:
                    trial.expect(trial.right_total(method), topic, method)
                except Failure as failure:
                    raise _wrong_total(student, failure, trial, fills, method) from None
    for method in reversed(WRONG_TOTAL):
        trial = _filled(student, TOTALS[2][0])
        trial.expect(trial.right_total(method), "A total depends on earlier calls", method)
        trial.expect(trial.right_total(method), "Asking for a total changes it", method)


def _filled(student: Student, fills: Fills) -> Trial:
    student.restart()
    trial = Trial(student)
    for category, digits in fills:
        trial.fill(category, digits)
    return trial


def _wrong_fill(student: Student, failure: Failure, fills: Fills) -> Failure:
    """Blame the totals, if the same fills work on a card that is asked for none."""
    try:
        _filled(student, fills)
    except Failure:
        return failure
    return Failure(replace(
        failure.findings[0], topic="Asking for a total changes it",
        hint="this is right if no total was asked for before. upperTotal, bonus and total must "
        "only read the boxes. Does one of them write in a box?",
    ))


def _total(card: Card, method: str) -> int:
    return dict(zip(WRONG_TOTAL, (card.upper_total(), card.bonus(), card.total())))[method]


def _wrong_total(
    student: Student, failure: Failure, asked: Trial, fills: Fills, method: str
) -> Failure:
    """Name a cause, if one accounts for the total that `asked` has just given."""
    finding, got = failure.findings[0], number(asked.wrong_answer)
    trial, topic = _filled(student, fills), "Asking for a total changes it"
    with contextlib.suppress(Failure):  # a card that was only filled may give the right total
        trial.expect(trial.right_total(method), topic, method)
        return Failure(replace(finding, hint=HINTS[topic], topic=topic))
    if got is None:
        return failure
    if (theirs := trial.as_it_is()) and _total(theirs, method) == got:
        right = trial.right.boxes
        at = next(at for at in CATEGORIES if (theirs.boxes[at] or 0) != (right[at] or 0))
        return Failure(replace(
            finding, topic="fill does not store the points",
            details=(f"card.getScore({at}) returned {theirs.boxes[at]}; expected {right[at]}.",),
            hint=f"{method} is right for what the boxes hold, but the boxes are wrong. Look at "
            "what fill stores, and where.",
        ))
    return Failure(replace(finding, details=(*finding.details,
                                             *_boxes_added(student, trial.right, method, got))))


def _boxes_added(student: Student, card: Card, method: str, got: float) -> tuple[str, ...]:
    """Say which boxes a total adds up, if that alone explains why it gave `got` for `card`."""
    best = [max(boxes.hands()[0], key=box.score) for box in BOXES]
    student.restart()
    try:
        student.module("yachtscore")
        alone = student.module("game_probe").totals_of_one_box(method, tuple(best))
    except (Exception, SystemExit, Stopped):
        return ()
    added = [at for at in CATEGORIES if alone[at] != 0]
    model = sum(card.boxes[at] or 0 for at in added) + (card.bonus() if method == "total" else 0)
    if not added or model != got or any(alone[at] != BOXES[at].score(best[at]) for at in added):
        return ()
    return (f"Your {method} adds only these categories: {', '.join(map(str, added))}."
            if added != [*CATEGORIES] else f"Your {method} adds all {len(added)} categories.",)
