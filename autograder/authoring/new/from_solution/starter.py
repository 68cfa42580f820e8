"""Writes the starter: signatures and docstrings, and only such other lines as those need."""

import ast
import builtins
import io
import re
import textwrap
import tokenize
from collections.abc import Iterable, Iterator

from ....search.task.implied_methods import assigned_methods
from ....search.task.target import is_enum
from ....source.file import Source
from ....source.scopes import Definition, Function, bound_names, span, used_names, walk_scope
from .attributes import attributes_of
from .outline import Solution, is_abstract, is_field, is_public
from .shared_state import groups_in

_INDENT, _LONGEST_VALUE = "    ", 40
_BODY = "raise NotImplementedError  # Replace this line with your code."
_PROGRAM = ("# Write your program here.",
            'if __name__ == "__main__":\n    pass  # Replace this line with your program.')
# Decorators that say what a thing is. Others, such as @cache, say how it is solved.
_DECLARING = re.compile(r"\b(property|setter|staticmethod|classmethod|dataclass|abstractmethod)\b")


class Starter:
    """Of the public constants that it lacks, `values` has the plain ones and `left_out` the rest.

    Nobody can guess a rate or a limit. A table may be part of the work.
    """

    def __init__(self, solution: Solution) -> None:
        self._tree = tree = solution.tree
        self._solution, self._helpers = solution, solution.needs.helpers
        self._lines = _without_comments(Source("", solution.source.for_tools()))
        self._needed: set[str] = set()
        self._described = set(re.findall(r"\w+", " ".join(
            ast.get_docstring(node) or "" for node in [tree, *solution.functions, *(
                inner for kind in solution.classes for inner in [kind, *kind.body])]
            if isinstance(node, ast.Module | Definition) and is_public(getattr(node, "name", "x"))
        )))
        self._parts: dict[ast.AST, str] = {
            node: self.outline(node) for node in solution.definitions}
        self._add_what_is_given()
        constants = [name for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)
                     for name in sorted(bound_names([node])) if name.isupper() and name[0] != "_"]
        self._needed |= self._described & set(constants)
        self._shared = {name for group in groups_in(solution) for name in group.variables}
        self._needed |= self._shared
        self._add_questions()
        imports = self._add_what_is_needed()
        self.imported = {f"{line.split()[1]}.py" for line in imports}
        text = "\n\n".join(filter(None, [self._docstring(tree), "\n".join(imports)]))
        before: ast.AST | None = None
        for node in tree.body:
            if node in self._parts:
                apart = isinstance(node, Definition) or isinstance(before, Definition)
                text += "\n" * (3 if apart else 1 if before else 2) + self._parts[node]
                before = node
        if solution.has_program:
            text += "\n" * (3 if before else 2) + _PROGRAM[bool(before)]
        self.text = text.lstrip("\n") + "\n"
        self.values = {name: value for name, value in self._plain_values()
                       if name[0] != "_" and not re.search(rf"(?m)^\s*{name}\b.*=", self.text)}
        self.left_out = [name for name in dict.fromkeys(constants)
                         if name not in (*self._needed, *self.values)]

    def _plain_values(self) -> Iterator[tuple[str, object]]:
        solution = self._solution
        for owner in [] if solution.lesson else [self._tree, *solution.classes]:
            assert isinstance(owner, ast.Module | ast.ClassDef)
            for name, value in solution.constants(owner).values.items():
                if (name.isupper() or owner is not self._tree) and isinstance(
                    value, int | float | str
                ) and len(repr(value)) <= _LONGEST_VALUE:
                    yield name, value

    def outline(self, node: Definition, indent: str = "", remark: str = "") -> str:
        """Return a definition without its work. `remark` is a comment for its body."""
        decorators = [one for one in node.decorator_list if _DECLARING.search(ast.unparse(one))]
        lines = [f"{indent}@{self._source(one)}" for one in decorators]
        first = min([node.body[0], *getattr(node.body[0], "decorator_list", [])],
                    key=lambda one: one.lineno)
        header = self._between(node.lineno, node.col_offset, first.lineno, first.col_offset)
        lines.append(indent + header.rstrip("@ \t\n"))
        self._need(part for part in ast.iter_child_nodes(node)
                   if part not in node.body and part not in node.decorator_list)
        self._need(decorators)
        inner = indent + _INDENT
        body = [inner + docstring] if (docstring := self._docstring(node)) else []
        if isinstance(node, ast.ClassDef):
            body += self._members(node, inner)
            return "\n".join([*lines, "\n\n".join(body) or f"{inner}pass"])
        if is_abstract(node):
            return "\n".join([*lines, *(body or [f"{inner}pass"])])
        return "\n".join([*lines, *body, *[inner + remark] * bool(remark), inner + _BODY])

    def _stub(self, method: Function, indent: str) -> str:
        """Return the outline of a method that has no text of its own."""
        method.body = [ast.Pass()]
        self._need([method])
        return textwrap.indent(ast.unparse(method).removesuffix("pass") + _BODY, indent)

    def _members(self, kind: ast.ClassDef, indent: str) -> list[str]:
        methods = [node for node in kind.body
                   if isinstance(node, Definition) and is_public(node.name)
                   and node.name not in self._solution.helper_methods]
        owed = [name for name, is_owed in attributes_of(kind, self._solution).items() if is_owed]
        own = [name for name in owed if name not in bound_names(kind.body)]
        remark = f"# Each object must have these attributes: {', '.join(own)}" * bool(own)
        outlines = [self.outline(node, indent, remark * (node.name == "__init__"))
                    for node in methods]
        assigned = [one for one in assigned_methods(kind) if is_public(one.name)]
        outlines += [self._stub(one, indent) for one in assigned]
        wanted = (self._described | self._needed | {*owed}) - {one.name for one in assigned}
        fields = [
            node for node in kind.body if isinstance(node, ast.Assign | ast.AnnAssign)
            and all(name[0] != "_" for name in bound_names([node]))
            and (is_enum(kind) or bound_names([node]) & wanted or is_field(node, kind))
        ]
        self._need(fields)
        declared = "\n".join(indent + self._source(node) for node in fields)
        return [declared] * bool(fields) + outlines

    def _add_what_is_given(self) -> None:
        """Add the given code, and what is made with it alone, as in `words = load_words()`."""
        given = self._solution.given
        names = bound_names(given)
        made = [node for node in self._tree.body if isinstance(node, ast.Assign)
                and getattr(getattr(node.value, "func", None), "id", "") in names
                and all(name.isupper() for name in used_names([node.value]) - names)]
        for node in [*given, *made]:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                self._parts[node] = self._between(
                    span(node).start, 0, node.end_lineno or 0, node.end_col_offset)
        self._need([*given, *made])
        self._needed |= names

    def _add_questions(self) -> None:
        """Add each comment that asks for variables, and the values that the work starts from."""
        asked = self._solution.asked
        for name, (node, comment) in asked.items():
            self._parts[node] = self._parts.get(node, f"\n{comment}") + f"\n{name} = ..."
        for node in (one for one in self._tree.body if isinstance(one, ast.Assign | ast.AnnAssign)):
            later = [comment for first, comment in asked.values() if first.lineno > node.lineno]
            names = bound_names([node])
            if later and (len(later) == len(asked) or names.isdisjoint(asked)
                          and names <= {*re.findall(r"\w+", later[0])} and not used_names([node])):
                self._parts[node] = self._declared(node)

    def _add_what_is_needed(self) -> list[str]:
        """Add the constants and classes that kept lines name. Return the imports for them."""
        while pending := [node for node in self._tree.body if node not in self._parts
                          and _is_declaration(node) and bound_names([node]) & self._needed]:
            for node in pending:
                self._parts[node] = self._declared(node)
        unknown = self._needed - bound_names(self._tree.body) - vars(builtins).keys()
        imports = []
        for found in walk_scope(self._tree.body):
            if isinstance(found, ast.Import | ast.ImportFrom):
                kept = [alias for alias in found.names
                        if (alias.asname or alias.name.partition(".")[0]) in self._needed
                        or alias.name == "*" and unknown
                        or getattr(found, "module", "") == "__future__"]
                if kept:
                    imports.append(ast.unparse(type(found)(**{**vars(found), "names": kept})))
        return imports

    def _declared(self, node: ast.stmt) -> str:
        if isinstance(node, Definition):
            return self.outline(node)
        functions = {one.name for one in self._tree.body if isinstance(one, Function)}
        functions |= {alias.asname or alias.name for one in self._tree.body
                      if isinstance(one, ast.Import | ast.ImportFrom) for alias in one.names
                      if f"{getattr(one, 'module', alias.name)}.py" in self._helpers}
        is_state = not self._shared.isdisjoint(bound_names([node]))  # each case starts from it
        if any(isinstance(part, ast.Lambda | ast.comprehension) and not is_state
               or isinstance(part, ast.Name) and part.id in {*functions, "input"}
               for part in ast.walk(node)):  # working it out is part of the solution
            return "".join(f"{name} = " for name in sorted(bound_names([node]))) + (
                "None  # Replace None with its value.")
        self._need([node])
        return self._source(node)

    def _need(self, nodes: Iterable[ast.AST]) -> None:
        self._needed |= {part.id for node in nodes for part in ast.walk(node)
                         if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)}

    def _docstring(self, node: Definition | ast.Module) -> str:
        return self._source(node.body[0]) if ast.get_docstring(node) else ""

    def _source(self, node: ast.stmt | ast.expr) -> str:
        return self._between(node.lineno, node.col_offset, node.end_lineno or 0,
                             node.end_col_offset)

    def _between(self, line: int, column: int, end_line: int, end_column: int | None) -> str:
        lines = self._lines[line - 1:end_line]
        lines[-1] = lines[-1][:end_column]
        return b"\n".join(lines)[column:].decode()


def _is_declaration(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign | Definition) or (
        type(node).__name__ == "TypeAlias")


def _without_comments(source: Source) -> list[bytes]:
    """Return the lines as bytes, which is what the columns of a syntax tree count."""
    text = source.data.decode() if source.is_notebook else source.text  # broken cells set aside
    lines = text.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    return [line.encode() for line in lines]
