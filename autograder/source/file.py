"""The one record of a Python file or a notebook: decoded once, parsed once, and quoted from."""

import ast
import bisect
import collections
import io
import itertools
import re
import tokenize
import warnings
import weakref
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..feedback.finding import Finding, Place
from ..feedback.text import one_line
from . import notebook
from .magics import CHANGED

MOST_QUOTED = 8
REFUSALS = (SyntaxError, ValueError, RecursionError, MemoryError)  # how Python refuses a text
_MOST_MARKED = 40
_SET_ASIDE = "#|cannot be read| "  # begins each line of such a cell, in `Source.for_tools`
# Imports below code, a ; that hides a value, and a name that a later cell defines again.
_NOT_FOR_CELLS = ("E402", "E703", "F811", "W391")
_GIVEN_NAMES = r"\b(display|get_ipython)\("
_SMALL = 50_000  # bytes; a tree can take a hundred times the memory of its source


@dataclass(frozen=True)
class Cell:
    """A code cell of a notebook. `lines` are its numbers in the notebook's Python text."""

    number: int  # 0 for the whole of a .py file that is run as a notebook
    lines: range
    run: int  # Jupyter's execution count, or 0


class Source:
    """A file, or a notebook as `notebook.flatten` gives it. Get one from `source_of`.

    Many parts share it, so its `tree` is read only.
    """

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data

    @staticmethod
    def read(path: Path, folder: Path | None = None) -> "Source":
        """Return a file on disk, named as seen from `folder`. Raises DamagedNotebook."""
        named = {name_in(folder or path.parent, path): path.read_bytes()}
        return source_of(*notebook.as_python(named).popitem())

    @cached_property
    def encoding(self) -> str:
        """As `tokenize.open` finds it, but for the stray bytes that import allows in a comment."""
        start = io.BytesIO(self.data[:10_000].decode(errors="replace").encode())
        try:
            encoding = tokenize.detect_encoding(start.readline)[0]
            self.data.decode(encoding, "replace")
        except (SyntaxError, LookupError, UnicodeError):  # `tree` says so
            return "utf-8"
        return encoding

    @cached_property
    def text(self) -> str:
        """The text, with \\n at the ends of lines."""
        text = io.TextIOWrapper(io.BytesIO(self.data), self.encoding, "replace").read()
        return text.replace(f"\n{_SET_ASIDE}", "\n") if notebook.TITLE.match(text) else text

    @cached_property
    def lines(self) -> list[str]:
        """The lines as Python counts them: str.splitlines would also break at a form feed."""
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def is_notebook(self) -> bool:
        return b"[notebook]" in self.data[:30] and bool(notebook.TITLE.match(self.text))

    @property
    def title(self) -> str:
        """The name by which its author knows it."""
        return found[1] if (found := notebook.TITLE.match(self.text)) else self.name

    @cached_property
    def cells(self) -> list[Cell]:
        """A notebook's code cells, in order. A file has none."""
        marks = [(at, found) for at, line in enumerate(self.lines if self.is_notebook else (), 1)
                 if (found := notebook.MARKER.fullmatch(line))]
        ends = [at for at, _ in marks[1:]] + [len(self.lines) + 1]
        return [Cell(int(found[1]), range(at + 1, end), int(found[2]))
                for (at, found), end in zip(marks, ends)]

    @property
    def tree(self) -> ast.Module:
        """Raises one of REFUSALS for a file. A notebook's tree leaves out its `broken` cells."""
        if isinstance(self._parsed[0], BaseException):
            raise self._parsed[0].with_traceback(None)
        return self._parsed[0]

    @property
    def parses(self) -> bool:
        return isinstance(self._parsed[0], ast.Module)

    @property
    def broken(self) -> dict[Cell, Exception]:
        """The cells that Python refuses. An error's line is counted within its cell."""
        return self._parsed[1]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the tree, outer ones first."""
        return list(ast.walk(self.tree))

    def fresh_tree(self) -> ast.Module:
        """Return a tree that the caller may change."""
        return Source(self.name, self.data).tree

    @cached_property
    def _parsed(self) -> tuple[ast.Module | Exception, dict[Cell, Exception]]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                # Given a plain name, Python would look for a faulty line in the current folder.
                return self._parse_cells() if self.is_notebook else (
                    ast.parse(self.data, f"<{self.name}>"), {})
            except REFUSALS as refusal:
                return refusal, {}

    def _parse_cells(self) -> tuple[ast.Module, dict[Cell, Exception]]:
        body: list[ast.stmt] = []
        broken: dict[Cell, Exception] = {}
        for cell in self.cells:
            try:
                tree = ast.parse(self.text_of(cell), "<cell>")
                compile(tree, "<cell>", "exec", dont_inherit=True)
                body += ast.increment_lineno(tree, cell.lines.start - 1).body
            except REFUSALS as refusal:
                broken[cell] = refusal
        return ast.Module(body, []), broken

    def text_of(self, cell: Cell) -> str:
        return "".join(f"{line}\n" for line in self.lines[cell.lines.start - 1:cell.lines.stop - 1])

    def for_tools(self) -> bytes:
        """Return the same source as flake8 and coverage can read it."""
        if not self.is_notebook:
            return self.data.decode(self.encoding, "replace").encode(self.encoding, "replace")
        aside = set(itertools.chain(*(cell.lines for cell in self.broken)))
        return "".join(f"{_SET_ASIDE * (at in aside)}{line}\n"
                       for at, line in enumerate(self.lines, 1)).encode()

    def cell_at(self, line: int) -> Cell | None:
        """Return the cell that holds a line. A cell's marker counts as its own."""
        at = bisect.bisect_right(self.cells, line + 1, key=lambda cell: cell.lines.start)
        return self.cells[at - 1] if at else None

    def where(self, line: int) -> str:
        """Return a line's name for a sentence: "line 3", or "cell 2, line 3"."""
        if not (cell := self.cell_at(line)):
            return "the top" if self.is_notebook else f"line {line}"
        within = f"line {max(1, line - cell.lines.start + 1)}"
        return f"cell {cell.number}, {within}" if cell.number else within

    def place(self, line: int, function: str = "") -> Place:
        """Return a line, ready to be quoted."""
        text = one_line("".join(self.lines[max(line - 1, 0):line]).strip()) or "(a blank line)"
        return self.located(Place(self.name, line, text, one_line(function)))

    def located(self, place: Place) -> Place:
        """Return a place in this source, with its cell if it has one."""
        if not self.is_notebook:
            return place
        return replace(place, where=f"{self.title}, {self.where(place.line)}")

    def is_styled(self, line: int, code: str) -> bool:
        """Say whether flake8's `code` at a line is the student's doing, and not the notebook's."""
        if not self.is_notebook:
            return True
        cell = self.cell_at(line)
        if not cell or cell in self.broken or line not in cell.lines or code in _NOT_FOR_CELLS:
            return False
        text = self.lines[line - 1]
        if CHANGED.lstrip() in text or code == "F821" and re.search(_GIVEN_NAMES, text):
            return False
        above = self.lines[cell.lines.start - 1:line - 1]
        begins_cell = all(one.lstrip()[:1] in ("", "#") for one in above)
        return not (code.startswith("E3") and begins_cell)  # blank lines between two cells


_in_use: weakref.WeakValueDictionary[tuple[str, bytes], Source] = weakref.WeakValueDictionary()
_recent: collections.deque[Source] = collections.deque(maxlen=16)


def source_of(name: str, data: bytes) -> Source:
    """Return the record of a file. It is made once, so ask as often as you like."""
    if (source := _in_use.get((name, data))) is None:
        source = _in_use[name, data] = Source(name, data)
        if len(data) <= _SMALL:
            _recent.append(source)
    return source


def sources_of(files: dict[str, bytes]) -> dict[str, Source]:
    """Return the record of each Python file that parses."""
    found = {name: source_of(name, data) for name, data in files.items() if name.endswith(".py")}
    return {name: source for name, source in found.items() if source.parses}


def module_name(file: str) -> str:
    """Return the name by which a file is imported."""
    stem = notebook.python_name(file).removesuffix(".py")
    return stem.removesuffix("/__init__").replace("/", ".")


def name_in(folder: Path, path: Path) -> str:
    """Return a file's name as the assignment gives it, such as "shapes/square.py"."""
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name


def at_places(finding: Finding, places: Iterable[Place], quoted: int = MOST_QUOTED) -> Finding:
    """Give a finding its places. The first few are quoted, and the class report marks the rest."""
    found = list(dict.fromkeys(places))
    marks = [replace(place, text="") for place in found[quoted:_MOST_MARKED]]
    more = len(found) - quoted
    rest = (f"... and {more:,} more line{'s' * (more > 1)}.",) if more > 0 and quoted else ()
    return replace(finding, places=(*found[:quoted], *marks), details=(*rest, *finding.details))
