"""`verify` for an old autograder. It has graded students before, so doubts are only warnings."""

import dataclasses
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from ...existing.script.old import OldAutograder
from ...existing.script.outcomes import beyond_maximum
from ...existing.script.script_checker import Checker, Trial
from ...feedback.text import listing, points
from ...grader import Grader
from ...model.assignment import Assignment
from ...model.errors import AssignmentError, GraderFault
from ...model.outcome import Grading, Outcome
from ...model.points import maximum
from ...results.compose import compose

_WRITE_REFUSED = re.compile(
    r"^.*(?:cp|mv|mkdir|ln|touch|tee|line \d+): .*: (?:Permission denied|Read-only file system)$",
    re.M,
)


def verify_imported(grader: Grader) -> None:
    """Print what holds and what to look at. Raise if the script gives the solution no grade."""
    assignment, checker = grader.assignment, grader.script
    assert checker
    solution = assignment.part("solution")
    trial = checker.relearn()
    if solution and trial.fault and not trial.lacks:
        raise AssignmentError(f"The assignment is not sound.\n\n{trial.fault}")
    print("\n".join(describe(checker, trial, bool(solution))))
    pays_for_no_work = not trial.lacks and not _no_work_earns_less(checker, assignment, trial)
    if solution and not trial.lacks:
        for line in _bugs(checker, assignment, trial.grading):
            print(line)
    print(not_gained(checker.old))
    is_graded = solution and not pays_for_no_work
    if is_graded and not trial.fault and _is_same_when_isolated(assignment, trial):
        print(_offer(checker.old))
    proved = is_graded and not (trial.lacks or checker.learned.fails_the_solution)
    print(f"{assignment.settings.title} {'is sound' if proved else 'is not proved here'}.")


def not_gained(old: OldAutograder) -> str:
    """Say what student code can still do."""
    if old.changes_user:
        return ("Warning: the old script runs some code as another user. In this mode it all runs "
                "as one user. So student code can read the tests, and it can forge a verdict.")
    return ("In this mode, student code shares a process with the tests, as it did before. So it "
            "can read them, and it can forge a verdict.")


def _offer(old: OldAutograder) -> str:
    said = ['The solution gets the same results with mode = "isolated", which prevents both.',
            "To switch, change `mode` in assignment.toml and run `verify` again."]
    if old.has_script:
        said.append("Only the test files are then used, and not run_autograder or setup.sh.")
        if packages := [name for name in old.pip if not re.fullmatch("gradescope.utils", name)]:
            said.append(f"So put {listing(packages, 30)} in [setup] pip.")
    return " ".join(said)


def describe(checker: Checker, trial: Trial, has_solution: bool) -> Iterator[str]:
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
        yield trial.ending.run.last_words
    if failed and any(event.kind == "network" for event in trial.ending.run.journal.events):
        yield "Warning: the solution tried to use the network, and the sandbox has none."


def _doubts(checker: Checker, trial: Trial) -> Iterator[str]:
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


def _no_work_earns_less(checker: Checker, assignment: Assignment, trial: Trial) -> bool:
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


def _bugs(checker: Checker, assignment: Assignment, solved: Grading) -> Iterator[str]:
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


def _is_same_when_isolated(assignment: Assignment, trial: Trial) -> bool:
    settings, written = assignment.settings, trial.ending.written
    if not settings.files.required or not written or abs(written.beyond_rows) > 1e-6:
        return False
    if any(one.status != "passed" for one in trial.grading.outcomes):
        return False  # failing alike proves nothing
    settings = replace(settings, suite=replace(settings.suite, mode="isolated"))
    isolated = dataclasses.replace(assignment, settings=settings)
    if not isolated.check_files:
        return False
    try:
        with Grader(isolated) as grader:
            theirs = grader.grade(assignment.folder / "solution")
    except (AssignmentError, GraderFault):
        return False
    ours = compose(trial.grading, assignment.settings)
    rows = [sorted((row.extra_data.id, row.score, row.max_score, row.visibility, row.status)
                   for row in results.tests if row.max_score or row.score)
            for results in (ours, theirs)]
    boards = [[entry.name for entry in results.leaderboard] for results in (ours, theirs)]
    return rows[0] == rows[1] and boards[0] == boards[1] and not theirs.extra_data.grader_fault
