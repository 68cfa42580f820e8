"""The time that one submission may use in all its checks together."""

from collections import defaultdict

from ..feedback.text import points
from .check_log import Blocked, CheckLog


class TimeBudget:
    """Counts workers' seconds by the check that used them."""

    def __init__(self, total_seconds: float, log: CheckLog) -> None:
        self._total, self._log = total_seconds, log
        self._spent: dict[str, float] = defaultdict(float)

    def charge(self, seconds: float, to_check: bool = True) -> None:
        """Count a worker's time against the total, and as the running check's."""
        self._spent[self._log.check.id if self._log.check and to_check else ""] += seconds

    def require_time_left(self) -> None:
        """End the check as not run if the submission has used all of its time."""
        if sum(self._spent.values()) < self._total:
            return
        used = f"Earlier checks used all {points(self._total)} s that a submission may take."
        failed = [outcome for outcome in self._log.outcomes.values() if outcome.status == "failed"]
        if sum(self._spent[one.check.id] for one in failed) < self._total / 2:
            raise Blocked(f"{used} Your code is too slow, even where its answers are right. Look "
                          "for sleep(), or for work that is done far more often than it needs to "
                          "be.", None)
        # Whole seconds, so that among checks that all ran into the limit it is always the first.
        slowest = max(failed, key=lambda one: round(self._spent[one.check.id]))
        raise Blocked(f"{used} Fix the slow or endless code that they report.", slowest)
