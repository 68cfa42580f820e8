"""Takes a life on from each new state that it gets to, as to the last room of a game.

No single step gets closer to a comparison there, so nothing can be steered.
"""

import itertools
from collections.abc import Hashable
from dataclasses import dataclass

from ..composing.composer import MOST_STEPS
from ..composing.generator import Unfit
from ..tape import Entry, Tape
from .edits import extended, steps_in
from .explorer import Explorer, Trial, branches_of

_WORK, _WALKS, _ROUNDS = 1000, 120, 6  # a round's budgets, and the most rounds
_STARTS, _TRIES, _MOST_VARIABLES = 8, 12, 7
_STRIDE, _TO_END = 12, 4  # steps
State = dict[str, int]
View = tuple[str, ...]  # some variables. A state is new if they have not held the same together


@dataclass(eq=False)
class _Way:
    """The shortest tape to a state. Its last entry is where the next step goes."""

    entries: list[Entry]
    steps: int
    trial: Trial | None  # that first got there
    tries: int = 0


class Wanderer:
    """Adds its cases to those of `explorer`."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._chance = explorer, explorer.chance
        self._ways: dict[View, dict[object, _Way]] = {}
        self._changing: list[str] = []
        self._moves: dict[Hashable, dict[str, list[Entry]]] = {}  # the steps that had an effect
        self._rounds = 0

    def far_lives(self, rounds: int) -> list[Trial]:
        """Return lives with new states. Go on past `rounds` while a test has a way not taken."""
        explorer, count = self._explorer, len(self._explorer.trials)
        while self._rounds < _ROUNDS and (self._rounds < rounds or self._has_a_gap()):
            for trial in () if self._rounds else self._starts():
                self._walk(trial.entries[:self._chance.pick(steps_in(trial.entries)) + 1])
            self._rounds += 1
            for _ in explorer.while_work(_WORK, _WALKS):
                if way := self._next_way():
                    way.tries += 1
                    self._walk(way.entries)
        new = set(explorer.trials[count:])
        views = [[one.trial for one in reversed(ways.values())] for ways in self._ways.values()]
        return [one for one in dict.fromkeys(itertools.chain(*itertools.zip_longest(*views)))
                if one and one in new]

    def _starts(self) -> list[Trial]:
        """Return lives that do different things. Chance would never lead the same way twice."""
        return self._chance.shuffled(
            one for one in self._explorer.smallest() * _STARTS if steps_in(one.entries)
            and not any(effect.drew for effect in one.seen.effects))[:_STARTS]

    def _has_a_gap(self) -> bool:
        reached = self._explorer.versions.optional | branches_of(self._explorer.smallest())
        return any(way is not None and (site, not way) not in reached for site, way in reached)

    def _next_way(self) -> _Way | None:
        """Return a state that little was tried from. The latest comes first, so as to go deep."""
        for ways in self._chance.shuffled(self._ways.values()):
            way = min(reversed(ways.values()), key=lambda one: one.tries, default=None)
            if way and way.tries < _TRIES:
                return way
        return None

    def _onward(self, entries: list[Entry]) -> list[Entry]:
        """Return a tape with more steps: new ones, or some that had an effect before."""
        chance, key = self._chance, entries[-1][0]
        if not (moves := [*self._moves.get(key, {}).values()]) or chance(0.5):
            return extended(entries, self._explorer.subject.steps_of, chance, _STRIDE)
        some = chance.pick((moves, [chance.pick(moves) for _ in range(3)]))
        return [*entries[:-1], *(one for _ in range(_STRIDE) for one in chance.pick(some)),
                (key, ())]

    def _walk(self, entries: list[Entry]) -> None:
        explorer, count, entries = self._explorer, len(self._explorer.trials), self._onward(entries)
        tape = Tape(self._chance, explorer.allowed if self._chance(0.3) else (), entries)
        states, most = dict[int, State](), len(steps_in(entries)) + _TO_END

        def is_endless() -> bool:  # there is no command to quit
            return len(states) > most and len(steps_in(tape.entries)) > most

        def pause(at: int) -> None:
            states[at] = explorer.versions.variables()
            if is_endless():
                raise Unfit

        trial = explorer.play_tape(tape, pause)
        if is_endless() or explorer.trials[count:]:
            self._note(tape.entries, {at: states[at] for at in steps_in(tape.entries)
                                      if at in states}, trial)

    def _note(self, entries: list[Entry], states: dict[int, State], trial: Trial | None) -> None:
        """Keep the way to each state, without the steps that only led back to an earlier one."""
        first: dict[Hashable, State] = {}
        latest: dict[Hashable, tuple[int, State]] = {}
        ways: dict[object, list[Entry]] = {}
        way, end = list[Entry](), 0
        for at, whole in states.items():
            key = entries[at][0]
            # A variable that was not yet there at a prompt's first turn serves for one turn alone.
            state = {name: whole.get(name, 0) for name in first.setdefault(key, whole)}
            start, before = latest.get(key, (at, state))
            if changed := [name for name in state if state[name] != before[name]]:
                self._watch(changed)
                values = [value for _, value in entries[start:at]]
                self._moves.setdefault(key, {}).setdefault(repr(values), entries[start:at])
            way = ways.setdefault((key, *state.values()), way + entries[end:at])
            latest[key], end, steps = (at, state), at, len(steps_in(way))
            for view, known in self._ways.items() if steps + 1 < MOST_STEPS else ():
                found = _Way([*way, entries[at]], steps, trial)
                old = known.setdefault((key, *map(state.get, view)), found)
                if steps < old.steps:
                    old.entries, old.steps = found.entries, steps

    def _watch(self, names: list[str]) -> None:
        """Look at each variable that changes: alone, with one other, and with all the others."""
        self._changing = every = [*dict.fromkeys(self._changing + names)][:_MOST_VARIABLES]
        self._ways = {view: self._ways.get(view, {}) for size in (1, 2, len(every))
                      for view in itertools.combinations(every, size)}
