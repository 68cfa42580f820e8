"""Grades every submission that has no up-to-date results yet, with a progress bar."""

import errno
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ..feedback.text import clean, clip
from ..intake.submission import Submission
from ..model.assignment import Assignment
from ..model.outcome import Check
from ..model.upload import Upload
from ..results.compose import unfinished
from .grading_process import Graded, Trouble
from .pool import Pool
from .store import Store

_LEAST_FREE_BYTES = 1_000_000


class Run:
    """One pass over the class. `meanwhile` gets each graded submission while the next is graded."""

    def __init__(
        self, assignment: Assignment, rubric: list[Check], store: Store,
        meanwhile: Callable[[Submission], None],
    ) -> None:
        self._meanwhile = meanwhile
        self._assignment, self._rubric, self._store = assignment, rubric, store
        self._of_grader = f"{assignment.fingerprint()} {sys.version_info[:2]}"
        self.kept = 0
        self.warning: str | None = None
        self.digests: dict[str, str] = {}  # of each submission's files
        self._progress = Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)
        )

    def grade(self, submissions: list[Submission], pool: Pool) -> None:
        """Leave a results.json in the store for each submission."""
        with self._progress:
            self._bar = self._progress.add_task("Grading", total=len(submissions))
            # A fault may come of the load that the other gradings put on the machine.
            if faulty := list(self._pass(submissions, pool, alone=False)):
                self._bar = self._progress.add_task("Again, alone", total=len(faulty))
                list(self._pass(faulty, pool, alone=True))

    def _pass(self, submissions: list[Submission], pool: Pool, alone: bool) -> Iterator[Submission]:
        """Grade, and yield the submissions with which the grader had a fault."""
        for (submission, fingerprint), reply in pool.grade(self._to_do(submissions), alone):
            if isinstance(reply, Trouble):
                self._save_fault(submission.source, reply.message)
                yield submission
                continue
            assert isinstance(reply, Graded)
            self.warning = self.warning or reply.warning
            faulty = reply.results.extra_data.grader_fault
            if faulty:
                _stop_if_disk_is_full()
                yield submission
            final = not (faulty or any(row.extra_data.unavailable for row in reply.results.tests))
            self._store.save(submission.source, reply.results, fingerprint if final else None)
            self._progress.advance(self._bar)
            self._meanwhile(submission)

    def _to_do(
        self, submissions: list[Submission]
    ) -> Iterator[tuple[tuple[Submission, str], Upload]]:
        for submission in submissions:
            try:
                upload = submission.read(self._assignment)
            except Exception as error:
                self._save_fault(submission.source, f"The submission could not be read: {error}")
                continue
            self.digests[submission.source] = _digest([upload.files, upload.others])[:16]
            # All that the checks can learn of a submission.
            fingerprint = self._of_grader + _digest(
                [sorted(part) if isinstance(part, set) else part for part in vars(upload).values()])
            if self._store.has(submission.source, fingerprint):
                self.kept += 1
                self._progress.advance(self._bar)
            else:
                yield (submission, fingerprint), upload

    def _save_fault(self, source: str, why: str) -> None:
        _stop_if_disk_is_full()
        results = unfinished(self._rubric, self._assignment.settings)
        for row in results.tests[:1]:
            row.extra_data.trace = clean(clip(why, 5000))
        self._store.save(source, results, None)
        self._progress.advance(self._bar)


def _stop_if_disk_is_full() -> None:
    """With no room to grade in, every submission after this one would have a fault too."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), folder)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
