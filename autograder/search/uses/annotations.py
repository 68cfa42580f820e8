"""Reads a parameter's type from its annotation."""

import ast
from typing import Any

from ..forms import DEEPEST, FIELD, ITEM, KEY, KINDS, Form
from ..task.target import Program, name_of, tuple_fields

_ARRAYS = {"ndarray": "np.array", "NDArray": "np.array", "Series": "pd.Series"}  # what makes each
# Types that are made from a plain one: its annotation, with {} for their own items, and their code.
_MADE_FROM = {
    "Iterator": ("list{}", "iter({})"), "Generator": ("list{}", "iter({})"),
    **dict.fromkeys(("deque", "Deque"), ("list{}", "deque({})")),
    "Counter": ("list{}", "Counter({})"), "OrderedDict": ("dict{}", "OrderedDict({})"),
    "Decimal": ("float", "Decimal('{}')"), "Fraction": ("float", "Fraction('{}')"),
    "complex": ("tuple[int, int]", "complex{}"), "bytes": ("str", "{}.encode()"),
    "timedelta": ("int", "datetime.timedelta(minutes={})"),
}


def form_of(name: str, annotation: ast.expr | None, program: Program, depth: int = 0) -> Form:
    """Return what an annotation says."""
    def inner(part: ast.expr) -> Form:
        return form_of("", part, program, depth + 1)

    form = Form(name, depth=depth)
    head = name_of(getattr(annotation, "value", None) if isinstance(annotation, ast.Subscript)
                   else annotation)
    given: list[Any] = []
    if isinstance(annotation, ast.Subscript):
        given = getattr(annotation.slice, "elts", [annotation.slice])
    match annotation if depth < DEEPEST else None:
        case None:
            return form
        case ast.Constant(None):
            form.kind = "None"
        case ast.Constant(str(text)):
            return form_of(name, parsed(text), program, depth)
        case ast.List() | ast.Tuple() | ast.Dict([]):
            parts = getattr(annotation, "elts", [])
            word = type(annotation).__name__  # as beginners write `[int]` and `(str, int)`
            return form_of(name, parsed(word + f"[{', '.join(map(ast.unparse, parts))}]" * bool(
                parts)), program, depth)
        case ast.BinOp(left, ast.BitOr(), right):
            form = _union(name, [inner(left), inner(right)])
        case _ if head in ("Optional", "Union"):
            form = _union(name, [*map(inner, given), *[Form(kind="None")] * (head == "Optional")])
        case _ if head == "Literal" and all(isinstance(one, ast.Constant | ast.UnaryOp)
                                            for one in given):
            form.kind, form.words = "one of", list(map(ast.literal_eval, given))
        case _ if head in ("Annotated", "Final", "Required", "NotRequired") and given:
            return form_of(name, given[0], program, depth)
        case _ if keys := _typed_keys(head, program):
            form.kind, form.parts = "dict", {(FIELD, key): inner(one) for key, one in keys.items()}
        case _ if head in program.classes:
            form.kind, form.detail = "object", head
        case _ if head == "Self":
            form.kind = "object"
        case _ if fields := tuple_fields(alias := _alias(head, program)):
            form.kind, form.size = "tuple", len(fields)
            form.parts = {at: Form(one, depth=depth + 1) for at, one in enumerate(fields)}
            form.made_by = f"{program.task.module}.{head}{{}}"
            form.marks.add("row")
        case _ if alias:
            return form_of(name, None if name_of(alias) == "TypeVar" else
                           alias.args[1] if name_of(alias) == "NewType" else alias,
                           program, depth + 1)
        case _ if head in ("chr", "char", "letter") and not _alias(head, program):
            form.kind, form.size = "str", 1
            form.marks |= {"filled", *["letters"] * (head == "letter")}
        case _ if head in _ARRAYS:
            is_whole = "int" in ast.unparse(given[-1]) if given else False
            form.kind, form.detail, form.least = "list", _ARRAYS[head], 1
            form.parts[ITEM] = Form(kind="int" if is_whole else "float", depth=depth + 1,
                                    marks={"annotated"})
            form.made_by = f"{form.detail}({{}})"
        case _ if head in _MADE_FROM:
            plain, code = _MADE_FROM[head]
            inside = f"[{', '.join(map(ast.unparse, given))}]" if given else "[str]" * (
                head == "Counter")
            form = form_of(name, parsed(plain.format(inside)), program, depth)
            form.made_by = code
        case _ if head.lower() in KINDS or len(head) == 1:
            form.kind = KINDS.get(head.lower(), "")
            if form.kind == "function" and given:
                form.options = [*map(inner, getattr(given[0], "elts", [])), inner(given[-1])]
            elif form.kind == "dict":
                form.parts = dict(zip((KEY, ITEM), map(inner, given)))
            elif form.kind == "tuple" and given and ast.unparse(given[-1]) != "...":
                form.parts, form.size = dict(enumerate(map(inner, given))), len(given)
                form.marks.add("row")
            elif given and form.kind != "open file":
                form.parts[ITEM] = inner(given[0])
        case ast.expr() as other:
            form.kind, form.detail = "other", ast.unparse(other)
    form.marks.add("annotated" if form.kind else "any")
    for part in form.parts.values():
        part.whole = form
    return form


def _typed_keys(name: str, program: Program) -> dict[str, ast.expr]:
    """Return the annotation of each key of a TypedDict, whether a class or a call declares it."""
    family = program.bases(program.classes[name])[::-1] if name in program.classes else []
    if any("TypedDict" in map(name_of, kind.bases) for kind in family):
        return {name_of(one.target): one.annotation for kind in family for one in kind.body
                if isinstance(one, ast.AnnAssign)}
    match _alias(name, program):
        case ast.Call(maker, [_, ast.Dict(keys, values)]) if name_of(maker) == "TypedDict":
            return {str(getattr(key, "value", program.constants.get(name_of(key)))): value
                    for key, value in zip(keys, values)}
    return {}


def _union(name: str, options: list[Form]) -> Form:
    flat = [one for option in options
            for one in (option.options if option.kind == "union" else [option])]
    for one in flat:
        one.name = name
    return Form(name, "union", options=[one for one in flat if one.kind != "other"] or flat)


def parsed(text: str) -> ast.expr | None:
    """Return an annotation that is written as text."""
    try:
        return ast.parse(text, mode="eval").body
    except SyntaxError:
        return None


def _alias(name: str, program: Program) -> Any:
    for node in program.modules:
        targets = getattr(node, "targets", [getattr(node, "target", getattr(node, "name", None))])
        if name and name in map(name_of, targets):
            return getattr(node, "value", None)
    return None
