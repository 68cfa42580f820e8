"""Lists the files of one upload, those in its zips included, within the limits."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from .tree import Item, Refused, zip_tree

FILE_BYTES = 1_000_000
ZIP_BYTES = 100_000_000
MOST_FILES = 20_000
_WITH_LITTER = 10  # times the limits, counting what is never read, such as a .venv
_ZIP_DEPTH = 2
_DEEPEST = 100  # folders


@dataclass(frozen=True)
class Entry:
    """One uploaded file."""

    path: PurePosixPath
    item: Item
    root: Path | None
    zips_deep: int

    def size(self, limit: int) -> int:
        """Return the file's size, or raise Refused."""
        try:
            size = self.item.size(self.root)
        except Refused as refusal:
            raise Refused(f"{self.path} {refusal}.") from None
        if size > limit:
            raise Refused(
                f"{self.path} is too large: {size:,} bytes, and the limit is {limit // 10**6} MB."
            )
        return size

    def read(self, limit: int = FILE_BYTES) -> bytes:
        """Return the file's content, or raise Refused."""
        size = self.size(limit)
        try:
            with self.item.open() as file:
                return file.read(size)
        except Exception:
            if not self.zips_deep:  # the fault is this machine's, or the class download's
                raise
            raise Refused(
                f"{self.path} could not be unpacked: the zip is damaged or locked."
            ) from None


@dataclass
class Listing:
    """The files of an upload, and why some part of it was left unopened."""

    entries: list[Entry] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def list_upload(upload: Item, hidden: bool = False) -> Listing:
    """List a file, a folder or a zip."""
    root = upload.path if upload.is_folder else None
    listing = Listing()
    pending = [Entry(PurePosixPath(item.name), item, root, 0)
               for item in (upload.children(hidden) if upload.is_folder else [upload])]
    bytes_left = ZIP_BYTES  # for all the zips together, which are held in memory
    for entry in pending:
        if len(pending) > MOST_FILES:
            return Listing(refusals=[_too_many("The upload")])
        folder, depth = entry.item, entry.zips_deep
        if entry.item.leads_out:
            listing.refusals.append(f"{entry.path} was left out: its path leads out of the upload.")
            continue
        if not folder.is_folder:
            if entry.path.suffix.lower() != ".zip" or depth == _ZIP_DEPTH:
                listing.entries.append(entry)
                continue
            try:
                size = entry.size(ZIP_BYTES if depth else ZIP_BYTES * _WITH_LITTER)
                if size > ZIP_BYTES:  # too large to hold, but most of it may be left out
                    file = entry.item.open()
                elif not depth and (bytes_left := bytes_left - size) < 0:
                    raise Refused(f"{entry.path} was not opened: the upload is larger than the "
                                  f"limit of {ZIP_BYTES // 10**6} MB.")
                else:
                    file = io.BytesIO(entry.read(ZIP_BYTES))
                folder, depth = _opened(entry.path, file, hidden), depth + 1
            except Refused as refusal:
                listing.refusals.append(str(refusal))
                continue
        if len(entry.path.parts) < _DEEPEST:
            pending += [Entry(entry.path / item.name.lstrip("/"), item, root, depth)
                        for item in folder.children(hidden)]
    return listing


def _opened(name: PurePosixPath, file: IO[bytes], hidden: bool) -> Item:
    blocks = iter(lambda: file.read(2**22), b"")
    # Counted first, because opening such a zip is slow.
    if sum(block.count(b"PK\x01\x02") for block in blocks) > MOST_FILES * _WITH_LITTER:
        raise Refused(_too_many(str(name)))
    try:
        archive = zipfile.ZipFile(file)
    except Exception:
        raise Refused(f"{name} is damaged, or is not a zip file.") from None
    paths = (PurePosixPath(member.replace("\\", "/")) for member in archive.namelist())
    if any(path.is_absolute() or ".." in path.parts for path in paths):
        raise Refused(f"{name} holds paths that lead out of the zip (../), so it was not opened.")
    items = [zip_tree(name.name, archive)]
    for item in items:
        items += item.children(hidden)
    if len(items) > MOST_FILES:
        raise Refused(_too_many(str(name)))
    if sum(item.member[1].file_size for item in items if item.member) > ZIP_BYTES:
        raise Refused(f"{name} unpacks to more than the limit of {ZIP_BYTES // 10**6} MB.")
    return items[0]


def _too_many(what: str) -> str:
    return f"{what} holds more than the limit of {MOST_FILES:,} files."
