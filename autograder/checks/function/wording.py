"""Words one failing call, and the steps that the student's code took in it."""

import ast
import re
from dataclasses import replace
from typing import Any

from ...engine.workbench import Workbench
from ...feedback import answers
from ...feedback.differences import first_difference
from ...feedback.finding import Finding
from ...feedback.sameness import alike
from ...feedback.text import clip
from ...feedback.trees import all_nodes
from ...sandbox.protocol.folders import module_name
from ...sandbox.protocol.function_actions import Called, Step
from .calling import Function
from .task import Judge, Miss
from .traits import argument
from .values import parts, shown, written

_FIRST_STEPS, _LAST_STEPS = 7, 5
_CODE_WIDTH = 60
_LIMITS = (ast.While, ast.Slice, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Add, ast.Sub)
_RANDOM = re.compile(rb"\s*(from random import|import random\b(?!,))")


def finding_for(bench: Workbench, judge: Judge, miss: Miss) -> Finding:
    """Return the call, what came and what was expected, with a hint if the cause is general."""
    given, result, function = miss.case.given, miss.result, judge.task.function
    ran = function.written(given, result.called.listed or bool(result.stopped and function.listing))
    which = argument(miss.at, len(given.arguments))
    if result.problem:
        finding = bench.failure(ran, result.problem).findings[0]
        expected = shown(miss.case.right.value) if judge.task.returns else ""
        if expected:  # an error's own message may end in any way, so this is a line of its own
            finding = replace(finding, details=(*finding.details, f"Expected {expected}."))
    elif miss.fault == "changed":
        finding = Finding(ran=ran, happened=f"changed its {which} to {shown(miss.got)}",
                          hint=answers.CHANGES_HINT, topic=answers.CHANGES)
    elif miss.fault == "left":
        finding = _left(ran, which, miss)
    elif miss.fault == "printed":
        finding = _printed(ran, miss)
    else:
        finding = replace(general_cause(judge, miss), ran=ran, got=shown(miss.got),
                          expected=shown(miss.expected), details=_where(miss.got, miss.expected))
    more = [f"To try this call, first write: {'; '.join(given.imports)}"] if given.imports else []
    if judge.same and miss.fault not in ("problem", "changed"):
        more.append("That is one right answer. The check may accept others too.")
    if miss.fault == "answer" and _may_follow_a_set(bench, function, miss):
        more.append("A set of strings has another order in each run of Python. If your answer "
                    "comes from one, you may see a different answer.")
    if uses_random(bench, function):
        more.append("Your code uses random, so this call may do something else when you try it.")
    return replace(finding, details=(*finding.details, *more))


def uses_random(bench: Workbench, function: Function) -> bool:
    """Say whether the student's function, or a helper of it, uses the module random."""
    files = _own_file(bench, function)
    lines = {number for source in files.values()
             for number, line in enumerate(source.splitlines(), 1) if _RANDOM.match(line)}
    return _reaches(files, function, {("import", line) for line in lines})


def has_limits(bench: Workbench, function: Function) -> bool:
    """Say whether the student's file has anything that could start or stop one step off."""
    return any(
        isinstance(node, _LIMITS) or isinstance(node, ast.Name) and node.id == "range"
        for source in _own_file(bench, function).values() for node in all_nodes(source))


def _own_file(bench: Workbench, function: Function) -> dict[str, bytes]:
    return {file: source for file, source in bench.files.items()
            if file.endswith(".py") and module_name(file) == function.module}


def _reaches(files: dict[str, bytes], function: Function, uses: set[tuple[str, int]]) -> bool:
    """Say whether the function or a helper of it has one of these constructs, at its line."""
    if not uses:
        return False
    from ...source.constructs.judge import read  # slow to import

    return any((use.construct, use.line) in uses
               for use in read(files).of(function.name, sure=False) or ())


def _may_follow_a_set(bench: Workbench, function: Function, miss: Miss) -> bool:
    if isinstance(miss.got, int | float | None) or not any(
        isinstance(part, str) for part in parts(miss.case.given.arguments)
    ):
        return False
    files = _own_file(bench, function)
    nodes = [node for source in files.values() for node in all_nodes(source)]
    # With a `key`, the set's order still settles the ties.
    orderless = {getattr(given, "func", given) for node in nodes if isinstance(node, ast.Call)
                 and getattr(node.func, "id", "") in ("sorted", "len", "min", "max")
                 and not any(word.arg == "key" for word in node.keywords) for given in node.args}
    return _reaches(files, function, {
        ("set" if isinstance(node, ast.Name) else "comprehension", node.lineno)
        for node in nodes if node not in orderless
        if isinstance(node, ast.SetComp) or isinstance(node, ast.Name) and node.id == "set"})


def general_cause(judge: Judge, miss: Miss) -> Finding:
    """Return a finding whose hint and topic are those that any function's answer can earn."""
    try:
        cause = answers.diagnose("", miss.got, miss.expected, printed=miss.result.printed)
    except ValueError:  # a number with thousands of digits
        return Finding()
    # Where the solution too gives None or that type at times, it is simply a wrong answer.
    is_usual = answers.kind_of(miss.got) in judge.task.kinds
    type_is_open = miss.got is not None and (judge.same or miss.case.right.called.listed)
    return Finding() if (is_usual or type_is_open) and cause.topic != answers.PRINTS else cause


def _left(ran: str, which: str, miss: Miss) -> Finding:
    finding = Finding(ran=ran, happened=f"left its {which} as {shown(miss.got)}",
                      expected=shown(miss.expected), details=_where(miss.got, miss.expected))
    if miss.at not in miss.result.changed and alike(miss.result.value, miss.expected):
        return replace(finding, topic="Returns a new value instead of changing the argument",
                       hint="your function returns the right value, but it must change the "
                            f"caller's own {which}.")
    return finding


def _printed(ran: str, miss: Miss) -> Finding:
    nothing = "only white space" if miss.result.printed else "nothing"
    finding = Finding(ran=ran, happened=f"printed {shown(miss.got) if miss.got else nothing}",
                      expected=shown(miss.expected) if miss.expected else "nothing")
    value = miss.result.value
    if not miss.got:
        if miss.expected == (value.rstrip() if isinstance(value, str) else written(value)):
            return replace(finding, hint="your function returns that, but it must print it.",
                           topic="Returns the answer instead of printing it")
        return finding if miss.result.printed else replace(finding, topic="Prints nothing")
    difference = first_difference(miss.got + "\n", miss.expected + "\n")
    if not difference or not miss.expected:
        return finding
    several = "\n" in miss.got + miss.expected
    details = difference.details() if several else tuple(filter(None, [difference.words]))
    return replace(finding, details=details, topic=difference.topic)


def _where(got: Any, expected: Any) -> tuple[str, ...]:
    """Point to the first difference between answers that are too long to compare by eye."""
    if type(got) is not type(expected) or len(written(expected)) < 80:
        return ()
    places: Any = ()
    if isinstance(got, dict):
        places = [key for key in expected if key in got]
    elif isinstance(got, list | tuple | str):
        places = range(min(len(got), len(expected)))
    for at in places:
        if not alike(got[at], expected[at]):
            return (f"At [{shown(at)}], yours has {shown(got[at])} and the expected answer has "
                    f"{shown(expected[at])}.",)
    if isinstance(got, list | tuple | str | dict | set) and len(got) != len(expected):
        return (f"Yours has length {len(got):,}, and the expected answer {len(expected):,}.",)
    return ()


def trace_lines(bench: Workbench, called: Called, wants_answer: bool) -> list[str]:
    """Return the first and the last of the student's lines that ran, with what each set."""
    steps = [step for step in called.steps if step.file in bench.files and step.line > 0]
    if len(steps) <= _FIRST_STEPS + _LAST_STEPS + 1 and called.all_steps:
        first, gap, last = steps, [], []
    elif called.all_steps:
        first, last = steps[:_FIRST_STEPS], steps[-_LAST_STEPS:]
        gap = [f"    ... {len(steps) - len(first) - len(last)} more steps ..."]
    else:
        first, gap, last = steps[:_FIRST_STEPS + _LAST_STEPS], ["    ... and so on"], []
    if not steps:
        return []
    many_files = len({step.file for step in first + last}) > 1

    def code(step: Step) -> str:
        text = clip(bench.explainer.place(step.file, step.line).text, _CODE_WIDTH)
        return f"    {step.file + ', ' if many_files else ''}line {step.line}: {text}"

    width = min(max(len(code(step)) for step in first + last), 48)

    def line(step: Step) -> str:
        effects = [*(f"{name} = {text}" for name, text in step.variables.items()), step.result]
        if step.gives_none and wants_answer and called.value == "null":
            has_return = step.line in _return_lines(bench.files[step.file])
            effects.append("returns None" if has_return else "ends without reaching a return")
        said = clip(", ".join(filter(None, effects)), 160).replace("\n", " ")
        return f"{code(step):{width}}  # {said}" if said else code(step)

    return ["Your code, step by step:", *map(line, first), *gap, *map(line, last)]


def _return_lines(source: bytes) -> set[int]:
    """Return the lines at which a return can leave: its own, and those of a `with` or `try`."""
    leaving = [node for node in all_nodes(source)
               if isinstance(node, ast.Return | ast.With | ast.Try)
               and any(isinstance(inner, ast.Return) for inner in ast.walk(node))]
    return {line for node in leaving for line in range(node.lineno, (node.end_lineno or 0) + 1)}
