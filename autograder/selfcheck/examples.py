"""The public examples: doctests in README.md and in the student's docstrings."""

from collections.abc import Sequence
from pathlib import Path

from .child import SECONDS, run_child
from .section import Section, list_failures


def failures(folder: Path, documents: Sequence[str]) -> list[str]:
    """Run the documents' examples in another process, and describe each one that fails."""
    return run_child("example_runner", folder, documents, SECONDS).failures


def check_examples(folder: Path, documents: Sequence[str], seconds: float) -> Section:
    run = run_child("example_runner", folder, documents, seconds)
    summary = f"{run.passed} of {run.total} examples pass."
    if run.failures:
        return Section("FAIL", "Examples", list_failures(summary, run.failures),
                       'fix the first problem under "Examples".')
    if not run.total:
        return Section("NOTE", "Examples", "There are no examples to run.")
    return Section("PASS", "Examples", summary)
