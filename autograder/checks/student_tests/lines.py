"""Which statements of a student's files ran, and how to say which did not."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...engine.calls import Inputs
from ...engine.workbench import Workbench
from ...feedback.finding import Finding, Place
from ...feedback.problems import Stopped
from ...feedback.text import clip, listing
from ...feedback.topics import Topic
from ...model.errors import Failure
from ...sandbox.protocol.messages import shaped
from ...source.scopes import Function

_MOST_FUNCTIONS = 12
Measured = dict[str, tuple[list[int], list[int]]]  # by file: the statements, and those not run


@dataclass(frozen=True)
class Workload:
    """Calls of `function(input, *rest)`, made to see which statements they run."""

    function: str
    inputs: Inputs
    rest: tuple[object, ...] = ()


def read_measured(data: object, files: Sequence[str]) -> Measured:
    """Check what a worker says that it measured."""
    measured: Measured = shaped(data, Measured)
    if list(measured) != list(files):
        raise Stopped("garbled")
    return measured


def without(measured: Measured, free: dict[str, set[int]]) -> Measured:
    """Count the `free` lines of each file as run."""
    return {file: (statements, [line for line in missing if line not in free.get(file, ())])
            for file, (statements, missing) in measured.items()}


def unrun(measured: Measured) -> list[str]:
    """Return the files with a statement that did not run."""
    return [file for file, (_, missing) in measured.items() if missing]


def span(nodes: Iterable[ast.stmt]) -> set[int]:
    """Return all the lines that these statements cover."""
    return {line for node in nodes for line in range(node.lineno, (node.end_lineno or 0) + 1)}


def judge(bench: Workbench, measured: Measured, what: str, topic: Topic, hint: str) -> None:
    """Fail, with credit in proportion, if any statement did not run."""
    findings = []
    for file in unrun(measured):
        statements, missing = measured[file]
        findings.append(Finding(
            f"{len(missing)} of the {len(statements)} statements in {file} {what}.",
            places=tuple(Place(file, line) for line in missing if file in bench.files),
            details=_by_function(bench, file, missing), hint=hint,
        ))
    if findings:
        total, missed = (sum(len(lines[part]) for lines in measured.values()) for part in (0, 1))
        raise Failure(*findings, credit=1 - missed / max(total, 1), topic=topic)


def _by_function(bench: Workbench, file: str, missing: list[int]) -> tuple[str, ...]:
    """List the lines that did not run under the function that holds them."""
    owners = {
        line: node.name
        for node in bench.parsed(file).nodes  # outer ones come first, so inner ones win
        if isinstance(node, Function)
        for line in span(node.body)
    }
    groups = defaultdict(list)
    for line in missing:
        groups[owners.get(line, "outside the functions")].append(line)
    text = bench.parsed(file).lines
    rows = []
    for name, lines in list(groups.items())[:_MOST_FUNCTIONS]:
        first = "".join(text[max(lines[0] - 1, 0):lines[0]]).strip()
        word = "line" if len(lines) == 1 else "lines"
        rows += [f"{clip(name, 60)}: {word} {listing(list(map(str, lines)), 15)}",
                 f"    {lines[0]}: {clip(first, 100)}"]
    return tuple(rows)
