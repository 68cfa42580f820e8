"""A worker's end of the line to the grader.

Requests arrive as marshal data, which is safe in that direction. Replies leave as lines of
JSON behind a marker, so that the grader can skip junk that student code writes to the pipe.
"""

import faulthandler
import json
import marshal
import os
import signal
import sys
from typing import Any

leave = os._exit  # student code finds another one in `os`
_dumps = json.JSONEncoder(separators=(",", ":"), default=vars).encode


class Line:
    """Two descriptors. What they lead to may change until the first message is read."""

    def __init__(self, reading: int, writing: int) -> None:
        self._requests = open(reading, "rb", closefd=False)
        self._replies = open(writing, "wb", closefd=False)
        self._marker, self._pid = "", 0

    def carry_tracebacks(self) -> None:
        """Have Python write its stack here on a crash, and on the watchdog's signal."""
        faulthandler.enable(self._replies, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR1, self._replies, all_threads=False, chain=True)

    def open(self, marker: str) -> None:
        """Make this process the one that replies."""
        self._marker, self._pid = marker, os.getpid()

    def read(self) -> Any:
        """Return the next message, or end if the grader has gone."""
        size = self._requests.read(4)
        if not size:
            leave(0)
        return marshal.loads(self._requests.read(int.from_bytes(size, "big")))

    def write(self, message: dict[str, Any]) -> None:
        """Send a reply."""
        if os.getpid() != self._pid:  # a child, where nothing kept student code from forking
            leave(0)
        self._replies.write(f"\n{self._marker}{_dumps(message)}\n".encode())
        self._replies.flush()
