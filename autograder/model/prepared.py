"""Inputs and the solution's answers: worked out once, and kept on the trusted side."""

import contextlib
import hashlib
import json
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import AssignmentError
from .writing import write_own_file

if TYPE_CHECKING:
    from ..cases.specification import Specification

SHIPPED = ".prepared.json"  # beside assignment.toml, in a built zip
_CACHE = ".prepared"


class Prepared:
    """JSON values by key, good for as long as no file of the assignment changes."""

    def __init__(self, folder: Path, files: dict[str, Path], engine: Callable[[], str]) -> None:
        self._folder, self._files, self._engine = folder, files, engine
        self.used: dict[str, Any] = {}
        self.specifications: dict[str, Specification] = {}  # of each use of a check, by key
        self.public: dict[str, Specification] = {}  # the cases that check.py may have
        self.needs: dict[str, list[str]] = {}  # what the search asks of the instructor
        self.in_common: dict[str, list[str]] = {}  # what all the cases of a check keep to
        self.remarks: dict[str, str] = {}  # for `verify` to print, by key

    def get(self, key: str, make: Callable[[], Any]) -> Any:
        """Return what is kept under `key`. If nothing is, keep what `make` returns."""
        if key not in self.used:
            self.used[key] = self._shipped[key] if key in self._shipped else self._cached(key, make)
        return self.used[key]

    def to_ship(self) -> dict[str, bytes]:
        """Return the files that give a built zip all that was used so far."""
        document = {"for": self._content, "values": self.used}
        return {SHIPPED: json.dumps(document, sort_keys=True).encode()} if self.used else {}

    @cached_property
    def _content(self) -> str:
        return _digest(repr([(name, hashlib.sha256(path.read_bytes()).hexdigest())
                             for name, path in sorted(self._files.items())]))

    @cached_property
    def _shipped(self) -> dict[str, Any]:
        with contextlib.suppress(FileNotFoundError):
            document = json.loads((self._folder / SHIPPED).read_bytes())
            if document["for"] == self._content:
                return dict(document["values"])
        return {}

    @cached_property
    def _stamp(self) -> str:
        return _digest(self._engine() + sys.version)

    def _cached(self, key: str, make: Callable[[], Any]) -> Any:
        path = self._folder / _CACHE / f"{self._stamp}-{_digest(key)}.json"
        with contextlib.suppress(OSError, ValueError):
            return json.loads(path.read_bytes())
        text = json.dumps(make())
        # In a read-only folder, each run works it out again.
        with contextlib.suppress(OSError, AssignmentError):
            self._keep(path, text)
        return json.loads(text)

    def _keep(self, path: Path, text: str) -> None:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_own_file(path.parent / ".gitignore", b"*\n")
        write_own_file(path, text.encode())
        for old in path.parent.glob("*.json"):
            if not old.name.startswith(self._stamp):
                old.unlink(missing_ok=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
