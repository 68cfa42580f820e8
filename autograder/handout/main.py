"""Run every check that a student's computer can, and end with the one thing to do next."""

import argparse
import io
import sys
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..feedback import versions
from ..feedback.finding import Finding
from ..source.constructs.judge import judge_constructs
from ..source.file import Source, module_name, name_in, source_of, sources_of
from ..source.notebook import DamagedNotebook, as_python
from ..source.style.rules import judge
from ..source.style.verdict import Verdict
from ..source.syntax import explain_cell, explain_syntax
from . import install_advice, required_files
from .checker_config import Settings
from .examples import about_examples, about_program, run_examples
from .job import Job
from .local_files import files_beside, needed_local_files
from .local_tests import TITLE, check_tests
from .missing_imports import import_problems
from .python_version import version_problems
from .section import Section, failed, note
from .unused_code import unused_functions


def main(folder: Path) -> int:
    settings = Settings.read(folder)
    parser = argparse.ArgumentParser(description="Check your work before you upload it.")
    parser.add_argument("--seconds", type=float, default=settings.seconds, metavar="N",
                        help="the time allowed for one example or test (default: %(default)g)")
    seconds = parser.parse_args().seconds
    if not 0 < seconds <= 3600:
        parser.error("--seconds must be more than 0 and at most 3600")
    if isinstance(sys.stdout, io.TextIOWrapper):  # In IDLE it is not.
        sys.stdout.reconfigure(errors="backslashreplace")
    print(f"Checking {settings.title}\n")
    sections = []
    try:
        with warnings.catch_warnings():  # A notebook may go on in this process.
            warnings.simplefilter("ignore")
            for section in _sections(folder, settings, seconds):
                _show(section)
                sections.append(section)
    except KeyboardInterrupt:
        print("\nStopped before the check had finished.")
        return 1
    if settings.remote:
        print(textwrap.fill(f"Only Gradescope checks: {'; '.join(settings.remote)}.", 100) + "\n")
    failures = [section for section in sections if section.status == "FAIL"]
    if failures:
        print(f"Next: {failures[0].next_step} Then run check.py again.")
        return 1
    paths = (settings.path_of(folder, name) for name in settings.uploaded)
    names = [name_in(folder, path) for path in paths if path.is_file()]
    to_upload = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    advice = [section.next_step for section in sections if section.next_step]
    print("Everything that can be checked here passes.")
    print(f"Next: upload {to_upload} to Gradescope, and read its feedback.", *advice)
    return 0


def _show(section: Section) -> None:
    first, _, rest = section.text.partition("\n")
    print(f"{section.status}  {section.title}: {first}")
    if rest:
        print(textwrap.indent(rest, " " * 6))
    print(flush=True)


def _sections(folder: Path, settings: Settings, seconds: float) -> Iterator[Section]:
    grader = versions.parse(settings.python)
    if sys.version_info[:2] < grader:
        yield note("Python version", (
            f"You have {versions.words(sys.version_info[:2])}. Gradescope runs "
            f"{versions.words(grader)}.\nThat is fine. But code that needs the newer one will fail "
            "here, even if Gradescope can run it."
        ))
    work: dict[str, bytes] = {}
    for name in settings.uploaded:
        file = name_in(folder, settings.path_of(folder, name))
        if file in required_files.neighbours(folder, file):
            yield from _read(folder, file, work)
        elif name in settings.required:
            yield required_files.missing_file(folder, file, settings)
    if not set(settings.required) <= work.keys():
        yield note("Not run", "the other checks need that fixed first.")
        return
    sources = list(sources_of(work).values())
    has_failed = False
    for section in chain(_read_code(folder, work, sources, settings),
                         _run_code(folder, work, sources, settings, seconds)):
        has_failed = has_failed or section.status == "FAIL"
        yield section
    if not has_failed and (findings := required_files.untouched(work, settings)):
        yield Section("FAIL", required_files.TITLE, findings,
                      "write your code, as README.md describes.")
    called = [name for names in settings.called.values() for name in names]
    if unused := [one for source in sources if source.name in settings.covered
                  for one in unused_functions(source, sources, called)]:
        yield failed("Unused code", unused)
    if styled := [name for name in work if name in settings.styled]:
        for rule in settings.style:
            yield _check_style(rule, folder, styled, settings)
    code = {one.name: one.data for one in sources if one.name != settings.tests}
    if settings.constructs and code:
        supplied = [module_name(name) for name in settings.supplied]
        yield _judged("What to use", judge_constructs(code, settings.constructs, supplied))


def _read(folder: Path, file: str, work: dict[str, bytes]) -> Iterator[Section]:
    """Put a file into `work` as it is graded, if Python can read it."""
    try:
        [(name, data)] = as_python({file: (folder / file).read_bytes()}).items()
    except DamagedNotebook as damage:
        yield Section("FAIL", required_files.TITLE, [Finding(str(damage))],
                      f"open {file}, and save it again.")
        return
    source = source_of(name, data)
    error = explain_syntax(name, data) if name.endswith(".py") else None
    cells = source.broken if source.is_notebook else ()  # The other cells still run.
    if errors := [error] if error else [explain_cell(source, cell) for cell in cells]:
        yield Section("FAIL", "Syntax", errors[:3], f'fix {file}, as "Syntax" explains.')
    if not error:
        work[name] = data


def _read_code(
    folder: Path, work: dict[str, bytes], sources: list[Source], settings: Settings
) -> list[Section]:
    """Return what the source alone shows to be wrong."""
    grader = versions.parse(settings.python)
    found = {
        required_files.TITLE: required_files.file_problems(folder, work, sources, settings),
        "Imports": [one for source in sources for one in import_problems(source, folder, settings)],
        "Gradescope's Python": [one for source in sources
                                for one in version_problems(source, grader)],
    }
    return [failed(title, findings) for title, findings in found.items() if findings]


def _run_code(
    folder: Path, work: dict[str, bytes], sources: list[Source], settings: Settings, seconds: float
) -> Iterator[Section]:
    code = [source for source in sources if source.name != settings.tests]
    names = [source.name for source in code]
    files = {**files_beside(folder, code, settings), **work}
    job = Job([], [source.name for source in sources], seconds,
              scripts=[name for name in names if name in settings.scripts])
    if lacking := _lacks("Examples", folder, "README.md"):
        yield lacking
    elif code:
        examples = replace(
            job, documents=["README.md", *names], keep_arguments=settings.keep_arguments,
            load=[name for name in names if name in settings.required and name not in job.scripts],
            specifications=settings.public.get("", []), variables=settings.variables)
        run = run_examples(files, examples)
        yield from about_examples(run, may_have_none=bool(settings.public))
        if not run.failures and (
            local := needed_local_files(folder, code, files, examples, settings)
        ):
            yield failed("Files that you open", local)
    if not code:  # The assignment is to test code that it provides.
        code = list(sources_of({name: files[name] for name in settings.provided
                                if name in files}).values())
    given = {name: data for name, data in files.items()
             if name in work or name in settings.handed_out}
    for script in (name for name in names if name in (*settings.trials, *settings.public)):
        program = replace(job, specifications=settings.public.get(script, []),
                          trials=[script] * (script in settings.trials))
        yield about_program(source_of(script, work[script]).title, run_examples(given, program))
    for tests in sources:
        if tests.name == settings.tests:
            needed = install_advice.needs(TITLE, folder, install_advice.FOR_TESTS)
            job = replace(job, documents=[tests.name], measured=[one.name for one in code])
            yield from [needed] if needed else check_tests(folder, job, tests, code)
    if settings.tests and not (folder / settings.tests).is_file():
        yield note(TITLE, f"There is no {settings.tests}, so no tests were run.")


def _check_style(rule: str, folder: Path, code: list[str], settings: Settings) -> Section:
    title = f"Style ({rule})"
    if rule == "flake8" and (obstacle := _lacks(title, folder, ".flake8")
                             or install_advice.needs(title, folder, install_advice.FOR_FLAKE8)):
        return obstacle
    paths = [settings.path_of(folder, name) for name in code]
    return _judged(title, judge(rule, paths, folder / ".flake8", settings.functions))


def _judged(title: str, verdict: Verdict) -> Section:
    if verdict.passed:
        return Section("PASS", title, verdict.findings)
    return failed(title, verdict.findings)


def _lacks(title: str, folder: Path, name: str) -> Section | None:
    """Return a failure if one of the handout's own files is gone."""
    if (folder / name).is_file():
        return None
    return Section("FAIL", title, [Finding(f"Not run, because {name} is missing.")],
                   f"unzip the handout into a new folder, and copy your work there to get {name}.")
