"""The one rule for writing: replace only what we wrote and nobody changed, in one step."""

import contextlib
import hashlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from .errors import AssignmentError

# In each folder that we write to: a line for each file, with its digest and its name.
RECORD = ".autograder-written"
Content = bytes | Iterable[bytes]


def write_files(files: Mapping[Path, Content | None]) -> None:
    """Write the files, and remove those given None. Nothing changes until all are on the disk.

    A file that someone else wrote or changed is kept under another name, and a note says so.
    """
    with contextlib.ExitStack() as stack:
        drafts = {path: None if content is None else stack.enter_context(_draft(path, content))
                  for path, content in files.items()}
        foreign = [path for path in drafts if _would_be_lost(path, drafts[path])]
        for path, draft in drafts.items():
            if draft:
                _record(path, draft)
        for path, draft in drafts.items():
            with _explained(path):
                if path in foreign:
                    _keep(path)
                if draft:
                    draft.replace(path.resolve())
                elif files[path] is None:
                    path.unlink(missing_ok=True)


def write_own_file(path: Path, content: Content) -> None:
    """Replace, in one step, a file that only the grader writes, such as a cache."""
    with _draft(path, content) as draft, _explained(path):
        if draft:
            draft.replace(path.resolve())


def is_foreign(path: Path) -> bool:
    """Say whether a file holds something that we did not write there."""
    return path.is_file() and path.stat().st_size > 0 and _entry(path, path) not in _entries(path)


def refuse_to_replace(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse an output that is one of the user's inputs, or one of their files inside an input."""
    real = output.resolve()
    for given in inputs:
        if is_foreign(output) and any(given.samefile(place) for place in (real, *real.parents)):
            raise AssignmentError(
                f"{output} is part of what this command reads, and would be replaced. "
                "Choose another name for the output."
            )


@contextlib.contextmanager
def _draft(path: Path, content: Content) -> Iterator[Path | None]:
    """Write the content beside its place. A device, such as /dev/null, gets it at once."""
    is_device = path.exists() and not path.is_file()
    real = path.resolve()
    draft = path if is_device else real.with_name(f".{real.name}.{os.getpid()}")
    try:
        with _explained(path):
            draft.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
        yield None if is_device else draft
    finally:
        if not is_device and draft.exists():
            draft.unlink()


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = " It may be open in another program." * isinstance(error, PermissionError)
        raise AssignmentError(f"{path} cannot be written: {error.strerror}.{advice}") from None


def _would_be_lost(path: Path, draft: Path | None) -> bool:
    return is_foreign(path) and not (draft and _entry(path, draft) == _entry(path, path))


def _keep(path: Path) -> None:
    names = (path.with_name(f"{path.stem}.kept-{n}{path.suffix}") for n in itertools.count(1))
    kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    print(f"Note: {path} was changed or made by someone else. It is kept as {kept.name}.",
          file=sys.stderr)


def _entry(path: Path, holder: Path) -> bytes:
    digest = hashlib.sha256()
    with holder.open("rb") as file:
        while block := file.read(2**20):
            digest.update(block)
    return f"{digest.hexdigest()} {path.name!a}".encode()


def _entries(path: Path) -> list[bytes]:
    record = path.with_name(RECORD)
    return record.read_bytes().splitlines() if record.is_file() else []


def _record(path: Path, draft: Path) -> None:
    """Note the content before it is in place. Appending lets several commands share a folder."""
    if (entry := _entry(path, draft)) not in _entries(path):
        with _explained(path), path.with_name(RECORD).open("ab") as record:
            record.write(entry + b"\n")
