"""Finds tests that can catch nothing: they never run, or they assert nothing."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from ..feedback.finding import Finding, Place
from ..feedback.text import listing
from ..source.file import Source, at_places
from ..source.scopes import Definition, Function, walk_scope

_CHECKING_CALL = re.compile(r"assert|fail|raises$|warns$|expect|verify", re.IGNORECASE)
_CALLED_BY_THE_RUNNER = re.compile(r"(async)?(setup|teardown)|runtest|load_tests|__|pytest_", re.I)
# cause: (what is wrong, the hint)
_CAUSES = {
    "twice": ("never runs, because a later one has the same name",
              "give each test, and each class of tests, a name of its own."),
    "nested": ("never runs, because it is inside another function",
               "indent its def line as far as those of the tests that do run."),
    "name": ("never runs, because its name does not begin with test_",
             "rename it, with test_ first and in small letters."),
    "class": ("never runs, because its class is not taken for a class of tests",
              "write the class line like this, with no __init__ under it: "
              "class TestCard(unittest.TestCase):"),
    "hidden": ("never runs", "a test must not be indented under an if, such as "
               'if __name__ == "__main__":'),
    "empty": ("asserts nothing that could be false, so it passes whatever the answer is",
              "compare the answer with the right one, as in assert double(2) == 4, or in a class "
              "self.assertEqual(double(2), 4)."),
}


def idle_tests(source: Source, collected: Collection[str]) -> list[Finding]:
    """Return one finding for each cause. `collected` names the tests that pytest found."""
    by_cause: dict[str, dict[Place, str]] = defaultdict(dict)
    for cause, node in _Audit(source.tree, collected).faults(source.tree, ""):
        by_cause[cause][source.place(node.lineno)] = node.name
    findings = []
    for cause, found in by_cause.items():
        what, hint = _CAUSES[cause]
        subject = ("Each of " if len(found) > 1 else "") + listing(list(found.values()))
        findings.append(at_places(Finding(f"{subject} {what}.", hint=hint), found, quoted=3))
    return findings


class _Audit:
    def __init__(self, tree: ast.Module, collected: Collection[str]) -> None:
        self._collected = collected
        self._mentioned = {_name(node) for node in ast.walk(tree)}
        self._helpers = {node.name: node for node in ast.walk(tree) if isinstance(node, Function)}

    def faults(self, scope: ast.Module | Definition, path: str) -> Iterator[tuple[str, Definition]]:
        nodes = [node for node in walk_scope(scope.body) if isinstance(node, Definition)]
        last = {node.name: node for node in nodes}
        for node in nodes:
            if last[node.name] is not node and node in scope.body:
                if any(_is_test(part) for part in ast.walk(node)):
                    yield "twice", node
                continue
            if isinstance(node, Function) and (cause := self._cause(node, scope, path)):
                yield cause, node
            yield from self.faults(node, f"{path}{node.name}.")

    def _cause(self, node: Function, scope: ast.AST, path: str) -> str:
        if path + node.name in self._collected:
            return "" if self._asserts(node, set()) else "empty"
        is_fixture = any("fixture" in ast.unparse(one) for one in node.decorator_list)
        if node.name in self._mentioned or is_fixture or _CALLED_BY_THE_RUNNER.match(node.name):
            return ""
        if not _is_test(node):
            return "name" if "test" in node.name.lower() or self._asserts(node, set()) else ""
        if isinstance(scope, Function):
            return "nested"
        return "class" if isinstance(scope, ast.ClassDef) else "hidden"

    def _asserts(self, function: Function, seen: set[str]) -> bool:
        """Say whether the function, or one that it calls, can fail on purpose."""
        seen.add(function.name)
        for node in walk_scope(function.body):
            if isinstance(node, ast.Raise) or isinstance(node, ast.Assert) and _varies(node.test):
                return True
            if (name := _name(node)) in self._helpers:
                if name not in seen and self._asserts(self._helpers[name], seen):
                    return True
            elif isinstance(node, ast.Call) and _CHECKING_CALL.match(called := _name(node.func)):
                if called != "assertTrue" or any(map(_varies, node.args[:1])):
                    return True
        return False


def _varies(condition: ast.expr) -> bool:
    """`assert True` cannot fail, and nor can `assert (x == 1, "why")`."""
    always = isinstance(condition, ast.Constant) and condition.value
    return not always and not isinstance(condition, ast.Tuple)


def _is_test(node: ast.AST) -> bool:
    return isinstance(node, Function) and node.name.startswith("test")


def _name(node: ast.AST) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")
