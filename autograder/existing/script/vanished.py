"""Keeps tests that gave no row from raising a score, where the script divides by those that did."""

from .learned import Known, Learned
from .rows import Row, Written

_ROUNDING = 0.006  # as a share of the total


def at_usual_weight(row: Row, known: Known) -> Row:
    """Return a row without the points that it inherited from the missing ones."""
    usual = Row(known.row).max_score
    if not row.max_score > usual > 0:
        return row
    return Row({**row.data, "max_score": usual, "score": row.score * usual / row.max_score},
               row.step)


def inflation(written: Written, learned: Learned) -> float | None:
    """Return how much of the total comes from leaving rows out, or None if that is unclear."""
    earned = sum(row.score for row in written.rows)
    present = sum(row.max_score for row in written.rows)
    whole = sum(Row(known.row).max_score for known in learned.rows)
    if not 0 < present < whole - 1e-6 or earned <= 0 or abs(written.beyond_rows) < 1e-6:
        return 0
    out_of = learned.solution_score or 100
    if abs(written.score - out_of * earned / present) > _ROUNDING * out_of:
        return 0
    if written.score < earned and earned >= present:  # a cap on the total looks the same
        return None
    return written.score * (1 - present / whole)
