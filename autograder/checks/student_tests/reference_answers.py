"""Answers the calls that a student's tests make, as the solution would or as a known bug would.

The solution runs in a worker of its own. Only answers reach the student's, never code.
"""

import marshal
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from ...engine.proxies.bridge import Bridge, Raw
from ...engine.workbench import Workbench
from ...feedback.problems import Stopped
from ...model.assignment import Assignment, Bug
from ...model.errors import Failure
from ...sandbox.protocol import relay
from ...sandbox.protocol.folders import module_name
from ...sandbox.protocol.messages import shaped
from ...source.file import source_of
from .subjects import answered_functions

_MOST_CALLS = 120_000
_CALLS_A_MESSAGE = 500
_ENDLESS = relay.answer("unanswered", "even correct code does not finish on that input")
_TOO_LARGE = relay.answer("unanswered", "the answer is too large")
_BUG_HANGS = relay.answer("raised", (["TimeoutError"], "the code with the bug does not finish"))
Call = tuple[str, str, str]  # module, function, arguments
Result = TypeVar("Result")


class ReferenceAnswers:
    """Numbers the calls in the order in which they are first asked."""

    def __init__(self, bench: Workbench, solution: Bridge) -> None:
        self._bench, self._solution = bench, solution
        self.functions = tuple((module_name(file), name)
                               for file, name in answered_functions(bench))
        self._numbers: dict[Call, int] = {}
        self._calls: list[Call] = []
        self._answers: list[str] = []
        self._known: set[int] = set()  # to the present worker
        self._hanging: dict[str, int] = {}  # by bug: a call that it does not finish
        self._seconds_left = bench.settings.limits.total_seconds

    def __call__(self, asked: object) -> tuple[tuple[int, str], ...]:
        """Return the number and the correct answer of each call.

        After a call that does not finish there may be fewer answers than calls.
        """
        calls: list[Call] = shaped(asked, list[Call])
        if any(call[:2] not in self.functions or len(call[2]) > 10 * relay.CALL_BYTES
               for call in calls):
            raise Stopped("garbled")
        new = [call for call in dict.fromkeys(calls) if call not in self._numbers]
        if len(self._calls) + len(new) > _MOST_CALLS:
            raise Failure(f"It makes more than the limit of {_MOST_CALLS:,} different calls.")
        for start in range(0, len(new), _CALLS_A_MESSAGE):
            self._add(new[start:start + _CALLS_A_MESSAGE])
            if _ENDLESS in self._answers[-1:]:
                break
        numbers = map(self._numbers.__getitem__, takewhile(self._numbers.__contains__, calls))
        return tuple((number, self._answers[number]) for number in numbers)

    def wrong_answers(self, bugs: list[Bug], numbers: list[int]) -> dict[str, dict[int, str]]:
        """Return the answers that each bug changes, among the calls with these numbers."""
        numbers = [number for number in numbers if 0 <= number < len(self._calls)
                   and self._answers[number] not in (_ENDLESS, _TOO_LARGE)]
        wrong: dict[str, dict[int, str]] = {bug.name: {} for bug in bugs}
        for start in range(0, len(numbers), _CALLS_A_MESSAGE):
            self._compare(bugs, numbers[start:start + _CALLS_A_MESSAGE], wrong)
        for name, number in self._hanging.items():
            if name in wrong and number in numbers:
                wrong[name][number] = _BUG_HANGS
        return wrong

    def _add(self, calls: list[Call]) -> None:
        first = len(self._calls)
        try:
            answers = self._timed(partial(self._answer, first, calls))
        except Stopped as stop:
            if stop.cause == "size" and len(calls) > 1:
                self._add(calls[:len(calls) // 2])
                return self._add(calls[len(calls) // 2:])
            calls = [calls[max(stop.index - first, 0) % len(calls)]]
            answers = [_TOO_LARGE if stop.cause == "size" else _ENDLESS]
        self._numbers.update((call, number) for number, call in enumerate(calls, first))
        self._calls += calls
        self._answers += answers

    def _answer(self, first: int, calls: list[Call]) -> list[str]:
        answers = self._solution.request(relay.ANSWER, first, Raw(calls))
        self._known.update(range(first, first + len(calls)))
        return answers

    def _compare(
        self, bugs: list[Bug], numbers: list[int], wrong: dict[str, dict[int, str]]
    ) -> None:
        bugs = [bug for bug in bugs if bug.name not in self._hanging]
        assignment = self._bench.assignment
        codes = [(bug.file, self._bench.prepared(("bug", bug.file, bug.old, bug.new),
                                                 partial(_compiled, assignment, bug)))
                 for bug in bugs]

        def ask() -> Any:
            for number in numbers:
                if number not in self._known:
                    self._answer(number, [self._calls[number]])
            return self._solution.request(relay.CHANGED, Raw(codes), Raw(numbers))

        try:
            for bug, changed in zip(bugs, self._timed(ask)):
                wrong[bug.name].update(changed)
        except Stopped as stop:
            if stop.cause == "size" and len(numbers) > 1:
                self._compare(bugs, numbers[:len(numbers) // 2], wrong)
                self._compare(bugs, numbers[len(numbers) // 2:], wrong)
            elif bugs:
                which, at = divmod(max(stop.index, 0), len(numbers))
                self._hanging[bugs[which % len(bugs)].name] = numbers[at]
                self._compare(bugs, numbers, wrong)

    def _timed(self, ask: Callable[[], Result]) -> Result:
        """Ask the solution's worker. All its workers together get one submission's time."""
        limits = self._bench.settings.limits
        if self._seconds_left > 0:
            watchdog = self._solution.connect().watchdog
            watchdog.seconds = min(watchdog.seconds, self._seconds_left)
            watchdog.call_seconds = limits.call_seconds or limits.seconds
            try:
                return ask()
            except Stopped as stop:
                self._seconds_left -= self._solution.disconnect()
                self._known.clear()
                if stop.cause != "slow":
                    raise
        raise Failure("Its calls take too long, even on correct code. Use smaller inputs.")


def _compiled(assignment: Assignment, bug: Bug) -> bytes:
    source = source_of(bug.file, assignment.with_bug(bug)[bug.file]).for_tools()
    return marshal.dumps(compile(source, bug.file, "exec", dont_inherit=True))
