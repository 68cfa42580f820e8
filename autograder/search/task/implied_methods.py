"""What a class offers with no `def`: attributes to fill in, second names, decorators' methods."""

import ast
import copy
from collections.abc import Iterator, Sequence

from ...cases.task import Rules
from ...source.scopes import Function, bound_names
from .stated import says, sentences

_BLANKS = (0, "", "none", "n/a", "unknown")
_FREE = (r"\b(may|can) (also |all |both )?be (changed|set|modified|(re)?assigned|updated)\b"
         r"(?! (only|by|with|through|using|in|at|when))")


def settable(kind: ast.ClassDef, code: Sequence[ast.AST]) -> dict[str, str]:
    """Return the type of each attribute that a user fills in, as in `team.wins = 3`.

    The constructor sets it to a constant, and no method changes it. That constant is a blank, or
    else code outside the class sets it again. `code` is all that is in the solution. An argument
    that the constructor keeps counts too, if the docstring says that it may be changed.
    """
    own = [node for top in code if isinstance(top, ast.ClassDef) for method in top.body
           if top is kind or top.bases or getattr(method, "name", "") != "__init__"
           for node in ast.walk(method)]
    stores = [node.attr for node in own
              if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)]
    given = {target.attr: ast.unparse(node.value) for node in code if isinstance(node, ast.Assign)
             for target in node.targets if isinstance(target, ast.Attribute)
             and ast.unparse(target.value) != "self"}
    found: dict[str, str] = {}
    told = " ".join(one for one in sentences(ast.get_docstring(kind) or "") if says(_FREE, one))
    for method, node in ((method, one) for method in kind.body if isinstance(method, Function)
                         and method.name == "__init__" for one in method.body):
        match node:
            case ast.Assign([ast.Attribute(ast.Name("self"), name)], ast.Name(kept)) if (
                name[0] != "_" and says(rf"\b{name}\b", told) and name not in bound_names(kind.body)
            ):
                found |= {name: ast.unparse(one.annotation or ast.Name("Any"))
                          for one in method.args.args if one.arg == kept}
            case (ast.Assign([ast.Attribute(ast.Name("self"), name)], ast.Constant(value))
                  | ast.AnnAssign(ast.Attribute(ast.Name("self"), name), _, ast.Constant(value))):
                is_blank = (value.lower() if isinstance(value, str) else value) in _BLANKS
                if name[0] != "_" and stores.count(name) == 1 and value is not None and (
                    is_blank or name in given
                ):
                    is_float = value == 0 and given.get(name, "").startswith("float(")
                    found[name] = "float" if is_float else type(value).__name__
    return found


def assigned_methods(kind: ast.ClassDef) -> Iterator[Function]:
    """Yield a `def` for each line such as `__radd__ = __add__` or `x = property(get_x, set_x)`."""
    own = {one.name: one for one in kind.body if isinstance(one, Function)}
    for node in kind.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Name() as method):
                roles: list[tuple[ast.expr | None, str]] = [(method, "")]
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("property"), given, named)):
                parts = dict([*zip(("fget", "fset"), given), *((it.arg, it.value) for it in named)])
                roles = [(parts.get("fget"), "property"), (parts.get("fset"), f"{name}.setter")]
            case _:
                continue
        for part, decorator in roles:
            if isinstance(part, ast.Name) and part.id in own:
                made = copy.deepcopy(own[part.id])
                made.name = name
                made.decorator_list += [ast.parse(one, mode="eval").body
                                        for one in decorator.split()]
                yield made


def implied_methods(kind: ast.ClassDef, code: Sequence[ast.AST], rules: Rules) -> list[ast.stmt]:
    """Return a method that stands for each. Only its signature matters."""
    own = bound_names(kind.body)
    setters = {name: type_name for name, type_name in settable(kind, code).items()
               if rules.attributes is None or name in rules.attributes}
    setters |= {name: "int" for name, errors in rules.raises.items()  # which must be refused
                if "AttributeError" in errors and name in own and _is_data(name, kind)}
    return [*assigned_methods(kind)] + ast.parse("\n".join([
        *(f"@{name}.setter\ndef {name}(self, {name}: {type_name}): self.{name} = {name}"
          for name, type_name in setters.items()),
        *(f"def __{name}__(self{', other' * (name not in ('hash', 'repr'))}): return True"
          for name in _written_by_decorators(kind) if f"__{name}__" not in own)])).body


def _is_data(name: str, kind: ast.ClassDef) -> bool:
    return all([*map(ast.unparse, one.decorator_list)] == ["property"] for one in kind.body
               if isinstance(one, Function) and one.name == name)


def _written_by_decorators(kind: ast.ClassDef) -> list[str]:
    """Return the special methods that come from a decorator, where the docstring speaks of them."""
    head, told = " ".join(map(ast.unparse, kind.decorator_list)), ast.get_docstring(kind) or ""
    is_data = "dataclass" in head and "eq=False" not in head
    is_ordered = "order=True" in head and says("compar|order|sort|<", told) or (
        "total_ordering" in head and says(r"all (\w+ ){0,2}compar|[<>]=|total.order", told))
    return [*["eq"] * (is_data and says("equal|==|compar", told)),
            *["lt", "le", "gt", "ge"] * is_ordered, *["repr"] * (is_data and says(r"\brepr", told)),
            *["hash"] * ("frozen=True" in head and says(r"hash|in a set|\bkeys?\b", told))]
