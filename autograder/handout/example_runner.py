"""The child process that runs the examples. The checks' own go through the grader's code."""

import importlib
import json
import sys

from ..cases.case import Case
from ..cases.perform import Performer
from ..cases.public import findings
from ..cases.specification import Specification
from ..feedback.finding import Finding
from ..feedback.text import one_line
from ..source.cell_problems import CellProblems
from ..source.file import Source, module_name
from ..source.running import cell_errors
from .doctests import run_documents
from .journal import Journal

_ONES = "1\n" * 50
# Other errors may only mean that 1 is not an answer that the assignment allows.
_WHATEVER_IS_TYPED = ("TypeError", "NameError", "AttributeError", "ImportError")


def main(scratch: str) -> None:
    journal = Journal(scratch)
    journal.run(lambda: _run(journal))


def _run(journal: Journal) -> None:
    job = journal.job
    specifications = [Specification.from_data(json.loads(text)) for text in job.specifications]
    journal.write("total", sum(len(one.answers) for one in specifications))
    with Performer(str(journal.folder)):  # so that loading neither pauses nor opens a window
        for name in job.load:
            journal.start(f"Loading {journal.sources[name].title}")
            importlib.import_module(module_name(name))  # If this fails, so would every example.
            _look_at_answers(journal.sources[name], journal)
    journal.watch_for_slips()
    run_documents(journal)
    for specification in specifications:
        for name, source in journal.sources.items():  # Each check starts afresh on Gradescope too.
            if not source.is_notebook:
                sys.modules.pop(module_name(name), None)
        with Performer(str(journal.folder), fresh=specification.fresh,
                       descriptors=specification.task.kind == "script") as performer:
            _try_cases(specification, performer, journal)
    for script in job.trials:
        with Performer(str(journal.folder), descriptors=True) as performer:
            _try_with_ones(script, performer, journal)


def _look_at_answers(source: Source, journal: Journal) -> None:
    """See that each variable which holds an answer has one. Its value stays a secret."""
    problems = CellProblems(source, journal.explainer.explain)
    for error in cell_errors.get(str(journal.folder / source.name), ()):
        problems.add(journal.described(error))
    names = journal.job.variables.get(source.name, [])
    module = sys.modules[module_name(source.name)]
    found = [problems.behind([name]) or (
        Finding(f"{name} has no value yet.", hint="write its cell, then save your work.")
        if getattr(module, name, ...) is ... else None) for name in names]
    for finding in filter(None, dict.fromkeys(found)):
        journal.report(finding)
    if source.is_notebook and not any(found) and (summary := problems.summary()):
        journal.note(Finding(summary, hint="choose Restart and Run All, and read the errors."))


def _try_cases(specification: Specification, performer: Performer, journal: Journal) -> None:
    """Report the first that fails. The others would mostly show the same mistake."""
    results = findings(specification, performer, journal.explainer.explain, journal.files)
    has_failed = False
    for answer in specification.answers:
        journal.start(one_line(answer.case.name))
        if not (finding := next(results)[1]):
            journal.write("passed")
        elif not has_failed:
            has_failed = True
            journal.report(finding)
    if not has_failed and any(answer.odds for answer in specification.answers):
        journal.note(Finding(f"{specification.task} uses chance, so it was only tried for errors "
                             "here. Gradescope also checks its results."))


def _try_with_ones(script: str, performer: Performer, journal: Journal) -> None:
    """This shows a crash, or a program that never starts, but not a wrong answer."""
    journal.start(subject := f"With 1 typed at each question, python {script}")
    seen = performer.observe(Case.of_program(script, _ONES))
    if error := seen.last.raised:
        if error.kind in _WHATEVER_IS_TYPED and "NoneType" not in error.message:
            journal.report(journal.explainer.explain(subject, error))
    elif not (seen.stop or seen.last.exit_code):  # It may refuse the input.
        if seen.last.printed:
            return journal.write("passed")
        journal.report(Finding(
            ran=f"python {script}", happened="ended without printing anything",
            hint="code inside a def runs only when the function is called. If your program is in "
                 "main, call main() at the bottom of the file.",
        ))
