"""What a file imports, read from its syntax tree."""

import ast


def imported_names(nodes: list[ast.AST]) -> dict[str, str]:
    """Map each name that an import binds to the dotted name of what it is bound to."""
    names = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                names[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.update({alias.asname or alias.name: f"{node.module}.{alias.name}"
                          for alias in node.names})
    return names


def imported_modules(tree: ast.Module, package: str = "") -> set[str]:
    """Return the dotted names that a file of `package` may import as modules."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            start = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, [start, node.module]))
            names |= {module, *(f"{module}.{alias.name}".lstrip(".") for alias in node.names)}
    return names
