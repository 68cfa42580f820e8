"""What a file holds, as text. Equal data can be saved as different bytes."""

import ast
import contextlib
import io
import pickle
from pathlib import Path
from typing import NoReturn

from .values import written

BINARY = "\0"  # begins what stands for a file that is no text. Alone, it says nothing is known
_MOST_BYTES, _MOST_ROWS = 500, 1000
_PACKED = (b"\x1f\x8b", b"PK", b"BZh", b"\x89PNG", b"GIF8", b"\xff\xd8")  # each tool has its way


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError("a class's inner workings are free")


def content_of(path: Path, data: bytes) -> str:
    """Return a text file's text. A pickle of plain values and a database are read."""
    is_pickle = data[:1] == b"\x80" and data[-1:] == b"."
    if b"\0" not in data and not is_pickle:
        return data.decode(errors="replace")
    with contextlib.suppress(Exception):  # anything may be in it
        if is_pickle:
            return BINARY + "".join(_pickled(io.BytesIO(data), len(data)))
        if data.startswith(b"SQLite format 3"):
            return BINARY + "".join(_tables(path))
        if len(data) <= _MOST_BYTES and not data.startswith(_PACKED):
            return f"{BINARY}{data!r}\n"
    return BINARY


def bytes_of(text: str) -> bytes:
    """Return the file that a case brings. That is a pickle, if the text stands for one."""
    with contextlib.suppress(ValueError, SyntaxError):
        if text.startswith(BINARY):
            return pickle.dumps(ast.literal_eval(text[1:]))
    return text.encode()


def _pickled(file: io.BytesIO, size: int) -> list[str]:
    lines = []
    while file.tell() < size:
        value = _PlainUnpickler(file).load()
        lines.append(written(dict(sorted(value.items(), key=repr)) if type(value) is dict
                             else value) + "\n")
    return lines


def _tables(path: Path) -> list[str]:
    """Return the rows that are committed. Their order and the columns' types are free."""
    import sqlite3  # few assignments need it

    lines = []
    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as base:
        for [name] in base.execute("SELECT lower(name) FROM sqlite_master WHERE type = 'table' "
                                   "AND name NOT LIKE 'sqlite%' ORDER BY 1").fetchall():
            rows = base.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
            columns = ", ".join(one[0].lower() for one in rows.description)
            lines += [f"table {name} ({columns})\n",
                      *sorted(f"{row}\n" for row in rows.fetchmany(_MOST_ROWS))]
    return lines
