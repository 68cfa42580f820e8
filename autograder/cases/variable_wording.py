"""Words a wrong answer in a variable. To name the right value would be to do the question."""

from collections.abc import Sized

from ..feedback.answers import kind_of
from ..feedback.finding import Finding
from ..feedback.topics import Topic
from ..source.file import Source
from ..source.program import changed_names
from ..source.scopes import Definition, bound_names
from .alike import Alike, alike
from .compare import Mismatch
from .specification import Specification
from .table_differences import table_difference
from .tables import as_table, described, is_table
from .values import shown

_NOT_ANSWERED = Topic("not_answered", "Not answered")


def variable_finding(
    specification: Specification, mismatch: Mismatch, source: Source, reveals: bool
) -> Finding:
    """Return the finding, at the last line that sets the variable. `reveals` names the answer."""
    name, got, expected = specification.task.name, mismatch.got, mismatch.expected
    lines = [one.lineno for one in source.tree.body if not isinstance(one, Definition)
             and name in bound_names([one]) | changed_names([one])]
    places = tuple(map(source.place, lines[-1:]))
    if getattr(got, "_name", "") == "ellipsis":
        return Finding(f"{name} is still ... .", places=places, topic=_NOT_ANSWERED,
                       hint="replace the three dots with your code.")
    topic = Topic(f"wrong_variable:{name}", f"Wrong value of {name}")
    if is_table(expected) and not specification.comparison.same:
        scale = max((habit.scale for habit in specification.comparison.habits.values()), default=1)
        return Finding(f"{name} is not right. {table_difference(got, expected, Alike(scale))}",
                       places=places, topic=topic)
    value = described(as_table(got)) if is_table(got) else shown(got)
    verdict = f"; expected {shown(expected)}" if reveals else ", which is not right"
    details = () if specification.comparison.same else _how_far(got, expected)
    return Finding(f"{name} is {value}{verdict}.", places=places, details=details, topic=topic)


def _how_far(got: object, expected: object) -> tuple[str, ...]:
    if kind_of(got) != kind_of(expected) and kind_of(expected):
        return (f"It should be {kind_of(expected)}.",)
    if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        if alike.same_items(got, expected):
            return ("It has the right items, in another order.",)
    if isinstance(got, Sized) and isinstance(expected, list | tuple | set | dict):
        if len(got) != len(expected):
            return (f"Its length is {len(got):,}, and should be {len(expected):,}.",)
    if isinstance(got, int | float) and isinstance(expected, float):
        if abs(got) < 1e300 and abs(got - expected) < abs(expected) / 1000:
            return ("It is close. Round only if the question says so, and only at the end.",)
    return ()
