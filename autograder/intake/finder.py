"""Picks the assignment's files out of an upload, as a teaching assistant would."""

import codecs
import contextlib
import os
import re
from pathlib import Path, PurePosixPath

from ..feedback.finding import Finding
from ..feedback.text import listing
from ..model.assignment import Assignment
from ..model.upload import Upload
from ..source import notebook
from ..source.file import source_of
from .listing import FILE_BYTES, ZIP_BYTES, Entry, Listing, list_upload
from .tree import Item, Refused

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# What browsers, Canvas, file managers and Notepad add to a name.
_COPY_MARKS = re.compile(rf"(?:[ _-]*(?:\(\d+\)|copy|\d)){{0,20}}(?:-{UUID})?", re.I)
_EXACT, _OTHER_FOLDER, _OTHER_CASE, _COPY, _ANY_NOTEBOOK = range(5)
_COLAB_COPY = r"(?:copy[ _]of[ _]){0,5}"
_SAVE_AGAIN = ("open the notebook in Jupyter or Colab. If it opens, save or download it again as "
               ".ipynb, and upload that file. If not, use an earlier copy.")


class _NotFound(Refused):
    pass


def read_upload(source: Path | Item, assignment: Assignment) -> Upload:
    """Find the assignment's files in a file, a folder or a zip."""
    files = assignment.settings.files
    # An old autograder got every file, whatever its name or size.
    together = assignment.settings.suite.takes_all_files
    found = list_upload(source if isinstance(source, Item) else _on_disk(source), together)
    upload = Upload({})
    for name in files.uploaded:
        asked = assignment.handed_out(name)
        try:
            entry = _choose(name, found, assignment, upload.notes)
            upload.files[name] = entry.read(ZIP_BYTES) if together else _content(entry, asked)
            upload.used[name] = str(entry.path)
            if entry.path.name != PurePosixPath(asked).name:
                upload.notes.append(f"Your file {entry.path} was graded as {asked}.")
        except notebook.DamagedNotebook as damage:
            upload.problems[name] = Finding(str(damage), hint=_SAVE_AGAIN)
        except Refused as refusal:
            if isinstance(refusal, _NotFound):
                upload.not_found.add(name)
            kind = "plain text file" if asked == name else "notebook"
            upload.problems[name] = Finding(
                str(refusal), hint=f"upload one {kind} named exactly {asked}, not zipped."
            )
    unused = [entry for entry in found.entries if str(entry.path) not in upload.used.values()]
    upload.ignored = [str(entry.path) for entry in unused]
    if together:
        _add_others(upload, unused, assignment)
    for name in files.provided + files.locked:
        original = assignment.files[f"starter/{name}"].read_bytes()
        if any(_words(entry) not in (None, _plain(name, original).split())
               for entry in unused if entry.path.name == name):
            upload.notes.append(
                f"Your {name} is not the one that was handed out. That costs nothing, but your "
                "copy is not used in grading, so do not rely on changes to it."
            )
    return upload


def _content(entry: Entry, asked: str) -> bytes:
    """Return a file as it is graded. A notebook's code is held to the limit, not its pictures."""
    if not asked.endswith((".py", notebook.SUFFIX)):
        return entry.read()
    name, data = entry.path.name, _read(entry)
    if notebook.is_notebook(name, data):
        data = notebook.flatten(name, data)
    elif asked.endswith(notebook.SUFFIX) and b"\0" not in data:  # as lenient as the notebook is
        data = notebook.joined(name, [notebook.NotebookCell(0, "code", source_of("", data).text)])
    if len(data) > FILE_BYTES:
        raise Refused(f"The code in {entry.path} is too large: {len(data):,} bytes, and the limit "
                      f"is {FILE_BYTES // 10**6} MB.")
    return data


def _read(entry: Entry) -> bytes:
    is_named_so = notebook.SUFFIX in entry.path.name.lower()
    return entry.read(notebook.MOST_BYTES if is_named_so else FILE_BYTES)


def _on_disk(path: Path) -> Item:
    if not os.path.lexists(path):
        return Item(path.name, True)
    return Item(path.name, path.is_dir(), path.resolve())


def _add_others(upload: Upload, entries: list[Entry], assignment: Assignment) -> None:
    """Add the other files, in their places beside those that the assignment names."""
    homes = [PurePosixPath(path).parts[:-len(PurePosixPath(name).parts)]
             for name, path in upload.used.items()]
    home = homes[0] if homes else _wrapping(entries, assignment)
    left = ZIP_BYTES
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
        if (left := left - len(data)) < 0:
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
    asked = assignment.handed_out(name)
    ranked = _candidates(name, found, assignment)
    if not ranked:
        arrived = listing([str(entry.path) for entry in found.entries])
        reasons = found.refusals[:5] + ([f"What arrived: {arrived}."] if arrived else [])
        raise _NotFound("\n".join([f"{asked} was not found.", *(reasons or ["No file arrived."])]))
    if len(ranked) == 1:
        return ranked[0][1]
    starter = assignment.files.get(f"starter/{asked}")
    no_work = [[], _plain(asked, starter.read_bytes()).split() if starter else []]
    # A file of the same name in another package is no version of this one.
    same_place = [one for one in ranked if one[0][0] != _OTHER_FOLDER] or ranked
    worked_on = [one for one in same_place if _words(one[1]) not in no_work] or ranked[:1]
    best = [entry for place, entry in worked_on if place == worked_on[0][0]]
    first = _text(best[0])
    if len(best) > 1 and (first is None or any(_text(entry) != first for entry in best)):
        names = listing([str(entry.path) for entry in best])
        raise Refused(f"More than one file could be your {asked}: {names}.")
    if best[0] is not ranked[0][1]:
        notes.append(f"{ranked[0][1].path} has none of your work in it, so {best[0].path} "
                     "was graded.")
    return best[0]


def _candidates(
    name: str, found: Listing, assignment: Assignment
) -> list[tuple[tuple[int, bool, int], Entry]]:
    """Return the files that could be `name`: the likeliest first, then the nearest the top."""
    wanted, files = PurePosixPath(name), assignment.settings.files
    named = [PurePosixPath(other) for other in files.uploaded + files.provided + files.locked]
    # An old autograder reads the file itself, so it must get the kind that it asks for.
    either = wanted.suffix == ".py" and not assignment.settings.suite.takes_all_files
    wants_notebook = assignment.handed_out(name) != name
    suffix = r"(?:\.py|\.ipynb)" if either else re.escape(wanted.suffix)
    stem = re.escape(wanted.stem).replace(r"\ ", "[ _]")
    near = re.compile(
        rf"{_COLAB_COPY}{stem}(?P<marks>[^.]{{0,60}}){suffix}(?:{suffix}|\.txt|\.json)*", re.I
    )
    # Jupyter and Colab choose a notebook's name, so any will do where only one can be meant.
    takes_any = wants_notebook and [name] == [
        one for one in files.required + files.optional if one.endswith(".py")]

    def likeness(real: PurePosixPath) -> int | None:
        path = PurePosixPath(notebook.python_name(str(real))) if either else real
        fits = [one for one in named if path.parts[-len(one.parts):] == one.parts]
        if fits:
            return _EXACT if max(fits, key=lambda one: len(one.parts)) == wanted else None
        if path.name == wanted.name:
            return _OTHER_FOLDER
        if any(path.name == one.name for one in named):
            return None
        match = near.fullmatch(path.name.strip())
        if not match or not _COPY_MARKS.fullmatch(match["marks"]):
            return _ANY_NOTEBOOK if takes_any and path != real else None
        return _OTHER_CASE if path.name.lower() == wanted.name.lower() else _COPY

    def is_other_kind(path: PurePosixPath) -> bool:
        return (notebook.SUFFIX in path.name.lower()) != wants_notebook

    ranked = [((rank, is_other_kind(entry.path), len(entry.path.parts)), entry)
              for entry in found.entries
              if (rank := likeness(entry.path)) is not None
              and not any(part[0] == "." for part in entry.path.parts[:-len(wanted.parts)])]
    return sorted(ranked, key=lambda one: (one[0], str(one[1].path)))


def _text(entry: Entry) -> bytes | None:
    """Return a file as it is on any system, or None if it cannot be read."""
    try:
        return _plain(entry.path.name, _read(entry))
    except Refused:
        return None


def _words(entry: Entry) -> list[bytes] | None:
    text = _text(entry)
    return None if text is None else text.split()


def _plain(name: str, data: bytes) -> bytes:
    """Leave out what differs between two savings of the same work."""
    if notebook.is_notebook(name, data):
        with contextlib.suppress(notebook.DamagedNotebook):
            code = (cell.text for cell in notebook.read_cells(name, data) if cell.kind == "code")
            data = "\n".join(code).encode(errors="replace")
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
