"""Picks the assignment's files out of an upload, as a teaching assistant would."""

import re
from pathlib import Path, PurePosixPath

from ..feedback.finding import Finding
from ..feedback.text import listing
from ..model.assignment import Assignment
from ..model.upload import Upload
from .listing import Entry, Listing, Refused, list_upload

# What browsers, Canvas, file managers and Notepad add to a name.
_COPY_MARKS = r"(?:[ _-]*(?:\(\d+\)|copy|\d))*"


class _NotFound(Refused):
    pass


def read_upload(path: Path, assignment: Assignment) -> Upload:
    """Find the assignment's files in a file, a folder or a zip."""
    found = list_upload(path)
    files = assignment.settings.files
    upload = Upload({})
    taken = {PurePosixPath(name).name for name in files.uploaded + files.provided + files.locked}
    for name in files.uploaded:
        try:
            entry = _choose(name, found, taken)
            upload.files[name], upload.used[name] = entry.read(), str(entry.path)
            if entry.path.name != PurePosixPath(name).name:
                upload.notes.append(f"Your file {entry.path} was graded as {name}.")
        except Refused as refusal:
            if isinstance(refusal, _NotFound):
                upload.not_found.add(name)
            upload.problems[name] = Finding(
                str(refusal), hint=f"upload one plain text file named exactly {name}, not zipped."
            )
    for entry in found.entries:
        if str(entry.path) not in upload.used.values():
            upload.ignored.append(str(entry.path))
    for name in files.provided + files.locked:
        original = assignment.files[f"starter/{name}"].read_bytes()
        if any(_differs(entry, original) for entry in found.entries if entry.path.name == name):
            upload.notes.append(
                f"Your {name} is not the one that was handed out. That costs nothing, but your "
                "copy is not used in grading, so do not rely on changes to it."
            )
    return upload


def _differs(entry: Entry, original: bytes) -> bool:
    try:
        return entry.read().split() != original.split()
    except Refused:
        return False


def _choose(name: str, found: Listing, taken: set[str]) -> Entry:
    wanted = PurePosixPath(name)
    suffix = re.escape(wanted.suffix)
    near = re.compile(
        rf"{re.escape(wanted.stem)}(?P<marks>[^.]{{0,20}}){suffix}(?:{suffix}|\.txt)*", re.I
    )

    def rank(entry: Entry) -> tuple[int, int] | None:
        actual, depth = entry.path.name, len(entry.path.parts)
        if actual == wanted.name:
            return (0 if entry.path.parts[-len(wanted.parts):] == wanted.parts else 1), depth
        match = near.fullmatch(actual.strip())
        if match and actual not in taken and re.fullmatch(_COPY_MARKS, match["marks"], re.I):
            return (2 if actual.lower() == wanted.name.lower() else 3), depth
        return None

    ranked = [(place, entry) for entry in found.entries if (place := rank(entry))]
    if not ranked:
        arrived = listing([str(entry.path) for entry in found.entries])
        reasons = found.refusals[:5] + ([f"What arrived: {arrived}."] if arrived else [])
        raise _NotFound("\n".join([f"{name} was not found.", *(reasons or ["No file arrived."])]))
    first = min(place for place, _ in ranked)
    best = [entry for place, entry in ranked if place == first]
    if len(best) > 1:
        names = listing(sorted(str(entry.path) for entry in best))
        raise Refused(f"More than one file could be your {name}: {names}.")
    return best[0]
