"""The files that are graded for each submission: the download's, and any that staff mended."""

import contextlib
import hashlib
from dataclasses import dataclass
from pathlib import Path

from ..intake.finder import read_upload
from ..intake.handed_in import Submission
from ..intake.listing import list_upload
from ..intake.tree import Refused
from ..model.assignment import Assignment
from ..model.upload import Upload
from ..model.writing import is_foreign, write_files
from .people import Roster
from .store import MENDED, Store


@dataclass
class Origin:
    """Where a submission's files come from."""

    downloaded: set[str]  # digests of the download's
    mended: str = ""  # the folder of mended files, if they differ from the download's
    outdated: bool = False  # they mend an earlier upload, so they are not used


def digest(value: object) -> str:
    """Return a digest of plain values."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def digest_of_files(upload: Upload) -> str:
    """Return a digest by which a decision knows the files that it was made for."""
    return digest([upload.files, upload.others])[:16]


def _digest_of_all(submission: Submission) -> str:
    """Return a digest of what was handed in, whichever files the assignment takes from it."""
    parts = []
    for entry in list_upload(submission.content).entries:
        with contextlib.suppress(Refused):
            parts.append((str(entry.path), hashlib.sha256(entry.read()).digest()))
    return digest(parts)[:16]


class Uploads:
    """Reads submissions. `origins` has those that could be read."""

    def __init__(self, assignment: Assignment, store: Store, roster: Roster) -> None:
        self._assignment, self._store = assignment, store
        self._folders: dict[str, Path] = {}  # by submission
        self.origins: dict[str, Origin] = {}
        self.warnings: list[str] = []
        sources = {name: source for source, name in store.names.items()}
        for folder in sorted((store.folder / MENDED).glob("[!.]*")):
            found = [sources[folder.name]] if folder.name in sources else [
                list(store.names)[one.submission] for one in roster.find(folder.name)]
            if len(found) == 1 and folder.is_dir() and found[0] not in self._folders:
                self._folders[found[0]] = folder
            else:
                self.warnings.append(f"{MENDED}/{folder.name} is not used. Each submission can "
                                     "have one folder there, named as in results.")

    def read(self, submission: Submission) -> Upload:
        """Return the files to grade."""
        upload, source = submission.read(self._assignment), submission.source
        if source not in self.origins:
            self.origins[source] = self._origin(submission, upload)
        if self.origins[source].mended and not self.origins[source].outdated:
            mended = read_upload(self._folders[source], self._assignment)
            upload.files = {name: data for name in self._assignment.settings.files.uploaded
                            if (data := mended.files.get(name, upload.files.get(name))) is not None}
            upload.others |= mended.others
            upload.used |= mended.used
            upload.not_found -= mended.files.keys()
            upload.problems = {name: problem for name, problem in upload.problems.items()
                               if name not in mended.files}
            upload.notes.append("The course staff mended your upload before it was graded.")
        return upload

    def _origin(self, submission: Submission, upload: Upload) -> Origin:
        source, memory = submission.source, self._store.memory.mended
        # Either digest tells that it is the same upload, whatever else has changed.
        now = {digest_of_files(upload), _digest_of_all(submission)}
        last = self._store.last_run.get(source)
        seen = set(last and last.downloaded or now)  # what the staff last had before them
        folder = self._folders.get(source)
        content, mends = memory.get(folder.name, ("", set())) if folder else ("", set())
        if folder and digest_of_files(read_upload(folder, self._assignment)) != content:
            mends |= seen
        if now.isdisjoint(seen | mends) and self._was_mended_in_place(submission, folder):
            folder = self._folders[source] = (
                folder or self._store.folder / MENDED / self._store.names[source])
            write_files({folder / name: data
                         for name, data in (upload.files | upload.others).items()})
            mends |= seen
        if not folder:
            return Origin(now)
        mended, applies = read_upload(folder, self._assignment), not now.isdisjoint(mends)
        memory[folder.name] = digest_of_files(mended), mends | now if applies else mends
        if (mended.files | mended.others).items() <= (upload.files | upload.others).items():
            return Origin(now)
        return Origin(now, f"{MENDED}/{folder.name}", not applies)

    def _was_mended_in_place(self, submission: Submission, folder: Path | None) -> bool:
        """Say whether files that changed in the download were changed by the staff."""
        last = self._store.last_run[submission.source]
        if submission.version:
            return submission.version == last.version
        # A folder of students does not tell. But a copy is used only if the old files come back.
        return not any(map(is_foreign, folder.glob("[!.]*"))) if folder else last.broken
