"""What a docstring says that a list or a dictionary holds, where no annotation does."""

import re

from ..forms import ITEM, KEY, NUMBER, Form
from ..task.stated import says, without_the_answer
from .number_conventions import is_a_number

_NOUNS = {"str": "string|word|name|sentence|title|letter|character|text",
          "float": r"float|(?:real|decimal|floating.point) (?:number|value)|amounts? in dollar",
          "bool": r"boolean|bool|true (?:and|or) false", "int": "int|integer|number",
          "list": "list", "tuple": "tuple|pair"}
_ADJECTIVES = r"(?:\([^)]*\) |(?!of |and |the |to |in )[\w-]+ ){0,2}?"
_ITEMS = r"\b(?:list|array|tuple|set|sequence)s? of "
_KEYS = r"\bkeys are |\b(?:dict\w* from|maps|mapping) "
_VALUES = r"\bvalues are |\b(?:dict\w* from|maps|mapping) (?:[\w-]+ ){1,3}to "
_OF_NUMBERS = r"\b(number|int|integer|float|digit|score|price|grade|age)s\b|\bnumeric"


def told_kind(form: Form, about: str, text: str) -> str:
    """Return the type of an argument's items, keys or values, or "" if the task leaves it open."""
    whole = form.whole
    if not whole or whole.whole or form not in map(whole.parts.get, (ITEM, KEY)) or form.examples:
        return ""
    told = without_the_answer(about or text)
    start = _ITEMS if whole.kind != "dict" else _KEYS if form is whole.parts.get(KEY) else _VALUES
    kinds = [_kind_at(told[found.end():]) for found in re.finditer(f"(?i){start}", told)]
    if whole.kind != "dict" and not kinds and not is_a_number(form.plain_name) and says(
        r"\b(the|each|every|all|empty) (\w+ )?(string|word|name)s\b|\beach (string|word|name)\b",
        told
    ) and not says(_OF_NUMBERS, told):
        return "str"
    return kinds[0] if len({*kinds}) == 1 else ""


def _kind_at(text: str) -> str:
    found = {kind: re.match(rf"(?i){_ADJECTIVES}(?:{nouns})s?\b", text)
             for kind, nouns in _NOUNS.items()}
    if says(r"^[^.;]*\b(written|given|stored) as (string|text)s?\b", text):
        return "str"
    starts = {kind: one.end() - len(one[0].split()[-1]) for kind, one in found.items() if one}
    return "float" if "float" in starts else min(starts, key=starts.__getitem__, default="")


def take_told_kind(form: Form, about: str, text: str) -> None:
    """Give an item the type that the task tells, if the code has only let it be guessed."""
    kind = "" if "annotated" in form.marks or form.parts else told_kind(form, about, text)
    is_whole = not form.marks.isdisjoint(("count", "divided", "index"))
    if kind == "tuple":
        if not form.kind and says(r"\bpairs\b|\(\w+, \w+\)", about or text):
            form.kind, form.size = kind, 2
            form.marks.add("row")
            form.parts = {at: Form(depth=form.depth + 1, whole=form) for at in range(2)}
    elif kind == "str" and "converted" in form.marks:
        form.kind = kind
        form.part(NUMBER, "int").marks.add("annotated")
    elif kind and not form.kind and ("sequence" in form.marks) <= (kind in ("str", "list")) or (
        kind in ("float", "bool") and form.kind == "int" and not (is_whole or form.limits)
    ):
        form.kind = kind
