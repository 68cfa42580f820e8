"""Partial credit. Steps are grouped by their way through the solution, and paid by group."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from ...cases.compare import MISSING
from ...cases.observation import Effect
from ...cases.printed import trimmed
from ...cases.specification import Answer, Result, Specification
from ...cases.values import is_empty

_MOST = 0.9  # a failure never comes near full marks
_EMPTY = "empty"  # one group, whichever way such a call takes
_PARTLY = 0.5  # what a step earns in a group where another fails
Marks = dict[Hashable, list[bool]]


def credit_for(specification: Specification, results: Sequence[Result]) -> float:
    """Return the share of the points that a failing run earns. A case with no result fails.

    Nothing is paid for what the starter does, or for what a constant answer would get right.
    """
    given: dict[str, set[Hashable]] = defaultdict(set)
    for result in results:
        for at, effect in enumerate(() if result.got.stop else result.got.effects):
            if not effect.raised:
                given[result.answer.case.about(at)].add(_outcome(effect))
    outcomes, marks = _outcomes(specification), _marks(specification, results)
    earned = _paid(marks, outcomes)
    if all(len(some) < 2 for some in given.values()) or earned <= specification.given:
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


def _outcomes(specification: Specification) -> dict[Hashable, list[Hashable]]:
    """Return what the solution does in each step, by group."""
    outcomes: dict[Hashable, list[Hashable]] = defaultdict(list)
    for answer in specification.answers:
        for at, effect in enumerate(answer.right.effects):
            outcomes[_group(answer, at)].append((answer.case.about(at), _outcome(effect)))
    return outcomes


def _marks(specification: Specification, results: Sequence[Result]) -> Marks:
    by_answer = {result.answer: result for result in results}
    marks: Marks = defaultdict(list)
    for answer in specification.answers:
        result = by_answer.get(answer)
        judged = _judged(specification, result, marks) if result else [False]
        for at in range(len(answer.right.effects)):
            marks[_group(answer, at)] += judged[at:at + 1]
    return marks


def _judged(specification: Specification, result: Result, marks: Marks) -> list[bool]:
    """Say which steps pass, up to the first that fails: later ones may fail only through it."""
    answer = result.answer
    count = len(answer.right.effects)
    if not result.mismatch or answer.odds:
        return [not result.mismatch] * count
    for mismatch in specification.comparison.mismatches(answer.case, answer.right, result.got):
        if mismatch.got is not MISSING:
            return [True] * mismatch.step + [False]
        marks[mismatch.where.partition(".")[2]] = [False]  # one mistake, however often it shows
    return [True] * count


def _group(answer: Answer, at: int) -> Hashable:
    case, effect = answer.case, answer.right.effects[at]
    if len(case.steps) == 1 and not case.program and any(map(is_empty, case.arguments)):
        return _EMPTY
    verdict = effect.returned if effect.returned in ("true", "false", "null") else ""
    return case.about(at), effect.path, verdict


def _outcome(effect: Effect) -> Hashable:
    changes = tuple(now for _, now in effect.changed.values())
    return (effect.returned, trimmed(effect.printed), effect.error_classes, changes,
            *effect.objects.values(), *effect.files.values(), repr(effect.pictures))


def _marks_of_a_constant(outcomes: dict[Hashable, list[Hashable]]) -> Marks:
    """Return how code would do that always gave the most usual outcome."""
    counts = Counter(outcome for some in outcomes.values() for outcome in some)
    usual = {outcome for outcome, _ in counts.most_common(1)}
    return {group: [outcome in usual for outcome in some] for group, some in outcomes.items()}


def _paid(marks: Marks, outcomes: dict[Hashable, list[Hashable]]) -> float:
    weights = {group: math.sqrt(len(outcomes.get(group, [None]))) for group in marks}
    return sum(weights[group] * (1 if all(some) else _PARTLY * sum(some) / len(some))
               for group, some in marks.items() if some) / sum(weights.values())
