"""Finds pairs of files that are unusually alike. It loads numpy, so `batch` imports it late.

copydetect takes out names, comments and spacing, and picks fingerprints by winnowing. Its own
comparison tries every pair, so the fingerprints go into an index here.
"""

import importlib.util
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from ..report.code_view import tokens
from .pairs import Pair, Passage

# copydetect's __init__ loads matplotlib for a report of its own, which takes 27 MB. So the package
# is made known without being run, and only its module of functions is loaded.
if _package := importlib.util.find_spec("copydetect"):
    sys.modules.setdefault("copydetect", importlib.util.module_from_spec(_package))
_copydetect = importlib.import_module("copydetect.utils")
# Most of its time goes to Pygments, which has just read the same file for the report.
setattr(_copydetect, "lexers",
        SimpleNamespace(get_lexer_by_name=lambda _: SimpleNamespace(get_tokens=tokens)))

_GRAM = 16  # characters of filtered code in a fingerprint: two or three short lines
_WINDOW = 4
# S stands for the inside of a string. So docstrings and a formatter's brackets change nothing.
_IGNORED = 'S(),"'
_LEAST_SHARED = 30
_LEAST_SHARE = 0.5
_COMMON_SHARE, _COMMON_LEAST, _COMMON_MOST = 0.1, 4, 20
Numbers = NDArray[np.uint32]


class _Code:
    """A file's fingerprints, and the line of each character of its filtered code."""

    def __init__(self, text: str) -> None:
        body = text.lstrip("\n")  # a #! line counts as one only at the very start
        filtered, offsets = _copydetect.filter_code(body, "", "python")
        kept = np.array([at for at, letter in enumerate(filtered) if letter not in _IGNORED], int)
        data = "".join(letter for letter in filtered if letter not in _IGNORED).encode(
            "ascii", "replace")
        # copydetect's own hashes differ from run to run, and so would the pairs.
        self.grams = np.array(
            [zlib.crc32(data[at:at + _GRAM]) for at in range(len(data) - _GRAM + 1)], np.uint32)
        self.hashes, self.starts = self.grams, np.zeros(0, int)
        if len(self.grams):
            self.hashes, self.starts = _copydetect.winnow(self.grams, _WINDOW,
                                                          remove_duplicates=False)
        removed = np.maximum.accumulate(offsets[:, 1])
        entry = np.searchsorted(offsets[:, 0], kept).clip(max=len(removed) - 1)
        ends = [at for at, letter in enumerate(body) if letter == "\n"]
        self.lines = np.searchsorted(ends, kept + removed[entry]) + 1 + len(text) - len(body)


class Index:
    """The fingerprints of a class, by the file's name. Submissions are known by number."""

    def __init__(self, handed_out: list[str]) -> None:
        grams = [_Code(text).grams for text in handed_out]
        self._handed_out = np.unique(np.concatenate([np.zeros(0, np.uint32), *grams]))
        self._files: dict[str, dict[int, Numbers]] = defaultdict(dict)
        self._common: dict[str, Numbers] = {}

    def add(self, number: int, name: str, text: str) -> None:
        """Take in one file."""
        self._files[name][number] = np.setdiff1d(_Code(text).hashes, self._handed_out)

    def pairs(self) -> list[Pair]:
        """Return the pairs, the most alike first."""
        found = [pair for name in sorted(self._files) for pair in self._pairs(name)]
        return sorted(found, key=lambda pair: (-round(pair.share, 2), -pair.shared))

    def _pairs(self, name: str) -> Iterator[Pair]:
        numbers = sorted(self._files[name])  # they came in the order in which gradings ended
        prints = [self._files[name][number] for number in numbers]
        hashes = np.concatenate(prints)
        owners = np.repeat(np.arange(len(prints), dtype=np.uint32), [len(one) for one in prints])
        order = np.argsort(hashes)
        hashes, owners = hashes[order], owners[order]
        most = min(max(_COMMON_LEAST, int(len(prints) * _COMMON_SHARE)), _COMMON_MOST)
        self._common[name] = np.unique(hashes[most:][hashes[most:] == hashes[:-most]])
        rare = [np.setdiff1d(one, self._common[name], assume_unique=True) for one in prints]
        sizes = np.array([len(one) for one in rare])
        for first, own in enumerate(rare):
            starts, ends = np.searchsorted(hashes, own), np.searchsorted(hashes, own, "right")
            places = starts[:, None] + np.arange(most)
            shared = np.bincount(owners[places[places < ends[:, None]]], minlength=len(rare))
            shares = shared / np.minimum(sizes, len(own)).clip(min=1)
            for second in np.flatnonzero((shared >= _LEAST_SHARED) & (shares >= _LEAST_SHARE)):
                if second > first:
                    yield Pair(name, numbers[first], numbers[second], float(shares[second]),
                               int(shared[second]))

    def passages(self, name: str, first: str, second: str) -> list[Passage]:
        """Return the lines that match in a pair's two files."""
        left, right = _Code(first), _Code(second)
        counted = np.setdiff1d(np.intersect1d(left.hashes, right.hashes),
                               np.union1d(self._handed_out, self._common[name]))
        there: dict[int, list[int]] = defaultdict(list)
        for start in np.flatnonzero(np.isin(right.grams, counted)).tolist():
            there[int(right.grams[start])].append(start)
        spans: list[list[int]] = []  # first and last start on the left, and the shift to the right
        for start in left.starts[np.isin(left.hashes, counted)].tolist():
            choices = there[int(left.grams[start])]
            if spans and start + spans[-1][2] in choices and start - spans[-1][1] <= 2 * _GRAM:
                spans[-1][1] = start
            else:
                spans.append([start, start, choices[0] - start])
        return [
            Passage(*(int(code.lines[at + shift]) for code, shift in ((left, 0), (right, moved))
                      for at in (start + _WINDOW, last + _GRAM - _WINDOW)))
            for start, last, moved in spans if last > start
        ]
