"""Measures which statements run in a check's own calls."""

import copy
import importlib
import marshal
import os
from typing import Any

from ....cases.codec import Raw
from ...protocol import tool_actions
from ...protocol.folders import module_name
from ...protocol.progress import STEP
from ...protocol.tool_actions import Names
from ..server import Server, performs
from .odd_calls import Call, OddCalls
from .started_pytest import measure


class Tracer:
    """Records which statements of some files run."""

    def __init__(self, server: Server, files: Names) -> None:
        self._server, self._files = server, files
        self._measurement = measure(files)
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
        paths = {file: os.path.join(self._server.loader.folder, file) for file in self._files}
        odd = OddCalls(list(paths.values()), self._step)
        odd.try_near(self._examples)
        return Raw({file: sorted(odd.ran[path]) for file, path in paths.items()})

    def _step(self) -> None:
        self._server.progress[STEP] += 1


@performs(tool_actions.TRACER)
def tracer(server: Server, files: Names) -> Tracer:
    """Import files under coverage."""
    return Tracer(server, files)
