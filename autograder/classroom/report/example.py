"""A few lines of a student's code that show a misunderstanding, and not who wrote them."""

import re
from dataclasses import dataclass, field

from ...feedback.finding import Finding
from ...feedback.render import render
from ...feedback.text import clip
from ...results.document import Test
from ...results.terminal import plain_output
from .anonymity import Mask
from .causes import Mistake
from .code_view import Shown, lines_of, runs

_MOST_LINES, _AROUND = 12, 3
_DEFINITION = re.compile(r"(\s*)(?:async )?def (\w+)")


@dataclass
class Example:
    """Each line has its number, its runs of colour, and whether the finding points at it."""

    check: str
    hidden: bool
    feedback: str
    file: str = ""
    lines: list[tuple[int, list[str], bool]] = field(default_factory=list)


def example_of(mistake: Mistake, files: dict[str, str], known: set[str]) -> Example:
    """Return the example. `known` are the assignment's own words, which name nobody."""
    row, finding = mistake.plainest
    mask = Mask(files, known)
    if not (said := render([mask.finding(finding)]) if finding else ""):
        said = plain_output(row)
        for note in (one for one in row.extra_data.findings if one.is_note):  # such as the staff's
            said = said.replace(render([note]), "").strip()
        said = mask.prose(said)
    example = Example(row.name, row.visibility != "visible", clip(said, 700))
    name, marked, start, end = _where(row, finding, files)
    if name:
        lines = lines_of([mask.run(run) for run in runs(name, files[name])])
        shown = Shown.of(name, files[name])
        for number, line in list(enumerate(lines, 1))[start - 1:end]:
            is_code = "".join(run[1:] for run in line).strip() or number in marked
            if is_code and (within := shown.within_cell(number)) > 0:
                example.lines.append((within, line, number in marked))
        example.file = mask.prose(name)
        del example.lines[_MOST_LINES:]
    return example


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
        main = places[0]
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
