"""The sandbox as a whole: its folder, its user, its warm processes and its layers."""

import contextlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Protocol

from ...model.assignment import PACKAGE, Assignment
from ..protocol import folders
from ..protocol.folders import open_to_others
from ..protocol.large_libraries import named_in
from ..protocol.requests import Policy
from ..protocol.tool_actions import PYTEST
from .connection import Worker
from .launcher import Launcher
from .machine import own_work
from .scratch import Room, sweep_shared_folders
from .starting import library_path

USER = "autograder-student"
_MOST_COMPILED = 20


class Kept(Protocol):
    """Holds a worker from one grading to the next."""

    def close(self) -> None:
        """End the worker."""


class Sandbox:
    """Serves any number of submissions, one after another. Close it when done."""

    @own_work()
    def __init__(self, assignment: Assignment, expects_tools: bool = True) -> None:
        self._assignment = assignment
        self.layers: list[str] = []
        self.kept: dict[object, Kept] = {}
        self._compiled: dict[bytes, bytes] = {}
        without = os.environ.get("AUTOGRADER_WITHOUT", "").replace(",", " ").split()
        self._user = None if "user" in without else _unprivileged_user()
        reachable = not self._user or open_to_others(tempfile.gettempdir())
        self._base = Path(tempfile.mkdtemp(prefix="autograder-", dir=None if reachable else "/tmp"))
        self._base = self._base.resolve()
        if self._user:
            (trial := self._base / "trial").mkdir()
            try:
                os.chown(trial, *self._user)
                self._base.chmod(0o711)
            except OSError:  # root in name only, as in some containers
                self._user = None
            trial.rmdir()
        self.policy: Policy = {
            "user": self._user, "without": without, "base": str(self._base),
            "grader_pid": os.getpid(),
            "secret": [str(PACKAGE), str(assignment.folder)],
            "expects_tools": expects_tools
            and bool(assignment.settings.style or assignment.settings.files.tests),
        }
        self._launcher = Launcher(self.policy, named_in(
            data for name, data in {**assignment.solution, **assignment.supplied}.items()
            if name.endswith(".py")
        ) | {PYTEST})

    def warm_up(self) -> None:
        """Get ready for another grading. Only kept workers may be alive."""
        if self._launcher.is_spoiled():
            self._end_kept()
            self._launcher.warm_up()

    def room(self, files: dict[str, bytes]) -> Room:
        """Return a new scratch folder that holds `files`."""
        room = Room(self._base, self._user)
        room.fill(files)
        return room

    @own_work()
    def worker(
        self, room: Room, seconds: float, *, call_seconds: float | None = None,
        stop_lines: dict[str, int] | None = None, display: str | None = None, tools: bool = False,
        with_pytest: bool = False,
    ) -> Worker:
        """Start a confined worker in `room`."""
        memory_mb = self._assignment.settings.limits.memory_mb
        room.enter()
        libraries = named_in(room.sources) | ({PYTEST} if with_pytest else set())
        process = self._launcher.start(tools, libraries)
        compiled = {text: code for text in room.sources if (code := self._compiled.get(text))}
        try:
            worker = Worker(process, room, seconds, memory_mb, stop_lines or {}, display, compiled)
        except (OSError, RuntimeError):
            process.kill()
            process.release()
            raise
        worker.watchdog.call_seconds = call_seconds or seconds
        self.layers = worker.layers
        return worker

    def keep_compiled(self, source: bytes, code: object) -> None:
        """Spare workers the compiling of `source`. `code` must come from one that ran nothing."""
        if type(code) is bytes:  # or it was too large to cross
            self._compiled = dict([*self._compiled.items(), (source, code)][-_MOST_COMPILED:])

    def warning(self) -> str | None:
        """Say what student code could do on this machine that it should not."""
        risks = []
        if "landlock" not in self.layers:
            if "user" not in self.layers:
                risks.append("read and change your files, the answers among them")
            elif any(open_to_others(str(path)) for path in self._assignment.files.values()):
                risks.append("read the answers, which all users of this machine may read")
        if "seccomp" not in self.layers:
            risks.append("use the network" + ("" if self._user else " and signal your programs"))
        if not risks or not self.layers and sys.platform != "win32":
            return None
        return (
            f"Warning: student code is not fully confined here (layers: "
            f"{', '.join(self.layers) or 'none'}). It could {', and '.join(risks)}. "
            "Grading works as usual; see docs/sandbox.md."
        )

    def close(self) -> None:
        """End all processes and remove all that student code wrote."""
        self._end_kept()
        self._launcher.close()
        with contextlib.suppress(OSError):  # the results matter more than a leftover folder
            folders.empty(str(self._base))
            self._base.rmdir()
        if self._user and self._user == _account(USER) and "landlock" not in self.layers:
            sweep_shared_folders(self._user[0])

    def _end_kept(self) -> None:
        while self.kept:
            with contextlib.suppress(OSError):  # its room goes with the rest
                self.kept.popitem()[1].close()


def _account(name: str) -> list[int] | None:
    import pwd

    try:
        return [pwd.getpwnam(name).pw_uid, pwd.getpwnam(name).pw_gid]
    except KeyError:
        return None


def _unprivileged_user() -> list[int] | None:
    if sys.platform != "linux" or os.geteuid() != 0:
        return None
    libraries = filter(os.path.isdir, library_path())
    if not os.path.isdir("/proc/self/fd") and not all(map(open_to_others, libraries)):
        return None  # another user could import nothing
    return _account(USER) or _account("nobody") or [65534, 65534]
