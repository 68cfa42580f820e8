"""Short, plain texts that a regular expression matches.

Hypothesis would make any that it allows, such as Arabic digits for `\\d`, and they change between
its versions. A beginner must be able to read these.
"""

import itertools
import re
import string
from collections.abc import Callable, Iterator
from functools import cache

from ..tape import Chance

# The number is how far a repeat may be off, for a near miss. The dict has each group's last text.
Make = Callable[[Chance, int, dict[int, str]], str]
_TOKEN = re.compile(r"\[\^?\]?(?:\\.|[^\]])*\]|\\.|\(\?(?:P<\w+>|<?[=!]|[a-z-]*:|[a-z]+(?=\)))"
                    r"|(?:[*+?]|\{\d*,?\d*\})[?+]?|.", re.DOTALL)
_REPEATS = {"*": (0, 3), "+": (1, 4), "?": (0, 1)}
_PLAIN = string.ascii_letters + string.digits
_NOTHING = ("^", "$", r"\b", r"\B", r"\A", r"\Z")


def matching(pattern: str, chance: Chance, slack: int = 0) -> str:
    """Return a text for a pattern. Look-arounds are passed over."""
    return _maker(pattern)(chance, slack, {})


def groups_of(pattern: str, text: str) -> tuple[str, ...]:
    """Return the groups of a match, if it has several and so is a record."""
    try:
        found = re.fullmatch(pattern, text)
    except re.error:
        return ()
    return found.groups("") if found and found.re.groups > 1 else ()


def with_group(pattern: str, text: str, at: int, group: str) -> str:
    """Return a match with another text for one of its groups, or "" if that does not fit."""
    found = re.fullmatch(pattern, text)
    if not found or not found[at]:
        return ""
    other = text[:found.start(at)] + group + text[found.end(at):]
    return other if groups_of(pattern, other)[at - 1:at] == (group,) else ""


def narrowed(pattern: str, example: str) -> str:
    """Return a pattern for texts like an example that is mostly one match, or else "".

    What stands around the match stays. So does what a loose part, such as `.*`, takes of it.
    """
    tokens = _TOKEN.findall(pattern)
    loose = [at for at, (token, after) in enumerate(zip(tokens, tokens[1:]))
             if _is_wide(token) and after[0] in "*+"]
    for at in loose:
        tokens[at:at + 2] = f"(?P<loose{at}>{tokens[at]}{tokens[at + 1]})", ""
    try:
        found = re.search("".join(tokens), example)
    except re.error:
        return ""
    if not found or 2 * len(found[0]) <= len(example):
        return ""
    for at in loose:
        text = found[f"loose{at}"] or ""
        if text.isalnum() and not text.isalpha():  # an id
            tokens[at] = f"[a-zA-Z0-9]{{{len(text)}}}"
        elif not text.isalpha():
            tokens[at] = re.escape(text)
    return "".join([re.escape(example[:found.start()]), "(?:", *tokens, ")",
                    re.escape(example[found.end():])])


def _is_wide(token: str) -> bool:
    return token in (".", r"\w", r"\S", r"\D") or token.startswith("[^")


@cache
def _maker(pattern: str) -> Make:
    if "\n" in pattern:  # written for re.VERBOSE
        pattern = re.sub(r"\s+#.*|\s", "", pattern)
    return _choice(_TOKEN.findall(pattern)[::-1], itertools.count(1))


def _choice(tokens: list[str], numbers: Iterator[int], group: int = 0) -> Make:
    """Read up to the end of a group. `tokens` are reversed, and `numbers` are for its groups."""
    rows: list[list[Make]] = [[]]
    while tokens and (token := tokens.pop()) != ")":
        if token == "|":
            rows.append([])
        elif token[0] == "(":
            inner = _choice(tokens, numbers, next(numbers) if token[-1] in "(>" else 0)
            rows[-1] += [inner] * (token[-1] not in "=!")
        elif (token[0] in _REPEATS or token[0] == "{" and token[1:]) and rows[-1]:
            rows[-1].append(_repeated(rows[-1].pop(), token))
        elif re.fullmatch(r"\\[1-9]", token):
            rows[-1].append(_again(int(token[1])))
        elif token not in _NOTHING:
            rows[-1].append(_character(token))

    def make(chance: Chance, slack: int, groups: dict[int, str]) -> str:
        groups[group] = "".join(part(chance, slack, groups) for part in chance.pick(rows))
        return groups[group]

    return make


def _again(group: int) -> Make:
    return lambda _, __, groups: groups.get(group, "")


def _repeated(part: Make, token: str) -> Make:
    first, comma, last = token.strip("{}?+").partition(",")
    low, high = _REPEATS.get(token[0]) or (
        int(first or 0), int(last or int(first or 0) + 3 * bool(comma)))

    def make(chance: Chance, slack: int, groups: dict[int, str]) -> str:
        count = chance.pick((low, high, chance.between(low, high)))
        if slack and chance(0.35):
            count = chance.pick((max(0, low - slack), high + slack))
        return "".join(part(chance, slack, groups) for _ in range(min(count, 40)))

    return make


def _character(token: str) -> Make:
    try:
        fitting = re.findall(token, _PLAIN + " " + string.punctuation)
    except re.error:
        fitting = []
    usual = [one for one in fitting if "a" <= one <= "e"] * 20 if _is_wide(token) else []
    choices = usual + [one for one in fitting if one in _PLAIN or not usual] or [""]
    return lambda chance, *_: chance.pick(choices if chance(0.7) else (choices[0], choices[-1]))
