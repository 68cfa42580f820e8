"""The structure rule: a helper that is really used, and no main program."""

import ast
from collections.abc import Sequence

from ...feedback.finding import Finding
from ...feedback.text import one_line
from ...feedback.topics import Topic
from ..file import Source, at_places
from ..program import main_program, reachable
from ..scopes import Definition, Function, bound_names, used_names, walk_scope
from .verdict import Verdict, failure, success


def judge_structure(sources: Sequence[Source], required: Sequence[str]) -> Verdict:
    used = [name for source in sources for name in _used_helpers(source.tree, required)]
    # A notebook's cells are there for trying things out.
    main = [source.place(statement.lineno) for source in sources if not source.is_notebook
            for statement in main_program(source.tree)]
    if used and not main:
        return success(
            f"You use a helper of your own ({one_line(used[0])}) and have no main program."
        )
    findings = []
    if main:
        findings.append(at_places(Finding(
            "This code is outside every function, so it is a main program:",
            hint="delete that code, or move it to a separate file where you try things out. If it "
                 "belongs to a function, indent it.",
            topic=Topic("main_program", "main program"),
        ), main))
    if not used:
        findings.append(_no_helper(sources, required))
    return failure(*findings, credit=1 - len(findings) / 2)


def _no_helper(sources: Sequence[Source], required: Sequence[str]) -> Finding:
    callers = " or ".join(required)
    unused = [source.place(node.lineno) for source in sources for node in source.tree.body
              if isinstance(node, Function) and node.name not in required]
    lines = [f"No helper function of your own is used by {callers}."]
    if len(required) > 1:
        lines.append("A required function does not count as a helper.")
    if unused:
        lines.append("No call leads from there to these functions:")
    hint = f"move one step of the work into a function of its own, and call it from {callers}."
    topic = Topic("no_helper", "no helper")
    return at_places(Finding("\n".join(lines), hint=hint, topic=topic), unused)


def _used_helpers(tree: ast.Module, required: Sequence[str]) -> list[str]:
    live = reachable(tree, required)
    helpers = _function_names(tree.body) & live
    for function in walk_scope(tree.body):
        if isinstance(function, Function) and function.name in live:
            outside = [part for part in function.body if not isinstance(part, Definition)]
            helpers |= _function_names(function.body) & used_names(outside)
    return sorted(helpers - set(required))


def _function_names(body: list[ast.stmt]) -> set[str]:
    """Return the names of the functions, and of the classes with methods, that a body defines."""
    names = set()
    for node in walk_scope(body):
        if isinstance(node, Definition):
            if any(isinstance(part, Function) for part in ast.walk(node)):
                names.add(node.name)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            names |= bound_names(node.targets)
    return names
