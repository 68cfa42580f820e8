"""Which files of a class are compared, and the groups and pairs that are worth a look."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model.assignment import Assignment
from ...source.notebook import as_python
from ..report.code_view import text_of
from .normal_form import Reading, Statement, read_statements
from .overlap import Index, Passage, passages

MOST_PAIRS = 200
_MOST_SHADED = 5  # of a group
# The less of a file matches, the more rare code it takes. A weight of 1 is a statement that only
# those two have. scripts/planted_copies.py measures these limits.
_LEAST_SHARE, _LEAST_WEIGHT, _WEIGHT_PER_SHARE, _ENOUGH_WEIGHT = 0.6, 6, 200, 25
_Pairs = dict[tuple[int, int], tuple[float, int]]  # two answers: their share, and its holders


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

    core: bytes
    own: list[Statement] = field(default_factory=list)  # of the first file, without the starter
    texts: dict[File, bytes] = field(default_factory=dict)


class Comparison:
    """Compares the Python files of submissions, whatever their names. It keeps no text."""

    def __init__(self, handed_out: list[str], provided: set[str]) -> None:
        starters = [read_statements(text).statements for text in handed_out]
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
                own, whole, core = self._read(text)
                if own:
                    answer = self._answers.setdefault(whole, _Answer(core))
                    file = File(number, name)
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

    def _read(self, text: str) -> Reading:
        statements, *digests = read_statements(text)
        return Reading([one for one in statements if one.written not in self._given], *digests)


def _groups(answers: list[_Answer]) -> Iterator[Match]:
    for answer in answers:
        one_each = {file.submission: file for file in sorted(answer.texts)}
        if len(files := list(one_each.values())) > 1:
            kind = "renamed" if len({answer.texts[file] for file in files}) > 1 else "identical"
            yield Match(kind, files, len(answer.own), holders=len(files))


def _pairs(answers: list[_Answer]) -> Iterator[Match]:
    for (first, second), (share, holders) in (_alike(answers) | _padded(answers)).items():
        files = [min(answers[one].texts) for one in (first, second)]
        if files[0].submission != files[1].submission:
            both = answers[first].own, answers[second].own
            yield Match("alike", files, min(map(len, both)), share, holders, [passages(*both)])


def _alike(answers: list[_Answer]) -> _Pairs:
    """Return the pairs that share enough rare code."""
    index, found = Index([answer.own for answer in answers]), {}
    for first, second in sorted({(min(at, other), max(at, other)) for at in range(len(answers))
                                 for other in index.candidates(at)}):
        other, best = sorted([index.overlap(first, second), index.overlap(second, first)])
        needed = _LEAST_WEIGHT + _WEIGHT_PER_SHARE * (
            1 - best.share + max(_LEAST_SHARE - other.share, 0) / 4)
        if best.share >= _LEAST_SHARE and best.weight >= min(needed, _ENOUGH_WEIGHT):
            found[first, second] = best.share, best.holders
    return found


def _padded(answers: list[_Answer]) -> _Pairs:
    """Pair each answer with the shortest one that it is but for loose statements put in."""
    by_core: dict[bytes, list[int]] = defaultdict(list)
    for at, answer in sorted(enumerate(answers), key=lambda pair: len(pair[1].own)):
        if not all(one.is_loose for one in answer.own):
            by_core[answer.core].append(at)
    found: _Pairs = {}
    for group in by_core.values():
        holders = len({file.submission for at in group for file in answers[at].texts})
        plain: dict[int, Counter[int]] = {}
        for at in group:
            loose = Counter(one.renamed for one in answers[at].own if one.is_loose)
            within = [other for other, theirs in plain.items() if theirs < loose]
            found |= {(min(at, other), max(at, other)): (1, holders) for other in within[:1]}
            if not within:
                plain[at] = loose
    return found
