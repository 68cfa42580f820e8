"""Turns a failed run into findings. Whatever is said of the failures is true of them all."""

from dataclasses import replace

from ...engine.workbench import Workbench
from ...feedback import answers
from ...feedback.finding import Finding, Place
from .relations import shared_relation
from .task import Judge, Miss
from .traits import shared_trait
from .trial import Run, Trial, same_result
from .wording import finding_for, general_cause, has_limits, trace_lines, uses_random

_MOST_EARLIER = 6
_MOST_FINDINGS = 3
_BY_HAND = "work this call out by hand, then find the first step at which your code does otherwise."


class Report:
    """The findings for a run in which some call failed."""

    def __init__(self, bench: Workbench, judge: Judge, trial: Trial, run: Run) -> None:
        self._bench, self._judge, self._trial, self._run = bench, judge, trial, run
        self._cases, self._function = judge.task.cases, judge.task.function

    def findings(self) -> list[Finding]:
        """Return the smallest failing call, then the smallest of each other kind of failure."""
        first = self._run.misses[0]
        stopped = first.result.stopped
        if stopped and stopped.cause == "slow":  # no one call is to blame
            return self._bench.failure(str(self._function), stopped).findings
        alone = self._trial.alone(first)
        if alone is None:
            return [self._after_others(first)]
        complete = len(self._run.results) == len(self._cases) and not stopped
        steady = complete and same_result(alone.result, first.result) and (
            self._trial.is_steady(self._run))
        finding = finding_for(self._bench, self._judge, alone)
        finding = replace(finding, details=(*finding.details, self._count(complete, steady)))
        if steady:
            finding = self._with_patterns(finding)
        elif alone.fault == "answer" and not self._is_general(finding):
            finding = replace(finding, hint="", topic="")
        finding = self._with_trace(finding, alone)
        return [replace(finding, topic=finding.topic or "Wrong answers"),
                *(self._other_kinds() if steady else [])]

    def _count(self, complete: bool, steady: bool) -> str:
        wrong, total = len(self._run.misses), len(self._cases)
        if total == 1:
            return "That is the only input."
        count = f"{wrong:,} of {total:,} inputs fail{'s' * (wrong == 1)}"
        if not complete and len(self._run.results) < total:
            why = ("Your code had to be stopped" if self._run.misses[0].result.stopped
                   else "A later call took long or had to be stopped")
            return f"At least {count}. {why}, so not all were tried."
        if complete and not steady:
            return f"{count}, when they are tried one after another."
        return f"{count}." + (" This is the smallest." if wrong > 1 else "")

    def _is_general(self, finding: Finding) -> bool:
        """Say whether the cause that a wrong answer was given is that of every failure."""
        return all(
            miss.fault == "answer" and general_cause(self._judge, miss).topic == finding.topic
            for miss in self._run.misses
        )

    def _with_patterns(self, finding: Finding) -> Finding:
        misses = self._run.misses
        fault, hint, topic = misses[0].fault, finding.hint, finding.topic
        if fault == "answer" and not self._is_general(finding):
            hint = topic = ""
        failing = {id(miss.case) for miss in misses}
        trait = None if fault == "changed" else shared_trait(
            [miss.case for miss in misses], [one for one in self._cases if id(one) not in failing])
        relation = None
        if not hint and not self._judge.same and fault in ("answer", "left") and all(
            (miss.fault, miss.at) == (fault, misses[0].at) for miss in misses
        ):
            relation = shared_relation([(miss.got, miss.expected) for miss in misses])
        lead = "In every failing call," if len(misses) > 1 else "In this call,"
        said = []
        if trait:
            said.append(f"{lead} {trait.words}." + " No passing call is like that." * trait.exact)
        if relation:
            said.append(f"{lead} your {'answer' if fault == 'answer' else 'result'} "
                        f"{relation.words}.")
            hint, topic = relation.hint, relation.topic
            if relation.blames_limits and not has_limits(self._bench, self._function):
                hint = ""
        if trait and (not topic or trait.exact and (relation or fault == "problem")):
            topic = trait.topic
            if relation:  # which inputs fail says more than how
                hint = ""
        return replace(finding, details=(*finding.details, *said), hint=hint, topic=topic)

    def _with_trace(self, finding: Finding, miss: Miss) -> Finding:
        traced = self._trial.traced(miss.case)
        lines, places = [], finding.places
        if miss.case.given.can_be_shown and (
            traced.called.unfinished or same_result(traced, miss.result)
        ):
            lines = trace_lines(self._bench, traced.called, miss.fault == "answer")
        if lines and not places and traced.called.all_steps:
            own = [step for step in traced.called.steps if step.file in self._bench.files]
            places = (Place(own[0].file, own[0].line),)
        return replace(finding, details=(*finding.details, *lines), places=places,
                       hint=finding.hint or (_BY_HAND if lines else ""))

    def _other_kinds(self) -> list[Finding]:
        def kind(miss: Miss) -> tuple[str, str]:
            return miss.fault, miss.result.called.raised.kind if miss.result.called.raised else ""

        smallest: dict[tuple[str, str], Miss] = {}
        for miss in self._run.misses:
            smallest.setdefault(kind(miss), miss)
        found = []
        for miss in list(smallest.values())[1:_MOST_FINDINGS]:
            if (alone := self._trial.alone(miss)) and same_result(alone.result, miss.result):
                finding = finding_for(self._bench, self._judge, alone)
                if miss.fault == "answer":
                    finding = replace(finding, hint="", topic="Wrong answers")
                found.append(replace(finding, message="Another input fails in another way:"))
        return found

    def _after_others(self, miss: Miss) -> Finding:
        """Explain a call that failed in the run, and is right on its own."""
        by_chance = uses_random(self._bench, self._function)
        proof = None if by_chance else self._trial.after_others(miss)
        calls = [case.given for case in (*proof.earlier, miss.case)] if proof else []
        if not proof or len(calls) > _MOST_EARLIER + 1 or not all(
            given.can_be_shown and not given.imports for given in calls
        ):
            return Finding(
                f"{self._function} does not always do the same for the same arguments. A call "
                "that is right on its own failed after "
                f"{self._cases.index(miss.case):,} other calls.",
                hint=answers.KEEPS_STATE_HINT if proof else (
                    "look for a global variable, a list as a default value, random or the clock."),
                topic=answers.KEEPS_STATE,
            )
        lines = [f"    {self._function.written(given, self._function.listing)}"
                 for given in calls[:-1]]
        lead = f"First make {'this call' if len(lines) == 1 else 'these calls'}:"
        finding = finding_for(self._bench, self._judge, proof.miss)
        return replace(
            finding, message="\n".join([lead, *lines, "After that:"]),
            details=(*finding.details, "On its own, the last call is right."),
            hint=answers.KEEPS_STATE_HINT, topic=answers.KEEPS_STATE,
        )
