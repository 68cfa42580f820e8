"""Applies assignment.toml to the checks that a suite declares."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from ..feedback.names import suggestion
from .errors import AssignmentError
from .outcome import Check
from .settings import Settings


def exact(number: float) -> Fraction:
    """Return the fraction that was meant: 0.1 is a tenth, and 1 / 3 a third."""
    return Fraction(number).limit_denominator(10**6)


def configured(check: Check, settings: Settings, cases: int = 1) -> Check:
    """Return `check` with its points, visibility, extra credit and penalty as set.

    A parametrized check has several `cases`, which share what is set under its own name.
    """
    name = check.id.partition("[")[0]

    def share(table: dict[str, float], otherwise: Fraction) -> Fraction:
        if check.id in table:
            return exact(table[check.id])
        return exact(table[name]) / cases if name in table else otherwise

    shown = settings.visibility
    return replace(
        check, weight=share(settings.points, check.weight),
        visibility=shown.get(check.id, shown.get(name, check.visibility)),
        extra_credit=not {name, check.id}.isdisjoint(settings.rubric.extra_credit),
        penalty=share(settings.rubric.penalties, Fraction(0)),
    )


def maximum(checks: Iterable[Check]) -> Fraction:
    """Return what the assignment is out of."""
    return sum((check.maximum for check in checks), Fraction(0))


def refuse_unknown_ids(checks: list[Check], settings: Settings) -> None:
    """Raise if the settings name a check that does not exist."""
    if not checks:
        raise AssignmentError("The assignment has no checks. Their names begin with `test`.")
    known = dict.fromkeys(name for check in checks for name in (check.id.split("[")[0], check.id))
    named: dict[str, Iterable[str]] = {
        "[points]": settings.points, "[visibility]": settings.visibility,
        "[rubric] extra_credit": settings.rubric.extra_credit,
        "[rubric] penalties": settings.rubric.penalties,
        "[levels]": [group for group in settings.levels.values()
                     if not any(check.is_in(group) for check in checks)],
    }
    for section, names in named.items():
        for name in names:
            if name not in known:
                raise AssignmentError(
                    f"assignment.toml: {section} names {name!r}, which is not a check. "
                    + suggestion(name, known)
                )
