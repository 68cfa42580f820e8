"""Draws two plots again from their data, with the assignment's own matplotlib."""

import importlib
import io
import warnings
from typing import Any

from ...feedback.text import one_line
from .plot import Plot, Series

_MOST_TICKS, _MOST_BARS, _MOST_SERIES = 12, 300, 20


def side_by_side(got: Plot | None, expected: Plot) -> bytes:
    """Return a PNG file, or nothing if matplotlib cannot draw them."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            figure = importlib.import_module("matplotlib.figure").Figure(
                (9, 3.6), dpi=80, layout="constrained")
            for half, name, plot in zip(figure.subfigures(1, 2), ("Yours", "Expected"),
                                        (got, expected)):
                half.suptitle(name, fontweight="bold")
                _draw(half.subplots(), plot or Plot({}, [], [], []))
            canvas = importlib.import_module("matplotlib.backends.backend_agg").FigureCanvasAgg
            canvas(figure).print_png(file := io.BytesIO())
    except Exception:  # the data is the student's, and the words say what differs anyway
        return b""
    return file.getvalue()


def _draw(axes: Any, plot: Plot) -> None:
    for series in plot.series[:_MOST_SERIES]:
        _draw_series(axes, series)
    axes.set(**{what.replace(" ", ""): _plain(plot.labels.get(what, ""))
                for what in ("title", "x label", "y label")})
    axes.set(**{f"{one}scale": "log" for one in "xy" if plot.labels.get(f"{one} scale") == "log"})
    if plot.legend and any(series.name for series in plot.series):
        axes.legend()


def _draw_series(axes: Any, series: Series) -> None:
    points = series.points if series.kind in ("line", "scatter") else series.points[:_MOST_BARS]
    columns = [[cell.number for cell in column] for column in zip(*points)]
    label = _plain(series.name) or None
    if series.kind == "pie":
        axes.pie(columns[1], labels=[_plain(point[0].word or "") for point in points])
        return
    if series.kind == "histogram":
        widths = [right - left for left, right in zip(*columns[:2])]
        axes.bar(columns[0], columns[2], widths, align="edge", alpha=0.7, label=label)
    elif series.kind in ("bar", "barh"):
        places = sorted(set(columns[0]))
        gap = min((after - before for before, after in zip(places, places[1:])), default=1)
        getattr(axes, series.kind)(columns[0], columns[1], 0.8 * gap, columns[2])
    else:
        axes.plot(*columns, "." if series.kind == "scatter" else "-", label=label)
    named = {point[0].word: point[0].number for point in points if point[0].word}
    if shown := list(named)[::len(named) // _MOST_TICKS + 1]:
        axis = axes.yaxis if series.kind == "barh" else axes.xaxis
        is_crowded = axis is axes.xaxis and sum(map(len, shown)) > 40
        axis.set_ticks([named[word] for word in shown], [_plain(word, 20) for word in shown],
                       **({"rotation": 40, "ha": "right"} if is_crowded else {}))


def _plain(text: str, most: int = 50) -> str:
    """Keep a student's text from being read as a formula."""
    return one_line(text, most).replace("$", r"\$")
