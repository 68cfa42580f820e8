"""Whether the files are there, and hold work."""

import ast
import builtins
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from ..feedback.finding import Finding
from ..feedback.names import nearest
from ..feedback.text import listing, one_line
from ..source.file import Source, source_of
from ..source.imports import imported_names
from ..source.scopes import bound_names, names_bound_anywhere
from .checker_config import Settings, digest
from .missing_imports import sure_nodes
from .section import Section

TITLE = "Files"
_GIVEN_BY_PYTHON = {*dir(builtins), "__file__", "__class__", "__builtins__", "exit", "quit", "help"}


def neighbours(folder: Path, name: str) -> list[str]:
    """Return the files in the folder where `name` belongs, as they are really spelled."""
    parent = PurePosixPath(name).parent
    found = (folder / parent).iterdir() if (folder / parent).is_dir() else iter(())
    return sorted(str(parent / path.name) for path in found if path.is_file())


def missing_file(folder: Path, name: str, settings: Settings) -> Section:
    taken = (*settings.uploaded, *settings.provided, "check.py")
    near = nearest(name, [one for one in neighbours(folder, name) if one not in taken], 0.75)
    step = (f'rename "{one_line(near)}" to {name}.' if near
            else f"save your work as {name}, in the same folder as check.py.")
    return Section("FAIL", TITLE, [Finding(f"There is no {name} beside check.py.")], step)


def file_problems(
    folder: Path, work: dict[str, bytes], sources: Sequence[Source], settings: Settings
) -> list[Finding]:
    """Return what would cost the points whatever the code's answers are."""
    empty = [name for name in settings.starters if not _code(name, work[name])]
    if empty:
        return [Finding(f"{settings.path_of(folder, name).name} has no "
                        f"{'code' if name.endswith('.py') else 'text'} in it.",
                        hint="write your work there, and save the file.") for name in empty]
    code = [source for source in sources if source.name != settings.tests]
    findings = list(_missing_names(code, settings))
    for source in code:
        if source.name in settings.scripts:  # No example runs its program.
            findings += _unknown_names(source)
    for name, original in settings.provided.items():
        if (folder / name).is_file() and digest((folder / name).read_bytes()) != original:
            findings.append(Finding(
                f"{name} is not as it was handed out. Gradescope uses its own copy, not yours.",
                hint="get that file again from the handout, and make your code work with it.",
            ))
    return findings


def untouched(work: dict[str, bytes], settings: Settings) -> list[Finding]:
    """Return a finding if the code is still the starter's, which earns nothing."""
    if settings.starters and all(is_same_code(name, work[name], text.encode())
                                 for name, text in settings.starters.items()):
        names = [source_of(name, work[name]).title for name in settings.starters]
        return [Finding(f"The code in {listing(names)} is still the starter's.",
                        hint="if you have written more, save it, in the same folder as check.py.")]
    return []


def is_same_code(name: str, one: bytes, other: bytes) -> bool:
    """Compare two files, apart from their comments, docstrings and layout."""
    return _code(name, one) == _code(name, other)


def _code(name: str, data: bytes) -> list[object]:
    source = source_of(name, data)
    if not name.endswith(".py") or not source.parses:  # A starter may have blanks to fill in.
        return [*data.split()]
    tree = source.fresh_tree()
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [part for part in body if not isinstance(part, ast.Pass) and not (
                isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant))]
    # Flat, because a long elif chain is too deep for ast.dump.
    return [(type(node), [value for _, value in ast.iter_fields(node)
                          if not isinstance(value, ast.AST | list)])
            for node in ast.walk(tree) if node is not tree]


def _missing_names(code: Sequence[Source], settings: Settings) -> Iterator[Finding]:
    defined = {source.name: bound_names(source.tree.body) | imported_names(source.nodes).keys()
               for source in code}
    for source in (source for source in code if not source.broken):
        has, called = defined[source.name], settings.called.get(source.name, [])
        lacking = [name for name in called if name not in has and "*" not in has]
        # A name that the checks merely mention may be a helper of the solution's.
        if lacking != called:
            lacking = [name for name in lacking if name in settings.functions]
        for name in lacking:
            near = nearest(name, sorted(has - set(called)), 0.75)
            yield Finding(
                f"{source.title} does not define {name}.",
                hint=f"rename {one_line(near)} to {name}." if near else
                "use exactly the names that the assignment gives, and do not indent their lines.",
            )


def _unknown_names(source: Source) -> list[Finding]:
    known = names_bound_anywhere(source.tree) | imported_names(source.nodes).keys()
    first: dict[str, Finding] = {}
    for node in sure_nodes(source.tree) if "*" not in known else ():
        if isinstance(node, ast.Name) and node.id not in known | _GIVEN_BY_PYTHON:
            near = nearest(node.id, sorted(known | _GIVEN_BY_PYTHON), 0.8)
            first.setdefault(node.id, Finding(
                f"{one_line(node.id)} is never given a value, so this line would stop the program.",
                places=(source.place(node.lineno),),
                hint=f"the nearest name that Python knows here is {one_line(near)}." if near else
                "check its spelling. Text needs quotes, and a module needs an import.",
            ))
    return list(first.values())
