"""The keyboard and the screen as student code sees them."""

import io
from collections.abc import Callable
from typing import Any, NoReturn

PRINT_BYTES = 500_000
_EMPTY_READS = 100


class Screen(io.RawIOBase):
    """Keeps what is printed, up to a limit, and halts a single call that prints past it."""

    def __init__(self, halt: Callable[[str], NoReturn], step: Callable[[], bytes]) -> None:
        self._halt = halt
        self._step = step
        self._kept = bytearray()
        self._last_step, self._in_step = b"", 0
        self.stream = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace", newline="\n")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._step() != self._last_step:
            self._last_step, self._in_step = self._step(), 0
        self._in_step += len(data)
        if self._in_step > PRINT_BYTES:
            self._halt("output")
        if len(self._kept) < PRINT_BYTES:
            self._kept += data
        return len(data)

    def take(self) -> str:
        """Return what was printed since the last time."""
        try:
            self.stream.flush()
        except ValueError:  # the student closed or detached it
            pass
        text = self._kept.decode(errors="replace")
        self._kept.clear()
        return text


class Keyboard(io.TextIOBase):
    """Reads from `source`, and halts code that goes on asking when nothing is left."""

    def __init__(self, halt: Callable[[str], NoReturn]) -> None:
        self._halt = halt
        self._empty_reads = 0
        self.source: Any = io.StringIO()

    def readable(self) -> bool:
        return True

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._typed(self.source.readline())

    def read(self, size: int | None = -1) -> str:
        return self._typed(self.source.read(size))

    def _typed(self, text: str) -> str:
        self._empty_reads = 0 if text else self._empty_reads + 1
        if self._empty_reads > _EMPTY_READS:
            self._halt("asking")
        return text
