"""Adds steps that ask about an answer: the instructor's, or those that show an object's state."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from ...cases.case import Case
from ...cases.observation import Effect, Observation
from ...cases.step import step_of
from ...cases.task import ALL
from ...cases.values import Record, unpacked
from ...source.scopes import Function, walk_scope
from .stated import says
from .target import Program, answers, changes_its_object, name_of

_MOST_ITEMS, _MOST_QUESTIONS, _MOST_RESULTS = 3, 3, 6
_MOST_TAKEN = 20
_LOOK_UPS = ("__getitem__", "__contains__", "__eq__", "__call__")


def with_questions(program: Program, case: Case, seen: Observation) -> Case:
    """Return the case with those steps. `seen` is what the solution did in it."""
    rules = program.task.rules
    if case.program or not rules.questions and (rules.has_same or not program.classes):
        return case
    steps, last, count = list[str](), list[str](), 0
    for step, effect in zip(case.steps, seen.effects):
        name = step_of(step).name
        own = [re.sub(r"\bresult\b", name or f"result{count + 1}", one)
               for one in rules.questions.get(step_of(step).about, ()) if not effect.raised]
        last += [one for one in own if name and one not in case.steps]  # once it has been used
        is_open = '"record"' in effect.returned and not (effect.listed or name or rules.has_same)
        result = f"result{count + 1}"
        asked = (_asked(program, result, effect.value) if is_open else []) + own * (not name)
        filled = effect.changed and not (asked or rules.has_same) and _when_filled(
            program, case, step, effect, result)
        if (asked or filled) and count < _MOST_RESULTS:
            count += 1
            steps += filled or [f"{result} = {step}", *asked]
        else:
            steps.append(step)
    return replace(case, steps=(*steps, *case.steps[len(seen.effects):], *last))


def _asked(program: Program, variable: str, value: Any) -> list[str]:
    return [question.format(variable + place) for place, one in _objects(value)
            if (kind := program.classes.get(one._name)) for question in questions(program, kind)]


def _when_filled(program: Program, case: Case, step: str, effect: Effect,
                 variable: str) -> list[str]:
    """Return steps that ask about the objects which a call has put into a list or a dict."""
    is_owed = {step_of(step).about, ALL} & {*program.task.rules.changes} or (
        effect.value is None and not effect.printed)
    call = getattr(statement := ast.parse(step).body[0], "value", None)
    for key, (_, after) in effect.changed.items() if is_owed else ():
        if isinstance(call, ast.Call) and key.isdigit():
            given = ast.unparse(call.args[int(key)])
            name = given if given.isidentifier() else variable
            if asked := [one for one in _asked(program, name, unpacked(after))
                         if one not in case.steps]:
                call.args[int(key)] = ast.Name(name)
                return [f"{name} = {given}"] * (name != given) + [ast.unparse(statement), *asked]
    return []


def _objects(value: Any) -> Iterator[tuple[str, Record]]:
    """Yield a value, or its first items and its last, each with the subscript that leads to it."""
    if isinstance(value, Record):
        yield "", value
    elif isinstance(value, list | tuple | dict):
        items = list(value.items() if isinstance(value, dict) else enumerate(value))
        found = [(f"[{key!r}]", one) for key, one in items
                 if isinstance(one, Record) and isinstance(key, int | str)]
        yield from found[:_MOST_ITEMS - 1] + found[_MOST_ITEMS - 1:][-1:]


@cache
def questions(program: Program, kind: ast.ClassDef) -> list[str]:
    """Return steps that show an object, which goes at {0}, if its public attributes do not."""
    methods = _methods(program, kind)
    for word in ("str", "repr"):
        if f"__{word}__" in methods:
            return [word + "({0})"]
    plain = {name: changes_its_object(node) for name, node in methods.items()
             if name[0] != "_" and len(node.args.args) == 1}
    # Only by taking them out can the items of a stack or a queue be seen.
    tests = [*(f"not {{0}}.{name}()" for name in plain if says("empty$", name)),
             *(f"{{0}}.{name}()" for name in plain if name == "size"),
             *["len({0})"] * ("__len__" in methods)]
    takers = [name for name in plain if plain[name] and answers(methods[name])
              and says("^(pop|de.?queue|remove|get$|take)", name)]
    return [*[f"{{0}}.{name}()" for name in plain if not plain[name]][:_MOST_QUESTIONS],
            *["len({0})"] * ("__len__" in methods),
            *["list({0})"] * ("__iter__" in methods and "__next__" not in methods),
            *(f"[{{0}}.{taker}() for _ in range({_MOST_TAKEN}) if {test}]"
              for taker, test in zip(takers[:1], tests))]


@cache
def look_ups(program: Program, kind: ast.ClassDef) -> list[str]:
    """Return the methods that show more of such an object, but need arguments."""
    methods = _methods(program, kind)
    return [name for name, node in methods.items() if len(node.args.args) > 1
            and (name[0] != "_" or name in _LOOK_UPS)
            and not changes_its_object(node) and methods.keys().isdisjoint(("__str__", "__repr__"))]


def _methods(program: Program, kind: ast.ClassDef) -> dict[str, Function]:
    """Return those that may show an object. One whose attributes are all compared needs none."""
    rules = program.task.rules
    is_hidden = any(
        node.attr[0] == "_" or rules.attributes is not None and node.attr not in rules.attributes
        for base in program.bases(kind) for node in ast.walk(base)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        and name_of(node.value) == "self")
    return {name: node for name, node in program.methods(kind).items() if is_hidden
            and not (node.decorator_list or name in rules.helpers or made_by(program, node))}


def made_by(program: Program, function: ast.AST) -> ast.ClassDef | None:
    """Return the class of the new object that a function always returns, if it does."""
    inside = list(walk_scope(function.body)) if isinstance(function, Function) else []
    values = {name_of(one.targets[0]): one.value for one in inside
              if isinstance(one, ast.Assign) and isinstance(one.targets[0], ast.Name)}
    made = [values.get(getattr(one.value, "id", ""), one.value) for one in inside
            if isinstance(one, ast.Return)]
    names = {name_of(one) if isinstance(one, ast.Call) else "" for one in made}
    return program.classes.get(names.pop()) if len(names) == 1 and isinstance(
        getattr(function, "body")[-1], ast.Return) else None
