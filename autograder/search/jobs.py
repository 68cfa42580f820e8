"""What the grader asks of the search, and what it gets back. Both are data for JSON."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..cases.case import Case
from ..cases.task import Task
from ..source.file import source_of
from . import gaps
from .composing.file_generator import with_whole_files
from .composing.subject import Subject
from .conventions.docstring_examples import (
    docstring_cases, example_lines, is_about_the_target, shows_the_answer,
)
from .exploring import selection
from .exploring.common_ground import common_ground
from .exploring.explorer import Explorer, Trial
from .exploring.hard_values import hard_cases
from .exploring.hunter import Hunter
from .exploring.program_calls import are_foreseen, has_structure, program_calls
from .exploring.table_cases import table_cases
from .exploring.variations import variations
from .task.target import Program, name_of
from .values.moments import dated
from .versions.solution_versions import Versions, Wrong

_MOST_MUTANTS = 400  # of one check
_WHOLE_CASES, _WHOLE_TRIES = 3, 6


@dataclass
class Job:
    """`given` are the instructor's cases. `skipped` are mutants that ended an earlier worker."""

    task: Task
    files: list[str]  # the solution's and the provided Python files
    mutable: list[str]  # those that students write
    data: list[str]
    given: list[Case] = field(default_factory=list)
    draws: bool = True  # else it only chooses among those that are given
    skipped: list[int] = field(default_factory=list)
    runs: list[Case] = field(default_factory=list)  # of the program that calls the function

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Job":
        """Return the job that some JSON stands for."""
        task = Task.from_data(data["task"])
        return cls(**{**data, "task": task, **{
            key: list(map(Case.from_data, data[key])) for key in ("given", "runs")}})


def search(job: Job, folder: str, tell: Callable[[int], None]) -> dict[str, Any]:
    """Return the cases, a case that catches each mutant, and what to tell the instructor."""
    program = _program(job, folder)
    written = [case for case in docstring_cases(program, True)
               if job.draws and is_about_the_target(case, program)]
    shown = sum(example_lines(program), []) if job.task.kind != "function" else []
    shown += _steps([*docstring_cases(program, False), *job.given])
    subject = Subject.of(program, shown, job.data)
    own = table_cases(program) if job.draws else []  # where there are such, no others are made
    calls = [] if own else program_calls(program, job.runs, folder, tell)
    only_calls = False
    if not are_foreseen(calls, subject):
        subject = Subject.of(program, shown + _steps(calls[::len(calls) // 30 + 1]), job.data)
        only_calls = has_structure(calls) and "input" not in map(name_of, program.nodes)
    makes = job.draws and not own and not only_calls
    unknown = gaps.unknown(subject) * makes
    with Versions(program, folder, tell) as versions:
        explorer = Explorer(subject, versions)
        given = [trial for case in dated((own or written) + job.given, program)
                 if (trial := explorer.add(case, is_drawn=not job.draws))]
        # An example settles an open choice only by the answer that it shows.
        accidents = [one for one in given if one.case in written and one.case not in job.given
                     and not shows_the_answer(program, one.seen) and explorer.is_open(one)]
        explorer.drop(accidents)
        given = [one for one in given if one not in accidents]
        if makes and not (unknown and job.task.kind == "function"):
            explorer.explore()
        explorer.drop([trial for case in dated(calls, program)
                       if (trial := explorer.add(case, is_drawn=True)) and explorer.is_open(trial)])
        wrong = _wrong(job, versions, explorer)
        hunter = Hunter(explorer)
        if explorer.trials:
            hunter.hunt(wrong, job.skipped)
        if job.draws:
            given += [*hunter.deciding_places(), *_on_whole_files(explorer), *variations(explorer),
                      *hard_cases(explorer)]
        chosen = selection.select(explorer, [*given * job.draws, *hunter.catchers.values()])
        refusal = "" if chosen else gaps.refusal(explorer)
    places = {trial: at for at, trial in enumerate(chosen)}
    files = [one.name for one in program.sources.values()]
    return {
        "cases": [one.case.to_data() for one in chosen],
        "examples": [places[one] for one in selection.examples(hunter.catchers, chosen)],
        "catchers": [[*one.key, trial.case.to_data()] for one, trial in hunter.catchers.items()],
        "uncaught": [one.key for one in hunter.uncaught],
        "lines": sorted({(files[site[0]], site[1]) for trial in explorer.trials
                         for site, outcome in trial.branches if outcome is None}),
        "decided": sorted({(files[site[0]], *site[1:], way) for trial in explorer.trials
                           for site, way in trial.decided}),
        "left out": [[why, case.name] for why, case in gaps.left_out(explorer)],
        "refusal": refusal,
        "asks": [*unknown, *[*gaps.loose(explorer)] * (not only_calls),
                 *gaps.too_few(explorer, chosen)],
        "warnings": [*gaps.warnings(explorer), *(gaps.unread(subject) if makes else ())],
        "in common": [*common_ground(subject, chosen)] if makes else [],
    }


def _program(job: Job, folder: str) -> Program:
    sources = {name: source_of(name, Path(folder, name).read_bytes()) for name in job.files}
    return Program(job.task, {name: one for name, one in sources.items() if one.parses})


def _wrong(job: Job, versions: Versions, explorer: Explorer) -> list[Wrong]:
    wrong = [one for one in versions.wrong if one.key[0] in job.mutable]
    drawn = max((len(str(one.seen.last.pictures or "")) for one in explorer.trials), default=0)
    most = _MOST_MUTANTS if not drawn else 30 if drawn < 20_000 else 10  # pictures are slow
    return wrong[::len(wrong) // most + 1]


def _on_whole_files(explorer: Explorer) -> list[Trial]:
    """The search works on parts of large supplied files. Let a few cases have them whole."""
    cases = dict.fromkeys(
        whole for one in explorer.trials[::len(explorer.trials) // _WHOLE_TRIES + 1]
        if (whole := with_whole_files(one.case, explorer.subject.data)) != one.case)
    return list(itertools.islice(filter(None, map(explorer.add, cases)), _WHOLE_CASES))


def _steps(cases: list[Case]) -> list[str]:
    return [step for case in cases[:100] if not case.program for step in case.steps]
