"""Boils a class's results down to what an instructor wants to know first."""

from collections import Counter
from dataclasses import dataclass, field

from ..feedback.text import clip, listing
from ..model.outcome import Check, Status
from ..model.settings import Policy
from ..results.document import Results
from ..results.terminal import plain_output
from .submission import Submission, one_line

_UNSETTLED = ("review", "fault")


@dataclass
class Grade:
    """A submission in brief. While it is `held`, its score is not a true grade."""

    submission: Submission
    anchor: str
    score: float
    points: list[float | None]  # by check; None where nothing is settled
    faulty: bool
    held: list[str]
    problem: str

    @property
    def concerns(self) -> list[str]:
        """Why a person should look at this submission."""
        nobody = [] if self.submission.people else ["The export names no submitter."]
        return self.held + ([self.problem] if self.problem else []) + nobody


@dataclass
class Topic:
    """A misunderstanding, one example of it, and who has it."""

    name: str
    check: str
    example: str
    who: list[Grade] = field(default_factory=list)
    points_lost: float = 0

    @property
    def students(self) -> int:
        """How many have it."""
        return head_count(self.who)


class Overview:
    """Takes results one at a time, and keeps little of each."""

    def __init__(self, rubric: list[Check], policy: Policy) -> None:
        self.rubric, self._policy = rubric, policy
        self.maximum = float(sum(check.weight for check in rubric))
        self.grades: list[Grade] = []
        self.outcomes: dict[str, Counter[Status]] = {check.id: Counter() for check in rubric}
        self._topics: dict[str, Topic] = {}

    def add(self, submission: Submission, results: Results) -> None:
        """Count one submission, once for each of its students."""
        settled = {
            row.extra_data.id: row.score for row in results.tests
            if row.extra_data.outcome not in _UNSETTLED and not row.extra_data.unavailable
        }
        grade = Grade(
            submission, f"s{len(self.grades) + 1}", results.score,
            [settled.get(check.id) for check in self.rubric], results.extra_data.grader_fault,
            _incomplete(results) + self._under_policy(submission), _problem(results),
        )
        self.grades.append(grade)
        students = len(submission.names)
        # A file that cannot be used also costs the checks that it keeps from running.
        blocked = sum(row.max_score for row in results.tests
                      if grade.problem and row.extra_data.outcome == "not_run")
        for row in results.tests:
            data = row.extra_data
            if data.id in self.outcomes:
                self.outcomes[data.id][data.outcome] += students
            if data.outcome == "failed":
                name = data.topic or f"Fails: {row.name}"
                example = clip(plain_output(row), 900)
                topic = self._topics.setdefault(name, Topic(name, row.name, example))
                topic.points_lost += (row.max_score - row.score + blocked) * students
                blocked = 0
                if not topic.who or topic.who[-1] is not grade:
                    topic.who.append(grade)

    def topics(self) -> list[Topic]:
        """Return the misunderstandings: the commonest first, and among equals the costliest."""
        return sorted(self._topics.values(), key=lambda one: (-one.students, -one.points_lost))

    def scores(self) -> list[float]:
        """Return each student's score, unless the grader had a fault."""
        return [grade.score for grade in self.grades if not grade.faulty
                for _ in grade.submission.names]

    def changes(self) -> list[tuple[Grade, float]]:
        """Return who would gain or lose against Gradescope, and how much. Losses come first."""
        changes = [(grade, round(grade.score - old, 4)) for grade in self.grades
                   if (old := grade.submission.old_score) is not None and not grade.faulty]
        # Gradescope may have rounded to two places.
        return sorted((one for one in changes if abs(one[1]) > 0.005), key=lambda one: one[1])

    def _under_policy(self, submission: Submission) -> list[str]:
        reasons = []
        if submission.late and self._policy.late_percent_per_day:
            reasons.append("It was late, and this score is before the late penalty.")
        if submission.over_limit and self._policy.max_submissions:
            reasons.append("It was past the submission limit, so Gradescope kept an earlier score.")
        return reasons


def head_count(grades: list[Grade]) -> int:
    """Count students, every member of a group included."""
    return sum(len(grade.submission.names) for grade in grades)


def _incomplete(results: Results) -> list[str]:
    reasons = []
    if results.extra_data.grader_fault:
        traces = (row.extra_data.trace.strip() for row in results.tests
                  if row.extra_data.outcome == "fault")
        cause = next(filter(None, traces), "").rpartition("\n")[2]
        reasons.append(f"The grader had a fault, and the next run tries again. {clip(cause, 200)}")
    counted = [row for row in results.tests if row.max_score]
    if names := [row.name for row in counted if row.extra_data.outcome == "review"]:
        reasons.append(f"Staff must grade: {listing(names, 3)}.")
    if names := [row.name for row in counted if row.extra_data.unavailable]:
        reasons.append(f"This machine cannot run: {listing(names, 3)}.")
    return reasons


def _problem(results: Results) -> str:
    lines = results.extra_data.upload_problem.splitlines()
    return one_line(" ".join(line for line in lines if line.strip(" ^~")[:4] not in ("", "Hint")))
