"""One part of check.py's report."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from ..feedback.finding import Finding
from ..feedback.render import render

MOST_FAILURES_SHOWN = 3


@dataclass(frozen=True)
class Section:
    """A NOTE is advice: it does not make the check fail."""

    status: Literal["PASS", "FAIL", "NOTE"]
    title: str
    findings: Sequence[Finding]
    next_step: str = ""

    @property
    def text(self) -> str:
        """The findings, with a blank line between those that have different hints."""
        groups = groupby(self.findings, lambda finding: finding.hint)
        return "\n\n".join(render(group) for _, group in groups)


def passed(title: str, message: str) -> Section:
    return Section("PASS", title, [Finding(message)])


def note(title: str, message: str) -> Section:
    return Section("NOTE", title, [Finding(message)])


def failed(title: str, findings: Sequence[Finding]) -> Section:
    return Section("FAIL", title, findings, f'fix what is listed under "{title}".')


def first_failures(title: str, summary: str, failures: Sequence[Finding]) -> Section:
    """Show only the first few, so that an untouched starter does not flood the screen."""
    shown = [Finding(summary), *failures[:MOST_FAILURES_SHOWN]]
    if hidden := len(failures[MOST_FAILURES_SHOWN:]):
        shown.append(Finding(f"{hidden} more not shown. Fix these first."))
    return Section("FAIL", title, shown, f'fix the first problem under "{title}".')
