"""Yahtzee scoring.

Author: Étudiant 15
Version: 1.0
"""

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
    """Return the sum of the dice."""
    return sum(dice)


def steps_up(dice):
    """Return how many dice are one less than the next larger one."""
    ordered = sorted(dice)
    steps = 0
    for place in range(len(ordered)):
        if ordered[place + 1] - ordered[place] == 1:
            steps += 1
    return steps


def calculate_score(dice, category):
    """Return the points for the dice in a category."""
    shape = sorted(dice.count(face) for face in set(dice))
    if category == SMALL_STRAIGHT:
        return 30 if steps_up(dice) >= 3 else 0
    if category == LARGE_STRAIGHT:
        return 40 if steps_up(dice) == 4 else 0
    if category == FULL_HOUSE:
        return 25 if shape == [2, 3] else 0
    if category == YAHTZEE:
        return 50 if shape == [5] else 0
    needed = {CHANCE: 1, THREE_OF_A_KIND: 3, FOUR_OF_A_KIND: 4}
    if category in needed:
        return add_values(dice) if shape[-1] >= needed[category] else 0
    return sum(die for die in dice if die == category)
