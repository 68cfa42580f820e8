"""The data from which the report's script draws the table of students and each student's page."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import chain
from typing import Any
from urllib.parse import quote

from ...feedback.finding import Finding
from ...feedback.render import facts, render
from ...feedback.text import clean, clip
from ...model.settings import Manual
from ...results.document import Results, Test
from ...results.inline_picture import pictures_in
from ...results.terminal import plain_output
from ..deadline import shown_time
from ..decisions import COLUMNS, FULL, Decision
from ..grade import Grade
from ..people import Student
from .code_view import Shown, runs
from .example import function_named
from .overview import Cause, Overview, letter

Data = dict[str, Any]
_COVERAGE = {"dead_code", "statements_not_run", "statements_untested"}


def class_data(
    overview: Overview, causes: list[Cause], states: dict[str, list[Student]],
    manual: dict[str, Manual],
) -> Data:
    """Return what the table needs of everyone. It is read when the page opens, so it is small."""
    checks = {check.id: at for at, check in enumerate(overview.rubric)}
    has: dict[str, dict[int, int]] = defaultdict(dict)  # for each cause, a check that shows it
    for at, cause in enumerate(causes):
        for grade, check in zip(cause.who, cause.checks):
            has[grade.anchor][at] = checks.get(check, -1)
    is_in: dict[Student, list[str]] = defaultdict(list)
    for state, students in states.items():
        for student in students:
            is_in[student].append(state)
    return {
        "maximum": overview.maximum, "columns": COLUMNS,
        "causes": [{"id": cause.id, "name": str(cause.name)} for cause in causes],
        "topics": len(overview.topics()),  # the first of the causes
        "checks": [{"id": check.id, "title": check.title,
                    "remarks": manual[check.id].remarks if check.id in manual else []}
                   for check in overview.rubric],
        "submissions": [{
            "anchor": grade.anchor, "label": grade.label, "outcomes": letters,
            "key": grade.students[0].key, "upload": grade.upload, "known": grade.decision_ids,
            "decisions": [*(_decision(one, False) for one in grade.decisions),
                          *(_decision(one, True) for one in chain(*grade.disagreements))],
            "score": None if grade.faulty else grade.score, "causes": has[grade.anchor],
            "students": [{"label": one.label, "ids": one.ids, "states": is_in[one]}
                         for one in grade.students],
        } for grade, letters in zip(overview.grades, overview.letters)],
    }


def _decision(one: Decision, disputed: bool) -> Data:
    return {"id": one.id, "check": one.check, "points": FULL if one.is_full else one.points,
            "comment": one.comment, "by": one.by, "file": one.file, "line": one.line,
            "disputed": disputed}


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
            "concerns": [one for one in grade.concerns if not one.is_routine], "rows": rows,
            "feedback": quote(grade.feedback),
            "files": [{"name": clean(name), "id": part,
                       **Shown.of(clean(name), files[name])._asdict()}
                      for name, part in ids.items()],
        }


def _row(row: Test, grade: Grade, files: dict[str, str]) -> Data:
    data = row.extra_data
    result: Data = {"id": data.id, "name": row.name, "outcome": letter(data.outcome),
                    "score": row.score, "most": row.max_score,
                    "least": -data.penalty, "limit": row.max_score or data.extra_credit}
    tags = {"hidden from students": row.visibility != "visible", "penalty": data.penalty,
            "extra credit": data.extra_credit, "set by staff": data.id in grade.adjusted}
    findings = data.findings[data.staff_notes:]  # the page shows the staff's words as decisions
    shown = [_finding(one, following, row, files)
             for one, following in zip(findings, [*findings[1:], Finding()])]
    if not render(findings):  # an old autograder's row has only its output
        text = plain_output(row).strip().removeprefix(render(data.findings[:data.staff_notes]))
        shown = [{"text": text.strip()}] if text else []
    optional = {"tags": [tag for tag in tags if tags[tag]], "findings": shown, "trace": data.trace}
    return result | {key: value for key, value in optional.items() if value}


def _finding(finding: Finding, following: Finding, row: Test, files: dict[str, str]) -> Data:
    hint = render([Finding(hint=finding.hint)])
    result: Data = {"text": "\n".join(facts(finding)), "note": finding.is_note}
    if finding.hint != following.hint:
        result["hint"] = hint
    places = [(one.file, one.line) for one in finding.places if one.file in files]
    if not places and finding.ran and (place := function_named(finding, row, files))[0]:
        places = [place]
    if places:
        beside = clip(" ".join(facts(replace(finding, places=(), details=(), trace=""))), 400)
        result |= {"places": places, "beside": [beside, hint], "unrun": finding.cause in _COVERAGE}
    return result


def _id(text: str) -> str:
    return "p" + hashlib.sha256(text.encode()).hexdigest()[:20]
