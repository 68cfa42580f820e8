"""Writes a statement about the inputs as Python: "n is never above 9" becomes `n <= 9`.

A phrase is about the input that was last named. What fits only its items is said of each of them.
Words that are not understood give no test.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from ..forms import COLLECTIONS, CONTENT, ITEM, NUMBERS, Form
from ..task.stated import says
from ..task.type_nouns import FAMILIES
from .assumed_phrases import (
    ANY_ITEM, PLAIN, QUOTED, SIZED, Phrase, Test, distinct, in_digits, phrases,
)
from .false_limits import VERB

AN_ARTICLE = r"[Aa] (?!(?:is|and|has|must|will|does|cannot|never|n?or)\b|[<>])"  # and no name
_ORDINALS = ("first", "second", "third")
_DENIED = (r"\b(never|not|no|cannot|none|neither|without|other than|except|(any\w*) but)\b"
           r"|n't\b")
_MAY_DIFFER = r"\b(can|may|might|could|possibly)\b(?! not| never| only)|not always|\bor $"
# Words that may stand between the start of a statement, its subject and what is said of that.
_FILLER = "|".join("""
    must will should does do cannot is are be been being has have having contains? holds? always
    never not no neither none nor both all also strictly guaranteed known sure certain to an? the
    any which that and but of in on with whole valid given somewhere other than two three it
    (?:int|integer|number|float|str|string|list|array|value|input|argument|parameter|case)s?
    assum\\w+ precondition note naturally you we our tests? count rely expects only ever called
    when where make there game end this granted wo caller s job""".split())
_ITEMS_OF = (r"\b(?:each|every|all|none|no|the(?= \w+s ))(?: of)?(?: the)? \w+"
             r"(?= (?:in|of|is|are|will)\b)")
_PREPOSITION = r"\b(of|in|from|to|than|with|for|by|on|into) $"
_EACH = r"\b(each|every|all|none)\b(?! (of )?(the )?(two|three|inputs|arg|param))"


def kind_of(form: Form) -> str:
    """Return "number", "list" for any collection but a dict, or else the form's own kind."""
    if CONTENT in form.parts or form.marks & {"file", "output"}:
        return "file"  # what is said of it is said of its lines
    kind = type(form.words[0]).__name__ if form.kind == "one of" else form.as_read.kind or form.kind
    return "number" if kind in NUMBERS else "list" if kind in COLLECTIONS else kind


def _picks_a_case(before: str, after: str) -> bool:
    """Say whether a phrase is part of the subject, as in "scores above 90 get an A"."""
    return not says(rf"\b{VERB}|\bbe\b", before) and says(
        rf"^( (?!and |but |that |which )\w+)? {VERB}"
        r"(?! (\w+ )?(given|passed|expected|required|assumed|entered|typed))", after)


class Reader:
    """Reads statements about the inputs that are `named`."""

    def __init__(self, named: dict[str, Form]) -> None:
        self._named = named
        self._name = name = rf"(?:{'|'.join(named)})\b"
        self._subject = re.compile(
            rf"(?!{AN_ARTICLE})(?:len\({name}\)|{name}(?:, {name})*(?:,? (?:and|nor) {name})?)"
            rf"|{PLAIN}(?=(?: (?:{_FILLER}))* (?:occur|appear|in\b))")

    def _of(self, kind: str) -> list[str]:
        return [name for name, form in self._named.items() if kind_of(form) == kind]

    def _with_names(self, clause: str) -> str:
        """Put the inputs' names in place of "the list" and "the second number"."""
        for kind, nouns in FAMILIES.items():
            names, nouns = self._of(kind), "|".join(nouns.split("|")[:3])
            clause = re.sub(rf"\b[Tt]he (?:{nouns}) (?={self._name})", "", clause)
            for word, name in zip(_ORDINALS, names if names[1:] else ()):
                clause = re.sub(rf"\b[Tt]he {word} (?:{nouns})\b", name, clause)
            one = (rf"\b[Tt]he (?:input |given )?(?:{nouns})\b(?: of (?:{ANY_ITEM})\b| parameter)?"
                   "(?! of| length)")
            several = rf"\b(?:[Bb]oth|[Tt]he two|(?:[Tt]he|[Aa]ll) three) (?:{nouns})s\b"
            if names:
                clause = re.sub(several if names[1:] else one, ", ".join(names), clause)
        clause = re.sub(rf"\b[Tt]he (?:length|size) of ({self._name})", r"len(\1)", clause)
        clause = re.sub(rf"\bthe only characters in ({self._name})(?: will be| are)",
                        r"\1 has only", clause)
        clause = re.sub(rf"({PLAIN}) \([a-z ]+\)", r"\1", clause)  # as in "1 (present) or 0"
        there = r"\b[Tt]here(?: will)?(?: always)? (?:is|are|be) "
        clause = re.sub(rf"{there}([^,]*) in ({self._name})", r"\2 has \1", clause)
        return re.sub(there, "has ", clause)

    def tests(self, clause: str, meant: list[str], is_trusted: bool,
              is_waived: bool) -> Iterator[tuple[str, bool]]:
        """Yield a test for each phrase, and whether it stands next to its subject.

        That is those `meant`, until the clause names others. Unless it `is_trusted`, only its
        adjectives count. If it `is_waived`, it tells of inputs that students need not handle.
        """
        clause, subjects, of_items = self._with_names(clause), meant, False
        start = end = 0  # of the words since the last phrase, and of the last that were read
        is_named = is_the_subject = False
        for word in re.finditer(rf"{QUOTED}|(?<![\w-])[\w{{-]", clause):
            since = clause[start:(at := word.start())]
            if at < end or says(_MAY_DIFFER, since) and not is_waived:
                continue
            before = re.split(r",? (?:and|but) |[,:(] ?", since)[-1]
            is_denied = says(_DENIED, before) != is_waived
            is_next = self._is_empty(since.rpartition(" and ")[2] if is_the_subject else since)
            said = self._said(clause, at, subjects, of_items or says(_EACH, before), is_denied,
                              is_trusted and is_next)
            # With other words in between, "not" may deny one of those.
            if said and (is_next or not is_denied) and (
                is_waived or not _picks_a_case(clause[:at], clause[said[0]:])
            ):
                yield from ((one, is_next) for one in said[1])
                start = end = said[0]
            elif (found := self._subject.match(clause, at)) and not (
                is_named and says(_PREPOSITION, clause[:at])
            ):
                subjects = re.findall(rf"len\(\w+\)|\b{self._name}|{PLAIN}", found[0])
                is_the_subject = self._is_empty(since) and says(rf"^ {VERB}", clause[found.end():])
                of_items, is_named, end = says(_EACH, since), True, found.end()

    def _is_empty(self, words: str) -> bool:
        """Say whether a statement has had nothing so far but its subject and small words."""
        latest = re.split(rf"[,:]| and (?=(?:that )?{self._name})", words)[-1]
        latest = re.sub(f"(?i){_ITEMS_OF}|n't", "", latest)
        return not re.sub(rf"(?i:\b(?:{_FILLER})\b)|\b(?:len|{self._name})|\W"
                          rf"|{PLAIN}(?= [a-z])", "", latest)

    def _said(self, clause: str, at: int, subjects: list[str], of_items: bool, is_denied: bool,
              is_sure: bool) -> tuple[int, list[str]] | None:
        """Return where the phrase at a place ends, and its tests."""
        for pattern, phrase in phrases():
            test = phrase.denial if is_denied else phrase.test
            if not (test and (is_sure or phrase.is_adjective)
                    and (found := pattern.match(clause, at))):
                continue
            if test is distinct and subjects[1:] and {*subjects}.isdisjoint(
                self._of("list") + self._of("dict")
            ):
                return found.end(), [" != ".join(pair) for pair in combinations(subjects, 2)]
            nouns = [one for one in found.groupdict().values() if one]
            terms = [self._term(one) for one in found.groups() if one and one not in nouns]
            tests = [self._about(one, phrase, test, terms, nouns, of_items) for one in subjects]
            if all(terms) and any(tests) and {*terms}.isdisjoint(subjects):
                return found.end(), [*filter(None, tests)]
        return None

    def _term(self, words: str) -> str:
        """Return a number, a text, a constant or an input as Python, or "" for any other word."""
        if words in self._named or words[4:-1] in self._named:
            return words
        return in_digits(words) * bool(re.fullmatch(f"{PLAIN}|an?|any", words))

    def _about(self, name: str, phrase: Phrase, test: Test, terms: list[str],
               nouns: list[str], of_items: bool) -> str:
        form = self._named.get(name) or Form(kind="str" if name[0] in "\"'" else "int")
        item, kinds = form.parts.get(ITEM, Form()), phrase.kinds.split()
        kind, is_whole = kind_of(form), kind_of(form) in ("list", "dict")
        if is_whole and kind_of(item) in kinds and test is not distinct and (
            kind not in kinds or of_items and kind_of(item) != "number"
        ):
            whole = name + ".values()" * (kind == "dict")
            inner = self._filled(test, "item", kind_of(item), terms, nouns)
            return f"all({inner} for item in {whole})" * bool(inner)
        return self._filled(test, name, kind, terms, nouns) * (kind in kinds)

    def _filled(self, test: Test, it: str, kind: str, terms: list[str],
                nouns: list[str]) -> str:
        if not isinstance(test, str):
            return test(it, kind, *terms, *nouns)
        is_of_sizes = test.startswith("len(")
        return test.format(it, *(f"len({one})" if is_of_sizes and kind_of(
            self._named.get(one, Form())) in SIZED.split() else one for one in terms))
