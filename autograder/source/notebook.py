"""Turns a notebook into Python text, which every other part takes as it would a .py file.

The text begins with the notebook's name, and a marker line begins each code cell. Saved outputs
are left behind here, so nothing can believe them. Nothing is parsed as Python here either.
"""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from ..feedback.text import one_line
from .magics import without_magics

SUFFIX = ".ipynb"
MOST_BYTES = 50_000_000  # with its saved pictures
TITLE = re.compile(r"# %% \[notebook\] (.+)")
MARKER = re.compile(r"# %% \[cell (\d{1,9}), run (\d{1,9})\]")
_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:cells|nbformat|nbformat_minor|metadata)"\s*:')


class DamagedNotebook(ValueError):
    """The message is a whole sentence that names the file."""


@dataclass(frozen=True)
class NotebookCell:
    """A cell as it was saved. Every cell counts for `number`, as it does in an editor."""

    number: int
    kind: Literal["code", "markdown", "raw"]
    text: str
    run: int = 0  # Jupyter's execution count, or 0 for a cell that was never run


def python_name(name: str) -> str:
    """Return the name under which a file is graded: "lab.py" for "lab.ipynb"."""
    return name.removesuffix(SUFFIX) + ".py" if name.endswith(SUFFIX) else name


def is_notebook(name: str, data: bytes) -> bool:
    """Say whether a file is a notebook by its name, or by its content under another name."""
    return name.lower().endswith(SUFFIX) or bool(_START.match(data)) and b'"cell_type"' in data


def as_python(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files as they are graded: each notebook as Python text, under its Python name."""
    return {python_name(name): flatten(name, data) if name.endswith(SUFFIX) else data
            for name, data in files.items()}


def flatten(name: str, data: bytes) -> bytes:
    """Return the code of a notebook as one Python text. Raises DamagedNotebook."""
    return joined(name, read_cells(name, data))


def joined(name: str, cells: list[NotebookCell]) -> bytes:
    """Return the Python text of a notebook with these cells."""
    # A name on the first line must not be taken for a declaration of the encoding.
    lines = ["# %% [notebook] " + re.sub(r"coding[:=]", "coding ", one_line(name))]
    for cell in cells:
        if cell.kind == "code" and cell.text.strip():
            lines.append(f"# %% [cell {cell.number}, run {cell.run}]")
            lines += [f"{line} " if MARKER.fullmatch(line) else line
                      for line in without_magics(cell.text)]
    return "\n".join([*lines, ""]).encode(errors="replace")


def read_cells(name: str, data: bytes) -> list[NotebookCell]:
    """Return every cell of a notebook. Raises DamagedNotebook."""
    document = read_document(name, data)
    return [_cell(name, number, cell) for number, cell in enumerate(document["cells"], 1)]


def read_document(name: str, data: bytes) -> dict[str, Any]:
    """Return a notebook's JSON, whose "cells" is a list. Raises DamagedNotebook."""
    if not data.strip():
        raise DamagedNotebook(f"{name} is empty.")
    try:
        document = json.loads(data, strict=False)
    except (ValueError, RecursionError):
        raise DamagedNotebook(f"{name} {_damage(data)}.") from None
    match document:
        case {"cells": list()}:
            return dict(document)
        case {"worksheets": [{"cells": list() as cells}, *_]}:  # the format before 2015
            return {"cells": cells}
    raise DamagedNotebook(f"{name} is not a notebook: it has no cells.")


def _damage(data: bytes) -> str:
    if re.search(rb"^<{7} ", data, re.MULTILINE):
        return "is damaged: it holds the marks of an unfinished merge in git"
    if _START.match(data):
        return "is damaged: it was cut short, or changed by something other than a notebook editor"
    if data.lstrip()[:1] == b"<":
        return "is a web page (HTML), not a notebook"
    return "is a PDF, not a notebook" if data.startswith(b"%PDF") else "is not a notebook"


def _cell(name: str, number: int, cell: object) -> NotebookCell:
    if isinstance(cell, dict) and isinstance(kind := cell.get("cell_type"), str):
        text = cell.get("source", cell.get("input")) or ""
        if isinstance(text, list) and all(isinstance(part, str) for part in text):
            text = "".join(text)
        run = cell.get("execution_count")
        if isinstance(text, str):
            return NotebookCell(
                number, "code" if kind == "code" else "raw" if kind == "raw" else "markdown", text,
                run if type(run) is int and 0 < run < 10**9 else 0,
            )
    raise DamagedNotebook(f"{name} is damaged: its cell {number} cannot be read.")
