"""How the checks call yahtzee.py, and the mistakes that are particular to its two functions."""

import ast
from collections.abc import Iterator

from rollcheck import boxes
from rollcheck.judge import ALL_ROLLS, Scorer, judge

from autograder.api import Calls, Failure, Inputs, Raised, Student, Workload, show

# constant: (value, box)
CATEGORIES = {
    **{name.upper(): (face, boxes.upper(face)) for face, name in boxes.FACE_NAMES.items()},
    "THREE_OF_A_KIND": (9, boxes.of_a_kind(3)),
    "FOUR_OF_A_KIND": (10, boxes.of_a_kind(4)),
    "FULL_HOUSE": (11, boxes.full_house()),
    "SMALL_STRAIGHT": (12, boxes.straight(4, 30)),
    "LARGE_STRAIGHT": (13, boxes.straight(5, 40)),
    "YAHTZEE": (14, boxes.five_alike("yahtzee")),
    "CHANCE": (15, boxes.of_a_kind(1)),
}
INVALID = (0, 7, 8, 16, -1, 17, -2, -6, -7, -9, -11, -15, 20, 25, 50, 99, 100, 1000)
HANDS = Inputs(map(list, boxes.hands()[0]))


def begin(student: Student) -> None:
    """Queue the calls on every roll, so that they run side by side."""
    student.memory["calls"] = {}
    student.memory["ahead"] = {
        rest: student.call_ahead("yahtzee", function, ALL_ROLLS, *rest)
        for function, rest in [("add_values", ())]
        + [("calculate_score", (value,)) for value, _ in CATEGORIES.values()]
    }


def check_add_values(student: Student) -> None:
    """Pass if add_values is right on every roll."""
    scorer = Scorer(boxes.total(), lambda: student.module("yahtzee").add_values,
                    "yahtzee.add_values({})")
    judge(student, scorer, _on_every_roll(student, scorer))


def check_category(student: Student, constant: str) -> None:
    """Pass if calculate_score is right on every roll in one category."""
    value, box = CATEGORIES[constant]
    if "constants" not in student.memory:
        module = student.module("yahtzee")
        student.memory["constants"] = {name: getattr(module, name)
                                       for name in dir(module) if name in CATEGORIES}
    theirs = student.memory["constants"].get(constant)
    same = type(theirs) is int and theirs == value
    scorer = Scorer(box, lambda: student.module("yahtzee").calculate_score,
                    f"yahtzee.calculate_score({{}}, {f'yahtzee.{constant}' if same else value})",
                    (value,))
    calls = _on_every_roll(student, scorer)
    state = f"is {show(theirs)} in" if type(theirs) is int else "is missing or not an int in"
    constant_hint = (f"{constant} {state} your file, but the driver and the grader use {value}. "
                     "Put the constants back as they are in the starter.")
    try:
        judge(student, scorer, calls)
    except Failure as failure:
        if calls.stopped:
            raise
        if not same:
            raise _with_hint(failure, constant_hint, "Constants changed") from None
        if _swapped(student, calls, value, box):
            raise _with_hint(
                failure, "your parameters are in the wrong order. The dice come first, and the "
                "category second.", "Parameters swapped",
            ) from None
        raise
    if not same:
        student.note(constant_hint)


def check_invalid_categories(student: Student) -> None:
    """Pass if numbers that are no category score 0."""
    score = student.module("yahtzee").calculate_score
    for category in INVALID:
        calls = student.call_each(score, HANDS, category)
        index = calls.stopped.index if calls.stopped else next(
            (at for at, value in enumerate(calls.values) if value != 0), None
        )
        if index is None:
            continue
        call = f"yahtzee.calculate_score({HANDS.values[max(index, 0)]}, {category})"
        value = calls.stopped or calls.values[index]
        if calls.stopped or isinstance(value, Raised):
            raise student.failure(call, value)
        if value is None:
            hint = "when no category matches, the function ends without a return. It must give 0."
        else:
            hint = "only 1 to 6 and 9 to 15 are categories. Which branch does this number reach?"
        raise Failure(f"{call} returned {show(value)}; expected 0.\nHint: {hint}",
                      topic="An invalid category does not score 0")


def check_dice_unchanged(student: Student) -> None:
    """Pass if none of the calls so far changed its list."""
    student.source("yahtzee.py")
    for scorer, calls in student.memory["calls"].values():
        if calls.changed:
            index, after = calls.changed
            raise Failure(
                f"After {scorer.written(index)}, the caller's list is {after}.\n"
                "Hint: the list belongs to the caller. dice.sort() and dice.remove() change it; "
                "sorted(dice) makes a sorted copy.", topic="Changes the caller's dice",
            )


def workloads(student: Student) -> list[list[Workload]]:
    """Return the calls for coverage: a few that usually run every line, then all the rolls."""
    calls = [
        ("calculate_score" if scorer.rest else "add_values", scorer.rest)
        for scorer, made in student.memory["calls"].values()
        if len(made.values) == len(boxes.ROLLS)  # the others hang or crash
    ]
    first = [Workload(name, HANDS, rest) for name, rest in calls]
    invalid = INVALID if student.passed("invalid_category") else ()
    few = Inputs(HANDS.values[::50])
    first += [Workload("calculate_score", few, (category,)) for category in invalid]
    return [first, *([Workload(name, ALL_ROLLS, rest)] for name, rest in calls)]


def excused_lines(student: Student) -> set[int]:
    """Return the lines that may stay unrun only because of a mistake that already cost points."""
    failing = {name for name in CATEGORIES if not student.passed(name.lower())}
    roots = set() if student.passed("add_values") else {"add_values"}
    if failing or not student.passed("invalid_category"):
        roots.add("calculate_score")
    if not roots:
        return set()
    tree = ast.parse(student.source("yahtzee.py"))
    defined = {getattr(node, "name", None): node for node in tree.body}
    tables = [node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    lines: set[int] = set()
    pending, seen = [defined[name] for name in roots if name in defined], set(roots)
    while pending:
        for node in _in_play(pending.pop(), failing):
            lines.add(getattr(node, "lineno", 0))
            if isinstance(node, ast.Name) and node.id not in seen:
                seen.add(node.id)
                pending += [defined[node.id]] if node.id in defined else [
                    table for table in tables if node.id in _names(table)
                ]
    return lines


def _in_play(node: ast.AST, failing: set[str]) -> Iterator[ast.AST]:
    """Walk code, leaving out what follows a return, and the branches of right categories."""
    yield node
    for field, value in ast.iter_fields(node):
        if isinstance(node, ast.If) and field == "body" and isinstance(node.test, ast.Compare):
            named = _names(node.test) & set(CATEGORIES)
            if named and not named & failing and isinstance(node.test.ops[0], ast.Eq):
                continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _in_play(child, failing)
            if isinstance(child, ast.Return):
                break


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _on_every_roll(student: Student, scorer: Scorer) -> Calls:
    calls: Calls = student.memory["ahead"][scorer.rest]()
    student.memory["calls"][scorer.rest] = (scorer, calls)
    return calls


def _swapped(student: Student, calls: Calls, value: int, box: boxes.Box) -> bool:
    if len(set(map(repr, calls.values[::97]))) > 1:  # it does look at the dice that it is given
        return False
    best = max(boxes.hands()[0], key=box.score)
    student.restart()
    swapped = student.call_each(student.module("yahtzee").calculate_score, [value], list(best))
    return swapped.values == [box.score(best)]


def _with_hint(failure: Failure, hint: str, topic: str) -> Failure:
    facts = str(failure).rpartition("\nHint: ")[0]
    return Failure(f"{facts}\nHint: {hint}", credit=failure.credit, topic=topic)
