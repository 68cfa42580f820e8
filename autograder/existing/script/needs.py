"""Tells what this machine lacks from what the student's code lacks."""

import re
import shlex
import shutil

from .events import Event
from .layout import Job
from .old import OldAutograder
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


def missing_packages(old: OldAutograder) -> list[str]:
    """Return the Python packages that the old set-up installs, and that we do not have."""
    from importlib import metadata

    return [name for name in old.pip if not any(metadata.distributions(name=name))]


def other_versions(old: OldAutograder) -> list[str]:
    """Name each package that is here in another version than the old set-up pins."""
    from importlib import metadata

    return [f"{name} {one.version} (not {pinned})" for name, pinned in old.pins.items()
            for one in [*metadata.distributions(name=name)][:1]
            if not f"{one.version}.0.".startswith(pinned.rstrip(".*") + ".")]


def is_well_known(module: str) -> bool:
    """Say whether a module is a library's, even though no set-up names it."""
    return module in PACKAGES or module in _OFTEN_USED


def package_of(module: str, old: OldAutograder) -> str | None:
    """Return the package of the old set-up that provides a module."""
    wanted = _plain(PACKAGES.get(module, module))
    spellings = re.compile(rf"(python|py)?{re.escape(wanted)}(python|py|headless|binary)*")
    declared = [*old.pip, *old.conda,
                *(name[8:] for name in old.apt if name.startswith("python3-"))]
    return next((name for name in declared if spellings.fullmatch(_plain(name))), None)


def lacking(job: Job, run: Run, said: str) -> dict[str, str]:
    """Return what a run asked for and could not have: by a short name, a message for staff."""
    if run.impossible:
        return {"this system": run.impossible}
    old = job.old
    found = {f"the module {name}": _about_module(name, job) for name in _absent_modules(job, run)}
    programs = {first or second for first, second in _NO_PROGRAM.findall(said)}
    programs |= {name[1] for event in run.journal.events if _starts_a_program(event, run)
                 and (name := re.search(r": '([\w.+-]+)'$", event.message))}
    theirs = {part for name in job.uploaded for part in (name, name.partition(".")[0])}
    for name in sorted(programs - theirs):
        is_called = old.mentions(name) or name in ("cc", "g++", "gcc")  # make's own choices
        if is_called and not shutil.which(name):
            found[f"the program {name}"] = (
                f"The script needs the program {name}, which is not installed here.")
    for path in sorted(filter(None, map(_top_folder, _NO_PATH.findall(run.log)))):
        if not job.installed and path.rpartition("/")[2] in old.code.get("setup.sh", ""):
            found[f"the folder {path}"] = (
                f"The script needs {path}, which the old setup.sh makes. `grade` never runs that.")
    refusals = _NOT_ROOT.findall(run.log) + [
        event.message for event in run.journal.events
        if _NOT_PERMITTED.search(event.message) and not run.in_upload(event.frames)
    ]
    if refusals and old.needs_root:
        found["root's rights"] = (
            f"The script needs to be root, and in the sandbox it is not: {refusals[0]}")
    # What pip could not fetch shows as an absent module, if the tests need it.
    if any(event.kind == "network" and not run.in_upload(event.frames)
           and not any("/pip/" in file for file, _, _ in event.frames)
           for event in run.journal.events):
        found["the network"] = "The tests use the network, and the sandbox has none." + (
            "" if "namespaces" in run.layers else " This system allows no namespaces, so "
            "there is no localhost either. A notebook cannot run without that.")
    return found


def may_be_harmless(lack: str, job: Job) -> bool:
    """Say whether students can do without what the solution could do without."""
    # What the old set-up installs may be there for other answers than the solution's.
    return bool(job.installed) or not (
        lack.startswith("the module ") or lack.removeprefix("the program ") in job.old.apt)


def is_no_library(lack: str, job: Job) -> bool:
    """Say whether what a run lacked is a module that no package could have."""
    name = lack.removeprefix("the module ")
    return name != lack and not (package_of(name, job.old) or is_well_known(name)
                                 or not job.installed and missing_packages(job.old))


def _about_module(name: str, job: Job) -> str:
    package = package_of(name, job.old) or is_well_known(name) and PACKAGES.get(name, name)
    lacks = f"The tests need the Python module {name}, which is not installed here."
    if job.installed and package:
        return f"{lacks} Add it to old/setup.sh."
    if name in _TKINTER:
        return f"{lacks} It comes with Python, or in the system's package python3-tk."
    if not job.installed and (packages := [package] if package else missing_packages(job.old)):
        words = shlex.join(map(job.old.with_extras, packages))
        return f"{lacks} `grade` never runs the old setup.sh. Run: pip install {words}"
    # A guess at a package's name could install a stranger's code.
    return (f"The tests import {name}, which is not installed here and was not uploaded. If "
            "it is a library's, install that. If students write it, "
            f"add {name}.py to `required` in assignment.toml.")


def _absent_modules(job: Job, run: Run) -> list[str]:
    files = job.assignment.settings.files.uploaded + list(job.assignment.part("solution"))
    theirs = {part for name in [*files, *job.uploaded, *job.old.files]
              for part in name.removesuffix(".py").split("/")}
    events = run.journal.events
    raised = {match[1] for event in events if (match := _NO_MODULE.match(event.message))} - theirs
    found = [event.key for event in events if event.kind == "absent" and event.key not in theirs
             and (not job.installed and _is_awaited(event.key, job.old)
                  or event.key in raised and not run.in_upload(event.frames)
                  and job.old.imports(event.key))]
    if raised and not job.installed:
        # A package's name need not say what it holds, or what it brings along.
        found += sorted(raised if missing_packages(job.old) else
                        raised & _TKINTER if "python3-tk" in job.old.apt else ())
    return list(dict.fromkeys(found))


def _is_awaited(module: str, old: OldAutograder) -> bool:
    """Say whether the old set-up would bring a module. Code may try several names for one."""
    package = package_of(module, old)
    return bool(package) and (package not in old.pip or package in missing_packages(old))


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
