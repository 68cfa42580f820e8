"""Runs the examples in a copy of the student's work, where code may write what it likes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..feedback.finding import Finding
from .child import Run, run_child
from .job import Job
from .section import Section, failed, first_failures, note, passed

SOLUTION_SECONDS = 60  # Generous, so that a busy machine does not fail a build.
PROGRAM = "Your program"


def run_examples(files: dict[str, bytes], job: Job) -> Run:
    """Do a job in a new folder that holds the files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        return run_child("example_runner", Path(folder).resolve(), job)


def about_examples(run: Run, may_have_none: bool) -> Iterator[Section]:
    summary = f"{run.passed} of {run.total} examples pass."
    if run.failures:
        summary = summary if run.passed < run.total else "Your code does not run through yet."
        yield first_failures("Examples", summary, [*run.notes[:1], *run.failures])
    elif run.notes:
        yield Section("NOTE", "Examples", [*[Finding(summary)] * bool(run.total), *run.notes[:3]])
    elif run.total:
        yield passed("Examples", summary)
    elif not may_have_none:
        yield note("Examples", "There are none, so nothing here shows that your answers are right.")


def about_program(script: str, run: Run) -> Section:
    summary = f"{run.passed} of {run.total} sample runs of {script} pass."
    if run.failures:
        return failed(PROGRAM, [*[Finding(summary)] * bool(run.total), *run.failures])
    if run.total and run.notes:
        return Section("NOTE", PROGRAM, [Finding(summary), *run.notes[:3]])
    if run.total:
        return passed(PROGRAM, summary)
    return note(PROGRAM, f"Only Gradescope checks what {script} prints. Run it yourself, and "
                         "compare it with README.md.")
