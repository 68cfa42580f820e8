"""Says which rolls a student's code accepts, by a model that accepts exactly the same ones."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations

from . import topics
from .boxes import FACE_NAMES, FACES, NUMBER_WORDS, Box, Kind, Roll, hands, longest_run, shape
from .evidence import Cause, Pattern, order_matters, reproduces
from .wording import POSITIONS, dashed, listing, requirement

Verdicts = Mapping[Roll, bool]


def explain_condition(box: Box, accepts: Verdicts) -> list[Cause]:
    """Return the pattern of all the wrong verdicts, if there is one. Give ROLLS order."""
    sorted_hands, positions = hands()
    fits = list(map(box.fits, sorted_hands))
    wrong = [roll for (roll, verdict), at in zip(accepts.items(), positions) if verdict != fits[at]]
    if order_matters(accepts):
        # Code that is right for sorted dice says more by that than by any model of the others.
        if set(sorted_hands).isdisjoint(wrong):
            return []
        fitting = filter(reproduces(accepts, wrong), _ordered_patterns(box, accepts))
    else:
        by_hand = {hand: accepts[hand] for hand in sorted_hands}
        fitting = filter(reproduces(by_hand, []), _patterns(box))
    return [Cause(pattern, wrong)] if wrong and (pattern := next(fitting, None)) else []


def _ordered_patterns(box: Box, accepts: Verdicts) -> Iterator[Pattern]:
    """Yield tests that see only part of a roll. Each takes its verdicts from the student's."""
    def verdict(part: Callable[[Roll], Roll], known: dict[Roll, bool], roll: Roll) -> bool:
        return known.setdefault(part(roll), accepts[roll])

    for unseen in (unseen for count in (4, 3, 2, 1) for unseen in combinations(range(5), count)):
        seen = [position for position in range(5) if position not in unseen]
        yield Pattern(partial(verdict, partial(_dice_at, seen), {}), topics.unseen_dice(unseen),
                      f"changing the {listing([POSITIONS[at] for at in unseen])} die never changes "
                      "whether your code accepts a roll, but all five dice matter.")
    for position, name in enumerate(POSITIONS) if box.kind is not Kind.STRAIGHT else ():
        yield Pattern(partial(verdict, partial(_matches, position), {}), topics.ONE_DIE,
                      f"your answer changes with how many dice match the {name} die, but the "
                      "order of the dice must not matter.")


def _dice_at(positions: list[int], roll: Roll) -> Roll:
    return tuple(map(roll.__getitem__, positions))


def _matches(position: int, roll: Roll) -> Roll:
    return roll.count(roll[position]), *shape(roll)


def _patterns(box: Box) -> Iterator[Pattern]:
    need = f"{box.name} needs {requirement(box)}"
    yield Pattern(lambda hand: True, topics.NEVER_REFUSES,
                  f"your code never turns a roll down, but {need}.")
    yield Pattern(lambda hand: not box.fits(hand), topics.BACKWARDS,
                  f"your code pays exactly the rolls that should get 0, but {need}.")
    yield Pattern(lambda hand: box.fits(hand) or shape(hand) == (5,), topics.FIVE_ALIKE,
                  f"five alike is not a {box.name}. This game has no jokers.")
    yield from {Kind.FULL_HOUSE: _houses, Kind.STRAIGHT: _straights}.get(box.kind, _groups)(box)
    for faces in (*combinations(FACES, 1), (5, 6), (1, 6)):
        yield Pattern(partial(_fits_without, box, faces), topics.unseen_faces(faces),
                      f"your code is right except where the "
                      f"{listing([FACE_NAMES[face] for face in faces])} are needed. Every face "
                      "from 1 to 6 counts.")


def _fits_without(box: Box, faces: Roll, hand: Roll) -> bool:
    return box.fits(tuple(die for die in hand if die not in faces))


def _houses(box: Box) -> Iterator[Pattern]:
    def also(*shapes: tuple[int, ...]) -> Callable[[Roll], bool]:
        return lambda hand: shape(hand) in ((3, 2), *shapes)

    yield Pattern(also((4, 1)), topics.TWO_FACES, "two different faces are not enough. How many of "
                  "each does a full house need?")
    yield Pattern(also((4, 1), (5,)), topics.TWO_FACES, "four or five alike is not a full house. "
                  "It needs exactly three of one face and exactly two of another.")
    for more in ([], [(4, 1)], [(4, 1), (5,)]):
        yield Pattern(also((3, 1, 1), *more), topics.HALF_A_HOUSE, "three alike is not enough: the "
                      "other two dice must be a pair of another face.")
    for pair in ([], [(2, 1, 1, 1)]):
        yield Pattern(also((2, 2, 1), *pair), topics.HALF_A_HOUSE, "a pair, or even two pairs, is "
                      "not enough: one face must be on exactly three dice.")
    yield Pattern(also((3, 1, 1), (2, 2, 1), (2, 1, 1, 1)), topics.HALF_A_HOUSE, "a pair alone, or "
                  "three alike alone, is not enough. A full house needs both at once.")


def _groups(box: Box) -> Iterator[Pattern]:
    size = NUMBER_WORDS[box.size]
    yield Pattern(lambda hand: box.size in shape(hand), topics.EXACTLY,
                  f"{box.name} means at least {size} alike, not exactly {size}.")
    yield Pattern(lambda hand: box.fits(hand) and shape(hand) != (5,), topics.EXACTLY,
                  f"five alike has at least {size} alike, so it scores here too.")
    for count in range(2, 6):
        yield Pattern(partial(_alike, count), topics.WRONG_COUNT,
                      f"your code accepts a roll once {NUMBER_WORDS[count]} dice are alike, but "
                      f"{box.name} needs {requirement(box)}.")


def _alike(count: int, hand: Roll) -> bool:
    return shape(hand)[0] >= count


def _straights(box: Box) -> Iterator[Pattern]:
    size, need = NUMBER_WORDS[box.size], f"a {box.name} needs {requirement(box)}"
    yield Pattern(lambda hand: longest_run(hand) == box.size, topics.EXACTLY,
                  f"a longer run contains a run of {size}, so it is a {box.name} too.")
    for length in range(2, 6):
        yield Pattern(partial(_runs, length), topics.RUN_LENGTH, "your code accepts a roll once "
                      f"{NUMBER_WORDS[length]} faces are in a row, but {need}.")
    for test in (box.size.__eq__, box.size.__le__):
        yield Pattern(partial(_different, test), topics.GAPS, f"{size} different faces are not "
                      "enough: they must follow one another with no gap.")
    runs = [range(low, low + box.size) for low in range(1, 8 - box.size)]
    for missed in (some for count in range(1, len(runs)) for some in combinations(runs, count)):
        yield Pattern(partial(_has_one_of, [run for run in runs if run not in missed]),
                      topics.MISSES_A_RUN, "your code does not recognize "
                      f"{listing([dashed(run) for run in missed])}, but any {size} faces in a row "
                      "count.")


def _runs(length: int, hand: Roll) -> bool:
    return longest_run(hand) >= length


def _different(test: Callable[[int], bool], hand: Roll) -> bool:
    return test(len(set(hand)))


def _has_one_of(runs: list[range], hand: Roll) -> bool:
    return any(set(run) <= set(hand) for run in runs)
