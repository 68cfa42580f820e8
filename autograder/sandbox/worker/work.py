"""Counts the work of the staged code: its steps, and the items that built-ins go through for it."""

import ast
import builtins
import gc
import math
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType
from typing import Any

from ...source.file import source_of

_NAME = "__work__"
_SCANNED: tuple[Any, ...] = (list, tuple, str, deque, type({}.values()))
_CONTAINERS = (*_SCANNED, set, frozenset, dict, range, bytes)
# Built-in functions and methods that go through all of their arguments, or all of their object.
_OF_ARGUMENTS = frozenset(
    "sum min max list tuple set frozenset dict Counter deque deepcopy copy join extend update "
    "fromkeys heapify mean fsum union intersection difference issubset issuperset".split())
_OF_OBJECT = frozenset("count copy reverse split replace lower upper most_common union".split())
_PARTLY = frozenset("sort sorted index find remove pop insert any all".split())


class Work:
    """`enough` is called when the count passes `most`."""

    def __init__(self) -> None:
        self.count, self.most = 0, 0
        self.enough: Callable[[], None] = lambda: None
        self._counted: set[CodeType] = set()
        setattr(builtins, _NAME, self)

    def watch(self, folder: str) -> None:
        """Give each loaded function from `folder` code that counts. Nothing is loaded again."""
        counting: dict[str, dict[tuple[str, int], CodeType]] = {}
        for function in gc.get_objects():
            if type(function) is not FunctionType or (code := function.__code__) in self._counted:
                continue
            if (path := code.co_filename).startswith(folder) and code.co_name != "<lambda>":
                if path not in counting:
                    counting[path] = {(one.co_name, one.co_firstlineno): one
                                      for one in _nested(_compiled(path))}
                    self._counted.update(counting[path].values())
                function.__code__ = counting[path].get((code.co_name, code.co_firstlineno), code)

    def add(self, amount: int = 1) -> bool:
        self.count += amount
        if self.count > self.most:
            self.enough()
        return True

    def made(self, value: Any) -> Any:
        """Count a slice, or what an operator built. Python extends a text in place, so not that."""
        if isinstance(value, list | tuple | set | frozenset):
            self.add(len(value))
        return value

    def sliced(self, value: Any) -> Any:
        self.add(len(value) if isinstance(value, str) else 0)
        return self.made(value)

    def contains(self, item: Any, container: Any) -> bool:
        if isinstance(container, _SCANNED):
            self.add(_position(container, item))
        return item in container

    def deleting(self, container: Any, at: Any) -> None:
        self.add(_shifted(container, at))
        del container[at]

    def callee(self, function: Any) -> Any:
        """Return what to call in place of `function`. The student's own count by themselves."""
        name = getattr(function, "__name__", "")
        if not isinstance(function, BuiltinFunctionType | type) and name not in (
            "deepcopy", "copy", "mean", "most_common"
        ):
            return function
        if name not in _OF_ARGUMENTS and name not in _OF_OBJECT and name not in _PARTLY:
            return function

        def counted(*args: Any, **keywords: Any) -> Any:
            self.add(_cost(name, getattr(function, "__self__", None), args))
            return function(*args, **keywords)

        return counted


def _cost(name: str, owner: Any, args: tuple[Any, ...]) -> int:
    if name in ("sort", "sorted"):
        size = _length(owner if name == "sort" else args[0] if args else None)
        return size * math.ceil(math.log2(size + 2))
    if name in ("index", "find", "remove") and isinstance(owner, _SCANNED) and args:
        start = args[1] if len(args) > 1 and type(args[1]) is int else 0
        return len(owner) if name == "remove" else _position(owner, args[0], start)
    if name in ("pop", "insert"):
        return _shifted(owner, args[0]) if args else 0
    if name in ("min", "max") and len(args) > 1:
        return 0
    through = args if name in _OF_ARGUMENTS or name in ("any", "all") else ()
    return sum(map(_length, through)) + _length(owner) * (name in _OF_OBJECT)


def _length(value: object) -> int:
    return len(value) if isinstance(value, _CONTAINERS) else 0


def _position(container: Any, item: Any, start: int = 0) -> int:
    """Return how many items a search looks at."""
    try:
        return max(0, int(container.index(item, start)) - start) + 1
    except (ValueError, TypeError, AttributeError):
        return len(container)


def _shifted(container: Any, at: Any) -> int:
    """Return how many items of a list move when one is put in or taken out."""
    if not isinstance(container, list) or not isinstance(at, int):
        return 0
    return max(0, len(container) - at) if at >= 0 else -at


def _nested(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _nested(inner)


def _compiled(path: str) -> CodeType:
    tree = _Counting().visit(source_of(Path(path).name, Path(path).read_bytes()).fresh_tree())
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


class _Counting(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern | ast.arg):
            return node
        match node := self.generic_visit(node):
            case ast.For() | ast.While() | ast.FunctionDef():
                node.body.insert(0, ast.copy_location(ast.Expr(_call("add")), node.body[0]))
            case ast.comprehension():
                node.ifs.insert(0, _call("add"))
            case ast.Lambda():
                node.body = ast.BoolOp(ast.And(), [_call("add"), node.body])
            case ast.Call():
                node.func = _call("callee", node.func)
            case ast.Compare(item, [ast.In() | ast.NotIn() as test], [container]):
                found = _call("contains", item, container)
                return found if isinstance(test, ast.In) else ast.UnaryOp(ast.Not(), found)
            case ast.Subscript(_, ast.Slice(), ast.Load()):
                return _call("sliced", node)
            case ast.BinOp():
                return _call("made", node)
            case ast.Delete([ast.Subscript(container, at)]) if not isinstance(at, ast.Slice):
                return ast.copy_location(ast.Expr(_call("deleting", container, at)), node)
        return node


def _call(method: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(_NAME, ast.Load()), method, ast.Load()),
                    list(arguments), [])
