"""Reads the rubric off the collected checks: ids, titles and gradescope-utils' decorators."""

import inspect
import itertools
import math
import unittest
from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from ..feedback.names import suggestion
from ..model.errors import AssignmentError
from ..model.outcome import Check
from ..model.points import configured, exact
from ..model.settings import Settings, Visibility


def layers(item: Any) -> Iterator[Any]:
    """Yield a check's function and those that it wraps: decorators write on any of them."""
    function = getattr(item.function, "__func__", item.function)
    while function is not None:
        yield function
        function = getattr(function, "__wrapped__", None)


def declared(item: Any, name: str) -> Any:
    """Return what a gradescope-utils decorator said of a check, or None."""
    return next((vars(f)[name] for f in layers(item) if name in vars(f)), None)


def as_unittest_would(items: list[Any], settings: Settings) -> list[Any]:
    """In a file of TestCase classes, order them by name and leave out helpers and mixins."""
    result = []
    scored = {*settings.points, *settings.rubric.penalties}
    for _, group in itertools.groupby(items, lambda item: item.path):
        found = list(group)
        cases = [item for item in found if item.cls and issubclass(item.cls, unittest.TestCase)]
        mixins = {base for item in cases for base in item.cls.__mro__}
        others = [
            item for item in found
            if not cases or item.cls not in mixins and (
                declared(item, "__weight__") is not None
                or item.originalname.removeprefix("test").removeprefix("_") in scored
            )
        ]
        result += others + sorted(cases, key=lambda item: item.parent.name)
    return result


def read_rubric(items: list[Any], settings: Settings) -> list[Check]:
    """Return the check for each pytest item, with the settings applied."""
    functions = [item.nodeid.partition("[")[0] for item in items]
    cases = Counter(functions)
    ids = _ids(list(cases))
    checks = []
    for item, function in zip(items, functions):
        name, case = ids[function], item.nodeid[len(function):]
        weight = declared(item, "__weight__") or 0
        if not isinstance(weight, int | float) or not math.isfinite(weight) or weight < 0:
            raise AssignmentError(f"The weight of check {name!r} must be a number, 0 or more.")
        shown: Any = declared(item, "__visibility__") or "visible"
        if shown not in get_args(Visibility):
            raise AssignmentError(
                f"Check {name!r} has the visibility {shown!r}. "
                + suggestion(str(shown), get_args(Visibility))
            )
        doc = inspect.getdoc(item.function) or name.replace("_", " ").capitalize()
        checks.append(configured(Check(
            id=name + case,
            title=f"{doc.splitlines()[0].strip().removesuffix('.')} {case}".strip(),
            weight=exact(weight) / cases[function],
            visibility=shown,
            number=declared(item, "__number__"),
            tags=tuple(map(str, declared(item, "__tags__") or ())),
        ), settings, cases[function]))
    return checks


def _ids(functions: list[str]) -> dict[str, str]:
    """Name each function by its own name, adding its class and file only where that is taken."""

    def name(function: str, depth: int) -> str:
        *outer, own = function.replace(".py::", "::").replace("/", ".").split("::")
        own = own.removeprefix("test").removeprefix("_") or own
        return ".".join([*outer, own][-depth:])

    ids: dict[str, str] = {}
    for depth in (1, 2, 99):
        taken = Counter(name(function, depth) for function in functions)
        for function in functions:
            if taken[name(function, depth)] == 1 or depth == 99:
                ids.setdefault(function, name(function, depth))
    return ids
