"""What the instructor decides after grading: --adjust and --due. Both last from run to run."""

import contextlib
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from ..intake.submission import Download
from ..model.errors import AssignmentError
from ..model.outcome import Check
from ..model.settings import Settings
from ..results.compose import unfinished
from .adjustments import Adjustment, read_adjustments
from .deadline import read_due, shown_time
from .people import Roster
from .store import ADJUSTMENTS, Store


class Rulings:
    """The deadline and the adjustments in force. `facts` and `warnings` say where from."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.due: datetime | None = None
        self.adjustments: dict[int, list[Adjustment]] = defaultdict(list)  # by submission
        self.facts: list[str] = []
        self.warnings: list[str] = []

    def take_due(self, text: str | None, download: Download) -> None:
        """Use this deadline, or else that of the last run."""
        policy, memory = self._settings.policy, self._store.memory
        has_times = any(one.submitted_at for one in download.submissions)
        given = (memory.due or None) if text is None else text
        due, guessed = (None, False) if given is None else read_due(given)
        if due and has_times:
            self.due = due
            memory.due = self.due.isoformat()
            origin = "" if text else ", as given to an earlier run"
            self.facts.append(f"Due: {shown_time(self.due)}{origin}.")
            if guessed:
                self.warnings.append("--due names no time zone, so this computer's is used: "
                                     f"{shown_time(self.due)}.")
        if due and not has_times:
            self.warnings.append(
                f"--due is not applied: this {download.kind} does not say when work came in.")
        elif self.due and not policy.late_percent_per_day:
            self.warnings.append("Late work is marked but loses nothing: the assignment has no "
                                 "late_percent_per_day under [policy].")
        if policy.late_percent_per_day and not self.due:
            self.warnings.append(
                "These scores are before [policy]'s late penalty. Work that the download marks as "
                "late is listed as not final." + " Give --due to apply the penalty." * has_times)
        if policy.max_submissions or policy.max_submissions_per_day:
            self.warnings.append(
                "These scores are before [policy]'s limit on submissions. Work that the download "
                "marks as past the limit is listed as not final.")

    def take_adjustments(self, path: Path | None, roster: Roster, rubric: list[Check]) -> None:
        """Use this file, or else the copy that the last run kept."""
        kept = self._store.folder / ADJUSTMENTS
        if not (path or kept.exists()):
            return
        terms = (roster, unfinished(rubric, self._settings).tests,
                 bool(self._settings.policy.late_percent_per_day))
        rows, errors = read_adjustments(path or kept, *terms)
        if errors:
            advice = [] if path else ["An earlier run kept that file. Mend it, or give --adjust."]
            raise AssignmentError("\n".join([*errors, *advice, "Nothing was graded or changed."]))
        for row in rows:
            self.adjustments[row.submission].append(row)
        origin = path.name if path else f"{ADJUSTMENTS}, which an earlier run kept"
        self.facts.append(f"Adjustments: {len(rows)}, from {origin}.")
        written = list(self._store.memory.adjusted)
        gone = set(written) - {row.written for row in rows}
        with contextlib.suppress(AssignmentError, OSError):
            now = {(row.submission, row.check) for row in rows}
            before = read_adjustments(kept, *terms)[0]
            gone -= {row.written for row in before if (row.submission, row.check) in now}
        self.warnings += [f"An earlier run's adjustment no longer applies, as {origin} lacks it: "
                          f"{row}" for row in written if row in gone]

    def outdated(self, submission: int, digest: str) -> list[Adjustment]:
        """Return the adjustments that were given for other files than today's."""
        given_for = self._store.memory.adjusted
        return [row for row in self.adjustments[submission]
                if digest and (given_for.get(row.written) or digest) != digest]

    def record(self, digests: list[str]) -> None:
        """Note in the store's memory which files each new adjustment was given for."""
        known = self._store.memory.adjusted
        self._store.memory.adjusted = {
            row.written: known.get(row.written) or digests[row.submission]
            for rows in self.adjustments.values() for row in rows
        }
