"""Writes what a docstring says of an input as Python: "n is never above 9" becomes `n <= 9`.

A statement is a subject and what is said of it. Words that are not understood give no test.
"""

import re
import string
from collections.abc import Iterator
from itertools import combinations

from ..task.stated import COUNT, count_of, says

QUOTED = r"""(?<!\w)(?:"[^"]*"|'[^']*')"""
_NOUNS = {"list|tuple": "list|array|tuple", "str": "string|text", "dict": "dictionary",
          "int|float": "number|integer"}
_ORDINALS = ("first", "second", "third")
_NUMBER = rf"(?:(?<![\w-])-?\d+(?:\.\d+)?\b|\bzero\b|\bone\b|{COUNT.replace('(', '(?:')}\b)"
_PLAIN = rf"(?:{QUOTED}|{_NUMBER}|\b[A-Z][A-Z_]*\b)"
_END = r"(?= and\b| but\b| inclusive| \(| in it|[,)]|$)"
_DENIED = r"\b(never|not|no|cannot)\b"
_A_TYPE = (r"(?:an? )?(?:(?:non-?\w+|positive|whole) )*(?:int|integer|number|float|str|string|list)"
           r"\b(?P<items> of (?:int|integer|number|float)s?\b)?,?(?: that| which)?")
_VERBS = (r"((?: (?:must|will|should|does|do|cannot|is|are|be|always|never|not|both|all|also"
          r"|strictly|guaranteed to|no(?= \w+ than))\b)*) ")
_MORE, _LESS = "(?:greater|larger|bigger|higher|more) than", "(?:less|smaller|lower|fewer) than"
_SIGNS = {rf"{_MORE} or equal to|at least(?: as (?:big|large) as)?": ">=",
          rf"{_LESS} or equal to|at most": "<=", rf"{_MORE}|above|exceeds?": ">",
          rf"{_LESS}|below": "<", "equal to|exactly": "=="}
# Some numbers of each kind to choose from, and a test that a number is not of that kind.
_WELL_KNOWN = {
    "prime": ((2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 53, 97, 101),
              "{0} < 2 or any({0} % one == 0 for one in range(2, min({0}, 1000)))"),
    "perfect square": (tuple(root * root for root in range(1, 16)),
                       "round(abs({0}) ** 0.5) ** 2 != {0}"),
    "power of (?:two|2)": (tuple(2**power for power in range(11)), "{0} & ({0} - 1) != 0")}
_SUCH = rf"{_NUMBER}-digit|prime"
_OPPOSITES = {">=": "<", "<=": ">", ">": "<=", "<": ">=", "==": "!=", "in": "not in"}
_CHARACTERS = {
    r"(?:upper[- ]?case|capital) letter": string.ascii_uppercase,
    r"lower[- ]?case (?:alphabetic )?letter": string.ascii_lowercase,
    "letter|alphabetic(?:al)? character": string.ascii_letters, "digit": string.digits,
    "vowel": "aeiouAEIOU", "space": " ", "comma": ",", "period": ".", "apostrophe": "'",
    "question mark": "?", "exclamation (?:mark|point)": "!", "hyphen": "-",
    "punctuation(?: mark)?": ".,!?;:'-", "0'?": "0", "1'?": "1"}
_SORTS = {"even": "% 2 == 0", "odd": "% 2 == 1", "positive": "> 0", "negative": "< 0"}
_DISTINCT = "(?:distinct|different|unique|(?:appears?|occurs?) only once)"
_ITEM = "(?:number|integer|int|value|element|item|entrie|string)s?"


def assumed_in(clause: str, kinds: dict[str, str]) -> Iterator[str]:
    """Yield a test for each statement. `kinds` has the inputs' types, by name."""
    reader = _Reader(kinds)
    clause = reader.with_names(clause)
    yield from reader.ties(clause)
    for loop in re.finditer(rf"(\S+) (?:holds |is true )?for (?:each|every|all) (?:\w+ )?(\w+) "
                            rf"in ({reader.name})", clause):
        yield loop.expand(r"all(\1 for \2 in \3)")
    yield from reader.statements(clause)


def stated_in(sentence: str, kinds: dict[str, str]) -> Iterator[str]:
    """Yield the tests of a sentence that describes an input by name, as "k: at most 9" does."""
    reader = _Reader(kinds)
    for found in re.finditer(rf"\b({_SUCH}|distinct) (?:int\w*|numbers?) "
                             rf"({reader.name}(?: and {reader.name})?)", sentence):
        yield from reader.statements(found.expand(r"\2 is \1"))
    if entry := re.match(rf"(?::param |[A-Z]\w+: )?({reader.name})(?: \(\w+\))? ?: (.*)", sentence):
        for words in [entry[2]] if says("one of|^{", entry[2]) else entry[2].split(", "):
            words = re.sub(r"(?<![\w'\"])[A-Z](?=[a-z]+ )", lambda it: it[0].lower(), words)
            yield from reader.statements(f"{entry[1]} {words}")
    elif start := re.match(rf"(?:Note(?::| that) )?(?={reader.name}(?! can| may))", sentence):
        yield from reader.statements(sentence[start.end():])


def _value(term: str) -> str:
    small = {"zero": 0, "one": 1}.get(term)
    return str(count_of(term) if re.fullmatch(COUNT, term) else term if small is None else small)


def _alphabet(words: str) -> str:
    """Return the characters of "letters, spaces and commas", or "" if one kind is unknown."""
    found = [next((signs for noun, signs in _CHARACTERS.items()
                   if re.fullmatch(f"(?:{noun})s?", one)), "") if one[0] not in "\"'" else one[1:-1]
             for one in re.findall(rf"{QUOTED}|[^, ][^,]*", re.sub(r",? (and|or) ", ", ", words))]
    return "".join(found) * all(found)


class _Reader:
    def __init__(self, kinds: dict[str, str]) -> None:
        self._kinds = kinds
        self.name = name = rf"\b(?:{'|'.join(kinds)})\b"
        self._term = term = rf"(?:len\({name}\)|{name}|{_PLAIN})"
        self.subject = re.compile(
            rf"\b(?P<each>every|each|all|none|the(?= \w+s (?:in|of) {name}))(?: of)?(?: the)? "
            rf"(?:\w+ (?:in|of) (?P<whole>{name})|(?!{name} (?:and|,))\w+)"
            rf"|(?P<terms>{term}(?:, {name})*(?:,? and {name})?)")

    def _of(self, kinds: str) -> list[str]:
        return [name for name, kind in self._kinds.items() if kind in kinds.split("|")]

    def with_names(self, clause: str) -> str:
        """Put the inputs' names in place of "the list", "the second number" and "there is"."""
        for kinds, nouns in _NOUNS.items():
            names = self._of(kinds)
            clause = re.sub(rf"\bthe (?:{nouns}) (?={self.name})", "", clause)
            for word, name in zip(_ORDINALS, names if names[1:] else ()):
                clause = re.sub(rf"\bthe {word} (?:{nouns})\b", name, clause)
            one = (rf"\b(?:the|(?<!is )(?<!be )an?) (?:input |given )?(?:{nouns})\b"
                   r"(?: of \w+s\b| parameter)?(?! of)")
            several = rf"\b(?:both|the two|(?:the|all) three) (?:{nouns})s\b"
            if names:
                clause = re.sub(several if names[1:] else one, ", ".join(names), clause)
        clause = re.sub(rf"\bthe (?:length|size) of ({self.name})", r"len(\1)", clause)
        clause = re.sub(rf"\bthe only characters in ({self.name})(?: will be| are)", r"\1 has only",
                        clause)
        there, wholes = r"\bthere(?: will)?(?: always)? (?:is|are|be) ", self._of("list|tuple|str")
        clause = re.sub(rf"{there}([^,]*) in ({self.name})", r"\2 has \1", clause)
        return re.sub(there, f"{wholes[0]} has ", clause) if len(wholes) == 1 else clause

    def ties(self, clause: str) -> Iterator[str]:
        """With no tie, a collection has no equal values, or else two numbers differ."""
        if says(r"\b(no|not|never)( \w+){0,3} ties?\b", clause):
            wholes, numbers = self._of("list|dict"), self._of("int|float")
            yield from map(self._distinct, wholes)
            yield from [" != ".join(numbers)] * (len(numbers) == 2 and not wholes)

    def _items(self, whole: str) -> str:
        return whole + ".values()" * (self._kinds.get(whole) == "dict")

    def _distinct(self, whole: str) -> str:
        return f"len(set({self._items(whole)})) == len({whole})"

    def statements(self, clause: str) -> Iterator[str]:
        """Yield the tests for all that is said of each subject."""
        at = 0
        while subject := self.subject.search(clause, at):
            at, of_items = subject.end(), False
            if kind := re.match(_VERBS + _A_TYPE, clause[at:]):  # "is a list of ints > 0"
                if not (self._said_of(subject, clause[at:], False) or says(_DENIED, kind[1])):
                    at, of_items = at + kind.end(), bool(kind["items"])
            while said := self._said_of(subject, clause[at:], of_items):
                yield from said[0]
                at += said[1]
                at += len(more[0]) if (more := re.match(",? (and|but)|,", clause[at:])) else 0

    def _said_of(self, subject: re.Match[str], rest: str,
                 of_items: bool) -> tuple[list[str], int] | None:
        """Return the tests for the words that `rest` begins with, and how long those are."""
        verbs = re.match(_VERBS, rest)
        if not verbs or "not always" in verbs[0]:
            return None
        is_denied = says(_DENIED, verbs[0]) != (subject["each"] == "none")
        rest, wholes = rest[verbs.end():], self._of("list|tuple|set|dict")
        whole = subject["whole"] or wholes[0] * (len(wholes) == 1) if wholes else subject["whole"]
        terms = re.findall(self._term, subject["terms"]) if subject["terms"] else []
        if not (terms or whole):
            return None
        if not is_denied and (found := re.match(_DISTINCT + _END, rest)):
            tests = [" != ".join(pair) for pair in combinations(terms, 2)] or [
                self._distinct(whole if not terms else terms[0])]
            return tests, verbs.end() + found.end()
        if of_items and terms and terms[0] in wholes and not says("^(with|ha|cont|sort)", rest):
            whole, terms = terms[0], []
        said = [self._predicate(_value(one), rest, is_denied) for one in terms or ["item"]]
        if not said[0]:
            return None
        return [one[0] if terms else f"all({one[0]} for item in {self._items(whole)})"
                for one in said if one], verbs.end() + said[0][1]

    def _predicate(self, it: str, rest: str, is_denied: bool) -> tuple[str, int] | None:
        term = self._term
        for words, (numbers, is_not) in _WELL_KNOWN.items():
            if found := re.match(rf"(?:an? )?{words}(?: number)?{_END}", rest):
                return is_not.format(it) if is_denied else f"{it} in {numbers}", found.end()
        comparisons = [
            *((rf"(?:{words}|{sign}) ({term})", it, sign, "{}") for words, sign in _SIGNS.items()),
            (r"sorted(?: in (?:ascending|increasing) order)?()", it, "==", f"sorted({it})"),
            (rf"longer than ({term})", f"len({it})", ">", "{}"),
            (rf"shorter than ({term})", f"len({it})", "<", "{}"),
            (rf"(?:divisible by|a multiple of) ({term})", f"{it} % {{}}", "==", "0"),
            (rf"(?:(?:occurs?|appears?|exists?|present|found|somewhere|at least once) )*"
             rf"(?:in|an? (?:key|element|item) (?:in|of)) ({self.name})", it, "in", "{}"),
            (rf"(?:(?:one of|either):? [\[({{]?|{{(?=[\"']))"
             rf"({_PLAIN}(?:,? (?:or |and )?{_PLAIN})+)[\]}}]?", it, "in", "({},)"),
            ("positive()", it, ">", "0"), ("negative()", it, "<", "0"),
            *[(f"({term})", it, "==", "{}")] * is_denied]
        for pattern, left, sign, right in comparisons:
            if found := re.match(pattern + _END, rest):
                other = ", ".join(map(_value, re.findall(term, found[1])))
                other = f"len({other})" if left[:4] == "len(" != it[:4] and (
                    other in self._kinds and self._kinds[other] != "int") else other
                return (f"{left.replace('{}', other)} {_OPPOSITES[sign] if is_denied else sign} "
                        f"{right.replace('{}', other)}"), found.end()
        for pattern, code in () if is_denied else (
            (rf"between ({term}) and ({term}){_END}", "{1} <= {0} <= {2}"),
            (rf"(?:from|in(?: the range)?) ({term})(?: to | ?\.\. ?)({term}){_END}",
             "{1} <= {0} <= {2}"),
            (rf"in(?: the range)? \[({term}), ({term})\]{_END}", "{1} <= {0} <= {2}"),
            (rf"(?:an? )?({_NUMBER})-digit(?: number| integer)?{_END}",
             "10 ** ({1} - 1) <= {0} < 10 ** {1}"),
            (rf"(?:occurs?|appears?) at least ({term}) times in ({term})", "{2}.count({0}) >= {1}"),
            (rf"(?:start|begin)s? with (?:an? )?({QUOTED}){_END}", "{0}.startswith({1})"),
            (rf"ends? with (?:an? )?({QUOTED}){_END}", "{0}.endswith({1})"),
        ):
            if found := re.match(pattern, rest):
                return code.format(it, *map(_value, found.groups())), found.end()
        if is_denied:  # "never contains spaces" is "contains no spaces"
            found = re.match(r"(?:has|have|contains?)(?: any| an?)? ", rest)
            said = found and self._holding(it, f"has no {rest[found.end():]}")
            return (said[0], said[1] - len("has no ") + found.end()) if found and said else None
        return self._holding(it, rest)

    def _holding(self, it: str, rest: str) -> tuple[str, int] | None:
        """Read "has at least two digits", "has no duplicates" and "holds only letters"."""
        kind, has = self._kinds.get(it, ""), r"(?:has|have|contains?|holds?|consists?(?: of)?|with)"
        only = re.match(rf"(?:only {has}|{has} only(?: of)?|only|of|)"
                        r" ?(?:the (?:characters|letters) )?(.+?)(?=,? and (?:that|the) |[:(]|$)",
                        rest)
        if only and kind != "int" and (signs := _alphabet(only[1].strip())) and (
            says("^of|only", only[0]) or only[1][0] not in "\"'"
        ):
            return f"all(one in {signs!r} for one in {it})", only.end()
        found = re.match(rf"{has} (?:({'|'.join(_SIGNS)}) ({self._term})|(an?|no)) (.+?){_END}",
                         rest)
        if not found:
            return None
        sign = "==" if found[3] == "no" else ">=" if found[3] else next(
            sign for words, sign in _SIGNS.items() if re.fullmatch(words, found[1]))
        count, noun = _value(found[2] or str(int(found[3] != "no"))), found[4]
        sort = re.fullmatch(rf"({'|'.join(_SORTS)}) {_ITEM}", noun)
        if found[3] == "no" and says(r"^(duplicate|repeat)", noun):
            return self._distinct(it), found.end()
        if sought := re.fullmatch(rf"occurrences? of ({self._term})|({QUOTED})|(zero)e?s?", noun):
            counted = f"{it}.count({_value(next(filter(None, sought.groups())))})"
        elif kind == "int":
            counted = f"len(str(abs({it})))" * says("^digits?$", noun)
        elif sort or kind != "list" and _alphabet(noun):
            test = _SORTS[sort[1]] if sort else f"in {_alphabet(noun)!r}"
            counted = f"sum(one {test} for one in {it})"
        elif kind == "str":
            counted = {"word": f"len({it}.split())", "character": f"len({it})"}.get(
                noun.removesuffix("s"), "")
        else:  # "exactly one peak" says nothing of the length
            is_length = sign[0] == ">" or count != "0" and re.fullmatch(_ITEM, noun) or (
                count.isdigit() and int(count) > 2 and " " not in noun)
            counted = f"len({it})" * bool(is_length)
        return (f"{counted} {sign} {count}", found.end()) if counted else None
