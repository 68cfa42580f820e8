"""Values that the task builds with its own functions, as in `tree(1, [tree(2)])`.

What such a value is made of is the task's secret, so made ones are built as the examples are.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from ...cases.values import written
from ..forms import ITEM, Form
from ..tape import Tape
from ..task.target import Program, name_of, only_packs

_MOST_CALLS = 3  # in a value, for each item that the tape lets a list have


class Constructors:
    """Keeps all that the examples put into each place: a parameter, or an item of its list."""

    def __init__(self, program: Program, examples: list[str]) -> None:
        self._program = program
        self._shown: dict[Hashable, list[ast.expr]] = defaultdict(list)
        self._plain: dict[Hashable, Form] = defaultdict(lambda: Form(depth=1))
        self._variables: dict[str, ast.expr] = {}
        for line in ast.parse("\n".join(examples)).body:
            for node in ast.walk(line):
                if isinstance(node, ast.Call) and name_of(node) == program.task.name:
                    for at, one in enumerate(map(self._resolved, node.args)):
                        if self._is_built(one) and isinstance(one, ast.Call):
                            self._note(at, one)
            match line:
                case ast.Assign([ast.Name(name)], value):
                    self._variables[name] = self._resolved(value)

    def builds(self, at: int) -> bool:
        """Say whether the examples build the argument at this position."""
        return at in self._shown

    def holding(self, example: object) -> list[Form]:
        """Return the places into which the examples put this plain value."""
        return [form for form in self._plain.values() if example in form.words]

    def code(self, at: int, tape: Tape, value: Callable[[Form], Any]) -> str:
        """Return the code for another such argument."""
        left = _MOST_CALLS * tape.longest

        def made(place: Hashable) -> str:
            nonlocal left
            shown = self._shown[place]
            node = tape.pick(place, shown) if left > 0 else min(shown, key=_size)
            if isinstance(node, ast.Call):
                left -= 1
                given = [made((name_of(node), at)) for at in range(len(node.args))]
                return f"{self._program.task.module}.{name_of(node)}({', '.join(given)})"
            if isinstance(node, ast.List):
                count = len(node.elts) + (left > 0 and bool(node.elts)) * tape.pick(
                    (place, ITEM), (0, 0, 1))
                return f"[{', '.join(made((place, ITEM)) for _ in range(count))}]"
            form = self._plain[place]
            tape.made.setdefault(form, []).append(plain := value(form))
            return written(plain)

        return made(at)

    def _resolved(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name(name):
                return self._variables.get(name, node)
            case ast.Call(function, args, []):
                return ast.Call(function, list(map(self._resolved, args)), [])
            case ast.List(items):
                return ast.List(list(map(self._resolved, items)))
        return node

    def _is_built(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Call):
            maker = self._program.definitions.get(name_of(node))
            return only_packs(maker) and not node.keywords and all(map(self._is_built, node.args))
        return all(map(self._is_built, node.elts)) if isinstance(node, ast.List) else (
            isinstance(node, ast.Constant | ast.UnaryOp) and _size(node) < 4)

    def _note(self, place: Hashable, node: ast.expr) -> None:
        self._shown[place].append(node)
        for inner, part in _parts(place, node):
            self._note(inner, part)
        if not isinstance(node, ast.Call | ast.List):
            (form := self._plain[place]).learn(example := ast.literal_eval(node))
            form.words += [example] * (example not in form.words)
            are_whole = all(type(one) is int for one in form.words)
            form.kind, form.low = ("int", min(1, *form.words)) if are_whole else ("one of", None)
            form.marks.add("modest")


def _parts(place: Hashable, node: ast.expr) -> Iterator[tuple[Hashable, ast.expr]]:
    yield from (((name_of(node), at), one) for at, one in enumerate(getattr(node, "args", ())))
    yield from (((place, ITEM), one) for one in getattr(node, "elts", ()))


def _size(node: ast.expr) -> int:
    return len([*ast.walk(node)])
