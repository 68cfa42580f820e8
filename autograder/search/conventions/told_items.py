"""What a docstring says that a list or a dictionary holds, where no annotation does."""

import re

from ..forms import ITEM, KEY, NUMBER, Form
from ..task.stated import says
from ..task.type_nouns import NOUNS, without_the_answer
from .number_conventions import is_a_number

_ADJECTIVES = r"(?:\([^)]*\) |(?!of |and |the |to |in )[\w-]+ ){0,2}?"
_ITEMS = r"(?:list|array|tuple|\bset|sequence)s? of "
_KEYS = r"\bkeys are |\b(?:dict\w* from|maps|mapping) "
_VALUES = r"\bvalues are |\b(?:dict\w* from|maps|mapping) (?:[\w-]+ ){1,3}to "
# What the items are called where no "list of" says it.
_CALLED = {"str": r"\b(the|each|every|all|empty) (\w+ )?(string|word|name)s\b"
                  r"|\beach (string|word|name)\b", "bool": r"\bbooleans\b"}
_CALLED_ROWS = {"tuple": r"\btuples\b|\beach tuple|tuple list",
                "list": r"\blists\b|\beach list|sublist"}
_OF_NUMBERS = r"\b(number|int|integer|float|digit|score|price|grade|age)s\b|\bnumeric"
_OF_PAIRS = r"\bpairs\b|\(\w+, \w+\)"


def take_told_kind(form: Form, about: str, text: str) -> None:
    """Give an item the type that the task tells, if the code has only let it be guessed."""
    is_open = "annotated" not in form.marks and form.parts.keys() <= {ITEM} and not form.examples
    kind = _told_kind(form, without_the_answer(about or text)) if is_open else ""
    may_hold = kind in _CALLED_ROWS or kind == "str" and (
        "arithmetic" not in form.parts.get(ITEM, Form()).marks)
    if kind == "tuple" and not (form.kind or form.parts) and says(_OF_PAIRS, about or text):
        form.kind, form.size = kind, 2
        form.marks.add("row")
        form.parts = {at: Form(depth=form.depth + 1, whole=form) for at in range(2)}
    elif kind == "str" and "converted" in form.marks:
        form.kind = kind
        form.part(NUMBER, "int").marks.add("annotated")
    elif not form.kind and (may_hold or "sequence" not in form.marks) or (
        kind in ("float", "bool") and form.kind == "int" and not form.limits
        and form.marks.isdisjoint(("count", "divided", "index"))
    ):
        form.kind = kind


def _told_kind(form: Form, told: str) -> str:
    """Return the type of an argument's items, keys or values, or "" if the task leaves it open."""
    if not (whole := form.whole) or not all(
        one in map(outer.parts.get, (ITEM, KEY)) and outer.kind != "str"
        for one, outer in zip([form, *form.wholes], form.wholes)
    ):
        return ""
    start = _ITEMS if whole.kind != "dict" else _KEYS if form is whole.parts.get(KEY) else _VALUES
    kinds = {_kind_at(told[found.end():]) for found in re.finditer(f"(?i){start}", told)}
    rows = kinds & _CALLED_ROWS.keys()
    if whole.whole or rows:  # as in "a list of lists of strings"
        kinds = kinds - rows if whole.whole and (rows or whole.whole.kind == "dict") else rows
    if not kinds and whole.kind != "dict" and not whole.whole:
        if not is_a_number(form.plain_name) and not says(_OF_NUMBERS, told):
            kinds = {kind for kind, words in _CALLED.items() if says(words, told)}
        if "sequence" in form.marks and not kinds and not says("string|word", told):
            kinds = {*[kind for kind, words in _CALLED_ROWS.items() if says(words, told)][:1]}
    return min(kinds) if len(kinds) == 1 else ""


def _kind_at(text: str) -> str:
    """Return the type whose noun comes first, after at most two other words."""
    if says(r"^[^.;]*\b(written|given|stored) as (string|text)s?\b", text):
        return "str"
    starts = {kind: found.start(1) for kind, nouns in NOUNS.items()
              if (found := re.match(rf"(?i){_ADJECTIVES}({nouns})s?\b", text))}
    kind = min(starts, key=starts.__getitem__, default="")
    return kind * (kind not in ("dict", "set", "date"))  # only the code shows what these look like
