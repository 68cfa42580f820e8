"""Find the formula that wrong payments follow."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product

from .boxes import FACE_NAMES, FACES, Box, Kind, Roll
from .evidence import (
    POSITIONS,
    Finding,
    commonest_face,
    hand_of,
    listing,
    no_guess,
    order_matters,
    payment,
    rule,
    why_unseen,
)

Formula = Callable[[Roll], float]
Guess = tuple[Formula, str, str]  # the formula, its topic and its hint


def explain_payment(box: Box, paid: Mapping[Roll, float]) -> Finding:
    """Explain the points given to these rolls, some of which are wrong."""
    finding = fit_formula(box, paid)
    if finding:
        return finding
    if box.kind in (Kind.UPPER, Kind.SUM):
        return _explain_total(box, paid)
    if all(got > 0 and got % box.score(roll) == 0 for roll, got in paid.items()):
        return Finding("pays more than once", f"{box.name} is worth {payment(box)}, but the "
                       "wrong rolls get that several times over. Does a loop add it again for "
                       "each match that it finds?")
    return Finding("pays the wrong points", "your code recognizes these rolls but pays the wrong "
                   f"amount. When the dice qualify, {box.name} is worth {payment(box)}.")


def fit_formula(box: Box, paid: Mapping[Roll, float]) -> Finding | None:
    """Explain the points by a formula that gives every one of them, if there is one."""
    rolls = list(paid)
    probes = rolls[::len(rolls) // 23 + 1]  # spread out, to dismiss most formulas at once
    for formula, topic, hint in _guesses(box, paid):
        if all(abs(formula(roll) - paid[roll]) < 1e-6 for part in (probes, rolls) for roll in part):
            return Finding(topic, hint)
    return None


def _explain_total(box: Box, paid: Mapping[Roll, float]) -> Finding:
    """Explain a box that adds dice, where no formula fits."""
    if order_matters(paid):
        return Finding("depends on the order of the dice", f"{rule(box)} Where a die stands must "
                       "not matter. Does your code look at each die once, and keep its total to "
                       "the end?")
    wrong = [roll for roll, got in paid.items() if got != _total(box, roll)]
    if all(paid[roll] == 0 for roll in wrong):
        return Finding("has a condition that it should not have", f"{rule(box)} The dice need not "
                       "form any pattern. What makes your code give 0 for this roll?")
    if box.kind is Kind.UPPER:
        face = box.size
        if all(face not in roll for roll in wrong):
            return Finding("pays when the face is absent", f"when no die shows {face}, there is "
                           "nothing to add and the score is 0. What does your code return then?")
        by_count = {(roll.count(face), got) for roll, got in paid.items()}
        if len(by_count) == len(dict(by_count)):
            return Finding("turns the count into the wrong points", "your answer depends only on "
                           f"how many {box.name} there are, as it should, but the points are "
                           f"wrong. Each one is worth {face}, however many there are.")
    return no_guess(box, "gives a wrong total")


def _guesses(box: Box, paid: Mapping[Roll, float]) -> Iterator[Guess]:
    """Yield formulas, the simplest first."""
    worth = f"{box.name} is worth {payment(box)}"
    sample, got = next((roll, got) for roll, got in paid.items() if got != box.score(roll))
    if got == 1 and box.kind not in (Kind.UPPER, Kind.SUM):
        yield (lambda roll: 1, "answers yes or no in place of points",
               "a roll that qualifies gets 1 (or True). That says whether it qualifies, but the "
               f"caller needs the points: {worth}.")
    if box.kind is not Kind.UPPER:
        yield (lambda roll: got, "pays the wrong fixed amount",
               f"your code pays {got:g} here whatever the faces are, but {worth}.")
    if box.points is not None:
        yield (sum, "pays the sum in place of fixed points",
               f"your code pays the sum of the dice, but {worth}. The faces do not change that.")
        return
    yield from _upper_guesses(box) if box.kind is Kind.UPPER else _sum_guesses(box)

    def right(roll: Roll) -> int:
        return _total(box, roll)

    extra = got - right(sample)
    yield (lambda roll: right(roll) + extra, "is off by a fixed amount",
           f"your total is always {abs(extra):g} too {'high' if extra > 0 else 'low'}. What value "
           "does it start from, and is anything added or taken away besides the dice?")
    factor = got / (right(sample) or 1) or 1
    yield (lambda roll: right(roll) * factor, "scales the total",
           f"your answer is always {factor:.3g} times the right one, but {worth}. What does each "
           "die add to your total, and how many times?")
    yield from _position_guesses(box)


def _total(box: Box, dice: Roll) -> int:
    return box.size * dice.count(box.size) if box.kind is Kind.UPPER else sum(dice)


def _upper_guesses(box: Box) -> Iterator[Guess]:
    face, name = box.size, box.name
    only = f"Only the dice that show {face} count."
    each = f"Each die that shows {face} adds {face}."
    yield (lambda roll: roll.count(face), "counts the dice without adding their faces",
           f"your answer is how many {name} there are. How many points is each of them worth?")
    yield (lambda roll: face * (face in roll), "pays for one die only",
           f"your code pays for one {face} however many there are. Does it stop at the first "
           "match, or replace the total where it should add to it?")
    yield (sum, "adds all the dice", f"your code adds all five dice. {only}")
    yield (lambda roll: sum(roll) * (face in roll), "adds all the dice",
           f"once it finds a {face}, your code adds all five dice. {only}")
    yield (lambda roll: sum(roll) * roll.count(face), "adds all the dice",
           f"for each {face}, your code adds all five dice. {only}")
    for name_of, compare in (("do not show", int.__ne__), ("show at least", int.__ge__),
                             ("show at most", int.__le__), ("show more than", int.__gt__),
                             ("show less than", int.__lt__)):
        for value in (None, face):
            yield (partial(_compared, compare, face, value), "picks the wrong dice",
                   f"your code counts the dice that {name_of} {face}. {only} Check the comparison.")
    for other, value in product(FACES, range(1, 7)):
        if other != face:
            yield (partial(_compared, int.__eq__, other, value), "counts another face",
                   f"your code counts the {FACE_NAMES[other]}, not the {name}. Look for a copied "
                   "line that kept its old number, or an index that is off by one.")
        elif value != face:
            yield (partial(_compared, int.__eq__, face, value), "gives each die the wrong value",
                   f"your code finds the {name} but pays {value} for each. {each}")
    for start in (0, 1):
        yield (partial(_matching_positions, face, start), "adds positions in place of faces",
               f"your code adds the positions of the {name} in the list, not their values. {each}")
    yield (lambda roll: roll[min(face, 5) - 1], "uses the face as a position",
           f"your answer is the die at one position in the list, whatever it shows. {only}")


def _compared(compare: Callable[[int, int], bool], face: int, value: int | None, roll: Roll) -> int:
    return sum(value or die for die in roll if compare(die, face))


def _matching_positions(face: int, start: int, roll: Roll) -> int:
    return sum(position for position, die in enumerate(roll, start) if die == face)


def _sum_guesses(box: Box) -> Iterator[Guess]:
    whole = f"but {box.name} is worth the sum of all five dice"
    if box.kind is Kind.ALIKE:
        for formula in (lambda roll: commonest_face(roll) * box.size,
                        lambda roll: commonest_face(roll) * roll.count(commonest_face(roll))):
            yield (formula, "adds only the matching dice", "your code adds only matching dice, "
                   f"{whole}. Those that do not match count too.")
        yield (lambda roll: (commonest_face(roll) - 1) * box.size, "adds only the matching dice",
               "your code adds only matching dice, and takes each as 1 less than its face (is it "
               f"using a list position?), {whole}.")
        for position, name in enumerate(POSITIONS):
            yield (partial(_of_positions, box, False, [position] * box.size), "multiplies one die",
                   f"your answer is {box.size} times the {name} die, {whole}.")
        yield (commonest_face, "pays the matching face",
               f"your answer is the face that matches, {whole}.")
        yield (lambda roll: roll.count(commonest_face(roll)), "pays the number of matching dice",
               f"your answer is how many dice match, {whole}.")
    yield (lambda roll: sum(set(roll)), "adds each face only once",
           f"your code adds a repeated face only once, {whole}, repeats included.")
    yield (math.prod, "multiplies the dice", f"your code multiplies the dice, {whole}.")
    for face in FACES:
        yield (partial(_compared, int.__ne__, face, None), "leaves out a face",
               f"your total leaves out the {FACE_NAMES[face]}. Does your code go through every "
               "face from 1 to 6? A range stops before its end value.")
    for shift in (0, 1):
        yield (partial(_indexed_by_face, shift), "uses faces as positions",
               "your code uses each die's value as a position in the list. A loop over a list "
               "gives its values, not their positions.")


def _indexed_by_face(shift: int, roll: Roll) -> int:
    return sum(roll[(die - shift) % 5] for die in roll)


def _position_guesses(box: Box) -> Iterator[Guess]:
    """Yield the right formula applied to the wrong choice of dice."""
    for in_order, kept in product((False, True), product((True, False), repeat=5)):
        seen = [position for position in range(5) if kept[position]]
        unseen = [position for position in range(5) if not kept[position]]
        if not seen or not unseen:
            continue
        where = "once the dice are sorted, " if in_order else ""
        formula = partial(_of_positions, box, in_order, seen)
        if seen == [0]:
            yield (formula, "stops after the first die", f"{where}only the first die is counted. "
                   "Does your code return inside the loop, before it has seen the others?")
        elif seen == [4]:
            yield (formula, "keeps only the last die", f"{where}only the last die is counted. Is "
                   "your total replaced or reset on each pass of the loop, where it should grow?")
        else:
            names = listing([POSITIONS[position] for position in unseen])
            yield (formula, "misses a die",
                   f"{where}your code never counts the {names} die. {why_unseen(unseen)}")
    for position, name in enumerate(POSITIONS):
        yield (partial(_of_positions, box, False, [*range(5), position]), "counts a die twice",
               f"your code counts the {name} die twice. What does the total start from, and which "
               "dice are then added?")
    for lost, twice in product(range(5), repeat=2):
        yield (partial(_of_positions, box, False, [*{*range(5)} - {lost}, twice]), "misses a die",
               f"your code counts the {POSITIONS[twice]} die twice and the {POSITIONS[lost]} die "
               f"never. Check each index: {rule(box)}")


def _of_positions(box: Box, in_order: bool, positions: list[int], roll: Roll) -> int:
    dice = hand_of()[roll] if in_order else roll
    return _total(box, tuple(map(dice.__getitem__, positions)))
