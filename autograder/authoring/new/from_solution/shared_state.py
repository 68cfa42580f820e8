"""Finds functions that work on the same global variable. No one call shows what those do."""

import ast
from dataclasses import dataclass

from ....search.task.stated import says
from ....search.task.target import answers
from ....source.scopes import Function, bound_names, outer_names, used_names
from .outline import Solution, prose
from .promises import changed_names

_A_CACHE = r"cache|memo|known|seen|computed|lookup"
_REMEMBERS = r"global|(each|every|first|next|earlier|previous) call|so far|how many times"


@dataclass(frozen=True)
class Group:
    """`variables` are those that the functions share, and `owed` those that students must have."""

    functions: list[Function]
    variables: list[str]
    owed: list[str]


def groups_in(solution: Solution) -> list[Group]:
    """Return each set of functions that must be checked together."""
    tops = bound_names(one for one in solution.tree.body
                       if isinstance(one, ast.Assign | ast.AnnAssign))
    code = {one: solution.with_helpers(one, solution.tree.body) for one in solution.functions
            if not solution.lesson}
    changed = {name for parts in code.values() for one in parts for name in (
        outer_names(one.body) & bound_names(one.body)
        | changed_names(one, solution) & used_names([one])) & tops
        if not says(_A_CACHE, name) and one.name not in used_names(one.body)}  # or it is a memo
    changed = {name for name in changed if not all(
        _sets_it_first(one, name) for parts in code.values() for one in parts)}
    uses = {one: changed & used_names(parts).union(*(outer_names(it.body) for it in parts))
            for one, parts in code.items()}
    sets: list[set[str]] = []
    for names in filter(None, uses.values()):
        sets = [*(one for one in sets if not one & names),
                names.union(*(one for one in sets if one & names))]
    found = []
    for names in sets:
        functions = [one for one in uses if uses[one] & names]
        told = prose(solution.tree, *functions)
        public = sorted(name for name in names if name[0] != "_")
        owed = [name for name in public if not any(map(answers, functions)) or says(
            rf"(global|variable|list|dict\w*|set) `?{name}\b|`{name}`|\b{name} (list|dict)", told)]
        if functions[1:] or owed or says(_REMEMBERS, told):
            found.append(Group(functions, public, owed))
    return found


def _sets_it_first(function: Function, name: str) -> bool:
    """Say whether nothing that earlier calls left in a variable can matter to a function."""
    for node in function.body:
        if name in used_names([node]) | bound_names([node]):
            return isinstance(node, ast.Assign) and name not in used_names([node]) and bool(
                name in used_names(function.body))
    return True
