"""Adds steps that ask a returned object about itself, where its public attributes do not tell."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..cases.case import Case
from ..cases.observation import Observation
from ..cases.step import step_of
from ..cases.values import Record
from .target import Program, changes_its_object, name_of

_MOST_ITEMS, _MOST_QUESTIONS, _MOST_RESULTS = 3, 3, 6


def with_questions(program: Program, case: Case, seen: Observation) -> Case:
    """Return the case with those steps. `seen` is what the solution did in it."""
    if program.task.rules.has_same or not program.classes:
        return case
    steps, count = list[str](), 0
    for step, effect in zip(case.steps, seen.effects):
        is_open = '"record"' in effect.returned and not effect.listed and not step_of(step).name
        asked = [question.format(f"result{count + 1}{place}")
                 for place, one in (_objects(effect.value) if is_open else ())
                 if (kind := program.classes.get(one._name))
                 for question in questions(program, kind)]
        if asked and count < _MOST_RESULTS:
            count += 1
            steps += [f"result{count} = {step}", *asked]
        else:
            steps.append(step)
    return replace(case, steps=(*steps, *case.steps[len(seen.effects):]))


def _objects(value: Any) -> Iterator[tuple[str, Record]]:
    """Yield a value or its first items, each with the subscript that leads to it."""
    if isinstance(value, Record):
        yield "", value
    elif isinstance(value, list | tuple | dict):
        items = list(value.items() if isinstance(value, dict) else enumerate(value))
        yield from ((f"[{key!r}]", one) for key, one in items[:_MOST_ITEMS]
                    if isinstance(one, Record) and isinstance(key, int | str))


def questions(program: Program, kind: ast.ClassDef) -> list[str]:
    """Return steps that show an object, which goes at {}, if its public attributes do not."""
    compared = program.task.rules.attributes
    if all(node.attr[0] != "_" and (compared is None or node.attr in compared)
           for base in program.bases(kind) for node in ast.walk(base)
           if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
           and name_of(node.value) == "self"):
        return []
    methods = program.methods(kind)
    for word in ("str", "repr"):
        if f"__{word}__" in methods:
            return [word + "({})"]
    return [f"{{}}.{name}()" for name, node in methods.items()
            if name[0] != "_" and len(node.args.args) == 1 and not node.decorator_list
            and not changes_its_object(node)][:_MOST_QUESTIONS]
