"""Writes checks.py, with what the docstrings promise as plain arguments."""

import ast
import json
import re
import textwrap
from collections.abc import Sequence
from typing import Any

from ....checks.solution.sized import has_sized_inputs
from ....feedback.text import listing
from ....search.task.stated import says
from ....search.task.target import docstring_of, names_in
from ....source.constructs.judge import in_words
from ....source.scopes import Definition, Function
from .answer_promises import questions_for, quoted_messages
from .attributes import named_attributes, owed_attributes
from .class_promises import PUBLIC_NAMES, class_facts, fixed_attributes, is_private
from .demands import Rule, bounds_its_work, demands_on
from .outline import Solution, summary
from .output_promises import frees_prompts, of_the_program, prints_unsaid
from .printed_words import free_messages
from .project import Project
from .promises import Promises, promises_of
from .shared_state import Group, groups_in

_POINTS, _PUBLIC, _WIDTH = 10, 3, 96
_HEAD = '''\
"""The rubric. A check's id is its name without `test_`; its title is its docstring."""

from gradescope_utils.autograder_utils.decorators import weight

from autograder import api
'''
_MEANINGS = {
    "changes": "must change its argument too",
    "may_change": "may change its argument, or leave it alone",
    "copies": "must make a copy that shares nothing with the original",
    "exact": "must match in every space",
    "any_order": "may give its items in any order",
}
_OF_A_PROGRAM = {"exit_status": "must end with the same status as yours",
                 "stderr": "must write the same to standard error as yours",
                 "any_order": "may print its lines in any order"}
_USUAL = {"printed": True, "prompts": True, "attributes": None}  # other arguments are empty


class Checks:
    """The checks, in order. `readings` and `left_free` tell the instructor what was decided."""

    def __init__(self, project: Project) -> None:
        self._texts: dict[str, str] = {}
        self.subjects: list[str] = []
        self.readings: list[str] = []
        self.left_free: list[str] = []
        self.constructs: dict[str, Rule] = {}
        solutions = project.solutions
        self._helpers = [name for one in solutions for name in one.helper_methods]
        self._attributes = owed_attributes(project)
        if project.has_notebook or all(one.loads_quietly for one in solutions) and any(
            one.definitions or one.variables for one in solutions
        ):
            loads = "are found and load" if solutions[1:] else "is found and loads"
            self._add("files", f"{listing(project.files)} {loads}.", "check_files", [], points=0)
        for solution in solutions:
            self._add_file(solution, is_alone=not solutions[1:])

    def _add_file(self, solution: Solution, is_alone: bool) -> None:
        self._solution = solution
        self._of_errors = {kind: named_attributes(kind, solution) for kind in solution.classes
                           if solution.is_error(kind)}
        self.readings += [f"{kind.name} must have these attributes: {listing(names)}."
                          for kind, names in self._of_errors.items() if names]
        groups = {one: group for group in groups_in(solution) for one in group.functions}
        for node in solution.graded:
            if isinstance(node, ast.ClassDef):
                self._add_class(node)
            elif node not in groups:
                self._add_function(node)
            elif node is groups[node].functions[0]:
                self._add_group(groups[node])
        for name in solution.variables:
            self.subjects.append(name)
            self._add(name, f"{name} has the right value.", "check_variable",
                      _arguments(f"{solution.module}.{name}"))
        if solution.lesson and (cells := solution.lesson.plot_cells):
            self.subjects.append("the plots")
            self._add("plots", "The plots show the right data and labels.", "check_plots",
                      [_literal(solution.module)], _POINTS * len(cells))
        if solution.has_program:
            self.subjects.append("the program" if is_alone else solution.file)
            said = of_the_program(solution)
            self.readings += [f"The program {_OF_A_PROGRAM[key]}." for key in said if said[key]]
            said["prompts"] = self._prompts_count(solution.telling)
            self._add("program" if is_alone else solution.module.replace("-", "_"),
                      f"{solution.file} works as described.", "check_script",
                      _arguments(solution.file, public=_PUBLIC, partial=True, **said,
                                 any_words=self._free(solution.telling, [solution.tree])),
                      first=self._demands(solution.tree))

    @property
    def text(self) -> str:
        """The whole file."""
        return _HEAD + "".join(f"\n\n{text}" for text in self._texts.values())

    def _add_function(self, node: Function) -> None:
        one, name = self._read(promises_of(node, self._solution, None), node.name), f"{node.name}()"
        more = {key: getattr(one, key) for key in ("raises", *_MEANINGS)}
        if prints_unsaid(node, self._solution):
            more["printed"] = False
            self.left_free.append(f"{node.name} prints, but its docstring does not say so. "
                                  "Students need not. To require it, take out `printed=`.")
        self._add_code(node.name, _title(name, node), [node], self._named(node),
                       **more, questions=self._questions(node, node.name))
        is_bounded = bounds_its_work(node)
        if is_bounded and has_sized_inputs(node):
            self.readings.append(f"The work of {node.name} must grow no faster than yours.")
            self._add(f"{node.name}_growth", f"{name} is quick on large inputs.", "check_growth",
                      [_literal(self._named(node))], _POINTS // 2,
                      f"student.needs({_literal([*self._texts][-1])})")
        elif is_bounded or says(r"binary.search|memoi[sz]", docstring_of(node)):
            self.left_free.append(f"How quick {node.name} is. To grade that, add a check that "
                                  f'calls api.check_growth(student, "{self._named(node)}").')

    def _add_class(self, node: ast.ClassDef) -> None:
        more = self._by_method(self._solution.methods(node), node)
        for name in fixed_attributes(node, self._solution):
            more["raises"][name] = ["AttributeError"]
            self.readings.append(f"{node.name}.{name} must raise AttributeError if it is set.")
        if is_private(node, self._solution):
            more["questions"]["__init__"] = [PUBLIC_NAMES]
            self.readings.append(f"{node.name} must have only private attributes.")
        self._tell_attributes(node)
        self._add_code(node.name, _title(node.name, node), [node], self._named(node), **more)

    def _add_group(self, group: Group) -> None:
        names = listing([f"{one.name}()" for one in group.functions], 30)
        self.readings.append(f"A global variable is changed, so one check calls {names} in turn.")
        self.readings += [f"The global variable {name} must match yours." for name in group.owed]
        self._add_code(group.functions[0].name, f"Several calls of {names} in a row.",
                       [*group.functions], [*map(self._named, group.functions)], group.owed,
                       **self._by_method(group.functions, None))

    def _named(self, node: Definition) -> str:
        return f"{self._solution.module}.{node.name}"

    def _by_method(self, methods: list[Function], kind: ast.ClassDef | None) -> dict[str, Any]:
        names = {one: f"{kind.name}.{one.name}" if kind else one.name for one in methods}
        found = [(one.name, self._read(promises_of(one, self._solution, kind), names[one]))
                 for one in methods]
        return {"raises": {name: one.raises for name, one in found if one.raises},
                **{key: [name for name, one in found if getattr(one, key)] for key in _MEANINGS},
                "exact": any(one.exact for _, one in found),
                "questions": {one.name: asked for one in methods
                              if (asked := self._questions(one, names[one]))}}

    def _questions(self, function: Function, name: str) -> list[str]:
        asked = questions_for(function, self._solution)
        self.readings += [f"{name} {meaning}." for meaning in asked.values()]
        return [*asked]

    def _add_code(
        self, name: str, title: str, nodes: list[Definition], of: str | list[str],
        variables: Sequence[str] = (), **more: Any,
    ) -> None:
        """Add the check of a function, a class, or functions that share `variables`."""
        solution, attributes = self._solution, self._attributes
        raised = [each for kind, each in self._of_errors.items()
                  if any(kind.name in names_in(node) for node in nodes)]
        listed = [*variables, *(word for each in raised for word in each)]
        if listed or any(map(solution.uses_objects, nodes)) and not all(
            owed for each in attributes.values() for owed in each.values()
        ):
            more["attributes"] = list(dict.fromkeys([*listed, *(
                word for each in attributes.values() for word in each if each[word])]))
        more["helpers"] = self._helpers * any(map(solution.uses_objects, nodes))
        more["prompts"] = self._prompts_count(nodes)
        more["any_words"] = self._free(nodes, nodes)
        more["messages"] = [one for node in nodes for one in quoted_messages(node, solution)]
        self.readings += [f"Where {name} raises an error with the message {text!r}, students' "
                          "must have the same." for text in more["messages"]]
        facts = dict(one for node in nodes for one in class_facts(node, solution))
        self.readings += facts.values()
        self.subjects += [node.name for node in nodes]
        is_function = isinstance(of, str) and isinstance(nodes[0], Function)
        self._add(name, title, "check_function" if is_function else "check_class",
                  _arguments(of, public=_PUBLIC, partial=True, **more, add=[*facts]),
                  _POINTS * len(nodes), self._demands(*nodes))

    def _prompts_count(self, nodes: Sequence[Definition]) -> bool:
        is_free = frees_prompts(nodes, self._solution)
        self.readings += ["Students may word each prompt as they like."] * is_free
        return not is_free

    def _free(self, nodes: Sequence[Definition], tops: Sequence[ast.AST]) -> list[str]:
        found = free_messages(nodes, tops, self._solution)
        self.readings += [f"Students may print {text!r} in their own words." for text in found]
        return found

    def _demands(self, *nodes: Definition | ast.Module) -> str:
        """Note how some code must be written, and return the line that checks it."""
        rules = {name: rule for node in nodes
                 for name, rule in demands_on(node, self._solution).items()}
        self.constructs |= rules
        self.readings += [f"{one} If that is broken, its check earns 0." for one in in_words(rules)]
        return f"api.check_constructs(student, {', '.join(map(_literal, rules))})" * bool(rules)

    def _read(self, promises: Promises, name: str) -> Promises:
        owed = ["must end the program where yours does" if error == "SystemExit" else
                "must raise an error of any class where yours does" if error == "Exception" else
                f"must raise {error} where yours does" for error in promises.raises]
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
        attributes = self._attributes[kind.name]
        if owed := [name for name in attributes if attributes[name]]:
            self.readings.append(f"{kind.name} must have these attributes: {listing(owed, 30)}.")
        if free := [name for name in attributes if not attributes[name]]:
            self.left_free.append(
                f"No docstring names these attributes of {kind.name}, so students need not have "
                f"them: {listing(free, 30)}. To require one, add it to `attributes=` in checks.py.")

    def _add(
        self, name: str, title: str, check: str, arguments: list[str], points: int = _POINTS,
        first: str = "",
    ) -> None:
        """Add a check that runs the line `first`, and then `api.<check>(student, *arguments)`."""
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        while name in self._texts:
            name += "_too"
        call = f"api.{check}({', '.join(['student', *arguments])})"
        if len(call) > _WIDTH:
            rows = [", ".join(["student", *arguments[:3]]), *arguments[3:]]
            call = f"api.{check}(\n" + "".join(f"    {row},\n" for row in rows) + ")"
        title = title.replace("\\", "\\\\").replace('"', "'")
        body = textwrap.indent("\n".join(filter(None, [f'"""{title}"""', first, call])), "    ")
        self._texts[name] = f"@weight({points})\ndef test_{name}(student):\n{body}\n"


def _title(name: str, node: Definition) -> str:
    title = f"{name}: {summary(node)}"
    return title if summary(node) and len(title) < 90 else f"{name} works as described."


def _arguments(of: object, **more: object) -> list[str]:
    """Those that are as usual are left out."""
    return [_literal(of), *(f"{key}={_literal(value)}" for key, value in more.items()
                            if (value != _USUAL[key] if key in _USUAL else value))]


def _literal(value: object) -> str:
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
