"""The rows that a whole run has, learned once, so that no submission can make one vanish."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ...model.assignment import Assignment
from .old import LEARNED, OldAutograder
from .rows import Row, Written, ids

_KEPT = ("name", "name_format", "max_score", "number", "tags", "visibility")
_KEPT_AT_TOP = ("visibility", "test_name_format")


class Known(Struct):
    """One row. `test` is the id that unittest or pytest gives the test behind it."""

    id: str
    test: str
    row: dict[str, Any]


class Learned(Struct):
    """The content of rubric.json."""

    made_from: str = ""
    rows: list[Known] = []
    top: dict[str, Any] = {}
    solution_score: float | None = None
    # Whether the script does no more than add up its tests, so that we can in its place.
    adds_up: bool = False
    sets_total: bool = False
    # What the sandbox refused the solution too, and it still earned everything.
    harmless: list[str] = []
    # What would look like tampering, had the solution not done it. None where it is unknown.
    usual_signs: list[str] | None = None
    most: float = 0  # the highest total that the tests can give, or 0 if that is unknown
    isolated_seconds: int = 0  # for a test in the isolated mode, if that gives the same rows

    @property
    def fails_the_solution(self) -> bool:
        """Whether the solution earns nothing, though there may be points to earn."""
        has_points = not self.rows or any(Row(known.row).max_score for known in self.rows)
        return self.solution_score is not None and self.solution_score <= 0 and has_points


def learn(written: Written, made_from: str, is_solution: bool) -> Learned:
    """Return what a finished run shows."""
    rows = [row for row in written.rows if not row.is_import_error]
    known = [
        Known(name, row.step.key if row.step else "",
              {key: row.data[key] for key in _KEPT if row.data.get(key) is not None})
        for name, row in zip(ids(rows, set()), rows)
    ]
    sets_total = abs(written.beyond_rows) > 1e-6
    adds_up = not sets_total and all(
        row.step and abs(row.score - reported_score(row)) < 1e-6 for row in rows
    )
    top = {key: written.top[key] for key in _KEPT_AT_TOP if key in written.top}
    return Learned(made_from, known, top, written.score if is_solution else None,
                   adds_up and is_solution, sets_total, most=_most(written, is_solution))


def _most(written: Written, is_solution: bool) -> float:
    out_of = sum(max(row.max_score, row.score) for row in written.rows)
    earned = written.score - written.beyond_rows
    if not is_solution:  # the script may scale the total
        return out_of and max(out_of, 100)
    return max(out_of, written.score * out_of / earned if earned > 0 else written.score)


def reported_score(row: Row) -> float:
    """Return the score that gradescope-utils gives a test that ended as this row's did."""
    end = row.step and row.step.end
    if not end:
        return 0
    return end.score if end.score is not None else row.max_score * end.passed


def fingerprint(assignment: Assignment, old: OldAutograder) -> str:
    """Return a digest of all that the rows depend on."""
    digest = hashlib.sha256(repr(assignment.settings.files.uploaded).encode())
    solution = {name: path for name, path in assignment.files.items()
                if name.startswith("solution/")}
    for name, path in sorted({**old.files, **solution}.items()):
        is_small = path.stat().st_size < 10**6  # reading large data would slow every grading
        digest.update(name.encode(errors="replace"))
        digest.update(path.read_bytes() if is_small else b"%d" % path.stat().st_size)
    return digest.hexdigest()


def read_stored(folder: Path, made_from: str) -> Learned | None:
    """Return the assignment's rubric.json, unless it is missing or out of date."""
    try:
        learned = msgspec.json.decode((folder / LEARNED).read_bytes(), type=Learned)
    except (OSError, msgspec.MsgspecError):
        return None
    return learned if learned.made_from == made_from else None


def encoded(learned: Learned) -> bytes:
    """Return the content of rubric.json."""
    return msgspec.json.format(msgspec.json.encode(learned)) + b"\n"
