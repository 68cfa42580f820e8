"""The words that a solution prints, with `...` for each value, and those that are left free."""

import ast
import copy
import re
from collections.abc import Iterator, Sequence

from ....search.task.stated import says
from ....source.scopes import Definition
from .outline import Solution, prose

_FREE = (r"\b(any|an? (appropriate|suitable|helpful|meaningful)|your own) (error |warning )?message"
         r"|\b(message|error|warning)s? (of your (own|choice|choosing)|in your own words"
         r"|(is|are) up to you)")
_REFUSES = (r"invalid|error|\bmust\b|\bnot?\b|n't|cannot|sorry|please|unknown|unable|try again|oops"
            r"|insufficient|illegal|out of range")


def free_messages(nodes: Sequence[Definition], tops: Sequence[ast.AST], solution: Solution
                  ) -> list[str]:
    """Return the error messages in `tops`, if the docstrings of `nodes` leave their words open."""
    told = prose(solution.tree, *nodes)
    if not says(_FREE, told) or says(r"\b(random|secrets)\b", ast.unparse(solution.tree)):
        return []
    return [text for text in dict.fromkeys(printed_texts(tops, solution, ("print",)))
            if says(_REFUSES, text) and "\n" not in text and text.rstrip(".!") not in told]


def printed_texts(
    tops: Sequence[ast.AST], solution: Solution, callees: Sequence[str] = ("print", "input")
) -> Iterator[str]:
    """Yield each prompt and message."""
    constants = solution.constants(solution.tree)
    for node in (one for top in tops for one in ast.walk(top)):
        match node:
            case ast.Call(ast.Name(callee), [_, *_]) if callee in callees:
                args = [constants.visit(copy.deepcopy(one)) for one in node.args]
                yield from (text for text in map(str.strip, wordings(args))
                            if any(map(str.isalpha, text)))


def wordings(parts: list[ast.expr], between: str = " ") -> list[str]:
    """Return each text that the parts can make."""
    texts = [""]
    for at, part in enumerate(parts):
        match part:
            case ast.Constant(str(text)):
                forms = [text]
            case ast.JoinedStr(values):
                forms = wordings(values, "")
            case ast.BinOp(left, ast.Add(), right):
                forms = wordings([left, right], "")
            case ast.IfExp(_, one, other) | ast.FormattedValue(ast.IfExp(_, one, other)):
                forms = wordings([one]) + wordings([other])
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
                forms = [re.sub(r"\{[^{}]*\}", "...", text)]
            case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
                forms = [re.sub(r"%[-+ ]?[\d.]*[dfsg]", "...", text).replace("%%", "%")]
            case _:
                forms = ["..."]
        texts = [text + between * bool(at) + form for text in texts for form in forms][:8]
    return texts
