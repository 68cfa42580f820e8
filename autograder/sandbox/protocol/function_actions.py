"""What `check_function` asks of a worker, the student's or the solution's."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ...feedback.problems import Raised
from .action import Action

Watch = Literal["nothing", "path", "steps"]


@dataclass
class Step:
    """A line that ran, the variables that it set, and what it gave back if it did."""

    file: str
    line: int
    variables: dict[str, str] = field(default_factory=dict)
    result: str = ""
    gives_none: bool = False  # its function ended here, with None


@dataclass
class Called:
    """What came of one call. Values are JSON text, as the codec writes them."""

    value: str = "null"
    listed: bool = False  # the value is the items of an iterator
    raised: Raised | None = None
    printed: str = ""
    changed: list[tuple[int, str]] = field(default_factory=list)  # arguments, by position
    missing: bool = False  # there is no such function
    unfinished: bool = False  # it ran more lines than it may
    path: tuple[int, ...] = ()  # the lines that ran, each once
    steps: list[Step] = field(default_factory=list)
    all_steps: bool = False


@dataclass
class Parameter:
    """`shape` is the annotation as nested lists, such as ["list", ["int"]], or None."""

    name: str
    shape: Any
    annotation: str
    required: bool
    positional: bool


# Module, function, arguments (Python source, or the codec's JSON as bytes), whether to list an
# iterator, the largest value to send, what to watch, and for how many lines.
CALL_FUNCTION: Action[[str, str, str | bytes, bool, int, Watch, int], Called] = Action(
    "call function", Called
)
# The same for a list of arguments, in one round trip.
CALL_OFTEN: Action[[str, str, Any, bool, int, Watch, int], list[Called]] = Action(
    "call function often", list[Called]
)
PARAMETERS: Action[[str, str], list[Parameter]] = Action("parameters", list[Parameter])
