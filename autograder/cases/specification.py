"""The cases of one check, each with what the solution did: all that grading needs to be kept."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from .case import Case
from .chance import Odds
from .compare import Comparison, Habit, Mismatch, Same
from .observation import Observation
from .task import Task, with_tuples


@dataclass(frozen=True, eq=False)
class Answer:
    """`others` are right too. If the case uses chance, `odds` say how often each thing comes."""

    case: Case
    right: Observation
    others: tuple[Observation, ...] = ()
    odds: Odds | None = None


@dataclass(frozen=True, eq=False)
class Result:
    """How the student's code did on one case."""

    answer: Answer
    got: Observation
    mismatch: Mismatch | None


@dataclass(frozen=True, eq=False)
class Specification:
    """The answers come smallest first. If `fresh`, each case needs newly loaded code."""

    task: Task
    answers: tuple[Answer, ...]
    comparison: Comparison
    fresh: bool = False
    check: str = ""  # its id
    given: float = 0  # the share of the work that the starter already does

    def mismatch(self, answer: Answer, got: Observation) -> Mismatch | None:
        """Return how one run is wrong. Where there is chance, only a crash can be."""
        if answer.odds:
            return answer.odds.crash_in(got)
        found = self.comparison.mismatch(answer.case, answer.right, got)
        return found if found and all(
            self.comparison.mismatch(answer.case, other, got) for other in answer.others) else None

    def result(self, answer: Answer, got: Observation) -> Result:
        """Judge one run."""
        return Result(answer, got, self.mismatch(answer, got))

    def using(self, same: Same | None) -> "Specification":
        """Return the specification with an instructor's `same`, which cannot be kept as data."""
        return replace(self, comparison=replace(self.comparison, same=same))

    def to_data(self) -> dict[str, Any]:
        """Return data for JSON."""
        return {
            "task": asdict(self.task), "fresh": self.fresh, "check": self.check,
            "given": self.given, "rounded": self.comparison.rounded,
            "habits": {about: asdict(habit) for about, habit in self.comparison.habits.items()},
            "answers": [[one.case.to_data(), one.right.to_data(),
                         [seen.to_data() for seen in one.others], one.odds and one.odds.to_data()]
                        for one in self.answers],
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Specification":
        """Undo `to_data`."""
        task = Task.from_data(data["task"])
        habits = {about: Habit(**with_tuples(habit)) for about, habit in data["habits"].items()}
        read = Observation.from_data
        return cls(
            task,
            tuple(Answer(Case.from_data(case), read(right), tuple(map(read, others)),
                         odds and Odds.from_data(odds))
                  for case, right, others, odds in data["answers"]),
            Comparison(task.rules, habits, None, data["rounded"]), data["fresh"], data["check"],
            data["given"],
        )
