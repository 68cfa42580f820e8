"""Makes arguments of a given size from a function's annotations, in several shapes."""

import ast
import itertools
import random
import string
from collections.abc import Callable
from functools import partial
from typing import Any

from ...cases.task import Task
from ...model.errors import GraderFault
from ...source.file import Source
from ...source.scopes import Function

Sized = Callable[[int], Any]
_COLLECTIONS = {"list": list, "sequence": list, "iterable": list, "tuple": tuple, "set": set,
                "frozenset": frozenset}
# Code is often quick on some inputs, and only its worst counts.
_SHAPES = ("shuffled", "sorted", "repeats")


def sized_inputs(task: Task, source: Source) -> list[Sized]:
    """Return, for each shape, a function from a size to a tuple of arguments."""
    found = [node for node in source.tree.body
             if isinstance(node, ast.FunctionDef) and node.name == task.name]
    if not found:
        raise GraderFault(f"solution/{task.file} has no function {task.name}.")
    if not has_sized_inputs(found[-1]):
        raise GraderFault(
            f"check_growth cannot make large inputs for {task} from its annotations. Give it "
            "a function from a size to the arguments, such as `lambda n: (list(range(n)),)`.")
    return [partial(_arguments, found[-1], shape) for shape in _SHAPES]


def has_sized_inputs(function: Function) -> bool:
    """Say whether the annotations tell enough."""
    try:
        return bool(_arguments(function, _SHAPES[0], 2))
    except (LookupError, TypeError):
        return False


def _arguments(function: Function, shape: str, size: int) -> tuple[Any, ...]:
    given, chance = function.args, random.Random(size)
    parameters = [*given.posonlyargs, *given.args]
    parameters = parameters[:len(parameters) - len(given.defaults)]
    only_numbers = all(_name(one.annotation) in ("int", "float", "bool") for one in parameters)
    return tuple(_number(shape, size, at, only_numbers) if _name(one.annotation) == "int"
                 else _value(one.annotation, shape, size, chance)
                 for at, one in enumerate(parameters))


def _number(shape: str, size: int, at: int, is_the_size: bool) -> int:
    if not is_the_size:  # something to search for, or a count of items
        return {"shuffled": size // 2, "sorted": 9 * size, "repeats": 2}[shape]
    if shape == "shuffled":  # a prime, which no test of divisors finishes early
        return next(n for n in itertools.count(size + size // 3 * at)
                    if all(n % divisor for divisor in range(2, n)))
    return size - (shape == "repeats") * (1 + at)


def _value(annotation: ast.expr | None, shape: str, size: int, chance: random.Random) -> Any:
    name = _name(annotation)
    inner: list[Any] = []
    if isinstance(annotation, ast.Subscript):
        inner = getattr(annotation.slice, "elts", [annotation.slice])
    if name in ("float", "bool"):
        return True if name == "bool" else 1.001
    ranks = [at * 4 // size for at in range(size)] if shape == "repeats" else [*range(size)]
    if shape == "shuffled":
        chance.shuffle(ranks)
    if name == "str":
        return "a" * size if shape == "repeats" else "".join(
            " " if shape == "shuffled" and at % 5 == 4 else string.ascii_lowercase[rank % 26]
            for at, rank in enumerate(ranks))
    if name in ("dict", "mapping"):
        keys, values = inner or (ast.Name("str"), None)
        return {_item(keys, at): _item(values, rank) for at, rank in enumerate(ranks)}
    return _COLLECTIONS[name](_item(inner[0] if inner else None, rank) for rank in ranks)


def _item(annotation: ast.expr | None, rank: int) -> Any:
    name = _name(annotation) or "int"
    if name == "str":
        return "".join(string.ascii_lowercase[rank // 26**place % 26] for place in (2, 1, 0))
    if name in ("list", "tuple") and isinstance(annotation, ast.Subscript):
        parts = getattr(annotation.slice, "elts", [annotation.slice] * 2)
        return _COLLECTIONS[name](_item(part, rank + at) for at, part in enumerate(parts))
    return {"int": 2 * rank, "float": rank / 2, "bool": rank % 2 == 0}[name]


def _name(annotation: ast.expr | None) -> str:
    match annotation:
        case ast.Subscript(outer):
            return _name(outer)
        case ast.Name(name) | ast.Attribute(attr=name):
            return name.lower()
    return ""
