"""Tells a class's attributes that belong to the task from those that are its inner workings."""

import ast
import re
from collections import defaultdict

from ....search.task.implied_methods import assigned_methods, settable
from ....source.scopes import Definition, Function, bound_names
from .outline import Solution, is_field
from .project import Project


def owed_attributes(project: Project) -> dict[str, dict[str, bool]]:
    """Return `attributes_of` each class whose objects a check may meet, by the class's name."""
    others = [(kind, one) for one in project.solutions
              for kind in [*one.imported_classes, *one.given] if isinstance(kind, ast.ClassDef)]
    own = [(kind, one) for one in project.solutions for kind in one.classes]
    return {kind.name: attributes_of(kind, solution) | {
        name: True for base in filter(project.is_provided, solution.family(kind))
        for name in attributes_of(base, solution)}
        for kind, solution in others + own if not solution.is_error(kind)}


def attributes_of(kind: ast.ClassDef, solution: Solution) -> dict[str, bool]:
    """Return each public attribute of a class's objects, and whether students owe it."""
    family = solution.family(kind)
    inside = [node for one in family for node in ast.walk(one)]
    values: dict[str, list[ast.expr | None]] = defaultdict(list)
    for node in inside:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for part in (part for target in targets for part in getattr(target, "elts", [target])):
                if name := _of_self(part):
                    values[name].append(node.value)
    fields = [ast.unparse(node.target) for one in family for node in one.body
              if isinstance(node, ast.AnnAssign) and is_field(node, one)]
    told = "\n".join(ast.get_docstring(node) or "" for node in [solution.tree, *inside]
                     if isinstance(node, ast.Module | Definition))
    given = {*fields, *(arg.arg for node in inside if isinstance(node, Function)
                        and node.name == "__init__" for arg in node.args.args)}
    code = list(ast.walk(solution.tree))
    given |= {name for one in family for name in settable(one, code)}
    cursors = {_of_self(part) for node in inside if getattr(node, "name", "") == "__next__"
               for part in ast.walk(node)}  # a student's iterator may count in any of these
    filled = {node.value.func.value for node in inside if isinstance(node, ast.Expr)
              and isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute)}
    read = {_of_self(node) for node in inside
            if isinstance(getattr(node, "ctx", None), ast.Load) and node not in filled}
    if not any(isinstance(node, ast.Return | ast.Yield) and node.value
               or getattr(node, "id", "") == "print" for node in inside):
        read = set()  # no method tells anything, so the attributes are all that can be seen
    read |= {node.attr for one in solution.functions for node in ast.walk(one)
             if isinstance(node, ast.Attribute)
             and any(map(_is_structure, values.get(node.attr, ())))}
    positions = {_of_self(part) for node in inside if isinstance(node, ast.Subscript)
                 for part in ast.walk(node.slice)}

    def is_named(name: str) -> bool:
        return bool(re.search(rf"(?is)[.`]{name}\b|\b{name}\W+attribute|\battributes?\b[^.]*"
                              rf"\b{name}\b|\n\s*{name}( \(.*?\))?(:| -)", told))

    def is_owed(name: str) -> bool:
        if name in cursors:
            return is_named(name)
        if name in given or is_named(name):
            return True
        if name not in read:  # No method shows it, so it is there to be seen.
            return True
        is_plain = name not in positions and not any(map(_is_structure, values[name]))
        return is_plain and bool(re.search(rf"(?i)\b{name.replace('_', '[_ ]')}\b", told))

    # Such as a counter of objects. A constant in capitals is never compared.
    shared = [name for one in family for node in one.body
              if isinstance(node, ast.Assign | ast.AnnAssign) and not is_field(node, one)
              for name in sorted(bound_names([node])) if not name.isupper()]
    shown = {getattr(node, "attr", getattr(node, "id", "")) for node in code
             if isinstance(getattr(node, "ctx", None), ast.Load) and node not in filled}
    changed = {node.attr for node in inside if isinstance(node, ast.Attribute)
               and (node in filled or isinstance(node.ctx, ast.Store))}
    owed = {name: is_named(name) or name in changed - shown for name in shared}
    for method in (method for one in family for method in assigned_methods(one)):
        owed.pop(method.name, None)
    owed |= {name: is_owed(name) for name in [*fields, *values]}
    return {name: owed[name] for name in owed if name[0] != "_"}


def named_attributes(error: ast.ClassDef, solution: Solution) -> list[str]:
    """Return those of an error that its docstring calls attributes. Its message is free."""
    told = ast.get_docstring(error) or ""
    return [name for name in attributes_of(error, solution) if re.search(
        rf"(?is)\b(attribute|store|keep|carr|has|with).*\b{name}\b|\b{name}\W+attribute", told
    ) and name not in ("message", "msg")]


def _of_self(node: ast.AST) -> str:
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
    return ""


def _is_structure(value: ast.expr | None) -> bool:
    match value:
        case ast.Call(function):
            name = ast.unparse(function).rpartition(".")[2]
            return name.lstrip("_")[:1].isupper() or name.endswith(("list", "dict", "set", "deque"))
        case ast.Constant(None):  # as for the root of an empty tree
            return True
        case ast.BinOp(left):
            return _is_structure(left)
    return isinstance(value, ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp)
