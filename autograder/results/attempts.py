"""Which earlier submissions count as attempts, and the limits on them."""

from datetime import timedelta
from typing import Any

import msgspec

from ..model.gradescope_values import number
from ..model.settings import Policy
from .document import Results
from .metadata import Metadata, Previous

_DAY = timedelta(hours=24)


class Attempts:
    """Gradescope passes on only the latest results, so what did not count travels in them."""

    def __init__(self, policy: Policy, metadata: Metadata) -> None:
        self._policy, self._now, self._previous = policy, metadata.created_at, metadata.previous
        self._uncounted = _uncounted(metadata.previous)
        self._counted = [one for at, one in enumerate(metadata.previous)
                         if at not in self._uncounted and not one.had_error]
        self._today = [one.time for one in self._counted
                       if one.time and self._now and self._now - one.time < _DAY]

    @property
    def refusal(self) -> str | None:
        """Why this submission is not to be graded, if it is not."""
        most, daily = self._policy.max_submissions, self._policy.max_submissions_per_day
        if 0 < most <= len(self._counted):
            return f"the limit is {_submissions(most)}, and you have used them all."
        if self._now and 0 < daily <= len(self._today):
            again = (self._today[-daily] + _DAY).astimezone(self._now.tzinfo) + timedelta(minutes=1)
            return (f"the limit is {_submissions(daily)} in 24 hours. You can submit again from "
                    f"{again:%H:%M on %Y-%m-%d (%Z)}. This one does not count as an attempt.")
        return None

    def record(self, results: Results) -> list[str]:
        """Hand the count on in `results`. Return what to tell the student."""
        run, policy = results.extra_data, self._policy
        counts = not run.grader_fault and not run.over_limit
        run.uncounted = sorted(self._uncounted | (set() if counts else {len(self._previous)}))
        run.uncounted_attempts = len(run.uncounted)
        notes = []
        if counts and policy.max_submissions:
            notes.append(f"This is submission {len(self._counted) + 1} of "
                         f"{policy.max_submissions}.")
        if counts and policy.max_submissions_per_day and self._now:
            notes.append(f"In the last 24 hours, this is submission {len(self._today) + 1} of "
                         f"{policy.max_submissions_per_day}.")
        return notes

    def last_results(self, blank: Results) -> Results:
        """Return the last graded results again, and say why. `blank` has the rubric's rows."""
        latest = next(one for one in reversed(self._previous) if not one.had_error)
        last = self._counted[-1] if _was_spoiled(latest) or not latest.results else latest
        try:
            results = msgspec.convert(_without_nulls(last.results), Results, strict=False)
        except msgspec.ValidationError:  # they are missing, or another grader wrote them
            results = blank
            results.output, results.extra_data.grader_fault = "", False
            for test in results.tests:
                test.output = "Not run. The score of your last graded submission stands."
                test.extra_data.outcome, test.extra_data.findings = "not_run", []
        results.score = last.score or number(last.results.get("score"))
        if results.extra_data.over_limit:  # they begin with a notice like the one below
            results.output = results.output.partition("\n\n")[2]
        results.extra_data.over_limit = True
        self.record(results)
        results.output = (f"This submission was not graded: {self.refusal} Your last graded "
                          f"result stands.\n\n{results.output}")
        return results


def _submissions(count: int) -> str:
    return f"{count} submission{'s' * (count != 1)}"


def _run_data(previous: Previous) -> dict[str, Any]:
    data = previous.results.get("extra_data")
    return data if isinstance(data, dict) else {}


def _was_spoiled(previous: Previous) -> bool:
    results, data = previous.results, _run_data(previous)
    # What run_autograder writes by itself, where the grader cannot start.
    is_bare = (results.get("tests") == [] and results.get("output_format") == "text"
               and not previous.score and not data.get("format"))
    return is_bare or data.get("grader_fault") in (True, "true")


def _uncounted(previous: list[Previous]) -> set[int]:
    """Return the positions of the submissions that the grader spoiled or refused."""
    finished = [at for at, one in enumerate(previous) if not one.had_error]
    if not finished:
        return set()
    latest = previous[finished[-1]]
    if not latest.results and previous[-1].had_error:
        # The count went down with that run. Any earlier 0 may be the grader's, so none counts.
        return {at for at in finished if not previous[at].score}
    data = _run_data(latest)
    listed = data.get("uncounted")
    found = {int(number(at)) for at in listed} if isinstance(listed, list) else set()
    found |= {finished[-1]} if _was_spoiled(latest) else set()
    # A grader that could not start, or an older one, left only a count. It scored those 0.
    likeliest = sorted(set(finished[:-1]) - found, key=lambda at: (bool(previous[at].score), -at))
    unplaced = int(number(data.get("uncounted_attempts"))) - len(found)
    return found | set(likeliest[:max(unplaced, 0)])


def _without_nulls(data: Any) -> Any:
    """Undo what Gradescope does to earlier results: it gives every absent key as null."""
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return list(map(_without_nulls, data)) if isinstance(data, list) else data
