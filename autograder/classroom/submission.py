"""Who handed in what."""

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from ..feedback.text import clean, clip
from ..intake.finder import read_upload
from ..model.assignment import Assignment
from ..model.upload import Upload
from .tree import Item, unpack

Kind = Literal["Gradescope export", "Canvas download", "folder of students"]


@dataclass(frozen=True)
class Person:
    """A student. `id` is the SID in a Gradescope export, and Canvas's own in its download."""

    name: str
    id: str = ""
    email: str = ""


@dataclass
class Submission:
    """One piece of work. `source` names it in the download, and stays the same between runs."""

    source: str
    people: list[Person]
    content: Item | dict[str, Item]
    old_score: float | None = None
    late: bool = False
    over_limit: bool = False

    @property
    def names(self) -> list[str]:
        """A name for each student. Work with no submitter counts as one."""
        return [one_line(person.name or person.email or person.id) for person in self.people] or [
            f"No submitter ({one_line(self.source)})"
        ]

    def read(self, assignment: Assignment) -> Upload:
        """Return the files to grade, as `autograder grade` would find them."""
        files = self.content
        if isinstance(files, Item):
            if files.path and files.is_folder:
                return read_upload(files.path, assignment)
            files = {item.name: item for item in (files.children() if files.is_folder else [files])}
        with tempfile.TemporaryDirectory(prefix="autograder-") as scratch:
            folder = Path(scratch).resolve()
            refusals = [one_line(refusal) for refusal in unpack(files, folder)[:5]]
            upload = read_upload(folder, assignment)
        upload.notes += refusals
        for name in upload.not_found:
            upload.problems[name] = replace(upload.problems[name], details=tuple(refusals))
        return upload


@dataclass
class Download:
    """A whole class. `skipped` says what in the download was not taken as a submission."""

    kind: Kind
    submissions: list[Submission]
    skipped: list[str] = field(default_factory=list)


def one_line(text: str) -> str:
    """Make a name fit to print."""
    return clip(" ".join(clean(text).split()), 300)
