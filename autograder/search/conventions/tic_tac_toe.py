"""Finds the inputs that are a board of tic-tac-toe, so that they get positions of real games."""

import re
from collections.abc import Sequence

from ...cases.values import parts
from ..forms import ITEM, NUMBER, Form
from ..task.stated import says
from ..values.near_grids import is_blank

_GAME = r"tic.?tac|noughts"
_OTHER_SIZES = r"\b([4-9nk]) ?(x|×|by|-by-) ?\1\b|any size|ultimate"
_A_BOARD = r"board|grid|state|field|^b |enter (the )?cells"
_A_ROW = r"\b(row|line)"
_BLANKS = (r"""(?:[Ee]mpty|[Bb]lank|[Ff]ree|[Oo]pen)[^.;"']{0,30}["']([ ._-]?)["']"""
           r"""|["']([ ._-]?)["'] (?:for|is|if|means|marks)\b"""
           r"""|\b[Oo]["']?,? (?:or|and) ["']?([ ._-])(?:["']|[.,]? |\.?$)""")


def note_game_piece(form: Form, text: str) -> None:
    """The players are X and O."""
    if form.kind in ("", "str") and not form.parts and not form.examples and re.fullmatch(
        "mark(er)?|symbol|player|piece|token", form.name
    ) and says(_GAME, text) and {*form.words} <= {*"XO ._-", ""} and (
        "arithmetic" not in form.marks or form.kind
    ):
        form.kind, form.words = "one of", ["X", "O"]


def note_board(form: Form, text: str, sought: Sequence[str]) -> None:
    """Give a board its signs. `sought` are the texts that the code compares things with."""
    if not (says(_GAME, text) or {"XXX", "OOO"} <= {*sought}) or says(_OTHER_SIZES, text):
        return
    row = form.parts.get(ITEM, Form())
    is_a_row = "typed" in form.marks and form.least <= 3 and says(
        _A_ROW, f"{form.name} {form.prompt}")
    is_named = says(_A_BOARD, f"{form.name} {form.prompt}") or form.least > 3 and says(
        "cells|squares", form.name)
    if not (is_a_row or is_named) or not _holds_only_signs(form):
        return
    has_rows = form.kind != "str" and (row.kind != "str" or bool(row.parts))
    shown = [[*one] if isinstance(one, str) else [
        sign for part in parts(one) if not isinstance(part, list | tuple)
        for sign in (part if has_rows and row.kind == "str" else [part])] for one in form.examples]
    size = 3 if is_a_row or has_rows else 9
    if form.size in (0, size) and all(len(one) == 9 or is_a_row for one in shown) and (
        signs := _signs(sum(shown, []), text, sought, [*form.walk()])
    ):
        form.signs, form.size = signs, size


def _holds_only_signs(form: Form) -> bool:
    return bool(form.parts) and not form.readings and all(
        one.kind in ("str", "list", "tuple") and NUMBER not in one.parts
        and "isdigit" not in one.marks
        and all(is_blank(word) or {*str(word).upper()} <= {*"XO"} for word in one.words)
        for one in form.walk())


def _signs(shown: list[object], text: str, sought: Sequence[str],
           inside: list[Form]) -> tuple[Sequence[object], ...]:
    """Return what each square shows for each player and when empty, unless the task has others."""
    quoted = "".join(re.findall(r"""["']([XO ._-]{9})["']""", text))
    told = [next((part for part in found.groups() if part is not None), "")
            for found in re.finditer(_BLANKS, text)]
    cross, nought = "xo" if "x" in (*shown, *sought) and "X" not in (*shown, *sought) else "XO"
    blanks = [one for one in shown if one not in (cross, nought)]
    if any(one is not None and not is_blank(one) for one in blanks):
        return ()
    blanks += [None] * any("may be None" in one.marks for one in inside[1:])
    blanks += [*quoted.replace("X", "").replace("O", ""), *told,
               *(one for one in sought if len(one) < 2 and is_blank(one))]
    is_a_text = any(one.kind == "str" and one.parts for one in inside)
    blanks = [one for one in blanks if one or not is_a_text]
    # Code that only compares squares with each other counts on their numbers being there.
    is_numbered = not (blanks or sought or any(one.met for one in inside))
    return cross * 9, nought * 9, "123456789" if is_numbered else (
        [*blanks, "_" if is_a_text else " "][:1] * 9)
