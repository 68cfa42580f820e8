"""Weighs the evidence, and names the faulty line."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ..source.slips import Slip
from .dependence import distances
from .mends import Mend, mends, slip_mend
from .probe import MOST_LINES, Cases, Probe
from .statements import Line, Statement
from .suspicion import Suspects, Symptom

Evidence = Literal[
    "mends all",  # one edit of the line makes every case pass
    "mends some",  # one edit makes the leading case pass, and no other fail
    "slip",  # the line has a slip, and the failing case ran it
    "decides",  # the leading case passes if the line's test goes the other way
    "changes",  # the argument is first seen to differ after this line
    "falls off",  # the function ends there, with no return
    "holds",  # the wrong value is written on the line
    "only failing",  # no passing case runs it
    "makes",  # the wrong value or text is made there
]
_SUSPICION = 4  # how much it weighs against the cost of an edit
_LIKELY_COST = 2.4  # beyond it, an edit that mends only some cases does so by chance
_MANY = 10  # passing samples
_FEW_STEPS = 2  # with more, the one that comes last is no likelier than the rest
_MOST_FORCED = 14
_MOST_CONFIRMED = 6  # edits that are tried on all the cases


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
        self._confirmed = self._forced = 0

    def fault(self) -> Fault | None:
        """Return the line that has the strongest evidence against it, if any has some."""
        code, ran = self._suspects.code, self._suspects.ran
        if self._symptom.changes_argument and (changer := self._suspects.end):
            return Fault(changer.line, "changes")
        slips = [(file, slip) for file, slip in code.slips if code.at((file, slip.line)) in ran]
        for file, slip in slips:
            if slip.mend and self._mends_all(mend := slip_mend(file, slip)):
                return Fault(mend.line, "mends all", mend, slip)
        if best := self._best_mend():
            sure = [one for file, one in slips if one.sure and (file, one.line) == best.line]
            return Fault(best.line, "mends all", best, sure[0] if sure else None)
        return next(self._weaker(slips), None)

    def _best_mend(self) -> Mend | None:
        """Return the likeliest edit that mends every case, if the budget reaches one."""
        suspects, probe = self._suspects, self._probe
        found = mends(suspects.code, suspects.candidates(), suspects.values)
        spare, innocent = self._force_tests([one for one in found if one.kind == "condition"])
        deciding = self._deciding(len(suspects.failing))
        suspects.focus(deciding.line if deciding else None, innocent)
        found = [one for one in found if one.kind != "condition"
                 and not (suspects.code.at(one.line) in innocent and one.is_of_an_expression)]
        stop_at = 0
        for mend in sorted(found, key=self._doubt):
            if probe.budget.left <= stop_at:
                break
            if self._mends_all(mend):
                # A mistake in shared code spoils other cases too, and its true mend mends those.
                if not suspects.unfit or probe.edit(mend, self._lines) and (
                    sum(probe.results(suspects.unfit)) >= min(2, len(suspects.unfit))
                ):
                    return mend
                spare.insert(sum(one.kind != "condition" for one in spare), mend)
                stop_at = stop_at or probe.budget.left // 2
        return next(iter(spare), None)

    def _force_tests(self, forced: list[Mend]) -> tuple[list[Mend], set[Statement]]:
        """Make tests go the other way. Return the edits that mend all, and the innocent tests.

        A test that ran once is innocent if the leading case fails whichever way it goes.
        """
        suspects, whole, innocent = self._suspects, [], set()
        for mend in sorted(forced, key=self._doubt):
            statement = suspects.code.at(mend.line)
            is_own = statement and mend.mutant.old is getattr(statement.node, "test", None)
            went = suspects.went.get(statement) if statement and is_own else None
            if went != mend.mutant.new.value and self._forced < _MOST_FORCED:
                self._forced, helped = self._forced + 1, len(self._tried)
                whole += [mend] * self._mends_all(mend)
                if statement and went is not None and helped == len(self._tried):
                    innocent.add(statement)
        return whole, set() if self._symptom.raised_at else innocent

    def _doubt(self, mend: Mend) -> float:
        """Of edits that are as likely, the one further back from the symptom comes first."""
        suspects, statement = self._suspects, self._suspects.code.at(mend.line)
        back = min(suspects.distance.get(statement, 0), 5) if statement else 0
        return mend.cost - _SUSPICION * suspects.suspicion(mend.line) - back / 100

    def _deciding(self, least: int) -> Mend | None:
        """Return a test that mends at least so many failing samples if it is forced.

        Of several, it is the one whose block passing cases run most often, and then the last.
        """
        suspects = self._suspects
        forced = {suspects.code.at(one.mend.line): one.mend for one in self._tried
                  if one.mend.kind == "condition" and one.mended >= least
                  and not self._only_skips_work(one.mend)}

        def taken(statement: Statement) -> int:
            if not isinstance(statement.node, ast.If) or not forced[statement].mutant.new.value:
                return 0
            return suspects.in_passing[statement.source.name, statement.node.body[0].lineno]

        # A block that one case among many runs is meant for other input, and fits by chance.
        too_few = (1,) if least > 1 else (0, 1)
        tests = [one for one in suspects.last_run + suspects.ran if one in forced and not (
            forced[one].mutant.new.value and taken(one) in too_few
            and len(suspects.passing) >= _MANY)]
        return forced[max(tests, key=taken)] if tests else None

    def _only_skips_work(self, forced: Mend) -> bool:
        """Say whether a test is forced into a `raise`. Any early error prevents a wrong change."""
        statement = self._suspects.code.at(forced.line)
        block = getattr(statement and statement.node, "body", [None])
        return bool(self._symptom.attribute and forced.mutant.new.value) and isinstance(
            block[-1], ast.Raise)

    def _mends_all(self, mend: Mend) -> bool:
        """Try an edit, and remember how far it got."""
        probe, failing, passing = self._probe, self._suspects.failing, self._suspects.passing
        if not probe.edit(mend, self._lines) or not all(probe.results(failing[:1])):
            return False
        mended = 1 + sum(probe.results(failing[1:]))
        tried = _Tried(mend, mended, (2 * mended >= len(failing) or bool(mend.slip))
                       and all(probe.results(passing)))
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

    def _weaker(self, slips: list[tuple[str, Slip]]) -> Iterator[Fault]:
        """Yield faults that no edit has proved, the strongest first."""
        suspects = self._suspects
        helpful = sorted((one for one in self._tried if one.harmless), key=lambda one: -one.mended)
        yield from (Fault(one.mend.line, "mends some", one.mend, one.mend.slip)
                    for one in helpful if one.mend.slip)
        yield from (Fault((file, slip.line), "slip", slip=slip) for file, slip in slips
                    if slip.sure and suspects.code.at((file, slip.line)) in suspects.distance)
        yield from (Fault(one.mend.line, "mends some", one.mend) for one in helpful
                    if self._is_more_than_chance(one))
        if self._symptom.raised_at:
            return
        if deciding := self._deciding(len(suspects.failing)):
            yield Fault(deciding.line, "decides", deciding)
        if (last := suspects.last) and not last.returns and self._symptom.value == "None":
            yield Fault(last.line, "falls off")
        nearest = sorted(suspects.distance, key=suspects.distance.__getitem__)
        yield from (Fault(one.line, "holds") for one in nearest if _holds(one, self._symptom))
        alone = [one for one in suspects.last_run[::-1] if suspects.only_in_failing(one)]
        yield from (Fault(one.line, "only failing") for one in alone
                    if one in nearest and one.computes or len(set(alone)) == 1)
        if deciding := self._deciding(1):  # so the line that makes the result need not be wrong
            yield Fault(deciding.line, "decides")
        elif (maker := self._maker()) and not suspects.picks_items(maker):
            feeding = distances([maker], suspects.ran, control=False)
            if sum(one.computes for one in feeding) <= _FEW_STEPS:
                yield Fault(maker.line, "makes")

    def _is_more_than_chance(self, tried: _Tried) -> bool:
        """With few passing cases, any edit is harmless, so only the plainest ones count."""
        suspects, cost = self._suspects, tried.mend.cost
        if type(getattr(tried.mend.mutant.old, "value", None)) is bool:
            return False  # the other answer is right for half of all cases
        statement, last = suspects.code.at(tried.mend.line), suspects.last
        if self._symptom.raised_at and statement and (
            isinstance(statement.node, ast.If) or isinstance(statement.node, ast.For | ast.While)
            and tried.mend.kind not in ("off by one", "comparison")
        ):
            return False  # it only steers round the error
        if len(suspects.passing) >= 3:
            return cost <= _LIKELY_COST
        return cost <= _LIKELY_COST / 2 and bool(
            statement and (not last or statement.function is last.function))

    def _maker(self) -> Statement | None:
        """Follow the wrong value back, past the statements that only hand it on."""
        statement, earlier = self._suspects.end, iter(self._suspects.last_run)
        while statement and not statement.computes:
            statement = next((one for one in earlier if one is not statement
                              and _feeds(one, statement)), None)
        return statement or (self._suspects.end if self._symptom.attribute else None)


def _feeds(one: Statement, later: Statement) -> bool:
    if isinstance(one.node, ast.Return) and one.function:
        return one.function.node.name in {name.lstrip(".") for name in later.reads}
    return one.function is later.function and bool(one.writes & later.reads)


def _holds(statement: Statement, symptom: Symptom) -> bool:
    """Say whether a statement spells out the wrong value, or the wrong part of a text."""
    wrong = symptom.printed or symptom.value
    node = statement.node
    given = node.value if isinstance(node, ast.Assign | ast.AnnAssign | ast.Return) else None
    if isinstance(given, ast.Constant) and repr(given.value) == wrong:
        return given.value not in (0, 1, -1, "", None)  # those are everywhere
    texts = [part.strip("\n") for one in statement.parts if isinstance(one, ast.Constant)
             and isinstance(one.value, str) for part in one.value.splitlines()]
    return bool(symptom.expected) and any(
        len(text) > 1 and text in wrong and text not in symptom.expected for text in texts)
