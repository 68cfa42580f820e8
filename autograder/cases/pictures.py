"""What a program drew with turtle or plotted with matplotlib, where there is no display."""

import functools
import importlib.machinery
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import ModuleType, SimpleNamespace
from typing import Any

from ..feedback.topics import Topic
from .drawings import tcl, turtles
from .drawings.drawing import LEGEND, Drawing, Pair
from .plots import figures
from .plots.plot import first_wrong, read_plots
from .plots.side_by_side import side_by_side

WRONG_DRAWING = Topic("wrong_drawing", "The drawing differs")
WRONG_PLOT = Topic("wrong_plot", "The plot differs")
_ADAPTERS: dict[str, Callable[[Any], None]] = {
    "turtle": turtles.adapt, "matplotlib": figures.adapt_matplotlib,
    "matplotlib.figure": figures.adapt_figure, "matplotlib.pyplot": figures.adapt_pyplot,
}


@dataclass(frozen=True)
class PictureDifference:
    """Words and picture take time, so they are made only when they are asked for."""

    topic: Topic
    words: Callable[[], str]
    png: Callable[[], bytes]  # b"" if there can be none

    @property
    def text(self) -> str:
        return self.words()


def watch() -> None:
    """Ready this process, before the student's code is loaded. No window opens, and none waits."""
    if _FINDER not in sys.meta_path:
        os.environ.update(MPLBACKEND="agg", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        tcl.install()
        sys.meta_path.insert(0, _FINDER)
        for name in _ADAPTERS.keys() & sys.modules.keys():
            _ADAPTERS[name](sys.modules[name])


def reset(program: bool = False) -> None:
    """Begin a case with nothing drawn."""
    turtles.reset(program)
    figures.reset()


def take() -> dict[str, str] | None:
    """Return all that has been drawn and plotted since the last reset, or None if nothing has."""
    found = {"drawing": turtles.take(), "plots": figures.take()}
    return {kind: packed for kind, packed in found.items() if packed} or None


def difference(got: Any, expected: dict[str, str]) -> PictureDifference | None:
    """Compare what `take` gave. What the solution does not draw or plot at all is free."""
    ours = got if isinstance(got, dict) else {}
    if "drawing" in expected and _drawings_differ(str(ours.get("drawing")), expected["drawing"]):
        def pair() -> Pair:
            return Pair(Drawing.read(ours.get("drawing")), Drawing.read(expected["drawing"]))

        return PictureDifference(
            WRONG_DRAWING, lambda: f"{pair().shift() or pair().difference()} {LEGEND}",
            lambda: pair().picture())
    if "plots" in expected and ours.get("plots") != expected["plots"]:
        if wrong := first_wrong(read_plots(ours.get("plots")), read_plots(expected["plots"])):
            return PictureDifference(WRONG_PLOT, lambda: wrong[2], lambda: side_by_side(*wrong[:2]))
    return None


def measures(taken: Any) -> Iterator[tuple[str, str]]:
    """Yield what can be counted over many runs, where chance makes each picture another one."""
    found = taken if isinstance(taken, dict) else {}
    yield "the number of drawings", str(int("drawing" in found))
    if "drawing" in found:
        yield from Drawing.read(found["drawing"]).measures()
    for at, plot in enumerate(read_plots(found.get("plots")), 1):
        yield from ((f"the {what} of plot {at}", value) for what, value in plot.measures())


@functools.lru_cache(maxsize=64)
def _drawings_differ(got: str, expected: str) -> bool:
    return got != expected and Pair(Drawing.read(got), Drawing.read(expected)).differs()


def _find_spec(name: str, path: Any = None, *_: object) -> importlib.machinery.ModuleSpec | None:
    if name not in _ADAPTERS or os.path.exists(f"{name}.py"):  # the latter is the student's
        return None
    spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
    if spec and spec.loader:
        load = spec.loader.exec_module

        def load_and_adapt(module: ModuleType) -> None:
            load(module)
            _ADAPTERS[name](module)

        spec.loader.exec_module = load_and_adapt
    found: importlib.machinery.ModuleSpec | None = spec
    return found


_FINDER: Any = SimpleNamespace(find_spec=_find_spec)
