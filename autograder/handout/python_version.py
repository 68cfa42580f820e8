"""Finds code that runs on this computer's Python and not on the grader's."""

import ast
import builtins
import io
import sys
import tokenize
from collections.abc import Iterator

from ..feedback.finding import Finding
from ..feedback.text import one_line
from ..feedback.versions import Version, why_absent, words
from ..source.file import Source
from ..source.imports import imported_names
from ..source.program import Import
from ..source.scopes import Function, bound_names, names_bound_anywhere, walk_scope
from .missing_imports import sure_nodes

_Problem = tuple[int, str, str]  # line, what is wrong, hint
_REWRITE = "write this step in another way, which that version knows."


def version_problems(source: Source, grader: Version) -> list[Finding]:
    """Return a finding for the first use of each thing that the grader's Python lacks."""
    first: dict[str, Finding] = {}
    for line, what, hint in sorted([
        *_syntax(source, grader), *_f_strings(source, grader), *_annotations(source, grader),
        *_library(source, grader),
    ]):
        first.setdefault(what, Finding(f"{what} Gradescope runs {words(grader)}.", hint=hint,
                                       places=(source.place(line),)))
    return list(first.values())


def _syntax(source: Source, grader: Version) -> Iterator[_Problem]:
    if grader < sys.version_info[:2] and not source.broken:
        try:
            ast.parse(source.text, feature_version=(grader[0], grader[1]))
        except SyntaxError as error:
            yield error.lineno or 1, f"{one_line(error.msg)}.", _REWRITE


def _f_strings(source: Source, grader: Version) -> Iterator[_Problem]:
    """Python 3.12 lifted the limits on what stands in an f-string's { }. ast does not tell."""
    if source.broken or not grader < (3, 12) <= sys.version_info[:2]:
        return
    quotes: list[str] = []  # of the f-strings that are open
    for token in tokenize.generate_tokens(io.StringIO(source.text).readline):
        kind = tokenize.tok_name[token.type]
        around = quotes[:-1] if kind in ("FSTRING_MIDDLE", "FSTRING_END") else quotes
        if any(quote in token.string for quote in around):
            yield (token.start[0], "This f-string has its own kind of quote inside its { }, which "
                   "needs Python 3.12.", "use the other kind inside, as in f\"{ages['Ada']}\".")
        elif around and ("\\" in token.string or kind == "COMMENT"
                         or kind == "NL" and min(map(len, around)) == 1):
            yield (token.start[0], "This f-string has a backslash, a comment or a line break "
                   "inside its { }, which needs Python 3.12.",
                   "work the value out on a line of its own, and put only its name in the { }.")
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def _annotations(source: Source, grader: Version) -> Iterator[_Problem]:
    """Before Python 3.14, a type hint is looked up as soon as its line is reached."""
    imported = imported_names(source.nodes)
    if not grader < (3, 14) <= sys.version_info[:2] or imported.keys() & {"annotations", "*"}:
        return
    sure = set(sure_nodes(source.tree, optional_imports=True))
    known = set(dir(builtins))
    for statement in source.tree.body:
        inside = statement.body if isinstance(statement, ast.ClassDef) else []
        local = bound_names(inside) | {
            getattr(node, "name", "") for node in ast.walk(statement)
            if type(node).__name__ in ("TypeVar", "ParamSpec", "TypeVarTuple")
        }
        for name in _hinted_names([statement, *inside]):
            if name.id not in known | local:
                yield (name.lineno, f"This type hint uses {name.id} before it is defined, which "
                       "needs Python 3.14.", f'put it in quotes: "{name.id}".')
        known |= bound_names([statement])
        for node in walk_scope([statement]):
            if isinstance(node, Import) and node in sure:
                known |= imported_names([node]).keys()


def _hinted_names(statements: list[ast.stmt]) -> Iterator[ast.Name]:
    for part in statements:
        hints = [part.annotation] if isinstance(part, ast.AnnAssign) else []
        if isinstance(part, Function):
            hints = [hint for hint in (part.returns, *(
                one.annotation for one in ast.walk(part.args) if isinstance(one, ast.arg)
            )) if hint]
        yield from (node for hint in hints for node in ast.walk(hint) if isinstance(node, ast.Name))


def _library(source: Source, grader: Version) -> Iterator[_Problem]:
    imported = imported_names(source.nodes)
    own = names_bound_anywhere(source.tree)
    uses_unittest = any(name.startswith("unittest") for name in imported.values())
    starred = [node.module for node in ast.walk(source.tree)
               if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"]

    def meanings(node: ast.AST) -> list[str]:
        if isinstance(node, Import):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            full = [*modules, *imported_names([node]).values()]
            return [*(name.partition(".")[0] for name in full), *full]
        if isinstance(node, ast.Name) and node.id not in own:
            if node.id in imported:
                return [imported[node.id]]
            return [f"{module}.{node.id}" for module in ("builtins", *starred)]
        if isinstance(node, ast.Attribute):
            if getattr(node.value, "id", "") == "self" and node.attr not in own:
                return [f"unittest.TestCase.{node.attr}"] if uses_unittest else []
            owner = node.value.func if isinstance(node.value, ast.Call) else node.value
            return [f"{name}.{node.attr}" for name in meanings(owner)]
        return []

    for node in sure_nodes(source.tree):
        for name in meanings(node):
            if reason := why_absent(name, grader):
                shown = name.removeprefix("builtins.")
                yield getattr(node, "lineno"), f"{shown} {reason}.", _REWRITE
