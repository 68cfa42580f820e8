"""What the solution's behaviour asks of the student's function, and whether a call meets it."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from ...feedback.accidents import with_floats_of
from ...feedback.answers import kind_of
from ...feedback.sameness import alike
from ...model.errors import Failure, GraderFault
from ...sandbox.protocol.function_actions import Called
from .calling import Function, Input, Result
from .values import shown

Same = Callable[..., object]
Fault = Literal["problem", "answer", "printed", "left", "changed"]
_SMALLEST_BUDGET = 20_000


@dataclass(frozen=True)
class Case:
    """An input, and what the solution did with it."""

    given: Input
    right: Result


@dataclass(frozen=True)
class Miss:
    """A call that failed. `at` is the position of the argument, if the fault lies in one."""

    case: Case
    result: Result
    fault: Fault
    got: Any = None
    expected: Any = None
    at: int = 0


class Task:
    """The cases of one check, smallest first."""

    def __init__(self, function: Function, rows: list[Any]) -> None:
        self.cases = [
            Case(Input(given), Result(Called(value, listed, None, printed, changed)))
            for given, value, listed, printed, changed in rows
        ]
        rights = [case.right for case in self.cases]
        self.returns = any(right.value is not None for right in rights)
        self.kinds = {kind_of(right.value) for right in rights} - {""}
        self.prints = any(right.printed.strip() for right in rights)
        self.may_change = {at for case in self.cases for at in _changes(case.given, case.right)}
        # Beside an answer or a print, a change may be only the solution's way of working.
        self.in_place = not self.returns and not self.prints
        longest = max(len(text) for case in self.cases for text in (
            case.given.packed, case.right.called.value, case.right.printed,
            *(text for _, text in case.right.called.changed)))
        self.function = replace(
            function, listing=any(right.called.listed for right in rights),
            budget=max(_SMALLEST_BUDGET, min(4 * longest, 2 * function.budget)),
        )


class Judge:
    """Compares calls with the solution's. `same` is the instructor's comparison, if any."""

    def __init__(self, task: Task, same: Same | None) -> None:
        self.task, self.same = task, same
        self._wants_arguments = same is not None and _required_parameters(same) >= 3

    def miss(self, case: Case, result: Result) -> Miss | None:
        """Return how a call failed, if it did."""
        task, right = self.task, case.right
        if result.problem:
            return Miss(case, result, "problem")
        if task.returns and not self._is_right(case, result):
            return Miss(case, result, "answer", result.value, right.value)
        if task.prints:
            got, expected = _trimmed(result.printed), _trimmed(right.printed)
            if not (_matches(got, expected) if task.returns else self._agree(case, got, expected)):
                return Miss(case, result, "printed", got, expected)
        for at in sorted(task.may_change) if task.in_place else ():
            left, wanted = (one.changed.get(at, case.given.arguments[at])
                            for one in (result, right))
            if not self._agree(case, left, wanted):
                return Miss(case, result, "left", left, wanted, at)
        for at in _changes(case.given, result):
            if at not in task.may_change:
                return Miss(case, result, "changed", result.changed[at], at=at)
        return None

    def require_fair(self) -> None:
        """Tell the instructor if `same` rejects the solution itself."""
        for case in self.task.cases:
            if miss := self.miss(case, case.right):
                why = "does not accept"
                try:
                    self._ask_same(case, miss.got, miss.expected)
                except Exception as error:
                    why = f"raises {error!r} on"
                raise GraderFault(f"`same` {why} the solution's own answer, {shown(miss.got)}, "
                                  f"to {self.task.function.written(case.given)}.")

    def _is_right(self, case: Case, result: Result) -> bool:
        got, right = result.value, case.right
        if right.called.listed and isinstance(got, tuple | range):
            got = list(got)  # `list(call)` is what is compared
        return self._agree(case, got, right.value)

    def _agree(self, case: Case, got: Any, expected: Any) -> bool:
        if self.same is None:
            return _matches(got, expected)
        try:
            return self._ask_same(case, got, expected)
        except Failure:
            raise
        except Exception:  # as for sorted(None). `require_fair` has shown that right answers pass
            return False

    def _ask_same(self, case: Case, got: Any, expected: Any) -> bool:
        assert self.same
        more = [case.given.arguments] if self._wants_arguments else []
        return bool(self.same(*map(copy.deepcopy, [got, expected, *more])))


def _matches(got: Any, expected: Any) -> bool:
    """Compare as `alike` does, but read 0.30000000000000004 in a text as 0.3."""
    return alike(got, expected) or (
        type(got) is type(expected) is str and [got] == with_floats_of([got], [expected]))


def _changes(given: Input, result: Result) -> list[int]:
    return [at for at, now in result.changed.items() if not alike(now, given.arguments[at])]


def _trimmed(printed: str) -> str:
    """Drop the white space that cannot be seen: at the ends of lines, and at the very end."""
    return "\n".join(line.rstrip() for line in printed.rstrip().split("\n"))


def _required_parameters(same: Same) -> int:
    try:
        parameters = inspect.signature(same).parameters.values()
    except ValueError:  # some built-in functions have no signature
        return 2
    return sum(one.default is one.empty and one.kind <= one.POSITIONAL_OR_KEYWORD
               for one in parameters)
