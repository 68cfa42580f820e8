"""One run of the old script, confined and watched."""

import contextlib
import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import IO

from ...feedback.problems import Cause, Frame
from ...model.assignment import PACKAGE
from ...model.errors import GraderFault
from .endless import is_endless
from .events import Journal, Step
from .group_usage import GroupMeter
from .layout import Job, Layout, Stops
from .users import lent_user

_TICK = 0.025
_BACKSTOP = 20  # clock seconds for each second of the limit
_FIRST_LOOK = 3  # seconds of one step, after which an endless loop is looked for
_OWN_TIMEOUTS = 120  # the same, where the suite may end such a loop itself
_LOG_BYTES = 60_000
_RESULTS_BYTES = 30_000_000
_DISK_BYTES = 2**30
_MOST_PROCESSES = 256
_BOOTSTRAP = """import sys
sys.path += {path!r}
from autograder.sandbox.worker.old_script.supervisor import main
main()"""


class _NotStarted(GraderFault):
    pass


@dataclass(frozen=True)
class Allowance:
    """The limits of one run."""

    for_step: Callable[[Step], float]
    seconds: float
    patience: float  # after so many, a step that has taken most of them is stuck
    memory_mb: int


@dataclass
class Run:
    """What came of it. `cause` is set if it had to be stopped; "slow" is the total limit."""

    journal: Journal = field(default_factory=Journal)
    layers: list[str] = field(default_factory=list)
    results: bytes | None = None
    log: str = ""
    impossible: str = ""  # why it cannot run on this system at all
    cause: Cause | None = None
    is_endless: bool = False  # stuck, and known to stay so
    cut_short: list[Step] = field(default_factory=list)  # by a stop, an exit or a crash
    seconds: float = 0
    elapsed: float = 0  # the same, but on Gradescope by the clock, as its own limit is
    memory_mb: int = 0
    # By the path at which the script put it: the name of each of the student's files.
    students: dict[str, str] = field(default_factory=dict)
    replaced: list[str] = field(default_factory=list)  # the suite's files that became theirs

    @property
    def end_of_log(self) -> str:
        """The end of what it printed, for staff."""
        lines = [line[:200] for line in self.log.splitlines() if line.strip()][-12:]
        return "\n  ".join(["It printed, last of all:" if lines else "It printed nothing.", *lines])

    def in_upload(self, frames: list[Frame]) -> tuple[Frame, ...]:
        """Return the frames that are in the student's files, under the uploaded names."""
        return tuple((self.students[file], line, function)
                     for file, line, function in frames if file in self.students)

    def code_that_ran(self, upload: dict[str, bytes]) -> dict[str, bytes]:
        """Return those of the student's files. Python has parsed them, so it is safe to here."""
        return {name: upload[name] for event in self.journal.events if event.kind == "runs"
                for name, _, _ in self.in_upload(event.frames)}

    def last_frames(self, step: Step) -> list[Frame]:
        """Return where a step was when it was cut short, if that is known."""
        exits = [event.frames for event in self.journal.events
                 if event.kind == "leaves" and event.pid == step.start.pid]
        return self.journal.stack or (exits[-1] if exits else [])


class Runner:
    """Runs the script with the best confinement that this machine allows."""

    def __init__(self) -> None:
        self._without = os.environ.get("AUTOGRADER_WITHOUT", "").replace(",", " ").split()
        self._namespaces = sys.platform == "linux" and "namespaces" not in self._without

    def run(self, job: Job, stops: Stops, allowance: Allowance) -> Run:
        """Run the script once, in a new scratch copy."""
        if sys.platform == "win32":
            return Run(impossible="The old run_autograder cannot run on Windows. Use WSL.")
        if self._namespaces:
            with contextlib.suppress(_NotStarted):
                return self._run(job, stops, allowance)
            self._namespaces = False
        return self._run(job, stops, allowance)

    def layers(self, job: Job) -> list[str]:
        """Return the layers that take hold here, by running a script that does nothing."""
        allowance = Allowance(lambda _: 60, 60, 60, 1000)
        return self.run(replace(job, only_probe=True), Stops(), allowance).layers

    def _run(self, job: Job, stops: Stops, allowance: Allowance) -> Run:
        run = Run()
        with lent_user(self._without) as user, Layout(job, self._namespaces, user) as layout:
            layout.fill(stops)
            with (open(layout.journal, "rb") as reports,
                  self._supervised(layout, user, run) as supervisor):
                _Watch(supervisor, job, run, reports, layout, allowance).until_the_end()
            results = layout.read(f"{layout.root}/results/results.json", _RESULTS_BYTES)
            run.results = results and layout.as_on_gradescope(results)
            run.log = layout.as_on_gradescope(run.log.encode()).decode()
            run.students = _students_files(layout, run.journal, job.uploaded)
            run.replaced = layout.replaced()
        return run

    @contextlib.contextmanager
    def _supervised(
        self, layout: Layout, user: int | None, run: Run
    ) -> Iterator["subprocess.Popen[bytes]"]:
        ours, theirs = os.pipe()
        plan = {
            "base": str(layout.base), "root": layout.root, "readable": layout.readable(),
            "environment": layout.environment(), "namespaces": self._namespaces, "user": user,
            "without": self._without, "report": theirs,
            "python_is_closed": layout.python_is_closed,
        }
        path = [*(entry for entry in sys.path if entry.endswith("-packages")), str(PACKAGE.parent)]
        with open(ours, "rb") as report, subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _BOOTSTRAP.format(path=path[::-1]),
             json.dumps(plan)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0,
            pass_fds=[theirs], start_new_session=True, cwd="/",
        ) as supervisor:
            os.close(theirs)
            assert supervisor.stdin
            try:
                said = report.read().decode()
                if not said.endswith("]"):
                    raise _NotStarted(f"The old autograder could not be confined here. {said}")
                run.layers = json.loads(said)
                yield supervisor
            finally:
                with contextlib.suppress(OSError):
                    supervisor.stdin.write(b"!")
                supervisor.wait()


class _Watch:
    """Follows a run, and sets its `cause` when it passes a limit."""

    def __init__(
        self, supervisor: "subprocess.Popen[bytes]", job: Job, run: Run, reports: IO[bytes],
        layout: Layout, allowance: Allowance,
    ) -> None:
        assert supervisor.stdout
        self._supervisor, self._printed, self._reports = supervisor, supervisor.stdout, reports
        self._job, self._run, self._layout, self._allowance = job, run, layout, allowance
        self._meter = GroupMeter(supervisor.pid)
        self._log = b""
        self._running: list[Step] = []
        self._disk_checked = 0.0
        self._looked_at: dict[int, float] = {}  # by step: how long it had run at the latest look

    def until_the_end(self) -> None:
        run, began, by_clock = self._run, time.monotonic(), bool(self._job.installed)
        while not run.cause and self._tick():
            run.elapsed = time.monotonic() - began if by_clock else run.seconds
            run.cause = self._passed_limit()
            if not run.cause and time.monotonic() - began > _BACKSTOP * self._allowance.seconds:
                raise GraderFault("The machine was too busy to finish the old autograder's script.")
        run.journal.catch_up(self._reports)
        if run.cause:
            run.cut_short = [] if run.cause == "slow" else self._running
            self._read_stack()
        else:
            run.cut_short = run.journal.unfinished
        run.log = self._log.decode(errors="replace")

    def _read_stack(self) -> None:
        self._run.journal.stack.clear()
        self._meter.ask_for_stacks()
        for _ in range(80):
            if self._run.journal.stack or not self._tick(charge=False):
                break
        self._tick(charge=False)

    def _is_stuck(self, step: Step) -> bool:
        run, allowance = self._run, self._allowance
        if step.seconds > allowance.for_step(step) or (
            run.elapsed > allowance.patience and step.seconds > run.seconds / 2
        ):
            return True
        first = _OWN_TIMEOUTS if self._job.old.has_own_timeouts else _FIRST_LOOK
        if step.seconds < max(first, 2 * self._looked_at.get(id(step), 0)):
            return False
        self._looked_at[id(step)] = step.seconds
        self._read_stack()
        run.students = _students_files(self._layout, run.journal, self._job.uploaded)
        stack, run.journal.stack = run.in_upload(run.journal.stack), []
        run.is_endless = not step.end and is_endless(self._job.uploaded, stack, allowance.seconds)
        return run.is_endless

    def _tick(self, charge: bool = True) -> bool:
        """Wait a moment, and take a reading. Say whether the script still runs."""
        end = time.monotonic() + _TICK
        while (left := end - time.monotonic()) > 0:
            if select.select([self._printed], [], [], left)[0]:
                if not (data := self._printed.read(2**16)):
                    return False  # the supervisor holds the pipe until all else has ended
                self._log = (self._log + data)[-_LOG_BYTES:]
        journal = self._run.journal
        journal.catch_up(self._reports)
        if charge:
            self._meter.sample(_TICK)
            alive = self._meter.pids()  # the script may have ended one itself, and gone on
            self._running = [step for step in journal.unfinished
                             if alive is None or step.start.pid in alive]
            for step in self._running:
                step.seconds += self._meter.charged - self._run.seconds
            self._run.seconds = self._meter.charged
        return self._supervisor.poll() is None

    def _passed_limit(self) -> Cause | None:
        run, allowance = self._run, self._allowance
        most = allowance.memory_mb * 2**20
        memory = self._meter.memory(most)
        run.memory_mb = max(run.memory_mb, memory // 2**20)
        if memory > most or self._meter.processes > _MOST_PROCESSES:
            return "memory"
        if stuck := [step for step in self._running if self._is_stuck(step)]:
            self._running = stuck
            return "stuck"
        if run.elapsed > allowance.seconds:
            return "slow"
        if run.seconds > self._disk_checked + 1:
            self._disk_checked = run.seconds
            if self._layout.growth() > _DISK_BYTES:
                return "disk"
        return None


def _students_files(layout: Layout, journal: Journal, upload: dict[str, bytes]) -> dict[str, str]:
    """Know the student's files by their content: the script may have moved or renamed them."""
    by_content = {data: name for name, data in upload.items()}
    events = [*journal.events, *(step.start for step in journal.steps)]
    frames = [*journal.stack, *(frame for event in events for frame in event.frames)]
    largest = max(map(len, by_content), default=0)
    return {file: by_content[data] for file in {frame[0] for frame in frames}
            if (data := layout.read(file, largest)) and data in by_content}
