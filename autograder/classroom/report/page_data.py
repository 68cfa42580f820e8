"""The data from which the report's script draws the table of students and each student's page."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from ...feedback.finding import Finding
from ...feedback.render import facts, render
from ...feedback.text import clean, clip
from ...results.document import Results, Test
from ...results.pictures import pictures_in
from ...results.terminal import plain_output
from ..deadline import shown_time
from ..grade import Grade
from ..people import Student
from .code_view import runs
from .example import function_named
from .overview import Cause, Overview, letter

Data = dict[str, Any]


def class_data(
    overview: Overview, causes: list[Cause], states: dict[str, list[Student]]
) -> Data:
    """Return what the table needs of everyone. It is read when the page opens, so it is small."""
    has: dict[str, list[int]] = defaultdict(list)
    for at, cause in enumerate(causes):
        for grade in cause.who:
            has[grade.anchor].append(at)
    is_in: dict[Student, list[str]] = defaultdict(list)
    for state, students in states.items():
        for student in students:
            is_in[student].append(state)
    return {
        "maximum": overview.maximum, "causes": [cause.name for cause in causes],
        "topics": len(overview.topics()),  # the first of the causes
        "checks": [check.id for check in overview.rubric],
        "submissions": [{
            "anchor": grade.anchor, "label": grade.label, "outcomes": letters,
            "score": None if grade.faulty else grade.score, "causes": has[grade.anchor],
            "students": [{"label": one.label, "ids": one.ids, "states": is_in[one],
                          "also": [*one.names, one.source]} for one in grade.students],
        } for grade, letters in zip(overview.grades, overview.letters)],
    }


class Details:
    """Makes the parts that are read only when a student's page is opened."""

    def __init__(
        self, due: datetime | None, with_summary: bool = False,
        coloured: Callable[[str, str], list[str]] = runs,
    ) -> None:
        self._due, self._with_summary, self._coloured = due, with_summary, coloured
        self._written: set[str] = set()

    def of(
        self, grade: Grade, results: Results, files: dict[str, str]
    ) -> Iterator[tuple[str, Any]]:
        """Yield parts and their ids. A file or a picture that several share is there once."""
        ids = {name: _id(name[-3:] + text) for name, text in files.items()}
        for name, part in ids.items():
            if part not in self._written:
                self._written.add(part)
                yield part, self._coloured(name, files[name])
        rows = [_row(row, grade, files) for row in results.tests]
        for row, data in zip(results.tests, rows):
            for picture in pictures_in(row):
                data.setdefault("pictures", []).append(part := _id(picture))
                if part not in self._written:
                    self._written.add(part)
                    yield part, picture
        submission, run = grade.submission, results.extra_data
        time = submission.submitted_at
        if time and self._due:
            time = time.astimezone(self._due.tzinfo)
        yield f"s{grade.students[0].submission}", {
            "source": grade.students[0].source, "time": time and shown_time(time),
            "old": submission.old_score, "level": run.level, "notes": [*grade.remarks, *run.notes],
            "summary": plain_output(results) if self._with_summary else "",
            "concerns": grade.concerns, "rows": rows,
            "files": [(clean(name), part) for name, part in ids.items()],
        }


def _row(row: Test, grade: Grade, files: dict[str, str]) -> Data:
    data = row.extra_data
    result: Data = {"id": data.id, "name": row.name, "outcome": letter(data.outcome),
                    "score": row.score, "most": row.max_score}
    tags = {"hidden from students": row.visibility != "visible", "penalty": data.penalty,
            "extra credit": data.extra_credit, "set by staff": data.id in grade.adjusted}
    # An old autograder's row has only its output, which an adjustment's note is part of.
    findings = data.findings if render(data.findings[data.staff_notes:]) else []
    shown = [_finding(one, following, row, files)
             for one, following in zip(findings, [*findings[1:], Finding()])]
    if not findings and (text := plain_output(row).strip()):
        shown = [{"text": text}]
    optional = {"tags": [tag for tag in tags if tags[tag]], "findings": shown, "trace": data.trace}
    return result | {key: value for key, value in optional.items() if value}


def _finding(finding: Finding, following: Finding, row: Test, files: dict[str, str]) -> Data:
    hint = render([Finding(hint=finding.hint)])
    result: Data = {"text": "\n".join(facts(finding)), "note": finding.is_note}
    if finding.hint != following.hint:
        result["hint"] = hint
    places = [(one.file, one.line) for one in finding.places if one.file in files]
    if finding.happened:
        places.reverse()  # an error's innermost line is last
    if not places and finding.ran and (place := function_named(finding, row, files))[0]:
        places = [place]
    if places:
        beside = clip(" ".join(facts(replace(finding, places=(), details=()))), 400)
        result |= {"places": places, "beside": [beside, hint]}
    return result


def _id(text: str) -> str:
    return "p" + hashlib.sha256(text.encode()).hexdigest()[:20]
