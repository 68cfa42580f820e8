"""Which files of a class are compared, and the pairs that are worth a look."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.assignment import Assignment
from .source import text_of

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


def find_similar(
    assignment: Assignment, count: int, files_of: Callable[[int], dict[str, str]]
) -> Similar:
    """Compare `count` submissions. Only two are held at a time."""
    if count < 2:
        return Similar([], 0)
    from .similarity import Index

    starter, settings = assignment.part("starter"), assignment.settings.files
    # A file that the solution lacks, such as a library that some upload, is nobody's work.
    solution, given = assignment.part("solution"), {*settings.provided, *settings.locked}
    own = {*solution, *starter, *settings.required}
    index = Index([text_of(data) for name, data in starter.items() if name.endswith(".py")])
    for number in range(count):
        for name, text in files_of(number).items():
            if name.endswith(".py") and name not in given and (name in own or not solution):
                index.add(number, name, text)
    pairs = index.pairs()
    for pair in pairs[:MOST_PAIRS]:
        both = (files_of(number).get(pair.file, "\n") for number in (pair.first, pair.second))
        pair.passages = index.passages(pair.file, *both)
    return Similar(pairs[:MOST_PAIRS], len(pairs))
