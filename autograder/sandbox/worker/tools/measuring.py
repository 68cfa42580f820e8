"""Judges style and measures coverage."""

import copy
import importlib
import marshal
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ....cases.codec import Raw
from ....own_tests.measure import Measurement, prepare
from ....source.style import lint, rules  # noqa: F401 (a confined worker cannot import lint later)
from ...protocol import tool_actions
from ...protocol.folders import module_name
from ...protocol.progress import STEP
from ...protocol.tool_actions import Names
from ..server import Server, performs
from .odd_calls import Call, OddCalls

# Python's tokenizer compiles a pattern for each kind of string when it first meets one.
_SAMPLE = '''"""A sample.

Author: Nobody
"""

LIMIT = 1


def pick(words):
    """Return a word."""
    found = ""  # so far
    for word in words:
        if len(word) > LIMIT and word != 'a':
            found = word
    return found
'''


@performs(tool_actions.STYLE)
def style(server: Server, rule: str, files: Sequence[str], functions: Sequence[str]) -> Raw:
    """Judge files by one style rule. This worker runs no student code, so it can be believed."""
    verdict = rules.judge(rule, [Path(file) for file in files], Path(".flake8"), functions)
    return Raw(verdict)


class Tracer:
    """Records which statements of some files run."""

    def __init__(self, server: Server, files: Names) -> None:
        self._server, self._files = server, files
        self._measurement = Measurement(files)
        self._examples: list[Call] = []
        for file in files:
            importlib.import_module(module_name(file))

    def run(self, workloads: list[tuple[str, str, bytes, tuple[Any, ...]]]) -> Raw:
        """Make more calls. Return each file's statements and those that have not run yet."""
        progress = self._server.progress
        for module, name, packed, rest in workloads:
            function: Any = getattr(importlib.import_module(module), name, None)
            items = marshal.loads(packed) if function else []
            middle = copy.deepcopy(items[len(items) // 2:][:1])
            self._examples += [(function, (item, *rest)) for item in middle]
            for item in items:
                progress[STEP] += 1
                try:
                    function(item, *rest)
                except BaseException:  # other checks report it
                    pass
        return Raw(self._measurement.lines())

    def try_odd_input(self) -> Raw:
        """Return the lines of each file that run on input near to, but unlike, the workloads'."""
        self._measurement.stop()
        paths = {file: os.path.join(self._server.loader.room, file) for file in self._files}
        odd = OddCalls(list(paths.values()), self._step)
        odd.try_near(self._examples)
        return Raw({file: sorted(odd.ran[path]) for file, path in paths.items()})

    def _step(self) -> None:
        self._server.progress[STEP] += 1


@performs(tool_actions.TRACER)
def tracer(server: Server, files: Names) -> Tracer:
    """Import files under coverage."""
    return Tracer(server, files)


def warm_up(base: str) -> None:
    """Use each tool once, so that forked workers inherit its caches."""
    with tempfile.TemporaryDirectory() as folder:
        sample, config = Path(folder, "warm_up_sample.py"), Path(folder, ".flake8")
        sample.write_text(_SAMPLE)
        config.write_text("[flake8]\n")
        for rule in rules.RULES:
            rules.judge(rule, [sample], config, [])
        measurement = Measurement([str(sample)])
        exec(compile(sample.read_bytes(), sample, "exec"), {})
        measurement.stop()
        measurement.lines()
    prepare(base)
