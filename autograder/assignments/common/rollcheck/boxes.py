"""The kinds of box on a scorecard, and the right score for every roll."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import product
from operator import itemgetter

Roll = tuple[int, ...]

FACES = range(1, 7)
ROLLS: tuple[Roll, ...] = tuple(product(FACES, repeat=5))
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six")
FACE_NAMES = dict(zip(FACES, ("ones", "twos", "threes", "fours", "fives", "sixes")))


class Kind(Enum):
    """What a box looks for in the dice."""

    UPPER = auto()
    SUM = auto()
    ALIKE = auto()
    FULL_HOUSE = auto()
    STRAIGHT = auto()


@dataclass(frozen=True)
class Box:
    """One way to score a roll."""

    name: str
    kind: Kind
    size: int = 0  # the face, the number of dice alike, or the length of the run
    points: int | None = None  # None where the payment depends on the dice

    def score(self, roll: Roll) -> int:
        """Return the points that the roll earns in this box."""
        if self.kind is Kind.UPPER:
            return self.size * roll.count(self.size)
        if not self.fits(roll):
            return 0
        return sum(roll) if self.points is None else self.points

    def fits(self, dice: Roll) -> bool:
        """Say whether these dice, which may be fewer than five, earn something."""
        if self.kind is Kind.UPPER:
            return self.size in dice
        if self.kind is Kind.FULL_HOUSE:
            return shape(dice) == (3, 2)
        if self.kind is Kind.STRAIGHT:
            return longest_run(dice) >= self.size
        return max(shape(dice), default=0) >= self.size


@cache
def shape(roll: Roll) -> tuple[int, ...]:
    """Return how many dice show each face, most first: a full house is (3, 2)."""
    return tuple(sorted(map(roll.count, set(roll)), reverse=True))


@cache
def longest_run(roll: Roll) -> int:
    """Return the greatest number of consecutive faces among the dice."""
    return max(map(len, "".join("x" if face in roll else " " for face in FACES).split(" ")))


def upper(face: int) -> Box:
    """Return the box that adds the dice showing one face."""
    return Box(FACE_NAMES[face], Kind.UPPER, face)


def of_a_kind(count: int) -> Box:
    """Return the box that pays the sum for at least `count` dice alike; 1 is chance."""
    if count == 1:
        return Box("chance", Kind.SUM)
    return Box(f"{NUMBER_WORDS[count]} of a kind", Kind.ALIKE, count)


def full_house(points: int) -> Box:
    """Return the box that pays `points` for three of one face and two of another."""
    return Box("full house", Kind.FULL_HOUSE, points=points)


def straight(name: str, length: int, points: int) -> Box:
    """Return the box that pays `points` for `length` consecutive faces."""
    return Box(name, Kind.STRAIGHT, length, points)


def five_alike(name: str, points: int) -> Box:
    """Return the box that pays `points` for five dice alike."""
    return Box(name, Kind.ALIKE, 5, points)


def total() -> Box:
    """Return the plain sum of the dice, as a box."""
    return Box("add_values", Kind.SUM)


@cache
def hands() -> tuple[list[Roll], list[int]]:
    """Return the 252 sorted hands, and for each roll the position of its hand among them."""
    found: list[Roll] = [()]
    positions = [0]
    # Adding a die at a time sorts 1,260 tuples, where sorting each roll would sort 7,776.
    for _ in range(5):
        grown: dict[Roll, int] = {}
        steps = [[grown.setdefault(tuple(sorted((*hand, face))), len(grown)) for face in FACES]
                 for hand in found]
        positions = [position for before in positions for position in steps[before]]
        found = list(grown)
    return found, positions


@cache
def hand_scores(box: Box) -> list[int]:
    """Return the right score of each sorted hand. The list is shared: read it only."""
    return [box.score(hand) for hand in hands()[0]]


@cache
def expected(box: Box) -> list[int]:
    """Return the right score of every roll, in ROLLS order. The list is shared: read it only."""
    return list(itemgetter(*hands()[1])(hand_scores(box)))
