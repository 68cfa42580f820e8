"""Has the search make a check's cases. It runs the solution, and so it runs in the sandbox."""

import contextlib
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..cases.case import Case
from ..cases.task import Task
from ..engine.proxies.bridge import Bridge, Raw
from ..engine.workbench import Workbench
from ..feedback.problems import Stopped
from ..model.assignment import Assignment
from ..model.errors import GraderFault
from ..sandbox.protocol.search_actions import SEARCH
from ..search.exploring.program_calls import calling_program
from ..search.task.target import Program
from .solution.given import cases_from

SECONDS = 600  # only a backstop: the search's budgets are counts
_MOST_STOPS = 8
_DATA = (".txt", ".csv", ".tsv", ".json", ".dat", ".log")
OpenWorker = Callable[[], contextlib.AbstractContextManager[Bridge]]


@dataclass
class Found:
    """The cases, smallest first. `examples` are the places of the best for a handout."""

    cases: list[Case]
    examples: list[int]
    remark: str
    warnings: list[str]
    asks: list[str]  # what the instructor should add to the solution
    in_common: list[str]  # what code may count on, since no case has it otherwise


def find_cases(bench: Workbench, program: Program, strategy: Any, added: Sequence[Case]) -> Found:
    """Search for cases, or choose among those that a Hypothesis strategy gives."""
    task = program.task

    def open_worker() -> contextlib.AbstractContextManager[Bridge]:
        return bench.solution_worker(None, SECONDS, kind="searching")

    def search() -> Any:
        runs: list[Any] = []
        if script := calling_program(program, bench.assignment.solution):
            with contextlib.suppress(GraderFault):  # the program's own check tells of that
                runs = kept(bench.assignment, script.task, lambda: ask(
                    bench.assignment, open_worker, script.task, [], True))["cases"]
        return ask(bench.assignment, open_worker, task, added, True, runs)

    # One that calls nothing of the solution tells nothing of its inputs.
    added = [case for case in added if case.program or case.values or re.search(
        rf"\b{re.escape(task.module)}\.[\w.]+\(", case.text)]
    if strategy is None:
        found = search() if added else kept(bench.assignment, task, search)
    else:
        from .strategies import draw  # slow to import

        found = ask(bench.assignment, open_worker, task, cases_from(task, draw(strategy)), False)
    if not found["cases"] and not added:
        raise GraderFault(" ".join(found["asks"] or [
            f"No input is left for {task}.", found["refusal"] or (
                "None of the form that it reads can be made. Give the check a list of inputs."
                if task.kind == "script" else
                "No arguments can be made for it. Define it with `def` or `class`, and annotate "
                "its parameters, or give the check a list of inputs.")]))
    remark = " ".join(f"Inputs are left out where the solution {why}, such as {name}."
                      for why, name in found["left out"])
    return Found(list(map(Case.from_data, found["cases"])), found["examples"], remark,
                 found["warnings"], found["asks"], found["in common"])


def kept(assignment: Assignment, task: Task, make: Callable[[], Any] | None = None) -> Any:
    """Return the search's result for a task. Without `make`, None if there has been no search."""
    def refuse() -> None:
        raise LookupError

    key = f"search for {asdict(task)}"
    try:
        return assignment.prepared.get(key, make or refuse)
    except LookupError:
        if make:
            raise
        return None
    finally:
        assignment.prepared.used.pop(key, None)  # only `verify` needs it, and no zip


def ask(
    assignment: Assignment, open_worker: OpenWorker, task: Task, given: Sequence[Case], draws: bool,
    runs: Sequence[Any] = (),
) -> Any:
    """Return what search/jobs.py finds. `runs` are cases as it gives them."""
    skipped: list[int] = []
    job = {
        "task": asdict(task), "given": [case.to_data() for case in given], "draws": draws,
        "files": [one for one in {**assignment.solution, **assignment.supplied}
                  if one.endswith(".py")],
        "mutable": list(assignment.solution), "skipped": skipped, "runs": list(runs),
        "data": sorted(one for one in assignment.supplied if one.endswith(_DATA)),
    }
    while True:
        with open_worker() as bridge:
            bridge.connect().watchdog.call_seconds = max(5, assignment.settings.limits.seconds)
            try:
                return bridge.request(SEARCH, Raw(job))
            except Stopped as stop:
                if stop.index < 0 or len(skipped) >= _MOST_STOPS:
                    raise GraderFault(
                        f"The solution's {task} does not finish, or runs out of memory, on an "
                        "input that was made for it. Make it raise ValueError for inputs that the "
                        "task rules out, or give the check a list of inputs.") from None
                skipped.append(stop.index)
            except GraderFault:
                raise
            except Exception as error:
                raise GraderFault(
                    f"No cases could be made for {task}, through a fault of the grader "
                    f"({type(error).__name__}). Give the check a list of inputs.") from error
