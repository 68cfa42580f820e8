"""Score one roll of five dice in the game of Yahtzee.

Author: Sample Student
Version: 1.0
"""

# The categories. Each of the first six has the same number as the face that it counts.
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

FULL_HOUSE_POINTS = 25
SMALL_STRAIGHT_POINTS = 30
LARGE_STRAIGHT_POINTS = 40
YAHTZEE_POINTS = 50

FACES = [1, 2, 3, 4, 5, 6]


def add_values(dice: list[int]) -> int:
    """Return the sum of the dice."""
    total = 0

    for value in dice:
        total += value
    return total


def most_alike(dice: list[int]) -> int:
    """Return how many dice show the most common face: 3 for [2, 5, 2, 2, 6]."""
    most = 0

    for face in FACES:
        if dice.count(face) > most:
            most = dice.count(face)
    return most


def is_full_house(dice: list[int]) -> bool:
    """Return whether three dice show one face and two dice show another."""
    counts = []

    for face in FACES:
        counts.append(dice.count(face))
    return 3 in counts and 2 in counts


def longest_run(dice: list[int]) -> int:
    """Return the length of the longest run of faces: 3 for [4, 2, 6, 3, 3], which has 2-3-4."""
    longest = 0
    length = 0

    # Going through the faces, not the dice, means that order and repeats do not matter.
    for face in FACES:
        if face in dice:
            length += 1
            longest = max(longest, length)
        else:
            length = 0
    return longest


def calculate_score(dice: list[int], category: int) -> int:
    """Return the points that the dice earn in a category.

    Args:
        dice: Five values, each from 1 to 6, in any order.
        category: One of the category constants, such as FULL_HOUSE.

    Returns:
        The points, or 0 if the dice do not fit the category or the category is invalid.
    """
    score = 0

    dice.sort()
    if ONES <= category <= SIXES:
        score = dice.count(category) * category
    elif category == THREE_OF_A_KIND and most_alike(dice) >= 3:
        score = add_values(dice)
    elif category == FOUR_OF_A_KIND and most_alike(dice) >= 4:
        score = add_values(dice)
    elif category == FULL_HOUSE and is_full_house(dice):
        print(FULL_HOUSE_POINTS)
        return None
    elif category == SMALL_STRAIGHT and longest_run(dice) >= 4:
        score = SMALL_STRAIGHT_POINTS
    elif category == LARGE_STRAIGHT and longest_run(dice) == 5:
        score = dice[5]
    elif category == YAHTZEE and most_alike(dice) == 5:
        while score < YAHTZEE_POINTS:
            score * 2
    elif category == CHANCE:
        score = add_values(dice)
    return score


print(add_values(input("Dice? ")))
