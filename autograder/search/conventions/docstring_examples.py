"""The examples in the solution's docstrings, as lines and as cases."""

import ast
import doctest
import re
from collections.abc import Iterator

from ...cases.case import Case
from ...cases.observation import Observation
from ...cases.step import step_of
from ...cases.values import written
from ...source.scopes import Definition, Function, bound_names
from ..task.constants import Inliner
from ..task.target import Program, docstring_of, name_of, names_in, returned_function
from .shown import arguments_in, calls_in, is_on_values


def example_lines(program: Program, with_errors: bool = False) -> Iterator[list[str]]:
    """Yield the lines of each docstring of the file that names the target."""
    name, target = program.task.name.partition(".")[0], program.target
    if isinstance(target, Function) and name == target.name and (
        len(target.args.args) - len(target.args.defaults) == 1
    ):
        yield from ([f"{name}({one})"] for one in arguments_in(docstring_of(target)))
    for node in program.sources[program.task.module].nodes:
        if isinstance(node, Definition | ast.Module) and (
            name in (text := ast.get_docstring(node) or "")
            or target and program.owners.get(node) is target
        ):
            yield _statements(text, with_errors, Inliner(program.modules))
            yield from ([call] for call in calls_in(text, name) if program.task.kind == "function")


def docstring_cases(program: Program, with_errors: bool) -> Iterator[Case]:
    """Yield each example that calls the target, with the lines before it that it may need."""
    task = program.task
    defined = set(program.definitions) if task.kind != "script" else set()
    name = task.name.partition(".")[0]
    makes_function = bool(program.target and returned_function(program.target))

    class Qualifier(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:  # noqa: N802
            return ast.Attribute(ast.Name(task.module), node.id) if node.id in defined else node

    examples = [*example_lines(program, with_errors)] if defined else []
    for lines in examples:
        imports, before, called = [f"import {task.module}"], list[str](), [name]
        for line in (*_missing_object(lines, examples, program), *lines):
            step = ast.unparse(Qualifier().visit(ast.parse(line)))
            if line.startswith(("import ", "from ")):
                imports += [line] * (line.split()[1] != task.module)
            elif "\n" in step:
                break
            elif task.kind == "class" or not re.search(rf"\b({'|'.join(called)})\(", step):
                before.append(step)
            elif makes_function and (made := step_of(step).name):
                before.append(step)
                called.append(made)
            else:
                used = set(re.findall(r"\w+", step))
                needs = any(one.partition(" = ")[0] in used for one in before)
                yield Case((*before * needs, step), tuple(dict.fromkeys(imports)))
                before += [step] * (needs and makes_function)  # which may remember its calls
        if task.kind == "class" and any(f".{name}" in step for step in before):
            yield Case(tuple(before), tuple(dict.fromkeys(imports)))


def _missing_object(lines: list[str], examples: list[list[str]], program: Program) -> list[str]:
    """Return the line that makes the object which a method's example takes for granted."""
    kind, tree = program.target, ast.parse("\n".join(lines))
    if not isinstance(kind, ast.ClassDef) or program.task.functions or kind.name in names_in(tree):
        return []
    used = {one.value.id for one in ast.walk(tree) if isinstance(one, ast.Attribute)
            and isinstance(one.value, ast.Name) and one.attr in program.members(kind)}
    made = [ast.unparse(one) for one in ast.walk(ast.parse("\n".join(sum(examples, []))))
            if isinstance(one, ast.Call) and name_of(one) == kind.name and is_on_values(one)]
    start = program.methods(kind).get("__init__")
    made += [f"{kind.name}()"] * (not start or len(start.args.args) - len(start.args.defaults) < 2)
    free = used - bound_names(tree.body) - program.definitions.keys()
    return [f"{name} = {call}" for name in free for call in made[:len(free) == 1]]


def is_about_the_target(case: Case, program: Program) -> bool:
    """Another task's fault must not cost points here, and students lack our private names."""
    named = re.findall(rf"\b{re.escape(program.task.module)}\.(\w+)", " ".join(case.steps))
    return all(name == program.task.name or name[0] != "_" and (
        program.definitions.get(name) in (None, *program.loaded)) for name in named)


def shows_the_answer(program: Program, seen: Observation) -> bool:
    """Say whether a docstring has all that an example gave, in any spacing and any quotes."""
    def bare(text: str) -> str:
        return re.sub(r"""[\s"']""", "", text)

    return all(bare(text) in bare(program.text) for one in seen.effects for text in (
        one.printed, written(one.value) * (one.returned not in ("null", *one.objects.values()))))


def _statements(docstring: str, with_errors: bool, inliner: Inliner) -> list[str]:
    try:
        examples = doctest.DocTestParser().get_examples(docstring)
        return [ast.unparse(inliner.visit(node)) for one in examples
                if with_errors or not one.exc_msg for node in ast.parse(one.source).body]
    except (ValueError, SyntaxError):
        return []
