"""What beginners write in place of an expression, and what is right on most inputs."""

import ast
import copy
from collections.abc import Iterator
from functools import cache

# A capital letter stands for any expression.
_OTHER_END = {
    "A.append(B)": ["A.insert(0, B)"], "A.remove(B)": ["A.pop()"], "A.pop(B)": ["A.pop()"],
    "A.pop()": ["A.pop(0)"]}
_SHORTCUTS = {
    "A is None": ["not A"], "A is not None": ["bool(A)"], "A.get(B, C)": ["A.get(B) or C"],
    "A.startswith(B)": ["B in A"], "A.endswith(B)": ["B in A"],
    "A.removeprefix(B)": ["A.replace(B, '')", "A.lstrip(B)"],
    "A.removesuffix(B)": ["A.replace(B, '')", "A.rstrip(B)"],
    "A.replace(B, C)": ["A.replace(B, C, 1)"],
    "A.split().count(B)": ["A.count(B)", "A.lower().split().count(B.lower())"],
    "sorted(A) == sorted(B)": [
        "len(A) == len(B) and set(A) == set(B)", "len(A) == len(B) and sum(A) == sum(B)",
        "sum(map(ord, A)) == sum(map(ord, B)) and len(A) == len(B)"],
}
_KINDS = {"function": _OTHER_END, "shortcut": _SHORTCUTS}


def shortcuts(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """Yield each kind of edit, and the code that would stand in place of the node."""
    for kind, table in _KINDS.items():
        for pattern, others in table.items():
            parts: dict[str, ast.AST] = {}
            if _matches(_parsed(pattern), node, parts):
                yield from ((kind, _filled(_parsed(one), parts)) for one in others)


@cache
def _parsed(code: str) -> ast.expr:
    tree = ast.parse(code, mode="eval").body
    for node in ast.walk(tree):
        vars(node).pop("lineno", None)  # it gets the place of the code that it replaces
    return tree


def _is_blank(node: object) -> bool:
    return isinstance(node, ast.Name) and node.id.isupper()


def _matches(pattern: object, node: object, parts: dict[str, ast.AST]) -> bool:
    """Say whether the code has the pattern's shape. Put what fills each blank into `parts`."""
    if _is_blank(pattern) and isinstance(node, ast.expr) and not isinstance(node, ast.Starred):
        parts[getattr(pattern, "id")] = node
        return True
    if isinstance(pattern, list) and isinstance(node, list):
        return len(pattern) == len(node) and all(_matches(*pair, parts)
                                                 for pair in zip(pattern, node))
    if isinstance(pattern, ast.AST) and type(pattern) is type(node):
        return all(_matches(value, getattr(node, name), parts)
                   for name, value in ast.iter_fields(pattern))
    return pattern == node


def _filled(code: ast.expr, parts: dict[str, ast.AST]) -> ast.expr:
    return copy.deepcopy(code, {id(one): parts[getattr(one, "id")]
                                for one in ast.walk(code) if _is_blank(one)})
