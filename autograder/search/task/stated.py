"""What a docstring states outright: limits, choices, and what its errors are for."""

import re
from itertools import pairwise

from ..forms import Form

_NUMBER = r"(-?\d+)(?![.\d]\d)"
_RANGE = (rf"(?:between|from) {_NUMBER} (?:and|to|through) {_NUMBER}"
          r"|\b(\d) ?= ?\w+, (?:\d ?= ?\w+, )*\.\.\.,? ?(\d+) ?="
          rf"|\({_NUMBER} ?(?:-|to|\.\.) ?{_NUMBER}\)"
          r"|\b(?:of|is|are|in|range|number(?:s|ed)?|digits?|int|integers?) "
          rf"{_NUMBER} ?(?:-|to|through) ?{_NUMBER}")
_OF_THE_ANSWER = r"(?i)\b(return|sum|print|(re)?scale|normali[sz]e)\w* (\w+ ){0,4}(between|from)"
THOUSANDS = r"(?<=\d),(?=\d{3}\b)"
SPEAKS_OF_OTHERS = r"(?<!each )other|else|ignor\w+\b(?!( \w+)? (white ?)?space)|invalid|unknown"
_LIMITS = r"range|between|valid|outside|bounds|\d"
# A library may raise the documented error for its own reasons. These words show that it is meant.
_ERRORS_FOR = {"below": f"negative|positive|less|below|zero|{_LIMITS}",
               "above": f"more|above|over|large|exceed|{_LIMITS}",
               "missing": "missing|exist|found|no such|lack|without|not in",
               "no number": r"(not|n't|no|non).(an? |all )?(valid )?(int|num|whole|digit)",
               "malformed": "format|malformed"}
_OF_ERRORS = "raise|error|except|throw"
_LOOKS_BACK = r"otherwise|\b(not|else|other|these|those|such|that case)\b|n't"
_NEXT_CLAUSE = r"(?:,? and|;) (?=(?:an? |the |each )?[a-z_]+ (?:is|are) )"
_COUNTS = "two three four five six seven eight nine ten".split()
COUNT = rf"\b(\d\d?|{'|'.join(_COUNTS)})"
_SIGNS = {"hyphen": "-", "dash": "-", "comma": ",", "period": ".", "full stop": ".",
          "apostrophe": "'", "underscore": "_", "question mark": "?", "exclamation": "!"}
_CHOICE = r"""(?:"[^"]{0,20}"|'[^']{0,20}'|[^\s,()]+?)"""
UNCHANGED = (r"(\bnot|never|without|n't)\b[^.;]*\b(modif|mutat|chang|alter|in.place)|restor"
             r"|un(changed|modified|touched)|side.effect|\balone\b|\bas (it is|it was|they are)")
NAMES_A_TEXT = (r"name|word|text|string|sentence|title|line|message|label|owner|author|letter|char"
                r"|genre|director|artist|descr|species|breed|colou?r|(^|_)city|country|address"
                r"|phone|e_?mail|(^|_)(noun|verb|url)$"
                r"|^((s|str|ch)\d?|make|model|brand|major|category|subject)$")
_A_GLOSS = r"""(?<=[A-Z\d"']) \([a-z ]+\)"""  # as in "L (left) or R (right)"
_CHOICES = re.compile(rf"(?<![^\s(])({_CHOICE}(?:, {_CHOICE})*),? (?:or|and) ({_CHOICE})"
                      r"(?=[.,;:)?]*(?:\s|$))")


def says(pattern: str, text: str) -> bool:
    """Say whether a text has the pattern, in any case."""
    return bool(re.search(pattern, text, re.IGNORECASE))


def sentences(text: str) -> list[str]:
    """Cut a docstring at each full stop, paragraph and entry of a list."""
    text = " ".join(re.sub(r"\n\s*(\n|[-*] )", ". ", text).split())
    return [one for one in re.split(r"(?<!e\.g)\.+(?: |$)", text) if one]


def said_of(name: str, text: str) -> list[str]:
    """Return the sentences that define a name, as in 'Plates look like "AB-123"'."""
    subject = (rf"(?i)(an?|the|each|every|all)? ?{name.replace('_', '[_ ]')}s?"
               r"(?= (is|are|looks?|has|have|must|stays?|remains?|ranges?|runs?|goes|go|lies?)\b)")
    shown = rf"(?i)\b{name}s?(?=,? (such as|like) [\"'])"
    clauses = [one for whole in sentences(text) for one in re.split(_NEXT_CLAUSE, whole)]
    return [f"{name}{one[found.end():]}." for one in clauses
            if (found := re.match(subject, one) or re.search(shown, one))]


def promises_error(oddity: str, text: str) -> bool:
    """Say whether a docstring's error is meant for this kind of unusual input."""
    return oddity in _ERRORS_FOR and any(
        says(_ERRORS_FOR[oddity], f"{before * says(_LOOKS_BACK, one)} {one}")
        for before, one in pairwise(["", *sentences(text)]) if says(_OF_ERRORS, one))


def margins_in(text: str) -> set[float]:
    """Return the tiny numbers that a task names, as in "within 0.001"."""
    return {*map(float, re.findall(r"(?<![\w.])(?:0?\.0{1,5}[1-9]|1e-0?[2-6])(?!\d)", text))}


def count_of(word: str) -> int:
    """Return the number that COUNT matched."""
    return int(word) if word.isdigit() else _COUNTS.index(word.lower()) + 2


def stated_signs(text: str) -> list[str]:
    """Return the punctuation marks that the task names, unless it speaks of all."""
    if says(r"punctuation|\bother (char|sign|symbol)|any char|non-?(letter|alpha)|special", text):
        return []
    return [sign for word, sign in _SIGNS.items() if says(rf"\b{word}(e?s)?\b", text)]


def stated_range(form: Form, about: str, text: str) -> tuple[int, int] | None:
    """Return the limits that the task gives a number: of several, the closest after its name."""
    word = re.escape(form.name.lower().rpartition("_")[2].rstrip("s"))
    asked = form.prompt and re.search(rf'"{re.escape(form.prompt)}"(.*?)(\. |$)', text)
    about = asked and re.search(_RANGE, asked[1]) and asked[1] or about or " ".join(
        part for part in re.split(r"[.;] ", text) if word[2:] and says(rf"\b{word}", part))
    answer = re.search(_OF_THE_ANSWER, about)
    if answer and not (form.name and says(rf"\b(an?|the) {re.escape(form.name)} \w+$", answer[0])):
        return None
    told = re.sub(THOUSANDS, "", f"{about} {form.detail}")
    named = [one.start() for one in re.finditer(rf"(?i)\b{word}", told[:len(about)]) if word[2:]]
    ranges = sorted(re.finditer(_RANGE, told), key=lambda found: min(
        (found.start() - at for at in named if at <= found.start()), default=len(told)))
    for found in ranges:
        low, high = (int(end) for end in found.groups() if end)
        if more := re.match(r"(?:, (?:and |\.\.\.,? |…,? )*\d+ ?(?:-|to) ?(\d+))+",
                            found.string[found.end():]):
            high = max(high, int(more[1]))  # as in "0-9, 10-19, ..., 90-100"
        if low < high and all(low - 1 <= one <= high + 1 for one in form.limits + form.examples):
            has_zero = says(rf"\b{word} 0\b", text) or "square" in form.marks and (
                0 in form.words or says(r"\b(0|zero)\b", text))  # an empty square
            return min(low, 0) if has_zero else low, high
    offered = sorted(int(one) for one in offered_by(form.prompt) if one.isdigit())
    if offered[1:] and offered == [*range(offered[0], offered[-1] + 1)] and not form.examples:
        return offered[0], offered[-1]
    if word[2:] and (found_range := re.search(rf"\b(\d+) to (\d+) {word}", about)):
        return int(found_range[1]), int(found_range[2])
    if word[2:] and (best := re.search(rf"\b{word} (?:is )?out of (\d+)\b", about)):
        return int(form.low or 0), int(best[1])
    if most := re.search(rf"(?:at most|up to|no more than) {_NUMBER} {word}", about):
        return 1, int(most[1])
    return (0, 9) if "square" in form.marks and says("sudoku", f"{form.name} {text}") else None


def offered_by(prompt: str) -> list[str]:
    """Return the answers that a prompt offers, as in "(y/n)", "(K, P or S)" and "[a]dd, [q]uit"."""
    listed = re.findall(r"[(\[](\w+(?:(?: ?/ ?|, )\w+)*(?: ?/ ?|,? or )\w+)[)\]]", prompt)
    return re.split(r" ?/ ?|,? or |, ", listed[-1]) if listed else re.findall(
        r"(?<=[(\[])\w(?=[)\]])|\w+(?=/\w)|(?<=\w/)\w+", prompt)


def stated_choices(form: Form, text: str) -> list[str]:
    """Return all that the task lets a value be, where the code names only some of it."""
    known = {str(word).lower() for word in form.words}
    codes = re.findall(r"\b(\d) (?:=|for|means) [A-Za-z]", text)
    if form.kind == "int" and codes[1:] and known and known <= {*codes} and not form.limits and (
        not says("other|else", text)
    ):
        return codes
    text = re.sub(_A_GLOSS, "", text)
    for found in _CHOICES.finditer(text):
        choices = [one.strip("\"'") for one in (*found[1].split(", "), found[2])]
        before = text[:found.start()]
        is_named = bool(form.name) and says(
            rf"\b{re.escape(form.name)}( (is|are|can be|must be|one of|either))*:? \(?$", before)
        rest = {one.lower() for one in choices} - known
        if form.kind == "int" and not all(map(str.isdigit, choices)) or says(
            r"\b(return|print|give|not|neither)s?( \w+)? $", before
        ) or rest & {"other", "anything", "any", "another", "else", "a", "an", "the", "more"}:
            continue
        if known <= {one.lower() for one in choices} and (
            is_named and (known or form.kind == "int" or found[0][-1] in "\"'")
            or len(known) > 1 and len(rest) == 1
            and len(choices) > 2 and len(min(rest)) <= max(map(len, known)) + 4
            and min(rest).isdigit() == min(known).isdigit()
        ):
            return choices
    return []
