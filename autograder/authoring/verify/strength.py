"""Measures the checks: which wrong versions of the solution do they catch?"""

import ast
import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...cases.case import Case
from ...cases.task import Rules, Task
from ...checks import searching
from ...engine.proxies.bridge import Bridge
from ...engine.submission import Submission
from ...feedback.text import clip, one_line
from ...grader import Grader
from ...model.assignment import as_graded
from ...model.errors import GraderFault
from ...model.outcome import Outcome
from ...model.upload import Upload
from ...search.versions.mutants import Mutant, mutants
from ...source.file import module_name, source_of, sources_of
from ...source.scopes import Definition
from .bug_trials import as_upload
from .tracing import Trace, trace
from .unreached import unreached, unseen

Key = tuple[str, int, int]  # a mutant's file, top-level statement, and place among that one's
_MOST_GRADINGS, _CHECKS_RUN = 24, 120  # of wrong versions, where hand-written checks must judge
_ENOUGH_BUGS = 10  # so many known bugs are a measure already, and take as long as is bearable
_MOST_SHOWN = 20


@dataclass
class Strength:
    """`gaps` are paragraphs for the instructor. `untried` versions were past the budget.

    `alike` describes each version that no input told from the solution.
    """

    caught: int = 0
    survivors: int = 0
    untried: int = 0
    gaps: list[str] = field(default_factory=list)
    alike: list[str] = field(default_factory=list)


class Measure:
    """Use it once the solution has been graded. If `thorough`, there is no budget."""

    def __init__(self, grader: Grader, thorough: bool) -> None:
        self._grader, self._assignment, self._thorough = grader, grader.assignment, thorough
        files = self._assignment.settings.files
        self._sources = sources_of({name: data for name, data in self._assignment.solution.items()
                                    if name != files.tests})
        self._specifications = list(self._assignment.prepared.specifications.values())
        ready_made = {one.check for one in self._specifications}
        self._by_hand = {one.id for one in grader.checker.rubric
                         if one.weight or one.penalty} - ready_made
        self._lines: set[tuple[str, int]] = set()
        self._decided: set[tuple[str, int, int, bool]] = set()  # each `if`, and a way that it went
        self._caught: set[Key] = set()
        self._uncaught: set[Key] = set()
        self._catchers: dict[Key, Case] = {}  # of all that are known to be wrong

    def strength(self) -> Strength:
        """Try the wrong versions on the ready-made checks' cases, and the rest on all checks."""
        tasks: dict[str, list[Any]] = {}
        for one in self._specifications:
            if one.task.kind != "variable" and one.task.file in self._sources:
                tasks.setdefault(str(one.task), []).append(one)
        for some in tasks.values():
            self._try_cases(some)
        survivors = [key for key in self._catchers if key not in self._caught]
        untried = 0
        has_bugs = len(self._assignment.bugs) >= _ENOUGH_BUGS and not self._thorough
        if self._by_hand and has_bugs:
            return Strength()
        if self._by_hand and (survivors or any(self._unreached())):
            self._lines |= self._trace.lines
            if self._by_hand - self._trace.of_text:
                survivors, untried = self._try_all_checks(survivors, set(tasks))
        gaps = list(self._unreached())
        gaps += [said for source in self._sources.values()
                 if not (self._by_hand or source.is_notebook) for said in unseen(source)]
        if survivors:
            gaps.append("\n".join(["These wrong versions earn full marks:",
                                   *self._described(survivors)]))
        alike = sorted(self._uncaught - self._caught - self._catchers.keys())
        return Strength(len(self._caught), len(survivors), untried, gaps, [*map(self._edit, alike)])

    def _unreached(self) -> Iterator[str]:
        scripts = {one.task.file for one in self._specifications if one.task.kind == "script"}
        starter = as_graded(self._assignment.part("starter"))
        for name, source in self._sources.items():
            lines = {line for file, line in self._lines if file == name}
            # Of hand-written checks only the lines are known.
            decided = {one[1:] for one in self._decided if one[0] == name and not self._by_hand}
            if "_trace" not in vars(self) or self._trace.is_whole:
                yield from unreached(source, source_of(name, starter.get(name, b"")), lines,
                                     decided, name in scripts)

    @cached_property
    def _trace(self) -> Trace:
        return trace(self._grader, self._sources)

    def _worker(self) -> contextlib.AbstractContextManager[Bridge]:
        assignment = self._assignment
        submission = Submission(assignment, Upload({}), self._grader.sandbox, {})
        return submission.separate_worker({**assignment.solution, **assignment.supplied},
                                          searching.SECONDS, "searching", {})

    def _try_cases(self, specifications: list[Any]) -> None:
        """Note what one task's cases reach and catch, and what other cases would catch."""
        answers = [answer for one in specifications for answer in one.answers]
        cases = {answer.case: None for answer in answers}
        task = max((one.task for one in specifications), key=lambda one: len(str(one.rules)))
        # With `same` or chance, an answer that differs may be right.
        is_exact = not any(one.comparison.same for one in specifications) and not any(
            answer.odds for answer in answers)
        found = searching.kept(self._assignment, task)
        is_made = found and all(Case.from_data(one) in cases for one in found["cases"])
        own = found if is_made else self._ask(task, [*cases][::len(cases) // 1000 + 1], False)
        self._lines.update(map(tuple, own["lines"]))
        self._decided.update(map(tuple, own["decided"]))
        if is_exact:
            self._caught.update(_catchers(own))
            found = found or self._ask(task, [*cases][::len(cases) // 20 + 1], True)
            self._catchers = _catchers(found) | self._catchers
            self._uncaught.update(map(tuple, found["uncaught"]))

    def _ask(self, task: Task, cases: list[Case], draws: bool) -> Any:
        try:
            return searching.ask(self._assignment, self._worker, task, cases, draws)
        except GraderFault:  # the solution hangs on an input that no check gives it
            return {"cases": [], "catchers": [], "uncaught": [], "lines": [], "decided": []}

    def _try_all_checks(self, suspects: list[Key], tasks: set[str]) -> tuple[list[Key], int]:
        """Grade wrong versions as uploads. Return the survivors, and how many were not tried."""
        others = {}
        for file, source in self._sources.items():
            for top, node in enumerate(source.tree.body):
                if isinstance(node, Definition) and node.name[0] != "_" and (
                    f"{module_name(file)}.{node.name}" not in tasks and file not in tasks
                ) and any((file, one.lineno) in self._lines for one in ast.walk(node)
                          if isinstance(one, ast.stmt)):
                    others[file, top] = [(file, top, at) for at in range(len(mutants([node])))]
        waiting = [key for turn in itertools.zip_longest(suspects, *(
            sorted(keys, key=lambda key: key[2] * 0.618034 % 1) for keys in others.values()
        )) for key in turn if key and key not in self._caught]
        waiting = list(dict.fromkeys(waiting))
        most = len(waiting) if self._thorough else max(
            4, min(_MOST_GRADINGS, _CHECKS_RUN // len(self._grader.checker.rubric)))
        survivors, searched = [], set()
        for key in waiting[:most]:
            if self._loses_points(key):
                self._caught.add(key)
                continue
            if key not in self._catchers and key[:2] not in searched:
                searched.add(key[:2])
                self._catchers = self._search_for(*key[:2]) | self._catchers
            survivors += [key] * (key in self._catchers)  # or else it seems to be right
            self._uncaught.add(key)
        return survivors, len(waiting[most:])

    def _search_for(self, file: str, top: int) -> dict[Key, Case]:
        node: Any = self._sources[file].tree.body[top]
        task = Task("class" if isinstance(node, ast.ClassDef) else "function", file,
                    module_name(file), node.name, Rules())
        calls = self._trace.calls.get((file, node.name), [])
        return _catchers(self._ask(
            task, [Case.of_call(task.module, task.name, one) for one in calls[:40]], True))

    def _mutant(self, key: Key) -> Mutant:
        return mutants([self._sources[key[0]].tree.body[key[1]]])[key[2]]

    def _loses_points(self, key: Key) -> bool:
        def is_noticed(outcomes: list[Outcome]) -> bool:
            return any(one.status == "failed" and one.check.id not in self._trace.of_text
                       and (one.check.weight or one.check.penalty) for one in outcomes)

        text = self._mutant(key).applied_to(self._sources[key[0]].text)
        upload = as_upload(self._assignment, {**self._assignment.solution, key[0]: text.encode()})
        outcomes = self._grader.isolated.grade(upload, is_noticed).outcomes
        return is_noticed(outcomes) or any(one.status == "not_run" for one in outcomes)

    def _edit(self, key: Key) -> str:
        mutant, source = self._mutant(key), self._sources[key[0]]
        edit = (f"without `{one_line(mutant.before, 50)}`" if mutant.kind == "statement" else
                "`if` in place of `while`" if mutant.kind == "once" else
                "with that line moved out of its loop" if mutant.kind == "indentation" else
                f"`{one_line(mutant.after, 50)}` in place of `{one_line(mutant.before, 50)}`")
        return f"{source.title}, {source.where(mutant.line)}: {edit}"

    def _described(self, survivors: list[Key]) -> Iterator[str]:
        by_case: dict[Case, list[Key]] = {}
        for key in sorted(survivors):
            by_case.setdefault(self._catchers[key], []).append(key)
        for case, (key, *more) in itertools.islice(by_case.items(), _MOST_SHOWN):
            yield f"  {self._edit(key)}" + f", and {len(more)} more" * bool(more)
            yield f"      caught by: {clip(case.name, 300)}"
        if (hidden := len(by_case) - _MOST_SHOWN) > 0:
            yield f"  and others, which {hidden} more cases would catch"
        yield "Put these cases into your checks. A ready-made check takes them as add=[...]."


def _catchers(found: Any) -> dict[Key, Case]:
    return {(file, top, at): Case.from_data(case) for file, top, at, case in found["catchers"]}
