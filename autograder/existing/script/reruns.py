"""Runs the script until it finishes: after a hang or a death, again without that step."""

from dataclasses import dataclass, field

from ...feedback.explain import Explainer
from ...feedback.finding import Finding
from ...feedback.problems import Stopped
from ...feedback.render import headline
from ...model.settings import Limits
from .events import Step
from .layout import Job
from .rows import Written, link, read_written
from .script_run import Allowance, Run, Runner

_SHORTEST = 1.0  # seconds for a step, however little of the total is left
_MOST_RUNS = 200


@dataclass
class Ending:
    """The last run, and why each step that was left out of it had to be."""

    run: Run
    written: Written | None = None
    stops: dict[tuple[str, int], Finding] = field(default_factory=dict)
    stopped: Finding | None = None  # why the last run was stopped, if it was

    def stop_of(self, step: Step) -> Finding | None:
        """Return the finding for a step that was left out."""
        return self.stops.get((step.key, step.turn))


def run_to_the_end(runner: Runner, job: Job, limits: Limits, tests: int) -> Ending:
    """Run a script that has about so many `tests`."""
    ending = Ending(Run())
    spent, seconds = 0.0, limits.seconds
    finished: dict[tuple[str, int], float] = {}

    def for_step(step: Step) -> float:
        return finished.get((step.key, step.turn), seconds)

    for _ in range(_MOST_RUNS):
        messages: dict[str, dict[int, str]] = {}
        for (key, turn), finding in ending.stops.items():
            messages.setdefault(key, {})[turn] = headline(finding)
        allowance = Allowance(for_step, limits.total_seconds - spent, limits.memory_mb)
        ending.run = run = runner.run(job, messages, allowance)
        spent += run.seconds
        ending.written = None if run.cause else read_written(run.results)
        culprits = [step for step in _culprits(run, allowance, bool(ending.written))
                    if not ending.stop_of(step)]
        if not culprits:
            break
        for step in culprits:
            ending.stops[step.key, step.turn] = _why(job, run, min(for_step(step), step.seconds))
        done = [step for step in run.journal.steps if step.end]
        finished |= {(step.key, step.turn): limits.seconds for step in done}
        if spent > limits.total_seconds / 3:  # share what is left, so that every test gets a turn
            left = max(tests - sum(step.is_test for step in done), 2)
            seconds = min(seconds, max((limits.total_seconds - spent) / (2 * left), _SHORTEST))
    if ending.written:
        link(ending.written.rows, run.journal.steps)
    if run.cause:
        ending.stopped = _why(job, run, limits.total_seconds)
    return ending


def _culprits(run: Run, allowance: Allowance, has_results: bool) -> list[Step]:
    if run.cause == "slow":
        return []
    if run.cause == "stuck":
        return [step for step in run.cut_short if step.seconds > allowance.for_step(step)]
    if run.cause:
        return run.cut_short
    # A script that went on after a program died outside its tests has dealt with that itself.
    return [step for step in run.cut_short if step.start.kind != "import" or not has_results]


def _why(job: Job, run: Run, seconds: float) -> Finding:
    frames = run.in_upload(run.journal.stack)
    # Python writes its stack as it crashes, and none as it exits.
    cause = run.cause or ("crash" if run.journal.stack else "exit")
    if cause == "exit" and seconds > _SHORTEST and job.old.mentions("timeout"):
        cause = "stuck"  # the script's own limit ended it
    problem = Stopped("stuck" if cause == "slow" else cause, frames, seconds=round(seconds, 1))
    return Explainer(job.uploaded).explain("", problem)
