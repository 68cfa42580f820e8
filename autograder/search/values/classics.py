"""What well-known tasks take for granted, such as that a quadratic's `a` is not 0."""

import ast
import calendar
import heapq
import math
import operator
import random
import re
from collections.abc import Callable, Iterator
from typing import Any

from ..forms import ITEM, NUMBERS, Form, Rule
from ..task.stated import says

_HANOI = r"hanoi|\b(pegs?|rods?|dis[ck]s?)\b"
_CHOOSING = r"^(?!.*\b(if|when)\b).*(number of (combination|permutation)s|\bchoose\b|binomial)"
_A_SIDE = r"^(n|num)?_?(rows|col(umn)?s|width|height)$"
_RESHAPES = (r"^(?!.*\b(if|pad|fill|short|left.?over|repeat|missing|extra)).*"
             r"(reshape|flat|\b(into|as|to) (an? )?(\w+ )?(grid|matrix|rows|table))")
_A_VERDICT = r"\b(whether|if|true|false|not|otherwise|invalid|until|check\w*)\b|^(is|valid)"
_A_WIDTH = "width|max_?len|limit"


def _bowled(some: list[int]) -> list[int]:
    """Return the rolls of a legal game, with many strikes and spares."""
    draw = random.Random(repr(some)).random

    def roll(standing: int) -> int:
        return min(standing, int(draw() * (standing + 1) * 1.4))

    rolls: list[int] = []
    for _ in range(10):
        frame = [first := roll(10), roll(10 - first)][:1 + (first < 10)]
        rolls += frame
    bonus = [first := roll(10), roll(10 - first % 10)]
    return rolls + bonus[:3 - len(frame)] * (sum(frame) == 10)


def _heaped(some: list[int]) -> list[int]:
    heapq.heapify(heap := some[:])
    return heap


_BOWLING = r"bowling.*\b(game|rolls)\b|\b(game|rolls)\b.*bowling"
PERMUTATION = r"\bpermutation of (the |its )?ind(ex|ic)es"
_HEAP = r"\b(add|push|insert|pop|remov)[^.]* (to|into|onto|from) (an?|the) {}.?heap"
_MIN_HEAP, _MAX_HEAP = _HEAP.format("min"), _HEAP.format("max")
IN_THEIR_ORDER = (_BOWLING, PERMUTATION, _MIN_HEAP, _MAX_HEAP)  # the other lists are shuffled
# What a task says of a list, and how to make one like that from any numbers.
LISTS: dict[str, Callable[[list[Any]], list[Any]]] = {
    r"\b1 (to|through) n\b.*\b(missing|except|but) |missing number.*\b1 (to|through) n\b":
    lambda some: [one for one in range(1, len(some) + 2) if one != 1 + sum(some) % (len(some) + 1)],
    r"\b0 (to|through) n\b.*\b(missing|except|but) |missing number.*\b0 (to|through) n\b":
    lambda some: [one for one in range(len(some) + 1) if one != sum(some) % (len(some) + 1)],
    r"(every|each|all) .*\btwice\b.*\b(except|but) ":
    lambda some: [*{*some[1:5]} - {*some[:1]}] * 2 + (some[:1] or [1]),
    r"(majority|more than half).*\b(assum|always|guarantee)":
    lambda some: (some[:1] or [1]) * (len(some[1:5]) + 1) + some[1:5],
    _BOWLING: _bowled,
    _MIN_HEAP: _heaped,
    _MAX_HEAP: lambda some: [-one for one in _heaped([-one for one in some])],
    PERMUTATION: lambda some: sorted(range(len(some)), key=some.__getitem__),
}


def of_classics(named: dict[str, Form], title: str, code: list[ast.AST]) -> Iterator[Rule]:
    """Narrow the inputs, and yield the rules between them. `title` has the name and the prose."""
    yield from _of_a_triangle(named, title, code)
    yield from _of_a_date(named, title, code)
    yield from _of_corners(named, title)
    yield from _of_a_flat_grid(named, title)
    texts = [one for one in named.values() if one.kind == "str"]
    if len(texts) == 3 and says(_HANOI, title):
        yield Rule(tuple(texts), lambda *names: len({*names}) == 3)
    for k in (one for one in "kr" if {"n", one} <= {*named}):
        if says(_CHOOSING, title) or f"n - {k}" in (
            ast.unparse(one) for one in code if isinstance(one, ast.BinOp)
        ):
            yield Rule((named[k], named["n"]), operator.le)
    for form in (one for one in named.values() if 100 in one.as_read.limits):
        if says(r"military|24.hour|hhmm", f"{title} {form.prompt}"):  # 1430 is a time
            form.as_read.low, form.as_read.high = 0, 2359
            yield Rule((form,), lambda time: time % 100 < 60)
    if {*"abc"} <= {*named} and says("quadratic", title) and not says(r"linear|\ba (is|=)", title):
        yield Rule((named["a"],), bool)
    if (steps := [named[one] for one in ("start", "stop", "end", "step") if one in named])[2:] and (
        [one.name for one in steps[::2]] == ["start", "step"] and not says("empty|nothing", title)
    ):
        yield Rule(tuple(steps), lambda start, end, step: (end - start) * step >= 0)
    if "base" in named and len(texts) == 1 and not texts[0].readings:
        yield Rule((texts[0], named["base"]), lambda text, base: bool(text) and all(
            int(one, 36) < base for one in re.findall("[0-9A-Za-z]", text)))
    if {"base", "digits"} <= {*named} and named["digits"].kind == "list":
        yield Rule((named["digits"], named["base"]), lambda some, base: all(
            0 <= one < base for one in some))
    if len(texts) == 1 and (width := next((
        one for name, one in named.items() if one.kind == "int" and says(_A_WIDTH, name)
    ), None)) and says(r"\bwrap|\blines\b", title) and texts[0].readings and not says(
        r"(?<!no )(?<!no single )\b(long(er)? words?|words? (\w+ ){0,3}(longer|too long))", title
    ):
        width.examples += [8, 12, 20]
        yield Rule((texts[0], width), lambda text, most: all(
            len(word) <= most for word in ["a", *text.split()]))
    for form in named.values():
        _narrow_list(form, title, sum(one.kind == "list" for one in named.values()) == 1)


def _narrow_list(form: Form, title: str, is_alone: bool) -> None:
    item = form.parts.get(ITEM, Form())
    if form.kind != "list" or not is_alone:
        return
    if item.kind == "list" and says("triangle|pyramid", form.name):
        form.marks.add("triangle")
    elif item.kind != "int":
        return
    elif way := next((way for way in LISTS if says(way, title)), ""):
        form.detail = way
        form.marks.add("classic")
    elif says(r"(ways|fewest|min\w*).*\bcoins|denomination", title):
        item.low = 1
        form.marks.add("distinct")
    elif says(r"\bbits\b|binary digits", form.name) or says("list of (bits|binary digits)", title):
        item.low, item.high = 0, 1
    elif says("digits$", form.name):
        item.low, item.high = 0, 9


def _of_corners(named: dict[str, Form], title: str) -> Iterator[Rule]:
    pairs = re.findall(r"[\[(](\w+), ?(\w+)[\])]", title) * says("interval|range", title)
    pairs += [("left", "right")] * says("interval", title)
    if says("(lower|bottom|upper|top).left", title):
        pairs = [("x1", "x2"), ("left", "right"),
                 *[("y1", "y2"), ("bottom", "top")] * says("(lower|bottom).left", title)]
    for pair in pairs:
        if all(one in named and named[one].kind in NUMBERS for one in pair):
            yield Rule(tuple(named[one] for one in pair), operator.le)


def _of_a_flat_grid(named: dict[str, Form], title: str) -> Iterator[Rule]:
    """A list that is cut into so many rows and columns fills them exactly."""
    flat = [one for one in named.values() if one.kind in ("list", "tuple")
            and one.parts.get(ITEM, Form()).kind in (*NUMBERS, "str")]
    sides = [one for name, one in named.items() if one.kind == "int" and says(_A_SIDE, name)]

    def mended(form: Form, latest: dict[Form, Any], *_: object) -> Any:
        items, area = latest[flat[0]], math.prod(latest[one] for one in sides if one is not form)
        return (items * area)[:area] if form is flat[0] else max(1, len(items) // max(1, area))

    if len(flat) == 1 and len(sides) == 2 and says(_RESHAPES, title):
        for side in sides:
            side.marks.add("index")
        yield Rule((*flat, *sides), lambda items, rows, columns: 0 < len(items) == rows * columns,
                   mended=mended)


def _of_a_triangle(named: dict[str, Form], text: str, code: list[ast.AST]) -> Iterator[Rule]:
    sides = [form for form in named.values() if form.as_read.kind in NUMBERS]
    if len(sides) != 3 or not says(r"triangle", text) or not (
        says(r"\bsides?\b|lengths", text) or [*named] == [*"abc"] and not says("angles", text)
    ):
        return
    checks_them = any(isinstance(one, ast.Constant) and repr(one.value) in ("0", "1", "0.0")
                      for one in code)
    for side in (one.as_read for one in sides if not says(r"\b0\b|zero|negative|positive", text)):
        side.low = max(side.low or 0, 1)
        if says(r"\bright\b|pythagor", text):
            side.words += [3, 4, 5, 5, 12, 13]
            side.marks.add("often named")
        if not checks_them:  # or 0, 2, 2 would be the search's right triangle
            yield Rule((side,), lambda length: length > 0, is_firm=True)
    if not says(r"\b(can|could|form|make|valid|possible|impossible|not)\b", text):
        yield Rule(tuple(sides), lambda *lengths: 2 * max(lengths) < sum(lengths))


def _of_a_date(named: dict[str, Form], title: str, code: list[ast.AST]) -> Iterator[Rule]:
    """There is no 31 April, unless the task is to say so."""
    parts = tuple(named[name] for name in ("day", "month", "year") if name in named)
    told = " ".join([title, *(str(one.value) for one in code if isinstance(one, ast.Constant))])
    # Unless the task has a verdict to give, "a valid date" is a promise.
    judges = says(r"valid|legal|exist|possible|check|real|^is ", title) or says("valid", told)
    judges &= says(_A_VERDICT, told) or not says(r"\b(valid|real|legal) (\w+ )?date", title)
    if {"day", "month"} <= {*named} and all(one.as_read.kind == "int" for one in parts) and not (
        judges or any(isinstance(one, ast.Raise) for one in code)
    ):
        if (day := parts[0].as_read).high == 28 and "stated" not in day.marks:
            day.high = 31  # which is safe only beside this rule
        yield Rule(parts, lambda day, month, year=1: not (1 <= month <= 12 and 1 <= year < 10**4)
                   or day <= calendar.monthrange(int(year), int(month))[1])
