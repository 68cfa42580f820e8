"""Importing this starts pytest, so that the workers that run a student's tests need not."""

import contextlib
import io
import os
import sys
import tempfile
from pathlib import Path

from ...own_tests.harness import open_tests, start_pytest


def _run_a_sample() -> None:
    """Load what pytest loads only on its first use."""
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        sample = Path(folder, "warm_up_sample.py")
        sample.write_text("def test_it():\n    assert True\n")
        path, start = sys.path[:], os.getcwd()
        os.chdir(folder)
        open_tests(sample, Path(folder, ".tmp"), lambda tests: tests.run(0))
        os.chdir(start)
        sys.path[:] = path
        del sys.modules[sample.stem]


_run_a_sample()
start_pytest()
