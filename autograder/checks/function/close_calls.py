"""Rewrites the solution so that it raises CloseCall where float error could decide its answer."""

import ast
from pathlib import Path
from typing import Any

_MODULE = "_autograder_doubtful"


def probe_for(file: str, source: bytes) -> dict[str, bytes]:
    """Return the files that replace the solution's, or none if it has no doubtful float."""
    marker = _Marker()
    tree = marker.visit(ast.parse(source))
    if not marker.found:
        return {}
    start = max((at for at, node in enumerate(tree.body, 1)
                 if isinstance(node, ast.ImportFrom) and node.module == "__future__"), default=0)
    tree.body.insert(start, ast.Import([ast.alias(_MODULE)]))
    return {file: ast.unparse(tree).encode(),
            f"{_MODULE}.py": Path(__file__).with_name("doubtful.py").read_bytes()}


class _Marker(ast.NodeTransformer):
    """Wraps what float error comes from: a division, or a constant such as 0.1."""

    found = False

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.MatchValue):
            return node  # a pattern may hold no call
        match self.generic_visit(node):
            case ast.Constant(float(value)) as constant if value * 2**20 % 1:
                return self._call("marked", constant)
            case ast.AugAssign(ast.Name() as name, ast.Div()):
                return [node, ast.Assign([name], self._call("marked", name), lineno=0)]
            case ast.BinOp(ast.BinOp(first, ast.Mult(), second), ast.Div(), divisor):
                return self._call("scaled", first, second, divisor)
            case ast.BinOp(op=ast.Div()) as quotient:
                return self._call("marked", quotient)
            case ast.BinOp(ast.Constant(str()) as text, ast.Mod(), values):
                return self._call("filled", text, values)
        return node

    def _call(self, name: str, *arguments: ast.expr) -> ast.Call:
        self.found = True
        return ast.Call(ast.Attribute(ast.Name(_MODULE), name), list(arguments), [])
