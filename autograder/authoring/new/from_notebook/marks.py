"""The marks by which nbgrader's and Otter's users say what students must not see."""

import re
from dataclasses import dataclass, field
from typing import Any

from ....source.notebook import NotebookCell

_EDGE = re.compile(r"""[\s#=;"'<!-]*(BEGIN|END) +(SOLUTION|HIDDEN TESTS?|TESTS|MARK SCHEME"""
                   r"|QUESTION|PROMPT)\b( NO PROMPT)?", re.I)
_ON_A_LINE = re.compile(r"#\s*(SOLUTION( NO PROMPT)?|SEED)\s*$")
_WHOLE_CELL = re.compile(r"\s*#+\s*(ASSIGNMENT CONFIG|HIDDEN( TEST)?|TEST|IGNORE)[\s#]*(\n|$)")
_WRITTEN_ANSWER = re.compile(r"\s*(\*\*|<strong>)SOLUTION:?(\*\*|</strong>)")


@dataclass
class Marks:
    """Lines of one cell, counted from 0."""

    answer: set[int] = field(default_factory=set)
    one_by_one: set[int] = field(default_factory=set)  # `x = 1 # SOLUTION`, where x stays
    unprompted: set[int] = field(default_factory=set)  # answers that leave no gap to fill in
    staff_only: set[int] = field(default_factory=set)  # tests, settings, and the marks themselves


def read_marks(cells: list[NotebookCell], saved: list[dict[str, Any]]) -> dict[int, Marks]:
    """Return each cell's marks, by its number. `saved` are the same cells as JSON."""
    found = {}
    around = ""  # Otter opens a block in a raw cell, and closes it in a later one
    for cell, as_saved in zip(cells, saved):
        lines = re.split(r"\r\n?|\n", cell.text)
        marks = found[cell.number] = _within(lines)
        every = set(range(len(lines)))
        edge = _EDGE.match(cell.text.strip().removeprefix("```otter").removeprefix("```").strip())
        is_alone = cell.kind == "raw" or cell.kind == "markdown" and "```" in cell.text[:5]
        if edge and is_alone:
            around = edge[2].upper() if edge[1].upper() == "BEGIN" else ""
            marks.staff_only = every
        elif around == "TESTS" or _WHOLE_CELL.match(cell.text) and cell.kind != "markdown":
            marks.staff_only = every
        elif not marks.answer and (
            _is_tagged(as_saved) or cell.kind == "markdown" and (
                around == "SOLUTION" or _WRITTEN_ANSWER.match(cell.text))
        ):
            marks.answer = every
    return found


def _within(lines: list[str]) -> Marks:
    marks, block, unprompted = Marks(), "", False
    for at, line in enumerate(lines):
        edge = _EDGE.match(line)
        if edge and edge[1].upper() == "BEGIN":
            block, unprompted = edge[2].upper(), bool(edge[3])
        single = None if block else _ON_A_LINE.search(line)
        if block == "SOLUTION" or single and single[1] != "SEED":
            marks.answer.add(at)
            if single:
                marks.one_by_one.add(at)
            if single[2] if single else unprompted:
                marks.unprompted.add(at)
        elif edge or single or block not in ("", "PROMPT", "QUESTION"):
            marks.staff_only.add(at)
        if edge and edge[1].upper() == "END":
            block = ""
    return marks


def _is_tagged(cell: dict[str, Any]) -> bool:
    match cell.get("metadata"):
        case {"nbgrader": {"solution": True}}:
            return True
        case {"tags": list(tags)}:
            return "solution" in tags
    return False
