"""Finds code that works only with a file that stays on the student's computer."""

import ast
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..feedback.finding import Finding
from ..feedback.text import listing, one_line
from ..source.file import Source
from .checker_config import Settings
from .child import run_child
from .job import Job
from .trial import folder_of


def needed_local_files(
    folder: Path, code: Sequence[Source], job: Job, settings: Settings
) -> list[Finding]:
    """If the code names such a file, try the assignment's examples again without it.

    They must have passed with it.
    """
    known = {*settings.uploaded, *settings.handed_out, *job.documents}
    same_places = {os.path.normpath(name) for name in known}
    local = sorted({
        text for source in code for node in ast.walk(source.tree)
        if isinstance(node, ast.Constant) and isinstance(text := node.value, str)
        and os.path.normpath(text) not in same_places and os.path.isfile(folder / text)
        and _stays_here(folder, text, settings)
    })
    if not local:
        return []
    job = replace(job, documents=[name for name in job.documents if not name.endswith(".py")],
                  absent=[os.path.normpath(name) for name in local if os.path.isabs(name)])
    with folder_of({name: (folder / name).read_bytes() for name in known
                    if (folder / name).is_file()}) as copy:
        failures = run_child("example_runner", copy, job).failures
    hint = ("if the assignment gave you the file, use its name alone, with no folder in front. "
            "If you made it, move what it holds into your code.")
    return [replace(one, message=f"Gradescope will not have {listing([*map(one_line, local)])}. "
                    "There, this happens:", hint=hint) for one in failures[:1]]


def _stays_here(folder: Path, name: str, settings: Settings) -> bool:
    if os.path.isabs(name):  # The system's own files may be on Gradescope too.
        return any(Path(name).is_relative_to(top) for top in (folder, os.path.expanduser("~")))
    return not settings.takes_all_files
