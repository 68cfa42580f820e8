"""Judges code that uses chance: it may draw in any way, if the same things come about as often."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..feedback.text import clip
from .case import Case
from .compare import Comparison, Mismatch
from .observation import Effect, Observation
from .tallies import Tally, are_numbers, can_be_spelled, spellings, tally_of

_UNLIKELY = math.log(1e-8)  # right code gets a count this far off less often than that
_MOST_OUTCOMES, _CUTS = 200, 20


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
        tally = tally_of(comparison, case, runs, right)
        tally |= spellings(tally, self.spelled)
        for what, expected in self.tally.items():
            found = [(_log_chance(yours, len(runs), wanted, self.count), words, yours, wanted)
                     for words, yours, wanted in _events(tally.get(what, {}), expected)]
            chance, words, yours, wanted = min(found, default=(0, "", 0, 0))
            if chance < _UNLIKELY:
                at, _, subject = what.partition(" ")
                return runs[0], Mismatch(int(at), "chance", yours / len(runs), wanted / self.count,
                                         f"{subject} {words}")
        return runs[0], None


def _events(got: dict[str, int], expected: dict[str, int]) -> Iterator[tuple[str, int, int]]:
    """Yield what can happen, and how often it did on each side."""
    if len(expected) <= _MOST_OUTCOMES:
        for outcome in {**expected, **got}:
            yield f"was {clip(outcome, 200)}", got.get(outcome, 0), expected.get(outcome, 0)
        # Right code meets a new outcome about as often as the solution met one only once.
        new = {outcome: count for outcome, count in got.items() if outcome not in expected}
        if len(new) > 1 and sum(new.values()) > (once := [*expected.values()].count(1)):
            example = clip(min(new, key=len), 200)
            yield f"was unexpected, such as {example},", sum(new.values()), once
    if len(expected) > 2 and are_numbers(expected):
        sides = [[(float(text), count) for text, count in one.items() if are_numbers([text])]
                 for one in (got, expected)]
        values = sorted(value for value, _ in sides[1])
        for cut in {*values[::1 + len(values) // _CUTS], values[-1]}:
            for words, sign in (("above", 1), ("below", -1)):
                yours, wanted = (sum(count for value, count in side if (value - cut) * sign > 0)
                                 for side in sides)
                yield f"was {words} {cut:.10g}", yours, wanted


def _log_chance(yours: int, runs: int, wanted: int, count: int) -> float:
    """Return how likely it is that one source would split its hits so between two samples."""
    def ways(total: int, hits: int) -> float:
        return math.lgamma(total + 1) - math.lgamma(hits + 1) - math.lgamma(total - hits + 1)

    return ways(runs, yours) + ways(count, wanted) - ways(runs + count, yours + wanted)


def _error(comparison: Comparison, case: Case, at: int, effect: Effect) -> str:
    return comparison.rules.owes(case.about(at), effect) or effect.error_classes[0]
