"""Measures with pytest-cov which statements run."""

import inspect
import os
from collections.abc import Sequence

import coverage
import pytest
import pytest_cov.plugin

Lines = tuple[list[int], list[int]]  # the statements, and those that did not run


class Measurement:
    """Measures files below `top`, as `--cov` would. No `pragma: no cover` in them counts."""

    def __init__(self, config: pytest.Config, top: str, data_folder: str) -> None:
        self._paths: dict[str, str] = {}
        # pytest may have started before there was a folder to measure, so pytest-cov starts now.
        config.known_args_namespace.cov_source = [top]
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("COVERAGE_FILE", os.path.join(data_folder, ".coverage"))
            patch.setattr(inspect, "stack", lambda *_, **__: [])  # it reads each caller's file
            pytest_cov.plugin.pytest_load_initial_conftests(config, None, [])
        started = coverage.Coverage.current()
        assert started
        self._coverage = started
        self._coverage.clear_exclude()
        self.stop()

    def start(self, files: Sequence[str]) -> "Measurement":
        """Begin to measure these files."""
        self._paths = {file: os.path.abspath(file) for file in files}
        self._coverage.start()
        return self

    def lines(self) -> dict[str, Lines]:
        """Return what has run so far, by file."""
        found = {file: self._coverage.analysis2(path) for file, path in self._paths.items()}
        return {file: (statements, missing) for file, (_, statements, _, missing, _)
                in found.items()}

    def stop(self) -> None:
        """Let later code run at full speed."""
        self._coverage.stop()
