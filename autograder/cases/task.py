"""What a check is about, and what the instructor says that students owe."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ..feedback.text import listing
from .observation import Effect

ALL = "*"
WITH = "With"  # what a step that is a `with` statement is about
PASSED = "tasks that passed"  # in a student's memory: by file and name, whether that was visible
Kind = Literal["function", "class", "variable", "script"]


@dataclass(frozen=True)
class Rules:
    """What cannot be seen by running the solution. Each names steps by their subject, or `ALL`."""

    raises: dict[str, tuple[str, ...]] = field(default_factory=dict)  # errors that are owed
    changes: tuple[str, ...] = ()  # these must change their argument, though they also answer
    copies: tuple[str, ...] = ()  # these must share no list with an argument or an object
    attributes: tuple[str, ...] | None = None  # the public attributes that count; None for all
    exact: bool = False  # all white space counts
    printed: bool = True  # what is printed counts
    prompts: bool = True  # the words with which input is asked for count
    any_words: tuple[str, ...] = ()  # printed lines whose words are free; "..." is any value
    any_order: tuple[str, ...] = ()  # these may return their items in any order
    any_inner_order: bool = False  # and so too the items of the lists among those
    has_same: bool = False  # the instructor's own function judges the answers
    may_change: tuple[str, ...] = ()  # these may change an argument, or leave it alone
    messages: tuple[str, ...] = ()  # of errors, that count word for word
    questions: dict[str, tuple[str, ...]] = field(default_factory=dict)  # about each `result`
    helpers: tuple[str, ...] = ()  # public methods that students need not have
    exit_status: bool = False  # a script's counts
    stderr: bool = False  # what a script writes there counts

    def owes(self, about: str, effect: Effect) -> str:
        """Return the name of the solution's error if students must raise it too, or else ""."""
        if about == WITH and effect.raised and not effect.raised.frames:
            return effect.raised.kind  # the step's own, which `__exit__` has let through
        named = (*self.raises.get(ALL, ()), *self.raises.get(about, ()))
        return next((name for name in effect.error_classes if name in named), "")


@dataclass(frozen=True)
class Task:
    """A function, a class, a variable or a script. A script has no `name`.

    Some `functions` that share a global variable are a class too, with the first one's name.
    """

    kind: Kind
    file: str
    module: str
    name: str = ""
    rules: Rules = field(default_factory=Rules)
    functions: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """All that it is about."""
        return self.functions or (self.name,)

    def __str__(self) -> str:
        return listing([f"{self.module}.{one}" for one in self.names]) if self.name else self.file

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Task":
        """Undo `asdict`, also after JSON."""
        fields = with_tuples(data)
        return cls(**{**fields, "rules": Rules(**fields["rules"])})


def with_tuples(data: dict[str, Any]) -> dict[str, Any]:
    """Return JSON data with a tuple for each list."""
    return {name: tuple(value) if isinstance(value, list) else
            with_tuples(value) if isinstance(value, dict) else value
            for name, value in data.items()}
