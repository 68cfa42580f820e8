"""Proves an assignment sound before any student meets it."""

import ast
import contextlib
import dataclasses
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from ...engine.checker import Checker
from ...feedback.text import listing, points
from ...grader import Grader
from ...handout import examples
from ...model.assignment import Assignment, Bug
from ...model.errors import AssignmentError
from ...model.outcome import Outcome
from ...model.points import maximum
from ...model.upload import Upload
from ...sandbox.protocol.folders import module_name
from ..build.checker_settings import script_files
from .bug_trials import Trials, as_upload, unnoticed


def verify_assignment(grader: Grader, meanwhile: Callable[[], None] = lambda: None) -> None:
    """Print each proof as it succeeds. Raise AssignmentError with all that did not.

    `meanwhile` runs once the solution is proved, while other processes try the known bugs.
    """
    if grader.assignment.settings.suite.mode == "together":
        from .old_autograder import verify_imported

        verify_imported(grader)
        return meanwhile()
    verifier, assignment = _Verifier(grader), grader.assignment
    _check_bugs(assignment)
    if assignment.settings.constructs and not _mentions(assignment, "check_constructs"):
        _say("Warning: [constructs] costs no points. No check calls api.check_constructs(student).")
    # A bug in a provided file is one for the students' tests to catch, and no upload has it.
    bugs = [bug for bug in assignment.bugs if bug.file in assignment.solution]
    with contextlib.closing(Trials(grader, bugs)) as trials:
        problems = list(verifier.solution())
        if not problems:  # the rest is measured against the solution
            problems = [*verifier.starter(), *verifier.examples(), *verifier.quiz()]
            if not problems:
                meanwhile()
            problems += verifier.bugs(trials)
    if problems:
        raise AssignmentError("The assignment is not sound.\n\n" + "\n\n".join(problems))
    print(f"{grader.assignment.settings.title} is sound.")


def _check_bugs(assignment: Assignment) -> None:
    for bug in assignment.bugs:
        source = assignment.with_bug(bug)[bug.file]
        try:
            ast.parse(source if bug.file.endswith(".py") else "")
        except SyntaxError as error:
            raise AssignmentError(
                f"The bug {bug.name!r} makes {bug.file} invalid Python: {error}."
            ) from None


def _mentions(assignment: Assignment, name: str) -> bool:
    trees = (ast.parse(path.read_bytes()) for path in assignment.check_files)
    with contextlib.suppress(SyntaxError):  # loading the checks will say where
        return any(name in (getattr(node, "id", None), getattr(node, "attr", None))
                   for tree in trees for node in ast.walk(tree))
    return True


def _say(text: str) -> None:
    print(text, flush=True)


class _Verifier:
    """Each method yields its problems."""

    def __init__(self, grader: Grader) -> None:
        self._checker, self._assignment = grader.isolated, grader.assignment
        self._sandbox = grader.sandbox
        self._unavailable: set[str] = set()

    def _grade(self, files: dict[str, bytes]) -> list[Outcome]:
        return self._checker.grade(as_upload(self._assignment, files)).outcomes

    def solution(self) -> Iterator[str]:
        _say("Grading the solution...")
        outcomes = self._grade(self._assignment.solution)
        failed = [one for one in outcomes if one.status != "passed" and not one.unavailable]
        for one in failed:
            earns = f"It earns {points(float(one.score))} of {points(float(one.check.weight))}."
            yield (f"The solution does not pass {one.check.id}:\n"
                   + (_cause(one) if one.status == "fault" else one.message or earns))
        if failed and self._passes_with_shared_state():
            yield ("The solution passes if each check keeps what earlier ones imported and "
                   "changed. Put `share_state = true` under [suite] in assignment.toml.")
        for one in outcomes:
            if one.status == "passed" and one.trace:
                yield f"In {one.check.id}, {one.trace} For extra credit, add a check for it."
            if one.unavailable:
                self._unavailable.add(one.check.id)
                _say(f"NOT PROVED here: {one.check.id}. {one.message}")
        earned = sum(one.score for one in outcomes)
        most = maximum(one.check for one in outcomes)
        if not most:
            yield "No check is worth any points. Give them a @weight, or list them in [points]."
        elif not failed:
            _say(f"ok  The solution earns {points(float(earned))} of {points(float(most))}.")
            for remark in self._assignment.prepared.remarks.values():
                _say(f"    {remark}")

    def _passes_with_shared_state(self) -> bool:
        settings = self._assignment.settings
        if settings.suite.share_state or not any(
            b"TestCase" in path.read_bytes() for path in self._assignment.check_files
        ):
            return False
        settings = replace(settings, suite=replace(settings.suite, share_state=True))
        checker = Checker(dataclasses.replace(self._assignment, settings=settings), self._sandbox)
        outcomes = checker.grade(Upload(self._assignment.solution)).outcomes
        return all(one.status == "passed" for one in outcomes)

    def starter(self) -> Iterator[str]:
        outcomes = self._grade(self._assignment.part("starter"))
        yield from _faults("the starter", outcomes)
        if paid := [one.check.id for one in outcomes if one.score]:
            yield (f"The starter earns points in {listing(paid)}. Make those checks need real "
                   "work, or give them 0 in [points]. A check that imports from solution/, or "
                   "from a copy of it, tests that code and not the student's.")
        else:
            _say("ok  The starter earns 0.")

    def bugs(self, trials: Trials) -> Iterator[str]:
        count = len(trials.bugs)
        problems: list[str] = []
        if count:
            _say("Trying the known bugs...")
        for done, (bug, outcomes) in enumerate(trials, 1):
            problems += self._bug(bug, outcomes)
            if sys.stdout.isatty():  # the next line is longer, and covers this one
                print(f"{done} of {count}", end="\r", flush=True)
        yield from problems
        if count and not problems:
            _say(f"ok  Every known bug loses points ({count} tried).")

    def _bug(self, bug: Bug, outcomes: list[Outcome]) -> Iterator[str]:
        yield from _faults(f"the bug {bug.name!r}", outcomes)
        for group in unnoticed(bug, outcomes):
            ids = {one.check.id for one in outcomes if one.check.is_in(group)}
            if not group:
                yield f"The bug {bug.name!r} loses no points."
            elif not ids:
                yield f"bugs.toml: {bug.name!r} names {group!r}, which is not a check."
            elif ids & self._unavailable:
                _say(f"NOT PROVED here: the bug {bug.name!r}.")
            else:
                yield f"The bug {bug.name!r} loses nothing in {group}."

    def _on_solution(self, text: str) -> list[str]:
        """Return the failures of the doctests in `text`."""
        with tempfile.TemporaryDirectory() as folder:
            files = {**self._assignment.solution, **self._assignment.supplied,
                     "README.md": text.encode()}
            for name, data in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(data)
            return examples.failures(Path(folder), ["README.md"], script_files(self._assignment))

    def examples(self) -> Iterator[str]:
        text = self._assignment.part("starter").get("README.md", b"").decode("utf-8-sig")
        if ">>>" in text:
            if failures := self._on_solution(text):
                yield "An example in starter/README.md is wrong:\n" + "\n".join(failures)
            else:
                _say("ok  The solution agrees with the examples in the README.")

    def quiz(self) -> Iterator[str]:
        if "quiz.txt" not in self._assignment.files:
            return
        from ..build.quiz import scoring_questions

        try:
            questions = scoring_questions(self._assignment.files["quiz.txt"])
        except ValueError as error:
            yield str(error)
            return
        imports = [f">>> import {module_name(name)}"
                   for name in self._assignment.settings.files.required if name.endswith(".py")]
        doctests = [f">>> {question.expression}\n{question.answer}" for question in questions]
        if failures := self._on_solution("\n".join([*imports, *doctests, ""])):
            yield "An answer in quiz.txt disagrees with the solution:\n" + "\n".join(failures)
        else:
            _say(f"ok  The solution agrees with the quiz's {len(questions)} scoring answers.")


def _cause(fault: Outcome) -> str:
    """Return a fault's traceback, or just its sentence if the grader raised it on purpose."""
    return fault.trace.rpartition(".GraderFault: ")[2].rstrip()


def _faults(what: str, outcomes: list[Outcome]) -> Iterator[str]:
    for one in outcomes:
        if one.status == "fault":
            yield f"The check {one.check.id} breaks on {what}:\n{_cause(one)}"
