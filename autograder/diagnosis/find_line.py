"""The way in for checks that are written by hand."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..engine.proxies.bridge import Bridge
from ..engine.student import Student
from ..engine.workbench import Workbench
from ..feedback.finding import Finding
from ..model.errors import Failure, GraderFault
from ..source.file import source_of, sources_of


def find_line(
    student: Student, failure: Failure, is_right: Callable[[Any], object],
    failing: Sequence[Any], passing: Sequence[Any] = (), more: Sequence[Any] = (),
) -> Failure:
    """Return the failure with the faulty line, a trace and a hint, as far as they can be found.

    `is_right(case)` tries one case on `student.module(...)`; an error counts as wrong. A case is
    whatever `is_right` understands. The failure shows the first of `failing`. `more` are large
    cases, which only a likely mend is tried on.
    """
    from .marking import marked  # right code never needs it
    from .probe import Cases
    from .suspicion import Symptom

    def passes(bridge: Bridge, cases: Sequence[Any]) -> Iterator[bool]:
        for case in cases:
            try:
                right = bool(is_right(case))
            except (GraderFault, KeyboardInterrupt):
                raise
            except BaseException:  # edited code can fail in any way
                right = False
            yield right

    if not failing:
        raise GraderFault("find_line needs at least one failing case.")
    finding = failure.findings[0]
    quoted = [(one.file, one.line) for one in finding.places if one.text and finding.happened]
    symptom = Symptom(raised_at=quoted[0] if quoted else None, value=finding.got,
                      expected=finding.expected)
    found = marked(student, failure.findings, Cases(passes, failing, passing, more), symptom)
    return Failure(*found, credit=failure.credit)


def find_slips(student: Student, file: str, function: str = "") -> list[Finding]:
    """Return a finding for each slip in a file, or in one function and those that it uses.

    This runs nothing. It is for code that cannot be tried again and again, such as a window.
    """
    from ..source.slips import lines_under, slips_in

    bench = Workbench(student)
    source = source_of(file, student.source(file))
    others = sources_of({**bench.assignment.supplied, **bench.files}).values()
    lines = lines_under(source, function) if function else range(len(source.lines) + 1)
    return [Finding(places=(source.place(slip.line),), hint=slip.hint, topic=slip.topic)
            for slip in slips_in(source, others) if slip.sure and slip.line in lines]
