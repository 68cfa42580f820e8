"""Chooses the cases on which chance is judged, and counts what the solution does in them.

A few cases get many draws, and some get enough to show a gross fault. In the rest, only what
chance leaves alone is judged, such as the balance of an account that has a random number.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from ...cases.case import Case
from ...cases.chance import Odds, fails
from ...cases.compare import Comparison
from ...cases.observation import Observation
from ...search.task.target import Program

_DRAWS, _SCRIPT_DRAWS, _FEWEST_DRAWS = 2400, 1000, 12  # of the student's code, in one check
_DRAWN_LINES, _DRAWN_STEPS = 500_000, 6000  # a simulation or a long case gets fewer draws
_PICTURE_DRAWS = 30  # each takes as long as a thousand plain steps
_MORE_DRAWS = 3  # the solution makes so many for each of the student's
_MAIN_CASES, _MINOR_CASES = 4, 25
_LONG = 20  # steps or typed lines
_WORD = re.compile(r"[^\W\d]+")


def odds_for(
    program: Program, comparison: Comparison, solved: dict[Case, Observation], listed: set[Case],
    run: Callable[[Sequence[Case]], list[Observation]],
) -> dict[Case, Odds | None]:
    """Return None for a case that runs too long. Each `listed` one is kept."""
    def sample(case: Case, draws: int) -> list[Observation]:
        return run(_reseeded(case, _MORE_DRAWS * draws))

    ways = {tuple(effect.path for effect in solved[case].effects): case for case in [*solved][::-1]}
    varied = _spread(sorted(ways.values(), key=lambda case: case.size), _MAIN_CASES // 2)
    quick = [case for case in solved if _bulk(solved[case]) == 1]
    light = [case for case in quick if _length(case) <= _LONG] or quick
    words = {word for node in program.nodes if isinstance(node, ast.Constant)
             for word in _WORD.findall(str(node.value))}
    kept = {*varied, *listed, *_spread(light, _MINOR_CASES),
            *_saying_most({case: [solved[case]] for case in light}, words),
            *_spread([case for case in solved if case not in quick], _MAIN_CASES)}
    samples = {case: sample(case, _FEWEST_DRAWS) for case in solved if case in kept}
    # Typing that fits one draw alone mostly ends in an error, and such runs tell little.
    fitting = {case: runs for case, runs in samples.items()
               if not case.typed or 2 * sum(map(fails, runs)) < len(runs)}
    fitting = fitting if any(case.typed for case in fitting) else samples
    # A case with many outcomes tells most of how the code draws.
    richest = sorted(fitting, key=lambda case: -len({repr(one) for one in samples[case]}))
    main = [*dict.fromkeys([
        *_saying_most(samples, words)[:_MAIN_CASES // 2], *richest[:1],
        *(case for case in varied if case in fitting), *_spread(richest, _MAIN_CASES), *varied,
    ])][:_MAIN_CASES]
    is_quick = program.task.kind == "function" and not any(it.last.files for it in solved.values())
    total = _DRAWS if is_quick else _SCRIPT_DRAWS
    odds: dict[Case, Odds | None] = {}
    for case, runs in samples.items():
        draws = max(_FEWEST_DRAWS, _affordable(solved[case], total) * (case in main) // len(main))
        runs = sample(case, draws) if draws > _FEWEST_DRAWS else runs
        odds[case] = None if any(one.is_costly for one in runs) else Odds.of(
            comparison, case, solved[case], runs, draws)
    rest = [case for case in quick if case not in kept
            and _affordable(solved[case], total) >= _MORE_DRAWS * _FEWEST_DRAWS]
    more = iter(run([one for case in rest for one in _reseeded(case, _FEWEST_DRAWS)]))
    for case in rest:
        runs = list(islice(more, _FEWEST_DRAWS))
        if len(runs) == _FEWEST_DRAWS and not any(one.is_costly for one in runs):
            odds[case] = Odds.of(comparison, case, solved[case], runs, _MORE_DRAWS * _FEWEST_DRAWS)
    # A rare draw can lead to an error, or to the wrong question. One case's runs may not show it.
    errors = sorted({kind for one in odds.values() if one for kind in one.errors})
    return {case: replace(one, errors=errors) if one and (case.typed or one.is_brief) else one
            for case, one in odds.items()}


def _reseeded(case: Case, count: int) -> list[Case]:
    """Use seeds other than the student's, so that the two samples are independent."""
    return [replace(case, seed=10**6 + at) for at in range(count)]


def _length(case: Case) -> int:
    return len(case.steps) + case.typed.count("\n")


def _affordable(run: Observation, total: int) -> int:
    lines = 1 + sum(effect.lines for effect in run.effects)
    return min(total // _bulk(run), _DRAWN_LINES // lines, _DRAWN_STEPS // run.weight,
               total if run.last.pictures is None else _PICTURE_DRAWS)


def _bulk(run: Observation) -> int:
    """Return how many times as long as usual its steps take, for the large objects in them."""
    return -(-run.weight // len(run.effects))


def _saying_most(samples: dict[Case, list[Observation]], words: set[str]) -> list[Case]:
    """Return the cases that most often bring out the rarer `words`, as a right guess does."""
    said = {case: Counter(word for run in runs for word in sorted(words.intersection(
        _WORD.findall(" ".join(one.printed + one.returned for one in run.effects)))))
        for case, runs in samples.items()}
    everywhere, usual = sum(said.values(), Counter[str]()), sum(map(len, samples.values())) / 2
    best, found = Counter[str](), list[Case]()

    def gain(case: Case) -> int:
        return sum(more for word, more in (said[case] - best).items() if everywhere[word] < usual)

    while len(found) < _MAIN_CASES and (case := max(said, key=gain, default=None)) and gain(case):
        found.append(case)
        best |= said[case]
    return found


def _spread(cases: list[Case], count: int) -> list[Case]:
    step = max(1, -(-len(cases) // count))
    return cases[step // 2::step]
