"""The spreadsheets: grades.csv for the instructor, and canvas.csv for Canvas."""

from collections.abc import Iterator

from ..intake.handed_in import one_line
from .gradebook import Gradebook
from .matching import Matching
from .report.overview import Overview
from .table import Cell, to_csv


def grades_sheet(overview: Overview) -> bytes:
    """Return a row for each student, with a column for each check."""
    header = ["Name", "ID", "Email", "Submission", "Score", "Out of", "Final", "Notes"]
    return to_csv([header + [check.id for check in overview.rubric], *_grade_rows(overview)])


def _grade_rows(overview: Overview) -> Iterator[list[Cell]]:
    for grade in overview.grades:
        notes = [one.why for one in grade.concerns] + grade.remarks
        if grade.since_gradescope and grade.since_gradescope.before is not None:
            notes.append(f"Since Gradescope: {grade.since_gradescope}")
        if grade.since_last_run:
            notes.append(f"Since the last run: {grade.since_last_run}")
        for student in grade.students:
            yield [
                student.name, student.id, student.email, one_line(grade.submission.source),
                None if grade.faulty else grade.score, overview.maximum,
                "no" if grade.held else "yes", " ".join(notes), *grade.points,
            ]


def canvas_sheet(gradebook: Gradebook, matching: Matching) -> bytes:
    """Return only the graded students and the one column: any other cell could undo a grade."""
    rows: list[list[Cell]] = [[*row.identity, score] for _, row, score in matching.filled]
    if gradebook.points_possible is not None:
        blanks = [""] * (len(gradebook.identity) - 1)
        rows.insert(0, ["Points Possible", *blanks, gradebook.points_possible])
    # Canvas does not know LastName with a BOM before it.
    return to_csv([[*gradebook.identity, gradebook.heading_to_import], *rows],
                  "utf-8" if gradebook.identity[0] == "LastName" else "utf-8-sig")
