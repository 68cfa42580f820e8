"""Finds functions that nothing calls, which cost points where every statement must run."""

import ast
from collections.abc import Iterable

from ..feedback.finding import Finding
from ..source.file import Source
from ..source.program import main_program, reachable
from ..source.scopes import Function


def unused_functions(
    source: Source, uploaded: Iterable[Source], called: Iterable[str]
) -> list[Finding]:
    """`called` holds the names that the checks use. The student's own tests count as callers."""
    users = [*main_program(source.tree), *(one.tree for one in uploaded if one.name != source.name)]
    named = {getattr(node, field, None) for user in users for node in ast.walk(user)
             for field in ("id", "attr", "name")}
    used = reachable(source.tree, [*called, *filter(None, named)])
    return [
        Finding(f"Nothing that is graded calls {node.name}, so its lines never run. That costs "
                "points on Gradescope.", places=(source.place(node.lineno),),
                hint="call it where it is needed, or delete it.")
        for node in source.tree.body
        if isinstance(node, Function) and node.name not in used and not node.decorator_list]
