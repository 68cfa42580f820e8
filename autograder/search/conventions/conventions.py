"""What names and docstrings say of a value: an age is not negative, and a grid has no short row.

All of this only narrows the cases to those that the task surely covers.
"""

import re
from collections.abc import Callable
from itertools import permutations

from ..forms import COLLECTIONS, CONTENT, FIELD, ITEM, KEY, NUMBER, NUMBERS, Form
from ..task.stated import says
from ..values.graphs import settle_graph
from ..values.near_grids import is_blank
from ..values.text_grids import settle_text_grid
from .collection_conventions import ASKS_IF_SORTED, IS_SORTED, settle_collection
from .input_rules import LASTS, are_ends
from .kind_conventions import likely_kind
from .number_conventions import settle_number
from .shown import prose_of
from .text_conventions import settle_text
from .told_items import take_told_kind

_BY_FREQUENCY = r"\b((most|least) (common|frequent|often|used|popular)|commonest|by frequency)"
_OF_FUNCTIONS = {"commutative": "commutat|associat",
                 "calls count": r"\b(memoi[sz]|cach|call\w*\b[^.]{0,30}\bonce\b)"}
_MAY_BE_A_TIME = r"\d[:.']\d|\b0\d|\d\W+\d+\W+\d|\d{4}"
_WHEN = {"past": r"birth|born|\bdob\b|hired|since|joined", "to come": "future|upcoming"}
_OF_TYPES = (r"type|\bnot (an? )?(whole )?(int|num|float|str|text|list|dict)|\bnon-?(num|int|str)"
             r"|\b(skip|ignor|invalid|mixed|convert)|\bor an? (list|str|text|num)")
_DECIMAL = r"(^|_)(price|cost|rate|wage|balance|subtotal|weight|distance|temperature)s?$"


def settle(forms: list[Form], text: str) -> None:
    """Complete the forms of one call's arguments, or of a script's inputs, from its docstring."""
    text = prose_of(text)
    is_twelve = any(says("^[ap]m$", str(word)) for form in forms for word in form.words)
    for form in forms:
        form.marks |= {"twelve"} if is_twelve else set()
        about = text if len(forms) == 1 else " ".join(
            part for part in re.split(r"[.;] ", text) if form.name in re.findall(r"\w+", part)
            or form.name[2:] and part.startswith(f"{form.name.capitalize()} "))
        _settle(form, None, about, text, " ".join(
            part.name for one in forms for part in (one, one.as_read)))
        for one in form.walk():  # the next file has the next example
            for used in [one.header, *map(one.detail.join, one.examples[:"pieces" in one.marks])]:
                text = re.sub(rf"\W{re.escape(used)}\W", "", text, count=1) if used else text
    settle_graph(forms, text)
    for grid in [form for form in forms if form.marks & {"grid", "text grid", "board"}][:1]:
        for form in forms:
            _fit_to_grid(form, grid)


def note_choices(form: Form, words_in: Callable[[str], list[str]], text: str) -> None:
    """A `suit` is one of SUITS, though the code may never look."""
    told = re.search(rf"\b{re.escape(form.name)}\b[^.;,]*\b(?:one of|in|from) ([A-Z_]+)\b", text)
    words = words_in(told[1] if told else f"{form.name.upper()}S")
    is_text = form.kind in ("", "str") and not form.readings
    if words and is_text and (told or "stored" in form.marks):
        form.kind, form.words = "str", list(dict.fromkeys([*sorted(words), *form.examples]))
        form.marks.add("closed")


def _fit_to_grid(form: Form, grid: Form) -> None:
    """A row's number lies inside the grid, and a piece is one that a square may hold."""
    found = re.fullmatch(r"(?:\w+_)?(row|col|column|[rcxyij])(?:_?(?:no|num|number|index|\d))?",
                         form.name.lower())
    square = next((one for one in (form.place, *form.met) if one and "closed" in one.marks), None)
    if form.kind == "int" and found and "board" not in grid.marks:
        form.place = grid
        form.marks |= {"coordinate", {"r": "down", "c": "across"}.get(found[1][0], "")}
    elif form.kind in ("tuple", "list") and {0, 1} == form.parts.keys() and says(
        "start|end|goal|pos|cell|square|exit|target|loc", form.name
    ) and all(one.kind == "int" for one in form.parts.values()):
        for part, way in zip(form.parts.values(), ("down", "across")):
            part.place = grid
            part.marks |= {"coordinate", "" if part.name in ("x", "y") else way}
    elif form.kind == "str" and "letters in lines" in grid.marks:
        form.place = grid
    elif form.kind == "str" and square and square.kind == "str" and not form.parts:
        pieces = [one for one in square.words if not is_blank(one)]
        form.kind, form.words = "one of", pieces or square.words


def _settle(form: Form, parent: Form | None, about: str, text: str, siblings: str) -> None:
    name = form.plain_name
    take_told_kind(form, about, text)
    if not form.kind:
        form.kind = likely_kind(form, parent, name, about, text)
    if "may be no number" in form.marks and form.kind in NUMBERS and not (
        form.examples or any(one.whole or "annotated" in one.marks for one in form.met)
    ):
        form.marks.add("unknown")
    form.marks |= {when for when, words in _WHEN.items() if says(words, f"{name} {form.prompt}")}
    is_decimal = says(_DECIMAL, name) or name == "height" and says("weight", siblings) or (
        says(r"\d\.\d", form.prompt) and "typed" in form.marks)
    if form.kind == "int" and is_decimal and not form.examples and form.marks.isdisjoint(
        ("annotated", "count", "divided", "key")
    ) and not form.words:
        form.kind = "float"
    if form.kind == "float" and says(r"(^|_)(year|age|count)$", name) and not form.examples and (
        "converted" in form.marks and "annotated" not in form.marks
    ):
        form.kind = "int"
    if "of an object" in form.marks and form.met and says(r"(^|_)id(_|$)", name):
        form.marks.add("once")
    if form.kind in NUMBERS:
        settle_number(form, parent, name, about, text, siblings)
    elif form.kind == "str":
        settle_text(form, parent, about, text)
    elif form.kind in (*COLLECTIONS, "dict"):
        settle_collection(form, name, about, text)
        settle_text_grid(form, text)
    elif form.kind == "object" and says(rf"\bbst|{IS_SORTED}|{ASKS_IF_SORTED}",
                                        f"{text} {form.detail}"):
        form.marks.add("maybe sorted" if says(ASKS_IF_SORTED, text) else "sorted")
    elif form.kind == "function":
        form.marks |= {mark for mark, words in _OF_FUNCTIONS.items() if says(words, text)}
    form.marks |= {"frequencies"} if says(_BY_FREQUENCY, text) else set()
    _note_strangers(form, text)
    _name_a_time(form, text)
    if "row" in form.marks | {"row" * bool(form.size)} and sum(
        one.kind == "str" and "key" in one.marks and any(map(one.met.count, form.parts.values()))
        for one in form.parts.values()
    ) == 2:
        form.marks.add("two sides")  # no team plays itself
    for key, part in form.parts.items():
        if isinstance(key, tuple) and key[0] == FIELD:
            part.name = str(key[1])
    for part in [*form.parts.values(), *form.options]:
        is_field = part.name and part is not form.parts.get(NUMBER)
        if part is form.parts.get(ITEM) and len(part.name) < 2 < len(form.name) and (
            part.kind in ("", *NUMBERS) and "sequence" not in part.marks
            or part.kind == "str" and says(rf"^(?!char|cell){part.name}.*s$", form.name)
        ):
            part.name = ""  # in `for s in scores`, the list's name says more
        part.name = part.name or (form.name if part is not form.parts.get(KEY) else "key")
        part.marks |= form.marks & {"typed", "line", "inner", "twelve", "shown"} | (
            {"line"} if part is form.parts.get(CONTENT) or "file" in form.marks else set())
        if form.kind != "union" and part is not form.parts.get(NUMBER):
            part.marks.add("inner")
        if part is form.parts.get(NUMBER):
            part.detail = form.detail
        if "unsigned" in form.marks or "pieces" in form.marks and (
            form.examples and form.detail != " " or form.detail in ("/", ":", "-")
        ):
            part.marks.add("unsigned")
        _settle(part, form, "" if is_field and form.kind == "str" else about, text,
                " ".join([siblings, *(one.name for one in form.parts.values())]))
    _note_ends(form, name, text)
    numbers = [one for one in form.walk() if one.kind in NUMBERS]
    if numbers and form.readings and not form.patterns and (
        form.readings[0].period or any(one.ends for one in form.walk())
        or all(one.high is not None for one in numbers)
        or all(one.examples for one in form.readings)
        and not any(says(_MAY_BE_A_TIME, one) for one in form.examples)
    ):
        form.marks.discard("like examples")  # its numbers need not stay below the examples'


def _note_ends(form: Form, name: str, text: str) -> None:
    """Find the places of a record that hold a start and its end."""
    places: dict[object, Form] = {key: form.parts[FIELD, key] for key in form.columns}
    if "row" in form.marks:
        places |= {at: part for at, part in form.parts.items() if isinstance(at, int)}
    form.ends = [(one, other) for one, other in permutations(places, 2)
                 if places[one].kind == places[other].kind and NUMBER not in places[one].parts
                 and are_ends(places[one], places[other], text, [])]
    is_a_span = form.detail == "-" and all(  # as the pages "2-5"
        "end of a range" in form.parts.get(at, form).as_read.marks for at in (0, 1))
    if form.size == 2 and (is_a_span or says("interval", name) and {0, 1} <= places.keys()):
        form.ends = [(0, 1)]
    form.marks |= {"lasts"} if says(LASTS, text) else set()


def _note_strangers(form: Form, text: str) -> None:
    """Let a value have another type, where both the code and the task provide for that."""
    if form.kind == "object":
        form.strangers = [3, 2] * form.name.endswith("other")
    elif "type tested" in form.marks and form.marks.isdisjoint(("typed", "piece", "file")) and (
        not text.strip(" .\n") or says(_OF_TYPES, text)
    ):
        others: dict[str, list[object]] = {
            "int": ["cat", "12", *[2.5] * says(r"\b(int|integer|whole)", text),
                    *[True] * says(r"\bbool\w* (is|are|does|do) ?n[o']|\bnot (a )?bool", text)],
            "float": ["cat", "12"], "str": [3, *[["cat", "dog"]] * says("or an? list", text)],
            **dict.fromkeys(("list", "dict"), [3, "cat"]),
        }
        form.strangers = others.get(form.kind, []) + [None] * says(
            r"(?<!return )(?<!returns )(?<!or )\bNone", text)


def _name_a_time(form: Form, text: str) -> None:
    """Numbers between colons are a time, and y-m-d is a date, whatever the code calls them."""
    parts = [form.parts[at] for at in range(3) if at in form.parts]
    letters = [(one.as_read.name if len(one.as_read.name) == 1 else one.name)[:1] for one in parts]
    if "pieces" in form.marks and sorted(letters) == ["d", "m", "y"] and any(
        NUMBER in one.parts for one in parts
    ):
        form.marks.add("date")
        for part, letter in zip(parts, letters):
            part.part(NUMBER, "int").name = {"d": "day", "m": "month", "y": "year"}[letter]
    numbers = [form.parts[at].parts.get(NUMBER) for at in range(3) if at in form.parts]
    if "pieces" in form.marks and form.detail == ":" and numbers[1:] and all(numbers):
        is_short = says(r"(?<![\w:])[HM\d]:\w\w", f"{text} {form.prompt} {form.examples}")
        form.marks |= set() if is_short else {"two digits"}  # students may cut at a fixed place
        for number, name in zip(numbers, ("hour", "minute", "second")):
            assert number
            number.name = "minute" if number.name.startswith("m") else name
