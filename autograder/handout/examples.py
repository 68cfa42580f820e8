"""The public examples: doctests in README.md, from the checks, and in the student's docstrings."""

from collections.abc import Sequence
from pathlib import Path

from ..feedback.finding import Finding
from ..feedback.render import render
from .child import Run, run_child
from .job import Job
from .section import Section, first_failures, note, passed

_SOLUTION_SECONDS = 60  # Generous, so that a busy machine does not fail a build.


def run_on_solution(folder: Path, documents: Sequence[str], scripts: Sequence[str] = ()) -> Run:
    """Run the documents' examples in another process, in a folder that holds a solution."""
    own = [path.relative_to(folder).as_posix() for path in folder.rglob("*.py")]
    job = Job(list(documents), own, _SOLUTION_SECONDS, scripts=list(scripts))
    return run_child("example_runner", folder, job)


def failures(folder: Path, documents: Sequence[str], scripts: Sequence[str] = ()) -> list[str]:
    """Describe each of the documents' examples that fails."""
    run = run_on_solution(folder, documents, scripts)
    return [render([one]) for one in (*run.failures, *_unreadable(run))]


def _unreadable(run: Run) -> list[Finding]:
    return [Finding(f"The examples in the docstring of {name} were not run.",
                    hint="put a space after each >>>. Begin each answer right below the first >.")
            for name in run.unreadable]


def check_examples(folder: Path, job: Job) -> Section:
    run = run_child("example_runner", folder, job)
    summary = f"{run.passed} of {run.total} examples pass." if run.total else "None could run."
    if run.failures:
        return first_failures("Examples", summary, run.failures)
    if run.unreadable:
        return Section("NOTE", "Examples", [Finding(summary), *_unreadable(run)])
    if not run.total:
        return note("Examples", "There are none, so nothing here shows that your answers are "
                                "right.")
    return passed("Examples", summary)
