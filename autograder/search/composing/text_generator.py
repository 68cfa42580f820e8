"""Makes texts: a word of a menu, a number, pieces, a pattern's match, or free words."""

import csv
import io
import json
import re
import string
from collections.abc import Sequence

from ...cases.binary_files import BINARY
from ...cases.values import written
from ..conventions.notations import family_of
from ..conventions.unread_parts import width_of
from ..forms import BLANK, COMMAND, CONTENT, ENTRY, ITEM, JSON, LAST, NUMBER, NUMBERS, PIECES, Form
from ..task.stated import says
from ..values import phrases
from ..values.near_grids import is_blank
from ..values.patterns import groups_of, matching, with_group
from ..values.text_grids import word_in
from .collection_generator import CollectionGenerator
from .file_values import in_text
from .generator import Unfit

_PADDED_NUMBER = re.compile(r"(?<![\d:])0\d")
_WIDEST = 40


def _is_fit(form: Form, text: str) -> bool:
    """Say whether a free text keeps to its form, also after an edit."""
    marks = form.marks
    if text != " ".join(text.split()) or form.size and len(text) != form.size:
        return False
    if not text:
        return "filled" not in marks
    return phrases.is_prose(text, form.limits) if "prose" in marks else (
        "typed" not in marks or "any signs" in marks or bool(re.search(r"\w", text)))


def _other_words(form: Form) -> list[str]:
    """Return texts that the code does not name. Those of the same kind tell the most."""
    words = form.words
    pool: Sequence[str]
    # `answer in "yes"` and `choice in "123"` also take a part of that text.
    if max(map(len, words)) > 1 and all(map(str.isdigit, words)):  # students may use int()
        pool = [str(int(one) + 1) for one in words] + [one[1:].lstrip("0") for one in words]
        pool += [f"{one}0" for one in words if one[2:]]  # which holds the code, but is not it
    elif max(map(len, words)) > 1:
        pool = [one for one in family_of(words) if one not in words] or [
            *phrases.WORDS[4:], *[one[1:] for one in words if one.isalpha()][:3] * 3]
    elif "piece" in form.marks:
        pool = [chr(ord(one) + 1) for one in words if one[:1].isalnum()]
    elif "typed" in form.marks:  # a menu's letter may have a meaning in a student's program
        letters = "".join(sorted(filter(str.isalpha, words)))
        pool = [*"bxq7", *["12"] * ({"1", "2"} <= {*words}), *[letters[:2]] * (len(letters) > 4)]
    else:
        pool = string.ascii_lowercase + "Y" * ("cased" in form.marks)
    known = {*words, *(one.lower() for one in words if "cased" not in form.marks)}
    return [one for one in pool if one and one not in known] or ["?"]  # students may ignore case


def _tail_of(pieces: Form, word: str) -> list[Form]:
    """Return the pieces that the code counts from the end of a line with this first word."""
    found = []
    for at in range(pieces.tail, 0, -1):
        part = pieces.part((LAST, at), "str")
        is_shared = not pieces.commands or part.parts and pieces.commands.get(word, 1)
        if own := part if is_shared else pieces.parts.get((COMMAND, word, -at)):
            found.append(own)
    return found


class TextGenerator(CollectionGenerator):
    """Each text has the form that the solution reads, unless the tape has it malformed."""

    sought: Sequence[str] = ()  # what the solution compares things with

    def lines(self, form: Form) -> str:
        """Return the text of a file."""
        raise Unfit

    def text(self, form: Form) -> str:
        tape, marks = self.tape, form.marks
        if form.parts.keys() & {CONTENT, ENTRY} or "output" in marks:
            return self.file_name(form)
        if board := self.board(form):
            return str(board)
        if form.place and "letters in lines" in form.place.marks and (
            grids := tape.made.get((form.place, "grid"))
        ):
            return word_in(grids[-1], form, tape)
        if "filled" in marks and "" not in form.words and tape.is_odd(form, "empty"):
            return tape.pick((form, "blank"), ("", "  ")) if "may be spaces" in marks else (
                self._padded(form, ""))
        if "closed" in marks and tape.is_odd(form, "other", 0.25):
            return tape.pick((form, "which"), _other_words(form))
        words = [] if "skipped" in marks and "line" in marks else form.words
        if "square" in marks and tape.style % 4 == 3:  # a board that is full, or nearly
            words = [one for one in words for _ in range(1 if is_blank(one) else 20)]
        if "closed" in marks and words or words and tape.sometimes((form, "word"), 0.25):
            text = tape.pick(form, words)
            if "cased" in marks:
                text = tape.pick((form, "case"), (text, text, text, text.swapcase(), text.title()))
        else:
            text = self._formed(form)
            text = text.upper() if "upper case" in marks else text
        for key in (form, (str, form.name)):
            tape.made.setdefault(key, []).append(text)
        return self._padded(form, str(text))

    def _padded(self, form: Form, text: str) -> str:
        """Now and then put spaces around a text that the code strips."""
        marks = form.marks
        if marks.isdisjoint(("padded", "indented")) or not text and "inner" in marks:
            return text
        return self.tape.pick((form, "padding"), ("{}",) * 6 + ("{}\n",) * 3 * (
            "\n" in form.limits and marks.isdisjoint(("line", "typed"))) + (
            " {}", "  {}", "{} " if "padded" in marks else "    {}")).format(text)

    def _formed(self, form: Form) -> str:
        tape, parts, marks = self.tape, form.parts, form.marks
        if JSON in parts:
            value = self.value(parts[JSON])
            return f"{BINARY}{written(value)}\n" if "pickled" in marks else json.dumps(value)
        if "file" in marks:
            return self.lines(form)
        if NUMBER in parts and not form.patterns and PIECES not in parts:
            if tape.is_odd(form, "no number", 0.2):
                return tape.pick((form, "which"), ("abc", "ten", "2.5")[:2 + ("whole" in marks)])
            if parts[NUMBER].kind not in NUMBERS:  # it is read as Python
                return written(self.value(parts[NUMBER]))
            if len(parts) == 1 or tape.sometimes((form, "as a number"), 0.5):
                number = self.number(parts[NUMBER])
                way = "," * ("commas" in marks)
                return (f"{number:{way}.10f}".rstrip("0").rstrip(".") if form.decimals is None
                        else f"{number:{way}.{form.decimals}f}").join(form.affixes)
        readings = [one for one in form.readings if one.detail != " " or one.size or any(
            part.parts.keys() & {NUMBER, PIECES} or isinstance(key, int) and part.words
            for key, part in one.parts.items()) or one.examples or one.counted_by]
        if "like examples" in marks or form.patterns and not marks.isdisjoint(
            ("re.match", "re.fullmatch", "time", "notation")
        ):
            text = tape.draw(form, lambda: self._cut_to_length(
                form, self._given_before(form) or self._patterned(form)))
            if "notation" in marks and not form.as_long_as and not re.fullmatch(
                form.patterns[0], text
            ):
                raise Unfit  # an edit has led out of it
            if "notation" in marks and any("cased" in one.marks for one in form.walk()):
                text = tape.pick((form, "case"), (text, text, text.lower(), text.upper()))
            tape.made.setdefault(str, []).extend(filter(str.isalpha, text.split()))
        elif "in a method" in marks and (readings or "columns" in marks) and (
            text := tape.draw((form, "again"), lambda: self._given_before(form))
        ):
            return text
        elif readings:
            text = self._joined(tape.pick((form, "reading"), readings) if readings[1:]
                                else readings[0], readings)
            text = self._spaced(form, text) if readings[0].detail == " " else text
            if "inner" in marks:
                return text
        elif "columns" in marks:
            text = self._columns(form)
        else:
            text = tape.draw(form, lambda: self._cut_to_length(form, self._free(form)))
            if not _is_fit(form, text):
                raise Unfit
            tape.oddities += [(form, "one word")] * ("sentence" in marks and " " not in text)
            if "brackets" in marks and not phrases.has_only_brackets(text):
                tape.oddities.append((form, "other sign"))
            elif "balanced" in marks and not phrases.is_balanced(text):
                tape.oddities.append((form, "unbalanced"))
            elif "alphabet" in marks and text and tape.is_odd(form, "other sign"):
                at = tape.pick((form, "where"), range(len(text)))
                text = text[:at] + tape.pick((form, "which"), "x7!") + text[at + 1:]
            tape.made.setdefault(str, []).append(text)
            for part, word in [*in_text(form, text)][1:]:  # a later argument may be one of them
                tape.made.setdefault(part, []).append(word)
            return self._spaced(form, text)
        if tape.is_odd(form, "malformed", 0.6):
            spoilt = tape.draw((form, "spoilt"), lambda: self._spoilt(form, text))
            if len(_PADDED_NUMBER.findall(spoilt)) > len(_PADDED_NUMBER.findall(text)) and (
                "any letters" not in marks  # whether "07" is a number is seldom settled
            ):
                raise Unfit
            return spoilt
        return text

    def _spaced(self, form: Form, text: str) -> str:
        tape = self.tape
        is_due = "runs of spaces" in form.marks and text and tape.sometimes((form, "runs"), 0.5)
        return phrases.respaced(text, tape, form) if is_due else text

    def _cut_to_length(self, form: Form, text: str) -> str:
        length = self.matching_length(form)
        return text if length is None else (text * length)[:length]

    def _patterned(self, form: Form) -> str:
        is_shown = "like examples" in form.marks and "time" not in form.marks
        if not form.patterns or is_shown and self._chance(0.3):
            text = phrases.like(form, self._chance)
            for (start, end), part in form.slices.items() if "columns" in form.marks else ():
                if words := [one for one in part.words if len(one) == len(text[start:end])]:
                    word = self._chance.pick([text[start:end], *words])
                    text = text[:start] + word + text[start:][len(word):]
            return text
        pattern = self._chance.pick(form.patterns)
        if "time" in form.marks:
            text = self.moment(form).strftime(pattern)
            return re.sub(r"(?<![:\d])0(?=\d)", "", text) if "unpadded" in form.marks else text
        hours = (1, 12) if re.search("[AaPp][Mm\\]]", pattern) else (0, 23)
        text = re.sub(r"(?<![\d:])(\d\d?):(\d\d)\b", lambda time: ":".join(  # a real one
            str(self._chance.between(*ends)).zfill(len(part))[-len(part):]
            for part, ends in zip(time.groups(), (hours if time[1][1:] else (1, 9), (0, 59)))
        ), "".join(self._match(form, pattern) for _ in range(
            self._chance.between(1, 4) if "only matches" in form.marks else 1)))
        plain = re.sub(r"(?<![\d:])0+(?=\d)" if text.count(".") > 1 else r"(?<![\d:.])0+(?=\d)",
                       "", text)
        is_padded = any(map(_PADDED_NUMBER.search, form.examples))
        fits = "only matches" in form.marks or re.fullmatch(pattern, plain)
        return plain if fits and not is_padded else text

    def _match(self, form: Form, pattern: str, slack: int = 0) -> str:
        """Return a match whose groups, as the fields of a record do, often come again."""
        chance, text = self._chance, matching(pattern, self._chance, slack)
        for at, group in enumerate(groups_of(pattern, text), 1):
            earlier = self.tape.made.setdefault((form, pattern, at), [])
            named = [one for one in self.sought if with_group(pattern, text, at, one)]
            known = earlier if earlier and chance(0.5) else named if named and chance(0.6) else []
            earlier.append(chance.pick(known) if known else group)
            text = with_group(pattern, text, at, earlier[-1]) or text
        return text

    def _spoilt(self, form: Form, text: str) -> str:
        chance = self._chance
        if form.patterns and "time" not in form.marks and chance(0.5):
            return matching(chance.pick(form.patterns), chance, 1)
        signs = [one for one in form.limits if isinstance(one, str) and one in text]
        if signs and "may lack the sign" in form.marks and chance(0.3):
            return text.replace(chance.pick(signs), "")
        if (numbers := list(re.finditer("[0-9]+", text))) and chance(0.4):
            found = chance.pick(numbers)
            number = chance.pick([0, 13, 24, 32, 60, 99, *(
                abs(int(one) + step) for one in self._constants for step in (-1, 0, 1))])
            return text[:found.start()] + str(number).zfill(len(found[0])) + text[found.end():]
        return chance.pick((*[phrases.edited(text, chance, "aA19!" + text.replace(" ", ""))] * 8,
                            "cat", text.swapcase() if "case counts" in form.marks else "", ""
                            )).strip()

    def _given_before(self, form: Form) -> str:
        """Return a text among which this one is looked up, or "" if it is to be a new one."""
        chance, marks = self._chance, form.marks
        if met := self.met(form, str):
            return str(chance.pick(met))
        # A name that is looked up is mostly one that an earlier step gave.
        kept = self.tape.made.get((str, form.name) if "in a method" in marks else str)
        return str(chance.pick(kept)) if kept and marks & {"in a method", "sought"} and (
            "once" not in marks and chance(0.7 if marks.isdisjoint(("stored", "new key")) else 0.1)
        ) else ""

    def _free(self, form: Form) -> str:
        tape, chance, marks = self.tape, self._chance, form.marks
        if text := self._given_before(form):
            is_sought = form.met and not form.size and marks.isdisjoint(
                ("stored", "new key", "key", "once")) and not (self.added > 2 and chance(0.7))
            slips = [text[:-1] * bool(text[2:]),  # its beginning, which `in` would find
                     text.swapcase() * says("password", form.name)]
            return is_sought and "".join(slips[tape.style % 7:][:1]) or text
        earlier = tape.made.get(chance.pick((form, str)), [])
        kept = tape.made.get((str, form.name) if "in a method" in marks else str)
        if "once" in marks and not (form.parts or form.patterns or form.limits):
            return chance.pick(phrases.NAMES if "person" in marks else phrases.WORDS[4:])
        if "sought in a text" in marks and kept and (whole := kept[-1]) and chance(0.6):
            start = chance.between(0, len(whole) - 1) * chance(0.7)
            return str(whole[start:start + (form.size or chance.between(1, 3))].strip() or "a")
        if earlier and chance(tape.repeats) and (text := chance.pick(earlier).strip()):
            return str(text[:form.size or None])
        if "filled" not in marks and not form.size and chance(0.15 if tape.small else 0.02):
            return ""
        if (tags := re.findall(r"</(\w+)>", "".join(form.examples))) and chance(0.7):
            return phrases.tagged([*dict.fromkeys([*tags, "b", "i"])][:3], tape)
        if (blank := form.parts.get(BLANK)) and chance(0.9):
            names = self.met(blank, str) or phrases.WORDS[4:7]
            return " ".join(chance.pick(("{0}", "{1}", "{1}", "{1}!")).format(
                name := chance.pick(names), name.join(blank.frame)) for _ in range(tape.longest))
        if signs := [one for one in self.met(form.parts.get(ITEM, Form()), str) if len(one) == 1]:
            return "".join(chance.pick(signs) for _ in range(
                form.size or chance.between(1, tape.longest))).strip() or "a"
        if not (tape.small or form.size or form.patterns) and (long := phrases.long(form, chance)):
            return long
        if "commas inside" in marks and chance(0.3):
            return f"Lee, {chance.pick(phrases.NAMES)}"
        if "prose" in marks:
            return phrases.prose(form.limits, tape)
        if "sentence" in marks and not form.patterns and not tape.wants(form, "one word"):
            words = f"{phrases.rich(form, tape)} {chance.pick(phrases.WORDS)}".split()
            return " ".join(words[::chance.pick((1, -1))])
        if form.patterns and chance(0.7):
            found = [self._match(form, chance.pick(form.patterns), chance.pick((0, 0, 1)))
                     if chance(0.6) else chance.pick(phrases.WORDS)
                     for _ in range(chance.between(1, 4))]
            gaps = [" ", " ", ", ", *[""] * (r"\b" in form.patterns[0] or "sentence" not in marks)]
            gaps = [""] if "word" in marks else gaps
            found = [chance.pick((one, one, one, one.capitalize(), one.upper()))
                     if "lower case" not in marks else one for one in found]
            return " ".join(chance.pick(gaps).join(found).split())
        if form.parts or form.size or form.limits or not marks.isdisjoint(
            ("sequence", "cased", "isdigit", "isnumeric")
        ) or form.patterns:
            return " ".join(phrases.rich(form, tape).split()) or "a"
        return phrases.plain(form, tape)

    def _joined(self, pieces: Form, readings: list[Form]) -> str:
        found = list(self._dictionary(pieces).values() if pieces.kind == "dict"
                     else self._command(pieces) or self._items(pieces))
        if "csv" in pieces.marks and any(
            one.readings or "commas inside" in one.marks for one in pieces.parts.values()
        ):
            csv.writer(line := io.StringIO(), delimiter=pieces.detail).writerow(found)
            return line.getvalue().removesuffix("\r\n")
        closed = [text for at, text in enumerate(found) if "cut" not in pieces.marks
                  or not pieces.parts.get(at, Form()).readings]  # it may be cut at that sign again
        if any(one.detail in text for text in closed for one in readings if one.detail != " ") or (
            pieces.detail == " " and "" in found
        ):
            raise Unfit
        if pieces.detail == ":" and "".join(found[:1])[-1:].isdigit() or (
            "date" in pieces.marks and pieces.detail == "-"
        ):
            first = "two digits" not in pieces.marks
            found[first:] = [one.zfill(2) if one.isdigit() else one for one in found[first:]]
        at = 0 if "cut from the right" in pieces.marks else len(found) - 1 - len(
            _tail_of(pieces, "".join(found[:1]).lower()))
        part = found[1:] and (pieces.parts.get((COMMAND, found[0].lower(), at)) or pieces.piece(at))
        if part and ("holds its sign" in pieces.marks or "the rest" in part.marks) and not any(
            one.parts or one.words for one in (part, pieces.piece(at) or part)
        ) and (len(found[at]) + self.tape.style) % 2:  # the same text gets it each time
            # `"ERROR" in line` also finds the word that is only in a message.
            sought = [word for one in pieces.parts.values() if "line" in one.marks
                      for word in one.words][:1] * (len(found[at]) > 3)
            found[at] += pieces.detail + [*sought, "Lee" if found[at].istitle() else "pie"][0]
        return pieces.detail.join(found)

    def _command(self, pieces: Form) -> list[str]:
        """Return a first word, and only the words that the code reads after that one."""
        if not pieces.commands or self.tape.is_odd(pieces, "any words"):
            return []
        found = [self.text(pieces.parts[0])]
        word = next((one for one in pieces.commands if one.lower() == found[0].lower()), "")
        is_known = found[0].lower() in map(str.lower, pieces.parts[0].words)  # as `quit` is
        most = 0 if is_known else max(pieces.least - 1 - pieces.tail, *pieces.commands.values())
        each, count = pieces.parts.get((COMMAND, word, ITEM)), pieces.commands.get(word, most)
        count += self.tape.pick((each, "more"), (0, 1, 2)) if each else 0
        for at in range(1, 1 + count):
            part = each if each and at not in pieces.parts else (
                pieces.piece(at) or Form(kind="str", marks={"filled"}))
            part = part if part.parts or part.words else pieces.parts.get((COMMAND, word, at), part)
            if (text := self.text(part)) or "the rest" not in part.marks:  # which may be left out
                found.append(text)
        return found + [self.text(part) for part in _tail_of(pieces, word)]

    def _columns(self, form: Form) -> str:
        """Return a text of which the code reads fixed places, as in `int(text[3:5])`."""
        tape, slices = self.tape, list(form.slices.items())
        lengths = [one for one in form.lengths if one < _WIDEST]
        least = width_of(form)
        if len(lengths) > 1:  # then it has several forms, whose slices lie over each other
            slices = [slices.pop(tape.pick((form, "next"), range(len(slices)))) for _ in slices[:]]
        length = tape.pick((form, "length"), lengths) if lengths[1:] else max([least, *lengths])
        between = [word for word in form.part(ITEM).words if not word.isalnum()]
        form.marks |= set() if form.filler else {"made-up characters"}
        text = [tape.pick((form, "between"), between or [form.filler or "-"])[:1]] * length
        if NUMBER in form.part(ITEM).parts and "iterated" in form.marks:
            text = [tape.pick((form, "digit"), string.digits) for _ in text]
        numbers = [part for _, part in slices if NUMBER in part.parts]
        for at, ((start, end), part) in enumerate(slices):
            if width := len(text[start:end]):
                earlier = tape.made.setdefault((part, "column"), [])
                # The suit stays in a flush, and the rank goes up in a straight.
                way = len(tape.draw((part, "kept"), lambda: range(tape.style // 5 ** at % 5)))
                if earlier and way == 1 and earlier[-1] in part.words[:-1] * (len(part.words) > 5):
                    earlier.append(part.words[part.words.index(earlier[-1]) + 1])
                else:
                    is_kept = not way or way == 2 and tape.sometimes((part, "again"), 0.8)
                    earlier += earlier[-1:] * is_kept or [self._column(part, width)]
                is_open = start >= 0 > (end or -1) and ("closed" in part.marks or not (
                    lengths or form.size) and [part] == numbers)
                text[start:end] = earlier[-1] if is_open else earlier[-1].zfill(width)[-width:]
        return "".join(text)

    def _column(self, part: Form, width: int) -> str:
        ends = sorted(one for one in part.limits if isinstance(one, str) and len(one) == 1)
        if NUMBER in part.parts or part.words:
            return self.text(part)
        if part.examples and not part.limits and not any(one[:2] == "is" for one in part.marks):
            return str(self.tape.pick(part, part.examples))
        alphabet = "".join(map(chr, range(ord(ends[0]), ord(ends[-1]) + 1))) if ends[1:] else (
            string.digits if part.marks & {"isdigit", "isnumeric", "isdecimal"} else
            string.ascii_lowercase if "islower" in part.marks else string.ascii_uppercase)
        return "".join(self.tape.pick((part, "sign"), alphabet) for _ in range(width))
