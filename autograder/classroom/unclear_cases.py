"""Finds cases that most otherwise right students fail. The task is then probably unclear."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..feedback.text import listing
from ..intake.handed_in import one_line
from ..results.document import Results

_FEW_CASES = 3
_LEAST_STUDENTS = 3


class CaseTally:
    """Counts, for each check, the submissions that are nearly right and the cases they fail."""

    def __init__(self) -> None:
        self._nearly_right: Counter[str] = Counter()
        self._failed: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)

    def add(self, results: Results) -> None:
        """Count one submission, as the checks graded it."""
        for row in results.tests:
            data = row.extra_data
            if data.outcome == "passed" or data.cases and (
                    len(data.cases) <= _FEW_CASES or row.score >= row.max_score / 2 > 0):
                self._nearly_right[data.id] += 1
                self._failed[data.id].update(data.cases.items())

    def warnings(self) -> Iterator[str]:
        """Yield a line for each check that has such cases."""
        for check, failed in self._failed.items():
            total = self._nearly_right[check]
            common = [(one_line(name), count) for (_, name), count in failed.most_common()
                      if count > total / 2 and count >= _LEAST_STUDENTS]
            if common:
                (name, count), others = common[0], [name for name, _ in common[1:]]
                yield (f"In {check}, {count} of the {total} submissions that are otherwise right "
                       f"fail {name}." + f" Most also fail {listing(others, 3)}." * bool(others)
                       + " The task may be unclear there. Make it clear, or strike the case and "
                       "run again.")
