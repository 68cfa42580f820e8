"""Writes report.html, reading one student's results at a time."""

import statistics
from collections import Counter
from pathlib import Path

import jinja2

from ..feedback.text import points
from ..results.terminal import plain_output
from .matching import Matching
from .overview import Overview, head_count
from .store import REPORT, Store
from .submission import Download, one_line

_BANDS = 10


def write_report(
    title: str, download: Download, overview: Overview, matching: Matching | None,
    notices: list[str], store: Store,
) -> None:
    """Write the page. It has no script, and all that students wrote is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True,
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True,
    )
    environment.filters.update(
        points=points, plain_output=plain_output, head_count=head_count, one_line=one_line
    )
    scores = overview.scores()
    page = environment.get_template("report.html.j2").generate(
        title=title, download=download, overview=overview, matching=matching, notices=notices,
        scores=scores, median=statistics.median(scores or [0]), mean=statistics.mean(scores or [0]),
        bands=_bands(scores, overview.maximum), load=store.load,
    )
    with store.writing(REPORT, "utf-8") as file:
        file.writelines(page)


def _bands(scores: list[float], maximum: float) -> list[tuple[str, int]]:
    """Count the scores in each tenth of the maximum. Full marks have a band of their own."""
    counts = Counter(int(round(score * _BANDS / (maximum or 1), 6)) for score in scores)
    width = 100 // _BANDS
    return [(f"{band * width}–{(band + 1) * width - 1}" if band < _BANDS else "100%", counts[band])
            for band in range(_BANDS + 1)]
