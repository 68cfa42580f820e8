"""Warns the instructor where made inputs would let wrong code pass."""

import ast
import re

from ...feedback.text import listing
from ...source.scopes import Function as Definition
from .calling import Function, Result
from .values import shown

_FEW, _MANY = 10, 100
_WORK = (ast.Return, ast.Assign, ast.AugAssign, ast.Expr)


def ungraded_error(function: Function, source: bytes, dropped: list[tuple[str, str]]) -> str:
    """Return a warning if the docstring names an error whose inputs were left out, or ""."""
    words = {word for node in ast.walk(ast.parse(source))
             if isinstance(node, Definition) and node.name == function.name.rpartition(".")[2]
             for word in re.findall(r"\w+", ast.get_docstring(node) or "")}
    for why, call in dropped:
        if why.startswith("raises ") and (kind := why.split()[1]) in words:
            return (f"Warning: the docstring of {function} names {kind}, but inputs that raise it "
                    f"are left out, such as {call}. So code that never raises it passes. If no "
                    f"other check covers that, add one with `pytest.raises({kind})`.")
    return ""


def too_few(function: Function, kept: int, dropped: int) -> str:
    """Return a warning if the solution refuses nearly all inputs, or ""."""
    if not 0 < kept < _FEW or dropped < _MANY:
        return ""
    return (f"Warning: only {kept} of the made inputs can be used for {function}, so wrong code "
            "may pass. If those are not all that it takes, list more inputs.")


def gap_in(function: Function, source: bytes, kept: list[Result], lines: set[int]) -> str:
    """Return a warning, or "". `lines` are those of the solution that ran on any input."""
    advice = "If no other check covers that, list inputs that"
    done = {(one.called.value, one.printed, str(one.called.changed)) for one in kept}
    if len(done) == 1 < len(kept):
        same = "does the same" if kept[0].value is None else f"returns {shown(kept[0].value)}"
        return (f"Warning: {function} {same} on every input that was made, so code that always "
                f"does that passes. {advice} give other answers.")
    missed = sorted(
        node.lineno for top in ast.parse(source).body
        if isinstance(top, Definition) and top.name == function.name for node in ast.walk(top)
        if isinstance(node, _WORK)
        and lines.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1))
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)))
    if not missed:
        return ""
    where = f"line{'s' * (len(missed) > 1)} {listing(list(map(str, missed)), 5)}"
    return (f"Warning: no input that was made runs {where} of the solution's {function}, so a "
            f"mistake in that case is not noticed. {advice} reach it.")
