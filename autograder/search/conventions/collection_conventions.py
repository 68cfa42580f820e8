"""What names, docstrings and examples say of a list, a record, a grid or a dictionary."""

import math
import re

from ..forms import FIELD, ITEM, KEY, NUMBERS, TURN, Form
from ..task.stated import COUNT, count_of, says
from ..values.near_grids import SOLVED_SUDOKU
from .kind_conventions import GRIDS, is_picked_from, is_walked, likely_kind
from .unread_parts import name_the_fields

_ROWS = ("list", "tuple")
_EACH_ONCE = "(candidate|player|team|student|member|option|choice|column|label)s$"
_SHARES = "weight|prob|share|fraction"
_MAKE_A_WHOLE = r"\b(add|sum)s? (up )?to (1|1\.0|one)\b|\bof a probability distribution"
_SIGN = r"""(?<!\w)(["'])([^"']?)\1"""
_SIZE = (rf"{COUNT} ?(?:x|×|by|-by-|rows(?:,| and| of| by| with|, each with)) ?{COUNT[2:]}\b"
         r"(?! rows)")
_A_PART = r"\b(block|box|square|window|patch|neighbo|sub|kernel|area|region|tile)"
_A_BOUND = r"(?:(at least|no smaller than)|at most|up to|no (?:larger|bigger) than) (?:an? )?$"
_AND_LARGER = r"(,? (up to|to|and) \d+ ?(x|×|by)| or (larg|bigg))"
_BITS = (r"\b(0|zeroe?)'?s? (and|or) (1|one)'?s?\b|\b(1|one)'?s? (and|or) (0|zeroe?)'?s?\b"
         r"|(game|generation) of life|\blive (cell|neighb)"
         r"|^(?!.*weight).*adjacency matri|^(?!.*\b[2-9]\b)(?=.*\b[01]\b).*\bwalls?\b")
_A_SOLVED_SUDOKU = r"^(?=.*sudoku).*\b(solved|filled|completed?|(valid|correct) solution)\b"
_FALLING = r"^(?!.*(row 0|first row) is the bottom).*(connect.?(four|4)|lowest (empty|free|open))"
IS_SORTED = (r"\b(in|of|from|two|given|into|on|merges?|whether|if) (an? |the |two )?(already )?"
             r"(sorted|ordered|ascending) (?!order|copy)|(assum|precondition|must|which|that)"
             r".{0,30}\b(is|are|be) (already )?(sorted|in (ascending|increasing) order)"
             r"|binary.search|(^|\. )(both|each|the two) (input )?(file|list)s? "
             r"(ha(s|ve)|holds?|contains?|is|are) (already )?sorted\b"
             r"|\b(given|takes?|two|both) (an? |two )?(list|array|sequence)s?( of \w+)?,? "
             r"((each|both|that|which|is|are|already) )*sorted\b")
ASKS_IF_SORTED = (r"(whether|true if).{0,30}\b(is|are) "
                  r"(sorted|in .*order|an? (valid )?(binary search tree|bst))")
_RANKINGS = (r"\b(each|every) (ballot|voter) (\w+ ){0,4}(ranks|lists|has|contains) "
             r"(all|every|each|the same)\b")
_HAS_ONE_BEST = (r"(just|only|exactly) one (small|larg|great|high|low|m[ai][xn])"
                 r"|assume.{0,30}\bsingle( \w+){0,3} \w+est\b")


def settle_collection(form: Form, name: str, about: str, text: str) -> None:
    """Complete its form. `about` is what the docstring's `text` says of it."""
    marks = form.marks
    _settle_cycle(form)
    for one in form.walk():
        if _is_no_record(one, about or text):
            _as_list(one)
    if "pieces" not in marks and (
        "row" in marks or form.columns or form.kind == "tuple" and not form.parts
    ):
        name_the_fields(form, f"{about}. {text}")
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
        GRIDS + r"|\b(2.?d|two.dimensional|rows?|columns?)\b", f"{name} {about}"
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
        kinds = [*dict.fromkeys(one.kind for one in leaves)] or ["int"]
        kinds += ["None"] * says(r"\b(values?|leaves) (are|may be|can be)[^.;]*\bnone\b", text)
        row = Form(kind="union" if kinds[1:] else kinds[0], depth=row.depth,
                   options=[Form(kind=one, depth=row.depth) for one in kinds if kinds[1:]])
        form.parts = {KEY: form.part(KEY), ITEM: row}
        marks.add("nested")
    if row.kind in _ROWS and says(_RANKINGS, text):
        marks.add("rankings")
    elif form.kind != "dict" and (row.kind or likely_kind(row, form, name, "", "")) in _ROWS:
        _settle_rows(form, row, name, about, text)
    if form.kind == "list" and says("board", name) and _holds_a_sign(row) and (
        says(r"tic.?tac", text) or re.search(_SIGN, text)
    ):
        _close_square(row, text)
        marks.add("board")
    if "pieces" in marks and form.detail != "\n" and "inner" in marks and (
        says(GRIDS, text) or "zipped" in marks
    ):
        marks.add("row of a grid")
    _settle_size(form, row, name, about, text)
    # Where the code sorts it, a later sentence is about what comes of that.
    told = re.sub(r"(?i)\. (?![^.]*(assum|precondition))[^.]*", "", text) if (
        "gets sorted" in marks) else text
    if says(IS_SORTED, told) and not says(ASKS_IF_SORTED, text) or (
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


def _settle_rows(form: Form, row: Form, name: str, about: str, text: str) -> None:
    """Say whether a list of rows is a grid, how large it is, and what its squares hold."""
    marks, sizes = form.marks, {len(one) for one in form.examples}
    stated = next((one for one in re.finditer(_SIZE, text) if not (
        says(_A_PART, text[one.end():][:14])
        and (sizes - {count_of(one[1])}
             or "indexed" in row.marks and not says(rf"^ \w+ ({GRIDS})", text[one.end():]))
    )), None)
    is_least = stated and re.match(_AND_LARGER, text[stated.end():])
    if stated and (bound := is_least or re.search(_A_BOUND, text[:stated.start()])):
        form.least, row.least = (max(one.least, count_of(side) * bool(bound[1]))
                                 for one, side in zip((form, row), stated.groups()))
    elif stated:
        form.size, row.size = count_of(stated[1]), count_of(stated[2])
    elif len(sizes) == 1 and min(sizes) > 2 and marks.isdisjoint(("sized", "iterated")) or (
        len(sizes) == 1 and min(sizes) > 7
    ):
        form.size, row.size = min(sizes), len(row.examples[0]) if row.examples else 0
    if "row" not in row.marks and (stated or says(GRIDS, name + (about or text))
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
        if is_square or says(r"\bsquare\b|adjacency matri|\bn.(by|x).n\b",
                             about or text * says("adj", name)):
            marks.add("square")


def _settle_size(form: Form, row: Form, name: str, about: str, text: str) -> None:
    marks, sizes = form.marks, {len(one) for one in form.examples}
    limits = form.lengths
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
        if says(rf"\bfirst {COUNT} (word|number)", text) and not form.size:
            form.parts[ITEM] = form.parts[0]
        else:
            form.size = form.size or len(form.parts)  # students may unpack it
    elif len(form.examples) > 2 and len(sizes) == 1 and min(sizes) > 3 and "pieces" not in marks:
        form.size = min(sizes)


def _mention(key: object, text: str) -> float:
    """Return where a text names a field. One that it does not name comes last, but for a name."""
    field = str(key[1]) if isinstance(key, tuple) and key[0] == FIELD else ""
    found = field and re.search(rf"(?i)\b{re.escape(field)}\b", text)
    return found.start() if found else -1 if says("^(name|id)$", field) else math.inf


def _is_no_record(form: Form, about: str) -> bool:
    """Say whether the code only takes `xs[0]` of a list that may have any length."""
    if form.kind not in ("list", "tuple", "") or "row" not in form.marks or not any(
        isinstance(key, int) for key in form.parts
    ):
        return False
    kinds = {type(one) in (int, float) or type(one) for example in form.examples for one in example}
    is_open = len({*map(len, form.examples)}) > 1 or not form.marks.isdisjoint(
        ("sliced", "sized", *["tested", "from the end", "iterated"] * (
            form.kind == "list" and form.least < 2)))
    is_alike = len(kinds) == 1 or not kinds and (is_walked(form) or "sized" in form.marks and (
        ITEM in form.parts or "sliced" in form.marks))
    is_alike |= {"iterated", "of an object"} <= form.marks and form.uses.isdisjoint(
        ("indexed", "type tested"))  # a container's first items, of which examples show all kinds
    is_picked = len(kinds) < 2 and form.kind != "tuple" and is_picked_from(form, about)
    return (is_alike and is_open and bool(form.kind) or is_picked) and not (
        form.size or form.marks & {"pieces", "annotated"})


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
