"""Yahtzee scoring, done with sets and a table of functions.

@author Sample submission
@version 2
"""

from collections import Counter

ONES = 1
TWOS = 2
THREES = 3
FOURS = 4
FIVES = 5
SIXES = 6
THREE_OF_A_KIND = 9
FOUR_OF_A_KIND = 10
FULL_HOUSE = 11
SMALL_STRAIGHT = 12
LARGE_STRAIGHT = 13
YAHTZEE = 14
CHANCE = 15


def add_values(dice):
    """Add up the dice."""
    return sum(dice)


def shape(dice):
    """List the sizes of the groups of equal dice, largest first."""
    return sorted(Counter(dice).values(), reverse=True)


def has_run(dice, length):
    """Tell whether the dice hold that many consecutive faces."""
    faces = set(dice)
    return any(faces >= set(range(low, low + length)) for low in faces)


LOWER_SECTION = {
    THREE_OF_A_KIND: lambda dice: sum(dice) if shape(dice)[0] > 2 else 0,
    FOUR_OF_A_KIND: lambda dice: sum(dice) if shape(dice)[0] > 3 else 0,
    FULL_HOUSE: lambda dice: 25 if shape(dice) == [3, 2] else 0,
    SMALL_STRAIGHT: lambda dice: 30 if has_run(dice, 4) else 0,
    LARGE_STRAIGHT: lambda dice: 40 if has_run(dice, 5) else 0,
    YAHTZEE: lambda dice: 50 if shape(dice) == [5] else 0,
    CHANCE: add_values,
}


def calculate_score(dice, category):
    """Score the dice in one box of the card."""
    if category in LOWER_SECTION:
        return LOWER_SECTION[category](dice)
    if category in (ONES, TWOS, THREES, FOURS, FIVES, SIXES):
        return sum(die for die in dice if die == category)
    return 0
