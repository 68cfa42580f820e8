"""The mistakes that any function can make, whatever it should compute."""

import numbers
import re

from .finding import Finding
from .text import show
from .topics import Topic

PRINTS = Topic("prints_answer", "Prints the answer instead of returning it")
NO_RETURN = Topic("no_return", "Missing return")
STRING = Topic("returns_string", "Returns a string")
WRONG_TYPE = Topic("wrong_type", "Returns the wrong type")
CHANGES = Topic("changes_argument", "Changes its argument")
KEEPS_STATE = Topic("keeps_state", "State kept between calls")

CHANGES_HINT = (
    "the argument belongs to the caller. Methods such as .sort(), .remove() and .pop() change "
    "it, and so does assigning to one of its items. Work on a copy, or build a new value."
)
KEEPS_STATE_HINT = (
    "something is kept from one call to the next, such as a global variable or a list as a "
    "default value. Start each call afresh, with local variables."
)
_KINDS: tuple[tuple[type | tuple[type, ...], str], ...] = (
    (type(None), "None"), (bool, "True or False"), (numbers.Number, "a number"),
    (str, "a string"), (list, "a list"), (tuple, "a tuple"), (dict, "a dictionary"),
    ((set, frozenset), "a set"),
)
_NOT_TRIED = object()


def diagnose(
    ran: str, got: object, expected: object, *, printed: str = "", alone: object = _NOT_TRIED,
    changed: str = "",
) -> Finding:
    """Return the finding for a call that went wrong. It has a hint only if the cause is general.

    `printed` is what this one call printed. `alone` is what it returned in freshly loaded code.
    `changed` is what its argument became, written out, if the mistake is that it changed.
    """
    if changed:
        return Finding(ran=ran, happened=f"changed its argument to {changed}", hint=CHANGES_HINT,
                       topic=CHANGES)
    details: tuple[str, ...] = ()
    topic: str
    if alone is not _NOT_TRIED and alone != got and show(alone) != show(got):  # NaN is not NaN
        details = ("That was after other calls. On its own, this call gives another answer.",)
        hint, topic = KEEPS_STATE_HINT, KEEPS_STATE
    else:
        hint, topic = _cause(got, expected, printed)
    return Finding(ran=ran, got=show(got), expected=show(expected), details=details, hint=hint,
                   topic=topic)


def kind_of(value: object) -> str:
    """Name a value's type as a beginner knows it, or return "" for any other type."""
    return next((words for kind, words in _KINDS if isinstance(value, kind)), "")


def _cause(got: object, expected: object, printed: str) -> tuple[str, str]:
    # An empty answer beside the printed one is often what the starter returned.
    is_empty = type(got) in (str, int, float, bool, list, tuple, dict) and not got
    if expected is not None and (
        got is None and _shows(printed, expected) or is_empty and printed and
        printed.strip() == str(expected)
    ):
        return (f"your function prints {show(expected)}, but a caller cannot see what is "
                "printed. Use return in place of print."), PRINTS
    if got is None and expected is not None:
        return ("None means that the function ended without returning a value, or returned the "
                "result of something that has none, such as print() or .sort(). Every path "
                "through it needs a return with the answer."), NO_RETURN
    has, wanted = kind_of(got), kind_of(expected)
    if has == wanted or not wanted or expected is None:
        return "", ""
    if re.match(r"(a |<)(built-in |bound )?(function|method)\b", show(got)):
        return "this is a function, not its result. To call it, add ( ) after its name.", WRONG_TYPE
    if isinstance(got, str):
        return f"the quotes show that this is a string. Return {wanted}, without quotes.", STRING
    if isinstance(got, numbers.Number) and isinstance(expected, numbers.Number):
        return "", ""  # True counts as 1, so it is the value that is wrong
    return f"the answer must be {wanted}" + (f", and this is {has}." if has else "."), WRONG_TYPE


def _shows(printed: str, value: object) -> bool:
    """Say whether `value` stands in the printed text, and not as a piece of a longer word."""
    if not printed or not str(value).strip():
        return False
    return bool(re.search(rf"(?<![\w.-]){re.escape(str(value))}(?!\w|\.\d)", printed))
