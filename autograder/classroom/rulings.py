"""What the staff give a run: --due and --adjust. Both last from run to run."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from ..feedback.text import listing
from ..intake.handed_in import Download, one_line
from ..model.outcome import Check
from ..model.settings import Settings
from ..model.writing import write_files
from .adjustments import Reader, kept_file
from .deadline import read_due, shown_time
from .decisions import CONFIRM, Decided, Decision, add_up
from .grade import Grade
from .people import Roster
from .store import DECISIONS, Store
from .table import csv_line


class Rulings:
    """The deadline and the decisions. `facts` and `warnings` say where they come from."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self._counts_days = bool(settings.policy.late_percent_per_day
                                 or settings.suite.brings_own_setup)  # an old script may count
        self._all: list[Decision] = []
        self._places: list[int | None] = []  # of each one's submission in the download
        self.due: datetime | None = None
        self.decided: dict[int, Decided] = defaultdict(Decided)  # by submission
        self.has_last_run = bool(store.last_run)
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
        elif self.due and not self._counts_days:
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

    def take_decisions(
        self, paths: Iterable[Path], roster: Roster, rubric: list[Check],
        migrated: list[Decision] | None,
    ) -> None:
        """Add these files to what earlier runs kept."""
        reader, kept = Reader(roster, rubric, self._counts_days), self._store.folder / DECISIONS
        if migrated is None:
            self._all = reader.read(kept, is_kept=True) if kept.exists() else []
            reader.refuse_errors("An earlier run kept that file. Mend it.")
        else:
            self._all = migrated
            for one in migrated:
                reader.know(one)
        given = {path.resolve(): path for path in paths}
        for real, path in given.items():
            if real != kept:
                self._take_file(str(real), reader.read(path))
        reader.refuse_errors()
        self._place(roster)
        if names := [Path(name).name for name in dict.fromkeys(one.from_file for one in self._all)]:
            count = sum(len(one.applied) for one in self.decided.values())
            earlier = any(Path(one.from_file) not in given for one in self._all)
            self.facts.append(f"Decisions in force: {count}, from {listing(names)}."
                              + " Those of earlier runs are kept." * earlier)

    def _take_file(self, name: str, rows: list[Decision]) -> None:
        """Put a file's rows in place of those that it had before."""
        # Format 1 did not note which file it kept a copy of. One that has most of its rows is it.
        names, kept = {name}, str(self._store.folder / DECISIONS)
        copied = {one.id for one in self._all if one.from_file == kept}
        if 2 * len(copied & {one.id for one in rows}) > len(copied):
            names.add(kept)
        before = [one for one in self._all if one.from_file in names]
        self._all = [one for one in self._all if one.from_file not in names]
        if _is_another_file(before, rows):
            self._all += [replace(one, from_file=f"{name} (an earlier file)") for one in before]
        else:
            now = {(one.student, one.check, one.file, one.line) for one in self._all + rows}
            self.warnings += [
                f"This decision no longer applies, as {Path(name).name} now lacks it: {_shown(one)}"
                for one in before if (one.student, one.check, one.file, one.line) not in now]
        self._all += rows

    def _place(self, roster: Roster) -> None:
        """Find each decision's submission. A student who hands in again keeps their decisions."""
        by_submission, unplaced = defaultdict(list), {}
        for one in self._all:
            found = roster.known_as(one.student)
            if len(found) > 1:
                found = [student for student in found if student.source == one.submission]
            self._places.append(found[0].submission if found else None)
            if found:
                by_submission[found[0].submission].append(one)
            else:
                unplaced[one.student] = one.submission
        self.decided.update({at: add_up(rows) for at, rows in by_submission.items()})
        places = {one.source: one.submission for one in roster.students}
        for name, source in unplaced.items():
            if source in places:
                self.decided[places[source]].other_names.append(name)
        if unplaced:
            self.warnings.append("Decisions are kept for students who have no submission in this "
                                 f"download: {listing(list(unplaced))}.")

    def keep(self, grades: list[Grade] | None = None) -> None:
        """Write all decisions down. With `grades`, note the files and score that each was for."""
        for index, (one, at) in enumerate(zip(self._all, self._places)):
            if grades and at is not None:
                one = replace(one, upload=one.upload or grades[at].upload)
                if one.check == CONFIRM and one.points is None and not (
                        one.replaces or grades[at].faulty):
                    one = replace(one, points=grades[at].score)
                self._all[index] = one
        write_files({self._store.folder / DECISIONS: kept_file(self._all) if self._all else None})


def _is_another_file(before: list[Decision], now: list[Decision]) -> bool:
    """Say whether a path now holds another grader's work, and is not one file edited."""
    graders = [{one.grader.casefold() for one in rows} - {""} for rows in (before, now)]
    by_others = all(graders) and not graders[0] & graders[1]
    is_saved = any(not one.is_typed for one in before + now)
    return bool(now) and (by_others or is_saved) and {one.id for one in before}.isdisjoint(
        one.id for one in now)


def _shown(one: Decision) -> str:
    return one_line(csv_line(one.student, one.check, one.amount, one.comment))
