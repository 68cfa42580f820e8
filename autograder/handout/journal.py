"""The child process's side: write down each step as it happens, and stop one that hangs."""

import errno
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path
from time import monotonic, sleep  # An example may replace time.sleep.
from types import FrameType
from typing import Any

from ..feedback.finding import Finding, tidied
from ..feedback.problems import Frame, Raised, Stopped
from ..source.errors.explain import Explainer
from ..source.file import sources_of
from ..source.slips import slips_in, with_slip
from .job import Job
from .script_imports import Definitions

_MOST_MESSAGE_LINES, _LONGEST = 3, 2000


class Journal:
    """Each entry is on disk at once, so that it outlives a crash."""

    def __init__(self, scratch: str) -> None:
        self.folder = Path.cwd()
        self.scratch = Path(scratch)
        self.job = Job(**json.loads((self.scratch / "job").read_bytes()))
        self.files = {name: Path(name).read_bytes() for name in self.job.own}
        self.sources = sources_of(self.files)
        self.explainer = Explainer(self.files, at_home=True)
        # The lines that the present step ran, in each file that has a slip.
        self._ran: dict[str, set[int]] = {}
        self._step = ""
        self._deadline = float("inf")
        self._seen: set[Finding] = set()

    def run(self, work: Callable[[], None]) -> None:
        sys.path.insert(0, str(self.folder))
        sys.meta_path.insert(0, Definitions(self.folder, self.sources, self.job.scripts))
        if self.job.absent:
            sys.addaudithook(self._hide_files)
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            work()
        except BaseException as error:
            self.fail_with(error)
        self._finish()

    def write(self, kind: str, value: object = None) -> None:
        with open(self.scratch / "journal", "a", encoding="ascii") as file:
            file.write(json.dumps([kind, value]) + "\n")

    def start(self, step: str) -> None:
        self._step = step
        self._deadline = monotonic() + self.job.seconds
        self.write("step", step)
        for lines in self._ran.values():
            lines.clear()

    def watch_for_slips(self) -> None:
        """From now on, point a failure at a slip that it ran into. Tracing is slow, so seldom."""
        self._ran = {str(self.folder / name): set() for name, source in self.sources.items()
                     if any(slip.sure for slip in slips_in(source, self.sources.values()))}
        if self._ran:
            sys.settrace(self._trace)

    def _trace(self, frame: FrameType, *_: object) -> Any:
        if (lines := self._ran.get(frame.f_code.co_filename)) is None:
            return None
        lines.add(frame.f_lineno)
        return self._trace

    def stop_clock(self) -> None:
        self._deadline = float("inf")

    def fail(self, finding: Finding) -> None:
        """Report what went wrong in the present step."""
        self.report(replace(finding, ran=self._step))

    def report(self, finding: Finding) -> None:
        """Report a failure that says itself what ran."""
        for name, source in self.sources.items():
            if lines := self._ran.get(str(self.folder / name)):
                finding = with_slip(finding, source, lines, self.sources.values())
        places = [self.sources[one.file].located(one) if one.file in self.sources else one
                  for one in finding.places]
        self.write("failures", asdict(tidied(replace(finding, places=tuple(places)), _LONGEST)))

    def note(self, finding: Finding) -> None:
        self.write("notes", asdict(tidied(finding, _LONGEST)))

    def fail_with(self, error: BaseException) -> None:
        """Report an exception, unless the same one on the same line has been reported."""
        if (finding := self.explain(error)) not in self._seen:
            self._seen.add(finding)
            self.fail(finding)

    def explain(self, error: BaseException) -> Finding:
        return self.explainer.explain("", self.described(error))

    def described(self, error: BaseException) -> Raised:
        # What follows " +  " is pytest's note on each operand.
        lines = [line for line in str(error).replace(str(self.folder), ".").splitlines()
                 if line.strip() and not line.startswith(" +  ")]
        return Raised(type(error).__name__, "\n".join(lines[:_MOST_MESSAGE_LINES]),
                      self._frames(traceback.walk_tb(error.__traceback__)))

    def _hide_files(self, event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and os.path.normpath(path := str(arguments[0])) in self.job.absent:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)

    def _frames(self, stack: Iterable[tuple[FrameType, int]]) -> tuple[Frame, ...]:
        """Return the frames in the student's files. A helper's or a library's would confuse."""
        names = {self.folder / name: name for name in self.job.own}
        return tuple((names[path], line, frame.f_code.co_name) for frame, line in stack
                     if (path := Path(frame.f_code.co_filename)) in names and line)

    def _watch(self) -> None:
        while True:
            sleep(0.1)
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            stack = list(traceback.walk_stack(frame))[::-1]
            if _is_loading_library(stack):  # A large one is slow, above all the first time.
                self._deadline = max(self._deadline, monotonic() + self.job.seconds)
            if monotonic() > self._deadline:
                break
        finding = self.explainer.explain(
            "", Stopped("stuck", self._frames(stack), seconds=self.job.seconds)
        )
        self.fail(replace(finding, details=(
            "If your computer is just slow, run: python check.py --seconds 60",
        )))
        self._finish()

    def _finish(self) -> None:
        self.write("finished")
        os._exit(0)  # Without waiting for a loop or a thread of the student's.


def _is_loading_library(stack: list[tuple[FrameType, int]]) -> bool:
    return any(frame.f_code.co_name == "<module>" and "site-packages" in frame.f_code.co_filename
               for frame, _ in stack)
