"""Tells what this machine lacks from what the student's code lacks."""

import pkgutil
import re
import shlex
import shutil
import sys
from typing import Literal, NamedTuple

from ...feedback.names import nearest
from ...feedback.text import listing
from ...model.packages import missing_packages
from .events import Event
from .layout import Job
from .old import OldAutograder
from .old_setup import OldSetup
from .script_run import Run

# Where a package's name does not say what to import.
PACKAGES = {
    "bs4": "beautifulsoup4", "cv2": "opencv-python", "PIL": "pillow", "skimage": "scikit-image",
    "sklearn": "scikit-learn", "yaml": "pyyaml", "Crypto": "pycryptodome", "attr": "attrs",
    "otter": "otter-grader",
}
_OFTEN_USED = "numpy pandas scipy matplotlib torch requests timeout_decorator parameterized".split()
_NO_PROGRAM = re.compile(
    r": (?:line )?\d+: (?:exec: )?([\w.+-]+): (?:command )?not found"
    r"|(?:make(?:\[\d\])?|env): \W?([\w.+-]+)\W?: No such file"
)
_NO_PATH = re.compile(
    r": (?:line )?\d+: (?:cd: (/\S+)|(/\S+(?:/bin/\S+|\.sh))): No such file or directory"
)
_MADE_FOR_A_RUN = re.compile(r"/tmp/|/autograder/(submission|source|results)\b")
_NOT_ROOT = re.compile(
    r"^(?:sudo|su|runuser|chroot|mount|unshare|setpriv): .*|.*(?:must be|are you) root.*", re.M
)
_NO_MODULE = re.compile(r"No module named '(\w+)'")
_TKINTER = {"tkinter", "_tkinter"}
_NOT_PERMITTED = re.compile(r"Operation not permitted|preexec_fn")


class Lack(NamedTuple):
    """What a run asked for and could not have. A `guess` may as well be the upload's mistake."""

    kind: Literal["module", "program", "folder", ""]
    name: str
    message: str  # for staff
    is_guess: bool = False

    def __str__(self) -> str:
        return f"the {self.kind} {self.name}" if self.kind else self.name


def not_installed(setup: OldSetup) -> dict[str, str]:
    """Return the part of `setup.pip` that this machine does not have."""
    from importlib import metadata

    missing = missing_packages(setup.pip)
    origins = _plain("".join(one.read_text("direct_url.json") or ""
                             for one in metadata.distributions())) if setup.addresses else ""
    return {name: setup.pip[name] for name in missing
            if name not in setup.addresses or f"/{_plain(name)}" not in origins}


def other_versions(setup: OldSetup) -> list[str]:
    """Name each package that is here in another version than the old set-up pins."""
    from importlib import metadata

    return [f"{name} {one.version} (not {pinned})" for name, pinned in setup.pins.items()
            for one in [*metadata.distributions(name=name)][:1]
            if missing_packages([f"{name}=={pinned}"])]


def is_well_known(module: str) -> bool:
    """Say whether a module is a library's, even though no set-up names it."""
    return module in PACKAGES or module in _OFTEN_USED


def package_of(module: str, setup: OldSetup) -> str | None:
    """Return the package of the old set-up that provides a module."""
    wanted = _plain(PACKAGES.get(module, module))
    spellings = re.compile(rf"(python|py)?{re.escape(wanted)}(python|py|headless|binary)*")
    declared = [*setup.pip, *setup.conda,
                *(name[8:] for name in setup.apt if name.startswith("python3-"))]
    return next((name for name in declared
                 if spellings.fullmatch(_plain(name))
                 or name in setup.addresses and _plain(name).replace("python", "") == wanted), None)


def about_clones(old: OldAutograder) -> str:
    """Say what to do about files that the set-up clones."""
    return (f"The old setup.sh clones {listing(old.setup.clones)}, and only the built zip runs "
            "it. To grade here, clone that yourself and put its files beside run_autograder. Then "
            "take the `git` commands out of setup.sh and run_autograder, and let run_autograder "
            "use the files in /autograder/source.")


def lacking(job: Job, run: Run, said: str) -> list[Lack]:
    """Return what a run asked for and could not have. `said` is all that it printed."""
    if run.impossible:
        return [Lack("", "this system", run.impossible)]
    old, events = job.old, run.journal.events
    found = _absent_modules(job, run)
    programs = {first or second for first, second in _NO_PROGRAM.findall(said)}
    programs |= {name[1] for event in events if _starts_a_program(event, run)
                 and (name := re.search(r": '([\w.+-]+)'$", event.message))}
    theirs = {part for name in job.uploaded for part in (name, name.partition(".")[0])}
    for name in sorted(programs - theirs):
        is_called = old.mentions(name) or name in ("cc", "g++", "gcc")  # make's own choices
        if is_called and not shutil.which(name):
            found.append(Lack("program", name,
                              f"The script needs the program {name}, which is not installed here."))
    found += [Lack("", "leave to start a program", f"The student's code starts `{event.key}`. "
                   "This system cannot confine that, so grade this upload on Linux.")
              for event in events if event.kind == "program"][:1]
    if old.setup.clones and not job.installed and not any(
        step.is_test for step in run.journal.steps
    ):
        return [Lack("", "what setup.sh clones", about_clones(old), is_guess=True), *found]
    for path in sorted(filter(None, map(_top_folder, _NO_PATH.findall(run.log)))):
        if not job.installed and path.rpartition("/")[2] in old.setup.text:
            found.append(Lack("folder", path, f"The script needs {path}, which the old setup.sh "
                              "makes. `grade` never runs that."))
    refusals = _NOT_ROOT.findall(run.log) + [
        event.message for event in events
        if _NOT_PERMITTED.search(event.message) and not run.in_upload(event.frames)
    ]
    if refusals and old.needs_root:
        found.append(Lack("", "root's rights", "The script needs to be root, and in the sandbox "
                          f"it is not: {refusals[0]}"))
    # What pip could not fetch shows as an absent module, if the tests need it.
    if any(event.kind == "network" and not run.in_upload(event.frames)
           and not any("/pip/" in file for file, _, _ in event.frames) for event in events):
        found.append(Lack("", "the network", "The tests use the network, and the sandbox has none."
                          + ("" if "namespaces" in run.layers else " This system allows no "
                             "namespaces, so there is no localhost either. A notebook cannot run "
                             "without that.")))
    return found


def may_be_harmless(lack: Lack, job: Job) -> bool:
    """Say whether students can do without what the solution could do without."""
    # What the old set-up installs may be there for other answers than the solution's.
    return bool(job.installed) or not (
        lack.kind == "module" or lack.kind == "program" and lack.name in job.old.setup.apt)


def unexplained_imports(job: Job, run: Run) -> list[Lack]:
    """Return what the student's own code imports that an absent package may or may not hold."""
    unknown = [name for name in _not_installed(job)
               if not any(package_of(module, job.old.setup) == name
                          for module in (*PACKAGES, *_OFTEN_USED))]
    return [lack for lack in (_absent_modules(job, run) if unknown else ())
            if lack.is_guess and is_students_own(lack, job, run) and not nearest(lack.name, [
                *sys.stdlib_module_names, *_own_names(job), *job.old.setup.pip,
                *(module.name for module in pkgutil.iter_modules())], 0.75)]


def is_students_own(lack: Lack, job: Job, run: Run) -> bool:
    """Say whether it is a module that the upload's own code asks for, and the solution's not."""
    return any(event.kind == "absent" and event.key == lack.name and run.in_upload(event.frames)
               for event in run.journal.events) and not any(
        lack.name.encode() in data for data in job.assignment.part("solution").values())


def _not_installed(job: Job) -> dict[str, str]:
    return {} if job.installed else not_installed(job.old.setup)


def _about_module(name: str, job: Job) -> Lack:
    setup, missing = job.old.setup, _not_installed(job)
    package = package_of(name, setup) or is_well_known(name) and PACKAGES.get(name, name)
    said = f"The tests need the Python module {name}, which is not installed here."
    if job.installed and package:
        said += " Add it to old/setup.sh."
    elif name in _TKINTER:
        said += " It comes with Python, or in the system's package python3-tk."
    elif package or missing:
        words = shlex.join([setup.pip.get(package, package)] if package else missing.values())
        said += f" `grade` never runs the old setup.sh. Run: pip install {words}"
    else:  # a guess at a package's name could install a stranger's code
        said = (f"The tests import {name}, which is not installed here and was not uploaded. If "
                "it is a library's, install that. If students write it, "
                f"add {name}.py to `required` in assignment.toml.")
    return Lack("module", name, said, is_guess=not package and name not in _TKINTER)


def _own_names(job: Job) -> set[str]:
    files = [*job.assignment.settings.files.uploaded, *job.assignment.part("solution"),
             *job.uploaded, *job.old.files, *job.old.renamed]
    return {part for name in files for part in name.removesuffix(".py").split("/")}


def _absent_modules(job: Job, run: Run) -> list[Lack]:
    theirs, events, setup = _own_names(job), run.journal.events, job.old.setup
    raised = {match[1] for event in events if (match := _NO_MODULE.match(event.message))} - theirs
    found = [event.key for event in events if event.kind == "absent" and event.key not in theirs
             and (not job.installed and _is_awaited(event.key, setup)
                  or event.key in raised and not run.in_upload(event.frames)
                  and job.old.imports(event.key))]
    if raised and not job.installed:
        # A package's name need not say what it holds, or what it brings along.
        found += sorted(raised if not_installed(setup) else
                        raised & _TKINTER if "python3-tk" in setup.apt else ())
    return [_about_module(name, job) for name in dict.fromkeys(found)]


def _is_awaited(module: str, setup: OldSetup) -> bool:
    """Say whether the old set-up would bring a module. Code may try several names for one."""
    package = package_of(module, setup)
    return bool(package) and (package not in setup.pip or package in not_installed(setup))


def _top_folder(found: tuple[str, str]) -> str | None:
    """Return the folder that holds a missing path, unless the run itself may have made it."""
    path = "".join(found).replace("/.grader/home", "/root")
    top = re.match(r"(/autograder|/root|/opt|/home)?/[^/]+", path)
    return top[0] if top and not _MADE_FOR_A_RUN.match(path) else None


def _starts_a_program(event: Event, run: Run) -> bool:
    return (event.key == "FileNotFoundError" and not run.in_upload(event.frames)
            and any(file.endswith("/subprocess.py") for file, _, _ in event.frames))


def _plain(name: str) -> str:
    return re.sub(r"[-_.]", "", name.lower())
