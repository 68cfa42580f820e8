"""What a style rule decides."""

from dataclasses import dataclass

from ...feedback.finding import Finding
from ...feedback.render import render


@dataclass(frozen=True)
class Verdict:
    """One rule's judgement of a submission."""

    passed: bool
    credit: float  # The share of the rule's points, from 0 to 1.
    findings: tuple[Finding, ...]  # A note, if it passed.

    @property
    def message(self) -> str:
        return render(self.findings)

    @property
    def topic(self) -> str:
        return self.findings[0].topic


def success(message: str) -> Verdict:
    return Verdict(True, 1.0, (Finding(message, is_note=True),))


def failure(*findings: Finding, credit: float = 0.0) -> Verdict:
    return Verdict(False, credit, findings)
