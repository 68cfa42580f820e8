"""What a docstring lets students rely on, read as Python: "0 <= k < len(xs)", "s has a digit"."""

import ast
import contextlib
import re
import warnings
from collections.abc import Iterator
from typing import Any

from ..task.stated import THOUSANDS, says
from .assumed_phrases import QUOTED, assumed_in, stated_in

FUNCTIONS = "len abs min max sum all any set sorted range int str list round".split()
_FIRMLY = r"assum|precondition|\bpre:|guarantee"
_LOOSELY = r"require|\bwhere\b|\bmust\b|always|\($|[:,] $"
CONDITIONAL = r"\b(if|when|unless|whether|while|until|otherwise|raises?|else)\b"
_TOKEN = re.compile(rf"{QUOTED}|\d+(?:\.\d+)?|\.?[A-Za-z_]\w*|[<>=!]=|\*\*|//|\S")
_ORDERS = ast.Lt | ast.LtE | ast.Gt | ast.GtE | ast.NotEq
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "=<": "<=", "`": "", r"(?<=\d)\^": "**",
              THOUSANDS: "",
              r"\b(\w+)(?:,| is) an? (?:int|integer|float|number),? (?=[<>])": r"\1 "}


def preconditions(text: str, kinds: dict[str, str], constants: dict[str, Any],
                  is_the_task: str) -> Iterator[tuple[ast.expr, str]]:
    """Yield each test of the inputs, with the words before it. `kinds` has their types.

    A sentence that matches `is_the_task` may say what the code is to check or to bring about.
    """
    for old, new in _SPELLINGS.items():
        text = re.sub(old, new, text)
    for sentence in re.split(r"(?<!\.\.)[.;](?: |$)| (?=:\w+[ :])", text) if kinds else ():
        plain = re.sub(f"(?i){CONDITIONAL}.*", "if", sentence.strip())
        cue = re.search(f"(?i){_FIRMLY}", plain)
        is_stated = plain == sentence.strip() and not says(r"\b(return|print)", plain) and (
            not says(is_the_task, plain))
        codes = assumed_in(plain[cue.start():], kinds) if cue else (
            stated_in(plain, kinds) if is_stated else ())
        yield from ((test, plain) for code in codes for test in _tests_in(code, kinds, constants))
        for start, end, test in _expressions(_spread(sentence, kinds), kinds, constants):
            is_order = all(isinstance(one, _ORDERS) for one in ast.walk(test)
                           if isinstance(one, ast.cmpop)) and isinstance(test, ast.Compare)
            if not says(CONDITIONAL, start) and not says(r"^ is false|^ ?== false", end) and (
                says(_FIRMLY, start) and not says(r"\b(the|each|every|all|any|no) $", start)
                or is_order and (not start + end or says(_LOOSELY, start))
            ):
                yield test, start


def _spread(sentence: str, kinds: dict[str, str]) -> str:
    """Write "1 <= a, b <= 9" once for each name."""
    name, end = rf"\b(?:{'|'.join(kinds)})\b", r"(?:-?\d+|[A-Z][A-Z_]+)\b"
    return re.sub(rf"((?:{end} <=? )?)({name}(?:, {name})+)( [<>]=? {end})", lambda it: (
        " and ".join(it[1] + one + it[3] for one in it[2].split(", "))), sentence)


def _expressions(sentence: str, kinds: dict[str, str],
                 constants: dict[str, Any]) -> Iterator[tuple[str, str, ast.expr]]:
    """Yield the longest tests that a sentence holds, each with the text before and after it."""
    own = re.findall(r"\bfor (\w+) in|\[([ij])\]", sentence)
    known = {*kinds, *constants, *FUNCTIONS, *sum(own, ()), *"and or not in for".split()}
    tokens, at = list(_TOKEN.finditer(sentence)), 0
    while at < len(tokens):
        last = next((to for to in range(at, len(tokens)) if tokens[to][0].isidentifier()
                     and tokens[to][0] not in known), len(tokens))
        for to in range(min(last, at + 60), at + 2, -1):
            start, end = tokens[at].start(), tokens[to - 1].end()
            if tests := _tests_in(sentence[start:end], kinds, constants):
                yield from ((sentence[:start], sentence[end:], one) for one in tests)
                at = to - 1
                break
        at += 1


def _tests_in(code: str, kinds: dict[str, str], constants: dict[str, Any]) -> list[ast.expr]:
    """Return the parts of a conjunction, with the constants written out."""
    if found := re.search(r"\b(\w+)\[([ij])\]", code):  # for every i, if that is no input
        code = code if found[2] in kinds else (
            f"all({code} for {found[2]} in range(len({found[1]})))")
    code = _TOKEN.sub(lambda it: repr(constants[it[0]]) if it[0] in constants.keys() - kinds
                      else it[0], code)
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        whole = ast.parse(code, mode="eval").body
        is_all = isinstance(whole, ast.BoolOp) and isinstance(whole.op, ast.And)
        parts: list[ast.expr] = getattr(whole, "values") if is_all else [whole]
        if all(map(_is_test, parts)) and "__" not in code:
            return [pair for one in parts for pair in _pairs(one)]
    return []


def _is_test(node: ast.expr) -> bool:
    match node:
        case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Constant(int() | float())
                                                       | ast.UnaryOp() | ast.BinOp()]):  # "in 1-9"
            return False
        case ast.BoolOp(_, parts):
            return all(map(_is_test, parts))
        case ast.UnaryOp(ast.Not(), part):
            return _is_test(part)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return says(r"^(all|any|is\w+|startswith|endswith)$", name)
    return isinstance(node, ast.Compare)


def _pairs(test: ast.expr) -> list[ast.expr]:
    """Split `a < b < c`. In `a == b == 4`, each equals the last."""
    if not isinstance(test, ast.Compare):
        return [test]
    sides = [test.left, *test.comparators]
    is_equal = all(isinstance(one, ast.Eq) for one in test.ops) and isinstance(
        sides[-1], ast.Constant)
    return [ast.Compare(sides[at], [sign], [sides[-1 if is_equal else at + 1]])
            for at, sign in enumerate(test.ops)]
