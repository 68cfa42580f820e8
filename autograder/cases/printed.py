"""Differences between two texts that are nobody's mistake."""

import math
import re
from collections.abc import Callable, Sequence

Turns = Sequence[tuple[str, str]]
_FLOAT = re.compile(r"(?<!\d)\d+(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+)")
_MINUS_ZERO = re.compile(r"( ?)(?<![\w.)-])-(0\.0+(?:e\+00)?|0(?![.:/-]\d))(?!\d)")
_QUOTED = r"""'[^'\n]{0,200}'|"[^"\n]{0,200}\""""
_SET = re.compile(rf"\{{(?:{_QUOTED})(?:, (?:{_QUOTED}))+\}}")
_IN_FULL = 16  # characters
_ROUNDS = re.compile(r"\bround\(|[:%][^\s{}]*\.[\d{]|\bDecimal\b")


def may_round(source: str) -> bool:
    """Say whether a program may round the numbers that it prints."""
    return bool(_ROUNDS.search(source))


def trimmed(text: str) -> str:
    """Drop the white space that cannot be seen: at the ends of lines, and at the very end."""
    return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))


def without_minus_zero(text: str) -> str:
    """Write -0.00 as 0.00."""
    return _MINUS_ZERO.sub(r"\1\2", text)


def same_numbers(got: str, expected: str, rounded: bool = False) -> bool:
    """Say whether two texts are equal, but for float error and the sign of a zero."""
    if got == expected:
        return True
    expected = with_floats_of([got], [expected], rounded)[0]
    # In a column, the sign takes the place of a space.
    return any(_MINUS_ZERO.sub(plain, got) == _MINUS_ZERO.sub(plain, expected)
               for plain in (r"\1\2", r"\1 \2"))


def same_text(got: str, expected: str, exact: bool, rounded: bool) -> bool:
    """Compare two texts as a reader would, or with all their white space if `exact`."""
    if not exact:
        got, expected = trimmed(got), trimmed(expected)
    return same_numbers(got, expected, rounded)


def same_output(got: Turns, expected: Turns, exact: bool, rounded: bool) -> bool:
    """Compare what two runs printed. The moment at which a program reads is never the fault."""
    got, expected = ([(with_sorted_sets(printed), typed) for printed, typed in turns]
                     for turns in (got, expected))
    whole = ["".join(printed for printed, _ in turns) for turns in (got, expected)]
    return same_text(whole[0], whole[1], exact, rounded) or not exact and same_numbers(
        _by_prompts(got), _by_prompts(expected), rounded)


def forgiving(got: Turns, expected: Turns, exact: bool, rounded: bool) -> Turns:
    """Return the expected turns, with the student's own wherever they differ for free."""
    def kept(yours: str, right: str) -> str:
        return yours if same_output([(yours, "")], [(right, "")], exact, rounded) else right

    found = list(expected)
    for at, ((yours, _), (right, typed)) in enumerate(zip(got, found)):
        whole = ["".join(printed for printed, _ in turns[at:at + 2]) for turns in (got, found)]
        if yours != right and yours.rstrip() == right.rstrip() and found[at + 1:] and all(
            one.startswith(max(yours, right, key=len)) for one in whole
        ):  # the same blank line, on the other side of the typing
            found[at:at + 2] = (yours, typed), (whole[1][len(yours):], found[at + 1][1])
            continue
        found[at] = kept(yours, _line_by_line(kept, yours, right)), typed
    return found


def with_their_prompts(got: Turns, expected: Turns) -> Turns:
    """Return the expected turns, each with the student's own words for asking, on one line."""
    found = list(expected)
    for at, ((yours, _), (right, typed)) in enumerate(zip(got, expected)):
        before = right[:right.rfind("\n") + 1]
        prompt = "".join(yours.splitlines(keepends=True)[before.count("\n"):])
        if typed and "\n" not in prompt.strip():
            found[at] = before + prompt, typed
    return found


def reads_like(line: str, texts: Sequence[str]) -> bool:
    """Say whether a line is one of the texts, in which "..." stands for anything."""
    return any(re.fullmatch(".*".join(map(re.escape, text.strip().split("..."))), line.strip())
               for text in texts)


def without_numbers(text: str) -> str:
    """Return a text with # for each number."""
    return re.sub(r"-?\d[\d.,]*", "#", text)


def with_their_words(got: Turns, expected: Turns, free: Sequence[str], taken: Sequence[str]
                     ) -> Turns:
    """Return the expected turns, with the student's own line for each `free` one.

    It must have words, and no shape that is `taken` by a line that means something else.
    """
    def kept(yours: str, right: str) -> str:
        is_own = any(map(str.isalpha, yours)) and without_numbers(yours.strip()) not in taken
        return yours if is_own and reads_like(right, free) else right

    found = list(expected)
    for at, ((yours, _), (right, typed)) in enumerate(zip(got, expected)):
        found[at] = _line_by_line(kept, yours, right), typed
    return found


def in_their_order(got: Turns, expected: Turns) -> Turns:
    """Return the expected turns, with the student's own wherever those have the same lines."""
    found = list(expected)
    for at, ((yours, _), (right, typed)) in enumerate(zip(got, expected)):
        if sorted(trimmed(yours).split("\n")) == sorted(trimmed(right).split("\n")):
            found[at] = yours, typed
    return found


def with_sorted_sets(text: str) -> str:
    """Python prints equal sets of texts in any order."""
    return _SET.sub(lambda found: "{%s}" % ", ".join(sorted(re.findall(_QUOTED, found[0]))), text)


def _line_by_line(choose: Callable[[str, str], str], yours: str, right: str) -> str:
    """Return the right text, with a choice made for each line that the student has too."""
    lines = right.split("\n")
    lines[:yours.count("\n") + 1] = map(choose, yours.split("\n"), lines)
    return "\n".join(lines)


def _by_prompts(turns: Turns) -> str:
    return "\n".join(filter(None, (trimmed(printed) for printed, _ in turns)))


def with_floats_of(got: Sequence[str], expected: Sequence[str], rounded: bool = False) -> list[str]:
    """Return the `expected` texts, with the floats of `got` where only float error parts them.

    So 0.30000000000000004 can stand for 0.3, unless the expected numbers may be `rounded`.
    """
    yours = (number for text in got for number in _FLOAT.findall(text))

    def chosen(found: re.Match[str]) -> str:
        one, right = next(yours, found[0]), found[0]
        in_full = len(right) >= _IN_FULL or len(one) >= _IN_FULL and not rounded
        plain = in_full and all(text == repr(float(text)) for text in (one, right))
        return one if plain and math.isclose(float(one), float(right), rel_tol=1e-11) else right

    return [_FLOAT.sub(chosen, text) for text in expected]
