"""Answers the calls that a student's tests make, as the solution would or as a known bug would.

Only answers cross into the sandbox, never the code that gave them.
"""

import functools
import marshal
from typing import Any

from ..model.assignment import Assignment, Bug
from ..model.errors import Failure
from ..protocol import codec

_ARGUMENT_BYTES = 2000
_MOST_CALLS = 120_000
Answer = tuple[bool, Any]  # (whether it is an exception's class, the value)


@functools.lru_cache(maxsize=100)
def _namespace(source: bytes) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "stand_in"}
    exec(compile(source, "<solution>", "exec", dont_inherit=True), namespace)
    return namespace


def _not_plain(*_: object) -> Any:
    raise codec.TooBig


def _answer(namespace: dict[str, Any], name: str, packed: bytes) -> Answer:
    try:
        return False, namespace[name](*marshal.loads(packed))  # a copy, packed in this process
    except Exception as error:
        return True, next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")


class StandIn:
    """Remembers the calls of one worker, in the order in which it asked."""

    def __init__(self, assignment: Assignment, file: str) -> None:
        self._assignment, self._file = assignment, file
        self._correct = _namespace(assignment.solution[file])
        self._calls: list[tuple[str, str, bytes, Answer]] = []

    def __call__(self, calls: tuple[tuple[str, str, object], ...]) -> tuple[Answer, ...]:
        return tuple(self._answer_correctly(*call) for call in calls)

    def _answer_correctly(self, key: str, name: str, args: Any) -> Answer:
        if len(self._calls) >= _MOST_CALLS:
            raise Failure(f"It makes more than the limit of {_MOST_CALLS:,} different calls.")
        try:
            if name not in self._assignment.settings.functions or type(key) is not str:
                raise codec.TooBig
            codec.encode(args, _not_plain, _ARGUMENT_BYTES)
            data = marshal.dumps(args)
        except (codec.TooBig, ValueError):
            self._calls.append(("", "", b"", (True, KeyError)))
            return True, TypeError
        self._calls.append((key, name, data, _answer(self._correct, name, data)))
        return self._calls[-1][3]

    def wrong_answers(self, bug: Bug, numbers: list[int]) -> tuple[tuple[str, Answer], ...]:
        """Return the answers that `bug` changes, among the calls with these numbers."""
        buggy = _namespace(self._assignment.with_bug(bug)[self._file])
        calls = (self._calls[number] for number in numbers if 0 <= number < len(self._calls))
        answers = ((key, _answer(buggy, name, data), right) for key, name, data, right in calls)
        return tuple((key, answer) for key, answer, right in answers if answer != right)
