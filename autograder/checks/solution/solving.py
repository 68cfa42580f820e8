"""Runs the solution on a check's cases, and so makes the specification."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...cases.case import Case
from ...cases.compare import Comparison, Same
from ...cases.observation import BUDGET, Observation
from ...cases.printed import may_round
from ...cases.snapshot import TOO_LARGE
from ...cases.specification import Answer, Specification
from ...cases.step import step_of
from ...cases.task import Task
from ...cases.values import Record, parts, shown
from ...engine.case_runner import observe_all
from ...engine.workbench import Workbench
from ...feedback.names import suggestion
from ...feedback.text import clip
from ...model.assignment import as_graded
from ...model.errors import GraderFault
from ...sandbox.protocol.actions import LOAD
from ...search.task.returned_objects import with_questions
from ...search.task.target import Program
from ...source.file import REFUSALS, source_of, sources_of
from .credit import share_done
from .odds import odds_for
from .playing import played
from .ties import MOST_TIES, falling_either_way

_COUNTED_LINES = 200_000  # past so many, a case's way through the solution is not followed
_MOST_HANGS = 5
_CHANCE = re.compile(r"\b(random|secrets|urandom)\b")


class Solver:
    """`dropped` says why each case was left out, and names it. `made` cases are not listed ones."""

    def __init__(
        self, bench: Workbench, task: Task, same: Same | None, made: set[Case]
    ) -> None:
        self._bench, self._task, self._same, self._made = bench, task, same, made
        self._text = source_of(task.file, bench.assignment.solution[task.file]).text
        self._fresh = bool(task.functions)
        self.dropped: list[tuple[str, str]] = []

    def specification(self, cases: Sequence[Case]) -> Specification:
        """Return the usable cases, smallest first, each with all that counts as right."""
        cases = sorted(cases, key=lambda case: case.size)
        solved, unsteady = self._solved(cases)
        if (fuller := [*self._with_questions(solved), *self._played(solved)]) != [*solved]:
            cases, dropped = fuller, self.dropped
            solved, unsteady = self._solved(cases)
            self.dropped += dropped
        if unsteady and self._task.kind != "script":  # perhaps it counts its objects
            self._fresh = self._task.kind == "class" or any(
                len(case.steps) > 1 or '"record"' in solved[case].last.returned for case in solved)
            if self._fresh:
                solved, unsteady = self._solved(cases)
        self._require_something(solved)
        comparison = Comparison.of(self._task.rules, solved.items(), self._same,
                                   may_round(self._text))
        by_chance = [case for case, run in solved.items() if not self._same and (
            any(effect.drew for effect in run.effects)
            or case in unsteady and _CHANCE.search(self._text))]
        for case in [] if self._same else [case for case in unsteady if case not in by_chance]:
            raise GraderFault(
                f"The solution's {case.name} does not do the same on each of two runs. It depends "
                "on how long it takes or on earlier calls. Give check_function a `same` function "
                "that accepts every right answer, or write your own check.")
        if by_chance and self._task.rules.any_words:
            raise GraderFault(f"`any_words` cannot be used for {self._task}, which uses chance. "
                              "Take it out, and give students the words.")
        drawn = self._without_ties({case: solved[case] for case in by_chance})
        odds = odds_for(program_of(self._bench, self._task), comparison, drawn,
                        drawn.keys() - self._made, self._run) if drawn else {}
        self.dropped += [("runs too long or is stopped", one.name) for one in odds if not odds[one]]
        steady = [case for case in solved if case not in by_chance]
        others = self._others(comparison, steady, solved)
        answers = [Answer(case, run, tuple(others.get(case, ())), odds.get(case))
                   for case, run in solved.items() if case in others or odds.get(case)]
        return Specification(self._task, tuple(answers), comparison, self._fresh,
                             self._bench.check.id)

    def _with_questions(self, solved: dict[Case, Observation]) -> list[Case]:
        """Let the instructor's own cases look into a returned object, as made ones do."""
        if self._task.kind != "function" and not self._task.rules.questions:
            return list(solved)
        program = program_of(self._bench, self._task)
        fuller = {case: with_questions(program, case, run) for case, run in solved.items()}
        self._made = {fuller.get(case, case) for case in self._made}
        return list(fuller.values())

    def _played(self, solved: dict[Case, Observation]) -> list[Case]:
        drawn = {case: run for case, run in solved.items()
                 if case in self._made and case.typed and any(one.drew for one in run.effects)}
        return played(program_of(self._bench, self._task), drawn) if drawn else []

    def share_given(self, specification: Specification) -> float:
        """Return how much of the work the starter already does."""
        starter = as_graded(self._bench.assignment.part("starter"))
        if not starter.get(self._task.file, b"").strip():
            return 0
        with self._bench.solution_worker({self._task.file: starter[self._task.file]}) as bridge:
            runs = observe_all(bridge, [answer.case for answer in specification.answers],
                               most_lines=_COUNTED_LINES, fresh=self._fresh, most_stops=2)
        results = list(map(specification.result, specification.answers, runs))
        # One run says nothing of chance.
        return share_done(specification, [one for one in results if not one.answer.odds])

    def _run(
        self, cases: Sequence[Case], most_lines: int = 0, files: dict[str, bytes] | None = None
    ) -> list[Observation]:
        """Run the solution, or `files` in its place. Each case has the time of a whole check."""
        seconds = self._bench.settings.limits.seconds
        with self._bench.solution_worker(files, 30 * seconds) as bridge:
            return observe_all(bridge, cases, most_lines=most_lines, fresh=self._fresh,
                               most_stops=30 if most_lines else _MOST_HANGS,
                               case_seconds=seconds * (3 if most_lines else 1))

    def _solved(self, cases: Sequence[Case]) -> tuple[dict[Case, Observation], list[Case]]:
        """Return the usable runs, and the cases that do otherwise in the opposite order."""
        runs = self._run(cases)
        if len(runs) < len(cases):
            slow = next(case for case, run in zip(cases, runs) if run.stop)
            raise GraderFault(f"The solution does not finish on many inputs, such as {slow.name}. "
                              "Make it raise ValueError for them, or change [limits].")
        self.dropped = []
        solved = dict(filter(None, map(self._usable, cases, runs)))
        comparison = Comparison.of(self._task.rules, solved.items())
        backwards, unsteady = list(solved)[::-1], []
        for case, again in zip(backwards, self._run(backwards, _COUNTED_LINES)):
            first = solved[case]
            if not again.is_costly and (comparison.mismatch(case, first, again)
                                        or comparison.mismatch(case, again, first)):
                unsteady.append(case)
            for effect, counted in zip(first.effects, again.effects):
                effect.path = counted.path
                effect.lines = 10 * _COUNTED_LINES if again.stop else counted.lines
        return solved, unsteady[::-1]

    def _usable(self, case: Case, run: Observation) -> tuple[Case, Observation] | None:
        """Cut a case before the first step that the task rules out."""
        for at, effect in enumerate(run.effects):
            texts = [effect.returned, *effect.objects.values(),
                     *(now for _, now in effect.changed.values())]
            if effect.drew and effect.ran_dry:  # other draws need less typing
                continue
            if run.stop and effect is run.last:
                why = "asks for more lines than it is given" if effect.ran_dry else (
                    "runs too long or is stopped")
            elif effect.raised and not self._task.rules.owes(case.about(at), effect):
                why = "asks for more lines than it is given" if effect.ran_dry else (
                    f"raises {clip(effect.raised.kind, 60)}")
            elif any(TOO_LARGE in text for text in texts) or any(
                len(text or "") >= BUDGET // 2 for text in (effect.printed, *effect.files.values())
            ):
                why = "gives too large an answer"
            else:
                continue
            self.dropped.append((why, case.cut(at + 1).name))
            keeps_its_point = self._task.kind == "class" and at
            return (case.cut(at), Observation(run.effects[:at])) if keeps_its_point else None
        return case if case.program else case.cut(len(run.effects)), run

    def _require_something(self, solved: dict[Case, Observation]) -> None:
        task = self._task
        if not solved:
            why = "The check was given none."
            if self.dropped:
                why = f"The solution refuses them all: {self.dropped[0][1]} {self.dropped[0][0]}."
            raise GraderFault(f"No input is left for {task}. {why} Give inputs that it accepts.")
        effects = [effect for run in solved.values() for effect in run.effects]
        if task.kind != "script" and not any(
            one.returned != "null" or one.printed.strip() or one.changed or one.files or one.raised
            or one.pictures is not None for one in effects
        ):
            raise GraderFault(
                f"On all of these inputs the solution's {task} returns None, prints nothing and "
                "changes no argument, so there is nothing to compare. Give other inputs, or write "
                "your own check.")
        for case, run in solved.items() if task.kind == "function" and not self._same else ():
            if '"record"' in run.last.returned and len(case.steps) == 1 and any(
                isinstance(part, Record) and not part._comparable for part in parts(run.last.value)
            ) and not step_of(case.steps[0]).name:
                raise GraderFault(
                    f"The solution's {case.name} returns {shown(run.last.value)}, which cannot be "
                    "compared as a value. Give check_function a `same` function, or write your "
                    "own check.")

    def _others(
        self, comparison: Comparison, cases: list[Case], solved: dict[Case, Observation]
    ) -> dict[Case, list[Observation]]:
        """Return the cases that can be judged, each with its other right runs."""
        others: dict[Case, list[Observation]] = {case: [] for case in cases}
        if not cases:
            return others
        ties = {} if self._task.kind == "variable" else falling_either_way(
            self._bench, self._task.file, {case: solved[case] for case in cases}, self._fresh)
        candidates = [(case, run) for case, (_, runs) in ties.items() for run in runs]
        for files in self._also_right():
            candidates += zip(cases, self._run(cases, files=files))
        strict = replace(comparison, same=None)
        for case, run in candidates:
            crashes = run.stop or any(
                effect.raised and not self._task.rules.owes(case.about(at), effect)
                for at, effect in enumerate(run.effects))
            if not crashes and all(strict.mismatch(case, known, run)
                                   for known in (solved[case], *others[case])):
                others[case].append(run)
        unclear = [case for case in ties if ties[case][0] > MOST_TIES and case in self._made]
        for case in unclear if len(unclear) < len(cases) / 2 else ():
            self.dropped.append(("could answer otherwise through float error", case.name))
            del others[case]
        return others

    def _without_ties(self, drawn: dict[Case, Observation]) -> dict[Case, Observation]:
        """Outcomes are counted by their text, so a rounding tie could fall only one way."""
        ties = self._made.intersection(falling_either_way(
            self._bench, self._task.file, drawn, self._fresh) if drawn else ())
        return {case: run for case, run in drawn.items()
                if case not in ties or 2 * len(ties) > len(drawn)}

    def _also_right(self) -> list[dict[str, bytes]]:
        uploads: dict[str, dict[str, bytes]] = {}
        for path, data in self._bench.assignment.part("also_right").items():
            name, _, file = path.partition("/")
            uploads.setdefault(name, {})[file] = data
        return [files for files in map(as_graded, uploads.values()) if self._task.file in files]


def program_of(bench: Workbench, task: Task) -> Program:
    """Return the part of the solution that a task is about."""
    return Program(task, sources_of({**bench.assignment.supplied, **bench.assignment.solution}))


def require_defined(bench: Workbench, task: Task) -> None:
    """Tell the instructor if the solution does not load as far as what the check is about."""
    source = source_of(task.file, bench.assignment.solution[task.file])
    try:
        names = [node.name for node in source.tree.body if hasattr(node, "name")]
    except REFUSALS as refusal:
        raise GraderFault(f"solution/{task.file} is not valid Python: {refusal}.") from None
    if task.kind == "script":
        return
    steps = tuple(f"kind = type({task.module}.{name})" for name in task.names)
    with bench.solution_worker() as bridge:
        [run] = observe_all(bridge, [Case(steps, (f"import {task.module}",))])
        errors = bridge.request(LOAD, task.module) if run.last.raised else {}
    if run.stop:
        raise GraderFault(f"solution/{task.file} was stopped as it loaded ({run.stop.cause}). Put "
                          'its main program under `if __name__ == "__main__":`.')
    if run.problem:
        kind, name = "function" if task.functions else task.kind, task.names[len(run.effects) - 1]
        why = " ".join(
            f"{file} stops loading{''.join(f' at line {one[1]}' for one in error.frames[:1])} "
            f"with {error.kind}: {clip(error.message, 200)}" for file, error in errors.items()
        ) or suggestion(name, names)
        raise GraderFault(f"solution/{task.file} has no {kind} {name}. {why}".strip())


def remark_on(task: Task, kept: int, dropped: list[tuple[str, str]]) -> str:
    """Say how many cases a check has, and why others were left out."""
    examples = dict(reversed(dropped))
    reasons = [f" {count:,} left out where the solution {why}, such as {examples[why]}."
               for why, count in Counter(why for why, _ in dropped).most_common(3)]
    return f"{task} is tried on {kept:,} input{'s' * (kept != 1)}." + "".join(reasons)
