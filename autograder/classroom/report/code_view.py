"""A student's file as text to show: its lines, and its colours from Pygments."""

from functools import lru_cache
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from ...model.upload import Upload
from ...source.file import source_of

MOST_LINES = 2000
MOST_FILES = 20
_MOST_COLUMNS = 500
_MOST_CHARACTERS = 100_000
PLAIN, COMMENT, DOCSTRING, STRING, KEYWORD, BUILT_IN = "pcdskb"
_KINDS = [
    (Comment, COMMENT), (String.Doc, DOCSTRING), (String, STRING), (Keyword, KEYWORD),
    (Operator.Word, KEYWORD), (Name.Builtin, BUILT_IN), (Number, "n"), (Name.Function, "f"),
    (Name.Class, "f"), (Name.Decorator, "f"),
]
_LEXER = PythonLexer(stripnl=False)


class Shown(NamedTuple):
    """The name by which its author knows a file, and each cell's number and first line."""

    title: str
    cells: list[tuple[int, int]]

    @staticmethod
    def of(name: str, text: str) -> "Shown":
        source = source_of(name, text.encode(errors="replace"))
        return Shown(source.title, [(cell.number, cell.lines.start) for cell in source.cells])

    def within_cell(self, line: int) -> int:
        """Return a line's number as its author sees it, or 0 for the heading of a cell."""
        starts = [start for _, start in self.cells if start <= line + 1]
        return line - starts[-1] + 1 if starts else 0 if self.cells else line


def texts(upload: Upload) -> dict[str, str]:
    """Return the files to show, by name: those that were graded, then other Python files."""
    others = {name: data for name, data in upload.others.items() if name.endswith(".py")}
    files = [item for item in {**upload.files, **others}.items() if b"\0" not in item[1]]
    return {name: text_of(name, data) for name, data in files[:MOST_FILES]}


def text_of(name: str, data: bytes) -> str:
    """Return a file's text, with its lines numbered as Python does. A huge one is cut."""
    lines = source_of(name, data).text
    kept = lines[:_MOST_CHARACTERS].removesuffix("\n").split("\n")
    # Pygments is very slow on a long stretch of blank space.
    text = "\n".join(line[:_MOST_COLUMNS].rstrip() + " [...]" * (len(line) > _MOST_COLUMNS)
                     for line in kept[:MOST_LINES])
    if len(lines) > _MOST_CHARACTERS or len(kept) > MOST_LINES:
        text += "\n# [The rest of this file is too long to show.]"
    return text + "\n"


@lru_cache(maxsize=1)
def tokens(text: str) -> list[tuple[_TokenType, str]]:
    """Read Python code once, for its colours and for the search for similar code."""
    return [(token, value) for _, token, value in _LEXER.get_tokens_unprocessed(text)]


def runs(name: str, text: str) -> list[str]:
    """Cut text into runs of one colour. Each begins with a letter that names its kind."""
    if not name.lower().endswith(".py"):
        return [PLAIN + text]
    result: list[str] = []
    for token, value in tokens(text):
        kind = _kind(token)
        if result and (result[-1][0] == kind or value == " "):
            result[-1] += value
        else:
            result.append(kind + value)
    return result


def lines_of(coloured: list[str]) -> list[list[str]]:
    """Share runs among the lines that they lie on."""
    lines: list[list[str]] = [[]]
    for run in coloured:
        for at, part in enumerate(run[1:].split("\n")):
            if at:
                lines.append([])
            if part:
                lines[-1].append(run[0] + part)
    return lines[:-1]


@lru_cache(maxsize=None)
def _kind(token: _TokenType) -> str:
    return next((kind for parent, kind in _KINDS if token[:len(parent)] == parent), PLAIN)
