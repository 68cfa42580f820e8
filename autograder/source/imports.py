"""What a file imports, read from the nodes of its syntax tree."""

import ast
from collections.abc import Iterable


def imported_names(nodes: Iterable[ast.AST]) -> dict[str, str]:
    """Map each name that an import binds to the dotted name of what it is bound to."""
    names = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                names[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom):
            names |= {alias.asname or alias.name: f"{'.' * node.level}{node.module}.{alias.name}"
                      for alias in node.names}
    return names


def imported_modules(nodes: Iterable[ast.AST], package: str = "") -> set[str]:
    """Return the dotted names that a file of `package` may import as modules."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            start = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, [start, node.module]))
            names |= {module, *(f"{module}.{alias.name}".lstrip(".") for alias in node.names)}
    return names


def imported_packages(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the first part of each imported name, such as os for os.path."""
    return {name.partition(".")[0]
            for name in imported_modules(one for one in nodes if not getattr(one, "level", 0))}


def first_free_place(tree: ast.Module) -> int:
    """Return where a statement may be put in: after the imports from `__future__`."""
    return max((at for at, node in enumerate(tree.body, 1)
                if isinstance(node, ast.ImportFrom) and node.module == "__future__"), default=0)
