"""One submission's grade in brief, and why a person should look at it."""

from dataclasses import dataclass, field

from ..intake.handed_in import Submission
from ..model.outcome import Status
from .changes import Change
from .decisions import Decision
from .people import Student


@dataclass
class Concern:
    """Why a person should look, and what to do. While one `holds`, the score is not final."""

    why: str
    action: str
    holds: bool = True
    confirmable: bool = True  # confirming the score as it stands settles it
    is_routine: bool = False  # everyone has it, until the checks of [manual] are graded


@dataclass
class Grade:
    """What the spreadsheets and the report need of a submission, besides its results."""

    submission: Submission
    students: list[Student]
    anchor: str
    upload: str = ""  # a digest of the files that were graded
    score: float = 0
    faulty: bool = False
    late: bool = False
    days_late: int = 0
    lost_to_lateness: float = 0
    points: list[float | None] = field(default_factory=list)  # None where nothing is settled
    concerns: list[Concern] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)  # in force
    disagreements: list[list[Decision]] = field(default_factory=list)
    decision_ids: list[str] = field(default_factory=list)  # replaced ones too
    confirmed: bool = False
    # Of each check that staff gave points for: what the grader had given it.
    adjusted: dict[str, Status] = field(default_factory=dict)
    own_points: dict[str, float] = field(default_factory=dict)
    since_last_run: Change | None = None
    since_gradescope: Change | None = None
    feedback: str = ""  # the file to hand back, from the output folder

    @property
    def held(self) -> list[Concern]:
        """Why the score is not a true grade yet."""
        return [one for one in self.concerns if one.holds]

    @property
    def label(self) -> str:
        """The students' names."""
        return " & ".join(one.label for one in self.students)
