"""Notices when a call in an example changes a list, a dictionary or a set that it was given."""

import ast
import inspect
from collections.abc import Collection
from typing import Any

from ..feedback.answers import CHANGES, CHANGES_HINT
from ..feedback.finding import Finding
from ..feedback.text import one_line

_WATCH = "__watch__"


class ArgumentWatch:
    """Knows each function by the name that the example calls it by."""

    def __init__(self) -> None:
        self.changes: dict[str, bool] = {}
        self._recent: list[tuple[str, str, str]] = []  # name, before, after
        self._reported: set[str] = set()

    def rewritten(self, source: str, names: dict[str, Any]) -> ast.Module:
        """Parse an example, so that its calls pass through here when it is run in `names`."""
        self._recent = []
        names[_WATCH] = self._watched
        tree = ast.parse(source, "<example>")
        for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
            call.func = ast.Call(ast.Name(_WATCH, ast.Load()), [ast.Constant(name), call.func], [])
        return ast.fix_missing_locations(tree)

    def complaint(self, forbidden: Collection[str]) -> Finding | None:
        """Report a change that the last example made, once for each function."""
        for name, before, after in self._recent:
            if name in forbidden and name not in self._reported:
                self._reported.add(name)
                return Finding(
                    happened=f"changed its argument from {one_line(before)} to {one_line(after)}",
                    hint=CHANGES_HINT, topic=CHANGES,
                )
        return None

    def _watched(self, name: str, function: Any) -> Any:
        if not (inspect.isfunction(function) or inspect.ismethod(function)):
            return function

        def call(*args: Any, **keywords: Any) -> Any:
            given = [(value, repr(value)) for value in (*args, *keywords.values())
                     if isinstance(value, list | dict | set)]
            result = function(*args, **keywords)
            for value, before in given:
                after = repr(value)
                self.changes[name] = self.changes.get(name, False) or after != before
                if after != before:
                    self._recent.append((name, before, after))
            return result

        return call
