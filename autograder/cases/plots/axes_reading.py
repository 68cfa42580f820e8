"""Reads one matplotlib Axes as plain data: what it shows, and not how it looks.

A plot is {"labels": {what: text}, "legend": [text], "series": [series], "free": [what]}. "free"
are the labels that pandas or seaborn chose by itself. A series is
{"kind", "name", "count", "total", "points"}. A point is a list of cells. A cell is a number, None
for a gap, or [number, the axis's word there] on an axis of names or dates.
"""

import functools
import math
import sys
import traceback
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any

_MOST_POINTS = 5000  # of more, an even sample is kept, with the count and the total of all
Series = dict[str, Any]
Cell = Callable[[float], object]
# By each artist that hist() made: its points, or None for all but the first of one histogram.
_histograms: weakref.WeakKeyDictionary[Any, list[Any] | None] = weakref.WeakKeyDictionary()
_chosen_by_library: weakref.WeakKeyDictionary[Any, dict[str, bool]] = weakref.WeakKeyDictionary()
_SETTERS = {"title": "set_title", "x label": "set_xlabel", "y label": "set_ylabel",
            "legend": "legend"}


def adapt(axes_class: Any) -> None:
    """An Axes does not say who set a label, nor that its bars are a histogram. So note both."""
    for what, method in _SETTERS.items():
        setattr(axes_class, method, _noting(what, getattr(axes_class, method)))
    hist = axes_class.hist

    @functools.wraps(hist)
    def hist_and_note(axes: Any, *args: Any, **keywords: Any) -> Any:
        counts, edges, artists = result = hist(axes, *args, **keywords)
        for row, group in zip(counts, artists) if hasattr(counts[0], "__len__") else [result[::2]]:
            _histograms.update(dict.fromkeys(group))
            _histograms[group[0]] = list(zip(edges, edges[1:], row))
        return result

    axes_class.hist = hist_and_note


def _noting(what: str, setter: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(setter)
    def set_and_note(axes: Any, *args: object, **keywords: object) -> object:
        calls = [frame.f_locals.get("kwargs") for frame, _ in traceback.walk_stack(sys._getframe())
                 if str(frame.f_globals.get("__name__")).startswith(("pandas.", "seaborn."))]
        asked = [call.get(key) for call in calls if isinstance(call, dict)
                 for key in ("title", "xlabel", "ylabel")]
        is_asked = any(type(one) is type(text) is str and one == text
                       for one in asked for text in args[:1])
        _chosen_by_library.setdefault(axes, {})[what] = bool(calls) and not is_asked
        return setter(axes, *args, **keywords)

    return set_and_note


def read(axes: Any) -> dict[str, Any] | None:
    """Return what an Axes shows, or None if it shows no data."""
    if axes.get_label() == "<colorbar>":
        return None
    x, y = _cells(axes.xaxis, axes.lines), _cells(axes.yaxis, ())
    series = [one for one in (*_lines(axes, x, y), *_bars(axes, x, y), *_others(axes)) if one]
    if not series:
        return None
    titles = [axes.get_title(side) for side in ("center", "left", "right")]
    heading = getattr(axes.figure, "get_suptitle", str)()
    labels = {"title": next(filter(None, [*titles, heading]), ""), "x label": axes.get_xlabel(),
              "y label": axes.get_ylabel(), "x scale": axes.get_xscale(),
              "y scale": axes.get_yscale()}
    legends = filter(None, [axes.get_legend(), *axes.figure.legends])
    return {"labels": {what: " ".join(text.split()) for what, text in labels.items()},
            "legend": [text.get_text().strip() for one in legends for text in one.get_texts()],
            "series": series,
            "free": [what for what, is_so in _chosen_by_library.get(axes, {}).items() if is_so]}


def _cells(axis: Any, lines: Iterable[Any]) -> Cell:
    """Return what turns a position on an axis into a cell."""
    kinds = {base.__name__ for one in (axis.get_major_locator(), axis.get_major_formatter())
             for base in type(one).__mro__}
    if "TimeSeries_DateLocator" in kinds:  # pandas counts the periods of a time series
        period = functools.partial(sys.modules["pandas"].Period, freq=axis.axes.freq)
        return lambda at: [at, _spanned(period(ordinal=round(at)))]
    converter = axis.get_converter() if hasattr(axis, "get_converter") else axis.converter
    if "Date" in type(converter).__name__:
        to_date = sys.modules["matplotlib.dates"].num2date
        return lambda at: [at, _dated(f"{to_date(at):%Y-%m-%d %H:%M:%S}")]
    if kinds.isdisjoint({"StrCategoryFormatter", "FixedFormatter"}) and not (
            kinds >= {"FuncFormatter", "FixedLocator"} or kinds >= {"FuncFormatter", "AutoLocator"}
            and lines):
        return lambda at: at
    ticks = list(axis.get_majorticklocs())
    words = dict(zip(ticks, axis.get_major_formatter().format_ticks(ticks)))

    def named(at: float) -> object:
        tick = at if at in words else min(words, key=lambda one: abs(one - at), default=math.inf)
        return [at, _dated(str(words[tick]).strip()) if abs(tick - at) < 0.5 else ""]

    return named if any(words.values()) else lambda at: at


def _spanned(period: Any) -> str:
    first, last = f"{period.start_time:%Y-%m-%d}", f"{period.end_time:%Y-%m-%d}"
    return _dated(f"{period.start_time:%Y-%m-%d %H:%M:%S}") if first == last else f"{first}/{last}"


def _dated(word: str) -> str:
    return word.removesuffix(" 00:00:00")


def _lines(axes: Any, x: Cell, y: Cell) -> Iterator[Series | None]:
    dots, legend = [], axes.get_legend()
    # legend(["a", "b"]) names no line itself, so a line is found there as a reader finds it.
    entries = zip(getattr(legend, "legend_handles", ()), legend.get_texts()) if legend else ()
    names = {_looks(one): text.get_text() for one, text in entries if hasattr(one, "get_xydata")}
    for line in axes.lines:
        points = line.get_xydata().tolist()
        if line.get_linestyle() == "None":
            dots += points
        else:
            yield _series("line", names.get(_looks(line), line.get_label()), points, x, y)
    for collection in axes.collections:
        if type(collection).__name__ == "PathCollection":
            dots += collection.get_offsets().tolist()
    yield _series("scatter", "", sorted(one for one in dots if all(map(_is_number, one))), x, y)


def _looks(line: Any) -> str:
    return f"{line.get_color()} {line.get_linestyle()} {line.get_marker()}"


def _bars(axes: Any, x: Cell, y: Cell) -> Iterator[Series | None]:
    upright, level = [], []
    for group in axes.containers:
        for bar in group if type(group).__name__ == "BarContainer" else ():
            (left, bottom), width, height = bar.get_xy(), bar.get_width(), bar.get_height()
            if bar not in _histograms and group.orientation == "horizontal":
                level.append((bottom + height / 2, width, left))
            elif bar not in _histograms:
                upright.append((left + width / 2, height, bottom))
    yield _series("bar", "", sorted(upright, key=lambda bar: bar[::2]), x)
    yield _series("barh", "", sorted(level, key=lambda bar: bar[::2]), y)
    for patch in axes.patches:
        yield _series("histogram", patch.get_label(), _histograms.get(patch) or [])


def _others(axes: Any) -> Iterator[Series | None]:
    wedges = [one for one in axes.patches if type(one).__name__ == "Wedge"]
    # matplotlib keeps a wedge's angles with few digits.
    shares = [(at, round((one.theta2 - one.theta1) / 360, 4)) for at, one in enumerate(wedges)]
    yield _series("pie", "", shares, lambda at: [at, str(wedges[int(at)].get_label())])
    for artist in (*axes.images, *axes.collections):
        kind = type(artist).__name__
        if kind in ("AxesImage", "QuadMesh"):
            yield _series("image", "", artist.get_array().reshape(-1, 1).tolist())
        elif kind != "PathCollection":
            corners = (point for path in artist.get_paths() for point in path.vertices.tolist())
            yield _series("area", "", list(corners))


def _series(kind: str, name: str, points: list[Any], *cells: Cell) -> Series | None:
    if not points:
        return None
    kept = [[cell(float(number)) if _is_number(number) else None
             for cell, number in zip((*cells, float, float, float), point)]
            for point in points[::math.ceil(len(points) / _MOST_POINTS)]]
    total = math.fsum(point[-1] for point in points if _is_number(point[-1]))
    return {"kind": kind, "name": "" if name.startswith("_") else name.strip(), "points": kept,
            "count": len(points), "total": total if len(kept) < len(points) else 0}


def _is_number(value: Any) -> bool:
    return value is not None and math.isfinite(value)
