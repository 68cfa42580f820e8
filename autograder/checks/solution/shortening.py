"""Finds the shortest steps, or the least typing, on which the student's code still fails."""

import contextlib
from dataclasses import replace

from ...cases.case import Case
from ...cases.compare import Comparison, Mismatch
from ...cases.observation import Observation
from ...cases.printed import without_numbers
from ...cases.specification import Answer, Result, Specification
from ...engine.case_runner import observe
from ...engine.workbench import Workbench
from ...model.errors import GraderFault
from ...search.exploring.shrinking import shrink
from .solving import Solver
from .trial import Trial

_MOST_TRIES = 150
_LINES = 20_000


def shortened(
    bench: Workbench, specification: Specification, failed: Result, shrinks: bool
) -> Result:
    """Return a failure like `failed` that happens alone, and that is small if it `shrinks`."""
    assert failed.mismatch
    if failed.got.stop and failed.got.is_costly and (
        failed.got.stop.cause == "slow" or failed.answer.case.program
    ):
        return failed
    trial, kind = Trial(bench, specification), _kind(failed.mismatch)
    comparison = specification.comparison
    if failed.got.is_costly:  # which step it was is not known
        counted = trial.alone(failed.answer, counted=True)
        if not counted.got.stop or not counted.mismatch:
            return failed
        got = replace(counted.got, stop=failed.got.stop)
        return Result(_cut(comparison, failed.answer, counted.mismatch.step + 1), got,
                      counted.mismatch)
    best = _cut(comparison, failed.answer, failed.mismatch.step + 1)
    tries = [best]
    if shrinks and (case := _shrunk(bench, specification, best, kind)) != best.case:
        # A new case may have a rounding tie, or another right answer.
        with contextlib.suppress(GraderFault):
            tries[:0] = Solver(bench, specification.task, None, set()).specification([case]).answers
    for answer in tries:
        again = trial.alone(answer, counted=True)
        if again.mismatch and _kind(again.mismatch) == kind:
            return again
    return failed


def _kind(mismatch: Mismatch) -> object:
    return mismatch.part, mismatch.part == "raised" and mismatch.got.kind


def _cut(comparison: Comparison, answer: Answer, count: int) -> Answer:
    right, *others = (Observation(one.effects[:count]) for one in (answer.right, *answer.others))
    case = answer.case.cut(count)
    return Answer(case, right, tuple(it for it in others if comparison.mismatch(case, right, it)))


def _answers(run: Observation) -> set[tuple[str, str]]:
    """Return each typed line with its question, in which a number may change."""
    return {(without_numbers(printed.rstrip().rpartition("\n")[2]), typed)
            for effect in run.effects for printed, typed in effect.turns if typed}


def _shrunk(bench: Workbench, specification: Specification, start: Answer, kind: object) -> Case:
    rules, found, tries = specification.task.rules, {start.case: start.case}, 0
    seconds, answers = bench.settings.limits.seconds, _answers(start.right)
    with bench.solution_worker() as solution, bench.uncharged_worker(seconds) as student:
        def still_fails(case: Case) -> bool:
            nonlocal tries
            if (tries := tries + 1) > _MOST_TRIES or start.case.typed and not case.typed:
                return False
            [right] = observe(solution, [case], most_lines=_LINES, fresh=True)
            # An answer that has slid to another question may be one that the task rules out.
            if right.stop or right.typed != case.typed or _answers(right) - answers or any(
                effect.drew or effect.raised and not rules.owes(case.about(at), effect)
                for at, effect in enumerate(right.effects)
            ):
                return False
            [got] = observe(student, [case], most_lines=_LINES, fresh=True)
            if got.is_costly:
                tries += _MOST_TRIES // 5
            if not (mismatch := specification.mismatch(Answer(case, right), got)):
                return False
            found[case] = case.cut(mismatch.step + 1)
            return _kind(mismatch) == kind and found[case].about(-1) == start.case.about(-1)

        return found[shrink(start.case, still_fails)]
