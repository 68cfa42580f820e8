"""The ready-made check that every statement can run."""

import ast
from collections.abc import Collection, Sequence

from ..runner.student import Student
from ..runner.workbench import Workbench
from . import lines
from .own_tests import examined, has_tests


def check_coverage(
    student: Student, stages: Sequence[Sequence[lines.Workload]], excused: Collection[int] = ()
) -> None:
    """Pass if every statement of the first required file runs, in `stages` or the own tests.

    Later stages are skipped once all has run. Lines in `excused` cost nothing if they do not.
    """
    bench = Workbench(student)
    file = bench.settings.files.required[0]
    source = student.source(file)
    bench.load_error(file)

    def unaccounted(missing: list[int]) -> list[int]:
        if not missing:
            return []
        # The structure rule already charges for a main program.
        free = lines.main_program_lines(ast.parse(source), bench.settings.functions)
        stopped_at = bench.loads_until(file)
        tested = examined(bench).lines if has_tests(bench) else None
        return [line for line in missing if line not in free and line < stopped_at
                and (tested is None or line in tested[1])]

    statements, missing = lines.trace(bench, file, stages, unaccounted)
    if set(missing) & set(excused):
        student.note("Some lines did not run, perhaps because of a mistake that another check "
                     "reports. They cost nothing here for now.")
    lines.judge(
        student, file, (statements, sorted(set(missing) - set(excused))), "did not run",
        "no call can reach these lines. Is a condition above them never true, or a function never "
        "called? Delete what is not needed, or add a test of your own that runs it.",
    )
