"""Measures which statements run."""

import os
from collections.abc import Sequence

import coverage

Lines = tuple[list[int], list[int]]  # the statements, and those that did not run


class Measurement:
    """Starts at once. No settings file and no `pragma: no cover` of the student's counts."""

    def __init__(self, files: Sequence[str]) -> None:
        self._paths = {file: os.path.abspath(file) for file in files}
        self._coverage = coverage.Coverage(data_file=None, config_file=False, include=list(files))
        self._coverage.clear_exclude()
        self._coverage.start()

    def lines(self) -> dict[str, Lines]:
        """Return what has run so far, by file."""
        found = {file: self._coverage.analysis2(path) for file, path in self._paths.items()}
        return {file: (analysis[1], analysis[3]) for file, analysis in found.items()}

    def stop(self) -> None:
        """Let later code run at full speed."""
        self._coverage.stop()
