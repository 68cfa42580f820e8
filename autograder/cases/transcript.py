"""A run of a program as a terminal shows it: what it printed, with the typing in between."""

import os.path
from dataclasses import dataclass, replace

from ..feedback import differences
from ..feedback.differences import Difference, first_difference, lines_of
from ..feedback.topics import Topic
from .printed import Turns, without_numbers

_LINES = 10  # shown of one run
_WIDTH = 100
_MISSING_PROMPT = Topic("missing_prompt", "Missing prompt")
_ABSENT = (differences.MISSING_LINE, differences.MISSING_BLANK_LINE, _MISSING_PROMPT)


class Transcript:
    """`prompts` has, for each line with typing on it, what was printed before the typing."""

    def __init__(self, turns: Turns) -> None:
        self.output = "".join(output for output, _ in turns)
        self.prompts: dict[int, str] = {}
        self._echoes: list[tuple[int, str]] = []  # each with how much had been printed before it
        printed, line = 0, 1
        for output, echo in turns:
            printed, line = printed + len(output), line + output.count("\n")
            if echo:
                self._echoes.append((printed, echo))
                self.prompts |= dict.fromkeys(range(line, line + echo.count("\n")), "")
                self.prompts[line] = output.rpartition("\n")[2]
            line += echo.count("\n")
        self.text = "".join(output + echo for output, echo in turns)

    def shown(self, heading: str, around: int | None = None) -> list[str]:
        """Return numbered lines up to just after line `around`, or else the last ones."""
        lines = lines_of(self.text)
        if not lines:
            return [f"{heading} nothing"]
        end = len(lines) if around is None else min(len(lines), max(around + 2, _LINES))
        start = max(0, end - _LINES)
        rows = [f"  {number:>3} | {line[:_WIDTH]}{'...' * (len(line) > _WIDTH)}"
                for number, line in enumerate(lines[start:end], start + 1)]
        return [heading, *rows, *(["      | ..."] if lines[end:] else [])]

    def echoes_before(self, position: int) -> list[tuple[int, str]]:
        """Return the typing that was read before the output had reached `position`."""
        return [(printed, echo) for printed, echo in self._echoes if printed < position]

    def line_at(self, position: int) -> int:
        """Return the line that shows the character at `position` of the output."""
        typed = sum(echo.count("\n") for _, echo in self.echoes_before(position + 1))
        return self.output.count("\n", 0, position) + typed + 1


@dataclass(frozen=True)
class Parting:
    """Where two runs part: at `position` of the output, which is on `lines` of the transcripts."""

    difference: Difference
    position: int
    lines: tuple[int, int]
    with_typing: bool  # whether `difference` is between the transcripts, or the outputs alone

    def details(self) -> tuple[str, ...]:
        """Return the lines that show the difference."""
        first, *rest = self.difference.details()
        if not self.with_typing:
            first = "Leaving the typing aside, this is the first line that differs."
        return (first, *rest)

    def at_fault(self, yours: Transcript) -> int | None:
        """Return the position in the student's output that is wrong, unless something is absent."""
        found = self.difference
        if any(found.topic is topic for topic in _ABSENT) or found.got is None:
            return None
        prompt_ends_early = self.with_typing and found.line < yours.line_at(self.position)
        at = self.position - (prompt_ends_early or found.topic is differences.MISSING_LINE_BREAK)
        return at if 0 <= at < len(yours.output) else None


def parting(yours: Transcript, right: Transcript) -> Parting | None:
    """Find where two outputs differ. The moment at which a program reads is never the fault."""
    printed = first_difference(yours.output, right.output)
    if printed is None:
        return None
    position = len(os.path.commonprefix([yours.output, right.output]))
    seen = first_difference(yours.text, right.text)
    lines = yours.line_at(position), right.line_at(position)
    in_step = yours.echoes_before(position) == right.echoes_before(position)
    if seen and in_step and seen.line == min(lines):
        prompts = yours.prompts.get(seen.line), right.prompts.get(seen.line)
        if not set(prompts) <= {"", None} or prompts == (None, None):  # not typing alone
            return Parting(_of_prompts(seen, *prompts), position, (seen.line, seen.line), True)
    return Parting(printed, position, lines, False)


def beside_each_other(yours: Transcript, right: Transcript) -> list[str]:
    """Show two runs of code that uses chance, where more than their numbers first differ."""
    found = (first_difference(*(without_numbers(one.text) for one in (yours, right)))
             or first_difference(yours.text, right.text))
    line = found.line if found else None
    return [*yours.shown("One of your runs:", line),
            *right.shown("One right run:", line) * bool(found)]


def _of_prompts(found: Difference, yours: str | None, right: str | None) -> Difference:
    """Say so if the difference lies in what is printed before a line of typing."""
    if yours is None and right is not None and found.got is not None and not found.words:
        return replace(found, words="The expected run reads input on this line. Yours only prints.")
    if right is None and yours is not None and found.expected is not None and not found.words:
        return replace(found, words="Yours reads input on this line. The expected run does not.")
    if yours is None or right is None or yours == right:
        return found
    if not yours:
        return replace(found, words="Yours has no prompt on this line, before the typing.",
                       topic=_MISSING_PROMPT)
    if not right:
        return replace(found, words="No prompt is expected on this line, before the typing.",
                       topic=Topic("extra_prompt", "Extra prompt"))
    # Apart from the typing, whose digits would run together with a prompt's.
    prompt = first_difference(yours, right)
    if prompt and prompt.words and isinstance(topic := prompt.topic, Topic) and (
        topic is not differences.WRONG_NUMBER_FORMAT
    ):
        words = prompt.words.replace("this line", "the prompt").replace("lines", "prompts")
        return replace(found, words=words,
                       topic=Topic(f"{topic.id}_in_prompt", f"{topic} in a prompt"))
    return replace(found, words="The prompt differs.",
                   topic=Topic("wrong_prompt", "Wrong prompt"))
