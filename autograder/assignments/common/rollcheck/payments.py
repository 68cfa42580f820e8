"""Finds the formula that gives every one of a student's payments."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations, compress, product
from operator import ne

from . import topics
from .boxes import FACE_NAMES, FACES, Box, Kind, Roll, hands, shape
from .evidence import Cause, Pattern, commonest_face, hand_of, reproduces
from .wording import POSITIONS, listing, payment


def explain_payment(box: Box, paid: Mapping[Roll, float]) -> list[Cause]:
    """Return the cause of the wrong amounts among `paid`, if a formula gives them all."""
    due = {hand: box.points or _total(box, hand) for hand in hands()[0]}
    dues = map(due.__getitem__, map(hand_of().__getitem__, paid))
    wrong = list(compress(paid, map(ne, paid.values(), dues)))
    pattern = next(filter(reproduces(paid, wrong), _formulas(box, paid, wrong[0])), None)
    return [Cause(pattern, wrong)] if pattern else []


def _formulas(box: Box, paid: Mapping[Roll, float], sample: Roll) -> Iterator[Pattern]:
    """Yield formulas, the simplest first. `sample` is a roll that is paid wrongly."""
    worth, got = f"{box.name} is worth {payment(box)}", paid[sample]
    if box.kind is Kind.UPPER:
        yield from _upper_formulas(box)
    else:
        yield Pattern(lambda roll: 1, topics.WRONG_POINTS, "your code gives 1 (or True) for a roll "
                      f"that it accepts. The caller needs the points: {worth}.")
        yield Pattern(lambda roll: got, topics.WRONG_POINTS,
                      f"your code pays {got:g} here whatever the faces are, but {worth}.")
    if box.points is not None:
        yield Pattern(sum, topics.PAYS_SUM,
                      f"your code pays the sum of the dice, but {worth}, whatever the faces are.")
        return
    for count in (lambda roll: box.size, lambda roll: shape(roll)[0]) * (box.kind is Kind.ALIKE):
        yield Pattern(partial(_matching, count), topics.MATCHING_ONLY, "your code adds only the "
                      f"matching dice, but {worth}. Those that do not match count too.")
    extra = got - _total(box, sample)
    yield Pattern(lambda roll: _total(box, roll) + extra, topics.WRONG_POINTS,
                  f"your total is always {abs(extra):g} too {'high' if extra > 0 else 'low'}.")
    yield Pattern(lambda roll: _total(box, tuple(set(roll))), topics.WRONG_DICE,
                  f"your code adds a repeated face only once, but {worth}, repeats included.")
    for face in FACES:
        yield Pattern(partial(_without, box, face), topics.unseen_faces([face]),
                      f"your total leaves out the {FACE_NAMES[face]}.")
    for seen in (seen for count in range(1, 5) for seen in combinations(range(5), count)):
        unseen = [position for position in range(5) if position not in seen]
        said = (f"only the {POSITIONS[seen[0]]} die is counted" if len(seen) == 1 else
                f"your code never counts the {listing([POSITIONS[at] for at in unseen])} die")
        yield Pattern(partial(_of_positions, box, seen), topics.unseen_dice(unseen),
                      f"{said}, but all five matter.")


def _upper_formulas(box: Box) -> Iterator[Pattern]:
    face, name = box.size, box.name
    only = f"Only the dice that show {face} count."
    yield Pattern(lambda roll: roll.count(face), topics.COUNTS_ONLY,
                  f"your answer is how many {name} there are. How many points is each worth?")
    yield Pattern(sum, topics.ADDS_ALL, f"your code adds all five dice. {only}")
    yield Pattern(lambda roll: sum(roll) * (face in roll), topics.ADDS_ALL,
                  f"if there is a {face}, your code adds all five dice. {only}")
    for other, value in product(FACES, FACES):
        formula = partial(_each, other, value)
        if other != face:
            yield Pattern(formula, topics.WRONG_DICE,
                          f"your code counts the {FACE_NAMES[other]}, not the {name}.")
        elif value != face:
            yield Pattern(formula, topics.WRONG_POINTS, f"your code finds the {name} but pays "
                          f"{value} for each. Each die that shows {face} adds {face}.")


def _total(box: Box, dice: Roll) -> int:
    return box.size * dice.count(box.size) if box.kind is Kind.UPPER else sum(dice)


def _matching(count: Callable[[Roll], int], roll: Roll) -> int:
    return commonest_face(roll) * count(roll)


def _each(face: int, value: int, roll: Roll) -> int:
    return value * roll.count(face)


def _without(box: Box, face: int, roll: Roll) -> int:
    return _total(box, tuple(die for die in roll if die != face))


def _of_positions(box: Box, positions: Roll, roll: Roll) -> int:
    return _total(box, tuple(map(roll.__getitem__, positions)))
