"""How a class's methods name what it holds: by an id that it gave out, or by a new name."""

import ast
from functools import cache

from ...source.scopes import Function, walk_scope
from ..forms import Form
from ..task.stated import says
from ..task.target import changes_its_object, docstring_of, name_of, names_in

_AN_ID = r"(^|_)(id|number|no|ticket)$"
_GIVES_AN_ID = r"\breturns? (\w+ ){0,3}(\w+'s )?(id|account number|ticket number)\b"
_ADDS = r"^(add|create|register|open|enrol+|join|sign_?up|new)(_|$)"
_ADDS_A_PERSON = r"^(register|enrol+|join|sign_?up|add_(student|member|player|passenger|guest))"
_REPRICED = (r"\b(keep|updat|replac|overwrit|chang|new|lat|averag|old|first|orig)\w* (\w+ ){0,2}"
             r"(price|cost)|(price|cost) (\w+ ){0,2}(stay|remain|kept|updat|replac|chang|ignor)")
_JOINS = "connect|link|follow|friend"
_AGAIN = r"replac|overwrit|updat|already|again|twice|same|duplic|exist|new (value|number|price)"


@cache
def gives_an_id(method: Function) -> bool:
    """Say whether a method returns what later calls name its new entry by."""
    return method.name[0] != "_" and changes_its_object(method) and bool(
        _tables_of_ids(method) or says(_GIVES_AN_ID, docstring_of(method)))


def settle_entries(method: Function, forms: list[Form], others: list[Function], text: str) -> None:
    """Mark the parameters that take such an id, and those that never get one name twice."""
    givers = list(filter(gives_an_id, others))
    tables = {table for one in givers for table in _tables_of_ids(one)}
    nodes = list(walk_scope(method.body))
    tested = {name for one in nodes if isinstance(one, ast.If | ast.IfExp)
              for name in names_in(one.test)}
    names = [one for one in forms if one.kind in ("int", "str")]
    if names and says(f"{_ADDS}|stock", method.name) and forms[2:] and not says(_REPRICED, text):
        for form in (one for one in forms[1:] if says("price$|^cost$", one.name)):
            form.belongs_to = forms[0]  # which of two prices would stay is open
    if names[1:] and says(f"{_ADDS}|{_JOINS}", method.name) and _are_nodes(*names[:2]):
        names[1].joined_to = names[0]
        names[1].marks |= set() if says(_AGAIN, text) else {"new edge"}
        return
    for form in names:
        looked_in = [table for table, key in map(_look_up, nodes) if key == form.name]
        if givers and method not in givers and (tables & {*looked_in} or says(_AN_ID, form.name)):
            form.marks.add("id")
        elif says(_ADDS, method.name) and form.name not in tested and not says(_AGAIN, text) and (
            "new key" in form.marks and len(looked_in) == 1
            or says(_ADDS_A_PERSON, method.name) and "stored" in form.marks and len(forms) == 1
        ):
            form.marks.add("once")


def _are_nodes(one: Form, other: Form) -> bool:
    return one.kind == other.kind and one in other.met and all(
        form.marks & {"new key", "stored"} for form in (one, other))


def _tables_of_ids(method: Function) -> set[str]:
    nodes = list(walk_scope(method.body))
    returned = {ast.unparse(one.value) for one in nodes
                if isinstance(one, ast.Return) and one.value} - {
        one.arg for one in method.args.args}
    return {name_of(one.value) for one in nodes if isinstance(one, ast.Subscript)
            and isinstance(one.ctx, ast.Store) and ast.unparse(one.slice) in returned
            and not isinstance(one.slice, ast.Constant)}


def _look_up(node: ast.AST) -> tuple[str, str]:
    """Return the names of the table and the key, if a node looks one up in the other."""
    match node:
        case (ast.Subscript(table, ast.Name(key))
              | ast.Compare(ast.Name(key), [ast.In() | ast.NotIn()], [table])
              | ast.Call(ast.Attribute(table, "get" | "pop"), [ast.Name(key), *_])):
            return name_of(table), key
    return "", ""
