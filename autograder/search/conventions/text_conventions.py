"""What names, docstrings and examples say of a text: its form, its words and its letters."""

import re
from datetime import datetime

from ..forms import CONTENT, ITEM, JSON, NUMBER, PIECES, Form
from ..tape import Chance
from ..task.stated import SPEAKS_OF_OTHERS, offered_by, says, stated_choices, stated_signs
from ..values.patterns import matching, narrowed
from ..values.phrases import WORDS, has_only_brackets, is_balanced, outline
from .notations import family_of, notation_of
from .shown import SHOWN, fits, follow_examples, follow_number, quoted_in
from .top_lines import settle_top_lines
from .unread_parts import cut_once, fill_the_columns, name_the_fields

_TIMES = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y",
          "%m/%d/%Y", "%d-%m-%Y")
_A_TEMPLATE = (r"\b(YYYY|DD|HH?|MM?)([-:/.](YYYY|DD|MM|SS))+\b( AM/PM)?"
               r"|\bMONTH (DAY|DD), (YEAR|YYYY)\b")
_TEMPLATES = {"MONTH": "%B", "DAY": "%d", "YEAR": "%Y", "YYYY": "%Y", "DD": "%d",
              "HH:MM AM/PM": "%I:%M %p", "HH:MM:SS AM/PM": "%I:%M:%S %p",
              "HH:MM:SS": "%H:%M:%S", "HH:MM": "%H:%M", "MM:SS": "%M:%S", "MM": "%m"}
_A_MOMENT = r"(^|_)(start|end|begin|finish|time|date|day|when|deadline|due)\d?(_|$)"
_OF_A_FORM = ("like examples", "time", "notation")
_PEOPLE = r"(?<!file)(?<!file_)name|owner|author|person|student|player|user"
# As in 'Return the number as "555-1234"'. A thing that the answer is taken from is an input.
_OF_THE_ANSWER = (r"(?i)\b(returns?|prints?|formats?|writes?) ((?!\b(of|from|given|in) (an?|the) "
                  r"(?!form(at)?\b))[^.;\"'])*\b(as|in the form\w*)\W+[\"']")
_SAID = r'(?i)\b(ask|prompt|print|display)s?( \w+){0,3}:?( "[^"]*"(,? and|,? or|,)?)+'
_RUNS = (r"\b(consecutive|multiple|extra|repeated|double|several|runs? of|more than one"
         r"|(one|two) or more|any number of) (white ?)?spaces?\b"
         r"|\bspaces(,| or| and) tabs\b|\b(any|separated by) white ?space")
_DENIED_OR_ASSUMED = r"(?i)\b(no|not|never|without|assum\w+|preconditions?)\b[^.;]*"
_MAY_BE_UNBALANCED = r"whether|valid|true|false|check|\bif\b|raise|error|\bun(bal|match)"
_MAY_HOLD = (r"\b(may|can|might) (itself |also )?(contain|have|include)"
             r"|\b(split|cut)s? (\w+ ){0,2}(at|on) the first\b")
_HAS_AN_EXTENSION = r"\b(extension|suffix)\b"
_KEEPS_INDENTS = (r"indent|leading|nothing else|source code|unchanged|exact(ly)? cop"
                  r"|as (it is|they are)"
                  r"|\b(keep|preserv)\w* (\w+ ){0,3}(lines?|spacing|(white ?)?spaces?)\b")
_IN_WORDS = r"message|msg|text|title|description|comment|note|rest|task|todo"
_HAS_COMMAS = rf"(?=.*\bcsv\b).*({_MAY_HOLD}|quoted and contain)[^.;]* commas?\b"
_KEPT_OR_READ = ("stored", "key", "sequence", "sized", "sought in a text")
_IN_HANGMAN = r"^(secret|guess|letters?_guess)(?!.*\b(phrase|spaces?)\b).*(hangman|letter.*guess)"
_ONE_WORD = r"\b(one|single).word|\b(no|without) (any )?spaces"
_HAS_A_LENGTH = ("sized", "sliced", "may lack the sign", "count", "find", "index", "replace",
                 "startswith", "endswith")
_SEEKS_A_LETTER = r"^(?!.*(sub.?string|word|prefix|suffix)).*\b(a|given) (letter|character)\b"
_ASKS_FOR_A_LETTER = r"(^|\b(a|one|single|next|your|guess) )(letter|character)\W*$"
_CLOSING = {"[": "]", "<": ">"}
_LONGEST_WORD = 5  # of those that come anyway
_ANY_TEXT = r"whether|pangram|valid|ignor|\bother (char|letter|symbol|text)|anything"


def settle_text(form: Form, parent: Form | None, about: str, text: str) -> None:
    """Complete the form of a str. `about` is what the docstring's `text` says of it."""
    if "file" in form.marks:
        settle_top_lines(form)
    marks, parts = form.marks, form.parts
    form.words = [one for one in form.words if isinstance(one, str)]  # noted before it was a text
    if "re.split" in marks and not any(NUMBER in one.parts for one in form.walk()):
        for key in [key for key, part in parts.items() if part in form.readings]:
            del parts[key]  # free words among the pattern's matches show more
    for pieces in form.readings:
        _count_cuts(form, pieces, text)
        pieces.marks |= form.marks & {"cut from the right"}
        _fix_the_fields(pieces)
        if pieces.detail == "\n" and not pieces.parts and "file" not in marks:
            pieces.part(ITEM, "str")
        if pieces.marks & {"keeps the rest", "partitioned", "cut from the right"} and (
            says(_MAY_HOLD, text) or "cut from the right" in pieces.marks and says(
                _HAS_AN_EXTENSION, text) or pieces.detail == " " and not says(_ONE_WORD, text) and (
                pieces.commands or "cut from the right" in pieces.marks
                or says(_IN_WORDS, pieces.parts.get(pieces.size - 1, Form()).name))
        ):
            pieces.marks.add("holds its sign")
            if "cut from the right" in pieces.marks and [*pieces.parts] == [1]:
                pieces.part(0, "str")
        for part in pieces.parts.values() if says(_ONE_WORD, text) else ():
            part.marks.discard("the rest")
    inside = [one for part in parts.values() for one in part.walk()]
    is_read = any(NUMBER in one.parts for one in inside)
    uses = marks.union(*(one.marks for one in inside))
    _take_examples(form, parent, about, text, is_read, uses)
    if not form.patterns and "file" not in marks and (not parent or parent.kind != "str"):
        _take_notation(form, about, text)
    for pieces in form.readings * (not form.patterns):
        name_the_fields(pieces, text)
        cut_once(pieces, text)
    if NUMBER in parts:
        follow_number(form)
    elif not (form.readings or form.patterns) and (
        words := (form.words or stated_choices(form, text)) * (not parts) or _offered(form)
    ):
        form.words = words
        _close(form, about, text)
    if _is_a_character(form, text):
        form.size = 1
    if _has_columns(form, is_read):
        marks.add("columns")
        fill_the_columns(form, about or text)
        for (start, end), part in form.slices.items():
            part.examples += [one[start:end] for one in form.examples if not part.parts]
    elif not is_read:
        _note_ends(form)
    if any(says("^[ap]m$", str(word)) for one in inside for word in one.words):
        marks.add("twelve")  # hours
    _mark_letters(form, inside, uses, about, text)
    if parent and "pieces" in parent.marks and not form.limits:  # a line, of a file read whole
        form.limits = [one for one in parent.limits if isinstance(one, str)]
    _mark_lines(form)
    if "file" in marks and PIECES in parts:
        parts[PIECES].limits += [one for one in form.limits if isinstance(one, str)]
    has_words = parts[PIECES].detail == " " if PIECES in parts else (
        not parent and "isalpha" in uses and says("phrase|sentence", about))
    signs = [*form.limits, *(parts[PIECES].parts.get(ITEM, Form()).limits if PIECES in parts
                             else stated_signs(about))]
    if has_words and not is_read and signs and all(one in [*".,;:!?-_'"] for one in signs):
        marks.add("prose")
        form.limits = signs
    if not parent and marks.isdisjoint(("typed", "file")) and "isalpha" in uses:
        form.limits += [one for one in dict.fromkeys(about) if one.isalpha() and not one.isascii()]
    if "output" in marks:
        form.limits += re.findall(r"\.(?:json|csv)\b", re.sub(r"\b(?=json|csv)", ".", text.lower()))
    for one in parts[JSON].walk() if JSON in parts else ():
        one.marks.add("json")


def share_form(forms: list[Form]) -> None:
    """Write a plain text as others are written that have its name, or that it is compared with."""
    formed = [one for one in forms if not one.marks.isdisjoint(_OF_A_FORM) and one.kind == "str"]
    for form in forms:
        model = next((one for one in formed if one.name == form.name or one in form.met), None)
        if model and form.kind == "str" and not (
            form.examples or form.patterns or form.parts or form.words or form.limits
        ):
            form.examples, form.patterns = model.examples[:], model.patterns[:]
            form.marks |= model.marks & {*_OF_A_FORM, "unpadded"}


def _is_a_character(form: Form, text: str) -> bool:
    """Say whether its name, the task or the table that it is looked up in shows just one."""
    marks, is_typed = form.marks, "typed" in form.marks and not form.parts
    may_be = not form.parts.keys() - {NUMBER} and marks.isdisjoint(_HAS_A_LENGTH) and all(
        len(one) == 1 for one in form.examples)
    is_looked_up = len(form.words) > 3 and all(len(one) == 1 for one in form.words)
    return "character" in marks or "ord" in marks and not form.whole or (
        is_looked_up and (is_typed or may_be and not form.whole)
    ) or (
        may_be and (says(r"^(c|ch|char|character|letter|symbol)$", form.name)
                    or "sought in a text" in marks and says(_SEEKS_A_LETTER, text))
    ) or is_typed and "sized" not in marks and says(_ASKS_FOR_A_LETTER, form.prompt or form.detail)


def _is_any_line(form: Form, text: str) -> bool:
    """Say whether it is a line of a text that the code never looks into, nor the task describes."""
    return bool(form.whole and form.whole.detail == "\n") and not (form.parts or form.met) and (
        "line" not in form.marks and not says(r"per line|each line|one \w+ (on|to) a line", text))


def _note_ends(form: Form) -> None:
    """`word[-2:] == "ch"` asks what `word.endswith("ch")` does, and `word[:10]` needs ten."""
    for (start, end), part in form.slices.items():
        form.limits += [("len", end)] * (start == 0 and (end or 0) > _LONGEST_WORD)
        method = "startswith" if start == 0 < (end or 0) else "endswith" * (start < 0 and not end)
        if method and (words := [one for one in part.words if one[1:] and one not in form.limits]):
            form.limits += words
            form.marks.add(method)


def _mark_lines(form: Form) -> None:
    """Among lines of a fixed form, make some that begin with a sign: comments, or headings."""
    sought = [*form.limits * ("startswith" in form.marks), *form.slices.get((0, 1), Form()).words]
    signs = [one for one in sought if isinstance(one, str) and re.fullmatch(r"[^\w\s]+", one)]
    if signs and "line" in form.marks and (form.readings or "sliced" in form.marks):
        form.limits = [one for one in form.limits if one not in signs]
        form.marks.discard("padded")
        form.marks.add("headings")
        gaps = ["", *[" "] * ("sliced" not in form.marks)]
        form.words += [sign + gap + word + _CLOSING.get(sign, "") for sign in signs
                       if sign not in _CLOSING.values() for gap in gaps for word in WORDS[4:8]]


def _has_columns(form: Form, is_read: bool) -> bool:
    """Say whether the code expects numbers or letters at fixed places of a text."""
    slices = form.slices.values()
    if is_read and any("character" not in one.marks for one in slices):
        return True
    tested = [one for one in slices if one.limits or any(mark[:2] == "is" for mark in one.marks)]
    return len(slices) > 1 and "iterated" not in form.marks and (
        is_read or len(tested) > 1 and "measured" in form.marks
        or len(form.examples) > 2 and {*map(len, form.examples)} == {len(slices)})


def _fix_the_fields(pieces: Form) -> None:
    """A line with a number at a fixed place is a record, though the code joins all its pieces."""
    item = pieces.parts.get(ITEM)
    if item and not (item.parts or item.words or item.limits or pieces.commands) and any(
        isinstance(at, int) and at and NUMBER in one.parts for at, one in pieces.parts.items()
    ) and pieces.marks.isdisjoint(("sliced", "sized", "from the end")) and not pieces.period:
        del pieces.parts[ITEM]


def _count_cuts(form: Form, pieces: Form, text: str) -> None:
    """A text that is cut at a sign has it once, unless the code or the task provides for more."""
    if "cut" not in pieces.marks:
        return
    pieces.detail += " " * ("spaced" in pieces.marks)
    form.limits = [one for one in form.limits if str(one).strip() != pieces.detail.strip()]
    is_free = "may lack the sign" in form.marks
    form.marks |= {"sentence"} if pieces.detail == " " and not is_free else set()
    if not any(one.parts for one in pieces.parts.values()) and (
        is_free or "cut from the right" in form.marks or pieces.detail == " "
        or says(r"\b(first|last) (?!name)", text)
    ):
        pieces.parts, pieces.least = {ITEM: pieces.parts[1]}, 2 - is_free
    else:
        pieces.size = 2


def _take_examples(form: Form, parent: Form | None, about: str, text: str, is_read: bool,
                   uses: set[str]) -> None:
    """Find the texts that the docstring shows of this one, and say if it must be like them."""
    marks = form.marks
    if "line" in marks:  # what the program says is no line of its file
        about, text = (re.sub(_SAID, "", one) for one in (about, text))
    quoted = quoted_in(about or text)
    if any(one.commands for one in form.readings):
        follow_examples(form, [*form.examples, *quoted, *re.findall("`([^`]+)`", text)], text)
        return
    template = re.search(rf"({_A_TEMPLATE})(\W* or \W*({_A_TEMPLATE}))*", " ".join(
        [about, form.detail, re.sub(r"(?i)\b(return|print)s?\b[^.;]*", "", text) * is_read,
         text * (is_read and {*form.slices} >= {(0, 2)} and says(_A_MOMENT, form.plain_name))]
    ), re.IGNORECASE)
    if template and not form.patterns and "inner" not in marks and form.parts.keys() - {
        CONTENT
    } and all(
        one.detail in template[0] for one in form.readings
    ):
        form.patterns = [re.sub("|".join(_TEMPLATES), lambda it: _TEMPLATES[it[0]],
                                re.sub(r"^[HM]\b", r"\g<0>\g<0>", one[0]))
                         for one in re.finditer(_A_TEMPLATE, template[0].upper())]
        marks |= {"time", *["unpadded"] * says(r"day|^[hm]\b", template[0])}
    if not form.patterns and not form.examples and not quoted and is_read:
        _take_time(form)
    starts = [one for one in form.limits if isinstance(one, str)] * ("startswith" in marks)
    if NUMBER in form.parts and "sliced" in marks and starts:  # as in `float(line[at + 1:])`
        form.affixes[0] = f"{starts[0].rstrip()} "
        form.examples += [one for one in quoted_in(text) if one.startswith(starts[0])]
    if not parent and not form.examples and (is_read or NUMBER in form.parts and any(form.affixes)):
        form.examples = [one for one in (quoted_in(text) if form.readings else quoted)
                         if says("[0-9]", one) and fits(form, one)
                         and all(sign in one for sign in form.affixes)]
    lines = re.findall("`([^`]+)`", text)
    if "file" in marks or parent and parent.examples and "pieces" in parent.marks:
        pass  # a file's lines have the examples, and a line has given its pieces theirs
    elif any(one.detail.strip() or is_read and not parent for one in form.readings):
        follow_examples(form, [*form.examples, *re.findall(r'"([^"]+)"', about or text), *quoted,
                               *lines], text)
    elif _shows_only_known_words(form):
        form.parts[PIECES].parts[ITEM].marks.add("closed")
        follow_examples(form, form.examples, text)
    elif "line" in marks and any(ITEM not in one.parts for one in form.readings):
        follow_examples(form, [one for one in (*lines, *re.findall(r'"([^"]+)"', text), *re.findall(
                                   r"(?<!\w)'([^']+)'(?!\w)", text))
                               if one.startswith(tuple(starts) or "")], text)
    elif not parent and any(one.size for one in form.readings):
        told = re.sub(_OF_THE_ANSWER, "", about or text)
        follow_examples(form, [one for one in quoted
                               if says(rf"{SHOWN}\W+{re.escape(one)}", told)], text)
    is_plain = not form.words and len(form.parts) == len(form.slices) + (ITEM in form.parts)
    is_cut = any("character" not in one.marks for one in form.slices.values())
    is_shown = is_plain and bool(form.name) and says(
        rf"(\b{re.escape(form.name)}s?\b[^.;]{{0,30}}{SHOWN}"
        rf"""|\b{'' if is_cut else 'is '}(in|of) the form\w*)\W+["']""",
        re.sub(_OF_THE_ANSWER, "", about))
    if is_shown and not form.examples:
        form.examples = quoted
    elif is_plain and not form.examples and says(_A_MOMENT, form.plain_name):
        form.examples = [one for one in quoted_in(re.sub(_OF_THE_ANSWER, "", text))
                         if any(_as_time(one, pattern) for pattern in _TIMES)
                         and not says("time" if ":" not in one else "date|day", form.name)]
    if is_plain and "isupper" in uses and says("camel.?case", text):
        form.examples = [one for one in form.examples if says("^[a-z]+$", one)] or ["firstName"]
        marks.add("like examples")
    outlines = set(map(outline, form.examples))
    if outlines and (is_read or is_shown or len(outlines) == 1) and (
        NUMBER not in form.parts and all("9" in one for one in outlines)
    ):
        marks.add("like examples")
        fitting = [one for one in _TIMES if all(_as_time(it, one) for it in form.examples)]
        if len(fitting) == 1 and not form.patterns:
            form.patterns = fitting
            marks.add("time")
            if any(len(one) < len(_as_time(one, fitting[0])) for one in form.examples):
                marks.add("unpadded")
    if "re.findall" in marks and (shown := form.examples or quoted) and not any(
        re.sub(form.patterns[0], "", one) for one in shown
    ):
        form.examples = shown
        marks |= {"like examples", "only matches"}
    if "re.search" in marks and (found := list(filter(None, (
        narrowed(pattern, one) for pattern in form.patterns for one in form.examples
    )))):
        form.patterns = found
        marks.add("like examples")


def _take_time(form: Form) -> None:
    """Make the whole of a time or a date, though the code reads only its first number."""
    for pieces in form.readings[:1]:
        first = pieces.parts.get(0, Form())
        is_first_only = NUMBER in first.parts and not pieces.parts.get(1, Form()).parts and (
            ITEM not in pieces.parts)
        for name, sign, pattern in (("time|clock", ":", "%H:%M"), ("date", "-", "%Y-%m-%d")):
            if is_first_only and pieces.detail == sign and says(name, form.name) and (
                not says("^(d|m)", first.parts[NUMBER].name.removeprefix(form.name))
            ):
                form.patterns = [pattern]
                form.marks.add("time")


def _shows_only_known_words(form: Form) -> bool:
    """Say whether the examples consist of words that the code names, as the keys of a table are."""
    known = form.parts.get(PIECES, Form()).parts.get(ITEM, Form()).words
    shown = " ".join(form.examples).split()
    return len(known) > 2 and len(shown) > 1 and {*shown} <= {*known}


def _take_notation(form: Form, about: str, text: str) -> None:
    """Keep to a well-known notation. Code that must judge any text only gets examples of it."""
    letters = form.parts.get(ITEM, Form()).words
    pattern = notation_of(form, about + form.prompt, text)
    if not pattern and letters[1:] and all(len(one) == 1 for one in letters) and len(
        family := family_of(letters) or stated_choices(form.parts[ITEM], text)
    ) > 2 and not any(NUMBER in one.parts for one in form.walk()):
        pattern = f"[{re.escape(''.join(family))}]{{1,9}}"
    takes_on_trust = "ord" in form.uses and any(NUMBER in one.parts for one in form.walk()) and (
        not any(one.limits or one.marks & {"isdigit", "type tested"} for one in form.walk()))
    takes_on_trust |= bool(letters) and len(stated_choices(form.parts[ITEM], text)) > len(letters)
    if pattern and says(_ANY_TEXT, text) and not takes_on_trust:
        chance = Chance()
        form.examples += [matching(pattern, chance) for _ in range(3)]
    elif pattern:
        form.patterns = [f"({pattern})|" if says("empty", text) else pattern]
        form.marks.discard("like examples")
        form.marks.add("notation")


def _as_time(text: str, pattern: str) -> str:
    """Return a text as the pattern would write it, or "" if it does not fit."""
    try:
        return datetime.strptime(text, pattern).strftime(pattern)
    except ValueError:
        return ""


def _offered(form: Form) -> list[str]:
    """Return what a prompt ends by offering. The code may look only at its first letter."""
    words = offered_by(form.prompt) * says(r"[)\]]\W*$", form.prompt)
    starts = {word.lower()[:1] for word in (*form.words, *form.limits) if isinstance(word, str)}
    is_a_form = any(says(r"^(mm?|dd?|hh|yy+)$", word) for word in words[1:]) and not starts
    return words * (len(words) > 1 and starts <= {word.lower()[0] for word in words}
                    and not is_a_form)


def _close(form: Form, about: str, text: str) -> None:
    """Complete the words of a text that is only compared with some."""
    stated, family = stated_choices(form, text), family_of(form.words)
    is_known = family[2:] or family and says("^(sex|gender)$", form.name)
    # A menu may well print the word that it does not know.
    is_known = is_known or form.words[2:] and form.marks & {"typed", *_KEPT_OR_READ} == {"typed"}
    is_free = form.marks & {"data", "sized"} or "the rest" in form.marks and form.words == [""]
    if is_free and not (stated or is_known or _offered(form)):
        return
    form.marks.add("closed")
    quoted, prompt = quoted_in(about or text), form.prompt
    offered = offered_by(prompt)
    offered += re.findall(r"\b\d\d?\b", form.detail if all(map(str.isdigit, form.words))
                          else prompt * any(map(str.isdigit, form.words)))
    answers = re.findall(r"""(?:[Rr]eturns?|[Pp]rints?|gives?) ["']([^"']+)""", text)
    known = [one for one in quoted if len(one) <= max(map(len, form.words)) + 4
             and one not in answers] * (not set(quoted).isdisjoint(form.words))
    same = {word.lower() for word in form.words} if "cased" in form.marks else set()
    form.words = list(dict.fromkeys([*form.words, *(
        one for one in (*form.examples, *known, *offered, *(stated or family),
                        *stated_choices(form, prompt)) if one.lower() not in same)]))


def _mark_letters(form: Form, inside: list[Form], uses: set[str], about: str, text: str) -> None:
    """Say which characters a text may have."""
    marks, parts, name = form.marks, form.parts, form.name.lower()
    sought = "".join(word for one in (form, *inside) for word in (*one.words, *one.limits)
                     if isinstance(word, str))
    letters = "".join(form.examples)
    is_classified = any(one.startswith(("is", "classified")) for one in uses)
    is_brackets = len({*letters} - {" "}) > 1 and has_only_brackets(letters) and not says(
        SPEAKS_OF_OTHERS, text)
    is_from_a = "from capital A" in uses and "from small a" not in uses and uses.isdisjoint(
        ("cased", "isupper", "islower", "classified")) and not sought
    # As in "WDLW", where the code has no need to name the last letter.
    is_coded = len(sought) > 1 and letters.isupper() and {*sought} < {*letters} and (
        len({*letters} - {*sought}) == 1 and not says(SPEAKS_OF_OTHERS, text))
    form.limits += sorted({*letters} - {*sought}) * is_coded
    names = [name, *(one.whole.name for one in form.met if one.whole and "character" in one.marks)]
    is_hangman = says(_IN_HANGMAN, f"{name} {text}")
    is_a_word = is_hangman or any(says(r"(?<!pass)word|^letter$", one) for one in names)
    allowed = re.sub(_DENIED_OR_ASSUMED, "", text)
    flags = {
        "brackets": is_brackets,
        "balanced": is_brackets and all(is_balanced(one.replace(" ", "")) for one in form.examples)
        and not says(_MAY_BE_UNBALANCED, text),
        "runs of spaces": not form.size and (not form.whole or "line" in marks and [*parts] == [
            PIECES] and parts[PIECES].detail == " ") and (
            "  " in "|".join(form.examples) and "typed" not in marks or says(_RUNS, allowed) and (
                "typed" not in marks or parts.get(PIECES, Form()).detail == " ")),
        "may be spaces": "line" in marks and says(r"only (white ?)?spaces?|space.only", allowed),
        "tabs": says(r"\btabs\b|\bany white ?space", allowed),
        "newlines": says(r"\btabs\b.*\bnew.?lines", allowed),
        "sentence": says("sentence|phrase", name) or says(r"(sentence|phrase)\W*$", form.prompt),
        "full name": says("full.?name", f"{name} {form.prompt}"),
        "whole": form.as_read.kind == "int" and says(r"whole|integer|\bint\b", text + form.prompt),
        "person": says(_PEOPLE, name),
        "in words": says(rf"(\b|_)({_IN_WORDS})s?\W*$", form.prompt or name) and not parts
        and marks.isdisjoint(("piece", "line", "sought in a text")) and not says(_ONE_WORD, text)
        or _is_any_line(form, text) or "stripped" in marks and not parts and marks.isdisjoint(
            ("inner", "typed", "stored", "key")) and says(r"\b(ends|leading|trailing)\b", text),
        "commas inside": not parts and "inner" in marks and says(_HAS_COMMAS, text),
        "word": (is_a_word or says("word|name", name)) and PIECES not in parts
        and " " not in sought or "inner" in marks and PIECES not in parts,
        "letters": not is_classified and ("ord" in uses or is_a_word
                                          or says(r"\bletter\W*$", form.detail)),
        "lower case": (is_hangman or sought.islower()
                       or "ord" in uses and not says("[A-Z]", sought))
        and uses.isdisjoint(("cased", "isupper", "islower", "classified"))
        and letters == letters.lower() and not says(r"upper|capital", text) and not is_from_a,
        "upper case": is_from_a or (form.size == 1 or "ord" in uses and not says("lower", text))
        and says(r"\b(capital|upper.?case) letter", about or text * ("ord" in uses))
        and uses.isdisjoint(("cased", "isupper", "islower")) and not sought,
        "case counts": says("upper|lower|capital", text),
        "any letters": not uses.isdisjoint(("isalpha", "isupper", "islower")) or (
            "isdigit" in parts.get(ITEM, Form()).marks),
        "any signs": is_classified or not re.fullmatch(r"[\w ]*", sought),
        "alphabet": is_brackets or is_coded or {*letters} <= {*sought} and len({*letters}) > 1,
        "indented": {"rstrip", "line"} <= marks and "lstrip" not in marks and not parts
        and ("strip" not in marks or "tested" in marks) and says(_KEEPS_INDENTS, text),
        "padded": "stripped" in marks and ({"startswith", "line"} <= marks and form.limits or (
            "inner" not in marks and ("typed" not in marks or says("space", text))
            and not any(form.affixes))),
        "filled": not marks.isdisjoint(("typed", "line", "inner", "sought in a text"))
        or not marks.isdisjoint(("of an object", "in a method")) and not says("empty", text)
        and says("word|name|secret|prefix", name)
        or "sequence" not in uses and not parts,
    }
    marks.update(flag for flag, holds in flags.items() if holds)
