"""A scratch copy of Gradescope's folders, for one run of the old script."""

import contextlib
import os
import shlex
import shutil
import sys
import tempfile
import time
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from ...model.assignment import PACKAGE, Assignment
from ...model.upload import Upload
from ...sandbox.protocol import folders
from .events import Step
from .made_up_metadata import metadata_for
from .old import EMPTY_FOLDER, OldAutograder
from .rewriting import rewritten

INSTALLED = "installed"  # beside source/ on Gradescope: all that the old setup.sh left
_INSIDE = PACKAGE / "sandbox" / "worker" / "old_script"
_SYSTEM = "/bin /sbin /lib /lib32 /lib64 /usr /etc /opt /sys /var/lib /var/cache/fontconfig /nix"
_NEVER_READABLE = {"autograder", "dev", "proc", "root", "run", "tmp"}
_FOR_ROOT = "sudo su runuser useradd adduser usermod groupadd addgroup chown chgrp".split()
_PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "JAVA_HOME")
_LARGEST_SCRIPT = 2_000_000


@dataclass(frozen=True)
class Job:
    """What to run. With `only_list`, each test fails at once, which still gives its row."""

    assignment: Assignment
    old: OldAutograder
    upload: Upload
    only_list: bool = False
    only_probe: bool = False  # run nothing of the old script's
    began: float = field(default_factory=time.monotonic)

    @property
    def uploads_tests(self) -> bool:
        """Whether the suite is to run tests that students write."""
        return any("test" in name for name in self.assignment.settings.files.uploaded)

    @property
    def uploaded(self) -> dict[str, bytes]:
        """All of the student's files."""
        return {**self.upload.others, **self.upload.files}

    @property
    def installed(self) -> Path | None:
        """What the old setup.sh left, if this is the image that Gradescope built."""
        return installed_for(self.assignment)


def installed_for(assignment: Assignment) -> Path | None:
    """Return the folder that only Gradescope's image has."""
    folder = assignment.folder.parent.parent / INSTALLED
    in_a_built_zip = assignment.folder == PACKAGE.parent / "assignment"
    return folder if in_a_built_zip and folder.is_dir() else None


class Stops(dict[str, dict[int, tuple[str, list[int], bool]]]):
    """By a step's key and turn: how the watcher is to fail it."""

    def add(self, step: Step, message: str, lines: list[int]) -> None:
        """Fail the call at one of these lines. If the step was here before, skip all of it."""
        turns = self.setdefault(step.key, {})
        turns[step.turn] = message, lines, step.turn in turns

    def skips(self, step: Step) -> bool:
        """Say whether nothing of a step was run."""
        return self.get(step.key, {}).get(step.turn, (False,))[-1] is True


class Layout:
    """With `namespaces`, `base` becomes the script's root. Otherwise its paths are rewritten."""

    def __init__(self, job: Job, namespaces: bool, user: int | None) -> None:
        self._job, self._user, self._staged = job, user, 0
        reachable = not user or folders.open_to_others(tempfile.gettempdir())
        made = tempfile.mkdtemp(prefix="autograder-", dir=None if reachable else "/tmp")
        self.base = Path(made).resolve()
        self.seen_base = "" if namespaces else str(self.base)
        self.root = f"{self.seen_base}/autograder"
        self.journal = self.base / ".grader" / "journal"

    def __enter__(self) -> "Layout":
        return self

    def __exit__(self, *_: object) -> None:
        if self.base.exists():
            folders.empty(str(self.base))
            self.base.rmdir()

    def fill(self, stops: Stops) -> None:
        """Write the old files, the upload and our watcher, which must fail the `stops`."""
        job = self._job
        for folder in ("autograder/source", "autograder/submission", "autograder/results", "tmp",
                       ".grader/home"):
            (self.base / folder).mkdir(parents=True)
        if job.only_probe:
            self._write("autograder/run_autograder", b"")
            self._write(".grader/journal", b"")
        else:
            self._write_old_files()
            self._write_helpers(stops)
        self._staged = _size(self.base)
        if self._user:
            for parent, _, names in os.walk(self.base):
                for name in (".", *names):
                    os.chown(f"{parent}/{name}", self._user, self._user, follow_symlinks=False)

    def _write_old_files(self) -> None:
        job = self._job
        if job.installed:
            shutil.copytree(job.installed / "autograder", self.base / "autograder", symlinks=True,
                            dirs_exist_ok=True, copy_function=self._copy)
            for entry in (job.installed / "home").iterdir():
                (self.base / ".grader/home" / entry.name).symlink_to(entry)
        else:
            for name, path in job.old.files.items():
                self._copy(str(path), str(self.base / "autograder/source" / name))
        for name, path in job.old.placed.items():
            self._copy(str(path), str(self.base / "autograder" / name))
        if not job.old.has_script:
            self._write_plain_runner()
        shutil.copy(self.base / "autograder/source/run_autograder" if job.old.has_script
                    else self.base / ".grader/run", self.base / "autograder/run_autograder")
        for name, data in job.uploaded.items():
            self._write(f"autograder/submission/{name}", data)
        self._write("autograder/submission_metadata.json",
                    job.upload.metadata or metadata_for(job.assignment, [], None, None))

    def replaced(self) -> list[str]:
        """Return the files that decide the grade, and that the script overwrote with uploads."""
        job, old = self._job, self._job.old
        theirs = set(job.upload.others.values())
        largest = max(map(len, theirs), default=0)
        return [name for name in {*old.secret, *old.grading_files}
                if (data := self.read(f"{self.root}/source/{name}", largest)) in theirs
                and data and data.split() != old.files[name].read_bytes().split()]

    def growth(self) -> int:
        """Return how many bytes the script has added."""
        return _size(self.base) - self._staged

    @property
    def python_is_closed(self) -> bool:
        """Whether the script's Python lies where other users cannot get, such as root's home."""
        python = shutil.which("python3") if self._job.installed else sys.executable
        return bool(python) and not all(map(folders.open_to_others, _link_chain(str(python))))

    def environment(self) -> dict[str, str]:
        """Return the script's variables. An instructor's own may hold secrets, and stay out."""
        ours = f"{self.seen_base}/.grader"
        found = {name: value for name, value in os.environ.items()
                 if self._job.installed or name in _PASSED_ON}
        return {
            "LANG": "C.UTF-8", "PYTHONHASHSEED": "0", **found, "HOME": f"{ours}/home",
            "TMPDIR": f"{self.seen_base}/tmp", "USER": "student", "LOGNAME": "student",
            "PATH": os.pathsep.join([f"{ours}/bin", *self._programs()]),
            "PYTHONPATH": os.pathsep.join(filter(None, [f"{ours}/lib", found.get("PYTHONPATH")])),
            "PIP_RETRIES": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1",  # there is no network
            # A library that starts a thread for each core would meet the cap on processes.
            "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1",
        }

    def readable(self) -> list[str]:
        """Return the machine's folders that the script may read."""
        if installed := self._job.installed:  # the old setup.sh may have put things anywhere
            tops = set(os.listdir("/")) - _NEVER_READABLE - {installed.parts[1]}
            named = [*(f"/{name}" for name in tops), str(installed / "home")]
        else:
            home = Path(os.path.expanduser("~"))
            libraries = [entry for entry in sys.path if entry.endswith("-packages")]
            # A folder of programs needs the libraries beside it, but ~/bin must not open all of ~.
            programs = [str(Path(entry).parent) for entry in self._programs()
                        if entry.endswith("/bin") and not Path(entry).is_relative_to(home)
                        and len(Path(entry).parts) > 3]
            named = [*_SYSTEM.split(), *libraries, *programs]
        named += [sys.prefix, sys.base_prefix, *_link_chain(sys.executable)]
        found = {path for name in named if os.path.isdir(name)
                 for path in (os.path.abspath(name), os.path.realpath(name))}
        return sorted(path for path in found if found.isdisjoint(map(str, Path(path).parents)))

    def read(self, seen_path: str, limit: int) -> bytes | None:
        """Return a file that the script left, if it is an ordinary one inside the copy."""
        try:
            path = Path(f"{self.base}/{seen_path.removeprefix(self.seen_base)}").resolve()
            if path.is_relative_to(self.base) and path.is_file() and path.stat().st_size <= limit:
                return path.read_bytes()
        except (OSError, ValueError, RuntimeError):
            pass
        return None

    def as_on_gradescope(self, text: bytes) -> bytes:
        """Take the scratch folder's name out of what the script wrote."""
        return text.replace(self.seen_base.encode(), b"") if self.seen_base else text

    def _programs(self) -> list[str]:
        own = [] if self._job.installed else [os.path.dirname(sys.executable)]
        return [*own, *filter(os.path.isabs, os.get_exec_path())]

    def _copy(self, source: str, target: str) -> None:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        if os.path.basename(target) == EMPTY_FOLDER:
            return
        if "/site-packages/" in target or os.path.getsize(source) > _LARGEST_SCRIPT:
            shutil.copyfile(source, target)
        else:
            data = Path(source).read_bytes()
            if b"\0" not in data:
                data = rewritten(target, data, self.seen_base.encode(), not self._job.installed)
            Path(target).write_bytes(data)
        os.chmod(target, 0o755)  # a zip or a copy may have lost the mode

    def _write(self, name: str, data: bytes) -> None:
        path = self.base / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        path.chmod(0o755)

    def _write_plain_runner(self) -> None:
        files, old = self._job.assignment.settings.files, self._job.old
        call = f"main{(self.root, files.uploaded, old.test_files, old.uses_plugins)!r}\n"
        self._write(".grader/run.py", (_INSIDE / "plain_runner.py").read_bytes() + call.encode())
        script = shlex.quote(f"{self.seen_base}/.grader/run.py")
        self._write(".grader/run", f"#!/bin/sh\nexec python3 {script}\n".encode())

    def _plan(self, stops: Stops) -> dict[str, object]:
        """Return all that the watcher is told."""
        job, old, ours = self._job, self._job.old, f"{self.seen_base}/.grader"
        suites = {os.path.basename(name) for name in old.files}
        code = {name: data for name, data in job.uploaded.items() if name.endswith(".py") and data
                and (name in job.upload.files or name not in old.files
                     or old.files[name].read_bytes() != data)}
        return {
            "base": f"{self.seen_base}/", "root": self.root, "journal": f"{ours}/journal",
            "layers": f"{ours}/layers", "folders": (f"{self.root}/", f"{self.seen_base}/tmp/"),
            "stops": stops, "only_list": job.only_list, "needs_root": old.needs_root,
            "students_sums": [zlib.crc32(data) for data in code.values()],
            "students_names": sorted({os.path.basename(name) for name in code} - suites),
            "suites_names": sorted(name for name in suites if name.endswith(".py")),
            "task": old.task, "secret": old.secret,
            "guarded": ["results.json", ".grader/journal", *old.secret, *old.grading_files],
        }

    def _write_helpers(self, stops: Stops) -> None:
        job, ours = self._job, f"{self.seen_base}/.grader"
        for file in [*(_INSIDE / "watcher").glob("*.py"), _INSIDE.parent / "audit_layer.py"]:
            self._write(f".grader/lib/_watcher/{file.name}", file.read_bytes())
        self._write(".grader/lib/watcher-1.dist-info/METADATA", b"Name: watcher\nVersion: 1\n")
        self._write(".grader/lib/watcher-1.dist-info/entry_points.txt",
                    b"[pytest11]\nwatcher = _watcher.pytest_hooks\n")
        self._write(".grader/lib/sitecustomize.py",
                    f"import _watcher\n_watcher.begin({self._plan(stops)!a})\n".encode())
        self._write(".grader/journal", b"")
        self._write(".grader/bin/activate", b"deactivate() { :; }\n")
        as_this_user = (_INSIDE / "as_this_user.sh").read_text().encode()  # with LF line ends
        for name in _FOR_ROOT:
            self._write(f".grader/bin/{name}", as_this_user)
        for name in () if job.installed else ("conda", "mamba", "micromamba"):
            self._write(f".grader/bin/{name}", (_INSIDE / "no_conda.sh").read_text().encode())
        # These keep the watcher on the path when the script sets a PYTHONPATH of its own.
        for name in ("python", "python3", *(f"python3.{minor}" for minor in range(6, 15))):
            if python := shutil.which(name) if self._job.installed else sys.executable:
                self._write(f".grader/bin/{name}", (
                    f"#!/bin/sh\nours={shlex.quote(ours)}/lib\n"
                    'case $PYTHONPATH in "$ours"*) ;; *) PYTHONPATH=$ours${PYTHONPATH:+:}'
                    f'$PYTHONPATH ;; esac\nexport PYTHONPATH\nexec {shlex.quote(python)} "$@"\n'
                ).encode())


def _size(folder: Path) -> int:
    total = 0
    with contextlib.suppress(RecursionError):
        for parent, _, names in os.walk(folder):
            for name in names:
                with contextlib.suppress(OSError):
                    total += 4096 + os.lstat(f"{parent}/{name}").st_size
    return total


def _link_chain(program: str) -> list[str]:
    """Return the folders of a program and of each link on the way to it."""
    found = [os.path.dirname(program)]
    while os.path.islink(program):
        program = os.path.join(found[-1], os.readlink(program))
        found.append(os.path.dirname(program))
    return found
