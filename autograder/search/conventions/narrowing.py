"""Puts a precondition into an input's form, so that values are drawn inside it and at its ends."""

import ast
from typing import Any

from ..forms import ITEM, NUMBERS, Form
from ..task.target import name_of

_LARGEST_LIMIT, _LONGEST = 10_000, 40


def narrow(test: ast.expr, named: dict[str, Form], is_firm: bool) -> bool:
    """Say whether the form now keeps to the test by itself, but for cases that it marks as odd."""
    match test:
        case ast.Call(ast.Name("all"), [ast.GeneratorExp(inner, [
            ast.comprehension(ast.Name(item), ast.Name(whole), [])
        ])]) if whole in named and named[whole].kind != "str" and ITEM in named[whole].parts:
            return narrow(inner, {item: named[whole].parts[ITEM]}, is_firm)
        case ast.Compare(ast.Name(name), [ast.Eq()], [
            ast.Call(ast.Attribute(ast.Name(same), "lower" | "upper" as case))
        ]) if name == same and name in named:
            if named[name].patterns or named[name].uses & {"cased", "isupper", "islower"}:
                return True  # the code provides for both
            named[name].marks -= {"lower case", "upper case"}
            named[name].marks.add(f"{case} case")
        case ast.Compare(ast.Call(ast.Name("len"), [ast.Name(name)]), [sign], [end]) if (
            name in named and type(size := constant(end)) is int and size <= _LONGEST
        ):
            return _size(named[name], sign, size, is_firm)
        case ast.Compare(ast.Call(ast.Name("len"), [ast.Call(ast.Name("set"), [ast.Name(name)])]),
                         [ast.Eq()], [ast.Call(ast.Name("len"))]) if name in named:
            named[name].marks.add("distinct")
            return named[name].kind != "str"
        case ast.Compare(left, [sign], [right]):
            first, second = (named.get(getattr(one, "id", ""), Form()).as_read
                             for one in (left, right))
            return _bound(first, sign, right, True, is_firm) | _bound(second, sign, left, False,
                                                                      is_firm)
    return False


def constant(node: ast.expr) -> Any:
    """Return the value of code that names nothing, or else None."""
    try:
        return eval(ast.unparse(node), {"__builtins__": {}})
    except Exception:
        return None


def _size(form: Form, sign: ast.cmpop, size: int, is_firm: bool) -> bool:
    is_judged = form.kind == "str" and size in form.lengths and not is_firm
    if isinstance(sign, ast.Eq) and not (form.kind == "dict" or form.readings or is_judged):
        form.size = form.size or size
        return True
    if isinstance(sign, ast.Gt | ast.GtE):
        form.least = max(form.least, size + isinstance(sign, ast.Gt))
        return form.kind != "str"
    return False


def _bound(form: Form, sign: ast.cmpop, other: ast.expr, is_left: bool, is_firm: bool) -> bool:
    end = constant(other)
    if isinstance(sign, ast.In) and is_firm and end and is_left and "typed" not in form.marks and (
        not form.whole or form.kind in NUMBERS
    ):
        form.kind, form.words = "one of", sorted(end, key=repr)
        return True
    if form.kind not in NUMBERS or not isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        return False
    is_below = isinstance(sign, ast.Lt | ast.LtE) == is_left
    if is_below and name_of(other) == "len":
        form.marks.add("index")
    elif type(end) in (int, float) and abs(end) <= _LARGEST_LIMIT:
        form.marks.add("promised")
        gap = 0 if isinstance(sign, ast.LtE | ast.GtE) else 1 if form.kind == "int" else 0.25
        form.low, form.high = (form.low, end - gap) if is_below else (end + gap, form.high)
        return True
    return False
