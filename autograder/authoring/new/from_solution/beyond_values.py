"""Reads what a docstring promises that no answer shows: a base class, a message, a type."""

import ast
import re
from collections.abc import Iterator, Sequence

from ....search.shown import without_examples
from ....search.stated import says
from ....search.target import docstring_of, name_of, names_in, returned_function
from ....source.scopes import Definition, Function, walk_scope
from .outline import Solution, is_abstract, is_field
from .promises import frees_the_order

_INHERITS = r"inherit|sub-?class|extend|derive|child|parent|(base|super) ?class|\bis an?\b|kind of"
_FIXED = (r"read.only|immutable|frozen|no setter"
          r"|can(no|')t be (changed|set|modified|(re)?assigned)")
_IN_ORDER = (r"(?<!any )\b((sorted|ordered)(?! (list|array|sequence|tuple))"
             r"|(in|by) (?!any )(\w+ ){0,2}order|alphabetical\w*|(a|de)scending)\b")
_WHOLE = r"\breturns? [^.:@]*\bas an? int(eger)?\b|\bnot (as )?a float"
_NO_ANSWER = r"(must|should) return (none|nothing)|(do|must|should) ?(not|n't) return anything"
_PRIVATE = r"\b(attributes|members|fields|variables)( \w+){0,3} private\b|\ball( \w+)? private\b"
_FREE_PROMPTS = (r"\b(any|your own) prompts?\b|\bprompts?\b[^.;]*\b(as you (like|wish)|up to you"
                 r"|your (own|choice)|not (graded|checked|matter)|are free)")
_SPEAKS = r"print|display|show|output|messag|tell|report|say|writ|log|warn|screen|echo|>>>"
PUBLIC_NAMES = "[name for name in vars(result) if name[0] != '_']"


def _told(*nodes: Definition | ast.Module) -> str:
    return " ".join(" ".join(without_examples(ast.get_docstring(one) or "")
                             for one in nodes).split())


def questions_for(function: Function, solution: Solution) -> dict[str, str]:
    """Return what to ask about each answer, which is called `result`, and what that requires."""
    told, inside = _told(function), list(walk_scope(function.body))
    answers = [one.value for one in inside if isinstance(one, ast.Return) and one.value]
    kind = ast.unparse(function.returns or ast.Name(""))
    if any(isinstance(one, ast.Yield | ast.YieldFrom) for one in inside) or any(
        isinstance(one, ast.GeneratorExp) for one in answers
    ):
        is_said = says(r"generator|\byields?\b", told) and function.name != "__iter__"
        return {"list(result)": "must be a generator"} if is_said else {}
    if says(_IN_ORDER, told) and "sorted" in names_in(function) and any(
        _is_sorted_dict(one, inside) for one in answers
    ):
        return {"list(result)": "must return its keys in the same order as yours"}
    if says(_NO_ANSWER, told) and not answers and function.name[0] != "_":
        return {"result is None": "must return None"}
    if says(_WHOLE, told) and kind in ("", "int") and answers:
        return {"isinstance(result, float)": "must return an int, and no float"}
    if inner := returned_function(function):
        return {f"result.{one.attr}": f"must return a function with the attribute {one.attr}"
                for one in inside if isinstance(one, ast.Attribute)
                and isinstance(one.ctx, ast.Store) and says(rf"\b{one.attr}\b", told)
                and name_of(one.value) == getattr(inner, "name", None) and one.attr[0] != "_"}
    fields = [_fields(name_of(one), solution) for one in answers]
    return {f"result.{one}": "must return a named tuple" for one in sum(fields[:1], [])
            if all(fields) and says(r"named ?tuple", told)}


def _is_sorted_dict(answer: ast.expr, inside: list[ast.AST]) -> bool:
    values = [answer, *(one.value for one in inside if isinstance(one, ast.Assign)
                        and isinstance(answer, ast.Name) and name_of(one.targets[0]) == answer.id)]
    filled = [loop for loop in inside if isinstance(loop, ast.For) and name_of(answer) in {
        name_of(one.value) for one in ast.walk(loop)
        if isinstance(one, ast.Subscript) and isinstance(one.ctx, ast.Store)}]
    return any((isinstance(one, ast.Dict | ast.DictComp) or name_of(one) in ("dict", "OrderedDict"))
               and any("sorted" in names_in(part) for part in (
                   *getattr(one, "args", ()), *(loop.iter for loop in (
                       *getattr(one, "generators", ()), *filled)))) for one in values)


def _fields(name: str, solution: Solution) -> list[str]:
    """Return the fields of one of the solution's named tuples."""
    for node in solution.tree.body:
        match node:
            case ast.Assign([ast.Name(one)], ast.Call(maker, [_, fields])) if (
                one == name and name_of(maker) == "namedtuple"
            ):
                return re.findall(r"\w+", ast.unparse(fields))
            case ast.ClassDef(one, [base]) if one == name and name_of(base) == "NamedTuple":
                return [name_of(it.target) for it in node.body if isinstance(it, ast.AnnAssign)]
    return []


def quoted_messages(node: Definition, solution: Solution) -> list[str]:
    """Return the messages of its errors that a docstring gives word for word."""
    parts = solution.family(node) if isinstance(node, ast.ClassDef) else [node]
    inside = [one for part in parts for one in ast.walk(part)]
    told = " ".join(" ".join(docstring_of(one) for one in inside
                             if isinstance(one, Definition)).split())
    found = []
    for one in inside:
        match one:
            case ast.Raise(ast.Call(_, [ast.Constant(str(text))])) if text and re.search(
                rf"""(["'`]){re.escape(text)}\1|\b(message|says?):? {re.escape(text)}""", told
            ):
                found.append(text)
    return list(dict.fromkeys(found))


def fixed_attributes(kind: ast.ClassDef, solution: Solution) -> Iterator[str]:
    """Yield those that cannot be set, where a docstring says so."""
    methods = solution.methods(kind)
    sentences = [one for one in _told(kind).split(". ") if says(_FIXED, one)]
    names = [one.name for one in methods if "property" in map(name_of, one.decorator_list)
             and [it.name for it in methods].count(one.name) == 1]
    if "frozen=True" in " ".join(map(ast.unparse, kind.decorator_list)):
        names += [name_of(getattr(one, "target")) for one in kind.body if is_field(one, kind)]
    for name in names:
        if any(says(_FIXED, _told(one)) for one in methods if one.name == name) or any(
            says(rf"\b{name}\b", one) or not any(says(rf"\b{it}\b", one) for it in names)
            for one in sentences
        ):
            yield name


def class_facts(node: Definition, solution: Solution) -> Iterator[tuple[str, str]]:
    """Yield a case for each stated fact about a class, or about the errors that some code raises.

    It comes with the fact in words.
    """
    module, kinds = solution.module, {one.name: one for one in solution.classes}
    own = [node] if isinstance(node, ast.ClassDef) else []
    for kind in own + [one for name, one in kinds.items()
                       if solution.is_error(one) and name in names_in(node)]:
        sentences = [*_told(kind).split(". "), *(
            one for one in _told(solution.tree, *[node] * (node is not kind)).split(". ")
            if kind.name in one)]
        for base in map(ast.unparse, kind.bases):
            if (base in kinds or re.fullmatch(r"[A-Z]\w+Error", base)) and any(
                says(rf"\b{base}\b", one) and says(_INHERITS, one) for one in sentences
            ):
                yield (f"issubclass({module}.{kind.name}, {f'{module}.' * (base in kinds)}{base})",
                       f"{kind.name} must inherit from {base}.")
            if base in kinds and "ABC" in ast.unparse(kinds[base]).partition(":")[0] and any(
                map(is_abstract, solution.methods(kinds[base]))
            ) and says("abstract", _told(kinds[base])):
                yield (f"import inspect\ninspect.isabstract({module}.{base})",
                       f"{base} must be abstract.")


def is_private(kind: ast.ClassDef, solution: Solution) -> bool:
    """Say whether a class's docstring wants its attributes private, and they are."""
    return says(_PRIVATE, _told(solution.tree, kind)) and all(
        one.attr[0] == "_" for base in solution.family(kind) for one in ast.walk(base)
        if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store)
    ) and "__init__" in [one.name for one in solution.methods(kind)]


def frees_prompts(nodes: Sequence[Definition], solution: Solution) -> bool:
    """Say whether a docstring lets students word the prompts."""
    return solution.reads_input and says(_FREE_PROMPTS, _told(solution.tree, *nodes))


def prints_unsaid(function: Function, solution: Solution) -> bool:
    """Say whether it is there to answer, and only shows bare values on its way, or debugs."""
    calls = [one for one in ast.walk(function)
             if isinstance(one, ast.Call) and name_of(one) == "print"]
    words = " ".join(one.value for call in calls for one in ast.walk(call)
                     if isinstance(one, ast.Constant) and isinstance(one.value, str))
    return bool(calls) and says(r"\breturn", docstring_of(function)) and not says(
        _SPEAKS, f"{function.name} {docstring_of(function)} {_told(solution.tree)}"
    ) and (says("debug", words) or not words.strip()) and not solution.uses(
        function.name, {"input"}) and any(
            isinstance(one, ast.Return) and one.value for one in walk_scope(function.body))


def of_the_program(solution: Solution) -> dict[str, bool]:
    """Say what a program's docstring asks of its exit status, standard error and order."""
    told = _told(solution.tree, *(one for one in solution.tree.body
                                  if isinstance(one, Function) and one.name == "main"))
    return {"any_order": frees_the_order(told.lower()) and says("line", told),
            "exit_status": says(r"\b(exit|return).?(code|status)|\b(status|code) (of )?\d\b"
                                r"|\bexit(s with |\()\d", told) and solution.uses(
                                    "*", {"exit", ".exit", "SystemExit"}),
            "stderr": says("standard error|stderr", told) and solution.uses("*", {".stderr"})}
