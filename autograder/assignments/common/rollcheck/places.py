"""Finds a definition in a student's file, so that the class report can mark it."""

import ast

from autograder.api import Place, Student


def definition(student: Student, file: str, *names: str) -> ast.stmt | None:
    """Return the function or class at a path of names, if there is exactly one."""
    body, found = student.tree(file).body, []
    for name in names:
        found = [node for node in body
                 if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name]
        if len(found) != 1:
            return None
        body = found[0].body
    return found[0]


def mark(student: Student, file: str, *names: str) -> tuple[Place, ...]:
    """Return a mark, with no text for the student, at a definition."""
    node = definition(student, file, *names)
    return (Place(file, node.lineno, function=names[-1]),) if node else ()
