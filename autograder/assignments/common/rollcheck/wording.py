"""A box's rule in a student's words."""

from collections.abc import Sequence

from .boxes import FACE_NAMES, FACES, NUMBER_WORDS, Box, Kind, Roll, longest_run, shape

POSITIONS = ("first", "second", "third", "fourth", "last")
SHAPES = {
    (5,): "five alike",
    (4, 1): "four alike plus one other face",
    (3, 2): "a full house",
    (3, 1, 1): "three alike plus two different faces",
    (2, 2, 1): "two pairs plus one other face",
    (2, 1, 1, 1): "one pair plus three different faces",
    (1, 1, 1, 1, 1): "five different faces",
}


def listing(words: Sequence[object], joiner: str = "or") -> str:
    """Join words as a sentence does: "1, 2 or 3"."""
    *rest, last = map(str, words)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def dashed(faces: Sequence[int]) -> str:
    """Write a run: "1-2-3-4"."""
    return "-".join(map(str, faces))


def requirement(box: Box) -> str:
    """Return what the dice must show to score in a box that looks for a pattern."""
    if box.kind is Kind.FULL_HOUSE:
        return "three dice of one face and two of another"
    if box.kind is Kind.STRAIGHT:
        return f"{NUMBER_WORDS[box.size]} faces in a row"
    return "all five dice alike" if box.size == 5 else (
        f"at least {NUMBER_WORDS[box.size]} dice alike")


def payment(box: Box) -> str:
    """Return what a box pays."""
    if box.kind is Kind.UPPER:
        return f"the sum of the dice that show {box.size}"
    return "the sum of all five dice" if box.points is None else f"{box.points} points"


def rule(box: Box) -> str:
    """Return a box's whole rule, as a sentence that starts in lower case."""
    if box.kind is Kind.UPPER:
        return f"the score for {FACE_NAMES[box.size]} is {payment(box)}, or 0 if none does."
    if box.kind is Kind.SUM:
        return f"{box.name} is {payment(box)}, whatever they show."
    return f"{box.name} pays {payment(box)} for {requirement(box)}, and otherwise 0."


def worked_example(box: Box, roll: Roll) -> str:
    """Return a sentence that applies the rule to one roll."""
    if box.kind is Kind.UPPER:
        return f"{list(roll)} shows {box.size} on {roll.count(box.size)} of its dice."
    if box.kind is Kind.SUM:
        return f"For {list(roll)} that is {' + '.join(map(str, roll))}."
    if box.kind is not Kind.STRAIGHT:
        return f"{list(roll)} is {SHAPES[shape(roll)]}."
    if (length := longest_run(roll)) == 1:
        return f"{list(roll)} has no two faces in a row."
    run = next(run for low in FACES if set(run := range(low, low + length)) <= set(roll))
    rest = " What the other dice show does not matter." * (box.size <= length < 5)
    return f"The longest run in {list(roll)} is {dashed(run)}.{rest}"
