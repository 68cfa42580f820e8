"""Steps that an earlier one leaves open: a move after a win, a tree's shape after a removal."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ...cases.case import Case
from .stated import says
from .target import Program, changes_its_object, name_of, names_in

WINNING = r"(win(ner|s|ning)?|won)(_|$)"
_AFTER_A_GAME = r"\b(is|was|has|already|after|once) (\w+ ){0,2}(over|ended|finished|been won)\b"
_AN_END = f"{WINNING}|over|finished|ended|state|status"
_A_MOVE = r"move|play|place|drop|mark"
_NAMES_A_NEIGHBOUR = r"successor|predecessor|(left|right).?most|(left|right) (sub.?tree|child)"
_SHOWS_A_SHAPE = "height|depth|p(re|ost).?order|level|root|lea(f|ves)|balanc"


def before_last_moves(program: Program, case: Case) -> Iterator[Case]:
    """Yield each game up to its last move. It asks who has won at its start, and at its end.

    If the two answers differ, that move came after the end, and a student may refuse it.
    """
    for verdict, move in _unchecked_moves(program):
        moves = [(at, found[1]) for at, step in enumerate(case.steps)
                 if (found := re.search(rf"(\w+)\.{move}\(", step))]
        for game, last in {game: at for at, game in moves}.items():
            first = min(at for at, one in moves if one == game)
            asked = f"{game}.{verdict}()"
            played = [one for one in case.steps[first:last] if not one.endswith(f".{verdict}()")]
            if played:
                yield replace(case, steps=(*case.steps[:first], f"nobody = {asked}", *played,
                                           f"{asked} == nobody"))


def shows_an_open_shape(program: Program, earlier: list[str], variable: str, method: str) -> bool:
    """Say whether a step shows which neighbour took the place of a search tree's removed key."""
    return says(_SHOWS_A_SHAPE, method) and _leaves_shape_open(program) and any(
        says(rf"\b{variable}\.(remove|delete|discard)", step) for step in earlier)


@cache
def _leaves_shape_open(program: Program) -> bool:
    sides = {name_of(one).lstrip("_") for one in program.nodes if isinstance(one, ast.Attribute)}
    return {"left", "right"} <= sides and not says(_NAMES_A_NEIGHBOUR, program.text)


@cache
def _unchecked_moves(program: Program) -> list[tuple[str, str]]:
    """Return what tells whether a game is won, and each move that never asks."""
    found: list[tuple[str, str]] = []
    for kind in () if says(_AFTER_A_GAME, program.text) else program.classes.values():
        methods = program.methods(kind).values()
        verdicts = [one.name for one in methods if says(WINNING, one.name) and not (
            one.args.args[1:] or one.decorator_list or changes_its_object(one)
            or {"print", "random"} & names_in(one)) and " == " in ast.unparse(one)]
        found += [(verdict, one.name) for verdict in verdicts[:1] for one in methods
                  if says(_A_MOVE, one.name) and one.args.args[1:] and changes_its_object(one)
                  and not any(says(_AN_END, name) for name in names_in(one))]
    return found
