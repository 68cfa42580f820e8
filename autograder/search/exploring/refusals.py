"""Steps that the solution does not answer, and how a case goes on past one."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from ...cases.case import Case
from ...cases.observation import Observation
from ...cases.step import step_of
from ...feedback.problems import Raised
from ...source.scopes import Function
from ..task.stated import says
from ..task.target import Program, docstring_of
from ..versions.probes import Site, reached_from

TOO_LONG = "runs too long"
_NOT_THERE = " (it has no network, and of your files only those under [files] data)"
_NOTHING_HAPPENS = (r"\b(neither|nothing|no \w+) (\w+ ){0,2}(chang|happen|move)|unchanged"
                    r"|changes? nothing")


def refusal(program: Program, case: Case, seen: Observation) -> tuple[int, str]:
    """Return the first step that the solution does not answer, and why."""
    for at, effect in enumerate(seen.effects):
        if effect.raised and effect.raised.kind == "TooLong" or (
            seen.stop and at == len(seen.effects) - 1
        ):
            return at, TOO_LONG
        if effect.raised and _fails(program, case, seen, at):
            return at, f"raises {effect.raised.kind}" + _NOT_THERE * (
                "OSError" in effect.error_classes)
    return 0, ""


def may_go(program: Program, case: Case, at: int) -> bool:
    """Say whether a case keeps its point without a step: any of a class, or a later look."""
    return at > 0 and (program.task.kind == "class" or bool(program.classes) and (
        program.task.name in map(case.about, range(at))))


def past(program: Program, case: Case, seen: Observation, at: int, is_last: bool) -> Case:
    """Return a case without a step that fails. If that must change nothing, it stays."""
    step, error = case.steps[at], seen.effects[at].raised
    if error and not is_last and says(r"^\w+\.\w+\(", step) and (
        _fails_cleanly(program, case.about(at), error)
    ):
        steps = (*case.steps[:at], f"with suppress(Exception): {step}", *case.steps[at + 1:])
        imports = dict.fromkeys((*case.imports, "from contextlib import suppress"))
        return replace(case, steps=steps, imports=tuple(imports))
    is_last = bool(is_last or case.typed or step_of(step).name)
    return replace(case, steps=tuple(
        step for place, step in enumerate(case.steps) if place < at or place > at
        and not is_last and (step_of(step).name or not _fails(program, case, seen, place))))


def is_raised_outright(error: Raised, program: Program) -> bool:
    """Say whether an error comes from one of the solution's `raise` statements."""
    return any(isinstance(node, ast.Raise) and node.lineno == line
               for _, line, _ in error.frames[-1:] for node in program.nodes)


def ways_to_guards(program: Program, seen: Observation) -> Iterator[Site]:
    """Yield each call that led to a `raise`. One guard may serve several inputs, each by a call."""
    files = [one.name for one in program.sources.values()]
    for error in (one.raised for one in seen.effects):
        if error and error.frames[1:] and is_raised_outright(error, program):
            *calls, (_, guard, _) = error.frames
            yield from (reached_from((files.index(file), line, 0), guard)
                        for file, line, _ in calls if file in files)


def _fails(program: Program, case: Case, seen: Observation, at: int) -> bool:
    """Say whether a step raises an error that is not owed. Any accident is an `Exception`."""
    if not (effect := seen.effects[at:at + 1]) or not (error := effect[0].raised):
        return False
    owed = program.task.rules.owes(case.about(at), effect[0])
    return not owed or owed == "Exception" and not is_raised_outright(error, program)


def _fails_cleanly(program: Program, method: str, error: Raised) -> bool:
    """Say whether a method must change nothing where it raises this, though no error is owed.

    A transfer that passes on the error of `withdraw` is such a one.
    """
    if not any(isinstance(one, Function) and one.name == method and says(
        _NOTHING_HAPPENS, docstring_of(one)) for one in program.owners
    ) or not is_raised_outright(error, program):
        return False
    raiser = error.frames[-1][2]
    return raiser == method or error.kind in program.task.rules.raises.get(raiser, ())
