"""How suspect each statement is, from what failing and passing cases run."""

import ast
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ..sandbox.protocol.probe_actions import Watched
from .dependence import distances
from .probe import Cases, Probe
from .statements import Code, Line, Statement

_MOST_FAILING, _MOST_PASSING = 6, 16


@dataclass(frozen=True)
class Symptom:
    """What is wrong with the leading case, as far as that points into the code."""

    raised_at: Line | None = None
    value: str = ""  # the wrong value, written out
    printed: str = ""  # the first line of output that is wrong
    attribute: str = ""  # the one that holds the wrong value


def spread(cases: Sequence[Any], most: int) -> list[Any]:
    """Return at most so many of the cases, from the first to the last."""
    if len(cases) <= most:
        return list(cases)
    return [cases[at * (len(cases) - 1) // (most - 1)] for at in range(most)]


class Suspects:
    """`failing` and `passing` are samples that do the same on their own. The lead comes first."""

    def __init__(
        self, code: Code, probe: Probe, lead: Watched, symptom: Symptom, cases: Cases
    ) -> None:
        self.code, self._symptom = code, symptom
        self.ran = self._statements(lead)
        self.failing: list[Any] = [cases.failing[0]]
        self.passing: list[Any] = []
        self.unfit: list[Any] = []  # said to pass, but too long to follow, or wrong on their own
        self.in_failing, self.in_passing = Counter(self.ran), Counter[Statement]()
        self.lines = 0 if lead.unfinished else lead.count  # that the samples run together
        for some, should_pass in ((spread(cases.failing[1:], _MOST_FAILING - 1), False),
                                  (spread(cases.passing, _MOST_PASSING), True)):
            for case in takewhile(lambda _: probe.budget.left > 0, some):
                passed, run = probe.watch(case)
                if passed == should_pass:
                    (self.passing if passed else self.failing).append(case)
                    (self.in_passing if passed else self.in_failing).update(self._statements(run))
                    self.lines += 0 if run.unfinished else run.count
                elif should_pass:
                    self.unfit.append(case)
        self.last_run = [found for step in reversed(lead.steps)
                         if not step.begins and (found := code.at((step.file, step.line)))]
        self.end = self._end(lead)
        in_calls = [one for one in self.ran if one in set(self.last_run)]
        self.distance = distances([self.end] if self.end else in_calls, self.ran)

    def suspicion(self, statement: Statement) -> float:
        """Return Ochiai's measure, from 0 to 1, and less if the wrong value is independent."""
        failed, passed = self.in_failing[statement], self.in_passing[statement]
        share = failed / math.sqrt(len(self.failing) * (failed + passed) or 1)
        return share if statement in self.distance else share / 3

    def only_in_failing(self, statement: Statement) -> bool:
        """Say whether every failing case runs it, and none of several passing ones."""
        return (self.in_failing[statement] == len(self.failing) and len(self.passing) >= 3
                and not self.in_passing[statement])

    def _statements(self, run: Watched) -> list[Statement]:
        return list(dict.fromkeys(filter(None, map(self.code.at, run.lines))))

    def _end(self, lead: Watched) -> Statement | None:
        """Return the statement at which the mistake shows."""
        symptom = self._symptom
        if symptom.raised_at:
            return self.code.at(symptom.raised_at)
        if wrong := symptom.printed.strip():
            printing = [step for step in lead.steps if wrong in step.printed] or [
                step for step in lead.steps if len(text := step.printed.strip()) > 1
                and text in wrong][-1:]
            return self.code.at((printing[0].file, printing[0].line)) if printing else None
        if symptom.attribute:
            return next((one for one in self.last_run if f".{symptom.attribute}" in one.writes),
                        None)
        own = [step for step in lead.steps if step.file in self.code.sources]
        outer = [step for step in own if step.depth == own[0].depth]
        last = self.code.at((outer[-1].file, outer[-1].line)) if outer else None
        is_answer = symptom.value and lead.all_steps and last and isinstance(last.node, ast.Return)
        return last if is_answer else None
