"""Which files of a class are compared, and the pairs that are worth a look."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model.assignment import Assignment
from ..report.code_view import text_of

MOST_PAIRS = 200


class Passage(NamedTuple):
    """Lines of the first file, and the lines of the second that they match."""

    start: int
    end: int
    other_start: int
    other_end: int


@dataclass
class Pair:
    """One file of two submissions. `share` is how much of the shorter one's own code matches."""

    file: str
    first: int
    second: int
    share: float
    shared: int
    passages: list[Passage] = field(default_factory=list)


@dataclass
class Similar:
    """The pairs that are most alike, and how many were found in all."""

    pairs: list[Pair]
    found: int


class Comparison:
    """Compares submissions, which are known by number. Only two are held at a time."""

    def __init__(self, assignment: Assignment) -> None:
        from .likeness import Index

        starter, settings = assignment.part("starter"), assignment.settings.files
        # A file that the solution lacks, such as a library that some upload, is nobody's work.
        solution, self._given = assignment.part("solution"), {*settings.provided, *settings.locked}
        self._own = {*solution, *starter, *settings.required} if solution else None
        self._index = Index([text_of(starter[name]) for name in starter if name.endswith(".py")])
        self._added: set[int] = set()

    def add(self, number: int, files: dict[str, str]) -> None:
        """Take in one submission, ahead of `finish`."""
        self._added.add(number)
        for name, text in files.items():
            if name.endswith(".py") and name not in self._given and name in (self._own or files):
                self._index.add(number, name, text)

    def finish(self, count: int, files_of: Callable[[int], dict[str, str]]) -> Similar:
        """Take in the rest of `count` submissions, and find the pairs."""
        for number in set(range(count)) - self._added:
            self.add(number, files_of(number))
        pairs = self._index.pairs()
        for pair in pairs[:MOST_PAIRS]:
            both = (files_of(number).get(pair.file, "\n") for number in (pair.first, pair.second))
            pair.passages = self._index.passages(pair.file, *both)
        return Similar(pairs[:MOST_PAIRS], len(pairs))
