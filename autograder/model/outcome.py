"""What a check is, and how it ended."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from ..feedback.finding import Finding
from ..feedback.render import render
from .settings import Visibility

Status = Literal["passed", "failed", "not_run", "review", "fault"]
_LEADS = {"not_run": "Not run.", "review": "The course staff will grade this part."}


@dataclass(frozen=True)
class Check:
    """One row of the rubric."""

    id: str
    title: str
    weight: Fraction
    visibility: Visibility = "visible"
    number: str | None = None
    tags: tuple[str, ...] = ()
    extra_credit: bool = False
    penalty: Fraction = Fraction(0)  # taken off if the check fails
    manual: bool = False  # only a person can judge it

    @property
    def maximum(self) -> Fraction:
        """What the check adds to the assignment's maximum."""
        return Fraction(0) if self.extra_credit else self.weight

    def is_in(self, group: str) -> bool:
        """Say whether `group` is this check's id, or the first words of it."""
        return self.id == group or self.id.startswith((f"{group}_", f"{group}["))


@dataclass
class Outcome:
    """The end of one check. `findings` are for the student, `trace` for staff."""

    check: Check
    status: Status
    findings: list[Finding] = field(default_factory=list)
    score: Fraction = Fraction(0)
    trace: str = ""
    unavailable: bool = False
    cannot_imitate: bool = False  # a fault that the suite's own runner might not have met
    blocked_by: str = ""  # if it was not run: the id of the check that must pass first
    cases: dict[str, str] = field(default_factory=dict)  # the names of failed cases, by id
    picture: bytes = b""
    leaderboard: tuple[str, float | str, str] | None = None
    row: dict[str, Any] | None = None  # as an old autograder's own script wrote it

    @property
    def message(self) -> str:
        """The feedback as text."""
        return f"{_LEADS.get(self.status, '')} {render(self.findings)}".strip()

    @property
    def topic(self) -> str:
        """The first misunderstanding that was found."""
        return next((one.topic for one in self.findings if one.topic and not one.is_note), "")

    @property
    def earned(self) -> Fraction:
        """What the check adds to the total. A penalty can make it negative."""
        return self.score - (self.check.penalty if self.status == "failed" else 0)


def deciding(group: str, outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Return the outcomes that decide whether a group passed. Feedback-only ones do not."""
    members = [outcome for outcome in outcomes if outcome.check.is_in(group)]
    exact = [outcome for outcome in members if outcome.check.id == group]
    return exact or [outcome for outcome in members if outcome.check.weight] or members


@dataclass
class Grading:
    """All that grading one submission found."""

    outcomes: list[Outcome]
    isolation: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Finding] = field(default_factory=list)
    written: dict[str, Any] | None = None  # the top level of an old autograder's own results
