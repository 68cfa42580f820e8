"""The type of a parameter whose code fits several: `a + b` adds numbers, but also joins lists."""

import ast
import re

from ...source.scopes import Function
from ..forms import Form
from ..task.stated import says
from ..task.target import docstring_of, name_of, names_in
from ..task.type_nouns import NOUNS, kinds_in, type_in_name, without_the_answer

_SAYS_NOTHING = r"[a-hlo-z]\d?|[xy]s|(item|value|val|thing)s?\d?|data|seq|first|second|left|right"
_ONE_OF_TWO = r"^([a-z]|[xy]s|first|second|left|right|start|end)$|_?\d$|_[ab]$"
_MEASURED = r"(length|size|(?<!item)(?<!element)s) of (the )?(two|both) \w+"
_OF_ANY_TYPE = (ast.Add, ast.Mult, ast.Sub, ast.BitAnd, ast.BitOr, ast.BitXor)
_MAKERS = {"set": (ast.Set, ast.SetComp), "dict": (ast.Dict, ast.DictComp)}


def note_implied_type(form: Form, names: list[str], node: Function) -> None:
    """Give it the type that its name or the task says. If the task only hints, `new` must ask."""
    name, uses = form.name, _uses(form.name, node)
    text = " ".join(docstring_of(node).partition(">>>")[0].split())
    given = without_the_answer(re.sub(_MEASURED, "", text))
    is_a_pair = len(names) == 2 and len({re.sub(_ONE_OF_TWO, "", one) for one in names}) == 1
    told = _kinds(r"\b(?:two|both|2) (?:\w+ )??{0}s\b", given) * is_a_pair
    if "shows its type" in uses or not uses:
        told += _kinds(r"\ban? {0}\b", given) * (len(names) == 1 and not says(
            NOUNS["str"], given))
        form.kind = "float" * (told == ["float"]) or "str" * (
            uses == {"shows its type"} and len(names) == 1 and says(r"\ba string of digits", given))
        return
    is_vague = bool(re.fullmatch(_SAYS_NOTHING, name))
    told += {type_in_name(name)} - {"", "str" * ("holds" in uses)}
    told += _kinds(rf"\b(?:{{0}} {name}\b(?! [a-z]{{{{3}}}})|the {name} {{0}}\b)", text)
    if is_vague and name == names[0] and "multiplied" in uses:
        told += _kinds(r"\b{0}(?: is)? (?:repeated|twice)\b", text)
        told += ["str"] * (name == "s" and says(r"\b(repeat|copies)", text))
    if "holds" in uses:  # whether that is a list or a text shows later
        told = [one for one in told if one != "list"] + _set_or_dict(name, names, given, node)
    if told:
        form.kind = told[0]
    elif is_vague and "holds" not in uses and not _writes_its_answer(node) and (
        {*_kinds(r"\b{0}s?\b", text)} - {"bool", "float"}
    ):
        form.marks.add("may be no number")


def _kinds(pattern: str, text: str) -> list[str]:
    """A whole number is what is taken anyway, and a task may count things of any type."""
    return [kind for kind in kinds_in(pattern, text, NOUNS) if kind != "int"]


def _writes_its_answer(node: Function) -> bool:
    """Say whether it makes a text or a collection of its own, of which the task may speak."""
    return any(isinstance(one, ast.JoinedStr | ast.List | ast.Tuple | ast.Dict | ast.comprehension)
               or isinstance(getattr(one, "value", None), str)
               or name_of(one) in NOUNS.keys() - {"int"}
               for statement in node.body[1:] for one in ast.walk(statement))


def _set_or_dict(name: str, names: list[str], given: str, node: Function) -> list[str]:
    """Return which of the two the task takes, if the function makes none of its own."""
    holders = [one for one in names if "holds" in _uses(one, node)]
    is_keyed = "looked into" in _uses(name, node) or says(r"\b(key|map)s?\b", docstring_of(node))
    return [kind for kind in _kinds(r"\b(?:an?|the) {0}\b", given)
            if kind in _MAKERS and holders == [name] and (kind == "set" or is_keyed)
            and kind not in names_in(node) and not says(r"\b(list|array|string)s?\b", given)
            and not any(isinstance(one, _MAKERS[kind]) for one in ast.walk(node))]


def _uses(name: str, node: Function) -> set[str]:
    """Return how the code uses a parameter, as far as that tells of its type."""
    found = set[str]()
    for whole in ast.walk(node):
        if not any(isinstance(one, ast.Name) and one.id == name
                   for one in ast.iter_child_nodes(whole)):
            continue
        match whole:
            case ast.BinOp(_, ast.Mult(), other) if type(getattr(other, "value", 0)) is not float:
                found.add("multiplied")
            case ast.BinOp(left, operator, right) if isinstance(operator, _OF_ANY_TYPE) and not any(
                isinstance(one, ast.Constant) for one in (left, right)
            ):
                found.add("operand")
            case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Name(held)]) if held == name:
                found.add("holds")
            case ast.Compare(left, _, rest) if not any(
                isinstance(one, ast.Constant) for one in (left, *rest)
            ):
                found.add("operand")
            case ast.Subscript(ast.Name(held), ast.Name()) if held == name:
                found |= {"holds", "looked into"}
            case ast.For() | ast.comprehension():
                found.add("holds")
            case ast.Call(_, given) if name_of(whole) in ("len", "sorted", "min", "max", "sum"):
                found.add("operand" if given[1:] else "holds")
            case ast.Return() | ast.IfExp() | ast.Dict([None, *_]):
                found.add("operand")
            case _:
                found.add("shows its type")
    return found
