"""Writes the spreadsheets: grades.csv for the instructor, and canvas.csv for Canvas."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from ..feedback.text import points
from ..intake.submission import one_line
from .gradebook import Gradebook
from .matching import Matching
from .report.overview import Overview
from .store import CANVAS, GRADES, Store

Cell = str | float | None


def write_grades(overview: Overview, store: Store) -> None:
    """Write a row for each student, with a column for each check."""
    header = ["Name", "ID", "Email", "Submission", "Score", "Out of", "Final", "Notes"]
    _write(store, GRADES, header + [check.id for check in overview.rubric], _grade_rows(overview))


def _grade_rows(overview: Overview) -> Iterator[list[Cell]]:
    for grade in overview.grades:
        notes = [one.why for one in grade.concerns] + grade.remarks
        for student in grade.students:
            yield [
                student.name, student.id, student.email, one_line(grade.submission.source),
                None if grade.faulty else grade.score, overview.maximum,
                "no" if grade.held else "yes", " ".join(notes), *grade.points,
            ]


def write_canvas(gradebook: Gradebook, matching: Matching, store: Store) -> None:
    """Write only the graded students and the one column: any other cell could undo a grade."""
    rows: list[list[Cell]] = [[*row.identity, score] for _, row, score in matching.filled]
    if gradebook.points_possible is not None:
        blanks = [""] * (len(gradebook.identity) - 1)
        rows.insert(0, ["Points Possible", *blanks, gradebook.points_possible])
    _write(store, CANVAS, [*gradebook.identity, gradebook.column], rows)


def _write(store: Store, name: str, header: list[str], rows: Iterable[Sequence[Cell]]) -> None:
    # Excel needs the BOM to read UTF-8, but Canvas does not know LastName with one before it.
    with store.draft(name, "utf-8" if header[0] == "LastName" else "utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(map(_cell, header))
        writer.writerows(map(_cell, row) for row in rows)


def _cell(value: Cell) -> str:
    if not isinstance(value, str):
        return "" if value is None else points(value)
    # Where the list separator is a semicolon, Excel starts a new cell after each one.
    return re.sub(r'(^|;)(?=[\s"]*[=+@-])', r"\1'", value)
