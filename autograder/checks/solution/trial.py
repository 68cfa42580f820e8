"""Runs the student's code on the cases of a specification, and judges each run."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ...cases.case import Case
from ...cases.chance import Odds
from ...cases.observation import BUDGET, Observation
from ...cases.specification import Answer, Result, Specification
from ...engine.case_runner import observe
from ...engine.workbench import Workbench

_SMALLEST_BUDGET = 20_000
# Once the check has failed, a step may run so many lines, and so many more for each of the
# solution's. A hang then costs the same on any machine.
_LINES, _LINES_FOR_EACH = 20_000, 50
_MOST_STOPS, _STOPS_OF_A_KIND = 24, 2


class Trial:
    """Each method starts from freshly loaded code."""

    def __init__(self, bench: Workbench, specification: Specification) -> None:
        self._bench, self._specification = bench, specification
        longest = max(len(text or "") for answer in specification.answers
                      for effect in answer.right.effects
                      for text in (effect.returned, effect.printed, *effect.objects.values(),
                                   *effect.files.values(), *sum(effect.changed.values(), ())))
        by_chance = any(answer.odds for answer in specification.answers)
        self._budget = BUDGET if by_chance else max(_SMALLEST_BUDGET, min(4 * longest, 2 * BUDGET))

    def run(self) -> list[Result]:
        """Run the cases one after another, until they end or one must be stopped."""
        answers = self._specification.answers
        cases = [answer.case for answer in answers]
        runs = self._draws(cases) if any(one.odds for one in answers) else self._observe(cases)
        results = list(map(self._specification.result, answers, runs))
        return results if results[-1].got.is_costly else self._by_chance(results)

    def apart(self, results: list[Result]) -> list[Result]:
        """Run the failing cases again where no earlier case can have left anything behind."""
        specification = self._specification
        failing = [one.answer for one in results if one.mismatch and not one.answer.odds]
        if not failing or specification.task.kind != "script" and specification.fresh:
            return results
        if specification.task.kind == "script":  # a library's settings outlast a run
            again = []
            for answer in failing:
                again += self._results([answer])
                if again[-1].mismatch:
                    break
        else:
            again = self._results(failing, fresh=True)
            if not any(one.mismatch for one in again):
                return results  # then what it keeps from one object to the next is the fault
        by_answer = {one.answer: one for one in again}
        return [by_answer.get(one.answer, one) for one in results]

    def counted(self, results: list[Result]) -> list[Result]:
        """After a stop, try all the cases, with a limit on lines in place of one on time."""
        known = {one.answer: one for one in results
                 if one.got.stop and one.got.stop.cause != "slow"}
        left = [answer for answer in self._specification.answers if answer not in known]
        stops = [_way(answer) for answer in known]
        while left and len(stops) < _MOST_STOPS:
            found = self._results(left, self._lines_for(left))
            known |= {one.answer: one for one in found}
            stops += [_way(one.answer) for one in found if one.got.is_costly]
            left = [answer for answer in left[len(found):]
                    if stops.count(_way(answer)) < _STOPS_OF_A_KIND]
        return [known[answer] for answer in self._specification.answers if answer in known]

    def alone(self, answer: Answer, counted: bool = False) -> Result:
        """Run one case by itself."""
        return self._results([answer], self._lines_for([answer]) if counted else 0)[0]

    def _lines_for(self, answers: Sequence[Answer]) -> int:
        lines = sorted(max(effect.lines for effect in one.right.effects) for one in answers)
        return _LINES + _LINES_FOR_EACH * lines[len(lines) * 9 // 10]

    def _results(
        self, answers: Sequence[Answer], most_lines: int = 0, fresh: bool = False
    ) -> list[Result]:
        runs = self._observe([answer.case for answer in answers], most_lines, fresh)
        return list(map(self._specification.result, answers, runs))

    def _observe(
        self, cases: list[Case], most_lines: int = 0, fresh: bool = False, by_chance: bool = False
    ) -> list[Observation]:
        limits = self._bench.settings.limits
        # Each run of a script has the time limit to itself, and so has each draw.
        each = limits.seconds if by_chance or cases[0].program else 0
        with self._bench.student_worker(seconds=each and limits.total_seconds) as bridge:
            return observe(bridge, cases, most_lines=most_lines, budget=self._budget,
                           fresh=fresh or self._specification.fresh, case_seconds=each)

    def _draws(self, cases: list[Case], by_chance: bool = False) -> list[Observation]:
        """Go on in a new worker where a script crashes only on what its earlier runs left."""
        runs, most = list[Observation](), len(cases)
        while left := cases[len(runs):][:most]:
            some = self._observe(left, by_chance=by_chance)
            crash = next((at for at, one in enumerate(some) if one.last.raised), 0)
            if crash and left[0].program and not self._observe([left[crash]])[0].last.raised:
                some, most = some[:crash], crash
            runs += some
            if some[-1].is_costly:
                break
        return runs

    def _by_chance(self, results: list[Result]) -> list[Result]:
        """Run each case that uses chance from many seeds, and judge what comes how often."""
        drawn = [(one.answer, odds) for one in results if not one.mismatch
                 and (odds := one.answer.odds) and odds.needs_draws(
                     self._specification.comparison, one.answer.case, one.answer.right, one.got)]
        judged = self._verdicts([(answer, odds) for answer, odds in drawn if not odds.is_brief])
        for answer, odds in drawn:  # these earn no credit, so the smallest failure is enough
            if odds.is_brief and not any(one.got.is_costly for one in judged.values()):
                judged |= self._verdicts([(answer, odds)])
                if judged[answer].mismatch:
                    break
        return [judged.get(one.answer, one) for one in results]

    def _verdicts(self, drawn: list[tuple[Answer, Odds]]) -> dict[Answer, Result]:
        runs = iter(self._draws([replace(answer.case, seed=seed) for answer, odds in drawn
                                 for seed in range(odds.draws)], by_chance=True))
        return {answer: Result(answer, *odds.verdict(
            self._specification.comparison, answer.case, answer.right, some))
            for answer, odds in drawn if (some := list(islice(runs, odds.draws)))}


def _way(answer: Answer) -> object:
    return answer.case.about(-1), answer.right.last.path
