"""Runs the student's function on the cases, and makes sure of each call that will be shown."""

from dataclasses import dataclass, field

from ...engine.workbench import Workbench
from ...sandbox.protocol.function_actions import Called
from .calling import Result
from .task import Case, Judge, Miss
from .values import written

_PATIENCE = 1  # seconds for a call, once the check has failed anyway
_TRACED_LINES = 20_000
_ENDLESS_LINES = 300_000
_MOST_RERUNS = 40


@dataclass
class Run:
    """The results of the first cases, or of all, called one after another."""

    results: list[Result] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)
    seconds: float = 0


@dataclass(frozen=True)
class Proof:
    """A failure that happens in freshly loaded code, after the `earlier` calls and no others."""

    miss: Miss
    earlier: tuple[Case, ...] = ()


class Trial:
    """Every method starts from freshly loaded code."""

    def __init__(self, bench: Workbench, judge: Judge) -> None:
        self._bench, self._judge, self._function = bench, judge, judge.task.function
        self._cases = judge.task.cases

    def run(self, cases: list[Case], hurried: bool = False) -> Run:
        """Call until the cases end or the worker is stopped, so that a hang is waited for once."""
        run = Run()
        with self._bench.student_worker() as bridge:
            watchdog = bridge.connect().watchdog
            for case in cases:
                if hurried or run.misses:
                    watchdog.call_seconds = min(watchdog.call_seconds, _PATIENCE)
                result = self._function.call(bridge, case.given)
                if result.called.missing or result.stopped and run.misses and not hurried:
                    break  # it had less than its time, so it has neither failed nor passed
                run.results.append(result)
                if miss := self._judge.miss(case, result):
                    run.misses.append(miss)
                if result.stopped:
                    break
        run.seconds = watchdog.charged
        return run

    def is_steady(self, run: Run) -> bool:
        """Say whether some of the failing and passing calls do the same in the opposite order."""
        if run.seconds > 2 * _PATIENCE:
            return False
        before = dict(zip(self._cases, run.results))
        failing = [miss.case for miss in run.misses]
        sample = {case for some in (failing, self._cases) for case in some[::1 + len(some) // 20]}
        cases = [case for case in reversed(self._cases) if case in sample]
        again = self.run(cases, hurried=True).results
        return len(again) == len(cases) and all(
            same_result(result, before[case]) for case, result in zip(cases, again))

    def traced(self, case: Case, lines: int = _TRACED_LINES) -> Result:
        """Return a call's result with its steps. It is `unfinished` after so many lines."""
        with self._bench.student_worker() as bridge:
            watchdog = bridge.connect().watchdog
            watchdog.call_seconds = min(watchdog.call_seconds, _PATIENCE)
            return self._function.call(bridge, case.given, "steps", lines)

    def alone(self, miss: Miss) -> Miss | None:
        """Return how the call fails on its own, if it does."""
        if miss.case is self._cases[0]:
            return miss
        if miss.result.stopped:  # waiting for the whole limit again would double the cost
            result = self.traced(miss.case, _ENDLESS_LINES)
            if result.called.unfinished or result.stopped:
                return miss
            return self._judge.miss(miss.case, result)
        return next(iter(self.run([miss.case]).misses), None)

    def after_others(self, miss: Miss) -> Proof | None:
        """Find few earlier calls after which a call fails that is right on its own."""
        earlier = self._cases[:self._cases.index(miss.case)]
        reruns, spent = 0, 0.0

        def fails_after(calls: list[Case]) -> Proof | None:
            nonlocal reruns, spent
            if (reruns := reruns + 1) > _MOST_RERUNS or spent > 3 * _PATIENCE:
                return None
            run = self.run([*calls, miss.case], hurried=True)
            spent += run.seconds
            last = run.misses[-1] if run.misses else None
            if last and len(run.results) > len(calls) and last.result is run.results[-1]:
                return Proof(last, tuple(calls))
            return None

        proof = fails_after(earlier[-1:]) or fails_after(earlier)
        part = len(proof.earlier) // 2 if proof else 0
        while proof and part:
            calls = list(proof.earlier)
            shorter = (calls[:at] + calls[at + part:] for at in range(0, len(calls), part))
            if found := next(filter(None, map(fails_after, shorter)), None):
                proof, part = found, min(part, len(found.earlier) // 2)
            else:
                part //= 2
        return proof


def same_result(one: Result, other: Result) -> bool:
    """Say whether two calls did the same, as far as a student is told."""
    def told(result: Result) -> object:
        called: Called = result.called
        return (result.stopped and result.stopped.cause, called.raised and called.raised.kind,
                written(result.value), written(result.changed), called.printed)

    return told(one) == told(other)
