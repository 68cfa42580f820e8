"""Judges code that uses chance: it may draw in any way, if the same things come about as often."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple

from ..feedback.text import clip
from .case import Case
from .compare import Comparison, Mismatch, Part
from .followers import Followers, Link
from .observation import Effect, Observation
from .outcomes import SUBJECTS, OutcomeReader, Reading
from .tallies import Tally, are_numbers, can_be_spelled, spellings, tally_of, usual_in

_UNLIKELY = math.log(1e-8)  # right code gets a count this far off less often than that
_MOST_OUTCOMES, _CUTS, _NEARLY = 200, 20, 0.6
_RARE = 0.1  # if right code fails more often, a failure is not itself the fault
_SEARCHED = 400  # runs, for one that shows what is off


@dataclass(frozen=True)
class Odds:
    """What came of `count` runs of the solution. Students' code gets `draws` runs.

    One that `is_brief` has only what is mostly the same. Code that keeps to that needs no draws.
    """

    count: int
    draws: int
    errors: Sequence[str]  # that right code may have
    failed: int  # of the runs
    tally: Tally
    spelled: Sequence[str]  # what seldom comes twice, and so is counted by its characters
    followers: Followers

    @property
    def is_brief(self) -> bool:
        """Whether the solution had too few runs to tell how often anything else comes."""
        return self.count < self.draws

    def to_data(self) -> dict[str, Any]:
        """Return data for JSON."""
        return vars(self) | {"followers": vars(self.followers)}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Odds":
        """Undo `to_data`."""
        return replace(cls(**data), followers=Followers(**data["followers"]))

    @classmethod
    def of(
        cls, comparison: Comparison, case: Case, right: Observation, runs: Sequence[Observation],
        draws: int,
    ) -> "Odds":
        """Count what the solution did."""
        errors = {_error(comparison, case, at, effect) for run in runs
                  for at, effect in enumerate(run.effects) if effect.raised}
        errors |= {"EOFError" for run in runs if run.last.ran_dry or case.typed}
        readings = OutcomeReader(comparison, case, right).read(runs)
        tally = tally_of(readings)
        if len(runs) < draws:
            return cls(len(runs), draws, sorted(errors), sum(map(fails, runs)),
                       usual_in(tally, readings), (), Followers())
        spelled = [what for what, counts in tally.items()
                   if len(counts) > min(_MOST_OUTCOMES, len(runs) // 2)
                   and can_be_spelled(what, counts)]
        return cls(len(runs), draws, sorted(errors), sum(map(fails, runs)), {
            what: counts for what, counts in (tally | spellings(tally, spelled)).items()
            if sum(counts.values()) > 2 and (len(counts) <= _MOST_OUTCOMES or are_numbers(counts))
        }, spelled, Followers.of(readings))

    def crash_in(self, run: Observation) -> Mismatch | None:
        """Return an error or a stop that the solution never has."""
        if run.last.ran_dry and "EOFError" in self.errors and not run.is_costly:
            return None
        return _crash(run, self.errors)

    def needs_draws(
        self, comparison: Comparison, case: Case, right: Observation, run: Observation
    ) -> bool:
        """Say whether one run leaves a doubt. A new outcome may have come by rare luck."""
        if not self.is_brief:
            return True
        tally = tally_of(OutcomeReader(comparison, case, right).read([run]))
        return any(one.keys().isdisjoint(tally.get(what, ())) for what, one in self.tally.items())

    def verdict(
        self, comparison: Comparison, case: Case, right: Observation, runs: Sequence[Observation]
    ) -> tuple[Observation, Mismatch | None]:
        """Return a run that crashed, or else something that comes far too often or too seldom."""
        for run in runs:
            if crash := self.crash_in(run):
                return run, crash
        failing = [*filter(fails, runs)]
        is_rare = case.typed and not fails(right) and self.failed < _RARE * self.count
        if is_rare and _is_more(len(failing), len(runs), self.failed, self.count):
            for run in failing:
                if crash := _crash(run, ()):
                    return run, crash
        readings = OutcomeReader(comparison, case, right).read(runs)
        at, link = self._misfit(readings) or (0, None)
        if not (link and self.followers.fits_another(link)) and (off := self._too_often(readings)):
            plain = (one for one in comparison.mismatches(case, right, runs[off[0]])
                     if one.step == off[1].step and self._is_fixed(one))
            return runs[off[0]], next(plain, off[1])
        return runs[at], link and Mismatch(
            link.step, "misfit", link.after, self.followers.instead(link), link.before)

    def _is_fixed(self, mismatch: Mismatch) -> bool:
        """Say whether chance plays no part in what differs, so that one run shows the fault."""
        subject = mismatch.where if mismatch.part == "attribute" else SUBJECTS.get(mismatch.part)
        return self._never_varies(f"{mismatch.step} {subject}")

    def _never_varies(self, what: str) -> bool:
        return [*self.tally.get(what, {}).values()] == [self.count]

    def _misfit(self, readings: Sequence[Reading]) -> tuple[int, Link] | None:
        """Return a run in which something does not follow from what was drawn, if many do so."""
        followers = self.followers
        if not followers.rules:
            return None
        breaks = [*map(cache(followers.first_break), readings)]
        found = Counter(filter(None, breaks))
        if not _is_more(found.total(), len(readings), followers.broken, followers.tried):
            return None
        [(link, _)] = found.most_common(1)
        return breaks.index(link), link

    def _too_often(self, readings: Sequence[Reading]) -> tuple[int, Mismatch] | None:
        def counted(some: Sequence[Reading]) -> Tally:
            tally = tally_of(some)
            return tally | spellings(tally, self.spelled)

        def rank(event: _Event) -> tuple[float, bool, bool]:
            """Of equally sure faults, the plainest is one outcome that comes too often."""
            return (round(_log_chance(event.yours, runs, event.wanted, self.count), 6),
                    event.is_a_range, event.yours / runs < event.wanted / self.count)

        tally, runs = counted(readings), len(readings)
        off = {what: event for what, expected in self.tally.items()
               if (event := min(_events(tally.get(what, {}), expected), key=rank, default=None))
               and rank(event)[0] < _UNLIKELY}
        if not off:
            return None
        # Of the first step that is off, tell the first thing that is nearly as far off as any.
        at = min(int(what.split()[0]) for what in off)
        ranks = {what: rank(event) for what, event in off.items() if what.startswith(f"{at} ")}
        farthest = min(ranks.values())[0]
        what = next(one for one in ranks if ranks[one][0] < _NEARLY * farthest)
        event, is_too_rare = off[what], ranks[what][2]
        example = next((number for number, one in enumerate(readings[:_SEARCHED]) if is_too_rare
                        != any(map(event.holds, counted([one]).get(what, {})))), 0)
        part: Part = "always" if self._never_varies(what) and event.yours in (0, runs) else "chance"
        return example, Mismatch(at, part, event.yours / runs, event.wanted / self.count,
                                 f"{what.partition(' ')[2]} {event.words}")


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
            shortest = min(new, key=len)
            yield _Event("was unexpected" + f", such as {shortest}," * (len(shortest) < 60),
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


def fails(run: Observation) -> bool:
    """Say whether a run had an error, or too little typing."""
    return run.last.ran_dry or any(effect.raised for effect in run.effects)


def _crash(run: Observation, allowed: Sequence[str]) -> Mismatch | None:
    for at, effect in enumerate(run.effects):
        if effect.raised and not {*allowed} & {*effect.error_classes}:
            return Mismatch(at, "raised", effect.raised)
    stopped = run.stop or not run.effects
    return Mismatch(max(0, len(run.effects) - 1), "stopped") if stopped else None


def _is_more(yours: int, runs: int, wanted: int, count: int) -> bool:
    return yours * count > wanted * runs and _log_chance(yours, runs, wanted, count) < _UNLIKELY


def _log_chance(yours: int, runs: int, wanted: int, count: int) -> float:
    """Return how likely it is that one source would split its hits so between two samples."""
    def ways(total: int, hits: int) -> float:
        return math.lgamma(total + 1) - math.lgamma(hits + 1) - math.lgamma(total - hits + 1)

    return ways(runs, yours) + ways(count, wanted) - ways(runs + count, yours + wanted)


def _error(comparison: Comparison, case: Case, at: int, effect: Effect) -> str:
    return comparison.rules.owes(case.about(at), effect) or effect.error_classes[0]
