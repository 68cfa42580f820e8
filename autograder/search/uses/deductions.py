"""What Python's operators and loops tell of the values that they are applied to."""

import ast
import itertools
import re
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from ..forms import ENTRY, FIELD, ITEM, KEY, LAST, NUMBERS, PIECES, SLICE, TOP, TURN, Form
from .traced import (
    MOST_VALUES, Below, Framed, Holder, Known, Length, Ordinal, Position, Skipped, Stride, Title,
    Values, constants, forms, guess, mark, mark_stored, meet, note, opened, skipped, without_hints,
)

_LARGEST = 10**13
ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE


def pieces_of(form: Form, separator: str) -> Form:
    """Each separator gives a reading of its own, as for "2+5" and "7-3"."""
    pieces = form.part(PIECES, "list")
    if pieces.detail not in ("", separator) and "file" not in form.marks:
        pieces = form.part((PIECES, separator), "list")
    pieces.detail = pieces.detail or separator
    pieces.marks |= {"pieces", "annotated"}
    return pieces


def inner(form: Form, key: Hashable) -> Form:
    """Return an item. The pieces of a text are texts, and so are its characters."""
    part = form.part(key, "str" if "pieces" in form.marks or form.kind == "str" else "")
    if "pieces" in form.marks or form.kind == "str":
        part.marks |= {"annotated", "piece", *["character"] * (form.kind == "str")}
    if form.tail and not form.size:
        form.least = max(form.least, 2, form.tail + 1 + max(
            [-1, *(at for at in form.parts if isinstance(at, int))]))
    return part


def items(values: Values) -> Values:
    """Return what a loop over the values gives."""
    found: Values = []
    for one in values:
        if isinstance(one, Holder):
            found += sum(one.held.values(), []) if one.keys is None else one.keys
        elif isinstance(one, Known) and isinstance(one.value, str | list | tuple | dict | set):
            found += map(Known, sorted(one.value, key=repr) if isinstance(one.value, set)
                         else one.value)
        elif isinstance(one, Known) and isinstance(one.value, range):
            found += map(Known, one.value[:MOST_VALUES])
        elif isinstance(one, Form) and one.kind not in (*NUMBERS, "union", "object"):
            one = pieces_of(one, "\n") if "file" in one.marks else one
            one.marks |= {"iterated", "sequence"}
            found.append(inner(one, KEY if one.kind == "dict" else ITEM))
            found += [part for key, part in one.parts.items() if isinstance(key, int)
                      and "row" in one.marks]
    return opened(found)


def top_line(files: Values, call: Hashable) -> Values:
    """Return the line that a call of readline() gives which is made just once."""
    return mark([file.part((TOP, call), "str") for file in forms(files) if "file" in file.marks],
                "line", "annotated")


def next_line(files: Values, call: Hashable) -> Values:
    """Return the line of a record that one of several calls of readline() gives."""
    found: Values = []
    for lines in (pieces_of(file, "\n") for file in forms(files) if "file" in file.marks):
        lines.reads += [call] * (call not in lines.reads)
        lines.period = len(lines.reads)
        found += mark([inner(lines, (TURN, lines.reads.index(call)))], "line")
    return found


def unpack(values: Values, at: int, size: int) -> Values:
    """Return one part of `a, b = value`."""
    for form in forms(values):
        form.size = form.size or size and size + skipped(values, form)
        if ITEM not in form.parts and form.kind != "str" and "pieces" not in form.marks:
            form.marks.add("row")
    return index(values, [Known(at)])


def index(values: Values, keys: Values) -> Values:
    """Return `value[key]`."""
    found: Values = []
    fixed = [key for key in constants(keys) if isinstance(key, int | str)]
    for one in values:
        for line in forms(one.as_long_as if isinstance(one, Holder) else [one]):
            for count in (key.form for key in keys if isinstance(key, Below)):
                line.counted_by = count if "pieces" in line.marks and count.whole else None
        if isinstance(one, Holder):
            for form in forms(guess(keys, "int") if one.size else []):
                form.places = 0 if one.grows else min(one.size, form.places or one.size)
            for form, size in itertools.product(forms(keys), forms(one.sized_by)[:not one.grows]):
                if size is not form and not size.whole:
                    guess([form], "int")
                    form.index_below = size
            if one.keys is None:  # a list
                for form in (key for key in forms(keys) if key.kind == "int"):
                    is_typed = bool(form.whole and "typed" in form.whole.marks)
                    mark([form], "unsigned", *["index"] * (one.grows and is_typed),
                         *["place of an added item"] * one.grows)
            compare(mark(keys, *["key"] * (one.keys is not None)), ast.Eq(), one.keys or [])
            found += [part for key, parts in one.held.items() for part in parts
                      if key == ITEM or key in fixed or not fixed]
        elif isinstance(one, Known) and isinstance(one.value, dict):
            compare(keys, ast.In(), [one])
            found += [Known(part) for key, part in one.value.items() if key in fixed or not fixed]
        elif isinstance(one, Known) and isinstance(one.value, str | list | tuple):
            found += [Known(part) for at, part in enumerate(one.value) if at in fixed or not fixed]
            for form in forms(mark(guess(keys, "int"), "count", "data")):
                if "stored" in form.marks:  # as a card's suit. Other code may have other tables
                    form.places = len(one.value)
                note(form.limits, [len(one.value) - 1], form)
                mark([form], *["place in a table"] * all(one.value[:1]))
        elif isinstance(one, Form) and one.kind not in ("union", "object"):
            first = skipped(values, one)
            found += _indexed(one, keys, [at + first * (at >= 0) if isinstance(at, int) else at
                                          for at in fixed] or _from_the_end(one, keys, first))
    return opened(found)


def _from_the_end(form: Form, keys: Values, first: int) -> list[int]:
    """Return -1 for the index `len(words) - 1` of a text's pieces, which start at `first`."""
    return [first - one.skipped for one in keys if isinstance(one, Length) and one.form is form
            and one.skipped > first and "pieces" in form.marks and not keys[1:]]


def _indexed(form: Form, keys: Values, fixed: list[Any]) -> Values:
    if not form.kind and any(one.kind == "str" for one in forms(keys)):
        form.kind = "dict"
        if ITEM in form.parts and "indexed" not in form.marks:  # so `name in it` was about a key
            form.parts[KEY] = form.parts.pop(ITEM)
    if fixed and isinstance(fixed[0], str):
        guess([form], "dict")
        form.kind = "dict" if isinstance(fixed[0], Title) and "pieces" in form.marks else form.kind
    if form.kind == "dict":
        meet([form.part(KEY)] if forms(keys) else [], keys)
        if len(fixed) == 1 or fixed and ITEM not in form.parts:
            return [inner(form, (FIELD, key)) for key in fixed]
        return [inner(form, ITEM)]
    form.marks |= {"sequence", "indexed"}
    for key in (one for one in keys if isinstance(one, Stride) and "pieces" in form.marks):
        form.period, form.least = key.step, max(form.least, key.start)
        return [inner(form, (TURN, (key.start + key.past) % key.step))]
    mark(guess(keys, "int"), "count", "index", "data")
    places = [at for at in fixed if isinstance(at, int)]
    form.marks |= {"from the end"} if any(at < 0 for at in places) else set()
    form.least = max([form.least, *(at + 1 for at in places)])
    may_be_row = form.kind in ("", "tuple") or form.kind == "list" and form.depth and not (
        "pieces" in form.marks)
    if len(places) == 1 and may_be_row and ITEM not in form.parts:
        form.marks.add("row")
    if places and not form.marks.isdisjoint(("row", "pieces")):
        is_open = "pieces" in form.marks and not form.size
        return [inner(form, at if at >= 0 else (LAST, -at) if is_open
                      else max(form.least, form.size, 2) + at) for at in places]
    if len(places) > 1:  # as in `for row in range(9)`
        form.marks.add("counted")
    if len(places) == 1 and form.kind == "str":
        return [inner(form, ITEM), inner(form, (SLICE, places[0], places[0] + 1 or None))]
    return [inner(form, ITEM)]


def sliced(values: Values, lower: Values, upper: Values) -> Values:
    """Return `value[lower:upper]`."""
    mark(guess(lower + upper, "int"), "count", "data")
    cuts = [(one, at) for at, ends in ((1, lower), (0, upper)) for one in ends[:1]
            if isinstance(one, Position) and one.form in values]
    if cuts:  # that is a split by hand
        form = cuts[0][0].form
        for cut, at in cuts:
            pieces = pieces_of(form, cut.sign)
            pieces.marks |= {"cut", *["spaced"] * (cut.past > len(cut.sign))}
            form = [inner(pieces, 0), inner(pieces, 1)][at]
        return [form]
    ends = (*constants(lower)[:1], *constants(upper)[:1])
    for form in forms(values):
        form.marks |= {"sequence", "sliced", *["headed"] * (ends == (1, None))}
        form.marks |= {"from the second"} if any(constants(lower)[:1]) else set()
    tail = max([0, *(-one for one in constants(upper)[:1] if type(one) is int)])
    if ends and type(ends[0]) is int and (ends[0] > 0 or tail and not ends[0]) and constants(lower):
        values = skipping(values, ends[0], tail)
    return [one.part((SLICE, *ends), "str") if isinstance(one, Form) and one.kind == "str"
            and len(ends) == 2 and ends != (0, None) else one for one in values]


def skipping(values: Values, count: int, tail: int) -> Values:
    """Return a text's pieces without the first few, and without those of a tail."""
    for form in (one for one in forms(values) if one.tail and tail):  # something lies between
        form.least = max(form.least, skipped(values, form) + count + 1 + tail)
    return [*(one for one in values if not isinstance(one, Skipped)), *(
        Skipped(form, skipped(values, form) + count, tail) for form in forms(values)
        if "pieces" in form.marks)]


def joined(parts: list[Values], sign: str) -> Values:
    """Return the names, as of a file or a blank, that come of constants and at most one input."""
    def pieces(one: object) -> list[Any]:
        if isinstance(one, Framed):
            return [one.before, one.form, one.after]
        if isinstance(one, Known):
            return [one.value] * isinstance(one.value, str)
        if isinstance(one, Form) and ENTRY in one.parts:  # each entry stands for its whole path
            return ["."]
        return [one] * (getattr(one, "kind", None) in ("", "str", "path"))

    found: Values = []
    for chosen in itertools.islice(itertools.product(*(
        filter(None, map(pieces, values)) for values in parts
    )), MOST_VALUES):
        flat: list[Any] = [one for some in chosen for one in (sign, *some)][1:]
        inputs = forms(flat)
        texts = "".join("\0" if one in inputs else one for one in flat).split("\0")
        if re.fullmatch(r"[\w./-]+|[{<[$%#@]+[]>}%#@]*", "".join(texts)) and len(inputs) < 2:
            found.append(Framed(inputs[0], *texts) if inputs else Known(texts[0]))
    return found


def store(values: Values, keys: Values, stored: Values) -> None:
    """Note `value[key] = stored`."""
    mark_stored(stored)
    mark(values, "stored into")
    places = index(values, mark(keys, "data", *["key of an input"] * bool(forms(stored))))
    for form in forms(stored):
        form.place = form.place or next((one for one in forms(places) if one is not form), None)
    for one in values:
        if isinstance(one, Holder):
            field = keys[0].value if len(keys) == 1 and isinstance(keys[0], Known) else None
            one.add(field if isinstance(field, str) else ITEM,
                    [part for part in stored if not isinstance(part, Known)])
            if one.keys is not None:
                one.keys = list(dict.fromkeys(one.keys + list(forms(keys))))


def product(left: Values, operator: ast.operator, right: Values) -> Values:
    """Return the constant that is written as `10 ** 9` or `60 * MINUTE`, or else nothing."""
    match left, operator, right:
        case [Known(int(one))], ast.Mult(), [Known(int(other))]:
            return [Known(one * other)] * (abs(one * other) < _LARGEST)
        case [Known(int(one))], ast.Pow(), [Known(int(other))] if 0 <= other < 64:
            return [Known(one ** other)] * (abs(one ** other) < _LARGEST)
    return []


def arithmetic(left: Values, operator: ast.operator, right: Values) -> Values:
    """Return what stands for the result: the collections and texts that go into it."""
    mark(left + right, "data")
    for values, others in ((left, right), (right, left)):
        known = constants(others)
        repeats = any(isinstance(one, str | list) for one in known) or any(
            isinstance(one, Holder) or getattr(one, "kind", "") in ("str", "list")
            for one in others)
        if isinstance(operator, ast.Mult) and repeats:
            mark(guess(values, "int"), "count")
        elif isinstance(operator, ast.Add) and repeats:
            guess(values, "str" if any(isinstance(one, str) or getattr(one, "kind", "") == "str"
                                       for one in [*known, *others]) else "list")
        elif not repeats and (known or not isinstance(operator, ast.Add)):
            is_root = isinstance(operator, ast.Pow) and values is left  # as in `n ** 0.5`
            is_fraction = isinstance(operator, ast.Mod) and known == [1] and values is left
            guess(values, "float" if float in map(type, known) and not is_root or is_fraction
                  else "int")
        for form in forms(mark(values, "arithmetic", *["beside 1"] * (known == [1]))):
            if form.kind in NUMBERS and not isinstance(operator, ast.Mult | ast.Pow | ast.Div):
                note(form.limits, [one for one in known if one not in (0, 1)], form)
    if isinstance(operator, ast.FloorDiv | ast.Mod | ast.RShift | ast.BitAnd):
        mark(left + right, "divided")
    if isinstance(operator, ast.FloorDiv | ast.Div | ast.Mod):
        mark(right, "divisor")
    if isinstance(operator, ast.FloorDiv | ast.Div) and constants(right):
        mark(left, "cut into units")
    for code in constants(right) if isinstance(operator, ast.Sub) else ():
        mark([one.form for one in left if isinstance(one, Ordinal)],
             *["from capital A"] * (code in (64, 65)), *["from small a"] * (code in (96, 97)))
    for one in left:  # as in `len(text) // 160`
        if isinstance(one, Length) and not isinstance(operator, ast.Mult):
            _note_sizes(one, [size for size in constants(right) if type(size) is int and size > 20])
    if isinstance(operator, ast.Pow):
        mark(right, "count")
    if isinstance(operator, ast.Add) and (steps := constants(right)) and type(steps[0]) is int:
        if moved := [replace(one, past=steps[0]) for one in left
                     if isinstance(one, Position | Stride)]:
            return [*moved]
    match left, operator, right:
        case [Length(form, first)], ast.Sub(), [Known(int(less))] if "pieces" in form.marks:
            return [Length(form, first + less)]
    is_step = isinstance(operator, ast.Add | ast.Sub) and constants(left + right) == [1]
    return [one for one in left + right
            if isinstance(one, Holder) or isinstance(one, Ordinal) and not constants(left + right)
            or is_step and getattr(one, "kind", "") == "int"]


def compare(left: Values, operator: ast.cmpop, right: Values) -> None:
    """Note a comparison."""
    left, right = without_hints(left), without_hints(right)
    if isinstance(operator, ast.In | ast.NotIn):
        if spans := [one for one in constants(right) if isinstance(one, range)]:
            compare(left, ast.Lt(), [Known(end) for one in spans for end in (one[0], one[-1])])
            return
        for form in forms(right):
            if form.kind == "str":
                note(form.limits, constants(left), form)
                mark([form], "sequence", "data", "may lack the sign")
                mark(left, "sought in a text")
        may_be_absent(left, right)
        collections = [one for one in right if getattr(one, "kind", "") != "str"]
        left, operator, right = left, ast.Eq(), items(collections)
    is_equality = isinstance(operator, ast.Eq | ast.NotEq)
    meet(left * is_equality, right)
    for bound, others in ((left, right), (right, left)) if isinstance(operator, ORDERINGS) else ():
        meet([one for one in forms(bound) if not one.kind and not one.depth],  # as a threshold
             [one for one in forms(others) if one.whole])
    for values, others in ((left, right), (right, left)) if is_equality else ():
        words = [Known(word) for row in constants(others) if isinstance(row, list | set)
                 for word in sorted(row, key=repr) if isinstance(word, str)]
        if words:  # as in `{first, second} == {"red", "blue"}`
            pieces: Values = [one for one in forms(values) if "pieces" in one.marks]
            compare(items([one for one in values if isinstance(one, Holder)])
                    + (items(pieces) if words[1:] else index(pieces, [Known(0)])), operator,
                    [*words])
    for values, others, flip in ((left, right, False), (right, left, True)):
        known = constants(others)
        for one in values:
            if isinstance(one, Length) and (
                sizes := [n + one.skipped for n in known if type(n) is int]
            ):
                if is_equality and len(sizes) == 1 and sizes[0] > 1:
                    one.form.marks.add("measured")
                _note_sizes(one, sizes)
            elif isinstance(one, Ordinal):
                ends = [code for code in known if type(code) is int and 32 < code < 126]
                mark([one.form], *["classified"] * bool(ends))
                note(one.form.limits, [chr(code + step) for code in ends for step in (0, -1, 1)],
                     one.form)
            elif isinstance(one, Below) and is_equality:  # as a mine's row is one of a board's
                for other in (it for it in forms(others) if it.whole and "row" in it.whole.marks):
                    other.index_below = one.form
            elif isinstance(one, Position):
                one.form.marks.add("may lack the sign")
            elif isinstance(one, Holder):  # as in `(a, b) == ("rock", "paper")`
                for at, parts in one.held.items():
                    if isinstance(at, int) and (rows := [
                        row for row in known if isinstance(row, tuple) and at < len(row)
                    ]):
                        compare([*forms(parts)], operator, [Known(row[at]) for row in rows])
                    for other in forms(others) if is_equality else ():
                        if at in other.parts and "row" in other.marks:
                            compare([it for it in parts if isinstance(it, Below)], operator,
                                    [other.parts[at]])
            elif isinstance(one, Form):
                note(one.words if is_equality else one.limits, known, one)
                for table in known if is_equality and one.kind == "list" else ():
                    if isinstance(table, list | set) and len(table) > 5 and (
                        {*map(type, table)} == {int} and one.part(ITEM).kind in ("", "int")
                    ):
                        one.key = [*table]
                if is_equality and "typed" in one.marks and not known:
                    one.marks.add("sought")
                if known in ([True], [False]) and isinstance(known[0], bool):
                    one.marks.add("tested")
                if None in known and one.depth and "annotated" not in one.marks:
                    one.marks.add("may be None")
                if not is_equality or not others:
                    one.marks |= {"data", *["ordered"] * isinstance(operator, ORDERINGS)}
                if not flip and isinstance(operator, ast.LtE | ast.Lt) and any(
                    type(end) is int and end - isinstance(operator, ast.Lt) > 1 for end in known
                ):
                    one.marks.add("several smallest")
                if 0 in known and isinstance(operator, (ast.GtE | ast.Lt) if flip
                                             else (ast.LtE | ast.Gt)) or (
                    known == [1] and one.kind == "int" and isinstance(operator, ast.Lt) and not flip
                ):
                    one.marks.add("zero or less")


def _note_sizes(length: Length, sizes: list[int]) -> None:
    limits = length.form.limits
    limits += [("len", size) for size in sizes if ("len", size) not in limits]


def may_be_absent(keys: Values, tables: Values) -> None:
    """Note that the code asks whether a dictionary of its own has a key."""
    for table in tables:
        if isinstance(table, Holder) and table.keys is not None:
            mark(keys + table.keys, "may be absent")
