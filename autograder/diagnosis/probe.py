"""Runs cases on the student's code, followed line by line or with one edit, within a budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..engine.proxies.bridge import Bridge
from ..feedback.problems import Stopped
from ..sandbox.protocol.probe_actions import PREPARE, WATCHED, Watched
from ..source.file import Source
from .mends import Mend

Passes = Callable[[Bridge, Sequence[Any]], Iterable[bool]]  # may end early, after a stop

MOST_LINES = 20_000  # for one case
# Work is counted, so that every machine gives the same feedback. A unit is about a traced line.
_PER_EDIT, _PER_SOURCE_LINE, _PER_CASE, _PER_STOP = 1500, 17, 350, 200_000


@dataclass(frozen=True)
class Cases:
    """The first of `failing` is the one that the finding shows."""

    passes: Passes
    failing: Sequence[Any]
    passing: Sequence[Any]
    more: Sequence[Any] = ()  # too large to follow line by line, but an edit must pass them
    set_up: int = 0  # the work of each call of `passes`, besides that of its cases


@dataclass
class Budget:
    """The work that is left."""

    left: int


class Probe:
    """Every run starts from freshly loaded code."""

    def __init__(
        self, bridge: Bridge, sources: dict[str, Source], cases: Cases, budget: Budget
    ) -> None:
        self._bridge, self._sources = bridge, sources
        self._passes, self._set_up = cases.passes, cases.set_up
        self.budget = budget

    def watch(self, case: Any, with_steps: bool = False) -> tuple[bool, Watched]:
        """Return whether a case passes, and what it ran."""
        self._prepare("", b"", MOST_LINES, with_steps)
        passed = all(self.results([case]))
        try:
            return passed, self._bridge.request(WATCHED)
        except Stopped:
            self._bridge.disconnect()
            return False, Watched()

    def edit(self, mend: Mend, lines: int) -> bool:
        """Put an edit in place, for runs of so many `lines` in all. Say whether that worked."""
        source = self._sources[mend.line[0]]
        self.budget.left -= _PER_EDIT + _PER_SOURCE_LINE * len(source.lines)
        text = mend.mutant.applied_to(source.text)
        return self._prepare(source.name, text.encode(source.encoding, "replace"), lines)

    def results(self, cases: Sequence[Any]) -> Iterator[bool]:
        """Yield whether each case passes. The cases after a stop fail."""
        done, worker = 0, self._bridge.connect()
        self.budget.left -= self._set_up * bool(cases)
        for done, passed in enumerate(self._passes(self._bridge, cases) if cases else (), 1):
            self.budget.left -= _PER_CASE
            if worker.stopped or self._bridge.worker is not worker:  # the edit went with it
                self.budget.left -= _PER_STOP
                self._bridge.disconnect()
                done -= 1
                break
            yield passed
        yield from [False] * (len(cases) - done)

    def _prepare(self, file: str, text: bytes, lines: int, with_steps: bool = False) -> bool:
        try:
            ran = self._bridge.request(PREPARE, file, text, lines, with_steps)
            self.budget.left -= max(ran, 0)
        except Stopped:
            self.budget.left -= _PER_STOP
            self._bridge.disconnect()
            return False
        return True
