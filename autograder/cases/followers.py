"""What must follow from a draw that the code has shown, as a verdict follows from a question.

Each may come as often as it should, and yet the two may not fit together.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ..feedback.text import clip
from .outcomes import NUMBER, Reading

_FEWEST_REPEATS, _MOST_SURPRISES = 20, 0.005  # what it takes to trust the rules of one place
_MOST_RULES, _MOST_SHOWN, _LONGEST = 2000, 4, 200
_READ = "it read "


class Link(NamedTuple):
    """One thing that happened in a run, and the last draw and typing before it."""

    step: int
    slot: str
    before: str
    after: str


@dataclass(frozen=True)
class Followers:
    """Rules from half of the solution's runs. Of `tried` others, `broken` break one."""

    steady: Sequence[str] = ()  # what is the same in all runs, and so tells of no draw
    rules: dict[str, list[str]] = field(default_factory=dict)  # what may follow
    exact: Sequence[str] = ()  # the slots in which numbers count
    broken: int = 0
    tried: int = 0

    @classmethod
    def of(cls, readings: Sequence[Reading]) -> "Followers":
        """Learn from the solution's runs."""
        learned, tried = readings[::2], Counter(readings[1::2])
        steady = _steady(learned)
        seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for reading, times in Counter(learned).items():
            for link in _links(reading, steady):
                seen[link.slot][link.before][link.after] += times
        exact = [slot for slot in seen if _is_lawful(seen[slot], _form(True))]
        lawful = [slot for slot in seen if slot in exact or _is_lawful(seen[slot], _form(False))]
        rules = {slot + before: [*{_form(slot in exact)(one): one for one in after}.values()]
                 for slot in lawful for before, after in seen[slot].items()
                 if not any(one.startswith(_READ) for one in after)}  # when it reads is free
        found = cls(sorted(steady) if rules else (), dict([*rules.items()][:_MOST_RULES]), exact)
        return replace(found, tried=tried.total(), broken=sum(
            times for reading, times in tried.items() if found.first_break(reading)))

    def first_break(self, reading: Reading) -> Link | None:
        """Return what the solution never did after the same draw and typing."""
        for link in _links(reading, {*self.steady}):
            form, rule = _form(link.slot in self.exact), self.rules.get(link.slot + link.before)
            if rule and not link.after.startswith(_READ) and (
                form(link.after) not in map(form, rule)
            ):
                return link
        return None

    def fits_another(self, link: Link) -> bool:
        """Say whether it would be right there after another draw. If not, its words are wrong."""
        form = _form(link.slot in self.exact)
        return any(form(link.after) in map(form, rule)
                   for key, rule in self.rules.items() if key.startswith(link.slot))

    def instead(self, link: Link) -> str:
        """Return what the solution did there."""
        rule = self.rules[link.slot + link.before]
        return ", or ".join([*rule[:_MOST_SHOWN], *["the like"] * bool(rule[_MOST_SHOWN:])])


def _is_lawful(seen: dict[str, Counter[str]], form: Callable[[str], str]) -> bool:
    """Say whether what follows depends on the draw, and is no surprise when a draw comes again."""
    forms = [Counter(map(form, after.elements())) for after in seen.values()]
    repeated = [count for one in forms if one.total() > 1 for count in one.values()]
    return (len({*map(frozenset, forms)}) > 1 and sum(repeated) >= _FEWEST_REPEATS
            and repeated.count(1) <= _MOST_SURPRISES * sum(repeated))


def _form(is_exact: bool) -> Callable[[str], str]:
    return str if is_exact else partial(NUMBER.sub, "#")


def _steady(readings: Sequence[Reading]) -> set[str]:
    runs = [{*_happenings(reading)} for reading in set(readings)]
    places = Counter(place for run in runs for place in {place for _, place, _ in run})
    return {place + text for (_, place, text), times in Counter(
        one for run in runs for one in run).items() if times == places[place]}


def _links(reading: Reading, steady: Container[str]) -> Iterator[Link]:
    latest: dict[bool, str] = {}  # the draw and the typing, in their order
    lines = Counter[str]()
    for step, place, text in _happenings(reading):
        is_typing = text.startswith(_READ)
        if False in latest:
            yield Link(step, f"{place}{lines[place]} ", ", and ".join(latest.values()), text)
        lines[place] += 1
        if is_typing or place + text not in steady:
            latest.pop(is_typing, None)
            latest[is_typing] = text


def _happenings(reading: Reading) -> Iterator[tuple[int, str, str]]:
    """Yield each line, typing and value in words, with its step and its place in the run."""
    for step, outcome in reading:
        if outcome.is_a_value:
            yield step, f"{step} {outcome.subject} ", (
                f"{outcome.subject} was {clip(outcome.whole, _LONGEST)}")
        for turn, (printed, typed) in enumerate(outcome.turns):
            place = f"{step} {turn} "
            for line in filter(None, printed.split("\n")):
                yield step, place, f"it printed {clip(line, _LONGEST)!r}"
            yield step, place, (f"{_READ}{clip(typed.rstrip(), _LONGEST)!r}" if typed else
                                "it printed no more")
