"""Measures which statements run."""

import os
from collections.abc import Sequence

import coverage
import coverage.collector
from coverage.python import PythonFileReporter

Lines = tuple[list[int], list[int]]  # the statements, and those that did not run
_prepared: list[coverage.Coverage] = []
# For a debugging line of its own, coverage looks up the path of every loaded module.
setattr(coverage.collector, "short_stack", str)


def prepare(folder: str) -> None:
    """Get ready to measure any file below `folder`. A process that forks can do this just once."""
    ready = _coverage([f"**/{os.path.basename(folder)}/**"])  # a whole path may hold [ or *
    ready.start()  # the first start is the slow one
    ready.stop()
    # Each worker has another sys.path, for which coverage would seek the libraries again.
    setattr(getattr(ready, "_inorout"), "set_matchers_depending_on_syspath", lambda: None)
    _prepared.append(ready)


def _coverage(include: list[str]) -> coverage.Coverage:
    made = coverage.Coverage(data_file=None, config_file=False, include=include)
    made.clear_exclude()
    return made


class Measurement:
    """Starts at once. No settings file and no `pragma: no cover` of the student's counts."""

    def __init__(self, files: Sequence[str]) -> None:
        self._coverage = _prepared.pop() if _prepared else _coverage(list(files))
        self._readers = {file: PythonFileReporter(os.path.abspath(file), self._coverage)
                         for file in files}
        self._coverage.start()

    def lines(self) -> dict[str, Lines]:
        """Return what has run so far, by file."""
        return {file: self._lines(reader) for file, reader in self._readers.items()}

    def _lines(self, reader: PythonFileReporter) -> Lines:
        """Work as `analysis2` does, but without its database and its new parse at every call."""
        recorded = getattr(self._coverage, "_collector").data.get(reader.filename, ())
        return sorted(reader.lines()), sorted(reader.lines() - reader.translate_lines([*recorded]))

    def stop(self) -> None:
        """Let later code run at full speed."""
        self._coverage.stop()
