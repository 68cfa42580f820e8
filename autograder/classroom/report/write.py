"""Writes report.html, reading one student's results and files at a time."""

import base64
import hashlib
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, urlencode

import jinja2
import msgspec
from markupsafe import Markup

from ...feedback.text import points
from ...intake.submission import Download, one_line
from ...model.assignment import Assignment
from ..deadline import shown_time
from ..decisions import COLUMNS
from ..grade import Grade
from ..matching import Matching
from ..people import Student
from ..rulings import Rulings
from ..similarity.pairs import Similar
from ..store import Store
from .code_view import text_of
from .colours import Colours
from .example import example_of, words_of
from .overview import Overview, head_count, letter
from .page_data import Details, class_data

_PAGE = Path(__file__).parent / "page"
_SCRIPTS = ("parts.js", "code.js", "table.js", "student.js", "pair.js", "views.js")


@dataclass
class Report:
    """All that one run found out about a class."""

    assignment: Assignment
    path: Path
    download: Download
    overview: Overview
    rulings: Rulings
    warnings: list[str]
    matching: Matching | None
    similar: Similar | None


def report_page(
    report: Report, store: Store, files_of: Callable[[int], dict[str, str]], colours: Colours
) -> Iterator[bytes]:
    """Yield the page. What students wrote is escaped, or else data that only becomes text."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE), autoescape=True, undefined=jinja2.StrictUndefined,
        trim_blocks=True, lstrip_blocks=True,
    )
    environment.filters.update(points=points, head_count=head_count, one_line=one_line, json=_json,
                               letter=letter, address=lambda grade: quote(grade.anchor, safe=""))
    overview, states = report.overview, _states(report)
    topics, scores = overview.topics(), overview.scores()
    causes = [*topics, *overview.others.values()]
    starter = words_of(" ".join(map(text_of, report.assignment.part("starter").values())))
    examples = [example_of(mistake, grade.students, files_of(grade.students[0].submission), starter)
                for _, grade, mistake in (one.example for one in topics if one.example)]
    script = "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in _SCRIPTS)

    def parts() -> Iterator[tuple[str, object]]:
        together = report.assignment.settings.suite.takes_all_files
        details = Details(report.rulings.due, together, colours.of)
        for at, grade in enumerate(overview.grades):
            yield from details.of(grade, store.load(grade.submission.source), files_of(at))

    page = environment.get_template("report.html.j2").generate(
        **vars(report), title=report.assignment.settings.title, topics=topics, examples=examples,
        made=shown_time(datetime.now().astimezone().replace(second=0)), states=states,
        students=head_count(overview.grades), scores=scores, headings=",".join(COLUMNS[:4]),
        median=statistics.median(scores or [0]), mean=statistics.mean(scores or [0]),
        data=class_data(overview, causes, states) | {
            "pairs": report.similar.pairs if report.similar else []},
        parts=parts(), script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        table=lambda **filters: f"#students?{urlencode(filters)}",
    )
    yield from map(str.encode, page)


def _states(report: Report) -> dict[str, list[Student]]:
    """Return who is in each state. The page's counts and its filters both come from here."""
    grades, matching = report.overview.grades, report.matching
    paired = {at for pair in (report.similar.pairs if report.similar else [])
              for at in (pair.first, pair.second)}
    groups: dict[str, list[Grade]] = {
        "needs a person": [one for one in grades if one.concerns],
        "final": [one for one in grades if not one.held],
        "not final": [one for one in grades if one.held],
        "not graded": [one for one in grades if one.faulty],
        "late": [one for one in grades if one.late],
        "adjusted": [one for one in grades if one.decisions],
        "in a group": [one for one in grades if len(one.students) > 1],
        "in a similar pair": [grades[at] for at in sorted(paired)],
        "differs from Gradescope": [one for one, _ in report.overview.changes() or []],
    }
    states = {name: [student for grade in group for student in grade.students]
              for name, group in groups.items()}
    if matching:
        states["in canvas.csv"] = [one for one, *_ in matching.filled]
        states["left out of canvas.csv"] = [one for one, _ in matching.left_out]
    return states


def _json(value: object) -> Markup:
    """Return JSON that cannot end the element which holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
