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
    total = 0
    index = 0
    while index < len(dice):
        total = total + dice[index]
        index = index + 1
    return total


def tally_faces(dice):
    """Count how often each face was rolled."""
    tally = [0] * 7
    for die in dice:
        tally[die] = tally[die] + 1
    return tally


def longest_streak(tally):
    """Return the length of the longest run of faces."""
    best = 0
    streak = 0
    for face in range(1, len(tally)):
        if tally[face] > 0:
            streak += 1
            best = max(best, streak)
        else:
            streak = 0
    return best


def calculate_score(dice, category):
    """Return the points for the dice in a category."""
    tally = tally_faces(dice)
    points = 0
    if category in range(ONES, SIXES + 1):
        points = tally[category] * category
    elif category == THREE_OF_A_KIND and 3 in tally:
        points = add_values(dice)
    elif category == FOUR_OF_A_KIND and max(tally) >= 4:
        points = add_values(dice)
    elif category == FULL_HOUSE and 2 in tally and 3 in tally:
        points = 25
    elif category == SMALL_STRAIGHT and longest_streak(tally) >= 4:
        points = 30
    elif category == LARGE_STRAIGHT and longest_streak(tally) == 5:
        points = 40
    elif category == YAHTZEE and 5 in tally:
        points = 50
    elif category == CHANCE:
        points = add_values(dice)
    return points
