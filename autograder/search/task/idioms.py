"""Ways of writing that show more of an input than any one expression does."""

import ast
import copy
import itertools
import operator
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Any

from ...source.scopes import Definition, Function, bound_names
from .target import name_of, names_in

_LOOP = ast.For | ast.While | ast.ListComp | ast.GeneratorExp | ast.DictComp | ast.SetComp
_SIDE, _LONGEST_SIDE = "(NUM_|N_)?(BOARD_|GRID_)?({})", 20


def own_readers(nodes: list[ast.AST], target: Definition | None) -> dict[ast.Call, Function]:
    """Give each call of a helper that reads a copy, or all its input would have one form."""
    calls = [one for one in nodes if isinstance(one, ast.Call) and isinstance(one.func, ast.Name)]
    found: dict[ast.Call, Function] = {}
    for node in nodes:
        if isinstance(node, Function) and node is not target and (
            node.args.args or node.args.vararg
        ) and not names_in(node).isdisjoint(("open", "input")):
            inside = set(ast.walk(node))
            found |= {one: copy.deepcopy(node) for one in calls
                      if name_of(one) == node.name and one not in inside}
    return found


def numbers_in(nodes: list[ast.AST]) -> Iterator[Any]:
    """Yield each number that the code writes out, also as `10 ** 6` or `60 * 60`."""
    for node in nodes:
        match node:
            case ast.Constant(int(number) | float(number)):
                yield number
            case ast.BinOp(ast.Constant(int(left)), ast.Pow(), ast.Constant(int(right))):
                yield left ** min(right, 64)
            case ast.BinOp(ast.Constant(int(left)), ast.Mult(), ast.Constant(int(right))):
                yield left * right


def units(nodes: list[ast.AST]) -> list[int]:
    """Return the sizes that one division after another comes to: 60, 3600 and 86400 seconds."""
    looped = {one for loop in nodes if isinstance(loop, ast.For | ast.While)
              for one in ast.walk(loop)}
    divisors: list[tuple[int, int, int]] = []
    for node in nodes:
        match node:
            case (ast.BinOp(_, ast.FloorDiv() | ast.Div(), ast.Constant(int(size)) as at)
                  | ast.AugAssign(_, ast.FloorDiv() | ast.Div(), ast.Constant(int(size)) as at)
                  | ast.Call(ast.Name("divmod"), [_, ast.Constant(int(size)) as at])) if size > 2:
                divisors += [(at.lineno, at.col_offset, size)] * (4 if node in looped else 1)
    sizes = itertools.accumulate((size for *_, size in sorted(divisors)), operator.mul)
    return [size for size in sizes if size < (10**13 if len({*divisors}) == 1 else 10**6)]


def capacities(nodes: list[ast.AST], constants: dict[str, Any]) -> list[int]:
    """Return where a length is cut off, as in `[:10]`, or what it or a count is tested for."""
    ends: list[Any] = []
    counts = {one.target.attr for one in nodes if isinstance(one, ast.AugAssign)
              and isinstance(one.target, ast.Attribute) and ast.unparse(one).endswith("+= 1")}
    for node in nodes:
        match node:
            case ast.Compare(ast.Attribute(_, name), _, [end, *_]) if name in counts:
                ends.append(end)
            case (ast.Compare(ast.Call(ast.Name("len")), _, [end, *_])
                  | ast.Slice(None, ast.expr() as end) | ast.Slice(ast.UnaryOp(_, end), None)
                  | ast.Call(ast.Attribute(_, "most_common" | "nlargest"), [end, *_])):
                ends.append(end)
            case ast.Call(ast.Name("min"), given) if "len" in map(name_of, given):
                ends += given
    return _whole_numbers(ends, constants)


def windows(nodes: list[ast.AST], constants: dict[str, Any]) -> list[int]:
    """Return the length of each slice that moves along a list, as `[at:at + 7]` does."""
    steps = [side for node in nodes if isinstance(node, ast.Slice)
             for end in (node.lower, node.upper) if isinstance(end, ast.BinOp)
             for side in (end.left, end.right)]
    return _whole_numbers(steps, constants)


def _whole_numbers(nodes: Iterable[ast.AST], constants: dict[str, Any]) -> list[int]:
    """Return the value of each node that is an int, or a constant's name for one."""
    return [size for one in nodes if type(size := value_of(one, constants)) is int]


def value_of(node: ast.AST, constants: dict[str, Any]) -> Any:
    """Return what a literal is, or what a constant's name stands for."""
    return constants.get(name_of(node), getattr(node, "value", None))


def board_size(constants: dict[str, Any]) -> tuple[int, int] | None:
    """Return the rows and the columns, where constants such as ROWS and COLUMNS give them."""
    sides = [next((value for name, value in constants.items() if type(value) is int
                   and 1 < value <= _LONGEST_SIDE and re.fullmatch(_SIDE.format(words), name)), 0)
             for words in ("ROWS|HEIGHT|SIZE", "COL(UMN)?S|WIDTH|SIZE")]
    return (sides[0], sides[1]) if all(sides) else None


def indexed_in_step(nodes: list[ast.AST]) -> set[str]:
    """Return each attribute that is read as in `self.values[i] + other.values[i]`."""
    owners: dict[tuple[str, str], set[str]] = {}
    for node in nodes:
        match node:
            case ast.Subscript(ast.Attribute(ast.Name(owner), name), ast.Name(index)):
                owners.setdefault((name, index), set()).add(owner)
    has_ends = any(name_of(one) in ("min", "max") and "len" in names_in(one) for one in nodes)
    return {name for (name, _), some in owners.items() if some > {"self"} and not has_ends}


def joins_texts(node: ast.AST) -> bool:
    """Say whether a sum has a text among its terms."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return joins_texts(left) or joins_texts(right)
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def is_calculated(node: ast.AST) -> bool:
    """Say whether an expression gives a number, though it is not known what goes into it."""
    return isinstance(node, ast.Call) and name_of(node) in ("abs", "fabs", "sqrt", "hypot") or (
        isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.FloorDiv | ast.Pow))


def skipped_lines(nodes: list[ast.AST]) -> set[ast.AST]:
    """Return the calls of readline() whose line nothing looks at."""
    read = {one.id for one in nodes if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Load)}
    return {one.value for one in nodes if isinstance(one, ast.Expr | ast.Assign)
            and name_of(one.value) == "readline"
            and read.isdisjoint(map(name_of, getattr(one, "targets", ())))}


def first_reads(nodes: list[ast.AST]) -> dict[ast.AST, ast.Call]:
    """Match each read for a loop's next round with the one before the loop, which it repeats."""
    found: dict[ast.AST, ast.Call] = {}
    for block in blocks_in(nodes):
        before: dict[str, ast.Call] = {}
        for node in block:
            for inner in ast.walk(node) if isinstance(node, ast.While | ast.For) else ():
                for name, call in read_into(inner).items():
                    if name in before and name_of(before[name]) == name_of(call) and any(
                        isinstance(one, ast.Name) and one.id == name and one.lineno < call.lineno
                        and isinstance(one.ctx, ast.Load) for one in ast.walk(node)
                    ):
                        found[call] = before[name]
            before |= read_into(node)
    return found


def blocks_in(nodes: list[ast.AST]) -> list[list[ast.stmt]]:
    """Return each run of statements that follow each other."""
    blocks = (getattr(node, name, None) for node in nodes for name in ("body", "orelse"))
    tops = [node for node in nodes if isinstance(node, ast.stmt) and not node.col_offset]
    return [tops, *(one for one in blocks if isinstance(one, list))]


def primed_loops(nodes: list[ast.AST], askers: Container[tuple[int, int]]) -> Iterator[ast.While]:
    """Yield each loop that tests an answer which was only made up to get in, as `size = ""` is."""
    def asks(value: ast.AST) -> bool:
        return any(isinstance(one, ast.Name) and (
            one.id == "input" or (one.lineno, one.col_offset) in askers) for one in ast.walk(value))

    for block in blocks_in(nodes):
        made_up = set[str]()
        for node in block:
            if isinstance(node, ast.While) and any(map(asks, node.body)) and (
                made_up & names_in(node.test) & bound_names(node.body)
            ):
                yield node
            made_up -= bound_names([node])
            if isinstance(node, ast.Assign) and not asks(node.value) and (
                isinstance(node.value, ast.Constant | ast.UnaryOp | ast.IfExp)
            ):
                made_up |= bound_names([node])


def read_into(node: ast.AST) -> dict[str, ast.Call]:
    """Return the variable to which a statement gives a line that it reads, with that call."""
    if not isinstance(node, ast.Assign):
        return {}
    return {ast.unparse(node.targets[0]): one for one in ast.walk(node.value)
            if isinstance(one, ast.Call) and name_of(one) in ("input", "readline")}


def single_lines(
    nodes: list[ast.AST], firsts: dict[ast.AST, ast.Call]
) -> tuple[set[ast.AST], set[ast.AST]]:
    """Return the calls of readline() for the lines at a file's top, and for those of a record."""
    calls: set[ast.AST] = {
        one for one in nodes if isinstance(one, ast.Call) and name_of(one) == "readline"}
    loops = {one: loop for loop in nodes if isinstance(loop, _LOOP)
             for one in ast.walk(loop) if one in calls}  # the innermost comes last
    before = {firsts[one] for one in loops if one in firsts}
    has_records = len(loops) > 1 == len({*loops.values()}) and len(before) < 2
    return calls - {*loops, *before} - skipped_lines(nodes), {*loops, *before} if has_records else (
        set())


def overwriting(nodes: list[ast.AST]) -> Iterable[ast.AST]:
    """Yield each `table[key] = ...` in a loop that never looks at what the table holds."""
    for loop in nodes:
        inside = list(ast.walk(loop)) if isinstance(loop, ast.For) else []
        names = Counter(map(name_of, inside))
        yield from (one.targets[0] for one in inside if isinstance(one, ast.Assign)
                    and names[name_of(getattr(one.targets[0], "value", loop))] == 1)


def end_signs(nodes: list[ast.AST]) -> Iterator[str]:
    """Yield each sign that the code keeps as a key of its own, as a trie does at a word's end."""
    for node in nodes:
        match node:
            case ast.Subscript(_, ast.Constant(str(sign)), ast.Store()) if not sign.isalnum():
                yield sign
