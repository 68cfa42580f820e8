"""The standard streams of a whole program. They are real files, so `open(0)` works too."""

import contextlib
import io
import os
import sys
import tempfile
from collections.abc import Callable
from typing import IO, Any, NoReturn

from ...feedback.problems import Cause
from .console import PRINT_BYTES

_EMPTY_READS = 10_000
_RETRIES = 10  # with more empty reads than this, a flood of output is a flood of prompts


class Terminal:
    """Takes over the standard streams, and records when the program reads its typing.

    `seen` is called while the program prints the byte at position `watch`. If none is watched,
    it is called at the first read after the end of the typing.
    """

    def __init__(
        self, typed: bytes, halt: Callable[[Cause], NoReturn], watch: int, seen: Callable[[], None]
    ) -> None:
        self._typed, self._halt, self._watch, self._seen = typed, halt, watch, seen
        self._files = [_file_as(0, typed), _file_as(1), _file_as(2)]
        self._reads: dict[int, int] = {}  # by how much had been printed: the bytes read then
        self._position = self.empty_reads = 0
        self.printed_when_dry = 0  # bytes, at that first read
        self._streams = [self._screen(1), self._screen(2)]
        keys = io.TextIOWrapper(io.BufferedReader(_Keys(self)), "utf-8", newline="\n")
        for name, stream in zip(("stdin", "stdout", "stderr"), (keys, *self._streams)):
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def flush(self) -> None:
        """Write out what the program has printed so far."""
        for stream in (*self._streams, sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):  # the program closed or replaced it
                stream.flush()

    def read(self, most: int | None) -> bytes:
        """Give all of the typing, or at most a line of it, as a keyboard does."""
        start, end = self._position, len(self._typed)
        if most is not None:
            end = min(self._typed.find(b"\n", start) + 1 or end, start + most)
        if start == len(self._typed):
            self.empty_reads += 1
            if self.empty_reads == 1:
                self.flush()
                self.printed_when_dry = self._size(1)
                if self._watch < 0:
                    self._seen()
            if self.empty_reads > _EMPTY_READS:
                self._halt("asking")
        else:
            self.flush()
            printed = self._size(1)
            self._reads[printed] = self._reads.get(printed, 0) + end - start
        self._position = end
        return self._typed[start:end]

    def wrote(self, descriptor: int, before: int, after: int) -> None:
        """Take note that a stream has grown."""
        if descriptor == 1 and before <= self._watch < after:
            self._seen()
        if after > PRINT_BYTES:
            self._halt("asking" if self.empty_reads > _RETRIES else "output")

    def is_flooded(self) -> bool:
        """Say whether more was printed than the limit allows, by whatever way."""
        return max(self._size(1), self._size(2)) > PRINT_BYTES

    def turns(self, most: int) -> tuple[tuple[str, int], ...]:
        """Return up to `most` bytes of output, cut where the program read, with how much."""
        output = self._content(1, most)
        # Of reads that went straight to the descriptor, only the amount is known.
        reads = self._reads or {0: self._files[0].tell()}
        cuts = [0, *reads, len(output)]
        return tuple((output[start:end].decode(errors="replace"), count)
                     for start, end, count in zip(cuts, cuts[1:], [*reads.values(), 0]))

    def errors(self, most: int) -> str:
        """Return up to `most` bytes of standard error."""
        return self._content(2, most).decode(errors="replace")

    def _screen(self, descriptor: int) -> io.TextIOWrapper:
        raw = _Screen(descriptor, self)
        watching = self._watch >= 0
        return io.TextIOWrapper(raw if watching else io.BufferedWriter(raw), "utf-8", "replace",
                                newline="\n", write_through=watching)

    def _size(self, descriptor: int) -> int:
        return os.fstat(self._files[descriptor].fileno()).st_size

    def _content(self, descriptor: int, most: int) -> bytes:
        self._files[descriptor].seek(0)
        return self._files[descriptor].read(most)


def _file_as(descriptor: int, content: bytes = b"") -> IO[bytes]:
    file = tempfile.TemporaryFile(buffering=0)
    file.write(content)
    file.seek(0)
    os.dup2(file.fileno(), descriptor)
    return file


class _Keys(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def fileno(self) -> int:
        return 0

    def readable(self) -> bool:
        return True

    def readall(self) -> bytes:
        return self._terminal.read(None)

    def readinto(self, buffer: Any) -> int:
        data = self._terminal.read(len(buffer))
        buffer[:len(data)] = data
        return len(data)


class _Screen(io.FileIO):
    def __init__(self, descriptor: int, terminal: Terminal) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._terminal, self._written = terminal, 0

    def write(self, data: Any) -> int:
        count = super().write(data)
        self._written += count
        self._terminal.wrote(self.fileno(), self._written - count, self._written)
        return count
