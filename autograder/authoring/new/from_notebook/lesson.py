"""Tells a solution notebook's answers from what it gives. Nothing in it is run.

Its author's marks decide. With no marks, imports, data and lines that only show or try out an
answer are given, and all else is an answer.
"""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from ....feedback.text import listing
from ....source.file import Cell, source_of
from ....source.notebook import joined, python_name, read_cells, read_document
from ....source.program import changed_names, is_plotting, reachable
from ....source.scopes import Comprehension, Definition, bound_names, span, used_names
from .marks import read_marks

_LOADING = re.compile(r"\b(read_\w+|load\w*|open|genfromtxt|fetch_\w+|DictReader)\(")
_SETTING_UP = re.compile(r"\b(seed|set_option|filterwarnings|simplefilter|mount|upload|chdir"
                         r"|rcParams|set_printoptions|style\.use|sns\.set\w*|options\.\w+)\b")
_ASKS = r"(?i)\b(assign|store|save|set|create|define|make|load|read|call(ed)?|named?)\b[^.\n]*"
_HANDS_OVER = re.compile(r"(?i)\b(run (this|the)|given|provided?|below (is|are|holds|contains))\b")
_ONLY_TO_RUN = re.compile(r"(?i)\brun (this|the next|the following|the) cell\b[^.\n]*\W*$")
_PERSONAL = re.compile(r"NAME|(?i:(my|your|student)_?(name|id|number|email)|collaborators|netid)")
_OUTSIDE = re.compile(r"\b(input|time|perf_counter|now|today)\(")
_CHANCE = re.compile(r"\brandom\b|\b(sample|randint|choice|shuffle|train_test_split)\(")
_SEEDED = re.compile(r"seed\b|random_state|(default_rng|RandomState|Random)\(\w")
_SHOWING = {"print", "display", "head", "tail", "info", "len", "type", "round", "repr", "help"}


class Lesson:
    """`answers` are the statements that students write, or write a part of."""

    def __init__(self, name: str, data: bytes) -> None:
        self.document, self.cells = read_document(name, data), read_cells(name, data)
        self.source = source_of(python_name(name), joined(name, self.cells))
        self.marks = read_marks(self.cells, self.document["cells"])
        self.bodies: dict[Cell, list[ast.stmt]] = {cell: [] for cell in self.source.cells}
        for statement in self.source.tree.body:
            if cell := self.source.cell_at(statement.lineno):
                self.bodies[cell].append(statement)
        self._own = bound_names(self.source.tree.body)
        self._defined = {one.name for one in self.source.tree.body if isinstance(one, Definition)}
        self.is_marked = any(self.marks[cell.number].answer for cell in self.bodies)
        find = self._marked if self.is_marked else self._guessed
        self.answers = {cell: [one for one in find(cell) if not _is_personal(one)]
                        for cell in self.bodies}

    @cached_property
    def definitions(self) -> list[str]:
        """The functions and classes that students write. A helper of the solution's is not one."""
        return [*dict.fromkeys(name for cell in self.answers for name in self.asked(cell)
                               if name in self._defined)]

    @cached_property
    def variables(self) -> list[str]:
        """The variables that hold answers."""
        return [*dict.fromkeys(name for cell in self.answers for name in self.asked(cell)
                               if name not in self._defined and not self._varies(name))]

    @property
    def plot_cells(self) -> list[int]:
        """The numbers of the cells in which students plot."""
        return [cell.number for cell, some in self.answers.items() if any(map(is_plotting, some))]

    @property
    def left_free(self) -> Iterator[str]:
        """Sentences on the answers that no check can grade."""
        if idle := [str(cell.number) for cell, some in self.answers.items()
                    if some and not self.asked(cell) and cell.number not in self.plot_cells]:
            yield f"The work in cell {listing(idle, 30)}. To grade it, keep it in a variable."
        if varying := [name for cell in self.answers for name in self.asked(cell)
                       if name not in self._defined and self._varies(name)]:
            yield f"{listing(varying)}, which depends on typing, the clock, or chance with no seed."
        if broken := [str(cell.number) for cell in self.source.broken]:
            yield f"Cell {listing(broken)}, which Python cannot read."

    @property
    def notes(self) -> Iterator[str]:
        """Sentences on what was guessed."""
        given = sorted({name for cell, body in self.bodies.items() for one in body
                        if one not in self.answers[cell] for name in _assigned(one)})
        if given and not self.is_marked:
            yield (f"The starter gives the value of {listing(given, 30)}. If one of these is an "
                   "answer, end each line of each answer with # SOLUTION, and run `new` again.")

    def asked(self, cell: Cell) -> list[str]:
        """Return the names that a cell must leave right. Others are the solution's own means."""
        answers, marks = self.answers[cell], self.marks[cell.number]
        work = [one for one in answers if not is_plotting(one)]
        names = [name for name in dict.fromkeys(name for one in work for name in _assigned(one))
                 if name[0] != "_"]
        shown = {name for one in work for name in _assigned(one)  # the starter has these names
                 if self.is_marked and (at := one.lineno - cell.lines.start) not in marks.unprompted
                 and (at in marks.one_by_one or at not in marks.answer)}
        told = [name for name in names if name in shown or self._is_told(name, cell)]
        if told:
            return told + [name for name in names if name in self._defined and name not in told
                           and not self.is_marked and not self._only_serves(name, work)]
        if len(work) < len(answers):  # they only lead up to the plot
            names = [name for name in names if name in self._defined]
        results = [name for name in names if not self._only_serves(name, work)]
        if self.is_marked:
            results = results[-1:]
        changed = {name for one in work if not isinstance(one, Definition)
                   for name in changed_names([one])} & self._own
        return results or sorted(changed - set(names) if len(work) == len(answers) else ())

    def text_before(self, cell: Cell) -> str:
        """Return what students read for a cell: the text above it, and its opening comments."""
        parts = []
        for above in reversed(self.cells[:cell.number - 1]):
            if any(self._answers_by_number.get(above.number, ())):
                break
            marks = self.marks[above.number]
            if above.kind == "markdown" and not marks.answer | marks.staff_only:
                parts.append(above.text)
        opening = re.match(r"(\s*#.*\n)*", self.source.text_of(cell))
        return "\n".join([*parts[::-1], opening[0] if opening else ""])

    @cached_property
    def _answers_by_number(self) -> dict[int, list[ast.stmt]]:
        return {cell.number: some for cell, some in self.answers.items()}

    def _varies(self, name: str) -> bool:
        needed = reachable(self.source.tree, [name])
        code = "\n".join(ast.unparse(one) for one in self.source.tree.body
                         if needed & (bound_names([one]) | changed_names([one])))
        return bool(_OUTSIDE.search(code) or _CHANCE.search(code)
                    and not _SEEDED.search(self.source.text))

    def _is_told(self, name: str, cell: Cell) -> bool:
        """Say whether the instructor's text, or code that is not an answer, calls for a name."""
        word = re.escape(name)
        in_code = rf"`{word}(\(.*\))?`|\*\*{word}\*\*|(<code>|called |named |variable ){word}\b"
        if re.search(rf"\b{word}\b" if "_" in name else in_code, self.text_before(cell)):
            return True
        for other, body in self.bodies.items():
            for one in body if other.number >= cell.number else ():
                if one not in self.answers[other] and name in used_names([one]):
                    return self.is_marked or other != cell
                if other != cell and name in bound_names([one]):
                    return False
        return False

    def _only_serves(self, name: str, work: list[ast.stmt]) -> bool:
        """Say whether a name is a step on the way to another one of the same cell."""
        own = [one for one in work if name in _assigned(one) | changed_names([one])]
        if any(isinstance(one, Definition) and ast.get_docstring(one) for one in own):
            return False
        later = work[work.index(own[0]):] if name not in self._defined else work
        loops = [one for one in own if isinstance(one, ast.For | ast.While)]
        is_counter = any(isinstance(one, ast.While) and name in used_names([one.test])
                         for one in loops)
        return is_counter or any(
            name in used_names([one]) and _assigned(one) | changed_names([one]) for one in later
            if one not in own)

    def _marked(self, cell: Cell) -> list[ast.stmt]:
        lines = {cell.lines.start + at for at in self.marks[cell.number].answer}
        return [one for one in self.bodies[cell] if not lines.isdisjoint(span(one))]

    def _guessed(self, cell: Cell) -> list[ast.stmt]:
        body, text = self.bodies[cell], self.source.text_of(cell)
        above = self.cells[cell.number - 2].text if cell.number > 1 else ""
        asked = {name for name in bound_names(body) if not _HANDS_OVER.search(above)
                 and re.search(rf"{_ASKS}`{re.escape(name)}`", above)}
        if _ONLY_TO_RUN.search(above) and not re.search(_ASKS + "`", above):
            return []
        stands_alone = used_names(body).isdisjoint(self._own - bound_names(body))
        is_first = bound_names(body).isdisjoint(bound_names(
            one for one in self.source.tree.body if one.lineno < cell.lines.start))
        if (_LOADING.search(text) and stands_alone and is_first and not asked
                and not any(isinstance(one, Definition) or is_plotting(one) for one in body)
                and all(self._is_used_later(name, cell) for name in _assigned(_last_work(body)))):
            return []  # it loads the data, and tidies it
        return [one for one in body if _assigned(one) & asked or not self._is_given(one, cell)]

    def _is_given(self, statement: ast.stmt, cell: Cell) -> bool:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            return True
        if isinstance(statement, Definition) or is_plotting(statement):
            return False
        if isinstance(statement, ast.Expr):
            return bool(_SETTING_UP.search(ast.unparse(statement))) or self._only_shows(statement)
        if isinstance(statement, ast.Assert):
            return used_names([statement]) & self._own <= self._defined
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            return False
        names = _assigned(statement)
        if not names or _SETTING_UP.search(ast.unparse(statement)):
            return used_names([statement]).isdisjoint(self._own)
        others = [one for one in self.bodies[cell] if one is not statement]
        is_built_up = not names.isdisjoint(bound_names(others) | changed_names(
            one for one in others if not isinstance(one, Definition)))
        is_worked_out = isinstance(statement.value, ast.BinOp | ast.Lambda | Comprehension)
        return not (is_built_up or is_worked_out or used_names([statement]) & self._own) and any(
            names & used_names([one]) and not (isinstance(one, ast.Expr) and self._only_shows(one)
                                               and used_names([one]).isdisjoint(self._defined))
            for one in self.source.tree.body if one.lineno > statement.lineno)

    def _is_used_later(self, name: str, cell: Cell) -> bool:
        return name in used_names(one for one in self.source.tree.body
                                  if one.lineno >= cell.lines.stop)

    def _only_shows(self, statement: ast.Expr) -> bool:
        """Say whether a line shows a value or tries out a function, and works nothing out."""
        for node in ast.walk(statement):
            if isinstance(node, ast.Call):
                if getattr(node.func, "id", getattr(node.func, "attr", "")) not in (
                        _SHOWING | self._defined):
                    return False
            elif isinstance(node, ast.BinOp | ast.Subscript | ast.Compare | ast.comprehension):
                return False
        return True


def _is_personal(statement: ast.stmt) -> bool:
    """Say whether each student fills it in with something of their own, as `NAME = ""`."""
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant(value)):
            return value == "" or bool(_PERSONAL.fullmatch(name))
    return False


def _last_work(body: list[ast.stmt]) -> ast.stmt:
    return next((one for one in reversed(body) if _assigned(one)), ast.Pass())


def _assigned(statement: ast.stmt) -> set[str]:
    """Return the names that a statement gives a value to keep: not a loop's passing ones."""
    if isinstance(statement, ast.For | ast.While):
        return set()
    if isinstance(statement, ast.With | ast.If | ast.Try):
        inner = (node for node in ast.iter_child_nodes(statement) if isinstance(node, ast.stmt))
        return set().union(*map(_assigned, inner))
    return bound_names([statement])
