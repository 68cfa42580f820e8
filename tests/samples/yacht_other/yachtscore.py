"""Yacht scoring, built on a tally of the faces."""

import doctest
import sys
from collections import Counter

import yachttext


class Scorer:
    """Pays for a roll when it qualifies."""

    prize = None

    def score(self, dice):
        """Give the fixed prize, or the sum where there is none."""
        if not self.qualifies(sorted(Counter(dice).values(), reverse=True), set(dice)):
            return 0
        return sum(dice) if self.prize is None else self.prize


class ValueScorer:
    """Ones to Sixes."""

    def __init__(self, value):
        """Remember the face."""
        self._face = value

    def score(self, dice):
        """Add up the matching dice.

        >>> ValueScorer(2).score([2, 2, 1, 6, 2])
        6
        """
        return sum(die for die in dice if die == self._face)


class OfAKindScorer(Scorer):
    """Several alike."""

    def __init__(self, count):
        """Remember how many."""
        self._needed = count

    def qualifies(self, shape, faces):
        """Look at the biggest group."""
        return shape[0] >= self._needed


class FullHouseScorer(Scorer):
    """A triple and a pair."""

    prize = 25

    def qualifies(self, shape, faces):
        """Look at both groups."""
        return shape == [3, 2]


class StraightScorer(Scorer):
    """A run."""

    def __init__(self, length, points):
        """Remember the run and its prize."""
        self._run = "x" * length
        self.prize = points

    def qualifies(self, shape, faces):
        """Draw the faces present and look for an unbroken stretch."""
        return self._run in "".join("x" if face in faces else "." for face in range(1, 7))


class YachtScorer(Scorer):
    """Five alike."""

    prize = 50

    def qualifies(self, shape, faces):
        """Look for a single face."""
        return len(faces) == 1


class Box:
    """One line of the card."""

    def __init__(self, scorer):
        """Start unused."""
        self.scorer = scorer
        self.used = False
        self.points = 0


class ScoreCard:
    """Thirteen boxes."""

    def __init__(self):
        """Build the boxes."""
        scorers = [ValueScorer(face) for face in range(1, 7)]
        scorers += [OfAKindScorer(3), OfAKindScorer(4), FullHouseScorer(), StraightScorer(4, 30)]
        scorers += [StraightScorer(5, 40), YachtScorer(), OfAKindScorer(1)]
        self._boxes = [Box(scorer) for scorer in scorers]

    def __len__(self):
        """Count the used boxes."""
        return sum(box.used for box in self._boxes)

    def scoreFor(self, category, dice):
        """Try the dice in a box."""
        return self._boxes[category].scorer.score(dice)

    def fill(self, category, dice):
        """Use a box, once."""
        box = self._boxes[category]
        wasOpen = not box.used
        if wasOpen:
            box.used, box.points = True, box.scorer.score(dice)
        return wasOpen

    def isOpen(self, category):
        """Say whether a box is unused."""
        return not self._boxes[category].used

    def getScore(self, category):
        """Give a used box's points."""
        box = self._boxes[category]
        return box.points if box.used else None

    def upperTotal(self):
        """Add the first six boxes."""
        return sum(box.points for box in self._boxes[:6])

    def bonus(self):
        """Give the upper bonus."""
        return 0 if self.upperTotal() < 63 else 35

    def total(self):
        """Add everything."""
        return self.bonus() + sum(box.points for box in self._boxes)


def scoreFile(path):
    """Score a file of rolls."""
    card = ScoreCard()
    with open(path) as rolls:
        for line in rolls:
            print("\nRoll", len(card) + 1, "is", line.strip())
            card.fill(len(card), list(map(int, line.split())))
            yachttext.printScorecard(card)


def test():
    """Run the doctests."""
    failed, tried = doctest.testmod()
    print(tried - failed, "of", tried, "examples passed.")


if __name__ == "__main__":
    if sys.argv[1:]:
        scoreFile(sys.argv[1])
    else:
        test()
