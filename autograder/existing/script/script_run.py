"""One run of the old script, confined and watched."""

import contextlib
import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO

from ...feedback.problems import Cause, Frame
from ...model.assignment import PACKAGE
from ...model.errors import GraderFault
from .events import Journal, Step
from .group_usage import Meter
from .layout import Job, Layout
from .users import lent_user

_TICK = 0.025
_BACKSTOP = 20  # clock seconds for each second of the limit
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
    cut_short: list[Step] = field(default_factory=list)  # by a stop, an exit or a crash
    seconds: float = 0
    memory_mb: int = 0
    # By the path at which the script put it: the name of each of the student's files.
    students: dict[str, str] = field(default_factory=dict)

    @property
    def last_words(self) -> str:
        """The end of what it printed, for staff."""
        lines = [line[:200] for line in self.log.splitlines() if line.strip()][-12:]
        return "\n  ".join(["Its last words were:", *lines]) if lines else "It printed nothing."

    def in_upload(self, frames: list[Frame]) -> tuple[Frame, ...]:
        """Return the frames that are in the student's files, under the uploaded names."""
        return tuple((self.students[file], line, function)
                     for file, line, function in frames if file in self.students)


class Runner:
    """Runs the script with the best confinement that this machine allows."""

    def __init__(self) -> None:
        self._without = os.environ.get("AUTOGRADER_WITHOUT", "").replace(",", " ").split()
        self._namespaces = sys.platform == "linux" and "namespaces" not in self._without

    def run(self, job: Job, stops: dict[str, dict[int, str]], allowance: Allowance) -> Run:
        """Run the script once, in a new scratch copy."""
        if sys.platform == "win32":
            return Run(impossible="The old run_autograder cannot run on Windows. Use WSL.")
        if self._namespaces:
            with contextlib.suppress(_NotStarted):
                return self._run(job, stops, allowance)
            self._namespaces = False
        return self._run(job, stops, allowance)

    def _run(self, job: Job, stops: dict[str, dict[int, str]], allowance: Allowance) -> Run:
        run = Run()
        with lent_user(self._without) as user, Layout(job, self._namespaces, user) as layout:
            layout.fill(stops)
            with open(layout.journal, "rb") as reports, self._keeper(layout, user, run) as keeper:
                _Watch(keeper, run, reports, layout, allowance).until_the_end()
            results = layout.read(f"{layout.root}/results/results.json", _RESULTS_BYTES)
            run.results = results and layout.as_on_gradescope(results)
            run.log = layout.as_on_gradescope(run.log.encode()).decode()
            run.students = _students_files(layout, run.journal, job.uploaded)
        return run

    @contextlib.contextmanager
    def _keeper(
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
        ) as keeper:
            os.close(theirs)
            assert keeper.stdin
            try:
                said = report.read().decode()
                if not said.endswith("]"):
                    raise _NotStarted(f"The old autograder could not be confined here. {said}")
                run.layers = json.loads(said)
                yield keeper
            finally:
                with contextlib.suppress(OSError):
                    keeper.stdin.write(b"!")
                keeper.wait()


class _Watch:
    """Follows a run, and sets its `cause` when it passes a limit."""

    def __init__(
        self, keeper: "subprocess.Popen[bytes]", run: Run, reports: IO[bytes], layout: Layout,
        allowance: Allowance,
    ) -> None:
        assert keeper.stdout
        self._keeper, self._printed, self._reports = keeper, keeper.stdout, reports
        self._run, self._layout, self._allowance = run, layout, allowance
        self._meter = Meter(keeper.pid)
        self._log = b""
        self._running: list[Step] = []
        self._disk_checked = 0.0

    def until_the_end(self) -> None:
        run, began = self._run, time.monotonic()
        while not run.cause and self._tick():
            run.cause = self._passed_limit()
            if time.monotonic() - began > _BACKSTOP * self._allowance.seconds:
                raise GraderFault("The machine was too busy to finish the old autograder's script.")
        run.journal.catch_up(self._reports)
        if run.cause:
            run.cut_short = self._running
            self._meter.ask_for_stacks()
            for _ in range(80 if run.cut_short else 0):
                if run.journal.stack or not self._tick(charge=False):
                    break
            self._tick(charge=False)
        else:
            run.cut_short = run.journal.unfinished
        run.log = self._log.decode(errors="replace")

    def _tick(self, charge: bool = True) -> bool:
        """Wait a moment, and take a reading. Say whether the script still runs."""
        end = time.monotonic() + _TICK
        while (left := end - time.monotonic()) > 0:
            if select.select([self._printed], [], [], left)[0]:
                if not (data := self._printed.read(2**16)):
                    return False  # the keeper holds the pipe until all else has ended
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
        return self._keeper.poll() is None

    def _passed_limit(self) -> Cause | None:
        run, allowance = self._run, self._allowance
        most = allowance.memory_mb * 2**20
        memory = self._meter.memory(most)
        run.memory_mb = max(run.memory_mb, memory // 2**20)
        if memory > most or self._meter.processes > _MOST_PROCESSES:
            return "memory"
        if any(step.seconds > allowance.for_step(step) for step in self._running):
            return "stuck"
        if run.seconds > allowance.seconds:
            return "slow"
        if run.seconds > self._disk_checked + 1:
            self._disk_checked = run.seconds
            if self._layout.growth() > _DISK_BYTES:
                return "disk"
        return None


def _students_files(layout: Layout, journal: Journal, upload: dict[str, bytes]) -> dict[str, str]:
    """Know the student's files by their content: the script may have moved or renamed them."""
    by_content = {data: name for name, data in upload.items()}
    frames = [*journal.stack, *(frame for event in journal.events for frame in event.frames)]
    largest = max(map(len, by_content), default=0)
    return {file: by_content[data] for file in {frame[0] for frame in frames}
            if (data := layout.read(file, largest)) and data in by_content}
