"""Follows values into each function that the solution calls, and back out of it.

A function is a value too. So `int(text)`, `map(int, texts)` and `convert(text)` tell the same.
"""

import ast
import contextlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...source.scopes import Definition, Function, bound_names
from ..forms import CONTENT, ENTRY, ITEM, JSON, NUMBERS, Form
from ..task.idioms import first_reads, own_readers, single_lines, skipped_lines
from ..task.target import Program, is_enum, name_of, names_in
from . import deductions
from .annotations import form_of
from .deductions import items
from .library_calls import call
from .parameters import Parameter, declared, defaults_of, passes_all_on
from .traced import (
    Callee, Framed, Holder, Known, Skipped, Values, constants, examples_in, forms, guess, join,
    mark, note, without_hints,
)

STDIN = "<stdin>"
_OF_A_FILE = ("os.path.exists os.path.getsize os.rename os.replace os.remove shutil.copy "
              "shutil.copyfile shutil.move").split()  # the first names one, and a second a new one
_OF_FOLDERS = ("walk", "rglob", "isdir", "isfile", "is_dir", "is_file")


class CallFlow:
    """The part of `Flow` that is about calls. `code` is all that is followed."""

    def __init__(self, program: Program, code: list[ast.stmt]) -> None:
        self._program = program
        self._parameters: dict[ast.AST, list[Parameter]] = {}
        # By line and column. In a helper, those of its call come first.
        self.asks: dict[tuple[int, ...], Form] = {}
        self.files: dict[str, Form] = {}
        self.outputs: dict[str, Form] = {}  # files that it writes
        # argparse's, by subcommand and by the spellings that students know of
        self.flags: dict[tuple[str, tuple[str, ...]], Form] = {}
        self._subcommands: dict[object, str] = {}  # by what stands for each one's parser
        self.attributes: dict[str, Values] = {}
        self._passed: dict[tuple[ast.AST, str], Values] = {}
        self._returned: dict[ast.AST, Values] = {}
        self._holders: dict[ast.AST | Form, Holder] = {}
        self._globals = self._names = dict[str, Values]()
        self._scope: Any = None
        self._used: dict[Form, set[str]] = {}  # the attributes of each input with no annotation
        self._running: list[ast.AST] = []  # the lambdas that are being followed
        self._said = ""  # the last text that was printed
        readers = own_readers(program.nodes, program.target)
        self._readers = {call.func: one for call, one in readers.items()}
        self._calls = {one: (call.lineno, call.col_offset) for call, one in readers.items()}
        copied = {one.name for one in readers.values()}
        self._code = [*readers.values(), *(
            one for one in code if not isinstance(one, Function) or one.name not in copied)]
        nodes = [one for node in self._code if node in program.reached or node in self._calls
                 for one in ast.walk(node)]
        self._functions = [one for node in self._code for one in ast.walk(node)
                           if isinstance(one, Function)]
        self._owners = program.owners
        self._first_reads = first_reads(nodes)
        self._first_asks = {getattr(one, "func"): first for one, first in self._first_reads.items()}
        self._top_lines, self._record_lines = single_lines(nodes, self._first_reads)
        self._headers = skipped_lines(nodes)

    def _value(self, node: ast.AST | None) -> Values:
        raise NotImplementedError

    def _holder(self, maker: ast.AST | Form) -> Holder:
        return self._holders.setdefault(maker, Holder())

    def parameters(self, node: Definition | ast.Lambda) -> list[Parameter]:
        """Return what a caller passes to a function, a method or a class."""
        if node not in self._parameters:
            self._parameters[node] = list(self._declared(node))
        return self._parameters[node]

    def passes(self) -> Iterator[tuple[Form, Form]]:
        """Yield each parameter with each input that the solution passes on to it."""
        for node, parameters in self._parameters.items():
            for form in (one.form for one in parameters):
                yield from ((form, one) for one in forms(self._passed.get((node, form.name), [])))

    def _declared(self, node: Definition | ast.Lambda) -> Iterable[Parameter]:
        program = self._program
        if isinstance(node, ast.ClassDef):
            if made := program.methods(node).get("__init__"):
                yield from self.parameters(made)
                return
            for field in (one for kind in program.bases(node)[::-1] for one in kind.body):
                if isinstance(field, ast.AnnAssign) and names_in(field).isdisjoint(
                    ("ClassVar", "field") if field.value else ()
                ) and (node.decorator_list or "NamedTuple" in map(name_of, node.bases)):
                    form = form_of(name_of(field.target), field.annotation, program)
                    join(self.attributes, form.name, [form])
                    yield Parameter(form, not field.value, "position")
            return
        is_method = node in self._owners and "staticmethod" not in map(
            name_of, getattr(node, "decorator_list"))
        own = list(declared(node, is_method, program))
        if is_method and isinstance(node, Function) and passes_all_on(node, "super") and (
            inherited := [one for base in program.bases(self._owners[node])[1:] for one in base.body
                          if isinstance(one, Function) and one.name == node.name]
        ):
            own = [one for one in own if one.passing[:4] != "star"] + self.parameters(inherited[0])
        yield from own

    def _call(self, node: ast.Call) -> Values:
        """Follow a call as it is written. Some tell more by their place than by their values."""
        name, given = name_of(node), self._arguments(node)
        named = {one.arg or "": self._value(one.value) for one in node.keywords}
        if name == "pop" and node.args:
            self._note_counting(node.args[0])
        if name in ("print", "input"):
            texts = " ".join(one.value for one in ast.walk(node)
                             if isinstance(one, ast.Constant) and isinstance(one.value, str))
            self._said = f"{self._said} {texts}"[-500:] if name == "print" else self._said
            if name == "input":  # a helper's caller may give a word of the prompt
                given = [[Known(texts)], *given, *(
                    self._value(one.value) for one in ast.walk(node)
                    if isinstance(one, ast.FormattedValue) and self._scope in self._calls)]
        if node in self._top_lines:
            return deductions.top_line(self._owner(node.func), node)
        if node in self._record_lines:
            return deductions.next_line(self._owner(node.func), self._first_reads.get(node, node))
        if node in self._headers:
            return call("next", [], [self._owner(node.func)], {}, Holder())
        if name == "add_parser" and given and constants(given[0]):
            command = self._subcommands[self._holder(node)] = str(constants(given[0])[0])
            self.flags.setdefault((command, ()), Form(kind="str"))
            return [self._holder(node)]
        if name in ("add_argument_group", "add_mutually_exclusive_group"):
            return self._owner(node.func)
        if name == "add_argument":
            return self._flag(node, named)
        if name == "range" and len(given) == 1 and not isinstance(node.args[0], ast.BinOp):
            self._holder(node.func).sized_by = given[0]
        if name == "type" and given:
            mark(given[0], "type tested")
        if name == "isinstance" and given[1:]:
            kinds = names_in(node.args[1])
            mark(given[0], "type tested", *["may be a list"] * ("list" in kinds),
                 *["may be a dict"] * ("dict" in kinds),
                 *["may be whole"] * (len(kinds & {*NUMBERS}) == 1))
        for at, one in enumerate(node.args if self._scope in self._own(node.func) else ()):
            match one:
                case ast.BinOp(ast.Name() as number, ast.Sub(), _):
                    given[at] = self._value(number)
        return self._apply(node.func, given, named)

    def _arguments(self, node: ast.Call) -> list[Values]:
        """Return what is passed at each position. `*parts` fills those that the callee has left."""
        counts = [len(self.parameters(one)) for one in self._own(node.func)
                  if all(it.required and it.passing == "position" for it in self.parameters(one))]
        counts += [len(one.fields) for one in self._callees(node.func) if one.fields]
        given: list[Values] = []
        for one in node.args:
            if not isinstance(one, ast.Starred):
                given.append(self._value(one))
            elif counts and (left := counts[0] - len(node.args) + 1) > 0:
                given += [deductions.unpack(self._value(one.value), at, left) for at in range(left)]
            else:
                given.append(items(self._value(one.value)))
        return given

    def _note_counting(self, index: ast.expr) -> None:
        """In `items[k - 1]`, k counts from 1. That 0 gives the last item is an accident."""
        match index:
            case ast.BinOp(number, ast.Sub(), ast.Constant(1)):
                mark(self._value(number), "from 1")

    def _owner(self, function: ast.expr) -> Values:
        is_method = isinstance(function, ast.Attribute)
        return without_hints(self._value(getattr(function, "value")) if is_method else [])

    def _own(self, function: ast.expr) -> list[Definition]:
        """Return the solution's functions, or its class, that a name may stand for."""
        name = name_of(function)
        if function in self._readers:
            return [self._readers[function]]
        if isinstance(function, ast.Call):
            return []
        if kind := self._owners.get(self._scope) if name == "cls" else (
            self._program.classes.get(name)
        ):
            return [kind]
        is_method = isinstance(function, ast.Attribute) and not (  # `cart` may name the file too
            name_of(function.value) in self._program.trees and name in self._program.definitions)
        found: list[Definition] = [one for one in self._functions
                                   if one.name == name and (one in self._owners) == is_method]
        return [self._scope] if self._scope in found and self._scope in self._calls else found

    def _callees(self, function: ast.expr) -> list[Callee]:
        held = self.attributes.get(function.attr, []) if isinstance(function, ast.Attribute) else (
            self._value(function))
        return [one for one in held if isinstance(one, Callee)] or [Callee(function)]

    def _apply(self, function: ast.expr, given: list[Values], named: dict[str, Values]) -> Values:
        """Return what comes of calling whatever an expression stands for."""
        is_kept = isinstance(function, ast.Attribute) and name_of(function.value) == "self" and (
            not self._own(function))
        passed = forms(self._value(function)) if is_kept or isinstance(function, ast.Name) else []
        for form in passed:
            form.kind = form.kind or "function"
            form.marks |= {"hash"} if "hash" in name_of(function) else set()
            form.options = form.options or [Form() for _ in range(len(given) + 1)]
        found: Values = [form.options[-1] for form in passed if form.kind == "function"]
        return found + self._invoke([one for one in self._callees(function) if not (
            found and one.node is function)], given, named)

    def _invoke(self, functions: Iterable[Any], given: list[Values],
                named: dict[str, Values] | None = None) -> Values:
        return [value for one in functions if isinstance(one, Callee)
                for value in self._result(one, [*map(list, one.bound), *given], named or {})]

    def _result(self, callee: Callee, given: list[Values], named: dict[str, Values]) -> Values:
        node, first = callee.node, [*given, []][0]
        if isinstance(node, ast.Lambda):
            return self._of_lambda(node, given)
        for field, values in [*zip(callee.fields, given), *named.items()] * bool(callee.fields):
            for form in forms(values):
                form.take_name(field)
            join(self.attributes, field, mark(values, "stored", "data"))
        owner, called = self._owner(node), self._own(node)
        if called and isinstance(kind := called[0], ast.ClassDef):
            return self._made(kind, given, named)
        if called and not any(isinstance(one, Holder | Known) or isinstance(one, Form)
                              and one.kind not in ("", "object") for one in owner):
            self._may_be_object(owner, called[0].name)
            is_unbound = not called[0].decorator_list and (  # as in `Shape.__init__(self, name)`
                self._program.dotted(node).partition(".")[0] in self._program.classes)
            return [one for function in called
                    for one in self._pass(function, given[is_unbound:], named)]
        whole = self._program.dotted(node)
        name = whole.rpartition(".")[2]
        if given and whole.startswith("str.") and not owner and name != "maketrans":
            owner, *given = given  # str.lower(text) is text.lower()
        match name, owner, given:
            case "input", _, _:
                return [self._file(STDIN)] if whole == "fileinput.input" else self._ask(node, given)
            case "open", _, _ if whole in ("open", "io.open", "codecs.open"):
                return self._open(named.get("file", first), sum(given[1:2], named.get("mode", [])))
            case "load", _, _ if whole == "pickle.load":
                for form in forms(first):  # how a program keeps its own data is its own affair
                    form.marks.discard("opened")
                return [one.part(JSON) for one in forms(mark(first, "pickled"))
                        if one.whole and "typed" not in one.whole.marks]
            case _ if whole in _OF_A_FILE and forms(first):
                self._open([*forms(sum(given[1:2], []))], [Known("w")])
                self._open([*forms(first)], [])
                return []
            case "connect", _, _ if whole == "sqlite3.connect":
                for form in forms(first):
                    note(form.limits, [".db"], form)
                return self._open([*forms(first)], [Known("w")])
            case "fromisoformat", _, _ if whole == "datetime.time.fromisoformat":
                name, given = "strptime", [first, [Known("%H:%M")]]
            case "open" | "read_text" | "write_text", _, _ if isinstance(node, ast.Attribute) and (
                paths := self._value(node.value)
            ):
                return self._open(paths, [Known("w")] if name == "write_text" else sum(
                    given[:name == "open"], named.get("mode", [])))
            case "join" | "Path", [], [_, _, *_] if whole in ("os.path.join", "pathlib.Path"):
                return deductions.joined(given, "/")
            case "listdir" | "scandir" | "iterdir" | "glob" | "rglob", _, _ if whole != "glob.glob":
                return [self._entries(node, owner or first, constants(first) * bool(owner))]
            case "walk", _, _ if whole == "os.walk":
                step: Any = self._holder(node).held.setdefault(ITEM, [Holder()])[0]
                step.add(0, first).add(2, [self._entries(getattr(node, "value", node), first, [])])
                return [self._holder(node)]
            case "getattr", [], [_, names, *_]:
                for one in names:
                    self._note_method_names(one)
        if "key" in named:
            self._invoke(named["key"], [sum(given, []) if given[1:] else items(first or owner)])
        found = self._of_higher_order(node, name, given) if not owner else None
        return call(name, owner, given, named, self._holder(node)) if found is None else found

    def _of_lambda(self, node: ast.Lambda, given: list[Values]) -> Values:
        if node in self._running:
            return []
        self._running.append(node)
        hidden = {one.arg: self._names.get(one.arg) for one in node.args.args}
        self._names.update(zip(hidden, given))
        found = self._value(node.body)
        self._names.update({name: one for name, one in hidden.items() if one is not None})
        self._running.pop()
        return found

    def _of_higher_order(self, node: ast.expr, name: str, given: list[Values]) -> Values | None:
        """Return the result of a function of Python's own that takes a function, or makes one."""
        match name, given:
            case "map", [functions, first, *rest]:
                self._holder(node).as_long_as = first
                return [self._holder(node).add(
                    ITEM, self._invoke(functions, list(map(items, (first, *rest)))))]
            case "filter", [functions, values]:
                self._invoke(functions, [items(values)])
                return values
            case "reduce", [functions, values, *start]:
                return self._invoke(functions, [*(start or [items(values)]), items(values)])
            case "iter", [functions, last]:
                deductions.compare(found := self._invoke(functions, []), ast.Eq(), last)
                return [self._holder(node).add(ITEM, found)]
            case "partial", [functions, *bound]:
                return [replace(one, bound=tuple(map(tuple, bound))) for one in functions
                        if isinstance(one, Callee)]
            case "itemgetter", [keys, values]:
                return deductions.index(values, keys)
            case "itemgetter", [keys]:
                return [Callee(node, (tuple(keys),))]
            case "namedtuple", [_, [Known(fields)]]:
                return [Callee(ast.Name(""), fields=tuple(re.findall(r"\w+", str(fields))))]
        return None

    def _ask(self, node: ast.expr, given: list[Values]) -> Values:
        first, caller = self._first_asks.get(node, node), self._calls.get(self._scope, ())
        form = self.asks.setdefault((*caller, first.lineno, first.col_offset), Form(kind="str"))
        self.asks[caller + (node.lineno, node.col_offset)] = form
        form.marks |= {"typed", "annotated"}
        prompt = " ".join(dict.fromkeys(map(str, constants(sum(given, [])))))
        form.detail = f"{self._said}\n{prompt}" if first is node else form.detail
        return [form]

    def _note_method_names(self, name: object) -> None:
        """In `getattr(self, "do_" + word)`, the word names one of the methods."""
        if isinstance(name, Framed):
            deductions.compare([name.form], ast.Eq(), [
                Known(one.name.removeprefix(name.before).removesuffix(name.after))
                for one in self._functions
                if one.name.startswith(name.before) and one.name.endswith(name.after)])

    def _may_be_object(self, values: Values, attribute: str) -> None:
        for form in forms(values):
            if not form.kind or form.kind == "object" and "annotated" not in form.marks:
                (used := self._used.setdefault(form, set())).add(attribute)
                fits = {name: (name.lower() == form.name.replace("_", ""), len(used & members))
                        for name, kind in self._program.classes.items()
                        if kind in self._program.reached
                        and used & (members := self._program.members(kind))}
                if fits:
                    form.kind, form.detail = "object", max(fits, key=fits.__getitem__)
                if attribute in ("year", "month", "weekday", "isoformat", "strftime"):
                    form.kind = form.kind or "date"

    def _settle_object(self, form: Form) -> None:
        """A queue that holds both nodes and their values makes a value look like a node."""
        kind = self._program.classes.get(form.detail)
        if kind and form.kind == "object" and "annotated" not in form.marks and (
            "ordered" in form.marks and self._program.methods(kind).keys().isdisjoint(
                ("__lt__", "__gt__", "__le__", "__ge__")) or {"any", "stored"} <= form.marks
        ):
            form.kind = form.detail = ""

    def _members(self, kind: ast.ClassDef) -> dict[str, Values]:
        """Return the values of an Enum's members, by name."""
        return {name: self._value(one.value) for one in kind.body
                if isinstance(one, ast.Assign) and is_enum(kind) for name in bound_names([one])}

    def _made(self, kind: ast.ClassDef, given: list[Values], named: dict[str, Values]) -> Values:
        if members := self._members(kind):
            deductions.compare(sum(given, []), ast.Eq(), sum(members.values(), []))
            return []
        self._pass(kind, given, named)
        if made := self._program.methods(kind).get("__init__"):
            return self._pass(made, given, named)
        for one in self.parameters(kind):  # a dataclass keeps each
            join(self.attributes, one.form.name, self._passed[kind, one.form.name])
        return []

    def _pass(self, node: Definition, given: list[Values], named: dict[str, Values]) -> Values:
        defaults = defaults_of(node)
        for at, one in enumerate(self.parameters(node)):
            form = one.form
            values = given[at] if at < len(given) else named.get(form.name, [])
            if one.passing == "star":
                values = [self._holder(form).add(ITEM, [
                    value for value in sum(given[at:], [])
                    if node in self._calls or not isinstance(value, Known)])]
            is_left_out = at >= len(given) and form.name not in named
            usual = self._value(defaults.get(form.name)) * is_left_out
            join(self._passed, (node, form.name), [
                value for value in values + usual
                if (node in self._calls or CONTENT in form.parts or not isinstance(value, Known))
                and not (self._scope is node and isinstance(value, Skipped))])
            if not form.kind and any("file" in it.marks for it in forms(values)):
                form.kind = "open file"
            for argument in forms(values):
                if "typed" in argument.marks and form.kind == "str":  # it is the same text
                    argument.take_name(form.name)
                    for example in form.examples[:]:
                        argument.learn(example)
                if form.kind == "object" and not argument.kind:  # the callee's annotation tells
                    argument.kind, argument.detail = "object", form.detail
            if self._scope is node and form in values and form.kind == "int":
                form.marks |= {"count", "recursive"}  # it counts down, as in f(n - 1)
            if self._scope is not node and one.passing[:4] != "star":  # recursion is no example
                for example in examples_in(values):
                    form.learn(example)
        return self._returned.get(node, [])

    def _file(self, name: str) -> Form:
        is_word_list = re.match(r"words|wordlist|dictionary", name)
        if name not in self.files:
            self.files[name] = form = Form(
                kind="str", marks={"file", *["distinct"] * bool(is_word_list)})
            with contextlib.suppress(OSError, ValueError):
                if name.endswith(".json") and (example := json.loads(Path(name).read_bytes())):
                    form.part(JSON).learn(example)
        return self.files[name]

    def _open(self, names: Values, modes: Values) -> Values:
        letters = {str(mode)[:1] for mode in constants(modes)}
        fixed = [os.path.normpath(one) for one in constants(names) if isinstance(one, str)]
        found: Values = [self._file(one) for one in fixed if letters.isdisjoint("wx")]
        if not letters.isdisjoint("wax"):
            mark(guess(names, "str"), "output")
            mark(names + found, *["added to"] * ("a" in letters))
            for name in fixed:
                self.outputs.setdefault(name, Form())
            return []
        for one in [one for one in names if isinstance(one, Framed)]:
            one.form.frame, names = (one.before.removeprefix("./"), one.after), [*names, one.form]
        found += [form.part(CONTENT, "str") for form in forms(guess(names, "str"))]
        return mark(found, "file", "opened")

    def _entries(self, node: ast.AST, names: Values, patterns: list[Any]) -> Holder:
        """Return the files in a folder. `patterns` are such as "*.txt"."""
        has_folders = not {*map(name_of, self._program.nodes)}.isdisjoint(_OF_FOLDERS)
        found = [one.part(ENTRY, "str")
                 for one in forms(mark(guess(names, "str"), *["has folders"] * has_folders))]
        for entry in found:
            note(entry.limits, [os.path.splitext(str(one))[1] for one in patterns], entry)
        return self._holder(node).add(ITEM, [*found])

    def _flag(self, node: ast.Call, named: dict[str, Values]) -> Values:
        options = {str(one.arg): one.value for one in node.keywords}
        names = [str(getattr(one, "value", "")) for one in node.args]
        flag = max(names, key=len, default="")
        in_the_task = re.findall(r"(?<![\w-])-[\w-]+", self._program.text)
        told = [one for one in names if one in in_the_task]
        [command, *_] = [*filter(None, map(self._subcommands.get, self._owner(node.func))), ""]
        form = self.flags.setdefault((command, tuple(told or flag.split())),
                                     Form(flag.lstrip("-").replace("-", "_"), "str"))
        form.marks |= {"annotated", *options, *(str(getattr(options.get(key), "value", ""))
                                                for key in ("action", "nargs"))}
        form.marks |= {"counted up"} if constants(named.get("action", [])) == ["count"] else set()
        match options.get("type"):
            case ast.Call(_, modes) as kind if name_of(kind) == "FileType":
                values = self._open([form], sum(map(self._value, modes[:1]), []))
            case _:
                values = self._invoke(named.get("type", []), [[form]]) or [form]
        deductions.compare(values, ast.In(), named.get("choices", []))
        if "nargs" in options and "?" not in form.marks:
            values = [self._holder(node).add(ITEM, values)]
        join(self.attributes, str(getattr(options.get("dest"), "value", form.name)), values)
        return []
