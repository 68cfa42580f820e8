"""Finds the statements of a notebook that can matter to some of its names. In doubt, all do."""

import ast
import functools
import re
from collections import Counter

from .program import changed_names
from .scopes import Definition, bound_names, used_names, walk_scope

# With one of these, anything may depend on anything.
_UNSEEN = re.compile(r"\b(globals|locals|vars|eval|exec|setattr|open|read_\w+|load\w*|genfromtxt"
                     r"|Path|os|sys|random|sqlite3)\b")
# Called for what they show or how long they take, these leave nothing for a function to find.
_ONLY_SHOW = {"plt", "pyplot", "sns", "time", "sleep", "pprint", "display"}


def statements_for(tree: ast.Module, names: frozenset[str]) -> list[ast.stmt]:
    """Return the statements to run so that `names` are as the whole notebook leaves them."""
    facts = {one: _facts(one) for one in tree.body}
    bindings = Counter(name for bound, _, _ in facts.values() for name in bound)
    imported = {name for one in tree.body for name in _imports(one)}
    if "*" in imported:
        return tree.body
    defined = {one.name for one in tree.body if isinstance(one, Definition)}
    # Using a function or a module changes nothing in it. Using anything else may.
    constant = imported | {name for name in defined if bindings[name] == 1}
    needed, kept = set(names), set[ast.stmt]()
    while True:
        state = needed & bindings.keys() - constant
        while more := {one.name for one in tree.body if isinstance(one, Definition)
                       and one.name not in state and not state.isdisjoint(facts[one][2])}:
            state |= more  # a call of such a function may change the state
        new = [one for one, (bound, changed, used) in facts.items() if one not in kept and (
            needed & (bound | changed) or state & used or _sets_up(one, imported))]
        if not new:
            break
        kept.update(new)
        for one in new:  # after `other = table`, a change to either is a change to both
            needed.update(*facts[one])
    work = (one for one in kept if not isinstance(one, ast.Import | ast.ImportFrom))
    if any(_UNSEEN.search(ast.unparse(one)) for one in work):
        return tree.body
    return [one for one in tree.body if one in kept]


@functools.lru_cache(maxsize=2000)
def _facts(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """Return what a statement binds, what it may change, and what it mentions."""
    outer = {name for node in ast.walk(statement) if isinstance(node, ast.Global)
             for name in node.names}
    deleted = {node.id for node in walk_scope([statement])
               if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del)}
    bound = bound_names([statement]) | _imports(statement) | outer | deleted
    changed = changed_names([statement])
    if isinstance(statement, Definition):
        changed &= used_names([statement])  # not its own locals
    return bound, changed, used_names([statement]) | outer


def _imports(statement: ast.stmt) -> set[str]:
    return {node.asname or node.name.partition(".")[0] for node in walk_scope([statement])
            if isinstance(node, ast.alias)}


def _sets_up(statement: ast.stmt, imported: set[str]) -> bool:
    """Say whether it may change a library, as `np.seterr(...)` does, or decorates a function."""
    match statement:
        case ast.ImportFrom("__future__"):
            return True
        case ast.Expr(ast.Call(target)) | ast.Assign([ast.Attribute() | ast.Subscript() as target]):
            return bool(used_names([target]) & imported - _ONLY_SHOW)
    return bool(getattr(statement, "decorator_list", ()))
