"""Picks the assignment's files out of an upload, as a teaching assistant would."""

import codecs
import os
import re
from pathlib import Path, PurePosixPath

from ..feedback.finding import Finding
from ..feedback.text import listing
from ..model.assignment import Assignment
from ..model.upload import Upload
from .listing import FILE_BYTES, ZIP_BYTES, Entry, Listing, list_upload
from .tree import Item, Refused

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# What browsers, Canvas, file managers and Notepad add to a name.
_COPY_MARKS = re.compile(rf"(?:[ _-]*(?:\(\d+\)|copy|\d)){{0,20}}(?:-{UUID})?", re.I)
_EXACT, _OTHER_FOLDER, _OTHER_CASE, _COPY = range(4)


class _NotFound(Refused):
    pass


def read_upload(source: Path | Item, assignment: Assignment) -> Upload:
    """Find the assignment's files in a file, a folder or a zip."""
    files = assignment.settings.files
    # An old autograder got every file, whatever its name or size.
    together = assignment.settings.suite.mode == "together"
    found = list_upload(source if isinstance(source, Item) else _on_disk(source), together)
    upload = Upload({})
    for name in files.uploaded:
        try:
            entry = _choose(name, found, assignment, upload.notes)
            upload.files[name] = entry.read(ZIP_BYTES if together else FILE_BYTES)
            upload.used[name] = str(entry.path)
            if entry.path.name != PurePosixPath(name).name:
                upload.notes.append(f"Your file {entry.path} was graded as {name}.")
        except Refused as refusal:
            if isinstance(refusal, _NotFound):
                upload.not_found.add(name)
            upload.problems[name] = Finding(
                str(refusal), hint=f"upload one plain text file named exactly {name}, not zipped."
            )
    unused = [entry for entry in found.entries if str(entry.path) not in upload.used.values()]
    upload.ignored = [str(entry.path) for entry in unused]
    if together:
        _add_others(upload, unused, assignment)
    for name in files.provided + files.locked:
        original = assignment.files[f"starter/{name}"].read_bytes()
        if any(_words(entry) not in (None, _split(original))
               for entry in unused if entry.path.name == name):
            upload.notes.append(
                f"Your {name} is not the one that was handed out. That costs nothing, but your "
                "copy is not used in grading, so do not rely on changes to it."
            )
    return upload


def _on_disk(path: Path) -> Item:
    if not os.path.lexists(path):
        return Item(path.name, True)
    return Item(path.name, path.is_dir(), path.resolve())


def _add_others(upload: Upload, entries: list[Entry], assignment: Assignment) -> None:
    """Add the other files, in their places beside those that the assignment names."""
    homes = [PurePosixPath(path).parts[:-len(PurePosixPath(name).parts)]
             for name, path in upload.used.items()]
    home = homes[0] if homes else _wrapping(entries, assignment)
    room = ZIP_BYTES
    # By each name at the top: how far up it comes from. The nearest keeps the name.
    depths = {name.partition("/")[0]: len(home) for name in upload.files}
    placed = [(len(os.path.commonprefix([home, one.path.parts[:-1]])), one) for one in entries]
    for depth, entry in sorted(placed, key=lambda one: -one[0]):
        name = "/".join(entry.path.parts[depth:])
        if depths.setdefault(entry.path.parts[depth], depth) != depth or name in upload.files:
            continue
        try:
            data = entry.read(ZIP_BYTES)
        except Refused as refusal:
            upload.notes.append(f"{refusal} It was left out.")
            continue
        if (room := room - len(data)) < 0:
            upload.notes.append(f"Your upload is larger than the limit of {ZIP_BYTES // 10**6} MB. "
                                f"{entry.path} and the files after it were left out.")
            break
        upload.others[name] = data
        upload.ignored.remove(str(entry.path))


def _wrapping(entries: list[Entry], assignment: Assignment) -> tuple[str, ...]:
    """Return the zip and the one folder that hold everything, unless the script expects it."""
    shared = os.path.commonprefix([entry.path.parts[:-1] for entry in entries])
    zips = min((entry.zips_deep for entry in entries), default=0)
    script = assignment.files.get("old/run_autograder")
    is_expected = any(
        any(name.startswith(f"solution/{top}/") for name in assignment.files)
        or script and os.fsencode(f"submission/{top}") in script.read_bytes()
        for top in shared[zips:zips + 1]
    )
    return tuple(shared[:zips if is_expected else zips + 1])


def _choose(name: str, found: Listing, assignment: Assignment, notes: list[str]) -> Entry:
    ranked = _candidates(name, found, assignment)
    if not ranked:
        arrived = listing([str(entry.path) for entry in found.entries])
        reasons = found.refusals[:5] + ([f"What arrived: {arrived}."] if arrived else [])
        raise _NotFound("\n".join([f"{name} was not found.", *(reasons or ["No file arrived."])]))
    if len(ranked) == 1:
        return ranked[0][1]
    starter = assignment.files.get(f"starter/{name}")
    no_work = [[], _split(starter.read_bytes()) if starter else []]
    # A file of the same name in another package is no version of this one.
    same_place = [one for one in ranked if one[0][0] != _OTHER_FOLDER] or ranked
    worked_on = [one for one in same_place if _words(one[1]) not in no_work] or ranked[:1]
    best = [entry for place, entry in worked_on if place == worked_on[0][0]]
    first = _text(best[0])
    if len(best) > 1 and (first is None or any(_text(entry) != first for entry in best)):
        names = listing([str(entry.path) for entry in best])
        raise Refused(f"More than one file could be your {name}: {names}.")
    if best[0] is not ranked[0][1]:
        notes.append(f"{ranked[0][1].path} has none of your work in it, so {best[0].path} "
                     "was graded.")
    return best[0]


def _candidates(
    name: str, found: Listing, assignment: Assignment
) -> list[tuple[tuple[int, int], Entry]]:
    """Return the files that could be `name`: the likeliest first, then the nearest the top."""
    wanted, files = PurePosixPath(name), assignment.settings.files
    named = [PurePosixPath(other) for other in files.uploaded + files.provided + files.locked]
    suffix = re.escape(wanted.suffix)
    near = re.compile(
        rf"{re.escape(wanted.stem)}(?P<marks>[^.]{{0,60}}){suffix}(?:{suffix}|\.txt)*", re.I
    )

    def likeness(path: PurePosixPath) -> int | None:
        fits = [one for one in named if path.parts[-len(one.parts):] == one.parts]
        if fits:
            return _EXACT if max(fits, key=lambda one: len(one.parts)) == wanted else None
        if path.name == wanted.name:
            return _OTHER_FOLDER
        match = near.fullmatch(path.name.strip())
        if not match or not _COPY_MARKS.fullmatch(match["marks"]):
            return None
        if any(path.name == one.name for one in named):
            return None
        return _OTHER_CASE if path.name.lower() == wanted.name.lower() else _COPY

    ranked = [((rank, len(entry.path.parts)), entry) for entry in found.entries
              if (rank := likeness(entry.path)) is not None
              and not any(part[0] == "." for part in entry.path.parts[:-len(wanted.parts)])]
    return sorted(ranked, key=lambda one: (one[0], str(one[1].path)))


def _text(entry: Entry) -> bytes | None:
    """Return a file as it is on any system, or None if it cannot be read."""
    try:
        return entry.read().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    except Refused:
        return None


def _words(entry: Entry) -> list[bytes] | None:
    text = _text(entry)
    return None if text is None else text.split()


def _split(data: bytes) -> list[bytes]:
    return data.removeprefix(codecs.BOM_UTF8).split()
