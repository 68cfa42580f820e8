"""Causes of an exception that its message cannot tell alone: the student's source must agree."""

import ast
import re
import sys
from collections.abc import Iterator
from functools import cached_property

from ...feedback import versions
from ...feedback.error_hints import NO_COLUMN
from ...feedback.names import nearest
from ...feedback.problems import Raised
from ..file import source_of, sources_of
from ..scopes import bound_names, used_names
from ..slips import COMPARES, NO_SELF, slips_in

_NO_MEMORY = re.compile(
    r"failed to map segment|cannot map zero-fill|cannot allocate memory|out of memory|bad_alloc",
    re.IGNORECASE,
)
# What Python says of a name that it cannot find: (pattern, the name as `versions` knows it)
_UNKNOWN_NAMES = [
    (r"^No module named '(?P<name>[\w.]+)'", "{name}"),
    (r"^module '(?P<owner>[\w.]+)' has no attribute '(?P<name>\w+)'", "{owner}.{name}"),
    (r"^cannot import name '(?P<name>\w+)' from '(?P<owner>[\w.]+)'", "{owner}.{name}"),
    (r"^name '(?P<name>\w+)' is not defined", "builtins.{name}"),
    (r"^'(?P<owner>\w+)' object has no attribute '(?P<name>\w+)'", "builtins.{owner}.{name}"),
    (r"^'\w+' object has no attribute '(?P<name>(assert|fail)\w+)'", "unittest.TestCase.{name}"),
]
_NOT_STORED = ("NameError", "UnboundLocalError", "AttributeError", "KeyError", "IndexError")
_RAISED_BY = {COMPARES.id: _NOT_STORED, NO_SELF.id: ("NameError", "UnboundLocalError")}
_NOT_IMPORTED = ("ImportError", "ModuleNotFoundError")
_LIKENESS = 0.8
_Function = ast.FunctionDef | ast.AsyncFunctionDef


class Causes:
    """Reads the student's files only as far as an error calls for it."""

    def __init__(self, files: dict[str, bytes], at_home: bool) -> None:
        self._files = files
        self._at_home = at_home

    @cached_property
    def trees(self) -> dict[str, ast.Module]:
        """The files that Python can read."""
        return {name: source.tree for name, source in sources_of(self._files).items()}

    def hint(self, error: Raised, file: str, line: str) -> str:
        """Return the cause, or "". `line` is the text of the line of `file` that raised."""
        return (self._library_too_large(error, line) or self._other_version(error)
                or self._own_raise(error, line) or self._class_misused(error)
                or self._slip(error, file) or self._folder_in_import(error, line)
                or self._near_name(error, file)
                or self._unused_import(error, file) or _slip_in_line(error, line)
                or self._table_key(error, file))

    def _library_too_large(self, error: Raised, line: str) -> str:
        lacks_memory = error.kind == "MemoryError" or _NO_MEMORY.search(error.message)
        importing = error.kind == "ImportError" or re.match(r"(import|from) ", line)
        if self._at_home or not (lacks_memory and importing):
            return ""
        return ("this library ran out of memory while it loaded. If the assignment tells you to "
                "use it, ask the course staff to raise the memory limit. If not, do without it.")

    def _other_version(self, error: Raised) -> str:
        running = tuple(sys.version_info[:2])
        for pattern, template in _UNKNOWN_NAMES:
            found = re.match(pattern, error.message)
            name = template.format(**found.groupdict()) if found else ""
            if name and (reason := versions.why_absent(name, running)):
                who = "this computer" if self._at_home else "the grader"
                return (f"{name.removeprefix('builtins.')} {reason}, and {who} runs "
                        f"{versions.words(running)}. Write this step in another way.")
        return ""

    def _own_raise(self, error: Raised, line: str) -> str:
        if error.kind == "NotImplementedError" or not re.search(
            rf"(^|: *)raise {re.escape(error.kind)}\b", line
        ):
            return ""
        return ("this raise is in your own code. Follow the conditions above it to see why it was "
                "reached this time.")

    def _class_misused(self, error: Raised) -> str:
        call = re.match(r"(?:\S+\.)?(\w+)\.(\w+)\(\) (missing 1 required pos|takes)", error.message)
        if error.kind != "TypeError" or not call:
            return ""
        owner, method, complaint = call.groups()
        if complaint == "takes":
            return self._lacks_self(owner, method)
        advice = f"Make an object first, with parentheses: {owner}(...)."
        if error.message.endswith("'self'"):
            return f"{method} was called on the class {owner}, not on an object of it. {advice}"
        for file, line in self._bare_uses(owner, method) if method != "__init__" else ():
            source = source_of(file, self._files[file])
            return (f"{source.where(line)} of {source.title} uses the class {owner} itself, with "
                    "no parentheses. "
                    f"Is an object of that class needed there? {advice}")
        return ""

    def _lacks_self(self, owner: str, method: str) -> str:
        for node in self._nodes():
            for part in node.body if isinstance(node, ast.ClassDef) and node.name == owner else ():
                if isinstance(part, _Function) and part.name == method and not part.decorator_list:
                    if "self" not in [one.arg for one in part.args.posonlyargs + part.args.args]:
                        return (f"a method gets its object as its first argument. Put self first "
                                f"among the parameters of {method}.")
        return ""

    def _bare_uses(self, owner: str, method: str) -> Iterator[tuple[str, int]]:
        """Yield where the class is handed on, stored, or has the method called on it."""
        for file, tree in self.trees.items():
            for node in ast.walk(tree):
                values: list[ast.expr | None] = []
                if isinstance(node, ast.Assign | ast.AnnAssign | ast.Return | ast.keyword):
                    values = [node.value]
                elif isinstance(node, ast.List):
                    values = [*node.elts]
                elif isinstance(node, ast.Call):
                    if _last_name(node.func) not in ("isinstance", "issubclass", "super"):
                        values = [*node.args]
                    if isinstance(node.func, ast.Attribute) and node.func.attr == method:
                        if "self" not in map(_last_name, node.args[:1]):
                            values.append(node.func.value)
                yield from ((file, one.lineno) for one in values
                            if one and _last_name(one) == owner)

    def _folder_in_import(self, error: Raised, line: str) -> str:
        """An editor writes the name of the student's own folder into an import."""
        found = re.match(r"(?:from|import) ((?:\w+\.)+)(\w+)", line)
        if error.kind != "ModuleNotFoundError" or not found or f"{found[2]}.py" not in self.trees:
            return ""
        return (f"if you mean your {found[2]}.py, it lies beside this file, and in no folder. "
                f"Write: {line.replace(found[1], '', 1)}")

    def _unused_import(self, error: Raised, file: str) -> str:
        """Editors add such lines unasked, when they complete a name."""
        if file not in self.trees or not error.frames or error.kind not in _NOT_IMPORTED:
            return ""
        tree = self.trees[file]
        used = {"*", *(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))}
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and (file, node.lineno) == error.frames[-1][:2]:
                if used.isdisjoint(alias.asname or alias.name for alias in node.names):
                    return ("this file never uses what that line imports. If you do not need the "
                            "line, delete it.")
        return ""

    def _slip(self, error: Raised, file: str) -> str:
        """Name a slip on the line that raised."""
        if file not in self.trees or not error.frames:
            return ""
        return next((slip.hint for slip in slips_in(source_of(file, self._files[file]))
                     if slip.sure and (file, slip.line) == error.frames[-1][:2]
                     and error.kind in _RAISED_BY.get(slip.topic.id, ())), "")

    def _table_key(self, error: Raised, file: str) -> str:
        """pandas raises the same KeyError as a dictionary does."""
        if error.kind != "KeyError" or file not in self.trees:
            return ""
        nodes = ast.walk(self.trees[file])
        uses_pandas = any(isinstance(node, ast.alias) and node.name == "pandas" for node in nodes)
        return f"that key is not there. I{NO_COLUMN[1:]}" if uses_pandas else ""

    def _near_name(self, error: Raised, file: str) -> str:
        found = next((match for pattern, _ in _UNKNOWN_NAMES
                      if (match := re.match(pattern, error.message))), None)
        if not found:
            return ""
        name, owner = found["name"], found.groupdict().get("owner", "")
        modules = {path.removesuffix(".py").replace("/", "."): path for path in self.trees}
        if error.kind == "ModuleNotFoundError":
            known = {*modules, *(one for one in sys.stdlib_module_names if one[0] != "_")}
        elif error.kind == "NameError":
            line = error.frames[-1][1] if error.frames else 0
            known, unused = _in_sight(self.trees.get(file, ast.Module([], [])), line)
            if len(unused) == 1 and not nearest(name, sorted(known), _LIKENESS):
                return f"Python cannot find {name}, and the parameter {unused.pop()} is never used."
        elif owner in modules:
            known = _defined(self.trees[modules[owner]])
        else:
            known = {word for node in self._nodes() if isinstance(node, ast.ClassDef)
                     and node.name == owner for word in _defined(node, attributes=True)}
        near = name not in known and nearest(name, sorted(known), _LIKENESS)
        return f"Python cannot find {name}. The nearest name to it is {near}." if near else ""

    def _nodes(self) -> Iterator[ast.AST]:
        return (node for tree in self.trees.values() for node in ast.walk(tree))


def _slip_in_line(error: Raised, line: str) -> str:
    """Name a slip if the line is a whole statement, or the head of one, and allows no other."""
    line = re.sub(r"^elif\b", "if", line) + " pass" * line.endswith(":")
    try:
        statement = ast.parse(line).body[0]
    except (SyntaxError, ValueError, IndexError, RecursionError):
        return ""
    nodes = list(ast.walk(statement))
    indexed = [node for node in nodes if isinstance(node, ast.Subscript)]
    if re.match("(list|tuple|string) index out of range", error.message) and indexed and all(
        ast.unparse(node.slice) in ("0", "-1") for node in indexed
    ):
        return ("[0] and [-1] fail only where there is no item at all. If it may be empty here, "
                "handle that case first.")
    if re.match("'(int|float)' object is not iterable", error.message):
        match statement:
            case ast.AugAssign(ast.Name(name), ast.Add(), ast.Name() | ast.Subscript()):
                return f"+= joins two lists. To add one item to a list, write {name}.append(item)."
            case ast.For(iter=ast.Call(ast.Name("len"))):
                return "len() gives one number. To loop over positions, write range(len(items))."
    if error.kind == "TypeError" and re.search("'type'", error.message):
        used = [getattr(node, "iter", None) for node in nodes] + [node.value for node in indexed]
        used += [node.comparators[0] for node in nodes
                 if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn)]
        used += [node.args[0] for node in nodes
                 if isinstance(node, ast.Call) and _last_name(node.func) == "len" and node.args]
        for node in used:
            if isinstance(node, ast.Name) and node.id in ("list", "tuple", "dict", "set", "str"):
                return (f"{node.id} is Python's name for a kind of value, and not one of your "
                        "variables. Check what your variable is called.")
    return ""


def _in_sight(tree: ast.Module, line: int) -> tuple[set[str], set[str]]:
    """Return the names that a line can use, and the parameters that its function never does."""
    around = [node for node in ast.walk(tree) if isinstance(node, _Function)
              and node.lineno <= line <= (node.end_lineno or 0)]
    unused = {one.arg for node in around[-1:] for one in node.args.args
              if one.arg not in used_names(node.body) | {"self"}}
    return bound_names(tree.body).union(*map(_defined, around)), unused


def _last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _defined(tree: ast.AST, attributes: bool = False) -> set[str]:
    """Return the names of the definitions in a tree, and of its variables or its attributes."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, _Function | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.arg) and not attributes:
            names.add(node.arg)
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            if isinstance(node, ast.Attribute) == attributes:
                names.add(_last_name(node))
    return names
