"""Writes a few cases as doctests, for the handout's check.py."""

import ast
import contextlib

from .task import Case, Task
from .values import is_literal, written

_LONGEST = 200
_SKIP = "  # doctest: +SKIP"


def examples(task: Task, count: int, checked: bool) -> list[str]:
    """Return up to `count` small examples. Unless they are `checked`, they are only to be read."""
    usable = [(case, text) for case in task.cases if (text := _example(task, case, checked))]
    # Empty values and the very smallest inputs show least of what the function is for.
    telling = [(case, text) for case, text in usable
               if all(case.given.arguments) and (case.right.changed or not task.in_place)]
    by_answer: dict[object, str] = {}
    for case, text in telling[len(telling) // 4:]:
        right = case.right.called
        by_answer.setdefault((right.value, right.printed, str(right.changed)), text)
    chosen = list(dict.fromkeys([*by_answer.values(), *(text for _, text in telling + usable)]))
    return [text for _, text in usable if text in chosen[:count]]


def _example(task: Task, case: Case, checked: bool) -> str:
    given, right, function = case.given, case.right, task.function
    if not is_literal(given.arguments) or len(given.source) > _LONGEST:
        return ""
    call, before, option = function.written(given, right.called.listed), "", ""
    if task.returns:
        want = _literal(right.value)
    elif task.prints:
        lines = right.printed.rstrip().split("\n")
        if any(line.lstrip().startswith((">>>", "...", "Traceback")) for line in lines):
            return ""  # doctest would take it for something else
        want = "\n".join(line.rstrip() or "<BLANKLINE>" for line in lines)
        want, option = want if right.printed.strip() else "", "  # doctest: +NORMALIZE_WHITESPACE"
    else:
        at = min(task.may_change)
        sources = [written(one) for one in given.arguments]
        before = f">>> argument = {sources[at]}\n"
        sources[at] = "argument"
        before += f">>> _ = {function}({', '.join(sources)}){'' if checked else _SKIP}\n"
        call, want = "argument", _literal(right.changed.get(at, given.arguments[at]))
    if not want or len(want) > _LONGEST:
        return ""
    return f"{before}>>> {call}{option if checked else _SKIP}\n{want}\n"


def _literal(value: object) -> str:
    text = written(tuple(value) if isinstance(value, tuple) else value)
    with contextlib.suppress(ValueError, SyntaxError):
        ast.literal_eval(text)
        return text
    return ""
