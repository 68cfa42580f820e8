"""The type of an input that has no annotation, from its name and from what the code does."""

import re

from ..forms import ITEM, KEY, Form
from ..task.stated import NAMES_A_TEXT, says
from ..task.type_nouns import kinds_in, type_in_name, without_the_answer
from .number_conventions import is_a_number

_OF_A_FLAG = {"tested", "data", "stored", "in a method", "shown"}
_LISTS = r"(list|lst)$|^list_"
_OF_LISTS = r"nested lists?|list.of.lists|\b2.?d (list|array)"
_OF_NUMBERS = r"\b(numbers|integers?|ints|largest|smallest|maximum|minimum|median)\b"
_TAKES_ONE = (r"(?i)(?:^|\. )\s*(?:takes? a (list)|(?:add|push|append|insert|store|record|remove"
              r"|enqueue|hold|take)s? (?:an?|the|one) (?:new )?(?:word|string|name)"
              r"(?! (?:of|count|length)))\b")
_MANY_THINGS = (r"^(members|tags|items|students|songs|books|players|ingredients|courses|grades"
                r"|scores|names|friends|authors|toppings|cards|tasks)$")
_A_TEST = r"^(pred|cond|test|keep|is_)"
_SAY_NOTHING = ("s", "data", "seq", "sequence", "values", "items")
_SEQUENCES = {"str", "list", "tuple"}
GRIDS = r"grid|board|matri(x|ces)|table|image|maze"
_PLURAL = rf"s$|li?st|arr|seq|data|^dice$|{GRIDS}"
_OF_CELLS = "grid|board|matri|table"
_A_FEW = (r"\b(first|second|third|last) (two|three|\d|item|element|number|value|row|column|term)"
          r"|\b(two|three|\d|second|third)[ -](best|worst|\w+est)\b|\btop (two|three|\d)|sequence"
          r"|number of (rows|columns)")
_A_RECORD = r"\b(tuple|pair|record)s?\b|\b(first|second|third) \w+ (is|holds|gives)\b"


def likely_kind(form: Form, parent: Form | None, name: str, about: str, text: str) -> str:
    """Return the name of a type. A form of which that is a mere guess is marked "unknown"."""
    if parent and parent.kind == "function" and form is parent.options[-1] and (
        "tested" in form.marks and "arithmetic" not in form.marks or says(_A_TEST, parent.name)
    ):
        return "bool"
    if "a list" in form.marks:
        return "list"
    if "row" in form.marks and _is_read_by_letter(form, text):
        return "str"
    if "row" in form.marks and not says(NAMES_A_TEXT, name):
        is_list = form.marks & {"json", "stored into"} or is_walked(form) or (
            is_picked_from(form, about or text)) or not parent and says(
            rf"\b(array|list)s?\b|{_LISTS}", f"{about} {name}") and not says("tuple", about)
        return "list" if is_list else "tuple"
    if not parent and "tested" in form.marks and form.marks <= _OF_A_FLAG and not says(
        f"{NAMES_A_TEXT}|(?<!s)s$", name
    ) and ("stored" not in form.marks or says("^(is|has|can)_", name)):  # a `parent` is no flag
        return "bool"
    named = type_in_name(name) * (not parent and "iterated" not in form.marks or says(
        "tup|li?st|arr", name) and not parent)
    if named in ("list", "tuple") or named and not form.parts:
        return named
    if "sequence" in form.marks:
        given = without_the_answer(about or text)
        is_own = not parent or parent.kind == "dict" and form is not parent.parts.get(ITEM)
        is_text = says(NAMES_A_TEXT, name) and not (is_own and says("[^su]s$", name)) or (
            ITEM in form.parts and form.parts[ITEM].kind == "str" and not name.endswith("s"))
        item = form.parts.get(ITEM, Form())
        is_text &= not (says(_LISTS, name) or item.readings or "sliced" in item.marks)
        is_text = is_text or bool(parent) and not (
            form.parts or says(f"list|row|{GRIDS}", name) or says(_OF_LISTS, about))
        told = _SEQUENCES & {*kinds_in(r"\b(?:an?|the|given) {0}\b", given)}
        if not parent and len(told) == 1 and not form.parts.keys() - {ITEM} and (
            name in _SAY_NOTHING and (told != {"str"} or not item.marks - {"data"})
            or about == text and told == {"str"} and {*map(len, map(str, item.words))} == {1}
        ):
            return min(told)
        if not (is_text or parent or item.columns or says(_PLURAL, name)):
            told = {"str", "list"} & {*kinds_in(r"\b{0}s?\b", given)}
            is_text = told == {"str"}
            if len(told) != 1 and "indexed" not in form.parts.get(ITEM, Form()).marks:
                form.marks.add("unknown")
        return "str" if is_text else "list"
    if not parent and not form.met and (kept := _kind_that_is_kept(form, name, about, text)):
        return kept
    if says(NAMES_A_TEXT, name) or any(_is_text(one) for one in (form, *form.met)):
        return "str"
    if not parent and "formatted" in form.marks and "arithmetic" not in form.marks:
        return "int" if is_a_number(name) or "ordered" in form.marks else (
            "str")  # students may join a text with +
    is_met = any(one.whole or one.kind and "unknown" not in one.marks for one in form.met)
    if not (parent or is_met or form.marks & {"arithmetic", "any"} or is_a_number(name)
            or len(name) < 3 and says(_OF_NUMBERS, text)):
        form.marks.add("unknown")
    return "int"


def _kind_that_is_kept(form: Form, name: str, about: str, text: str) -> str:
    """Return the type of a value that the code only keeps or passes on, if the task tells."""
    given, words = without_the_answer(about), name.replace("_", " ")
    if found := re.search(rf"(?i)\b(list|set|tuple) of (\w+ )?{words}\b", without_the_answer(text)):
        return found[1].lower() * name.endswith("s")
    if says(rf"\b{name}( is| says)? (true or false|whether|an? bool)", text):
        return "bool"
    if found := re.search(_TAKES_ONE, given * (about == text)):
        return "list" if found[1] else "str" * (not is_a_number(name))
    return "list" * (says(_MANY_THINGS, name) and "stored" in form.marks
                     and form.marks.isdisjoint(("arithmetic", "formatted")) and not says(
                         rf"(number of|how many) {words}", text))


def _is_read_by_letter(form: Form, about: str) -> bool:
    """Say whether the code takes ord() of a place, or treats `[0]` alone as a letter."""
    first = form.parts[0] if [*form.parts] == [0] else Form()
    return any("ord" in one.marks for one in form.parts.values()) or bool(first.words) and all(
        isinstance(word, str) and len(word) == 1 for word in first.words
    ) or "cased" in first.marks and not form.whole and says("initial|letter", about)


def is_walked(form: Form) -> bool:
    """Say whether `xs[0]` is only the first of many, as beside `xs[1:]` or `xs[i]`."""
    return form.parts.keys() <= {0, ITEM} and not form.size and (
        "from the second" in form.marks
        or ITEM in form.parts and not form.marks.isdisjoint(("sized", "iterated")))


def is_picked_from(form: Form, about: str) -> bool:
    """Say whether the task takes a few of any number of like items, as the two best scores."""
    is_row = any(says(_OF_CELLS, one.name) for one in form.wholes[:1])
    is_many = is_row or not form.whole and (
        says(f"{_PLURAL}|{_LISTS}", form.name) or says(r"\b(array|list)s?\b", about))
    return is_many and len({one.kind for one in form.parts.values()} - {""}) < 2 and (
        "from the end" in form.marks or says(_A_FEW, about)) and not says(_A_RECORD, about)


def _is_text(form: Form) -> bool:
    """Say whether it is known to be a text, or is a key of which nothing else is known."""
    is_key = bool(form.whole and form is form.whole.parts.get(KEY))
    return form.kind == "str" or is_key and not form.kind
