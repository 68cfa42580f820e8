"""Writes a whole case from a tape: a call, the life of some objects, or a run of a script."""

import ast
import itertools
import math
from collections import Counter
from dataclasses import replace
from functools import cache
from typing import Any

from ...cases.binary_files import BINARY
from ...cases.case import Case
from ...cases.observation import Observation
from ...cases.values import Code, written
from ...source.scopes import Definition, Function, bound_names, walk_scope
from ..conventions.held_items import gives_an_id
from ..forms import ITEM, Form
from ..tape import RULED_OUT, STEP, Tape
from ..task.late_steps import shows_an_open_shape
from ..task.returned_objects import look_ups, questions
from ..task.stated import says
from ..task.target import (
    answers, changes_its_object, docstring_of, is_abstract, is_enum, name_of, names_in,
    returned_function,
)
from ..uses.call_flow import STDIN
from ..uses.parameters import Parameter
from ..values.graphs import plan_edges
from ..values.moments import present
from .file_generator import FileGenerator
from .games import game
from .generator import Unfit
from .linked_nodes import Nodes
from .lives import any_life, full_life, takes
from .subject import SPECIAL, Subject
from .typist import Typist

MOST_STEPS, _MOST_ASKED, _MOST_LOOK_UPS = 45, 5, 3
_OF_A_GAME = r"\b(win|won\b|game|player)"
_IN_PLACE = r"in.place|\b(modif|mutat|chang|updat)\w* (this|the|self|it)"
_ADDED, _ONCE = {"new key", "stored"}, {"once", "new edge"}
_LONGEST_LEFT_OVER = 300  # characters


@cache
def _is_endless(node: Definition) -> bool:
    """Say whether a function is a generator that never stops."""
    inside = list(walk_scope(node.body))
    return any(isinstance(one, ast.Yield) for one in inside) and not any(
        isinstance(one, ast.Return | ast.Break) for one in inside
    ) and any(isinstance(one, ast.While) and isinstance(one.test, ast.Constant)
              or isinstance(one, ast.For) and name_of(one.iter) in ("count", "cycle")
              for one in node.body)


@cache
def _multiplies(method: Function) -> bool:
    """Say whether it is a product of matrices that takes their shapes on trust."""
    return says("mul|product|dot", method.name) and "other" in names_in(method) and not any(
        isinstance(one, ast.Raise) for one in ast.walk(method))


class Composer(FileGenerator):
    """Writes one case. Its `typist` answers the prompts as it runs."""

    def __init__(self, subject: Subject, tape: Tape) -> None:
        super().__init__(tape, subject.constants, subject.data, subject.written)
        self._subject, self._program, self._flow = subject, subject.program, subject.flow
        if subject.leaves_order_open:
            self.id_orders = (1,)
        if subject.reads_the_clock:
            self.now = tape.draw("now", lambda: present(self._chance))
        if subject.tops and not tape.small and tape.sometimes("many", 0.15):
            tape.longest, tape.repeats = 2 * tape.pick("top", subject.tops), 0
        self._steps: list[str] = []
        self._objects: dict[str, ast.ClassDef] = {}  # those that later steps may use
        self._made_here: dict[str, ast.ClassDef] = {}  # and those that other objects keep
        self._count = Counter[str]()
        self._in_use: list[str] = []  # by the step that is being written
        self._ids: dict[str, list[Code]] = {}  # that each object has given out
        self._depth = 0
        self.starts: dict[int, int] = {}  # where on the tape a life goes on, after so many steps
        self.rules, self.sought = subject.rules, subject.sought
        self.typist = Typist(self, subject.experience, subject.ends_with_eof,
                             self._program.task.kind != "class")

    def case(self) -> Case:
        """Return the case, without the typing that it will ask for."""
        return replace(self._undated(), now=str(self.now or ""))

    def _undated(self) -> Case:
        task, target, typed = self._program.task, self._program.target, ""
        for name, form in self._flow.files.items():
            if name == STDIN:
                typed = self.text(form)
            elif name not in self._subject.given_files:
                if not self.left_over(form, name) and "opened" in form.marks and (
                    not self.tape.is_odd(form, "missing", 0.2)
                ):
                    self.files[name] = self.text(form)
            elif name in self._data and not self.goes_without(form, name):
                self.supply(form, name, name)
        for name, form in self._flow.outputs.items():
            if name not in self._flow.files and name not in self._data:
                self.left_over(form, name)
        if task.kind == "script":
            return Case.of_program(task.file, typed, self._command_line(), self.files)
        self.imports[f"import {task.module}"] = None
        if task.kind == "class" and isinstance(target, ast.ClassDef):
            self._life(self.tape.pick(target, self._program.concrete(target)[
                :None if is_abstract(target) else 1]))
            shared = bound_names(self._program.trees[task.module].body) if task.functions else ()
            self._steps += [f"{task.module}.{name}" for name in task.rules.attributes or ()
                            if name in shared]
        elif target:
            if self.tape.is_full and self._subject.takes_edges:
                plan_edges([one for root in self._flow.parameters(target)
                            for one in root.form.walk()], self.tape)
            is_fed = self._subject.takes_endless and self.tape.sometimes((target, "endless"), 0.1)
            self._call(str(task), target, is_fed)
            if is_fed or _is_endless(target):
                self.imports["from itertools import islice"] = None
                self._steps[-1] = f"list(islice({self._steps[-1]}, {self.tape.longest * 2}))"
        if task.functions and not self._steps:
            raise Unfit
        for variable, kind in [*self._made_here.items()][:_MOST_ASKED]:
            if self._subject.is_looked_at(kind):
                self._look_at(variable, kind)
        return Case(tuple(self._steps), tuple(self.imports), typed,
                    tuple(sorted(self.files.items())))

    def _call(self, name: str, function: Definition | ast.Lambda, is_fed: bool = False) -> None:
        """Call a function, and then a few times the function that it returns, if it does.

        If it `is_fed`, its list goes round without end.
        """
        given, later = self._arguments(self._flow.parameters(function)), []
        if is_fed:
            self.imports["from itertools import cycle"] = None
            given = [f"cycle({one})" if says(r"^(iter\()?\[", one) else one for one in given]
        if given and (asked := self._subject.asked_of_items(function)) and isinstance(
            self.latest.get(form := self._flow.parameters(function)[0].form), list
        ):
            self._steps.append(f"{form.name}1 = {given[0]}")
            given[0] = f"{form.name}1"
            later = [one.format(f"{given[0]}[{at}]") for at in range(len(self.latest[form]))
                     for one in asked]
        call = f"{name}({', '.join(given)})"
        if not (inner := returned_function(function)):
            self._take(call, function)
            self._steps += later
            return
        self._count["f"] += 1
        made = f"f{self._count['f']}"
        self._steps.append(f"{made} = {call}")
        for _ in range(self.tape.pick((inner, "calls"), (1, 2, 3, 4))):
            self._call(made, inner)

    def _take(self, step: str, function: ast.AST) -> None:
        """Add a call. Look into the object that it returns, if that takes arguments."""
        kind = None if self._depth else self._subject.to_look_into(function)
        if not kind or not isinstance(ast.parse(step).body[0], ast.Expr):
            self._steps.append(step)
            return
        self._steps.append(f"{(name := self._new_name(kind))} = {step}")
        self._look_at(name, kind)

    def _look_at(self, variable: str, kind: ast.ClassDef) -> None:
        self._depth += 1
        for _ in range(_MOST_LOOK_UPS * bool(names := look_ups(self._program, kind))):
            self._use(variable, kind, self.tape.pick((kind, "look up"), names))
        self._depth -= 1
        self._steps += [one.format(variable) for one in questions(self._program, kind)]

    def _command_line(self) -> list[str]:
        argv, tape = self._flow.argv, self.tape
        if "used" in argv.marks and not self._flow.flags:  # beside argparse, it is only counted
            sizes = argv.lengths
            if ITEM not in argv.parts:
                argv.size = argv.size or max([argv.least, 1, *sizes[:1] * (not argv.least)])
            argv.parts.setdefault(0, Form(kind="None"))
            argv.least = max(2, argv.least)
            return [str(one) for one in self._items(argv)[1:]]
        commands = [*dict.fromkeys(command for command, _ in self._flow.flags if command)]
        chosen = tape.pick("subcommand", commands) if commands else ""
        return self._flags("") + ([chosen, *self._flags(chosen)] if chosen else [])

    def _flags(self, command: str) -> list[str]:
        words, tape = list[str](), self.tape
        for (owner, spellings), form in self._flow.flags.items():
            if owner != command or not spellings:
                continue
            flag = tape.pick((form, "spelling"), spellings) if spellings[1:] else spellings[0]
            is_option = flag.startswith("-")
            if (is_option and "required" not in form.marks or "?" in form.marks) and tape.sometimes(
                (form, "left out"), 0.5 if tape.style % 3 else 0.2  # some runs need most options
            ):
                continue
            count = self.length(form, 3) or 1 if form.marks & {"+", "*"} else max([
                form.marks.isdisjoint(("store_true", "store_false", "store_const", "counted up")),
                *(int(one) for one in form.marks if one.isdigit())])
            words += [flag] * is_option + [self.text(form) for _ in range(count)]
        return words

    def finish(self, case: Case, seen: Observation) -> Case:
        """Return the case as it ran. Learn which answers end a loop, and what files come of it."""
        left = {name: text for one in seen.effects for name, text in one.files.items()}
        for name, text in () if self.tape.oddities or seen.problem else left.items():
            if text and len(text) < _LONGEST_LEFT_OVER and not text.startswith(BINARY):
                self._subject.written.setdefault(name, []).append(text)
        self.typist.finish()
        return replace(case, typed=seen.typed or case.typed,
                       files=tuple(sorted(self.files.items())))

    def _arguments(self, parameters: list[Parameter]) -> list[str]:
        found, is_skipping, has_ended = list[str](), False, False
        for one in parameters:
            self.latest.pop(one.form, None)
        for one in sorted(parameters, key=lambda one: one.passing in ("keyword", "stars")):
            form = one.form
            if not one.required and (form.name[0] == "_" or "unknown" in form.marks
                                     or form.kind == "other"):
                is_skipping = True
            elif not one.required and (has_ended and one.passing == "position"
                                       or self.tape.sometimes((form, "left out"), 0.4)):
                is_skipping = has_ended = True  # a student's parameter may have another name
                if form.within and isinstance(one.default, int | float):
                    self.note_number(form, one.default)
                    self.latest[form] = one.default
            elif one.passing == "star":
                found += [] if is_skipping else map(written, self.value(form))
            elif one.passing == "stars":
                found += [f"{key}={written(value)}" for key, value in self.value(form).items()]
            else:
                keyword = f"{form.name}=" * (one.passing == "keyword" or is_skipping)
                found.append(keyword + written(self._argument(form)))
        return found

    def _argument(self, form: Form) -> Any:
        """Return a value. One broken rule spoils all a class's steps, so a method tries again."""
        tape = self.tape
        among = (form.name,) if "of an object" in form.marks else (form, *self._in_use[:1])
        used = tape.made.setdefault(("once", *among), []) if form.marks & _ONCE else []
        for left in reversed(range(6 if form.marks & {"in a method", "once"} and tape.style % 8
                                   else 1)):
            start = tape.mark()
            value = self.hold_to_rules(form, self._id(form) or self.mended(form, self.value(form)))
            ends = [repr(self.latest.get(one)) for one in (form.joined_to, form) if one]
            entry = value if not form.joined_to else {*ends} if "new key" in form.marks else ends
            tape.oddities += [(form, RULED_OUT)] * (entry in used)
            is_fit = {(form, "breach"), (form, RULED_OUT)}.isdisjoint(tape.odd_since(start))
            if not left or is_fit or form.kind == "object" or not tape.rewind(start):
                break
        used.append(entry)
        if form.belongs_to and not tape.odd_since(start):
            key = form, repr(self.latest.get(form.belongs_to))
            [value] = tape.made.setdefault(key, [value])
        return value

    def _id(self, form: Form) -> Code | None:
        if "id" not in form.marks or not self._in_use:
            return None
        ids = self._ids.get(self._in_use[0])
        return self.tape.pick(form, ids) if ids and self.tape.sometimes((form, "known"), 0.9) else (
            Code("9999" if form.kind == "int" else "'none'"))

    def _life(self, kind: ast.ClassDef) -> None:
        """Make some objects, use them, and then ask each about its state."""
        tape, chance, methods = self.tape, self._chance, self._subject.uses(kind)
        is_full = tape.is_full
        # A small queue fills, and a large balance lasts. What the steps add is on another scale.
        top, tape.top = tape.top, tape.top if tape.small else chance.pick((3, 3, tape.top, 500))
        move = self._move(kind)
        for form in self._coordinates(methods[move]) if move else ():
            lines = [int(one) for one in self._constants if one < 9]  # one must fit the board
            tape.planned[form.index_below] = [max([3, *lines]) + chance.pick((0, 0, 1, 2))]
        count = tape.pick((kind, "objects"), (1, 1, 1, 2, 2, 3 - tape.small))
        for _ in range(1 if move or is_full else count):
            self._objects[self._variable(kind)] = kind
        tape.top = top
        own = list(self._objects)
        if any(len(grid) != len(grid[0]) for one in self._flow.parameters(kind)
               for grid in tape.made.get((one.form, "grid"), ()) if grid):
            methods = {name: node for name, node in methods.items() if not _multiplies(node)}
        plan = iter([move] * self._plan_a_game(methods[move]) if move else
                    (full_life if is_full else any_life)(methods, self._flow, tape))
        for _ in range(MOST_STEPS * bool(methods)):
            planned = tuple(itertools.islice(plan, 1))
            self.starts[len(self._steps)] = len(tape.entries)
            chosen = tape.draw((kind, STEP), lambda: planned)
            if not chosen or len(self._steps) > MOST_STEPS:
                break
            self._use(tape.pick((kind, "receiver"), own[:1] * 3 + own), kind, chosen[0])
        if self._subject.counts_objects and tape.sometimes((kind, "latecomer"), 0.5):
            own.insert(1, self._variable(kind))  # it may get what an earlier one has given back
        asked = [name for name, node in methods.items() if all(
            not one.required or one.form.kind == "str" and not changes_its_object(node)
            for one in self._flow.parameters(node))]
        start = tape.pick((kind, "asked"), range(len(asked))) if asked[_MOST_ASKED:] else 0
        asked = sorted((asked * 2)[start:start + min(_MOST_ASKED, len(asked))],
                       key=lambda name: changes_its_object(methods[name]))
        for variable in own[:2]:
            for name in asked:
                if not changes_its_object(methods[name]) or tape.sometimes((kind, "more"), 0.5):
                    self._use(variable, kind, name)
        self._look_up_each(own[0], kind)

    def _look_up_each(self, variable: str, kind: ast.ClassDef) -> None:
        """Often ask for each key that an object was given, to see which it still holds."""
        tape, ways = self.tape, []
        for name, method in self._subject.uses(kind).items():
            forms = [one.form for one in self._flow.parameters(method) if one.required]
            if len(forms) == 1 and answers(method) and forms[0].marks.isdisjoint(_ADDED) and (
                keys := [one for other in forms[0].met if other.marks & _ADDED
                         for one in tape.made.get(other, ()) if type(one).__name__ == forms[0].kind]
            ):
                ways.append((name, forms[0], [*dict.fromkeys(keys)][:_MOST_ASKED]))
        if ways and tape.sometimes((kind, "each key"), 0.5):
            name, form, keys = tape.pick((kind, "look-up"), ways)
            tape.planned[form] = keys[::-1]
            for _ in keys:
                self._use(variable, kind, name)

    def _coordinates(self, method: Function) -> list[Form]:
        return [one.form for one in self._flow.parameters(method)
                if one.form.kind == "int" and (one.form.places or one.form.index_below and says(
                    _OF_A_GAME, self._program.text))]

    def _move(self, kind: ast.ClassDef) -> str:
        """Often choose to play a whole game on a board. Return the method for a move, or ""."""
        return next((name for name, method in self._subject.uses(kind).items()
                     if self._coordinates(method) and changes_its_object(method)
                     and not self.tape.small and self.tape.sometimes((kind, "game"), 0.7)), "")

    def _plan_a_game(self, move: Function) -> int:
        """Plan the squares, and return how many moves there are."""
        forms = self._coordinates(move)
        ends = [[int(end) if math.isfinite(end) else 0 for end in self._bounds(one)]
                for one in forms]
        plan = game([range(low, high + 1) for low, high in ends], self._chance)
        self.tape.planned = dict(zip(forms, map(list, zip(*plan[::-1]))))
        for form in (one.form for one in self._flow.parameters(move) if len(one.form.words) == 2):
            self.tape.plan_picks(form, [turn % 2 for turn in range(len(plan))])  # whose turn it is
        return len(plan)

    def _use(self, variable: str, kind: ast.ClassDef, name: str) -> None:
        method = self._subject.uses(kind)[name]
        if shows_an_open_shape(self._program, self._steps, variable, name):
            return
        decorators = list(map(name_of, method.decorator_list))
        outer, self._in_use = self._in_use, [variable]
        given = self._arguments(self._flow.parameters(method))
        if name == "__hash__":
            given = [self.instance(Form(kind="object", detail=kind.name)).text]
        self._in_use = outer
        self.added += takes(self._flow, method, "stored")
        if name == "__enter__":
            step = self._block(variable, kind, method)
        elif name in SPECIAL:
            step = SPECIAL[name].format(variable, *given, *"00", all=", ".join(given))
            if says(r"^\w+ [^=!<>\s]+= ", step) and says(_IN_PLACE, docstring_of(method)):
                self._steps.append(f"{self._new_name(kind)} = {variable}")  # it must change too
        elif name.endswith("="):
            step = f"{variable}.{method.name} = {given[0]}"
        elif "property" in decorators or "cached_property" in decorators:
            step = f"{variable}.{name}"
        else:
            # Without its decorator, a static method still works on the class.
            is_shared = "classmethod" in decorators or "staticmethod" in decorators and (
                self.tape.sometimes((kind, "on the class"), 0.7))
            step = f"{self._named(kind) if is_shared else variable}.{name}({', '.join(given)})"
        if gives_an_id(method) and not decorators:
            self._count["id"] += 1
            self._ids.setdefault(variable, []).append(made := Code(f"id{self._count['id']}"))
            step = f"{made.text} = {step}"
        elif name[0] != "_" and changes_its_object(method) and not decorators and (
            times := self._times(method, bool(given))
        ):
            step = f"for _ in range({times}): {step}"
        if self._steps[-1:] != [step] or changes_its_object(method) or self._subject.draws(method):
            self._take(step, method)

    def _block(self, variable: str, kind: ast.ClassDef, enter: Function) -> str:
        """Return a `with` that uses an object, and that an error may end."""
        tape, count = self.tape, len(self._steps)
        names = [name for name in self._subject.uses(kind) if name[0] != "_"]
        if names:
            self._use(variable, kind, tape.pick((kind, "inside"), names))
        is_used = self._steps[count:] and self._steps[-1].startswith(f"{variable}.")
        body = [self._steps.pop() if is_used else "print('inside')",
                *["raise KeyError"] * tape.sometimes((kind, "error"), 0.4)]
        if any(isinstance(one, ast.Return) and one.value for one in enter.body):
            return f"with {variable} as it: print(it is {variable}); {'; '.join(body)}"
        return f"with {variable}: {'; '.join(body)}"

    def _times(self, method: Function, adds: bool) -> int:
        """Return how often to repeat a step, as a clock needs to reach its next hour, or 0.

        One that `adds` an argument is repeated only to fill something that holds many.
        """
        sizes = self._subject.capacities if adds else self._constants
        large = [int(one) + step for one in sizes if 10 < one < 200 for step in (0, 1)]
        form = self._subject.repeats.setdefault(method, Form())
        if not large or not self.tape.is_odd(form, "repeated", 0.3):
            return 0
        pick = self._chance.pick
        times = self.tape.draw((form, "times"), lambda: pick(large) * pick((1, 1, 2, pick(large)))
                               + pick((-1, 0, 0, 1)))
        return max(0, min(round(times), 4000))

    def _named(self, kind: ast.ClassDef) -> str:
        self.imports[f"import {self._program.modules[kind]}"] = None
        return f"{self._program.modules[kind]}.{kind.name}"

    def _made(self, kind: ast.ClassDef) -> str:
        self._depth += 1
        if self._depth > 5:
            raise Unfit
        given = self._arguments(self._flow.parameters(kind))
        self._depth -= 1
        return f"{self._named(kind)}({', '.join(given)})"

    def _variable(self, kind: ast.ClassDef) -> str:
        if kind not in self._program.modules:  # functions that are checked together
            return self._program.task.module
        made = self._made(kind)
        self._steps.append(f"{(name := self._new_name(kind))} = {made}")
        self._made_here[name] = kind
        return name

    def _new_name(self, kind: ast.ClassDef) -> str:
        self._count[word := kind.name.lower().strip("_")] += 1
        return f"{word}{self._count[word]}"

    def instance(self, form: Form) -> Code:
        """Return an object. One that the callee keeps is new, and no later step changes it."""
        program, tape = self._program, self.tape
        if form.kind != "object" or form.detail not in program.classes:
            raise Unfit
        base = program.classes[form.detail]
        if is_enum(base):
            members = sorted(bound_names(one for one in base.body if isinstance(one, ast.Assign)))
            return Code(f"{self._named(base)}.{tape.pick(form, members)}")
        kind = tape.pick((form, "class"), program.concrete(base))
        if program.task.kind == "function" and not self._depth and (
            nodes := Nodes.of(kind, self._flow.parameters(kind))
        ):
            self._steps += nodes.steps(name := self._new_name(kind), self._named(kind), form, tape,
                                       self.value)
            return Code(name)
        is_kept = "stored" in form.marks or "inner" in form.marks or self._depth
        among = [form] * ("may come again" in form.marks) if is_kept else form.met
        held = [one for other in among for one in tape.made.get((other, kind), ())]
        # As to remove it, or to add it again where the code looks whether it is there.
        if held and tape.sometimes((form, "held"), 0.25 if is_kept else 0.7):
            return Code(tape.pick((form, "which"), held))
        known = [name for name, one in self._objects.items()
                 if one is kind and name not in self._in_use]
        if known and not is_kept and tape.sometimes((form, "known"), 0.75):
            self._in_use.append(tape.pick((form, "which"), known))
            return Code(self._in_use[-1])
        changers = [name for name, node in self._subject.uses(kind).items()
                    if changes_its_object(node) and name[0] != "_"
                    and not (is_kept and self._subject.is_managed(kind, name))]
        count = bool(changers) and self._depth < 3 and len(self._steps) < MOST_STEPS and tape.pick(
            (form, "steps"), range(max(2, min(6, tape.longest + 1) - self._depth)))
        if is_kept and not (count or form.met or among or self._subject.is_looked_at(kind)):
            return Code(self._made(kind))
        variable = self._variable(kind)
        tape.made.setdefault((form, kind), []).extend([variable] * bool(is_kept))
        self._depth += 1
        for _ in range(count):
            self._use(variable, kind, tape.pick((form, "step"), changers))
        self._depth -= 1
        if not is_kept:
            self._objects[variable] = kind
            self._in_use.append(variable)
        return Code(variable)
