"""Which cells of a notebook went wrong, and which of them lie behind a name that a check needs."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cached_property

from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..feedback.text import listing
from ..feedback.topics import Topic
from .file import Cell, Source
from .program import PLOTTING, changed_names, is_plotting, reachable
from .scopes import bound_names, used_names, walk_scope
from .syntax import explain_cell

PLOTS = "(plots)"  # in the place of a name, for a check that needs them
OUT_OF_ORDER = Topic("cells_out_of_order", "Cells were run out of order")
_RUN_ALL = ("grading runs the cells once, from top to bottom. Put them in the order in which they "
            "must run. Then choose Restart and Run All, to see what the grader sees.")
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")


class CellProblems:
    """`explain` words an error or a stop, given what was run."""

    def __init__(self, source: Source, explain: Callable[[str, Raised | Stopped], Finding]) -> None:
        self._source, self._explain = source, explain
        self._failed: dict[ast.stmt, Raised | Stopped] = {}

    def add(self, problem: Raised | Stopped) -> None:
        """Note that one of the notebook's statements raised an error, or was stopped."""
        line = next((at for file, at, _ in problem.frames if file == self._source.name), 0)
        for statement in self._source.tree.body:
            if line and line <= (statement.end_lineno or 0):
                self._failed.setdefault(statement, problem)
                break

    def summary(self) -> str:
        """Return a note on the cells that did not run cleanly, or "" if all did."""
        cells = {*self._source.broken, *map(self._cell_of, self._failed)}
        numbers = [str(number) for number in sorted(cell.number for cell in cells) if number]
        if not numbers:
            return ""
        return (f"In {self._source.title}, cell{'s' * (len(numbers) > 1)} {listing(numbers)} did "
                "not run cleanly. That costs only the checks that depend on "
                f"{'them' if len(numbers) > 1 else 'it'}.")

    def behind(self, names: Collection[str]) -> Finding | None:
        """Return the first thing that went wrong among all that goes into these names."""
        needed = self._needed(names)
        found = [(cell.lines.start, explain_cell(self._source, cell))
                 for cell in self._source.broken if needed & self._perhaps_defined(cell)]
        failed = [one for one in self._failed if PLOTS in needed and is_plotting(one)
                  or needed & _written(one) and not self._is_made_good(one)]
        if first := min(failed, key=lambda one: one.lineno, default=None):
            found.append((first.lineno, self._failure(first)))
        if not found:
            return None
        _, cause = min(found, key=lambda one: one[0])
        return replace(cause, places=tuple(
            self._source.located(one) if one.file == self._source.name else one
            for one in cause.places))

    def out_of_order(self, names: Collection[str]) -> Finding | None:
        """Return a note if the saved order of runs gave these names other values than ours does."""
        needed = self._needed(names)
        cells = [(cell, changed & needed, read) for cell, (changed, read) in self._effects.items()
                 if cell.run and changed & needed]
        for at, (upper, changed, read) in enumerate(cells):
            for lower, also_changed, _ in cells[at + 1:]:
                if lower.run < upper.run and (shared := also_changed & (changed | read)):
                    return Finding(
                        f"You ran cell {lower.number} before cell {upper.number}, and both work "
                        f"with {min(shared)}. Your answer may come out only in that order.",
                        hint=_RUN_ALL, topic=OUT_OF_ORDER, is_note=True)
        return None

    def _needed(self, names: Collection[str]) -> set[str]:
        """Return the names, and all that goes into them, whether anything defines it or not."""
        plots = filter(is_plotting, self._source.tree.body) if PLOTS in names else ()
        found = reachable(self._source.tree, {*names, *used_names(plots)})
        return found | used_names(one for one in self._source.tree.body if found & _written(one))

    def _failure(self, statement: ast.stmt) -> Finding:
        cell, problem = self._cell_of(statement), self._failed[statement]
        subject = f"Cell {cell.number}" if cell.number else self._source.title
        finding = self._explain(subject, problem)
        unknown = isinstance(problem, Raised) and problem.kind == "NameError" and (
            _UNDEFINED.match(problem.message))
        if not unknown or not cell.number:
            return finding
        for later, (changed, _) in self._effects.items():
            if later.number > cell.number and unknown[1] in changed:
                return replace(finding, hint=_RUN_ALL, topic=OUT_OF_ORDER, details=(
                    f"Cell {later.number} defines {unknown[1]}, but it comes after cell "
                    f"{cell.number}. The notebook works only if its cells are run out of order.",))
        return replace(finding, details=(*finding.details, (
            f"If this cell works for you, {unknown[1]} may be left over from a cell that you "
            "changed or deleted. Restart and Run All will show that.")))

    def _is_made_good(self, failed: ast.stmt) -> bool:
        """Say whether later statements give each of its names a new value from scratch."""
        later = (one for one in self._source.tree.body
                 if one.lineno > failed.lineno and one not in self._failed)
        return _written(failed) <= {name for one in later
                                    for name in _defined(one) - used_names([one])}

    def _perhaps_defined(self, cell: Cell) -> set[str]:
        pattern = r"^\s*(?:def|class) +(\w+)|^([\w, ]+)(?:\[.*\])? *[-+*/]?=|\bimport +(.+)"
        found = re.findall(pattern, self._source.text_of(cell), re.MULTILINE)
        names = set(re.findall(r"\w+", " ".join(map(" ".join, found))))
        names |= {PLOTS} if PLOTTING.search(self._source.text_of(cell)) else set()
        later = (one for one in self._source.tree.body if one.lineno > cell.lines.start)
        return names.difference(*(_defined(one) - used_names([one]) for one in later))

    @cached_property
    def _effects(self) -> dict[Cell, tuple[set[str], set[str]]]:
        """What each cell changes, and what it reads before giving it a value of its own."""
        effects: dict[Cell, tuple[set[str], set[str]]] = {}
        for statement in self._source.tree.body:
            changed, read = effects.setdefault(self._cell_of(statement), (set(), set()))
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                read |= used_names([statement]) - changed
            changed |= _written(statement)
        return effects

    def _cell_of(self, statement: ast.stmt) -> Cell:
        return self._source.cell_at(statement.lineno) or self._source.cells[0]


def _written(statement: ast.stmt) -> set[str]:
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return _defined(statement) | (set() if is_definition else changed_names([statement]))


def _defined(statement: ast.stmt) -> set[str]:
    return bound_names([statement]) | set(_imported(statement))


def _imported(statement: ast.stmt) -> Iterator[str]:
    for node in walk_scope([statement]):
        if isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
