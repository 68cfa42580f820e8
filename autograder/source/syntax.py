"""Say why Python cannot compile a file."""

import codecs
import re
import sys
import warnings

from ..feedback.finding import Finding, Place
from ..feedback.text import one_line
from ..feedback.topics import Topic
from .file import Cell, Source, source_of
from .not_code import explain_not_code

WIDTH = 110
_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
_TOO_DEEP = re.compile(r"too many (statically )?nested|too many levels|too complex|stack overflow")
_UNDECODABLE = re.compile(r"codec can't decode |encoding problem|unknown encoding|utf-8|Non-UTF-8")
_STRING_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|#.*""")
_QUOTE_IN_FIELD = re.compile(r"""\bf(["'])(?:(?!\1).)*\{(?:(?!\1)[^{}])*\1[^{}]*\1[^{}]*\}""")

# Each is (a pattern in Python's message, a pattern in the line's code, the hint). The first wins.
_CAUSES = [
    ("", "[\u2018\u2019\u201c\u201d]", "this line has curly quotes, which come from a word "
     "processor or a web page. Type them again as straight quotes."),
    ("invalid (non-printable )?character", "", "this line has a character that is not part of "
     "Python, perhaps an invisible one that was pasted in. Delete the line and type it again."),
    ("tabs and spaces", "", "the indentation mixes tabs and spaces. Indent the lines of this "
     "block again, with four spaces for each level."),
    ("expected an indented block", "", "a line that ends with a colon needs at least one "
     "indented statement under it. Indent this line, or write pass as a stand-in."),
    ("unexpected indent", "", "this line is indented further than the one before it. Line them "
     "up, or end the line before with a colon if it begins a block."),
    ("unindent", "", "this line's indentation matches no line above it. Use four spaces for "
     "each level."),
    ("^f-string", "", "look inside the { } of this f-string. Each { needs a }. Before "
     "Python 3.12, no backslash and none of the string's own kind of quote may stand inside."),
    ("unterminated triple", "", "a string in triple quotes is never closed. Check that each "
     "docstring, from here upward, begins and ends with three quotes."),
    ("unterminated", "", "a string on this line has no closing quote. Add one."),
    ("never closed|unexpected EOF", "", "a bracket opens here and is never closed. Add the "
     "closing bracket."),
    ("unmatched|does not match", "", "this closing bracket has no partner of the same kind. "
     "Count the brackets on this line and the ones before it."),
    ("", r"^\s*(>>>|```)", "this line was pasted with marks that are not code. Delete them."),
    ("", r"^\s*[!%]\w", "a line that begins with ! or % is a notebook's command, not Python. "
     "Delete it."),
    ("", r"^(<<<<<<<|=======|>>>>>>>)", "these marks are left from a merge in git. Keep one "
     "version of the lines between them, and delete the marks."),
    ("", r"^\s*(else\s*if|elsif)\b", "Python writes 'else if' as one word: elif."),
    ("", r"&&|\|\|", "Python writes && as 'and', and || as 'or'."),
    ("", r"=!", "the equals sign comes second: write !=."),
    ("", r"!(?!=)", "Python writes ! as 'not'."),
    ("", r"=[<>]", "the equals sign comes second: write <= or >=."),
    ("", r"\w(\+\+|--)\s*;?\s*$", "Python has no ++ or --. Write += 1 or -= 1."),
    ("", r"^\s*(//|/\*)", "a comment in Python begins with #."),
    ("Missing parentheses in call", "", "print needs parentheses, as in print(total)."),
    ("", r"^\s*else\s+[^\s:]", "else takes no condition. Use elif, or remove the condition."),
    ("", r"^\s*(if|elif|while)\b[^:]*(?<![=!<>:])=(?!=)",
     "one = assigns a value. To compare two values, write ==."),
    ("expected ':'", "", "this line needs a colon (:) at its end."),
    ("invalid syntax", r"^\s*(if|elif|else|for|while|def|class)\b[^:]*$",
     "check that this line is complete and ends with a colon (:)."),
    ("", r"^\s*(elif\b.+|else\s*):\s*$", "elif and else must line up with their if, with only "
     "indented lines between them. If they do, check the condition on this line."),
    ("outside function|outside loop|not properly in loop", "", "this statement is outside the "
     "function or loop that it belongs to. Check its indentation."),
    ("forgot a comma", "", "a comma, an operator or a closing bracket is missing near the ^."),
    ("cannot assign", "", "the left side of = must be a variable. To compare, write ==."),
]
_GENERAL = ("look just before the ^, and at the end of the line above, for a missing or extra "
            "bracket, quote, comma or colon.")


def explain_syntax(name: str, source: bytes) -> Finding | None:
    """Return a finding for a beginner, or None if the source is code that compiles."""
    if source_of(name, source).is_notebook:  # a cell that is refused costs only what it defines
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Given a plain name, Python would look for the line in the current folder.
            compile(source, f"<{name}>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem, hint, line = _diagnose(error, source)
        return explain_not_code(name, source, compiles=False) or Finding(
            f"Python {_VERSION} cannot read {one_line(name)}{problem}", hint=hint,
            places=(Place(name, line),) if line else (),
        )
    return explain_not_code(name, source, compiles=True)


def explain_cell(source: Source, cell: Cell) -> Finding:
    """Return the finding for one of a notebook's broken cells."""
    problem, hint, line = _diagnose(source.broken[cell], source.text_of(cell).encode())
    which = f"cell {cell.number} of " if cell.number else ""
    return Finding(f"Python {_VERSION} cannot read {which}{source.title}{problem}", hint=hint,
                   places=(Place(source.name, cell.lines.start + max(line - 1, 0)),),
                   topic=Topic("broken_cell", "A cell cannot be read"))


def _diagnose(error: Exception, source: bytes) -> tuple[str, str, int]:
    if isinstance(error, RecursionError | MemoryError) or _TOO_DEEP.search(str(error)):
        return (": its code is nested too deeply.",
                "split the deepest brackets or blocks, or the longest chain of elif branches or "
                "operators, into smaller steps.", 0)
    is_wide = b"\0" in source or source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if is_wide or not isinstance(error, SyntaxError) or _UNDECODABLE.search(error.msg):
        return (": it is not saved as UTF-8 text.",
                "in your editor, choose Save As and set the encoding to UTF-8.", 0)
    lines = source_of("", source).lines or [""]
    number = min(error.lineno or 1, len(lines))
    line = lines[number - 1]
    return (
        f", because of line {number}:\n{_point_at(line, error.offset or 1)}\n"
        f"{type(error).__name__}: {one_line(error.msg, 2 * WIDTH)}",
        _hint(error.msg, line), number,
    )


def _point_at(line: str, offset: int) -> str:
    """Show the part of the line around a 1-based column, with a caret under that column."""
    indent = len(line) - len(line.lstrip(" \t"))
    column = max(indent, min(offset - 1, len(line)))
    start = indent if column - indent < WIDTH else column - WIDTH // 2
    lead = "..." if start > indent else ""
    return f"    {lead}{one_line(line[start:])}\n    {' ' * (len(lead) + column - start)}^"


def _hint(message: str, line: str) -> str:
    code = _STRING_OR_COMMENT.sub("", line[:10 * WIDTH])
    if sys.version_info < (3, 12) and _QUOTE_IN_FIELD.search(line[:10 * WIDTH]):
        return ("before Python 3.12, the quotes inside an f-string's { } must differ from those "
                "around it, as in f\"{ages['Ada']}\".")
    return next((hint for in_message, in_code, hint in _CAUSES
                 if re.search(in_message, message) and re.search(in_code, code)), _GENERAL)
