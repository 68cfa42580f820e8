"""How a score differs from the last run's or from Gradescope's, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from ..feedback.text import points
from ..intake.handed_in import Submission
from ..results.document import Results

_LEAST = 0.005  # Gradescope may have rounded


class Standing(msgspec.Struct, omit_defaults=True):
    """A score, and what it is made of. The output folder keeps each submission's."""

    score: float | None
    checks: dict[str, float] = {}
    by_staff: list[str] = []  # the checks whose points staff gave
    days_late: int = 0
    total_by_staff: bool = False
    student: str = ""
    upload: str = ""  # a digest of the files that were graded
    downloaded: set[str] = set()  # digests of those in the download
    mended: bool = False
    version: str = ""
    broken: bool = False


@dataclass
class Change:
    """Two scores that differ. None stands for no score."""

    before: float | None
    after: float | None
    reasons: list[str]

    def __str__(self) -> str:
        before, after = ("no score" if one is None else points(one)
                         for one in (self.before, self.after))
        return " ".join([f"{before} to {after}.", *(f"{one}." for one in self.reasons)])


def standing_of(results: Results) -> Standing:
    """Return what the results themselves tell."""
    run = results.extra_data
    return Standing(
        None if run.grader_fault else results.score,
        {row.extra_data.id: row.score for row in results.tests},
        [row.extra_data.id for row in results.tests if row.extra_data.set_by_staff],
        run.days_late, broken=bool(run.upload_problem))


def on_gradescope(submission: Submission, results: Results) -> Standing:
    """Return what an export records. It may know a check only by its title."""
    ids = {row.name: row.extra_data.id for row in results.tests}
    ids |= {id: id for id in ids.values()}
    recorded = submission.on_gradescope
    checks = {ids.get(name, name): score for name, score in recorded.checks.items()}
    return Standing(submission.old_score, checks, days_late=recorded.days_late or 0)


def compare(before: Standing, after: Standing, otherwise: str) -> Change | None:
    """Return the change, if the score has one. `otherwise` is the reason where none shows."""
    if before.score is None or after.score is None:
        return None if before.score == after.score else Change(before.score, after.score, [])
    if abs(round(after.score - before.score, 4)) <= _LEAST:
        return None
    return Change(before.score, after.score, list(_reasons(before, after)) or [otherwise])


def _reasons(before: Standing, after: Standing) -> Iterator[str]:
    if after.total_by_staff:
        yield "Staff set the total"
        return
    if before.total_by_staff:
        yield "Staff no longer set the total"
    if before.upload and after.upload != before.upload:
        yield "Staff mended the files" if after.mended else "The files changed"
    for check in after.checks | before.checks:
        old, new = before.checks.get(check), after.checks.get(check)
        by = (", set by staff" if check in after.by_staff
              else ", no longer set by staff" if check in before.by_staff else "")
        if old is None:
            if new and (before.checks or by):
                yield f"{check}: {points(new)}{by or ', a new check'}"
        elif new is None:
            yield from [f"{check}: was {points(old)}, and is no longer a check"] * bool(old)
        elif abs(new - old) > _LEAST:
            yield f"{check}: {points(old)} to {points(new)}{by}"
    if before.days_late != after.days_late:
        yield f"Late penalty: from {before.days_late} to {after.days_late} days late"
    elif after.days_late and before.checks == after.checks:
        yield "The late penalty for a day changed"
