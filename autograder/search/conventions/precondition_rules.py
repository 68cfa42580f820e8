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
from ..forms import NUMBERS, Form, Rule
from ..task.stated import says
from ..task.target import changes_its_object, name_of
from .assumptions import is_firm
from .preconditions import FUNCTIONS, preconditions

_LONGEST, _LARGEST_LIMIT = 40, 10_000
_JUDGES = r"^(is|has|can)_|valid|check|verif|whether|\b(true|false|errors?)\b"
_ALPHABETS = {**dict.fromkeys(("isdigit", "isnumeric", "isdecimal"), string.digits),
              **dict.fromkeys(("isalpha", "islower", "isalnum"), string.ascii_lowercase),
              "isupper": string.ascii_uppercase}


def stated_rules(named: dict[str, Form], text: str, code: list[ast.AST],
                 constants: dict[str, Any]) -> Iterator[Rule]:
    """Yield what the docstring assumes. One that no example keeps was misread, and is dropped."""
    kinds = {name: form.kind for name, form in named.items()}
    for test, before in preconditions(text, kinds, constants, _task_words(text, code)):
        used = {one.id: named[one.id] for one in ast.walk(test)
                if isinstance(one, ast.Name) and one.id in named}
        stated = _Precondition.of(test, used)
        shown = [*islice(product(*(one.as_read.examples for one in used.values())), 500)]
        if used and (not shown or any(stated.holds(*values) for values in shown)):
            rule = Rule(stated.forms, stated.holds, is_firm(before, text), stated.mended)
            _narrow(test, named, rule.is_firm)
            yield rule


def _task_words(text: str, code: list[ast.AST]) -> str:
    """Return a pattern for the sentences that need not be assumptions, in a task such as this."""
    judges = says(_JUDGES, f"{getattr(code[0], 'name', '') if code else ''} {text}")
    changes = bool(code) and isinstance(code[0], Function) and changes_its_object(code[0])
    return r"^(?!.*\b(will|always)\b)" if judges else r"^(?!\w+( \(\w+\))? ?:)" if changes else (
        r"\b(after|then|now)")


def _narrow(test: ast.expr, named: dict[str, Form], is_firm: bool) -> None:
    """Let values be drawn inside their limits, so that the ends are tried and few need a change."""
    if not isinstance(test, ast.Compare):
        return
    sign, sides = test.ops[0], (test.left, test.comparators[0])
    is_less, may_equal = isinstance(sign, ast.Lt | ast.LtE), isinstance(sign, ast.LtE | ast.GtE)
    for one, other, is_below in ((*sides, is_less), (*sides[::-1], not is_less)):
        form = named.get(getattr(one, "id", ""), Form()).as_read
        end = _constant(other)
        if isinstance(sign, ast.In) and is_firm and end and one is test.left and not (
            form.whole or "typed" in form.marks
        ):
            form.kind, form.words = "one of", sorted(end, key=repr)
        elif form.kind not in NUMBERS or not (is_less or isinstance(sign, ast.Gt | ast.GtE)):
            continue
        elif is_below and name_of(other) == "len":
            form.marks.add("index")
        elif type(end) in (int, float) and abs(end) <= _LARGEST_LIMIT:
            form.marks.add("promised")
            gap = 0 if may_equal else 1 if form.kind == "int" else 0.25
            form.low, form.high = (form.low, end - gap) if is_below else (end + gap, form.high)


def _constant(node: ast.expr) -> Any:
    try:
        return eval(ast.unparse(node), {"__builtins__": {}})
    except Exception:
        return None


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
        named = [_ALPHABETS.get(name_of(one)) or _constant(one) for one in ast.walk(test)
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
            return self.holds(*(new if one is form else latest[one] for one in self.forms))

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
