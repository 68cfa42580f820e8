"""`autograder batch` from start to end: download, gradebook, grading, files, last words."""

import contextlib
import os
import sys
from pathlib import Path

from ..feedback.text import points
from ..model.assignment import Assignment
from ..model.errors import AssignmentError
from ..model.settings import Policy
from ..results.terminal import print_lines
from .gradebook import Gradebook, read_gradebook
from .layout import find_submissions
from .matching import Matching, match
from .overview import Overview, head_count
from .pool import Pool
from .report import write_report
from .run import Run
from .sheets import write_canvas, write_grades
from .store import CANVAS, GRADES, REPORT, Store
from .submission import Download, one_line
from .tree import open_tree


def grade_class(
    assignment: Assignment, path: Path, output: Path, jobs: int | None,
    gradebook_path: Path | None, column: str | None,
) -> None:
    """Grade the class in `path`. All that can be wrong with the call is found before grading."""
    settings, folder = assignment.settings, output.resolve()
    _check_call(assignment, path, folder, gradebook_path, column)
    gradebook = None
    with open_tree(path) as top:
        download = find_submissions(top, settings.files, folder)
        with contextlib.closing(Pool(assignment, jobs or min(os.cpu_count() or 1, 8))) as pool:
            overview = Overview(pool.rubric(), settings.policy)
            if gradebook_path:
                gradebook = read_gradebook(gradebook_path, column or settings.title,
                                           overview.maximum)
            store = Store(folder, [one.source for one in download.submissions])
            notices = _notices(settings.policy, gradebook, overview.maximum)
            for notice in notices:
                print(f"Warning: {notice}", file=sys.stderr)
            # Left from an earlier run, it would pass for today's grades.
            (folder / CANVAS).unlink(missing_ok=True)
            run = Run(assignment, overview.rubric, store)
            run.grade(download.submissions, pool)
    for one in download.submissions:
        overview.add(one, store.load(one.source))
    matching = None
    if gradebook:
        matching = match(overview.grades, gradebook, download.kind)
        write_canvas(gradebook, matching, store)
    write_report(settings.title, download, overview, matching, notices, store)
    write_grades(overview, store)
    lines = _class_lines(download, overview, run.kept)
    if gradebook and matching:
        lines += _canvas_lines(gradebook, matching)
    written = [REPORT, GRADES] + ([CANVAS] if gradebook else [])
    lines += ["", *(f"Wrote {output / name}" for name in written)]
    print_lines(lines)
    if run.warning:
        print(run.warning, file=sys.stderr)


def _check_call(
    assignment: Assignment, path: Path, output: Path, gradebook: Path | None, column: str | None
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
    if gradebook and gradebook.resolve() in (output / CANVAS, output / GRADES):
        raise AssignmentError(f"{gradebook} would be replaced. Move it out of the output folder.")


def _notices(policy: Policy, gradebook: Gradebook | None, maximum: float) -> list[str]:
    notices = []
    if policy != Policy():
        notices.append(
            "These scores are before [policy]: a download does not hold the deadlines and "
            "attempts that it needs. Work that is marked as late or past the limit is listed as "
            "not final."
        )
    possible = gradebook.points_possible if gradebook else None
    if gradebook and possible is not None and abs(possible - maximum) > 0.005:
        notices.append(
            f"Points Possible for {one_line(gradebook.column)} is {points(possible)} in Canvas, "
            f"but this rubric is out of {points(maximum)}. The scores are not scaled."
        )
    return notices


def _class_lines(download: Download, overview: Overview, kept: int) -> list[str]:
    total = len(overview.grades)
    lines = [f"Submissions in this {download.kind}: {total} ({total - kept} graded now, "
             f"{kept} kept from an earlier run). Students: {head_count(overview.grades)}."]
    lines += _section("Not graded", list(map(one_line, download.skipped)))
    return lines + _section("Need a person", [
        f"{', '.join(grade.submission.names)}: {' '.join(grade.concerns)}"
        for grade in overview.grades if grade.concerns
    ])


def _canvas_lines(gradebook: Gradebook, matching: Matching) -> list[str]:
    lines = ["", f"Grades filled in for {one_line(gradebook.column)}: {len(matching.filled)}."]
    if matching.no_submission:
        lines.append(f"No submission was matched to: {'; '.join(matching.no_submission)}.")
    lines += _section(f"Left out of {CANVAS}", matching.left_out)
    return lines + _section("Grades in Canvas that the import replaces", matching.replaced)


def _section(heading: str, entries: list[str]) -> list[str]:
    return ["", f"{heading} ({len(entries)}):", *(f"  {one}" for one in entries)] if entries else []
