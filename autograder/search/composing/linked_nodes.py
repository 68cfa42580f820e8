"""Linked lists and binary trees, made of a class that holds one value and its links."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ...cases.values import written
from ..forms import Form
from ..tape import Tape
from ..task.target import name_of
from ..uses.parameters import Parameter

_SHAPES = (("next",), ("left", "right"))


@dataclass(frozen=True)
class Nodes:
    """Unless the links `are_passed` to the class, they are set afterwards, as `prev` is."""

    held: Form
    links: tuple[str, ...]
    are_passed: bool
    has_prev: bool

    @classmethod
    def of(cls, kind: ast.ClassDef, parameters: list[Parameter]) -> "Nodes | None":
        """Return how a class's objects are linked, if they are."""
        unset = {name_of(target) for node in ast.walk(kind)
                 if isinstance(node, ast.Assign | ast.AnnAssign)
                 and ast.unparse(node.value or node) == "None"
                 for target in getattr(node, "targets", None) or [getattr(node, "target")]}
        passed = tuple(one.form.name.removesuffix("_node") for one in parameters[1:])
        for links in _SHAPES if parameters else ():
            if passed == links or not passed and unset >= {*links}:
                return cls(parameters[0].form, links, bool(passed), "prev" in unset)
        return None

    def steps(self, variable: str, maker: str, form: Form, tape: Tape,
              value: Callable[[Form], Any]) -> Iterator[str]:
        """Yield the lines that make one. In a search tree, no two values are equal."""
        values = [value(self.held) for _ in range(
            tape.pick((form, "nodes"), range(1, tape.longest + 2)))]
        if self.held.kind in ("int", "float", "str") and (
            "sorted" in form.marks or "maybe sorted" in form.marks and tape.sometimes(form, 0.7)
        ):
            values = sorted({*values} if self.links[1:] else values)
            if "maybe sorted" in form.marks and tape.sometimes((form, "nearly"), 0.5):
                values[tape.pick((form, "place"), range(len(values)))] = value(self.held)

        def split(some: list[Any]) -> tuple[Any, list[list[Any]]]:
            at = tape.pick((form, "root"), range(len(some))) if self.links[1:] else 0
            return some[at], [some[:at], some[at + 1:]][-len(self.links):]

        def nested(some: list[Any]) -> str:
            if not some:
                return "None"
            own, below = split(some)
            return f"{maker}({', '.join([written(own), *map(nested, below)])})"

        def linked(path: str, some: list[Any]) -> Iterator[str]:
            own, below = split(some)
            yield f"{path} = {maker}({written(own)})"
            if self.has_prev and "." in path:
                yield f"{path}.prev = {path.rpartition('.')[0]}"
            for link, others in zip(self.links, below):
                yield from linked(f"{path}.{link}", others) if others else ()

        return iter([f"{variable} = {nested(values)}"]) if self.are_passed else (
            linked(variable, values))
