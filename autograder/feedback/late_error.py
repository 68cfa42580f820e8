"""A program that prints the wrong thing and then crashes: the difference comes first."""

from dataclasses import replace

from .finding import Finding
from .render import facts


def have_parted(got: str, expected: str) -> bool:
    """Say whether two outputs differ before either one ends."""
    return not (got.startswith(expected) or expected.startswith(got))


def with_late_error(wrong_output: Finding, error: Finding) -> Finding:
    """Add the error without its own hint, which may point away from the cause."""
    late = facts(replace(error, ran="After that, your program"))
    return replace(wrong_output, details=(*wrong_output.details, *late),
                   hint="fix the line that differs first. The error may only be a result of it.")
