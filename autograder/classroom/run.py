"""Grades every submission that has no up-to-date results yet, with a progress bar."""

import hashlib
from collections.abc import Iterator

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ..feedback.text import clean, clip
from ..model.assignment import Assignment
from ..model.outcome import Check
from ..model.upload import Upload
from ..results.compose import unfinished
from .grading_process import Graded, Trouble
from .pool import Pool
from .store import Store
from .submission import Submission


class Run:
    """One pass over the class."""

    def __init__(self, assignment: Assignment, rubric: list[Check], store: Store) -> None:
        self._assignment, self._rubric, self._store = assignment, rubric, store
        self.kept = 0
        self.warning: str | None = None
        self._progress = Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)
        )
        self._bar = self._progress.add_task("Grading")

    def grade(self, submissions: list[Submission], pool: Pool) -> None:
        """Leave a results.json in the store for each submission."""
        self._progress.update(self._bar, total=len(submissions))
        with self._progress:
            for (source, fingerprint), reply in pool.grade(self._to_do(submissions)):
                if isinstance(reply, Trouble):
                    self._save_fault(source, reply.message)
                    continue
                assert isinstance(reply, Graded)
                self.warning = self.warning or reply.warning
                rows = (row.extra_data for row in reply.results.tests)
                final = not any(row.outcome == "fault" or row.unavailable for row in rows)
                self._store.save(source, reply.results, fingerprint if final else None)
                self._progress.advance(self._bar)

    def _to_do(self, submissions: list[Submission]) -> Iterator[tuple[tuple[str, str], Upload]]:
        of_assignment = self._assignment.fingerprint()
        for submission in submissions:
            try:
                upload = submission.read(self._assignment)
            except Exception as error:
                self._save_fault(submission.source, f"The submission could not be read: {error}")
                continue
            fingerprint = of_assignment + _fingerprint(upload)
            if self._store.has(submission.source, fingerprint):
                self.kept += 1
                self._progress.advance(self._bar)
            else:
                yield (submission.source, fingerprint), upload

    def _save_fault(self, source: str, why: str) -> None:
        results = unfinished(self._rubric, self._assignment.settings)
        for row in results.tests[:1]:
            row.extra_data.trace = clean(clip(why, 5000))
        self._store.save(source, results, None)
        self._progress.advance(self._bar)


def _fingerprint(upload: Upload) -> str:
    """Digest all that the checks can learn of a submission."""
    parts = [sorted(part) if isinstance(part, set) else part for part in vars(upload).values()]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
