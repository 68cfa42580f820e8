"""Workers that only read a student's files, as for style. They run none, so they serve a class."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..feedback.problems import Stopped
from ..model.errors import GraderFault
from ..sandbox.host.sandbox import Sandbox
from .proxies.bridge import Bridge

Result = TypeVar("Result")
_SECONDS = 10
# A worker is shared only for files, and for a time, that are far from any limit.
_MOST_BYTES, _MOST_SECONDS = 50_000, 2


def read(
    sandbox: Sandbox, files: dict[str, bytes], job: Callable[[Bridge], Result], tools: bool
) -> Result:
    """Return what `job` makes of a worker beside `files`. It may be run twice."""
    is_small = sum(map(len, files.values())) <= _MOST_BYTES
    if is_small and isinstance(used := sandbox.kept.pop(tools, None), _Reader):
        # Only a new worker has its full time and memory, so only there does trouble count.
        with contextlib.suppress(Stopped, GraderFault):
            result, was_smooth = used.read(files, job, is_small)
            if was_smooth:
                return result
    return _Reader(sandbox, tools).read(files, job, is_small)[0]


class _Reader:
    def __init__(self, sandbox: Sandbox, tools: bool) -> None:
        self._sandbox, self._tools = sandbox, tools
        self._room = sandbox.room({})
        self._bridge = Bridge(partial(sandbox.worker, self._room, _SECONDS, tools=tools))

    def read(
        self, files: dict[str, bytes], job: Callable[[Bridge], Result], may_stay: bool
    ) -> tuple[Result, bool]:
        """Return the job's result, and whether one worker saw it through."""
        with contextlib.ExitStack() as ending:
            ending.callback(self.close)
            worker = self._bridge.connect()  # in an empty room, so that it can import none of them
            self._room.fill(files)
            result = job(self._bridge)
            was_smooth = self._bridge.worker is worker and not worker.stopped
            if may_stay and was_smooth and worker.watchdog.reading() < _MOST_SECONDS:
                self._room.fill({})
                if self._sandbox.kept.setdefault(self._tools, self) is self:
                    ending.pop_all()
            return result, was_smooth

    def close(self) -> None:
        self._bridge.disconnect()
        self._room.remove()
