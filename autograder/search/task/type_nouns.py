"""What docstrings call the values of each type. Every reader of types in prose uses this table."""

import re

from .stated import says

NAMES = {"str": "string", "list": "list|array", "tuple": "tuple", "set": "(?<!data )set(?! of)",
         "dict": "dictionary|dictionarie|dict", "bool": "boolean|bool", "date": "date",
         "float": "float|(?:real|decimal|floating.point) (?:number|value)",
         "int": "number|integer|int"}
# A task also speaks of such things where it takes none, so the code must bear them out.
_THINGS = {"str": "|text|message|word|keyword|sentence|name|title|letter|character",
           "tuple": "|pair", "float": "|amounts? in dollar", "bool": "|true (?:and|or) false"}
NOUNS = {kind: names + _THINGS.get(kind, "") for kind, names in NAMES.items()}
# A limit such as "the list is never empty" is said alike of all the types in a family.
FAMILIES = {"str": NOUNS["str"], "list": f"{NOUNS['list']}|tuple|sequence",
            "number": f"{NOUNS['int']}|index|value", "dict": NOUNS["dict"]}
_TYPE_NAMES = {"list": r"(\w+_)?(list|lst|arr|array)|nums", "tuple": r"(\w+_)?tup(le)?",
               "dict": r"(\w+_)?dict", "str": r"(\w+_)?str", "set": "set"}


def kinds_in(pattern: str, text: str, nouns: dict[str, str] = NAMES) -> list[str]:
    """Return the types whose nouns a text has in the place of a pattern's {0}."""
    return [kind for kind, words in nouns.items() if says(pattern.format(f"(?:{words})"), text)]


def type_in_name(name: str) -> str:
    """Return the type that a name such as `list1` or `word_dict` says, or ""."""
    return next((kind for kind, words in _TYPE_NAMES.items()
                 if re.fullmatch(rf"(?:{words})(?:_?\d|_[ab])?", name)), "")


def without_the_answer(text: str) -> str:
    """Drop what follows a word such as "return": a type that is named there is no input's."""
    return re.sub(r"(?i)\b(returns?|prints?|into|as|to|makes?|gives?) (an? |the |two )"
                  r"((new|sorted|\w+ed) )?(?!keys\b)\w+( \w+(?<! of)(?<! in)\b)?", "", text)
