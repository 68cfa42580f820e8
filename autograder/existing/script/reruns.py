"""Runs the script until it finishes: after a hang or a death, again with that step failing."""

import time
from dataclasses import dataclass, field, replace

from ...feedback.finding import Finding
from ...feedback.problems import Frame, Stopped
from ...feedback.render import headline
from ...model.settings import Limits
from ...source.errors.explain import Explainer
from .events import Step
from .layout import Job, Stops
from .rows import Written, link, read_written
from .script_run import Allowance, Run, Runner

_SHORTEST = 1.0  # seconds for a step, however little of the total is left
_KEPT_BACK = 0.1  # of the total, for the other tests when one takes all that it can
_MOST_RUNS = 200


@dataclass
class Ending:
    """The last run, and why each step that was made to fail in it had to be."""

    run: Run
    written: Written | None = None
    stops: dict[tuple[str, int], Finding] = field(default_factory=dict)
    stopped: Finding | None = None  # why the last run was stopped, if it was

    def stop_of(self, step: Step) -> Finding | None:
        """Return the finding for a step that was made to fail."""
        return self.stops.get((step.key, step.turn))


def run_to_the_end(runner: Runner, job: Job, limits: Limits, tests: int) -> Ending:
    """Run a script that has about so many `tests`."""
    ending, stops = Ending(Run()), Stops()
    total, seconds = limits.total_seconds, limits.seconds
    spent = time.monotonic() - job.began if job.installed else 0
    finished: dict[tuple[str, int], float] = {}

    def for_step(step: Step) -> float:
        return finished.get((step.key, step.turn), seconds)

    for _ in range(_MOST_RUNS):
        allowance = Allowance(for_step, total - spent, (total - spent) * (1 - _KEPT_BACK),
                              limits.memory_mb)
        ending.run = run = runner.run(job, stops, allowance)
        spent += run.elapsed
        ending.written = None if run.cause else read_written(run.results)
        # A script that went on after a program died outside its tests has dealt with that itself.
        culprits = [step for step in run.cut_short if not stops.skips(step)
                    and (step.start.kind != "import" or not ending.written)]
        if not culprits:
            break
        for step in culprits:
            frames = run.last_frames(step)
            why = _why(job, run, frames, min(for_step(step), step.seconds))
            callers = [line for file, line, _ in frames if why.places and file not in run.students]
            why = ending.stops.setdefault((step.key, step.turn), why)
            stops.add(step, headline(why), callers)
        done = [step for step in run.journal.steps if step.end]
        finished |= {(step.key, step.turn): limits.seconds for step in done}
        if spent > total / 3:  # share what is left, so that every test gets a turn
            left = max(tests - sum(step.is_test for step in done), 2)
            seconds = min(seconds, max((total - spent) / (2 * left), _SHORTEST))
    if ending.written:
        link(ending.written.rows, run.journal.steps)
    if run.cause:
        ending.stopped = _why(job, run, run.journal.stack, total)
    return ending


def _why(job: Job, run: Run, frames: list[Frame], seconds: float) -> Finding:
    # Python writes its stack as it crashes, and none as it exits.
    cause = run.cause or ("crash" if run.journal.stack else "exit")
    if cause == "exit" and seconds > _SHORTEST and job.old.has_own_timeouts:
        cause = "stuck"  # the script's own limit ended it
    finding = Explainer(job.uploaded).explain("", Stopped(
        "stuck" if cause == "slow" else cause, run.in_upload(frames), seconds=round(seconds, 1)))
    return replace(finding, happened="would never finish") if run.is_endless else finding
