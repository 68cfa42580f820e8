"""Weighs the evidence, and names the faulty line."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ..source.slips import Slip
from .mends import Mend, mends, slip_mend
from .probe import MOST_LINES, Cases, Probe
from .statements import Line, Statement
from .suspicion import Suspects, Symptom

Evidence = Literal[
    "mends all",  # one edit of the line makes every case pass
    "mends some",  # one edit makes the leading case pass, and no other fail
    "slip",  # the line has a slip, and the failing case ran it
    "decides",  # the failing cases pass if the line's test goes the other way
    "holds",  # the wrong value is written on the line
    "only failing",  # no passing case runs it
    "makes",  # the wrong value or text is made there
]
_SUSPICION = 4  # how much it weighs against the cost of an edit
_MOST_CONFIRMED = 4  # edits that are tried on all the cases


@dataclass(frozen=True)
class Fault:
    """A line, and why it is suspected."""

    line: Line
    evidence: Evidence
    mend: Mend | None = None
    slip: Slip | None = None


@dataclass(frozen=True)
class _Tried:
    mend: Mend
    mended: int  # of the sample of failing cases
    harmless: bool  # to the sample of passing ones


def mends_too(probe: Probe, mend: Mend, cases: Cases) -> bool:
    """Say whether an edit that mended another check's failures mends all of these."""
    return (probe.edit(mend, MOST_LINES) and all(probe.results(cases.failing[:1]))
            and probe.edit(mend, 0) and all(probe.results([*cases.failing[1:], *cases.more])))


class Locator:
    """Tries edits on the suspects' samples, and the best of them on all the cases."""

    def __init__(self, probe: Probe, suspects: Suspects, symptom: Symptom, cases: Cases) -> None:
        self._probe, self._suspects, self._symptom = probe, suspects, symptom
        done = set(map(id, suspects.failing + suspects.passing + suspects.unfit))
        self._others = [case for case in (*cases.failing, *cases.passing, *cases.more)
                        if id(case) not in done]
        self._lines = 2000 + 4 * suspects.lines
        self._tried: list[_Tried] = []
        self._hard: list[Any] = []  # cases that an edit failed, though it passed the samples
        self._confirmed = 0

    def fault(self) -> Fault | None:
        """Return the line that has the strongest evidence against it, if any has some."""
        code, ran = self._suspects.code, self._suspects.ran
        slips = [(file, slip) for file, slip in code.slips if code.at((file, slip.line)) in ran]
        for file, slip in slips:
            if slip.mend and self._mends_all(mend := slip_mend(file, slip)):
                return Fault(mend.line, "mends all", mend, slip)
        for mend in self._likeliest_first():
            if self._probe.budget.left <= 0:
                break
            if self._mends_all(mend):
                sure = [one for file, one in slips if one.sure and (file, one.line) == mend.line]
                return Fault(mend.line, "mends all", mend, sure[0] if sure else None)
        return next(self._weaker(slips), None)

    def _mends_all(self, mend: Mend) -> bool:
        """Try an edit, and remember how far it got."""
        probe, failing, passing = self._probe, self._suspects.failing, self._suspects.passing
        if not probe.edit(mend, self._lines) or not all(probe.results(failing[:1])):
            return False
        mended = 1 + sum(probe.results(failing[1:]))
        tried = _Tried(mend, mended, all(probe.results(passing)))
        self._tried.append(tried)
        if mended < len(failing) or not tried.harmless or self._confirmed == _MOST_CONFIRMED:
            return False
        if not probe.edit(mend, 0) or not all(probe.results(self._hard)):
            return False
        self._confirmed += 1
        for case, passed in zip(self._others, probe.results(self._others)):
            if not passed:
                self._hard.append(case)
                return False
        return True

    def _likeliest_first(self) -> list[Mend]:
        suspects = self._suspects

        def doubt(mend: Mend) -> float:
            statement = suspects.code.at(mend.line)
            return mend.cost - _SUSPICION * (suspects.suspicion(statement) if statement else 0)

        statements = [one for one in suspects.ran
                      if one in suspects.distance or one.function]
        return sorted(mends(suspects.code, statements), key=doubt)

    def _weaker(self, slips: list[tuple[str, Slip]]) -> Iterator[Fault]:
        """Yield faults that no edit has proved, the strongest first."""
        suspects, count = self._suspects, len(self._suspects.failing)
        helpful = sorted((one for one in self._tried if one.harmless), key=lambda one: -one.mended)
        yield from (Fault(one.mend.line, "mends some", one.mend, one.mend.slip)
                    for one in helpful if one.mend.slip)
        yield from (Fault((file, slip.line), "slip", slip=slip) for file, slip in slips
                    if slip.sure and suspects.code.at((file, slip.line)) in suspects.distance)
        yield from (Fault(one.mend.line, "mends some", one.mend)
                    for one in helpful if 2 * one.mended >= count and suspects.passing)
        if self._symptom.raised_at:
            return
        nearest = sorted(suspects.distance, key=suspects.distance.__getitem__)
        holders = [one for one in nearest if _holds(one, self._symptom.value)]
        if len(holders) == 1:
            yield Fault(holders[0].line, "holds")
        yield from (Fault(one.mend.line, "decides", one.mend) for one in self._tried
                    if one.mend.kind == "condition" and one.mended == count > 1)
        yield from (Fault(one.line, "only failing") for one in suspects.last_run[::-1]
                    if one in nearest and suspects.only_in_failing(one) and _computes(one))
        if maker := self._maker():
            yield Fault(maker.line, "makes")

    def _maker(self) -> Statement | None:
        """Follow the wrong value back, past the statements that only hand it on."""
        statement, seen = self._suspects.end, set()
        while statement and statement not in seen and not _computes(statement):
            seen.add(statement)
            statement = next((one for one in self._suspects.last_run
                              if one.function is statement.function and one not in seen
                              and one.writes & statement.reads), None)
        return statement if statement not in seen else None


def _computes(statement: Statement) -> bool:
    value = getattr(statement.node, "value", None)
    return isinstance(statement.node, ast.AugAssign) or isinstance(value, ast.expr) and not (
        isinstance(value, ast.Name | ast.Attribute | ast.Constant)
        or isinstance(value, ast.List) and not value.elts)


def _holds(statement: Statement, value: str) -> bool:
    """Say whether a statement gives just this value. The likes of 0 and True are everywhere."""
    given = getattr(statement.node, "value", None)
    return (isinstance(given, ast.Constant) and repr(given.value) == value
            and given.value not in (0, 1, -1, "", None))
