"""Writes report.html, reading one student's results and files at a time."""

import base64
import hashlib
import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, urlencode

import jinja2
import msgspec
from markupsafe import Markup

from ...feedback.text import clean, points
from ...intake.handed_in import Download, one_line
from ...model.assignment import Assignment
from ..changes import Change
from ..deadline import shown_time
from ..grade import Grade
from ..matching import Matching
from ..people import Student
from ..rulings import Rulings
from ..similarity.comparison import Similar
from ..store import Store
from .anonymity import words_of
from .code_view import text_of
from .colours import Colours
from .example import example_of
from .overview import Overview, head_count, letter
from .page_data import Details, class_data

_PAGE = Path(__file__).parent / "page"
_SCRIPTS = ("parts.js", "decisions.js", "code.js", "table.js", "forms.js", "student.js", "pair.js",
            "views.js")
_KINDS = {"identical": "Identical", "renamed": "The same but for names and layout"}
Changes = list[tuple[Grade, Change]]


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
                               letter=letter, address=lambda grade: quote(grade.anchor, safe=""),
                               grade=report.overview.grades.__getitem__,
                               quoted=lambda name: quote(clean(name), safe=""))
    assignment, overview, regrades = report.assignment, report.overview, _regrades(report)
    states = _states(report, {state: changes for *_, state, changes in regrades})
    topics, scores = overview.topics(), overview.scores()
    causes = [*topics, *overview.others.values()]
    known = words_of([
        *(f"{name} {text_of(name, data)}" for part in ("starter", "solution")
          for name, data in assignment.part(part).items() if name.endswith((".py", ".md"))),
        *(f"{check.id} {check.title}" for check in overview.rubric),
        *assignment.settings.files.uploaded])
    examples = [example_of(mistake, files_of(grade.students[0].submission), known)
                for _, grade, mistake in (one.example for one in topics if one.example)]
    matches = [replace(one, files=[file._replace(name=clean(file.name)) for file in one.files])
               for one in (report.similar.matches if report.similar else [])]
    script = "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in _SCRIPTS)

    def parts() -> Iterator[tuple[str, object]]:
        together = report.assignment.settings.suite.takes_all_files
        details = Details(report.rulings.due, together, colours.of)
        for at, grade in enumerate(overview.grades):
            yield from details.of(grade, store.load(grade.submission.source), files_of(at))

    page = environment.get_template("report.html.j2").generate(
        **vars(report), title=report.assignment.settings.title, topics=topics, examples=examples,
        made=shown_time(datetime.now().astimezone().replace(second=0)), states=states,
        students=head_count(overview.grades), scores=scores, regrades=regrades, kinds=_KINDS,
        median=statistics.median(scores or [0]), mean=statistics.mean(scores or [0]),
        data=class_data(overview, causes, states, assignment.settings.manual) | {
            "matches": matches, "kinds": _KINDS, "store": store.memory.id},
        parts=parts(), script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        table=lambda **filters: f"#students?{urlencode(filters)}",
    )
    yield from map(str.encode, page)


def _regrades(report: Report) -> list[tuple[str, str, str, Changes]]:
    """Return each comparison that can be made: its id, heading, state and changes."""
    def losses_first(changes: Iterable[tuple[Grade, Change | None]]) -> Changes:
        return sorted(((grade, one) for grade, one in changes if one), key=lambda pair: (
            None not in (pair[1].before, pair[1].after),
            (pair[1].after or 0) - (pair[1].before or 0)))

    grades, found = report.overview.grades, []
    if report.rulings.has_last_run:
        found.append(("regrade", "Scores that changed since the last run", "changed since last run",
                      losses_first((one, one.since_last_run) for one in grades)))
    if any(one.submission.old_score is not None for one in grades):
        found.append(("changes", "Scores that differ from Gradescope's", "differs from Gradescope",
                      losses_first((one, one.since_gradescope) for one in grades)))
    return found


def _states(report: Report, changed: dict[str, Changes]) -> dict[str, list[Student]]:
    """Return who is in each state. The page's counts and its filters both come from here."""
    grades, matching = report.overview.grades, report.matching
    paired = {file.submission for match in (report.similar.matches if report.similar else [])
              for file in match.files}
    groups: dict[str, list[Grade]] = {
        "needs a person": [one for one in grades if any(
            not concern.is_routine for concern in one.concerns)],
        "final": [one for one in grades if not one.held],
        "not final": [one for one in grades if one.held],
        "not graded": [one for one in grades if one.faulty],
        "late": [one for one in grades if one.late],
        "adjusted": [one for one in grades if one.decisions],
        "in a group": [one for one in grades if len(one.students) > 1],
        "similar code": [grades[at] for at in sorted(paired)],
        **{state: [one for one, _ in changes] for state, changes in changed.items()},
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
