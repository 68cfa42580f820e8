"""Grades uploads with an old autograder's own script."""

import time
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from ...feedback.finding import Finding
from ...model.assignment import Assignment
from ...model.errors import AssignmentError, GraderFault
from ...model.outcome import Check, Grading
from ...model.points import refuse_unknown_ids
from ...model.settings import Limits
from ...model.upload import Upload
from ...model.writing import write_own_file
from .layout import Job
from .learned import Learned, encoded, fingerprint, learn, read_stored
from .old import LEARNED, OldAutograder
from .judging import Judge, Judged, at_fault, check_of, known_rows
from .reruns import Ending, run_to_the_end
from .rows import Row
from .script_run import Runner
from .tampering import signs_in

# Gradescope gives 10 minutes, and 768 MB that the grader shares. It has no limit for one test.
AS_ON_GRADESCOPE = Limits(seconds=580, total_seconds=580, memory_mb=640)
# It has every name, so that each test file loads.
_ANY_ANSWER = b"""from unittest.mock import MagicMock as _Anything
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


class ScriptChecker:
    """`log` is the end of what the script printed in the latest grading."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self.old = assignment, OldAutograder.of(assignment)
        self._runner = Runner()
        self.limits = _limits(assignment.settings.limits)
        self.log = ""
        self.unproved: Trial | None = None  # the run that had to make up for rubric.json
        self._has_run = False
        self._solution_runs: bool | None = None
        self._layers: list[str] = []
        self._made_up_metadata = self._has_history = False

    @property
    def stored(self) -> Learned | None:
        """What rubric.json holds, if it is up to date."""
        return read_stored(self._assignment.folder, self._fingerprint)

    @cached_property
    def learned(self) -> Learned:
        """The rows of a whole run: those in rubric.json, if it is up to date."""
        if (before := self.stored) and before.usual_signs is not None:
            return before
        self.unproved = self.relearn()
        return self.learned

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

    def judge(self, upload: Upload, began: float | None = None) -> Judged:
        """Run the script on an upload whose grading `began` at that time, or begins now."""
        tests = len(self.rubric)
        job = Job(self._assignment, self.old, upload, began=began or time.monotonic())
        self._made_up_metadata = not upload.metadata
        self._has_history = b"submission_time" in upload.metadata
        try:
            return Judge(job, self._run(job, tests), self.learned, self._grades_solution).judged()
        except GraderFault as fault:
            return Judged(at_fault(self.learned, self._assignment.settings, str(fault)), [], {})

    def grade(self, upload: Upload) -> Grading:
        """Return an outcome for every row. An upload that tampers gets no grade."""
        judged = self.judge(upload)
        return judged.for_review(self.rubric, self.learned) if judged.signs else judged.grading

    def relearn(self) -> Trial:
        """Learn the rows anew, and return how the solution did, or else dummies for it."""
        before = self.stored
        self.learned, job, ending = self._learn(before)
        vars(self).pop("rubric", None)
        judge = Judge(job, ending, self.learned)
        earlier_score = before.solution_score if before else None
        return Trial(judge.grading(), ending, judge.lacks(), earlier_score)

    def store(self) -> None:
        """Write rubric.json, if anything is known."""
        if self.learned.made_from:
            write_own_file(self._assignment.folder / LEARNED, encoded(self.learned))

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
        elif self._has_run and self.old.mentions("previous_submissions") and not self._has_history:
            said.append("Warning: the old script reads earlier attempts, and here it gets none. So "
                        "its own limit on attempts is not applied.")
        if self._has_run and self.learned.fails_the_solution:
            said.append("Warning: the old script gives the solution no points here, so do not "
                        "trust a student's 0. `verify` shows what it said.")
        return "\n".join(filter(None, said)) or None

    def _risks(self) -> str | None:
        job = Job(self._assignment, self.old, Upload({}))
        self._layers = self._layers or self._runner.layers(job)
        layers, risks = set(self._layers), []
        if layers.isdisjoint({"namespaces", "user", "landlock"}):
            risks.append("read your files, and change them on purpose")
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
        self.log, self._layers, self._has_run = ending.run.log, ending.run.layers, True
        return ending

    def _grades_solution(self) -> bool:
        """Say whether the solution gets its points here. If so, what fails is the upload's."""
        if self._solution_runs is None and (solution := self._assignment.part("solution")):
            job = Job(self._assignment, self.old, self.upload_of(solution))
            ending = run_to_the_end(self._runner, job, self.limits, 0)
            self._solution_runs = bool(ending.written and ending.written.score > 0
                                       and not Judge(job, ending, self.learned).lacks())
        return bool(self._solution_runs)

    def _learn(self, before: Learned | None) -> tuple[Learned, Job, Ending]:
        """Learn from the solution. Where that shows too little, list the tests on dummies."""
        solution = self._assignment.part("solution")
        dummies = {name: _ANY_ANSWER if name.endswith(".py") else b""
                   for name in self._assignment.settings.files.required}
        jobs = [Job(self._assignment, self.old, self.upload_of(solution))] if solution else []
        jobs.append(Job(self._assignment, self.old, self.upload_of(dummies), only_list=True))
        best, endings = Learned(), []
        for job in jobs:
            endings.append(ending := self._run(job))
            if Judge(job, ending, best).lacks():
                break  # what this machine lacks may have cut the list short
            if not ending.written:
                continue
            learned = learn(ending.written, self._fingerprint, not job.only_list)
            learned.harmless = [] if job.only_list else Judge(job, ending, learned).harmless()
            signs = [] if job.only_list else signs_in(job, ending, learned)
            learned.usual_signs = sorted({sign.key for sign in signs})
            if not best.made_from or len(learned.rows) > len(best.rows):
                best = learned
            if not any(step.errors or ending.stop_of(step) for step in ending.run.journal.steps
                       if step.start.kind == "import"):
                break
        return best if best.made_from else before or best, jobs[0], endings[0]


def _limits(limits: Limits) -> Limits:
    """Return Gradescope's times in place of any that the instructor did not choose."""
    if limits == Limits():
        return AS_ON_GRADESCOPE
    written_by_new = limits.total_seconds == 280 and limits.seconds >= 20  # in format 1
    return replace(AS_ON_GRADESCOPE, memory_mb=limits.memory_mb) if written_by_new else limits
