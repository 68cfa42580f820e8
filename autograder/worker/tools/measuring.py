"""Judges style and measures coverage."""

import contextlib
import importlib
import io
import marshal
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import coverage

from ...protocol import tool_actions
from ...protocol.folders import module_name
from ...style import lint, rules  # noqa: F401 (a confined worker cannot import lint later)
from ..server import STEP, Encoded, Server, as_data, performs
from . import student_tests


@performs(tool_actions.STYLE)
def style(server: Server, rule: str, files: Sequence[str], functions: Sequence[str]) -> Encoded:
    """Judge files by one style rule. This worker runs no student code, so it can be believed."""
    verdict = rules.judge(rule, [Path(file) for file in files], Path(".flake8"), functions)
    return as_data(verdict)


class Tracer:
    """Records which statements of one file run."""

    def __init__(self, server: Server, file: str) -> None:
        self._server = server
        self._file = file
        self._coverage = coverage.Coverage(data_file=None, config_file=False, include=[file])
        self._coverage.start()
        self._module = importlib.import_module(module_name(file))

    def run(self, workloads: list[tuple[str, bytes, tuple[Any, ...]]]) -> Any:
        """Make more calls. Return the file's statements and those that have not run yet."""
        progress = self._server.progress
        for name, packed, rest in workloads:
            function = getattr(self._module, name, None)
            for item in marshal.loads(packed) if function else ():
                progress[STEP] += 1
                try:
                    function(item, *rest)  # type: ignore[misc]
                except BaseException:  # other checks report it
                    pass
        return student_tests.measured_lines(self._coverage, self._file)


@performs(tool_actions.TRACER)
def tracer(server: Server, file: str) -> Tracer:
    """Import `file` under coverage."""
    return Tracer(server, file)


def warm_up() -> None:
    """Use each tool once, so that forked workers inherit its imports and caches."""
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        sample, config = Path(folder, "warm_up_sample.py"), Path(folder, ".flake8")
        sample.write_text("def test_it():\n    assert True\n")
        config.write_text("[flake8]\n")
        rules.judge("flake8", [sample], config, [])
        student_tests.rehearse(sample)
