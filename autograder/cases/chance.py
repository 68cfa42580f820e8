"""Judges code that uses chance: it may draw in any way, if the same things come about as often."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..feedback.text import clip
from .case import Case
from .compare import Comparison, Mismatch
from .observation import Effect, Observation
from .tallies import Tally, are_numbers, can_be_spelled, spellings, tally_of

_UNLIKELY = math.log(1e-8)  # right code gets a count this far off less often than that
_MOST_OUTCOMES, _CUTS = 200, 20
_SEARCHED = 400  # runs, for one that shows what is off


@dataclass(frozen=True)
class Odds:
    """What came of `count` runs of the solution. Students' code gets `draws` runs."""

    count: int
    draws: int
    errors: Sequence[str]
    tally: Tally
    spelled: Sequence[str]  # what seldom comes twice, and so is counted by its characters

    @classmethod
    def of(
        cls, comparison: Comparison, case: Case, right: Observation, runs: Sequence[Observation],
        draws: int,
    ) -> "Odds":
        """Count what the solution did."""
        errors = {_error(comparison, case, at, effect) for run in runs
                  for at, effect in enumerate(run.effects) if effect.raised}
        errors |= {"EOFError" for run in runs if run.last.ran_dry}
        tally = tally_of(comparison, case, runs, right)
        spelled = [what for what, counts in tally.items()
                   if len(counts) > min(_MOST_OUTCOMES, len(runs) // 2)
                   and can_be_spelled(what, counts)]
        return cls(len(runs), draws, sorted(errors), {
            what: counts for what, counts in (tally | spellings(tally, spelled)).items()
            if len(counts) <= _MOST_OUTCOMES or are_numbers(counts)}, spelled)

    def crash_in(self, run: Observation) -> Mismatch | None:
        """Return an error or a stop that the solution never has."""
        if run.last.ran_dry and "EOFError" in self.errors and not run.is_costly:
            return None
        for at, effect in enumerate(run.effects):
            if effect.raised and not {*self.errors} & {*effect.error_classes}:
                return Mismatch(at, "raised", effect.raised)
        stopped = run.stop or not run.effects
        return Mismatch(max(0, len(run.effects) - 1), "stopped") if stopped else None

    def verdict(
        self, comparison: Comparison, case: Case, right: Observation, runs: Sequence[Observation]
    ) -> tuple[Observation, Mismatch | None]:
        """Return a run that crashed, or else something that comes far too often or too seldom."""
        for run in runs:
            if crash := self.crash_in(run):
                return run, crash

        def counted(some: Sequence[Observation]) -> Tally:
            tally = tally_of(comparison, case, some, right)
            return tally | spellings(tally, self.spelled)

        def rank(event: _Event) -> tuple[float, bool, bool]:
            """Of equally sure faults, the plainest is one outcome that comes too often."""
            return (round(_log_chance(event.yours, len(runs), event.wanted, self.count), 6),
                    event.is_a_range, event.yours / len(runs) < event.wanted / self.count)

        tally = counted(runs)
        for what, expected in self.tally.items():
            event = min(_events(tally.get(what, {}), expected), key=rank, default=None)
            if event and rank(event)[0] < _UNLIKELY:
                is_too_rare = rank(event)[2]
                example = next((run for run in runs[:_SEARCHED] if is_too_rare != any(
                    map(event.holds, counted([run]).get(what, {})))), runs[0])
                at, _, subject = what.partition(" ")
                return example, Mismatch(int(at), "chance", event.yours / len(runs),
                                         event.wanted / self.count, f"{subject} {event.words}")
        return runs[0], None


class _Event(NamedTuple):
    """Something that can happen, and how often it did on each side."""

    words: str
    holds: Callable[[str], bool]  # of an outcome
    yours: int
    wanted: int
    is_a_range: bool = False


def _events(got: dict[str, int], expected: dict[str, int]) -> Iterator[_Event]:
    if len(expected) <= _MOST_OUTCOMES:
        for outcome in {**expected, **got}:
            yield _Event(f"was {clip(outcome, 200)}", outcome.__eq__, got.get(outcome, 0),
                         expected.get(outcome, 0))
        # Right code meets a new outcome about as often as the solution met one only once.
        new = {outcome: count for outcome, count in got.items() if outcome not in expected}
        if len(new) > 1 and sum(new.values()) > (once := [*expected.values()].count(1)):
            yield _Event(f"was unexpected, such as {clip(min(new, key=len), 200)},",
                         new.__contains__, sum(new.values()), once)
    if len(expected) > 2 and are_numbers(expected):
        numbers = {text: float(text) for text in {**expected, **got} if are_numbers([text])}
        for words, sign in (("below", 1), ("above", -1)):
            yours, wanted = (sorted(sign * numbers[text] for text in Counter(one).elements()
                                    if text in numbers) for one in (got, expected))
            cuts = sorted(set(wanted))
            for cut in {*cuts[::1 + len(cuts) // _CUTS], cuts[-1]}:
                yield _Event(f"was {words} {sign * cut + 0:.10g}", partial(_is_past, sign, cut),
                             bisect_left(yours, cut), bisect_left(wanted, cut), is_a_range=True)


def _is_past(sign: int, cut: float, outcome: str) -> bool:
    return are_numbers([outcome]) and sign * float(outcome) < cut


def _log_chance(yours: int, runs: int, wanted: int, count: int) -> float:
    """Return how likely it is that one source would split its hits so between two samples."""
    def ways(total: int, hits: int) -> float:
        return math.lgamma(total + 1) - math.lgamma(hits + 1) - math.lgamma(total - hits + 1)

    return ways(runs, yours) + ways(count, wanted) - ways(runs + count, yours + wanted)


def _error(comparison: Comparison, case: Case, at: int, effect: Effect) -> str:
    return comparison.rules.owes(case.about(at), effect) or effect.error_classes[0]
