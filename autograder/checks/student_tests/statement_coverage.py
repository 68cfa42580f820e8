"""The ready-made check that every statement can run."""

import contextlib
from collections.abc import Collection, Sequence
from typing import Any

from ...engine.proxies.bridge import Raw
from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.finding import Finding
from ...feedback.problems import Stopped
from ...feedback.topics import Topic
from ...sandbox.protocol import tool_actions
from ...sandbox.protocol.folders import module_name
from ...sandbox.protocol.messages import shaped
from . import free_lines, lines
from .own_tests import tested_lines
from .lines import Measured, Workload
from .subjects import locate, measured_files

_DEAD_CODE = Topic("dead_code", "Code that can never run")
_NOT_RUN = Topic("statements_not_run", "Statements that did not run")


def check_coverage(
    student: Student, stages: Sequence[Sequence[Workload]], excused: Collection[int] = ()
) -> None:
    """Pass if every statement of the code under test runs, in `stages` or the own tests.

    Later stages are skipped once all has run. Lines in `excused` cost nothing if they do not:
    they are lines of the file that has the first workload's function.
    """
    bench = Workbench(student)
    functions = list(dict.fromkeys(load.function for stage in stages for load in stage))
    files = measured_files(bench, functions)
    for file in files:
        bench.source(file)
        bench.load_error(file)
    measured = _Trace(bench, files, functions).run(stages)
    home = locate(bench, functions[0]) if functions else None
    kept = lines.without(measured, {file: set(excused) for file in ([home[0]] if home else files)})
    if kept != measured:
        student.note("Some lines did not run, perhaps because of a mistake that another check "
                     "reports. They cost nothing here for now.")
    for file in filter(bench.files.__contains__, files):
        if line := min(free_lines.after_leaving(bench.parsed(file)), default=0):
            student.note(Finding(
                "This line can never run. That costs nothing here.",
                places=(bench.explainer.place(file, line),), topic=_DEAD_CODE,
                hint="return, raise, break and continue leave at once, so the line after one is "
                     "skipped. Move this line up, or delete it.",
            ))
    lines.judge(
        bench, kept, "did not run", _NOT_RUN,
        "no call can reach these lines. Is a condition above them never true, or a function never "
        "called? Delete what is not needed, or add a test of your own that runs it.",
    )


class _Trace:
    """Runs stage after stage under coverage, until every statement is accounted for."""

    def __init__(self, bench: Workbench, files: list[str], functions: list[str]) -> None:
        self._bench, self._files = bench, files
        self._roots = [name.rpartition(".")[2] for name in functions + bench.settings.functions]
        self._free: dict[str, set[int]] = {}

    def run(self, stages: Sequence[Sequence[Workload]]) -> Measured:
        bench = self._bench
        measured: Measured | None = None
        with bench.testing_worker(bench.settings.limits.seconds, with_tests=False) as bridge:
            try:
                tracer = bridge.request(tool_actions.TRACER, tuple(self._files))
                for stage in stages or [()]:
                    work = [one for load in stage for one in self._packed(load)]
                    found = tracer.run(Raw(work))
                    measured = self._unaccounted(lines.read_measured(found, self._files))
                    if not lines.unrun(measured):
                        return measured
                assert measured is not None
                return self._without_guards(measured, tracer)
            except (Stopped, Exception) as error:
                failure = bench.failure("While its coverage was measured, your code", error, bridge)
                if measured is None:
                    raise failure from None
                return measured

    def _packed(self, load: Workload) -> list[tuple[object, ...]]:
        home = locate(self._bench, load.function)
        homes = [home] if home else [(file, load.function) for file in self._files]
        return [(module_name(file), name, load.inputs.packed, load.rest) for file, name in homes]

    def _unaccounted(self, measured: Measured) -> Measured:
        bench = self._bench
        for file in set(lines.unrun(measured)) - self._free.keys():
            tree = bench.tree(file)
            statements, untested = tested_lines(bench).get(file, ([], []))
            self._free[file] = {
                *free_lines.type_checker_lines(bench.parsed(file)),
                # Other checks charge for a main program, and for a file that stops loading.
                *free_lines.main_program_lines(tree, self._roots),
                *(line for line in measured[file][0] if line >= bench.loads_until(file)),
                *set(statements).difference(untested),
            }
        return lines.without(measured, self._free)

    def _without_guards(self, measured: Measured, tracer: Any) -> Measured:
        """Excuse a statement that turns bad input away, if some bad input does lead to it."""
        guards = {file: [guard for guard in free_lines.giving_up(self._bench.tree(file))
                         if guard.intersection(measured[file][1])]
                  for file in lines.unrun(measured)}
        ran: dict[str, set[int]] = {}
        if any(guards.values()):
            with contextlib.suppress(Stopped):
                ran = shaped(tracer.try_odd_input(), dict[str, set[int]])
        return lines.without(measured, {
            file: {line for guard in guards[file] if guard & ran.get(file, set()) for line in guard}
            for file in guards
        })
