"""Writes the first draft of starter/README.md."""

import ast
import math
import re
from collections.abc import Iterable, Iterator, Sequence

from ....search.values.moments import reads_the_clock
from ....source.scopes import Function
from ...build.handout_files import RUBRIC, SAMPLE_RUNS
from .outline import Solution, summary
from .output_promises import frees_prompts
from .printed_words import free_messages, printed_texts, wordings
from .project import Project
from .promises import may_take_a_collection

_INSTALLING = "Before you start, run `python -m pip install -r requirements.txt`."
_CLOCK = ("Get today's date or the time from `datetime` or `time`. Do not type it into your code: "
          "the grader tries other days.")
_PROVIDED = "Your code may import {}. Do not change that code: the grader has its own copy."
_OWN_WORDS = "Where the task leaves an error message to you, print one line in your own words."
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
    # No sample run shows them all, and none can be guessed.
    texts = {text for one in solutions if not one.source.is_notebook for text in {
        *printed_texts(_shown_by(one), one), *_returned_texts(one)} - {*_free_in(one)}}
    if texts:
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
    elif solution.variables:
        yield f"In `{solution.file}`, give each variable the value that its comment asks for."
    elif solution.graded:
        yield f"Complete these in `{solution.file}`. Keep their names and parameters."
        yield "\n".join(f"- `{node.name}`: {summary(node)}".removesuffix(": ")
                        for node in solution.graded)
        yield _ARGUMENTS * any(may_take_a_collection(one) for node in solution.graded
                               for one in ast.walk(node) if isinstance(one, Function))
    if solution.has_program:
        yield (f"Write the program in `{solution.file}`. What it prints must match in every word "
               "and capital letter."
               + " The prompts are up to you." * frees_prompts(solution.telling, solution))
    yield _OWN_WORDS * bool(_free_in(solution))


def _shown_by(solution: Solution) -> Sequence[ast.AST]:
    return [solution.tree] if solution.has_program else solution.graded


def _free_in(solution: Solution) -> list[str]:
    return free_messages(solution.telling, _shown_by(solution), solution)


def _returned_texts(solution: Solution) -> Iterator[str]:
    """Yield each text that is an answer, unless a docstring has all its words."""
    known = set(re.findall(r"\w+", solution.docstrings))
    for node in (one for top in solution.graded for one in ast.walk(top)):
        if isinstance(node, ast.Return) and node.value:
            yield from (text.strip() for text in wordings([node.value])
                        if not known.issuperset(re.findall(r"[^\W\d]+", text)))
