"""Which files of a class are compared, and the groups and pairs that are worth a look."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model.assignment import Assignment
from ...source.notebook import as_python
from ..report.code_view import text_of
from .normal_form import Statement, read_statements
from .overlap import Index, Passage, passages

MOST_PAIRS = 200
_MOST_SHADED = 5  # of a group
# The less of a file matches, the more rare code it takes. A weight of 1 is a statement that only
# those two have. scripts/planted_copies.py measures these limits.
_LEAST_SHARE, _LEAST_WEIGHT, _WEIGHT_PER_SHARE, _ENOUGH_WEIGHT = 0.6, 4, 200, 25


class File(NamedTuple):
    """A file of the submission with this number."""

    submission: int
    name: str


@dataclass
class Match:
    """A group of files that are the same, or a pair that is alike."""

    kind: str  # "identical", "renamed" or "alike"
    files: list[File]
    statements: int  # how many of the shortest file's are not the starter's
    share: float = 1
    holders: int = 0  # how many submissions have this code
    passages: list[list[Passage]] = field(default_factory=list)  # of the first file and each other


@dataclass
class Similar:
    """All groups, then the pairs that are most alike. `found` counts the other pairs too."""

    matches: list[Match]
    found: int


@dataclass
class _Answer:
    """The files that differ only in names, comments, layout and the order of functions."""

    own: list[Statement] = field(default_factory=list)  # of the first file, without the starter
    texts: dict[File, bytes] = field(default_factory=dict)


class Comparison:
    """Compares the Python files of submissions, whatever their names. It keeps no text."""

    def __init__(self, handed_out: list[str], provided: set[str]) -> None:
        starters = [read_statements(text)[0] for text in handed_out]
        self._given = {one.written for starter in starters for one in starter}
        self._provided = provided
        self._answers: dict[bytes, _Answer] = {}
        self._added: set[int] = set()

    @staticmethod
    def of(assignment: Assignment) -> "Comparison":
        """Return a comparison that leaves out what the assignment hands out."""
        files, starter = assignment.settings.files, as_python(assignment.part("starter"))
        handed_out = [text_of(name, starter[name]) for name in starter if name.endswith(".py")]
        return Comparison(handed_out, {*files.provided, *files.locked})

    def add(self, number: int, files: dict[str, str]) -> None:
        """Take in files of one submission, ahead of `finish`."""
        self._added.add(number)
        for name, text in files.items():
            if name.lower().endswith(".py") and name not in self._provided:
                own, digest = self._read(text)
                if own:
                    answer, file = self._answers.setdefault(digest, _Answer()), File(number, name)
                    answer.texts[file] = hashlib.sha256(ascii(text).encode()).digest()
                    if file == min(answer.texts):
                        answer.own = own

    def finish(self, count: int, files_of: Callable[[int], dict[str, str]]) -> Similar:
        """Take in the rest of `count` submissions, and find the matches."""
        for number in set(range(count)) - self._added:
            self.add(number, files_of(number))
        # They came in the order in which gradings ended.
        answers = sorted(self._answers.values(), key=lambda answer: min(answer.texts))
        groups = sorted(_groups(answers), key=lambda one: -one.statements / one.holders)
        pairs = sorted(_pairs(answers), key=lambda one: (-round(one.share, 2), -one.statements))
        for group in groups[:MOST_PAIRS]:
            first, *others = (self._read(files_of(file.submission).get(file.name, "\n"))[0]
                              for file in group.files[:_MOST_SHADED])
            group.passages = [passages(first, other) for other in others]
        return Similar(groups + pairs[:MOST_PAIRS], len(groups) + len(pairs))

    def _read(self, text: str) -> tuple[list[Statement], bytes]:
        statements, digest = read_statements(text)
        return [one for one in statements if one.written not in self._given], digest


def _groups(answers: list[_Answer]) -> Iterator[Match]:
    for answer in answers:
        one_each = {file.submission: file for file in sorted(answer.texts)}
        if len(files := list(one_each.values())) > 1:
            kind = "renamed" if len({answer.texts[file] for file in files}) > 1 else "identical"
            yield Match(kind, files, len(answer.own), holders=len(files))


def _pairs(answers: list[_Answer]) -> Iterator[Match]:
    index, seen = Index([answer.own for answer in answers]), set()
    for at in range(len(answers)):
        for first, second in (sorted((at, other)) for other in index.candidates(at)):
            files = [min(answers[one].texts) for one in (first, second)]
            if (first, second) in seen or files[0].submission == files[1].submission:
                continue
            seen.add((first, second))
            other, best = sorted([index.overlap(first, second), index.overlap(second, first)])
            needed = _LEAST_WEIGHT + _WEIGHT_PER_SHARE * (
                1 - best.share + max(_LEAST_SHARE - other.share, 0) / 4)
            if best.share >= _LEAST_SHARE and best.weight >= min(needed, _ENOUGH_WEIGHT):
                both = answers[first].own, answers[second].own
                yield Match("alike", files, min(map(len, both)), best.share, best.holders,
                            [passages(*both)])
