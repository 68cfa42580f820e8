"""The output folder, and what it remembers so that a second run can go on from the first."""

import contextlib
import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import filelock
import msgspec

from ..intake.download import MARKER
from ..intake.handed_in import Download
from ..model.assignment import Assignment
from ..model.errors import AssignmentError
from ..model.outcome import Check
from ..model.writing import write_files, write_own_file
from ..results.document import Results, read_results, to_bytes
from .changes import Standing

GRADES, CANVAS, REPORT = "grades.csv", "canvas.csv", "report.html"
DECISIONS, FEEDBACK, MENDED = "kept-adjustments.csv", "feedback", "mended"
UNADJUSTED = "unadjusted.json"
FORMAT = 2
_LAST_RUN = ".last-run.json"
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[\w-]([\w ,-]{0,48}[\w-])?", re.I)


class Subject(msgspec.Struct):
    """The assignment that a folder is for. What is not known is empty."""

    title: str
    folder: str = ""
    checks: list[str] = []
    on_gradescope: str = ""

    def differs_from(self, now: "Subject") -> bool:
        """Say whether `now` is another assignment, and not this one mended or moved."""
        gone, new = {*self.checks} - {*now.checks}, {*now.checks} - {*self.checks}
        has_other_checks = gone and new and (self.folder != now.folder or gone == {*self.checks})
        exports = {self.on_gradescope, now.on_gradescope} - {""}
        return self.title != now.title or bool(has_other_checks) or len(exports) > 1


class Memory(msgspec.Struct, omit_defaults=True):
    """What the folder knows of earlier runs."""

    format: int
    id: str = ""  # by which a browser keeps the decisions that are made in its reports
    assignment: Subject | None = None
    due: str = ""
    # By folder of mended files: a digest of it, and those of the uploads that it mends.
    mended: dict[str, tuple[str, set[str]]] = {}
    adjusted: dict[str, str] = {}  # only in format 1


class Store:
    """Holds each submission's results, and its gradings with what each came from."""

    def __init__(self, folder: Path, sources: list[str]) -> None:
        self.folder = folder
        self.names = dict(zip(sources, file_names(sources)))
        self.memory = self._recall()
        self.memory.id = self.memory.id or secrets.token_hex(8)
        self.last_run: dict[str, Standing] = {}  # by submission
        with contextlib.suppress(OSError, msgspec.DecodeError):
            self.last_run = msgspec.json.decode((folder / _LAST_RUN).read_bytes(),
                                                type=dict[str, Standing])

    def _recall(self) -> Memory:
        marker = self.folder / MARKER
        if not marker.exists():
            for name in (GRADES, CANVAS, REPORT, DECISIONS, "results"):
                if (self.folder / name).exists():
                    raise AssignmentError(
                        f"{self.folder / name} was not written by `autograder batch`, and would "
                        "be replaced. Move it, or choose another --output."
                    )
            return Memory(FORMAT)
        try:
            memory = msgspec.json.decode(marker.read_bytes() or b'{"format": 1}', type=Memory)
        except msgspec.DecodeError:
            raise AssignmentError(
                f"{marker} is damaged. Empty that file, and give --due again if you use it."
            ) from None
        if memory.format > FORMAT:
            raise AssignmentError(f"{self.folder} was written by a newer autograder. "
                                  "Upgrade, or choose another --output.")
        return memory

    def use_for(self, assignment: Assignment, rubric: list[Check], download: Download) -> None:
        """Make sure that nothing which was meant for another assignment applies to this one."""
        memory = self.memory
        now = Subject(assignment.settings.title, str(assignment.folder),
                      [check.id for check in rubric], download.assignment_id)
        if memory.assignment and memory.assignment.differs_from(now):
            if memory.due or any((self.folder / name).exists() for name in (DECISIONS, MENDED)):
                raise AssignmentError(
                    f"{self.folder} holds a deadline or the staff's decisions for another "
                    f"assignment, {memory.assignment.title!r}. Give each assignment an --output of "
                    f'its own. If this is the same one, delete "assignment" from {MARKER} there.')
            memory.id, self.last_run = secrets.token_hex(8), {}
        memory.assignment = now

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other runs out of the folder."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.folder / ".lock").acquire(timeout=0)
        except filelock.Timeout:
            raise AssignmentError(f"Another `autograder batch` is writing to {self.folder}. "
                                  "Wait until it ends, or choose another --output.") from None
        with lock:
            yield

    def remember(self) -> None:
        """Write the memory, and the scores that the next run is compared with."""
        encode = msgspec.json.Encoder(order="deterministic").encode
        write_own_file(self.folder / _LAST_RUN, encode(self.last_run))
        write_own_file(self.folder / MARKER, msgspec.json.format(encode(self.memory)) + b"\n")

    def path(self, source: str) -> Path:
        """Return where a submission's results.json is."""
        return self.folder / "results" / self.names[source] / "results.json"

    def load(self, source: str) -> Results:
        """Return a submission's final results, once `settle` has written them."""
        return read_results(self.path(source))

    def settle(self, source: str, graded: Results, final: Results) -> None:
        """Write the final results, and beside them the checks' own where those differ."""
        path = self.path(source)
        write_files({path: to_bytes(final),
                     path.with_name(UNADJUSTED): to_bytes(graded) if final != graded else None})

    def has(self, source: str, after_appeal: bool, fingerprint: str) -> bool:
        """Say whether a true grading of this very submission and assignment is here, intact."""
        try:
            stamp, _, content = self._grading(source, after_appeal).read_bytes().partition(b"\n")
        except OSError:
            return False
        return stamp == _stamp(fingerprint, content)

    def save(self, source: str, after_appeal: bool, fingerprint: str, results: Results) -> None:
        """Keep a grading. With an empty fingerprint, the next run grades the submission again."""
        content = to_bytes(results)
        write_own_file(self._grading(source, after_appeal),
                       [_stamp(fingerprint, content), b"\n", content])

    def graded(self, source: str, after_appeal: bool) -> Results:
        """Return a grading that was kept."""
        content = self._grading(source, after_appeal).read_bytes().partition(b"\n")[2]
        return msgspec.json.decode(content, type=Results)

    def _grading(self, source: str, after_appeal: bool) -> Path:
        return self.path(source).with_name(".after-appeal" if after_appeal else ".grading")


def file_names(texts: Iterable[str]) -> Iterator[str]:
    """Yield a different name for each text, that any file system takes."""
    taken: set[str] = set()
    for text in texts:
        name = text
        # Some file systems do not tell Ann from ann.
        while not _PLAIN_NAME.fullmatch(name) or _folded(name) in taken:
            digest = hashlib.sha256(ascii(name).encode()).hexdigest()[:8]
            name = re.sub(r"\W+", "_", text)[:40] + f"-{digest}"
        taken.add(_folded(name))
        yield name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _stamp(fingerprint: str, results: bytes) -> bytes:
    return hashlib.sha256(fingerprint.encode() + results).hexdigest().encode()
