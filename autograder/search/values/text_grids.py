"""Mazes and minefields: a list of equally long texts, with a sign for each square."""

import re

from ..forms import ITEM, Form
from ..tape import Tape
from ..task.stated import says

_PLACES = r"maze|grid|board|\bmap\b|\bfield\b|minefield|rectangular|picture"
_OF_LETTERS = r"word.?search|boggle|(grid|board) of (\w+ )?letters"


def settle_text_grid(form: Form, text: str) -> None:
    """If it is one, put its signs into `words`, and those that it has just once into `limits`."""
    row = form.parts.get(ITEM, Form())
    if form.kind != "list" or row.kind != "str" or row.readings or "inner" in form.marks or (
        not (row.parts or row.limits) or "pieces" in form.marks
        or not says(_PLACES, f"{form.name} {text}")
    ) or any(len({*map(len, one)}) > 1 for one in form.examples):
        return
    sought = [word for one in row.walk() for word in (*one.words, *one.limits)
              if isinstance(word, str)]
    shown = ["".join(one) for one in form.examples]
    told = [] if shown else re.findall(r"""(?<!\S)["'`]?([.#*_])["'`]?(?=[,;.]?(?:\s|$))""", text)
    signs = list(dict.fromkeys([*"".join(shown), *sought, *told]))
    if not sought and says(_OF_LETTERS, text) and all(map(str.isalpha, signs)):
        is_upper = says("capital|upper", text) or "".join(signs).isupper()
        signs = [*("CAT" if is_upper else "cat")]
        form.marks.add("letters in lines")
    if signs and all(len(one) == 1 for one in signs) and (sought or len(signs) < 6):
        form.limits = [one for one in signs if one.isalpha() and one in sought and (
            all(it.count(one) == 1 for it in shown) if shown else says("start|exit|goal", text))]
        form.words = [one for one in signs if one not in form.limits]
        form.words += ["."] * (len(form.words) < 2 and "." not in form.words)
        form.marks.add("text grid")


def word_in(rows: list[str], form: Form, tape: Tape) -> str:
    """Return some letters that follow each other in a grid, also over the end of a line."""
    line = tape.pick((form, "way"), ["".join(rows), "".join(map("".join, zip(*rows))),
                                     "".join(row[at:at + 1] for at, row in enumerate(rows))])
    start = tape.pick((form, "start"), range(max(1, len(line) - 2)))
    return line[start:][:tape.pick((form, "letters"), (2, 3, 3, 4, 5))][
        ::tape.pick((form, "direction"), (1, 1, -1))]


def text_grid(form: Form, tape: Tape) -> list[str]:
    """Return one. Most squares have the same sign, or no way would lead through a maze."""
    rows, width = (tape.pick((form, side), range(1, 2 + min(5, tape.longest)))
                   for side in ("rows", "width"))
    width = max(width, len(form.limits))
    usual = next((one for one in ". 0" if one in form.words), form.words[0])
    squares = [tape.pick((form, "square"), [*form.words, *[usual] * (tape.style % 4)])
               for _ in range(rows * width)]
    free = list(range(len(squares)))
    for sign in form.limits:
        squares[free.pop(tape.pick((form, sign), range(len(free))))] = sign
    return ["".join(squares[at:at + width]) for at in range(0, len(squares), width)]
