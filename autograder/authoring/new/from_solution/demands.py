"""Reads how a docstring says that the code must be written: "use recursion", "no sorted()"."""

import ast
import math
import re
from collections.abc import Iterator

from ....search.task.stated import says
from ....source.constructs.meanings import BUILT_INS, METHODS
from ....source.constructs.uses import OPERATORS
from ....source.scopes import Definition, Function
from .outline import Solution, sentences_of

Rule = dict[str, list[str]]  # the constructs under "require" and under "forbid"
# A word for each construct. The first that fits counts.
_WORDS = {
    "for": r"for.loops?|for statements?|for(?=(,| or| and) while)",
    "while": r"while(.loops?| statements?)?", "loop": r"loop(s|ing)?",
    "recursion": "recursion", "comprehension": "comprehensions?", "lambda": "lambdas?",
    "slice": r"slic(es?|ing)(?!\W*\[)", "[::-1]": r"(slic\w+ )?\w*\[::-1\]",
    "try": r"try( ?/ ?|.| and )except|try",
    "with": "with(?= (statement|block))", "global": "globals?",
    "import": r"imports?|modules|libraries", ".sort": r"\.?sort(ing)?(\(\))?",
}
_FILLER = (r"the|an?|any|built.?ins?|python'?s?|(function|method|operator|keyword|statement|block"
           r"|variable|expression)s?|and|n?or|such as|like|(list|string|str|dict|math)(?=[ .]\w)"
           r"|either|explicit|your|use|using|call|of|kind|exponent(iation)?|power|modul(o|us)")
_NEXT = re.compile(r"[\s,(/`'\"]*(?:%s)(?!\w)[)`'\"]*" % "|".join(
    [*(f"(?P<word{at}>{one})" for at, one in enumerate(_WORDS.values())), f"(?:{_FILLER})",
     r"\.?(?P<name>\w+)(\(\))?", r"(?P<sign>[-+*/%]+)"]), re.IGNORECASE)
_BANS = re.compile(r"(?:(?:\bnot|n't|cannot|never|without|avoid)(?: allowed to)? (?:use|using|call"
                   r"|calling)|(?P<bare>\bno|\bwithout|, not))\b", re.IGNORECASE)
_DEMANDS = re.compile(r"(?:(?P<firm>must|have to|need to|required to|should) (?:use|call)"
                      r"|(?:^|, |\band )use|(?<!without )(?<!not )(?<!avoid )\busing)\b",
                      re.IGNORECASE)
_RULED_OUT = re.compile(r"\b(is|are) (not (allowed|permitted)|forbidden|banned)")
_LEFT_OPEN = (r"\b(hint|tip|may(?! not)|can(?!'t| not)|could|might|optional\w*|if you|e\.g"
              r"|consider|suggest\w*|recommend\w*|easie(r|st)|extra credit|bonus|ideally"
              r"|unlike)\b|(\bnot?|n't) (need|have) to")
_NO_BAN = (r"\b(needed|required|necessary|assum\w+|there (is|are)|ha(s|ve) no|graph|path|linked"
           r"|cycle)")
_AFTER_A_LIST = (r"\s*($|[^\w\s]|(to|in|for|but|here|from|when|if|inside|anywhere|at|as|that|so"
                 r"|instead|only|is|are|allowed|permitted|please|over|on|which|except|with)\b)")
# These need no `()` to be read as code.
_OFTEN_NAMED = ("sum max min len sorted reversed reverse abs pow round count index find split join "
                "replace eval range enumerate zip map filter sqrt factorial gcd set str int bin "
                "insert remove append pop print").split()
_RECURSIVE = (r"(?<!non-)(?<!not )\b(recursively|recursive (function|method|implementation|solution"
              r"|version|algorithm|approach)|(is|are|be) recursive)\b|\(recursive\)")
_FOR_ALL = r"\b(must|should|all|every|each|use|write|no|not|without)\b"  # in a file's docstring
_SORTS = r"(bubble|selection|insertion|merge|quick|heap).?sort(?![a-z])"
_BOUND = r"O\((1|log ?\(?n\)?|n|n ?\*? ?log ?\(?n\)?|n ?\+ ?m)\)(?! (\w+ )?(space|memory))"


def demands_on(node: Definition | ast.Module, solution: Solution) -> dict[str, Rule]:
    """Return the rules for a function, a class's methods or a program, that the solution keeps."""
    found = {}
    for name, sentences, is_method in _subjects(node, solution):
        require = [one for text in sentences for one in _required(text, solution, is_method)]
        forbid = [one for text in sentences for one in _forbidden(text)]
        if not is_method and says(r"recursive|(^|_)rec$", name):
            require.append("recursion")
        if ".sort" in forbid or says(_SORTS, name):
            forbid += [".sort", "sorted"]
        rule = {"require": [one for one in dict.fromkeys(require) if solution.uses(name, {one})],
                "forbid": [one for one in dict.fromkeys(forbid) if not solution.uses(name, {one})]}
        if rule := {key: some for key, some in rule.items() if some}:
            found[name] = rule
    return found


def bounds_its_work(function: Function) -> bool:
    """Say whether a docstring states how the work may grow, as "in O(log n)" does."""
    return any(says(rf"{_BOUND}|\b(linear|logarithmic|constant) time",
                    re.sub(r"(?i)(space|memory).{0,25}?O\(", "", text))
               and not says(_LEFT_OPEN, text) for text in _sentences(function))


def _sentences(node: Definition | ast.Module) -> list[str]:
    """A rule reaches no further than a semicolon."""
    return [part for one in sentences_of(node) for part in re.split("[;!](?: |$)", one)]


def _subjects(
    node: Definition | ast.Module, solution: Solution
) -> Iterator[tuple[str, list[str], bool]]:
    """Yield each name that a rule can be for, the sentences about it, and if it is a method."""
    def about_it(text: str) -> bool:
        named = {one.name for one in solution.graded
                 if re.search(rf"\b{one.name}\(|`{one.name}`|^{one.name}\b", text)
                 or "_" in one.name and one.name in text}
        return getattr(node, "name", "") in named or not named

    if isinstance(node, ast.Module):
        of_main = sum(map(_sentences, solution.main), [])
        yield "*", [*filter(about_it, _sentences(node)), *of_main], False
    elif isinstance(node, Function):
        general = [one for one in _sentences(solution.tree) if says(_FOR_ALL, one)]
        yield node.name, [*_sentences(node), *filter(about_it, general)], False
    else:
        yield from ((f"{node.name}.{one.name}", _sentences(one), True)
                    for one in node.body if isinstance(one, Function) and one.name[0] != "_")


def _listed(text: str, is_sure: bool, own: tuple[str, ...] = ()) -> list[str]:
    """Return the constructs with which a text begins. Unless `is_sure`, a name needs its `()`."""
    at, listed = 0, list[str]()
    is_plain = False  # the latest may be an ordinary word, as in "no import tax"
    while found := _NEXT.match(text, at):
        if not (construct := _construct(found, is_sure, own)) and found.lastgroup:
            break
        listed += [construct] * bool(construct)
        at, is_plain = found.end(), bool(construct) and found[0][-1].isalpha()
    return listed[:-1] if is_plain and not re.match(_AFTER_A_LIST, text[at:]) else listed


def _construct(found: re.Match[str], is_sure: bool, own: tuple[str, ...]) -> str:
    """Return the one that a match of `_NEXT` names, or ""."""
    name, rest = found["name"] or "", found.string[found.end():]
    is_code = "()" in found[0] or is_sure and bool(
        re.search("[.`]", found[0]) or name in _OFTEN_NAMED or says("^ (function|method)", rest))
    if word := next((one for at, one in enumerate(_WORDS) if found[f"word{at}"]), ""):
        return word * (is_sure or is_code or word != ".sort")
    if name in own:
        return f"{name}()"
    if found["sign"] in OPERATORS or name == "in" and says("^ (operator|keyword)", rest):
        return (name or found["sign"]) * is_sure
    if is_code and name in BUILT_INS and "." not in found[0]:
        return name
    return f".{name}" * (is_code and (name in METHODS or hasattr(math, name)))


def _forbidden(sentence: str) -> Iterator[str]:
    for found in _BANS.finditer(sentence):
        if not (found["bare"] and says(_NO_BAN, sentence)):
            rest = sentence[found.end():]  # nobody says "without **" of anything but code
            yield from _listed(rest, not found["bare"] or rest.startswith(" **"))
    if ruled_out := _RULED_OUT.search(sentence):
        yield from _listed(sentence[:ruled_out.start()], True)
    if says(r"(not|n't|never) print anything|must print nothing", sentence):
        yield "print"
    if says(_SORTS, sentence):
        yield ".sort"


def _required(sentence: str, solution: Solution, is_method: bool) -> Iterator[str]:
    """A method's docstring often only tells how it works, and a whole class's points are much."""
    if says(_LEFT_OPEN, sentence) or is_method and not says(r"\bmust\b", sentence):
        return
    affirmed = _BANS.split(sentence)[0]
    if says(r"\bor\b", affirmed[max(0, affirmed.lower().find("us")):]) and says(
        "loop|iterat|comprehension", affirmed
    ):
        return
    own = tuple(one.name for one in solution.functions)
    for found in _DEMANDS.finditer(affirmed):
        yield from (one for one in _listed(affirmed[found.end():], bool(found["firm"]), own)
                    if found["firm"] or one in _WORDS and one[0] != ".")
    # "Flatten nested lists recursively" says how deep to go, and not how.
    if says(_RECURSIVE, affirmed) and (
        not says(r"nested|sub(folder|director|list)|defined", sentence) or says("must", sentence)
    ):
        yield "recursion"
