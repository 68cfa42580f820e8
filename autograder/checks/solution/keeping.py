"""Gets a check's specification: from the zip, from the folder's cache, or from the solution."""

import traceback
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...cases.case import Case
from ...cases.compare import Same
from ...cases.specification import Answer, Specification
from ...cases.task import Task
from ...cases.values import is_empty, shown
from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.text import listing
from ...model.errors import GraderFault
from .given import cases_from, is_strategy, words_in

_LONGEST_EXAMPLE = 600  # characters


@dataclass(frozen=True)
class Request:
    """One use of a check, as the instructor wrote it."""

    task: Task
    inputs: Any = None
    same: Same | None = None
    public: int = 0
    partial: bool = False
    add: Any = ()
    strike: Any = ()


def specification_for(student: Student, bench: Workbench, request: Request) -> Specification:
    """Return the specification, and leave it where `verify` and `build` find it."""
    key = key_for(student, bench, request.task)
    # `same` may be a closure over this submission.
    return bench.prepared(key, lambda: _prepare(bench, key, request)).using(request.same)


def key_for(student: Student, bench: Workbench, task: Task) -> str:
    """Name this use of a check by where it stands, since a strategy has no stable name."""
    lines = [line for frame, line in traceback.walk_stack(None)
             if Path(frame.f_code.co_filename) in bench.assignment.check_files]
    place = f"{task.kind} {task} in {bench.check.id} at {lines}"
    seen = student.memory.setdefault("uses of checks from the solution", Counter())
    seen[place] += 1
    return f"{place}, use {seen[place]}"


def _prepare(bench: Workbench, key: str, request: Request) -> Specification:
    prepared = bench.assignment.prepared
    kept = prepared.get(key, lambda: _make(bench, request))
    specification = Specification.from_data(kept["specification"]).using(request.same)
    prepared.specifications[key], prepared.needs[key] = specification, kept["needs"]
    prepared.in_common[key] = kept["in common"]
    remarks = [kept["remark"], *kept["in common"], *_what_is_owed(specification)]
    if request.public and bench.check.visibility != "visible":
        remarks.append("The check is not visible, so the handout gets none of its cases.")
    elif request.public and request.same:
        remarks.append("check.py has no `same`, so the handout gets none of its cases.")
    elif request.public:
        chosen = [specification.answers[at] for at in sorted(kept["examples"][:request.public])]
        prepared.public[key] = replace(specification, answers=tuple(chosen))
    prepared.remarks[key] = " ".join(remarks)
    if kept["warnings"]:
        prepared.remarks[f"warning on {key}"] = " ".join(kept["warnings"])
    return specification


def _make(bench: Workbench, request: Request) -> dict[str, Any]:
    from ...search.values.moments import dated  # a built zip needs none of this
    from .solving import Solver, program_of, remark_on, require_defined

    task = request.task
    require_defined(bench, task)
    program = program_of(bench, task)
    added = dated(cases_from(task, request.add), program)
    if request.inputs is None or is_strategy(request.inputs):
        from ..searching import find_cases

        found = find_cases(bench, program, request.inputs, added)
        cases, warnings, needs = list(found.cases), list(found.warnings), list(found.asks)
        made, best = set(cases) - set(added), [found.cases[at] for at in found.examples]
        said, in_common = found.remark, found.in_common
    else:
        cases = dated(cases_from(task, request.inputs), program)
        warnings, needs, in_common, made = [], [], [], set()
        best, said = list(cases) if task.kind != "function" else [], ""
    cases = list(dict.fromkeys([*cases, *added]))
    solver = Solver(bench, task, request.same, made)
    specification = solver.specification(cases)
    answers = list(specification.answers)
    for word in words_in(request.strike, "strike"):
        if not (struck := [one for one in answers if word in (one.case.id, one.case.name)]):
            warnings.append(f"Warning: {task} has no case {word!r} to strike.")
        answers = [one for one in answers if one not in struck]
    if not answers:
        raise GraderFault(f"`strike` leaves no case for {task}.")
    lost = [name for _, name in solver.dropped if name in {case.name for case in added}]
    warnings += [f"Warning: the added case {name} is left out." for name in lost]
    specification = replace(specification, answers=tuple(answers))
    _require_fair(specification)
    if request.partial:
        specification = replace(specification, given=solver.share_given(specification))
    return {
        "specification": specification.to_data(), "warnings": warnings, "needs": needs,
        "in common": in_common,
        "remark": " ".join(filter(None, [remark_on(task, len(answers), solver.dropped), said])),
        "examples": _examples(answers, best)[:request.public],
    }


def _require_fair(specification: Specification) -> None:
    """Tell the instructor if `same` rejects the solution itself."""
    for answer in specification.answers if specification.comparison.same else ():
        if mismatch := specification.mismatch(answer, answer.right):
            why = "does not accept"
            try:
                specification.comparison.ask_same(mismatch.got, mismatch.expected,
                                                  answer.case.arguments_at(mismatch.step))
            except Exception as error:
                why = f"raises {error!r} on"
            raise GraderFault(f"`same` {why} the solution's own answer, {shown(mismatch.got)}, "
                              f"to {answer.case.name}.")


def _examples(answers: list[Answer], best: list[Case]) -> list[int]:
    """Order the answers as examples: the `best`, then ordinary ones that differ in their answer."""
    places = {answer.case: at for at, answer in enumerate(answers)}
    short = [at for at, answer in enumerate(answers)
             if len(answer.case.text + answer.right.last.returned) < _LONGEST_EXAMPLE]
    # Empty values and the very smallest inputs show least of what the code is for.
    telling = [at for at in short if not any(map(is_empty, answers[at].case.arguments))]
    by_answer: dict[object, int] = {}
    for at in telling[len(telling) // 4:]:
        last = answers[at].right.last
        by_answer.setdefault((last.returned, last.printed, str(last.changed)), at)
    return list(dict.fromkeys([*(places[case] for case in best if case in places),
                               *by_answer.values(), *telling, *short]))


def _what_is_owed(specification: Specification) -> list[str]:
    """Say what students must match that the instructor may not expect."""
    said = []
    task = specification.task
    habit = specification.comparison.habits.get(task.name.rpartition(".")[2])
    if task.kind == "function" and habit:
        if habit.prints and task.rules.printed:
            said.append("The solution prints, so students must print the same.")
        if habit.changes:
            owed = task.rules.changes or not (habit.returns or habit.prints)
            said.append("The solution changes an argument, so students " + (
                "must change it in the same way." if owed else
                "may, but need not. To require it, pass changes=True."))
    if written := sorted({name for answer in specification.answers
                          for effect in answer.right.effects for name in effect.files}):
        said.append(f"The solution writes {listing(written, 3)}, so students must write the same. "
                    "Say in the task what the lines look like.")
    if any(answer.case.now for answer in specification.answers):
        said.append("It reads the clock, so each case sets a date and a time.")
    if any(answer.odds for answer in specification.answers):
        said.append("It uses chance, so outcomes are counted over many runs.")
    return said
