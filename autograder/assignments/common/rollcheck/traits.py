"""Say what the wrong rolls have in common. Each statement is tested on every roll it covers."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress
from operator import not_
from typing import NamedTuple

from .boxes import (FACE_NAMES, FACES, NUMBER_WORDS, ROLLS, Box, Kind, Roll, expected, hands,
                    longest_run, shape)
from .evidence import Evidence, Fault, commonest_face, hand_of, order_matters, repeats_inside_run
from .wording import POSITIONS, SHAPES, dashed, listing


class Trait(NamedTuple):
    """Something that may be true of a roll, in words that follow "Every one"."""

    words: str
    test: Callable[[Roll], bool]
    ordered: bool = False  # whether it depends on the order of the dice


def describe(evidence: Evidence) -> str:
    """Return at most two sentences that are true of the wrong rolls."""
    order = "The same dice can get a different answer in a different order."
    return " ".join(filter(None, (_overview(evidence), order * order_matters(evidence.answers))))


def _overview(evidence: Evidence) -> str:
    box, faults = evidence.box, evidence.faults
    if len(evidence.wrong) == 1:  # the call that is shown says it all
        return ""
    if len(faults) > 1 and box.kind in (Kind.UPPER, Kind.SUM):
        # A box that adds has no condition, so its faults usually have a single cause.
        if words := _shared(box, evidence.wrong, list(ROLLS)):
            return f"Every one {words}."
    parts = []
    for fault, rolls in faults.items():
        words, verdict = _shared(box, rolls, _peers(box, fault)), _verdict(evidence, fault)
        if len(faults) == 1:
            return f"Every one {words or verdict}."
        each = f" (each {words})" if words and len(rolls) > 1 else ""
        parts.append(f"{len(rolls):,} {verdict}{each}")
    return f"Of these, {'; '.join(parts)}."


def _peers(box: Box, fault: Fault) -> list[Roll]:
    """Return the rolls that could have this fault."""
    if fault is Fault.MISSING:
        return list(ROLLS)
    right = expected(box)
    return list(compress(ROLLS, map(not_, right) if fault is Fault.ACCEPTED else right))


def _verdict(evidence: Evidence, fault: Fault) -> str:
    if fault is Fault.MISPAID:
        errors = [(evidence.answers[roll] or 0) - evidence.right[roll]
                  for roll in evidence.faults[fault]]
        if all(error > 0 for error in errors):
            return "got too many points"
        if all(error < 0 for error in errors):
            return "got too few points"
    return fault.value


def _shared(box: Box, rolls: list[Roll], peers: list[Roll]) -> str:
    """Return the one or two traits that best set these rolls apart from their peers."""
    wrong_hands = set(map(hand_of().__getitem__, rolls))
    candidates = [trait for trait in _traits(box, wrong_hands)
                  if all(map(trait.test, rolls if trait.ordered else wrong_hands))]
    chosen: list[str] = []
    while candidates and len(chosen) < 2 and len(peers) > len(rolls):
        words, narrowed = min(((trait.words, _having(trait, peers)) for trait in candidates),
                              key=lambda pair: len(pair[1]))
        # A trait of nearly all the peers would send the student looking in the wrong place.
        if len(narrowed) > max(len(rolls), len(peers) * (0.6 if chosen else 0.8)):
            break
        chosen.append(words)
        peers = narrowed
    # A choice goes last, so that no "and" can seem to belong to one side of its "or".
    return " and ".join(sorted(chosen, key=lambda words: ("either" in words, " or " in words)))


def _having(trait: Trait, rolls: list[Roll]) -> list[Roll]:
    if trait.ordered:
        return list(filter(trait.test, rolls))
    passing = set(filter(trait.test, hands()[0]))
    return list(compress(rolls, map(passing.__contains__, map(hand_of().__getitem__, rolls))))


def _traits(box: Box, wrong_hands: set[Roll]) -> Iterator[Trait]:
    """Yield the traits that could matter to this box, the plainest first."""
    if len(wrong_hands) == 1:
        yield Trait(f"is made of {listing(min(wrong_hands), 'and')}",
                    lambda roll: hand_of()[roll] in wrong_hands)
    if box.kind is Kind.STRAIGHT:
        yield from _run_traits()
    elif box.kind is Kind.UPPER:
        counts = sorted({hand.count(box.size) for hand in wrong_hands})
        if len(counts) <= 2 and counts[0]:
            amount = listing([NUMBER_WORDS[count] for count in counts])
            yield Trait(f"shows {box.size} on exactly {amount} of its dice",
                        lambda roll: roll.count(box.size) in counts)
        yield Trait(f"has more than one {box.size}", lambda roll: roll.count(box.size) > 1)
        for position, name in enumerate(POSITIONS):
            yield Trait(f"has a {box.size} as its {name} die",
                        partial(_shows_at, box.size, position), ordered=True)
    shapes = [form for form in SHAPES if form in set(map(shape, wrong_hands))]
    if len(shapes) <= 2:
        verb = "is either" if len(shapes) == 2 else "is"
        yield Trait(f"{verb} {listing([SHAPES[form] for form in shapes])}",
                    lambda roll: shape(roll) in shapes)
    yield Trait("has a repeated face", lambda roll: len(set(roll)) < 5)
    if box.kind in (Kind.ALIKE, Kind.FULL_HOUSE):
        yield from _group_traits(wrong_hands)
    for face in FACES:
        yield Trait(f"contains a {face}", partial(_contains, {face}))
        if box.kind is not Kind.STRAIGHT:
            yield Trait(f"has no {face}", partial(_lacks, face))
    if box.kind is not Kind.SUM:
        yield Trait("is not in rising order", lambda roll: roll != hand_of()[roll], ordered=True)


def _run_traits() -> Iterator[Trait]:
    for length in (5, 4, 3):
        yield Trait(f"has a longest run of {NUMBER_WORDS[length]} faces", partial(_runs, length))
        for low in range(1, 8 - length):
            run = range(low, low + length)
            yield Trait(f"contains {dashed(run)}", partial(_contains, set(run)))
    yield Trait("has a die that lies apart from its longest run",
                lambda roll: 3 < longest_run(roll) < len(set(roll)))
    yield Trait("has a repeated face inside its run", repeats_inside_run)
    yield Trait("has at least four different faces", lambda roll: len(set(roll)) >= 4)
    yield Trait("has highest and lowest dice that differ by 4",
                lambda roll: max(roll) - min(roll) == 4)


def _group_traits(wrong_hands: set[Roll]) -> Iterator[Trait]:
    fewest = min(shape(hand)[0] for hand in wrong_hands)
    if fewest > 1:
        yield Trait(f"has at least {NUMBER_WORDS[fewest]} dice alike",
                    lambda roll: shape(roll)[0] >= fewest)
    if fewest < 3:
        return
    faces = sorted(set(map(commonest_face, wrong_hands)))
    if len(faces) <= 2:
        yield Trait(f"is mostly {listing([FACE_NAMES[face] for face in faces])}",
                    lambda roll: commonest_face(roll) in faces)
    yield Trait("has a die lower than its commonest face",
                lambda roll: min(roll) < commonest_face(roll))
    yield Trait("has a die higher than its commonest face",
                lambda roll: max(roll) > commonest_face(roll))
    for position in (0, 4):
        yield Trait(f"has a {POSITIONS[position]} die that differs from its commonest face",
                    partial(_odd_one_at, position), ordered=True)


def _contains(faces: set[int], roll: Roll) -> bool:
    return faces.issubset(roll)


def _lacks(face: int, roll: Roll) -> bool:
    return face not in roll


def _runs(length: int, roll: Roll) -> bool:
    return longest_run(roll) == length


def _shows_at(face: int, position: int, roll: Roll) -> bool:
    return roll[position] == face


def _odd_one_at(position: int, roll: Roll) -> bool:
    return roll.count(roll[position]) < 3
