"""What a statement says of an input that no test can: its order, and that it is a word."""

import re

from ..forms import ITEM, NUMBERS, Form
from ..task.stated import says
from ..values.classics import PERMUTATION

_WAY = (r"(?:in (?:strictly )?(?:ascending|(?:non-?de|(?<!non-)in)creasing"
        r"|(?P<down>descending|(?:de|non-?in)creasing)) order"
        r"|from (?:low|small|cheap|short|earli|(?P<top>high|larg))est to \w+est)")
_FIELD = r"(?: (?:by|of) (?:the |their )?(?P<by>\w+))?"
_IS = r"(?:is|are|be|been|,|(?=already)|\bof \w+|\w+s) ?(?:already )?"
# Each must end its clause. "from highest to lowest degree" says nothing of the values.
_IN_ORDER = (rf"(?:{_IS}(?:sorted |arranged |ordered )?|\) ){_WAY}{_FIELD}",
             rf"{_IS}sorted(?: alphabetically)?{_FIELD}(?:,? {_WAY})?",
             r"(?:is|are|be) (?:already )?in order", r"is an? sorted list(?: of \w+)?",
             r"(?:(?<=, )(?P<by>\w+)|is|are|be) (?:strictly )?(?:increasing|(?P<down>decreasing))",
             r"(?:cumulative|odometer)[^,;]*")
_NO_ORDER = r"\b(not|never|then|may|will|should)\b[^,;]*(sorted|order)|in.place"
_APART = r"(not|n't|never|non-?|no two( \w+)?) ?overlap|disjoint"


def mark(form: Form, words: str) -> None:
    """Note what some words say of a text or a list."""
    if form.kind == "str":
        _mark_letters(form, words)
        return
    item = form.parts.get(ITEM, Form())
    _mark_order(form, item, words)
    if says(PERMUTATION, words) and item.kind == "int":
        form.detail = PERMUTATION
        form.marks.add("classic")


def _mark_order(form: Form, item: Form, words: str) -> None:
    """Read "xs is in order" and its like. Said of "the list", that may be the work to do."""
    said = re.search(rf"(?i)(^|(assum|precondition).*?\b){re.escape(form.name)}\b.*", words)
    words = said[0] if said else ""
    form.marks |= {"apart"} if says(_APART, words) and item.ends else set()
    phrases = (*_IN_ORDER, *[", in order"] * bool(item.ends))
    found = next(filter(None, (re.search(rf"(?i){one}(?=,|$)", words) for one in phrases)), None)
    if not found or says(_NO_ORDER, words):
        return
    told = found.groupdict()
    names = {key[1] if isinstance(key, tuple) else key: part.name
             for key, part in item.parts.items() if key != ITEM}
    for shown in re.findall(r"\((\w+(?:, \w+)+)\) (?:pairs|tuples)", words):
        names = dict(enumerate(shown.split(", ")))
    places = [key for key, name in names.items() if name and name == told.get("by")]
    if places or not told.get("by"):
        form.marks |= {"sorted", *["descending"] * bool(told.get("down") or told.get("top"))}
        form.sorted_by = next(iter(places), None)
        form.marks |= {"distinct"} if says("strictly", found[0]) else set()
    if says("cumulative|odometer", found[0]) and item.kind in NUMBERS:
        item.low = max(0, item.low or 0)


def _mark_letters(form: Form, words: str) -> None:
    if says(r"\b(key)?word\b|letters only|only (\w+ )?letters", words) and not form.readings and (
        not any(use.startswith("is") for use in form.uses)
    ):
        form.marks |= {"word", "letters", "filled"}
    if words == f"character {form.name}" and not form.parts:
        form.size = 1
