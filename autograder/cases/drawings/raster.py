"""Paints lines and filled shapes as pixels, the same in whatever order and pieces they come."""

import itertools
import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Sequence

Point = tuple[float, float]
Pixels = list[list[int]]  # rows of 0xRRGGBB


class TooMuchWork(Exception):
    """The drawing takes more painting than was allowed."""


class Raster:
    """A pixel is painted if its centre is covered. `work` counts the steps taken."""

    def __init__(self, width: int, height: int, background: int, most_work: float) -> None:
        self.width, self.height, self.work, self._most_work = width, height, 0, most_work
        self.rows: Pixels = [[background] * width for _ in range(height)]

    def line(self, points: Sequence[Point], width: float, colour: int) -> None:
        """Paint a line with round ends and corners."""
        for start, end in itertools.pairwise(points):
            if width < 1.5:
                self._thin(start, end, colour)
            elif length := math.dist(start, end):
                x, y = ((end[at] - start[at]) * width / 2 / length for at in (0, 1))
                self.fill([(start[0] - y, start[1] + x), (end[0] - y, end[1] + x),
                           (end[0] + y, end[1] - x), (start[0] + y, start[1] - x)], colour)
        for x, y in points if width >= 1.5 else ():
            for row in self._within(y - width / 2, y + width / 2, self.height):
                half = math.sqrt(max(0, width**2 / 4 - (row - y)**2))
                self._span(row, x - half, x + half, colour)

    def fill(self, points: Sequence[Point], colour: int) -> None:
        """Paint a polygon by the even-odd rule, as Tk does."""
        crossings = defaultdict(list)
        for start, end in itertools.pairwise([*points, *points[:1]]):
            (x0, y0), (x1, y1) = (start, end) if start[1] < end[1] else (end, start)
            for row in self._within(y0, y1, self.height):
                crossings[row].append(x0 + (x1 - x0) * (row - y0) / (y1 - y0))
        for row, found in crossings.items():
            found.sort()
            for left, right in zip(found[::2], found[1::2]):
                self._span(row, left, right, colour)

    def _thin(self, start: Point, end: Point, colour: int) -> None:
        is_steep = abs(end[1] - start[1]) > abs(end[0] - start[0])
        (a0, b0), (a1, b1) = sorted(one[::-1] if is_steep else one for one in (start, end))
        along, across = (self.height, self.width) if is_steep else (self.width, self.height)
        for a in self._within(a0, a1, along):
            if 0 <= (b := round(b0 + (b1 - b0) * (a - a0) / (a1 - a0))) < across:
                self.rows[a if is_steep else b][b if is_steep else a] = colour

    def _span(self, row: int, left: float, right: float, colour: int) -> None:
        start, stop = max(0, math.ceil(left)), min(self.width, math.ceil(right))
        if start < stop:
            self.rows[row][start:stop] = [colour] * (stop - start)

    def _within(self, low: float, high: float, size: int) -> range:
        found = range(max(0, math.ceil(low)), min(size, math.ceil(high)))
        self.work += 1 + len(found)
        if self.work > self._most_work:
            raise TooMuchWork
        return found


def png(rows: Pixels) -> bytes:
    """Return pixels as a PNG file."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    triples = {colour: colour.to_bytes(3, "big") for colour in set().union(*rows)}
    lines = b"".join(b"\0" + b"".join(map(triples.__getitem__, row)) for row in rows)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    return b"".join([b"\x89PNG\r\n\x1a\n", chunk(b"IHDR", header),
                     chunk(b"IDAT", zlib.compress(lines, 9)), chunk(b"IEND", b"")])
