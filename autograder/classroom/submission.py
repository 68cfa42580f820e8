"""Moved to intake."""

from ..intake.submission import Download, Kind, Person, Submission, one_line

__all__ = ["Download", "Kind", "Person", "Submission", "one_line"]
