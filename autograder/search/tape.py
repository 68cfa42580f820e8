"""The choices that make one case. Editing a tape and playing it again gives a case nearby."""

import random
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from .forms import Form

Item = TypeVar("Item")
Entry = tuple[Hashable, Any]  # what was chosen, and its value
# A way to be unusual, such as "empty". The task may rule it out, so it is made only where the
# solution has code for it.
Oddity = tuple[Form, str]
Mark = tuple[int, int, int, dict[Hashable, list[Any]]]
RULED_OUT = "ruled out"  # a way that is never allowed
STEP = "step"  # in the key of each step of a life, and of its end. A command is a step too
FULL = "full"  # the key of the choice to add much to an object or in a menu, and then use it
AFRESH = object()  # as an entry's value: choose again
_TOPS = (2, 3, 5, 9, 9, 20, 20, 60, 130)
_LENGTHS = (1, 2, 3, 3, 4, 5, 6, 8)


class Chance:
    """The same draws on every Python: `random` promises that of its `random()` alone."""

    def __init__(self) -> None:
        self._draw = random.Random(0).random

    def __call__(self, share: float) -> bool:
        return self._draw() < share

    def between(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`."""
        return low + int(self._draw() * (high - low + 1))

    def pick(self, choices: Sequence[Item]) -> Item:
        """Return one of the choices."""
        return choices[self.between(0, len(choices) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """Return the items in some order."""
        return sorted(items, key=lambda _: self._draw())


class Tape:
    """Plays `entries` back, and then chooses afresh. All that it chooses has one mood."""

    def __init__(
        self, chance: Chance, allowed: Collection[Oddity], entries: Iterable[Entry] = (),
        trial: Oddity | None = None, small: bool = False,
    ) -> None:
        self.chance, self._allowed, self._trial = chance, allowed, trial
        self._queues: dict[Hashable, deque[Any]] = {}
        for key, value in entries:
            self._queues.setdefault(key, deque()).append(value)
        self.entries: list[Entry] = []
        self._played = 0
        self.planned: dict[Hashable, list[Any]] = {}  # fresh choices to come, from the last
        self.offered: dict[Oddity, None] = {}
        self.oddities: list[Oddity] = []  # those that it has
        self.made: dict[Hashable, list[Any]] = {}  # values, so that later ones can meet them
        self.small, self.is_full = small, False
        self.is_edited = bool(self._queues.keys() - {FULL})
        self.top = chance.pick(_TOPS[:2] if small else _TOPS)
        self.longest = chance.pick(_LENGTHS[:3] if small else _LENGTHS)
        self.repeats = chance.pick((0, 0.1, 0.3, 0.6))
        self.edgy = chance.pick((0, 0.2, 0.5, 0.9))
        self.negative = chance.pick((0, 0, 0, 0.4, 0.4, 1))
        self.style = chance.between(0, 9999)  # picks an alphabet, and the like
        if FULL in self._queues and self.draw(FULL, bool):
            self._widen()

    def _widen(self) -> None:
        """Choose many different values from now on."""
        self.is_full, self.top = True, self.chance.pick((3, 9, 20, 20, 60))
        self.longest = self.chance.pick((5, 6, 6, 8, 16))
        self.repeats, self.edgy = self.chance.pick((0, 0, 0.1)), self.chance.pick((0, 0, 0.2))

    def draw(self, key: Hashable, make: Callable[[], Item]) -> Item:
        """Return the next choice of this kind."""
        value: Any = queue.popleft() if (queue := self._queues.get(key)) else AFRESH
        self._played += value is not AFRESH
        plan = self.planned.get(key)
        planned = plan.pop() if plan else AFRESH
        value = value if value is not AFRESH else make() if planned is AFRESH else planned
        self.entries.append((key, value))
        chosen: Item = value
        return chosen

    def pick(self, key: Hashable, choices: Sequence[Item]) -> Item:
        """Return one of the choices. The tape holds its position, as a range, which is no value."""
        at = self.draw((key, range), lambda: range(self.chance.between(0, len(choices) - 1)))
        return choices[len(at) % len(choices)]

    def plan_picks(self, key: Hashable, positions: list[int]) -> None:
        """Let the next fresh picks of this kind be at these positions."""
        self.planned[key, range] = [range(at) for at in reversed(positions)]

    def mark(self) -> Mark:
        """Return how far the tape has come."""
        made = {key: values[:] for key, values in self.made.items()}
        return len(self.entries), len(self.oddities), self._played, made

    def odd_since(self, mark: Mark) -> list[Oddity]:
        """Return the oddities that came after a mark."""
        return self.oddities[mark[1]:]

    def rewind(self, mark: Mark) -> bool:
        """Take back the choices since a mark, unless some were played back. Say whether it did."""
        if is_fresh := self._played == mark[2]:
            del self.entries[mark[0]:], self.oddities[mark[1]:]
            for key, values in [*self.made.items()]:  # in place, since a caller may hold a list
                values[:] = mark[3].get(key, ())
                if key not in mark[3]:
                    del self.made[key]
        return is_fresh

    def sometimes(self, key: Hashable, share: float) -> bool:
        """Return True that share of the time."""
        return bool(self.draw((key, bool), lambda: range(self.chance(share))))

    def wants(self, form: Form, oddity: str, share: float = 0.12) -> bool:
        """Say whether a fresh value should be odd."""
        self.offered[form, oddity] = None
        return self.chance((0.3 if self.oddities else 0.8) if (form, oddity) == self._trial
                           else share if (form, oddity) in self._allowed else 0)

    def is_odd(self, form: Form, oddity: str, share: float = 0.12) -> bool:
        """Choose whether to be odd, and keep that choice."""
        if chosen := self.draw((form, oddity), lambda: self.wants(form, oddity, share)):
            self.oddities.append((form, oddity))
        return chosen
