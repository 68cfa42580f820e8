"""`verify` for an old autograder. It has graded students before, so doubts are only warnings."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...existing.script.judging import beyond_maximum
from ...existing.script.old import OldAutograder
from ...existing.script.script_checker import ScriptChecker, Trial
from ...feedback.text import listing, points
from ...grader import Grader
from ...model.assignment import Assignment
from ...model.errors import AssignmentError
from ...model.outcome import Grading, Outcome
from ...model.points import maximum

_WRITE_REFUSED = re.compile(
    r"^.*(?:cp|mv|mkdir|ln|touch|tee|line \d+): .*: (?:Permission denied|Read-only file system)$",
    re.M,
)


def verify_imported(grader: Grader) -> bool:
    """Say whether it is proved, and print why. Raise if the solution gets no grade."""
    assignment, checker = grader.assignment, grader.script
    assert checker
    solution = assignment.part("solution")
    trial = checker.relearn()
    if solution and trial.fault and not trial.lacks:
        raise AssignmentError(f"The assignment is not sound.\n\n{trial.fault}")
    print("\n".join(describe(checker, trial, bool(solution))))
    if checker.learned.fails_the_solution and not trial.lacks:
        raise AssignmentError(
            "The assignment is not sound: the script gives the solution no points. Mend solution/ "
            "or old/. If the script runs only after its setup.sh, remove solution/ to build."
        )
    pays_for_no_work = not trial.lacks and not _no_work_earns_less(checker, assignment, trial)
    if solution and not trial.lacks:
        for line in _bugs(checker, assignment, trial.grading):
            print(line)
    print(grader.checker.isolation.choose(trial))
    is_graded = solution and not pays_for_no_work
    proved = is_graded and not trial.lacks
    print(f"{assignment.settings.title} {'is sound' if proved else 'is not proved here'}.")
    return bool(proved)


def describe(checker: ScriptChecker, trial: Trial, has_solution: bool) -> Iterator[str]:
    """Say how the solution did, or what is known without one."""
    if trial.lacks:
        yield from (f"NOT PROVED here. {lack}" for lack in trial.lacks)
        yield "On Gradescope, the built zip runs the old setup.sh and then tries the script again."
        return
    yield from _doubts(checker, trial)
    most = points(float(maximum(checker.rubric)) + beyond_maximum(checker.learned))
    if not has_solution:
        yield "Warning: there is no solution, so nothing shows that the tests can be passed."
        yield (f"It has {_tests(len(checker.rubric))}, worth {most} points."
               if checker.learned.rows else
               "Its tests could not be listed, so a submission gets the rows that it reaches.")
        return
    if trial.fault:
        yield f"Warning: the solution got no grade. {trial.fault}"
        return
    outcomes = trial.grading.outcomes
    failed = [one for one in outcomes if one.status != "passed"]
    earned = f"{points(_total(trial.grading))} of {most}"
    if failed:
        yield f"Warning: the solution earns {earned}. It does not pass:"
    elif checker.learned.fails_the_solution:
        said = " ".join(str((trial.grading.written or {}).get("output") or "").split())[:400]
        yield f"Warning: the solution earns nothing. {said}".rstrip()
    else:
        yield f"ok  The solution earns {earned}, in {_tests(len(outcomes))}."
    for one in failed[:20]:
        yield f"  {_name(one)}: {' '.join(one.message.split())[:200]}".rstrip(": ")
    if len(failed) > 20:
        yield f"  and {len(failed) - 20} more"
    if checker.learned.fails_the_solution and trial.ending.run.log.strip():
        yield trial.ending.run.end_of_log
    if failed and any(event.kind == "network" for event in trial.ending.run.journal.events):
        yield "Warning: the solution tried to use the network, and the sandbox has none."


def _doubts(checker: ScriptChecker, trial: Trial) -> Iterator[str]:
    """Say what went wrong in the run without showing in a row."""
    run = trial.ending.run
    if checker.learned.harmless:
        yield (f"Warning: the script asks for {listing(checker.learned.harmless)}, and is refused. "
               "The solution still earns everything, so students are graded all the same.")
    if refused := _WRITE_REFUSED.search(run.log):
        yield ("Warning: the script may write only in /autograder, /tmp and its home folder. "
               f"It said: {refused[0][:200]}")
    if not checker.old.has_script:
        errors = {step.key.removeprefix("source/"): step.errors[-1] for step in run.journal.steps
                  if step.start.kind == "import" and step.errors}
        counted = {known.test.partition("::")[0] for known in checker.learned.rows}
        for name in checker.old.test_files:
            if name not in counted and (error := errors.get(name)):
                yield (f"Warning: old/{name} could not be loaded, so its tests do not count. "
                       f"{error.key}: {' '.join(error.message.split())[:200]}")


def _tests(count: int) -> str:
    return "1 test" if count == 1 else f"{count} tests"


def _total(grading: Grading) -> float:
    beyond: float = (grading.written or {}).get("beyond_rows", 0)
    return float(sum(one.earned for one in grading.outcomes)) + beyond


def _name(outcome: Outcome) -> str:
    return f"{outcome.check.title} [{outcome.check.id}]"


def own_copies(old: OldAutograder, required: list[str]) -> list[str]:
    """Return the old files that have the path of one that students upload."""
    return [f"old/{name}" for name in required if name in old.files]


def _no_work_earns_less(checker: ScriptChecker, assignment: Assignment, trial: Trial) -> bool:
    """Print what no work earns. Say whether that is less than the solution does."""
    starter, required = assignment.part("starter"), assignment.settings.files.required
    grading = checker.grade(checker.upload_of(starter or dict.fromkeys(required, b"")))
    print(_no_work("the starter" if starter else "an upload of empty files", grading))
    if assignment.part("solution") and _total(grading) >= _total(trial.grading) > 0:
        own = listing(own_copies(checker.old, required))
        print("Warning: that is as much as the solution earns. " + (
            f"The script may be grading {own} in place of the upload." if own else
            "Check that the script grades the upload."))
        return False
    if any(Path(name).name in required for name in checker.old.files):  # an answer left behind
        print(_no_work("an upload with no files", checker.grade(checker.upload_of({}))))
    return True


def _no_work(what: str, grading: Grading) -> str:
    if faults := [one.trace for one in grading.outcomes if one.status == "fault"]:
        return (f"Warning: {what} gets no grade here. Such a student is told to ask the course "
                f"staff. {faults[0]}")
    if _total(grading) <= 0:
        return f"ok  {what.capitalize()} earns 0."
    paid = listing([_name(one) for one in grading.outcomes if one.score > 0], 20)
    return f"Warning: {what} earns {points(_total(grading))}" + (f", in {paid}." if paid else ".")


def _bugs(checker: ScriptChecker, assignment: Assignment, solved: Grading) -> Iterator[str]:
    best = {one.check.id: one.score for one in solved.outcomes}
    for bug in assignment.bugs:
        files = {**assignment.part("solution"), **assignment.with_bug(bug)}
        lost = [one.check for one in checker.grade(checker.upload_of(files)).outcomes
                if one.status == "failed" and one.score < best.get(one.check.id, 0)]
        kept = [group for group in bug.loses if not any(check.is_in(group) for check in lost)]
        if kept or not lost:
            where = f" in {listing(kept)}" if kept else ""
            raise AssignmentError(f"The bug {bug.name!r} loses no points{where}.")
    if assignment.bugs:
        yield f"ok  Every known bug loses points ({len(assignment.bugs)} tried)."
