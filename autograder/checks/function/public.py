"""Writes a few cases as doctests, for the handout's check.py."""

import ast
import contextlib

from .task import Case, Task
from .values import is_literal, size, written

_LONGEST = 200
_SKIP = "  # doctest: +SKIP"


def examples(task: Task, count: int, checked: bool) -> list[str]:
    """Return up to `count` small examples. Unless they are `checked`, they are only to be read."""
    usable = [(case, text) for case in task.cases if (text := _example(task, case, checked))]
    # The very smallest inputs show least of what the function is for.
    start = min(len(usable) // 8, max(0, len(usable) - count))
    chosen: dict[object, tuple[Case, str]] = {}
    for case, text in usable[start:] + usable[:start]:
        right = case.right.called
        chosen.setdefault((right.value, right.printed, str(right.changed)), (case, text))
    varied = list(chosen.values())
    varied = varied[:len(varied) // 2 + 1:max(1, len(varied) // (2 * count))] + varied + usable
    texts = list(dict.fromkeys(text for _, text in varied))[:count]
    order = {text: size(case.given.arguments) for case, text in usable}
    return sorted(texts, key=order.__getitem__)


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
