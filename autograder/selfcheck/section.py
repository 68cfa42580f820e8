"""One part of check.py's report."""

from dataclasses import dataclass
from typing import Literal

MOST_FAILURES_SHOWN = 3


@dataclass(frozen=True)
class Section:
    """A NOTE is advice: it does not make the check fail."""

    status: Literal["PASS", "FAIL", "NOTE"]
    title: str
    text: str
    next_step: str = ""


def list_failures(summary: str, failures: list[str]) -> str:
    """Show only the first few, so that an untouched starter does not flood the screen."""
    parts = [summary, *failures[:MOST_FAILURES_SHOWN]]
    if failures[MOST_FAILURES_SHOWN:]:
        parts.append(f"{len(failures) - MOST_FAILURES_SHOWN} more not shown. Fix these first.")
    return "\n\n".join(parts)
