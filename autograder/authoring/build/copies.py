"""Finds a whole function, class or file in other files, whatever its names and its layout."""

import ast
import re

from ...source.file import source_of
from ...source.program import Import
from ...source.scopes import Definition, names_bound_anywhere
from .checker_settings import trees_of

_LEAST_NODES = 4  # `return 2 * n` and `print("Hi")` are answers. `return 0` is any starter's.
_DOCSTRING = re.compile(r'""".*?"""' + r"|'''.*?'''", re.DOTALL)
_MARGIN = re.compile(r"^[ \t#>]*(\.\.\. )?", re.MULTILINE)
_TOKEN = re.compile(r"#.*|\w+|[^\s()]")


def find_copy(
    code: ast.Module | Definition, files: dict[str, bytes], in_comments: bool = True
) -> str | None:
    """Return a file that holds the code: as Python, or as text, in a comment or in a document."""
    shape = _shape(code)
    if len(shape) < _LEAST_NODES:
        return None
    for name, tree in trees_of({f"{name}.py": data for name, data in files.items()}).items():
        if any(_shape(node) == shape for node in ast.walk(tree)
               if isinstance(node, ast.Module | Definition)):
            return name.removesuffix(".py")
    words = _words(ast.unparse(code))
    for name, data in files.items() if in_comments else ():
        text = source_of(name, data).text
        quoted = (part[3:-3] for part in _DOCSTRING.findall(text))
        if any(words in _words(part) for part in (text, *quoted)):
            return name
    return None


def _words(text: str) -> str:
    """Return the text without what `ast.unparse` does not keep, and without docstrings."""
    plain = _MARGIN.sub("", _DOCSTRING.sub("", text)).replace('"', "'")
    return f" {' '.join(word for word in _TOKEN.findall(plain) if word[0] != '#')} "


def _shape(code: ast.Module | Definition) -> list[object]:
    """Describe a body node by node, with a number in place of each name that it gives itself."""
    own = names_bound_anywhere(ast.Module([code], []) if isinstance(code, Definition) else code)
    parameters = ast.walk(code.args) if hasattr(code, "args") else ()
    numbers = {name: at for at, name in enumerate(
        node.arg for node in parameters if isinstance(node, ast.arg)
    )}
    shape: list[object] = []
    pending: list[ast.AST] = [*reversed(code.body)]
    while pending:
        node = pending.pop()
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, Import | ast.expr_context):
            continue
        fields = [value for field, value in ast.iter_fields(node)
                  if field not in ("annotation", "returns")]
        parts = [part for value in fields for part in (value if type(value) is list else [value])]
        plain = [part for part in parts if not isinstance(part, ast.AST | None)]
        if isinstance(node, ast.Name | ast.arg | Definition):
            plain = [numbers.setdefault(name, len(numbers)) if name in own else name
                     for name in plain]
        shape.append((type(node), plain))
        pending.extend(part for part in reversed(parts) if isinstance(part, ast.AST))
    return shape
