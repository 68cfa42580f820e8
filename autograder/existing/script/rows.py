"""The rows of the script's own results.json, and the test behind each."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, get_args

from ...model.gradescope_values import number
from ...model.settings import Visibility
from .events import Step

# unittest's row for a test file that it could not import.
_NOT_A_TEST = re.compile(r"unittest\.loader\.(_FailedTest|ModuleSkipped)")
_OUR_FRAME = re.compile(
    r'  File "(/\.grader/lib/[\w/]+\.py|<frozen importlib[^"\n]*)", line .*\n(    .*\n)*'
)
_MOST_ROWS = 5000


@dataclass
class Row:
    """One row as the script wrote it."""

    data: dict[str, Any]
    step: Step | None = None

    @property
    def name(self) -> str:
        """Its title."""
        return str(self.data.get("name") or "")

    @property
    def score(self) -> float:
        """What it earned."""
        return number(self.data.get("score"))

    @property
    def max_score(self) -> float:
        """What it is out of."""
        return number(self.data.get("max_score"))

    @property
    def passed(self) -> bool:
        """Whether Gradescope would show it as passed."""
        if self.data.get("status") in ("passed", "failed"):
            return bool(self.data["status"] == "passed")
        return self.score >= self.max_score

    @property
    def is_import_error(self) -> bool:
        """Whether it stands for a test file that could not be loaded."""
        return bool(_NOT_A_TEST.search(self.name))


@dataclass
class Written:
    """The script's results. `top` is all but the rows."""

    top: dict[str, Any]
    rows: list[Row]

    @property
    def beyond_rows(self) -> float:
        """What the script's total has on top of the sum of its rows."""
        if self.top.get("score") is None:
            return 0
        return round(number(self.top["score"]) - sum(row.score for row in self.rows), 9)

    @property
    def score(self) -> float:
        """The total."""
        return sum(row.score for row in self.rows) + self.beyond_rows


def read_written(data: bytes | None) -> Written | None:
    """Return the results, if Gradescope could take a score from them."""
    try:
        top = json.loads((data or b"").decode("utf-8-sig", "replace"), strict=False,
                         parse_constant=lambda _: None)
        tests = top.pop("tests", None) or []
        rows = [Row({**row}) for row in tests[:_MOST_ROWS]]
    except (ValueError, RecursionError, AttributeError, TypeError, KeyError):
        return None
    for row in rows:
        if isinstance(row.data.get("output"), str):
            row.data["output"] = _OUR_FRAME.sub("", row.data["output"])
    return Written(top, rows) if rows or top.get("score") is not None else None


def visibility_of(*tables: dict[str, Any]) -> Visibility:
    """Return the first visibility that is set."""
    said = [table.get("visibility") for table in tables]
    return next((one for one in said if one in get_args(Visibility)), "visible")  # type: ignore


def link(rows: list[Row], steps: list[Step]) -> None:
    """Give each row the test that it is named after, in the order in which they ran."""
    free = [step for step in steps if step.is_test]
    by_name: dict[str, list[int]] = {}
    for at, step in enumerate(free):
        for name in {*step.start.names, step.key, _function(step.key)} - {""}:
            by_name.setdefault(name, []).append(at)
    taken: set[int] = set()
    for row in rows:
        words = re.findall(r"test\w*(?:\[.*\])?", row.name)
        fits = (at for name in (row.name, *words) for at in by_name.get(name, ()))
        if not row.is_import_error:
            if (first := next((at for at in fits if at not in taken), None)) is not None:
                row.step = free[first]
                taken.add(first)


def ids(rows: list[Row], taken: set[str]) -> list[str]:
    """Name each row after its test, with its class and file only where that is needed."""

    def name(row: Row, depth: int) -> str:
        if not row.step:
            return re.sub(r"\W+", "_", row.name.lower()).strip("_")[:60] or "row"
        path, bracket, case = row.step.key.partition("[")
        *outer, own = re.split(r"\.py::|::|[./]", path)
        own = own.removeprefix("test").removeprefix("_") or own
        return ".".join([*outer, own][-depth:]) + bracket + case

    counts = {depth: Counter(name(row, depth) for row in rows) for depth in (1, 2)}
    found: list[str] = []
    taken = set(taken)
    for row in rows:
        depth = next((depth for depth in counts if counts[depth][name(row, depth)] == 1), 99)
        chosen, copy = name(row, depth), 1
        while chosen in taken:
            chosen = f"{name(row, depth)}_{(copy := copy + 1)}"
        taken.add(chosen)
        found.append(chosen)
    return found


def _function(key: str) -> str:
    path, bracket, case = key.partition("[")
    return re.split(r"::|\.", path)[-1] + bracket + case
