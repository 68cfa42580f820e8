"""Reads what a docstring promises of an answer's type, and of an error's message."""

import ast
import re

from ....search.task.stated import says
from ....search.task.target import docstring_of, name_of, names_in, returned_function, tuple_fields
from ....source.scopes import Definition, Function, bound_names, walk_scope
from .outline import Solution, prose

_IN_ORDER = (r"(?<!any )\b((sorted|ordered)(?! (list|array|sequence|tuple))"
             r"|(in|by) (?!any )(\w+ ){0,2}order|alphabetical\w*|(a|de)scending)\b")
_WHOLE = r"\breturns? [^.:@]*\bas an? int(eger)?\b|\bnot (as )?a float"
_NO_ANSWER = r"(must|should) return (none|nothing)|(do|must|should) ?(not|n't) return anything"


def questions_for(function: Function, solution: Solution) -> dict[str, str]:
    """Return what to ask about each answer, which is called `result`, and what that requires."""
    told, inside = prose(function), list(walk_scope(function.body))
    answers = [one.value for one in inside if isinstance(one, ast.Return) and one.value]
    kind = ast.unparse(function.returns or ast.Name(""))
    if any(isinstance(one, ast.Yield | ast.YieldFrom) for one in inside) or any(
        isinstance(one, ast.GeneratorExp) for one in answers
    ):
        is_said = says(r"generator|\byields?\b", told) and function.name != "__iter__"
        return {"list(result)": "must be a generator"} if is_said else {}
    if says(_IN_ORDER, told) and any(_is_sorted_dict(one, inside) for one in answers):
        return {"list(result)": "must return its keys in the same order as yours"}
    if says(_NO_ANSWER, told) and not answers and function.name[0] != "_":
        return {"result is None": "must return None"}
    if says(_WHOLE, told) and kind in ("", "int") and answers:
        return {"isinstance(result, float)": "must return an int, and no float"}
    if inner := returned_function(function):
        return {f"result.{one.attr}": f"must return a function with the attribute {one.attr}"
                for one in inside if isinstance(one, ast.Attribute)
                and isinstance(one.ctx, ast.Store) and says(rf"\b{one.attr}\b", told)
                and name_of(one.value) == getattr(inner, "name", None) and one.attr[0] != "_"}
    tuples = {name: tuple_fields(getattr(one, "value", one)) for one in solution.tree.body
              for name in bound_names([one])}
    fields = [tuples.get(name_of(one), []) for one in answers]
    return {f"result.{one}": "must return a named tuple" for one in sum(fields[:1], [])
            if all(fields) and says(r"named ?tuple", told)}


def _is_sorted_dict(answer: ast.expr, inside: list[ast.AST]) -> bool:
    values = [answer, *(one.value for one in inside if isinstance(one, ast.Assign)
                        and isinstance(answer, ast.Name) and name_of(one.targets[0]) == answer.id)]
    filled = [loop for loop in inside if isinstance(loop, ast.For) and name_of(answer) in {
        name_of(one.value) for one in ast.walk(loop)
        if isinstance(one, ast.Subscript) and isinstance(one.ctx, ast.Store)}]
    return any((isinstance(one, ast.Dict | ast.DictComp) or name_of(one) in ("dict", "OrderedDict"))
               and any("sorted" in names_in(part) for part in (
                   *getattr(one, "args", ()), *(loop.iter for loop in (
                       *getattr(one, "generators", ()), *filled)))) for one in values)


def quoted_messages(node: Definition, solution: Solution) -> list[str]:
    """Return the messages of its errors that a docstring gives word for word."""
    parts = solution.family(node) if isinstance(node, ast.ClassDef) else [node]
    inside = [one for part in parts for one in ast.walk(part)]
    told = " ".join(" ".join(docstring_of(one) for one in inside
                             if isinstance(one, Definition)).split())
    found = []
    for one in inside:
        match one:
            case ast.Raise(ast.Call(_, [ast.Constant(str(text))])) if text and re.search(
                rf"""(["'`]){re.escape(text)}\1|\b(message|says?):? {re.escape(text)}""", told
            ):
                found.append(text)
    return list(dict.fromkeys(found))
