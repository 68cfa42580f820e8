"""Tests for yahtzee.py. Run them with: python check.py"""

import unittest

import yahtzee


class TestYahtzee(unittest.TestCase):
    """Each method whose name begins with test_ is one test."""

    def test_ones(self):
        """Only the dice that show 1 count."""
        self.assertEqual(yahtzee.calculate_score([1, 2, 3, 4, 5], yahtzee.ONES), 1)

    def test_three_of_a_kind(self):
        """A roll that does not fit the category scores 0."""
        self.assertEqual(yahtzee.calculate_score([1, 2, 3, 4, 5], yahtzee.THREE_OF_A_KIND), 0)

    def test_large_straight(self):
        """Five faces in a row score 40."""
        self.assertEqual(yahtzee.calculate_score([1, 2, 3, 4, 5], yahtzee.LARGE_STRAIGHT), 40)

    # Add your own tests here, each with a name of its own. For every category, try a roll that
    # fits, a roll that almost fits, and a roll whose dice are out of order.


def load_tests(loader, tests, pattern):
    """Have unittest run plain functions whose names begin with test_ too. Leave this as it is."""
    for name, value in globals().items():
        if name.startswith("test_"):
            tests.addTest(unittest.FunctionTestCase(value))
    return tests


if __name__ == "__main__":
    unittest.main()
