"""What an expression of the solution may stand for, and the notes that are made on an input."""

import ast
import itertools
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..forms import ITEM, NUMBERS, Form

MOST_VALUES = 30


@dataclass(frozen=True, eq=False)
class Known:
    """A constant."""

    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and repr(self.value) == repr(other.value)

    def __hash__(self) -> int:
        return hash(repr(self.value))


class Title(str):
    """Stands for the place of a column, as `titles.index("price")` gives it."""


@dataclass(frozen=True)
class Length:
    """The length of a form's value, but for its first `skipped` items."""

    form: Form
    skipped: int = 0


@dataclass(frozen=True)
class Ordinal:
    """The code of a form's character."""

    form: Form


@dataclass(frozen=True)
class Below:
    """A number that counts up to a form's value, as `i` does in `for i in range(n)`."""

    form: Form


@dataclass(frozen=True)
class Stride:
    """A number that counts in steps, as `i` and `i + 1` do in `for i in range(0, n, 2)`."""

    step: int
    start: int
    past: int = 0


@dataclass(frozen=True)
class Position:
    """Where a sign stands in a text, as `text.find(":")` tells, and how far past that."""

    form: Form
    sign: str
    past: int = 0


@dataclass(frozen=True)
class Callee:
    """A function: the lambda, or the place that names it. `bound` are its first arguments."""

    node: ast.expr
    bound: tuple[tuple[Any, ...], ...] = ()
    fields: tuple[str, ...] = ()  # of a namedtuple


@dataclass(frozen=True)
class Framed:
    """A name that is made from a form's value, as in `name + ".txt"`."""

    form: Form
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Skipped:
    """Goes with a form whose first or last items are cut off, as in `words[1:-1]`."""

    form: Form
    count: int
    tail: int


@dataclass(eq=False)
class Holder:
    """A collection that the code makes. `keys` are a dict's."""

    held: dict[Hashable, "Values"] = field(default_factory=dict)
    keys: "Values | None" = None
    as_long_as: "Values" = field(default_factory=list)  # it has an item for each of theirs
    size: int = 0  # its length, if the code fixes that
    sized_by: "Values" = field(default_factory=list)  # the inputs that give its length
    grows: bool = False  # and then that is only the length that it starts with

    def add(self, key: Hashable, values: "Values") -> "Holder":
        join(self.held, key, values)
        return self


# All that an expression may be.
Values = list[Form | Known | Length | Ordinal | Below | Stride | Position | Callee | Framed
              | Skipped | Holder]


def join(table: dict[Any, Values], key: Any, values: Values) -> None:
    """Add to what a name may stand for."""
    table[key] = list(dict.fromkeys([*table.get(key, ()), *values]))[:MOST_VALUES]


def without_hints(values: Values) -> Values:
    """Return the values that are data."""
    return [one for one in values if not isinstance(one, Callee | Framed | Skipped)]


def skipped(values: Values, form: Form) -> int:
    """Return how many of a form's first items these values lack."""
    return max([0, *(one.count for one in values if isinstance(one, Skipped) and one.form is form)])


def forms(values: Values) -> list[Form]:
    """Return the values that come from outside."""
    return [one for one in values if isinstance(one, Form)]


def opened(values: Values) -> Values:
    """Add the options of each union, since a use of it tells of them."""
    return [*values, *(one for form in forms(values) if form.kind == "union"
                       for one in form.options)]


def constants(values: Values) -> list[Any]:
    """Return the values that are known."""
    return [one.value for one in values if isinstance(one, Known)]


def examples_in(values: Values) -> Iterator[Any]:
    """Yield the whole values that an argument is known to be."""
    yield from constants(values)
    for one in values:
        if isinstance(one, Form):
            yield from one.examples[:]
        elif isinstance(one, Holder) and one.keys is None and ITEM in one.held:
            if found := constants(one.held[ITEM]):
                yield found


def mark(values: Values, *marks: str) -> Values:
    """Note a use."""
    for form in forms(values):
        form.marks.update(marks)
    return values


def mark_stored(values: Values, depth: int = 2) -> Values:
    """Note that the code keeps these, also as the parts of a record."""
    for holder in (one for one in values if isinstance(one, Holder) and depth and not one.grows):
        mark_stored([part for parts in holder.held.values() for part in parts
                     if not getattr(part, "whole", None)], depth - 1)
    return mark(values, "stored", "data")


def guess(values: Values, kind: str) -> Values:
    """Give a kind to those that have none yet."""
    for form in forms(values):
        if kind in NUMBERS and "sliced" in form.marks:  # as in `word[:2] * 3`
            continue
        if not form.kind or (form.kind, kind) == ("int", "float") and not (
            form.examples or "annotated" in form.marks
        ):
            form.kind = kind
    return values


def meet(left: Values, right: Values) -> None:
    """Note that inputs are compared for equality, so that they are alike, and often equal."""
    for one, other in itertools.product(forms(left), forms(right)):
        for form, partner in ((one, other), (other, one)) if one is not other else ():
            form.met += [partner] * (partner not in form.met)
            guess([form], partner.kind if partner.kind in ("str", *NUMBERS) else "")
            form.marks |= partner.marks & {"character"}


def note(found: list[Any], new: Iterable[Any], form: Form) -> None:
    """Add constants to a form's words or limits, if they are of its kind."""
    for one in new:
        kind = type(one).__name__
        if kind in ("str", *NUMBERS) and (one != "" or "line" not in form.marks):  # the file's end
            guess([form], kind)
            if (form.kind == "str") == (kind == "str") and one not in found and len(found) < 60:
                found.append(one)
