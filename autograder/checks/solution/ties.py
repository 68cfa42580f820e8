"""Runs the solution with each rounding tie falling either way. Each such answer is right."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...cases.case import Case
from ...cases.observation import Observation
from ...cases.values import parts
from ...engine.case_runner import observe_all
from ...engine.workbench import Workbench
from ...source.file import Source, source_of
from ...source.imports import first_free_place
from . import tie_float

MOST_TIES = 4  # in one case; with more, not every way is tried
_MODULE = "_autograder_ties"


def falling_either_way(
    bench: Workbench, file: str, cases: dict[Case, Observation], fresh: bool
) -> dict[Case, tuple[int, list[Observation]]]:
    """Return each case that has a tie, with how many it has, and its run for each way."""
    source = source_of(file, bench.assignment.solution[file])
    if not any(
        isinstance(node, ast.Div) or getattr(node, "id", "") == "float"
        or isinstance(getattr(node, "value", None), float) for node in source.nodes
    ) and not any(isinstance(part, float) for case in cases for part in parts(case.arguments)):
        return {}
    files = {file: _marked(source),
             f"{_MODULE}.py": Path(tie_float.__file__).read_bytes()}
    with bench.solution_worker(files, 10 * bench.settings.limits.seconds) as bridge:
        def runs(some: Sequence[Case], pattern: int) -> list[Observation]:
            return observe_all(bridge, [replace(case, imports=(
                *case.imports, f"import {_MODULE}",
                f"{_MODULE}.begin({pattern}, {_most_values(cases[case])})",
            )) for case in some], fresh=fresh, most_stops=3)

        found = {case: (count, [run]) for case, run in zip(cases, runs([*cases], 0))
                 if (count := sum(one.errors.count(tie_float.MARK) for one in run.effects))}
        for pattern in range(1, 2**MOST_TIES):
            # One tie's fall can lead to another tie.
            some = [case for case, (count, _) in found.items() if pattern < 2**(count + 1)]
            for case, run in zip(some, runs(some, pattern)):
                found[case][1].append(run)
    for effect in (one for _, some in found.values() for run in some for one in run.effects):
        effect.errors = effect.errors.replace(tie_float.MARK, "")
    return found


def _most_values(plain: Observation) -> int:
    """Return far more values than a run works out, if it is as long as the plain one."""
    return 5000 + 30 * sum(effect.lines for effect in plain.effects)


def _marked(source: Source) -> bytes:
    tree = _Marker().visit(source.fresh_tree())
    start = first_free_place(tree)
    tree.body.insert(start, ast.Import([ast.alias(_MODULE)]))
    # A notebook stays one, with all of its code in its first cell.
    marks = [source.lines[at] for cell in source.cells[:1] for at in (0, cell.lines.start - 2)]
    return "\n".join([*marks, ast.unparse(tree)]).encode()


class _Marker(ast.NodeTransformer):
    """Wraps what goes into arithmetic, and what a division or a sum gives."""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.MatchValue | ast.arg):
            return node  # a pattern may hold no call, and an annotation needs none
        match node := self.generic_visit(node):
            case ast.AugAssign(ast.Name() as name, ast.Div()):
                return [node, ast.Assign([name], _call("marked", name), lineno=0)]
            case ast.AugAssign():
                node.value = _call("marked", node.value)
            case ast.BinOp(ast.BinOp(first, ast.Mult(), second), ast.Div(), divisor):
                return _call("scaled", first, second, divisor)
            case ast.BinOp(ast.Constant(str()) as text, ast.Mod(), values):
                return _call("filled", text, values)
            case ast.BinOp(left, operator, right):
                node = ast.BinOp(_call("marked", left), operator, _call("marked", right))
                return _call("marked", node) if isinstance(operator, ast.Div | ast.Pow) else node
            case ast.Call(ast.Name("sum" | "mean") | ast.Attribute(attr="mean" | "fsum")):
                return _call("marked", node)
        return node


def _call(name: str, *arguments: Any) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(_MODULE), name), list(arguments), [])
