"""The values in a supplied file, by the forms that the code reads them as."""

import contextlib
import json
import re
from collections.abc import Hashable, Iterator
from typing import Any

from ..forms import BLANK, FIELD, ITEM, JSON, KEY, NUMBER, PIECES, Form

_MOST = 60  # records, spread over the file
Found = Iterator[tuple[Hashable, Any]]


def values_in(form: Form, text: str, is_headed: bool) -> dict[Hashable, list[Any]]:
    """Return them for each part of a file's form. Under `str` are those that are whole lines."""
    found: dict[Hashable, list[Any]] = {}
    with contextlib.suppress(ValueError):  # no JSON
        for key, value in (_in_data(form.parts[JSON], json.loads(text)) if JSON in form.parts
                           else _in_lines(form, text, is_headed)):
            found.setdefault(key, []).append(value)
    return found


def _some(items: list[Any]) -> list[Any]:
    return items[::len(items) // _MOST + 1]


def _in_lines(form: Form, text: str, is_headed: bool) -> Found:
    pieces, lines = form.parts.get(PIECES, Form()), text.splitlines()
    line = pieces.piece(1) or Form()
    header = lines.pop(0) if is_headed and lines[1:] else ""
    if len(lines) == 1 and not header and all(one.detail == " " for one in line.readings):
        yield from ((str, word) for word in _some(lines[0].split()))
    for at, one in _some([*enumerate(filter(None, map(str.strip, lines)))]):
        line = pieces.piece(at) or line
        yield from [(str, one)] * (not line.readings and not one.lstrip("-")[:1].isdigit())
        yield from in_text(line, one, header)


def in_text(form: Form, text: str, header: str = "") -> Found:
    """Yield a text and each of its parts, with the form that the code reads it as."""
    yield form, text
    if blank := form.parts.get(BLANK):
        yield from ((blank, one) for one in re.findall(
            r"(\w+)".join(map(re.escape, blank.frame)), text))
    if (sign := form.parts.get(ITEM)) and sign.met:
        yield from ((sign, one) for one in text[:_MOST].replace(" ", ""))
    if number := form.parts.get(NUMBER):
        with contextlib.suppress(ValueError):
            yield number, int(text) if number.kind == "int" else float(text)
    for pieces in form.readings:
        titles = pieces.split(header) if pieces.kind == "dict" else []
        for at, piece in enumerate(some := _some(pieces.split(text))):
            part = pieces.parts.get((FIELD, titles[at])) if titles[at:] else (
                pieces.piece(at, len(some)))
            yield from in_text(part, piece.strip()) if part and piece.strip() else ()


def _in_data(form: Form, value: Any) -> Found:
    if not isinstance(value, dict | list):
        yield form, value
        return
    for key, item in _some([*value.items()] if isinstance(value, dict) else [*enumerate(value)]):
        yield from [(form.parts.get(KEY), key)] * isinstance(value, dict)
        if part := form.parts.get((FIELD, key)) or form.parts.get(key) or form.parts.get(ITEM):
            yield from _in_data(part, item)
