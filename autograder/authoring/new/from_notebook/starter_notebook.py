"""Writes the students' notebook: the text and the given cells, with no answer or output."""

import ast
import itertools
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from ....source.file import Cell
from ....source.magics import CHANGED
from ....source.notebook import NotebookCell
from ....source.program import changed_names, is_plotting
from ....source.scopes import Definition, bound_names, span, used_names
from .lesson import Lesson

Outline = Callable[[Definition], str]
_GAP = "...  # Replace ... with your code."
_LABELS = re.compile(r"(set_|sup)?(title|[xy]label)|label")
_CHECKING = [
    ("markdown", "## Check your work\n\nSave the notebook. Then run the next cell."),
    ("code", "%run -e check.py"),
]


def starter_notebook(lesson: Lesson, outline: Outline) -> bytes:
    """Return an .ipynb file. `outline` gives a function or a class without its work."""
    code = {cell.number: cell for cell in lesson.source.cells}
    cells = []
    for cell, saved in zip(lesson.cells, lesson.document["cells"]):
        text = _code(lesson, code[cell.number], outline) if cell.number in code else (
            _prose(lesson, cell))
        if text.strip() or not cell.text.strip():
            cells.append(_cell(cell.kind, text))
            if cell.kind == "markdown" and text == cell.text and "attachments" in saved:
                cells[-1]["attachments"] = saved["attachments"]
    cells += itertools.starmap(_cell, _CHECKING)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    document = {"cells": [{"id": f"cell-{at}", **cell} for at, cell in enumerate(cells, 1)],
                "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, indent=1).encode() + b"\n"


def _cell(kind: str, text: str) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True), **unrun}


def _prose(lesson: Lesson, cell: NotebookCell) -> str:
    marks, kept = lesson.marks[cell.number], []
    for at, line in enumerate(re.split(r"\r\n?|\n", cell.text)):
        if at not in marks.answer | marks.staff_only:
            kept.append(line)
        elif at not in marks.staff_only and at - 1 not in marks.answer:
            kept.append("*Write your answer here.*")
    return "\n".join(kept)


def _code(lesson: Lesson, cell: Cell, outline: Outline) -> str:
    marks, answers = lesson.marks[cell.number], lesson.answers[cell]
    hidden = _hidden_lines(lesson, cell)
    written = re.split(r"\r\n?|\n", lesson.cells[cell.number - 1].text)
    kept: list[str] = []
    pending = lesson.asked(cell)
    for is_hidden, group in itertools.groupby(cell.lines, hidden.__contains__):
        lines = [line for line in group if line - cell.lines.start not in marks.staff_only]
        if not is_hidden:
            kept += [written[line - cell.lines.start] if CHANGED.lstrip() in text else text
                     for line in lines for text in [lesson.source.lines[line - 1]]]
        elif lines and not {line - cell.lines.start for line in lines} <= marks.unprompted:
            kept += _gaps(lesson, cell, set(lines), pending, outline)
    if any(map(is_plotting, answers)) and (labels := _untold_labels(lesson, cell)):
        kept.insert(0, f"# Your plot needs {', '.join(labels)}.")
    return "\n".join(kept).strip("\n")


def _hidden_lines(lesson: Lesson, cell: Cell) -> set[int]:
    answers = lesson.answers[cell]
    if not lesson.is_marked:
        if cell in lesson.source.broken:
            return set(cell.lines)
        given = {line for one in lesson.bodies[cell] if one not in answers for line in span(one)}
        # A comment below the first answer may tell how it is done, or what comes out.
        below = range(min(span(answers[0])), cell.lines.stop) if answers else ()
        return {*below} - given | {line for one in answers for line in span(one)}
    hidden = {cell.lines.start + at for at in lesson.marks[cell.number].answer}
    for node in (node for one in answers for node in ast.walk(one) if isinstance(node, ast.stmt)):
        is_simple = not hasattr(node, "body")
        if node.lineno in hidden or is_simple and not hidden.isdisjoint(span(node)):
            hidden.update(span(node))
    return hidden


def _gaps(
    lesson: Lesson, cell: Cell, lines: set[int], pending: list[str], outline: Outline
) -> list[str]:
    """Return what stands in the place of some hidden lines. Names leave `pending` as they do."""
    statements = list(_inside(lesson.answers[cell], lines))
    marked = lesson.marks[cell.number].one_by_one
    earlier = bound_names(one for one in lesson.source.tree.body if one.lineno < min(lines))
    indent = " " * statements[0].col_offset if statements else ""
    gaps = []
    for one in statements:
        touched = bound_names([one]) | (set() if isinstance(one, Definition) else
                                        changed_names([one]))
        names = [name for name in pending if name in touched and not indent]
        pending[:] = [name for name in pending if name not in names]
        if isinstance(one, Definition):
            gaps += [outline(one) + "\n\n"] * bool(names)
        elif isinstance(one, ast.Assign) and (indent or not names) and not marked.isdisjoint(
                line - cell.lines.start for line in span(one)):
            gaps.append(f"{indent}{ast.unparse(one.targets[0])} = {_GAP}")
        else:  # `x = ...` would wipe out an x that the student is to go on from
            gaps += [f"# Change {name} here." if name in earlier & used_names(statements)
                     else f"{name} = {_GAP}" for name in names]
    if statements and (not gaps or any(map(is_plotting, statements))):
        gaps.append(indent + _GAP)
    return gaps


def _inside(statements: list[ast.stmt], lines: set[int]) -> Iterator[ast.stmt]:
    """Yield the outermost statements that begin in these lines."""
    pending: list[ast.AST] = [*reversed(statements)]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.stmt) and node.lineno in lines:
            yield node
        else:
            pending += reversed([*ast.iter_child_nodes(node)])


def _untold_labels(lesson: Lesson, cell: Cell) -> list[str]:
    """Return the labels that the solution sets, and that are graded, but no text gives."""
    found = []
    for node in (node for one in lesson.answers[cell] for node in ast.walk(one)):
        match node:
            case ast.Call(ast.Attribute(attr=what), [ast.Constant(str(text)), *_]) | ast.keyword(
                str(what), ast.Constant(str(text))
            ) if _LABELS.fullmatch(what) and text not in lesson.text_before(cell):
                kind = re.sub("^set_|^sup", "", what).replace("label", " label").strip()
                found.append(f"the {kind} {text!r}")
    return [*dict.fromkeys(found)]
