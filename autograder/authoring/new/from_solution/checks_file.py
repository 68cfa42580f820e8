"""Writes checks.py, with what the docstrings promise as plain arguments."""

import ast
import json
import re
import textwrap

from ....feedback.text import listing
from ....source.scopes import Definition
from .attributes import attributes_of
from .outline import Solution, summary
from .promises import Promises, promises_of

_POINTS, _PUBLIC, _WIDTH = 10, 3, 96
_HEAD = '''\
"""The rubric. A check's id is its name without `test_`; its title is its docstring."""

from gradescope_utils.autograder_utils.decorators import weight

from autograder import api
'''
_MEANINGS = {
    "changes": "must change its argument too",
    "may_change": "may change its argument, or leave it alone",
    "copies": "must return a copy that shares nothing with the original",
    "exact": "must match in every space",
    "any_order": "may return its items in any order",
}


class Checks:
    """The checks, in order. `readings` and `left_free` tell the instructor what was decided."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._texts: dict[str, str] = {}
        self.subjects: list[str] = []
        self.readings: list[str] = []
        self.left_free: list[str] = []
        self._attributes = {kind: attributes_of(kind, solution) for kind in solution.classes
                            if not solution.is_error(kind)}
        if solution.lesson or solution.loads_quietly and solution.definitions:
            self._add("files", f"{solution.file} is found and loads.", "check_files", [], points=0)
        for node in solution.graded:
            self._add_definition(node)
        for name in solution.lesson.variables if solution.lesson else ():
            self.add(name, name, f"{name} has the right value.", "check_variable",
                     f"{solution.module}.{name}")
        if solution.lesson and (cells := solution.lesson.plot_cells):
            self.subjects.append("the plots")
            self._add("plots", "The plots show the right data and labels.", "check_plots",
                      [_literal(solution.module)], _POINTS * len(cells))
        if solution.has_program:
            self.add("program", "the program", f"{solution.file} works as described.",
                     "check_script", solution.file, public=_PUBLIC, partial=True)

    @property
    def text(self) -> str:
        """The whole file."""
        return _HEAD + "".join(f"\n\n{text}" for text in self._texts.values())

    def add(self, name: str, subject: str, title: str, check: str, of: str, **more: object) -> None:
        """Add a check that calls `api.<check>(student, of, **more)`. Empty values are left out."""
        self.subjects.append(subject)
        self._add(name, title, check, [
            _literal(of), *(f"{key}={_literal(value)}" for key, value in more.items()
                            if value or key == "attributes" and value is not None)])

    def _add_definition(self, node: Definition) -> None:
        solution = self._solution
        more: dict[str, object]
        if isinstance(node, ast.ClassDef):
            found = [(one.name, self._read(promises_of(one, solution, node), node.name, one.name))
                     for one in solution.methods(node)]
            more = {"raises": {name: one.raises for name, one in found if one.raises},
                    **{key: [name for name, one in found if getattr(one, key)]
                       for key in _MEANINGS},
                    "exact": any(one.exact for _, one in found)}
            self._tell_attributes(node)
        else:
            one = self._read(promises_of(node, solution, None), node.name)
            more = {key: getattr(one, key) for key in ("raises", *_MEANINGS)}
        if not all(owed for each in self._attributes.values() for owed in each.values()) and (
            solution.uses_objects(node)
        ):
            more["attributes"] = list(dict.fromkeys(
                name for each in self._attributes.values() for name in each if each[name]))
        is_class = isinstance(node, ast.ClassDef)
        name = node.name + "()" * (not is_class)
        title = f"{name}: {summary(node)}"
        self.add(node.name, node.name,
                 title if summary(node) and len(title) < 90 else f"{name} works as described.",
                 "check_class" if is_class else "check_function", f"{solution.module}.{node.name}",
                 public=_PUBLIC, partial=True, **more)

    def _read(self, promises: Promises, *names: str) -> Promises:
        name = ".".join(names)
        owed = [f"must raise {error} where yours does" for error in promises.raises]
        owed += [meaning for key, meaning in _MEANINGS.items() if getattr(promises, key)]
        self.readings += [f"{name} {meaning}." for meaning in owed]
        if promises.changes_unsaid:
            self.left_free.append(
                f"{name} seems to change an argument, but its docstring does not say so. Students "
                "need not. To require the change, say it there and in `changes=`.")
        if promises.sorts_unsaid:
            self.left_free.append(
                f"{name} sorts its answer, but its docstring does not say so. Students need not. "
                "To require the order, say it there and take out `any_order=`.")
        if promises.unnamed:
            self.left_free.append(
                f"The docstring of {name} does not name {listing(promises.unnamed)}, so input that "
                "raises it is never tried. To require the error, name it there and in `raises=`.")
        return promises

    def _tell_attributes(self, kind: ast.ClassDef) -> None:
        attributes = self._attributes[kind]
        if owed := [name for name in attributes if attributes[name]]:
            self.readings.append(f"{kind.name} must have these attributes: {listing(owed, 30)}.")
        if free := [name for name in attributes if not attributes[name]]:
            self.left_free.append(
                f"No docstring names these attributes of {kind.name}, so students need not have "
                f"them: {listing(free, 30)}. To require one, add it to `attributes=` in checks.py.")

    def _add(
        self, name: str, title: str, check: str, arguments: list[str], points: int = _POINTS
    ) -> None:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        while name in self._texts:
            name += "_too"
        call = f"api.{check}({', '.join(['student', *arguments])})"
        if len(call) > _WIDTH:
            rows = [", ".join(["student", *arguments[:3]]), *arguments[3:]]
            call = f"api.{check}(\n" + "".join(f"    {row},\n" for row in rows) + ")"
        title = title.replace("\\", "\\\\").replace('"', "'")
        body = textwrap.indent(f'"""{title}"""\n{call}', "    ")
        self._texts[name] = f"@weight({points})\ndef test_{name}(student):\n{body}\n"


def _literal(value: object) -> str:
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
