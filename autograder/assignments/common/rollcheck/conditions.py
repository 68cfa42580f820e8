"""Explains which rolls a student's code accepts, by a model that accepts exactly the same ones."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations, pairwise

from . import topics
from .boxes import FACES, NUMBER_WORDS, Box, Kind, Roll, hands, longest_run, shape
from .evidence import Cause, Slip, hand_of, order_matters, reproduces
from .suspects import wrongly_accepted, wrongly_refused
from .wording import POSITIONS, listing, requirement

Verdicts = Mapping[Roll, bool]


def explain_condition(box: Box, accepts: Verdicts) -> list[Cause]:
    """Return the causes of all the wrong verdicts, or none. `accepts` is in ROLLS order."""
    hand = hand_of()
    fits = [box.fits(each) for each in hands()[0]]
    wrong = [roll for (roll, verdict), at in zip(accepts.items(), hands()[1])
             if verdict != fits[at]]
    by_order = order_matters(accepts)
    if by_order and not any(roll == hand[roll] for roll in wrong):
        return []  # right for sorted dice, which says more than any model of the others
    slips = _ordered_tests(box, accepts) if by_order else _other_tests(box)
    if wrong and (slip := next(filter(reproduces(accepts, wrong), slips), None)):
        return [Cause(slip, wrong)]
    return [] if by_order else _by_kinds_of_hand(box, wrong)


def _by_kinds_of_hand(box: Box, wrong: list[Roll]) -> list[Cause]:
    """Account for the wrongly accepted hands, and for the wrongly refused ones."""
    hand = hand_of()
    causes = []
    for fits, suspects in ((False, wrongly_accepted), (True, wrongly_refused)):
        peers = {each for each in hands()[0] if box.fits(each) == fits}
        if wrong_hands := peers.intersection(wrong):
            kinds = _exact_cover(suspects(box), wrong_hands, peers)
            if not kinds:
                return []
            causes += [Cause(slip, [roll for roll in wrong if hand[roll] in members])
                       for members, slip in kinds]
    return causes


def _exact_cover(
    suspects: Iterable[Slip], wrong: set[Roll], peers: set[Roll]
) -> list[tuple[set[Roll], Slip]]:
    """Return one or two kinds of hand that hold all the wrong hands and no right one."""
    right = peers - wrong
    kinds = [(members, slip) for slip in suspects
             if not any(map(slip.model, right)) and (members := set(filter(slip.model, wrong)))]
    for members, slip in kinds:
        if members == wrong:
            return [(members, slip)]
    for (one, first), (other, second) in combinations(kinds, 2):
        # Two kinds of one misunderstanding fit by chance, except where a spare die is to blame.
        if one | other == wrong and (first.topic != second.topic
                                     or first.topic == topics.SPARE_DIE):
            return [(one - other, first), (other - one, second)]
    return []


def _other_tests(box: Box) -> Iterator[Slip]:
    """Yield tests that stand in place of the box's own, and that order does not affect."""
    need, size = f"{box.name} needs {requirement(box)}", box.size
    yield Slip(lambda roll: True, "Never turns a roll down", "your code never turns a roll down, "
               f"but {need}. Is that tested, and can your test ever be false?")
    yield Slip(lambda roll: not box.fits(roll), "Has a condition backwards", "your code pays "
               f"exactly the rolls that should get 0, but {need}. Is your condition backwards?")
    if box.kind is Kind.STRAIGHT:
        yield from _straight_tests(box)
    else:
        sizes = {2, 3} if box.kind is Kind.FULL_HOUSE else {size}
        for test in (sizes.issubset, lambda roll: not sizes.isdisjoint(roll),
                     lambda roll: max(roll) >= max(sizes)):
            yield Slip(test, "Looks at faces in place of counts", "your code goes by which faces "
                       "show, but only how many dice match matters here. Is a face being compared "
                       "where a count should be?")
    for count in range(2, 6) if box.kind is Kind.ALIKE else ():
        if count != size:
            yield Slip(partial(_has_group, count), "Counts to the wrong number of dice alike",
                       f"your code looks for exactly {NUMBER_WORDS[count]} alike, but {need}.")
    for faces in (faces for count in range(1, 6) for faces in combinations(FACES, count)):
        yield Slip(partial(_has_any, faces), topics.AND_OR,
                   f"any roll with a {listing(faces)} scores, but {need}. Each side of `and` or "
                   "`or` is a separate test: `a and b in c` looks only for b.")


def _straight_tests(box: Box) -> Iterator[Slip]:
    size, need = box.size, f"a {box.name} needs {requirement(box)}"
    yield Slip(lambda roll: len(set(roll)) == size, topics.GAPS, "your code accepts any roll with "
               f"exactly {NUMBER_WORDS[size]} different faces, but {need}, with no gap.")
    ends = "Checks only the ends of a run"
    between = f"That does not show that the faces between them are there: {need}."
    yield Slip(lambda roll: max(roll) - min(roll) == size - 1, ends, "your code accepts a roll "
               f"when its lowest and highest dice are {size - 1} apart. {between}")
    yield Slip(lambda roll: any(high - low == size - 1 for low, high
                                in zip(sorted(roll), sorted(roll)[size - 1:])), ends,
               f"your code accepts a roll when two of its sorted dice are {size - 1} apart. "
               + between)
    spare = "The spare die may be lower than the run, higher, or a repeat of one of its faces."
    for start, which in ((0, "lowest"), (1, "highest")):
        yield Slip(partial(_sorted_run, start),
                   topics.SPARE_DIE if size == 4 else topics.unseen_dice([4 - 4 * start]),
                   f"your code looks only at the four {which} dice. "
                   + (spare if size == 4 else f"All five count, since {need}."))


def _ordered_tests(box: Box, accepts: Verdicts) -> Iterator[Slip]:
    """Yield tests that see only part of a roll. Each takes its verdicts from the student's."""

    def seeing(part: Callable[[Roll], Hashable], topic: str, hint: str) -> Slip:
        verdicts: dict[Hashable, bool] = {}
        return Slip(lambda roll: verdicts.setdefault(part(roll), accepts[roll]), topic, hint)

    for position, name in enumerate(POSITIONS):
        yield seeing(partial(_dice_at, [position]), topics.ONE_DIE,
                     f"only the {name} die decides whether your code accepts a roll. Where does it "
                     "test the other four, and do those tests affect the answer?")
    if box.kind is Kind.STRAIGHT:
        yield seeing(lambda roll: tuple((a < b) - (a > b) for a, b in pairwise(roll)),
                     "Compares dice without measuring the step", "your code only notices which of "
                     "two neighbours is higher, but a run climbs by exactly 1. The dice can also "
                     "come in any order.")
    for unseen in (unseen for count in (3, 2, 1) for unseen in combinations(range(5), count)):
        seen = [position for position in range(5) if position not in unseen]
        yield seeing(partial(_dice_at, seen), topics.unseen_dice(unseen),
                     f"changing the {listing([POSITIONS[at] for at in unseen])} die never changes "
                     "whether your code accepts a roll. The five dice have positions 0 to 4. Does "
                     "your code look at each, and does each still count in the end?")
    for position, name in enumerate(POSITIONS) if box.kind is not Kind.STRAIGHT else ():
        yield seeing(partial(_matches, position), "Counts only the dice that match one die",
                     f"your answer depends on how many dice match the {name} die, but that die "
                     "need not be one of the group. Does every face get its turn before the answer "
                     "is settled?")


def _has_group(count: int, roll: Roll) -> bool:
    return count in shape(roll)


def _has_any(faces: Roll, roll: Roll) -> bool:
    return any(face in roll for face in faces)


def _sorted_run(start: int, roll: Roll) -> bool:
    return longest_run(hand_of()[roll][start:start + 4]) == 4


def _dice_at(positions: list[int], roll: Roll) -> Roll:
    return tuple(map(roll.__getitem__, positions))


def _matches(position: int, roll: Roll) -> Hashable:
    return roll.count(roll[position]), shape(hand_of()[roll])
