"""Takes the place of Tcl/Tk behind tkinter, so that a window's program runs with no display.

tkinter and turtle stay the real ones. A canvas keeps its items, and nothing else is kept.
"""

import itertools
import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

_VERSION = "8.6"
# What Tk 8.6 answers for each name of a colour.
COLOURS: dict[str, str] = json.loads(Path(__file__).with_name("colours.json").read_bytes())


class TclError(Exception):
    """tkinter's own error."""


def install() -> None:
    """Ready this process, before tkinter is imported."""
    module = sys.modules["_tkinter"] = ModuleType("_tkinter")
    vars(module).update(
        create=Interpreter, TclError=TclError, Tcl_Obj=type("Tcl_Obj", (), {}),
        TK_VERSION=_VERSION, TCL_VERSION=_VERSION, READABLE=2, WRITABLE=4, EXCEPTION=8,
    )


def nothing(*args: object, **keywords: object) -> None:
    pass


def colour(name: str) -> int:
    """Return a colour as 0xRRGGBB, or raise TclError as Tk does."""
    if re.fullmatch(r"#([0-9a-fA-F]{3}){1,4}", name):
        size = len(name) // 3
        return int("".join((name[at:at + size] * 2)[:2] for at in range(1, len(name), size)), 16)
    if digits := COLOURS.get(name.lower().replace(" ", "")):
        return int(digits, 16)
    raise TclError(f'unknown color name "{name}"')


@dataclass
class Item:
    kind: str
    coords: list[float]
    options: dict[str, Any]


@dataclass
class Canvas:
    """`items` are in the order of painting. While `lines_only`, no other item changes."""

    items: dict[int, Item] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    lines_only: bool = False
    _numbers: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))

    def call(self, command: str, *words: Any) -> object:
        """Do what one of Tk's canvas commands does."""
        if command == "create":
            end = next((at for at, word in enumerate(words) if _is_option(word)), len(words))
            number = next(self._numbers)
            self.items[number] = Item(words[0], _coords(words[1:end]), _options(words[end:]))
            return number
        if command == "configure":
            self.options |= _options(words)
        elif command == "delete":
            for tag in words:
                self.items.clear() if tag == "all" else self.items.pop(tag, None)
        elif command == "find":
            return tuple(self.items)
        elif command == "cget":
            return self.options.get(words[0], "")
        elif words and isinstance(words[0], int) and words[0] in self.items:
            return self._on_item(command, words[0], words[1:])
        return (0, 0, 0, 0) if command == "bbox" else ""

    def _on_item(self, command: str, number: int, words: tuple[Any, ...]) -> object:
        item = self.items[number]
        if command == "type":
            return item.kind
        if command == "bbox":  # a text's size is a guess, since there are no fonts
            x, y, *_ = *map(round, item.coords), 0, 0
            return x, y - 12, x + 7 * len(str(item.options.get("-text", ""))), y
        if command == "coords" and not words:
            return tuple(item.coords)
        if self.lines_only and item.kind != "line":
            return ""
        if command == "coords":
            item.coords = _coords(words)
        elif command == "itemconfigure":
            item.options |= _options(words)
        elif command == "raise":
            self.items[number] = self.items.pop(number)
        return ""


def _is_option(word: object) -> bool:
    return isinstance(word, str) and word[:1] == "-" and word[1:2].isalpha()


def _coords(words: tuple[Any, ...]) -> list[float]:
    while any(isinstance(word, list | tuple) for word in words):
        words = tuple(part for word in words
                      for part in (word if isinstance(word, list | tuple) else [word]))
    return [float(word) for word in words if isinstance(word, int | float)]


def _options(words: tuple[Any, ...]) -> dict[str, Any]:
    return dict(zip(words[::2], words[1::2]))


class Interpreter:
    """What `tkinter.Tk().tk` is."""

    def __init__(self, *args: object) -> None:
        self.canvases: dict[str, Canvas] = {}
        self._sizes = {"width": 800, "height": 600, "screenwidth": 1600, "screenheight": 900}
        self._variables: dict[str, object] = {"tk_version": _VERSION, "tcl_version": _VERSION}
        self.getvar = self.globalgetvar = self._variables.get
        self.setvar = self.globalsetvar = self._variables.__setitem__

    def call(self, *words: Any) -> object:
        words = words[0] if len(words) == 1 and isinstance(words[0], tuple) else words
        match words:
            case ["canvas", str(path), *options]:
                self.canvases[path] = Canvas(options=_options(tuple(options)))
            case [str(path), command, *rest] if path in self.canvases:
                return self.canvases[path].call(command, *rest)
            case ["winfo", "rgb", _, name]:
                rgb = 0 if str(name).lower().startswith("system") else colour(str(name))
                return tuple(part * 257 for part in rgb.to_bytes(3, "big"))
            case ["wm", "geometry", _, str(size)] if found := re.match(r"(\d+)x(\d+)", size):
                self._sizes.update(width=int(found[1]), height=int(found[2]))
            case ["winfo", name, *_] | [_, "cget", name]:
                return self._sizes.get(name.lstrip("-"), "")
            case [_, "bbox", *_]:
                return (0, 0, 0, 0)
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
            return nothing
        raise AttributeError(name)
