"""Decides which grades go into the gradebook. What is in doubt is listed, and never guessed."""

from collections import Counter
from dataclasses import dataclass, field

from ..feedback.text import listing, points
from ..intake.handed_in import one_line
from ..model.gradescope_values import number
from .grade import Grade
from .gradebook import Gradebook, Row
from .people import Student


@dataclass
class Matching:
    """The grades for canvas.csv, and a sentence on everyone who is special or left out."""

    filled: list[tuple[Student, Row, float]] = field(default_factory=list)
    left_out: list[tuple[Student, str]] = field(default_factory=list)
    replaced: list[tuple[Student, str]] = field(default_factory=list)
    no_submission: list[str] = field(default_factory=list)


def match(grades: list[Grade], gradebook: Gradebook) -> Matching:
    """Decide which grades go into which rows."""
    matching = Matching()
    claimed = Counter(row for grade in grades for one in grade.students for row in one.rows)
    scores = {}
    for grade in grades:
        for student in grade.students:
            if reason := _obstacle(grade, student.rows, claimed):
                matching.left_out.append((student, reason))
            else:
                scores[student.rows[0]] = student, grade.score
    for row in gradebook.rows:
        if row in scores:
            student, score = scores[row]
            matching.filled.append((student, row, score))
            if row.grade and abs(number(row.grade.replace(",", ".")) - score) > 0.005:
                matching.replaced.append(
                    (student, f"{one_line(row.grade)} becomes {points(score)}"))
        elif row not in claimed:
            matching.no_submission.append(row.name)
    return matching


def _obstacle(grade: Grade, rows: list[Row], claimed: Counter[Row]) -> str | None:
    if not rows:
        return "could not be matched to anyone in the gradebook."
    if len(rows) > 1:
        names = sorted(f"{row.name} (ID {row.id})" for row in rows)
        return f"could not be matched, as several rows fit: {listing(names, 4)}."
    (row,) = rows
    if claimed[row] > 1:
        return f"could not be matched, as several submissions fit {row.name} (ID {row.id})."
    if row.grade.casefold() in ("ex", "excused"):
        return "is excused in Canvas."
    reasons = " ".join(one.why for one in grade.held)
    return f"has no final grade. {reasons}" if reasons else None
