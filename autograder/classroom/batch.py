"""`autograder batch` from start to end: download, gradebook, grading, files, closing message."""

import contextlib
import errno
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..feedback.text import points
from ..intake.download import find_submissions, open_tree
from ..intake.handed_in import Submission, one_line
from ..model.assignment import Assignment
from ..model.errors import AssignmentError
from ..model.writing import write_files
from ..results.compose import manual_checks
from ..results.terminal import print_lines
from .class_grades import ClassGrades
from .closing_message import closing_message
from .gradebook import Gradebook, read_gradebook
from .handing_back import feedback_files
from .matching import match
from .migration import finish_migration, recall_format_1
from .people import Roster
from .pool import Pool
from .report.code_view import texts
from .report.colours import Colours
from .report.overview import Overview
from .report.write import Report, report_page
from .rulings import Rulings
from .sheets import canvas_sheet, grades_sheet
from .similarity.comparison import Comparison
from .store import CANVAS, FEEDBACK, FORMAT, GRADES, REPORT, Store


def grade_class(
    assignment: Assignment, path: Path, output: Path, jobs: int | None,
    gradebook_path: Path | None, column: str | None, adjust: Sequence[Path] = (),
    due: str | None = None, similarity: bool = True,
) -> None:
    """Grade the class in `path`. All that can be wrong with the call is found before grading."""
    settings, folder = assignment.settings, output.resolve()
    _check_call(assignment, path, folder, gradebook_path, column, adjust)
    with _full_disk_explained(folder), open_tree(path) as top, contextlib.ExitStack() as stack:
        download = find_submissions(top, settings.files, folder)
        store = Store(folder, [one.source for one in download.submissions])
        with contextlib.closing(Pool(assignment, jobs or min(os.cpu_count() or 1, 8))) as pool:
            comparison = Comparison.of(assignment) if similarity else None
            ready = pool.ready()
            overview = Overview(ready.rubric + manual_checks(settings, ready.rubric))
            gradebook = read_gradebook(gradebook_path, column or settings.title,
                                       overview.maximum) if gradebook_path else None
            roster = Roster(download, gradebook.rows if gradebook else [])
            is_old = store.memory.format < FORMAT
            migrated = recall_format_1(store, roster, overview.rubric) if is_old else None
            store.use_for(assignment, overview.rubric, download)
            rulings = Rulings(settings, store)
            rulings.take_due(due, download)
            rulings.take_decisions(adjust, roster, overview.rubric, migrated)

            stack.enter_context(store.claimed())
            if is_old:
                finish_migration(store)
            store.remember()
            rulings.keep()
            grades = ClassGrades(assignment, overview.rubric, download, roster, rulings, store)
            warnings = rulings.warnings + grades.warnings + _warnings(gradebook, overview.maximum)
            for warning in filter(None, [*(f"Warning: {one}" for one in warnings), ready.warning]):
                print(warning, file=sys.stderr)
            colours = Colours(stack.enter_context(tempfile.TemporaryFile(dir=folder)))
            numbers = {one.source: at for at, one in enumerate(download.submissions)}

            def files_of(at: int) -> dict[str, str]:
                return texts(grades.upload(download.submissions[at]))

            def study(submission: Submission) -> None:
                for name, text in files_of(at := numbers[submission.source]).items():
                    colours.of(name, text)
                    if comparison:
                        comparison.add(at, {name: text})

            graded_now = grades.run(pool, study)
        for grade, results in grades.settle():
            overview.add(grade, results)
        unclear = list(grades.cases.warnings())
        report = Report(
            assignment, path.resolve(), download, overview, rulings, warnings + unclear,
            match(overview.grades, gradebook) if gradebook else None,
            comparison.finish(len(numbers), files_of) if comparison else None,
        )
        rulings.keep(overview.grades)
        write_files({
            **feedback_files(settings.title, overview.grades, store),
            folder / REPORT: report_page(report, store, files_of, colours),
            folder / GRADES: grades_sheet(overview),
            # An earlier canvas.csv would pass for today's, so it goes.
            folder / CANVAS: canvas_sheet(gradebook, report.matching)
            if gradebook and report.matching else None,
        })
        store.last_run = grades.standings
        store.remember()
    written = [REPORT, GRADES, *[CANVAS] * bool(gradebook), FEEDBACK]
    print_lines([*closing_message(report, graded_now, gradebook, unclear), "",
                 *(f"Wrote {output / name}" for name in written)])


def _check_call(
    assignment: Assignment, path: Path, output: Path, gradebook: Path | None, column: str | None,
    adjust: Sequence[Path],
) -> None:
    if column and not gradebook:
        raise AssignmentError("--column names a column of the gradebook, so give --gradebook too.")
    if output == path.resolve():
        raise AssignmentError(f"--output needs a folder of its own, such as {path / 'graded'}.")
    if output.is_relative_to(assignment.folder):
        raise AssignmentError(
            "--output is inside the assignment's folder, so the grades would become part of the "
            "assignment and of its zip. Choose a folder outside it."
        )
    for given in filter(None, (gradebook, *adjust)):
        if given.resolve() in assignment.files.values():
            raise AssignmentError(f"{given} is inside the assignment's folder, so it would become "
                                  "part of the assignment and of its zip. Move it out.")
        if given.resolve() in (output / CANVAS, output / GRADES):
            raise AssignmentError(f"{given} would be replaced. Move it out of the output folder.")


def _warnings(gradebook: Gradebook | None, maximum: float) -> list[str]:
    if not gradebook:
        return []
    warnings, possible, column = [], gradebook.points_possible, one_line(gradebook.column)
    if possible is not None and abs(possible - maximum) > 0.005:
        warnings.append(f"Points Possible for {column} is {points(possible)} in Canvas, but this "
                        f"rubric is out of {points(maximum)}. The scores are not scaled.")
    if gradebook.heading_to_import != gradebook.column:
        warnings.append(
            f"Canvas's import would drop a column headed {column}, so {CANVAS} has it as "
            f"{one_line(gradebook.heading_to_import)}. The assignment keeps its name.")
    return warnings


@contextlib.contextmanager
def _full_disk_explained(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise AssignmentError(
            f"There is no room on the disk for {error.filename or output}. Finished results are "
            "kept, and so are the report and the spreadsheets of the last whole run. Make room, "
            "then run the same command again."
        ) from None
