"""Works out which kind of download a class came in, and lists its submissions."""

import contextlib
import os
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..model.errors import AssignmentError
from ..model.settings import Files
from .canvas_download import read_download, readings
from .gradescope_export import METADATA, read_export
from .handed_in import Download, Person, Submission
from .tree import Item, zip_tree

MARKER = "autograder-batch.json"  # the file by which batch knows its own output folders


@contextlib.contextmanager
def open_tree(path: Path) -> Iterator[Item]:
    """Return the top of a class's folder or zip."""
    if path.is_dir():
        yield Item(path.name, True, path.resolve())
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise AssignmentError(f"{path} is damaged, or is neither a folder nor a zip.") from None
    with archive:
        yield zip_tree(path.name, archive)


def find_submissions(top: Item, files: Files, output: Path) -> Download:
    """Return the class in `top`, by name. Batch's own output folders are no part of it."""
    wanted = {PurePosixPath(name).name.lower() for name in files.uploaded}
    download = _read(top, wanted, output)
    if not download.submissions:
        raise AssignmentError(
            f"No submissions were found in {top.name}. Give a Gradescope export, a Canvas "
            "download, or a folder with a folder or a zip for each student. "
            "For one submission, use `autograder grade`."
        )
    download.submissions.sort(key=lambda one: (one.names[0].casefold(), one.source))
    return download


def _read(folder: Item, wanted: set[str], output: Path) -> Download:
    items = [item for item in folder.children() if not _is_output(item, output)]
    if any(item.name == METADATA and not item.is_folder for item in items):
        named = re.match(r"assignment_(\d+)_export", folder.name)
        return replace(read_export(items), assignment_id=named[1] if named else "")
    students = [item for item in items if item.is_folder or _is_zip(item)]
    others = [item for item in students if not readings(item)]
    if sum(1 for item in items if readings(item)) > len(others):
        return read_download(items, wanted)
    skipped = [f"{item.name} is not a student's folder or zip."
               for item in items if not item.is_folder and not _is_zip(item)]
    if len(students) == 1 and students[0].is_folder:
        if not any(item.name.lower() in wanted for item in students[0].children()):
            wrapped = _read(students[0], wanted, output)
            if wrapped.submissions:
                wrapped.skipped += skipped
                return wrapped
    return Download("folder of students", [
        Submission(item.name, [Person(item.name if item.is_folder else item.name[:-4])], item)
        for item in students
    ], skipped)


def _is_zip(item: Item) -> bool:
    return item.name.lower().endswith(".zip") and "/" not in item.name


def _is_output(item: Item, output: Path) -> bool:
    if not item.is_folder or not item.path:
        return False
    if item.path == output or os.path.exists(item.path / MARKER):
        return True
    return output.is_relative_to(item.path) and all(
        _is_output(child, output) for child in item.children()
    )
