"""The checks of what a notebook leaves behind: answers in variables, and plots."""

import contextlib
import functools
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from ...cases import pictures
from ...cases.compare import Same
from ...cases.plots.plot import count_right, read_plots
from ...cases.variable_wording import variable_finding
from ...engine.case_runner import observe
from ...engine.left_behind import LeftBehind, read_left_behind
from ...engine.proxies.bridge import Bridge
from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.finding import Finding
from ...feedback.problems import Stopped
from ...feedback.render import facts
from ...model.assignment import as_graded
from ...model.errors import Failure, GraderFault
from ...sandbox.protocol import actions
from ...source.cell_problems import PLOTS, CellProblems
from ...source.errors.explain import Explainer
from ...source.file import module_name, source_of
from .entries import task_for
from .keeping import Request, specification_for


def check_variable(
    student: Student, name: str, *, same: Same | None = None, public: int = 0
) -> None:
    """Pass if the variable `name`, such as "lab.total", ends with the solution's value."""
    bench, task = Workbench(student), task_for(student, "variable", name)
    _require_clean(bench, task.file, task.name.partition(".")[0])
    specification = specification_for(student, bench, Request(task, [name], same, public))
    [answer] = specification.answers
    source = source_of(task.file, student.source(task.file))
    if not (got := _students(bench, task.file).variables.get(answer.case)):
        with bench.student_worker() as bridge:
            [got] = observe(bridge, [answer.case])
    if not specification.mismatch(answer, got):
        return
    # The solution itself may answer otherwise here, as with another pandas or on another day.
    now = _solutions(bench, task.file).variables.get(answer.case)
    if now and not now.problem and specification.mismatch(answer, now):
        answer = replace(answer, right=now, others=())
    if mismatch := specification.mismatch(answer, got):
        bench.notebooks.note_use(task.file, task.name.partition(".")[0])
        if got.problem:  # if it is missing, that is the failure
            functools.reduce(getattr, task.name.split("."), student.module(task.module))
            raise bench.failure(task.name, got.problem)
        raise Failure(variable_finding(specification, mismatch, source, reveals=bool(public)))


def check_plots(student: Student, module: str) -> None:
    """Pass if the notebook `module` makes the solution's plots. Each earns an equal share."""
    bench = Workbench(student)
    file = task_for(student, "variable", f"{module_name(str(module))}.plots").file
    _require_clean(bench, file, PLOTS)
    kept = bench.assignment.prepared.get(f"plots of {file}", lambda: _expected_plots(bench, file))
    student.source(file)
    got = _students(bench, file).pictures or {}
    if not pictures.difference(got, {"plots": kept["plots"]}):
        return
    expected = (_solutions(bench, file).pictures or {}).get("plots", kept["plots"])
    if difference := pictures.difference(got, {"plots": expected}):
        student.attach(difference.png())
        bench.notebooks.note_use(file, PLOTS)
        plots, given = read_plots(expected), kept["given"]
        right = count_right(read_plots(got.get("plots")), plots)
        raise Failure(Finding(difference.text, topic=difference.topic),
                      credit=max(0, right - given) / max(1, len(plots) - given))


def _require_clean(bench: Workbench, file: str, name: str) -> None:
    """Refuse to take an answer from a solution in which a cell that leads to it fails."""
    source = source_of(file, bench.assignment.solution[file])

    def failing_cells() -> CellProblems:
        cells = CellProblems(source, Explainer({file: source.data}).explain)
        try:
            with bench.solution_worker() as bridge:
                bridge.request(actions.LOAD, module_name(file))
                for error in bridge.request(actions.CELL_ERRORS, module_name(file)):
                    cells.add(error)
        except Stopped as stop:
            cells.add(stop)
        return cells

    def cause() -> str:
        found = bench.prepared(("failing cells", file), failing_cells).behind([name])
        return "\n".join(facts(found)) if found else ""

    if source.is_notebook and (said := bench.assignment.prepared.get(f"{name} in {file}", cause)):
        raise GraderFault(
            f"This depends on a cell that fails in the solution. {said}\nCells run from top to "
            "bottom, with no network, so each data file must be beside the notebook.")


def _expected_plots(bench: Workbench, file: str) -> dict[str, object]:
    plots = (_solutions(bench, file).pictures or {}).get("plots")
    if not plots:
        raise GraderFault(f"check_plots: the solution's {bench.assignment.handed_out(file)} "
                          "makes no plot.")
    starter = {file: as_graded(bench.assignment.part("starter")).get(file, b"")}
    given = _run(bench, file, lambda: bench.solution_worker(starter)).pictures or {}
    return {"plots": plots,
            "given": count_right(read_plots(given.get("plots")), read_plots(plots))}


def _students(bench: Workbench, file: str) -> LeftBehind:
    bench.load_error(file)  # a notebook is read as it is first loaded
    return bench.notebooks.left_behind.get(file) or bench.result(
        ("left behind by", file), lambda: _run(bench, file, bench.student_worker))


def _solutions(bench: Workbench, file: str) -> LeftBehind:
    return bench.prepared(("left behind by the solution", file),
                          lambda: _run(bench, file, bench.solution_worker))


def _run(
    bench: Workbench, file: str, worker: Callable[[], AbstractContextManager[Bridge]]
) -> LeftBehind:
    with contextlib.suppress(Stopped), worker() as bridge:
        bridge.request(actions.LOAD, module_name(file))
        return read_left_behind(bridge, file, bench.assignment)
    return LeftBehind()
