"""One line of Python in a case, taken apart so that its arguments can be watched."""

import ast
from functools import cached_property, lru_cache
from types import CodeType

from .values import Code

_OPERATORS = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.In: "in", ast.NotIn: "in", ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/",
}
_FILE = "<case>"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Step:
    """`name` is the variable that the line assigns, if any. `about` is what it tries out."""

    def __init__(self, code: str) -> None:
        [self._statement] = ast.parse(code).body
        self.name = ""
        self._expression: ast.expr | None = None
        match self._statement:
            case ast.Assign([ast.Name(variable)], value):
                self.name, self._expression = variable, value
            case ast.Expr(value):
                self._expression = value
        self.about = _subject(self._expression or self._statement)
        self._given: dict[str, ast.expr] = {}  # by position or by keyword
        match self._expression:
            case ast.Call(_, args, keywords) if all(word.arg for word in keywords) and not any(
                isinstance(one, ast.Starred) for one in args
            ):
                self._given = {**{str(at): one for at, one in enumerate(args)},
                               **{str(word.arg): word.value for word in keywords}}
        self.keys = tuple(self._given)

    @cached_property
    def compiled(self) -> CodeType:
        """If there are `keys`, this gives the function and each argument. Else it does it all."""
        if self._expression is None:
            return compile(ast.Module([self._statement], []), _FILE, "exec")
        node = self._expression
        if self.keys and isinstance(node, ast.Call):
            node = ast.copy_location(ast.List([node.func, *self._given.values()], ast.Load()), node)
        return compile(ast.Expression(node), _FILE, "eval")

    @cached_property
    def arguments(self) -> dict[str, object]:
        """The arguments by position or keyword. One that is no literal is its `Code`."""
        return {key: _value(node) for key, node in self._given.items()}


@lru_cache(maxsize=4096)
def step_of(code: str) -> Step:
    """Return the step for a line. Raise SyntaxError or ValueError if it is not one statement."""
    return Step(code)


def _value(node: ast.expr) -> object:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return Code(ast.unparse(node))


def _subject(node: ast.AST) -> str:
    match node:
        case ast.Call(inner) | ast.Assign([inner]) | ast.AugAssign(inner) | ast.Delete([inner]):
            return _subject(inner)
        case ast.Attribute(attr=name) | ast.Name(name):
            return name
        case ast.Subscript():
            return "[]"
        case ast.Compare(ops=[operator, *_]) | ast.BinOp(op=operator) | ast.UnaryOp(op=operator):
            return _OPERATORS.get(type(operator), type(operator).__name__)
    return type(node).__name__


def argument_in_words(key: str, count: int) -> str:
    """Name an argument, given its position or its keyword, in a call that has `count`."""
    if not key.isdigit():
        return f"argument {key}"
    if count == 1:
        return "argument"
    return f"{_ORDINALS[int(key)]} argument" if int(key) < 8 else f"argument {int(key) + 1}"
