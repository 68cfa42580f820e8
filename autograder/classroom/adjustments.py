"""Reads the file of `batch --adjust`: points that the staff gave by hand."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from ..feedback.names import nearest, suggestion
from ..feedback.text import listing, points
from ..intake.submission import one_line
from ..model.errors import AssignmentError
from ..results.adjustment import allowed_points
from ..results.document import Test
from .people import Roster, folded
from .table import read_table

COLUMNS = ("student", "check", "points", "comment")
DAYS_LATE = "days_late"  # in place of a check, with the days in place of the points
_ADVICE = "Put quotation marks round a cell that holds a comma."
_MOST_ERRORS = 20
# 1,250 could be a thousand and more.
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+|\d+,(?!\d{3}$)\d+)", re.ASCII)


@dataclass(frozen=True)
class Adjustment:
    """One row, as it was understood. `written` is the row as it stands in the file."""

    line: int
    submission: int
    check: str
    points: float
    comment: str
    written: str


class _Wrong(Exception):
    pass


def csv_line(*cells: str) -> str:
    """Return a row as it would stand in the file."""
    csv.writer(text := io.StringIO(), lineterminator="").writerow(cells)
    return text.getvalue()


def read_adjustments(
    path: Path, roster: Roster, checks: list[Test], has_late_policy: bool
) -> tuple[list[Adjustment], list[str]]:
    """Return the rows that can be applied, and what is wrong with each of the others."""
    table = read_table(path, set(COLUMNS[:3]).issubset, _ADVICE)
    if not table:
        raise AssignmentError(f"{path} needs a first row with the headings {csv_line(*COLUMNS)}.")
    (start, header), *lines = table
    header = [cell.casefold().replace("comments", "comment") for cell in header]
    if twice := [name for name in COLUMNS if header.count(name) > 1]:
        raise AssignmentError(f"{path}, line {start}: two columns are headed {twice[0]}.")
    found: dict[tuple[int, str], Adjustment] = {}
    errors = []
    for line, cells in lines:
        if not any(cells) or cells == table[0][1]:
            continue
        row = dict(zip(header, cells))
        student, check, given, comment = texts = [row.get(name, "") for name in COLUMNS]
        try:
            if any(cell for name, cell in zip([*header, *[""] * len(cells)], cells) if not name):
                raise _Wrong(f"there are more cells than headings. {_ADVICE}")
            if given.lstrip("-").isdigit() and comment.isdigit():
                raise _Wrong(f"if {given},{comment} is one number, write {given}.{comment}. "
                             "If not, add a word to the comment.")
            submission = _submission(student, roster)
            check, amount = _points(check, given, checks, has_late_policy)
            new = Adjustment(line, submission, check, amount, comment, one_line(csv_line(*texts)))
            if (old := found.setdefault((submission, check), new)).points != amount:
                raise _Wrong(f"line {old.line} gives {points(old.points)} for {check} of the same "
                             "submission. Keep one of the two lines.")
        except _Wrong as error:
            errors.append(f"{path}, line {line}: {error}")
    more = [f"{len(errors) - _MOST_ERRORS:,} more lines are wrong."] * (len(errors) > _MOST_ERRORS)
    return list(found.values()), errors[:_MOST_ERRORS] + more


def _submission(text: str, roster: Roster) -> int:
    found = roster.find(text)
    if len(found) == 1:
        return found[0].submission
    if found:
        raise _Wrong(f"{one_line(text)!r} fits several submissions. Write one of these in its "
                     f"place: {listing([one.key for one in found])}.")
    near = nearest(text[:100], [name for one in roster.students for name in one.names], 0.8)
    raise _Wrong(f"no submission is by {one_line(text)!r}. "
                 + (f"Did you mean {near!r}?" if near else "Give a name, an ID or an email."))


def _points(check: str, text: str, checks: list[Test], has_late_policy: bool) -> tuple[str, float]:
    plain = folded(check)
    rows = [row for row in checks if check == row.extra_data.id] or [
        row for row in checks if plain in map(folded, (
            row.extra_data.id, f"test_{row.extra_data.id}", row.name))]
    if len(rows) > 1:
        raise _Wrong(f"{one_line(check)!r} fits several checks. Write one of these in its place: "
                     f"{listing([row.extra_data.id for row in rows])}.")
    if not rows and plain != DAYS_LATE:
        raise _Wrong(f"{one_line(check)!r} is not a check. "
                     + suggestion(check[:100], [row.extra_data.id for row in checks]))
    if not _NUMBER.fullmatch(text := text.replace("\u2212", "-")):
        what = f"{one_line(text)!r} is not a plain number" if text else "the points are missing"
        raise _Wrong(f"{what}. Write the check's new score, such as 2.5.")
    amount = round(float(text.replace(",", ".")), 4) + 0.0
    if not rows:
        if not has_late_policy:
            raise _Wrong(f"{DAYS_LATE} needs late_percent_per_day under [policy].")
        if not 0 <= amount <= 1000 or amount % 1:
            raise _Wrong(f"{DAYS_LATE} takes a whole number of days, from 0 to 1000.")
        return DAYS_LATE, amount
    least, most = allowed_points(rows[0])
    if not least <= amount <= most:
        raise _Wrong(f"{rows[0].extra_data.id} gives from {points(least + 0.0)} to {points(most)} "
                     f"points, so {one_line(text)} is not possible.")
    return rows[0].extra_data.id, amount
