"""How suspect each statement is, from what failing and passing cases run."""

import ast
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

from ..sandbox.protocol.probe_actions import Watched
from ..source.scopes import bound_names, span
from .dependence import distances
from .probe import Cases, Probe
from .statements import Code, Line, Statement

_MOST_FAILING, _MOST_PASSING = 6, 16
_FOCUS = 0.4


@dataclass(frozen=True)
class Symptom:
    """What is wrong with the leading case, as far as that points into the code."""

    raised_at: Line | None = None
    value: str = ""  # the wrong value, written out
    printed: str = ""  # the first line of output that is wrong
    printed_at: Line | None = None
    expected: str = ""  # in place of either
    attribute: str = ""  # the one that holds the wrong value
    changes_argument: bool = False
    subject: str = ""  # the function or the class that is checked. Other classes only serve it
    cleared: tuple[str, ...] = ()  # what has passed a check of its own


def spread(cases: Sequence[Any], most: int) -> list[Any]:
    """Return at most so many of the cases, from the first to the last."""
    if len(cases) <= most:
        return list(cases)
    return [cases[at * (len(cases) - 1) // (most - 1)] for at in range(most)]


def _ways(visits: list[Statement], ran: list[Statement]) -> dict[Statement, bool]:
    """Return which way each `if` went that was reached only once."""
    nodes = {one.node for one in ran}
    return {one: one.node.body[0] in nodes
            for one, count in Counter(one for one, _ in groupby(visits)).items()
            if count == 1 and isinstance(one.node, ast.If) and one.node.body[0] not in one.parts}


class Suspects:
    """`failing` and `passing` are samples that do the same on their own. The lead comes first."""

    def __init__(
        self, code: Code, probe: Probe, lead: Watched, symptom: Symptom, cases: Cases
    ) -> None:
        self.code, self._symptom = code, symptom
        self.ran = list(dict.fromkeys(filter(None, map(code.at, lead.lines))))
        self.values = {name: text for step in lead.steps for name, text in step.variables.items()}
        self._focus: dict[Statement, int] = {}
        self._innocent: set[Statement] = set()
        self._known: dict[Line, float] = {}
        self.failing: list[Any] = [cases.failing[0]]
        self.passing: list[Any] = []
        self.unfit: list[Any] = []  # said to pass, but too long to follow, or wrong on their own
        self.in_failing, self.in_passing = Counter(self._lines(lead)), Counter[Line]()
        self.lines = 0 if lead.unfinished else lead.count  # that the samples run together
        for some, should_pass in ((spread(cases.failing[1:], _MOST_FAILING - 1), False),
                                  (spread(cases.passing, _MOST_PASSING), True)):
            for case in takewhile(lambda _: probe.budget.left > 0, some):
                passed, run = probe.watch(case)
                if passed == should_pass:
                    (self.passing if passed else self.failing).append(case)
                    (self.in_passing if passed else self.in_failing).update(self._lines(run))
                    self.lines += 0 if run.unfinished else run.count
                elif should_pass:
                    self.unfit.append(case)
        self.last_run = [found for step in reversed(lead.steps)
                         if not step.begins and (found := code.at((step.file, step.line)))]
        self.went = _ways(self.last_run, self.ran) if lead.all_steps else {}
        own = [step for step in lead.steps if step.file in code.sources and lead.all_steps]
        outer = [(step.file, step.line) for step in own if step.depth == own[0].depth]
        self.last = code.at(outer[-1]) if outer else None  # of the outermost call
        self.end = self._end(lead)
        in_calls = list(dict.fromkeys(self.last_run)) if lead.all_steps else self.ran
        # A line that prints the right answer should perhaps return it.
        printing = [found for step in lead.steps if symptom.value and symptom.expected
                    and step.printed.strip() == symptom.expected.strip("'")
                    and (found := code.at((step.file, step.line)))]
        self.distance = distances([self.end, *printing] if self.end else in_calls, self.ran)

    def candidates(self) -> list[Statement]:
        """Return the statements that are worth editing."""
        return [one for one in self.ran if (one in self.distance or one.parent)
                and self._other_class(one) not in self._symptom.cleared]

    def _other_class(self, statement: Statement) -> str:
        """Return the class that it is in, unless that is the subject. To edit one can hide much."""
        subject = self._symptom.subject
        return next((one.name for one in statement.source.tree.body if subject
                     and isinstance(one, ast.ClassDef) and one.name != subject
                     and statement.line[1] in span(one)), "")

    def focus(self, deciding: Line | None, innocent: set[Statement]) -> None:
        """Suspect one test more, and what its values come from. Suspect some others no longer."""
        test = deciding and self.code.at(deciding)
        self._focus = distances([test] if test else [], self.ran, control=False)
        self._innocent = innocent
        self._known.clear()

    def suspicion(self, line: Line) -> float:
        """Return about Ochiai's measure, from 0 to 1, weighted by what the mistake depends on."""
        if line not in self._known:
            self._known[line] = self._suspicion(line)
        return self._known[line]

    def _suspicion(self, line: Line) -> float:
        if not (statement := self.code.at(line)):
            return 0
        lines = [line if self.in_failing[line] else statement.line]
        if not statement.function and self.last_run and self.last_run[0].function:
            # Every case loads the file, so a constant is as suspect as the lines that use it.
            lines += [one.line for one in self.ran if one.function and one not in self._innocent
                      and one.reads & statement.writes]
        # A test is as suspect as what it lets run.
        lines += [one.line for one in self.ran if one.parent is statement
                  and isinstance(statement.node, ast.If) and one.node in statement.node.body]
        share = max(map(self._ochiai, lines)) / (1 if statement in self.distance else 3)
        share /= 2 if self._other_class(statement) else 1
        return share + _FOCUS * (statement in self._focus)

    def _ochiai(self, line: Line) -> float:
        failed = self.in_failing[line]
        return failed / math.sqrt(len(self.failing) * (failed + self.in_passing[line]) or 1)

    def only_in_failing(self, statement: Statement) -> bool:
        """Say whether every failing case runs it, and none of several passing ones."""
        return (self.in_failing[statement.line] == len(self.failing) and len(self.passing) >= 3
                and not self.in_passing[statement.line])

    def picks_items(self, statement: Statement) -> bool:
        """Say whether a test in a loop lets it run. Forcing such a test cannot clear it."""
        parent = statement.parent
        return bool(parent and isinstance(parent.node, ast.If) and parent not in self.went)

    def _lines(self, run: Watched) -> set[Line]:
        """Return the lines that ran, and the first lines of their statements."""
        return {*run.lines, *(one.line for one in filter(None, map(self.code.at, run.lines)))}

    def _changer(self, lead: Watched) -> Statement | None:
        """Return the first statement of the last call that changes what a parameter holds."""
        steps = [step for step in lead.steps if step.depth == lead.steps[0].depth]
        start = max(at for at, step in enumerate(steps) if step.begins)
        given = {name for name, text in steps[start].variables.items()
                 if text[0] in "[{" and not name.startswith("self.")}
        for step in steps[start + 1:]:
            statement = self.code.at((step.file, step.line))
            if statement and not isinstance(statement.node, ast.AugAssign):
                given -= bound_names(one for one in statement.parts if isinstance(one, ast.Name))
            if given & step.variables.keys():
                return statement
        return None

    def _end(self, lead: Watched) -> Statement | None:
        """Return the statement at which the mistake shows."""
        symptom = self._symptom
        if line := symptom.raised_at or symptom.printed_at:
            return self.code.at(line)
        if wrong := symptom.printed.strip():
            printing = [step for step in lead.steps if wrong in step.printed] or [
                step for step in lead.steps if len(text := step.printed.strip()) > 1
                and text in wrong][-1:]
            return self.code.at((printing[0].file, printing[0].line)) if printing else None
        if symptom.changes_argument:
            return self._changer(lead)
        if symptom.attribute:
            # Another method that sets it may be right, and only be used wrongly.
            return next((one for one in self.last_run if f".{symptom.attribute}" in one.writes
                         and self.last and one.function is self.last.function), None)
        return self.last if symptom.value and self.last and self.last.returns else None
