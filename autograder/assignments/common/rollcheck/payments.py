"""Finds the formula that gives every one of a student's payments."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations, compress, product
from operator import ne

from . import topics
from .boxes import FACE_NAMES, FACES, Box, Kind, Roll, hands, longest_run, shape
from .evidence import Cause, Slip, commonest_face, hand_of, reproduces
from .wording import POSITIONS, listing, payment


def explain_payment(box: Box, paid: Mapping[Roll, float]) -> list[Cause]:
    """Return the cause of the wrong amounts among `paid`, if a formula gives them all."""
    due = {hand: box.points or _total(box, hand) for hand in hands()[0]}
    dues = map(due.__getitem__, map(hand_of().__getitem__, paid))
    wrong = list(compress(paid, map(ne, paid.values(), dues)))
    slip = next(filter(reproduces(paid, wrong), _formulas(box, paid, wrong[0])), None)
    return [Cause(slip, wrong)] if slip else []


def _formulas(box: Box, paid: Mapping[Roll, float], sample: Roll) -> Iterator[Slip]:
    """Yield formulas, the simplest first. `sample` is a roll that is paid wrongly."""
    worth, got = f"{box.name} is worth {payment(box)}", paid[sample]
    if box.kind is Kind.UPPER:
        yield from _upper_formulas(box)
    else:
        yield Slip(lambda roll: 1, "Answers yes or no in place of points", "your code gives 1 (or "
                   f"True) for a roll that it accepts. The caller needs the points: {worth}.")
        yield Slip(lambda roll: got, topics.WRONG_POINTS,
                   f"your code pays {got:g} here whatever the faces are, but {worth}.")
        yield Slip(partial(_for_each_match, box), "Pays once for each match",
                   f"{worth}, but your code pays that again for each match that it finds.")
    if (points := box.points) is not None:
        yield Slip(sum, "Pays the sum in place of fixed points",
                   f"your code pays the sum of the dice, but {worth}, whatever the faces are.")
        yield Slip(lambda roll: points + sum(roll), "Pays the sum in place of fixed points",
                   f"your code adds the sum of the dice, but {worth} and no more.")
        return
    if box.kind is not Kind.UPPER:
        yield from _sum_formulas(box)
    extra = got - _total(box, sample)
    yield Slip(lambda roll: _total(box, roll) + extra, "A total is off by a fixed amount",
               f"your total is always {abs(extra):g} too {'high' if extra > 0 else 'low'}. What "
               "value does it start from, and is anything added or taken away besides the dice?")
    factor = got / (_total(box, sample) or 1) or 1
    yield Slip(lambda roll: _total(box, roll) * factor, "A total is multiplied or divided",
               f"your answer is always {factor:.3g} times the right one, but {worth}. What does "
               "each die add to your total, and how many times?")
    yield from _position_formulas(box)
    if box.kind is Kind.UPPER:
        by_count = {roll.count(box.size): amount for roll, amount in paid.items()}
        if any(by_count[count] != count * box.size for count in range(1, 6)):
            yield Slip(lambda roll: by_count[roll.count(box.size)], "Gives a die the wrong value",
                       f"your answer depends only on how many {box.name} there are, as it should, "
                       f"but the points are wrong. Each one is worth {box.size}, however many or "
                       "few there are.")


def _total(box: Box, dice: Roll) -> int:
    return box.size * dice.count(box.size) if box.kind is Kind.UPPER else sum(dice)


def _for_each_match(box: Box, roll: Roll) -> int:
    matches = longest_run(roll) - box.size + 1 if box.kind is Kind.STRAIGHT else shape(roll)[0]
    return (box.points or sum(roll)) * matches


def _upper_formulas(box: Box) -> Iterator[Slip]:
    face, name = box.size, box.name
    only = f"Only the dice that show {face} count."
    each = f"Each die that shows {face} adds {face}."
    yield Slip(lambda roll: roll.count(face), "Counts the dice without adding their faces",
               f"your answer is how many {name} there are. How many points is each of them worth?")
    yield Slip(lambda roll: face * (face in roll), "Pays for only one of the matching dice",
               f"your code pays for one {face} however many there are. {each}")
    everything = "Adds all five dice in ones to sixes"
    yield Slip(sum, everything, f"your code adds all five dice. {only}")
    yield Slip(lambda roll: sum(roll) * (face in roll), everything,
               f"if there is a {face}, your code adds all five dice. {only}")
    yield Slip(lambda roll: sum(roll) * roll.count(face), everything,
               f"for each {face}, your code adds all five dice. {only}")
    for other, value in product(FACES, FACES):
        formula = partial(_compared, int.__eq__, other, value)
        if other != face:
            yield Slip(formula, "Counts another face", f"your code counts the {FACE_NAMES[other]}, "
                       f"not the {name}. Which number does it compare the dice with?")
        elif value != face:
            yield Slip(formula, "Gives a die the wrong value",
                       f"your code finds the {name} but pays {value} for each. {each}")
    for words, compare in (("do not show", int.__ne__), ("show at least", int.__ge__),
                           ("show at most", int.__le__), ("show more than", int.__gt__),
                           ("show less than", int.__lt__)):
        for amount in (None, face):
            yield Slip(partial(_compared, compare, face, amount), "Picks the wrong dice",
                       f"your code counts the dice that {words} {face}. {only} Check the "
                       "comparison.")
    for start in (0, 1):
        yield Slip(partial(_matching_positions, face, start), "Mixes up positions and faces",
                   f"your code adds the positions of the {name} in the list, not their values. "
                   + each)


def _compared(compare: Callable[[int, int], bool], face: int, value: int | None, roll: Roll) -> int:
    return sum(value or die for die in roll if compare(die, face))


def _matching_positions(face: int, start: int, roll: Roll) -> int:
    return sum(position for position, die in enumerate(roll, start) if die == face)


def _sum_formulas(box: Box) -> Iterator[Slip]:
    whole = f"but {box.name} is worth the sum of all five dice"
    if box.kind is Kind.ALIKE:
        matching = "Adds only the matching dice"
        for formula in (lambda roll: commonest_face(roll) * box.size,
                        lambda roll: commonest_face(roll) * roll.count(commonest_face(roll))):
            yield Slip(formula, matching, f"your code adds only the matching dice, {whole}. Those "
                       "that do not match count too.")
        yield Slip(lambda roll: (commonest_face(roll) - 1) * box.size, matching, "your code adds "
                   f"only the matching dice, and takes each as 1 less than its face, {whole}.")
        for position, name in enumerate(POSITIONS):
            yield Slip(partial(_of_positions, box, False, [position] * box.size), matching,
                       f"your answer is {box.size} times the {name} die, {whole}.")
        yield Slip(commonest_face, topics.WRONG_POINTS,
                   f"your answer is the face that matches, {whole}.")
        yield Slip(lambda roll: shape(roll)[0], "Counts the dice without adding their faces",
                   f"your answer is how many dice match, {whole}.")
    yield Slip(lambda roll: sum(set(roll)), "Adds a repeated face only once",
               f"your code adds a repeated face only once, {whole}, repeats included.")
    yield Slip(math.prod, "Multiplies the dice", f"your code multiplies the dice, {whole}.")
    for face in FACES:
        yield Slip(partial(_compared, int.__ne__, face, None), topics.unseen_faces([face]),
                   f"your total leaves out the {FACE_NAMES[face]}. Does your code go through every "
                   "face from 1 to 6?")
    for shift in (0, 1):
        yield Slip(partial(_indexed_by_face, shift), "Mixes up positions and faces",
                   "your code uses each die's value as a position in the list. A loop over a list "
                   "gives its values, not their positions.")


def _indexed_by_face(shift: int, roll: Roll) -> int:
    return sum(roll[(die - shift) % 5] for die in roll)


def _position_formulas(box: Box) -> Iterator[Slip]:
    """Yield the right formula applied to the wrong choice of dice."""
    choices = [seen for count in range(1, 5) for seen in combinations(range(5), count)]
    for in_order, seen in product((False, True), choices):
        unseen = [position for position in range(5) if position not in seen]
        if seen == (0,):
            hint = ("only the first die is counted. Does your code return inside the loop, before "
                    "it has seen the others?")
        elif seen == (4,):
            hint = ("only the last die is counted. Is your total replaced or reset on each pass of "
                    "the loop, where it should grow?")
        else:
            hint = (f"your code never counts the {listing([POSITIONS[at] for at in unseen])} die. "
                    "The five dice have positions 0 to 4. Which of them does your code use?")
        yield Slip(partial(_of_positions, box, in_order, list(seen)), topics.unseen_dice(unseen),
                   "once the dice are sorted, " * in_order + hint)
    for position, name in enumerate(POSITIONS):
        yield Slip(partial(_of_positions, box, False, [*range(5), position]), "Counts a die twice",
                   f"your code counts the {name} die twice. What does the total start from, and "
                   "which dice are then added?")
    for lost, twice in product(range(5), repeat=2):
        yield Slip(partial(_of_positions, box, False, [*{*range(5)} - {lost}, twice]),
                   topics.unseen_dice([lost]), f"your code counts the {POSITIONS[twice]} die twice "
                   f"and the {POSITIONS[lost]} die never. Check each index.")


def _of_positions(box: Box, in_order: bool, positions: list[int], roll: Roll) -> int:
    dice = hand_of()[roll] if in_order else roll
    return _total(box, tuple(map(dice.__getitem__, positions)))
