"""Proves an assignment sound before any student meets it."""

import contextlib
import dataclasses
import sys
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ...feedback.render import render
from ...feedback.text import listing, points
from ...grader import Grader
from ...handout.examples import SOLUTION_SECONDS, run_examples
from ...handout.job import Job
from ...model.assignment import Assignment, Bug, as_graded
from ...model.errors import AssignmentError
from ...model.outcome import Outcome
from ...model.points import maximum
from ...model.upload import Upload
from ...search.task.target import name_of
from ...source.file import REFUSALS, Source, module_name, source_of
from ..build.checker_settings import script_files
from .bug_trials import Trials, as_upload, unnoticed
from .strength import Measure, Strength


def verify_assignment(
    grader: Grader, meanwhile: Callable[[], None] = lambda: None, thorough: bool = False
) -> bool:
    """Print each proof as it succeeds. Raise AssignmentError with all that did not.

    `meanwhile` runs once the solution is proved, while other processes try the known bugs.
    Return whether all could be tried on this machine.
    """
    if grader.script:
        from .old_autograder import verify_imported

        is_proved = verify_imported(grader)
        meanwhile()
        return is_proved
    verifier, assignment = _Verifier(grader), grader.assignment
    _check_names(assignment)
    _check_bugs(assignment)
    if assignment.settings.constructs and not _mentions(assignment, "check_constructs"):
        _say("Warning: [constructs] costs no points. No check calls api.check_constructs(student).")
    # A bug in a provided file is one for the students' tests to catch, and no upload has it.
    bugs = [bug for bug in assignment.bugs if bug.file in assignment.solution]
    with contextlib.closing(Trials(grader, bugs)) as trials:
        problems = list(verifier.solution())
        if not problems:  # the rest is measured against the solution
            problems = [*verifier.also_right(), *verifier.starter(), *verifier.examples(),
                        *verifier.quiz()]
            if not problems:
                meanwhile()
            problems += verifier.bugs(trials)
    if problems:
        raise AssignmentError("The assignment is not sound.\n\n" + "\n\n".join(problems))
    strength = Strength() if verifier.unavailable else _measured(grader, thorough)
    needs = [need for some in assignment.prepared.needs.values() for need in some]
    for gap in dict.fromkeys([*needs, *strength.gaps]):
        _say(f"Gap: {gap}")
    verdict = ("can be graded, but its checks have gaps" if needs or strength.gaps else
               "is sound, but for what is NOT PROVED here" if verifier.unavailable else "is sound")
    print(f"{assignment.settings.title} {verdict}.")
    return not verifier.unavailable


def _check_names(assignment: Assignment) -> None:
    """Refuse a file that would take the place of a module of Python's that grading needs."""
    for name in assignment.solution:
        if (module := module_name(name)) in sys.stdlib_module_names and module in sys.modules:
            raise AssignmentError(f"Rename {name}, as to my_{name}. Python has a module named "
                                  f"{module}, and both the grader and check.py need it.")


def _measured(grader: Grader, thorough: bool) -> Strength:
    strength = Strength(**grader.assignment.prepared.get(
        f"strength, thorough: {thorough}", lambda: vars(Measure(grader, thorough).strength())))
    if tried := strength.caught + strength.survivors:
        _say(f"{'    ' if strength.survivors else 'ok  '}The checks catch {strength.caught:,} of "
             f"{tried:,} wrong versions of the solution, each one edit away from it.")
    if strength.alike:
        _say(f"    Other edits that changed no answer on any input tried: {len(strength.alike):,}. "
             + ("Is one of these wrong? Then add a case for it." if thorough else
                "`verify --thorough` lists them."))
    for edit in strength.alike * thorough:
        _say(f"      {edit}")
    if strength.untried:
        _say(f"    {strength.untried:,} more were not tried. `verify --thorough` tries all.")
    if grader.assignment.prepared.specifications:
        _say("    `autograder cases` lists every case with its answer.")
    return strength


def _check_bugs(assignment: Assignment) -> None:
    for bug in assignment.bugs:
        data = assignment.with_bug(bug)[bug.file]
        try:
            source_of(bug.file, data if bug.file.endswith(".py") else b"").tree
        except REFUSALS as error:
            raise AssignmentError(
                f"The bug {bug.name!r} makes {bug.file} invalid Python: {error}."
            ) from None


def _mentions(assignment: Assignment, name: str) -> bool:
    """Say whether the checks have a name. If they do not parse, loading them will say where."""
    return any(not source.parses or name in map(name_of, source.nodes)
               for source in map(Source.read, assignment.check_files))


def _say(text: str) -> None:
    print(text, flush=True)


class _Verifier:
    """Each method yields its problems."""

    def __init__(self, grader: Grader) -> None:
        self._checker, self._assignment = grader.isolated, grader.assignment
        self._suite = grader.checker
        self.unavailable: set[str] = set()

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
                self.unavailable.add(one.check.id)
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
        checker = self._suite.isolated_for(dataclasses.replace(self._assignment, settings=settings))
        outcomes = checker.grade(Upload(self._assignment.solution)).outcomes
        return all(one.status == "passed" for one in outcomes)

    def also_right(self) -> Iterator[str]:
        uploads: dict[str, dict[str, bytes]] = {}
        for path, data in self._assignment.part("also_right").items():
            name, _, file = path.partition("/")
            if not file:
                yield f"Put also_right/{name} into a folder of its own, as also_right/other/{name}."
                return
            uploads.setdefault(name, {})[file] = data
        for name, files in uploads.items():
            lost = [one for one in self._grade(as_graded(files))
                    if one.status != "passed" and not one.unavailable]
            for one in lost[:3]:
                yield (f"also_right/{name} does not pass {one.check.id}:\n"
                       + (_cause(one) if one.status == "fault" else one.message))
            if not lost:
                _say(f"ok  also_right/{name} earns everything.")

    def starter(self) -> Iterator[str]:
        outcomes = self._grade(self._assignment.starter_code)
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
            elif ids & self.unavailable:
                _say(f"NOT PROVED here: the bug {bug.name!r}.")
            else:
                yield f"The bug {bug.name!r} loses nothing in {group}."

    def _on_solution(self, text: str) -> list[str]:
        """Return the failures of the doctests in `text`."""
        files = {**self._assignment.solution, **self._assignment.supplied}
        job = Job(["README.md"], [name for name in files if name.endswith(".py")],
                  SOLUTION_SECONDS, scripts=script_files(self._assignment))
        run = run_examples({**files, "README.md": text.encode()}, job)
        return [render([one]) for one in (*run.failures, *run.notes)]

    def examples(self) -> Iterator[str]:
        text = self._assignment.readme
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
