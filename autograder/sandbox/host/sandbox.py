"""The sandbox as a whole: its folder, its user, its warm processes and its layers."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ...feedback.text import listing
from ...model.assignment import PACKAGE, Assignment
from ..protocol import folders
from ..protocol.folders import open_to_others
from ..protocol.large_libraries import named_in
from ..protocol.requests import Kind, Loading, Policy
from .connection import Worker
from .launcher import Launcher
from .machine import own_work
from .scratch import ScratchFolder, sweep_shared_folders
from .starting import library_path

USER = "autograder-student"
_HARMS = {  # each with the layers of the kernel that prevent it
    "change your files": {"landlock", "user"},
    "signal your programs": {"seccomp", "user"},
    "use the network": {"seccomp"},
}
_SEARCH_MB = 600  # it holds thousands of cases, each perhaps with a large grid


class Sandbox:
    """Serves any number of submissions, one after another. Close it when done."""

    @own_work()
    def __init__(self, assignment: Assignment, expects_tools: bool = True) -> None:
        self._assignment = assignment
        self.layers: list[str] = []
        self._collected: dict[str, list[bytes]] = {}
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
        uses: dict[Kind, object] = {"reading": assignment.settings.style,
                                    "parsing": assignment.settings.constructs,
                                    "testing": assignment.settings.files.tests}
        self.policy: Policy = {
            "user": self._user, "without": without, "base": str(self._base),
            "grader_pid": os.getpid(),
            "secret": [str(PACKAGE), str(assignment.folder)],
            "expected": [kind for kind, used in uses.items() if used and expects_tools],
            "flake8_config": assignment.flake8_config.decode("latin-1"),
        }
        # A check may pass a table to code that imports no pandas itself.
        self._libraries = named_in([*(path.read_bytes() for path in assignment.check_files), *(
            data for name, data in {**assignment.solution, **assignment.supplied}.items()
            if name.endswith(".py"))])
        self._launcher = Launcher(self.policy, self._libraries)

    def warm_up(self) -> None:
        """Get ready for another grading. No worker may be alive."""
        if self._launcher.needs_restart():
            self._launcher.warm_up()

    def scratch_folder(self, files: dict[str, bytes]) -> ScratchFolder:
        """Return a new scratch folder that holds `files`."""
        scratch = ScratchFolder(self._base, self._user, self._collect)
        scratch.add(files)
        return scratch

    @own_work()
    def worker(
        self, scratch: ScratchFolder, seconds: float, *, call_seconds: float | None = None,
        loading: Loading | None = None, display: str | None = None, kind: Kind = "plain",
    ) -> Worker:
        """Start a confined worker. Without `loading`, it takes no file there for a module."""
        memory_mb = self._assignment.settings.limits.memory_mb + _SEARCH_MB * (kind == "searching")
        scratch.enter()
        libraries = self._libraries | named_in(scratch.sources) if loading else frozenset()
        loading = loading or Loading(files=[], stop_lines={}, compiled={})
        process = self._launcher.start(kind, libraries)
        try:
            worker = Worker(process, scratch, seconds, memory_mb, loading, display)
        except (OSError, RuntimeError):
            process.kill()
            process.release()
            raise
        worker.watchdog.call_seconds = call_seconds or seconds
        self.layers = worker.layers
        return worker

    @contextlib.contextmanager
    def collecting(self, name: str) -> Iterator[list[bytes]]:
        """Gather each file of this name that trusted code leaves in a scratch folder."""
        try:
            yield self._collected.setdefault(name, [])
        finally:
            del self._collected[name]

    def _collect(self, folder: Path) -> None:
        for name, found in self._collected.items():
            if (folder / name).is_file():
                found.append((folder / name).read_bytes())

    def warning(self) -> str | None:
        """Say what student code could do on this machine that it should not. None need have run."""
        if not self.layers:
            scratch = self.scratch_folder({})
            self.worker(scratch, 1).close()
            scratch.remove()
        layers, risks = set(self.layers), []
        if not layers & {"landlock", "user"}:
            risks.append("read your files, the answers among them")
        elif "landlock" not in layers and any(
            open_to_others(str(path)) for path in self._assignment.files.values()
        ):
            risks.append("read the answers, which all users of this machine may read")
        harms = [harm for harm, stopped_by in _HARMS.items() if not layers & stopped_by]
        if harms:
            on_purpose = "if it is written to do harm, " if "audit" in layers else ""
            risks.append(on_purpose + listing(harms))
        if not risks:
            return None
        return (
            f"Warning: student code is not fully confined here (layers: "
            f"{', '.join(self.layers) or 'none'}). It could {', and '.join(risks)}. "
            "Grading works as usual; see docs/sandbox.md."
        )

    def close(self) -> None:
        """End all processes and remove all that student code wrote."""
        self._launcher.close()
        with contextlib.suppress(OSError):  # the results matter more than a leftover folder
            folders.empty(str(self._base))
            self._base.rmdir()
        if self._user and self._user == _account(USER) and "landlock" not in self.layers:
            sweep_shared_folders(self._user[0])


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
