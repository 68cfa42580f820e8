"""Chooses the cases that students get from all that were tried."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime

from ...cases.values import is_empty
from ..tape import Item
from ..values.phrases import outline
from ..versions.solution_versions import Wrong
from .explorer import Explorer, Trial

_MOST = {"function": 200, "class": 600, "script": 60}  # steps, so that a grading stays quick
_MOST_PICTURES, _FULL_STEPS, _FULL_RUNS = 24, 500, 30
_SMALLEST = 0.3  # this share is simply the smallest, so that a failure is easy to follow
_REFUSED = 0.3  # there are many ways to be refused, and they must not crowd out the task itself
_MOST_EMPTY = 8  # or else f(x, []) with every small x would fill their places
_GOLDEN = 0.618034  # steps of it spread turns evenly over small and large cases


def select(explorer: Explorer, needed: list[Trial]) -> list[Trial]:
    """Return the `needed` cases, one for each feature, and then ordinary ones of every path."""
    trials = sorted(dict.fromkeys(explorer.trials), key=lambda one: one.case.size)
    chosen = dict.fromkeys(needed)
    kind = explorer.subject.program.task.kind
    covered = set[object]().union(*(one.features for one in chosen if kind != "function"))
    for trial in explorer.smallest():
        if not trial.features <= covered:
            chosen[trial] = None
            covered |= trial.features
    trials = _few_empty(trials)
    most = _MOST.get(kind, 1) * (3 if kind == "function" and any(
        one.case.steps[1:] for one in trials) else 1)
    if any(one.seen.last.pictures is not None for one in trials):
        most = _MOST_PICTURES
    steps = list(itertools.accumulate(one.seen.weight for one in trials))
    smallest = sum(count <= min(most * _SMALLEST, 70) for count in steps)
    shaped = _in_turn(explorer.near_misses, lambda trial: (trial.branches, *(
        outline(one) if isinstance(one, str) else len(str(one)) // 3
        for one in trial.case.arguments)))
    chosen |= dict.fromkeys(shaped[:most // 3])
    left = max(most * 2 // 3, most - sum(one.seen.weight for one in chosen))
    refusals = left * _REFUSED
    for trial in [*trials[:smallest], *_in_turn(trials[smallest:], _path)]:
        if trial in chosen or kind != "class" and _is_refused(trial) and (
            refusals := refusals - trial.seen.weight
        ) < 0:
            continue
        if (left := left - trial.seen.weight) >= 0:
            chosen[trial] = None
    return sorted({**chosen, **dict.fromkeys(_full_lives(trials, kind))},
                  key=lambda one: one.case.size)


def _full_lives(trials: list[Trial], kind: str) -> Iterator[Trial]:
    """Yield some for faults that no mutant has. Every second has many different answers."""
    left = _FULL_STEPS if kind == "class" else _FULL_RUNS
    full = [one for one in trials if one.is_full]
    full.sort(key=lambda one: -len({part for effect in one.seen.effects
                                    for part in (effect.returned, *effect.printed.splitlines())}))
    for trial in dict.fromkeys(itertools.chain(*zip(full, _spread(full)))):
        if (left := left - trial.seen.weight) >= 0:
            yield trial


def _path(trial: Trial) -> object:
    """Return its branches. With a clock, a student's code may branch on any day of the week."""
    return trial.branches, trial.case.now and datetime.fromisoformat(trial.case.now).weekday()


def _is_refused(trial: Trial) -> bool:
    return bool(trial.seen.last.raised or trial.seen.last.exit_code)


def _in_turn(trials: list[Trial], kind: Callable[[Trial], object]) -> list[Trial]:
    """Put one of each kind first, then another of each, and so on."""
    kinds: dict[object, list[Trial]] = {}
    for trial in trials:
        kinds.setdefault(kind(trial), []).append(trial)
    turns = itertools.zip_longest(*_spread([_spread(some) for some in kinds.values()]))
    return [one for turn in turns for one in turn if one]


def _spread(items: list[Item]) -> list[Item]:
    return [items[at] for at in sorted(range(len(items)), key=lambda at: at * _GOLDEN % 1)]


def _few_empty(trials: list[Trial]) -> list[Trial]:
    """Drop cases that are as empty as many smaller ones, and have the same answer."""
    seen, kept = Counter[object](), []
    for trial in trials:
        empty = tuple(map(is_empty, trial.case.arguments))
        seen[key := (empty, trial.branches, trial.seen.last.returned)] += 1
        if not any(empty) or seen[key] <= _MOST_EMPTY:
            kept.append(trial)
    return kept


def examples(catchers: dict[Wrong, Trial], chosen: list[Trial]) -> list[Trial]:
    """Order short, ordinary cases for the handout: those that tell the most mutants apart first."""
    def is_telling(trial: Trial) -> bool:
        return len(trial.case.steps) <= 9 and trial.case.typed.count("\n") <= 9 and not any(
            map(is_empty, trial.case.arguments)) and len(trial.case.name) < 300

    candidates = list(filter(is_telling, chosen))
    candidates = candidates[len(candidates) // 5:]  # the very smallest show little
    wanted = Counter(wrong.site for wrong in catchers)
    caught = Counter(catchers.values())
    ordered: list[Trial] = []
    reached: set[object] = set()
    while candidates and len(ordered) < 10:
        answers = {(one.seen.last.returned, one.seen.last.printed) for one in ordered}
        ordered.append(best := max(candidates, key=lambda one: (
            sum(1 + wanted[site] for site, _ in one.branches - reached),
            (one.seen.last.returned, one.seen.last.printed) not in answers, caught[one])))
        candidates.remove(best)
        reached |= best.branches
    return ordered
