"""Attributes that a class leaves to its user to fill in, as in `team.wins = 3`."""

import ast
from collections.abc import Sequence

from ..source.scopes import Function

_BLANKS = (0, "", "none", "n/a", "unknown")


def settable(kind: ast.ClassDef, code: Sequence[ast.AST]) -> dict[str, str]:
    """Return the type of each. `code` is all that is in the solution.

    The constructor sets it to a constant, and no method changes it. That constant is a blank, or
    else code outside the class sets it again.
    """
    own = [node for top in code if isinstance(top, ast.ClassDef) for method in top.body
           if top is kind or top.bases or getattr(method, "name", "") != "__init__"
           for node in ast.walk(method)]
    stores = [node.attr for node in own
              if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)]
    given = {target.attr: ast.unparse(node.value) for node in code if isinstance(node, ast.Assign)
             for target in node.targets if isinstance(target, ast.Attribute)
             and ast.unparse(target.value) != "self"}
    found = {}
    for node in (one for method in kind.body if isinstance(method, Function)
                 and method.name == "__init__" for one in method.body):
        match node:
            case (ast.Assign([ast.Attribute(ast.Name("self"), name)], ast.Constant(value))
                  | ast.AnnAssign(ast.Attribute(ast.Name("self"), name), _, ast.Constant(value))):
                is_blank = (value.lower() if isinstance(value, str) else value) in _BLANKS
                if name[0] != "_" and stores.count(name) == 1 and value is not None and (
                    is_blank or name in given
                ):
                    is_float = value == 0 and given.get(name, "").startswith("float(")
                    found[name] = "float" if is_float else type(value).__name__
    return found


def setter(name: str, kind: str) -> ast.stmt:
    """Return a method that stands for such an assignment."""
    code = f"@{name}.setter\ndef {name}(self, {name}: {kind}): self.{name} = {name}"
    return ast.parse(code).body[0]
