"""What a docstring lets students rely on, read as Python: "0 <= k < len(xs)", "s has a digit"."""

import ast
import contextlib
import re
import warnings
from collections.abc import Collection, Iterator
from typing import Any

from ..forms import Form
from ..task.stated import THOUSANDS, says
from .assumed_phrases import QUOTED
from .assumptions import (
    CONDITIONAL, FIRMLY, Statement, in_sentences, is_a_promise, is_firm, split_sentences,
    statements,
)
from .false_limits import AN_ASIDE, AN_EXAMPLE
from .stated_marks import mark
from .statement_reader import Reader, kind_of

FUNCTIONS = "len abs min max sum all any set sorted range int str list round".split()
_LOOSELY = r"require|\bwhere\b|\bmust\b|always|\($|[:,] $"
_OF_TYPES = ("you|there|assume|precondition|that|this|it|the|an?|is|are|will|always|be|both|all"
             "|and|of|or|input|argument|given|int|integer|float|number|str|string|list|dict\\w*")
_READ_ELSEWHERE = (r"sorted|order|\bvalid|well.formed|(same|equal) (length|size|number)|overlap"
                   r"|square|rectang|exists|majority|permutation|\bformat|\ba word")
_OF_OUTCOMES = r"""["']|true|false|[<>].*\).*\(.*[<>]"""  # as in: return "up" (n > 0)
_TOKEN = re.compile(rf"{QUOTED}|\d+(?:\.\d+)?|\.?[A-Za-z_]\w*|[<>=!]=|\*\*|//|\S")
_ORDERS = ast.Lt | ast.LtE | ast.Gt | ast.GtE | ast.NotEq
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "=<": "<=", "`": "", r"(?<=\d)\^": "**",
              THOUSANDS: "", r"\b(\w+) \((?:an? \w+,? )?([<>]=? -?\d+)\)": r"\1 (\1 \2)",
              r"\b(\w+) is a list of (?:int|integer|number|float)s ([<>]=? -?\d+)":
              r"assume all(one \2 for one in \1)",
              r"\b(\w+)(?:,| is) an? (?:int|integer|float|number),? (?=[<>])": r"\1 "}


def preconditions(text: str, named: dict[str, Form], constants: dict[str, Any], is_the_task: str,
                  only_answers: bool) -> Iterator[tuple[ast.expr, bool]]:
    """Yield each test of the inputs, and whether it is firm. See `statements` for the rest."""
    for old, new in _SPELLINGS.items():
        text = re.sub(old, new, text)
    asked = [one for name, form in named.items() if form.prompt and "typed" in form.marks
             for one in _of_a_prompt(name, form.prompt, text)]
    for one in [*asked, *statements(text, named, is_the_task, only_answers)] if named else ():
        for form in (named[name] for name in one.meant if not one.is_waived):
            if form.kind in ("str", "list", "tuple") and "file" not in form.marks:
                mark(form, one.words)
        yield from ((test, one.is_firm and is_sure) for code, is_sure in _in_python(one, named)
                    for test in _tests_in(code, named, constants))
    for sentence in split_sentences(text) if named else ():
        if says(f"{AN_ASIDE}|^{AN_EXAMPLE}", sentence):
            continue
        for start, end, test in _expressions(_spread(sentence, named), named, constants):
            is_order = all(isinstance(one, _ORDERS) for one in ast.walk(test)
                           if isinstance(one, ast.cmpop)) and isinstance(test, ast.Compare)
            if not says(CONDITIONAL, start) and not says(r"^ is false|^ ?== false", end) and (
                says(FIRMLY, start) and not says(r"\b(the|each|every|all|any|no) $", start)
                or is_order and (not start + end or says(_LOOSELY, start))
            ):
                yield test, is_firm(start, text)


def _of_a_prompt(name: str, prompt: str, text: str) -> Iterator[Statement]:
    """Yield the prompt's own words, and what the task puts in brackets after it."""
    yield Statement(prompt.strip(" :?>"), [name], False, False)
    for words in re.findall(rf'"{re.escape(prompt)}" \((an? [^)]*)\)', text):
        yield Statement(words, [name], True, False)


def unread_promises(text: str, forms: list[Form], constants: dict[str, Any]) -> Iterator[str]:
    """Yield each sentence that lets students rely on something, and that gives no test."""
    named = {one.name: one for one in forms}
    for sentence in split_sentences(in_sentences(text, forms)):
        rest = re.sub(rf"(?i)\b({_OF_TYPES}|{'|'.join(named)})s?\b|'s|\W", "", sentence)
        if rest and is_a_promise(sentence) and not says(_READ_ELSEWHERE, sentence) and not [
            *preconditions(sentence, named, constants, "^$", False)
        ]:
            yield sentence.removeprefix("Precondition: ")


def _in_python(statement: Statement, named: dict[str, Form]) -> Iterator[tuple[str, bool]]:
    words, meant, is_trusted, _, is_waived = statement
    yield from Reader(named).tests(words, meant, is_trusted, is_waived)
    for loop in re.finditer(r"(\S+) (?:holds |is true )?for (?:each|every|all) (?:\w+ )?(\w+) in "
                            r"(\w+)", words) if says(FIRMLY, words) else ():
        yield loop.expand(r"all(\1 for \2 in \3)"), True
    wholes = [name for name, form in named.items() if kind_of(form) in ("str", "list")]
    if says(r"valid (index|position)", words) and wholes:
        yield from ((f"0 <= {one} < len({wholes[0]})", True) for one in meant if one not in wholes)


def _spread(sentence: str, named: Collection[str]) -> str:
    """Write "1 <= a, b <= 9" once for each name."""
    name, end = rf"\b(?:{'|'.join(named)})\b", r"(?:-?\d+|[A-Z][A-Z_]+)\b"
    return re.sub(rf"((?:{end} <=? )?)({name}(?:, {name})+)( [<>]=? {end})", lambda it: (
        " and ".join(it[1] + one + it[3] for one in it[2].split(", "))), sentence)


def _expressions(sentence: str, named: Collection[str],
                 constants: dict[str, Any]) -> Iterator[tuple[str, str, ast.expr]]:
    """Yield the longest tests that a sentence holds, each with the text before and after it."""
    own = re.findall(r"\bfor (\w+) in|\[([ij])\]", sentence)
    known = {*named, *constants, *FUNCTIONS, *sum(own, ()), *"and or not in for".split()}
    tokens, at = list(_TOKEN.finditer(sentence)), 0
    while at < len(tokens):
        last = next((to for to in range(at, len(tokens)) if tokens[to][0].isidentifier()
                     and tokens[to][0] not in known), len(tokens))
        for to in range(min(last, at + 60), at + 2, -1):
            start, end = tokens[at].start(), tokens[to - 1].end()
            if tests := _tests_in(sentence[start:end], named, constants):
                start += sentence[start] == "(" and not says(_OF_OUTCOMES, sentence)
                yield from ((sentence[:start], sentence[end:], one) for one in tests)
                at = to - 1
                break
        at += 1


def _tests_in(code: str, named: Collection[str], constants: dict[str, Any]) -> list[ast.expr]:
    """Return the parts of a conjunction, with the constants written out."""
    if found := re.search(r"\b(\w+)\[([ij])\]", code):  # for every i, if that is no input
        code = code if found[2] in named else (
            f"all({code} for {found[2]} in range(len({found[1]})))")
    code = _TOKEN.sub(lambda it: repr(constants[it[0]]) if it[0] in constants.keys() - {*named}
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
