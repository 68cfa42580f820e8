"""Grades every submission that has no up-to-date results yet, with a progress bar."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ..feedback.text import clean, clip
from ..intake.handed_in import Submission
from ..model.errors import AssignmentError
from ..model.outcome import Check
from ..model.settings import Settings
from ..model.upload import Upload
from ..results.compose import unfinished
from ..results.document import Results
from .grading_process import Trouble
from .pool import Pool
from .store import Store
from .uploads import digest

_LEAST_FREE_BYTES = 1_000_000


class Run:
    """Passes over a class. `conditions` is all that could change a grading, besides the upload."""

    def __init__(
        self, settings: Settings, rubric: list[Check], store: Store, conditions: str
    ) -> None:
        self._settings, self._rubric, self._store = settings, rubric, store
        self._conditions = f"{conditions} {sys.version_info[:2]}"
        self.graded_now: set[str] = set()

    def grade(
        self, submissions: list[Submission], read: Callable[[Submission], Upload], pool: Pool,
        meanwhile: Callable[[Submission], None], after_appeal: bool = False,
    ) -> None:
        """Leave a grading of each in the store. `meanwhile` gets one while the next is graded."""
        self._read, self._meanwhile, self._after_appeal = read, meanwhile, after_appeal
        self._progress = Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)
        )
        with self._progress:
            self._bar = self._progress.add_task("After appeals" if after_appeal else "Grading",
                                                total=len(submissions))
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
            assert isinstance(reply, Results)
            if faulty := reply.extra_data.grader_fault:
                _stop_if_disk_is_full()
                yield submission
            lasts = not (faulty or any(row.extra_data.unavailable for row in reply.tests))
            self._save(submission.source, fingerprint * lasts, reply)
            self._meanwhile(submission)

    def _to_do(
        self, submissions: list[Submission]
    ) -> Iterator[tuple[tuple[Submission, str], Upload]]:
        for submission in submissions:
            try:
                upload = self._read(submission)
            except AssignmentError:  # the output folder cannot be written
                raise
            except Exception as error:
                self._save_fault(submission.source, f"The submission could not be read: {error}")
                continue
            # All that the checks can learn of a submission.
            fingerprint = self._conditions + digest(
                [sorted(part) if isinstance(part, set) else part for part in vars(upload).values()])
            if self._store.has(submission.source, self._after_appeal, fingerprint):
                self._progress.advance(self._bar)
            else:
                yield (submission, fingerprint), upload

    def _save_fault(self, source: str, why: str) -> None:
        _stop_if_disk_is_full()
        results = unfinished(self._rubric, self._settings)
        for row in results.tests[:1]:
            row.extra_data.trace = clean(clip(why, 5000))
        self._save(source, "", results)

    def _save(self, source: str, fingerprint: str, results: Results) -> None:
        self._store.save(source, self._after_appeal, fingerprint, results)
        self.graded_now.add(source)
        self._progress.advance(self._bar)


def _stop_if_disk_is_full() -> None:
    """With no room to grade in, every submission after this one would have a fault too."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), folder)
