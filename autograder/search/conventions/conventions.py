"""What names and docstrings say of a value: an age is not negative, and a grid has no short row.

All of this only narrows the cases to those that the task surely covers.
"""

import math
import re
from collections.abc import Callable
from itertools import permutations

from ..forms import COLLECTIONS, CONTENT, FIELD, ITEM, KEY, NUMBER, NUMBERS, TURN, Form
from ..task.stated import COUNT, NAMES_A_TEXT, count_of, says
from ..values.graphs import settle_graph
from ..values.near_grids import SOLVED_SUDOKU
from ..values.text_grids import settle_text_grid
from .input_rules import LASTS, are_ends
from .number_conventions import is_a_number, settle_number
from .shown import prose_of
from .text_conventions import settle_text

_BY_FREQUENCY = r"\b((most|least) (common|frequent|often|used|popular)|commonest|by frequency)"
_OF_FUNCTIONS = {"commutative": "commutat|associat",
                 "calls count": r"\b(memoi[sz]|cach|call\w*\b[^.]{0,30}\bonce\b)"}
_MAY_BE_A_TIME = r"\d[:.']\d|\b0\d|\d\W+\d+\W+\d|\d{4}"
_WHEN = {"past": r"birth|born|\bdob\b|hired|since|joined", "to come": "future|upcoming"}
_OF_A_FLAG = {"tested", "data", "stored", "in a method", "shown"}
_OF_TYPES = (r"type|\bnot (an? )?(whole )?(int|num|float|str|text|list|dict)|\bnon-?(num|int|str)"
             r"|\b(skip|ignor|invalid|mixed|convert)|\bor an? (list|str|text|num)")
_LISTS = r"(list|lst)$|^list_"
_OF_LISTS = r"nested lists?|list.of.lists|\b2.?d (list|array)"
_OF_NUMBERS = r"\b(numbers|integers|ints|largest|smallest|maximum|minimum|median)\b"
_ROWS = ("list", "tuple")
_A_TEST = r"^(pred|cond|test|keep|is_)"
_AN_ANSWER = r"(?i)\b(returns?|into|as|to) (an?|the) (\w+ )?(string|list)"
_DECIMAL = r"(^|_)(price|cost|rate|wage|balance|subtotal|weight|distance|temperature)s?$"
_EACH_ONCE = "(candidate|player|team|student|member|option|choice|column|label)s$"
_SHARES = "weight|prob|share|fraction"
_MAKE_A_WHOLE = r"\b(add|sum)s? (up )?to (1|1\.0|one)\b|\bof a probability distribution"
_GRIDS = r"grid|board|matri(x|ces)|table|image|maze"
_SIGN = r"""(?<!\w)(["'])([^"']?)\1"""
_SIZE = (rf"{COUNT} ?(?:x|×|by|-by-|rows(?:,| and| of| by| with|, each with)) ?{COUNT[2:]}\b"
         r"(?! rows)")
_BITS = (r"\b(0|zeroe?)'?s? (and|or) (1|one)'?s?\b|\b(1|one)'?s? (and|or) (0|zeroe?)'?s?\b"
         r"|(game|generation) of life|\blive (cell|neighb)"
         r"|^(?!.*weight).*adjacency matri|^(?!.*\b[2-9]\b)(?=.*\b[01]\b).*\bwalls?\b")
_A_SOLVED_SUDOKU = r"^(?=.*sudoku).*\b(solved|filled|completed?|(valid|correct) solution)\b"
_FALLING = r"^(?!.*(row 0|first row) is the bottom).*(connect.?(four|4)|lowest (empty|free|open))"
_IS_SORTED = (r"\b(in|of|from|two|given|into|on|merges?|whether|if) (an? |the |two )?(already )?"
              r"(sorted|ordered|ascending) (?!order|copy)|(assum|precondition|must|which|that)"
              r".{0,30}\b(is|are|be) (already )?(sorted|in (ascending|increasing) order)"
              r"|binary.search|(^|\. )(both|each|the two) (input )?(file|list)s? "
              r"(ha(s|ve)|holds?|contains?|is|are) (already )?sorted\b"
              r"|\b(given|takes?|two|both) (an? |two )?(list|array|sequence)s?( of \w+)?,? "
              r"((each|both|that|which|is|are|already) )*sorted\b")
_ASKS_IF_SORTED = (r"(whether|true if).{0,30}\b(is|are) "
                   r"(sorted|in .*order|an? (valid )?(binary search tree|bst))")
_RANKINGS = r"\b(each|every) (ballot|voter) (ranks|lists|has|contains) (all|every|each)\b"
_HAS_ONE_BEST = (r"(just|only|exactly) one (small|larg|great|high|low|m[ai][xn])"
                 r"|assume.{0,30}\bsingle( \w+){0,3} \w+est\b")


def settle(forms: list[Form], text: str) -> None:
    """Complete the forms of one call's arguments, or of a script's inputs, from its docstring."""
    text = prose_of(text)
    is_twelve = any(says("^[ap]m$", str(word)) for form in forms for word in form.words)
    for form in forms:
        form.marks |= {"twelve"} if is_twelve else set()
        about = text if len(forms) == 1 else " ".join(
            part for part in re.split(r"[.;] ", text) if form.name in re.findall(r"\w+", part))
        _settle(form, None, about, text, " ".join(
            part.name for one in forms for part in (one, one.as_read)))
        for one in form.walk():  # the next file has the next example
            for used in [one.header, *map(one.detail.join, one.examples[:"pieces" in one.marks])]:
                text = re.sub(rf"\W{re.escape(used)}\W", "", text, count=1) if used else text
    settle_graph(forms, text)
    for grid in [form for form in forms if form.marks & {"grid", "text grid", "board"}][:1]:
        for form in forms:
            _fit_to_grid(form, grid)


def note_choices(form: Form, words_in: Callable[[str], list[str]], text: str) -> None:
    """A `suit` is one of SUITS, though the code may never look."""
    told = re.search(rf"\b{re.escape(form.name)}\b[^.;,]*\b(?:one of|in|from) ([A-Z_]+)\b", text)
    words = words_in(told[1] if told else f"{form.name.upper()}S")
    is_text = form.kind in ("", "str") and not form.readings
    if words and is_text and (told or "stored" in form.marks):
        form.kind, form.words = "str", list(dict.fromkeys([*sorted(words), *form.examples]))
        form.marks.add("closed")


def _fit_to_grid(form: Form, grid: Form) -> None:
    """A row's number lies inside the grid, and a piece is one that a square may hold."""
    found = re.fullmatch(r"(?:\w+_)?(row|col|column|[rcxyij])(?:_?(?:no|num|number|index|\d))?",
                         form.name.lower())
    square = next((one for one in (form.place, *form.met) if one and "closed" in one.marks), None)
    if form.kind == "int" and found and "board" not in grid.marks:
        form.place = grid
        form.marks |= {"coordinate", {"r": "down", "c": "across"}.get(found[1][0], "")}
    elif form.kind in ("tuple", "list") and {0, 1} == form.parts.keys() and says(
        "start|end|goal|pos|cell|square|exit|target|loc", form.name
    ) and all(one.kind == "int" for one in form.parts.values()):
        for part, way in zip(form.parts.values(), ("down", "across")):
            part.place = grid
            part.marks |= {"coordinate", "" if part.name in ("x", "y") else way}
    elif form.kind == "str" and "letters in lines" in grid.marks:
        form.place = grid
    elif form.kind == "str" and square and square.kind == "str" and not form.parts:
        pieces = [one for one in square.words if one.strip(" ._-")]
        form.kind, form.words = "one of", pieces or square.words


def _settle(form: Form, parent: Form | None, about: str, text: str, siblings: str) -> None:
    name = form.plain_name
    if not form.kind:
        form.kind = _likely_kind(form, parent, name, about, text)
    form.marks |= {when for when, words in _WHEN.items() if says(words, f"{name} {form.prompt}")}
    is_decimal = says(_DECIMAL, name) or name == "height" and says("weight", siblings) or (
        says(r"\d\.\d", form.prompt) and "typed" in form.marks)
    if form.kind == "int" and is_decimal and not form.examples and form.marks.isdisjoint(
        ("annotated", "count", "divided", "key")
    ) and not form.words:
        form.kind = "float"
    if form.kind == "float" and says(r"(^|_)(year|age|count)$", name) and not form.examples and (
        "converted" in form.marks and "annotated" not in form.marks
    ):
        form.kind = "int"
    if "of an object" in form.marks and form.met and says(r"(^|_)id(_|$)", name):
        form.marks.add("once")
    if form.kind in NUMBERS:
        settle_number(form, parent, name, about, text, siblings)
    elif form.kind == "str":
        settle_text(form, parent, about, text)
    elif form.kind in (*COLLECTIONS, "dict"):
        _collection(form, name, about, text)
        settle_text_grid(form, text)
    elif form.kind == "object" and says(rf"\bbst|{_IS_SORTED}|{_ASKS_IF_SORTED}",
                                        f"{text} {form.detail}"):
        form.marks.add("maybe sorted" if says(_ASKS_IF_SORTED, text) else "sorted")
    elif form.kind == "function":
        form.marks |= {mark for mark, words in _OF_FUNCTIONS.items() if says(words, text)}
    form.marks |= {"frequencies"} if says(_BY_FREQUENCY, text) else set()
    _note_strangers(form, text)
    _name_a_time(form)
    if "row" in form.marks | {"row" * bool(form.size)} and sum(
        one.kind == "str" and "key" in one.marks and any(map(one.met.count, form.parts.values()))
        for one in form.parts.values()
    ) == 2:
        form.marks.add("two sides")  # no team plays itself
    for key, part in form.parts.items():
        if isinstance(key, tuple) and key[0] == FIELD:
            part.name = str(key[1])
    for part in [*form.parts.values(), *form.options]:
        is_field = part.name and part is not form.parts.get(NUMBER)
        if part is form.parts.get(ITEM) and len(part.name) < 2 < len(form.name) and (
            part.kind in ("", *NUMBERS) and "sequence" not in part.marks
            or part.kind == "str" and says(rf"^(?!char|cell){part.name}.*s$", form.name)
        ):
            part.name = ""  # in `for s in scores`, the list's name says more
        part.name = part.name or (form.name if part is not form.parts.get(KEY) else "key")
        part.marks |= form.marks & {"typed", "line", "inner", "twelve", "shown"} | (
            {"line"} if part is form.parts.get(CONTENT) or "file" in form.marks else set())
        if form.kind != "union" and part is not form.parts.get(NUMBER):
            part.marks.add("inner")
        if part is form.parts.get(NUMBER):
            part.detail = form.detail
        if "unsigned" in form.marks or "pieces" in form.marks and (
            form.examples and form.detail != " " or form.detail in ("/", ":", "-")
        ):
            part.marks.add("unsigned")
        _settle(part, form, "" if is_field and form.kind == "str" else about, text,
                " ".join([siblings, *(one.name for one in form.parts.values())]))
    _note_ends(form, name, text)
    numbers = [one for one in form.walk() if one.kind in NUMBERS]
    if numbers and form.readings and not form.patterns and (
        form.readings[0].period or any(one.ends for one in form.walk())
        or all(one.high is not None for one in numbers)
        or all(one.examples for one in form.readings)
        and not any(says(_MAY_BE_A_TIME, one) for one in form.examples)
    ):
        form.marks.discard("like examples")  # its numbers need not stay below the examples'


def _note_ends(form: Form, name: str, text: str) -> None:
    """Find the places of a record that hold a start and its end."""
    places: dict[object, Form] = {key: form.parts[FIELD, key] for key in form.columns}
    if "row" in form.marks:
        places |= {at: part for at, part in form.parts.items() if isinstance(at, int)}
    form.ends = [(one, other) for one, other in permutations(places, 2)
                 if places[one].kind == places[other].kind and NUMBER not in places[one].parts
                 and are_ends(places[one], places[other], text, [])]
    is_a_span = form.detail == "-" and all(  # as the pages "2-5"
        "end of a range" in form.parts.get(at, form).as_read.marks for at in (0, 1))
    if form.size == 2 and (is_a_span or says("interval", name) and {0, 1} <= places.keys()):
        form.ends = [(0, 1)]
    form.marks |= {"lasts"} if says(LASTS, text) else set()


def _note_strangers(form: Form, text: str) -> None:
    """Let a value have another type, where both the code and the task provide for that."""
    if form.kind == "object":
        form.strangers = [3, 2] * form.name.endswith("other")
    elif "type tested" in form.marks and form.marks.isdisjoint(("typed", "piece", "file")) and (
        not text.strip(" .\n") or says(_OF_TYPES, text)
    ):
        others: dict[str, list[object]] = {
            "int": ["cat", "12", *[2.5] * says(r"\b(int|integer|whole)", text),
                    *[True] * says(r"\bbool\w* (is|are|does|do) ?n[o']|\bnot (a )?bool", text)],
            "float": ["cat", "12"], "str": [3, *[["cat", "dog"]] * says("or an? list", text)],
            **dict.fromkeys(("list", "dict"), [3, "cat"]),
        }
        form.strangers = others.get(form.kind, []) + [None] * says(
            r"(?<!return )(?<!returns )(?<!or )\bNone", text)


def _name_a_time(form: Form) -> None:
    """Numbers between colons are a time, and y-m-d is a date, whatever the code calls them."""
    parts = [form.parts[at] for at in range(3) if at in form.parts]
    letters = [(one.as_read.name if len(one.as_read.name) == 1 else one.name)[:1] for one in parts]
    if "pieces" in form.marks and sorted(letters) == ["d", "m", "y"] and any(
        NUMBER in one.parts for one in parts
    ):
        form.marks.add("date")
        for part, letter in zip(parts, letters):
            part.part(NUMBER, "int").name = {"d": "day", "m": "month", "y": "year"}[letter]
    numbers = [form.parts[at].parts.get(NUMBER) for at in range(3) if at in form.parts]
    if "pieces" in form.marks and form.detail == ":" and numbers[1:] and all(numbers):
        for number, name in zip(numbers, ("hour", "minute", "second")):
            assert number
            number.name = "minute" if number.name.startswith("m") else name


def _likely_kind(form: Form, parent: Form | None, name: str, about: str, text: str) -> str:
    if parent and parent.kind == "function" and form is parent.options[-1] and (
        "tested" in form.marks and "arithmetic" not in form.marks or says(_A_TEST, parent.name)
    ):
        return "bool"
    if "a list" in form.marks:
        return "list"
    if "row" in form.marks and not says(NAMES_A_TEXT, name):
        is_list = form.marks & {"json", "stored into"} or _is_walked(form) or not parent and says(
            rf"\b(array|list)s?\b|{_LISTS}", f"{about} {name}") and not says("tuple", about)
        return "list" if is_list else "tuple"
    if not parent and "tested" in form.marks and form.marks <= _OF_A_FLAG and not says(
        f"{NAMES_A_TEXT}|(?<!s)s$", name
    ) and ("stored" not in form.marks or says("^(is|has|can)_", name)):  # a `parent` is no flag
        return "bool"
    if "sequence" in form.marks:
        is_own = not parent or parent.kind == "dict" and form is not parent.parts.get(ITEM)
        is_text = says(NAMES_A_TEXT, name) and not (is_own and says("[^su]s$", name)) or (
            ITEM in form.parts and form.parts[ITEM].kind == "str" and not name.endswith("s"))
        is_text &= not says(_LISTS, name) and not form.parts.get(ITEM, Form()).readings
        is_text = is_text or bool(parent) and not (
            form.parts or says(f"list|row|{_GRIDS}", name) or says(_OF_LISTS, about))
        if not is_text and not parent and not says(r"s$|li?st|arr|seq|data|^dice$|" + _GRIDS, name):
            # What is said of the answer may be of another type.
            told = {*re.findall(r"\b(string|list)s?\b", re.sub(_AN_ANSWER, "", about))}
            is_text = told == {"string"}
            if len(told) != 1 and "indexed" not in form.parts.get(ITEM, Form()).marks:
                form.marks.add("unknown")
        return "str" if is_text else "list"
    if says(NAMES_A_TEXT, name) or any(_is_text(one) for one in (form, *form.met)) or parent and (
        "arithmetic" not in form.marks and parent.kind != "dict" and not parent.whole
        and says(rf"\b{parent.name}\b[^.;]*\b(names|words|strings)\b", about)
    ):
        return "str"
    if not parent and "formatted" in form.marks and "arithmetic" not in form.marks:
        return "int" if is_a_number(name) else "str"  # students may join a text with +
    if not (parent or form.met or form.marks & {"arithmetic", "any"} or is_a_number(name)
            or len(name) < 3 and says(_OF_NUMBERS, text)):
        form.marks.add("unknown")
    return "int"


def _is_walked(form: Form) -> bool:
    """Say whether `xs[0]` is only the first of many, as beside `xs[1:]` or `xs[i]`."""
    return form.parts.keys() <= {0, ITEM} and not form.size and (
        "from the second" in form.marks or ITEM in form.parts and "sized" in form.marks)


def _is_text(form: Form) -> bool:
    """Say whether it is known to be a text, or is a key of which nothing else is known."""
    is_key = bool(form.whole and form is form.whole.parts.get(KEY))
    return form.kind == "str" or is_key and not form.kind


def _mention(key: object, text: str) -> float:
    """Return where a text names a field. One that it does not name comes last, but for a name."""
    field = str(key[1]) if isinstance(key, tuple) and key[0] == FIELD else ""
    found = field and re.search(rf"(?i)\b{re.escape(field)}\b", text)
    return found.start() if found else -1 if says("^(name|id)$", field) else math.inf


def _name_the_places(form: Form, about: str) -> None:
    """Give a record all the places that the task shows, though the solution reads only some."""
    is_record = "row" in form.marks or form.kind == "tuple" and not form.parts
    for found in re.finditer(r"(?<![\w\]])\((\w+(?: \w+)?(?:, \w+(?: \w+)?)+)\)", about):
        names = found[1].replace(" ", "_").split(",_")
        if is_record and form.least <= len(names) == (form.size or len(names)) and not says(
            r"\b(returns?|gives?)( \w+){0,4}:? $", about[:found.start()]
        ):
            was_sized, form.size = form.size, len(names)
            form.marks.add("row")
            for at, name in enumerate(names):
                part = form.part(at)
                part.name = part.name if was_sized and part.name[1:] else name
            return


def _is_no_record(form: Form) -> bool:
    """Say whether the code only takes `xs[0]` of a list that may have any length."""
    if form.kind not in ("list", "tuple") or "row" not in form.marks or 0 not in form.parts:
        return False
    kinds = {type(one) in (int, float) or type(one) for example in form.examples for one in example}
    is_open = len({*map(len, form.examples)}) > 1 or not form.marks.isdisjoint(
        ("sliced", "sized", *["tested", "from the end", "iterated"] * (
            form.kind == "list" and form.least < 2)))
    is_alike = len(kinds) == 1 or not kinds and (_is_walked(form) or "sized" in form.marks and (
        ITEM in form.parts or "sliced" in form.marks))
    is_alike |= {"iterated", "of an object"} <= form.marks and form.uses.isdisjoint(
        ("indexed", "type tested"))  # a container's first items, of which examples show all kinds
    return is_alike and is_open and not (form.size or form.marks & {"pieces", "annotated"})


def _as_list(form: Form) -> None:
    places = [form.parts.pop(key) for key in [*form.parts] if isinstance(key, int)]
    item = form.parts.setdefault(ITEM, places[0])
    for place in (one for one in places if one is not item):
        item.marks |= place.marks - {"row"}
        item.words += [one for one in place.words if one not in item.words]
        for example in place.examples:
            item.learn(example)
    form.marks.discard("row")


def _settle_cycle(form: Form) -> None:
    """Pieces that are read in turn make records only if they are not all alike."""
    cycle = {key: part for key, part in form.parts.items()
             if isinstance(key, tuple) and key[0] == TURN}
    if form.period and not form.reads and len({bool(one.parts) for one in cycle.values()}) < 2:
        form.period = 0
        for key in cycle:
            form.parts.setdefault(ITEM, form.parts.pop(key))


def _holds_a_sign(square: Form) -> bool:
    return square.kind == "str" and not square.parts and all(len(one) < 2 for one in square.words)


def _close_square(square: Form, text: str) -> None:
    """Let a square hold only the signs that the code, the examples or the task name."""
    square.words = list(dict.fromkeys([
        *square.words, *square.examples, *(one[1] for one in re.findall(_SIGN, text))]))
    square.words += [one for one in "XO" if one not in square.words and (
        set(square.words) <= set("XO ._-") | {""})]
    square.marks.add("closed")


def _collection(form: Form, name: str, about: str, text: str) -> None:
    marks = form.marks
    _settle_cycle(form)
    for one in form.walk():
        if _is_no_record(one):
            _as_list(one)
    if form.kind in ("list", "tuple") and "pieces" not in marks and not form.examples:
        _name_the_places(form, f"{about}. {text}" if form.size else about)
    if "row" not in marks and "pieces" not in marks and (
        form.kind != "dict" or form.parts.keys() <= {KEY}
    ):
        form.part(ITEM)
    if form.kind == "dict" and "csv" in marks and not form.columns:  # it takes any columns
        form.parts = {(FIELD, one): Form(one, "str") for one in ("name", "word")}
    if form.kind == "dict" and ITEM in form.parts:
        form.part(KEY)
        if form.parts[ITEM].kind == "list" and says(r"column|\bcols?\b", f"{name} {text}"):
            form.parts[ITEM].marks.add("one length")  # a table, by its columns
    if form.kind == "dict" and "untitled" not in marks:  # in the order in which the task names them
        form.parts = dict(sorted(form.parts.items(), key=lambda pair: _mention(pair[0], text)))
    if form.detail == "np.array" and form.parts[ITEM].kind in NUMBERS and says(
        _GRIDS + r"|\b(2.?d|two.dimensional|rows?|columns?)\b", f"{name} {about}"
    ):
        form.parts[ITEM] = Form(kind="list", parts={ITEM: form.parts[ITEM]},
                                marks={"indexed", "sized"})
    row = form.parts.get(ITEM, Form())
    if {"of an object", "iterated"} <= marks and not says(r"\bnone\b", text):
        row.marks.discard("may be None")  # the code only looks for a sentinel's value
    if "may be a list" in row.marks and "annotated" not in row.marks:
        row = form.parts[ITEM] = Form(kind="int", depth=row.depth)
        marks.add("nested")
    if form.kind == "dict" and "may be a dict" in row.marks and "annotated" not in row.marks:
        leaves = [one for one in form.walk() if one.examples and one.kind != "dict"
                  and one.whole and one is not one.whole.parts.get(KEY)]
        row = Form(kind=leaves[0].kind if leaves else "int", depth=row.depth)
        form.parts = {KEY: form.part(KEY), ITEM: row}
        marks.add("nested")
    sizes = {len(one) for one in form.examples}
    limits = [one[1] for one in form.limits if isinstance(one, tuple)]
    if row.kind in _ROWS and says(_RANKINGS, text):
        marks.add("rankings")
    elif form.kind != "dict" and (row.kind or _likely_kind(row, form, name, "", "")) in _ROWS:
        if stated := next((one for one in re.finditer(_SIZE, text) if not (
            says(r"\b(block|box|square)", text[one.end():][:12])  # only a part of it
            and (sizes - {count_of(one[1])}
                 or "indexed" in row.marks and not says(_GRIDS, text[one.end():][:20]))
        )), None):
            form.size, row.size = count_of(stated[1]), count_of(stated[2])
        elif len(sizes) == 1 and min(sizes) > 2 and marks.isdisjoint(("sized", "iterated")) or (
            len(sizes) == 1 and min(sizes) > 7
        ):
            form.size, row.size = min(sizes), len(row.examples[0]) if row.examples else 0
        if "row" not in row.marks and (stated or says(_GRIDS, name + (about or text))
                                       or "indexed" in row.marks or "zipped" in row.marks | marks):
            marks.add("grid")
            cell = row.parts.get(ITEM, Form())
            if _holds_a_sign(cell):
                _close_square(cell, text)
                marks |= {"falls"} if says(_FALLING, text) else set()
            elif cell.kind in ("", "int") and says(_BITS, text):
                row.parts[ITEM] = Form(kind="one of", words=[0, 1])
            elif cell.kind == "int" and cell.words and 0 not in cell.words:
                cell.words.append(0)  # an empty square
            if form.size == row.size == 9 and not form.examples and says(_A_SOLVED_SUDOKU, text):
                form.examples = [SOLVED_SUDOKU]
            marks |= {"sparse"} if cell.kind == "int" and row.size > 4 else set()
            cell.marks |= set() if says("matri|table", f"{name} {text}") else {"square"}
            is_square = "indexed" in row.marks and row.marks.isdisjoint(
                ("sized", "iterated", "zipped"))
            is_square &= not ("iterated" in marks and says("^(?!.*diag).*column", text))
            if is_square or says(r"\bsquare\b|adjacency matri", about or text * says("adj", name)):
                marks.add("square")
    if form.kind == "list" and says("board", name) and _holds_a_sign(row) and (
        says(r"tic.?tac", text) or re.search(_SIGN, text)
    ):
        _close_square(row, text)
        marks.add("board")
    if "pieces" in marks and form.detail != "\n" and "inner" in marks and (
        says(_GRIDS, text) or "zipped" in marks
    ):
        marks.add("row of a grid")
    if "inner" not in marks and form.kind != "dict" and (not row.parts or row.slices):
        hand = re.search(rf"(?:hand of |(?=\w+ dice)){COUNT} (different )?(dice|cards)\b", about)
        form.size = form.size or (count_of(hand[1]) if hand else 3 * (
            says("sides|lengths", name) and says("triangle", about)))
        marks |= {"distinct"} if hand and (hand[2] or hand[3] == "cards") else set()
    if "counted" in marks and marks.isdisjoint(("sized", "iterated")):
        form.size = form.size or form.least
    elif "measured" in marks and len(limits) == 1 and "pieces" in marks:
        form.size = form.size or limits[0]
    elif "pieces" in marks and form.detail == " " and form.parts.keys() == {
        *range(max(2, form.least))
    } and marks.isdisjoint(("sized", "sliced", "from the end")) and not form.commands:
        form.size = form.size or len(form.parts)  # students may unpack it
    elif len(form.examples) > 2 and len(sizes) == 1 and min(sizes) > 3 and "pieces" not in marks:
        form.size = min(sizes)
    if says(_IS_SORTED, text) and not says(_ASKS_IF_SORTED, text) or (
        says("sorted", name) or {"halved", "indexed"} <= marks and "sliced" not in marks
    ):
        marks.add("sorted")
    if says(_MAKE_A_WHOLE, about or text) and says(_SHARES, name):
        marks.add("shares")
    if form.whole and form.whole.kind == "dict" and form.examples and all(form.examples):
        form.least = max(form.least, not says(r"empty|\bno\b|\bwithout\b", text))
    if says("polygon", text) and says("points|vertices|corners", name) and not form.depth:
        form.least = max(form.least, 3)
    if says(_HAS_ONE_BEST, text) or "of an object" in marks and row.kind == "str" and says(
        _EACH_ONCE, name
    ):
        marks.add("distinct")
