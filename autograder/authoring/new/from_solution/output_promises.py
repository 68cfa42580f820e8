"""Reads how much of the printed text counts, and of the way in which a program ends."""

import ast
from collections.abc import Sequence

from ....search.task.stated import says
from ....search.task.target import docstring_of, name_of
from ....source.scopes import Definition, Function, walk_scope
from .outline import Solution, prose
from .promises import frees_the_order

_FREE_PROMPTS = (r"\b(any|your own) prompts?\b|\bprompts?\b[^.;]*\b(as you (like|wish)|up to you"
                 r"|your (own|choice)|not (graded|checked|matter)|are free)")
_SPEAKS = r"print|display|show|output|messag|tell|report|say|writ|log|warn|screen|echo|>>>"


def frees_prompts(nodes: Sequence[Definition], solution: Solution) -> bool:
    """Say whether a docstring lets students word the prompts."""
    return solution.reads_input and says(_FREE_PROMPTS, prose(solution.tree, *nodes))


def prints_unsaid(function: Function, solution: Solution) -> bool:
    """Say whether it is there to answer, and only shows bare values on its way, or debugs."""
    calls = [one for one in ast.walk(function)
             if isinstance(one, ast.Call) and name_of(one) == "print"]
    words = " ".join(one.value for call in calls for one in ast.walk(call)
                     if isinstance(one, ast.Constant) and isinstance(one.value, str))
    return bool(calls) and says(r"\breturn", docstring_of(function)) and not says(
        _SPEAKS, f"{function.name} {docstring_of(function)} {prose(solution.tree)}"
    ) and (says("debug", words) or not words.strip()) and not solution.uses(
        function.name, {"input"}) and any(
            isinstance(one, ast.Return) and one.value for one in walk_scope(function.body))


def of_the_program(solution: Solution) -> dict[str, bool]:
    """Say what a program's docstring asks of its exit status, standard error and order."""
    told = prose(solution.tree, *solution.main)
    return {"any_order": frees_the_order(told.lower()) and says("line", told),
            "exit_status": says(r"\b(exit|return).?(code|status)|\b(status|code) (of )?\d\b"
                                r"|\bexit(s with |\()\d", told) and solution.uses(
                                    "*", {"exit", ".exit", "SystemExit"}),
            "stderr": says("standard error|stderr", told) and solution.uses("*", {".stderr"})}
