"""The output folder, and what it remembers so that a second run can go on from the first."""

import contextlib
import hashlib
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import filelock
import msgspec

from ..intake.download import MARKER
from ..model.errors import AssignmentError
from ..results.document import Results, read_results, to_bytes, write_results

GRADES, CANVAS, REPORT = "grades.csv", "canvas.csv", "report.html"
ADJUSTMENTS = "kept-adjustments.csv"
_FORMAT = 1
_STAMP = "fingerprint.txt"
_UNADJUSTED = "unadjusted.json"
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[\w-]([\w ,-]{0,48}[\w-])?", re.I)


class Memory(msgspec.Struct, omit_defaults=True):
    """What the folder knows of earlier runs."""

    format: int
    due: str = ""
    adjusted: dict[str, str] = {}  # each row of the adjustments, and the work it was given for


class Store:
    """Holds results/<submission>/results.json, and the fingerprint of what each came from."""

    def __init__(self, folder: Path, sources: list[str]) -> None:
        self.folder = folder
        self.names: dict[str, str] = {}
        taken = set()
        for source in sources:
            name = source
            # Some file systems do not tell Ann from ann.
            if not _PLAIN_NAME.fullmatch(name) or _folded(name) in taken:
                digest = hashlib.sha256(ascii(source).encode()).hexdigest()[:8]
                name = re.sub(r"\W+", "_", source)[:40] + f"-{digest}"
            taken.add(_folded(name))
            self.names[source] = name
        self.memory = self._recall()

    def _recall(self) -> Memory:
        marker = self.folder / MARKER
        if not marker.exists():
            for name in (GRADES, CANVAS, REPORT, ADJUSTMENTS, "results"):
                if (self.folder / name).exists():
                    raise AssignmentError(
                        f"{self.folder / name} was not written by `autograder batch`, and would "
                        "be replaced. Move it, or choose another --output."
                    )
            return Memory(_FORMAT)
        try:
            memory = msgspec.json.decode(marker.read_bytes() or b'{"format": 1}', type=Memory)
        except msgspec.DecodeError:
            raise AssignmentError(
                f"{marker} is damaged. Empty that file, and give --due again if you use it."
            ) from None
        if memory.format > _FORMAT:
            raise AssignmentError(f"{self.folder} was written by a newer autograder. "
                                  "Upgrade, or choose another --output.")
        return memory

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other runs out of the folder, and leave no draft behind."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.folder / ".lock").acquire(timeout=0)
        except filelock.Timeout:
            raise AssignmentError(f"Another `autograder batch` is writing to {self.folder}. "
                                  "Wait until it ends, or choose another --output.") from None
        with lock:
            try:
                yield
            finally:
                for name in (GRADES, CANVAS, REPORT, ADJUSTMENTS, MARKER):
                    self._draft(name).unlink(missing_ok=True)

    def remember(self, adjustments: Path | None = None) -> None:
        """Write the memory, and keep a copy of a new file of adjustments."""
        self._replace(MARKER, msgspec.json.format(msgspec.json.encode(self.memory)) + b"\n")
        if adjustments:
            self._replace(ADJUSTMENTS, adjustments.read_bytes())

    def path(self, source: str) -> Path:
        """Return where a submission's results.json is."""
        return self.folder / "results" / self.names[source] / "results.json"

    def load(self, source: str) -> Results:
        """Return a submission's results, with adjustments and lateness once they are settled."""
        return read_results(self.path(source))

    def as_graded(self, source: str) -> Path:
        """Return where the results are as the checks gave them."""
        aside = self.path(source).with_name(_UNADJUSTED)
        return aside if aside.exists() else self.path(source)

    def has(self, source: str, fingerprint: str) -> bool:
        """Say whether final results of this very submission and assignment are here, intact."""
        path = self.as_graded(source)
        try:
            return path.with_name(_STAMP).read_bytes() == _stamp(fingerprint, path.read_bytes())
        except OSError:
            return False

    def save(self, source: str, results: Results, fingerprint: str | None) -> None:
        """Write a grading. Without a fingerprint, the next run grades the submission again."""
        path = self.path(source)
        write_results(results, path)
        path.with_name(_UNADJUSTED).unlink(missing_ok=True)
        path.with_name(_STAMP).unlink(missing_ok=True)
        if fingerprint:
            path.with_name(_STAMP).write_bytes(_stamp(fingerprint, to_bytes(results)))

    def settle(self, source: str, graded: Results, final: Results) -> None:
        """Make results.json the final results. The grading stays, so it need not be done again."""
        path = self.path(source)
        aside = path.with_name(_UNADJUSTED)
        if final != graded:
            if not aside.exists():
                write_results(graded, aside)
            write_results(final, path)
        elif aside.exists():
            aside.replace(path)

    def draft(self, name: str, encoding: str) -> IO[str]:
        """Open a file that takes its place only at `publish`."""
        return self._draft(name).open("w", encoding=encoding, newline="")

    def publish(self, names: list[str]) -> None:
        """Put the drafts in place. An earlier canvas.csv would pass for today's, so it goes."""
        try:
            if CANVAS not in names:
                (self.folder / CANVAS).unlink(missing_ok=True)
            for name in names:
                self._draft(name).replace(self.folder / name)
        except PermissionError as error:  # on Windows
            raise AssignmentError(
                f"{error.filename2 or error.filename} cannot be replaced. It may be open in Excel. "
                "Close it, and run the same command again. The gradings so far are kept."
            ) from None

    def _replace(self, name: str, data: bytes) -> None:
        self._draft(name).write_bytes(data)
        self._draft(name).replace(self.folder / name)

    def _draft(self, name: str) -> Path:
        return self.folder / f".{name}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _stamp(fingerprint: str, results: bytes) -> bytes:
    return hashlib.sha256(fingerprint.encode() + results).hexdigest().encode() + b"\n"
