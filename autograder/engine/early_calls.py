"""In a class, makes the calls that the checks always begin with while pytest is still starting."""

from collections.abc import Callable, Hashable
from typing import Any

from .ahead import Batch
from .calls import Calls

Waiter = Callable[[], tuple[Calls, float] | None]


class EarlyCalls:
    """`shelf` outlasts this submission. `files` gives what is in a room at the moment."""

    def __init__(
        self, shelf: dict[Hashable, Any], queue: Callable[[Batch], Waiter],
        in_first_check: Callable[[], bool], files: Callable[[], dict[str, bytes]],
    ) -> None:
        self._shelf, self._queue = shelf, queue
        self._in_first_check, self._files = in_first_check, files
        self._begun: dict[Hashable, Waiter] = {}

    def repeat(self) -> bool:
        """Queue what the last submission's first check did. Say whether it queued anything."""
        for batch in self._shelf.pop(EarlyCalls, {}).values():
            self._begun[self._key(batch)] = self._queue(batch)
        return bool(self._begun)

    def queue(self, batch: Batch) -> Waiter:
        """Queue calls, unless they are under way. Return a function that waits for them."""
        if not self._in_first_check() or not all(type(one) in (int, str) for one in batch.rest):
            return self._queue(batch)
        self._shelf.setdefault(EarlyCalls, {})[batch.module, batch.function, batch.rest] = batch
        return self._begun.pop(self._key(batch), None) or self._queue(batch)

    def _key(self, batch: Batch) -> Hashable:
        return batch.module, batch.function, batch.inputs.packed, batch.rest, *self._files().items()
