"""What the grader can ask of a worker to see a program as its user would."""

from dataclasses import dataclass

from ...feedback.problems import Cause, Frame, Raised
from .action import Action


@dataclass(frozen=True)
class Recording:
    """One run of a program. Each of its `turns` is some output, then the bytes read after it."""

    turns: tuple[tuple[str, int], ...] = ()
    errors: str = ""  # standard error
    exit_code: int = 0
    raised: Raised | None = None
    halted: Cause | None = None
    frames: tuple[Frame, ...] = ()  # where it was halted, or else where it printed the watched byte
    ran_dry: bool = False  # it read on after the typing had ended

    @property
    def output(self) -> str:
        """All of standard output."""
        return "".join(printed for printed, _ in self.turns)


# The file, the typing, and the position in the output to watch, or -1.
RECORD: Action[[str, bytes, int], Recording] = Action("record", Recording)
