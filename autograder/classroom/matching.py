"""Finds each student's row in the gradebook. What is in doubt is listed, and never guessed."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..feedback.text import listing, points
from ..results.metadata import number
from .gradebook import Gradebook, Row
from .overview import Grade
from .submission import Kind, Person, one_line


@dataclass
class Matching:
    """The grades for canvas.csv, and a sentence on everyone who is special or left out."""

    filled: list[tuple[Row, float]] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    no_submission: list[str] = field(default_factory=list)


class _Index:
    def __init__(self, rows: list[Row], kind: Kind) -> None:
        self._kind = kind
        self._rows: dict[tuple[str, str], set[Row]] = defaultdict(set)
        for row in rows:
            self._rows["id", row.id].add(row)
            self._rows["name", _words(row.name)].add(row)
            for sis_id in row.sis_ids:
                self._rows["sis", sis_id.casefold()].add(row)
                if sis_id.isdigit():
                    self._rows["number", sis_id.lstrip("0")].add(row)

    def find(self, person: Person) -> set[Row]:
        if self._kind == "Canvas download":
            return self._with("id", person.id)
        if self._kind == "Gradescope export":
            return self._with_sis(person.id) | self._with_sis(person.email)
        return self._with("name", _words(person.name)) | self._with_sis(person.name)

    def _with_sis(self, text: str) -> set[Row]:
        # Excel drops the leading zeros of a number.
        return self._with("sis", text.casefold()) or self._with("number", text.lstrip("0"))

    def _with(self, what: str, value: str) -> set[Row]:
        return self._rows.get((what, value), set()) if value else set()


def match(grades: list[Grade], gradebook: Gradebook, kind: Kind) -> Matching:
    """Decide which grades go into which rows."""
    index, matching = _Index(gradebook.rows, kind), Matching()
    claims = [
        (grade, name, person, index.find(person)) for grade in grades
        for name, person in zip(grade.submission.names, grade.submission.people or [Person("")])
    ]
    claimed = Counter(row for *_, rows in claims for row in rows)
    scores = {}
    for grade, name, person, rows in claims:
        if reason := _obstacle(grade, rows, claimed):
            ids = ", ".join(filter(None, (person.id, person.email)))
            matching.left_out.append(f"{name}{f' ({one_line(ids)})' if ids else ''}: {reason}")
        else:
            scores[next(iter(rows))] = grade.score
    for row in gradebook.rows:
        if row in scores:
            matching.filled.append((row, scores[row]))
            if row.grade and abs(number(row.grade.replace(",", ".")) - scores[row]) > 0.005:
                matching.replaced.append(
                    f"{row.name}: {one_line(row.grade)} becomes {points(scores[row])}"
                )
        elif row not in claimed:
            matching.no_submission.append(row.name)
    return matching


def _obstacle(grade: Grade, rows: set[Row], claimed: Counter[Row]) -> str | None:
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
    return f"has no final grade. {' '.join(grade.held)}" if grade.held else None


def _words(name: str) -> str:
    """Make "Doe, Jane" and "jane_doe" the same."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(sorted(filter(None, re.split(r"[\s,._-]+", plain))))
