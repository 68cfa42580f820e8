"""The limit on submissions and the penalty for lateness."""

import re
from datetime import timedelta
from fractions import Fraction

import msgspec

from ..feedback.text import points
from ..model.settings import Policy
from .document import Results
from .metadata import Metadata, number

_LIMIT_NOTICE = re.compile(r"\AThis submission was not graded.*?\n\n", re.DOTALL)


class Standing:
    """Where one submission stands under the policy."""

    def __init__(self, policy: Policy, metadata: Metadata) -> None:
        self._policy = policy
        self._counted = [one for one in metadata.previous if not one.had_error]
        self._last = self._counted[-1] if self._counted else None
        # Only the latest submission comes with results, so the count is handed on in them.
        data = self._last.results.get("extra_data") if self._last else None
        self._spoiled = int(number(data.get("uncounted_attempts"))) if isinstance(data, dict) else 0
        self._used = len(self._counted) - self._spoiled
        self.days_late = 0
        if policy.late_percent_per_day and metadata.created_at and metadata.due:
            self.days_late = max(0, -((metadata.due - metadata.created_at) // timedelta(days=1)))
        daily = Fraction(str(policy.late_percent_per_day))
        self._percent = min(daily * self.days_late, Fraction(100))

    @property
    def over_limit(self) -> bool:
        """Whether all attempts were used before this one."""
        return 0 < self._policy.max_submissions <= self._used

    @property
    def share_kept(self) -> Fraction:
        """What lateness leaves of the score."""
        return 1 - self._percent / 100

    def annotate(self, results: Results) -> Results:
        """Record and explain the policy in results that were just composed."""
        run, notes = results.extra_data, []
        run.days_late = self.days_late
        run.uncounted_attempts = self._spoiled + run.grader_fault
        if self.days_late and results.tests:
            days = "1 day" if self.days_late == 1 else f"{self.days_late} days"
            notes.append(
                f"This submission is {days} late (a started day counts), so "
                f"{points(float(self._percent))}% of the points earned is taken off."
            )
        if self._policy.max_submissions and not run.grader_fault:
            notes.append(f"This is submission {self._used + 1} of {self._policy.max_submissions}.")
        head, _, rest = results.output.partition("\n")
        results.output = "\n".join([head, *notes, rest]).rstrip()
        return results

    def last_results(self, blank: Results) -> Results:
        """Return the last results again, and say why. `blank` has the rows of the rubric."""
        assert self._last is not None
        try:
            results = msgspec.convert(self._last.results, Results, strict=False)
        except msgspec.ValidationError:  # they are missing, or another grader wrote them
            results = blank
            results.output, results.extra_data.grader_fault = "", False
            for test in results.tests:
                test.output = "Not run. The score of your last graded submission stands."
                test.extra_data.outcome = "not_run"
        results.score = self._last.score or number(self._last.results.get("score"))
        results.extra_data.over_limit = True
        results.extra_data.uncounted_attempts = self._spoiled
        results.output = (
            f"This submission was not graded: the limit is {self._policy.max_submissions} "
            "submissions, and you have used them all. Your last graded result stands.\n\n"
            + _LIMIT_NOTICE.sub("", results.output)
        )
        return results
