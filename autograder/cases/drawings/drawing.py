"""Compares two drawings by the pictures that they leave."""

import contextlib
import itertools
import json
import math
import operator
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ...feedback.text import listing, show
from .raster import Pixels, Point, Raster, TooMuchWork, png
from .tcl import COLOURS
from .turtles import MOST_POINTS, WHITE

_NEAR = 2  # pixels. circle() and a circle of 360 steps lie this close to each other
_TEXT_NEAR = 12
_LIKE_COLOUR = 10  # of 255, in each of red, green and blue
_MORE_INK = 1.6  # a pen of width 2 has twice the ink of one of width 1
_JUDGED, _SHOWN = (60, 900), (160, 300)  # the fewest and the most pixels a side
_MARGIN = 6
_LEAST_WORK = 3_000_000
_OFF_GRID = 0.137  # so that no usual coordinate lies just between two pixels
_RED, _GREY = 0xE00000, 0xC8C8C8
LEGEND = "The picture shows yours, then the expected one, then their differences in red."


@dataclass(frozen=True)
class Mark:
    kind: str  # "line", "fill" or "text"
    colour: int
    width: float
    text: str
    points: list[Point]


@dataclass(frozen=True)
class Drawing:
    background: int = WHITE
    marks: tuple[Mark, ...] = ()

    @classmethod
    def read(cls, packed: object) -> "Drawing":
        """Read what `turtles.take` gave. Anything else is an empty drawing."""
        try:
            background, marks = json.loads(str(packed))
            read = tuple(_mark(*one) for one in marks)
            if sum(len(mark.points) for mark in read) <= MOST_POINTS:
                return cls(int(background) & WHITE, read)
        except (ValueError, TypeError, OverflowError, RecursionError):
            pass
        return cls()

    @cached_property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of all that can be seen."""
        seen = [(x + way, y + way) for mark in self.marks if mark.colour != self.background
                for x, y in mark.points for way in (-(mark.width // 2), mark.width // 2)]
        xs, ys = zip(*seen) if seen else ((0,), (0,))
        return min(xs), min(ys), max(xs), max(ys)

    def measures(self) -> Iterator[tuple[str, str]]:
        """Yield sizes, with so few digits that two ways to draw one thing agree."""
        left, top, right, bottom = self.box
        strokes = {frozenset(ends) for mark in self.marks if mark.kind == "line"
                   for ends in itertools.pairwise(mark.points)}
        length = sum(math.dist(*ends) for ends in strokes if len(ends) == 2)
        for what, size in (("width", right - left), ("height", bottom - top), ("length", length)):
            yield f"the {what} of the drawing's lines", f"{float(f'{size + 0.137:.2g}'):.0f}"
        yield "the number of colours", str(len({mark.colour for mark in self.marks}))
        yield "the number of colours that fill a shape", str(len(
            {mark.colour for mark in self.marks if mark.kind == "fill"}))

    def moved(self, right: float, down: float) -> "Drawing":
        return replace(self, marks=tuple(
            replace(mark, points=[(x + right, y + down) for x, y in mark.points])
            for mark in self.marks))


def _mark(kind: str, colour: int, detail: str | float, coords: list[float]) -> Mark:
    numbers = [max(-1e9, min(1e9, float(number))) for number in coords]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    if not points:
        raise ValueError
    is_text = kind == "text"
    return Mark(str(kind), int(colour) & WHITE, 0 if is_text else max(0, min(1e4, float(detail))),
                str(detail) * is_text, points)


class Pair:
    """A student's drawing and the expected one, painted on the same grid."""

    def __init__(self, got: Drawing, expected: Drawing, sides: tuple[int, int] = _JUDGED) -> None:
        self._got, self._expected = got, expected
        boxes = [one.box for one in (expected, got) if one.marks] or [expected.box]
        self._left, self._top = (min(box[at] for box in boxes) for at in (0, 1))
        sizes = (max(box[2] for box in boxes) - self._left,
                 max(box[3] for box in boxes) - self._top)
        self._scale = min(max(1, sides[0] / max(*sizes, 1)), sides[1] / max(*sizes, 1))
        self._size = [int(size * self._scale) + 2 * _MARGIN + 1 for size in sizes]
        self._palette = {expected.background, *(mark.colour for mark in expected.marks)}

    def differs(self) -> bool:
        """Say whether there is a difference. Most show in how far the ink reaches."""
        both = self._got, self._expected
        is_all_seen = all(mark.kind != "text" and _distance(mark.colour, one.background) > 50
                          for one in both for mark in one.marks)
        apart = max(abs(one - other) for one, other in zip(*(one.box for one in both)))
        if is_all_seen and apart * self._scale > 5 * _NEAR:
            return True
        with contextlib.suppress(TooMuchWork):
            if _strays(*self._painted, 1) or _strays(*self._painted[::-1], 1):
                return True
        return bool(self.difference())

    def difference(self) -> str:
        """Return what differs, in words, or "" if the pictures are the same."""
        got, expected = self._got, self._expected
        if not got.marks and expected.marks:
            return "It drew nothing."
        if self._as_expected(got.background) != expected.background:
            return (f"Its background is {_name(got.background)}; "
                    f"expected {_name(expected.background)}.")
        try:
            return self._in_shapes() or _in_texts(got, expected)
        except TooMuchWork:
            return "It draws far more than the expected drawing does."

    def _in_shapes(self) -> str:
        ours, theirs = self._painted
        if ours == theirs:
            return ""
        blank = self._expected.background
        lacks = {colour for _, _, colour in _strays(theirs, ours, 3000)}
        adds = {colour for _, _, colour in _strays(ours, theirs, 3000)}
        inks = [Counter(itertools.chain(*(row for row in rows if row.count(blank) < len(row))))
                for rows in (ours, theirs)]
        if not lacks and not adds:
            for colour in sorted(self._palette - {blank}):
                few, many = sorted(ink[colour] for ink in inks)
                if many > _MORE_INK * few + 30:
                    how = "thinner" if inks[0][colour] == few else "thicker"
                    return f"Its {_name(colour)} lines are {how} than expected."
            return ""
        unused, foreign = (sorted(inks[at].keys() - {blank, *inks[1 - at]}) for at in (1, 0))
        if unused and foreign:
            return f"It uses {_names(foreign)}; expected {_names(unused)}."
        lacks, adds = lacks - {blank}, adds - {blank}
        if lacks and adds or not (lacks or adds):
            return "It differs from the expected drawing."
        return ("A part of the expected drawing is missing." if lacks
                else "It has a part that the expected drawing does not have.")

    def shift(self) -> str:
        """Return a sentence if the drawing is right but for where it is."""
        right, down = (self._got.box[at] - self._expected.box[at] for at in (0, 1))
        if max(abs(right), abs(down)) <= max(1, _NEAR / self._scale) or (
                Pair(self._got.moved(-right, -down), self._expected).differs()):
            return ""
        ways = [f"{abs(far):.0f} too {words[far > 0]}" for far, words in (
            (right, ("far left", "far right")), (down, ("high", "low"))) if abs(far) >= 1]
        return f"It has the right shape, but it is {' and '.join(ways)}."

    def picture(self) -> bytes:
        """Return the two side by side, and a third panel with the differences marked."""
        shown = Pair(self._got, self._expected, _SHOWN)
        try:
            ours, theirs = (shown._paint(one, 10 * _LEAST_WORK, with_texts=True).rows
                            for one in (self._got, self._expected))
        except TooMuchWork:
            return b""
        blank = self._expected.background
        marked = [[WHITE if pixel == blank else _GREY for pixel in row] for row in theirs]
        strays = [*_strays(ours, theirs, near=1), *_strays(theirs, ours, near=1)]
        for x, y, _ in strays:
            for row in marked[max(0, y - 1):y + 1]:
                row[x] = row[max(0, x - 1)] = _RED
        bar = [0x808080] * 2
        rows = [[*bar, *one, *bar, *other, *bar, *third, *bar]
                for one, other, third in zip(ours, theirs, marked)]
        edge = [bar[:1] * len(rows[0])] * 2
        return png(edge + rows + edge)

    @cached_property
    def _painted(self) -> tuple[Pixels, Pixels]:
        theirs = self._paint(self._expected, math.inf)
        return self._paint(self._got, _LEAST_WORK + 10 * theirs.work).rows, theirs.rows

    def _paint(self, drawing: Drawing, most_work: float, with_texts: bool = False) -> Raster:
        width, height = self._size
        raster = Raster(width, height, self._as_expected(drawing.background), most_work)
        scale, edge = self._scale, _MARGIN + _OFF_GRID
        colours = {one: self._as_expected(one) for one in {mark.colour for mark in drawing.marks}}
        for mark in drawing.marks:
            points = [((x - self._left) * scale + edge, (y - self._top) * scale + edge)
                      for x, y in mark.points]
            if mark.kind == "fill":
                raster.fill(points, colours[mark.colour])
            elif mark.kind == "line":
                raster.line(points, mark.width * scale * (mark.width > 1), colours[mark.colour])
            elif with_texts:  # there are no fonts, so a dot shows where a text is
                raster.line(points[:1] * 2, 7, colours[mark.colour])
        return raster

    def _as_expected(self, colour: int) -> int:
        """Return the expected drawing's colour that nobody could tell from this one, if any."""
        if colour in self._palette or len(self._palette) > 2000:
            return colour
        distance, nearest = min((_distance(colour, other), other) for other in self._palette)
        return nearest if distance <= _LIKE_COLOUR else colour


def _strays(
    one: Pixels, other: Pixels, most: int | None = None, near: int = _NEAR
) -> list[tuple[int, int, int]]:
    """Return x, y and colour of the pixels of `one` whose colour `other` has nowhere near."""

    def find() -> Iterator[tuple[int, int, int]]:
        for y, (ours, theirs) in enumerate(zip(one, other)):
            around = other[max(0, y - near):y + near + 1]
            unequal = map(operator.ne, ours, theirs) if ours != theirs else ()
            for x in itertools.compress(itertools.count(), unequal):
                if not any(ours[x] in row[max(0, x - near):x + near + 1] for row in around):
                    yield x, y, ours[x]

    return list(itertools.islice(find(), most))


def _in_texts(got: Drawing, expected: Drawing) -> str:
    spare = [mark for mark in got.marks if mark.kind == "text"]
    for wanted in (mark for mark in expected.marks if mark.kind == "text"):
        same = [mark for mark in spare if mark.text == wanted.text]
        if not same:
            return f"It does not write {show(wanted.text)}."
        nearest = min(same, key=lambda mark: math.dist(mark.points[0], wanted.points[0]))
        if math.dist(nearest.points[0], wanted.points[0]) > _TEXT_NEAR:
            return f"It writes {show(wanted.text)} in another place than expected."
        if _distance(nearest.colour, wanted.colour) > _LIKE_COLOUR:
            return (f"It writes {show(wanted.text)} in {_name(nearest.colour)}; "
                    f"expected {_name(wanted.colour)}.")
        spare.remove(nearest)
    known = {(mark.text, mark.points[0]) for mark in expected.marks}
    extra = [mark for mark in spare if (mark.text, mark.points[0]) not in known]
    return f"It writes {show(extra[0].text)}, which the expected drawing does not." if extra else ""


def _distance(one: int, other: int) -> int:
    return max(abs(a - b) for a, b in zip(one.to_bytes(3, "big"), other.to_bytes(3, "big")))


def _names(colours: list[int]) -> str:
    return listing([_name(colour) for colour in colours[:20]], 4)


def _name(colour: int) -> str:
    names = [name for name, digits in COLOURS.items() if digits == f"{colour:06x}"]
    return min(names, key=lambda name: (not name.isalpha(), len(name)), default=f"#{colour:06x}")
