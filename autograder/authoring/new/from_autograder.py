"""`new --from OLD`: makes an assignment of an existing autograder, whose files stay as they are."""

import json
import math
import re
import shutil
import sys
from pathlib import Path, PurePosixPath

from ...existing.script.needs import about_clones, not_installed, other_versions
from ...existing.script.old import EMPTY_FOLDER, OldAutograder
from ...existing.script.script_checker import AS_ON_GRADESCOPE, ScriptChecker, Trial
from ...existing.suite import Suite
from ...feedback.text import listing
from ...model.assignment import load_assignment
from ...model.errors import AssignmentError
from ...model.settings import Limits
from ..shell import quoted
from ..verify.old_autograder import describe, own_copies
from .folder import write_files
from .old_files import read_files
from .survey import student_files

_DOWNLOADS = re.compile(r"\b(git (pull|clone|fetch)|curl|wget|pip3? install|apt(-get)? )")
_SERVICE = re.compile(r"\b(service +\S+ +(re)?start|systemctl +(re)?start)\b")
_PATIENT = Limits(seconds=600, total_seconds=1200, memory_mb=6000)  # the most on Gradescope


def import_autograder(source: Path, solution: Path | None, folder: Path) -> None:
    """Fill the empty `folder`, grade the solution, and say what is left to do."""
    files = _autograder_in(read_files(source, folder), source)
    _write(folder / "old", files)
    old = OldAutograder({name: folder / "old" / name for name in sorted(files)})
    if not old.has_script and not old.test_files:
        if old.setup.clones:
            raise AssignmentError(
                f"{source} has no run_autograder and no tests: its setup.sh clones "
                f"{listing(old.setup.clones)}. Clone that yourself, and give its folder to --from."
            )
        each = " ".join(f"--from {quoted(one.as_posix())}" for one in sorted(source.glob("*.py")))
        raise AssignmentError(
            f"{source} has no run_autograder and no files named test*.py, so there is nothing to "
            "grade with. Give the zip that you upload to Gradescope, or its folder."
            + f" If this is your solution, name each file that students write: {each}" * bool(each)
        )
    given, found_in = (_solution(solution, folder), None) if solution else _own_solution(old)
    answer = _as_uploaded(given, old)
    required, checker, trial = _try(folder, old, answer)
    if answer != given and not checker.learned.solution_score and not trial.lacks:
        required, checker, trial = _try(folder, old, given)  # the script may count on the folder
        if not checker.learned.solution_score:
            required, checker, trial = _try(folder, old, answer)
    limits = _limits(trial) if answer and not trial.fault else AS_ON_GRADESCOPE
    _write_settings(folder, required, old, limits)

    how = "Its run_autograder does the grading." if old.has_script else (
        "They have no run_autograder, so pytest runs them. A test with no weight is worth 1 point."
    )
    print(f"Made {folder}. Your files are in old/, unchanged. {how}")
    print(f"Students upload: {listing(required) or 'any files (the script names none)'}.")
    if packages := [*old.setup.pip, *old.setup.conda, *old.setup.apt]:
        print(f"It installs: {listing(packages, 30)}.")
    if found_in is not None:
        print(f"The solution was taken from old/{found_in}.")
    print("\n".join(describe(checker, trial, bool(answer))))
    checker.store()
    with Suite(load_assignment(folder)) as suite:
        print(suite.isolation.choose(trial))
    print(f"Time limit: {limits.total_seconds:g} s for an upload, and one test may use it all. "
          f"Memory limit: {limits.memory_mb} MB. If your autograder has more on Gradescope, raise "
          "[limits] in assignment.toml.\n\nLeft to do:")
    for step in _left_to_do(checker, trial, bool(answer), required, folder):
        print(f"  - {step}")


def _try(
    folder: Path, old: OldAutograder, answer: dict[str, bytes]
) -> tuple[list[str], ScriptChecker, Trial]:
    """Make `answer` the solution, and grade it."""
    shutil.rmtree(folder / "solution", ignore_errors=True)
    _write(folder / "solution", answer)
    required = student_files(old, sorted(answer))
    _write_settings(folder, required, old, _PATIENT if answer else AS_ON_GRADESCOPE)
    checker = ScriptChecker(load_assignment(folder))
    return required, checker, checker.relearn()


def _left_to_do(
    checker: ScriptChecker, trial: Trial, solved: bool, required: list[str], folder: Path
) -> list[str]:
    old, steps = checker.old, []
    if missing := not_installed(old.setup).values():
        steps.append(f"To grade on this machine, run: pip install {quoted(*missing)}")
    here = "{}.{}".format(*sys.version_info)
    called = set(re.findall(r"python(3\.\d+)", old.code.get("run_autograder", ""))) - {here}
    pythons = [f"Python {here} (not {one})" for one in sorted(called)]
    if others := pythons + other_versions(old.setup):
        steps.append("Compare a few scores from this machine with old ones: it has "
                     f"{listing(others, 10)}. The built zip installs your own versions.")
    if solved and not trial.lacks and (trial.fault or checker.learned.fails_the_solution):
        steps.append("Mend solution/ or old/, so that the script gives the solution its points.")
    if not solved:
        steps.append("Put a right answer in solution/, so that `verify` can prove the scores.")
        steps.append("Check `required` in assignment.toml: those files are found even when a "
                     "student nests or renames them.")
    if _SERVICE.search(old.code.get("run_autograder", "")):
        steps.append("old/run_autograder starts a system service. That needs root, which it does "
                     "not have here or in the built zip. Start that program as a plain command.")
    if not old.has_script and "run_tests.py" in old.files:
        steps.append("old/run_tests.py is not used. If its settings matter, start again from the "
                     "whole zip, with its run_autograder.")
    if old.uses_dockerfile:
        steps.append("The built zip does not run old/Dockerfile. It makes the copies into "
                     "/autograder, and installs the packages in [setup] pip. If the script needs "
                     "more, add an old/setup.sh that does all of the Dockerfile's work.")
    if "otter-grader" in old.setup.pip or old.mentions("ipynb"):
        steps.append("Try the built zip on Gradescope early. Running a notebook needs localhost. "
                     "The sandbox has that only on a system that allows namespaces.")
    if old.has_script and (own := own_copies(old, required)):
        steps.append(f"Check {listing(own)}: students upload a file of that name. If it is your "
                     "answer, delete it. The script could grade it in place of theirs.")
    if old.setup.clones and not checker.learned.made_from:
        steps.append(about_clones(old))
    elif _DOWNLOADS.search(old.code.get("run_autograder", "")):
        steps.append("Move the downloads from old/run_autograder to old/setup.sh: there is no "
                     "network while grading.")
    return [*steps, f"Run: autograder build --assignment {quoted(folder.as_posix())}"]


def _below(files: dict[str, bytes], prefix: str) -> dict[str, bytes]:
    return {name[len(prefix):]: data for name, data in files.items() if name.startswith(prefix)}


def _autograder_in(files: dict[str, bytes], source: Path) -> dict[str, bytes]:
    """Return the files from the folder that holds run_autograder."""
    homes = sorted(name.removesuffix("run_autograder") for name in files
                   if PurePosixPath(name).name == "run_autograder")
    if len(homes) > 1 and homes[0]:
        raise AssignmentError(f"{source} holds several autograders: {listing(homes)}. "
                              "Give the folder of one.")
    return _below(files, homes[0]) if homes else files


def _solution(path: Path, folder: Path) -> dict[str, bytes]:
    files = {name: data for name, data in read_files(path, folder).items()
             if not name.endswith(EMPTY_FOLDER)}
    if not files:
        raise AssignmentError(f"{path} has no files in it.")
    return files


def _as_uploaded(files: dict[str, bytes], old: OldAutograder) -> dict[str, bytes]:
    """Drop the folders that only wrap a solution, and give a lone file its proper name."""
    while len(tops := {name.partition("/")[0] for name in files}) == 1:
        top = tops.pop()
        if top in files or old.mentions(f"submission/{top}") or old.imports(top):
            break
        files = _below(files, f"{top}/")
    named = student_files(old, [])
    in_script = re.findall(r"[\w.-]+", old.code.get("run_autograder", ""))
    if (len(files) == len(named) == 1 and Path(named[0]).suffix == Path(*files).suffix
            and Path(*files).name not in in_script):
        return {named[0]: [*files.values()][0]}  # such as solution.py, for calculator.py
    return files


def _own_solution(old: OldAutograder) -> tuple[dict[str, bytes], str | None]:
    """Return a solution that lies among the old files, and its folder."""
    named = student_files(old, [])
    for home in ("solution/", "solutions/", *([] if old.has_script else [""])):
        if named and all(home + name in old.files for name in named):
            return {name: old.files[home + name].read_bytes() for name in named}, home
    return {}, None


def _write(folder: Path, files: dict[str, bytes]) -> None:
    write_files(folder, files)
    for name, data in files.items():
        if data.startswith(b"#!"):
            (folder / name).chmod(0o755)


def _limits(trial: Trial) -> Limits:
    """Return what Gradescope gives, or more if the solution shows that the course had more."""
    run, usual = trial.ending.run, AS_ON_GRADESCOPE
    total = min(max(usual.total_seconds, math.ceil(3 * run.seconds)), 3600)
    return Limits(seconds=total, total_seconds=total,
                  memory_mb=max(usual.memory_mb, 2 * run.memory_mb))


def _write_settings(folder: Path, required: list[str], old: OldAutograder, limits: Limits) -> None:
    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    tests = [f"old/{name}" for name in old.test_files]
    packages = [] if "setup.sh" in old.files else [*old.setup.pip.values()]
    setup = f"\n[setup]\npip = {toml(packages)}\n" if packages else ""
    text = f"""\
title = {toml(folder.resolve().name)}

[files]
# These are found even if a student nests or renames them. The script gets all other files too.
required = {toml(required)}

[suite]
mode = "together"  # the files in old/ do the grading, isolated too wherever `verify` proves that
files = {toml(tests)}  # only for mode = "isolated"

[limits]
seconds = {limits.seconds:g}  # for one test; lower it to end a hang sooner
total_seconds = {limits.total_seconds:g}
memory_mb = {limits.memory_mb}
{setup}"""
    write_files(folder, {"assignment.toml": text.encode()})
