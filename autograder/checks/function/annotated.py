"""Makes small, readable inputs from annotations: the edges first, then many ties and repeats.

Hypothesis's values for a type are any that it allows, such as 10**30 and control characters,
and they change between its versions. A beginner must be able to work these out by hand.
"""

import ast
import itertools
import random
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from ...model.errors import GraderFault
from ...sandbox.protocol.function_actions import Parameter
from .values import Arguments, size

Shape = list[Any]
Item = TypeVar("Item")
_DRAWS = 700
_MOST_EDGES = 120
_COLLECTIONS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_EDGES: dict[str, list[Any]] = {
    "int": [0, 1, 2, -1, 3], "float": [0.0, 1.0, 0.5, -1.0, 2.5], "bool": [False, True],
    "str": ["", "a", "b", "A", "ab", "aa", "a b", "aba", "Aa", " ", "1"], "None": [None],
}
_PATTERN = re.compile(r"\\[bdsw]", re.IGNORECASE)  # a regular expression is no likely input
_WORDS = ("a", "b", "c", "ab", "ba", "cat", "act", "dog", "bee", "noon", "Ann", "Bob", "Cat",
          "apple", "hello", "you")
_ALPHABETS = ("ab", "abc", "abcde", "aAbB", "aeiouxy", "aEiOUbc", "ab ", "xyzXYZ", "a1B2 ", "0129",
              "ab.,!")
_RANGES = ((0, 3), (0, 9), (1, 9), (1, 5), (-3, 3), (-9, 9), (-9, -1), (0, 20), (1, 130))
# Few and modest, since a right way may count up to them.
_LARGE = (1000, 1331, 7384, -1234, 2025, 12345)
# Almost a palindrome, almost in order, almost without a repeat; and each one's true form.
_NEAR_MISSES = ("abcdba", "abccba", "abcdecba", "abcdcba", "abcbd", "abcad", "abdce", "abcde",
                "abcdea", "aabbab")
# Almost the same items, almost the same order, almost a part of the other.
_NEAR_PAIRS = (("aab", "abb"), ("aab", "aba"), ("ad", "bc"), ("abc", "cbac"), ("abcc", "cba"),
               ("abcde", "abdce"), ("abcde", "abfde"), ("ac", "abc"), ("abc", "ac"),
               ("aab", "aaab"), ("aaab", "aab"), ("abcd", "cdab"))


def shapes_of(name: str, parameters: list[Parameter]) -> list[tuple[Shape, bool]]:
    """Return the shape of each argument to pass, and whether it is required."""
    for one in parameters:
        if one.required and not one.positional:
            raise GraderFault(f"{name} needs the keyword argument {one.name}, but inputs are "
                              "passed by position. Remove the * from its parameters.")
        if one.required and not one.shape:
            has = (f"is annotated {one.annotation}, of which no values can be made"
                   if one.annotation else "has no annotation")
            raise GraderFault(
                f"In the solution, the parameter {one.name} of {name} {has}. Annotate it with "
                "a type such as int or list[str], or give check_function a list of inputs, "
                "such as [(1, 2), (0, 5)]. To pass a function or an object, write your own check."
            )
    passed = itertools.takewhile(
        lambda one: one.required or one.shape and one.positional and one.name[0] != "_", parameters
    )
    return [(one.shape, one.required) for one in passed]


def nodes_of(source: bytes, name: str) -> Iterator[ast.AST]:
    """Yield the parts of a function, and of all that it names, that can decide its answer."""
    named: dict[str, ast.AST] = {}
    for node in ast.parse(source).body:
        for target in getattr(node, "targets", [getattr(node, "target", node)]):
            named[getattr(target, "id", getattr(target, "name", ""))] = node

    def visit(node: ast.AST) -> Iterator[ast.AST]:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, ast.Raise):
            return
        if isinstance(node, ast.JoinedStr):  # its own text is only output
            for part in node.values:
                if isinstance(part, ast.FormattedValue):
                    yield from visit(part.value)
            return
        if isinstance(node, ast.Name) and node.id in named:
            yield from visit(named.pop(node.id))
        yield node
        for child in ast.iter_child_nodes(node):
            yield from visit(child)

    return visit(ast.Name(name.partition(".")[0]))


def constants_of(source: bytes, name: str) -> list[Any]:
    """Return the numbers and short strings in a function, and in all that it names."""
    found: dict[Any, None] = {}
    for node in nodes_of(source, name):
        value = node.value if isinstance(node, ast.Constant) else None
        if type(value) is str and 0 < len(value) <= 30 and not _PATTERN.search(value):
            found[value] = None
        elif isinstance(value, int | float) and 2 < value <= 10**6:
            found[value] = None
        elif isinstance(value, float):
            found[value] = None
    return list(found)[:40]


def inputs_for(shapes: list[tuple[Shape, bool]], constants: list[Any]) -> Iterator[Arguments]:
    """Yield inputs, some more than once. They are the same on every Python."""
    maker = _Maker(constants)
    required = [shape for shape, is_required in shapes if is_required]
    each = max(2, int(2000 ** (1 / max(1, len(required)))))
    edges = itertools.product(*(maker.edges(shape)[:each] for shape in required))
    yield from sorted(itertools.islice(edges, 2000), key=size)[:_MOST_EDGES]
    yield from zip(*map(maker.edges, required))  # all at one limit, so that their average is too
    for _ in range(_DRAWS):
        maker.begin()
        count = maker.between(len(required), len(shapes))
        yield tuple(maker.value(shape, 0) for shape, _ in shapes[:count])


def near_misses(shapes: list[tuple[Shape, bool]]) -> Iterator[Arguments]:
    """Yield strings and lists that chance seldom makes: those that almost have a property."""
    required = [shape for shape, is_required in shapes if is_required]
    places = [at for at, shape in enumerate(required) if _spelt(shape, "a")]
    maker = _Maker([])
    for texts in (_NEAR_PAIRS if places[1:] else zip(_NEAR_MISSES)) if places else ():
        arguments = maker.plain(required)
        for at, text in zip(places, texts):
            arguments[at] = _spelt(required[at], text)
        yield tuple(arguments)


def large_inputs(shapes: list[tuple[Shape, bool]]) -> Iterator[Arguments]:
    """Yield inputs in which one number is large."""
    required = [shape for shape, is_required in shapes if is_required]
    maker = _Maker([])
    places = [(at, kind) for at, shape in enumerate(required) for kind in ("int", "float")
              if shape == [kind] or shape[0] in ("union", "list") and [kind] in shape]
    for number, (at, kind) in itertools.islice(itertools.product(_LARGE, places), 18):
        arguments = maker.plain(required)
        value = number if kind == "int" else number + 0.5
        arguments[at] = [value] if required[at][0] == "list" else value
        yield tuple(arguments)


def _spelt(shape: Shape, text: str) -> Any:
    """Return a string or a list with the pattern of `text`, or None for another shape."""
    if shape == ["str"]:
        return text
    if shape[0] not in ("list", "tuple") or shape[1] not in (["int"], ["float"], ["str"]):
        return None
    numbers = [ord(letter) - ord("a") + 1 for letter in text]
    items: dict[str, Any] = {"str": text, "int": numbers, "float": map(float, numbers)}
    return _COLLECTIONS[shape[0]](items[shape[1][0]])


class _Maker:
    """The values of one input come from one small stock, so that they often meet."""

    def __init__(self, constants: list[Any]) -> None:
        self._chance = random.Random(0).random  # the one method that Python promises to keep
        self._texts = [one for one in constants if isinstance(one, str)]
        numbers = [one for one in constants if not isinstance(one, str)]
        whole = [int(one) for one in numbers if abs(one) < 10**6 + 1]
        self._near: dict[str, list[Any]] = {
            "int": [one + step for one in whole for step in (0, -1, 1)],
            "float": [float(one) + step for one in numbers for step in (0, -0.25, 0.25)
                      if abs(one) >= 0.01],
            "str": self._texts,
        }
        self._multiples = [one * times for one in whole for times in (-1, 2, 3)]
        self.begin()

    def begin(self) -> None:
        """Choose the character of the next input."""
        self._made: dict[str, list[Any]] = {}
        self._range = self._pick(_RANGES)
        self._repeats = self._pick((0, 0, 0.2, 0.5))
        self._edgy = self._pick((0, 0, 0.3, 0.9))
        self._alphabet = self._pick([*_ALPHABETS, *["".join(self._texts)] * 3 * bool(self._texts)])
        self._longest = self._pick((2, 3, 3, 4, 5, 6, 8))
        self._even = self._pick((0, self.between(1, min(4, self._longest))))  # one length for all
        self._sorted = self._chance() < 0.25

    def plain(self, shapes: list[Shape]) -> list[Any]:
        """Return arguments that few solutions refuse: their numbers are small and positive."""
        self.begin()
        self._range = (1, 5)
        return [self.value(shape, 0) for shape in shapes]

    def between(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`."""
        return low + int(self._chance() * (high - low + 1))

    def edges(self, shape: Shape) -> list[Any]:
        """Return the smallest values of a shape, and those at which the solution decides."""
        kind, *inner = shape
        if kind in _EDGES:
            return [*_EDGES[kind], *self._near.get(kind, [])]
        if kind == "one of":
            return inner
        each = [self.edges(one) for one in inner]
        if kind == "union":
            return sorted(itertools.chain(*each), key=lambda value: size((value,)))
        if kind == "row":
            return list(itertools.islice(itertools.product(*(one[:2] for one in each)), 8))
        first, second, *_ = each[0] * 2
        if kind == "dict":
            low, high, *_ = each[1] * 2
            return [{}, {second: high}, {first: low, second: low}, {first: high, second: low}]
        lists = [[], [first], [second], [first, first], [first, second], [second, first],
                 *([one] for one in each[0][2:4]), [first, second, first], [second, second, first]]
        return [_COLLECTIONS[kind](items) for items in lists]

    def value(self, shape: Shape, depth: int) -> Any:
        """Return a value of a shape."""
        kind, *inner = shape
        if kind == "one of":
            return self._pick(inner)
        if kind == "union":
            return self.value(self._pick([*inner, *[one for one in inner if one != ["None"]] * 2]),
                              depth)
        if kind == "row":
            return tuple(self.value(one, depth + 1) for one in inner)
        if kind in _EDGES:
            return self._scalar(kind, depth)
        length = self._even or self.between(0, max(2, self._longest >> depth))
        items = [self.value(inner[0], depth + 1) for _ in range(length)]
        if kind == "dict":
            return {key: self.value(inner[1], depth + 1) for key in items}
        if self._sorted and inner[0][0] in ("int", "float", "str"):
            items.sort()
        return _COLLECTIONS[kind](items)

    def _scalar(self, kind: str, depth: int) -> Any:
        made = self._made.setdefault(kind, [])
        if made and self._chance() < (self._repeats if depth else 0.3):
            return self._pick(made)
        value: Any
        if self._near.get(kind) and self._chance() < self._edgy:
            value = self._pick(self._near[kind] * 2 + (self._multiples if kind == "int" else []))
        elif kind == "int":
            value = self.between(*self._range)
        elif kind == "float":
            value = self.between(*self._range) + self._pick((0.0, 0.0, 0.5, 0.5, 0.25, 0.75))
        elif kind == "str":
            value = self._pick(_WORDS) if depth else self._text(made)
        else:
            value = self._pick(_EDGES[kind])
        made.append(value)
        return value

    def _text(self, earlier: list[str]) -> str:
        letters = "".join(self._pick(self._alphabet) for _ in range(self.between(1, self._longest)))
        words = [self._pick(_WORDS[:self._pick((3, 99))]) for _ in range(self.between(1, 4))]
        choices = [
            letters, letters, letters, words[0], " ".join(words), " ".join(words),
            " ".join(words).capitalize() + self._pick(".!?"),
            letters[:3] + letters[:self.between(2, 3)][::-1],
            (letters[:2] + letters[:2][::-1]).capitalize(),
        ]
        if self._texts:
            choices.append(self._pick(self._texts)[:3].join(words))
        if earlier and (last := earlier[-1]):
            at = self.between(0, len(last) - 1)
            choices += [last[at], last[at], last[at], last[at:at + 2], last[at:] + last[:at],
                        last[::-1], last.upper()]
        return self._pick(choices)

    def _pick(self, choices: Sequence[Item]) -> Item:
        return choices[self.between(0, len(choices) - 1)]
