"""What a solution's comments say: a function's task, a variable's, and which code is given."""

import ast
import re

from ....search.task.target import docstring_of
from ....source.file import REFUSALS, Source, source_of
from ....source.scopes import Definition, bound_names, span, used_names

_FEWEST_WORDS = 5  # "# Problem 1" describes nothing
_A_TASK = r"(?i)^\W*(given\b.*\b)?(return|print)s?\b"
_CALLED = r"(?:function|class|called|named),?"
_NAMED = r"(?i:\b(in|into|to|as|called|named|variables?[,:]?|set|create|define|and))"
_SETS = r"(?i)\b(assign|store|save|set|create|define|make|put|compute|calculate)\b"
_GIVEN_CODE = r"(?:helper code|(?:provided|given) (?:code|functions))"
_IS_GIVEN = re.compile(
    r"(?i)\b(do not|don't) (change|modify|edit) this (function|class|code)\b"
    r"|\bthis (helper )?(function|class|code) (is|has been) (provided|given)( (for|to) you)?[.,:;]"
    r"|^\W*(provided|given) (for|to) you\b")


def with_docstrings(source: Source) -> Source:
    """If comments above the functions stand in for docstrings, return it with them as such."""
    nodes = [node for node in source.tree.body if isinstance(node, Definition)]
    bare = [node for node in nodes
            if node.body[0].lineno > node.lineno and not ast.get_docstring(node)]
    told = {node: rows for node in bare
            if _describes(_words(rows := _rows_above(span(node).start - 1, source), source))}
    # One comment alone may be the file's heading, unless it is worded as a task.
    fewest = 1 if all(re.search(_A_TASK, " ".join(_words(rows, source)))
                      for rows in told.values()) else 2
    if any(map(ast.get_docstring, nodes)) or len(told) < max(fewest, len(nodes) / 2):
        told = {}
    told |= {node: rows for node in bare if (rows := _task_of(node, source))}
    if source.is_notebook or not told:
        return source
    moved = {row for rows in told.values() for row in rows}
    lines = [[line] * (row not in moved) for row, line in enumerate(source.lines)]
    for node, rows in told.items():
        body = span(node.body[0]).start - 1
        indent = source.lines[body][:node.body[0].col_offset]
        while source.lines[body - 1].lstrip()[:1] in ("", "#"):
            body -= 1
        text = "\n".join(_words(rows, source)).strip().replace("\\", "\\\\").replace('"""', "'''")
        lines[body - 1] += [(indent + one).rstrip() for one in f'"""{text}\n"""'.split("\n")]
    return source_of(source.name, "\n".join(
        [*(line for some in lines for line in some), ""]).encode(source.encoding, "replace"))


def _task_of(node: Definition, source: Source) -> range:
    """Return the rows of the comment that tells students to write this, wherever it stands."""
    asks = rf"\b(?i:write|define|create|implement|complete)\b[^.]*\b{_CALLED} \W?{node.name}\b"
    for end in range(1, node.lineno):
        if not source.lines[end].startswith("#"):
            words = _words(rows := _rows_above(end, source), source)
            if re.search(asks, " ".join(words)) and not any(
                re.match(r"\s*(def|class) \w+.*:", line) for line in words
            ):
                return rows
    return range(0)


def asked_variables(source: Source) -> dict[str, tuple[ast.stmt, str]]:
    """Return each variable that a comment asks for, with the line below that and the comment."""
    found: dict[str, tuple[ast.stmt, str]] = {}
    first, comment = ast.stmt(), ""
    for node in source.tree.body:
        rows = _rows_above(span(node).start - 1, source)
        if rows and re.search(_SETS, text := "\n".join(source.lines[row] for row in rows)):
            first, comment = node, text
        if isinstance(node, Definition):
            comment = ""
        elif not isinstance(node, ast.Import | ast.ImportFrom) and not any(
            _is_code(line.lstrip("#")) for line in comment.splitlines()
        ):
            found |= {name: (first, comment) for name in sorted(bound_names([node]))
                      if re.search(rf"{_NAMED} [`'\"]?{name}\b", comment)
                      and name not in found and name[0] != "_"}
    return found


def given_code(source: Source) -> list[ast.stmt]:
    """Return the top-level statements that students get as they are."""
    marks = [(at, bool(found[1])) for at, line in enumerate(source.lines, 1) if (
        found := re.match(rf"(?i)#\W*(end (of )?(the )?)?{_GIVEN_CODE}\W*$", line))]
    parts = [range(start, end) for (start, closes), (end, ends) in zip(marks, marks[1:])
             if ends and not closes]
    body = source.tree.body
    given = [node for node in body if any(node.lineno in part for part in parts)
             or isinstance(node, Definition) and _says_it_is_given(node, source)]
    for node in given:  # it would not run without the private helpers that it alone uses
        own = used_names([node]) - used_names(
            one for one in body if one not in given and getattr(one, "name", "")[:1] != "_")
        given += [one for one in body if isinstance(one, Definition) and one.name[0] == "_"
                  and one.name in own and one not in given]
    return given


def _says_it_is_given(node: Definition, source: Source) -> bool:
    texts = docstring_of(node), " ".join(_words(_rows_above(span(node).start - 1, source), source))
    return any(_IS_GIVEN.search(" ".join(text.split())) for text in texts)


def _rows_above(end: int, source: Source) -> range:
    start = end
    while start and re.match(r"#(?!!|.*coding[:=])", source.lines[start - 1]):
        start -= 1
    return range(start, end)


def _words(rows: range, source: Source) -> list[str]:
    return [source.lines[row].lstrip("#").removeprefix(" ") for row in rows]


def _describes(comment: list[str]) -> bool:
    """Code in a comment is often an earlier solution, which students must not get."""
    return len(re.findall(r"\w+", " ".join(comment))) >= _FEWEST_WORDS and not any(
        map(_is_code, comment))


def _is_code(line: str) -> bool:
    try:
        body = ast.parse(line.strip() + " pass" * line.rstrip().endswith(":")).body
    except REFUSALS:
        return False
    return not all(isinstance(one, ast.Expr | ast.AnnAssign) for one in body)
