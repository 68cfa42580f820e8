"""Turns the results of a check into findings. Whatever is said of the failures is true of all."""

from dataclasses import replace
from functools import partial

from ..cases.specification import Result, Specification
from ..cases.task import PASSED
from ..cases.values import is_empty, shown
from ..cases.wording import finding_for
from ..engine.student import Student
from ..engine.workbench import Workbench
from ..feedback import answers, topics
from ..feedback.differences import lines_of
from ..feedback.finding import Finding
from .marking import SECONDS, marked
from .probe import Cases
from .relations import shared_relation
from .repeats import Reruns, Series, passes
from .suspicion import Symptom
from .traits import shared_trait

_MOST_EARLIER = 6
_MOST_FINDINGS = 3
_SET_UP = 2000  # units of work, to watch the folder and the streams for a run of cases
_SHORT_CALL, _LONGEST_CALL = 150, 1000  # characters


def findings(
    student: Student, specification: Specification, results: list[Result]
) -> list[Finding]:
    """Return a failing case that shows the mistake, then one of each other kind of failure.

    `results` ran one after another, the smallest first.
    """
    return _Report(student, specification, results).findings()


def _plainness(result: Result) -> int:
    """Rank a call by how little it shows: most code does nothing much with an empty list."""
    case = result.answer.case
    if len(case.name) > _SHORT_CALL:
        return 3
    sizes = [len({*map(repr, one)}) for one in case.arguments
             if isinstance(one, str | list | tuple | dict | set)]
    sizes += [len({*text.splitlines()}) for _, text in case.files]
    if any(map(is_empty, case.arguments)):
        return 2
    return int(max(sizes, default=2) < 2 or "0" in map(shown, case.arguments))


def _kind(result: Result) -> tuple[str, str]:
    assert result.mismatch
    part = result.mismatch.part
    return part, result.mismatch.got.kind if part == "raised" else ""


class _Report:
    def __init__(self, student: Student, specification: Specification, results: list[Result]):
        self._student, self._bench = student, Workbench(student)
        self._specification, self._results = specification, results
        self._failing = [one for one in results if one.mismatch]
        self._passing = [one for one in results if not one.mismatch]
        self._is_function = specification.task.kind == "function"
        self._noun = "input" if self._is_function else "case"

    def findings(self) -> list[Finding]:
        ranked = sorted(self._failing, key=_plainness) if self._is_function else self._failing
        lead, steady, others = ranked[0], False, []
        if lead.got.stop and lead.got.stop.cause == "slow":  # no one case is to blame
            return [self._worded(lead)]
        with self._bench.uncharged_worker(SECONDS) as bridge:
            reruns = Reruns(self._specification, bridge)
            # Waiting for a stop again would double the cost. A longer case has failed alone.
            if self._is_function and not lead.got.stop and (
                alone := reruns.last([lead.answer])
            ) and not alone.got.stop:
                if not alone.mismatch:
                    return [self._after_others(reruns, lead)]
                steady = alone.got == lead.got and not any(
                    one.got.stop for one in self._results) and reruns.is_steady(self._results)
                lead = lead if steady else alone
        finding = self._worded(lead)
        if not self._is_general(lead, finding):
            finding = replace(finding, hint="", topic="")
        finding = replace(finding, details=(*finding.details, self._count(steady)))
        if steady and self._is_function:
            finding = self._with_patterns(finding)
            others = self._other_kinds(lead, ranked)
        finding = replace(finding, topic=finding.topic or topics.WRONG_ANSWERS)
        return self._marked([finding, *others], lead)

    def _worded(self, result: Result) -> Finding:
        assert result.mismatch
        return finding_for(self._specification, result.answer, result.got, result.mismatch,
                           lambda ran, problem: self._bench.failure(ran, problem).findings[0],
                           self._bench.files)

    def _marked(self, found: list[Finding], lead: Result, earlier: Series = ()) -> list[Finding]:
        failing = [[*earlier, lead.answer],
                   *([one.answer] for one in self._failing if one.answer is not lead.answer)]
        tried = {one.answer for one in self._results}
        cases = Cases(partial(passes, self._specification), failing,
                      [[one.answer] for one in self._passing],
                      [[one] for one in self._specification.answers if one not in tried],
                      _SET_UP)
        task, passed = self._specification.task, self._student.memory.get(PASSED, {})
        cleared = tuple(name for (file, name), is_visible in passed.items()
                        if is_visible and file == task.file)
        return marked(self._student, found, cases, replace(
            _symptom(found[0], lead), subject=task.name.partition(".")[0], cleared=cleared))

    def _count(self, steady: bool) -> str:
        wrong = len({one.answer for one in self._failing} & {*self._specification.answers}) or 1
        total = len(self._specification.answers)
        if total == 1:
            return f"That is the only {self._noun}."
        count = f"{wrong:,} of {total:,} {self._noun}s fail{'s' * (wrong == 1)}"
        if len(self._results) < total:
            return f"At least {count}. Your code had to be stopped, so not all were tried."
        in_turn = self._is_function and not (steady or any(one.got.stop for one in self._failing))
        return count + ", when they are tried one after another" * in_turn + "."

    def _is_general(self, lead: Result, finding: Finding) -> bool:
        """Say whether the cause that a wrong value was given fits the failures of its kind."""
        return _kind(lead)[0] != "value" or not finding.hint or all(
            self._worded(one).cause == finding.cause for one in self._failing[:30]
            if _kind(one) == _kind(lead))

    def _with_patterns(self, finding: Finding) -> Finding:
        mismatches = [one.mismatch for one in self._failing if one.mismatch]
        part, where = mismatches[0].part, mismatches[0].where
        trait = relation = None
        if part != "changed" and all(len(one.answer.case.text) <= _LONGEST_CALL
                                     for one in self._results):
            trait = shared_trait(*([one.answer.case.arguments for one in some]
                                   for some in (self._failing, self._passing)))
        if not finding.hint and not self._specification.comparison.same and part in (
            "value", "argument"
        ) and all((one.part, one.where) == (part, where) for one in mismatches):
            relation = shared_relation([(one.got, one.expected) for one in mismatches])
        opening = "In every failing call," if len(mismatches) > 1 else "In this call,"
        said, topic = [], finding.topic
        if trait:
            said.append(f"{opening} {trait.words}."
                        + " No passing call is like that." * trait.exact)
        if relation:
            said.append(f"{opening} your {'answer' if part == 'value' else 'result'} "
                        f"{relation.words}.")
            topic = relation.topic
        if trait and (not topic or trait.exact and (relation or part == "raised")):
            topic = trait.topic  # which inputs fail says more than how
        return replace(finding, details=(*finding.details, *said), topic=topic)

    def _other_kinds(self, lead: Result, ranked: list[Result]) -> list[Finding]:
        first = {_kind(lead): lead}
        for result in ranked:
            first.setdefault(_kind(result), result)
        found = [self._worded(one) for one in list(first.values())[1:_MOST_FINDINGS]]
        return [replace(one, message=f"Another input fails in another way:\n{one.message}".strip(),
                        topic=one.topic or topics.WRONG_ANSWERS) for one in found]

    def _after_others(self, reruns: Reruns, lead: Result) -> Finding:
        """Explain a case that failed in the run, and is right on its own."""
        before = self._results[:self._results.index(lead)]
        by_chance = any(effect.drew for effect in lead.got.effects)
        needed = () if by_chance else reruns.spoilers([one.answer for one in before], lead.answer)
        result = reruns.last([*needed, lead.answer]) if needed else None
        if not result or not result.mismatch or len(needed) > _MOST_EARLIER:
            return Finding(
                f"{self._specification.task} does not always do the same for the same input. One "
                "call failed among the others, and was right when it was tried again.",
                hint=answers.KEEPS_STATE_HINT if needed else (
                    "look for a global variable, a list as a default value, random or the clock."),
                topic=answers.KEEPS_STATE,
            )
        finding = self._worded(result)
        lines = [f"    {line}" for one in needed for line in one.case.lines()]
        finding = replace(
            finding, hint=answers.KEEPS_STATE_HINT, topic=answers.KEEPS_STATE,
            message="\n".join(["First run this:", *lines, "After that:", finding.message]).strip(),
            details=(*finding.details, "On its own, the last part is right."))
        return self._marked([finding], result, needed)[0]


def _symptom(finding: Finding, result: Result) -> Symptom:
    found = result.mismatch
    assert found
    place = next(((one.file, one.line) for one in finding.places), None)
    if found.part in ("raised", "stopped"):
        return Symptom(raised_at=place)
    if found.part in ("printed", "file"):
        right = {line.strip() for line in lines_of(found.expected or "")}
        wrong = [line for line in lines_of(found.got or "") if line.strip() not in right]
        return Symptom(printed="".join(wrong[:1]), expected=found.expected or "", printed_at=place)
    if found.part == "attribute":
        return Symptom(value=shown(found.got), attribute=found.where.rpartition(".")[2])
    if found.part == "value":
        return Symptom(value=shown(found.got), expected=shown(found.expected))
    return Symptom(changes_argument=found.part == "changed")
