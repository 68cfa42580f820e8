"""A file as a list of statements, without its comments, its layout and the names that it chose.

It is read as tokens: a file that Python refuses can be copied too.
"""

import builtins
import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pygments.token import Comment, Name, String

from ..report.code_view import tokens

_NAME, _TEXT, _OTHER = range(3)
_LAYOUT = {"(", ")", ",", "\\", ""}  # a formatter adds and removes brackets and commas
_SPELLING = re.compile(r"""[\s'"\\]""")  # it spells a text in other ways, too
_BUILT_IN = set(dir(builtins))
Word = tuple[int, str]


class Statement(NamedTuple):
    """Its lines, and three digests: as written, without its own names, and without texts too."""

    start: int
    end: int
    written: int
    renamed: int
    shape: int
    begins: bool  # it is a `def` or a `class`, which can be moved
    is_loose: bool  # no other statement depends on it, so it could be put in anywhere


class Reading(NamedTuple):
    """A file's statements, and digests that no renaming or order of functions changes."""

    statements: list[Statement]
    whole: bytes
    core: bytes  # without the loose statements


@dataclass
class _Line:
    start: int
    depth: int
    end: int = 0
    words: list[Word] = field(default_factory=list)

    @property
    def begins(self) -> bool:
        return any(word in ((_OTHER, "def"), (_OTHER, "class")) for word in self.words[:2])

    @property
    def target(self) -> Word | None:
        """The one name that an assignment or a `for` sets."""
        match self.words:
            case [(_, "for"), name, (_, "in"), *_] | [name, (_, "=" | "+=" | "-="), *_] | [
                name, (_, "+" | "-"), (_, "="), *_
            ] if name[0] == _NAME:
                return name
        return None


def read_statements(text: str) -> Reading:
    """Read a file."""
    lines = [line for line in _logical_lines(text)
             if line.words[0][1] not in ("import", "from")
             and any(kind != _TEXT for kind, _ in line.words)]
    names, attributes = _own_names(lines)
    defined = {word for line in lines if line.begins and not line.depth
               for _, word in line.words[1:2]}
    lines = [replace(line, words=[word for word in _marked(line, names, attributes, defined)
                                  if word[0] == _TEXT or word[1] not in _LAYOUT])
             for line in lines]
    statements = [Statement(
        line.start, line.end, _digest(text for _, text in line.words),
        _digest(_numbered(line.words, {})),
        _digest(_numbered((word for word in line.words if word[0] != _TEXT), {})),
        line.begins, is_loose) for line, is_loose in zip(lines, _loose(lines))]
    return Reading(statements, _file_digest(lines), _file_digest(
        line for line, statement in zip(lines, statements) if not statement.is_loose))


def _loose(lines: list[_Line]) -> list[bool]:
    """Find prints, names that are set and never read, and blocks that hold nothing else."""
    read = Counter(word for line in lines for word in line.words if word[0] == _NAME)
    read -= Counter(line.target for line in lines if line.target)
    loose = [False] * len(lines)
    needed_at = -1  # the depth of the next statement that is not loose
    for at, line in reversed([*enumerate(lines)]):
        first = line.words[0][1] if line.words else ""
        if line.words[-1:] == [(_OTHER, ":")]:
            loose[at] = needed_at <= line.depth and not line.begins and line.target not in read
        elif line.target:
            loose[at] = line.target not in read
        else:
            loose[at] = first in ("print", "assert", "pass")
        needed_at = needed_at if loose[at] else line.depth
    return loose


def _file_digest(lines: Iterable[_Line]) -> bytes:
    parts: list[list[str]] = [[]]  # the top level, then each function or class
    inside: list[tuple[int, list[str], dict[str, int]]] = [(-1, parts[0], {})]
    for line in lines:
        while line.depth <= inside[-1][0]:
            inside.pop()
        if line.begins:
            parts.append([])
            inside.append((line.depth, parts[-1], {}))
        inside[-1][1].extend([*_numbered(line.words, inside[-1][2]), "\n"])
    return hashlib.sha256(ascii(sorted(parts)).encode()).digest()


def _logical_lines(text: str) -> Iterator[_Line]:
    number, brackets, line, joined = 1, 0, None, False
    physical = text.split("\n")
    for token, value in tokens(text):
        kinds = token.split()  # itself, and each kind that it is one of
        is_text = String in kinds
        if value.strip() and Comment not in kinds or is_text:
            if value in ("def", "class") and not is_text and brackets and line:  # never closed
                yield line
                line, brackets = None, 0
            start = physical[number - 1]
            line = line or _Line(number, len(start) - len(start.lstrip()))
            line.end = number
            if is_text:
                is_spelling = String.Affix in kinds or String.Escape in kinds
                _add(line.words, _TEXT, "" if is_spelling else _SPELLING.sub("", value))
            elif Name in kinds:
                _add(line.words, _NAME, value.lstrip("@"))
            else:
                _add(line.words, _OTHER, value.strip())
            brackets += 0 if is_text else (value in "([{") - (value in ")]}")
            joined = not is_text and value.startswith("\\")
        number += value.count("\n")
        if line and not is_text and (value == ";" or "\n" in value and brackets < 1 and not joined):
            yield line
            line, brackets = None, 0
    if line:
        yield line


def _add(words: list[Word], kind: int, text: str) -> None:
    if words and kind == words[-1][0] == _TEXT:
        words[-1] = kind, words[-1][1] + text
    elif words and text == "=" and words[-1][0] == _OTHER and words[-1][1] in "=<>!":
        words[-1] = kind, words[-1][1] + text
    elif kind != _OTHER or text != ";":
        words.append((kind, text))


def _own_names(lines: list[_Line]) -> tuple[set[str], set[str]]:
    """Return the names that the file binds, and those of them that may follow a dot."""
    names, attributes = set(), set()
    for line in lines:
        marks = [text if kind == _OTHER else "" for kind, text in line.words]
        depth, last_target, binding = 0, 0, False
        for at, mark in enumerate(marks):
            depth += (mark in ("(", "[", "{")) - (mark in (")", "]", "}"))
            last_target = at if mark == "=" and not depth else last_target
        for at, (kind, text) in enumerate(line.words):
            before, after = marks[at - 1] if at else "", "".join(marks[at + 1:at + 2])
            binding = marks[at] in ("for", "lambda", "as", "def") or (
                binding and marks[at] not in (("in",) if line.begins else ("in", ":")))
            if kind != _NAME or re.fullmatch(r"__\w+__", text):
                continue
            if before == "def" and line.depth or before == "." and at < last_target and (
                after == "="
            ):
                attributes.add(text)
            if before == "class" or before != "." and (
                binding or at < last_target or after == ":="
            ):
                names.add(text)
    return names, attributes


def _marked(
    line: _Line, names: set[str], attributes: set[str], defined: set[str]
) -> Iterator[Word]:
    """Leave as names only those that the student was free to choose."""
    words = line.words
    for before, (kind, text), after in zip([(0, ""), *words], words, [*words[1:], (0, "")]):
        if kind != _NAME:
            yield kind, text
        elif before == (_OTHER, ".") or before == (_OTHER, "def") and line.depth:
            yield (_NAME, f".{text}") if text in attributes else (_OTHER, text)
        else:
            is_built_in = after == (_OTHER, "(") and text in _BUILT_IN and text not in defined
            yield (_NAME if text in names and not is_built_in else _OTHER), text


def _numbered(words: Iterable[Word], numbers: dict[str, int]) -> list[str]:
    return [f"v{numbers.setdefault(text, len(numbers))}" if kind == _NAME else text
            for kind, text in words]


def _digest(words: Iterable[str]) -> int:
    return zlib.crc32(" ".join(words).encode("utf-8", "replace"))
