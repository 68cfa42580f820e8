"""Shares the points that a submission lost among their causes, so that they add up."""

from collections import defaultdict
from dataclasses import dataclass, field

from ...feedback.finding import Finding
from ...results.adjustment import is_settled
from ...results.document import Results, Test
from ..grade import Grade

UNGRADED = "Checks that are not graded yet"
NOT_RUN = "Checks that did not run"
BY_STAFF = "Points that staff withheld"
LATENESS = "Late penalties"
EXTRA = "Extra credit, and other changes to the total"


@dataclass
class Mistake:
    """One misunderstanding in one submission, and the failed checks that show it."""

    lost: float = 0
    seen: list[tuple[Test, Finding | None]] = field(default_factory=list)


def causes(
    grade: Grade, results: Results, maximum: float
) -> tuple[dict[str, Mistake], dict[str, float]]:
    """Return the misunderstandings by topic, and the points lost in other ways."""
    mistakes: dict[str, Mistake] = defaultdict(Mistake)
    others: dict[str, float] = defaultdict(float)
    topics: dict[str, list[str]] = {}  # by check
    crashes: dict[object, str] = {}
    for row in results.tests:
        data = row.extra_data
        if data.outcome == "failed" == grade.adjusted.get(data.id, "failed"):
            found = _topics(row, crashes)
            topics[data.id] = list(found)
            for topic, finding in found.items():
                mistakes[topic].seen.append((row, finding))
    rows = {row.extra_data.id: row for row in results.tests}
    of_upload = next(iter(topics.values()), []) if results.extra_data.upload_problem else []
    for row in results.tests:
        root, lost = _root(row, rows), max(row.max_score - row.score, 0)
        data = root.extra_data
        blamed = topics.get(data.id, [])
        if data.outcome == "not_run" and is_settled(root):
            blamed = [data.topic] if data.topic in mistakes else of_upload
        for topic in blamed:
            mistakes[topic].lost += lost / len(blamed)
        if lost and not blamed:
            waits = NOT_RUN if row.extra_data.outcome == "not_run" else BY_STAFF
            if data.outcome == "passed" and data.id not in grade.adjusted and root is row:
                mistakes[f"Part marks: {row.name}"].seen.append((row, None))
                mistakes[f"Part marks: {row.name}"].lost += lost
            else:
                others[waits if is_settled(root) else UNGRADED] += lost
    others[LATENESS] = grade.lost_to_lateness
    counted = sum(one.lost for one in mistakes.values()) + sum(others.values())
    others[EXTRA] = maximum - results.score - counted
    return mistakes, {name: lost for name, lost in others.items() if abs(lost) > 0.005}


def _topics(row: Test, crashes: dict[object, str]) -> dict[str, Finding | None]:
    """Return a failed check's topics. With none, the same crash in two checks is one cause."""
    findings = [one for one in row.extra_data.findings if not one.is_note]
    found: dict[str, Finding | None] = {}
    for finding in findings:
        if finding.topic:
            found.setdefault(finding.topic, finding)
    if found:
        return found
    first = findings[0] if findings else None
    name = row.extra_data.topic or f"Fails: {row.name}"
    if first and first.happened and first.places:
        name = crashes.setdefault((first.happened, first.places[-1]), name)
    return {name: first}


def _root(row: Test, rows: dict[str, Test]) -> Test:
    """Return the check that kept this one from running, or else this one."""
    for _ in rows:
        if row.extra_data.blocked_by not in rows:
            break
        row = rows[row.extra_data.blocked_by]
    return row
