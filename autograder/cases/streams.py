"""The keyboard and the screen of a running case. They record when the typing is read."""

import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any, ClassVar, NoReturn

from ..feedback.problems import Cause
from .observation import Effect
from .players import Player

MOST_PRINTED = 500_000  # bytes, in one step
Ask = Callable[[str], str | None]
_EMPTY_READS = 100
_SEEN = 10  # the turns that a player looks back on
_RETRIES = 10  # with more empty reads than this, a flood of output is a flood of prompts
_NAMES = ("stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")


class Streams:
    """`files`, if given, become descriptors 0 and 1, so that `open(0)` and `os.write` work."""

    # Code may keep a stream from when it was loaded, so every stream leads to the latest.
    latest: ClassVar["Streams"]

    def __init__(
        self, typed: str, ask: Ask | None, halt: Callable[[Cause], NoReturn],
        files: list[IO[bytes]],
    ) -> None:
        self._typed, self._ask, self._halt, self._files = typed.encode(), ask, halt, files
        self._position = self._empty_reads = self._size = self._taken = 0
        self._player = Player()
        self._turns: list[tuple[bytes, bytes]] = []
        self._pending, self._errors = bytearray(), bytearray()
        self.printed = 0  # bytes of standard output in this step
        self.on_print: Callable[[], None] | None = None

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        """Be the standard streams."""
        Streams.latest = self
        before = [getattr(sys, name) for name in _NAMES]
        copies = [os.dup(number) for number in range(len(self._files))]
        for number, (file, content) in enumerate(zip(self._files, (self._typed, b""))):
            file.seek(0)
            file.truncate()
            file.write(content)
            file.seek(0)
            os.dup2(file.fileno(), number)
        streams = [io.TextIOWrapper(io.BufferedReader(_Keys()), "utf-8", newline="\n"),
                   *(io.TextIOWrapper(_Screen(number), "utf-8", "replace", newline="\n",
                                      write_through=True) for number in (1, 2))]
        for name, stream in zip(_NAMES, streams * 2):
            setattr(sys, name, stream)
        try:
            yield
        finally:
            for name, stream in zip(_NAMES, before):
                setattr(sys, name, stream)
            for number, copy in enumerate(copies):
                os.dup2(copy, number)
                os.close(copy)

    def descriptor(self, number: int) -> int:
        """Return a stream's descriptor, if it has one."""
        if not self._files:
            raise io.UnsupportedOperation("fileno")
        return number

    def read(self, most: int | None) -> bytes:
        """Give all of the typing, or at most a line of it, as a keyboard does."""
        self._gather()
        while self._ask and (most is None or self._position == len(self._typed)):
            line = self._ask(self._pending.decode(errors="replace").rstrip().rpartition("\n")[2])
            if line is None:
                self._ask = None
            else:
                self._typed += f"{line}\n".encode()
        self._play()
        start, end = self._position, len(self._typed)
        if start == end:
            self._empty_reads += 1
            if self._empty_reads > _EMPTY_READS:
                self._halt("asking")
            if self._empty_reads > 1:
                return b""
        elif most is not None:
            end = min(self._typed.find(b"\n", start) + 1 or end, start + most)
        self._turns.append((bytes(self._pending), self._typed[start:end]))
        self._pending.clear()
        self._position = end
        return self._typed[start:end]

    def write(self, number: int, data: bytes) -> None:
        """Show some output."""
        self._size += len(data)
        if self._size > MOST_PRINTED:
            self._halt("asking" if self._empty_reads > _RETRIES else "output")
        if number == 1:
            if self.on_print:
                self.on_print()
            self.printed += len(data)
        if number == 1 and self._files:
            self._files[1].write(data)
        else:
            (self._pending if number == 1 else self._errors).extend(data)

    def take(self, effect: Effect, most: int, halted: Cause | None = None) -> None:
        """Put into `effect` the first `most` bytes of all since the last time."""
        if not halted:
            self._gather()
        elif self._files:
            self._read_back()
        if halted == "asking":  # a real terminal would have waited there
            self._pending.clear()
        if self._files and not self._position and (count := self._files[0].tell()):
            self._turns.insert(0, (b"", self._typed[:count]))  # only the amount is known
        turns = []
        for printed, typed in [*self._turns, (bytes(self._pending), b"")]:
            if printed or typed:
                turns.append((printed[:most].decode(errors="replace"),
                              typed.decode(errors="replace")))
                most = max(0, most - len(printed))
        effect.turns, effect.ran_dry = tuple(turns), self._empty_reads > 0
        effect.errors = self._errors.decode(errors="replace")
        self._turns, self._size, self._empty_reads, self.printed = [], 0, 0, 0
        self._pending.clear()
        self._errors.clear()

    def _play(self) -> None:
        """Work out the next line of typing, if it depends on what was printed."""
        while self._typed.startswith(b"<", self._position):
            line, end, rest = self._typed[self._position:].partition(b"\n")
            shown = [*(printed for printed, _ in self._turns[-_SEEN:]), bytes(self._pending)]
            lines = self._player.lines_for((line + end).decode(), [
                one.decode(errors="replace") for one in shown])
            self._typed = self._typed[:self._position] + lines.encode() + rest
            if lines:
                break

    def _gather(self) -> None:
        with contextlib.suppress(Exception):  # the code may have closed or replaced it
            sys.stdout.flush()
        if self._files:
            self._read_back()

    def _read_back(self) -> None:
        self._files[1].seek(self._taken)
        self._pending += self._files[1].read(MOST_PRINTED + 1)
        self._taken = self._files[1].seek(0, os.SEEK_END)


class _Keys(io.RawIOBase):
    name = "<stdin>"

    def fileno(self) -> int:
        return Streams.latest.descriptor(0)

    def readable(self) -> bool:
        return True

    def readall(self) -> bytes:
        return Streams.latest.read(None)

    def readinto(self, buffer: Any) -> int:
        data = Streams.latest.read(len(buffer))
        buffer[:len(data)] = data
        return len(data)


class _Screen(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, number: int) -> None:
        self._number = number

    def fileno(self) -> int:
        return Streams.latest.descriptor(self._number)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        Streams.latest.write(self._number, data)
        return len(data)
