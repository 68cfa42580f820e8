"""Gives results the names, texts, formats and total that an old autograder's script wrote."""

import html
import re
from fractions import Fraction
from typing import Any, get_args

from ..feedback.text import clip
from ..model.outcome import Grading
from ..model.points import exact
from ..model.settings import Visibility
from .document import Entry, Format, Results, Test, rounded

_LONGEST_TEXT = 90_000  # Gradescope cuts an output at 100,000 characters
_ALL_PLAIN_TEXT = 150_000
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


def as_written(results: Results, grading: Grading) -> None:
    """Change composed results in place."""
    top, run = grading.written or {}, results.extra_data
    lengths = [len(str(one.row.get("output"))) for one in grading.outcomes if one.row]
    limit = _LONGEST_TEXT
    while limit > 500 and sum(min(length, limit) for length in lengths) > _ALL_PLAIN_TEXT:
        limit //= 2
    for test, outcome in zip(results.tests, grading.outcomes):
        if outcome.row is not None:
            _restore(test, outcome.row, top, limit)
    total = sum((one.earned for one in grading.outcomes), exact(top.get("beyond_rows", 0)))
    penalties = sum((one.score - one.earned for one in grading.outcomes), Fraction(0))
    # Only the script itself may take a total below 0.
    results.score = rounded(max(total, min(total + penalties, Fraction(0))))
    run.max_score = rounded(exact(run.max_score + top.get("beyond_maximum", 0)))
    results.visibility = _one_of(Visibility, top.get("visibility"), "visible")
    results.stdout_visibility = _one_of(Visibility, top.get("stdout_visibility"), "hidden")
    if top.get("output"):
        run.script_output = clip(_text(top["output"]), _LONGEST_TEXT)
        results.output_format = _one_of(Format, top.get("output_format"), "simple_format")
    run.script = _storable(top.get("extra_data"))
    board = top.get("leaderboard")
    results.leaderboard = [
        Entry(_text(one.get("name")), _storable(one["value"]), _text(one.get("order") or "desc"))
        for one in (board if isinstance(board, list) else [])
        if isinstance(one, dict) and isinstance(one.get("value"), int | float | str)
    ]


def _restore(test: Test, row: dict[str, Any], top: dict[str, Any], limit: int) -> None:
    test.name = clip(_text(row.get("name")), 2000)
    test.name_format = _one_of(Format, row.get("name_format"), top.get("test_name_format"), "text")
    shown_as = _one_of(Format, row.get("output_format"), top.get("test_output_format"), "text")
    is_plain = shown_as in ("text", "ansi")
    said = clip(_text(row.get("output")), limit if is_plain else _LONGEST_TEXT)
    if ours := clip(_text(row.get("explanation")), 3000):
        if said.strip() == f"Test Failed: {ours.splitlines()[0]}":  # our own words, passed on
            said = ""
        ours = ours if is_plain else f"<pre>{html.escape(ours)}</pre>"
        said = f"{said.rstrip()}\n\n{ours}".lstrip()
    data = test.extra_data
    if data.extra_credit or data.penalty and data.outcome == "failed":
        said = f"{said.rstrip()}\n{test.output.splitlines()[-1]}".lstrip()
    test.output, test.output_format = said, shown_as
    if unscored := [key for key in ("score", "max_score")
                    if row.get(key) is None and not (test.max_score or getattr(test, key))]:
        data.unscored = unscored
    if row.get("extra_data") is not None:
        data.script = _storable(row["extra_data"])


def _one_of(choices: Any, *said: object) -> Any:
    return next(one for one in said if one in get_args(choices))


def _text(value: object) -> str:
    return "" if value is None else _NOT_TEXT.sub("", str(value))


def _storable(value: Any, depth: int = 20) -> Any:
    """Return JSON's value without what cannot be written back as UTF-8."""
    if isinstance(value, dict):
        return {_text(key): _storable(one, depth - 1) for key, one in value.items() if depth}
    if isinstance(value, list):
        return [_storable(one, depth - 1) for one in value if depth]
    return _text(value) if isinstance(value, str) else value
