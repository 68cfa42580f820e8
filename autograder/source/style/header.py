"""The header rule: the module's docstring names its author and version.

It need not have an Honor Code line. If it has one, that must be filled in too.
"""

import ast
import re
from collections.abc import Iterator, Sequence

from ...feedback.finding import Finding, Place
from ...feedback.topics import Topic
from ..file import Source
from .verdict import Verdict, failure, success

_WANTED = {"Author": "your name", "Version": "today's date or a version number"}
# A value made of these words alone has not been filled in.
_PLACEHOLDER_WORDS = {
    "author", "date", "due", "full", "goes", "here", "name", "names", "number", "s", "tbd", "the",
    "statement", "today", "todo", "version", "xxx", "your",
}
_HONOR_PLACEHOLDER = "say that this is your own work"
_HINT = ("the header is the text in triple quotes at the very top of the file, above any import. "
         "It needs one line that begins Author: and one that begins Version:, both filled in.")
_NAME = r"(author|version|honou?r *code)(?:s|\(s\))?"
# "Author:" anywhere, "@author", or "Author -" and "Author =" at the start of a line.
_LABEL = re.compile(
    rf"\b{_NAME}[ *]*[:\uff1a]|@{_NAME}\b|^ *{_NAME} *[-=\u2013\u2014]",
    re.IGNORECASE | re.MULTILINE,
)
_ANY_LABEL = re.compile(r"@|[^\d:]+:")


def judge_header(sources: Sequence[Source]) -> Verdict:
    problems = [problem for source in sources for problem in _problems(source)]
    if problems:
        return failure(*problems)
    return success("The header gives the author and the version.")


def _problems(source: Source) -> Iterator[Finding]:
    def unfinished(message: str, place: Place = Place(source.name, 1)) -> Finding:
        return Finding(message, places=(place,), hint=_HINT,
                       topic=Topic("header_unfilled", "header not filled in"))

    docstring = ast.get_docstring(source.tree)
    if docstring is None:
        top = "at the top of its first code cell" if source.is_notebook else "at line 1"
        yield unfinished(
            f"{source.name} has no docstring {top}. A # comment does not count as the header."
        )
        return
    fields = list(_fields(docstring))
    for label, wanted in _WANTED.items():
        values = [value for name, value in fields if name == label.lower()]
        if not values:
            yield unfinished(f'The docstring at the top of {source.name} has no "{label}:" line. '
                             f"Add one, with {wanted}.")
        elif not any(map(_is_filled_in, values)):
            yield unfinished(f'"{label}:" is not filled in. Put {wanted} there.',
                             _place_of(label.lower(), source))
    if _lacks_statement(docstring):
        yield Finding(
            '"Honor Code:" is not filled in.', places=(_place_of("hono", source),),
            hint="replace what follows it with a sentence of your own. Say that the work is yours, "
                 "and name any help that you had.",
            topic=Topic("honor_code_unfilled", "honor code not filled in"),
        )


def _lacks_statement(docstring: str) -> bool:
    """A statement can be long, so all the text up to the next label counts."""
    labels = list(_LABEL.finditer(docstring))
    ends = [label.start() for label in labels[1:]] + [len(docstring)]
    statements = [" ".join(docstring[label.end():end].lower().split())
                  for label, end in zip(labels, ends) if "hono" in label[0].lower()]
    return bool(statements) and not any(
        _is_filled_in(text) and not text.startswith(_HONOR_PLACEHOLDER) for text in statements
    )


def _fields(docstring: str) -> Iterator[tuple[str, str]]:
    """Yield each label in lower case, with the text after it or else the text under it."""
    lines = [" ".join(line.split()) for line in docstring.splitlines()]
    for line, below in zip(lines, [*lines[1:], ""]):
        labels = list(_LABEL.finditer(line))
        ends = [label.start() for label in labels[1:]] + [len(line)]
        for label, end in zip(labels, ends):
            value = line[label.end():end]
            if not line[label.end():] and not (_ANY_LABEL.match(below) or _LABEL.search(below)):
                value = below
            yield "".join(label.groups("")).lower(), value


def _is_filled_in(value: str) -> bool:
    return not _PLACEHOLDER_WORDS.issuperset(re.findall(r"[^\W_]+", value.lower()))


def _place_of(label: str, source: Source) -> Place:
    start = source.tree.body[0].lineno
    numbers = (number for number, line in enumerate(source.lines[start - 1:], start)
               if any(name.startswith(label) for name, _ in _fields(line)))
    return source.place(next(numbers, start))
