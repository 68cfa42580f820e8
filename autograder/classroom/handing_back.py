"""One file for each student, with their score, their feedback and the staff's comments."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from ..feedback.render import render
from ..feedback.text import points
from ..model.writing import Content, is_foreign
from ..results.document import Results
from ..results.inline_picture import pictures_in
from ..results.terminal import plain_output, plain_text
from .grade import Grade
from .store import FEEDBACK, Store, file_names

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.05em; margin: 1em 0 0; padding-top: 1em; border-top: 1px solid #ccc }
h2 span { font-weight: normal; white-space: nowrap }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0.5em 0 }
img { max-width: 100% }
</style>
"""


def feedback_files(title: str, grades: list[Grade], store: Store) -> dict[Path, Content | None]:
    """Return each student's file, and None for those of earlier runs. Tell each grade its own."""

    def content(grade: Grade) -> Iterator[bytes]:
        parts = _page(title, grade, store.load(grade.submission.source))
        yield "\n".join(parts).encode(errors="replace")

    files: dict[Path, Content | None] = {
        path: None for path in (store.folder / FEEDBACK).glob("*.html") if not is_foreign(path)}
    students = [(student, grade) for grade in grades for student in grade.students]
    for name, (_, grade) in zip(file_names(one.label for one, _ in students), students):
        grade.feedback = grade.feedback or f"{FEEDBACK}/{name}.html"
        files[store.folder / FEEDBACK / f"{name}.html"] = content(grade)
    return files


def _page(title: str, grade: Grade, results: Results) -> Iterator[str]:
    """Handing back publishes the grades, so only what is hidden for good is left out."""
    run = results.extra_data
    shown = [row for row in results.tests if "hidden" not in (row.visibility, results.visibility)]
    score = ("Not graded yet." if grade.faulty
             else f"Score: {points(results.score)} of {points(run.max_score)}."
             + " It is not final yet." * bool(grade.held))
    yield f"{_HEAD}<title>{escape(title)}: feedback</title>"
    yield f"<h1>{escape(title)}</h1>\n<p>{escape(grade.label)}</p>\n<p><b>{score}</b></p>"
    notes = [f"Level reached: {run.level}."] * bool(run.level) + run.notes
    notes += ["Some checks are not shown."] * (len(shown) < len(results.tests))
    yield from (f"<p>{escape(note)}</p>" for note in notes)
    of_script = results.visibility != "hidden" and run.script_output
    for heading, text in [
        ("From the course staff", render(run.comments)), ("Your upload", run.upload_problem),
        ("Summary", of_script and plain_text(of_script, results.output_format)),
    ]:
        if text:
            yield f"<h2>{heading}</h2>\n<pre>{escape(text)}</pre>"
    for row in shown:
        earned = (f"{points(row.score)} of {points(row.max_score)}" if row.max_score
                  else points(row.score) if row.score else row.extra_data.outcome.replace("_", " "))
        yield f"<h2>{escape(row.name)}: <span>{earned}</span></h2>"
        if text := plain_output(row).strip():
            yield f"<pre>{escape(text)}</pre>"
        yield from (f'<img alt="Picture for this check" src="{picture}">'
                    for picture in pictures_in(row))
