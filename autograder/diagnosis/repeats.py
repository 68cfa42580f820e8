"""Runs cases again, to make sure that what a student is shown happens when they try it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ..cases.specification import Answer, Result, Specification
from ..engine.case_runner import observe
from ..engine.proxies.bridge import Bridge
from ..model.errors import Failure
from .suspicion import spread

Series = Sequence[Answer]  # cases that run one after another. The last one is judged


class Reruns:
    """Each run starts from freshly loaded code."""

    def __init__(self, specification: Specification, bridge: Bridge) -> None:
        self._specification, self._bridge = specification, bridge

    def last(self, series: Series) -> Result | None:
        """Return how the last case does, unless an earlier one is stopped."""
        results = self._run(series)
        return results[-1] if len(results) == len(series) else None

    def is_steady(self, results: list[Result]) -> bool:
        """Say whether some failing and some passing cases do the same in the opposite order."""
        sample = {*spread([one for one in results if one.mismatch], 10), *spread(results, 10)}
        before = [one for one in reversed(results) if one in sample]
        again = self._run([one.answer for one in before])
        return [one.got for one in again] == [one.got for one in before]

    def spoilers(self, earlier: Series, answer: Answer) -> Series:
        """Return few of the earlier cases after which a case fails, or none."""
        def spoils(some: Series) -> bool:
            result = self.last([*some, answer])
            return bool(result and result.mismatch)

        if spoils(earlier[-1:]):
            return earlier[-1:]
        needed = earlier[:bisect_left(range(len(earlier)), True,
                                      key=lambda end: spoils(earlier[:end]))]
        return next(filter(spoils, (needed[-1:], needed[-2:], needed)), ())

    def _run(self, series: Series) -> list[Result]:
        self._bridge.disconnect()
        seen = observe(self._bridge, [one.case for one in series], fresh=self._specification.fresh)
        return list(map(self._specification.result, series, seen))


def passes(specification: Specification, bridge: Bridge, cases: Sequence[Series]) -> Iterator[bool]:
    """Yield whether each series ends well."""
    seen = observe(bridge, [one.case for series in cases for one in series],
                   fresh=specification.fresh)
    end = 0
    for series in cases:
        end += len(series)
        try:
            yield end <= len(seen) and not specification.mismatch(series[-1], seen[end - 1])
        except Failure:  # from an instructor's `same`
            yield False
