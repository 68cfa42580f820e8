"""Finds the first line at which two texts differ, and says in words what the eye would miss."""

import os.path
import re
from dataclasses import dataclass

from .text import clip
from .topics import Topic

EXTRA_LINE_BREAK = Topic("extra_line_break", "Extra line break")
MISSING_LINE_BREAK = Topic("missing_line_break", "Missing line break")
SPECIAL_CHARACTER = Topic("special_character", "Special character")
SPACING_AND_CASE = Topic("spacing_and_case", "Wrong spacing and letter case")
WRONG_SPACING = Topic("wrong_spacing", "Wrong spacing")
WRONG_LETTER_CASE = Topic("wrong_letter_case", "Wrong letter case")
WRONG_NUMBER_FORMAT = Topic("wrong_number_format", "Wrong number format")
NOT_ROUNDED = Topic("not_rounded", "Not rounded")
WRONG_NUMBER = Topic("wrong_number", "Wrong number")
WRONG_PUNCTUATION = Topic("wrong_punctuation", "Wrong punctuation")
EXTRA_LINE = Topic("extra_line", "Extra line")
EXTRA_BLANK_LINE = Topic("extra_blank_line", "Extra blank line")
MISSING_LINE = Topic("missing_line", "Missing line")
MISSING_BLANK_LINE = Topic("missing_blank_line", "Missing blank line")

_MOST_TYPED_SHOWN = 12
_WIDTH = 100  # of a line as it is shown
_NUMBER = re.compile(r"(?:(?<!\d)-)?\d+(?:\.\d+)?")  # in a date, - is no sign
_LIKE_LATIN = "аеорсухіАВЕКМНОРСТХοΑΒΕΚΜΝΟΡΤΧ"  # Cyrillic and Greek
_PUNCTUATION = str.maketrans("", "", ".,:;!?'\"‘’“”–—…")


@dataclass(frozen=True)
class Difference:
    """The first line that differs. `got` or `expected` is None if that text has ended.

    `words` is a sentence about that line, and `topic` its name in the class report. Both are
    empty if the two lines simply say different things.
    """

    line: int
    got: str | None
    expected: str | None
    words: str = ""
    topic: str = ""

    def details(self) -> tuple[str, ...]:
        """Return lines that show the difference, for `Finding.details`."""
        same = len(os.path.commonprefix([self.got or "", self.expected or ""]))
        start = max(0, same - _WIDTH // 2) if same > _WIDTH * 3 // 4 else 0
        return (
            f"Line {self.line} is the first that differs.",
            f"    Yours:    {_quoted(self.got, start)}",
            f"    Expected: {_quoted(self.expected, start)}",
            *([self.words] if self.words else []),
        )


def first_difference(got: str, expected: str) -> Difference | None:
    """Compare a student's text with the right one. Return None only if they are equal."""
    if got == expected:
        return None
    start = os.path.commonprefix([got, expected]).rfind("\n") + 1
    yours, right = lines_of(got[start:]), lines_of(expected[start:])
    return Difference(
        got.count("\n", 0, start) + 1, yours[0] if yours else None, right[0] if right else None,
        *_named(yours, right, got[start:].count("\n")),
    )


def lines_of(text: str) -> list[str]:
    """Split a text where a terminal would begin a new line."""
    return text.removesuffix("\n").split("\n") if text else []


def typing_in_words(typed: str) -> str:
    """Say what was typed in one run of a program."""
    lines = lines_of(typed)
    if len(lines) > _MOST_TYPED_SHOWN:
        return f"It was given these {len(lines):,} lines of typing: {clip(repr(typed), 600)}."
    shown = [clip(repr(line), 300) if line else "an empty line" for line in lines]
    return f"The typing was {', then '.join(shown)}." if lines else "Nothing was typed."


def _quoted(line: str | None, start: int) -> str:
    if line is None:
        return "(no more lines)"
    if not line:
        return "(a blank line)"
    end = start + _WIDTH
    return ("..." if start else "") + repr(line[start:end]) + ("..." if line[end:] else "")


def _named(yours: list[str], right: list[str], line_ends: int) -> tuple[str, str]:
    """Name the difference between two runs of lines that differ at once."""
    if not yours:
        return f"Yours is missing {_counted(right)} at the end.", _missing(right)
    if not right:
        return f"Yours has {_counted(yours)} too many at the end.", _extra(yours)
    if yours[0] == right[0]:
        if line_ends:
            return ("Yours ends this line with a line break (\\n), which is not expected.",
                    EXTRA_LINE_BREAK)
        return "Yours has no line break (\\n) at the end of this line.", MISSING_LINE_BREAK
    within = _within_line(yours[0], right[0])
    if within[1] and within[1] is not WRONG_NUMBER:
        return within
    if _is_added(yours, right):
        return f"Yours has an extra {_line(yours[0])} here.", _extra(yours[:1])
    if _is_added(right, yours):
        return f"Yours is missing a {_line(right[0])} here.", _missing(right[:1])
    if _joins(yours, right):
        return "Yours has on one line what should be on separate lines.", MISSING_LINE_BREAK
    if _joins(right, yours):
        return "Yours has on separate lines what should be on one line.", EXTRA_LINE_BREAK
    return within


def _within_line(yours: str, right: str) -> tuple[str, str]:
    if odd := _look_alike(yours, right):
        return (f"Yours has the special character U+{ord(odd):04X} in this line, which is easy to "
                "miss. Type that text again, and do not paste it.", SPECIAL_CHARACTER)
    if _squeezed(yours) == _squeezed(right):
        return _white_space(yours, right), WRONG_SPACING
    if yours.lower() == right.lower():
        return "These lines differ only in upper and lower case.", WRONG_LETTER_CASE
    if _squeezed(yours).lower() == _squeezed(right).lower():
        return ("These lines differ only in spacing and in upper and lower case.",
                SPACING_AND_CASE)
    numbers = _NUMBER.findall(yours), _NUMBER.findall(right)
    if _NUMBER.split(yours) == _NUMBER.split(right):
        pairs = [(one, other) for one, other in zip(*numbers) if one != other]
        if all(_digits(one) == _digits(other) for one, other in pairs):
            return (f"The number is right, but it should be written {pairs[0][1][:40]}, not "
                    f"{pairs[0][0][:40]}.", WRONG_NUMBER_FORMAT)
        if all(_rounds_to(one, other) for one, other in pairs):
            one, other = pairs[0]
            places = len(other.partition(".")[2])
            how = f"{places} decimal place{'s' * (places > 1)}" if places else "a whole number"
            return f"Yours has {one[:40]}. Rounded to {how}, that is {other[:40]}.", NOT_ROUNDED
        return "", WRONG_NUMBER
    bare = yours.translate(_PUNCTUATION)
    if numbers[0] == numbers[1] and bare.strip() and bare == right.translate(_PUNCTUATION):
        return "These lines differ only in punctuation.", WRONG_PUNCTUATION
    return "", ""


def _look_alike(yours: str, right: str) -> str:
    """Return the only character that differs, if it is an unseen one or of another alphabet."""
    at = len(os.path.commonprefix([yours, right]))
    odd, rest = yours[at:at + 1], yours[at + 1:]
    if odd.isascii() or not right.isascii():
        return ""
    if not odd.isprintable():
        return odd if rest == right[at:] or right[at:] == " " + rest else ""
    return odd if odd in _LIKE_LATIN and rest == right[at + 1:] else ""


def _white_space(yours: str, right: str) -> str:
    if yours == right + "\r":
        return "Yours has a carriage return (\\r) at the end of this line."
    ends = (("end", yours.rstrip(" "), right.rstrip(" ")),
            ("start", yours.lstrip(" "), right.lstrip(" ")))
    for where, one, other in ends:
        if one == other:
            count = abs(len(yours) - len(right))
            spaces = f"{count} space{'s' * (count > 1)}"
            what = f"has {spaces} too many" if len(yours) > len(right) else f"is missing {spaces}"
            return f"Yours {what} at the {where} of this line."
    at = len(os.path.commonprefix([yours, right]))
    first = yours[at:at + 1], right[at:at + 1]
    after = f" after {yours[:at].split()[-1][-20:]!r}" if yours[:at].strip() else " at the start"
    if first == ("\t", " "):
        which = f": yours has a tab (\\t) in place of a space{after}"
    elif first == (" ", "\t"):
        which = f": yours has a space in place of a tab (\\t){after}"
    elif " " in first and not "".join(first).strip(" ").isspace():
        which = f": yours {'has an extra' if first[0] == ' ' else 'is missing a'} space{after}"
    else:
        which = ""
    return f"These lines differ only in spacing{which}."


def _is_added(longer: list[str], other: list[str]) -> bool:
    """Say whether the first line of `longer` is one that `other` simply does not have."""
    if not longer[0].strip():
        return next((line for line in longer if line.strip()), None) == other[0]
    rest = iter(longer[1:])
    return all(line in rest for line in other)


def _joins(lines: list[str], parts: list[str]) -> bool:
    """Say whether the first of `lines` is several `parts`, of which there are then more."""
    whole, joined = _squeezed(lines[0]), _squeezed(parts[0])
    for part in parts[1:] if joined else ():
        joined += _squeezed(part)
        if joined == whole or not whole.startswith(joined):
            break
    return len(parts) > len(lines) and joined == whole


def _digits(number: str) -> str:
    whole, _, fraction = number.partition(".")
    return f"{'-' * whole.startswith('-')}{whole.lstrip('-0')}.{fraction.rstrip('0')}"


def _rounds_to(number: str, shorter: str) -> bool:
    """Say whether rounding is all that is missing. One digit more could be a wrong answer."""
    places = len(shorter.partition(".")[2])
    return len(number.partition(".")[2]) > places + 1 and len(shorter) < 13 and (
        f"{float(number):.{places}f}" == shorter)


def _squeezed(line: str) -> str:
    return "".join(line.split())


def _line(*lines: str) -> str:
    return "line" if "".join(lines).strip() else "blank line"


def _counted(lines: list[str]) -> str:
    return f"{len(lines):,} {_line(*lines)}{'s' * (len(lines) > 1)}"


def _missing(lines: list[str]) -> Topic:
    return MISSING_LINE if "".join(lines).strip() else MISSING_BLANK_LINE


def _extra(lines: list[str]) -> Topic:
    return EXTRA_LINE if "".join(lines).strip() else EXTRA_BLANK_LINE
