"""Tests for yahtzee.py: for each category, rolls that fit and rolls that almost fit.

Author: Course staff
Version: 1.0
"""

import unittest

import yahtzee
from yahtzee import add_values, calculate_score


def fixed_points(category, rolls):
    """Return whether these rolls all earn the same points in a category, and more than 0."""
    scores = [calculate_score(dice, category) for dice in rolls]

    return min(scores) == max(scores) > 0


class TestAddValues(unittest.TestCase):
    """The sum of the dice."""

    def test_different_faces(self):
        """Every die counts, the first and the last included."""
        self.assertEqual(add_values([6, 2, 3, 4, 5]), 20)

    def test_repeated_faces(self):
        """A face counts as often as it appears."""
        self.assertEqual(add_values([1, 4, 5, 6, 4]), 20)
        self.assertEqual(add_values([6, 6, 6, 6, 6]), 30)


class TestUpperSection(unittest.TestCase):
    """Ones to sixes."""

    def test_each_face(self):
        """The matching dice are added, wherever they are in the list."""
        self.assertEqual(calculate_score([1, 2, 3, 4, 5], yahtzee.ONES), 1)
        self.assertEqual(calculate_score([2, 5, 2, 1, 2], yahtzee.TWOS), 6)
        self.assertEqual(calculate_score([1, 3, 3, 4, 6], yahtzee.THREES), 6)
        self.assertEqual(calculate_score([4, 4, 4, 4, 4], yahtzee.FOURS), 20)
        self.assertEqual(calculate_score([1, 2, 3, 4, 5], yahtzee.FIVES), 5)
        self.assertEqual(calculate_score([6, 6, 1, 6, 6], yahtzee.SIXES), 24)

    def test_face_is_missing(self):
        """With no matching die there are no points."""
        self.assertEqual(calculate_score([1, 2, 3, 4, 5], yahtzee.SIXES), 0)


class TestAlike(unittest.TestCase):
    """The categories that need equal dice."""

    def test_three_of_a_kind(self):
        """All five dice are added, not only the three."""
        self.assertEqual(calculate_score([6, 1, 6, 2, 6], yahtzee.THREE_OF_A_KIND), 21)

    def test_two_pairs_are_not_three_of_a_kind(self):
        """The three must show the same face."""
        self.assertEqual(calculate_score([2, 2, 5, 5, 6], yahtzee.THREE_OF_A_KIND), 0)

    def test_four_of_a_kind(self):
        """Four alike are enough, and three are not."""
        self.assertEqual(calculate_score([3, 3, 5, 3, 3], yahtzee.FOUR_OF_A_KIND), 17)
        self.assertEqual(calculate_score([3, 3, 5, 5, 3], yahtzee.FOUR_OF_A_KIND), 0)

    def test_more_alike_than_needed(self):
        """The rules say "at least"."""
        self.assertEqual(calculate_score([2, 2, 2, 2, 1], yahtzee.THREE_OF_A_KIND), 9)
        self.assertEqual(calculate_score([2, 2, 2, 2, 2], yahtzee.THREE_OF_A_KIND), 10)
        self.assertEqual(calculate_score([2, 2, 2, 2, 2], yahtzee.FOUR_OF_A_KIND), 10)

    def test_full_house(self):
        """The pair may be lower or higher than the three."""
        self.assertTrue(fixed_points(yahtzee.FULL_HOUSE, [[2, 3, 2, 3, 3], [1, 1, 1, 6, 6]]))

    def test_almost_a_full_house(self):
        """Nothing but three and two will do."""
        self.assertEqual(calculate_score([1, 1, 1, 1, 2], yahtzee.FULL_HOUSE), 0)
        self.assertEqual(calculate_score([1, 1, 1, 2, 3], yahtzee.FULL_HOUSE), 0)
        self.assertEqual(calculate_score([1, 1, 2, 2, 3], yahtzee.FULL_HOUSE), 0)
        self.assertEqual(calculate_score([4, 4, 4, 4, 4], yahtzee.FULL_HOUSE), 0)

    def test_yahtzee(self):
        """Five alike are enough, and four are not."""
        self.assertEqual(calculate_score([6, 6, 6, 6, 6], yahtzee.YAHTZEE), 50)
        self.assertEqual(calculate_score([6, 6, 6, 6, 5], yahtzee.YAHTZEE), 0)


class TestStraights(unittest.TestCase):
    """The categories that need faces in a row."""

    def test_each_small_straight(self):
        """There are three runs of four, and the fifth die can be anything."""
        self.assertEqual(calculate_score([1, 2, 3, 4, 6], yahtzee.SMALL_STRAIGHT), 30)
        self.assertEqual(calculate_score([2, 3, 3, 4, 5], yahtzee.SMALL_STRAIGHT), 30)
        self.assertEqual(calculate_score([6, 4, 1, 3, 5], yahtzee.SMALL_STRAIGHT), 30)

    def test_large_straight_is_also_small(self):
        """A run of five contains a run of four."""
        self.assertEqual(calculate_score([1, 2, 3, 4, 5], yahtzee.SMALL_STRAIGHT), 30)

    def test_each_large_straight(self):
        """There are two runs of five, and they can come in any order."""
        self.assertEqual(calculate_score([1, 2, 3, 4, 5], yahtzee.LARGE_STRAIGHT), 40)
        self.assertEqual(calculate_score([4, 6, 2, 5, 3], yahtzee.LARGE_STRAIGHT), 40)

    def test_gap(self):
        """Different faces are not enough."""
        self.assertEqual(calculate_score([1, 2, 3, 5, 6], yahtzee.SMALL_STRAIGHT), 0)
        self.assertEqual(calculate_score([1, 2, 3, 4, 6], yahtzee.LARGE_STRAIGHT), 0)


class TestOtherRules(unittest.TestCase):
    """Chance, invalid categories and the caller's list."""

    def test_chance(self):
        """Any roll scores its sum."""
        self.assertEqual(calculate_score([1, 3, 3, 5, 6], yahtzee.CHANCE), 18)

    def test_invalid_category(self):
        """Try the numbers just outside the valid ones, and those in the gap."""
        for category in [-1, 0, 7, 8, 16]:
            self.assertEqual(calculate_score([5, 5, 5, 5, 5], category), 0)

    def test_dice_are_left_alone(self):
        """The caller still needs the list as it was."""
        dice = [5, 3, 1, 4, 2]

        calculate_score(dice, yahtzee.LARGE_STRAIGHT)
        self.assertEqual(dice, [5, 3, 1, 4, 2])


if __name__ == "__main__":
    unittest.main()
