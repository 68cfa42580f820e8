"""A student's file, and how to quote from it."""

import ast
import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ..feedback.finding import Finding, Place
from ..feedback.text import one_line

MOST_QUOTED = 8
_MOST_MARKED = 40


def split_lines(source: bytes) -> list[str]:
    """Split as bytes: str.splitlines also breaks at form feeds, which Python does not count."""
    return [line.decode("utf-8-sig", "replace") for line in source.splitlines()]


def module_name(file: str) -> str:
    """Return the name by which a file is imported."""
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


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


@dataclass(frozen=True)
class Source:
    """A file that is known to compile."""

    name: str
    lines: list[str]
    tree: ast.Module

    @classmethod
    def read(cls, path: Path, folder: Path | None = None) -> "Source":
        data = path.read_bytes()
        return cls(name_in(folder or path.parent, path), *_parsed(data))

    def place(self, number: int, function: str = "") -> Place:
        """Return a line, ready to be quoted."""
        return place_in(self.name, self.lines, number, function)


@functools.lru_cache(maxsize=8)
def _parsed(data: bytes) -> tuple[list[str], ast.Module]:
    """Parse once for all the rules. None of them changes the tree."""
    return split_lines(data), ast.parse(data)


def place_in(name: str, lines: list[str], number: int, function: str = "") -> Place:
    text = "".join(lines[number - 1:number]).strip()
    return Place(name, number, one_line(text) or "(a blank line)", one_line(function))
