"""Makes batches of calls beside the checks, each on a freshly loaded module.

Each batch gets a new worker, unless the module is self-contained. Loading such a module again
is the same as a new worker, at a fraction of the cost.
"""

import contextlib
from dataclasses import dataclass

from ..feedback.problems import Stopped
from ..sandbox.host import usage
from ..sandbox.protocol import actions
from .calls import Calls, Inputs, call_each, were_stopped
from .proxies.bridge import Bridge
from .self_contained import is_self_contained
from .submission import Submission

# A worker that has used more than this is not kept.
_MOST_SECONDS, _MOST_BYTES = 0.25, 50_000_000


@dataclass(frozen=True)
class Batch:
    """Calls of `module.function(input, *rest)`."""

    module: str
    function: str
    inputs: Inputs
    rest: tuple[object, ...]


class Ahead:
    """Any thread may call `run`. Close it when none does."""

    def __init__(self, submission: Submission) -> None:
        self._submission, self._limits = submission, submission.settings.limits
        self._spent = 0.0
        self._reusable: dict[str, bool] = {}  # by module
        self._idle: dict[str, list[tuple[Bridge, contextlib.ExitStack, list[bytes]]]] = {}

    def run(self, batch: Batch, files: dict[str, bytes]) -> tuple[Calls, float] | None:
        """Return the calls and their seconds, or None if they could not be made this way."""
        if self._spent >= self._limits.total_seconds:
            return None
        if batch.module not in self._reusable:
            source = files.get(f"{batch.module}.py")
            self._reusable[batch.module] = source is not None and is_self_contained(source)
        try:
            used = self._idle.setdefault(batch.module, []).pop()
        except IndexError:
            done = None
        else:
            done = self._run_in(*used, batch)
            if done and were_stopped(done[0]):  # only a new worker has its full time and memory
                done = None
        if not done:
            stack = contextlib.ExitStack()
            done = self._run_in(stack.enter_context(
                self._submission.separate_worker(files, self._limits.seconds, tools=False)
            ), stack, [], batch)
        self._spent += done[1] if done else 0
        return done

    def close(self) -> None:
        """End the workers that were kept."""
        for _, stack, _ in (one for kept in self._idle.values() for one in kept):
            stack.close()

    def _run_in(
        self, bridge: Bridge, stack: contextlib.ExitStack, held: list[bytes], batch: Batch
    ) -> tuple[Calls, float] | None:
        with stack:
            worker = bridge.connect()
            worker.watchdog.call_seconds = self._limits.call_seconds or self._limits.seconds
            before = worker.watchdog.charged
            try:
                found = bridge.request(actions.FRESH_FUNCTION, batch.module, batch.function)
            except (Stopped, Exception):
                self._reusable[batch.module] = False
                return None
            calls = call_each(bridge, found, batch.inputs, batch.rest, held)
            seconds = worker.watchdog.reading()
            if were_stopped(calls) or seconds - before > _MOST_SECONDS:
                self._reusable[batch.module] = False
            is_small = (usage.resident_bytes(worker.pid) or 0) < _MOST_BYTES
            if self._reusable[batch.module] and is_small and seconds < _MOST_SECONDS:
                self._idle[batch.module].append((bridge, stack.pop_all(), held))
            return calls, seconds - before
