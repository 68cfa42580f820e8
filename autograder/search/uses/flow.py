"""Follows each value that the solution is given through its code, and notes how it is used.

So `h, m = text.split(":")` and `int(h) < 12` tell what `text` must look like, whether it is an
argument, an answer to input(), a word of the command line or a line of a file.
"""

import ast
import builtins
import calendar
import contextlib
import os
import re
import string
from collections import Counter
from collections.abc import Callable, Container
from typing import Any

from ...cases.values import Code
from ...source.scopes import Definition, Function, bound_names, outer_names, used_names, walk_scope
from ..forms import CONTENT, ENTRY, ITEM, JSON, NUMBER, NUMBERS, Form
from ..task.constants import stands_alone
from ..task.idioms import (
    end_signs, indexed_in_step, is_calculated, joins_texts, overwriting, read_into,
)
from ..task.stated import says
from ..task.target import Program, name_of, names_in
from . import deductions
from .annotations import form_of
from .call_flow import STDIN, CallFlow
from .commands import Command, as_tests, command_of, gather_commands
from .deductions import ORDERINGS, items
from .library_calls import MOST_COUNTED, call
from .traced import (
    MOST_VALUES, Callee, Holder, Known, Length, Skipped, Stride, Values, constants, forms, guess,
    join, mark, opened,
)

Place = tuple[int, int]  # a line and a column
_PASSES = 3
_LATER_ONE_COUNTS = r"\b(later|last) (\w+ ){1,2}(replaces|overwrites|overrides|wins|counts)"
_LIBRARY_CONSTANTS = {
    **{f"string.{name}": getattr(string, name) for name in dir(string) if name[:6] == "ascii_"},
    "string.punctuation": ".,;:!?",  # what to do with the others is seldom settled
    **{f"calendar.{name}": [*getattr(calendar, name)]
       for name in ("month_name", "month_abbr", "day_name", "day_abbr")},
    "__file__": "./main.py",
}


class Flow(CallFlow):
    """The forms of each function's parameters, of each input(), of sys.argv, and of each file.

    `texts` are the places where a subscript is known to be that of a text.
    """

    def __init__(self, program: Program, examples: list[str], texts: Container[Place]) -> None:
        super().__init__(program, [*program.reached_implied, *program.reached, *_callers(program),
                                   *ast.parse("\n".join(examples)).body])
        self.argv = Form("argv", "list", marks={"pieces", "annotated"})
        self._commands: dict[ast.AST, Command | None] = {}  # by the first statement of a branch
        self._command: Command | None = None
        self._texts, self._unknown_at = texts, dict[Place, Values]()
        self._stores = Counter(
            (scope, name_of(one)) for scope in (None, *self._functions)
            for one in walk_scope(scope.body if scope else program.reached)
            if isinstance(getattr(one, "ctx", None), ast.Store))
        self._attribute_stores = Counter(
            one.attr for one in program.nodes
            if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store))
        self._outer_names = {one: outer_names(one.body) for one in self._functions}
        self._shared: dict[str, Values] = {}  # what functions put into variables outside them
        self._overwriting = set() if says(_LATER_ONE_COUNTS, program.text) else set(
            overwriting([one for top in self._code for one in ast.walk(top)]))
        self._function_names = {*(one.name for one in self._functions), *program.classes, *(
            name for name, one in vars(builtins).items() if callable(one))}
        for _ in range(_PASSES):
            self._block(self._code)
        for form in dict.fromkeys(self.asks.values()):
            gather_commands(form)
        signs = set(end_signs(program.nodes))
        for form in (it for one in sum(self._parameters.values(), []) for it in one.form.walk()):
            form.words = [one for one in form.words if one not in signs]
            self._settle_object(form)
        for name in indexed_in_step(program.nodes):
            mark([one for one in forms(self.attributes.get(name, [])) if one.kind == "list"],
                 "zipped")
        for parameter, argument in self.passes():  # a helper takes what its caller is given
            if not parameter.kind and not parameter.parts and argument.kind in (*NUMBERS, "str"):
                parameter.kind = argument.kind * ("sequence" not in parameter.marks)
            elif NUMBER in argument.parts and parameter.kind in NUMBERS and not (
                parameter.examples or "annotated" in parameter.marks
            ) and "converted" in parameter.marks:
                parameter.kind, parameter.parts[NUMBER] = "str", Form(
                    parameter.name, argument.parts[NUMBER].kind, 1, marks={"annotated"})
        # A file that only an example opens is no part of other cases.
        own = (STDIN, *(os.path.basename(one.value) for one in program.nodes if isinstance(
            one, ast.Constant) and isinstance(one.value, str) and one.value.strip("./")))
        self.files = {name: form for name, form in self.files.items()
                      if name.endswith(tuple(one for one in own if len(one) > 3 or one == name))}

    def texts_found_late(self) -> set[Place]:
        """Return where a text was cut or indexed before it was known to be one."""
        return {place for place, values in self._unknown_at.items()
                if {one.kind for one in forms(values)} == {"str"}}

    def words_in(self, name: str) -> list[str]:
        """Return the texts in a collection that the solution names in capitals."""
        found = items([Known(one) for one in constants(self._value(self._program.tables.get(name)))
                       if not isinstance(one, str)])
        return [one for one in constants(found) if isinstance(one, str)]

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
                join(merged, name, values)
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
            case ast.Assign([ast.Tuple(parts) | ast.List(parts)], value) if (
                each := self._for_each(value)
            ) and not any(isinstance(one, ast.Starred) for one in parts):
                for at, part in enumerate(parts):
                    self._assign(part, each[1](deductions.unpack(each[0], at, len(parts))))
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
                join(self._returned, self._scope, mark(self._value(value), "data"))
                self._note_loaded(forms(self._value(value)))
            case ast.If(test, body, otherwise):
                mark(self._value(test), "tested")
                match test, body, otherwise:
                    case ast.Compare(_, _, [ast.Constant("")]), _, _:
                        pass  # no header is empty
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
                asked_again = {name for one in walk_scope(body) for name in read_into(one)}
                for bound in ast.walk(test):
                    if isinstance(bound, ast.Compare) and not isinstance(
                        bound.ops[0], ast.Eq | ast.NotEq
                    ):
                        mark([one for side in (bound.left, bound.comparators[0])
                              if name_of(side) not in asked_again for one in self._value(side)],
                             "count")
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
                caught = {name for one in handlers for name in names_in(one.type or ast.Pass())}
                for name in (one for one in walk_scope(body) if isinstance(one, ast.Name)):
                    mark([one for one in forms(self._value(name)) if "TypeError" in caught
                          or "ValueError" in caught and "converted" in one.marks], "type tested")
            case ast.Match(subject, _) if any(
                "pieces" in one.marks for one in forms(self._value(subject))
            ):
                self._block(as_tests(node))
            case ast.Match(subject, cases):
                for case in cases:
                    self._match(case.pattern, self._value(subject))
                    mark(self._value(case.guard), "tested")
                self._either(*(case.body for case in cases))
            case ast.Expr(ast.Call(ast.Name() as called) as value):
                self._value(value)
                mark([one for one in forms(self._value(called)) if one.kind == "function"], "acts")
            case ast.Expr(value) | ast.Assert(value):
                self._value(value)
            case ast.Delete(targets):
                for target in targets:
                    self._value(target)

    def _note_loaded(self, returned: list[Form]) -> None:
        """Data that is returned just as it was loaded has the type that the function promises."""
        for form in returned:
            if not form.kind and form.whole and form is form.whole.parts.get(JSON):
                told = form_of("", getattr(self._scope, "returns", None), self._program, form.depth)
                if {one.kind for one in told.walk()}.isdisjoint(("object", "other", "union")):
                    form.kind, form.parts, form.size = told.kind, told.parts, told.size
                    form.marks |= told.marks - {"any"}

    def _for_each(self, node: ast.expr) -> tuple[Values, Callable[[Values], Values]] | None:
        """Return what a loop goes through, and what it makes of an item, as for `map(int, xs)`."""
        def made(item: Values) -> Values:
            self._assign(loop.target, item, is_named=not isinstance(loop.target, ast.Name))
            return self._value(result)

        match node:
            case ast.Call(ast.Name("map"), [function, source]):
                return self._value(source), lambda item: self._apply(function, [item], {})
            case ast.Call(ast.Name("eval"), [source]):
                return (call("split", self._value(source), [[Known(",")]], {}, Holder()),
                        lambda item: call("eval", [], [item], {}, Holder()))
            case ast.ListComp(result, [loop]) | ast.GeneratorExp(result, [loop]):
                return self._value(loop.iter), made
        return None

    def _match(self, pattern: ast.pattern, values: Values) -> None:
        match pattern:
            case ast.MatchValue(value):
                deductions.compare(values, ast.Eq(), self._value(value))
            case ast.MatchOr(options):
                for option in options:
                    self._match(option, values)
            case ast.MatchSequence(parts):
                for at, part in enumerate(parts):
                    self._match(part, deductions.unpack(values, at, 0) if any(
                        isinstance(one, Holder) or getattr(one, "kind", "") in ("", "tuple")
                        for one in values) else items(values))
            case ast.MatchMapping(keys, parts):
                for key, part in zip(keys, parts):
                    self._match(part, deductions.index(values, self._value(key)))
            case ast.MatchAs(inner, name):
                self._assign(ast.Name(name or "_"), values)
                if inner:
                    self._match(inner, values)

    def _assign(self, target: ast.expr, values: Values, is_named: bool = True) -> None:
        name = name_of(target)
        if isinstance(target, ast.Attribute) and any(
            isinstance(one, str) and one for one in constants(values)
        ):  # so it holds a text, whoever sets it
            guess(self.attributes.get(name, []), "str")
        if self._stores[self._scope, name] > 1 or self._attribute_stores[name] > 1:
            values = [one for one in values if not isinstance(one, Known)]  # it is no constant
        for form in forms(values) * is_named:
            if self._scope not in self._calls or not form.uses.isdisjoint(("file", "piece")):
                form.take_name(name)  # a helper's caller has the better name for what is typed
        match target:
            case ast.Name():
                self._names[name] = values
                if self._scope and name in self._outer_names.get(self._scope, ()):
                    join(self._shared, name, [one for one in values if not isinstance(one, Known)])
                elif not self._scope:
                    join(self.attributes, name, [one for one in values if isinstance(one, Known)])
            case ast.Attribute(owner):
                join(self.attributes, name, mark(values, "stored", "data"))
                mark(self._value(owner), "changed")
            case ast.Tuple(parts) | ast.List(parts):
                star = [*(isinstance(part, ast.Starred) for part in parts), True].index(True)
                for at, part in enumerate(parts):
                    if isinstance(part, ast.Starred):
                        self._assign(part.value, deductions.skipping(
                            mark(values, "sliced"), at, len(parts) - at - 1))
                    else:
                        self._assign(part, deductions.unpack(
                            values, at - len(parts) * (at > star), len(parts) * (star == len(parts))
                        ))
            case ast.Subscript(owner, index):
                self._note_counting(index)
                mark(self._value(index), *["unique"] * (target in self._overwriting))
                deductions.store(self._value(owner), self._value(index), values)

    def _value(self, node: ast.AST | None) -> Values:
        values = list(dict.fromkeys(self._values(node)))[:MOST_VALUES] if node else []
        values = self._command.as_read_here(values) if self._command else values
        is_joined = isinstance(node, ast.Call) and name_of(node) == "join"
        return mark(values, "the rest") if is_joined else values

    def _values(self, node: ast.AST) -> Values:
        if isinstance(node, ast.Constant | ast.UnaryOp | ast.Tuple | ast.List | ast.Set | ast.Dict):
            with contextlib.suppress(ValueError, TypeError):
                if (value := ast.literal_eval(node)) or not isinstance(value, list | dict):
                    return [Known(value)]
        if isinstance(node, ast.Subscript) and (unknown := [
            one for one in forms(self._value(node.value)) if not one.kind
        ]):
            join(self._unknown_at, place := (node.lineno, node.col_offset), [*unknown])
            guess([*unknown], "str" * (place in self._texts))
        match self._program.dotted(node):
            case "sys.argv":
                return mark([self.argv], "used")
            case "sys.stdin":
                return [self._file(STDIN)]
            case whole if whole in _LIBRARY_CONSTANTS:
                return [Known(_LIBRARY_CONSTANTS[whole])]
        match node:
            case ast.Name(name) if any(
                name in one for one in (self._names, self._globals, self._shared)
            ):
                return opened(self._names.get(name, self._globals.get(name, []))
                              + self._shared.get(name, []))
            case ast.Name(name):
                return [Callee(node)] * (name in self._function_names)
            case ast.Attribute(owner, name):
                return self._attribute(node, self._value(owner), name)
            case ast.Yield(value):
                join(self._returned, self._scope, self._holding(self._scope, {ITEM: value}))
            case ast.YieldFrom(value):
                join(self._returned, self._scope, mark(self._value(value), "data"))
            case ast.NamedExpr(target, value):
                self._assign(target, values := self._value(value))
                return values
            case ast.BinOp(left, ast.Pow() as operator, ast.UnaryOp(_, right)):
                return deductions.arithmetic(self._value(left), operator, self._value(right))
            case ast.BinOp(ast.List([item]), ast.Mult(), count):  # as in `[" "] * 3`
                counts = mark(guess(self._value(count), "int"), "count", "data", "arithmetic")
                made = self._holding(node, {ITEM: item})
                self._holders[node].sized_by = counts * (not isinstance(count, ast.BinOp))
                self._holders[node].size = max(
                    [0, *(one for one in constants(counts) if type(one) is int)])
                return made
            case ast.BinOp(left, operator, right):
                first, second = self._value(left), self._value(right)
                if product := deductions.product(first, operator, second):
                    return product
                if joins_texts(node):
                    guess(first + second, "str")
                sign = {ast.Add: "", ast.Div: "/"}.get(type(operator))
                path = [] if sign is None else deductions.joined([first, second], sign)
                return path if path and sign else (
                    deductions.arithmetic(first, operator, second) + path)
            case ast.UnaryOp(operator, operand):
                values = mark(self._value(operand),
                              "tested" if isinstance(operator, ast.Not) else "signed")
                return [one for one in values if isinstance(one, Length)]  # as to round up
            case ast.BoolOp(_, parts):
                return mark([one for part in parts for one in self._value(part)], "tested")
            case ast.IfExp(test, body, otherwise):
                mark(self._value(test), "tested")
                return self._value(body) + self._value(otherwise)
            case ast.Compare(left, tests, rest):
                sides = [self._value(one) for one in (left, *rest)]
                if isinstance(rest[0], ast.List) and not rest[0].elts:  # as in `xs == []`
                    mark(sides[0], "sequence", "a list")
                if name_of(rest[0]) == "str":  # as in `input() == str(x + y)`
                    typed: Values = [one for one in forms(sides[0]) if "typed" in one.marks]
                    sides[0] = call("int", [], [typed], {}, Holder()) or sides[0]
                if any(map(is_calculated, (left, *rest))):
                    guess(sum(sides, []), "int" * all(isinstance(one, ORDERINGS) for one in tests))
                for at, comparison in enumerate(tests):
                    deductions.compare(sides[at], comparison, sides[at + 1])
            case ast.Subscript(owner, ast.Slice(ast.Constant() | None as lower, None,
                                                ast.Constant(int(step)))) if step > 1 and any(
                "pieces" in one.marks for one in forms(self._value(owner))
            ):
                return [self._holder(node).add(ITEM, deductions.index(
                    self._value(owner), [Stride(step, 0, getattr(lower, "value", 0))]))]
            case ast.Subscript(owner, ast.Slice(lower, upper)):
                return deductions.sliced(self._value(owner), self._value(lower) if lower else
                                         [Known(0)], self._value(upper) if upper else [Known(None)])
            case ast.Subscript(owner, index):
                self._note_counting(index)
                kind = self._program.classes.get(name_of(owner))
                return deductions.index([Known(dict.fromkeys(self._members(kind)))] if kind
                                        else self._value(owner), self._value(index))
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
                lines = [one.whole for one in forms(self._value(node.elt))
                         if one.whole and one.whole.detail == "\n"]
                if lines and isinstance(node, ast.ListComp) and len(node.generators) == 1 and (
                    self._value(node.elt) == items(self._value(loop.iter))
                ):  # a file's lines, only stripped
                    return [*lines, *(one for one in self._value(loop.iter)
                                      if isinstance(one, Skipped))]
                if len(node.generators) == 1 and not loop.ifs:
                    holder = self._holder(node)
                    holder.as_long_as = self._value(loop.iter)
                    holder.sized_by = [size for one in holder.as_long_as
                                       if isinstance(one, Holder) for size in one.sized_by]
                    holder.size = max([0, *(len(one) for one in constants(holder.as_long_as)
                                            if isinstance(one, tuple) and len(one) < MOST_COUNTED)])
                return self._holding(node, {ITEM: node.elt})
            case ast.JoinedStr(parts):
                return deductions.joined(list(map(self._value, parts)), "")
            case ast.FormattedValue(value, _, spec):
                is_number = spec and ast.unparse(spec).rstrip("'")[-1:] in "efg%"
                values = mark(self._value(value), "data", "formatted")
                for digits, way in re.findall(r"\.(\d)([f%])", ast.unparse(spec)) if spec else ():
                    for form in forms(values):
                        form.rounded_to = max(form.rounded_to, int(digits) + 2 * (way == "%"))
                return guess(values, "float" if is_number else "")
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                return [Callee(node), *[Known(Code(ast.unparse(node)))] * stands_alone(node)]
            case _:
                for child in ast.iter_child_nodes(node):
                    mark(self._value(child), "data")
        return []

    def _attribute(self, node: ast.Attribute, owner: Values, name: str) -> Values:
        self._may_be_object(owner, name)
        if name in ("name", "suffix", "path") and (entries := [
            one for one in forms(owner) if one.whole and one is one.whole.parts.get(ENTRY)
        ]):
            return [*entries]
        if name == "parent" and constants(owner):
            return call("dirname", [], [owner], {}, Holder())
        getters = [self._returned.get(one, []) for one in self._functions if one.name == name
                   and any("property" in name_of(it) for it in one.decorator_list)]
        is_method = not getters and (name == "get" or name_of(node.value) == "str" or any(
            one.name == name for one in self._own(node)))
        return opened(sum(getters, self.attributes.get(name, []))) + [Callee(node)] * is_method

    def _holding(self, node: ast.AST, parts: dict[Any, Any], keys: Values | None = None) -> Values:
        holder = self._holders.setdefault(node, Holder(keys=None if keys is None else []))
        for key, part in parts.items():
            holder.add(ITEM if isinstance(key, tuple) else key, mark(self._value(part), "data"))
        if holder.keys is not None:
            holder.keys = list(dict.fromkeys(holder.keys + (keys or [])))
        return [holder]


def _callers(program: Program) -> list[ast.stmt]:
    """Return the code that calls the target, since its arguments are examples."""
    names = {name.partition(".")[0] for name in program.task.names}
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
