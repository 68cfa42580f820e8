"""Folders and zips as one tree of items, for one upload or a whole class. Nothing is unpacked."""

import contextlib
import errno
import os
import stat
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

_UTF8_FLAG = 0x800
_LITTER = {
    "__macosx", "__pycache__", "venv", "node_modules", "site-packages", "thumbs.db", ".ds_store",
    ".git", ".venv",
}
# What the upload itself can cause. Any other error is this machine's, and must cost nobody.
_BAD_PATHS = (errno.ENOENT, errno.ELOOP, errno.ENAMETOOLONG, errno.ENOTDIR)


class Refused(Exception):
    """Part of the upload will not be read. The message is for the student."""


@dataclass
class Item:
    """A file or a folder. It has a `path` on disk, or else it is inside a zip."""

    name: str
    is_folder: bool = False
    path: Path | None = None
    member: tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = None
    inside: dict[str, "Item"] = field(default_factory=dict)

    @property
    def leads_out(self) -> bool:
        """Whether a zip gave it a path such as ../name."""
        return self.name == ".." or "/" in self.name

    def children(self, hidden: bool = False) -> list["Item"]:
        """List a folder by name, without what tools leave behind. A link is never a folder.

        Names that begin with a dot are left out too, unless `hidden` asks for them.
        """
        items = list(self.inside.values())
        try:
            items += [Item(entry.name, entry.is_dir(follow_symlinks=False), Path(entry.path))
                      for entry in (os.scandir(self.path) if self.path else ())]
        except OSError as error:
            if error.errno not in _BAD_PATHS:
                raise
        items = [item for item in items if item.leads_out or not _is_litter(item.name, hidden)]
        return sorted(items, key=lambda item: (item.name.casefold(), item.name))

    def open(self) -> IO[bytes]:
        """Open a file for reading."""
        if self.member:
            return self.member[0].open(self.member[1])
        assert self.path
        return self.path.open("rb")

    def size(self, root: Path | None) -> int:
        """Return a file's size, or refuse it. A link must stay below `root`."""
        if self.member:
            if stat.S_ISLNK(self.member[1].external_attr >> 16):
                raise Refused("is a symbolic link, not a file")
            return self.member[1].file_size
        assert self.path
        try:
            if self.path.is_symlink():
                if not root or not Path(os.path.realpath(self.path)).is_relative_to(root):
                    raise Refused("is a symbolic link to something outside the upload")
            status = self.path.stat()
        except OSError as error:
            if error.errno not in _BAD_PATHS:
                raise
            raise Refused(f"could not be read: {error.strerror}") from None
        if not stat.S_ISREG(status.st_mode):
            raise Refused("is not an ordinary file")
        return status.st_size


def zip_tree(name: str, archive: zipfile.ZipFile) -> Item:
    """Return a zip as a folder."""
    top = Item(name, True)
    for info in archive.infolist():
        _place(top, archive, info)
    return top


def _is_litter(name: str, hidden: bool) -> bool:
    return name.startswith("._" if hidden else ".") or name.lower() in _LITTER


def _place(folder: Item, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
    name = info.filename.replace("\\", "/")
    if not info.flag_bits & _UTF8_FLAG:  # Canvas and macOS write UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = list(PurePosixPath(name).parts)
    # What leads outside stays in one piece, under the student whose it is, to be refused there.
    way_out = next((n for n, part in enumerate(parts) if part == ".." or "/" in part), len(parts))
    if way_out < len(parts):
        parts[way_out:] = [str(PurePosixPath(*parts[way_out:]))]
    for depth, part in enumerate(parts, start=1):
        if depth < len(parts) or name.endswith("/") and "/" not in part and part != "..":
            folder = folder.inside.setdefault(f"{part}/", Item(part, True))
        else:
            folder.inside[part] = Item(part, member=(archive, info))
