"""Reads what turtles have left on their screen. The turtles themselves are no part of it."""

import json
import math
import sys
from typing import Any

from .tcl import Canvas, Interpreter, Item, TclError, colour, nothing

MOST_POINTS = 200_000
WHITE = 0xFFFFFF
_screens: list[Any] = []


def adapt(turtle: Any) -> None:
    """Make each screen of the real turtle module draw at once, whatever speed is asked for."""
    screens, clear = turtle.TurtleScreen, turtle.TurtleScreen.clear

    def clear_and_adapt(screen: Any) -> None:  # a new screen begins with this
        clear(screen)
        screens.tracer(screen, 0)
        vars(screen).update(tracer=lambda n=None, delay=None: 0, update=nothing, bye=nothing,
                            textinput=_text_input, numinput=_number_input)
        if screen not in _screens:
            _screens.append(screen)

    screens.clear = screens.clearscreen = clear_and_adapt


def _text_input(title: str, prompt: str) -> str:
    return input(prompt)


def _number_input(title: str, prompt: str, *args: object, **keywords: object) -> float:
    return float(input(prompt))


def reset(program: bool) -> None:
    """Wipe the screen. A program also gets a new turtle module, as it would from Python."""
    if program and _screens:
        _screens.clear()
        sys.modules.pop("turtle", None)
    for screen in _screens:
        screen.reset()
        screen.bgcolor("white")
        # The first turtles may be the module's own. The rest would slow each later case.
        del screen.turtles()[20:]


def take() -> str:
    """Return the drawing as JSON, or "" if there is none.

    It is [background, marks]. A mark is [kind, colour, width or text, coordinates], y downwards.
    """
    if not _screens or not (canvas := _canvas(screen := _screens[-1])):
        return ""
    canvas.lines_only = True
    type(screen).update(screen)  # each turtle's last line is not on the canvas until now
    canvas.lines_only = False
    marks = [mark for item in canvas.items.values() for mark in _marks(item)]
    background = _colour(canvas.options.get("-bg"), WHITE)
    if sum(len(mark[3]) for mark in marks) > 2 * MOST_POINTS:
        marks = [["text", 0, f"(a drawing of more than {MOST_POINTS:,} points)", [0, 0]]]
    return json.dumps([background, marks]) if marks or background != WHITE else ""


def _canvas(screen: Any) -> Canvas | None:
    widget = screen.getcanvas()
    canvases = widget.tk.canvases if isinstance(widget.tk, Interpreter) else {}
    return canvases.get(str(widget)) or next(iter(canvases.values()), None)


def _marks(item: Item) -> list[list[Any]]:
    if not all(map(math.isfinite, item.coords)):
        return []
    coords = [round(number, 2) + 0.0 for number in item.coords]
    fill, outline = (_colour(item.options.get(key), None) for key in ("-fill", "-outline"))
    width = float(item.options.get("-width") or 1)
    if item.kind == "text":
        text = " ".join(str(item.options.get("-text", "")).split())
        return [["text", fill or 0, text[:500], coords[:2]]] if text else []
    marks = []
    if item.kind == "polygon" and fill is not None:
        marks.append(["fill", fill, 0, coords])
    if item.kind == "polygon" and outline is not None:
        marks.append(["line", outline, width, coords + coords[:2]])
    moves = len({*zip(coords[::2], coords[1::2])}) > 1
    if item.kind == "line" and fill is not None and (moves or width > 1):
        marks.append(["line", fill, width, coords])
    return marks


def _colour(name: object, default: int | None) -> int | None:
    try:
        return colour(str(name)) if name else default
    except TclError:
        return default
