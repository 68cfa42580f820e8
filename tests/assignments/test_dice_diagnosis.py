"""A diagnosis names the lesson and says nothing false; credit keeps to its bounds."""

import math
import re
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from rollcheck import boxes
from rollcheck.boxes import ROLLS, expected
from rollcheck.diagnosis import credit, diagnose
from rollcheck.wording import rule, worked_example
from samples.learner_mistakes import CARD, HOUSE, LARGE, LATER_MISTAKES, MISTAKES, NO_CAUSE
from samples.learner_mistakes import ORDER as ORDER_LESSON
from samples.learner_mistakes import SMALL, YAHTZEE

BOXES = [*map(boxes.upper, (1, 4, 6)), *map(boxes.of_a_kind, range(1, 6)), HOUSE, YAHTZEE,
         SMALL, LARGE, boxes.total()]
ALL_MISTAKES = MISTAKES + LATER_MISTAKES
EXPLAINED = [one for one in ALL_MISTAKES if one.lesson not in (NO_CAUSE, ORDER_LESSON)]
ODD_ANSWERS = [None, 0, 1, -1, 25, 30, 2.5, True, 10 ** 5000, math.inf, -math.inf, math.nan]
ORDER = "The same dice can get a different answer in a different order."
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
FACES = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": 4}
SHAPES = {
    "five alike": [5], "four alike plus one other face": [1, 4], "a full house": [2, 3],
    "three alike plus two different faces": [1, 1, 3], "two pairs plus one other face": [1, 2, 2],
    "one pair plus three different faces": [1, 1, 1, 2], "five different faces": [1] * 5,
}
GROUPS = {
    "should score 0": lambda got, want: got is not None and want == 0,
    "should score but got 0": lambda got, want: want > 0 and got == 0,
    "got the wrong number of points": lambda got, want: want > 0 and got not in (None, 0),
    "got too many points": lambda got, want: got is not None and got > want > 0,
    "got too few points": lambda got, want: got not in (None, 0) and got < want and want > 0,
    "got no number": lambda got, want: got is None,
}


def mode(roll):
    return Counter(roll).most_common(1)[0][0]


def run(roll):
    return max(high - low + 1 for low in roll for high in roll
               if all(face in roll for face in range(low, high)))


def numerals(text):
    return [int(digit) for digit in re.findall(r"\d", text)]


# What each phrase of a description means, written apart from the code that chooses it.
MEANINGS = {
    r"is made of (.*)": lambda roll, dice: sorted(roll) == numerals(dice),
    r"is mostly (.*)": lambda roll, faces: any(roll.count(FACES[face]) >= 3
                                               for face in faces.split(" or ")),
    r"is not in rising order": lambda roll: list(roll) != sorted(roll),
    r"is either (.*) or (.*)": lambda roll, *shapes: sorted(Counter(roll).values()) in [
        SHAPES[shape] for shape in shapes],
    r"is (.*)": lambda roll, shape: sorted(Counter(roll).values()) == SHAPES[shape],
    r"shows (\d) on exactly (.*) of its dice": lambda roll, face, counts: roll.count(int(face)) in [
        NUMBERS[count] for count in counts.split(" or ")],
    r"contains (.*)": lambda roll, faces: all(face in roll for face in numerals(faces)),
    r"has no (\d)": lambda roll, face: int(face) not in roll,
    r"has more than one (\d)": lambda roll, face: roll.count(int(face)) >= 2,
    r"has a (\d) as its (\w+) die": lambda roll, face, place: roll[PLACES[place]] == int(face),
    r"has a repeated face": lambda roll: roll.count(mode(roll)) >= 2,
    r"has a repeated face inside its run": lambda roll: any(
        roll.count(face) >= 2 and face - 1 in roll and face + 1 in roll for face in roll),
    r"has a longest run of (\w+) faces": lambda roll, length: run(roll) == NUMBERS[length],
    r"has a die that lies apart from its longest run": lambda roll: len(set(roll)) > run(roll),
    r"has at least four different faces": lambda roll: len(set(roll)) >= 4,
    r"has at least (\w+) dice alike": lambda roll, count: roll.count(mode(roll)) >= NUMBERS[count],
    r"has highest and lowest dice that differ by 4": lambda roll: max(roll) == min(roll) + 4,
    r"has a die lower than its commonest face": lambda roll: min(roll) != mode(roll),
    r"has a die higher than its commonest face": lambda roll: max(roll) != mode(roll),
    r"has a (\w+) die that differs from its commonest face":
        lambda roll, place: roll[PLACES[place]] != mode(roll),
}


def check_traits(words, rolls):
    assert not re.search(r"either .* and ", words), "can be read two ways"
    for phrase in re.split(r" and (?=is |has |contains |shows )", words):
        match, meaning = next((match, meaning) for pattern, meaning in MEANINGS.items()
                              if (match := re.fullmatch(pattern, phrase)))
        assert all(meaning(roll, *match.groups()) for roll in rolls), phrase


def check_description(text, wrong, actual):
    if text.endswith(ORDER):
        hands = [tuple(sorted(roll)) for roll in ROLLS]
        assert len(set(zip(hands, actual))) > len(set(hands))
        text = text.removesuffix(ORDER).strip()
    if len(wrong) == 1:
        assert not text
        return
    if every := re.fullmatch(r"Every one (.*)\.", text):
        if every[1] in GROUPS:
            assert all(GROUPS[every[1]](*scores) for scores in wrong.values())
        else:
            check_traits(every[1], wrong)
        return
    counted = 0
    for part in re.fullmatch(r"Of these, (.*)\.", text)[1].split("; "):
        count, group, words = re.fullmatch(r"([\d,]+) (.*?)(?: \(each (.*)\))?", part).groups()
        rolls = [roll for roll, scores in wrong.items() if GROUPS[group](*scores)]
        assert count == f"{len(rolls):,}"
        counted += len(rolls)
        if words:
            assert len(rolls) > 1
            check_traits(words, rolls)
    assert counted == len(wrong)


def checked_diagnosis(box, actual):
    """Diagnose, and check everything that the diagnosis states as fact."""
    found = diagnose(box, actual, CARD)
    wrong = {roll: (got, want) for roll, got, want in zip(ROLLS, actual, expected(box))
             if got != want}
    assert found.wrong == len(wrong) and 1 <= len(found.lessons) <= 3
    for lesson in found.lessons:
        shown = [lesson.roll, *lesson.more]
        assert set(shown) <= set(wrong) and len(set(shown)) == len(shown) <= 4
        if wrong[lesson.roll][0] is not None:
            assert re.fullmatch(r"[a-z].*[.?]", lesson.hint)
        if same_dice := re.search(r"answer, (\d+), for the same dice as (.*?\])", lesson.hint):
            other = tuple(numerals(same_dice[2]))
            assert sorted(other) == sorted(lesson.roll)
            assert actual[ROLLS.index(other)] == box.score(other) == int(same_dice[1])
    check_description(found.description, wrong, actual)
    assert 0 <= credit(box, actual) < Fraction(1, 2)
    return found


def hints(found):
    return " ".join(lesson.hint for lesson in found.lessons)


def names_a_cause(found):
    return any(lesson.has_cause for lesson in found.lessons)


@pytest.mark.parametrize("mistake", ALL_MISTAKES, ids=lambda mistake: mistake.name)
def test_a_learners_mistake_gets_its_lesson(mistake):
    found = checked_diagnosis(mistake.box, mistake.answers())
    assert names_a_cause(found) == (mistake in EXPLAINED)
    assert mistake.lesson in hints(found)
    for lesson in found.lessons if mistake.lesson else ():  # the bare rule must not pass for it
        assert mistake.lesson not in rule(mistake.box) + worked_example(mistake.box, lesson.roll)


@settings(max_examples=60, phases=[Phase.generate])  # shrinking a failure takes minutes
@given(st.sampled_from(EXPLAINED), st.integers(0, len(ROLLS) - 1), st.sampled_from([0, 1, 7, None]))
def test_one_answer_that_the_model_does_not_give_withdraws_the_cause(mistake, index, kind):
    actual, roll = mistake.answers(), ROLLS[index]
    assume(len(set(roll)) > 1)  # five alike has one order, so one answer can be a whole mistake
    before = actual[index]
    if kind == 1:  # accept a roll that was refused, or refuse one that was accepted
        actual[index] = 0 if before else mistake.box.points or sum(roll)
    else:
        actual[index] = kind and (before or 0) + kind
    assume(actual[index] != before and actual != expected(mistake.box))
    assert not names_a_cause(checked_diagnosis(mistake.box, actual))


def test_a_test_of_one_die_is_not_blamed_on_repeats():
    [lesson] = checked_diagnosis(SMALL, [30 * (roll[0] == 2) for roll in ROLLS]).lessons
    assert "changing the second, third, fourth or last die never" in lesson.hint


def test_one_wrong_roll_is_not_described():
    actual = [0 if roll == (2, 1, 2, 1, 2) else want for roll, want in zip(ROLLS, expected(HOUSE))]
    assert "Every one" not in checked_diagnosis(HOUSE, actual).description


SELECTORS = [
    lambda roll, n: n in roll,
    lambda roll, n: roll[n % 5] == n,
    lambda roll, n: len(set(roll)) == n,
    lambda roll, n: roll.count(n) >= 3,
    lambda roll, n: sum(roll) % 7 == n,
    lambda roll, n: roll[0] > roll[n % 5],
    lambda roll, n: sorted(roll) == [1, 2, 3, 4, n],
    lambda roll, n: roll == (n, n, 1, n, 1),
    lambda roll, n: True,
]
# Answers are drawn by position because hypothesis cannot print an int of 5,000 digits.
DAMAGE = st.tuples(st.sampled_from(SELECTORS), st.integers(1, 6),
                   st.sampled_from(["all", "scoring", "zero"]),
                   st.sampled_from(range(len(ODD_ANSWERS))))


@settings(max_examples=50, phases=[Phase.generate])
@given(st.sampled_from(BOXES), st.lists(DAMAGE, min_size=1, max_size=3))
def test_a_diagnosis_is_true_of_any_answers(box, damages):
    actual = expected(box)
    for selects, number, scope, answer in damages:
        actual = [ODD_ANSWERS[answer]
                  if scope != ("zero" if want else "scoring") and selects(roll, number) else got
                  for roll, got, want in zip(ROLLS, actual, expected(box))]
    assume(actual != expected(box))
    checked_diagnosis(box, actual)


def test_two_faces_as_a_full_house():
    found = diagnose(HOUSE, [25 * (len(set(roll)) == 2) for roll in ROLLS])
    [lesson] = found.lessons
    assert (lesson.roll, found.wrong, lesson.more) == ((1, 1, 1, 1, 2), 150, ())
    assert found.description == "Every one is four alike plus one other face."
    assert lesson.hint == ("two different faces are not enough. "
                           "How many of each does a full house need?")


def test_scattered_errors_get_examples_and_no_guess():
    actual = [want + (sum(roll) % 7 == 3) for roll, want in zip(ROLLS, expected(boxes.total()))]
    [lesson] = checked_diagnosis(boxes.total(), actual).lessons
    assert not lesson.has_cause and len(lesson.more) == 3
    assert "that is " + " + ".join(map(str, lesson.roll)) in lesson.hint


@pytest.mark.parametrize("names", [
    ["four dice added", "upper skips last", "four dice compared", "four dice counted"],
    ["exactly three", "exactly four", "streak of exactly four"],
    ["no sixes", "no six house", "chance without sixes"],
    ["joker small", "joker large", "ends match"],
], ids=lambda names: names[0])
def test_a_misunderstanding_has_one_topic_in_every_box(names):
    mistakes = [one for one in ALL_MISTAKES if one.name in names]
    topics = [lesson.topic for one in mistakes
              for lesson in diagnose(one.box, one.answers(), CARD).lessons]
    assert len(topics) == len(names) and len(set(topics)) == 1


@pytest.mark.parametrize("box", BOXES, ids=lambda box: box.name)
def test_credit_is_whole_when_right_and_nothing_when_constant(box):
    assert credit(box, [float(want) for want in expected(box)]) == 1
    for constant in (0, max(expected(box)), None, math.nan):
        assert credit(box, [constant] * len(ROLLS)) == 0
        assert credit(box, [None, constant] * (len(ROLLS) // 2)) == 0


def test_credit_is_not_inflated_by_rolls_that_score_nothing():
    assert credit(YAHTZEE, [50 * (roll == (1,) * 5) for roll in ROLLS]) == Fraction(1, 12)
    assert credit(SMALL, [want // 30 for want in expected(SMALL)]) == 0
