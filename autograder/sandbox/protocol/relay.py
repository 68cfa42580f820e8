"""How a call by a student's test reaches the solution's worker, and its answer comes back.

Both are JSON text, which the grader only passes on.
"""

import json
from typing import Any, NoReturn

from ...cases import codec
from .action import Action

CALL_BYTES = 2000
_ANSWER_BYTES = 100_000

# Calls, each as module, function and arguments. They are numbered from `first`.
ANSWER: Action[[int, object], list[str]] = Action("answer calls", list[str])
# Bugs, each as its file and code, and calls by number. For each bug, the answers that it changes.
CHANGED: Action[[object, object], list[list[tuple[int, str]]]] = Action(
    "changed answers", list[list[tuple[int, str]]]
)


def written(value: object, budget: int = _ANSWER_BYTES) -> str:
    """Write a plain value. Raise `codec.TooBig` for any other."""
    return json.dumps(codec.encode(value, _refuse, budget))


def read(text: str) -> Any:
    """Undo `written`."""
    return codec.decode(json.loads(text), _refuse)


def answer(
    how: str, value: object, changes: tuple[tuple[int | str, object], ...] = (), printed: str = ""
) -> str:
    """Write what a call did.

    `how` is "returned", "argument" (the one at `value` was returned), "raised" (`value` has the
    names of the exception's classes and its message) or "unanswered" (`value` says why).
    `changes` has the arguments that were changed, by position or keyword.
    """
    return written((how, value, changes, printed))


def _refuse(*_: object) -> NoReturn:
    raise codec.TooBig
