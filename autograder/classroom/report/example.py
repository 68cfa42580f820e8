"""A few lines of a student's code that show a misunderstanding, and not who wrote them."""

import builtins
import keyword
import re
from dataclasses import dataclass, field, replace

from ...feedback.finding import Finding
from ...feedback.render import render
from ...feedback.text import clip
from ...results.document import Test
from ...results.terminal import plain_output
from ..people import Student, folded
from .causes import Mistake
from .code_view import COMMENT, DOCSTRING, STRING, lines_of, runs

HIDDEN = "•••"
_MOST_LINES, _AROUND = 12, 3
_DEFINITION = re.compile(r"(\s*)(?:async )?def (\w+)")
_AUTHOR = re.compile(
    r"(?:(?:authors?|partners?|\bnames?|\bstudent(?: id)?|honou?r code)\w*\s*[:=]|@author"
    r"|\b(?:written|created|made) by)(.*)", re.I)
_WORD = re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+|[^\W\d_]+|\d+")
_PYTHON = {*keyword.kwlist, *dir(builtins)}


@dataclass
class Example:
    """Each line has its number, its runs of colour, and whether the finding points at it."""

    check: str
    hidden: bool
    feedback: str
    file: str = ""
    lines: list[tuple[int, list[str], bool]] = field(default_factory=list)


def example_of(
    mistake: Mistake, students: list[Student], files: dict[str, str], handed_out: set[str]
) -> Example:
    """Return the example. `handed_out` are the words of the starter, which name nobody."""
    row, finding = max(mistake.seen, key=lambda one: (
        bool(one[1] and one[1].places), one[0].visibility == "visible"))
    mask = _Mask(students, files, handed_out)
    # Quoted lines and details may hold comments, or what the program printed.
    said = render([replace(finding, places=(), details=())]) if finding else ""
    if not said:
        said = plain_output(row)
        for note in (one for one in row.extra_data.findings if one.is_note):  # such as the staff's
            said = said.replace(render([note]), "").strip()
    example = Example(row.name, row.visibility != "visible", mask.prose(clip(said, 700)))
    name, marked, start, end = _where(row, finding, files)
    if name:
        lines = lines_of([mask.run(run) for run in runs(name, files[name])])
        for number, line in list(enumerate(lines, 1))[start - 1:end]:
            if (code := "".join(run[1:] for run in line)).strip() or number in marked:
                if _AUTHOR.search(code):
                    line = [f'{STRING}"{HIDDEN}"' if run[0] == STRING else run for run in line]
                example.lines.append((number, line, number in marked))
        example.file = mask.prose(name)
        del example.lines[_MOST_LINES:]
    return example


def words_of(text: str) -> set[str]:
    """Return the words and numbers in a text, without accents or capitals."""
    return set(_WORD.findall(folded(text)))


def function_named(finding: Finding | None, row: Test, files: dict[str, str]) -> tuple[str, int]:
    """Return where the function is that a finding called or a check is named for, or no file."""
    called = re.findall(r"(\w+)\(", finding.ran if finding else "")
    defined = {match[2]: (name, number) for name, text in files.items()
               for number, line in enumerate(text.split("\n"), 1)
               if (match := _DEFINITION.match(line))}
    wanted = [*called, row.extra_data.id, *re.findall(r"(\w+)\(", row.name)]
    return next((defined[name] for name in wanted if name in defined), ("", 0))


def _where(
    row: Test, finding: Finding | None, files: dict[str, str]
) -> tuple[str, set[int], int, int]:
    """Return a file, the lines to mark, and the first and last line to show."""
    if finding and (places := [one for one in finding.places if one.file in files]):
        main = places[-1] if finding.happened else places[0]  # an error's innermost line is last
        marked = {one.line for one in places if one.file == main.file}
        near = [line for line in marked if abs(line - main.line) < _MOST_LINES - _AROUND]
        start = max(min(near) - _AROUND, main.line - _MOST_LINES + _AROUND, 1)
        heads = [number for number, line in enumerate(files[main.file].split("\n"), 1)
                 if _DEFINITION.match(line)]
        if main.line in heads:
            return main.file, marked, main.line, _end_of_function(files[main.file], main.line)
        start = max([start, *(number for number in heads if number <= min(near))])
        return main.file, marked, start, max(near) + _AROUND
    name, start = function_named(finding, row, files)
    if name:
        return name, set(), start, _end_of_function(files[name], start)
    if len(files) == 1:  # a very short program is its own example
        [(name, text)] = files.items()
        if len([line for line in text.split("\n") if line.strip()]) <= _MOST_LINES:
            return name, set(), 1, text.count("\n")
    return "", set(), 0, 0


def _end_of_function(text: str, start: int) -> int:
    first, *body = text.split("\n")[start - 1:]
    depth = len(first) - len(first.lstrip())
    outside = (at for at, line in enumerate(body) if line[:depth + 1].strip(" \t")[:1] not in "#)")
    return start + next(outside, len(body))


class _Mask:
    """Hides comments, docstrings, email addresses, and the names of a submission's students."""

    def __init__(self, students: list[Student], files: dict[str, str], handed_out: set[str]):
        names = [name for one in students for name in one.names]
        ids = [text.partition("@")[0] for one in students for text in one.ids]
        credited = [value for text in files.values() for value in _AUTHOR.findall(text)]
        capitalised = re.findall(r"\b[^\W\d_a-z][^\W\d_]+|\d{4,}", " ".join(credited))
        words = words_of(" ".join(names + ids)) | words_of(" ".join(capitalised)) - handed_out
        self._words = {word for word in words if len(word) >= (4 if word.isdigit() else 2)}
        self._whole = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in names))
        self._handed_out = handed_out | _PYTHON

    def prose(self, text: str) -> str:
        text = _AUTHOR.sub(lambda match: match[0].removesuffix(match[1]) + f" {HIDDEN}"
                           if words_of(match[1]) & self._words else match[0], text)
        return self._hide(self._whole.sub(HIDDEN, text))

    def run(self, run: str) -> str:
        kind, text = run[0], run[1:]
        if kind == COMMENT:
            return f"{kind}# {HIDDEN}" + "\n" * text.count("\n")
        if kind == DOCSTRING:
            return f'{kind}"""{HIDDEN}"""' + "\n" * text.count("\n")
        return kind + self._hide(text)

    def _hide(self, text: str) -> str:
        return _WORD.sub(lambda match: HIDDEN if self._is_name(match[0]) else match[0], text)

    def _is_name(self, word: str) -> bool:
        if word.islower() and word in self._handed_out:  # such as max, in the code of a Max
            return False
        parts = [word, *re.split("(?<=[a-z])(?=[A-Z])", word)]
        return "@" in word or any(folded(part) in self._words for part in parts)
