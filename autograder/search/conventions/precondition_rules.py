"""Turns each precondition into a rule, and changes a made value that breaks it until it holds."""

import ast
import builtins
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import Any

from ...cases.values import Code, parts
from ...source.scopes import Function
from ..forms import Form, Rule
from ..task.stated import says
from ..task.target import changes_its_object, name_of
from .narrowing import constant, narrow
from .preconditions import FUNCTIONS, preconditions

_LONGEST = 40
_JUDGES = r"^(is|has|can)_|valid|check(?!sum|out|er)|verif|whether|\b(true|false|errors?)\b"
_ALPHABETS = {**dict.fromkeys(("isdigit", "isnumeric", "isdecimal"), string.digits),
              **dict.fromkeys(("isalpha", "islower", "isalnum"), string.ascii_lowercase),
              "isupper": string.ascii_uppercase}


def stated_rules(forms: list[Form], text: str, code: list[ast.AST],
                 constants: dict[str, Any]) -> Iterator[Rule]:
    """Yield what the docstring assumes. One that no example keeps was misread, and is dropped."""
    names = [one.as_read.name for one in forms]
    named = {name if name.isidentifier() and name not in names[at + 1:] else f"_{at}": form
             for at, (name, form) in enumerate(zip(names, forms))}
    function = code[0] if code and isinstance(code[0], Function) else None
    judges = says(_JUDGES, f"{function.name if function else ''} {text}")
    changes = bool(function and changes_its_object(function))
    is_the_task = r"^(?!.*\b(will|always)\b)" if judges else (
        r"^(?!\w+( \(\w+\))? ?:)" if changes else r"\b(after|then|now(?! is))")
    only_answers = bool(function) and not (judges or changes) and not any(
        "typed" in one.marks for one in forms)
    for test, is_firm in preconditions(text, named, constants, is_the_task, only_answers):
        used = {one.id: named[one.id] for one in ast.walk(test)
                if isinstance(one, ast.Name) and one.id in named}
        stated = _Precondition.of(test, used)
        shown = [*islice(product(*(one.as_read.examples for one in used.values())), 500)]
        if used and (not shown or any(stated.holds(*values) for values in shown)):
            if not narrow(test, named, is_firm) or is_firm:
                yield Rule(stated.forms, stated.holds, is_firm, stated.mended)


class _Membership(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.expr:  # noqa: N802
        """An id is "in" a list of records if one of them has it."""
        match node:
            case ast.Compare(ast.Name() as one, [ast.In()], [ast.Name() as whole]):
                return ast.Call(ast.Name("_has"), [whole, one], [])
        return node


def _has(whole: Any, one: Any) -> bool:
    return one in whole or isinstance(whole, list) and any(
        one in row[:1] for row in whole if isinstance(row, list | tuple))


@dataclass(frozen=True)
class _Precondition:
    """`named` are the constants that it names, and the letters of a test such as isdigit()."""

    forms: tuple[Form, ...]
    test: Callable[..., Any]
    named: list[Any]

    @classmethod
    def of(cls, test: ast.expr, used: dict[str, Form]) -> "_Precondition":
        named = [_ALPHABETS.get(name_of(one)) or constant(one) for one in ast.walk(test)
                 if isinstance(one, ast.Constant | ast.UnaryOp | ast.Attribute)]
        names = {"__builtins__": {name: getattr(builtins, name) for name in FUNCTIONS},
                 "_has": _has}
        code = f"lambda {', '.join(used)}: {ast.unparse(_Membership().visit(test))}"
        return cls(tuple(used.values()), eval(code, names), [one for one in named if one])

    def holds(self, *values: Any) -> bool:
        """Nothing can be said of an object, or of a value of another type than the test takes."""
        try:
            return any(isinstance(one, Code) for one in values) or bool(self.test(*values))
        except (ArithmeticError, LookupError, ValueError):
            return False
        except (TypeError, AttributeError, NameError):
            return True

    def mended(self, form: Form, latest: dict[Form, Any], turn: int,
               more: Callable[[], Any]) -> Any:
        """Return a value near the form's latest that keeps to it, or else that one."""
        def fits(new: Any) -> bool:
            is_low = type(new) in (int, float) and form.low is not None and new < form.low
            return not is_low and self.holds(*(new if one is form else latest[one]
                                               for one in self.forms))

        others = [latest[one] for one in self.forms if one is not form]
        near = _near(latest[form], [*self.named, *others], turn, fits, more)
        return next(filter(fits, near), latest[form])


def _near(value: Any, named: list[Any], turn: int, fits: Callable[[Any], bool],
          more: Callable[[], Any]) -> Iterator[Any]:
    """Yield changes of a value that use what the precondition names. `turn` varies them."""
    def in_turn(items: list[Any]) -> list[Any]:
        return items[turn % len(items):] + items[:turn % len(items)] if items else []

    inside = [*parts([[*one] if isinstance(one, dict) else one for one in named])]
    texts = [one for one in inside if type(one) is str]
    signs = [*dict.fromkeys("".join(texts))]
    numbers = [one for one in inside if type(one) in (int, float)]
    lengths = [len(one) for one in named if isinstance(one, str | list | tuple | dict)]
    sizes = [size + step for size in (*numbers, *lengths, 1) for step in (0, 1, -1)
             if type(size) is int and 0 <= size + step <= _LONGEST]
    if type(value) in (int, float):
        yield from (value * one for one in numbers if type(one) is int and 1 < one < 100 > value)
        yield from (value % one for one in (*lengths, *numbers) if one > 0 <= value)
        yield from map(type(value), [*in_turn([*range(2, 10)]), *in_turn(numbers)])
        yield from (value + 1, -abs(value) - 1, *(abs(value) + 10**power for power in range(5)))
    elif isinstance(value, dict):
        filling = [*(value or more()).values()][:1]
        yield from ({**value, key: one} for key in (*texts, *numbers) for one in filling)
        yield dict({repr(one): (key, one) for key, one in value.items()}.values())
    elif isinstance(value, str | list | tuple):
        at = turn % (len(value) + 1)
        if isinstance(value, str):
            yield from (value.lower(), value.upper())
            yield from (" ".join((value.split() * size)[:size]) for size in sizes if " " in value)
            put: list[Any] = [*(one for one in texts if len(one) < 5), *in_turn(signs)]
        else:
            kinds = {*map(type, value or more())}
            put = [type(value)([one]) for one in in_turn([*numbers, *texts]) if type(one) in kinds]
            yield from (type(value)([*value, *(new for new in one if new not in value)])
                        for one in named if isinstance(one, list) and {*map(type, one)} == kinds)
            yield from _changed_items(value, named, turn, fits)
        for new in put:
            yield from (value[:at] + new + value[at:], new + value, value + new)
        yield from (value[:at] + new * size + value[at:] for new in put[:3] for size in sizes[1:])
        if isinstance(value, str):
            yield "".join(signs[(ord(one) + turn) % len(signs)] for one in value if signs) or value
            yield "".join(one for one in value if one not in signs) or value
            yield from in_turn(texts)
            yield from in_turn([one[at:at + 1 + turn % 2] for one in texts if len(one) < _LONGEST
                                for at in range(len(one))])
        for size in sizes:
            yield (value if len(value) >= size else (value + more() + more()) * size)[:size]


def _changed_items(items: Any, named: list[Any], turn: int,
                   fits: Callable[[Any], bool]) -> Iterator[Any]:
    kind = type(items)

    def mended(item: Any, at: int) -> Any:
        def fits_alone(new: Any) -> bool:
            return fits(kind([new]))

        near = _near(item, named, turn + at, fits_alone, lambda: item)
        return next(filter(fits_alone, chain([item], near)), item)

    if len({*map(type, items)}) == 1 and type(items[0]) in (int, float, str):
        yield from (kind(sorted(items)), kind(dict.fromkeys(items)))
    for at in [turn % len(items)] if items else ():  # where one such item is enough
        yield items[:at] + kind([mended(items[at], at)]) + items[at + 1:]
        if isinstance(row := items[at], list | tuple):  # a record with that id, or a square
            yield from (items[:at] + kind([type(row)([one, *row[1:]])]) + items[at + 1:]
                        for one in named if row and type(one) is type(row[0]))
            yield kind((one * len(items))[:len(items)] for one in items)
    yield kind(mended(one, at) for at, one in enumerate(items))
