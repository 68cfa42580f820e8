"""Puts the assignment together, tries it on its solution, and says what is left to do."""

import ast
import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from ....feedback.text import listing
from ....grader import Grader
from ....model.assignment import load_assignment
from ....model.errors import AssignmentError
from ....model.upload import Upload
from ....sandbox.host.sandbox import Sandbox
from ....source.scopes import Definition, Function
from ...shell import quoted
from ..folder import write_files
from . import scenes
from .checks_file import Checks
from .outline import Solution, documented_inputs, summary
from .starter import Starter

_SETTINGS = """\
title = {title}
functions = {functions}

[files]
{files}

[limits]
seconds = 5   # for each check

[setup]
python = "3.13"
{setup}
[points]
# check id = points, in place of the check's @weight

[visibility]
# check id = "after_due_date"

# To require or forbid a way of writing the code, add a check that calls
# api.check_constructs(student), and for example:
# [constructs."*"]
# forbid = ["sorted", ".sort", "import"]
"""
_README = """\
# {title}

{task}

Upload `{file}` to Gradescope.

To check your work, run `python -m pip install -r requirements.txt` once, then `python check.py`.

## Rubric

{{{{ rubric }}}}
"""


def from_solution(path: Path, folder: Path) -> None:
    """Fill the empty `folder` with an assignment whose solution is the file at `path`."""
    solution, title = Solution(path), folder.resolve().name
    classes = [kind for kind in solution.classes
               if any(isinstance(node, Function) for node in kind.body)]
    if not (solution.functions or classes or solution.is_program):
        raise AssignmentError(
            f"{path} has nothing to grade: no function or class whose name begins with a letter, "
            "and no program that prints.")
    packages = solution.packages()
    checks = Checks(solution)
    write_files(folder, {
        **solution.data, **{f"solution/{name}": data for name, data in solution.files.items()},
        "assignment.toml": _settings(title, solution, list(packages)).encode(), "checks.py": b"",
    })
    compared, notes = _add_checks(checks, solution, [*solution.functions, *classes], folder)
    has_program = solution.is_program and (
        not checks.any_ready if solution.reads_input else not (solution.functions or classes))
    if has_program or solution.is_program and solution.reads_input:
        checks.add_program(optional=not has_program)
    starter = Starter(solution, has_program)
    write_files(folder, {
        "checks.py": checks.text.encode(), f"starter/{solution.file}": starter.text.encode(),
        "starter/README.md": _readme(title, solution, has_program, checks.examples).encode(),
    })
    absent = [name for name, installed in packages.items() if not installed]
    obstacles, warnings = ({}, []) if absent else _obstacles(folder, checks)
    if stuck := [node for name, node in compared.items()
                 if name in obstacles and documented_inputs(node)]:
        for node in stuck:
            checks.add_function(node, only_documented=True)
        obstacles, warnings = _obstacles(folder, checks)
        notes.append("Tried only on the calls in the docstring, which students can see: "
                     f"{listing([node.name for node in stuck])}. Add inputs in checks.py.")
    if len(stuck) < len(compared):
        notes.append("Annotations allow any input that the solution does not refuse. If a function "
                     "expects more, such as a sorted list, make it raise ValueError for the rest.")
    left = [f"checks.py, test_{name}: {advice}"
            for name, advice in {**checks.to_fill_in, **obstacles}.items()]
    if absent:
        left.append("Install what the solution imports, and check these names under [setup] in "
                    f"assignment.toml: pip install {quoted(*absent)}")
    graded = [node.name for node in [*solution.functions, *classes]] + ["the program"] * has_program
    print(f"Made {folder}, with a check for {listing(graded, 30)}.")
    print(f"Students upload {solution.file}." + (
        "" if solution.file == path.name else f" They could not use the name {path.name}."))
    _print_list("Good to know:", [*warnings, *notes, *_notes(solution, starter, has_program)])
    _print_list("Left to fill in:", left)
    print("\nStudents get starter/. Describe the task in starter/README.md, then run:")
    print(f"  autograder build --assignment {quoted(folder.as_posix())}")


def _add_checks(
    checks: Checks, solution: Solution, nodes: list[Definition], folder: Path
) -> tuple[dict[str, Function], list[str]]:
    """Add a check for each function and class. Return the compared functions by id, and notes."""
    compared, notes = {}, []
    sandbox = Sandbox(load_assignment(folder))
    try:
        for node in sorted(nodes, key=lambda node: node.lineno):
            if isinstance(node, Function) and not scenes.takes_objects(node, solution):
                compared[checks.add_function(node)] = node
                continue
            checks.add_scenes(node, recorded := scenes.record(node, solution, sandbox))
            if recorded.lines and not recorded.unannotated:
                notes.append(f"The check of {node.name} tries only a few calls. Add your own." + (
                    f" It does not test {listing(recorded.unchecked)}." * bool(recorded.unchecked)))
            if not recorded.examples:
                notes.append(f"check.py does not try {node.name}. Add `>>>` examples of it to "
                             "starter/README.md.")
            if raising := list(solution.raises(node)):
                notes.append(f"The `raise` in {listing(raising, 30)} is not graded: a student who "
                             "leaves it out loses nothing. To grade it, complete the "
                             "`with pytest.raises(...)` comment in checks.py.")
    finally:
        sandbox.close()
    return compared, notes


def _obstacles(folder: Path, checks: Checks) -> tuple[dict[str, str], list[str]]:
    """Grade the solution. Return by id what keeps a finished check from passing, and warnings."""
    write_files(folder, {"checks.py": checks.text.encode()})
    with Grader(assignment := load_assignment(folder)) as grader:
        outcomes = grader.checker.grade(Upload(assignment.solution)).outcomes
    obstacles = {
        one.check.id: one.trace.rpartition("GraderFault: ")[2].strip() or one.message
        for one in outcomes if one.status != "passed" and one.check.id not in checks.to_fill_in}
    remarks = assignment.prepared.remarks.values()
    return obstacles, [remark for remark in remarks if remark.startswith("Warning")]


def _notes(solution: Solution, starter: Starter, has_program: bool) -> Iterator[str]:
    if solution.unchecked and not has_program:
        yield f"Not graded, and not in the starter: {listing(solution.unchecked)}."
    if has_program:
        yield "Students must print exactly the same, prompts included. Show them a sample run."
    elif solution.is_program and solution.reads_input:
        yield "The main program is not graded. checks.py has a check for it to uncomment."
    if solution.functions and solution.reads_input and not solution.loads_quietly:
        yield ("A function is graded only if it is defined before the program asks for input. "
               'Put the main program last, under `if __name__ == "__main__":`.')
    if solution.imported & {"turtle", "tkinter", "matplotlib", "pygame"}:
        yield "What it draws is not graded, only what it prints or returns."
    if has_program and solution.uses("*", {".argv", ".parse_args"}):
        yield "check_script passes no command-line arguments. student.run_script does."
    if starter.left_out:
        yield (f"Not in the starter: {listing(starter.left_out)}. Copy in any that students need, "
               "or give their values in the README.")
    if bare := [node.name for node in solution.functions if not ast.get_docstring(node)]:
        yield f"No docstring tells students what these do: {listing(bare)}."
    if solution.helpers:
        yield f"The solution imports {listing(list(solution.helpers))}, which students do not get."
    if solution.data:
        yield (f"{listing(list(solution.data))} will lie beside the students' code during grading. "
               "Copy into starter/ what they should have too.")


def _print_list(heading: str, items: list[str]) -> None:
    if items:
        print(f"\n{heading}")
    for item in items:
        print("  - " + textwrap.indent(item, "    ").lstrip())


def _settings(title: str, solution: Solution, packages: list[str]) -> str:
    def lines(**lists: list[str]) -> str:
        return "".join(f"{key} = {_toml(names)}\n" for key, names in lists.items() if names)

    files = lines(required=[solution.file], optional=list(solution.helpers),
                  data=list(solution.data))
    return _SETTINGS.format(title=_toml(title), files=files.rstrip(), setup=lines(pip=packages),
                            functions=_toml([node.name for node in solution.functions]))


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _readme(title: str, solution: Solution, has_program: bool, examples: list[str]) -> str:
    # Its examples stay in the docstring: here they would run without the module's names.
    parts = [(ast.get_docstring(solution.tree) or "").partition(">>>")[0].strip()]
    if nodes := sorted([*solution.functions, *solution.classes], key=lambda node: node.lineno):
        parts.append(f"Complete these in `{solution.file}`. Keep their names and parameters.")
        parts.append("\n".join(f"- `{node.name}`: {summary(node)}".removesuffix(": ")
                               for node in nodes))
    if examples:
        parts.append("\n".join(["```python", f">>> import {solution.module}", *examples, "\n```"]))
    if has_program:
        parts.append(f"Write the program in `{solution.file}`. Its output must match exactly, "
                     "with every prompt, space and capital letter.")
    return _README.format(title=title, task="\n\n".join(filter(None, parts)), file=solution.file)
