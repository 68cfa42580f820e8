"""The kinds of hand that a misunderstanding wrongly accepts or refuses, each with its hint.

Here a slip's model says whether a sorted hand is of the kind. Of two that fit, the first is named.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from . import topics
from .boxes import FACE_NAMES, FACES, NUMBER_WORDS, Box, Kind, Roll, longest_run, shape
from .evidence import Slip, commonest_face, repeats_inside_run
from .wording import dashed, listing, requirement


def wrongly_accepted(box: Box) -> Iterator[Slip]:
    """Yield kinds of hand that may score although they do not fit."""
    if box.kind is Kind.FULL_HOUSE:
        yield from _false_houses()
    else:
        yield from _false_straights(box) if box.kind is Kind.STRAIGHT else _false_groups(box)
    for face in FACES:
        yield Slip(partial(_contains, (face,)), topics.AND_OR, f"any roll with a {face} scores. "
                   "Each side of `and` or `or` is a separate test, and `and` is worked out first. "
                   "Which part of your condition is enough on its own?")


def wrongly_refused(box: Box) -> Iterator[Slip]:
    """Yield kinds of hand that may get 0 although they fit."""
    if box.kind is Kind.STRAIGHT:
        yield from _missed_straights(box)
        return
    yield from _missed_houses() if box.kind is Kind.FULL_HOUSE else _missed_groups(box)
    for faces in (*combinations(FACES, 1), (5, 6), (1, 6)):
        names = listing([FACE_NAMES[face] for face in faces])
        end = " A range stops before its end value." if 6 in faces else ""
        yield Slip(partial(_needs, box, faces), topics.unseen_faces(faces), "your code does not "
                   f"notice matching {names}. Does it try every face from 1 to 6?{end}")
    for face in FACES:
        yield Slip(partial(_mostly_not, face), "Tries only one face", f"only {FACE_NAMES[face]} "
                   "are recognized as the matching dice. Does every face get its turn before the "
                   "answer is settled?")


def _contains(faces: Roll, hand: Roll) -> bool:
    return all(face in hand for face in faces)


def _needs(box: Box, faces: Roll, hand: Roll) -> bool:
    return not box.fits(tuple(die for die in hand if die not in faces))


def _mostly_not(face: int, hand: Roll) -> bool:
    return commonest_face(hand) != face


def _shaped(*shapes: tuple[int, ...]) -> Callable[[Roll], bool]:
    return lambda hand: shape(hand) in shapes


def _alike(count: int, hand: Roll) -> bool:
    return shape(hand)[0] >= count


def _false_houses() -> Iterator[Slip]:
    two_faces = "Takes any two faces for a full house"
    yield Slip(_shaped((4, 1)), two_faces, "two different faces are not enough. How many of each "
               "does a full house need?")
    yield Slip(_shaped((5,)), topics.FIVE_ALIKE, "five alike is not a full house, and this game "
               "has no jokers. The pair must show another face than the three.")
    yield Slip(_shaped((5,), (4, 1)), two_faces, "four or five alike is not a full house. It needs "
               "exactly three of one face and exactly two of another.")
    half = "Checks only half of a full house"
    chained = " If you wrote `a and b in c`, that looks only for b."
    for shapes, note in (([(3, 1, 1)], chained), ([(3, 1, 1), (4, 1)], ""),
                         ([(3, 1, 1), (4, 1), (5,)], "")):
        yield Slip(_shaped(*shapes), half, "three alike is not enough: the other two dice must be "
                   f"a pair of another face. Where does your code make sure of that pair?{note}")
    for shapes, note in (([(2, 2, 1)], ""), ([(2, 2, 1), (4, 1)], ""),
                         ([(2, 2, 1), (4, 1), (5,)], ""), ([(2, 2, 1), (2, 1, 1, 1)], chained)):
        yield Slip(_shaped(*shapes), half, "a pair, or even two pairs, is not enough. Where does "
                   "your code make sure that one face is on exactly three dice and another on "
                   f"two?{note}")
    for faces in (1, 2):
        yield Slip(partial(_pair_at_each_end, faces), half, "your code accepts a roll whose two "
                   "lowest dice match and whose two highest dice match. For a full house, the "
                   "middle die must match one of those pairs, and only one.")
    yield Slip(_shaped((3, 1, 1), (2, 2, 1)), "Takes three faces for a full house", "your code "
               "accepts any roll with three different faces. A full house has only two: three "
               "dice of one and two of the other.")
    yield Slip(_shaped((3, 1, 1), (2, 2, 1), (2, 1, 1, 1)), half, "a pair alone, or three alike "
               "alone, is not enough. A full house needs both at once, in different faces. Does "
               "your condition require both, or just either?")
    for repeat in (lambda hand: 1 < shape(hand)[0] < 5, partial(_alike, 2)):
        yield Slip(repeat, half, "some matching dice are not enough: one face must be on exactly "
                   "three dice and another on exactly two. Does your condition require both of "
                   "those counts?")


def _pair_at_each_end(faces: int, hand: Roll) -> bool:
    return hand[0] == hand[1] and hand[3] == hand[4] and len(set(hand)) >= faces


def _missed_houses() -> Iterator[Slip]:
    for test, side in ((lambda hand: hand[2] == hand[0], "lower"),
                       (lambda hand: hand[2] == hand[4], "higher")):
        yield Slip(test, "Finds matching dice in only some places", "your code misses full houses "
                   f"whose three alike are {side} than the pair. In rising order, the pair can "
                   "come before the three or after them.")


def _false_groups(box: Box) -> Iterator[Slip]:
    size = NUMBER_WORDS[box.size]
    for fewer in range(box.size - 1, 1, -1):
        yield Slip(partial(_alike, fewer), "Counts to the wrong number of dice alike",
                   f"{NUMBER_WORDS[fewer]} alike is not enough: {size} dice must show the same "
                   "face. How many dice does your condition really require to match?")
    for shapes in ([(3, 2)], [(2, 2, 1)], [(3, 2), (2, 2, 1)]):
        yield Slip(_shaped(*shapes), "Adds up matches of different faces", f"all {size} dice must "
                   "show the same face, but your code accepts two smaller groups of different "
                   "faces. Does it count how many dice show each face, one face at a time?")
    yield Slip(_shaped((1, 1, 1, 1, 1)), "Accepts dice that all differ", "your code accepts rolls "
               "in which no two dice match. Does your condition check how many dice show one "
               f"face, and that this count reaches {size}?")
    yield Slip(lambda hand: sum(hand) % 5 == 0, "Judges by the total", "your code accepts any "
               "roll whose total five equal dice could have. A total or an average cannot show "
               "that the dice match: compare the dice themselves.")


def _missed_groups(box: Box) -> Iterator[Slip]:
    size = NUMBER_WORDS[box.size]
    if box.size == 5:
        return
    yield Slip(lambda hand: shape(hand)[0] > box.size, topics.EXACTLY,
               f"{box.name} means at least {size} alike, not exactly {size}. What does your "
               "condition do when more dice match?")
    yield Slip(lambda hand: shape(hand)[0] == box.size, "Counts to the wrong number of dice alike",
               f"exactly {size} alike is enough, but your code wants more. Does your comparison "
               f"include {size} itself, and does your count include every die?")
    yield Slip(_shaped((5,)), topics.EXACTLY, f"five alike has at least {size} alike, so it scores "
               "here too. What does your condition do when there is only one face?")
    yield Slip(_shaped((3, 2)), "Refuses a full house as three of a kind", "a full house has three "
               "dice alike, so it scores here too. What the other two dice show does not matter.")
    for test, side in ((lambda hand: hand[0] < commonest_face(hand), "a lower die"),
                       (lambda hand: hand[4] > commonest_face(hand), "a higher die"),
                       (lambda hand: hand[0] < commonest_face(hand) < hand[4],
                        "both a lower and a higher die"),
                       (lambda hand: hand[1] < commonest_face(hand), "two lower dice"),
                       (lambda hand: hand[3] > commonest_face(hand), "two higher dice")):
        yield Slip(test, "Finds matching dice in only some places", "your code misses matching "
                   f"dice when the roll also has {side}. In rising order they can be at the start, "
                   "in the middle or at the end. Does your code try each place?")


def _false_straights(box: Box) -> Iterator[Slip]:
    size, shorter = NUMBER_WORDS[box.size], NUMBER_WORDS[box.size - 1]
    need = f"a {box.name} needs {requirement(box)}"
    yield Slip(_shaped((5,)), topics.FIVE_ALIKE, f"five alike is not a {box.name}. Some versions "
               "of the game let it count as a joker, but this one has no jokers.")
    yield Slip(lambda hand: len(set(hand)) >= box.size, topics.GAPS,
               f"{size} different faces are not enough: they must follow one another with no "
               "gap. What does your code do when a face in the middle is missing?")
    for faces in (box.size - 1, box.size):
        yield Slip(partial(_runs_among, box.size - 1, faces), "Accepts too short a run",
                   f"a run of {shorter} is not enough: {need}, with no gap. Does your code check "
                   "every one of them, without counting any twice?")
    for least in (1, 2):
        yield Slip(partial(_without_gap, least), "Takes a repeated face for part of a run",
                   f"a repeated face does not make a run longer: {need}, all different. How does "
                   "your code treat two equal dice?")
    if box.size == 5:
        yield Slip(lambda hand: sum(hand) in (15, 20), "Judges by the total", "your code accepts "
                   f"any roll with the same total as a straight. A total proves nothing: {need}.")
    else:
        yield Slip(lambda hand: sum(face + 1 in hand for face in set(hand)) >= box.size - 1,
                   topics.GAPS, f"two short runs do not make a long one: {need}. If you keep a "
                   "count, what should happen to it at a gap?")
        yield Slip(partial(_short_run_after_gap, box.size - 1), topics.GAPS,
                   f"a run of {shorter} scores when it comes after a gap, but {need}. If you keep "
                   "a count, what is it just after a gap? The gap itself is not a step.")
    yield Slip(lambda hand: any(all((low + step) % 6 + 1 in hand for step in range(box.size))
                                for low in FACES) and len(set(hand)) >= box.size,
               "Lets a run go from six round to one",
               f"a run does not continue from 6 round to 1: {need}.")
    for run in (faces for count in range(2, box.size + 1) for faces in combinations(FACES, count)):
        yield Slip(partial(_contains, run), "Checks the wrong faces for a straight",
                   f"any roll with {listing([f'a {face}' for face in run], 'and')} scores, but "
                   f"{need}. Which part of your condition lets those faces through?")


def _runs_among(length: int, faces: int, hand: Roll) -> bool:
    return longest_run(hand) == length and len(set(hand)) >= faces


def _without_gap(least: int, hand: Roll) -> bool:
    return longest_run(hand) == len(set(hand)) >= least


def _short_run_after_gap(length: int, hand: Roll) -> bool:
    return longest_run(hand) == length and not set(range(hand[0], hand[0] + length)) <= set(hand)


def _missed_straights(box: Box) -> Iterator[Slip]:
    size = NUMBER_WORDS[box.size]
    runs = [range(low, low + box.size) for low in range(1, 8 - box.size)]
    for missed in (some for count in range(1, len(runs)) for some in combinations(runs, count)):
        yield Slip(partial(_only_runs, missed), "Misses one of the runs",
                   f"your code does not recognize {listing([dashed(run) for run in missed])}. List "
                   f"every run of {size} that dice can make: does your code reach each one?")
    if box.size == 5:
        return
    free = f"Once {size} faces make a run, the rest of the roll does not matter."
    for test in (lambda hand: longest_run(hand) == box.size, (1, 2, 3, 4, 5).__ne__,
                 (2, 3, 4, 5, 6).__ne__):
        yield Slip(test, "Asks for too long a run", f"your code wants a longer run, but any {size} "
                   "faces in a row are enough, whatever else the roll shows. How many faces does "
                   "your condition ask for?")
    yield Slip(lambda hand: longest_run(hand) > box.size, topics.EXACTLY,
               f"a longer run contains a run of {size}, so it is a {box.name} too. What does your "
               "code do when all five dice are in a row?")
    for repeat in (repeats_inside_run, partial(_alike, 2)):
        yield Slip(repeat, topics.SPARE_DIE, f"a repeated face must not spoil the run. {free} What "
                   "does your code do when it meets two equal dice?")
    yield Slip(lambda hand: hand[0] + 1 not in hand, topics.SPARE_DIE,
               f"the run need not start at the lowest die. {free}")
    yield Slip(lambda hand: hand[4] - 1 not in hand, topics.SPARE_DIE,
               f"the run need not end at the highest die. {free}")
    yield Slip(lambda hand: longest_run(hand) < len(set(hand)), topics.SPARE_DIE,
               f"a die outside the run must not spoil it, whether it is lower or higher. {free}")
    yield Slip(lambda hand: len(set(hand)) > box.size, topics.SPARE_DIE,
               f"the spare die may make a longer run, or lie apart from the run. {free} Does your "
               f"code insist on exactly {size} different faces?")


def _only_runs(runs: tuple[range, ...], hand: Roll) -> bool:
    """Say whether the hand has no run of this length but these."""
    size = len(runs[0])
    return all(run in runs for low in FACES if set(run := range(low, low + size)) <= set(hand))
