"""The phrases that limit an input, each with its test in Python: "at most 9" is `n <= 9`."""

import re
import string
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ..task.stated import COUNT, count_of, says

QUOTED = r"""(?<!\w)(?:"[^"]*"|'[^']*')"""
_COUNT = COUNT.replace("(", "(?:")
_NUMBER = rf"(?:(?<![\w-])-?\d+(?:\.\d+)?|\bzero|\bone|{_COUNT})\b(?!-[a-z])"
PLAIN = rf"(?:{QUOTED}|{_NUMBER}|(?-i:\b[A-Z][A-Z_]*\b))"
_END = r"(?= and\b| but\b| inclusive| \(| in it|[,)]|$)"
_TERM = rf"(?:{PLAIN}|len\(\w+\)|\w+{_END})"
_MORE = "(?:greater|larger|bigger|higher|more|later) than"
_LESS = "(?:less|smaller|lower|fewer|earlier) than"
_SIGNS = {rf"{_MORE} or equal to|at least(?: as (?:big|large) as)?|minimum(?: of| is)?": ">=",
          rf"{_LESS} or equal to|at most": "<=", rf"{_MORE}|above|exceeds?": ">",
          rf"{_LESS}|below": "<", "equal to|exactly": "=="}
_OPPOSITES = {">=": "<", "<=": ">", ">": "<=", "<": ">=", "==": "!="}
_OR_MORE = r"or (?:more|greater|larger|higher|longer)"
# Some numbers of each kind to choose from, and a test that a number is not of that kind.
_WELL_KNOWN = {
    "prime": ((2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 53, 97, 101),
              "{0} < 2 or any({0} % one == 0 for one in range(2, min({0}, 1000)))"),
    "perfect square": (tuple(root * root for root in range(1, 16)),
                       "round(abs({0}) ** 0.5) ** 2 != {0}"),
    "powers? of (?:two|2)": (tuple(2**power for power in range(11)), "{0} & ({0} - 1) != 0")}
_CHARACTERS = {
    r"(?:upper[- ]?case|capital) letter|capital": string.ascii_uppercase,
    r"lower[- ]?case (?:alphabetic |english )?letter": string.ascii_lowercase,
    "letter|alphabetic(?:al)? character": string.ascii_letters, "digit|0-9": string.digits,
    "vowel": "aeiouAEIOU", "space": " ", "comma": ",", "period|dot": ".", "apostrophe": "'",
    "question mark": "?", "exclamation (?:mark|point)": "!", "hyphen": "-", "@": "@",
    "punctuation(?: mark)?": ".,!?;:'-", "0'?": "0", "1'?": "1"}
_SIGN = rf"(?:(?:{'|'.join(_CHARACTERS)})s?(?: a-z| 0-9)?(?!\w)|{QUOTED}|(?-i:[A-Z]\b))"
_ALPHABET = rf"(?:the )?(?:characters |letters )?(?P<noun>{_SIGN}(?:(?:,? and|,? or|,) {_SIGN})*)"
_SORTS = {"even": "% 2 == 0", "odd": "% 2 == 1", "positive": "> 0", "negative": "< 0"}
ANY_ITEM = "(?:number|integer|int|value|element|item|entrie|entry|string)s?"
_NOUN = r"(?!(?:and|but|or|for|of|in|with|between|per|that|which|to|before|inclusive)\b)[a-z]+"
_DISTINCT = "(?:distinct|different|unique)"
_HAS = r"(?:has|have|having|contains?|containing|holds?|includes?|with)"
_MADE_OF = rf"(?:{_HAS}|(?:consists?|consisting|made(?: up)?|composed)(?: of)?)"
_ONLY = r"(?:only|solely|entirely|nothing but|just)"
Test = str | Callable[..., str]
SIZED, _ANY = "str list dict", "number str list dict"


class Phrase(NamedTuple):
    """In a test, {0} is the subject and {1} the first group. `denial` is that of "not ...".

    One that `is_adjective` can hardly mean anything but a limit, wherever it stands.
    """

    kinds: str
    words: str
    test: Test
    denial: Test = ""
    is_adjective: bool = False


def _alphabet(words: str) -> str:
    """Return the characters of "letters, spaces and commas", or "" if one kind is unknown."""
    return "".join(next((signs for noun, signs in _CHARACTERS.items()
                         if re.match(rf"(?i)(?:{noun})s?(?!\w)", one)), one.strip("\"'"))
                   for one in re.findall(f"(?i){_SIGN}", words)
                   ) * bool(re.fullmatch(f"(?i){_ALPHABET}", words))


def _counting(sign: str) -> Callable[..., str]:
    """Return the test for "at least two digits", "exactly one comma" and their like."""
    def test(it: str, kind: str, count: str, noun: str) -> str:
        sort = re.match(rf"({'|'.join(_SORTS)}) {ANY_ITEM}", noun)
        sought = re.match(rf"occurrences? of (\w+|{QUOTED})|({QUOTED})|(zero)e?s?\b", noun)
        signs = re.match(_SIGN, noun)
        if kind == "number":
            counted = f"len(str(abs({it})))" if says(r"^digits?\b", noun) else it * (it != "item")
        elif sought:
            counted = f"{it}.count({next(filter(None, sought.groups())).replace('zero', '0')})"
        elif sort or kind == "str" and signs and not says(r"^\w+ long", noun):
            among = _SORTS[sort[1]] if sort else f"in {_alphabet(signs[0] if signs else '')!r}"
            counted = f"sum(one {among} for one in {it})"
        elif kind == "str":
            counted = f"len({it}.split())" if says(r"^words?\b", noun) else f"len({it})" * says(
               r"^(char|letter|digit)", noun)
        elif says(f"^{_DISTINCT} ", noun):
            counted = f"len(set({it}))"
        else:  # "exactly one peak" says nothing of the length
            is_many = count.isdigit() and int(count) > 2 and says(r"^(?!rows|col)\w+s$", noun)
            counted = f"len({it})" * bool(
                sign[0] == ">" or is_many or count != "0" and re.fullmatch(ANY_ITEM, noun))
        return f"{counted} {sign} {count}" * bool(counted)

    return test


def _within(is_allowed: bool) -> Callable[..., str]:
    return lambda it, kind, words: (
        f"all(one {'in' if is_allowed else 'not in'} {_alphabet(words)!r} for one in {it})")


def distinct(it: str, kind: str) -> str:
    """Return the test that no two items are equal."""
    return f"len(set({it}{'.values()' * (kind == 'dict')})) == len({it})"


def _choices(sign: str) -> Callable[..., str]:
    def test(it: str, kind: str, words: str) -> str:
        choices = [in_digits(one) for one in re.findall(PLAIN, words)]
        fits = kind != "number" or not any(one[0] in "\"'" for one in choices)
        return f"{it} {sign} ({', '.join(choices)},)" * fits

    return test


@cache
def phrases() -> list[tuple[re.Pattern[str], Phrase]]:
    """Return all that is understood. Of those that begin at the same word, the first counts."""
    noun = (rf"(?P<noun>occurrences? of \S+|{QUOTED}|@|{_NOUN}(?: {_NOUN})?)"
            r"(?! ?(?:[a-z]+ )?(?:between|per|after|(?:\w+ )?each)\b)")
    table = [
        Phrase(SIZED, "non-?empty", "len({0}) >= 1", "", True),
        Phrase(SIZED, "empty", "", "len({0}) >= 1", True),
        *(Phrase("str list", rf"{word}[- ](?:length|number of)|length is {word}",
                 f"len({{0}}) {_SORTS[word]}", f"len({{0}}) {_SORTS[other]}", True)
          for word, other in (("odd", "even"), ("even", "odd"))),
        Phrase("str", rf"({_COUNT})-(?:letter|character)", "len({0}) == {1}", "", True),
        Phrase("str", rf"({_COUNT})-digit", "len({0}) == {1} and {0}.isdigit()", "", True),
        Phrase("number", rf"({_COUNT})-digit", "10 ** ({1} - 1) <= {0} < 10 ** {1}", "", True),
        Phrase("str", "first(?: name)? and(?: a)? (?:last name|surname)|.first last.",
               "len({0}.split()) == 2", "", True),
        Phrase("str", "single (?:letter|character)", "len({0}) == 1", "", True),
        Phrase("str", f"one (?:letter|character){_END}", "len({0}) == 1"),
        Phrase(_ANY, rf"(?:occurs?|appears?) at least (\w+) times in ({_TERM})",
               "{2}.count({0}) >= {1}"),
        Phrase("list dict", f"{_DISTINCT}(?! length)|(?:appears?|occurs?) only once",
               distinct, "", True),
        Phrase("list str", r"(?:duplicate|repeat)(?:s|ed)?", "", distinct, True),
        Phrase("list dict", "ties?|tied", "", distinct, True),
        *(phrase for words, sign in _SIGNS.items() for phrase in (
            Phrase("str list", rf"(?:{words}) (?:of )?length(?: of| is)? ({_TERM})",
                   f"len({{0}}) {sign} {{1}}", "", sign == ">="),
            Phrase("str list", rf"length(?: of| is| will be| must be)? (?:{words}) ({_TERM})",
                   f"len({{0}}) {sign} {{1}}", "", sign == ">="),
            *(Phrase(_ANY, rf"(?:{_HAS} )?(?:{words}) ({_NUMBER}|\w+(?= \w+s\b)) {such}{noun}",
                     _counting(sign), _counting(_OPPOSITES[sign]), bool(such) and sign[0] != "<")
              for such in (rf"(?!{_SIGN}|occur|{_DISTINCT}|{'|'.join(_SORTS)})", "")),
            Phrase("number", rf"(?:{words}) ({_TERM})(?! {_NOUN})", f"{{0}} {sign} {{1}}",
                   f"{{0}} {_OPPOSITES[sign]} {{1}}", sign[0] == ">"))),
        Phrase("list", rf"at least ({_NUMBER})(?= {_DISTINCT})", "len({0}) >= {1}", "", True),
        Phrase(SIZED, rf"({_NUMBER}) {_OR_MORE} {noun}", _counting(">="), "", True),
        Phrase("number", rf"({_NUMBER}) {_OR_MORE}(?! digit)", "{0} >= {1}", "", True),
        Phrase("str list", rf"length(?: of| is)? ({_NUMBER}) {_OR_MORE}", "len({0}) >= {1}", "",
               True),
        Phrase("str list", rf"(?<!maximum )(?<!max )(?<!up to )(?:length(?: of| is)?|(?:list|tuple)"
               rf"s? of) ({_COUNT})\b(?! (?:to|and|by|at)\b|[-'x])", "len({0}) == {1}", "", True),
        Phrase("list", rf"{_HAS} (?:the )?({_COUNT}) (?!or|rows|col)\w+s\b"
               r"(?! each| of| for| that| which| with)", "len({0}) == {1}", "", True),
        *(Phrase("list", rf"for (?:each|every) {period}\b(?! (?:of (?!(?:the|a) year)|in|that))",
                 f"len({{0}}) == {size}", "", True)
          for period, size in (("month", 12), ("day of the week", 7))),
        *(Phrase("str list", rf"{word} than ({_TERM})", f"len({{0}}) {sign} {{1}}",
                 f"len({{0}}) {_OPPOSITES[sign]} {{1}}", sign == ">")
          for word, sign in (("longer", ">"), ("shorter", "<"))),
        Phrase("number", "non-?negative|(?:positive or (?:zero|0)|(?:zero|0) or positive)",
               "{0} >= 0", "", True),
        Phrase("number", "positive|natural", "{0} > 0", "", True),
        Phrase("number", "negative or (?:zero|0)|(?:zero|0) or negative", "{0} <= 0", "{0} > 0"),
        Phrase("number", "negatives?", "", "{0} >= 0", True),
        Phrase("number", "negative", "{0} < 0"),
        Phrase("number", "non-?zero", "{0} != 0", "", True),
        Phrase("number", r"zeroe?s?|0(?!\.\d|-| to\b)", "", "{0} != 0", True),
        Phrase("number", "odd", "{0} % 2 == 1", "{0} % 2 == 0", True),
        Phrase("number", r"even(?! (?:if|though|when|an?|the|for|with|in)\b)", "{0} % 2 == 0",
               "{0} % 2 == 1", True),
        *(Phrase("number", f"(?:{words})s?", f"{{0}} in {numbers}", is_not)
          for words, (numbers, is_not) in _WELL_KNOWN.items()),
        Phrase("number", rf"(?:divisible by|multiples? of) ({_TERM})", "{0} % {1} == 0",
               "{0} % {1} != 0"),
        *(Phrase("number", words, "{1} <= {0} <= {2}") for words in (
            rf"between ({PLAIN}|\w+) and ({_TERM})", r"in(?: the range)? \[(\S+), (\S+)\]",
            rf"(?:from|in(?: the range)?) ({PLAIN}|\w+)(?: to | ?\.\. ?)({_TERM})")),
        Phrase("number str", rf"(?:(?:one of|either):? [\[({{]?|{{(?=[\"']))"
               rf"(?P<noun>{PLAIN}(?:,? (?:or |and )?{PLAIN})+)", _choices("in"),
               _choices("not in")),
        Phrase("number str", r"(?:(?:occurs?|appears?|exists?|present|found|somewhere|at least "
               r"once) )*(?:in|on|(?:key|element|item|member) (?:in|of)|one of the \w+ (?:in|of)) "
               rf"(\w+){_END}", "{0} in {1}", "{0} not in {1}"),
        Phrase("str", rf"(?:start|begin)s? with (?:an? )?({_TERM})", "{0}.startswith({1})"),
        Phrase("str", rf"ends? with (?:an? )?({_TERM})", "{0}.endswith({1})"),
        *(Phrase("str", words, _within(True)) for words in (
            rf"(?:{_ONLY} {_MADE_OF}|(?:{_MADE_OF} )?{_ONLY}(?: of)?) {_ALPHABET}",
            f"{_ALPHABET} only",
            rf"(?:(?:consists?|made(?: up)?|composed) of )?(?<!has )(?<!contains ){_ALPHABET}"
            r"(?<=s)(?=,? and (?:that|the) | ?[:(]|$)")),
        Phrase("str", rf"(?:(?<=string of )|(?<=text of )){_ALPHABET}(?=,? (?:that|which)| ?\(|$)",
               _within(True), "", True),
        Phrase("str", r"lower[- ]?case", "{0} == {0}.lower()", "", True),
        Phrase("str", r"upper[- ]?case|capital(?:s| letters?)", "{0} == {0}.upper()",
               "{0} == {0}.lower()", True),
        Phrase("str list", rf"{_HAS} (one|an?|any) {noun}", _counting(">="), _counting("<")),
        Phrase("str", f"(?:{_HAS} )?{_ALPHABET}", "", _within(False)),
        Phrase("number str", rf"({_TERM}){_END}", "", "{0} != {1}"),
    ]
    return [(re.compile(rf"(?i)(?:{one.words})(?![\w-]| or\b)"), one) for one in table]


def in_digits(term: str) -> str:
    """Return a number that is spelt out as Python writes it. Other terms stay."""
    small = {"zero": 0, "one": 1, "a": 1, "an": 1, "any": 1}.get(term)
    return str(count_of(term) if re.fullmatch(COUNT, term) else term if small is None else small)
