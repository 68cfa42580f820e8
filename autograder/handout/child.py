"""Run a student's code in another process, so that a hang or a crash cannot take the report."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..feedback.finding import Finding, Place
from .job import SECONDS, Job

# The child stops itself when one step is too slow. This is for when even that is stuck.
_STEPS_BEFORE_KILL = 24
_AS_ON_GRADESCOPE = {
    "PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", "PYTHONUTF8": "1", "MPLBACKEND": "agg",
}
# The student's folder goes last while the runner loads, in case it holds a json.py.
_START = ("import sys; sys.path = [*filter(None, sys.path), sys.argv[1]]; import importlib; "
          "importlib.import_module(sys.argv[2]).main(sys.argv[3])")


@dataclass
class Run:
    """What a child process reported."""

    passed: int = 0
    total: int = 0
    failures: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)  # Mistakes that may cost nothing.
    coverage: dict[str, list[int]] = field(default_factory=dict)  # Lines not run, by file.
    collected: list[str] | None = None  # The tests that pytest found, such as "TestCard.test_new".
    changes: dict[str, bool] = field(default_factory=dict)  # Whether a function changed a list.


def run_child(runner: str, folder: Path, job: Job) -> Run:
    """Call main() of one of this package's runner modules, with no keyboard and no screen."""
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith(("PYTEST_", "COVERAGE_"))}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        journal = Path(scratch, "journal")
        journal.touch()
        Path(scratch, "job").write_text(json.dumps(asdict(job)), encoding="ascii")
        command = [sys.executable, "-B", "-c", _START, str(Path(__file__).resolve().parents[2]),
                   f"{__package__}.{runner}", scratch]
        try:
            subprocess.run(
                command, cwd=folder,
                env={**environment, **_AS_ON_GRADESCOPE},
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                timeout=max(job.seconds, SECONDS) * _STEPS_BEFORE_KILL,
            )
            ending = ("ended Python before it could finish", "use return, not exit, to leave a "
                      "function, and look for a loop that keeps adding to a list.")
        except subprocess.TimeoutExpired:
            ending = ("did not finish, so it was stopped",
                      "look for a loop that never ends, or a calculation with a huge number.")
        return _read(journal, *ending)


def _read(journal: Path, happened: str, hint: str) -> Run:
    run = Run()
    step = ""
    for line in journal.read_bytes().split(b"\n")[:-1]:
        kind, value = json.loads(line)
        if kind == "step":
            step = value
        elif kind == "total":
            run.total += value
        elif kind == "passed":
            run.passed += 1
        elif kind in ("failures", "notes"):
            getattr(run, kind).append(_finding(value))
        elif kind == "finished":
            return run
        else:
            setattr(run, kind, value)
    run.failures.insert(0, Finding(ran=step, happened=happened, hint=hint))
    return run


def _finding(parts: dict[str, Any]) -> Finding:
    parts["places"] = tuple(Place(**place) for place in parts["places"])
    parts["details"] = tuple(parts["details"])
    return Finding(**parts)
