"""Which statements of a student's file ran, and how to say which did not."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..feedback.problems import Stopped
from ..feedback.text import clip, listing
from ..model.errors import Failure
from ..protocol import tool_actions
from ..protocol.messages import shaped
from ..proxies.bridge import Raw
from ..runner.calls import Inputs
from ..runner.student import Student
from ..runner.workbench import Workbench
from ..style.program import main_program, reachable
from .examination import Lines

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


@dataclass(frozen=True)
class Workload:
    """Calls of `function(input, *rest)`, made to see which statements they run."""

    function: str
    inputs: Inputs
    rest: tuple[object, ...] = ()


def trace(
    bench: Workbench, file: str, stages: Sequence[Sequence[Workload]],
    wanted: Callable[[list[int]], list[int]],
) -> Lines:
    """Run stage after stage under coverage, until no `wanted` statement is left unrun."""
    lines: Lines | None = None
    seconds = bench.settings.limits.seconds
    with bench.tool_worker(seconds) as bridge:
        try:
            run = bridge.request(tool_actions.TRACER, file).run
            for stage in stages or [()]:
                work = [(load.function, load.inputs.packed, load.rest) for load in stage]
                statements, missing = shaped(run(Raw(work)), Lines)
                lines = statements, wanted(missing)
                if not lines[1]:
                    break
        except (Stopped, Exception) as error:
            cause = error if isinstance(error, Stopped) else bridge.origin(error)
            if cause is None:
                raise
            if lines is None:
                raise Failure(bench.explainer.explain(
                    "While its coverage was measured, your code", cause
                )) from None
    assert lines is not None
    return lines


def span(nodes: Iterable[ast.stmt]) -> set[int]:
    """Return all the lines that these statements cover."""
    return {line for node in nodes for line in range(node.lineno, (node.end_lineno or 0) + 1)}


def bodies(tree: ast.Module, names: set[str]) -> list[ast.stmt]:
    """Return the statements inside the top-level definitions with these names."""
    return [part for node in tree.body if getattr(node, "name", None) in names
            for part in getattr(node, "body")]


def main_program_lines(tree: ast.Module, functions: list[str]) -> set[int]:
    """Return the lines of the main program, and of the functions that only it uses."""
    main = main_program(tree)
    used = {node.id for part in main for node in ast.walk(part) if isinstance(node, ast.Name)}
    return span([*main, *bodies(tree, reachable(tree, used) - reachable(tree, functions))])


def by_function(source: bytes, missing: list[int]) -> str:
    """List the lines that did not run under the function that holds them."""
    owners = {
        line: node.name
        for node in ast.walk(ast.parse(source))  # outer ones come first, so inner ones win
        if isinstance(node, _FUNCTIONS)
        for line in span(node.body)
    }
    groups = defaultdict(list)
    for line in missing:
        groups[owners.get(line, "outside the functions")].append(line)
    text = source.splitlines()
    rows = []
    for name, lines in list(groups.items())[:12]:
        first = b"".join(text[max(lines[0] - 1, 0):lines[0]]).decode(errors="replace").strip()
        word = "line" if len(lines) == 1 else "lines"
        rows.append(f"{clip(name, 60)}: {word} {listing(list(map(str, lines)), 15)}\n"
                    f"    {lines[0]}: {clip(first, 100)}")
    return "\n".join(rows)


def judge(student: Student, file: str, found: Lines, what: str, hint: str) -> None:
    statements, missing = found
    if missing:
        raise Failure(
            f"{len(missing)} of the {len(statements)} statements in {file} {what}.\n"
            f"{by_function(student.source(file), missing)}\nHint: {hint}",
            credit=1 - len(missing) / max(len(statements), 1), topic=f"Statements that {what}",
        )
