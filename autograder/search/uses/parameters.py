"""What a function's own signature and docstring say of the values that it takes."""

import ast
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...source.scopes import Definition, Function
from ..forms import ITEM, KEY, Form
from ..task.target import Program, docstring_of, name_of
from ..values.phrases import WORDS
from .annotations import form_of
from .documented_types import documented_type
from .implied_types import note_implied_type

_BY_METHOD = {**dict.fromkeys(("read", "readline", "readlines", "write", "writelines", "close"),
                              "TextIO"),
              "read_text": "Path", "write_text": "Path"}  # the type that each shows
_AN_OPEN_FILE = r"(\w+_)?(fp|fh)(_\w+)?|f(ile)?_?(pointer|handle|obj(ect)?)"


@dataclass
class Parameter:
    """`passing` is "position", "keyword", "star" or "stars"."""

    form: Form
    required: bool
    passing: str
    default: object = None  # if it is a literal


def declared(node: Function | ast.Lambda, is_method: bool, program: Program) -> Iterator[Parameter]:
    """Yield what a caller passes."""
    given = node.args
    ordered = given.posonlyargs + given.args
    named = (ordered + given.kwonlyargs)[is_method:]
    names = [one.arg for one in named]
    own = {name for kind in program.classes.values() for name in program.members(kind)}
    shown = {name_of(one.value): _BY_METHOD[one.attr] for one in ast.walk(node)
             if isinstance(one, ast.Attribute) and one.attr in _BY_METHOD.keys() - own}
    shown |= {one: "TextIO" for one in names if re.fullmatch(_AN_OPEN_FILE, one)}
    defaults = defaults_of(node)
    owner = program.owners.get(node) if getattr(node, "name", "") == "__init__" else None
    text = "\n\n".join(map(docstring_of, filter(None, (node, owner))))
    for one in named:
        default = defaults.get(one.arg)
        told = one.annotation or documented_type(
            one.arg, names, text, program.classes) or _asserted_type(one.arg, node)
        form = form_of(one.arg, told, program)
        if not form.kind and one.arg in shown:
            form = form_of(one.arg, ast.Name(shown[one.arg]), program)
        if not form.kind and not default:
            _guess(form, names, node)
        parameter = Parameter(form, not default, "position" if one in ordered else "keyword")
        with contextlib.suppress(ValueError, TypeError):
            parameter.default = value = ast.literal_eval(default or ast.Pass())
            if not form.kind:
                form.learn(value)
                form.marks |= {"optional"} if value is None else set()
        yield parameter
    if given.vararg and given.kwarg and node not in program.modules and not is_method and (
        passes_all_on(node, "")
    ):
        yield Parameter(Form(given.vararg.arg, "int"), True, "position")  # a decorator's wrapper
        return
    if given.vararg:
        item = form_of("", given.vararg.annotation, program, 1)
        yield Parameter(Form(given.vararg.arg, "list", parts={ITEM: item},
                             marks={"annotated"}), True, "star")
    if given.kwarg:
        yield Parameter(Form(given.kwarg.arg, "dict", marks={"annotated"}, parts={
            KEY: Form(kind="one of", words=[*WORDS[4:10]]),
            ITEM: form_of("", given.kwarg.annotation, program, 1)}), True, "stars")


def defaults_of(node: Definition | ast.Lambda) -> dict[str, ast.expr | None]:
    """Return the default values of parameters, by name."""
    if isinstance(node, ast.ClassDef):
        return {}
    given = node.args
    return {one.arg: default for one, default in (
        *zip((given.posonlyargs + given.args)[::-1], given.defaults[::-1]),
        *zip(given.kwonlyargs, given.kw_defaults))}


def passes_all_on(node: Function | ast.Lambda, owner: str) -> bool:
    """Say whether it hands its `*args` or `**kwargs` to a method of `owner`, or else a function."""
    return any(isinstance(one, ast.Call) and name_of(getattr(one.func, "value", None)) == owner
               and any(isinstance(it, ast.Starred) or getattr(it, "arg", "") is None
                       for it in (*one.args, *one.keywords)) for one in ast.walk(node))


def _asserted_type(name: str, node: Function | ast.Lambda) -> ast.expr | None:
    """Return the type that an `assert` insists on, or a guard that refuses all others."""
    for statement in ast.iter_child_nodes(node):
        match statement:
            case ast.Assert(test):
                pattern = rf"isinstance\({name}, (\w+)\)|type\({name}\) (?:==|is) (\w+)"
            case ast.If(test, [ast.Raise() | ast.Return(ast.Constant() | None)]):
                pattern = (rf"not isinstance\({name}, (float|str)\)"  # not a recursion's list
                           rf"|type\({name}\) (?:!=|is not) (float|str)")
            case _:
                continue
        if found := re.fullmatch(pattern, ast.unparse(test)):
            return ast.Name(found[1] or found[2])
    return None


def _guess(form: Form, names: list[str], node: Function | ast.Lambda) -> None:
    """Say early what `word[0]` and `counts[key]` index. An example can still correct it."""
    own = {name_of(one.target) for one in ast.walk(node)
           if isinstance(one, ast.For | ast.comprehension) and _is_all_of(form.name, one.iter)}
    own |= {key.value.args.args[0].arg for one in ast.walk(node)
            if isinstance(one, ast.Call) and _is_all_of(form.name, one) for key in one.keywords
            if isinstance(key.value, ast.Lambda) and key.value.args.args}
    if any(isinstance(one, ast.Subscript) and name_of(one.value) == form.name
           and name_of(one.slice) in own - {""} for one in ast.walk(node)):
        form.kind = "dict"
    elif found := re.fullmatch(r"(word|sentence|text|string|phrase|message)(s?)\d?", form.name):
        if not found[2]:
            form.kind = "str"
        elif any(isinstance(one, ast.Subscript) and name_of(one.value) in own
                 for one in ast.walk(node)):
            form.kind, form.part(ITEM).kind = "list", "str"
    elif isinstance(node, Function):
        note_implied_type(form, names, node)


def _is_all_of(name: str, node: ast.expr) -> bool:
    if isinstance(node, ast.Call) and name_of(node) in ("sorted", "list", "max", "min"):
        return len(node.args) == 1 and _is_all_of(name, node.args[0])
    return isinstance(node, ast.Name) and node.id == name
