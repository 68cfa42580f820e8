"""Keeps track of matplotlib's figures, which nobody sees here, and of what each showed."""

import contextlib
import functools
import json
import os
import sys
from typing import Any

from ..drawings.tcl import nothing
from . import axes_reading

_MOST_PLOTS = 200
_figures: list[Any] = []
_plots: dict[Any, object] = {}  # by Axes, so that a plot that is saved and then shown counts once


def adapt_matplotlib(matplotlib: Any) -> None:
    matplotlib.use = nothing


def adapt_figure(module: Any) -> None:
    """Note each figure that is made. Saving one writes a file that says nothing of its looks."""
    make = module.Figure.__init__

    @functools.wraps(make)
    def make_and_note(figure: Any, *args: Any, **keywords: Any) -> None:
        make(figure, *args, **keywords)
        _figures.append(figure)

    def save(figure: Any, fname: Any, **keywords: object) -> None:
        _read(figure)
        if isinstance(fname, str | os.PathLike):
            ending = "" if os.path.splitext(fname)[1] else f".{keywords.get('format') or 'png'}"
            with open(f"{os.fspath(fname)}{ending}", "w") as file:
                file.write("(a plot)\n")

    module.Figure.__init__, module.Figure.savefig = make_and_note, save
    module.Figure.show = module.Figure.tight_layout = nothing
    axes_reading.adapt(module.Axes)


def adapt_pyplot(pyplot: Any) -> None:
    """Let `show` end the open figures at once, as closing their windows would."""

    def show(*args: object, block: bool | None = None, **keywords: object) -> None:
        if block is not False and not pyplot.isinteractive():
            pyplot.close("all")
        elif _figures:
            _read(_figures[-1])

    pyplot.show = show
    pyplot.savefig = lambda *args, **keywords: pyplot.gcf().savefig(*args, **keywords)
    pyplot.pause = pyplot.FigureCanvasBase.start_event_loop = nothing


def reset() -> None:
    """Forget all figures."""
    if _figures and (pyplot := sys.modules.get("matplotlib.pyplot")):
        pyplot.close("all")
    _figures.clear()
    _plots.clear()


def take() -> str:
    """Return each plot that was made since the last reset, as JSON, or "" if there is none."""
    for figure in _figures:
        _read(figure)
    plots = list(_plots.values())[:_MOST_PLOTS]
    return json.dumps(plots) if plots else ""


def _read(figure: Any) -> None:
    for axes in figure.axes:
        with contextlib.suppress(Exception):  # what matplotlib could not draw either is no plot
            if plot := axes_reading.read(axes):
                _plots[axes] = plot
