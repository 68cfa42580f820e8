"""What a step drew or plotted."""

from typing import Any


def watch() -> None:
    """Ready this process, before the student's code is loaded."""


def take() -> Any:
    """Return what was drawn since the last time, as data for JSON, or None."""
    return None


def difference(got: Any, expected: Any) -> Any:
    """Return how two pictures differ, or None."""
    return None
