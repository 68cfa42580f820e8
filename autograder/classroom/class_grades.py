"""Takes each submission of a class from its files to its grade."""

from collections.abc import Callable, Iterator

from ..intake.handed_in import Download, Submission
from ..model.assignment import Assignment
from ..model.outcome import Check
from ..model.upload import Upload
from ..results.document import Results
from .changes import Standing, compare, on_gradescope, standing_of
from .concerns import of_appeal
from .decisions import TOTAL
from .grade import Grade
from .people import Roster
from .pool import Pool
from .progress_run import Run
from .rulings import Rulings
from .settling import Settler
from .store import Store
from .this_machine import Machine
from .unclear_cases import CaseTally
from .uploads import Origin, Uploads, digest_of_files


class ClassGrades:
    """Call `run`, then `settle`."""

    def __init__(
        self, assignment: Assignment, rubric: list[Check], download: Download, roster: Roster,
        rulings: Rulings, store: Store,
    ) -> None:
        self._assignment, self._rubric, self._store = assignment, rubric, store
        self._submissions, self._roster = download.submissions, roster
        self._decided = {one.source: rulings.decided[at]
                         for at, one in enumerate(self._submissions)}
        self._machine, self._uploads = Machine(assignment), Uploads(assignment, store, roster)
        self._settler = Settler(assignment, rubric, download, rulings.due, self._machine)
        self._granted: dict[str, set[str]] = {}  # by submission
        self.warnings = self._machine.warnings + self._uploads.warnings
        self.cases = CaseTally()
        self.standings: dict[str, Standing] = {}

    def upload(self, submission: Submission) -> Upload:
        """Return the files that were graded. There are none if they could not be read."""
        is_readable = submission.source in self._uploads.origins
        return self._uploads.read(submission) if is_readable else Upload({})

    def run(self, pool: Pool, meanwhile: Callable[[Submission], None]) -> int:
        """Grade all that need it, and return how many did.

        Where checks waited for one that staff have passed, a second grading runs them.
        """
        run = Run(self._assignment.settings, [one for one in self._rubric if not one.manual],
                  self._store, f"{self._assignment.fingerprint()} {self._machine.state}")
        run.grade(self._submissions, self._read, pool, meanwhile)
        for source, decided in self._decided.items():
            if decided.applied:
                if granted := self._settler.granted(self._store.graded(source, False), decided):
                    self._granted[source] = granted
        if appealed := [one for one in self._submissions if one.source in self._granted]:
            run.grade(appealed, self._read, pool, lambda _: None, after_appeal=True)
        return len(run.graded_now)

    def _read(self, submission: Submission) -> Upload:
        upload = self._uploads.read(submission)
        upload.metadata = self._settler.metadata(submission, self._decided[submission.source])
        upload.granted = self._granted.get(submission.source, set())
        return upload

    def settle(self) -> Iterator[tuple[Grade, Results]]:
        """Write each submission's final results, and yield them with its grade."""
        by_student = {one.student: one for one in self._store.last_run.values()}
        has_old_scores = any(one.old_score is not None for one in self._submissions)
        for submission, students in zip(self._submissions, self._roster.by_submission):
            source, upload = submission.source, self.upload(submission)
            origin = self._uploads.origins.get(source, Origin(set()))
            grade = Grade(submission, students, self._store.names[source],
                          digest_of_files(upload) if origin.downloaded else "")
            graded = self._store.graded(source, source in self._granted)
            self.cases.add(graded)
            final = self._settler.settle(grade, graded, upload, origin, self._decided[source])
            if source in self._granted and not grade.confirmed:
                grade.concerns += of_appeal(self._store.graded(source, False), final)
            self._store.settle(source, graded, final)
            now = self.standings[source] = _standing(grade, final, origin)
            # Handing in again on Gradescope gives a submission another name.
            if before := by_student.get(now.student) or self._store.last_run.get(source):
                grade.since_last_run = compare(before, now, "The total changed, but no check did")
            if has_old_scores:
                grade.since_gradescope = compare(
                    on_gradescope(submission, final), now,
                    "No check differs, so staff may have changed the score on Gradescope"
                    if submission.on_gradescope.checks else "The export does not say which checks")
            yield grade, final


def _standing(grade: Grade, final: Results, origin: Origin) -> Standing:
    standing = standing_of(final)
    standing.score = None if grade.faulty else grade.score
    standing.total_by_staff = any(one.check == TOTAL and one.points is not None
                                  for one in grade.decisions)
    standing.student, standing.version = grade.students[0].key, grade.submission.version
    standing.upload, standing.downloaded = grade.upload, origin.downloaded
    standing.mended = bool(origin.mended) and not origin.outdated
    standing.broken = standing.broken or not standing.score
    return standing
