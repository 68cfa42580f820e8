"""Finds what the solution does and no check sees."""

import ast
import re
from collections.abc import Iterator

from ...feedback.text import listing
from ...search.task.target import is_main_guard, name_of, tests_the_rest
from ...search.versions.probes import is_counted
from ...source.file import Source
from ...source.imports import imported_packages
from ...source.scopes import Definition, Function, bound_names, used_names


def unreached(
    source: Source, starter: Source, lines: set[int], decided: set[tuple[int, int, bool]],
    is_script: bool,
) -> Iterator[str]:
    """Yield a sentence for each function, and each branch, that no check runs.

    `decided` has the line and the column of each `if` that ran, with each way that it went.
    """
    uncalled, missed, blocks = list[str](), list[int](), list[list[ast.stmt]]()
    given = {ast.dump(node) for _, node in _functions(starter.tree)} if starter.parses else set()
    for owner, node in _functions(source.tree):
        if ast.dump(node) in given:  # students do not write it
            continue
        if any(getattr(one, "lineno", 0) in lines for one in node.body):
            text = " ".join(ast.get_docstring(one) or "" for one in (node, owner) if one)
            missed += _missed(node.body, lines, set(re.findall(r"\w+", text)))
            blocks.append(node.body)
        elif _is_owed(node) and (not owner or owner.name[0] != "_"):
            uncalled.append(f"{owner.name}.{node.name}" if owner else node.name)
    if is_script:
        blocks.append([one for one in source.tree.body
                       if not isinstance(one, Definition | ast.ImportFrom)])
        missed += _missed(blocks[-1], lines, set())
    if uncalled:
        yield (f"No check calls {listing(uncalled)} of {source.title}. Add a check. If it is no "
               "part of the task, begin its name with _.")
    for line in sorted(missed)[:10]:
        yield f"No check runs {source.where(line)} of {source.title}: {source.place(line).text}"
    owed = [(one, False) for block in blocks for one in _guards(block)]
    owed += [(one, way) for block in blocks for top in block for one in ast.walk(top)
             if isinstance(one, ast.IfExp) for way in (True, False)]
    lacking = {(line, column, not way) for line, column, way in decided} - decided
    for line, way in sorted({(one.lineno, way) for one, way in owed
                             if (one.lineno, one.col_offset, way) in lacking})[:10]:
        yield (f"No check makes the test on {source.where(line)} of {source.title} "
               f"{str(way).lower()}: {source.place(line).text}")
    for part, way in _parts(blocks, decided):
        if (part.lineno, part.col_offset, way) in lacking:
            yield (f"No check makes `{ast.unparse(part)}` {str(way).lower()}, on "
                   f"{source.where(part.lineno)} of {source.title}.")


def _parts(blocks: list[list[ast.stmt]],
           decided: set[tuple[int, int, bool]]) -> Iterator[tuple[ast.expr, bool]]:
    """Yield each part of an `or` or an `and` that is a way of its own into a branch that ran.

    After an `elif`, a part of an `and` often only repeats what the tests above have settled.
    """
    tests = [one for block in blocks for top in block for one in ast.walk(top)
             if isinstance(one, ast.If)]
    later = [one.orelse[0] for one in tests if one.orelse]
    for node in tests:
        if isinstance(node.test, ast.BoolOp):
            way = isinstance(node.test.op, ast.Or)
            if (node.lineno, node.col_offset, way) in decided and (way or node not in later):
                yield from ((part, way) for part in node.test.values)


def unseen(source: Source) -> Iterator[str]:
    """Yield a sentence for each thing that a solution does and no ready-made check can see."""
    names = {name_of(one) for one in source.nodes}
    modules = imported_packages(source.nodes)
    used = used_names(one for one in source.tree.body if isinstance(one, Definition))
    if lambdas := [name for node in source.tree.body if isinstance(node, ast.Assign)
                   and isinstance(node.value, ast.Lambda)
                   for name in sorted(bound_names([node]) - used) if name[0] != "_"]:
        yield f"{listing(lambdas)}: to grade a lambda, write it with `def` and run `new` again."
    if names & {"environ", "getenv"}:
        yield f"No case sets an environment variable, though {source.title} reads one."
    if logs := sorted(modules & {"logging", "warnings"}):
        yield f"What {source.title} tells through {listing(logs)} counts only if it goes to a file."
    if windows := sorted(modules & {"tkinter", "pygame"}):
        yield f"What {source.title} shows through {listing(windows)} does not count."


def _functions(tree: ast.Module) -> Iterator[tuple[ast.ClassDef | None, Function]]:
    for node in tree.body:
        if isinstance(node, Function):
            yield None, node
        elif isinstance(node, ast.ClassDef) and not tests_the_rest(node):
            yield from ((node, one) for one in node.body if isinstance(one, Function))


def _is_owed(node: Function) -> bool:
    does_something = any(is_counted(one) and not isinstance(one, ast.Pass | ast.Raise)
                         and ast.unparse(one) != "..." for one in node.body)
    is_public = node.name[0] != "_" or node.name.endswith("__") and node.name != "__init__"
    return does_something and is_public and node.name != "main" and not tests_the_rest(node)


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        yield from (getattr(part, name) for name in ("body", "orelse", "finalbody")
                    if getattr(part, name, None))


def _missed(block: list[ast.stmt], lines: set[int], words: set[str]) -> Iterator[int]:
    """Yield the first line of each part that never ran. `words` are those of the docstring."""
    for node in filter(is_counted, block):
        if node.lineno not in lines:
            last = block[-1]  # an error that the task does not name marks input that it rules out
            if isinstance(last, ast.Raise) and name_of(last.exc) not in words or ast.unparse(
                node
            ) in ("pass", "return", "return None", "return NotImplemented"):
                return
            yield node.lineno
            return
        yield from (line for inner in _blocks(node) for line in _missed(inner, lines, words))


def _guards(block: list[ast.stmt]) -> Iterator[ast.stmt | ast.expr]:
    """Yield each `if` that is there to skip its block at times.

    The last of several in a row, or of a chain, may only take what the others have left.
    """
    for before, node in zip([None, *block], block):
        if isinstance(node, ast.If) and not (node.orelse or is_main_guard(node)) and (
            not isinstance(node.body[-1], ast.Return | ast.Break | ast.Raise)
            or node is block[-1] and not isinstance(before, ast.If)
        ):
            yield node
        for inner in _blocks(node):
            found = _guards(inner)
            is_elif = isinstance(node, ast.If) and inner is node.orelse and not inner[1:]
            yield from (one for one in found if not is_elif or one is not inner[0])
