"""Reads yahtzee.py to see which of its lines belong to which category."""

import ast
from collections.abc import Iterator

from rules import CATEGORIES

from autograder.api import Student

FILE = "yahtzee.py"


def excused_lines(student: Student) -> set[int]:
    """Return the lines that may stay unrun only because of a mistake that already cost points."""
    failing = {name for name in CATEGORIES if not student.passed(name.lower())}
    roots = set() if student.passed("add_values") else {"add_values"}
    if failing or not student.passed("invalid_category"):
        roots.add("calculate_score")
    if not roots:
        return set()
    tree = student.tree(FILE)
    defined = {getattr(node, "name", None): node for node in tree.body}
    tables = [node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    lines: set[int] = set()
    pending, seen = [defined[name] for name in roots if name in defined], set(roots)
    while pending:
        for node in _in_play(pending.pop(), failing):
            lines.add(getattr(node, "lineno", 0))
            if isinstance(node, ast.Name) and node.id not in seen:
                seen.add(node.id)
                pending += [defined[node.id]] if node.id in defined else [
                    table for table in tables if node.id in _names(table)
                ]
    return lines


def _in_play(node: ast.AST, failing: set[str]) -> Iterator[ast.AST]:
    """Walk code, leaving out what follows a return, and the branches of right categories."""
    yield node
    for field, value in ast.iter_fields(node):
        if isinstance(node, ast.If) and field == "body" and isinstance(node.test, ast.Compare):
            named = _names(node.test) & set(CATEGORIES)
            if named and not named & failing and isinstance(node.test.ops[0], ast.Eq):
                continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _in_play(child, failing)
            if isinstance(child, ast.Return):
                break


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
