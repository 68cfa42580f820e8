"""Grades uploads with an old autograder's own script."""

from dataclasses import dataclass
from functools import cached_property

from ...feedback.finding import Finding
from ...model.assignment import Assignment
from ...model.errors import AssignmentError, GraderFault
from ...model.outcome import Check, Grading
from ...model.points import refuse_unknown_ids
from ...model.settings import Limits
from ...model.upload import Upload
from ...model.writing import write_own_file
from .layout import Job
from .learned import Learned, encoded, fingerprint, learn, stored
from .old import LEARNED, OldAutograder
from .outcomes import Judge, at_fault, check_of, known_rows
from .reruns import Ending, run_to_the_end
from .rows import Row
from .script_run import Runner

# Gradescope gives 10 minutes on half a processor, and 768 MB that the grader shares.
AS_ON_GRADESCOPE = Limits(seconds=60, total_seconds=280, memory_mb=640)
# It has every name, so that each test file loads.
_STAND_IN = b"""from unittest.mock import MagicMock as _Anything
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return _Anything()
"""


@dataclass
class Trial:
    """A run that taught the rubric."""

    grading: Grading
    ending: Ending
    lacks: list[str]
    earlier_score: float | None

    @property
    def fault(self) -> str:
        """Why it gave no grade, if it gave none."""
        return next((one.trace for one in self.grading.outcomes if one.status == "fault"), "")


class Checker:
    """`log` is the end of what the script printed in the latest grading."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self.old = assignment, OldAutograder.of(assignment)
        self._runner = Runner()
        limits = assignment.settings.limits
        self.limits = AS_ON_GRADESCOPE if limits == Limits() else limits
        self.log = ""
        self._layers: list[str] = []
        self._made_up_metadata = False

    @cached_property
    def learned(self) -> Learned:
        """The rows of a whole run: those in rubric.json, if it is up to date."""
        return stored(self._assignment.folder, self._fingerprint) or self._learn()[0]

    @cached_property
    def rubric(self) -> list[Check]:
        """The rubric."""
        learned, settings = self.learned, self._assignment.settings
        checks = [check_of(known.id, Row(known.row), learned.top, settings)
                  for known in known_rows(learned)]
        if learned.made_from:
            refuse_unknown_ids(checks, settings)
        if settings.points and learned.rows and learned.sets_total:
            raise AssignmentError(
                "assignment.toml: [points] cannot apply, because the old script's total is not the "
                "sum of its tests. Change the weights in old/ instead."
            )
        return checks

    def grade(self, upload: Upload) -> Grading:
        """Return an outcome for every row."""
        job, tests = Job(self._assignment, self.old, upload), len(self.rubric)
        self._made_up_metadata = not upload.metadata
        try:
            return Judge(job, self._run(job, tests), self.learned).grading()
        except GraderFault as fault:
            return at_fault(self.learned, self._assignment.settings, str(fault))

    def relearn(self) -> Trial:
        """Renew rubric.json, and return how the solution did, or else stand-ins for it."""
        before = stored(self._assignment.folder, self._fingerprint)
        learned, job, ending = self._learn()
        self.learned = learned if learned.made_from else before or learned
        vars(self).pop("rubric", None)
        if self.learned != (before or Learned()):
            write_own_file(self._assignment.folder / LEARNED, encoded(self.learned))
        judge = Judge(job, ending, self.learned)
        earlier_score = before.solution_score if before else None
        return Trial(judge.grading(), ending, judge.lacks(), earlier_score)

    def files_to_ship(self) -> dict[str, bytes]:
        """Return rubric.json."""
        return {LEARNED: encoded(self.learned)}

    def upload_of(self, files: dict[str, bytes]) -> Upload:
        """Return an upload of exactly these files."""
        names = self._assignment.settings.files.uploaded
        missing = {name: Finding(f"{name} was not found.") for name in names if name not in files}
        return Upload({name: files[name] for name in names if name in files}, missing, set(missing),
                      others={name: files[name] for name in files if name not in names})

    def warning(self) -> str | None:
        """Say how grading on this machine falls short of grading on Gradescope."""
        said = [self._risks()]
        if self._made_up_metadata and self.old.mentions("submission_metadata.json"):
            said.append("Warning: the old script reads submission_metadata.json, and here it gets "
                        "a first attempt that is on time. So its own late penalty or limit on "
                        "attempts is not applied.")
        if self._layers and self.learned.fails_the_solution:
            said.append("Warning: the old script gives the solution no points here, so do not "
                        "trust a student's 0. `verify` shows what it said.")
        return "\n".join(filter(None, said)) or None

    def _risks(self) -> str | None:
        layers, risks = set(self._layers), []
        if layers.isdisjoint({"namespaces", "user", "landlock"}):
            risks.append("read and change your files")
        elif layers.isdisjoint({"namespaces", "user"}):
            risks.append("change the permissions and dates of your files")
        elif layers.isdisjoint({"namespaces", "landlock"}):
            risks.append("read this machine's files")
        if layers.isdisjoint({"namespaces", "seccomp"}):
            risks.append("use the network")
        if not risks or not layers:
            return None
        return (f"Warning: student code is not fully confined here (layers: "
                f"{', '.join(self._layers)}). It could {', and '.join(risks)}. "
                "Grading works as usual; see docs/existing-suites.md.")

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint(self._assignment, self.old)

    def _run(self, job: Job, tests: int = 0) -> Ending:
        ending = run_to_the_end(self._runner, job, self.limits, tests)
        self.log, self._layers = ending.run.log, ending.run.layers
        return ending

    def _learn(self) -> tuple[Learned, Job, Ending]:
        """Learn from the solution. Where that shows too little, list the tests on stand-ins."""
        solution = self._assignment.part("solution")
        stand_ins = {name: _STAND_IN if name.endswith(".py") else b""
                     for name in self._assignment.settings.files.required}
        jobs = [Job(self._assignment, self.old, self.upload_of(solution))] if solution else []
        jobs.append(Job(self._assignment, self.old, self.upload_of(stand_ins), only_list=True))
        best, endings = Learned(), []
        for job in jobs:
            endings.append(ending := self._run(job))
            if Judge(job, ending, best).lacks():
                break  # what this machine lacks may have cut the list short
            if not ending.written:
                continue
            learned = learn(ending.written, self._fingerprint, not job.only_list)
            learned.harmless = [] if job.only_list else Judge(job, ending, learned).harmless()
            if not best.made_from or len(learned.rows) > len(best.rows):
                best = learned
            if not any(step.errors or ending.stop_of(step) for step in ending.run.journal.steps
                       if step.start.kind == "import"):
                break
        return best, jobs[0], endings[0]
