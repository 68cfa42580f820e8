"""Reads a parameter's type from a docstring, as in `n (int)` or "assumes L is a list of words"."""

import ast
import re
from collections.abc import Container

from ..forms import KINDS
from ..task.type_nouns import kinds_in
from .annotations import parsed

_SHORT_TEXTS = {"word": "str", "character": "char", "char": "char", "letter": "letter"}
_ADJECTIVES = (r"(?:(?:an?|non-?\w+|positive|(?:lower|upper)[- ]?case|single|sorted|distinct|valid"
               r"|unique|arbitrary|whole|\d+|two|three)\s+)*")
# Prose that only begins with such a word, as "number of rows" and "set to True" do, names no type.
_AFTER_A_TYPE = (r"\s*(?:$|[-,.;:()<>\n]|(?:and|with|containing|representing|that|which|whose"
                 r"|between|from|greater|mapping|objects?|values?|numbers?)\b)")
_IN_A_LIST = (r"^\s*[-*]? ?(?:[:@](?:param|type) {0} ?:|(?:\w+, )*{0}(?:, \w+)* ?(?:\(|:| --? ))",
              r"(?i:assumes?(?: that)?|and|[,.;:]|^)\s*\b{0}"
              r"(?:(?:,| is) (?=an? )|(?:(?:,| and) \w+)* are (?:both |all )?)")


def documented_type(name: str, names: list[str], docstring: str,
                    classes: Container[str]) -> ast.expr | None:
    """Return the type that a docstring gives one of the parameters `names`."""
    def annotation(text: str) -> str:
        own = re.match(rf"\s*{_ADJECTIVES}(\w+)(?={_AFTER_A_TYPE})", text)
        return own[1] if own and own[1] in classes else _annotation(text)

    told = [docstring[found.end():] for pattern in _IN_A_LIST
            for found in re.finditer(pattern.format(name), docstring, re.MULTILINE)]
    told += re.findall(rf"[:@]param (\S+) {name}:", docstring)
    told += re.findall(rf"(?m)^\s*{name} - [^(\n]*\((.*)\)$", docstring)  # after its description
    if contract := re.match(r"\s*\((.*?)\)\s*->", docstring, re.DOTALL):
        types = re.split(r",\s*(?![^\[({]*[\])}])", " ".join(contract[1].split()))
        told += [types[names.index(name)]] if len(types) == len(names) else []
    return next((parsed(text) for text in map(annotation, told) if text), None)


def _annotation(text: str) -> str:
    """Return the type with which a text begins, as Python writes it, or ""."""
    if re.match(r"\s*(file open|open file|file\s*($|[,)\n]))", text):
        return "TextIO"
    found = re.match(rf"\s*{_ADJECTIVES}(?:datetime\.)?(\w+)", text)
    if not found or not (kind := _kind(found[1])):
        return ""
    rest = text[found.end():]
    if inside := re.match(r"\[.*?\](?![\],]|, \w+[\[\]])|\[.*\]", rest):
        is_known = all(map(_kind, re.findall(r"\w+", inside[0])))
        return kind + re.sub(r"\w+", lambda word: _kind(word[0]), inside[0]) * is_known
    if kind == "dict" and (pair := re.match(
        r" ?(?:\(|of \{?|mapping |from )(\w+) ?(?:->|:|to) ?([^}]*)", rest
    )) and (key := _kind(pair[1])) and (value := _annotation(pair[2])):
        return f"dict[{key}, {value}]"
    if of := re.match(r" \(?of ", rest):
        if KINDS.get(kind) in ("list", "set", "tuple") and (item := _annotation(rest[of.end():])):
            return f"{kind}[{item}{', ...' * (kind == 'tuple')}]"
        return kind * (kind in ("list", "dict", "tuple", "str") and found[1] != "word")
    return kind * bool(re.match(_AFTER_A_TYPE, rest))


def _kind(word: str) -> str:
    word = word.lower()
    own = (_SHORT_TEXTS.get(one) or one * bool(KINDS.get(one))
           for one in (word, word.removesuffix("s")))
    return next(filter(None, [*own, *kinds_in("^{0}s?$", word)]), "")
