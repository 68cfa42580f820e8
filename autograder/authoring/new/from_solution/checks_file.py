"""Writes checks.py."""

import ast
import re
import textwrap

from ....source.scopes import Definition, Function
from .outline import Solution, documented_inputs, summary
from .scenes import Scenes

_POINTS, _PUBLIC = 10, 2
_HEAD = '''\
"""The rubric. A check's id is its name without `test_`; its title is its docstring."""

{pytest}from gradescope_utils.autograder_utils.decorators import weight

from autograder import api
'''


class Checks:
    """The checks, in order. `to_fill_in` says, by id, what each unfinished one needs."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._texts: dict[str, str] = {}
        self._subjects: dict[str, tuple[str, str]] = {}  # by id: the same one again replaces it
        self.to_fill_in: dict[str, str] = {}
        self.examples: list[str] = []  # doctests for the README
        if solution.loads_quietly and (solution.functions or solution.classes):
            self._add("files", f"{solution.file} is found and loads.",
                      ["api.check_files(student)"], points=0)

    @property
    def text(self) -> str:
        """The whole file."""
        body = "".join(f"\n\n{text}" for text in self._texts.values())
        return _HEAD.format(pytest="import pytest\n" * ("pytest." in body)) + body

    @property
    def any_ready(self) -> bool:
        """Whether some check with points needs nothing more."""
        return bool(self._texts.keys() - self.to_fill_in.keys() - {"files"})

    def add_function(self, function: Function, only_documented: bool = False) -> str:
        """Compare a function with the solution's. Return the check's id."""
        name = f"{self._solution.module}.{function.name}"
        lines = [f'api.check_function(student, "{name}", public={_PUBLIC})']
        if examples := documented_inputs(function):
            lines += ["# The calls in its docstring:", f'api.check_function(student, "{name}", [',
                      *(f"    {one}," for one in examples), "])"]
        if only_documented:
            lines = ["# Students see all of these. Add calls of your own.", *lines[2:]]
        args = function.args.posonlyargs + function.args.args
        required = args[:len(args) - len(function.args.defaults)]
        advice = ""
        if bare := [arg.arg for arg in required if not arg.annotation]:
            row = ", ".join(arg.arg for arg in required) + "," * (len(required) == 1)
            advice = (
                f"In solution/{self._solution.file}, annotate {' and '.join(bare)} of "
                f"{function.name}, as in `{bare[0]}: int` or `{bare[0]}: list[str]`. Or list the "
                f'calls to try: api.check_function(student, "{name}", [({row}), ({row})]).')
        return self._add(function.name, _title(function), lines, advice)

    def add_scenes(self, node: Definition, scenes: Scenes) -> None:
        """Replay recorded calls, or leave a place for the instructor's."""
        load = f'module = student.module("{self._solution.module}")'
        lines = ["# These answers came from the solution. Add your own calls, such as edge cases.",
                 load, *scenes.lines]
        self.examples += scenes.examples
        own = {kind.name for kind in self._solution.classes}
        for name, error in self._solution.raises(node).items():
            lines += [f"# The `raise` in {name} is not graded. To grade it, complete this:",
                      f"# with pytest.raises({'module.' * (error in own)}{error}):",
                      f"#     ...  # a call of {name} that must be refused"]
        if scenes.lines and not scenes.unannotated:
            self._add(node.name, _title(node), lines)
            return
        advice = (f"Write calls that try {', '.join(scenes.unannotated) or node.name}, and assert "
                  "what comes of them.")
        reason = f"Fill in the check of {node.name} in checks.py. {advice} Then delete its `raise`."
        example = (f"it = module.{node.name}(...); assert it.method(...) == ..."
                   if isinstance(node, ast.ClassDef) else f"assert module.{node.name}(...) == ...")
        self._add(node.name, _title(node), [
            *(lines if scenes.lines else [load, f"# {example}", *lines[2:]]),
            "raise api.NotRun(",
            *(f"    {part!r}" for part in textwrap.wrap(reason, 80, drop_whitespace=False)), ")",
        ], f"{advice} Then delete its `raise`.")

    def add_program(self, optional: bool) -> None:
        """Compare the whole program with the solution's."""
        file, reads = self._solution.file, self._solution.reads_input
        advice = ("List what is typed in each run of the program, with \\n after each line, as in "
                  f'api.check_script(student, "{file}", ["Ada\\n3\\n", "Bo\\n0\\n"], public=1).')
        lines = [f'api.check_script(student, "{file}", [{"" if reads else chr(34) * 2}], public=1)']
        name = self._add("program", f"{file} prints the right output.", lines, advice * reads)
        if optional:
            del self.to_fill_in[name]
            self._texts[name] = "# To grade the whole program too, uncomment this check.\n" + (
                textwrap.indent(self._texts[name], "# "))

    def _add(
        self, name: str, title: str, lines: list[str], advice: str = "", points: int = _POINTS
    ) -> str:
        subject, name = (name, title), re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        while self._subjects.setdefault(name, subject) != subject:
            name += "_too"
        if advice:
            self.to_fill_in[name] = advice
            lines = [*(f"# {line}" for line in textwrap.wrap(f"To fill in: {advice}", 90)), *lines]
        title = title.replace("\\", "\\\\").replace('"', "'")
        body = textwrap.indent("\n".join([f'"""{title}"""', *lines]), "    ")
        self._texts[name] = f"@weight({points})\ndef test_{name}(student):\n{body}\n"
        return name


def _title(node: Definition) -> str:
    name = node.name + "()" * (not isinstance(node, ast.ClassDef))
    title = f"{name}: {summary(node)}"
    return title if summary(node) and len(title) < 90 else f"{name} works as described."
