"""How the checks of one submission have ended, and what the running one has gathered."""

from dataclasses import dataclass, field

from ..feedback.finding import Finding
from ..model.errors import NotRun
from ..model.outcome import Check, Outcome


class Blocked(NotRun):
    """A check cannot run because an earlier one failed."""

    def __init__(self, reason: str, blocker: Outcome | None) -> None:
        super().__init__(reason)
        self.blocker = blocker


@dataclass
class CheckLog:
    """All but `outcomes` is about the check that is running."""

    outcomes: dict[str, Outcome] = field(default_factory=dict)
    check: Check | None = None
    notes: list[Finding] = field(default_factory=list)
    picture: bytes = b""
    blocker: Outcome | None = None  # the first check that it asked about in vain

    def begin(self, check: Check) -> None:
        """Start the record of another check."""
        self.check, self.notes, self.picture, self.blocker = check, [], b"", None
