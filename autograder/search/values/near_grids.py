"""Grids that are in order, which chance seldom makes, and those that break just one rule."""

from typing import Any

from ..forms import Form
from ..tape import Tape

SOLVED_SUDOKU = [[(3 * row + row // 3 + column) % 9 + 1 for column in range(9)] for row in range(9)]


def swapped(grid: list[list[Any]], form: Form, tape: Tape) -> list[list[Any]]:
    """Swap two rows or two neighbours, or move numbers so that each line keeps its sum."""
    is_turned = tape.sometimes((form, "turned"), 0.5)
    rows = _turned(grid) if is_turned else grid
    at = tape.pick((form, "row"), range(len(rows)))
    column = tape.pick((form, "column"), range(len(rows[at])))
    way = tape.pick((form, "way"), ("rows", "cells", "sums"))
    if way == "rows":
        rows[at - 1], rows[at] = rows[at], rows[at - 1]
    elif way == "cells":
        rows[at][column - 1], rows[at][column] = rows[at][column], rows[at][column - 1]
    else:
        corners = [(rows[at - up], column - left, 1 if up == left else -1)
                   for up in (0, 1) for left in (0, 1)]
        known = sum(rows, [])
        if all(type(row[to]) is int and row[to] + step in known for row, to, step in corners):
            for row, to, step in corners:
                row[to] += step
    return _turned(rows) if is_turned else rows


def fallen(grid: list[list[Any]]) -> list[list[Any]]:
    """Return a board on which no piece has an empty square below it."""
    return _turned([sorted(column, key=lambda one: not is_blank(one)) for column in _turned(grid)])


def is_blank(square: object) -> bool:
    """Say whether a square of a board holds nothing."""
    return not str(square).strip(" ._-0")


def _turned(grid: list[list[Any]]) -> list[list[Any]]:
    return list(map(list, zip(*grid)))
