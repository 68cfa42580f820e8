"""results.json, as Gradescope reads it."""

from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ..feedback.finding import Finding
from ..model.outcome import Status
from ..model.settings import Visibility
from ..model.writing import write_own_file

Format = Literal["text", "html", "simple_format", "md", "ansi"]
UNFINISHED = (
    "The grader did not finish. This is not your fault, and it does not count as an attempt. "
    "Please tell the course staff."
)
_LEFT_OUT_IF_EMPTY = ("cases", "manual", "set_by_staff", "staff_notes", "comments")


class CheckData(Struct):
    """What only staff and programs see of a check."""

    id: str
    outcome: Status
    topic: str = ""
    trace: str = ""
    unavailable: bool = False  # not run, for want of something on this machine
    findings: list[Finding] = []
    blocked_by: str = ""  # not run, until the check with this id passes
    extra_credit: float = 0  # the most that it adds beyond the maximum
    penalty: float = 0
    cases: dict[str, str] = {}  # the names of failed cases, by id
    manual: bool = False  # declared under [manual]
    set_by_staff: bool = False
    staff_notes: int = 0  # how many of the findings, from the first on, are the staff's words
    # Only from an old autograder's script: the scores that it left out, and its own extra_data.
    unscored: list[str] | msgspec.UnsetType = msgspec.UNSET
    script: Any = msgspec.UNSET


class Test(Struct, kw_only=True):
    """One check's row."""

    name: str
    name_format: Format
    score: float = 0
    max_score: float = 0
    status: Literal["passed", "failed"]
    output: str
    output_format: Format
    visibility: Visibility
    extra_data: CheckData
    number: str | msgspec.UnsetType = msgspec.UNSET
    tags: list[str] = []


class Entry(Struct):
    """One column of the leaderboard."""

    name: str
    value: float | str
    order: str


class RunData(Struct):
    """What only staff and programs see of a run."""

    max_score: float
    isolation: list[str] = []
    grader_fault: bool = False
    uncounted_attempts: int = 0  # this run and earlier ones that the grader spoiled or refused
    uncounted: list[int] = []  # their positions among all of the student's submissions
    notes: list[str] = []
    first_level: str | None = None
    upload_problem: str = ""
    level: str | None = None
    days_late: int = 0
    over_limit: bool = False
    format: int = 1
    comments: list[Finding] = []  # the staff's, on no one check
    script: Any = msgspec.UNSET  # an old autograder's own extra_data
    script_output: str = ""


class Results(Struct):
    """The whole file."""

    score: float
    output: str
    tests: list[Test]
    extra_data: RunData
    leaderboard: list[Entry] = []
    execution_time: float = 0
    output_format: Format = "text"
    test_output_format: Literal["text"] = "text"
    test_name_format: Literal["text"] = "text"
    visibility: Visibility = "visible"
    stdout_visibility: Visibility = "hidden"

    @property
    def has_full_marks(self) -> bool:
        """Whether it earns all that can be earned before a person has looked."""
        waiting = sum(row.max_score - row.score for row in self.tests if row.extra_data.manual)
        return round(self.score + waiting, 4) >= self.extra_data.max_score


def rounded(amount: Fraction) -> float:
    """Round points to the four decimals that the file holds."""
    return float(round(amount, 4))


def to_bytes(results: Results) -> bytes:
    """Return the file's content."""
    document = msgspec.to_builtins(results)
    for part in (document, *document["tests"]):
        data = part["extra_data"]
        for key in data.get("unscored", ()):
            del part[key]
        for key in _LEFT_OUT_IF_EMPTY:
            if not data.get(key):
                data.pop(key, None)
        if isinstance(data.get("script"), dict):  # the script reads it back from later metadata
            part["extra_data"] = {**data["script"], **data}
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def write_results(results: Results, path: Path) -> None:
    """Replace Gradescope's file in one step, so that no reader ever sees half of one."""
    write_own_file(path, to_bytes(results))


def read_results(path: Path) -> Results:
    """Read a file that `write_results` wrote."""
    return msgspec.json.decode(path.read_bytes(), type=Results)
