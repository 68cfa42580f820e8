"""The kinds of hand that a misunderstanding wrongly accepts or refuses, each with its hint.

A hint states the rule and what the hands show. It offers a cause only as a question.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from .boxes import FACE_NAMES, FACES, NUMBER_WORDS, Box, Kind, Roll, longest_run, shape
from .evidence import commonest_face, listing, repeats_inside_run


class Suspect(NamedTuple):
    """A kind of hand."""

    test: Callable[[Roll], bool]
    topic: str
    hint: str
    whole: bool = False  # the hint holds only if every such hand is wrong


def wrongly_accepted(box: Box, declined: set[Roll]) -> Iterator[Suspect]:
    """Yield kinds of hand that may score, given the other hands that rightly get 0."""
    enough = [face for face in FACES if all(face not in hand for hand in declined)]
    if 0 < len(enough) < 6:
        yield Suspect(partial(_has_many, enough, 1), "checks for a single face",
                      f"any roll with a {listing(enough)} scores. Each side of `and` or `or` is a "
                      "separate test, and `and` is worked out first. Which part of your condition "
                      "is enough on its own?", whole=True)
    if box.kind is Kind.FULL_HOUSE:
        yield from _false_houses()
    else:
        yield from _false_straights(box) if box.kind is Kind.STRAIGHT else _false_groups(box)


def enough_together(box: Box, wrong: set[Roll]) -> Iterator[Suspect]:
    """Yield the kind of hand that holds every face common to the false straights."""
    refused = set(filter(box.score, wrong))
    faces = set(FACES).intersection(*wrong - refused)
    if len(faces) < 2 or any(map(faces.issubset, refused)):
        return
    run = longest_run(tuple(faces))
    scores = f"any roll with {listing([f'a {face}' for face in sorted(faces)], 'and')} scores"
    if len(faces) > max(run, 2):
        yield Suspect(faces.issubset, "accepts gaps", f"{scores}, although those faces have a gap. "
                      "Does your count carry on past a missing face, or is a run mistyped?", True)
    elif run < box.size - 1:  # a run just one short has its own hint
        yield Suspect(faces.issubset, "checks only some faces", f"{scores}, whatever else it "
                      "shows. Which part of your condition is enough on its own? Without "
                      "parentheses, `and` is worked out before `or`.", whole=True)


def wrongly_refused(box: Box, scored: set[Roll]) -> Iterator[Suspect]:
    """Yield kinds of hand that may get 0, given the qualifying hands that do score."""
    if box.kind is Kind.STRAIGHT:
        return _missed_straights(box, scored)
    shapes = _missed_houses() if box.kind is Kind.FULL_HOUSE else _missed_groups(box)
    return chain(shapes, _missed_faces(box, scored))


def _missed_faces(box: Box, scored: set[Roll]) -> Iterator[Suspect]:
    minor = [face for face in FACES if face not in map(commonest_face, scored)]
    absent = [face for face in FACES if all(hand.count(face) < 2 for hand in scored)]
    for faces, least in ((minor, max(box.size, 3)), (absent, 2)):
        test = partial(_has_many, faces, least)
        if len(faces) == 5:
            only, = set(FACES) - set(faces)
            yield Suspect(test, "tries only one face", f"only {FACE_NAMES[only]} are recognized as "
                          "the matching dice. Does your loop return, or overwrite its result, "
                          "before every face has had its turn?", whole=True)
        elif 0 < len(faces) < 5:
            names = listing([FACE_NAMES[face] for face in faces])
            end = " A range stops before its end value." if 6 in faces else ""
            amount = "two or more" if least == 2 else NUMBER_WORDS[least]
            yield Suspect(test, "misses a face", f"your code misses every {box.name} with {amount} "
                          f"{names}. Does it try every face from 1 to 6?{end}", whole=True)


def _has_many(faces: list[int], least: int, hand: Roll) -> bool:
    return any(hand.count(face) >= least for face in faces)


def _shaped(*shapes: tuple[int, ...]) -> Callable[[Roll], bool]:
    return lambda hand: shape(hand) in shapes


def _false_houses() -> Iterator[Suspect]:
    yield Suspect(_shaped((4, 1)), "accepts four alike plus one", "two different faces are not "
                  "enough. How many of each does a full house need?")
    yield Suspect(_shaped((5,)), "accepts five alike", "five alike is not a full house. What must "
                  "be true of the face of the pair, compared with the face of the three?")
    yield Suspect(_shaped((5,), (4, 1)), "accepts four or five alike", "four or five alike is not "
                  "a full house. It needs exactly three of one face and exactly two of another.")
    chained = " Note that `a and b in c` looks only for b."
    for shapes, note in (([(3, 1, 1)], chained), ([(3, 1, 1), (4, 1)], ""),
                         ([(3, 1, 1), (4, 1), (5,)], "")):
        yield Suspect(_shaped(*shapes), "accepts three alike without a pair", "three alike is not "
                      "enough: the other two dice must be a pair of another face. Is the pair "
                      f"required, and could your code be finding it among the three?{note}")
    for shapes, note in (([(2, 2, 1)], ""), ([(2, 2, 1), (4, 1), (5,)], ""),
                         ([(2, 2, 1), (2, 1, 1, 1)], chained)):
        yield Suspect(_shaped(*shapes), "accepts pairs without three alike", "a pair, or even two "
                      "pairs, is not enough. Where does your code make sure that one face is on "
                      f"exactly three dice and another on two?{note}")
    yield Suspect(_shaped((3, 1, 1), (2, 2, 1)), "accepts three different faces", "these rolls "
                  "have three different faces. A full house has only two: three of one and two of "
                  "the other.")
    yield Suspect(_shaped((3, 1, 1), (2, 2, 1), (2, 1, 1, 1)),
                  "accepts a pair or three alike alone", "a pair alone, or three alike alone, is "
                  "not enough. A full house needs both at once, in different faces. Does your "
                  "condition require both, or just either?")
    for repeat in (lambda hand: 1 < shape(hand)[0] < 5, partial(_alike, 2)):
        yield Suspect(repeat, "accepts any repeated face", "some matching dice are not enough: one "
                      "face must be on exactly three dice and another on exactly two. Does your "
                      "condition require both of those counts?")


def _missed_houses() -> Iterator[Suspect]:
    for hand_test, side in ((lambda hand: hand[2] == hand[0], "lower"),
                            (lambda hand: hand[2] == hand[4], "higher")):
        yield Suspect(hand_test, "handles only one arrangement", "your code misses full houses "
                      f"whose three alike are {side} than the pair. In rising order, the pair can "
                      "come before the three or after them.")


def _false_groups(box: Box) -> Iterator[Suspect]:
    size = NUMBER_WORDS[box.size]
    for fewer in range(box.size - 1, 1, -1):
        yield Suspect(partial(_alike, fewer), "accepts too few alike", f"{NUMBER_WORDS[fewer]} "
                      f"alike is not enough: {size} dice must show the same face. How many dice "
                      "does your condition really require to match?")
    yield Suspect(_shaped((3, 2), (2, 2, 1)), "combines matches of different faces",
                  f"all {size} dice must show the same face, but your code accepts two smaller "
                  "groups of different faces. Does it count each face separately?")
    yield Suspect(lambda hand: shape(hand) == (3, 2), "accepts a full house", "a full house does "
                  f"not have {size} dice alike. Does your code count how many different faces "
                  "there are, or add up matches without starting again for each face?", whole=True)
    yield Suspect(_shaped((1, 1, 1, 1, 1)), "accepts dice that all differ", "your code accepts "
                  "rolls in which no two dice match. Does your condition check how many dice show "
                  f"one face, and that this count reaches {size}?")
    yield Suspect(lambda hand: sum(hand) % 5 == 0, "judges by the total", "each of these rolls "
                  "has a total that five equal dice could have. A total or an average cannot "
                  "show that the dice match: compare the dice themselves.", whole=True)


def _alike(count: int, hand: Roll) -> bool:
    return shape(hand)[0] >= count


def _missed_groups(box: Box) -> Iterator[Suspect]:
    size = NUMBER_WORDS[box.size]
    yield Suspect(lambda hand: shape(hand)[0] > box.size, "requires exactly that many alike",
                  f"{box.name} means at least {size} alike, not exactly {size}. What does your "
                  "condition do when more dice match?")
    if box.size == 5:
        return
    yield Suspect(lambda hand: shape(hand)[0] == box.size, "requires too many alike",
                  f"exactly {size} alike is enough, but your code wants more. Does your "
                  f"comparison include {size} itself, and does your count include every die?", True)
    yield Suspect(_shaped((5,)), "refuses five alike", f"five alike has at least {size} alike, so "
                  "it scores here too. What does your condition do when there is only one face?")
    yield Suspect(_shaped((3, 2)), "refuses a full house", "a full house has three dice alike, so "
                  "it scores here too. What the other two dice show does not matter.")
    anywhere = ("In rising order the matching dice can be at the start, in the middle or at the "
                "end. Does your code skip a place, return 0 too early, or overwrite a match?")
    for hand_test, side in ((lambda hand: hand[0] < commonest_face(hand), "a lower die"),
                            (lambda hand: hand[4] > commonest_face(hand), "a higher die"),
                            (lambda hand: hand[0] < commonest_face(hand) < hand[4],
                             "both a lower and a higher die")):
        yield Suspect(hand_test, "finds the match in only some places",
                      f"your code misses matching dice when the roll also has {side}. {anywhere}")


def _false_straights(box: Box) -> Iterator[Suspect]:
    size, shorter = NUMBER_WORDS[box.size], NUMBER_WORDS[box.size - 1]
    need = f"a {box.name} needs {size} faces in a row"
    yield Suspect(lambda hand: len(set(hand)) >= box.size, "accepts gaps",
                  f"{size} different faces are not enough: they must follow one another with no "
                  "gap. What does your code do when a face in the middle is missing?")
    for faces in (box.size - 1, box.size):
        yield Suspect(partial(_runs_among, box.size - 1, faces), "accepts too short a run",
                      f"a run of {shorter} is not enough: {need}, with no gap. Does your code "
                      "check every one of them, without counting any twice?")
    yield Suspect(lambda hand: longest_run(hand) == len(set(hand)), "accepts repeats",
                  f"a repeated face does not make a run longer: {need}, all different. How does "
                  "your code treat two equal dice?")
    yield Suspect(lambda hand: hand[4] - hand[0] == box.size - 1, "checks only the ends of the run",
                  "the lowest and highest dice are the right distance apart, but that does not "
                  f"show that the faces between them are there: {need}.")
    if box.size == 5:
        yield Suspect(lambda hand: sum(hand) in (15, 20), "judges by the total", "these rolls "
                      f"have the same total as a straight, but a total proves nothing: {need}.")
    else:
        yield Suspect(lambda hand: sum(face + 1 in hand for face in set(hand)) >= box.size - 1,
                      "joins runs across a gap", f"two short runs do not make a long one: {need}. "
                      "What should happen to your count when it meets a gap?")
        yield Suspect(partial(_short_run_after_gap, box.size - 1), "miscounts after a gap",
                      f"a run of {shorter} scores when it comes after a gap, but {need}. What is "
                      "your count just after a gap? The gap itself is not a step.", whole=True)
        yield Suspect(lambda hand: any(all((low + step) % 6 + 1 in hand for step in range(box.size))
                                       for low in FACES), "wraps from six to one",
                      f"a run does not continue from 6 round to 1: {need}.", whole=True)
    yield Suspect(lambda hand: True, "accepts gaps or repeats",
                  f"your code accepts rolls that have only part of a run: {need}, with no gap, and "
                  "a repeat counts once. Does your condition require every one of them?")


def _runs_among(length: int, faces: int, hand: Roll) -> bool:
    return longest_run(hand) == length and len(set(hand)) >= faces


def _short_run_after_gap(length: int, hand: Roll) -> bool:
    return longest_run(hand) == length and not set(range(hand[0], hand[0] + length)) <= set(hand)


def _missed_straights(box: Box, scored: set[Roll]) -> Iterator[Suspect]:
    size = NUMBER_WORDS[box.size]
    if scored and all(longest_run(hand) > box.size for hand in scored):
        longer = listing(["-".join(map(str, sorted(set(hand)))) for hand in sorted(scored)[:2]])
        yield Suspect(lambda hand: True, "needs the fifth die in the run", "your code wants a "
                      f"longer run, such as {longer}, but any {size} faces in a row are enough, "
                      "whatever else the roll shows. How many faces does your condition ask for?")
        return
    runs = [range(low, low + box.size) for low in range(1, 8 - box.size)]
    missed = [run for run in runs if not any(_only_runs([run], hand) for hand in scored)]
    if 0 < len(missed) < len(runs):
        names = listing(["-".join(map(str, run)) for run in missed])
        yield Suspect(lambda hand: _only_runs(missed, hand), "misses one of the runs",
                      f"your code does not recognize {names}. List every run of {size} that dice "
                      "can make: does your code reach each one?", whole=True)
    if box.size == 5:
        return
    free = f"Once {size} faces make a run, the rest of the roll does not matter."
    yield Suspect(lambda hand: longest_run(hand) > box.size, "refuses a longer run",
                  f"a longer run contains a run of {size}, so it is a {box.name} too. Does your "
                  f"code ask for exactly {size}, where at least {size} is meant?")
    for repeat in (repeats_inside_run, partial(_alike, 2)):
        yield Suspect(repeat, "is broken by a repeated face", "a repeated face must not spoil the "
                      f"run. {free} What does your code do when it meets two equal dice?")
    yield Suspect(lambda hand: hand[0] + 1 not in hand, "is broken by a stray die", "the run need "
                  "not start at the lowest die. After a gap, does your code look for a new run, "
                  "and count that run's first face?")
    yield Suspect(lambda hand: hand[4] - 1 not in hand, "is broken by a stray die", "the run need "
                  "not end at the highest die. Does a gap after the run make your code forget it?")
    yield Suspect(lambda hand: longest_run(hand) < len(set(hand)), "is broken by a stray die",
                  f"a die outside the run must not spoil it, whether it is lower or higher. {free}")
    yield Suspect(lambda hand: len(set(hand)) > box.size, "mishandles the fifth die",
                  f"a spare die may make a longer run, or lie apart from the run. {free} Does your "
                  f"code insist on exactly {size} different faces?")
    yield Suspect(lambda hand: True, "mishandles the fifth die", "a spare die may repeat a face, "
                  f"extend the run or lie apart from it. {free} Which case does your code miss?")


def _only_runs(runs: list[range], hand: Roll) -> bool:
    """Say whether the hand has one of these runs, and no other as long."""
    size = len(runs[0])
    found = [run for low in FACES if set(run := range(low, low + size)) <= set(hand)]
    return bool(found) and all(run in runs for run in found)
