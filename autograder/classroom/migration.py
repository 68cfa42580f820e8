"""Takes over an output folder of format 1, which kept one file of adjustments and no history."""

import contextlib
import csv
import html
import re
from dataclasses import replace

import msgspec

from ..model.outcome import Check
from ..model.points import exact
from ..model.writing import write_files
from ..results.document import Results
from .adjustments import Reader
from .changes import standing_of
from .decisions import Decision
from .people import Roster
from .store import DECISIONS, FORMAT, REPORT, UNADJUSTED, Store, Subject


def recall_format_1(store: Store, roster: Roster, rubric: list[Check]) -> list[Decision]:
    """Fill the store's memory from the old files, and return the adjustments. Write nothing."""
    with contextlib.suppress(OSError), (store.folder / REPORT).open("rb") as report:
        if title := re.search(rb"<title>(.*): class report</title>", report.read(10_000)):
            store.memory.assignment = Subject(html.unescape(title[1].decode(errors="replace")))
    last: Results | None = None
    for source in store.names:
        with contextlib.suppress(OSError, msgspec.DecodeError):
            last = store.load(source)
            store.last_run[source] = standing_of(last)
    if not (store.folder / DECISIONS).exists():
        return []
    # The points were given out of what each check was worth then.
    then = [Check(row.extra_data.id, row.name, exact(row.max_score + row.extra_data.extra_credit),
                  penalty=exact(row.extra_data.penalty)) for row in (last.tests if last else [])]
    checks = {check.id: check for check in rubric + then}
    reader = Reader(roster, list(checks.values()), counts_days=True)
    decisions = reader.read(store.folder / DECISIONS, is_kept=True)
    reader.refuse_errors("An earlier run kept that file. Mend it.")
    uploads = {student.source: digest for row, digest in store.memory.adjusted.items()
               for student in roster.find(next(csv.reader([row]))[0])}
    for one in decisions:
        if one.submission in store.last_run:
            store.last_run[one.submission].by_staff.append(one.check)
    return [replace(one, upload=one.upload or uploads.get(one.submission, "")) for one in decisions]


def finish_migration(store: Store) -> None:
    """Record the old results as ours. Not the spreadsheets, which someone may have edited."""
    for pattern in (REPORT, "results/*/results.json", f"results/*/{UNADJUSTED}"):
        for path in store.folder.glob(pattern):
            write_files({path: path.read_bytes()})
    for path in store.folder.glob("results/*/fingerprint.txt"):
        path.unlink()
    store.memory.format, store.memory.adjusted = FORMAT, {}
