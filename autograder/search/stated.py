"""What a docstring states outright: the limits of a number, and the form of a line."""

import re

from .forms import NUMBER, PIECES, Form

_NUMBER = r"(-?\d+)(?![.\d]\d)"
_RANGE = (rf"(?:between|from) {_NUMBER} (?:and|to|through) {_NUMBER}"
          rf"|\({_NUMBER} ?(?:-|to|\.\.) ?{_NUMBER}\)"
          rf"|\b(?:of|is|are|in|range|numbers?|digits?) {_NUMBER} ?(?:-|to|through) ?{_NUMBER}")


def says(pattern: str, text: str) -> bool:
    """Say whether a text has the pattern, in any case."""
    return bool(re.search(pattern, text, re.IGNORECASE))


def follow_example(form: Form, shown: list[str], text: str) -> None:
    """Take a line's form, and the header above it, from the first of these texts that fit."""
    pieces = form.parts[PIECES]
    titles = {word for one in pieces.walk() if "skipped" in one.marks for word in one.words}
    for one in shown:
        if titles & {*one.split(pieces.detail)} or says(
            rf"header( (is|line|row))*\W+{re.escape(one)}", text
        ):
            pieces.header = pieces.header or one
        elif not pieces.examples and pieces.kind == "list" and _fits(form, one):
            _follow(form, one)
            if titles or says("header", text):  # then it is a table, with fixed columns
                pieces.size = len(pieces.examples[0])


def _fits(form: Form, example: str) -> bool:
    """Say whether the solution could read an example as this form."""
    pieces = form.parts.get(PIECES)
    if not pieces or pieces.kind != "list":
        return NUMBER not in form.parts or bool(re.fullmatch(r"\s*-?[\d.]+\s*", example))
    found = example.split(pieces.detail)
    return len(found) >= max(2, pieces.least) and pieces.size in (0, len(found)) and all(
        _fits(pieces.piece(at) or Form(), one) for at, one in enumerate(found))


def _follow(form: Form, example: str) -> None:
    """Let each piece be like an example's. One that the solution never reads stays as it is."""
    pieces = form.parts.get(PIECES)
    if pieces and pieces.kind == "list":
        pieces.examples.append(found := example.split(pieces.detail))
        for at, text in enumerate(found):
            _follow(pieces.piece(at) or pieces.parts.setdefault(
                at, Form(kind="one of", words=[text])), text)
    elif not form.parts and example:
        form.examples.append(example)


def stated_range(form: Form, about: str, text: str) -> tuple[int, int] | None:
    """Return the limits that the task gives a number: of several, the next after its name."""
    word = re.escape(form.name.lower().rpartition("_")[2].rstrip("s"))
    about = about or " ".join(part for part in re.split(r"[.;] ", text)
                              if word[2:] and says(rf"\b{word}", part))
    if says(r"\b(return|sum|print)\w* (\w+ ){0,4}(between|from)", about):
        return None
    named = re.search(rf"(?i)\b{word}", about) if word[2:] else None
    ranges = sorted(re.finditer(_RANGE, f"{about} {form.detail}"),
                    key=lambda found: bool(named and found.start() < named.start()))
    for low, high in ([int(end) for end in found.groups() if end] for found in ranges):
        if low < high and all(low - 1 <= one <= high + 1 for one in form.limits + form.examples):
            has_zero = says(rf"\b{word} 0\b", text) or "square" in form.marks and (
                0 in form.words or says(r"\b(0|zero)\b", text))  # an empty square
            return min(low, 0) if has_zero else low, high
    if found := re.search(rf"(?:at most|up to|no more than) {_NUMBER} {word}", about):
        return 1, int(found[1])
    return (0, 9) if "square" in form.marks and says("sudoku", f"{form.name} {text}") else None
