"""Slips that a file shows without being run. Blame one only if a failure ran through it."""

import ast
import builtins
import copy
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..feedback.finding import Finding
from ..feedback.text import clip
from ..feedback.topics import Topic
from .file import Source
from .scopes import Function, bound_names, outer_names, used_names, walk_scope

LONE_OPERAND = Topic("slip:lone_operand", "A part of an `and` or `or` is not a whole test")
NOT_CALLED = Topic("slip:not_called", "A function or method is named, but not called")
USES_NONE = Topic("slip:uses_none", "Uses the value of a method that returns None")
DROPS_VALUE = Topic("slip:drops_value", "Works out a value, and throws it away")
ONE_PASS = Topic("slip:one_pass", "A loop returns on its first pass")
COMPARES = Topic("slip:compares", "Writes == for =")
SIGN = Topic("slip:sign", "Writes =+ for +=")
CHANGES_LOOPED = Topic("slip:changes_looped", "Changes a list while looping over it")
SHARED_DEFAULT = Topic("slip:shared_default", "A list as a default value")
SHARED_ROWS = Topic("slip:shared_rows", "All the rows are one list")
NO_SELF = Topic("slip:no_self", "Leaves out self.")
IDENTITY = Topic("slip:identity", "Compares values with `is`")

RESIZING = frozenset("append extend insert remove pop clear add discard update".split())
_GIVE_NONE = RESIZING - {"pop"} | {"sort", "reverse", "shuffle"}
_GIVE_NEW = frozenset("lower upper title capitalize strip lstrip rstrip split sorted "
                      "reversed round abs".split())
_BUILT_IN_METHODS = frozenset(
    "lower upper title capitalize strip lstrip rstrip split isdigit isalpha isalnum isupper "
    "islower isspace isnumeric sort reverse copy clear pop close read readline readlines keys "
    "items".split())


@dataclass(frozen=True)
class Slip:
    """`mend` is what could stand in place of `node`. It is there to be tried, and never shown.

    A slip that is not `sure` is often harmless, so it takes a trial to blame it.
    """

    topic: Topic
    node: Any
    hint: str
    mend: Any = None
    sure: bool = True
    at: Any = None  # the node whose line to mark, if not `node`

    @property
    def line(self) -> int:
        return int((self.at or self.node).lineno)


def with_slip(
    finding: Finding, source: Source, lines: Collection[int], others: Iterable[Source] = ()
) -> Finding:
    """Point a finding at a slip on the `lines` that its call ran, if there is one."""
    for slip in slips_in(source, others):
        if slip.sure and slip.line in lines:
            place = source.place(slip.line)
            rest = [one for one in finding.places
                    if (one.file, one.line) != (place.file, slip.line)]
            return replace(finding, places=(place, *rest), hint=slip.hint, topic=slip.topic)
    return finding


def slips_in(source: Source, others: Iterable[Source] = ()) -> list[Slip]:
    """Return a file's slips, top first. `others` are the files whose methods it may use."""
    reader = _Reader(source, [node for one in (source, *others) for node in one.nodes])
    return sorted((slip for node in source.nodes for slip in reader.slips_at(node)),
                  key=lambda slip: slip.line)


def lines_under(source: Source, function: str) -> set[int]:
    """Return the lines of the functions with this name, and of those that they name in turn."""
    functions = [node for node in source.nodes if isinstance(node, Function)]
    names, lines = [function], set()
    for name in names:
        for node in (node for node in functions if node.name == name):
            lines |= {*range(node.lineno, (node.end_lineno or 0) + 1)}
            named = {getattr(part, "id", getattr(part, "attr", "")) for part in ast.walk(node)}
            names += sorted(named - {*names})
    return lines


def _code(node: ast.AST) -> str:
    return f"`{clip(ast.unparse(node), 40)}`"


class _Reader:
    """Knows which names of a program are functions, and which are data."""

    def __init__(self, source: Source, program: list[ast.AST]) -> None:
        self._source = source
        self._parents = {child: node for node in source.nodes
                         for child in ast.iter_child_nodes(node)}
        functions = [node for node in program if isinstance(node, Function)]
        self._defined = {node.name for node in functions}
        data = {getattr(node, "attr", getattr(node, "id", getattr(node, "arg", "")))
                for node in program
                if isinstance(node, ast.arg) or isinstance(getattr(node, "ctx", 0), ast.Store)}
        data |= {node.name for node in functions if node.decorator_list}
        self._functions = self._defined - data
        self._outer = {node.name for node in source.tree.body if isinstance(node, Function)}
        self._methods = (self._defined | _BUILT_IN_METHODS) - data

    def slips_at(self, node: ast.AST) -> Iterator[Slip]:
        parent = self._parents.get(node)
        match node:
            case ast.BoolOp():
                yield from _lone_operands(node, parent)
            case ast.Attribute(attr=name, ctx=ast.Load()) if name in self._methods:
                yield from _not_called(node, name, parent, is_inner=False)
            case ast.Name(name, ast.Load()) if name in self._functions:
                yield from _not_called(node, name, parent, name not in self._outer)
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)) if name not in self._defined:
                yield from _misused_call(node, name, parent)
            case ast.Expr():
                yield from _idle_statement(node)
            case ast.Assign([target], value):
                yield from self._sign(node, target, value)
            case ast.For() | ast.While():
                yield from _one_pass(node)
                yield from _changes_looped(node)
            case ast.FunctionDef():
                yield from _shared_defaults(node)
                yield from _dropped_recursion(node)
            case ast.ClassDef():
                yield from _missing_self(node, self._source.tree)
            case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List()) as row]), ast.Mult(), n):
                rows = ast.comprehension(ast.Name("_", ast.Store()), _call("range", n), [], 0)
                yield Slip(SHARED_ROWS, node, "* repeats the very same inner list, so a change to "
                           "one row shows in all of them. Make each row by itself, in a loop.",
                           ast.ListComp(row, [rows]), sure=False)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as test], [right]):
                if repr(getattr(right, "value", "")) not in ("None", "True", "False"):
                    equal = ast.Eq() if isinstance(test, ast.Is) else ast.NotEq()
                    yield Slip(IDENTITY, node, "`is` asks whether two things are the very same "
                               "object. Two equal values need not be.",
                               ast.Compare(left, [equal], [right]), isinstance(right, ast.List))

    def _sign(self, node: ast.Assign, target: Any, value: ast.expr) -> Iterator[Slip]:
        line = self._source.lines[value.lineno - 1].encode()
        if re.match(rb"=\+|=- ", line[max(value.col_offset - 1, 0):]):
            sign = chr(line[value.col_offset])
            mend = ast.AugAssign(target, ast.Add(), value)  # the sign stays on the value
            yield Slip(SIGN, node, f"={sign} is a plain = and then a sign, so this line replaces "
                       "the old value. Check the order of the two symbols.", [mend])


def _call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


def _is_fixed(node: ast.expr) -> bool:
    """Say whether this is a plain value or a constant's name, which is no test of anything."""
    if isinstance(node, ast.Constant):
        return not isinstance(node.value, bool)
    name = getattr(node, "id", getattr(node, "attr", ""))
    return isinstance(node, ast.List | ast.Tuple | ast.Set) or len(name) > 1 and name.isupper()


def _lone_operands(node: ast.BoolOp, parent: Any) -> Iterator[Slip]:
    word = "or" if isinstance(node.op, ast.Or) else "and"
    if isinstance(parent, ast.Compare) and len(parent.ops) == 1:
        sides = [[one if side is node else side for side in (parent.left, *parent.comparators)]
                 for one in node.values]
        if all(isinstance(one, ast.Name | ast.Constant | ast.Attribute) for one in node.values):
            tests: list[ast.expr] = [ast.Compare(left, parent.ops, rest) for left, *rest in sides]
            yield Slip(LONE_OPERAND, parent, f"{_code(node)} is worked out first, and gives just "
                       f"one of those values. Each side of `{word}` needs a whole comparison.",
                       ast.BoolOp(node.op, tests), all(map(_is_fixed, node.values)))
        return
    whole = [one for one in node.values if isinstance(one, ast.Compare) and len(one.ops) == 1]
    lone = [one for one in node.values if _is_fixed(one) or isinstance(one, ast.Name) and whole]
    if not lone or not whole and not isinstance(parent, ast.If | ast.While):
        return

    def completed(one: ast.expr) -> ast.expr:
        earlier = [test for test in whole if node.values.index(test) < node.values.index(one)]
        if earlier:
            return ast.Compare(earlier[-1].left, earlier[-1].ops, [one])
        return ast.Compare(one, whole[0].ops, whole[0].comparators)

    mend = whole and ast.BoolOp(node.op, [completed(one) if one in lone else one
                                          for one in node.values])
    first = min(lone, key=lambda one: not _is_fixed(one))
    yield Slip(LONE_OPERAND, node, f"each side of `{word}` is a test of its own. Here "
               f"{_code(first)} stands alone, so it is compared with nothing.",
               mend or None, _is_fixed(first), first)


def _not_called(node: ast.expr, name: str, parent: Any, is_inner: bool) -> Iterator[Slip]:
    if getattr(parent, "func", None) is node or isinstance(parent, ast.keyword | ast.Attribute):
        return
    tested = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())
    sure = tested or isinstance(parent, ast.Expr | ast.BoolOp | ast.UnaryOp | ast.BinOp | ast.For
                                | ast.Compare | ast.FormattedValue)
    sure |= isinstance(parent, ast.Return) and not is_inner  # an inner one is there to be returned
    yield Slip(NOT_CALLED, node, f"this line never calls {name}, since no parentheses follow it."
               + " Without them, it always counts as true." * tested, ast.Call(node, [], []), sure)


def _misused_call(node: ast.Call, name: str, parent: Any) -> Iterator[Slip]:
    owner = getattr(node.func, "value", None)
    if isinstance(parent, ast.Expr):
        subject = owner or next(iter(node.args), None)
        if name in _GIVE_NEW and not (owner and node.args) or name == "replace" and node.args[1:]:
            mend = [ast.Assign([subject], node)] if isinstance(subject, ast.Name) else None
            yield Slip(DROPS_VALUE, parent, f"{name}() changes nothing: it returns a new value, "
                       "and this line does not keep it.", mend, sure=mend is not None)
    elif owner and name in _GIVE_NONE and not isinstance(parent, ast.Lambda | ast.ListComp):
        mend_call = ast.BoolOp(ast.Or(), [node, node.args[0] if name == "shuffle" and node.args
                                          else owner])
        yield Slip(USES_NONE, node, f".{name}() does its work in place and returns None. This "
                   "line uses that None as if it were the result.", mend_call,
                   sure=name in ("sort", "reverse", "append", "extend"))


def _idle_statement(node: ast.Expr) -> Iterator[Slip]:
    match node.value:
        case ast.Compare(ast.Name() | ast.Attribute() | ast.Subscript() as left, [ast.Eq()], [new]):
            yield Slip(COMPARES, node, "this line compares with ==, and stores nothing. To store "
                       "a value, use one =.", [ast.Assign([left], new)])
        case ast.BinOp(left, operator, right):
            stores = isinstance(left, ast.Name | ast.Attribute | ast.Subscript)
            target: Any = left
            yield Slip(DROPS_VALUE, node, "this line works out a value, but neither stores it nor "
                       "returns it.", stores and [ast.AugAssign(target, operator, right)],
                       sure=not any(isinstance(part, ast.Call) for part in ast.walk(node)))


def _last_returns(body: list[ast.stmt]) -> list[ast.Return]:
    """Return the `return` statements in which a block ends, if every way through it ends in one."""
    for statement in body:
        if isinstance(statement, ast.Return):
            return [statement]
        if isinstance(statement, ast.If) and (first := _last_returns(statement.body)):
            if second := _last_returns(statement.orelse):
                return first + second
    return []


def _one_pass(loop: ast.For | ast.While) -> Iterator[Slip]:
    returns = _last_returns(loop.body)
    if not returns or any(isinstance(node, ast.Continue) for node in walk_scope(loop.body)):
        return
    # The return moves to below the loop, from its end or from its last `else`.
    shorter = copy.deepcopy(loop, {id(returns[-1]): ast.Pass()})
    yield Slip(ONE_PASS, loop, "every way through this loop reaches a return, so the loop never "
               "gets to its second pass. Which return should wait until the loop has ended?",
               [shorter, returns[-1]], at=returns[-1])


def _changes_looped(loop: ast.For | ast.While) -> Iterator[Slip]:
    if not isinstance(loop, ast.For):
        return
    found = re.fullmatch(r"([\w.]+)|(?:enumerate|range\((?:\d, )?len)\(([\w.]+)\)(?: - 1)?\)?",
                         ast.unparse(loop.iter))
    looped = found and (found[1] or found[2])
    for node in walk_scope(loop.body):
        match node:
            case (ast.Call(ast.Attribute(owner, "remove" | "pop" | "insert"))
                  | ast.Delete([ast.Subscript(owner)])) if ast.unparse(owner) == looped:
                mend = copy.copy(loop)
                mend.iter = _call("list", loop.iter)
                leaves = any(isinstance(one, ast.Break | ast.Return) for one in ast.walk(loop))
                yield Slip(CHANGES_LOOPED, loop, f"this line changes `{looped}` while the loop "
                           "goes through it, so the loop loses its place. Loop over a copy, or "
                           "build a new list.", [mend], not leaves, node)
                return


def _shared_defaults(function: ast.FunctionDef) -> Iterator[Slip]:
    parameters = (function.args.posonlyargs + function.args.args)[::-1]
    for parameter, default in zip(parameters, function.args.defaults[::-1]):
        if isinstance(default, ast.List | ast.Dict | ast.Set):
            name = ast.Name(parameter.arg, ast.Load())
            fresh = ast.If(ast.Compare(name, [ast.Is()], [ast.Constant(None)]),
                           [ast.Assign([name], default)], [])
            mend = copy.deepcopy(function, {id(default): ast.Constant(None)})
            mend.body.insert(0, fresh)
            changed = any(isinstance(node, ast.Attribute) and node.attr in RESIZING
                          and ast.unparse(node.value) == name.id for node in ast.walk(function))
            yield Slip(SHARED_DEFAULT, function, f"the default value of {name.id} is made only "
                       "once, so every call that uses it shares it. Make a new one inside the "
                       "function.", [mend], changed, default)


def _dropped_recursion(function: ast.FunctionDef) -> Iterator[Slip]:
    nodes = list(walk_scope(function.body))
    if any(isinstance(node, ast.Return) and node.value for node in nodes):
        for node in nodes:
            match node:
                case ast.Expr(ast.Call(ast.Name(function.name)) as call):
                    yield Slip(DROPS_VALUE, node, f"this line calls {function.name}, but does "
                               "nothing with what that call returns.", [ast.Return(call)], False)


def _missing_self(kind: ast.ClassDef, module: ast.Module) -> Iterator[Slip]:
    methods = [node for node in kind.body if isinstance(node, ast.FunctionDef)
               and [one.arg for one in node.args.args[:1]] == ["self"]]
    members = {node.attr for node in ast.walk(kind) if isinstance(node, ast.Attribute)
               and ast.unparse(node.value) == "self"} | {method.name for method in methods}
    outside = bound_names(module.body) | set(vars(builtins)) | {
        (node.asname or node.name) for node in ast.walk(module) if isinstance(node, ast.alias)}
    for method in methods:
        local = bound_names(ast.iter_child_nodes(method)) - outer_names(method.body)
        read = used_names(method.body)
        for node in walk_scope(method.body):
            if isinstance(node, ast.Name) and node.id in members:
                if isinstance(node.ctx, ast.Store):
                    sure = node.id not in read
                elif node.id not in local | outside:
                    sure = True
                else:
                    continue
                yield Slip(NO_SELF, node, f"`{node.id}` without `self.` before it is a name of "
                           "this method alone. The object's own is a different one.",
                           ast.Attribute(ast.Name("self", ast.Load()), node.id, node.ctx), sure)
