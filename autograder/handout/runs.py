"""The public runs of a script: what is typed, and what must be printed."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ..feedback.differences import typing_in_words
from ..feedback.finding import Finding
from .child import run_child
from .job import Job
from .section import Section, failed, passed
from .trial import TITLE, folder_of

RUNS = "checker/runs.json"


@dataclass(frozen=True)
class PublicRun:
    """`screen` is the output with the typing in between."""

    script: str
    typed: str
    output: str
    screen: str
    rounded: bool  # the solution may round its numbers


def packed_runs(runs: list[PublicRun]) -> bytes:
    """Return the content of the file RUNS."""
    return json.dumps([asdict(run) for run in runs], indent=1).encode()


def read_runs(folder: Path) -> list[PublicRun]:
    path = folder / RUNS
    return [PublicRun(**run) for run in json.loads(path.read_bytes())] if path.is_file() else []


def try_run(
    run: PublicRun, files: dict[str, bytes], own: list[str], seconds: float
) -> list[Finding]:
    """Run the script in a new folder that holds `files`, and return what is wrong."""
    with folder_of({**files, RUNS: packed_runs([run])}) as folder:
        return run_child("typing_runner", folder, Job([run.script], own, seconds)).failures


def check_runs(
    runs: list[PublicRun], files: dict[str, bytes], own: list[str], seconds: float
) -> Section:
    for number, run in enumerate(runs, 1):
        if failures := try_run(run, files, own, seconds):  # the rest could each hang too
            summary = f"Sample run {number} of {len(runs)} fails. {typing_in_words(run.typed)}"
            return failed(TITLE, [Finding(summary), *failures])
    return passed(TITLE, f"{len(runs)} of {len(runs)} sample runs of {runs[0].script} pass.")
