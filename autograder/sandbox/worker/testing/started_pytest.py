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
tests: Tests


def measure(files: Sequence[str]) -> Measurement:
    """Start measuring files in the current folder."""
    return Measurement(tests.session.config, files, os.getcwd())


def warm_up(policy: Policy, serve: Callable[[], object]) -> None:
    """Serve from inside pytest."""

    def use(started: Tests) -> None:
        global tests
        tests = started
        if policy["role"] == "warm":
            with contextlib.suppress(Exception):  # a worker meets this again, and can report it
                _run_a_sample(policy["base"])
        serve()

    with_pytest(policy["base"], use)


def _run_a_sample(base: str) -> None:
    """Load what pytest and coverage load only on their first use."""
    with tempfile.TemporaryDirectory(dir=base) as folder:
        (sample := Path(folder, "warm_up_sample.py")).write_text(_SAMPLE)
        path, start = sys.path[:], os.getcwd()
        plugins = tests.session.config.pluginmanager
        before = plugins.get_plugins()
        os.chdir(folder)
        try:
            measurement = measure([sample.name])
            tests.collect(sample)
            tests.run(0)
            measurement.stop()
            measurement.lines()
        finally:
            for plugin in plugins.get_plugins() - before:  # each worker starts its own pytest-cov
                plugins.unregister(plugin)
            os.chdir(start)
            sys.path[:] = path
            sys.modules.pop(sample.stem, None)
