"""What Python's own functions and methods tell of the values that they are given."""

import ast
import contextlib
import itertools
import os
import re
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from ..forms import BLANK, DATE_PARTS, FIELD, ITEM, JSON, NUMBER, NUMBERS, PIECES, Form
from ..tape import Chance
from ..task.stated import NAMES_A_TEXT, says
from ..values.patterns import matching
from .deductions import compare, index, inner, items, may_be_absent, pieces_of, store
from .traced import (
    Below, Framed, Holder, Known, Length, Ordinal, Position, Skipped, Stride, Title, Values,
    constants, forms, guess, mark, mark_stored, meet, note, skipped, without_hints,
)

MOST_COUNTED = 30  # of the numbers in a range, so many are followed
_CASES = "lower upper casefold title capitalize swapcase".split()
_SEARCHES = ("count find rfind index rindex replace startswith endswith removeprefix "
             "removesuffix").split()
_AT_AN_END = {"removeprefix": "startswith", "removesuffix": "endswith"}
_WALKERS = "groupby pairwise permutations combinations product accumulate zip_longest".split()
_ONLY_TEXT = set(dir(str)) - set(dir(list)) - set(dir(dict))
_MOMENTS = {"date": date, "datetime": datetime}
_SAME_ITEMS = "list tuple sorted reversed iter copy deepcopy deque Counter".split()
_DICTS = "dict defaultdict OrderedDict Counter".split()
_SAME_PATH = "Path abspath realpath resolve absolute".split()
_MAKE_TABLES: dict[str, Callable[..., Any]] = {
    "dict": dict, "fromkeys": dict.fromkeys, "list": list, "tuple": tuple, "set": set,
    "frozenset": set, "split": str.split, "zip": lambda *parts: list(zip(*parts)),
    "enumerate": lambda *given, **named: list(enumerate(*given, **named)),
}


def _worked_out(name: str, given: list[Values], named: dict[str, Values]) -> Values:
    """Return a table that is made of constants alone, as `"a b".split()` is."""
    if name in _MAKE_TABLES and all(
        len(one) == 1 == len(constants(one)) for one in (*given, *named.values())
    ) and not any(isinstance(one, range) for one in constants(sum(given, []))):
        with contextlib.suppress(TypeError, ValueError):
            table = _MAKE_TABLES[name](*constants(sum(given, [])),
                                       **dict(zip(named, constants(sum(named.values(), [])))))
            return [Known(table)] * (1 < len(table) < 200)
    return []


def call(name: str, owner: Values, given: list[Values], named: dict[str, Values],
         holder: Holder) -> Values:
    """Return the result of a function or a method of Python's own. `holder` may serve as it."""
    first, second = [*given, [], []][:2]
    if table := _worked_out(name, [owner] * bool(owner) + given, named):
        return table
    if name in _SAME_PATH:
        return owner or first
    if name == "dirname":
        return [Known(os.path.dirname(one)) for one in constants(first) if isinstance(one, str)]
    if name in ("match", "fullmatch", "search", "findall", "finditer", "sub", "split") and (
        patterns := [one for one in constants(owner or first) if isinstance(one, str)]
    ) and given[1 - bool(owner):]:
        for form in forms(mark(guess(given[-1] if name == "sub" else first if owner else second,
                                     "str"), "data", f"re.{name}")):
            form.patterns += [one for one in patterns if one not in form.patterns]
        chance = Chance()
        signs = dict.fromkeys(matching(patterns[0], chance) for _ in range(4 * (name == "split")))
        return [pieces_of(form, sign) for form in forms(first if owner else second)
                for sign in signs if sign]
    if name in ("strptime", "fromisoformat"):
        for form in forms(mark(guess(first, "str"), "data", "time")):
            form.patterns = constants(second)[:1] or ["%Y-%m-%d"]
        return []
    for text in constants(owner) if name in ("format", "format_map") else ():
        for field in re.findall(r"\{([A-Za-z_]\w*)", str(text)):  # as in `"{a}".format(**row)`
            index(first if name == "format_map" else named.get("", []), [Known(field)])
    if name == "join":
        return _rest(first, constants(owner))
    if owner:
        return _method(name, owner, first or named.get("sep", []),
                       second or named.get("maxsplit", []), holder)
    return _function(name, given, named, holder)


def _rest(values: Values, signs: list[Any]) -> Values:
    """Return the piece that may hold its sign: the name in `" ".join(words[:-1])`, or `[1:]`."""
    cuts = [one for one in values if isinstance(one, Skipped) and [one.form.detail] == signs
            and one.form.whole and (one.tail or "typed" in one.form.whole.marks)]
    guess(items(values * (not any(one.tail for one in cuts))), "str")
    for one in cuts:
        index([one.form], [Known(-at - 1) for at in range(one.tail)])
    return [inner(one.form, one.count) for one in cuts]


def _function(name: str, given: list[Values], named: dict[str, Values], holder: Holder) -> Values:
    first, every = (given or [[]])[0], sum(given, [])
    if name == "int" and (bases := constants(sum(given[1:], []))) and bases != [10]:
        mark(guess(first, "str"), "data", f"base {bases[0]}")
        return []
    if name in NUMBERS or name in ("Decimal", "Fraction"):
        guess([one for one in forms(first) if "sliced" in one.marks], "str")
        found: Values = [one.part(NUMBER, "int" if name == "int" else "float")
                         for one in forms(first) if one.kind == "str"]
        mark(guess(first, "float"), "converted", *["data"] * (not found))
        return mark(found, "annotated")
    if name in _MOMENTS and len(known := constants(every)) == len(given) > 2:
        with contextlib.suppress(ValueError, TypeError):
            return [Known(_MOMENTS[name](*known))]
    for values, part in zip(given, DATE_PARTS) if name in _MOMENTS and given[2:] else ():
        for form in forms(mark(guess(values, "int"), f"its {part}")):
            form.place = [*forms(first), form][0]
            note(form.limits, [31] * (part == "day"), form)
    if name in ("eval", "literal_eval"):  # as older textbooks read a number, or a list
        return [one.part(NUMBER) for one in forms(first) if one.kind == "str"]
    if name in ("wrap", "fill", "shorten"):  # textwrap's
        items([pieces_of(one, " ") for one in forms(mark(guess(first, "str"), "data", "sequence"))])
        return []
    if name == "StringIO":
        return mark(guess(first, "str"), "file")
    if name == "maketrans":
        return [Known("".join(map(str, constants(sum(given[::2], [])))))]
    if name == "len":
        alike = _as_long_as(first)
        return [Length(one, skipped(first + alike, one))
                for one in forms(mark(first, "sequence", "sized") + alike)]
    if name == "range":
        mark(guess(every, "int"), "count", "data", "end of a range")
        ends = [one for values in given for one in constants(values) if type(one) is int]
        if len(ends) == len(given) == sum(map(len, given)) and 0 not in ends[2:]:
            span = range(*ends[:3] or [0])
            return [Known(span if span[MOST_COUNTED:] else tuple(span))]
        match [constants(values)[:1] for values in given]:
            case [[int(start)], _, [int(step)]] if step > 1:
                return [holder.add(ITEM, [Stride(step, start)])]
        return [holder.add(ITEM, [Below(one) for one in forms(first) if not given[1:]])]
    if name in ("print", "writer", "DictWriter", "dump"):
        mark(named.get("file", []) if name == "print" else every, "written to")
    if name in ("reader", "DictReader"):
        delimiter = str([*constants(named.get("delimiter", [])), ","][0])
        lines = mark([pieces_of(line, delimiter) for line in forms(items(first))], "csv")
        for row in forms(lines) if name == "DictReader" else ():
            row.kind = "dict"
            for column in constants(items(named.get("fieldnames", sum(given[1:2], [])))):
                inner(row, (FIELD, column))
                row.marks.add("untitled")
        return [holder.add(ITEM, lines)]
    if name in ("load", "loads"):
        return [one.part(JSON) for one in forms(guess(first, "str"))]
    if name in ("enumerate", "zip"):
        pair: Any = holder.held.setdefault(ITEM, [Holder()])[0]
        for at, values in enumerate([[], first] if name == "enumerate" else given):
            pair.add(at, items(values))
            mark(values + _as_long_as(values), *["zipped"] * (name == "zip"))
        return [holder]
    if name in _DICTS + _SAME_ITEMS and not without_hints(every) and len(given) <= (
        name == "defaultdict"
    ):  # it starts empty
        holder.keys = holder.keys or ([] if name in _DICTS else None)
        return [holder.add(ITEM, holder.held.get(ITEM) or [Holder()] * bool(given))]
    if name == "fromkeys" and given[1:]:
        holder.keys = items(first)
        return [holder.add(ITEM, [one for one in given[1] if not isinstance(one, Known)])]
    if name in ("set", "frozenset", "fromkeys"):  # its length says nothing of theirs
        return [holder.add(ITEM, items(first))]
    if name == "dict":
        if records := _titled(items([one for one in first if isinstance(one, Holder)])):
            return records
        guess([one for one in forms(first) if not one.parts and not says("s$", one.name)], "dict")
    if name in ("dict", "defaultdict") and (tables := [
        one for one in every if getattr(one, "kind", "") == "dict"
    ]):
        return tables
    if name in _SAME_ITEMS or name in ("compile", "isinstance"):
        mark(first, *["sequence"] * (name in _SAME_ITEMS), *["iter"] * (name == "iter"),
             *["gets sorted"] * (name == "sorted"))
        return first
    if name == "next":
        for rows in (one for one in first if "iter" not in getattr(one, "marks", ())
                     or getattr(one, "detail", "") != " "):
            mark(sum(rows.held.values(), []) if isinstance(rows, Holder) else [rows], "headed")
        for form in forms(first):  # of a list that the code does not call iter() on
            if not form.depth and form.kind in ("", "list") and "iter" not in form.marks:
                form.kind, form.made_by = "list", form.made_by or "iter({})"
        return items([one for one in first if not isinstance(one, Form)
                      or one.made_by == "iter({})" or one.detail == " "])
    if name == "str" and (texts := list(filter(_is_text, first))):
        return texts
    mark(every, "data")
    mark(first, *["sequence"] * (name in _WALKERS))
    if name in ("min", "max") and given[1:]:
        compare(first, ast.Lt(), given[1])
        return list(forms(every))
    if name == "sum" and any(isinstance(one, Holder) for one in sum(given[1:], [])):
        return mark(guess(items(first), "list"), "sequence")  # it joins lists
    if name in ("sum", "mean", "median", "min", "max", "choice", "all", "any"):
        return guess(mark(items(first), "data"), "int" if name in ("sum", "mean", "median") else "")
    digits = [*constants(sum(given[1:], named.get("ndigits", []))), 0 if not given[1:] else 2][0]
    if name in ("round", "floor", "ceil", "trunc", "modf") and type(digits) is int and digits >= 0:
        for form in forms(guess(first, "float")):  # there must be something to round off
            form.rounded_to = max(form.rounded_to, digits)
    if name in ("abs", "round", "sqrt", "divmod", "chr", "pow", "gcd", "randint"):
        mark(guess(every, "int"), {"abs": "signed", "round": "data"}.get(name, "divided"))
    mark(guess(first, "str" if name == "ord" else ""), name)
    return [Ordinal(one) for one in forms(first) if name == "ord"]


def _as_long_as(values: Values) -> Values:
    return [part for one in values if isinstance(one, Holder) for part in one.as_long_as]


def _is_text(value: object) -> bool:
    if isinstance(value, Form):
        return value.kind in ("str", "path") or not value.kind and says(NAMES_A_TEXT, value.name)
    return isinstance(value, Framed) or isinstance(getattr(value, "value", None), str)


def _note_titles(rows: list[Form]) -> bool:
    """Note that a row of a file has the titles of its columns. Say whether one is such a row."""
    lines = [row.whole for row in rows if row.whole and row.detail.strip(" \n")
             and "pieces" in row.marks and any("file" in one.marks for one in row.wholes)]
    mark([one for one in lines if one.whole and one is not one.whole.parts.get(ITEM)], "titles")
    return bool(lines)


def _titled(pairs: Values) -> Values:
    """Return the rows of a file that `dict(zip(titles, row))` reads, as csv.DictReader would."""
    found: Values = []
    for pair in (one for one in pairs if isinstance(one, Holder)):
        titles, cells = ([one.whole for one in forms(pair.held.get(at, [])) if one.whole
                          and "pieces" in one.whole.marks] for at in (0, 1))
        for row in cells * _note_titles(titles):
            row.kind = "dict"
            row.parts.pop(ITEM, None)
            found.append(row)
    return found


def _note_affixes(texts: list[Form], method: str, dropped: list[str]) -> None:
    """Note a sign that the code takes off a text. If a number is left, the text has that sign."""
    mark([*texts], *["commas"] * (method == "replace" and dropped == [","]))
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
    mark(owner, *["gets sorted"] * (name == "sort"))
    texts = [one for one in forms(owner) if one.kind == "str"]
    separator = str([*constants(first), " "][0] or " ")
    if name in ("split", "rsplit", "splitlines", "readlines"):
        mark([pieces_of(one, separator) for one in texts if second and "file" not in one.marks],
             "keeps the rest", *["cut from the right"] * (name == "rsplit"))
        return [pieces_of(one, "\n" if "lines" in name else separator)
                if "file" not in one.marks or separator != " " or "lines" in name
                else pieces_of(forms(items([one]))[0], " ") for one in texts]
    if name in ("partition", "rpartition"):
        for form in texts:
            (pieces := pieces_of(form, separator)).size = 2
            pieces.marks |= {"partitioned", *["cut from the right"] * (name == "rpartition")}
            holder.add(0, [inner(pieces, 0)]).add(2, [inner(pieces, 1)])
        return [holder]
    if name in ("strip", "lstrip", "rstrip", "replace", "removeprefix", "removesuffix") and (
        not any(constants(second))
    ):
        _note_affixes(texts, name, [one for one in constants(first) if isinstance(one, str)])
    if name == "translate":
        compare(items(first), ast.In(), [*texts])
        return [*texts]
    if name in ("write", "writelines"):
        mark(owner, "written to")
    if name == "zfill":
        return mark(guess(owner, "str"), "data")
    if name == "readline":
        return items(owner)
    if name in (*_CASES, "strip", "lstrip", "rstrip", "read", "copy", "keys"):
        for form in texts:
            note(form.limits, constants(items(first) if "strip" in name else first), form)
        return mark(owner, "cased" if name in _CASES else name, *["stripped"] * ("strip" in name))
    for word in constants(owner) if name == "startswith" else ():  # a command may be cut short
        compare(first, ast.Eq(), [Known(str(word)[:end]) for end in (None, 1, 2)])
    if name == "startswith" and constants(owner) and not texts:
        return []
    if name in _SEARCHES and separator in ("\n", "\t"):
        items([pieces_of(one, separator) for one in texts if one.marks.isdisjoint(
            ("file", "line", "piece", "typed")) and not one.parts.keys() - {PIECES}])
    if name in _SEARCHES and texts or name.startswith("is"):
        for form in texts:
            note(form.limits, constants(first) + constants(items(
                [one for one in first if isinstance(getattr(one, "value", 0), tuple)])), form)
        for form, framed in itertools.product(texts, first):
            if isinstance(framed, Framed) and not says(r"[\w./]", framed.before + framed.after):
                (blank := form.part(BLANK, "str")).frame = framed.before, framed.after
                meet([blank], [framed.form])
        mark(guess(first, "str"), "data", "sought in a text")
        use = _AT_AN_END.get(name, name)
        mark(list(texts), "data", use, *["sequence"] * (name not in ("isdigit", "isnumeric")))
        if name.lstrip("r") in ("find", "index") and constants(first) and all(
            isinstance(one, Position) for one in second
        ) and (
            not any(map(str.isalnum, separator)) and separator != "\n"
        ):
            mark(list(texts), *["cut from the right"] * name.startswith("r"))
            return [Position(one, separator) for one in texts if "startswith" not in one.marks]
        return list(texts) if name == "replace" or name.startswith("remove") else []
    if name in ("append", "add", "insert", "appendleft", "extend"):
        added = items(first) if name == "extend" else second or first
        index([one for one in owner if isinstance(one, Holder)], first * (name == "insert"))
        if name == "insert" and forms(owner):
            mark(guess(first, "int"), "index", "unsigned")
        for one in owner:
            if isinstance(one, Holder):
                one.grows = True
                one.add(ITEM, [part for part in added if not isinstance(part, Known)])
            elif isinstance(one, Form) and one.kind in ("list", "set"):
                for part in forms(added):
                    guess([one.part(ITEM)], part.kind if part.kind in ("str", *NUMBERS) else "")
        mark_stored(added)
    elif name in ("get", "pop", "setdefault", "popleft", "values"):
        may_be_absent(first, owner * (name == "get"))
        mark(first, *["has a default"] * (name == "get" and bool(second)))
        mark([one for one in forms(owner) if "pieces" in one.marks], *["sliced"] * ("pop" in name))
        if name == "pop" and not first:
            return index(owner, [Known(-1)] * any("pieces" in one.marks for one in forms(owner)))
        if name == "setdefault":
            store(owner, mark(first, "new key"), second)
        return [holder.add(ITEM, index(owner, []))] if name == "values" else index(owner, first)
    elif name == "items":
        pair: Any = holder.held.setdefault(ITEM, [Holder()])[0]
        pair.add(0, items(owner)).add(1, index(owner, []))
        return [holder]
    elif name == "index" and separator.isidentifier() and _note_titles(forms(owner)):
        return [Known(Title(separator))]
    elif name in ("index", "count", "remove", "discard"):
        compare(first, ast.In(), owner)
    else:
        mark(first + second, "data")
    return []
