"""The rules against an oracle written another way, and against the known counts."""

import re
from itertools import product

import pytest

from rollcheck import boxes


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
    *[(boxes.straight(length, 7 * length), paying(in_a_row(length), 7 * length))
      for length in range(2, 6)],
    (boxes.full_house(), paying(house, 25)),
    (boxes.five_alike("yacht"), paying(alike(5), 50)),
    (boxes.total(), sum),
]


def test_rolls_are_every_ordered_roll():
    assert list(boxes.ROLLS) == list(product((1, 2, 3, 4, 5, 6), repeat=5))


@pytest.mark.parametrize("box, oracle", ORACLES, ids=[box.name for box, _ in ORACLES])
def test_every_roll_agrees_with_the_oracle(box, oracle):
    scores = [oracle(roll) for roll in boxes.ROLLS]
    assert boxes.expected(box) == scores
    assert [box.score(roll) for roll in boxes.ROLLS] == scores


@pytest.mark.parametrize("box, name, scoring", [
    (boxes.of_a_kind(3), "three of a kind", 1656),
    (boxes.of_a_kind(4), "four of a kind", 156),
    (boxes.full_house(), "full house", 300),
    (boxes.straight(4, 30), "small straight", 1200),
    (boxes.straight(5, 40), "large straight", 240),
    (boxes.five_alike("yahtzee"), "yahtzee", 6),
    (boxes.of_a_kind(1), "chance", 7776),
    (boxes.upper(6), "sixes", 6 ** 5 - 5 ** 5),
])
def test_known_counts(box, name, scoring):
    assert (box.name, sum(score > 0 for score in boxes.expected(box))) == (name, scoring)
