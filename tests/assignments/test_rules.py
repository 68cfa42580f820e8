"""The rules against an oracle written another way, and against the known counts."""

import re
import runpy

import pytest
from rollcheck import boxes
from support import REPO


def digits(roll):
    return "".join(map(str, sorted(roll)))


def alike(count):
    return lambda roll: re.search(rf"(.)\1{{{count - 1}}}", digits(roll))


def in_a_row(length):
    runs = ["123456"[start:start + length] for start in range(7 - length)]
    return lambda roll: any(run in digits(set(roll)) for run in runs)


def house(roll):
    return re.fullmatch(r"(.)\1\1(?!\1)(.)\2|(.)\3(?!\3)(.)\4\4", digits(roll))


def paying(condition, points=None):
    return lambda roll: (points or sum(roll)) if condition(roll) else 0


ORACLES = [
    *[(boxes.upper(face), lambda roll, face=face: sum(die for die in roll if die == face))
      for face in range(1, 7)],
    *[(boxes.of_a_kind(count), paying(alike(count))) for count in range(1, 6)],
    *[(boxes.straight("run", length, 7 * length), paying(in_a_row(length), 7 * length))
      for length in range(2, 6)],
    (boxes.full_house(26), paying(house, 26)),
    (boxes.five_alike("yacht", 51), paying(alike(5), 51)),
    (boxes.total(), sum),
]


def test_rolls_are_every_ordered_roll():
    assert len(set(boxes.ROLLS)) == len(boxes.ROLLS) == 7776
    assert all(re.fullmatch("[1-6]{5}", digits(roll)) for roll in boxes.ROLLS)


@pytest.mark.parametrize("box, oracle", ORACLES, ids=[box.name for box, _ in ORACLES])
def test_every_roll_agrees_with_the_oracle(box, oracle):
    scores = [oracle(roll) for roll in boxes.ROLLS]
    assert boxes.expected(box) == scores
    assert [box.score(roll) for roll in boxes.ROLLS] == scores


@pytest.mark.parametrize("game", ["yahtzee", "yacht"])
def test_each_games_categories_against_the_known_counts(game):
    rules = runpy.run_path(REPO / "autograder" / "assignments" / game / "rules.py")
    card = rules.get("BOXES") or [box for _, box in rules["CATEGORIES"].values()]
    # How many rolls score, and the most that one does
    assert [(sum(map(bool, scores)), max(scores)) for scores in map(boxes.expected, card)] == [
        *[(6 ** 5 - 5 ** 5, 5 * face) for face in range(1, 7)],
        (1656, 30), (156, 30), (300, 25), (1200, 30), (240, 40), (6, 50), (7776, 30),
    ]
