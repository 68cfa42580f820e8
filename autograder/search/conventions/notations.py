"""Notations and sets of words that every course takes as known, such as DNA or the months."""

import calendar
import re

from ..forms import NUMBER, Form
from ..task.stated import COUNT, count_of, says
from ..values.phrases import NAMES
from .shown import quoted_in

_NAME, _SURNAME = "|".join(NAMES), "Lee|Byron|King|Garcia|Novak"
_ADDRESS = rf"({_NAME.lower()})(\.lee|7|)@(example|uni|mail\.school)\.(com|org|edu)"
_PANGRAM = "[Tt]he quick brown fox jumps over (the|a) [Ll]a[Zz]y dog\\.?"
_FULL_NAME = f"({_NAME})( ({_NAME})||) ({_SURNAME})"
_CIPHERS = "qwertyuiopasdfghjklzxcvbnm|zebrascdfghijklmnopqtuvwxy|mnbvcxzlkjhgfdsapoiuytrewq"
_OCTET = "(0|255|[1-9][0-9]?|1[0-9]{2}|2[0-4][0-9])"
_IP = rf"{_OCTET}(\.{_OCTET}){{3}}"
_FILE_NAME = r"(notes|photo|my\.data|a)\.(txt|jpg|py|html)|README|notes"
_RANK = "[2-9]|10|[JQKA]"
_PATH = r"(home|docs|a)/((lab|a|old)/){0,2}(notes\.txt|photo\.jpg|a\.py)"
_AGAIN = "(?!)"  # makes a choice likelier. It never matches, so matching stays quick
_INFIX = "infix"  # its pattern depends on the code
_TEMPLATE = r"(?<![\w#])[X#]{2,}([- .][X#]{2,})+(?![\w#])"  # as for a telephone number
_OF_DIGITS = "^num|^(code|upc|ean|barcode|digits)$"
_A_CODE = "^(secret|guess|code|pin)$"
_A_SIGN = r"""(?:["'].["']|[^\s,])"""
_OF_THESE_SIGNS = (  # as in "state is nine characters of X, O and _"
    rf"\b(?:(?:NAME (?:is|has)|[Bb]oth (?:are|have)) (?:a string of )?(?:{COUNT} )?(?:of )?"
    rf"(?:the )?(?:characters|letters|signs|symbols)(?: of| from|, each|:)?|NAME(?<=s) of) "
    rf"([A-Z]{{3,}}|(?:{_A_SIGN}(?:, and |, or |, | and | or ))+{_A_SIGN})(?=[,.; ]|$)")
# What the task must say, what the code must look for, and all texts of that kind.
_NOTATIONS = (
    (r"\brna\b", "^(?=.*U)[ACGU ]+$", "[ACGU]{1,12}"),
    (r"\bdna\b|nucleotide|genome|\bstrand", "^[ACGT ]*$", "[ACGT]{1,12}"),
    (r"\b(8|eight)[- ]bits\b.*\b(ascii|text|char)", "base 2$", "(01[01]{6}){1,4}"),
    (r"binary|\bbits?\b|\b0'?s (and|or) 1", "base 2$|^number$|^[01]( 1)?( number)?$",
     "[01]|1[01]{1,7}"),
    (r"binary strings?\b|\b[01]'?s (and|or) [01]'?s\b", "^$", "[01]{1,8}"),
    (r"ternary|\b0'?s, 1'?s,? (and|or) 2", "^([012]( |$))*(number)?$", "[012]|[12][012]{1,5}"),
    (r"#|colou?r", "base 16", "#[0-9A-F]{6}"), ("", "base 16", "[1-9A-F][0-9A-F]{0,3}"),
    ("", "base 8", "[1-7][0-7]{0,3}"),
    ("roman", "I .*V", "M{0,3}(CM|CD|D?C{0,3}|)(XC|XL|L?X{0,3}|)(IX|IV|V?I{1,3}|V|X)"),
    (r"\bip(v4)?\b", r"^\. number$", _IP),
    (r"e-?mail|\w@\w", "@", _ADDRESS),
    (r"chess|\b(knight|bishop|rook)\b", "^(number|ord| |[A-H1-8])+$", "[a-h][1-8]"),
    (r"full.name|initials|first and last|[\"']first last[\"']", "^words$", _FULL_NAME),
    (r"""^card .*["'](10|[2-9JQKA])[SHDC]["']""", "number", f"({_RANK})[SHDC]"),
    (r"\bcards?\b|blackjack", r"^(([JQKA]+|10) )+number$", _RANK),
    ("(string|text|series|sequence) of digits", "^(number)?$", "[0-9]{1,9}"),
    ("digits.*(card|account) number|(card|account) number.*digits", "^$", "[1-9][0-9]{11,15}"),
    (r"^isbn .*isbn.?10", "^(X )?number$", "[0-9]{9}[0-9X]"),
    (r"^isbn .*isbn.?13", "^number$", "97[89][0-9]{10}"),
    (r"^zip( code)? ", "^[0-9 ]*(number)?$", "[0-9]{5}"),
    ("^ssn ", "^-?$", "[1-8][0-9]{2}-[1-9][0-9]-[1-9][0-9]{3}"),
    ("pangram|(every|each) letter of the alphabet|all 26", "", _PANGRAM),
    (r"^(key|alphabet) .*(permutation|shuffled|scrambled|\b26\b)", "", _CIPHERS),
    (r"grades?\b.*\b[A-D][-+]|letter grade", r"^\+ -( [A-F]+)*$", "[A-D]|F|[BCD]\\+|[A-D]-"),
    (r"^(file ?name|path) .*(extension|suffix)", r"^\.?$", _FILE_NAME),
    (r"^path .*[\"']/\w", "^/?$", "(/a|/b|/ab){1,2}|(/a|/b){1,3}"),
    (r"^(file ?)?path .*\b(file|folder|director)", "^/$", _PATH),
    (r"infix|precedence|expression|^expr", r"\) .*\+", _INFIX),
    ("infix|precedence", r"\* \+", _INFIX),
    ("postfix|reverse polish|rpn", r"\+.*number", r"[1-9] [1-9] OP( [1-9]( [1-9] OP)? OP){0,2}"),
)
# Code often names all of these but the last, and leaves that to `else`.
_SHORT = [family.split() for family in (
    "am pm", "yes no", "y n", "on off", "true false", "left right", "up down", "x o",
    "m f", "male female",
    "heads tails", "even odd", "asc desc", "c f", "+ - * /", "n e s w", "north east south west",
    "up down left right", "u d l r", "rock paper scissors", "a c g t", "s m l",
    "add subtract multiply divide", "small medium large", "easy medium hard")]
# Any two of these stand for all.
_LONG = [[one.lower() for one in names if one] for names in (
    calendar.month_name, calendar.month_abbr, calendar.day_name, calendar.day_abbr,
    "spring summer autumn winter".split(), "hearts diamonds clubs spades".split())]


def notation_of(form: Form, about: str, text: str) -> str:
    """Return a pattern for the notation that a text is in, or ""."""
    inside = [one for one in form.walk() if one.kind != "one of"]  # only an example shows those
    sought = sorted({word.upper() for one in inside for word in (*one.words, *one.limits)
                     if isinstance(word, str) and word.strip()}
                    | {one.detail for one in form.readings if one.detail.strip()}
                    | {"@" for one in form.examples if re.fullmatch(r"\S+@\S+", one)})
    clues = " ".join([
        *sought, *["number"] * any(NUMBER in one.parts for one in inside),
        *sorted({mark for one in inside for mark in one.marks if says("^(base |ord$)", mark)}),
    ]) or "words" * bool(form.readings)
    said = f"{form.name.replace('_', ' ')} {text if sought else about or text}"
    pattern = next((pattern for topic, clue, pattern in _NOTATIONS
                    if says(topic, said) and re.search(clue, clues)), "")
    is_digits = clues == "number" and not form.readings and says(_OF_DIGITS, form.name) and any(
        "character" in one.marks and NUMBER in one.parts
        and (one.whole is form or not form.examples) for one in inside)  # else places may count
    if not pattern and is_digits:  # it is read digit by digit
        pattern = "[0-9]|[1-9][0-9]{1,2}|[1-9][0-9]{0,5}|[1-9][0-9]{0,24}"
    signs = "".join(one for one in "+*-" if one in clues)
    pattern = pattern.replace("OP", f"[{signs}]")
    if pattern == _RANK and (0, -1) in form.slices:  # the code cuts the suit off
        pattern = f"({_RANK})[SHDC]"
    if pattern == _FULL_NAME and any("the rest" in one.marks for one in inside):
        return f"{pattern}|({_NAME})( ({_NAME})){{2}} ({_SURNAME})"
    if pattern == _INFIX:
        return _infix(form, clues.split(), said)
    if pattern == _ADDRESS and any(one.detail not in "@." for one in form.readings):
        return ""  # the address is only a part of it
    if pattern == _IP and any(one.limits for one in inside):
        return ""  # the code judges it, so its own limits make better cases
    if pattern.startswith("[ACG") and (codons := [one for one in sought if one[1:]]):
        letters = pattern.partition("{")[0]
        pattern += f"|({'|'.join(codons[:9])}|{letters}{{3}}|{letters}){{2,7}}" * 3
    if pattern.startswith("[ACG") and any(str(word).islower() for one in inside
                                          for word in (*one.words, *one.limits)):
        pattern = pattern.lower()
    size = re.search(rf"{COUNT}[- ](digit|bit)\b", about or text * says(_A_CODE, form.name)) or (
        re.search(rf"(?<!last )(?<!first )(?<!least )(?<!most )(?<!than ){COUNT} digits\b",
                  about * (is_digits or says("^digits$|phone", form.name))))
    if size and not form.readings:
        if pattern.startswith("[01]"):
            pattern = f"[01]{{{count_of(size[1])}}}"
        elif not sought and not pattern:
            pattern = f"[1-9][0-9]{{{count_of(size[1]) - 1}}}"
    if listed := re.search(_OF_THESE_SIGNS.replace("NAME", re.escape(form.name)), text):
        signs = re.sub(r"""["']|, (and |or )?| and | or """, "", listed[2])
        pattern = f"[{re.escape(signs)}]{{{count_of(listed[1]) if listed[1] else '1,9'}}}"
    if not pattern and (template := re.search(_TEMPLATE, about)):
        sign = "[A-Z0-9]" if any(map(str.isalpha, sought)) else "[0-9]"
        pattern = re.sub("[X#]", sign, template[0].replace(".", r"\."))
    if "sliced" in form.marks and form.words[2:] and len({*map(len, form.words)}) == 1 and (
        "find" not in form.marks
    ):
        pattern = f"({'|'.join(map(re.escape, form.words))}){{1,5}}"  # read in blocks, as codons
    return pattern if pattern in (_ADDRESS, _FULL_NAME, _PANGRAM, _FILE_NAME) or all(
        re.fullmatch(pattern, one) for one in form.examples) else ""


def _infix(form: Form, known: list[str], said: str) -> str:
    """Return a pattern for expressions with the signs that the code knows, spaced as shown."""
    shown = " ".join([*form.examples, *(one for one in quoted_in(said) if says(r"\w ?[+*]", one))])
    if says(r"^(postfix|prefix|rpn)|\b(evaluat|of)\w* (an?|the) (\w+ )?(post|pre)fix", said):
        return ""
    gap = " " * (" + " in shown or " * " in shown or any(
        one.detail == " " for one in form.readings))
    operand = "[1-9]" + f"|{_AGAIN}[1-9]|1[0-9]" * bool(
        gap or says(r"\d\d|multi.?digit", shown + said))
    if "number" not in known and not says(r"\d", shown):
        operand = "[A-E]" if shown.isupper() else "[a-e]"
    operand = f"(?:{operand})" + rf"(?:{gap}\^{gap}2||{_AGAIN}|{_AGAIN})" * (
        "^" in known and "[1" in operand)
    signs = "".join(one for one in "+*/-" if one in known or f" {one} " in f"{said} ")
    whole = term = operand
    for most in (1, 2, 3) if ")" in known else (4,):
        whole = f"{term}(?:{gap}[{signs}]{gap}{term}){{1,{most}}}"
        term = rf"(?:{operand}|{_AGAIN}{operand}|\({gap}{whole}{gap}\))"
    return f"{whole}|{_AGAIN}{whole}|{_AGAIN}{whole}|{operand}"


def family_of(words: list[str]) -> list[str]:
    """Return all the words of which the code names some, written as it writes them."""
    known = {word.lower() for word in words}
    found = [family for family in _SHORT if known <= {*family} and len({*family} - known) < 2]
    found += [family for family in _LONG if known <= {*family} and (
        len(known) > 1 or len(words[0]) > 5)]  # "sun" or "may" alone could be anything
    style = str.upper if words[0].isupper() else str.title if words[0].istitle() else str.lower
    return [style(word) for word in min(found, key=len, default=[])]
