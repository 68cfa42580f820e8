"""Puts calls into a solution's tree that report what runs, what is compared and how it falls."""

import ast
import copy
import operator
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

from ...source.scopes import walk_scope
from ..task.target import name_of

Site = tuple[int, int, int]  # the file's number, a line and a column
Branch = tuple[Site, bool | None]  # a test and how it fell, or a statement and None
Place = tuple[Site, int]  # a search of a collection, and the position at which it ended
_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "Lt": operator.lt, "LtE": operator.le, "Gt": operator.gt, "GtE": operator.ge,
    "Eq": operator.eq, "NotEq": operator.ne, "Is": operator.is_, "IsNot": operator.is_not,
    "In": lambda item, whole: item in whole, "NotIn": lambda item, whole: item not in whole,
}
_ERROR = 1e-11
_MOST_COMPARED, _MOST_PLACES, _MOST_WORDS = 120, 10, 30
NAME = "_probe"
PART = 1000  # each test of `a < b < c` has a site of its own, so many columns further on


class TooLong(BaseException):
    """Ends code that has run all the statements that it may, or whose values explode."""


class Probe:
    """What one run did. The solution's code knows it as `NAME`."""

    def __init__(self) -> None:
        self.overlooked: Place | None = None  # as by a student who forgot one way to win
        self.notes_sought = False
        self.settles_halves = False  # the task says which way they round
        self.begin(10**6)

    def begin(self, most: int) -> None:
        """Forget the last run."""
        self.most, self.ticks = most, 0
        self.counts = Counter[Site]()
        self.outcomes: set[Branch] = set()
        self.decided: set[Branch] = set()  # how each `if` went, and each part of its test
        self.compared: dict[tuple[Site, Any, Any], None] = {}
        self.found: set[Place] = set()
        self.sought: dict[str, list[Any]] = {}  # what each text or number was compared with
        self.equalled: list[set[Any]] = []  # what was tested for equality after each typed line
        self.close_call = False  # float error could have decided something
        self._entered: dict[Site, int] = {}  # how often each loop has been begun
        self.asking: tuple[int, ...] = ()  # the calls that lead to input(), by line and column

    def __call__(self, site: Site) -> None:
        self.counts[site] += 1
        if self.asking:  # one helper may refuse bad typing at several prompts
            self.outcomes.add((reached_from(site, self.asking[0]), None))
        self.tick()

    def tick(self) -> bool:
        self.ticks += 1
        if self.ticks > self.most:
            raise TooLong
        return True

    def bounded(self, value: Any) -> None:
        kind = type(value)
        if kind is int and value.bit_length() > 10**5 or kind in (str, list) and len(value) > 10**6:
            raise TooLong

    def ask(self, line: int, column: int, function: Any) -> Any:
        def asking(*args: object, **keywords: object) -> Any:
            outer, self.asking = self.asking, (*self.asking[-2:], line, column)
            try:
                return function(*args, **keywords)
            finally:
                self.asking = outer

        return asking if callable(function) else function  # a variable may be named input

    def test(self, site: Site, value: Any, is_tested: bool) -> Any:
        if is_tested or type(value) is bool:
            self.outcomes.add((site, bool(value)))
        return value

    def is_entering(self, site: Site) -> bool:
        """Say whether a loop's test is about to be made for the first time since it was begun."""
        before, self._entered[site] = self._entered.get(site), self.counts[site]
        return before != self.counts[site]

    def decide(self, site: Site, value: Any) -> bool:
        self.decided.add((site, truth := bool(value)))
        return truth

    def compare(self, site: Site, tests: tuple[str, ...], *values: Any) -> Any:
        for at, test in enumerate(tests):
            part = (site[0], site[1], site[2] + PART * (at + 1))
            result = _TESTS[test](values[at], values[at + 1])
            self._note(part, values[at], values[at + 1])
            if test.endswith("In") and type(span := values[at + 1]) is range and (
                type(values[at]) is int and span
            ):  # it has two ends, as `0 <= hour < 24` has
                self.compare((*part[:2], part[2] + 40 * PART), ("LtE", "LtE"),
                             min(span[0], span[-1]), values[at], max(span[0], span[-1]))
            elif test.endswith("In") and (part, True) not in self.outcomes and (
                (part, False) not in self.outcomes
            ):
                self._note_member(part, values[at], values[at + 1])
            if self.equalled and test in ("Eq", "NotEq") and len(self.equalled[-1]) < _MOST_PLACES:
                self.equalled[-1].update(one for one in values if type(one) in (str, int))
            if self.notes_sought and len(self.sought) < _MOST_COMPARED:
                self._note_sought(values[at], test, values[at + 1])
            if test == "In" and result and type(values[at]) in (list, tuple) and (
                type(values[at + 1]) in (list, tuple)
            ):
                result = any(one == values[at] for one in self.search(part, values[at + 1]))
            if type(result) is bool:
                self.outcomes.add((part, result))
                if not result:
                    break
        return result

    def _note_member(self, site: Site, item: Any, table: Any) -> None:
        """Note what would be found, as among the names that the code has read from a file."""
        if type(item) is str and type(table) in (list, tuple, dict, set) and 0 < len(table) < 2000:
            self._note(site, item, item if item in table else min(map(str, table)))

    def _note_sought(self, text: Any, test: str, other: Any) -> None:
        if type(text) is type(other) is int and max(abs(text), abs(other)) < 10**9:
            self.sought.setdefault(str(text), []).append(other)
            self.sought.setdefault(str(other), []).append(text)
        if type(text) is not str:
            return
        is_table = test in ("In", "NotIn") and type(other) in (list, tuple, set, dict)
        if len(options := other if is_table else [other] * (test in ("Eq", "NotEq"))) < _MOST_WORDS:
            known = self.sought.setdefault(text.lower(), [])
            known += sorted(one for one in options if type(one) is str and one not in known)

    def search(self, site: Site, items: Iterable[Any]) -> Iterator[Any]:
        """Note the round in which a loop is left, as for each line that can win a game."""
        found, at = self.found, 0
        try:
            for at, item in enumerate(items):
                if (site, at) != self.overlooked:
                    yield item
        except GeneratorExit:
            found.update([(site, at)] * (at < _MOST_PLACES))

    def extreme(self, site: Site, function: Any, first: Any, second: Any) -> Any:
        self._note(site, first, second)
        if {type(first), type(second)} <= {int, float} and first != second:
            self.outcomes.add((site, first < second))
        return function(first, second)

    def remainder(self, site: Site, number: Any, divisor: Any) -> Any:
        """Note where an index wraps round."""
        if type(number) is int:
            self._note(site, number, divisor)
        return number % divisor

    def cut(self, value: Any, is_rough: bool) -> Any:
        """Note a float on the edge of int(), floor() or ceil(). 24 / 12 is exact in any order."""
        if type(value) is float and 0.5 < abs(value) < 1e9:
            self.close_call |= abs(value - round(value)) < _ERROR * abs(value) and (
                is_rough and not self.settles_halves or not value.is_integer())
        return value

    def _note(self, site: Site, left: Any, right: Any) -> None:
        kinds = {type(left), type(right)}
        for at, pair in enumerate(zip(left[:3], right)) if kinds in ({tuple}, {list}) else ():
            self._note((*site[:2], site[2] + 10 * PART * at), *pair)  # as in (month, day)
            if type(pair[0]) not in (int, float, str) or pair[0] != pair[1]:
                break
        if kinds == {list} and left[:len(right)] == right[:len(left)] and len(right) < _MOST_PLACES:
            way = 30 + (len(left) > len(right))  # too short and too long need other edits
            self._note((*site[:2], site[2] + way * PART), len(left), len(right))
        if kinds == {str} or kinds <= {int, float} and abs(left) < 1e15 > abs(right):
            if len(self.compared) < _MOST_COMPARED:
                self.compared[site, left, right] = None
            # Equal numbers are a boundary that the solution meets exactly, so that is kept.
            if float in kinds and 0 < abs(left - right) < _ERROR * max(
                abs(left), abs(right), not (left and right) and abs(left - right) > 1e-18
            ):
                self.close_call = True


def site_of(file: int, node: Any) -> Site:
    """Return where a node is."""
    return file, node.lineno, node.col_offset


def reached_from(site: Site, line: int) -> Site:
    """Return a site of its own for a statement, as it runs together with another line."""
    return site[0], site[1], site[2] + PART * (100 + line)


def call(method: str, at: Any, *arguments: Any) -> ast.Call:
    """Return a call of the probe. An argument is a node, or a constant."""
    def located(node: Any) -> Any:
        return ast.copy_location(node, at)

    probe = located(ast.Name(NAME, ast.Load()))
    given = [one if isinstance(one, ast.expr) else located(ast.Constant(one)) for one in arguments]
    made: ast.Call = located(ast.Call(
        located(ast.Attribute(probe, method, ast.Load())) if method else probe, given, []))
    return made


def count_statements(file: int, node: Any, in_loop: bool = False) -> None:
    """Put a probe before each statement inside a node."""
    in_loop = in_loop or isinstance(node, ast.For | ast.While)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        probed = []
        for part in getattr(node, field, ()):
            count_statements(file, part, in_loop)
            if is_counted(part) and not isinstance(node, ast.ClassDef):
                probed.append(ast.copy_location(
                    ast.Expr(call("", part, site_of(file, part))), part))
            probed.append(part)
            target = getattr(part, "targets", [getattr(part, "target", None)])[0]
            if in_loop and isinstance(target, ast.Name) and (
                isinstance(part, ast.AugAssign) or isinstance(getattr(part, "value", 0), ast.BinOp)
            ):
                value = ast.copy_location(ast.Name(target.id, ast.Load()), part)
                probed.append(ast.copy_location(ast.Expr(call("bounded", part, value)), part))
        if probed:
            setattr(node, field, probed)


def count_rounds(node: ast.AST) -> None:
    """Let each round of a comprehension count as a statement would."""
    for loop in [one for one in ast.walk(node) if isinstance(one, ast.comprehension)]:
        loop.ifs.insert(0, call("tick", loop.iter))


def is_counted(node: ast.AST) -> bool:
    """Say whether a node is a statement that does something."""
    return isinstance(node, ast.stmt) and not (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        and isinstance(node.value.value, str))


class Watcher(ast.NodeTransformer):
    """Puts probes into expressions. `optional` are the outcomes for which there is no code.

    `askers` are where the code calls a helper that asks for input. `primed` are the places of the
    loops whose first test only sees a made-up answer.
    """

    def __init__(self, file: int, askers: Container[tuple[int, int]],
                 primed: Container[tuple[int, int]]) -> None:
        self._file, self._askers, self._primed = file, askers, primed
        self.optional: set[Branch] = set()

    def _tested(self, node: Any, is_tested: bool = True) -> Any:
        if isinstance(node, ast.Constant | ast.BoolOp) or name_of(node) in ("compare", "test"):
            return node
        return call("test", node, site_of(self._file, node), node, is_tested)

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.pattern):
            return node  # a pattern may hold no call
        match node:
            case ast.If(orelse=[ast.If(test, orelse=[])]):  # the end of a menu with no `else`
                self.optional |= {((self._file, one.lineno, one.col_offset + PART), False)
                                  for one in ast.walk(test) if isinstance(one, ast.Compare)
                                  and isinstance(one.ops[0], ast.Eq | ast.In)}
        first_test = copy.deepcopy(node.test) if isinstance(node, ast.While) and (
            (node.lineno, node.col_offset) in self._primed) else None
        is_rough = isinstance(node, ast.Call) and any(
            isinstance(getattr(one, "op", None), ast.Mult) for one in ast.walk(node))
        match self.generic_visit(node):
            case ast.Compare(left, tests, rest):
                return call("compare", node, site_of(self._file, node),
                            tuple(type(one).__name__ for one in tests), left, *rest)
            case ast.If() | ast.While() | ast.IfExp():
                node.test = self._tested(node.test)
                last: Any = getattr(node.test, "values", [None])[-1]
                if name_of(last) == "test":  # its truth is asked for here, if not in general
                    last.args[2].value = True
                if not isinstance(node, ast.While):
                    if isinstance(node.test, ast.BoolOp):
                        node.test.values = [call("decide", one, site_of(self._file, one), one)
                                            for one in node.test.values]
                    node.test = call("decide", node, site_of(self._file, node), node.test)
                elif first_test:  # or a refusal of bad typing would seem to be reached without any
                    node.test = ast.copy_location(ast.IfExp(call(
                        "is_entering", node, site_of(self._file, node)), first_test, node.test
                    ), node.test)
            case ast.For(_, items, body) if any(
                isinstance(one, ast.Return | ast.Break) for one in walk_scope(body)
            ):
                node.iter = call("search", items, site_of(self._file, node), items)
            case ast.Call(ast.Name("any"), [ast.GeneratorExp(_, [loop, *_])]):
                loop.iter = call("search", node, site_of(self._file, node), loop.iter)
            case ast.comprehension():
                node.ifs = list(map(self._tested, node.ifs))
            case ast.BoolOp(_, [*first, last]):
                node.values = [*map(self._tested, first), self._tested(last, False)]
            case ast.Return(ast.Call() | ast.UnaryOp()):
                node.value = self._tested(node.value, False)
            case ast.BinOp(left, ast.Mod(), right) if not isinstance(right, ast.Constant):
                return call("remainder", node, site_of(self._file, node), left, right)
            case ast.Name(name, ast.Load()) if name == "input" or (
                (node.lineno, node.col_offset) in self._askers
            ):
                return call("ask", node, node.lineno, node.col_offset, node)
            case ast.Call(ast.Name("min" | "max"), [_, _] as given, []) if not any(
                isinstance(one, ast.Starred) for one in given
            ):
                return call("extreme", node, site_of(self._file, node), node.func, *given)
            case ast.Call(_, [value]) if name_of(node) in ("int", "floor", "ceil", "trunc") and (
                not isinstance(value, ast.Starred)
            ):
                node.args = [call("cut", node, value, is_rough)]
        return node
