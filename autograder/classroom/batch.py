"""`autograder batch` from start to end: download, gradebook, grading, files, last words."""

import contextlib
import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..feedback.text import listing, points
from ..intake.download import find_submissions, open_tree
from ..intake.submission import Download, Submission, one_line
from ..model.assignment import Assignment
from ..model.errors import AssignmentError
from ..model.settings import Settings
from ..results.document import read_results
from ..results.terminal import print_lines
from .closing_message import last_words
from .grade import Concern, Grade, settle
from .gradebook import Gradebook, read_gradebook
from .matching import match
from .people import Roster
from .pool import Pool
from .progress_run import Run
from .report.code_view import texts
from .report.colours import Colours
from .report.overview import Overview
from .report.write import Report, write_report
from .rulings import Rulings
from .sheets import write_canvas, write_grades
from .similarity.pairs import Comparison
from .store import CANVAS, GRADES, REPORT, Store


def grade_class(
    assignment: Assignment, path: Path, output: Path, jobs: int | None,
    gradebook_path: Path | None, column: str | None, adjust: Path | None = None,
    due: str | None = None, similarity: bool = True,
) -> None:
    """Grade the class in `path`. All that can be wrong with the call is found before grading."""
    settings, folder = assignment.settings, output.resolve()
    _check_call(assignment, path, folder, gradebook_path, column, adjust)
    with _full_disk_explained(folder), open_tree(path) as top, contextlib.ExitStack() as stack:
        download = find_submissions(top, settings.files, folder)
        store = Store(folder, [one.source for one in download.submissions])
        rulings = Rulings(settings, store)
        rulings.take_due(due, download)
        with contextlib.closing(Pool(assignment, jobs or min(os.cpu_count() or 1, 8))) as pool:
            comparison = Comparison(assignment) if similarity else None  # while the pool starts
            overview = Overview(pool.rubric())
            gradebook = read_gradebook(gradebook_path, column or settings.title,
                                       overview.maximum) if gradebook_path else None
            roster = Roster(download, gradebook.rows if gradebook else [])
            rulings.take_adjustments(adjust, roster, overview.rubric)
            stack.enter_context(store.claimed())
            warnings = rulings.warnings + _warnings(settings, gradebook, overview.maximum)
            for warning in warnings:
                print(f"Warning: {warning}", file=sys.stderr)
            store.remember(adjust)
            colours = Colours(stack.enter_context(tempfile.TemporaryFile(dir=folder)))
            numbers = {one.source: at for at, one in enumerate(download.submissions)}

            def study(submission: Submission) -> None:
                for name, text in texts(submission.read(assignment)).items():
                    colours.of(name, text)
                    if comparison:
                        comparison.add(numbers[submission.source], {name: text})

            run = Run(assignment, overview.rubric, store, study)
            run.grade(download.submissions, pool)
        digests = [run.digests.get(one.source, "") for one in download.submissions]
        _settle_all(download, roster, rulings, digests, settings, store, overview)

        def files_of(at: int) -> dict[str, str]:
            return texts(download.submissions[at].read(assignment)) if digests[at] else {}

        report = Report(
            assignment, path.resolve(), download, overview, rulings, warnings,
            match(overview.grades, gradebook) if gradebook else None,
            comparison.finish(len(digests), files_of) if comparison else None,
        )
        write_report(report, store, files_of, colours)
        write_grades(overview, store)
        if gradebook and report.matching:
            write_canvas(gradebook, report.matching, store)
        rulings.record(digests)
        store.remember()
        store.publish(written := [REPORT, GRADES] + ([CANVAS] if gradebook else []))
    print_lines([*last_words(report, run.kept, gradebook), "",
                 *(f"Wrote {output / name}" for name in written)])
    if run.warning:
        print(run.warning, file=sys.stderr)


def _settle_all(
    download: Download, roster: Roster, rulings: Rulings, digests: list[str], settings: Settings,
    store: Store, overview: Overview,
) -> None:
    for at, submission in enumerate(download.submissions):
        grade = Grade(submission, roster.by_submission[at], store.names[submission.source])
        graded = read_results(store.as_graded(submission.source))
        final = settle(grade, graded, settings, rulings.adjustments[at], rulings.due)
        if outdated := rulings.outdated(at, digests[at]):
            grade.concerns.append(Concern(
                f"The files changed after staff set {listing([one.check for one in outdated])}.",
                "That adjustment still applies. Look at the new files, then remove its line, or "
                "change its points or its comment to confirm it.", holds=False))
        store.settle(submission.source, graded, final)
        overview.add(grade, final)


def _check_call(
    assignment: Assignment, path: Path, output: Path, gradebook: Path | None, column: str | None,
    adjust: Path | None,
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
    if adjust and adjust.resolve() in assignment.files.values():
        raise AssignmentError(f"{adjust} is inside the assignment's folder, so it would become "
                              "part of the assignment and of its zip. Move it out.")
    for given in filter(None, (gradebook, adjust)):
        if given.resolve() in (output / CANVAS, output / GRADES):
            raise AssignmentError(f"{given} would be replaced. Move it out of the output folder.")


def _warnings(settings: Settings, gradebook: Gradebook | None, maximum: float) -> list[str]:
    warnings = list(filter(None, [settings.python_notice()]))
    possible = gradebook.points_possible if gradebook else None
    if gradebook and possible is not None and abs(possible - maximum) > 0.005:
        warnings.append(
            f"Points Possible for {one_line(gradebook.column)} is {points(possible)} in Canvas, "
            f"but this rubric is out of {points(maximum)}. The scores are not scaled."
        )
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
