"""Phase 2: a student's ScoreCard, call by call, beside a correct one."""

from typing import Any

from games import MIXED_GAME
from rollcheck import boxes
from rollcheck.judge import ALL_ROLLS
from rules import BOXES, CATEGORIES, Card, dice_of, named

from autograder.api import Failure, Raised, Stopped, Student, show

# topic: hint
HINTS = {
    "Missing return": "None means that the method ended without returning a value. Every path "
    "through it needs a return.",
    "A new card is not empty": "a new card has 13 open boxes, and getScore gives None for an open "
    "box. What does __init__ put in them?",
    "Cards share their boxes": "filling one card changed another. Make the boxes in __init__, as "
    "self.something, so that each card has its own. A list in the class's body, in a global "
    "variable or as a default value is shared by all cards.",
    "fill does not report": "fill returns True when it has filled an open box, even with 0, and "
    "False when the box was filled before.",
    "fill does not store the points": "fill must keep the points, not the dice, in an instance "
    "variable, at the place where isOpen and getScore look for this category.",
    "A box filled with 0 stays open": "a box filled with 0 is filled. In a condition 0 counts as "
    "false, as None does, so mark an open box with None and test it with `is None`.",
    "A box can be filled twice": "a filled box keeps its points, even 0. fill must first ask "
    "whether the box is open, and if it is not, return False and change nothing.",
    "fill changes another box": "only the box that fill is given may change. Categories count "
    "from 0, and each needs a place of its own.",
    "scoreFor changes the card": "scoreFor only says what the dice would be worth. Only fill "
    "writes on the card.",
    "scoreFor depends on the box": "scoreFor gives what these dice are worth, whether the box is "
    "open or not. It needs the category's scorer, but not the box.",
    "Wrong upper total": "the upper total adds the filled boxes of categories 0 to 5, with no "
    "bonus. range(6) and [:6] both stop after 5.",
    "Wrong bonus": "the bonus is 35 as soon as the upper total is 63 or more, even with boxes "
    "open, and otherwise 0. Here the upper boxes add up to {upper}.",
    "Wrong total": "the total is all the filled boxes, which here add up to {boxes}, plus the "
    "bonus, which is {bonus}.",
    "A total depends on earlier calls": "this is right only if another method was called first. "
    "Let each total call the methods that it needs, in place of using what they left behind.",
    "Asking for a total changes it": "this was right when first asked. Work each total out afresh "
    "in a local variable: adding to an instance variable counts the same points again.",
}
Fills = list[tuple[int, str]]
UPPER_60: Fills = [(5, "66266"), (4, "55515"), (3, "44144")]
# Each is a card's life, in stages. The totals are asked for after each stage.
TOTALS: list[list[Fills]] = [
    [[], [(0, "13161")], [(5, "61646")], [(6, "43444")], [(12, "52635")]],
    [[*UPPER_60, (0, "12134")], [(12, "66566")]],  # 62
    [[*UPPER_60, (0, "12131")], [(1, "22612")], [(11, "44444")]],  # 63, then past it
    [[*UPPER_60, (1, "22613")]],  # 64
    [[*UPPER_60, (0, "12134"), (1, "13456"), (2, "12456")]],  # 62 with no upper box open
    [[(11, "33333"), (8, "33333"), (2, "33333")], [(2, "31245"), (11, "66666")]],  # refused fills
    [[(each.category, "".join(map(str, each.rolls[-1].values))) for each in MIXED_GAME]],
]


class Trial:
    """A ScoreCard of the student's, and the calls that a student would retype."""

    def __init__(self, student: Student) -> None:
        self._student = student
        self._kind = student.module("yachtscore").ScoreCard
        self._lines: list[str] = []
        self.cards: dict[str, Any] = {}
        self.right = Card()
        self.make("card")

    def make(self, name: str) -> None:
        """Make a card, known in messages by `name`."""
        try:
            self.cards[name] = self._kind()
        except (Exception, SystemExit, Stopped) as error:
            raise self._student.failure("ScoreCard()", error) from None
        self._lines.append(f"{name} = ScoreCard()")

    def expect(self, want: object, topic: str, method: str, *args: Any, on: str = "card") -> None:
        """Call a method, and fail with the topic's hint unless it returns `want`."""
        call = f"{on}.{method}({', '.join(map(str, args))})"
        sent = [arg[:] if isinstance(arg, list) else arg for arg in args]
        try:
            got = getattr(self.cards[on], method)(*sent)
        except (Exception, SystemExit, Stopped) as error:
            failure = self._student.failure(call, error)
            raise Failure(self._after(str(failure)), topic=failure.topic) from None
        if got != want:
            topic = "Missing return" if got is None and method != "getScore" else topic
            raise self._failure(f"{call} returned {show(got)}; expected {want}.", topic)
        if sent != list(args) and "changed dice" not in self._student.memory:
            self._student.memory["changed dice"] = (call, show(sent[-1]))
            self._student.note(f"{call} changed the caller's list to {show(sent[-1])}. That costs "
                               "nothing here, but use sorted(dice), which makes a copy.")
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
        for category in CATEGORIES:
            self.expect_box(category, topic)

    def _after(self, text: str) -> str:
        return "\n".join(["After these calls:", *(f"    {line}" for line in self._lines), text])

    def _failure(self, facts: str, topic: str) -> Failure:
        right = self.right
        hint = HINTS[topic].format(upper=right.upper_total(), bonus=right.bonus(),
                                   boxes=right.total() - right.bonus())
        return Failure(self._after(f"{facts}\nHint: {hint}"), topic=topic)


def check_score_for(student: Student) -> None:
    """Pass if scoreFor is right on every roll in every category."""
    for category in CATEGORIES:
        student.restart()  # each category gets the whole time limit
        card = Trial(student).cards["card"]
        score = student.module("game_probe").score_in(card, category)
        calls = student.call_each(score, ALL_ROLLS)
        right = boxes.expected(BOXES[category])
        if calls.values == right:
            continue
        wrong = [at for at, value in enumerate(calls.values) if value != right[at]]
        index = max(calls.stopped.index, 0) if calls.stopped else wrong[0]
        call = f"ScoreCard().scoreFor({category}, {list(boxes.ROLLS[index])})"
        got = calls.stopped or calls.values[index]
        if isinstance(got, Raised | Stopped):
            raise student.failure(call, got)
        hint, topic = _why_wrong(category, calls.values, got)
        raise Failure(f"{call} returned {show(got)}; expected {right[index]}.\nHint: {hint}",
                      topic=topic)


def _why_wrong(category: int, values: list[Any], got: object) -> tuple[str, str]:
    if got is None:
        return HINTS["Missing return"], "Missing return"
    twin = next((other for other in CATEGORIES if values == boxes.expected(BOXES[other])), None)
    if twin is not None:
        return (f"your answers for {named(category)} are those of {named(twin)}. Compare the "
                "order of your scorers with the table of categories, which counts from 0.",
                "A category has another's scorer")
    return (f"your scorers are right, so look at which one {named(category)} uses, the arguments "
            "that it is made with, and that scoreFor returns what its score method gives.",
            "A category has the wrong scorer")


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
    trial.expect(True, "Cards share their boxes", "isOpen", 12, on="earlier")
    trial.make("later")
    trial.expect(True, "Cards share their boxes", "isOpen", 12, on="later")
    trial.expect_box(12, "Cards share their boxes")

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


def check_totals(student: Student) -> None:
    """Pass if the three totals are right, in whichever order and however often they are asked."""
    for stages in TOTALS:
        student.restart()  # cards that share their boxes are another check's business
        trial = Trial(student)
        for fills in stages:
            for category, digits in fills:
                trial.fill(category, digits)
            trial.expect(trial.right.upper_total(), "Wrong upper total", "upperTotal")
            trial.expect(trial.right.bonus(), "Wrong bonus", "bonus")
            trial.expect(trial.right.total(), "Wrong total", "total")
    for method, want in (("total", 98), ("bonus", 35), ("upperTotal", 63)):
        student.restart()
        trial = Trial(student)
        for category, digits in TOTALS[2][0]:
            trial.fill(category, digits)
        trial.expect(want, "A total depends on earlier calls", method)
        trial.expect(want, "Asking for a total changes it", method)
