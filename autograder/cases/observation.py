"""All that a task can be about, as it was seen when a case ran."""

from dataclasses import dataclass, field
from typing import Any

from ..feedback.problems import Cause, Frame, Raised, Stopped
from .values import unpacked

BUDGET = 200_000  # the most characters of a value, or of what a step prints
_SHORT_STEP = 600  # characters that take about as long to copy as such a step


@dataclass
class Effect:
    """What one step did. Values are packed text."""

    returned: str = "null"
    listed: bool = False  # the value is the items of an iterator
    raised: Raised | None = None
    error_classes: tuple[str, ...] = ()  # the error's class, then its bases
    error: str = "null"  # the error itself, if its class is the code's own
    turns: tuple[tuple[str, str], ...] = ()  # some output, then the typing that was read after it
    errors: str = ""  # standard error
    exit_code: int = 0
    ran_dry: bool = False  # it read on after the typing had ended, which ends a turn too
    # Each argument that changed, by position or keyword: before, and after.
    changed: dict[str, tuple[str, str]] = field(default_factory=dict)
    objects: dict[str, str] = field(default_factory=dict)  # those in the case's variables
    shares: tuple[tuple[str, str], ...] = ()  # see aliases.py
    files: dict[str, str | None] = field(default_factory=dict)  # written; None if removed
    pictures: Any = None
    drew: bool = False  # it used chance
    # Only if lines were counted: those that ran, how many, and who began each piece of output.
    path: tuple[int, ...] = ()
    lines: int = 0
    printed_by: tuple[tuple[int, Frame], ...] = ()  # by the bytes that were printed before it

    @property
    def value(self) -> Any:
        """What the step returned."""
        return unpacked(self.returned)

    @property
    def printed(self) -> str:
        """All of standard output."""
        return "".join(printed for printed, _ in self.turns)


@dataclass(frozen=True)
class Stop:
    """Why a step never ended, and where it was."""

    cause: Cause
    frames: tuple[Frame, ...] = ()
    seconds: float = 0  # the time limit that was passed, if one was


@dataclass
class Observation:
    """The effects of a case's first steps, or of all. A `stop` came in the last of them."""

    effects: tuple[Effect, ...] = ()
    stop: Stop | None = None

    @property
    def last(self) -> Effect:
        """What the last step did."""
        return self.effects[-1] if self.effects else Effect()

    @property
    def problem(self) -> Raised | Stopped | None:
        """What stopped the case, or else the first error."""
        if self.stop:
            return Stopped(self.stop.cause, self.stop.frames, seconds=self.stop.seconds)
        return next((effect.raised for effect in self.effects if effect.raised), None)

    @property
    def is_costly(self) -> bool:
        """Whether it was stopped in a way that is slow to repeat, so that later cases wait."""
        return self.stop is not None and self.stop.cause != "asking"

    @property
    def weight(self) -> int:
        """How many short steps it is worth: a deck of cards takes longer to copy than a number."""
        return sum(1 + sum(map(len, (one.returned, *one.objects.values()))) // _SHORT_STEP
                   for one in self.effects)

    @property
    def typed(self) -> str:
        """All the typing that was read."""
        return "".join(typed for effect in self.effects for _, typed in effect.turns)

    def to_data(self) -> dict[str, Any]:
        """Return data for JSON, without what is as usual."""
        effects = [{name: vars(value) if name == "raised" else value
                    for name, value in vars(effect).items() if value and value != "null"}
                   for effect in self.effects]
        return {"effects": effects, **({"stop": vars(self.stop)} if self.stop else {})}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Observation":
        """Undo `to_data`, for data that we wrote. A worker's data is checked by its shape."""
        effects = tuple(Effect(**{name: _thawed(name, value) for name, value in one.items()})
                        for one in data["effects"])
        return cls(effects, _thawed("stop", data.get("stop")))


def _thawed(name: str, value: Any) -> Any:
    if isinstance(value, dict) and name != "pictures":
        value = {key: _thawed("", part) for key, part in value.items()}
        return Raised(**value) if name == "raised" else Stop(**value) if name == "stop" else value
    if isinstance(value, list) and name != "pictures":
        return tuple(_thawed("", part) for part in value)
    return value
