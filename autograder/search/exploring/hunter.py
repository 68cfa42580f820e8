"""Looks for a case that tells each wrong version from the solution."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...cases.compare import Comparison
from ..forms import Form
from ..tape import Entry
from ..versions.probes import PART, Site
from ..versions.solution_versions import Version, Wrong
from .edits import any_edit, crossed, edits_towards, extended, steps_in
from .explorer import Explorer, Trial
from .wanderer import Wanderer

_MUTANT_WORK, _AIMED_WORK, _PLACE_TRIES, _FOLLOW_UPS = 5000, 2000, 8, 60
_ROUNDS, _MOST_WANDERED = 3, 4
_CLOSEST = 2  # cases that are steered towards a number
_FEW_STEPS = 8  # short cases are tried first, since they are quick


class _Aim(NamedTuple):
    """A case is to be edited until `left - right` is `gap`, in so many tries."""

    mutants: list[Wrong]
    trial: Trial
    left: float
    right: float
    gap: float
    tries: int


def _is_at(wrong: Wrong, site: Site) -> bool:
    """Say whether an edit may be inside the comparison at a site."""
    node = wrong.mutant.quoted
    return bool(site[1] == node.lineno and site[2] % PART <= node.col_offset)


def _compared_with(number: float, trial: Trial) -> list[Any]:
    return [left if right == number else right for _, left, right in trial.compared
            if number in (left, right)]


class Hunter:
    """Starts from the cases that `explorer` has found, and adds to them."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._versions, self._chance = explorer, explorer.versions, explorer.chance
        self._wanderer = Wanderer(explorer)
        self.catchers: dict[Wrong, Trial] = {}
        self.uncaught: list[Wrong] = []  # most of these do just what the solution does
        self._latent: dict[Wrong, dict[Trial, None]] = {}  # only private attributes differ there

    def hunt(self, wrong: list[Wrong], skipped: list[int]) -> None:
        """Find a case for each mutant, but those whose numbers are `skipped`.

        A hunt may get to code or to a boundary that no case had. Then the search goes on there.
        """
        explorer = self._explorer
        explorer.comparison = Comparison.of(explorer.subject.program.task.rules,
                                            ((one.case, one.seen) for one in explorer.trials))
        for _ in range(_ROUNDS):
            known = explorer.goals()
            self._hunt([one for one in wrong if one.number not in skipped
                        and one not in self.catchers])
            if not explorer.has_drawn or explorer.goals() <= known:
                return
            explorer.steer()

    def _hunt(self, wrong: list[Wrong]) -> None:
        explorer = self._explorer
        first = explorer.smallest()
        first += self._chance.shuffled(explorer.trials)[:40]
        alive: dict[Wrong, Version] = {}
        for one in wrong:
            if any(map(self._reaches(one), first)) and (version := self._versions.mutated(one)):
                catchers = dict.fromkeys([*reversed(self.catchers.values()), *first])
                tried = list(filter(self._reaches(one), catchers))
                tried = tried[:4] + tried[4::len(tried) // 24 + 1]
                tried.sort(key=lambda trial: len(trial.case.steps) // _FEW_STEPS)
                if not any(self._catches(trial, one, version) for trial in tried):
                    alive[one] = version
        fresh = sorted(self._chance.shuffled(explorer.trials), key=lambda one: one.is_full)
        fresh += self._combinations() if alive and explorer.has_drawn else []
        for turn in explorer.while_work(_MUTANT_WORK, 900):
            if not alive:
                break
            trial = fresh.pop() if fresh and (turn % 3 or not explorer.has_drawn) else (
                self._near(self._chance.pick([*alive]), first) if explorer.has_drawn else None)
            if trial:
                self._try(trial, alive)
        for aims in (self._at_comparisons, self._at_constants):
            turns = (turn for aim in aims(alive) for turn in self._towards(aim, alive))
            for _ in zip(explorer.while_work(_AIMED_WORK), turns):
                pass
        self._follow_up(alive)
        self._wander(alive)
        self.uncaught = list(alive)

    def _try(self, trial: Trial, alive: dict[Wrong, Version]) -> None:
        for one, version in [*alive.items()]:
            if self._reaches(one)(trial) and self._catches(trial, one, version):
                del alive[one]

    def _wander(self, alive: dict[Wrong, Version]) -> None:
        """Try lives that get to states which no other case has, such as an empty stock."""
        explorer, count = self._explorer, len(self._explorer.trials)
        for rounds in range(1, 1 + _MOST_WANDERED * explorer.has_drawn):
            # Another amount to start from shows only once it is used up.
            if rounds > 1 and not any(one.mutant.kind == "constant" for one in alive.keys()
                                      & self._latent.keys()):
                break
            far = self._wanderer.far_lives(rounds * bool(alive))
            for _, trial in zip(explorer.while_work(_AIMED_WORK), far):
                self._try(trial, alive)
        explorer.thin_out(explorer.trials[count:], self.catchers.values())

    def _at_comparisons(self, alive: dict[Wrong, Version]) -> Iterator[_Aim]:
        """Take a case of each branch to a mutant's boundary. Later code may hide it on most."""
        trials = self._explorer.trials
        chosen = {*{branch: one for one in self._chance.shuffled(trials)
                    for branch in one.branches}.values()}
        for trial in [one for one in trials if one in chosen]:
            for site, (left, right) in {one[0]: one[1:] for one in trial.compared}.items():
                if not isinstance(left, str):
                    some = [one for one in alive if _is_at(one, site)]
                    yield from (_Aim(some, trial, left, right, gap, 1) for gap in (0, 1, -1))

    def _at_constants(self, alive: dict[Wrong, Version]) -> Iterator[_Aim]:
        """Take the closest cases to each edited number. One comparison may serve a whole table."""
        for wrong in [one for one in alive if one.mutant.kind == "constant"]:
            old, new = wrong.mutant.old.value, wrong.mutant.new.value
            near = [(one, trial) for trial in self._explorer.trials
                    for one in _compared_with(old, trial)] if old and type(old) is not str else []
            for value, trial in sorted(near, key=lambda one: abs(one[0] - old))[:_CLOSEST]:
                yield from (_Aim([wrong], trial, value, old, gap, 4) for gap in (0, new - old))

    def _towards(self, aim: _Aim, alive: dict[Wrong, Version]) -> Iterator[None]:
        def gap_after(entries: list[Entry]) -> float | None:
            if not (trial := self._explorer.play(entries)):
                return None
            for one in aim.mutants:
                if one in alive and self._catches(trial, one, alive[one]):
                    del alive[one]
            return min((one - aim.right for one in _compared_with(aim.right, trial)), key=abs,
                       default=None)

        turns = edits_towards(aim.trial.entries, aim.left, aim.right, aim.gap, self._chance,
                              gap_after, self._explorer.subject.numbers)
        for _ in range(aim.tries):
            if not alive.keys().isdisjoint(aim.mutants):
                yield next(turns, None)

    def _follow_up(self, alive: dict[Wrong, Version]) -> None:
        """Go on with lives in which a mutant has left an object otherwise, until that shows."""
        explorer = self._explorer
        for turn in explorer.while_work(_MUTANT_WORK * explorer.has_drawn):
            marked = [one for one in alive if one in self._latent]
            if not marked or turn >= _FOLLOW_UPS * len(self._latent):
                return
            wrong = marked[turn % len(marked)]
            latent = sorted(self._latent[wrong], key=lambda one: len(one.case.steps))
            parent = self._chance.pick(latent[:self._chance.pick((3, 10, len(latent)))])
            trial = explorer.play(extended(parent.entries, explorer.subject.steps_of, self._chance))
            if trial and self._catches(trial, wrong, alive[wrong]):
                del alive[wrong]

    def deciding_places(self) -> Iterator[Trial]:
        """Yield a case that each position of a search decides, such as each line that can win."""
        explorer = self._explorer
        probe, trials = self._versions.probe, sorted(explorer.trials, key=lambda one: one.case.size)
        for probe.overlooked in sorted({place for one in trials for place in one.found}):
            some = [one for one in trials if probe.overlooked in one.found][:_PLACE_TRIES]
            yield from itertools.islice(
                (one for one in some if explorer.differs(one, self._versions.watched)), 1)
        probe.overlooked = None

    def _combinations(self) -> list[Trial]:
        """Try each day of each month, and the like. Return a case for each way that they go."""
        explorer = self._explorer
        numbers: dict[Form, set[int]] = {}
        for trial in explorer.smallest():
            own = [(key, one) for key, one in trial.entries
                   if isinstance(key, Form) and type(one) is int]
            if len(dict(own)) < len(own):
                return []
            for form, number in own:
                numbers.setdefault(form, set()).add(number)
        ranges = {form: range(int(form.low), int(form.high) + 1) for form in numbers
                  if form.low is not None and form.high is not None and form.high - form.low < 32}
        if len(ranges) < 2 or len(numbers) > 3:
            return []
        narrowest = min(ranges, key=lambda form: len(ranges[form]))
        every = itertools.product(*(ranges.get(form) or sorted(numbers[form]) for form in numbers))
        ways: dict[object, Trial] = {}
        count = len(explorer.trials)
        for _, some in zip(explorer.while_work(_MUTANT_WORK), self._chance.shuffled(every)):
            if found := explorer.play([*zip(numbers, some)]):
                ways.setdefault((found.features, dict(zip(numbers, some))[narrowest]), found)
        explorer.thin_out(explorer.trials[count:], ways.values())
        return list(ways.values())

    def _near(self, wrong: Wrong, telling: list[Trial]) -> Trial | None:
        """Return a new case like one that reaches a mutant, perhaps with a part of another."""
        explorer = self._explorer
        some = [self._chance.pick(explorer.trials) for _ in range(20)]
        met = [one for one in explorer.best if isinstance(one, tuple) and one[1:] == ("at", 0)
               and _is_at(wrong, one[0])]
        if met and self._chance(0.6):  # one that meets its boundary, but to no effect so far
            aim = max(met, key=lambda one: (one[0][2] % PART, one))
            some = [one for one in explorer.trials if aim in one.features]
        reaches = self._reaches(wrong)
        entries = self._chance.pick(
            list(filter(reaches, some)) or list(filter(reaches, explorer.trials)) or some).entries
        count = len(explorer.trials)
        for _ in range(self._chance.between(1, 3)):
            entries = crossed(
                entries, self._chance.pick(telling).entries, self._chance
            ) if self._chance(0.4) else any_edit(entries, self._chance, explorer.subject.constants)
        explorer.play(entries)
        return explorer.trials[-1] if len(explorer.trials) > count else None

    @staticmethod
    def _reaches(wrong: Wrong) -> Callable[[Trial], bool]:
        return lambda trial: wrong.site is None or (wrong.site, None) in trial.branches

    def _catches(self, trial: Trial, wrong: Wrong, version: Version) -> bool:
        if caught := self._explorer.differs(trial, version):
            self.catchers[wrong] = trial
        elif self._versions.state() != trial.state and steps_in(trial.entries):
            self._latent.setdefault(wrong, {})[trial] = None
        return caught
