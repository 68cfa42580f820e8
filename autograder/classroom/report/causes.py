"""Shares the points that a submission lost among their causes, so that they add up."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field

from ...feedback.finding import Finding
from ...feedback.text import clip
from ...feedback.topics import WRONG_ANSWERS, Topic
from ...results.adjustment import is_settled
from ...results.document import Results, Test
from ...results.summary import obstacle
from ..grade import Grade

UNGRADED = Topic("ungraded", "Checks that are not graded yet")
NOT_RUN = Topic("not_run", "Checks that did not run")
BY_STAFF = Topic("by_staff", "Points that staff withheld")
LATENESS = Topic("lateness", "Late penalties")
EXTRA = Topic("extra", "Extra credit, and other changes to the total")
# These say how a failure shows, and one mistake can show in any of them.
_SYMPTOMS = {"", WRONG_ANSWERS.id, "no_return", "raises", "input", "answer", "line"}


@dataclass
class Mistake:
    """One misunderstanding in one submission, and the failed checks that show it."""

    name: str
    cases: str = ""  # the cases that it fails, in words, if those are what its group shares
    lost: float = 0
    seen: list[tuple[Test, Finding | None]] = field(default_factory=list)

    @property
    def plainest(self) -> tuple[Test, Finding | None]:
        """Where it shows best: in a check that students see, at a line."""
        return max(self.seen, key=lambda one: (
            one[0].visibility == "visible", bool(one[1] and one[1].places)))


def causes(
    grade: Grade, results: Results, maximum: float
) -> tuple[dict[str, Mistake], dict[Topic, float]]:
    """Return the misunderstandings by id, and the points lost in other ways."""
    mistakes: dict[str, Mistake] = {}
    others: dict[Topic, float] = defaultdict(float)
    by_check: dict[str, list[str]] = {}
    by_place: dict[object, str] = {}
    for row in results.tests:
        data = row.extra_data
        if data.outcome == "failed" == grade.adjusted.get(data.id, "failed"):
            found = _mistakes(row, by_place)
            by_check[data.id] = list(found)
            for cause, mistake in found.items():
                if mistakes.setdefault(cause, mistake) is not mistake:
                    mistakes[cause].seen += mistake.seen
    rows = {row.extra_data.id: row for row in results.tests}
    of_upload = next(iter(by_check.values()), []) if results.extra_data.upload_problem else []
    for row in results.tests:
        root, lost = obstacle(row, rows), max(row.max_score - row.score, 0)
        data = root.extra_data
        blamed = by_check.get(data.id, [])
        if data.outcome == "not_run" and is_settled(root):
            named = [cause for cause, one in mistakes.items() if one.name == data.topic != ""]
            blamed = named[:1] or of_upload
        for cause in blamed:
            mistakes[cause].lost += lost / len(blamed)
        if lost and not blamed:
            waits = NOT_RUN if row.extra_data.outcome == "not_run" else BY_STAFF
            if data.outcome == "passed" and data.id not in grade.adjusted and root is row:
                mistakes[f"part:{data.id}"] = Mistake(f"Part marks: {row.name}", "", lost,
                                                      [(row, None)])
            else:
                others[waits if is_settled(root) else UNGRADED] += lost
    others[LATENESS] = grade.lost_to_lateness
    counted = sum(one.lost for one in mistakes.values()) + sum(others.values())
    others[EXTRA] = maximum - results.score - counted
    return mistakes, {topic: lost for topic, lost in others.items() if abs(lost) > 0.005}


def _mistakes(row: Test, by_place: dict[object, str]) -> dict[str, Mistake]:
    """Return a failed check's mistakes. Without a known cause, the cases that it fails are one."""
    data = row.extra_data
    findings = [one for one in data.findings if not one.is_note]
    found: dict[str, Mistake] = {}
    for finding in findings:
        if finding.topic and not (data.cases and finding.cause.partition(":")[0] in _SYMPTOMS):
            found.setdefault(finding.cause, Mistake(finding.topic, seen=[(row, finding)]))
    if found:
        return found
    first = findings[0] if findings else None
    if data.cases:
        digest = hashlib.sha256(" ".join(sorted(data.cases)).encode()).hexdigest()[:10]
        names = list(data.cases.values())  # the smallest; the call that was shown says most
        shown = clip(first.ran if first and first.ran in names else names[0], 70)
        cause = f"cases:{data.id}:{digest}"
        mistake = Mistake(first.topic if first and not first.is_about(WRONG_ANSWERS) else "",
                          shown + " and other cases" * bool(names[1:]))
    else:
        cause = data.topic or f"fails:{data.id}"
        mistake = Mistake(data.topic or f"Fails: {row.name}")
    if first and first.places and first.places[0].text and (first.happened or data.cases):
        cause = by_place.setdefault(first.places[0], cause)  # one line that fails several checks
    mistake.seen.append((row, first))
    return {cause: mistake}
