"""Rules between inputs: two vectors are as long as each other, and `low` is not above `high`.

A case that breaks one is unusual, so it is kept only where the solution has code for it.
"""

import ast
import operator
import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

from ...source.scopes import Function
from ..forms import COLLECTIONS, ITEM, KEY, NUMBERS, PIECES, Form, Rule
from ..task.stated import says
from ..task.target import changes_its_object, name_of
from ..values.classics import of_classics
from ..values.moments import are_in_order
from .assumptions import CONDITIONAL, in_sentences, is_firm
from .parallel_lists import are_parallel, fit_to_table
from .precondition_rules import stated_rules
from .shown import quoted_in

_ENDS = {tuple(pair.split()) for pair in (
    "low high", "lo hi", "lower upper", "min max", "minimum maximum", "smallest largest",
    "start end", "start stop", "start finish", "begin end", "first last", "earlier later",
    "s e", "cost paid", "price paid", "cost payment", "price payment", "birth current",
    "correct total", "right total", "part whole", "earned possible", "wins games",
    "done total", "completed total", "correct questions", "price tendered", "cost tendered",
    "total paid", "due paid", "born now", "born current", "birth now", "level capacity",
    "fuel capacity", "inner outer", "attended held", "attended total", "sale original",
    "arrive leave", "arrival departure", "checkin checkout")}
_THEN_AND_NOW = r"^(?=.*year).*\b(born|birth).*\n.*(year.*\bnow|(current|this) year)"  # two prompts
LASTS = r"overlap|clash|conflict|meeting|booking|\bevents?\b|\bguests?\b|hotel"
_EITHER_WAY = r"either|any order|revers|backward|\bdown\b|midnight|wrap|\bstep|negative|swap"
_ANY_LENGTHS = (r"(different|unequal|any|not (\w+ )?the same) (length|size)|short|longe|run\w* out"
                r"|left.?over|remain")
_PAST_THE_END = (r"\b(if|when|fewer|shorter|all(?! but)|whole|entire|may|at most|up to|larger"
                 r"|exceed)")
_OF_DISTINCT = (r"\b(second|third|[nk]-?th)[- ](\w+est|m[ai][xn])|\bin (both|common)\b"
                r"|\bcommon (item|element|value|number)s|intersect|permutations|subsets|power.?set"
                r"|lotter|lotto")
_FROM_ONE = (r"collatz|hailstone|perfect(?! (square|cube|score))|abundant|amicable|\blcm\b"
             r"|\b(factors|divisors|gcd)\b|greatest common")
_OF_DIGITS = r"(count|num|number of)( the)? digits|digit count"  # 0 has one, but a loop finds none
# An empty list has no such item, whatever the solution happens to return for it.
_OF_SOME = (r"^(find |get |(index|position) of (the )?)?(m[ai][xn](imum)?|largest|smallest)\b"
            r"|\b(return|find|print)s? (\w+ ){0,4}the (long|short|larg|small|great|high|low|old|"
            r"young|cheap|fast|slow|bigg)est\b|\b(most|least) (frequent|common|often|popular)")
_SAME_KEYS = r"^(\w+ )?weights |\b(have|has|with) the same (keys|categories|names)\b"
_WALL = r"(?i)\b([01])'?s? (?:[a-z]+ ){0,3}walls?\b|\bwalls? (?:[a-z]+ )?([01])\b"
_EACH_SIGN_ONCE = r"^\w*guess(es|ed)\w* .*hangman|^(secret|guess) .*\bbulls\b"
_REPEATS = r"duplic|repeat|twice|distinct|unique|\btie|equal|same|once"
_TELLS_APART = ast.NotIn | ast.NotEq | ast.Set | ast.SetComp


def rules_between(forms: list[Form], text: str, code: list[ast.AST],
                  constants: dict[str, Any]) -> Iterator[Rule]:
    """Yield the rules for one call's arguments, or a script's inputs. `text` is its prose."""
    named = {name: form for form in forms if (name := form.as_read.name).isidentifier()}
    title = f"{getattr(code[0], 'name', '') if code else ''} {text}".replace("_", " ")
    text = in_sentences(text, forms)
    for form in (one for root in forms for one in root.walk()):
        fit_to_table(form, text, code, constants)
    yield from stated_rules(forms, text, code, constants)
    yield from _of_places(named, text, code)
    yield from _of_pairs([one for one in forms if one.as_read.name.isidentifier()], text, code)
    yield from _off_the_walls(forms, text)
    yield from of_classics(named, title, code)
    yield from _narrow(forms, named, title, code)


def note_counts(asks: list[Form], text: str) -> None:
    """Let a line have as many pieces as an earlier number says, though the code never looks."""
    sizes: dict[str, Form] = {}  # the ints so far, by each word of their names
    for count, line in zip(asks, asks[1:]):
        number, pieces = count.as_read, line.parts.get(PIECES, Form())
        if says(r"\bfirst (\w+ )?(words|numbers|items|values)", f"{count.detail} {text}"):
            pieces.counted_by = None
        elif number is not count and "data" not in number.marks and says(
            r"^(n|count|size|length) |how many|number of", f"{number.name} {count.detail}"
        ):
            pieces.counted_by = number
        sizes |= {word: one for one in count.walk() if one.kind == "int"
                  for word in one.plain_name.split("_")}
        for rows, columns in (("rows", "cols"), ("rows", "columns"), ("height", "width")):
            if rows in sizes and columns in sizes and not pieces.size:
                pieces.counted_by = sizes[columns]


def _of_pairs(forms: list[Form], text: str, code: list[ast.AST]) -> Iterator[Rule]:
    for first, second in combinations(forms, 2):
        one, other = first.as_read.name, second.as_read.name
        if says(rf"{CONDITIONAL}[^.;]*(\b{one}\b[^.;]*\b{other}\b|\b{other}\b[^.;]*\b{one}\b)",
                re.sub(rf"[(\[]{one}, {other}[)\]]", "", text)):
            continue  # the task says what to do, whichever way they are
        if ends := next((pair for pair in ((first, second), (second, first))
                         if are_ends(*pair, text, code)), None):
            yield Rule(ends, partial(are_in_order, lasts=says(LASTS, text)))
        elif _are_two_entries(first, second, code):
            yield Rule((first, second), operator.ne)
        elif _have_one_set_of_keys(first, second, text):
            second.as_long_as = first, 0
            yield Rule((first, second), lambda left, right: left.keys() == right.keys(),
                       is_firm("", text, says("same keys", text)))
        elif "grid" in first.marks & second.marks and says("matri|grid|table|image", text):
            yield from _of_two_grids(first, second, text)
        elif {first.kind, second.kind} <= {"str", "list", "tuple"} and not says(
            _ANY_LENGTHS, text
        ) and are_parallel(first, second, text, code):
            second.as_long_as = first, 0
            yield Rule((first, second), lambda left, right: len(left) == len(right))


def _are_two_entries(first: Form, second: Form, code: list[ast.AST]) -> bool:
    """Say whether a method joins two things that its object holds, as a transfer does."""
    return isinstance(code[0], Function) and changes_its_object(code[0]) and (
        "in a method" in first.marks and first.kind == second.kind
        and bool(second.joined_to is first or "id" in first.marks & second.marks
                 or "key" in first.marks & second.marks and {first, *first.met} & {*second.met}))


def _have_one_set_of_keys(first: Form, second: Form, text: str) -> bool:
    """Say whether two dictionaries belong together, such as a stock and its prices.

    One in which the other's keys are looked up may have more, unless it holds their weights.
    """
    one, other = (form.parts.get(KEY, Form()) for form in (first, second))
    if first.kind == second.kind == "dict" and says(
        _SAME_KEYS, f"{first.name} {second.name} {text}"
    ):
        return one in other.met or says("same", text)
    return one not in other.met and any(form in other.met and not form.whole for form in one.met)


def _off_the_walls(forms: list[Form], text: str) -> Iterator[Rule]:
    """No way through a maze begins or ends in a wall."""
    if wall := re.search(_WALL, text):
        sign = int(wall[1] or wall[2])
        for form in forms:
            if (row := form.parts.get(0)) and row.place and "coordinate" in row.marks:
                yield Rule((row.place, form), lambda maze, at: all(
                    cell != sign for line in maze[at[0]:][:1] for cell in line[at[1]:][:1]))


def _narrow(forms: list[Form], named: dict[str, Form], title: str,
            code: list[ast.AST]) -> Iterator[Rule]:
    """Leave out the 0, the empty list and the equal items for which a task has no one answer."""
    is_nth = says(r"\b[nk]-?th\b", title) and not says("fib|index|power|root", title)
    has_default = any(getattr(node, "arg", "") == "default" for node in code)
    for name, form in named.items():
        if form.as_read.kind == "int" and not says(r"\b0|zero|negative", title) and (
            is_nth and name in "nk" or says(_FROM_ONE, title)
            or says(_OF_DIGITS, title) and "str" not in map(name_of, code)
        ):
            form.as_read.low = max(form.as_read.low or 0, 1)
        if form.kind in NUMBERS and says("divisor|denom|^den$", name) and not says(
            r"raise|error|invalid|\bif\b", title
        ) and not any(isinstance(one, ast.Raise | ast.Try) for one in code) and 0 not in form.words:
            yield Rule((form,), bool, is_firm=True)
        elif form.kind in NUMBERS and {"stored", "divisor"} <= form.marks:
            yield Rule((form,), bool)  # the object would fail later, and a student's may at once
    if says(_OF_SOME, title) and not has_default and not says(r"\b(empty|none|no)\b", title):
        for form in (one for root in forms for one in root.walk()):
            form.least = max(form.least, form.kind in (*COLLECTIONS, "dict"))
    for name, form in () if says(_REPEATS, title) else named.items():
        if says(_EACH_SIGN_ONCE, f"{name} {title}") and form.kind in ("str", "list"):
            yield Rule((form,), _are_distinct)
    for form in (one for root in forms for one in root.walk()):
        if "sorted" in form.marks and says(r"\b(index|position)", title) and not says(
            r"first|last|most|insert|duplic", title
        ):
            form.marks.add("distinct")  # which of two equal items is found is left open
        if form.kind == "list" and says("^(hand|player|dealer|cards)", form.name) and (
            says("blackjack", title) and not says("empty", title)
        ):
            form.least = max(form.least, 2)
    if says(r"\bmiddle (char|letter)", title) and not says("empty", title):
        for form in forms:
            form.marks.add("filled")
    if says(_OF_DISTINCT, title) and not says(_REPEATS, title) and not any(
        name_of(node) in ("set", "fromkeys", "count") or isinstance(node, _TELLS_APART)
        for node in code
    ):
        for form in named.values():
            if form.kind in ("list", "tuple"):
                form.marks.add("distinct")
            elif form.kind == "str" and not form.readings and says("permutation|subset", title):
                yield Rule((form,), _are_distinct)


def _are_distinct(signs: Any) -> bool:
    return len({*signs}) == len(signs)


def _of_places(named: dict[str, Form], text: str, code: list[ast.AST]) -> Iterator[Rule]:
    wholes = [form for form in named.values() if form.kind in ("list", "tuple", "dict")]
    items = {name_of(getattr(node, "target")) for node in code
             if isinstance(node, ast.For | ast.comprehension)}
    for name, place in _places(code):
        match place:
            case ast.BinOp(ast.Name(number), ast.Sub(), ast.Constant(int(less))) if number in named:
                named[number].low = max(less, named[number].low or 0)  # or it counts from the end
            case ast.UnaryOp(_, ast.Name(number)) if number in named:  # `[-0:]` is the whole
                named[number].low = max(1, named[number].low or 0)
        whole = named.get(name, wholes[0] if len(wholes) == 1 and name not in items else None)
        if whole and not says(_PAST_THE_END, text):
            yield from _inside_of(whole, place, named, text)
        grid = whole or (wholes or [Form()])[0]
        match place if "grid" in grid.marks and not says(_PAST_THE_END, text) else None:
            case ast.BinOp(ast.Name(start), ast.Add(), ast.Name(size)) if {start, size} <= {*named}:
                yield _part_of_grid(grid, named[start], named[size], is_across=not whole)


def _part_of_grid(grid: Form, start: Form, size: Form, is_across: bool) -> Rule:
    def room(rows: Any, at: int) -> int:
        return len(rows[0] if is_across else rows) - at

    start.place = grid
    start.marks |= {"coordinate", "across" if is_across else "down"}
    return Rule((grid, start, size), lambda rows, at, count: count <= room(rows, at), False,
                lambda form, latest, turn, _: latest[form] if form is not size
                else 1 + turn % max(1, room(latest[grid], latest[start])))


def _of_two_grids(first: Form, second: Form, text: str) -> Iterator[Rule]:
    if says("product|multipl", text) and not says("element|entry|cell", text):
        second.as_long_as = first, 1
        yield Rule((first, second), lambda left, right: {*map(len, left)} == {len(right)})
    elif not says(_ANY_LENGTHS + r"|contain|inside|\bsub|kernel|pattern", text):
        second.as_long_as, second.parts[ITEM].as_long_as = (first, 0), (first, 1)
        yield Rule((first, second), lambda left, right: [*map(len, left)] == [*map(len, right)])


def _places(code: list[ast.AST]) -> Iterator[tuple[str, ast.expr | None]]:
    """Yield each end of a slice such as `items[:k]`, which Python allows past the end too."""
    for node in code:
        match node:
            case ast.Subscript(whole, ast.Slice(lower, upper)):
                yield from ((name_of(whole), place) for place in (lower, upper))


def _inside_of(
    whole: Form, place: ast.expr | None, named: dict[str, Form], text: str
) -> Iterator[Rule]:
    """That a place may lie past the end is seldom part of the task."""
    from_end = isinstance(place, ast.UnaryOp)
    match getattr(place, "operand", place):
        case ast.Name(name) if name in named and (number := named[name].as_read).kind == "int":
            number.marks.add("index")
            number.low = number.low or 0
            yield Rule((whole, named[name]), lambda items, at: at <= len(items))
        case ast.BinOp(ast.Name(name), ast.Add(), ast.Constant(1)) if name in named and says(
            r"\b(ind(ex|ic)|position)", f"{text} {named[name].prompt}"
        ) and named[name].as_read.kind == "int":
            named[name].as_read.marks.add("index")
            yield Rule((whole, named[name]), lambda items, at: at < len(items))
        case ast.Constant(int(count)) if count > 1 and whole.kind == "str":
            whole.least = max(whole.least, count)
            yield Rule((whole,), lambda value: len(value) >= count)
            ends = [one for one in quoted_in(text) if len(one) == count]
            if ends[:1] == ends[-1:] != [] and not whole.limits and says(
                "suffix|ending" if from_end else "prefix", text
            ):
                whole.limits, test = ends[:1], "endswith" if from_end else "startswith"
                whole.marks.add(test)
                yield Rule((whole,), lambda value: getattr(value, test)(ends[0]), is_firm=True)


def are_ends(first: Form, second: Form, text: str, code: list[ast.AST]) -> bool:
    low, high = first.as_read, second.as_read
    if low.name and says(rf"\b{re.escape(low.name)} <=? {re.escape(high.name)}\b", text) and (
        not code and not says(CONDITIONAL, text)  # of a record. Between arguments it is a rule
    ):
        return True
    is_a_gap = "abs" in map(name_of, code) and says("absolute|apart|differen|between|gap", text)
    may_lose = any(says(r"\b(profit|loss)", str(getattr(one, "value", ""))) for one in code
                   if isinstance(one, ast.Constant))
    if says(_EITHER_WAY, text) or is_a_gap or may_lose or not all(
        one.kind in (*NUMBERS, "date", "datetime")
        or "time" in one.marks and one.patterns[0][:2] in ("%H", "%Y") for one in (low, high)
    ):
        return False
    words = [set(one.plain_name.replace("check_", "check").split("_")) for one in (low, high)]
    if words[0] - {"current"} | {"max"} == words[1] != words[0]:  # as `hp` and `max_hp`
        return "of an object" in low.marks
    return (*(words[0] - words[1]), *(words[1] - words[0])) in _ENDS or says(
        _THEN_AND_NOW, f"{first.prompt}\n{second.prompt}") or (
        "count" in low.marks | high.marks
        and says(rf"(from|between) {low.name} (to|and|up to|through) {high.name}\b", text))
