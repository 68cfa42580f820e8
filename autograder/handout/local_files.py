"""The files that the student's code uses, and those of them that stay on their computer."""

import ast
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..feedback.finding import Finding
from ..feedback.text import listing, one_line
from ..source.file import Source, name_in
from .checker_config import Settings
from .examples import run_examples
from .job import Job


def files_beside(folder: Path, code: Sequence[Source], settings: Settings) -> dict[str, bytes]:
    """Return what a copy of the work needs: the handout's files, modules, and files it names."""
    places = {folder, *((folder / one.name).parent for one in code)}
    names = ["README.md", *settings.handed_out, *_named(folder, code)]
    paths = [*(folder / name for name in names), *(one for at in places for one in at.glob("*.py"))]
    inside = (Path(os.path.normpath(path)) for path in paths if os.path.isfile(path))
    return {name_in(folder, path): path.read_bytes() for path in inside
            if path.is_relative_to(folder)}


def needed_local_files(
    folder: Path, code: Sequence[Source], files: dict[str, bytes], job: Job, settings: Settings
) -> list[Finding]:
    """If the code names a file that Gradescope will not have, try the examples again without it.

    They must have passed with it.
    """
    known = {os.path.normpath(name)
             for name in (*settings.uploaded, *settings.handed_out, *job.documents)}
    local = [name for name in _named(folder, code)
             if os.path.normpath(name) not in known and _stays_here(folder, name, settings)]
    if not local:
        return []
    job = replace(job, documents=[name for name in job.documents if not name.endswith(".py")],
                  absent=[os.path.normpath(name) for name in local])
    hint = ("if the assignment gave you the file, use its name alone, with no folder in front. "
            "If you made it, move what it holds into your code.")
    kept = {name: data for name, data in files.items() if os.path.normpath(name) not in job.absent}
    job = replace(job, absent=list(filter(os.path.isabs, job.absent)))
    return [replace(one, message=f"Gradescope will not have {listing([*map(one_line, local)])}. "
                    "There, this happens:", hint=hint)
            for one in run_examples(kept, job).failures[:1]]


def _named(folder: Path, code: Sequence[Source]) -> list[str]:
    return sorted({node.value for source in code for node in source.nodes
                   if isinstance(node, ast.Constant) and isinstance(node.value, str)
                   and os.path.isfile(folder / node.value)})


def _stays_here(folder: Path, name: str, settings: Settings) -> bool:
    if os.path.isabs(name):  # The system's own files may be on Gradescope too.
        return any(Path(name).is_relative_to(top) for top in (folder, os.path.expanduser("~")))
    return not settings.takes_all_files
