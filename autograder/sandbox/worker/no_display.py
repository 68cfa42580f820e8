"""Lets a program that opens a window run to its end where there is no display.

turtle, tkinter and matplotlib stay the real ones, so a turtle still knows where it is. Nothing
is drawn, and each wait for the window to be closed ends at once.
"""

import importlib.machinery
import os
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

_VERSION = "8.6"
_SIZES = {"width": 800, "height": 600, "-width": 800, "-height": 600,
          "screenwidth": 1600, "screenheight": 900}


def install() -> None:
    """Ready this process, before the program imports anything."""
    os.environ.update(MPLBACKEND="agg", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    tk = sys.modules["_tkinter"] = ModuleType("_tkinter")
    vars(tk).update(
        create=_Tk, TclError=type("TclError", (Exception,), {}), Tcl_Obj=type("Tcl_Obj", (), {}),
        TK_VERSION=_VERSION, TCL_VERSION=_VERSION, READABLE=2, WRITABLE=4, EXCEPTION=8,
    )
    sys.meta_path.insert(0, SimpleNamespace(find_spec=_find_spec))
    for name in _AFTER_IMPORT.keys() & sys.modules.keys():
        _AFTER_IMPORT[name](sys.modules[name])


def _nothing(*args: object, **keywords: object) -> None:
    pass


class _Tk:
    """Stands in for the Tcl interpreter behind tkinter. It keeps variables, and nothing else."""

    def __init__(self, *args: object) -> None:
        self._variables: dict[str, object] = {"tk_version": _VERSION, "tcl_version": _VERSION}
        self.getvar = self.globalgetvar = self._variables.get
        self.setvar = self.globalsetvar = self._variables.__setitem__

    def call(self, *words: Any) -> object:
        words = words[0] if len(words) == 1 and isinstance(words[0], tuple) else words
        if "bbox" in words[:2]:
            return (0, 0, 0, 0)
        if "rgb" in words[:2]:
            return (0, 0, 0)
        if "winfo" in words[:1] or "cget" in words[:2]:
            return _SIZES.get(words[1] if words[0] == "winfo" else words[2], "")
        return ""

    def getint(self, value: Any) -> int:
        return int(value or 0)

    def getdouble(self, value: Any) -> float:
        return float(value or 0)

    def getboolean(self, value: Any) -> bool:
        return value not in ("", "0", 0)

    def splitlist(self, value: Any) -> tuple[object, ...]:
        return tuple(value.split() if isinstance(value, str) else value)

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name in ("mainloop", "quit", "createcommand", "deletecommand", "globalunsetvar",
                    "loadtk", "eval", "dooneevent", "settrace", "wantobjects"):
            return _nothing
        raise AttributeError(name)


def _turtle(module: Any) -> None:
    # Animating a drawing that nobody sees would cost the program its time.
    module.RawTurtle._update = module.TurtleScreenBase._drawline = _nothing
    module.TurtleScreenBase._drawpoly = _nothing


def _matplotlib(module: Any) -> None:
    module.use = _nothing


def _pyplot(module: Any) -> None:
    module.show = module.pause = module.FigureCanvasBase.start_event_loop = _nothing


_AFTER_IMPORT = {"turtle": _turtle, "matplotlib": _matplotlib, "matplotlib.pyplot": _pyplot}


def _find_spec(name: str, path: Any = None, *_: object) -> importlib.machinery.ModuleSpec | None:
    if name not in _AFTER_IMPORT or os.path.exists(f"{name}.py"):  # the latter is the student's
        return None
    spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
    if spec and spec.loader:
        load = spec.loader.exec_module

        def load_and_adapt(module: ModuleType) -> None:
            load(module)
            _AFTER_IMPORT[name](module)

        spec.loader.exec_module = load_and_adapt
    found: importlib.machinery.ModuleSpec | None = spec
    return found
