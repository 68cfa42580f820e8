"""Follows each value that the solution is given through its code, and notes how it is used.

So `h, m = text.split(":")` and `int(h) < 12` tell what `text` must look like, whether it is an
argument, an answer to input(), a word of the command line or a line of a file.
"""

import ast
import contextlib
import json
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..cases.values import Code
from ..source.scopes import Definition, Function, bound_names, used_names, walk_scope
from . import deductions
from .annotations import form_of
from .commands import Command, as_tests, command_of
from .deductions import items
from .forms import CONTENT, ITEM, JSON, NUMBERS, Form
from .idioms import (
    first_reads, joins_texts, overwriting, own_readers, single_lines, skipped_lines, worked_out,
)
from .library_calls import MOST_COUNTED, call
from .parameters import Parameter, declared
from .target import Program, name_of, names_in, stands_alone
from .traced import (
    Holder, Known, Stride, Values, constants, examples_in, forms, guess, mark, opened,
)

STDIN = "<stdin>"
_PASSES, _MOST_VALUES = 3, 30


class Flow:
    """The forms of each function's parameters, of each input(), of sys.argv, and of each file."""

    def __init__(self, program: Program, examples: list[str]) -> None:
        self._program = program
        self._parameters: dict[ast.AST, list[Parameter]] = {}
        # By line and column. In a helper, those of its call come first.
        self.asks: dict[tuple[int, ...], Form] = {}
        self.files: dict[str, Form] = {}
        self.outputs: dict[str, Form] = {}  # files that it writes
        self.argv = Form("argv", "list", marks={"pieces", "annotated"})
        self.flags: dict[str, Form] = {}  # argparse's arguments
        self.attributes: dict[str, Values] = {}
        self._passed: dict[tuple[ast.AST, str], Values] = {}
        self._returned: dict[ast.AST, Values] = {}
        self._holders: dict[ast.AST, Holder] = {}
        self._globals = self._names = dict[str, Values]()
        self._scope: Any = None
        self._commands: dict[ast.AST, Command | None] = {}  # by the first statement of a branch
        self._command: Command | None = None
        self._said = ""  # the last text that was printed
        code = [*program.reached, *self._callers(), *ast.parse("\n".join(examples)).body]
        self._readers = own_readers(program.nodes, program.target)
        copied = {one.name for one in self._readers.values()}
        code = [*self._readers.values(), *(
            one for one in code if not isinstance(one, Function) or one.name not in copied)]
        self._calls = {one: (call.lineno, call.col_offset) for call, one in self._readers.items()}
        nodes = [one for node in code if node in program.reached or node in self._calls
                 for one in ast.walk(node)]
        self._functions = [one for node in code for one in ast.walk(node)
                           if isinstance(one, Function)]
        self._owners = {one: kind for kind in program.classes.values() for one in kind.body}
        self._stores = Counter(
            (scope, name_of(one)) for scope in (None, *self._functions)
            for one in walk_scope(scope.body if scope else program.reached)
            if isinstance(getattr(one, "ctx", None), ast.Store))
        self._attribute_stores = Counter(
            one.attr for one in program.nodes
            if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store))
        self._first_reads = first_reads(nodes)
        self._top_lines, self._record_lines = single_lines(nodes, self._first_reads)
        self._headers = skipped_lines(nodes)
        self._overwriting = set(overwriting([one for node in code for one in ast.walk(node)]))
        for _ in range(_PASSES):
            self._block(code)
        for parameter, argument in self.passes():  # a helper takes what its caller is given
            if not parameter.kind and not parameter.parts and argument.kind in (*NUMBERS, "str"):
                parameter.kind = argument.kind * ("sequence" not in parameter.marks)
        # A file that only an example opens is no part of other cases.
        own = {STDIN, *(one.value for one in program.nodes if isinstance(one, ast.Constant))}
        self.files = {name: form for name, form in self.files.items() if name in own}

    def _callers(self) -> list[ast.stmt]:
        """Return the code that calls the target, since its arguments are examples."""
        program, names = self._program, {self._program.task.name.partition(".")[0]}
        found: list[ast.stmt] = []
        for _ in range(3):
            found += [node for node in program.trees[program.task.module].body
                      if node not in found and node not in program.reached
                      and not names.isdisjoint(program.names[node])]
            names |= {node.name for node in found if isinstance(node, Definition)}
        used = used_names(node for node in found if not isinstance(node, Definition))
        return [node for node in program.trees[program.task.module].body if node in found
                or isinstance(node, ast.Assign) and node not in program.reached
                and not used.isdisjoint(bound_names([node]))]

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
                    _join(self.attributes, form.name, [form])
                    yield Parameter(form, not field.value, "position")
            return
        is_method = node in self._owners and "staticmethod" not in map(name_of, node.decorator_list)
        yield from declared(node, is_method, program)

    def _block(self, statements: list[ast.stmt]) -> None:
        outer = self._command
        self._command = (self._commands.get(statements[0]) if statements else None) or outer
        for statement in statements:
            self._statement(statement)
        self._command = outer

    def _either(self, *blocks: list[ast.stmt]) -> None:
        before, merged = self._names.copy(), dict[str, Values]()
        for block in blocks:
            self._names.update(before)
            self._block(block)
            for name, values in self._names.items():
                _join(merged, name, values)
        self._names.update(merged)

    def _enter(self, function: Function | ast.Lambda, body: list[ast.stmt]) -> None:
        outer = self._names, self._scope
        self._names, self._scope = {**self._names} if self._scope else {}, function
        for form in (one.form for one in self.parameters(function)):
            own = mark([form.part(CONTENT, "str")], "file") if form.kind == "open file" else [form]
            self._names[form.name] = [*own, *self._passed.get((function, form.name), ())]
        self._block(body)
        self._names, self._scope = outer

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._enter(node, node.body)
            case ast.Return(ast.Lambda() as function):
                self._enter(function, [ast.Return(function.body)])
            case ast.ClassDef():
                self.parameters(node)
                self._block(node.body)
            case ast.Assign([ast.Tuple(parts)], ast.Call(ast.Name("map"), [convert, source])
                            | ast.ListComp(ast.Call(convert), [ast.comprehension(_, source)])
                            | ast.GeneratorExp(ast.Call(convert), [ast.comprehension(_, source)])):
                for at, part in enumerate(parts):
                    piece = deductions.unpack(self._value(source), at, len(parts))
                    self._assign(part, call(name_of(convert), [], [piece], {}, Holder()))
            case ast.Assign([ast.Tuple(parts)], ast.Call(ast.Name("eval"), [source])):
                pieces = call("split", self._value(source), [[Known(",")]], {}, Holder())
                for at, part in enumerate(parts):
                    piece = deductions.unpack(pieces, at, len(parts))
                    self._assign(part, call("eval", [], [piece], {}, Holder()))
            case ast.Assign([ast.Tuple(parts)], ast.Tuple(sources)) if len(parts) == len(sources):
                for part, values in [*zip(parts, map(self._value, sources))]:
                    self._assign(part, values)
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, self._value(value))
                    mark(self._value(getattr(target, "slice", None)), "new key")
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value))
            case ast.AugAssign(target, operator, value):
                added = deductions.arithmetic(self._value(target), operator, self._value(value))
                self._assign(target, added)
            case ast.Return(ast.expr() as value):
                _join(self._returned, self._scope, mark(self._value(value), "data"))
            case ast.If(test, body, otherwise):
                mark(self._value(test), "tested")
                match test, body, otherwise:
                    case ast.Compare(left, [ast.Eq()]), [ast.Continue(), *_], _:
                        mark(self._value(left), "skipped")
                    case ast.Compare(left, [ast.NotEq()]), _, [] if "header" in self._program.text:
                        mark(self._value(left), "skipped")
                self._commands[body[0]] = command_of(node, self._value)
                self._either(body, otherwise)
            case ast.For(target, source, body, otherwise):
                self._assign(target, items(self._value(source)))
                self._either(body, otherwise)
            case ast.While(test, body, otherwise):
                mark(self._value(test), "tested")
                self._either(body, otherwise)
                for bound in ast.walk(test):
                    if isinstance(bound, ast.Compare) and not isinstance(
                        bound.ops[0], ast.Eq | ast.NotEq
                    ):
                        mark(self._value(bound.left) + self._value(bound.comparators[0]), "count")
                self._value(test)
            case ast.With(entered, body):
                for item in entered:
                    values = self._value(item.context_expr)
                    if item.optional_vars:
                        self._assign(item.optional_vars, values)
                self._block(body)
            case ast.Try(body, handlers, otherwise, last):
                self._either(body + otherwise, *(one.body for one in handlers))
                self._block(last)
            case ast.Match(subject, _) if any(
                "pieces" in one.marks for one in forms(self._value(subject))
            ):
                self._block(as_tests(node))
            case ast.Match(subject, cases):
                words: Values = [value for case in cases for one in ast.walk(case.pattern)
                                 if isinstance(one, ast.MatchValue)
                                 for value in self._value(one.value)]
                deductions.compare(self._value(subject), ast.Eq(), words)
                self._either(*(case.body for case in cases))
            case ast.Expr(value) | ast.Assert(value):
                self._value(value)
            case ast.Delete(targets):
                for target in targets:
                    self._value(target)

    def _assign(self, target: ast.expr, values: Values) -> None:
        name = name_of(target)
        if self._stores[self._scope, name] > 1 or self._attribute_stores[name] > 1:
            values = [one for one in values if not isinstance(one, Known)]  # it is no constant
        for form in forms(values):
            if self._scope not in self._calls or not form.uses.isdisjoint(("file", "piece")):
                form.take_name(name)  # a helper's caller has the better name for what is typed
        match target:
            case ast.Name():
                self._names[name] = values
                if not self._scope:
                    _join(self.attributes, name, [one for one in values if isinstance(one, Known)])
            case ast.Attribute(owner):
                _join(self.attributes, name, mark(values, "stored", "data"))
                mark(self._value(owner), "changed")
            case ast.Tuple(parts) | ast.List(parts):
                is_open = any(isinstance(part, ast.Starred) for part in parts)
                for at, part in enumerate(parts):
                    if isinstance(part, ast.Starred):
                        self._assign(part.value, mark(values, "sliced"))
                        break
                    self._assign(part, deductions.unpack(values, at, 0 if is_open else len(parts)))
            case ast.Subscript(owner, index):
                self._note_counting(index)
                mark(self._value(index), *["unique"] * (target in self._overwriting))
                deductions.store(self._value(owner), self._value(index), values)

    def _value(self, node: ast.AST | None) -> Values:
        values = list(dict.fromkeys(self._values(node)))[:_MOST_VALUES] if node else []
        return self._command.as_read_here(values) if self._command else values

    def _values(self, node: ast.AST) -> Values:
        if isinstance(node, ast.Constant | ast.UnaryOp | ast.Tuple | ast.List | ast.Set | ast.Dict):
            with contextlib.suppress(ValueError, TypeError):
                if (value := ast.literal_eval(node)) or not isinstance(value, list | dict):
                    return [Known(value)]
        match node:
            case ast.Name(name):
                return opened(self._names.get(name, self._globals.get(name, [])))
            case ast.Attribute(ast.Name("sys"), "argv"):
                return mark([self.argv], "used")
            case ast.Attribute(ast.Name("sys"), "stdin"):
                return [self._file(STDIN)]
            case ast.Attribute(ast.Name("string"), name) if name.startswith("ascii_"):
                return [Known(getattr(string, name, ""))]
            case ast.Attribute(ast.Name("string"), "punctuation"):
                return [Known(".,;:!?")]  # what to do with the others is seldom settled
            case ast.Attribute(owner, name):
                self._may_be_object(self._value(owner), name)
                if name == "get":  # as in `max(scores, key=scores.get)`
                    guess(self._value(owner), "dict")
                getters = [self._returned.get(one, []) for one in self._functions
                           if one.name == name and one.decorator_list]
                return opened(sum(getters, self.attributes.get(name, [])))
            case ast.NamedExpr(target, value):
                self._assign(target, values := self._value(value))
                return values
            case ast.BinOp(left, ast.Pow() as operator, ast.UnaryOp(_, right)):
                return deductions.arithmetic(self._value(left), operator, self._value(right))
            case ast.BinOp(ast.List([item]), ast.Mult(), count):  # as in `[" "] * 3`
                counts = mark(guess(self._value(count), "int"), "count", "data", "arithmetic")
                made = self._holding(node, {ITEM: item})
                self._holders[node].size = max(
                    [0, *(one for one in constants(counts) if type(one) is int)])
                return made
            case ast.BinOp(left, operator, right):
                first, second = self._value(left), self._value(right)
                if joins_texts(node):
                    guess(first + second, "str")
                return deductions.arithmetic(first, operator, second)
            case ast.UnaryOp(operator, operand):
                mark(self._value(operand), "tested" if isinstance(operator, ast.Not) else "signed")
            case ast.BoolOp(_, parts):
                return mark([one for part in parts for one in self._value(part)], "tested")
            case ast.IfExp(test, body, otherwise):
                mark(self._value(test), "tested")
                return self._value(body) + self._value(otherwise)
            case ast.Compare(left, tests, rest):
                sides = [self._value(one) for one in (left, *rest)]
                if name_of(rest[0]) == "str":  # as in `input() == str(x + y)`
                    typed: Values = [one for one in forms(sides[0]) if "typed" in one.marks]
                    sides[0] = call("int", [], [typed], {}, Holder()) or sides[0]
                for at, comparison in enumerate(tests):
                    deductions.compare(sides[at], comparison, sides[at + 1])
            case ast.Subscript(owner, ast.Slice(ast.Constant() | None as lower, None,
                                                ast.Constant(int(step)))) if step > 1 and any(
                "pieces" in one.marks for one in forms(self._value(owner))
            ):
                return [self._holders.setdefault(node, Holder()).add(ITEM, deductions.index(
                    self._value(owner), [Stride(step, 0, getattr(lower, "value", 0))]))]
            case ast.Subscript(owner, ast.Slice(lower, upper)):
                return deductions.sliced(self._value(owner), self._value(lower) if lower else
                                         [Known(0)], self._value(upper) if upper else [Known(None)])
            case ast.Subscript(owner, index):
                self._note_counting(index)
                return deductions.index(self._value(owner), self._value(index))
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
                return self._holding(node, {at if isinstance(node, ast.Tuple) else (ITEM, at): part
                                            for at, part in enumerate(parts)})
            case ast.Dict(keys, parts):
                return self._holding(node, {
                    key.value if isinstance(key, ast.Constant) else (ITEM, at): part
                    for at, (key, part) in enumerate(zip(keys, parts))
                }, [one for key in keys for one in self._value(key)])
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                for loop in node.generators:
                    self._assign(loop.target, items(self._value(loop.iter)))
                    for test in loop.ifs:
                        mark(self._value(test), "tested")
                if isinstance(node, ast.DictComp):
                    deductions.store([], self._value(node.key), self._value(node.value))
                    return self._holding(node, {ITEM: node.value}, self._value(node.key))
                if len(node.generators) == 1 and not loop.ifs:
                    holder = self._holders.setdefault(node, Holder())
                    holder.as_long_as = self._value(loop.iter)
                    holder.size = max([0, *(len(one) for one in constants(holder.as_long_as)
                                            if isinstance(one, tuple) and len(one) < MOST_COUNTED)])
                return self._holding(node, {ITEM: node.elt})
            case ast.FormattedValue(value, _, spec):
                is_number = spec and ast.unparse(spec).rstrip("'")[-1:] in "efg%"
                guess(mark(self._value(value), "data", "formatted"), "float" if is_number else "")
            case ast.Call():
                return [Known(table)] if (table := worked_out(node)) else self._call(node)
            case ast.Lambda():
                return [Known(Code(ast.unparse(node)))] if stands_alone(node) else []
            case _:
                for child in ast.iter_child_nodes(node):
                    mark(self._value(child), "data")
        return []

    def _note_counting(self, index: ast.expr) -> None:
        """In `items[k - 1]`, k counts from 1. That 0 gives the last item is an accident."""
        match index:
            case ast.BinOp(number, ast.Sub(), ast.Constant(1)):
                mark(self._value(number), "from 1")

    def _holding(self, node: ast.AST, parts: dict[Any, Any], keys: Values | None = None) -> Values:
        holder = self._holders.setdefault(node, Holder(keys=None if keys is None else []))
        for key, part in parts.items():
            holder.add(ITEM if isinstance(key, tuple) else key, mark(self._value(part), "data"))
        if holder.keys is not None:
            holder.keys = list(dict.fromkeys(holder.keys + (keys or [])))
        return [holder]

    def _may_be_object(self, values: Values, attribute: str) -> None:
        for form in forms(values):
            if not form.kind or form.kind == "object" and "annotated" not in form.marks:
                for name, kind in self._program.classes.items():
                    if kind in self._program.reached and attribute in self._program.members(kind):
                        form.kind, form.detail = "object", form.detail or name
                if attribute in ("year", "month", "weekday", "isoformat", "strftime"):
                    form.kind = form.kind or "date"

    def _file(self, name: str) -> Form:
        is_word_list = re.match(r"words|wordlist|dictionary", name)
        if name not in self.files:
            self.files[name] = form = Form(
                kind="str", marks={"file", *["distinct"] * bool(is_word_list)})
            with contextlib.suppress(OSError, ValueError):
                if name.endswith(".json") and (example := json.loads(Path(name).read_bytes())):
                    form.part(JSON).learn(example)
        return self.files[name]

    def _call(self, node: ast.Call) -> Values:
        name = name_of(node)
        owner = self._value(node.func.value) if isinstance(node.func, ast.Attribute) else []
        given = [items(self._value(one.value)) if isinstance(one, ast.Starred)
                 else self._value(one) for one in node.args]
        if given and name_of(getattr(node.func, "value", None)) == "str" and not owner:
            owner, *given = given  # str.lower(text) is text.lower()
        named = {one.arg or "": self._value(one.value) for one in node.keywords}
        texts = " ".join(one.value for one in ast.walk(node)
                         if isinstance(one, ast.Constant) and isinstance(one.value, str))
        passed = forms(self._value(node.func)) if isinstance(node.func, ast.Name) else []
        for form in passed:
            form.kind = form.kind or "function"
            form.options = form.options or [Form() for _ in range(len(given) + 1)]
        if results := [form.options[-1] for form in passed if form.kind == "function"]:
            return [*results]
        if name == "pop" and node.args:
            self._note_counting(node.args[0])
        if name == "print":
            self._said = f"{self._said} {texts}"[-500:]
        if name == "input":
            first, caller = self._first_reads.get(node, node), self._calls.get(self._scope, ())
            form = self.asks.setdefault((*caller, first.lineno, first.col_offset), Form(kind="str"))
            self.asks[caller + (node.lineno, node.col_offset)] = form
            form.marks |= {"typed", "annotated"}
            texts += "".join(f" {one.value}" for one in sum(given, [])
                             if isinstance(one, Known) and one.value != texts)
            form.detail = f"{self._said}\n{texts}" if first is node else form.detail
            return [form]
        if name == "open" and isinstance(node.func, ast.Name) and given:
            return self._open(given[0], sum(given[1:2], named.get("mode", [])))
        if name in ("open", "read_text", "write_text") and owner:  # of a Path
            return self._open(owner, [Known("w")] if name == "write_text" else sum(
                given[:name == "open"], named.get("mode", [])))
        if node in self._top_lines:
            return deductions.top_line(owner, node)
        if node in self._record_lines:
            return deductions.next_line(owner, self._first_reads.get(node, node))
        if node in self._headers:
            return call("next", [], [owner], {}, Holder())
        if name == "add_argument":
            return self._flag(node, named)
        if name in ("map", "filter") and given[1:]:
            self._apply(node.args[0], items(given[1]))
        for key in (one.value for one in node.keywords if one.arg == "key"):
            self._apply(key, sum(given, []) if given[1:] else items(given[0] if given else owner))
        if name == "isinstance" and given[1:] and "list" in names_in(node.args[1]):
            mark(given[0], "may be a list")
        if name == "isinstance" and given[1:] and len(names_in(node.args[1]) & {*NUMBERS}) == 1:
            mark(given[0], "may be whole")
        is_method = isinstance(node.func, ast.Attribute) and (
            name_of(node.func.value) not in self._program.trees)
        called = [self._readers[node]] if node in self._readers else [
            one for one in self._functions
            if one.name == name and (one in self._owners) == is_method]
        called = [self._scope] if self._scope in called and self._scope in self._calls else called
        is_plain = any(one.kind not in ("", "object") for one in forms(owner)) or any(
            isinstance(one, Holder | Known) for one in owner)
        if name in self._program.classes:
            self._pass(kind := self._program.classes[name], given, named)
            made = self._program.methods(kind).get("__init__")
            return self._pass(made, given, named) if made else []
        for at, one in enumerate(node.args if self._scope in called else ()):
            match one:
                case ast.BinOp(ast.Name() as number, ast.Sub(), _):
                    given[at] = self._value(number)
        if called and not is_plain:
            self._may_be_object(owner, name)
            return [one for function in called for one in self._pass(function, given, named)]
        if name == "filter":
            return sum(given[1:], [])
        if name == "map" and len(given) == 2:
            found = call(name_of(node.args[0]), [], [items(given[1])], {}, Holder())
            self._holders.setdefault(node, Holder()).as_long_as = given[1]
            return [self._holders[node].add(ITEM, found)]
        return call(name, owner, given, named, self._holders.setdefault(node, Holder()))

    def _apply(self, function: ast.expr, values: Values) -> None:
        """Note that a lambda, or a function that is only named, is called with each value."""
        if isinstance(function, ast.Lambda) and function.args.args:
            self._names[function.args.args[0].arg] = values
            self._value(function.body)
        for one in self._functions:
            if one.name == name_of(function):
                self._pass(one, [values], {})

    def _pass(self, node: Definition, given: list[Values], named: dict[str, Values]) -> Values:
        for at, one in enumerate(self.parameters(node)):
            values = given[at] if at < len(given) else named.get(one.form.name, [])
            takes_constants = node in self._calls or CONTENT in one.form.parts
            _join(self._passed, (node, one.form.name),
                  [value for value in values if takes_constants or not isinstance(value, Known)])
            if not one.form.kind and any("file" in form.marks for form in forms(values)):
                one.form.kind = "open file"
            for form in forms(values):
                if "typed" in form.marks and one.form.kind == "str":  # it is the same text
                    form.take_name(one.form.name)
                    for example in one.form.examples[:]:
                        form.learn(example)
            for form in forms(values) if one.form.kind == "object" else ():
                if not form.kind:  # the callee's annotation tells
                    form.kind, form.detail = "object", one.form.detail
            if self._scope is node and one.form in values and one.form.kind == "int":
                one.form.marks |= {"count", "recursive"}  # it counts down, as in f(n - 1)
            if self._scope is not node and one.passing[:4] != "star":  # recursion is no example
                for example in examples_in(values):
                    one.form.learn(example)
        return self._returned.get(node, [])

    def _open(self, names: Values, modes: Values) -> Values:
        letters = {str(mode)[:1] for mode in constants(modes)}
        found: Values = [self._file(one) for one in constants(names)
                         if isinstance(one, str) and letters.isdisjoint("wx")]
        if not letters.isdisjoint("wax"):
            mark(guess(names, "str"), "output")
            mark(names + found, *["added to"] * ("a" in letters))
            for name in (one for one in constants(names) if isinstance(one, str)):
                self.outputs.setdefault(name, Form())
            return []
        found += [form.part(CONTENT, "str") for form in forms(guess(names, "str"))]
        return mark(found, "file", "opened")

    def _flag(self, node: ast.Call, named: dict[str, Values]) -> Values:
        options = {str(one.arg): one.value for one in node.keywords}
        flag = max((str(getattr(one, "value", "")) for one in node.args), key=len, default="")
        form = self.flags.setdefault(flag, Form(flag.lstrip("-").replace("-", "_"), "str"))
        form.marks |= {"annotated", *options, *(str(getattr(options.get(key), "value", ""))
                                                for key in ("action", "nargs"))}
        values = call(name_of(options.get("type")), [], [[form]], {}, Holder()) or [form]
        deductions.compare(values, ast.In(), named.get("choices", []))
        if "nargs" in options and "?" not in form.marks:
            values = [self._holders.setdefault(node, Holder()).add(ITEM, values)]
        _join(self.attributes, str(getattr(options.get("dest"), "value", form.name)), values)
        return []


def _join(table: dict[Any, Values], key: Any, values: Values) -> None:
    table[key] = list(dict.fromkeys([*table.get(key, ()), *values]))[:_MOST_VALUES]
