"""Compares plots by their kind, their data and the labels that the solution sets."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...feedback.text import clip, listing, show

KINDS = {"line": "a line", "scatter": "a scatter plot", "bar": "a bar chart",
         "barh": "a horizontal bar chart", "histogram": "a histogram", "pie": "a pie chart",
         "image": "an image", "area": "a filled area"}
_PARTS = {"bar": "bar", "barh": "bar", "histogram": "bin", "pie": "slice", "image": "value"}
_SPAN = re.compile(r"(\d{4}-\d\d-\d\d)/(\d{4}-\d\d-\d\d)")
_KIND, _DATA, _LABEL = 10_000, 100, 1  # how much each sort of difference weighs


@dataclass(frozen=True)
class Cell:
    """A place on an axis. `word` is None on an axis of numbers, and "" between two names."""

    number: float
    word: str | None = None

    def __str__(self) -> str:
        if math.isnan(self.number):
            return "a missing value"
        return show(clip(self.word, 40)) if self.word else f"{self.number + 0.0:.10g}"


@dataclass(frozen=True)
class Series:
    kind: str
    name: str
    count: int
    total: float
    points: list[list[Cell]]


@dataclass(frozen=True)
class Plot:
    labels: dict[str, str]
    legend: list[str]
    series: list[Series]
    free: list[str]  # labels that a library chose, and so no part of a task

    def measures(self) -> Iterator[tuple[str, str]]:
        """Yield what stays the same, or nearly, when the data come by chance."""
        yield "kind", _kinds(self)
        yield from ((what, show(text)) for what, text in self.labels.items()
                    if text and what not in self.free)
        values = [point[1 if one.kind in ("bar", "barh") else -1].number
                  for one in self.series for point in one.points]
        yield "number of points", str(sum(one.count for one in self.series))
        yield "sum of the values", f"{sum(filter(math.isfinite, values)):.6g}"


def read_plots(packed: object) -> list[Plot]:
    """Read what `figures.take` gave. Anything else is no plot."""
    try:
        return [Plot({str(what): str(text) for what, text in one["labels"].items()},
                     [*map(str, one["legend"])], [_series(**series) for series in one["series"]],
                     [*map(str, one["free"])])
                for one in json.loads(str(packed))]
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        return []


def _series(kind: str, name: str, count: int, total: float, points: Any) -> Series:
    width = 3 if kind in ("bar", "barh", "histogram") else 1 if kind == "image" else 2
    cells = [[Cell(float(one[0]), str(one[1])) if isinstance(one, list) else
              Cell(math.nan if one is None else float(one)) for one in point] for point in points]
    if kind not in KINDS or {*map(len, cells)} != {width}:
        raise ValueError(kind)
    return Series(kind, str(name), int(count), float(total), cells)


def _unmatched(got: list[Plot], expected: list[Plot]) -> tuple[list[Plot], list[Plot]]:
    """Return the student's plots that are no expected one, and the expected ones left over."""
    spare, unmatched = list(got), []
    # The plots that ask for most choose first, since a plain one would take any of theirs.
    for wanted in sorted(expected, key=lambda one: -sum(map(bool, one.labels.values()))):
        if same := [at for at, one in enumerate(spare) if not any(_differences(one, wanted))]:
            del spare[same[0]]
        else:
            unmatched.append(wanted)
    return spare, unmatched


def count_right(got: list[Plot], expected: list[Plot]) -> int:
    """Return how many of the expected plots were made."""
    return len(expected) - len(_unmatched(got, expected)[1])


def first_wrong(got: list[Plot], expected: list[Plot]) -> tuple[Plot | None, Plot, str] | None:
    """Return a student's plot, the expected one and what differs. Further plots are free."""
    spare, unmatched = _unmatched(got, expected)
    if not unmatched:
        return None
    wanted = min(unmatched, key=expected.index)
    title = wanted.labels["title"]
    which = f"the plot {show(title)}" if title else f"plot {expected.index(wanted) + 1}"
    if not spare:
        return None, wanted, (f"It made {len(got)} of the {len(expected)} plots. It lacks {which}."
                              if got else "It made no plot.")
    found = [(list(_differences(one, wanted)), one) for one in spare]
    differences, nearest = min(found, key=lambda one: sum(weight for weight, _ in one[0]))
    opening = [f"Look at {which}."] * (len(expected) > 1)
    return nearest, wanted, " ".join(opening + [words for _, words in differences[:3]])


def _differences(got: Plot, wanted: Plot) -> Iterator[tuple[int, str]]:
    if _kinds(got) != _kinds(wanted):
        yield _KIND, f"Your plot has {_kinds(got)}; expected {_kinds(wanted)}."
    elif words := _in_data(got, wanted):
        yield _DATA, words
    for what, text in wanted.labels.items():
        ours = got.labels.get(what, "")
        if text and ours != text and what not in wanted.free:
            weight = _DATA if what == "title" and ours else _LABEL
            yield weight, (f"Its {what} is {show(ours)}; expected {show(text)}." if ours
                           else f"It has no {what}; expected {show(text)}.")
    # pandas gives even a single line a legend, which tells nothing apart.
    is_idle = len(wanted.legend) == 1 and "legend" in wanted.free
    if wanted.legend and not is_idle and sorted(got.legend) != sorted(wanted.legend):
        ours = f"Its legend has {listing([*map(show, got.legend)])}" if got.legend else (
            "It has no legend")
        yield _LABEL, f"{ours}; expected {listing([*map(show, wanted.legend)])}."


def _kinds(plot: Plot) -> str:
    counts = sorted(Counter(series.kind for series in plot.series).items())
    return " and ".join(KINDS[kind] if count == 1 else f"{count} {KINDS[kind].partition(' ')[2]}s"
                        for kind, count in counts) or "nothing"


def _in_data(got: Plot, wanted: Plot) -> str:
    spare, unmatched = list(got.series), []
    for series in wanted.series:
        is_named = series.name in wanted.legend and len(wanted.legend) > 1
        same = [at for at, one in enumerate(spare) if one.kind == series.kind
                and not _in_series(one, series)
                and (not is_named or one.name == series.name or one.name not in wanted.legend)]
        if same:
            del spare[same[0]]
        else:
            unmatched.append(series)
    for series in unmatched:
        ours = min(spare, key=lambda one: (one.kind != series.kind, one.name != series.name))
        named = f"For {show(series.name)}: " if series.name and len(wanted.series) > 1 else ""
        return named + (_in_series(ours, series) or "The legend gives that name to other data.")
    return ""


def _in_series(got: Series, wanted: Series) -> str:
    part = _PARTS.get(wanted.kind, "point")
    if got.count != wanted.count or len(got.points) != len(wanted.points):
        return f"It has {got.count:,} {part}{'s' * (got.count != 1)}; expected {wanted.count:,}."
    rooms = [1e-9 * max((abs(cell.number) for cell in column if cell.number == cell.number),
                        default=0) for column in zip(*wanted.points)]

    def first_wrong(ours: list[list[Cell]], theirs: list[list[Cell]]) -> int | None:
        return next((at for at, (one, other) in enumerate(zip(ours, theirs))
                     if not all(map(_same, one, other, rooms))), None)

    if (at := first_wrong(got.points, wanted.points)) is None:
        is_same = math.isclose(got.total, wanted.total, abs_tol=rooms[-1] * wanted.count)
        return "" if is_same else f"Some of its {wanted.count:,} {part}s differ."
    if wanted.kind == "line" and first_wrong(got.points[::-1], wanted.points) is None:
        return ""
    if first_wrong(*(sorted(one.points, key=_order) for one in (got, wanted))) is None:
        is_free = wanted.kind in ("scatter", "pie")
        return "" if is_free else f"It has the right {part}s, in another order."
    ours, theirs = (_point(wanted.kind, one.points[at]) for one in (got, wanted))
    number = f"Its {part} {at + 1}" if wanted.count == len(wanted.points) else f"One {part}"
    return f"{number} is {ours}; expected {theirs}."


def _same(got: Cell, wanted: Cell, margin: float) -> bool:
    def close(one: float, other: float) -> bool:
        return abs(one - other) <= margin or math.isnan(one) and math.isnan(other)

    if got.word and wanted.word:
        short, long = sorted((got.word, wanted.word), key=len)
        span = _SPAN.fullmatch(long)  # pandas names a month, where matplotlib names a day of it
        return short == long or _number(short) == _number(long) or bool(
            span and span[1][:len(short)] <= short <= span[2])
    if wanted.word and got.word is None:
        return close(got.number, _number(wanted.word)) and not math.isnan(got.number)
    return close(got.number, wanted.number) or bool(got.word) and (
        close(_number(got.word), wanted.number))


def _number(word: str | None) -> float:
    try:
        return float(word or "")
    except ValueError:
        return math.nan


def _order(point: list[Cell]) -> list[tuple[str, float]]:
    return [(cell.word, 0) if cell.word else ("", float(f"{cell.number:.9g}")) for cell in point]


def _point(kind: str, point: list[Cell]) -> str:
    if kind == "histogram":
        return f"{point[2]} high, from {point[0]} to {point[1]}"
    if kind in ("bar", "barh"):
        return f"{point[1]} at {point[0]}" + f", stacked on {point[2]}" * bool(point[2].number)
    if kind == "pie":
        return f"{point[1].number:.1%} for {point[0]}"
    return f"({', '.join(map(str, point))})"
