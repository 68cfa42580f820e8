"""The docstrings rule: the module, and each class, function and method, has one."""

import ast
from collections.abc import Iterator, Sequence

from ...feedback.finding import Finding, Place
from ...feedback.topics import Topic
from ..file import Source, at_places
from ..scopes import Definition, walk_scope
from .verdict import Verdict, failure, success


def judge_docstrings(sources: Sequence[Source]) -> Verdict:
    missing = []
    total = 0
    for source in sources:
        definitions = list(_definitions(source.tree.body))
        total += len(definitions) + (not source.is_notebook)  # whose text cells introduce it
        if not source.is_notebook and not _is_documented(source.tree):
            missing.append(Place(source.name, 1, "(the file itself, above all its code)"))
        missing += [source.place(node.lineno) for node in definitions if not _is_documented(node)]
    if not missing:
        return success("Every docstring is there.")
    finding = Finding(
        f"Docstrings are missing in {len(missing):,} of {total:,} places:",
        hint='a docstring is a sentence in triple quotes, like """Return the larger number.""" It '
             "comes first in the file, or right under the def or class line. A # comment is not "
             "one.",
        topic=Topic("missing_docstring", "missing docstring"),
    )
    return failure(at_places(finding, missing), credit=1 - len(missing) / total)


def _definitions(body: list[ast.stmt]) -> Iterator[Definition]:
    """Yield the functions, classes and methods, but nothing that is inside a function."""
    for node in walk_scope(body):
        if isinstance(node, Definition):
            yield node
        if isinstance(node, ast.ClassDef):
            yield from _definitions(node.body)


def _is_documented(node: ast.Module | Definition) -> bool:
    return bool((ast.get_docstring(node) or "").strip())
