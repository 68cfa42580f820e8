"""The syntax trees of a student's files. Many parts read them, so they are shared: read only."""

import ast
import functools

_MOST_KEPT_BYTES = 50_000  # a tree can take a hundred times the memory of its source


def tree_of(source: bytes) -> ast.Module:
    """Return what `ast.parse` does."""
    return _kept(source)[0] if len(source) <= _MOST_KEPT_BYTES else ast.parse(source)


def all_nodes(source: bytes) -> list[ast.AST]:
    """Return every node of the tree, outer ones first."""
    return _kept(source)[1] if len(source) <= _MOST_KEPT_BYTES else _parse(source)[1]


def _parse(source: bytes) -> tuple[ast.Module, list[ast.AST]]:
    tree = ast.parse(source)
    return tree, list(ast.walk(tree))


_kept = functools.lru_cache(maxsize=8)(_parse)
