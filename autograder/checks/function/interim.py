"""Makes a function's cases from its annotations, until the search takes over."""

from types import SimpleNamespace
from typing import Any

from ...cases.case import Case
from ...engine.case_runner import observe_all
from ...sandbox.protocol.function_actions import PARAMETERS
from . import annotated

try:
    from ...search.shrinking import shrink
except ImportError:
    def shrink(case: Case, still_fails: Any) -> Case:
        return case


def find_cases(bench: Any, task: Any, inputs: Any, added: Any) -> Any:
    try:
        from ..searching import find_cases
    except ImportError:
        pass
    else:
        return find_cases(bench, task, inputs, added)
    with bench.solution_worker() as bridge:
        if inputs is None:
            shapes = annotated.shapes_of(
                str(task), bridge.request(PARAMETERS, task.module, task.name))
            inputs = annotated.inputs_for(
                shapes, annotated.constants_of(bench.assignment.solution[task.file], task.name))
        else:
            from .strategies import draw

            inputs = draw(inputs)
        cases = sorted({Case.of_call(task.module, task.name, one) for one in inputs},
                       key=lambda case: case.size)
        cases = cases[:80] + cases[80::1 + len(cases) // 120]
        runs = observe_all(bridge, cases, most_lines=10_000)
    return SimpleNamespace(cases=[case for case, run in zip(cases, runs) if not run.stop],
                           warnings=[], asks=[], examples=[], remark="")
