"""What it tells of a parameter that it is a turtle, or is handed to one."""

import ast

from ..forms import NUMBERS, Form
from ..task.target import Program, name_of

_LENGTHS = {"forward", "fd", "backward", "back", "bk", "circle", "dot"}
_COLOURS = {"color", "pencolor", "fillcolor", "bgcolor"}
_OTHER_NUMBERS = {"left", "lt", "right", "rt", "setheading", "seth", "goto", "setpos"}
_MOVES = _LENGTHS | _COLOURS | _OTHER_NUMBERS | {"penup", "pendown", "begin_fill"}


def note_turtle_use(form: Form, program: Program) -> None:
    """Make a turtle's lengths long enough to be seen, and its colours real ones."""
    if "turtle" not in program.sources[program.task.module].text:
        return
    # A function may only hand its parameter on, under the same name.
    calls = [node for node in program.nodes if isinstance(node, ast.Call)]
    if "annotated" not in form.marks and any(
        name_of(one) in _MOVES and isinstance(one.func, ast.Attribute)
        and name_of(one.func.value) == form.name for one in calls
    ):
        form.kind, form.marks = "turtle", {"annotated"}
    takers = {name_of(one) for one in calls if form.name in map(name_of, one.args)}
    if takers & _COLOURS and (form.kind == "str" or "unknown" in form.marks):
        form.kind, form.words, form.marks = "one of", ["red", "blue", "green"], {"annotated"}
    elif takers & (_LENGTHS | _OTHER_NUMBERS) and form.kind in NUMBERS:
        form.marks = {"annotated"}
        form.limits += [30, 50, 90, 120]
        form.low = 20 if takers & _LENGTHS else form.low
