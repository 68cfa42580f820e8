"""Misunderstandings that show in several ways. The class report counts a student once for each."""

from collections.abc import Sequence

from .boxes import FACE_NAMES
from .wording import POSITIONS, listing

AND_OR = "A part of an `and` or `or` is not a whole test"
EXACTLY = "Asks for exactly that many, where at least that many is meant"
FIVE_ALIKE = "Pays five alike where it does not fit"
GAPS = "Takes faces with a gap for a straight"
ORDER = "The answer depends on the order of the dice"
ONE_DIE = "Only one die counts"
SPARE_DIE = "A spare die spoils a small straight"
WRONG_POINTS = "The right rolls get the wrong points"


def unseen_dice(positions: Sequence[int]) -> str:
    """Return the topic for code that ignores the dice at these positions."""
    if len(positions) == 1:
        return f"Leaves out the {POSITIONS[positions[0]]} die"
    return ONE_DIE if len(positions) == 4 else "Leaves out some of the dice"


def unseen_faces(faces: Sequence[int]) -> str:
    """Return the topic for code that ignores these faces."""
    return f"Overlooks the {listing([FACE_NAMES[face] for face in faces], 'and')}"
