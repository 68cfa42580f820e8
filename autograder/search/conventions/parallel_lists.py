"""Lists whose items belong together by their place: names and scores, or answers and their key."""

import ast
import re
from typing import Any

from ..forms import ITEM, Form
from ..task.constants import Inliner
from ..task.stated import says
from ..task.target import name_of
from .notations import family_of

_LONGEST_TABLE = 40
_ONLY_SOME = r"\b(first|top|fewer|up to|at most|so far|short\w*|longe\w+|missing|unanswered)\b"


def are_parallel(first: Form, second: Form, text: str, code: list[ast.AST]) -> bool:
    """Say whether the task or the code takes two sequences to be equally long."""
    names = {first.as_read.name, second.as_read.name}
    are_lists = "str" not in (first.kind, second.kind)
    if first.kind == second.kind and says(r"(same|equal) (length|size)", text) or are_lists and (
        says(r"\bparallel\b", text) or all(f"{one}[i]" in text for one in names)
        or any(says(rf"\bpermutation of (the )?(\w+ of )?{one}\b", text) for one in names)
    ):
        return True
    return _are_walked_in_step(names, code) or are_lists and _is_one_looked_up(names, code)


def fit_to_table(form: Form, text: str, code: list[ast.AST], constants: dict[str, Any]) -> None:
    """Give a sequence an item for each of a table's, as for weights, months or an answer key."""
    item = form.parts.get(ITEM)
    if not item or form.kind not in ("str", "list", "tuple") or form.patterns or says(
        _ONLY_SOME, text
    ) or form.lengths:
        return
    own = Inliner(one for one in code if isinstance(one, ast.Assign)).values
    for name, table in (own | constants).items():
        names = {form.name, name}
        if not isinstance(table, str | list | tuple) or not 2 < len(table) <= _LONGEST_TABLE or (
            {*map(len, form.examples), form.size or len(table)} != {len(table)}
        ) or not (_are_walked_in_step(names, code) or _is_one_looked_up(names, code)):
            continue
        is_its_key = all(one in item.words for one in table)
        is_a_calendar = isinstance(table[0], str) and len(family_of(list(map(str, table)))) > 6
        if is_its_key and form.kind == "str":
            sign = f"[{re.escape(''.join(item.words))}]"
            near = "".join(f"(?:{f'{re.escape(one)}|' * 3}{sign})" for one in table)
            form.patterns = [f"{near}|(?!){near}|{sign}{{{len(table)}}}"]
            form.marks.add("notation")
        elif form.kind != "str" and (is_its_key or is_a_calendar or "arithmetic" in item.marks):
            form.size, form.key = len(table), [*table] * is_its_key


def _are_walked_in_step(names: set[str], code: list[ast.AST]) -> bool:
    calls = [node for node in code if isinstance(node, ast.Call)]
    if any(names <= {name_of(one) for one in call.args if not isinstance(one, ast.Call)}
           for call in calls if name_of(call) in ("zip", "map")):
        return True
    rests = [{name_of(one.value) for one in call.args
              if isinstance(one, ast.Subscript) and isinstance(one.slice, ast.Slice)}
             for call in calls]
    if names in rests and all(names <= one or names.isdisjoint(one) for one in rests):
        return True
    indexed: dict[str, set[str]] = {}
    for node in code:
        match node:
            case ast.Subscript(ast.Name(whole) | ast.Attribute(_, whole), ast.Name(index)):
                indexed.setdefault(index, set()).add(whole)
            case (ast.For(ast.Tuple([ast.Name(index), _]), source)
                  | ast.comprehension(ast.Tuple([ast.Name(index), _]), source)
                  ) if isinstance(source, ast.Call) and name_of(source) == "enumerate":
                indexed.setdefault(index, set()).update(map(name_of, source.args))
    return any(names <= wholes for wholes in indexed.values()) and not any(
        name_of(call) in ("min", "max") and "len" in map(name_of, ast.walk(call)) for call in calls)


def _is_one_looked_up(names: set[str], code: list[ast.AST]) -> bool:
    """Say whether a place is found in just one, and read in just the other."""
    read, searched, measured = set[str](), set[str](), set[str]()
    for node in code:
        match node:
            case ast.Subscript(ast.Name(whole), ast.Name() | ast.Call()):
                read.add(whole)
            case (ast.Attribute(ast.Name(whole), "index")
                  | ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [ast.Name(whole)])])):
                searched.add(whole)
            case ast.Call(ast.Name("len"), [ast.Name(whole)]):
                measured.add(whole)
    return any(one in read - searched - measured and other in searched - read
               for one in names for other in names - {one})
