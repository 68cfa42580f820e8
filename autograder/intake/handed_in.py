"""Who handed in what."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from ..feedback.text import clean, clip
from ..model.assignment import Assignment
from ..model.upload import Upload
from .finder import read_upload
from .tree import Item

Kind = Literal["Gradescope export", "Canvas download", "folder of students"]


@dataclass(frozen=True)
class Person:
    """A student. `id` is the SID in a Gradescope export, and Canvas's own in its download."""

    name: str
    id: str = ""
    email: str = ""


@dataclass
class OnGradescope:
    """What an export records of the grading there."""

    checks: dict[str, float] = field(default_factory=dict)  # points, by id or else by title
    days_late: int | None = None


@dataclass
class Submission:
    """One piece of work. `source` names it in the download, and stays the same between runs."""

    source: str
    people: list[Person]
    content: Item
    old_score: float | None = None
    late: bool = False
    over_limit: bool = False
    submitted_at: datetime | None = None
    on_gradescope: OnGradescope = field(default_factory=OnGradescope)
    version: str = ""  # changes when the student hands in again, if the download can tell

    @property
    def names(self) -> list[str]:
        """A name for each student. Work with no submitter counts as one."""
        return [one_line(person.name or person.email or person.id) for person in self.people] or [
            f"No submitter ({one_line(self.source)})"
        ]

    def read(self, assignment: Assignment) -> Upload:
        """Return the files to grade, as `autograder grade` would find them."""
        return read_upload(self.content, assignment)


@dataclass
class Download:
    """A whole class. `skipped` says what in the download was not taken as a submission."""

    kind: Kind
    submissions: list[Submission]
    skipped: list[str] = field(default_factory=list)
    assignment_id: str = ""  # Gradescope's, if the export's folder still has its name


def one_line(text: str) -> str:
    """Make a name fit to print."""
    return clip(" ".join(clean(text).split()), 300)
