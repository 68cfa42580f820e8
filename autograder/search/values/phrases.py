"""Texts with no fixed form, and small changes of a text."""

import re
import string
from collections.abc import Sequence

from ..forms import ITEM, NUMBER, PIECES, Form
from ..tape import Chance, Item, Tape

NAMES = ("Ann", "Bob", "Eve", "Sam", "Maria", "Li", "Peter", "Zoe")
WORDS = ("a", "b", "c", "ab", "cat", "act", "dog", "bee", "noon", "apple", "hello", "you", "sky",
         "banana", "orange", "the", "quiz")
_MORE = tuple("Ada Dan Gus Ida Joe Kim Lea Max Ned Pam Ray Sue Tom Uma Val Wes".split())
_LONGER = {"Ann": "Anna", "Bob": "Bobby", "Eve": "Evelyn", "Sam": "Samir", "Li": "Lisa"}
_LOWER = ("ab", "abc", "abcde", "aeiouxy", "xyz", string.ascii_lowercase)
_UPPER = ("aAbB", "aEiOUbc", "xyzXYZ", "ABC")
_OTHER = ("a1B2", "0129", "ab.,!", "aB1!", "AB01", "abC12")
_BESIDE_LETTERS = ("aZ@[_`{", "a-b;:A")  # the first has the neighbours of the letters in ASCII
_PHRASES = ("{0}", "{1}", "{0} {0}", "a{0}", "{0}a", "a{0}a", "{0}{0}", "a {0} b", "a b {0}",
            "{2}, you", "{0}, {0}.", "a {1}? {0}!", "a{0}b{0}c")
_KINDS_OF_CHARACTER = {"isupper", "islower", "isdigit"}
_MOST_RANKS = 6
_SHORT, _LONGEST_TEXT, _MOST_WORDS = 60, 600, 300
_WILDCARDS = "*.?_"
_BRACKETS = ("()", "[]", "{}", "<>")


def _more(tape: Tape) -> tuple[str, ...]:
    """Return further names, if the case has so many items that the usual ones would run out."""
    return _MORE if tape.longest > len(NAMES) else ()


def plain(form: Form, tape: Tape) -> str:
    """Return a name or a word, for a text that the code does not look into."""
    pool = NAMES + _more(tape) if "person" in form.marks else (
        *WORDS[4:], *map(str.lower, _more(tape)))
    start = tape.style % len(pool) * (not tape.small)
    text = tape.chance.pick([*form.examples[:4], *(pool * 2)[start:start + tape.longest + 1]])
    is_longer = "in words" in form.marks and text in pool[::3] and not tape.small
    if "full name" in form.marks and text in pool:
        return f"{text} {pool[pool.index(text) - 1]}"
    if text in tape.made.get(form, ()) and not tape.small and tape.chance(0.25):
        return _LONGER.get(text, text + "s" * text.islower())  # `in` takes one for the other
    return f"My old {text}" if is_longer else text


def rich(form: Form, tape: Tape) -> str:
    """Return a text for code that searches it, splits it or walks through it."""
    chance, marks = tape.chance, form.marks
    inside = [one for key in (ITEM, PIECES) if key in form.parts for one in form.parts[key].walk()]
    sought = [word for one in (form, *inside) for word in (*one.limits, *one.words)
              if isinstance(word, str) and word.strip() and "headings" not in one.marks]
    shown = "".join(form.examples).replace(" ", "") * ("brackets" in marks)
    own = "".join(dict.fromkeys("".join(word for word in sought if len(word) < 3) + shown))
    if sought and not any(map(str.isalnum, "".join(sought))) and not form.limits and any(
        "startswith" in one.marks for one in inside
    ):  # words such as hashtags
        return " ".join(chance.pick(("{1}{0}", "{1}{0}", "{0}", "{0}", "a{1}{0}")).format(
            chance.pick(WORDS[4:9]), chance.pick(sought)) for _ in range(tape.longest))
    pairs = [pair for pair in _BRACKETS if set(pair) & set(own)]
    alphabets = [*_LOWER, *_UPPER * ("lower case" not in marks),
                 *_OTHER * marks.isdisjoint(("letters", "lower case")),
                 *_BESIDE_LETTERS * ("any letters" in marks and "letters" not in marks),
                 *[own] * 5 * bool(own), *[own + "ab"] * 3 * bool(own)]
    if NUMBER in form.parts.get(ITEM, Form()).parts or marks & {"isdigit", "isnumeric"}:
        alphabets += [string.digits] * len(alphabets)
    uses = {mark for one in (form, *inside) for mark in one.marks}
    kinds, signs = uses & _KINDS_OF_CHARACTER, own or "!?_-" * ("isalnum" in uses)
    lengths = [one for one in form.lengths if one < _SHORT]
    if len(kinds) + bool(kinds and own) > 1 and chance(0.35):
        return _of_each_kind(signs, form.size, lengths, chance)
    alphabet = own if "alphabet" in marks and own else alphabets[tape.style % len(alphabets)]
    sizes = [size + step for size in lengths for step in (-1, 0, 1, 2)]
    length = form.size or (chance.pick(sizes) if sizes and chance(0.6) else chance.between(
        1, tape.longest))
    letters = "".join(chance.pick(alphabet) for _ in range(max(1, length, form.least)))
    if pairs and not form.size and chance(0.7):
        has_groups = "brackets" in marks and " " in "".join(form.examples)
        return " ".join(_nested(pairs, chance, tape.longest)
                        for _ in range(chance.between(1, 3) if has_groups else 1))
    if form.size or "brackets" in marks or "alphabet" in marks and not pairs:
        return letters
    if "frequencies" in marks and "word" not in marks and chance(0.4):
        is_of_words = PIECES in form.parts or "line" in marks or bool(form.patterns)
        return (" " * is_of_words).join(without_ties(
            chance.shuffled(WORDS[4:] if is_of_words else "abcdeo"), tape))
    if sought and not marks.isdisjoint(("startswith", "endswith")) and chance(0.6):
        return _at_an_end(sought, form, chance)
    mirrored = letters[:4] + letters[:4][::-1][chance.between(0, 1):]
    more = [*map(str.lower, _more(tape))]
    more += [near for one in inside for other in one.met for word in tape.made.get(other, ())[-3:]
             if isinstance(word, str) and word.isalpha() for near in (word, word, f"{word}s") * 2]
    words = [chance.pick([*WORDS[:chance.pick((3, 99))], *more, *more, *sought[:9], letters])
             for _ in range(chance.between(1, max(1, tape.longest - 1)))]
    choices = [letters] * 4 + [words[0], mirrored, edited(mirrored, chance)]
    if "isalnum" in uses or "any letters" in marks:
        choices += [mirrored[:1] + chance.pick(":;'-") + mirrored[1:]] * (
            marks.isdisjoint(("letters", "word")))  # it mirrors only without that sign
    if tape.longest > 5 and "word" not in marks and PIECES not in form.parts:
        choices += [letters[0] * chance.between(10, 12) + letters[1:3]] * 2  # a count of two digits
    if "word" not in marks:
        sentence = " ".join(words)
        choices += [sentence] * (12 if PIECES in form.parts else 2)
        if any(" " in (*one.limits, *one.words) for one in (form, *inside)):
            choices += [f"{mirrored[:1]} {mirrored[1:]}"] * 2  # it mirrors only without the space
        if marks.isdisjoint(("letters", "lower case")):
            choices.append(sentence.capitalize() + chance.pick(".!?"))
        if sought:
            word = chance.pick(sought)
            choices += [chance.pick(_PHRASES).format(word, word.upper(), word.capitalize())] * 4
    if "lower case" not in marks:
        choices += [chance.pick(choices).title(), chance.pick(choices).upper()][:1 + chance(0.3)]
    for earlier in [*tape.made.get(str, ())[-1:], *chance.shuffled(form.examples)[:1]]:
        if earlier:
            at = chance.between(0, len(earlier) - 1)
            mixed = "".join(chance.shuffled(earlier))
            choices += [earlier[at:at + 2], earlier[at:] + earlier[:at], earlier[::-1], mixed,
                        edited(earlier, chance, alphabet), edited(mixed, chance),
                        earlier[:at] + chance.pick(earlier) + earlier[at + 1:]] * 2
            choices += [earlier[:at + 1], earlier + letters[0]] * 4 * ("in a method" in marks)
            choices += [start + sign + end for sign in own if sign in _WILDCARDS for start, end in (
                (earlier[:at], earlier[at + 1:]), (earlier[:at], ""), ("", earlier[at:]))] * 3
    text = chance.pick(choices)
    return text.lower() if "lower case" in marks else text


def long(form: Form, chance: Chance) -> str:
    """Often return a text at one of the code's large limits, as of 280 signs or of 100 words."""
    pieces = form.parts.get(PIECES, Form())
    spans = [(form, _SHORT, _LONGEST_TEXT), *[(pieces, 8, _MOST_WORDS)] * (pieces.detail == " ")]
    limits = [(one * times, part is pieces) for part, least, most in spans
              for one in part.lengths for times in (1, 1, 2)
              if least <= one and one * times <= most]
    if not limits or not chance(0.3):
        return ""
    size, are_words = chance.pick(limits)
    size += chance.pick((-1, 0, 0, 1, 1, chance.between(2, 9)))
    text = ("" if "word" in form.marks else " ").join(chance.pick(WORDS[4:9]) for _ in range(size))
    return text if are_words else text[:size].rstrip().ljust(size, "s")


def _of_each_kind(signs: str, size: int, lengths: list[int], chance: Chance) -> str:
    """Return a text with each kind of character that a password may need, or with all but one."""
    kinds = ["abcdefgz", "ABZ", "0179", *[signs] * bool(signs)]
    if chance(0.5):
        kinds.remove(chance.pick(kinds))
    length = size or max(1, chance.pick(lengths or [6]) + chance.pick((-1, 0, 0, 1, 3)))
    return "".join(chance.shuffled(map(chance.pick, [*kinds, *kinds[:1] * length][:length])))


def without_ties(items: Sequence[Item], tape: Tape) -> list[Item]:
    """Repeat some items so that no two come equally often, which chance seldom does."""
    different = [*dict.fromkeys(items)][:min(tape.longest, _MOST_RANKS)]
    return tape.chance.shuffled([one for at, one in enumerate(different, 1) for _ in range(at)])


def _at_an_end(sought: list[str], form: Form, chance: Chance) -> str:
    """Return a word with a sought beginning or ending, or with that only nearly or elsewhere."""
    word, other, end = chance.pick(WORDS[4:]), chance.pick(sought), chance.pick(sought)
    end = chance.pick((end, end, end, end.upper(), end.title()) if "cased" in form.marks else [end])
    gap = " " * (len(end) > 2 and end.isalpha() and "word" not in form.marks and chance(0.6))
    way = 1 if "endswith" in form.marks and ("startswith" not in form.marks or chance(0.5)) else -1
    return gap.join(chance.pick((
        *[(word, end)] * 6, (word, other, end), (word, end, chance.pick(WORDS)),
        (word, end[1:] if way == 1 else end[:-1]),
    ))[::way])


def prose(marks: list[str], tape: Tape) -> str:
    """Return words with only these punctuation marks. What to do with others is left open."""
    chance = tape.chance
    words = [chance.pick(WORDS[4:5 + tape.longest]) for _ in range(chance.between(1, tape.longest))]
    text = ""
    for word in words:
        sign = chance.pick(marks) * chance(0.35)
        text += chance.pick((word, word, word, word.capitalize())) + (
            "'s " if sign == "'" else sign if sign in ("-", "_") else f"{sign} ")
    return text.rstrip(" -_")


def is_prose(text: str, marks: list[str]) -> bool:
    """Say whether a text has only words and these marks, each where a writer would put it."""
    return {*re.sub("[A-Za-z ]", "", text)} <= {*marks} and bool(
        re.fullmatch(r"[A-Za-z]+(([.,;:!?]? |[-_'])[A-Za-z]+)*[.,;:!?]?", text))


def _nested(pairs: Sequence[Sequence[str]], chance: Chance, longest: int) -> str:
    """Return brackets or tags that pair up, or that nearly do."""
    signs: list[str] = []
    for _ in range(chance.between(1, min(4, longest))):
        at = chance.between(0, len(signs))
        signs[at:at] = chance.pick(pairs)
    every = [*dict.fromkeys(sign for pair in pairs for sign in pair)]
    codes = "".join(chr(every.index(one)) for one in signs)
    if chance(0.5):
        codes = edited(codes, chance, "".join(map(chr, range(len(every)))))
    return "".join(every[ord(one)] for one in codes)


def tagged(tags: list[str], tape: Tape) -> str:
    """Return some HTML with these tags."""
    text = _nested([(f"<{one}>", f"</{one}>") for one in tags], tape.chance, tape.longest)
    return text.replace("></", ">hi</", tape.chance.between(0, 2))


def has_only_brackets(text: str) -> bool:
    """Say whether a text has nothing but brackets and spaces."""
    return {*text} <= {*"".join(_BRACKETS), " "}


def is_balanced(text: str) -> bool:
    """Say whether each word of a text consists of brackets that pair up."""
    while text != (text := re.sub("|".join(map(re.escape, _BRACKETS)), "", text)):
        pass
    return not text.strip()


def respaced(text: str, tape: Tape, form: Form) -> str:
    """Return a text with runs of spaces between its words, and at its ends."""
    signs = " " + "\t" * ("tabs" in form.marks) + "\n" * ("newlines" in form.marks)

    def run(*lengths: int) -> str:
        sign = tape.pick((form, "sign"), signs) if signs[1:] else " "
        return sign * tape.pick((form, "spaces"), lengths)

    inner = re.sub(" ", lambda _: run(1, 1, 2, 3, 4), text)
    return run(0, 0, 0, 1, 2, 3) + inner + run(0, 0, 0, 1, 2, 3)


def edited(text: str, chance: Chance, alphabet: str = "") -> str:
    """Return a text with one character more, fewer, changed or moved."""
    at, new = chance.between(0, len(text)), chance.pick(alphabet or text.replace(" ", "") or "a")
    return chance.pick((
        text[:at] + new + text[at:], text[:at] + new + text[at + 1:], text + new,
        text[:at] + text[at + 1:], text[:at] + text[at:at + 2][::-1] + text[at + 2:]))


def outline(text: str) -> str:
    """Return the form of a text: "12:30 PM" gives "9:9 a"."""
    return re.sub("[A-Za-z]+", "a", re.sub("[0-9]+", "9", text))


def like(form: Form, chance: Chance) -> str:
    """Return a text of the examples' form: other numbers, and their own words in new company."""
    rows = [re.findall("[0-9]+|[^0-9]+", one) for one in form.examples]
    row = chance.pick(rows)
    for at, part in enumerate(row[:]):
        seen = [one[at] for one in rows if len(one) == len(row) and
                one[at].isdigit() == part.isdigit()]
        row[at] = chance.pick(seen)
        if part.isdigit() and chance(0.7):  # between numbers that are known to be allowed
            numbers = list(map(int, seen))
            low = min(*numbers, 10 ** (len(str(int(part) - 1)) - 1) if part[2:] else 1)
            number = chance.between(low, max(*numbers, 12 * ("any letters" in form.marks)) or 9)
            beside = "".join(row[:at])[-1:] + "".join(row[at + 1:])[:1]
            is_padded = part[0] == "0" or all(len(one) == len(part) for one in seen) and bool(
                beside.strip(" ,;")) and all(one[1:] for one in row[at:] if one.isdigit()) and not (
                len(part) < 3 and beside.isalpha() and not form.lengths)  # as the seat "12B"
            row[at] = str(number).zfill(len(part) * is_padded)
    if re.fullmatch(r"(\d+[a-z]){2,}|([a-z]\d+){2,}", "".join(row)):  # runs, of which any number
        row = (row * 2)[:2 * chance.between(1, 4)]
    text = "".join(row)
    return _other_letters(text, form, chance) if "any letters" in form.marks else text


def _other_letters(text: str, form: Form, chance: Chance) -> str:
    """Change the letters of a text for code that only asks what kind each is."""
    sought = {word for one in form.walk() for word in (*one.words, *one.limits)}
    has_range = len(form.lengths) > 1

    def other(found: re.Match[str]) -> str:
        if found[0] in sought or chance(0.2):
            return found[0]
        if found[0].isdigit():
            others = (found[0][:1], found[0] + "7", "") * has_range
            return chance.pick((*[found[0]] * 4, *others))
        if found[0].isupper() or not text.isalpha():
            count = max(1, len(found[0]) + chance.pick((-1, 0, 0, 0, 0, 0, 1, 1, 2)) * has_range)
            letters = "".join(chance.pick("abcxyz") for _ in range(count))
            return letters.upper() if found[0].isupper() else letters
        return chance.pick(WORDS[4:]) if not found.start() else "".join(
            chance.pick(WORDS[4:]).capitalize() for _ in range(chance.between(0, 2)))

    return re.sub("[A-Z]?[a-z]+|[A-Z]+|[0-9]+", other, text)
