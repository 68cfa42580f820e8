"""What a solution's comments say: the task of a function, and which code students are given."""

import ast
import re

from ....search.target import docstring_of
from ....source.file import REFUSALS, Source, source_of
from ....source.scopes import Definition, span, used_names

_FEWEST_WORDS = 5  # "# Problem 1" describes nothing
_GIVEN_CODE = r"(?:helper code|(?:provided|given) (?:code|functions))"
_IS_GIVEN = re.compile(
    r"(?i)\b(do not|don't) (change|modify|edit) this (function|class|code)\b"
    r"|\bthis (helper )?(function|class|code) (is|has been) (provided|given)( (for|to) you)?[.,:;]"
    r"|^\W*(provided|given) (for|to) you\b")


def with_docstrings(source: Source) -> Source:
    """If comments above the functions stand in for docstrings, return it with them as such."""
    nodes = [node for node in source.tree.body if isinstance(node, Definition)]
    told = {node: lines for node in nodes if node.body[0].lineno > node.lineno
            and _describes(lines := _comment_above(node, source))}
    if source.is_notebook or any(map(ast.get_docstring, nodes)) or 2 * len(told) < max(
        4, len(nodes)
    ):
        return source
    lines = list(source.lines)
    for node, comment in reversed(told.items()):
        body, start = span(node.body[0]).start - 1, span(node).start - 1
        indent = lines[body][:node.body[0].col_offset]
        while not lines[body - 1].strip() or lines[body - 1].lstrip().startswith("#"):
            body -= 1
        text = "\n".join(comment).strip().replace("\\", "\\\\").replace('"""', "'''")
        lines[body:body] = [(indent + one).rstrip() for one in f'"""{text}\n"""'.split("\n")]
        del lines[start - len(comment):start]
    return source_of(source.name, "\n".join([*lines, ""]).encode(source.encoding, "replace"))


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
    texts = docstring_of(node), " ".join(_comment_above(node, source))
    return any(_IS_GIVEN.search(" ".join(text.split())) for text in texts)


def _comment_above(node: Definition, source: Source) -> list[str]:
    start = end = span(node).start - 1
    while start and re.match(r"#(?!!|.*coding[:=])", source.lines[start - 1]):
        start -= 1
    return [line.lstrip("#").removeprefix(" ") for line in source.lines[start:end]]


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
