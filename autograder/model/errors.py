"""The ways in which a check, or the grader itself, can end badly."""

from dataclasses import replace

from ..feedback.finding import Finding
from ..feedback.render import render


class AssignmentError(Exception):
    """The assignment or the command is wrong. The message is for the instructor."""


class GraderFault(BaseException):
    """The grader could not do its work. No `except Exception` in a check may hide that."""


class Failure(AssertionError):
    """The submission fails a check. The message, or each finding, is for the student.

    `credit` is the share of the check's points that is still earned. `topic` names the
    misunderstanding, in the same words for all who have it, for the class report.
    """

    def __init__(
        self, message: str | Finding, *more: Finding, credit: float = 0, topic: str = "",
        cases: dict[str, str] | None = None,
    ) -> None:
        first = message if isinstance(message, Finding) else Finding(str(message))
        self.findings = [replace(one, topic=one.topic or topic) for one in (first, *more)]
        self.credit = credit
        self.cases = cases or {}  # the id of each failed case, and its name
        super().__init__(render(self.findings))

    @property
    def topic(self) -> str:
        """The first finding's topic."""
        return self.findings[0].topic


class NotRun(BaseException):
    """A check cannot run yet, for the reason given."""


class Unavailable(NotRun):
    """A check cannot run on this machine, through no fault of the student's."""


class NeedsReview(BaseException):
    """A check cannot judge this submission, and a person should."""
