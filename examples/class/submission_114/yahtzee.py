"""Yahtzee scoring.

Author: Student 17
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


def run_length(counts):
    """Return the length of the longest run of faces."""
    # Start with nothing found.
    record = 0
    length = 0
    for face in range(1, len(counts)):
        if counts[face] > 0:
            length += 1
            record = max(record, length)
        else:
            length = 0
    return record


def calculate_score(dice, category):
    """Return the score."""
    counts = histogram(dice)
    result = 0
    if category in range(ONES, SIXES + 1):
        result = counts[category] * category
    elif category == THREE_OF_A_KIND and 3 in counts:
        result = add_values(dice)
    elif category == FOUR_OF_A_KIND and max(counts) >= 4:
        result = add_values(dice)
    elif category == FULL_HOUSE and 2 in counts and 3 in counts:
        result = 25
    elif category == SMALL_STRAIGHT and run_length(counts) >= 4:
        result = 30
    elif category == LARGE_STRAIGHT and run_length(counts) == 5:
        result = 40
    elif category == YAHTZEE and 5 in counts:
        result = 50
    elif category == CHANCE:
        result = add_values(dice)
    return result


def add_values(dice):
    """Return the sum of the dice."""
    answer = 0
    i = 0
    while i < len(dice):
        answer = answer + dice[i]
        i = i + 1
    return answer


def histogram(dice):
    """Make a list of counts."""
    counts = [0] * 7
    for die in dice:
        counts[die] = counts[die] + 1
    return counts
