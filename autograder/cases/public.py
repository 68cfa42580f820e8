"""Tries the public cases of a check on a student's own computer."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..feedback.finding import Finding
from .case import Case
from .perform import Performer
from .specification import Specification
from .wording import Explain, finding_for


def findings(
    specification: Specification, performer: Performer, explain: Explain,
    files: Mapping[str, bytes] | None = None,
) -> Iterator[tuple[Case, Finding | None]]:
    """Yield each case, with what is wrong or None. `files` are the student's."""
    for answer in specification.answers:
        got = performer.observe(answer.case)
        mismatch = specification.mismatch(answer, got)
        if answer.odds and not mismatch:
            runs = [performer.observe(replace(answer.case, seed=seed))
                    for seed in range(answer.odds.draws)]
            got, mismatch = answer.odds.verdict(specification.comparison, answer.case,
                                                answer.right, runs)
        yield answer.case, finding_for(specification, answer, got, mismatch, explain,
                                       files) if mismatch else None
