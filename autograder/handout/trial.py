"""One run of a script. It shows a crash or a program that never starts, not a wrong answer."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..feedback.finding import Finding
from .child import Run, run_child
from .job import Job
from .section import Section, failed, note

TITLE = "Your program"


@contextmanager
def folder_of(files: dict[str, bytes]) -> Iterator[Path]:
    """Give a new folder that holds the files, where code may write what it likes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        yield Path(folder).resolve()


def try_script(script: str, files: dict[str, bytes], own: list[str], seconds: float) -> Run:
    with folder_of(files) as folder:
        return run_child("trial_runner", folder, Job([script], own, seconds))


def check_script(script: str, files: dict[str, bytes], own: list[str], seconds: float) -> Section:
    """Judge a script whose solution ends well, and prints, when it is run in this way."""
    run = try_script(script, files, own, seconds)
    if run.crashed:
        return failed(TITLE, run.failures)
    if run.printed is False:
        return failed(TITLE, [Finding(
            ran=f"python {script}", happened="ended without printing anything",
            hint="code inside a def runs only when the function is called. If your program is in "
                 "main, call main() at the bottom of the file.",
        )])
    return note(TITLE, f"Only Gradescope checks what {script} prints. Run it yourself, and "
                       "compare it with README.md.")
