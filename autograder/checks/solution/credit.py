"""Partial credit. The work is grouped by its way through the solution, and paid by group.

A piece of work is a whole case, or for a class each step that shows something.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from ...cases.compare import MISSING
from ...cases.observation import Effect
from ...cases.printed import trimmed
from ...cases.specification import Answer, Result, Specification
from ...cases.values import is_empty, parts, unpacked

_MOST = 0.9  # a failure never comes near full marks
_EMPTY = "empty"  # one group, whichever way such a call takes
_PARTLY = 0.8  # a group with a failure earns this, times the square of the share that passes
Marks = dict[Hashable, list[bool]]
Outcomes = dict[Hashable, list[Hashable]]


def credit_for(specification: Specification, results: Sequence[Result]) -> float:
    """Return the share of the points that a failing run earns. A case with no result fails.

    Nothing is paid for what the starter does, or for what a constant answer would get right.
    """
    outcomes, marks = _outcomes(specification), _marks(specification, results)
    earned = _paid(marks, outcomes)
    if earned <= specification.given or _ignores_its_input(specification, results):
        return 0
    free = max(specification.given, _paid(_marks_of_a_constant(outcomes), outcomes))
    share = (earned - free) / (1 - free) if free < 1 else 0
    if len(marks) > 1 and all(some and all(some) for group, some in marks.items()
                              if group != _EMPTY):
        share = max(share, 0.5)
    return max(0, min(_MOST, math.floor(share * 20 + 1e-9) / 20))


def share_done(specification: Specification, results: Sequence[Result]) -> float:
    """Return how much of the work some code does, before anything is taken off."""
    return _paid(_marks(specification, results), _outcomes(specification))


def _pieces(specification: Specification, answer: Answer) -> Iterator[tuple[int, Hashable]]:
    """Yield the step of each piece of work in a case, and its group."""
    case, effects, task = answer.case, answer.right.effects, specification.task
    name = task.name.rpartition(".")[2]
    if answer.odds and (answer.odds.is_brief or 2 * answer.odds.draws < max(
        one.odds.draws for one in specification.answers if one.odds and not one.odds.is_brief
    )):
        return  # to pass on so few draws shows little
    if task.kind == "class":
        steps = [at for at, effect in enumerate(effects)
                 if _shows_something(effect, effects[at - 1] if at else Effect())
                 and (case.about(at) == name or not case.about(at)[0].isupper())]
    else:  # other steps only make the arguments, or look at the answer
        steps = [at for at in range(len(effects)) if case.about(at) == name][-1:] or [0]
    for at in steps:
        effect = effects[at]
        if task.kind == "function" and any(map(is_empty, case.arguments_at(at))):
            yield at, _EMPTY
        else:
            verdict = effect.returned if effect.returned in ("true", "false", "null") else ""
            yield at, (case.about(at), effect.path, verdict)


def _shows_something(effect: Effect, before: Effect) -> bool:
    """Say whether a step can be told from one that does nothing."""
    changed = {text for name, text in effect.objects.items() if text != before.objects.get(name)}
    return bool(effect.returned not in ("null", *changed) or effect.printed or effect.raised
                or effect.changed or effect.files
                or any(len(parts(unpacked(text))) > 1 for text in changed))


def _outcomes(specification: Specification) -> Outcomes:
    """Return what the solution does in each piece of work, by group."""
    outcomes: Outcomes = defaultdict(list)
    for answer in specification.answers:
        for at, group in _pieces(specification, answer):
            shown = _showing(specification, answer.right.effects, at)
            outcomes[group].append((answer.case.about(at), *map(_outcome, shown)))
    return outcomes


def _marks(specification: Specification, results: Sequence[Result]) -> Marks:
    by_answer = {result.answer: result for result in results}
    marks: Marks = defaultdict(list)
    for answer in specification.answers:
        result, pieces = by_answer.get(answer), dict(_pieces(specification, answer))
        if result and specification.task.kind == "class" and result.mismatch and not answer.odds:
            wrong = _first_wrong(specification, result, marks)
        else:
            wrong = len(answer.case.steps) if result and not result.mismatch else -1
        # The first piece that a wrong step can reach fails. Later ones may fail only through it.
        failing = min((at for at in pieces if at >= wrong), default=None)
        for at, group in pieces.items():
            marks[group] += [True] if at < wrong else [False] if at == failing else []
        if failing is None and not answer.odds and wrong < len(answer.case.steps):
            marks[answer.case.about(max(wrong, 0))] = [False]
    return marks


def _first_wrong(specification: Specification, result: Result, marks: Marks) -> int:
    """Return the first wrong step. A missing attribute is one mistake, however often it shows."""
    answer = result.answer
    for mismatch in specification.comparison.mismatches(answer.case, answer.right, result.got):
        if mismatch.got is not MISSING:
            return mismatch.step
        marks[mismatch.where.partition(".")[2]] = [False]
    return len(answer.case.steps)


def _ignores_its_input(specification: Specification, results: Sequence[Result]) -> bool:
    seen: dict[str, set[Hashable]] = defaultdict(set)
    for result in results:
        for at, _ in () if result.got.stop else _pieces(specification, result.answer):
            if (shown := _showing(specification, result.got.effects, at)) and not shown[0].raised:
                seen[result.answer.case.about(at)].add(tuple(map(_outcome, shown)))
    return all(len(some) < 2 for some in seen.values())


def _showing(specification: Specification, effects: Sequence[Effect], at: int) -> Sequence[Effect]:
    """Return the steps that show a piece of work. After a function, they look at its answer."""
    return effects[at:None if specification.task.kind == "function" else at + 1]


def _outcome(effect: Effect) -> Hashable:
    changes = tuple(now for _, now in effect.changed.values())
    objects = effect.objects.values() if effect.returned == "null" else ()
    return (effect.returned, trimmed(effect.printed), effect.error_classes, changes, *objects,
            *effect.files.values(), repr(effect.pictures))


def _marks_of_a_constant(outcomes: Outcomes) -> Marks:
    """Return how code would do that always gave the most usual outcome."""
    counts = Counter(outcome for some in outcomes.values() for outcome in some)
    usual = {outcome for outcome, _ in counts.most_common(1)}
    return {group: [outcome in usual for outcome in some] for group, some in outcomes.items()}


def _paid(marks: Marks, outcomes: Outcomes) -> float:
    weights = {group: math.sqrt(len(outcomes.get(group, [None]))) for group in marks}
    return sum(weights[group] * (1 if all(some) else _PARTLY * (sum(some) / len(some))**2)
               for group, some in marks.items() if some) / max(1, sum(weights.values()))
