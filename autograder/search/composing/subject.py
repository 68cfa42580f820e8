"""All that the cases of one task draw on: the forms of its inputs, and the rules between them."""

import ast
import os
from collections.abc import Sequence
from functools import cache, partial

from ...source.scopes import Definition, Function
from ..conventions.conventions import note_choices, settle
from ..conventions.held_items import settle_entries
from ..conventions.input_rules import note_counts, rules_between
from ..conventions.invariants import keep_to_invariants
from ..conventions.number_conventions import name_after_prompt, note_scales
from ..conventions.shown import collections_in, fits, prose_of, shown_in, typed_at
from ..conventions.text_conventions import share_form
from ..conventions.tic_tac_toe import note_board, note_game_piece
from ..forms import CONTENT, DATE_PARTS, ITEM, Form, Rule
from ..task.idioms import board_size, capacities, numbers_in, units, windows
from ..task.returned_objects import look_ups, made_by, questions
from ..task.stated import UNCHANGED, said_of, says
from ..task.target import Program, answers, changes_its_object, docstring_of, name_of, names_in
from ..uses.flow import Flow, Place
from ..uses.turtle_forms import note_turtle_use
from ..values.constructors import Constructors
from ..values.moments import reads_the_clock
from .typist import Experience, commands_of

_ARITHMETIC = dict(zip("add sub mul truediv floordiv mod pow and or xor matmul".split(),
                       "+ - * / // % ** & | ^ @".split()))
_SAVED = r"\bsave\S* (wrote|writes|made)|(written|saved|made|created) (by|with|earlier)|saved file"
_UNORDERED = r"(out of|any|not (\w+ ){0,3}in( \w+)?) order|un(ordered|sorted)"
_ENDLESS = (r"\b(may|can|might|could) be (endless|infinite)"
            r"|\b(on|with|of) (an )?(endless|infinite) (iter|input)")
_LARGEST_TOP = 30
_OF_A_TOP = r"\b(top|first|last|best|most|\w+est)\b"
SPECIAL = {
    **{f"__{name}__": f"{name}({{0}})"
       for name in "len str repr bool abs int float next round".split()},
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in {**_ARITHMETIC, **dict(zip(
        "eq ne lt le gt ge".split(), "== != < <= > >=".split()))}.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _ARITHMETIC.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in _ARITHMETIC.items()},
    "__iter__": "list({0})", "__reversed__": "list(reversed({0}))", "__neg__": "-{0}",
    "__invert__": "~{0}", "__contains__": "{1} in {0}", "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}", "__delitem__": "del {0}[{1}]", "__call__": "{0}({all})",
    "__format__": "format({0}, {1})", "__hash__": "len({{{0}, {1}}})",
    "__enter__": "with {0}",
}


class Subject:
    """What all cases of a task draw on. `examples` are lines of Python that use it."""

    @classmethod
    def of(cls, program: Program, examples: list[str], data: list[str]) -> "Subject":
        """Read the code again if that shows more: `card[:-1]` is a rank only if it is a text."""
        first = cls(program, examples, data, set())
        texts = first.flow.texts_found_late()
        return cls(program, examples, data, texts) if texts else first

    def __init__(self, program: Program, examples: list[str], data: list[str],
                 texts: set[Place]) -> None:
        self.program, self.data = program, data
        self.uses, self.is_looked_at = cache(self._uses), cache(self._is_looked_at)
        self.to_look_into, self.draws = cache(self._to_look_into), cache(self._draws)
        self.flow = flow = Flow(program, examples, texts)
        self._note_built(Constructors(program, examples))
        self.numbers = dict.fromkeys(numbers_in(program.nodes))
        self.constants = [one for one in self.numbers if 2 < one <= 10**7][:30]
        self.sought = list(dict.fromkeys(
            str(one.value) for node in program.nodes if isinstance(node, ast.Compare)
            for one in ast.walk(node) if isinstance(one, ast.Constant) and (
                type(one.value) is str or type(one.value) is int and one.value > 9)))[:30]
        self.sought += [key for table in program.constants.values() if isinstance(table, dict)
                        for key in table if isinstance(key, str)][:30]
        self.capacities = capacities(program.nodes, program.constants)
        # Such as the 10 of a top ten. It takes more items than that to show it.
        tops = self.capacities * says(_OF_A_TOP, program.text) + windows(
            program.nodes, program.constants)
        self.tops = [one for one in tops
                     if 4 < one <= _LARGEST_TOP and program.task.kind != "class"]
        self.written: dict[str, list[str]] = {}  # what the solution has left in each file
        self.repeats: dict[Function, Form] = {}
        # Asked now, since the last case's files stay in the folder until the next one runs.
        self.given_files = {name for name in (*data, *flow.files)
                            if os.path.exists(name) and os.path.getsize(name)}
        self.reads_the_clock = reads_the_clock(program.nodes)
        self.counts_objects = program.task.kind == "class" and any(
            isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store)
            and name_of(one.value) in ("cls", "type", *program.classes) for one in program.nodes)
        self.ends_with_eof = "EOFError" in map(name_of, program.nodes)
        # Then a student may print in the order of either of two files.
        self.leaves_order_open = "print" in map(name_of, program.nodes) and (
            "order" not in program.text)
        self.experience = Experience()
        self.rules: list[Rule] = []
        owners = program.owners.copy()
        if isinstance(program.target, ast.ClassDef):  # which may stand for a group of functions
            owners |= dict.fromkeys(program.target.body, program.target)
        for node in program.nodes:
            if isinstance(node, Definition):
                self._settle(node, owners.get(node) if isinstance(node, Function) else None)
            elif isinstance(node, ast.Lambda):
                settle([one.form for one in flow.parameters(node)], "")
        if isinstance(kind := program.target, ast.ClassDef):
            share_form([one.form for node in (kind, *self.uses(kind).values())
                        for one in flow.parameters(node)])
        for kind in (one for one in program.reached if isinstance(one, ast.ClassDef)):
            keep_to_invariants(kind, program, flow)
        asks = list(dict.fromkeys(flow.asks.values()))
        note_counts(asks, program.text)
        for form in asks:
            name_after_prompt(form)
            form.marks |= {"shown"} if program.task.kind == "script" else set()
            for typed in typed_at(form.prompt, program.text) + shown_in(form.prompt):
                if fits(form, typed):
                    form.learn(typed)
        settle([*asks, *flow.files.values(), *flow.flags.values(), flow.argv], program.text)
        for form in asks:
            note_board(form, program.text, self.sought)
        for parameter, argument in flow.passes():  # the solution keeps to its own docstrings
            if "promised" in parameter.marks:
                lows, highs = ([one for one in ends if one is not None] for ends in (
                    (argument.low, parameter.low), (argument.high, parameter.high)))
                argument.low, argument.high = max(lows, default=None), min(highs, default=None)
        self.takes_edges = isinstance(program.target, Function) and any(
            "edges" in one.form.marks for one in flow.parameters(program.target))
        self.takes_endless = says(_ENDLESS, program.text) and any(
            isinstance(one, ast.Yield | ast.YieldFrom) for one in program.nodes)
        sizes = units(program.nodes)
        for form in [*(one.as_read for one in asks), *(
            one.form for one in (flow.parameters(program.target) if program.target else ())
        )]:
            note_scales(form, sizes, f"{program.task.name} {program.text}")
        for inputs in (asks, [*flow.files.values()]):
            self.rules += rules_between(inputs, prose_of(program.text), program.nodes,
                                        program.constants)

    def _note_built(self, constructors: Constructors) -> None:
        target = self.program.target
        for at, one in enumerate(self.flow.parameters(target) if target else ()):
            if constructors.builds(at):
                one.form = Form(one.form.name, "built", built=partial(constructors.code, at))
            for example in one.form.examples:  # as a label that is looked for
                one.form.met += constructors.holding(example)

    def _settle(self, node: Definition, owner: ast.ClassDef | None) -> None:
        forms = [one.form for one in self.flow.parameters(node)]
        for form in (one for root in forms for one in root.walk()) if owner else ():
            is_peer = form in forms[:1] and SPECIAL.get(node.name, "").endswith(" {1}")
            if form in forms[:1] and SPECIAL.get(node.name, "").startswith("{1} ") and (
                form.kind == "object" and node.name != "__contains__"
            ):
                form.kind = "int"  # one of its own class would call the other method
            elif owner and (is_peer and form.kind in ("", "object")
                            or form.kind == "object" and not form.detail):
                form.kind, form.detail = "object", owner.name
        for form in forms if node.name != "__init__" and isinstance(node, Function) else ():
            for name in self.program.classes:  # a parameter `hat` takes a Hat
                is_named = name.lower() == form.name.replace("_", "")
                if is_named and not form.kind and "key" not in form.marks:
                    form.kind, form.detail = "object", name
        if not isinstance(node, ast.ClassDef) or "__init__" not in self.program.methods(node):
            about = [node, *[owner] * (owner is not None and node.name == "__init__")]
            for form in (one for root in forms for one in root.walk()):
                form.marks |= {"of an object"} if owner and node.name == "__init__" else set()
            for form in forms:
                form.marks |= {"in a method"} if owner and node.name != "__init__" else set()
                if owner and node.name == "__init__" and form.name in DATE_PARTS and not says(
                    "valid|legal|raise", " ".join([self.program.text, *self.uses(owner)])
                ):  # a branch for day 0 is there for a step back from day 1
                    self.rules.append(Rule((form,), lambda number: number >= 1, is_firm=True))
                form.marks |= {"shown"} if not owner and "print" in names_in(node) else set()
                form.marks |= {"halved"} if _halves(node) else set()
            if owner and node.name != "__init__" and isinstance(node, Function):
                self._settle_method(node, forms)
            around = f"{ast.get_docstring(self.program.trees[self.program.task.module]) or ''}\n\n"
            around += docstring_of(owner) if owner and owner not in about else ""
            text = "\n\n".join([*(docstring_of(one) for one in about if one),
                                *(one for form in forms for one in said_of(form.name, around))])
            if any(CONTENT in one.parts for one in forms):  # several functions share its format
                text += f"\n\n{around}"
            if any(says("board|grid", one.name) for one in forms) and (
                sides := board_size(self.program.constants)
            ):
                text += f"\n\nIt is {sides[0]}x{sides[1]}."
            for example in collections_in(text):
                fitting = [one for one in forms if one.kind == type(example).__name__]
                if len(fitting) == 1:
                    fitting[0].learn(example)
            task = f"{getattr(owner, 'name', '')} {self.program.text} {around}"
            for form in forms:
                note_choices(form, self.flow.words_in, text)
                note_game_piece(form, task)
            text += f"\n\n{owner.name}." if owner and owner in about else ""
            settle(forms, text)
            if owner and isinstance(node, Function):
                settle_entries(node, forms, [*self.uses(owner).values()],
                               f"{text} {docstring_of(owner)}")
            self.rules += rules_between(forms, prose_of(text), list(ast.walk(node)),
                                        self.program.constants)
            for one in (one for root in forms for one in root.walk()):
                if owner and "of an object" in one.marks and not one.as_long_as and (
                    "zipped" in one.marks or one.kind == "list" and says("matri", owner.name)
                ):
                    one.marks.add("one length")  # so that two such objects can be added
            for form in forms:
                note_board(form, f"{text} {task}", self.sought)
                note_turtle_use(form, self.program)

    def _settle_method(self, method: Function, forms: list[Form]) -> None:
        methods = [one for one in self.program.owners if isinstance(one, Function)]
        changes = any(changes_its_object(one) for one in methods
                      if one is method or one.name in names_in(method))
        loads = says(_SAVED, docstring_of(method)) and any(
            "output" in one.form.marks for node in methods for one in self.flow.parameters(node))
        times = () if says(_UNORDERED, self.program.text) else (
            "now", "current_time", *["timestamp"] * changes)
        sought = {name_of(one.left) for one in ast.walk(method)
                  if isinstance(one, ast.Compare) and isinstance(one.ops[0], ast.In | ast.NotIn)}
        for form in forms:
            if form.name in sought and (kind := self.program.classes.get(form.detail)):
                form.marks.add("may come again")
                for one in self.flow.parameters(kind)[:"__eq__" not in self.program.methods(kind)]:
                    # Whether a namesake is the same one is open.
                    one.form.marks |= {"once"} if one.form.kind == "str" else set()
            if not changes:
                form.marks -= {"stored", "new key"}  # only a list of the method's own keeps it
            if not form.kind and "setter" in map(name_of, method.decorator_list):
                form.name = method.name  # that says more than `value`
            form.marks |= {"saved"} if loads and CONTENT in form.parts else set()
            form.marks |= {"advancing"} if form.name in times else set()

    def _draws(self, method: Function) -> bool:
        """Say whether a method uses chance, so that a second call tells more."""
        return any(self.program.dotted(one.func).startswith("random.")
                   for one in ast.walk(method) if isinstance(one, ast.Call))

    def is_managed(self, kind: ast.ClassDef, method: str) -> bool:
        """Say whether the checked class calls a method of the objects that it keeps.

        Called from outside too, it would leave the two at odds, as with a book that is on loan.
        """
        target = self.program.target
        return isinstance(target, ast.ClassDef) and target not in self.program.bases(kind) and (
            method in (self.program.names.get(target) or names_in(target)))

    def asked_of_items(self, function: Definition | ast.Lambda) -> list[str]:
        """Return what shows the order of a list of objects that a function only rearranges."""
        form = next((one.form for one in self.flow.parameters(function) if one.required), Form())
        kind = self.program.classes.get(form.parts.get(ITEM, Form()).detail)
        return questions(self.program, kind) if kind and form.kind == "list" and isinstance(
            function, Function) and not answers(function) else []

    def _is_looked_at(self, kind: ast.ClassDef) -> bool:
        """Say whether the task is about what becomes of such an object, once it has been passed."""
        target, rules = self.program.target, self.program.task.rules
        if not target or rules.may_change or isinstance(target, ast.ClassDef) and (
            target in self.program.bases(kind)
        ) or not any(changes_its_object(node) for name, node in self.uses(kind).items()
                     if name in names_in(target)):
            return False
        return not isinstance(target, Function) or bool(rules.changes) or not answers(target) or (
            says(UNCHANGED, docstring_of(target)))

    def _to_look_into(self, function: ast.AST) -> ast.ClassDef | None:
        """Return the class of an answer that only methods with arguments can show."""
        kind = None if self.program.task.rules.has_same else made_by(self.program, function)
        return kind if kind and look_ups(self.program, kind) else None

    @property
    def called(self) -> list[Definition]:
        """The function that cases call, or the class and its methods."""
        target = self.program.target
        methods = self.uses(target).values() if isinstance(target, ast.ClassDef) else ()
        return [target, *methods] if target else []

    def steps_of(self, owner: ast.ClassDef | Form) -> Sequence[object]:
        """Return what can come next in the life of an object, or at a prompt."""
        return commands_of(owner) if isinstance(owner, Form) else [*self.uses(owner)]

    def _uses(self, kind: ast.ClassDef) -> dict[str, Function]:
        """Return the methods that a user of a class may call."""
        return {name: node for name, node in self.program.methods(kind).items()
                if (name[0] != "_" or name in SPECIAL) and isinstance(node, ast.FunctionDef)
                and name not in self.program.task.rules.helpers
                and "abstractmethod" not in map(name_of, node.decorator_list)}


def _halves(node: Definition) -> bool:
    """Say whether a function is a binary search."""
    names = {name.lower()[:3] for name in names_in(node)}
    return "bis" in names or "mid" in names and not names.isdisjoint(("lo", "low", "lef", "sta"))
