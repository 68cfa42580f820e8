"""Starts pytest before there is a worker, so that each worker only has to collect its tests."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from ....cases.student_tests.measurement import Measurement
from ....cases.student_tests.pytest_session import Tests, with_pytest
from ...protocol.requests import Policy

_SAMPLE = """import unittest

class Sample(unittest.TestCase):
    def test_it(self):
        self.assertEqual("", '')
"""
_DESCRIPTORS = "/proc/self/fd"
tests: Tests
# From a warm process: one that has never seen a student's file, and the descriptor of the folder
# for its data. Each worker points that at its own folder.
_inherited: tuple[Measurement, int] | None = None


def measure(files: Sequence[str]) -> Measurement:
    """Start measuring files in the current folder."""
    if not _inherited:
        return Measurement(tests.session.config, os.getcwd(), os.getcwd()).start(files)
    measurement, folder = _inherited
    os.dup2(opened := os.open(".", os.O_PATH), folder)
    os.close(opened)
    return measurement.start(files)


def warm_up(policy: Policy, serve: Callable[[], object]) -> None:
    """Serve from inside pytest."""

    def use(started: Tests) -> None:
        global tests
        tests = started
        if policy["role"] == "warm" and os.path.isdir(_DESCRIPTORS):
            with contextlib.suppress(Exception):  # a worker meets this again, and can report it
                _run_a_sample(policy["base"])
        serve()

    with_pytest(policy["base"], use)


def _run_a_sample(base: str) -> None:
    """Do what pytest and coverage do only on their first use."""
    global _inherited
    data = os.open(base, os.O_PATH)
    _inherited = Measurement(tests.session.config, base, f"{_DESCRIPTORS}/{data}"), data
    with tempfile.TemporaryDirectory(dir=base) as folder:
        (sample := Path(folder, "warm_up_sample.py")).write_text(_SAMPLE)
        path, start = sys.path[:], os.getcwd()
        os.chdir(folder)
        try:
            measurement = measure([sample.name])
            try:
                tests.collect(sample)
                tests.run(0)
            finally:
                measurement.stop()
            measurement.lines()
        finally:
            os.chdir(start)
            sys.path[:] = path
            sys.modules.pop(sample.stem, None)
