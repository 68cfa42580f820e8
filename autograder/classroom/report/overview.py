"""Boils a class's results down to what an instructor wants to know first."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ...model.outcome import Check, Status
from ...model.points import maximum
from ...results.adjustment import is_settled
from ...results.document import Results
from ..grade import Grade
from .causes import Mistake, causes

_BANDS = 10


@dataclass
class Cause:
    """A way to lose points, and who lost them."""

    id: str
    topic: str  # "" if its students' failures show in different ways
    cases: str = ""
    who: list[Grade] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)  # for each of them, one that shows it
    points_lost: float = 0
    example: tuple[tuple[int, ...], Grade, Mistake] | None = None  # how unfit it is comes first

    @property
    def name(self) -> str:
        """The cause in words, or else the smallest case that its students fail."""
        if not self.cases:
            return self.topic
        return f"{self.topic}: {self.cases}" if self.topic else f"Fails {self.cases}"

    @property
    def students(self) -> int:
        """How many have it."""
        return head_count(self.who)

    def add(self, grade: Grade, lost: float, check: str = "") -> None:
        """Count a submission, once for each of its students."""
        self.who.append(grade)
        self.checks.append(check)
        self.points_lost += lost * len(grade.students)


@dataclass
class Band:
    """A bar of the histogram."""

    label: str
    scores: list[float]


class Overview:
    """Takes results one at a time, and keeps little of each."""

    def __init__(self, rubric: list[Check]) -> None:
        self.rubric, self.maximum = rubric, float(maximum(rubric))
        self.grades: list[Grade] = []
        self.outcomes: dict[str, Counter[Status]] = {check.id: Counter() for check in rubric}
        self.letters: list[str] = []  # for each grade, the first letter of each check's outcome
        self.others: dict[str, Cause] = {}
        self._topics: dict[str, Cause] = {}

    def add(self, grade: Grade, results: Results) -> None:
        """Count one submission, once for each of its students."""
        rows = {row.extra_data.id: row for row in results.tests}
        letters = ""
        for check in self.rubric:
            row = rows.get(check.id)
            outcome = row.extra_data.outcome if row else "not_run"
            grade.points.append(row.score if row and is_settled(row) else None)
            self.outcomes[check.id][outcome] += len(grade.students)
            letters += letter(outcome)
        self.grades.append(grade)
        self.letters.append(letters)
        mistakes, others = causes(grade, results, self.maximum)
        for other, lost in others.items():
            self.others.setdefault(other.id, Cause(other.id, other)).add(grade, lost)
        for cause, mistake in mistakes.items():
            topic = self._topics.setdefault(cause, Cause(cause, mistake.name, mistake.cases))
            if topic.cases and topic.topic != mistake.name:
                topic.topic = ""
            row, finding = mistake.plainest
            topic.add(grade, mistake.lost, row.extra_data.id)
            # The best example can be shown, points at a line, and has little else wrong with it.
            unfit = (row.visibility != "visible", not (finding and finding.places),
                     not (finding and any(place.text for place in finding.places)),
                     not (finding and finding.hint), len(mistakes))
            if not topic.example or unfit < topic.example[0]:
                topic.example = unfit, grade, mistake

    def topics(self) -> list[Cause]:
        """Return the misunderstandings: the commonest first, and among equals the costliest."""
        return sorted(self._topics.values(), key=lambda one: (-one.students, -one.points_lost))

    def scores(self) -> list[float]:
        """Return each student's score, unless the grader had a fault."""
        return [grade.score for grade in self.grades if not grade.faulty for _ in grade.students]

    def bands(self) -> list[Band]:
        """Share the scores among the tenths of the maximum. Full marks have a band of their own."""
        found = defaultdict(list)
        for score in self.scores():
            band = int(round(score * _BANDS / round(self.maximum or 1, 4), 6))
            found[min(max(band, 0), _BANDS)].append(score)
        width = 100 // _BANDS
        top = "100+" if max(found[_BANDS], default=0) > self.maximum + 0.005 else "100"
        return [Band(f"{band * width}–{(band + 1) * width - 1}" if band < _BANDS else top,
                     found[band]) for band in range(_BANDS + 1)]

    def by_hand(self) -> list[Check]:
        """Return the checks on which some student waits for a person."""
        return [check for check in self.rubric if self.outcomes[check.id]["review"]]


def letter(outcome: Status) -> str:
    """Return the one letter that stands for an outcome in the page's data."""
    return "x" if outcome == "fault" else outcome[0]


def head_count(grades: list[Grade]) -> int:
    """Count students, every member of a group included."""
    return sum(len(grade.students) for grade in grades)
