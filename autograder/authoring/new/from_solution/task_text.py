"""Writes the first draft of starter/README.md."""

import ast
import copy
import math
import re
from collections.abc import Iterable, Iterator

from ....search.moments import reads_the_clock
from ....source.scopes import Function
from ...build.handout_files import RUBRIC, SAMPLE_RUNS
from .outline import Solution, summary
from .output_promises import frees_prompts
from .project import Project
from .promises import may_take_a_collection

_INSTALLING = "Before you start, run `python -m pip install -r requirements.txt`."
_CLOCK = ("Get today's date or the time from `datetime` or `time`. Do not type it into your code: "
          "the grader tries other days.")
_PROVIDED = "Your code may import {}. Do not change that code: the grader has its own copy."
_ARGUMENTS = ("Do not change a list, a dictionary or a set that is passed to your code, unless the "
              "task says to.")


def readme(title: str, project: Project, to_upload: list[str], values: list[str]) -> str:
    """Return Markdown. `values` are lines such as RATE = 0.2."""
    solutions = project.solutions
    nodes = [node for one in solutions for node in one.source.nodes]
    parts = [f"# {title}", _INSTALLING * bool(project.packages)]
    for one in solutions:
        parts += [f"## {one.file}" * bool(solutions[1:]), *_task(one)]
    parts += [SAMPLE_RUNS * any(one.has_program for one in solutions),
              _PROVIDED.format(_in_code(project.provided)) * bool(project.provided),
              _CLOCK * reads_the_clock(nodes)]
    parts += {f"Use {one.value} for pi.": None for one in nodes
              if isinstance(one, ast.Constant) and type(one.value) is float
              and 3.139 < one.value < 3.143 and one.value != math.pi}
    if values:
        parts += ["## The values to use", "\n".join(["```text", *values, "```"])]
    if texts := {text for one in solutions if not one.source.is_notebook
                 for text in [*_printed_texts(one), *_returned_texts(one)]}:
        parts += ["## The words to use", "`...` stands for a value.",
                  "\n".join(["```text", *sorted(texts), "```"])]
    parts += ["## Handing in", "To check your work, run `python check.py`. "
              f"Then upload {_in_code(to_upload)} to Gradescope.", "## Rubric", RUBRIC]
    return "\n\n".join(filter(None, parts)) + "\n"


def _in_code(files: Iterable[str]) -> str:
    return ", ".join(f"`{one}`" for one in files)


def _task(solution: Solution) -> Iterator[str]:
    # Its examples stay in the docstring: here they would run without the module's names.
    yield (ast.get_docstring(solution.tree) or "").partition(">>>")[0].strip()
    if solution.source.is_notebook:
        yield f"Open `{solution.file}`, and complete its cells."
    elif solution.graded:
        yield f"Complete these in `{solution.file}`. Keep their names and parameters."
        yield "\n".join(f"- `{node.name}`: {summary(node)}".removesuffix(": ")
                        for node in solution.graded)
        yield _ARGUMENTS * any(may_take_a_collection(one) for node in solution.graded
                               for one in ast.walk(node) if isinstance(one, Function))
    if solution.has_program:
        yield (f"Write the program in `{solution.file}`. What it prints must match in every word "
               "and capital letter."
               + " Only the prompts are up to you." * frees_prompts(solution.functions, solution))


def _printed_texts(solution: Solution) -> Iterator[str]:
    """Yield each prompt and message. No sample run shows them all, and none can be guessed."""
    constants = solution.constants(solution.tree)
    for top in [solution.tree] if solution.has_program else solution.graded:
        for node in ast.walk(top):
            match node:
                case ast.Call(ast.Name("print" | "input"), [_, *_]):
                    args = [constants.visit(copy.deepcopy(one)) for one in node.args]
                    yield from (text for text in map(str.strip, _wordings(args))
                                if any(map(str.isalpha, text)))


def _returned_texts(solution: Solution) -> Iterator[str]:
    """Yield each text that is an answer, unless a docstring has all its words."""
    known = set(re.findall(r"\w+", solution.docstrings))
    for node in (one for top in solution.graded for one in ast.walk(top)):
        if isinstance(node, ast.Return) and node.value:
            yield from (text.strip() for text in _wordings([node.value])
                        if not known.issuperset(re.findall(r"[^\W\d]+", text)))


def _wordings(parts: list[ast.expr], between: str = " ") -> list[str]:
    texts = [""]
    for at, part in enumerate(parts):
        match part:
            case ast.Constant(str(text)):
                forms = [text]
            case ast.JoinedStr(values):
                forms = _wordings(values, "")
            case ast.BinOp(left, ast.Add(), right):
                forms = _wordings([left, right], "")
            case ast.IfExp(_, one, other) | ast.FormattedValue(ast.IfExp(_, one, other)):
                forms = _wordings([one]) + _wordings([other])
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
                forms = [re.sub(r"\{[^{}]*\}", "...", text)]
            case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
                forms = [re.sub(r"%[-+ ]?[\d.]*[dfsg]", "...", text).replace("%%", "%")]
            case _:
                forms = ["..."]
        texts = [text + between * bool(at) + form for text in texts for form in forms][:8]
    return texts
