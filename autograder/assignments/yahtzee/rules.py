"""The rules of Yahtzee. To change one, change it here, in solution/ and in starter/README.md."""

from rollcheck.boxes import five_alike, full_house, of_a_kind, straight, upper

# The student's constant: (its number, the rule)
CATEGORIES = {
    "ONES": (1, upper(1)),
    "TWOS": (2, upper(2)),
    "THREES": (3, upper(3)),
    "FOURS": (4, upper(4)),
    "FIVES": (5, upper(5)),
    "SIXES": (6, upper(6)),
    "THREE_OF_A_KIND": (9, of_a_kind(3)),
    "FOUR_OF_A_KIND": (10, of_a_kind(4)),
    "FULL_HOUSE": (11, full_house(points=25)),
    "SMALL_STRAIGHT": (12, straight("small straight", length=4, points=30)),
    "LARGE_STRAIGHT": (13, straight("large straight", length=5, points=40)),
    "YAHTZEE": (14, five_alike("yahtzee", points=50)),
    "CHANCE": (15, of_a_kind(1)),
}
# Numbers that are no category, and so score 0
INVALID = (0, 7, 8, 16, -1, 17, -2, -6, -7, -9, -11, -15, 20, 25, 50, 99, 100, 1000)
