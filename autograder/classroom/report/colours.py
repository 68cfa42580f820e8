"""Keeps the colours of the class's files on disk until the report is written."""

import hashlib
import marshal
from typing import IO

from .code_view import runs


class Colours:
    """Colouring is slow, so it is done while other submissions are graded."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._places: dict[bytes, int] = {}

    def of(self, name: str, text: str) -> list[str]:
        """Return a file's runs of one colour, working them out only once."""
        key = hashlib.sha256(ascii((name, text)).encode()).digest()
        if key not in self._places:
            self._places[key] = self._scratch.seek(0, 2)
            marshal.dump(coloured := runs(name, text), self._scratch)
        else:
            self._scratch.seek(self._places[key])
            coloured = marshal.load(self._scratch)
        return coloured
