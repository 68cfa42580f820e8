"""What Python's operators and functions tell of the values that they are applied to."""

import ast
import itertools
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from .forms import FIELD, ITEM, JSON, KEY, NUMBER, NUMBERS, PIECES, SLICE, Form


@dataclass(frozen=True, eq=False)
class Known:
    """A constant."""

    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and repr(self.value) == repr(other.value)

    def __hash__(self) -> int:
        return hash(repr(self.value))


@dataclass(frozen=True)
class Length:
    """The length of a form's value."""

    form: Form


@dataclass(frozen=True)
class Position:
    """Where a sign stands in a text, as `text.find(":")` tells, and how far past that."""

    form: Form
    sign: str
    past: int = 0


@dataclass(eq=False)
class Holder:
    """A collection that the code makes. `keys` are a dict's."""

    held: dict[Hashable, "Values"] = field(default_factory=dict)
    keys: "Values | None" = None
    as_long_as: "Values" = field(default_factory=list)  # it has an item for each of theirs

    def add(self, key: Hashable, values: "Values") -> "Holder":
        self.held[key] = list(dict.fromkeys([*self.held.get(key, ()), *values]))[:30]
        return self


Values = list[Form | Known | Length | Position | Holder]  # all that an expression may be
_CASES = "lower upper casefold title capitalize swapcase".split()
_SEARCHES = ("count find rfind index rindex replace startswith endswith removeprefix "
             "removesuffix").split()
_ONLY_TEXT = set(dir(str)) - set(dir(list)) - set(dir(dict))
_SAME_ITEMS = "list tuple sorted reversed iter copy deepcopy deque Counter".split()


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


def guess(values: Values, kind: str) -> Values:
    """Give a kind to those that have none yet."""
    for form in forms(values):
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


def _note(found: list[Any], new: Iterable[Any], form: Form) -> None:
    for one in new:
        kind = type(one).__name__
        if kind in ("str", *NUMBERS):
            guess([form], kind)
            if (form.kind == "str") == (kind == "str") and one not in found and len(found) < 60:
                found.append(one)


def _pieces(form: Form, separator: str) -> Form:
    """Each separator gives a reading of its own, as for "2+5" and "7-3"."""
    pieces = form.part(PIECES, "list")
    if pieces.detail not in ("", separator) and "file" not in form.marks:
        pieces = form.part((PIECES, separator), "list")
    pieces.detail = pieces.detail or separator
    pieces.marks |= {"pieces", "annotated"}
    return pieces


def _inner(form: Form, key: Hashable) -> Form:
    """Return an item. The pieces of a text are texts, and so are its characters."""
    part = form.part(key, "str" if "pieces" in form.marks or form.kind == "str" else "")
    if "pieces" in form.marks or form.kind == "str":
        part.marks |= {"annotated", "piece", *["character"] * (form.kind == "str")}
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
        elif isinstance(one, Form) and one.kind not in (*NUMBERS, "union", "object"):
            one = _pieces(one, "\n") if "file" in one.marks else one
            one.marks |= {"iterated", "sequence"}
            found.append(_inner(one, KEY if one.kind == "dict" else ITEM))
            found += [part for key, part in one.parts.items() if isinstance(key, int)
                      and "row" in one.marks]
    return opened(found)


def next_line(files: Values, call: Hashable) -> Values:
    """Return the line that one of several calls of readline() gives."""
    found: Values = []
    for lines in (_pieces(file, "\n") for file in forms(files) if "file" in file.marks):
        lines.reads += [call] * (call not in lines.reads)
        found += mark([_inner(lines, lines.reads.index(call))], "line")
        lines.least = len(lines.reads)
    return found


def unpack(values: Values, at: int, size: int) -> Values:
    """Return one part of `a, b = value`."""
    if any({"pieces", "headed"} <= form.marks for form in forms(values)):  # of `parts[1:]`
        at, size = at + 1, size and size + 1
    for form in forms(values):
        form.size = form.size or size
        if ITEM not in form.parts and form.kind != "str" and "pieces" not in form.marks:
            form.marks.add("row")
    return index(values, [Known(at)])


def index(values: Values, keys: Values) -> Values:
    """Return `value[key]`."""
    found: Values = []
    fixed = [key for key in constants(keys) if isinstance(key, int | str)]
    for one in values:
        if isinstance(one, Holder):
            compare(mark(keys, *["key"] * (one.keys is not None)), ast.Eq(), one.keys or [])
            found += [part for key, parts in one.held.items() for part in parts
                      if key == ITEM or key in fixed or not fixed]
        elif isinstance(one, Known) and isinstance(one.value, dict):
            compare(keys, ast.In(), [one])
            found += [Known(part) for key, part in one.value.items() if key in fixed or not fixed]
        elif isinstance(one, Known) and isinstance(one.value, str | list | tuple):
            found += [Known(part) for at, part in enumerate(one.value) if at in fixed or not fixed]
            for form in forms(mark(guess(keys, "int"), "count", "data")):
                _note(form.limits, [len(one.value) - 1], form)
        elif isinstance(one, Form) and one.kind not in ("union", "object"):
            found += _indexed(one, keys, fixed)
    return opened(found)


def _indexed(form: Form, keys: Values, fixed: list[Any]) -> Values:
    if fixed and isinstance(fixed[0], str):
        guess([form], "dict")
    if form.kind == "dict":
        meet([form.part(KEY)] if forms(keys) else [], keys)
        if len(fixed) == 1 or fixed and ITEM not in form.parts:
            return [_inner(form, (FIELD, key)) for key in fixed]
        return [_inner(form, ITEM)]
    form.marks |= {"sequence", "indexed"}
    mark(guess(keys, "int"), "count", "index", "data")
    places = [at for at in fixed if isinstance(at, int)]
    form.least = max([form.least, *(at + 1 for at in places)])
    may_be_row = form.kind in ("", "tuple") or form.kind == "list" and form.depth and not (
        "pieces" in form.marks)
    if len(places) == 1 and may_be_row and ITEM not in form.parts:
        form.marks.add("row")
    if places and not form.marks.isdisjoint(("row", "pieces")):
        return [_inner(form, at if at >= 0 else max(form.least, form.size, 2) + at)
                for at in places]
    if len(places) > 1:  # as in `for row in range(9)`
        form.marks.add("counted")
    return [_inner(form, ITEM)]


def sliced(values: Values, lower: Values, upper: Values) -> Values:
    """Return `value[lower:upper]`."""
    mark(guess(lower + upper, "int"), "count", "data")
    cuts = [(one, at) for at, ends in ((1, lower), (0, upper)) for one in ends[:1]
            if isinstance(one, Position) and one.form in values]
    if cuts:  # that is a split by hand
        form = cuts[0][0].form
        for cut, at in cuts:
            pieces = _pieces(form, cut.sign)
            pieces.marks |= {"cut", *["spaced"] * (cut.past > len(cut.sign))}
            form = [_inner(pieces, 0), _inner(pieces, 1)][at]
        return [form]
    ends = (*constants(lower)[:1], *constants(upper)[:1])
    for form in forms(values):
        form.marks |= {"sequence", "sliced", *["headed"] * (ends == (1, None))}
    return [one.part((SLICE, *ends), "str") if isinstance(one, Form) and one.kind == "str"
            and len(ends) == 2 and ends != (0, None) else one for one in values]


def store(values: Values, keys: Values, stored: Values) -> None:
    """Note `value[key] = stored`."""
    mark(stored, "stored", "data")
    mark(values, "stored into")
    places = index(values, mark(keys, "data", *["key of an input"] * bool(forms(stored))))
    for form in forms(stored):
        form.place = form.place or next((one for one in forms(places) if one is not form), None)
    for one in values:
        if isinstance(one, Holder):
            one.add(ITEM, [part for part in stored if not isinstance(part, Known)])
            if one.keys is not None:
                one.keys = list(dict.fromkeys(one.keys + list(forms(keys))))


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
            guess(values, "float" if any(isinstance(one, float) for one in known) else "int")
        for form in forms(mark(values, "arithmetic", *["beside 1"] * (known == [1]))):
            if form.kind in NUMBERS and not isinstance(operator, ast.Mult | ast.Pow | ast.Div):
                _note(form.limits, [one for one in known if one not in (0, 1)], form)
    if isinstance(operator, ast.FloorDiv | ast.Mod | ast.RShift | ast.BitAnd):
        mark(left + right, "divided")
    if isinstance(operator, ast.Pow):
        mark(right, "count")
    if isinstance(operator, ast.Add) and (steps := constants(right)) and type(steps[0]) is int:
        if moved := [replace(one, past=steps[0]) for one in left if isinstance(one, Position)]:
            return [*moved]
    is_step = isinstance(operator, ast.Add | ast.Sub) and constants(left + right) == [1]
    return [one for one in left + right
            if isinstance(one, Holder) or is_step and getattr(one, "kind", "") == "int"]


def compare(left: Values, operator: ast.cmpop, right: Values) -> None:
    """Note a comparison."""
    if isinstance(operator, ast.In | ast.NotIn):
        for form in forms(right):
            if form.kind == "str":
                _note(form.limits, constants(left), form)
                mark([form], "sequence", "data", "may lack the sign")
                mark(left, "sought in a text")
        _may_be_absent(left, right)
        collections = [one for one in right if getattr(one, "kind", "") != "str"]
        left, operator, right = left, ast.Eq(), items(collections)
    is_equality = isinstance(operator, ast.Eq | ast.NotEq)
    meet(left * is_equality, right)
    for values, others, flip in ((left, right, False), (right, left, True)):
        known = constants(others)
        for one in values:
            if isinstance(one, Length) and (sizes := [n for n in known if type(n) is int]):
                if is_equality and len(sizes) == 1 and sizes[0] > 1:
                    one.form.marks.add("measured")
                one.form.limits += [("len", n) for n in sizes if ("len", n) not in one.form.limits]
            elif isinstance(one, Position):
                one.form.marks.add("may lack the sign")
            elif isinstance(one, Holder):  # as in `(a, b) == ("rock", "paper")`
                for at, parts in one.held.items():
                    if isinstance(at, int) and (rows := [
                        row for row in known if isinstance(row, tuple) and at < len(row)
                    ]):
                        compare([*forms(parts)], operator, [Known(row[at]) for row in rows])
            elif isinstance(one, Form):
                _note(one.words if is_equality else one.limits, known, one)
                if is_equality and any("character" in other.marks for other in forms(others)):
                    mark(guess([one], "str"), "character")
                if is_equality and "typed" in one.marks and not known:
                    one.marks.add("sought")
                if None in known and one.depth and "annotated" not in one.marks:
                    one.marks.add("may be None")
                if not is_equality or not others:
                    one.marks.add("data")
                if 0 in known and isinstance(operator, (ast.GtE | ast.Lt) if flip
                                             else (ast.LtE | ast.Gt)):
                    one.marks.add("zero or less")


def _may_be_absent(keys: Values, tables: Values) -> None:
    """Note that the code asks whether a dictionary of its own has a key."""
    for table in tables:
        if isinstance(table, Holder) and table.keys is not None:
            mark(keys + table.keys, "may be absent")


def call(name: str, owner: Values, given: list[Values], named: dict[str, Values],
         holder: Holder) -> Values:
    """Return the result of a function or a method of Python's own. `holder` may serve as it."""
    first, second = [*given, [], []][:2]
    if name in ("match", "fullmatch", "search", "findall", "finditer", "sub", "split") and (
        patterns := [one for one in constants(owner or first) if isinstance(one, str)]
    ) and given[1 - bool(owner):]:
        for form in forms(mark(guess(given[-1] if name == "sub" else first if owner else second,
                                     "str"), "data", f"re.{name}")):
            form.patterns += [one for one in patterns if one not in form.patterns]
        return []
    if name in ("strptime", "fromisoformat"):
        for form in forms(mark(guess(first, "str"), "data", "time")):
            form.patterns = constants(second)[:1] or ["%Y-%m-%d"]
        return []
    if name == "join":
        guess(items(first), "str")
        return []
    if owner:
        return _method(name, owner, first, second, holder)
    return _function(name, given, named, holder)


def _function(name: str, given: list[Values], named: dict[str, Values], holder: Holder) -> Values:
    first, every = (given or [[]])[0], sum(given, [])
    if name == "int" and (bases := constants(sum(given[1:], []))) and bases != [10]:
        mark(guess(first, "str"), "data", f"base {bases[0]}")
        return []
    if name in NUMBERS or name in ("Decimal", "Fraction"):
        found: Values = [one.part(NUMBER, "int" if name == "int" else "float")
                         for one in forms(first) if one.kind == "str"]
        mark(guess(first, "float"), *["data"] * (not found))
        return mark(found, "annotated")
    if name == "len":
        alike = [part for one in first if isinstance(one, Holder) for part in one.as_long_as]
        return [Length(one) for one in forms(mark(first, "sequence", "sized") + alike)]
    if name == "range":
        mark(guess(every, "int"), "count", "data")
        ends = [one for values in given for one in constants(values) if type(one) is int]
        if len(ends) == len(given) == sum(map(len, given)) and 0 not in ends[2:]:
            return [Known(tuple(range(*ends[:3])[:30]))] if ends else []
        return []
    if name in ("print", "writer", "DictWriter", "dump"):
        mark(named.get("file", []) if name == "print" else every, "written to")
    if name in ("reader", "DictReader"):
        delimiter = str([*constants(named.get("delimiter", [])), ","][0])
        lines = mark([_pieces(line, delimiter) for line in forms(items(first))], "csv")
        for row in forms(lines) if name == "DictReader" else ():
            row.kind = "dict"
        return [holder.add(ITEM, lines)]
    if name in ("load", "loads"):
        return [one.part(JSON) for one in forms(guess(first, "str"))]
    if name in ("enumerate", "zip"):
        pair: Any = holder.held.setdefault(ITEM, [Holder()])[0]
        for at, values in enumerate([[], first] if name == "enumerate" else given):
            pair.add(at, items(mark(values, "zipped") if name == "zip" else values))
        return [holder]
    if name in ("set", "frozenset"):  # its length says nothing of theirs
        return [holder.add(ITEM, items(first))]
    if name in ("dict", "defaultdict") and (tables := [
        one for one in every if getattr(one, "kind", "") == "dict"
    ]):
        return tables
    if name in _SAME_ITEMS or name in ("compile", "Path", "isinstance"):
        mark(first, *["sequence"] * (name in _SAME_ITEMS))
        return first
    if name == "next":
        for rows in first:
            mark(sum(rows.held.values(), []) if isinstance(rows, Holder) else [rows], "headed")
        return items([one for one in forms(first) if "iterator" in one.marks])
    mark(every, "data")
    if name in ("min", "max") and given[1:]:
        compare(first, ast.Lt(), given[1])
        return list(forms(every))
    if name in ("sum", "mean", "median", "min", "max", "choice"):
        return guess(mark(items(first), "data"), "int" if name in ("sum", "mean", "median") else "")
    if name in ("abs", "round", "sqrt", "floor", "ceil", "divmod", "chr", "pow", "gcd", "randint"):
        mark(guess(every, "int"), {"abs": "signed", "round": "data"}.get(name, "divided"))
    mark(guess(first, "str" if name == "ord" else ""), name)
    return []


def _note_affixes(texts: list[Form], method: str, dropped: list[str]) -> None:
    """Note a sign that the code takes off a text. If a number is left, the text has that sign."""
    for sign in (one.strip(" ,\n\r\t\"'") for one in dropped):
        is_first = method in ("lstrip", "removeprefix") or (
            method in ("strip", "replace") and sign in "$£€")
        for form in texts if sign else ():
            form.affixes[not is_first] = sign


def _method(name: str, owner: Values, first: Values, second: Values, holder: Holder) -> Values:
    if name in _ONLY_TEXT:
        guess(owner, "str")
    guess(owner, "dict" if name in ("items", "keys", "values", "get", "setdefault") else
          "list" if name in ("append", "sort", "pop", "insert", "extend", "remove") else "")
    texts = [one for one in forms(owner) if one.kind == "str"]
    separator = str([*constants(first), " "][0] or " ")
    if name in ("split", "rsplit", "splitlines", "readlines"):
        return [_pieces(one, "\n" if "lines" in name else separator)
                if "file" not in one.marks or separator != " " or "lines" in name
                else _pieces(forms(items([one]))[0], " ") for one in texts]
    if name in ("partition", "rpartition"):
        for form in texts:
            (pieces := _pieces(form, separator)).size = 2
            pieces.marks.add("partitioned")
            holder.add(0, [_inner(pieces, 0)]).add(2, [_inner(pieces, 1)])
        return [holder]
    if name in ("strip", "lstrip", "rstrip", "replace", "removeprefix", "removesuffix") and (
        not any(constants(second))
    ):
        _note_affixes(texts, name, [one for one in constants(first) if isinstance(one, str)])
    if name in ("write", "writelines"):
        mark(owner, "written to")
    if name == "readline":
        return items(owner)
    if name in (*_CASES, "strip", "lstrip", "rstrip", "read", "copy", "keys"):
        for form in texts:
            _note(form.limits, constants(first), form)
        return mark(owner, "cased" if name in _CASES else "stripped" if "strip" in name else name)
    if name in _SEARCHES and texts or name.startswith("is"):
        for form in texts:
            _note(form.limits, constants(first) + constants(items(
                [one for one in first if isinstance(getattr(one, "value", 0), tuple)])), form)
        mark(guess(first, "str"), "data", "sought in a text")
        mark(list(texts), "data", name, *["sequence"] * (name not in ("isdigit", "isnumeric")))
        if name.lstrip("r") in ("find", "index") and constants(first) and not second and (
            not any(map(str.isalnum, separator)) and separator != "\n"
        ):
            mark(list(texts), *["cut from the right"] * name.startswith("r"))
            return [Position(one, separator) for one in texts if "startswith" not in one.marks]
        return list(texts) if name == "replace" or name.startswith("remove") else []
    if name in ("append", "add", "insert", "appendleft", "extend"):
        added = items(first) if name == "extend" else second or first
        for one in owner:
            if isinstance(one, Holder):
                one.add(ITEM, [part for part in added if not isinstance(part, Known)])
            elif isinstance(one, Form) and one.kind in ("list", "set"):
                for part in forms(added):
                    guess([one.part(ITEM)], part.kind if part.kind in ("str", *NUMBERS) else "")
        mark(added, "stored", "data")
    elif name in ("get", "pop", "setdefault", "popleft", "values"):
        _may_be_absent(first, owner * (name == "get"))
        return [holder.add(ITEM, index(owner, []))] if name == "values" else index(owner, first)
    elif name == "items":
        pair: Any = holder.held.setdefault(ITEM, [Holder()])[0]
        pair.add(0, items(owner)).add(1, index(owner, []))
        return [holder]
    elif name in ("index", "count", "remove", "discard"):
        compare(first, ast.In(), owner)
    else:
        mark(first + second, "data")
    return []
