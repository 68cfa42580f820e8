"""Reads what a docstring promises beyond the answer. Grading itself never reads prose."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ....search.task.stated import UNCHANGED, says, sentences
from ....search.task.target import changes_its_object, name_of
from ....source.scopes import Definition, Function
from .outline import Solution, is_public, prose

_DENIED = re.compile(r"\b(not|never|without|\w+n't|rather than|instead of)\b[^.;,]*")
_CHANGE = r"\b(modif|mutat|chang|alter|in.place)"
_ALLOWED = re.compile(r"\b(you|it|function|method|code) (may|can|could|(is|are) (free|allowed) to)"
                      rf"\b(?! not| assume)[^.;]*{_CHANGE}[^.;]*")
_IN_PLACE = re.compile(r"\bin.place\b|\b(modif(y|ies|ied)|mutat\w+|is (changed|updated))\b")
# A verb that begins a clause: "Remove the zeros", but not "the list with its zeros removed".
_ACTION = re.compile(
    r"(^|[.;,:]\s+|\b(?:and|then|also|it|function|method)\s+)(add(?!s?( \w+)? up\b)|append"
    r"|change|clear|deal|delete|double|draw|drop|empt(y|ie)|extend|fill|increase|insert|mark|move"
    r"|place|pop|push|put|record|reduce|remove|replace|reverse|rotate|set|shuffle|sort|store"
    r"|subtract|swap|take|transfer|update)s?\b")
_COPY = re.compile(r"\b(copy|copies|clone|snapshot)\b|\b(new|fresh|separate)( \w+){0,2}? "
                   r"(list|dict\w*|set|grid|matrix|board|table|array|object|one)s?\b")
_AS_CHANGED = re.compile(r"\b(updated|modified) (\w+ )?(list|dict\w*|set|grid|board)\b")
_SPACES = re.compile(
    r"\b(pad(s|ded|ding)?|justif\w+|cent(er|re)(s|e?d)?|strip(s|ped)?|trim(s|med)?|white ?space"
    r"|(trailing|leading|extra|surrounding|remove\w*|without)( \w+){0,2} (space|blank|newline)s?"
    r"|width|indent\w*|(end\w*|followed) (with|in|by) a (space|newline))\b")
_ANY_ORDER = re.compile(
    r"\b(any|no (particular|special|specific|set)|arbitrary|whichever|whatever) order\b"
    r"|\b(may|can)\b[^.;]* in (a different|another) order\b"
    r"|\border( \w+){0,4} (does ?n[o']t matter|is (free|irrelevant|not important|unimportant))")
_ORDER = re.compile(r"sort|order(?!ings)|cend|creas|alphabet|lexic|chronolog|rank|revers|merg|>>>"
                    r"|arrang(?!ements)|organi[sz]"
                    r"|\b(first|last|top|by|most|least|from \w+ to|\w+est|then|sequence|series)\b")
_INNER = re.compile(r"\b(inside|within|in) each\b|\b(inner|groups|subsets)\b"
                    r"|\b(map|dict|key).*\b(lists|each list)\b[^.;]*order")
_NO_NATURAL_ORDER = re.compile(r"\b(items|elements|values|numbers|words|names)\b.* in (both|common)"
                               r"|\ball( \w+){0,2} (subsets|permutations|orderings|combinations)")
_ONLY_DISTINCT = re.compile(  # to which list(set(items)) is an answer
    r"^(?!.*(adjacent|consecutive|in a row|neighbo|run|keep|occur|appear|position|place))"
    r"(?=.*\b(list|items|elements|values)\b)(removes? (all |the |any )?duplicate"
    r"|returns? (\w+ ){1,6}(without (any )?duplicates|with (the |all )?duplicates removed)"
    r"|returns? (a (new )?list of )?(all )?(the )?(unique|distinct) )")
_ENGLISH = r"\b(the|returns?|with|that|each|every|list of|all)\b"
_EXITS = re.compile(r"\b(exit|quit)s?\b|\b(end|stop|terminate)s? the program")
_ANY_ERROR = re.compile(r"\b(raise|throw)s? an? (\w+ )?(error|exception)\b"
                        r"|\b(error|exception) (is|will be|should be|must be) (raised|thrown)")
_KEEPS_A_COPY = re.compile(r"(?i)(?<!not )(?<!n't )\b(keep|store|make|hold|take|start|use|begin)s? "
                           r"(\w+ ){0,3}copy|\bchang\w+ [^.;]*(not|n't|never) (affect|change) th")
_ALSO_AT_THE_START = r"\b(also|even|and|or) (\w+ ){0,2}constructor"
_CHANGING = {"add", "append", "clear", "discard", "extend", "insert", "pop", "popitem", "popleft",
             "remove", "reverse", "setdefault", "sort", "update"}
_CHANGING_FIRST = {"shuffle", "heappop", "heappush", "heapify", "insort"}


@dataclass(frozen=True)
class Promises:
    """What one function or method owes. `unnamed` are errors that it raises and does not name."""

    raises: list[str]
    unnamed: list[str]
    changes: bool
    changes_unsaid: bool
    may_change: bool
    copies: bool
    exact: bool
    any_order: bool | str
    sorts_unsaid: bool


def promises_of(function: Function, solution: Solution, kind: ast.ClassDef | None) -> Promises:
    """`kind` is the class of a method."""
    raised = list(dict.fromkeys(_raised(function, solution)))
    # A setter shares its property's docstring, and a method that of the one which it overrides.
    namesakes = [one for base in (solution.family(kind) if kind else ()) for one in base.body
                 if isinstance(one, Function) and one.name == function.name]
    whole = " ".join(map(_with_examples, dict.fromkeys([function, *namesakes])))
    text = " ".join([whole, *_said_elsewhere(function, solution, kind, raised)])
    own = [one.name for one in solution.classes if solution.is_error(one)]
    named = [word for word in dict.fromkeys(re.findall(r"\w+", text))
             if word in own or word in raised or re.fullmatch(r"[A-Z]\w*Error", word)]
    told = prose(*dict.fromkeys([function, *namesakes])).lower()
    named += ["SystemExit"] * bool(_EXITS.search(told) and any(
        isinstance(one, ast.Call) and name_of(one) in ("exit", "quit")
        for one in ast.walk(function)))
    named += ["Exception"] * bool(
        raised and not named and _ANY_ERROR.search(_DENIED.sub("", told)))
    affirmed = _ALLOWED.sub("", _DENIED.sub("", told))
    returns = [node.value for node in ast.walk(function)
               if isinstance(node, ast.Return) and node.value]
    changed = _changed(function, solution)
    other_names = {name for name, first in _second_names(function) if first in changed}
    gives_it_back = any(getattr(value, "id", "") in changed | other_names for value in returns)
    prints = solution.uses(f"{kind.name}.{function.name}" if kind else function.name, {"print"})
    copies = bool(returns and _COPY.search(affirmed) or function.name in ("copy", "__copy__"))
    copies |= bool(kind and _parameters(function) and _KEEPS_A_COPY.search(
        told + _with_examples(kind) * (function.name == "__init__")))
    changes = bool(changed and (returns or prints))  # With no answer, a change is always owed.
    is_said = bool(_IN_PLACE.search(affirmed) or _ACTION.search(affirmed) and not gives_it_back)
    is_allowed = bool(_ALLOWED.search(told))
    # "Add the stops to the route, and return it" can be read either way.
    sounds_like_a_change = bool(_ACTION.search(affirmed) or _AS_CHANGED.search(affirmed)) and (
        not copies and not says(f"{UNCHANGED}|original", told))
    around = _with_examples(kind or solution.tree)
    is_english = re.search(_ENGLISH, told)  # or its words for an order are not known
    is_open = bool(is_english and returns) and not any(
        isinstance(one, ast.Tuple) for one in returns
    ) and not _ORDER.search(
        f"{function.name.replace('_', ' ')} {whole} {around}".lower())
    sorts_unsaid = is_open and _sorts_its_answer(function, returns)
    has_no_order = sorts_unsaid or _lists_a_set(function, returns) or is_open and bool(
        _NO_NATURAL_ORDER.search(told) or _ONLY_DISTINCT.search(told) and "[" not in told)
    any_order = has_no_order or bool(returns or prints) and frees_the_order(told)
    return Promises(
        raises=named, unnamed=[name for name in raised if {name, "Exception"}.isdisjoint(named)],
        changes=changes and is_said, changes_unsaid=changes and not (is_said or is_allowed),
        may_change=bool(returns and not (changes and is_said) and (
            (is_allowed or sounds_like_a_change and not changed) and may_take_a_collection(function)
            or not kind and changes and gives_it_back and solution.uses_objects(function))),
        copies=copies, exact=bool(returns and not prints and _SPACES.search(told))
        and ast.unparse(function.returns or ast.Name("str")).strip("'") == "str",
        any_order="nested" if any_order and not kind and _INNER.search(told) else any_order,
        sorts_unsaid=sorts_unsaid,
    )


def frees_the_order(told: str) -> bool:
    """Say whether a docstring, in lower case, allows any order."""
    return bool(_ANY_ORDER.search(told)) and not re.search(
        r"\bsort|ascending|descending|increasing|decreasing|alphabetical|reverse",
        _DENIED.sub("", told))


def may_take_a_collection(function: Function) -> bool:
    """Say whether an annotation, or else the docstring, speaks of a value that can be changed."""
    types = " ".join(ast.unparse(one.annotation) if one.annotation else _with_examples(function)
                     for one in _parameters(function))
    return bool(re.search(r"(?i)\b(list|dict\w*|set|array|grid|board)s?\b|>>> [^>]*[\[{]", types))


def _lists_a_set(function: Function, returns: list[ast.expr]) -> bool:
    """Say whether it returns `list(some set)`, whose order nobody can know."""
    values = {ast.unparse(node.targets[0]): node.value for node in ast.walk(function)
              if isinstance(node, ast.Assign)}

    def is_set(node: ast.expr) -> bool:
        match values.pop(ast.unparse(node), node):
            case ast.Call(ast.Name("set")) | ast.Set() | ast.SetComp():
                return True
            case ast.BinOp(part) | ast.Call(ast.Attribute(part)):
                return is_set(part)
        return False

    for answer in returns:
        match values.get(ast.unparse(answer), answer):
            case (ast.Call(ast.Name("list"), [items])
                  | ast.ListComp(_, [ast.comprehension(_, items)])) if is_set(items):
                return True
    return False


def _sorts_its_answer(function: Function, returns: list[ast.expr]) -> bool:
    """Say whether it sorts what it has worked out. To sort by a key, or only to sort, is meant."""
    answers, given = {*map(ast.unparse, returns)}, {arg.arg for arg in function.args.args}
    for node in ast.walk(function):
        match node:
            case ast.Return(ast.Call(ast.Name("sorted"), [items], [])):
                return not isinstance(items, ast.Attribute) and ast.unparse(items) not in given
            case ast.Return(ast.ListComp(_, [
                ast.comprehension(_, ast.Call(ast.Name("sorted"), _, []))
            ])):
                return True
            case ast.Call(ast.Attribute(ast.Name(name), "sort"), [], []) if name in answers - given:
                return f"{name}.append(" in ast.unparse(function)
            case ast.For(_, ast.Call(ast.Name("sorted"), _, [])) if any(
                f"{one}.append(" in ast.unparse(node) for one in answers
            ):
                return True
    return False


def _with_examples(node: Definition | ast.Module) -> str:
    return " ".join((ast.get_docstring(node) or "").split())


def _said_elsewhere(
    function: Function, solution: Solution, kind: ast.ClassDef | None, raised: list[str]
) -> Iterator[str]:
    """Yield the errors that the class's or the file's docstring promises for this function."""
    peers = solution.methods(kind) if kind else solution.functions
    starts = [one for one in peers if one.name.endswith("init__")]
    made = [error for one in starts for error in _raised(one, solution)]
    # A setter's guard, which the constructor only passes through, belongs to both.
    shares_a_guard = any(isinstance(node, ast.Raise) for node in {*_reached(function, solution)} & {
        node for one in starts for node in _reached(one, solution)})
    for about in filter(None, [kind, solution.tree]):
        for sentence in sentences(ast.get_docstring(about) or ""):
            words = set(re.findall(r"\w+", sentence))
            subjects = {one.name for one in peers}.intersection(
                re.findall(r"\w+", re.sub(r"\((also|even) [^)]*\)", "", sentence)))
            subjects |= {"__init__"} if subjects and says(_ALSO_AT_THE_START, sentence) else set()
            for error in words.intersection(raised):
                if function.name in subjects or not subjects and (
                    about is not kind or error not in made or shares_a_guard
                ):
                    yield error


def _reached(function: Function, solution: Solution) -> Iterator[ast.AST]:
    """Return the nodes of a function, and of the helpers and setters that it leads to."""
    helpers = [one for one in solution.source.nodes if isinstance(one, Function) and (
        not is_public(one.name) or "setter" in " ".join(map(ast.unparse, one.decorator_list)))]
    return (node for one in solution.with_helpers(function, helpers) for node in ast.walk(one))


def _raised(function: Function, solution: Solution) -> Iterator[str]:
    for node in _reached(function, solution):
        if isinstance(node, ast.Raise) and node.exc:
            error = ast.unparse(getattr(node.exc, "func", node.exc)).rpartition(".")[2]
            if error[0].isupper() and error not in ("NotImplementedError", "StopIteration"):
                yield error


def _changed(function: Function, solution: Solution, depth: int = 0) -> set[str]:
    """Return the parameters that the function may change."""
    return changed_names(function, solution, depth) & {arg.arg for arg in _parameters(function)}


def changed_names(function: Function, solution: Solution, depth: int = 0) -> set[str]:
    """Return the variables whose list, dictionary or object the function may change."""
    functions = {one.name: one for one in solution.source.nodes if isinstance(one, Function)}
    methods = {one.name: one for kind in [*solution.imported_classes, *solution.source.nodes]
               if isinstance(kind, ast.ClassDef) for one in kind.body if isinstance(one, Function)}
    touched: list[ast.expr] = []
    for node in ast.walk(function):
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                touched.append(node)
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name) as called, args):
                own = functions | methods if isinstance(called, ast.Attribute) else functions
                touched += [called] * (
                    name in _CHANGING or name in own and changes_its_object(own[name]))
                if name in own and depth < 2:
                    inner = _changed(own[name], solution, depth + 1)
                    touched += [one for one, arg in zip(args, _parameters(own[name]))
                                if arg.arg in inner]
                touched += args[:name in _CHANGING_FIRST]
    names = {part.id for node in touched for part in ast.walk(_base(node))
             if isinstance(part, ast.Name)}
    names |= {part.id for node in ast.walk(function) if isinstance(node, ast.For)
              and getattr(node.target, "id", "") in names  # for row in grid: row.pop()
              for part in ast.walk(node.iter) if isinstance(part, ast.Name)}
    return names | {first for name, first in _second_names(function) if name in names}


def _second_names(function: Function) -> Iterator[tuple[str, str]]:
    """Yield both names of each assignment such as `node = head`."""
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name)], ast.Name(first)):
                yield name, first


def _parameters(function: Function) -> list[ast.arg]:
    return [arg for arg in function.args.args if arg.arg not in ("self", "cls")]


def _base(node: ast.expr) -> ast.expr:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node
