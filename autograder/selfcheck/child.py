"""Run a student's code in another process, so that a hang or a crash cannot take the report."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .journal import ENDLESS_LOOP_HINT

SECONDS = 5.0
# The child stops itself when one step is too slow. This is for when even that is stuck.
_STEPS_BEFORE_KILL = 24
# The student's folder goes last while the runner loads, in case it holds a json.py.
_START = ("import sys; sys.path = [*filter(None, sys.path), sys.argv[1]]; import importlib; "
          "importlib.import_module(sys.argv[2]).main(*sys.argv[3:])")


@dataclass
class Run:
    """What a child process reported."""

    passed: int = 0
    total: int = 0
    failures: list[str] = field(default_factory=list)
    coverage: dict[str, list[int]] = field(default_factory=dict)  # Lines not run, by file.


def run_child(runner: str, folder: Path, arguments: Sequence[str], seconds: float) -> Run:
    """Call main() of one of this package's runner modules, with no keyboard and no screen."""
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith(("PYTEST_", "COVERAGE_"))}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        journal = Path(scratch, "journal")
        journal.touch()
        command = [sys.executable, "-B", "-c", _START, str(Path(__file__).resolve().parents[2]),
                   f"{__package__}.{runner}", str(journal), str(seconds), *arguments]
        try:
            subprocess.run(
                command, cwd=folder, env={**environment, "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                timeout=max(seconds, SECONDS) * _STEPS_BEFORE_KILL,
            )
            ending = ("ended Python before it could finish.\nHint: use return, not exit, to leave "
                      "a function, and look for a loop that keeps adding to a list.")
        except subprocess.TimeoutExpired:
            ending = f"did not finish, so it was stopped.\nHint: {ENDLESS_LOOP_HINT}"
        return _read(journal, ending)


def _read(journal: Path, ending: str) -> Run:
    run = Run()
    step = "Your code"
    for line in journal.read_bytes().split(b"\n")[:-1]:
        kind, value = json.loads(line)
        if kind == "step":
            step = value
        elif kind == "total":
            run.total += value
        elif kind == "passed":
            run.passed += 1
        elif kind == "failed":
            run.failures.append(value)
        elif kind == "coverage":
            run.coverage = value
        elif kind == "finished":
            return run
    run.failures.insert(0, f"{step} {ending}")
    return run
