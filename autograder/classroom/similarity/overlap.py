"""Measures how much two files share. Shared code weighs more the rarer it is in the class."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .normal_form import Statement

_REACH = 2  # a statement is linked to this many that follow, so one put between them hides nothing
_UNSEEN = 10  # a small class says little of what is rare, so it is taken as this much larger
_STEEPNESS = 4  # what a whole class took from a lecture must weigh next to nothing
_MOST_LOOKED_UP = 10_000
_CANDIDATES = 5


class Passage(NamedTuple):
    """Lines of the first file, and the lines of the second that they match."""

    first: list[int]
    second: list[int]


class Overlap(NamedTuple):
    """The share of one file's weight that another has too, and that weight itself."""

    share: float
    weight: float
    holders: int  # how many different files have a typical piece of it


def links(statements: list[Statement]) -> Iterator[tuple[int, int, int]]:
    """Yield a digest for each two neighbours in one function, and their positions."""
    for at, first in enumerate(statements):
        for later, second in enumerate(statements[at + 1:at + 1 + _REACH], at + 1):
            if second.begins:
                break
            yield first.shape << 32 | second.shape, at, later


class Index:
    """Different files, known by their position."""

    def __init__(self, files: list[list[Statement]]) -> None:
        self._files = files
        self._counts: Counter[int] = Counter()
        for file in files:
            self._counts.update(self._pieces(file))
        self._holders: dict[int, list[int]] = defaultdict(list)
        for at, file in enumerate(files):
            for piece in self._pieces(file):
                if self._counts[piece] > 1:
                    self._holders[piece].append(at)

    def candidates(self, at: int) -> list[int]:
        """Return the few files that have most of this one's rarest code."""
        shared = sorted((len(self._holders[piece]), piece)
                        for piece in self._pieces(self._files[at]) if piece in self._holders)
        weights: dict[int, float] = defaultdict(float)
        looked_up = 0
        for count, piece in shared:
            rarity = self._rarity(count)
            for other in self._holders[piece]:
                weights[other] += rarity
            if (looked_up := looked_up + count) > _MOST_LOOKED_UP:
                break
        weights.pop(at, None)
        return heapq.nlargest(_CANDIDATES, weights, key=weights.__getitem__)

    def overlap(self, at: int, other: int) -> Overlap:
        """Say how much of one file is in another."""
        file, there = self._files[at], self._pieces(self._files[other])
        rarest: dict[int, int] = {}  # for each statement that matches, the fewest files with it
        for link, *both in links(file):
            for one in both if link in there else ():
                rarest[one] = min(rarest.get(one, len(self._files)), self._counts[link])
        shared = lacking = 0.0
        for one, statement in enumerate(file):
            if one not in rarest:
                lacking += self._rarity(self._counts[statement.shape])
            elif statement.renamed in there:
                shared += self._rarity(min(rarest[one], self._counts[statement.renamed]))
            else:  # the same but for its texts, which honest work is more often than a copy
                shared += self._rarity(rarest[one]) / 2
        counts = sorted(rarest.values()) or [0]
        return Overlap(shared / (shared + lacking or 1), shared / self._rarity(2),
                       counts[len(counts) // 2])

    def _rarity(self, count: int) -> float:
        return math.log((len(self._files) + _UNSEEN) / max(count, 2)) ** _STEEPNESS

    @staticmethod
    def _pieces(file: list[Statement]) -> set[int]:
        return {*(link for link, *_ in links(file)), *(one.shape for one in file),
                *(one.renamed for one in file)}


def passages(first: list[Statement], second: list[Statement]) -> list[Passage]:
    """Return the runs of matching statements."""
    starts = defaultdict(list)
    for link, at, _ in links(second):
        starts[link].append(at)

    def length(at: int, there: int) -> int:
        pairs = zip(range(at, len(first)), range(there, len(second)))
        return next((count for count, (a, b) in enumerate(pairs)
                     if first[a].shape != second[b].shape or b in taken),
                    min(len(first) - at, len(second) - there))

    found: list[Passage] = []
    taken: set[int] = set()
    done = 0
    for link, at, _ in links(first):
        if at >= done and starts[link]:
            there = max(starts[link][:_CANDIDATES], key=lambda there: length(at, there))
            done = at + (count := length(at, there))
            taken.update(range(there, there + count))
            starts[link] = [one for one in starts[link] if one not in taken]
            if count:
                found.append(Passage(_lines(first[at:done]), _lines(second[there:there + count])))
    return found


def _lines(statements: list[Statement]) -> list[int]:
    return [line for one in statements for line in range(one.start, one.end + 1)]
