"""The one shrinker. It leaves values alone, since a smaller one may be one that is ruled out."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...cases.case import Case

_LONGEST_RUN = 4  # of lines that go together, as a menu's choice does with its answers


def shrink(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """Return a case from which no step, typed line or line of a file can be left out."""
    tried = {case}
    while True:
        for smaller in _smaller(case):
            if smaller not in tried:
                tried.add(smaller)
                if still_fails(smaller):
                    case = smaller
                    break
        else:
            return case


def _smaller(case: Case) -> Iterator[Case]:
    for steps in _fewer(list(case.steps), 1) if not case.program else ():
        if steps and all(f"{name} = " in " ".join(steps) or not any(name in one for one in steps)
                         for name in _variables(case)):
            yield replace(case, steps=tuple(steps))
    for lines in _fewer(case.typed.splitlines(keepends=True), _LONGEST_RUN):
        yield replace(case, typed="".join(lines))
    for name, text in case.files:
        first, *rest = text.splitlines(keepends=True) or [""]  # the first may be a header
        for lines in _fewer(rest, 1):
            files = {**dict(case.files), name: "".join([first, *lines])}
            yield replace(case, files=tuple(files.items()))


def _variables(case: Case) -> list[str]:
    names = (step.partition(" = ")[0] for step in case.steps if " = " in step)
    return [name for name in names if name.isidentifier() and len(name) > 2]


def _fewer(items: list[str], run: int) -> Iterator[list[str]]:
    for count in dict.fromkeys((len(items) // 2, len(items) // 4, *range(run, 0, -1))):
        for at in range(len(items) - count, -1, -count if count > run else -1) if count else ():
            yield items[:at] + items[at + count:]
