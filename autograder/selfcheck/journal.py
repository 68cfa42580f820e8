"""The child process's side: write down each step as it happens, and stop one that hangs."""

import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from .mishaps import describe, own_line

ENDLESS_LOOP_HINT = ("look for a loop whose condition never becomes false, or one that keeps "
                     "asking for input().")


class Journal:
    """Each entry is on disk at once, so that it outlives a crash."""

    def __init__(self, path: str, seconds: float) -> None:
        self.folder = Path.cwd()
        self.scratch = Path(path).parent
        self._path = path
        self._seconds = seconds
        self._step = "Your code"
        self._deadline = float("inf")
        self._seen: set[str] = set()

    def run(self, work: Callable[[], None]) -> None:
        sys.path.insert(0, str(self.folder))
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            work()
        except BaseException as error:
            self.fail_with(error)
        self._finish()

    def write(self, kind: str, value: object = None) -> None:
        with open(self._path, "a", encoding="ascii") as file:
            file.write(json.dumps([kind, value]) + "\n")

    def start(self, step: str) -> None:
        self._step = step
        self._deadline = time.monotonic() + self._seconds
        self.write("step", step)

    def stop_clock(self) -> None:
        self._deadline = float("inf")

    def fail(self, text: str) -> None:
        self.write("failed", f"{self._step} {text}")

    def fail_with(self, error: BaseException) -> None:
        """Report an exception, unless the same one on the same line has been reported."""
        text = describe(error, self.folder)
        if text not in self._seen:
            self._seen.add(text)
            self.fail(text)

    def _watch(self) -> None:
        while time.monotonic() < self._deadline:
            time.sleep(0.1)
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        place = own_line(traceback.extract_stack(frame), self.folder)
        self.fail(f"was still running after {self._seconds:g} seconds, so it was stopped.\n"
                  f"{place}Hint: {ENDLESS_LOOP_HINT} If your computer is just slow, run: "
                  "python check.py --seconds 60")
        self._finish()

    def _finish(self) -> None:
        self.write("finished")
        os._exit(0)  # Without waiting for a loop or a thread of the student's.
