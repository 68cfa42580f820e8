"""Adds the faulty line, a trace and a hint to a finding. A mistake is told in full only once."""

import ast
from dataclasses import dataclass, field, replace

from ..engine.student import Student
from ..engine.workbench import Workbench
from ..feedback import topics
from ..feedback.finding import Finding, Place
from ..feedback.problems import Stopped
from ..feedback.topics import Topic
from ..model.errors import GraderFault
from ..sandbox.protocol.probe_actions import Step, Watched
from ..source.file import sources_of
from .locate import Fault, Locator, mends_too
from .mends import Mend
from .probe import Budget, Cases, Probe
from .statements import Code, Line
from .suspicion import Suspects, Symptom
from .trace import trace

_WORK = 750_000  # for one upload; each check may use half of what is left
_LEAST_WORK = 50_000
SECONDS = 1  # for a call that the count of lines does not stop
_LONGEST_FILE = 2000  # lines
BY_HAND = "work this call out by hand, then find the first step at which your code does otherwise."
AT_THE_LINE = "work out by hand what that line should do here, and compare it with the steps above."
_SET_ORDER = ("A set of strings has another order in each run of Python. If your answer comes from "
              "one, you may see a different answer.")
_SAYS = {
    "mends all": "One small change to {} is enough to mend every failure.",
    "mends some": "One small change to {} mends this failure, but not all the others.",
    "slip": "Look at {} first.",
    "decides": "This would be right if the test on {} had gone the other way.",
    "changes": "The argument is first changed on {}.",
    "falls off": "After {}, the function ends without reaching a return.",
    "holds": "The wrong value is written on {}.",
    "only failing": "The failing cases run {}, and the passing ones that were compared do not.",
    "makes": "The wrong result comes from {}. The mistake is there, or in what that line uses.",
}
_COMPARISON = (Topic("line:comparison", "A wrong comparison"), "for which values should the "
               "comparison on that line be true? Check its direction, and the "
               "values at its very edge.")
_NUMBER = (Topic("line:value", "A wrong fixed value"),
           "check each number and each piece of text on that line against the assignment.")
_OPERATOR = (Topic("line:operator", "A wrong operator"),
             "say aloud what that line should work out, and check each operator on it.")
_LIMIT = (Topic("line:limit", "Off by one"), "write down the first and the last value which that "
          "line should use. A range and a slice both stop before their end.")
_PLACE = (Topic("line:place", "A line in the wrong place"), "when should that line run, and how "
          "often? Compare that with where it stands, and with how far it is indented.")
# By the kind of the edit that mends every failure. None says what the edit is.
_CAUSES = {
    "comparison": _COMPARISON, "constant": _NUMBER, "number": _NUMBER, "operator": _OPERATOR,
    "off by one": _LIMIT, "indentation": _PLACE, "order": _PLACE,
    "start": (Topic("line:start", "A wrong starting value"),
              "is the value that this line starts with right for every input?"),
    "assignment": (Topic("line:assignment", "Replaces a value, or fails to"),
                   "should that line replace the variable's value, or build on it?"),
    "variable": (Topic("line:name", "A wrong name"),
                 "for each name on that line, ask whether it is the one that you mean."),
    "brackets": (Topic("line:brackets", "Operators in the wrong order"),
                 "which operator on that line does Python work out first?"),
}


@dataclass(frozen=True)
class _Told:
    """A mistake that the check with this title has explained."""

    line: Line
    mend: Mend | None
    path: tuple[str, list[Line]]  # how it showed, and the lines that ran
    finding: Finding
    title: str


@dataclass
class _Record:
    """What diagnosis keeps from check to check. Checks that students cannot see have their own."""

    work: int = _WORK
    code: Code | None = None
    told: list[_Told] = field(default_factory=list)


def marked(
    student: Student, findings: list[Finding], cases: Cases, symptom: Symptom
) -> list[Finding]:
    """Add to the first finding what can be found out. The rest go if it accounts for them."""
    bench = Workbench(student)
    is_visible = bench.check.visibility == "visible"
    record: _Record = student.memory.setdefault(f"diagnosis, {is_visible=}", _Record())
    budget = Budget(allowed := max(record.work // 2, _LEAST_WORK))
    sources = {name: source for name, source in sources_of(bench.files).items()
               if name != bench.settings.files.tests and len(source.lines) <= _LONGEST_FILE}
    try:
        with bench.uncharged_worker(SECONDS) as bridge:
            record.code = record.code or Code(sources, sources_of(bench.assignment.supplied))
            probe = Probe(bridge, sources, cases, budget)
            first, is_whole = _marked(record, probe, findings[0], cases, symptom, bench.check.title)
            return [first] if is_whole else [first, *findings[1:]]
    except (Exception, Stopped, GraderFault):  # whatever happens here, the score stands
        return findings
    finally:
        record.work -= allowed - budget.left


def _without_looks(steps: list[Step], code: Code, attribute: str) -> list[Step]:
    """Leave out the properties that only the grader read, unless one worked out the wrong value."""
    own = filter(None, (code.at((one.file, one.line)) for one in steps if one.look == attribute))
    kept = attribute if any(one.computes for one in own) else ""
    return [one for one in steps if one.look in ("", kept)]


def _marked(
    record: _Record, probe: Probe, finding: Finding, cases: Cases, symptom: Symptom, title: str
) -> tuple[Finding, bool]:
    """Return the finding, and whether its mistake is the only one."""
    passed, lead = probe.watch(cases.failing[0], with_steps=True)
    if passed or not lead.steps or not (code := record.code):
        return finding, False
    lead.steps = _without_looks(lead.steps, code, symptom.attribute) or lead.steps
    path = (finding.cause, lead.lines)
    for told in record.told:
        if not told.mend and told.path == path:
            return _told_before(finding, told), False
        if told.mend and told.line in lead.lines and mends_too(probe, told.mend, cases):
            return _told_before(finding, told), True
    suspects = Suspects(code, probe, lead, symptom, cases)
    fault = Locator(probe, suspects, symptom, cases).fault()
    finding = _worded(code, finding, fault, symptom) if fault else _unplaced(code, finding, lead)
    line = fault.line if fault else symptom.raised_at
    is_whole = bool(fault and fault.evidence == "mends all")
    is_sure = bool(fault and fault.slip or symptom.raised_at)
    for told in record.told:
        if is_sure and (told.line, told.finding.cause) == (line, finding.cause):
            return _told_before(finding, told), is_whole
    if line and not (fault and fault.evidence == "decides"):  # many mistakes take the same way
        mend = fault.mend if fault and is_whole else None
        record.told.append(_Told(line, mend, path, finding, title))
    steps = trace(code, lead, line or symptom.printed_at, symptom.printed)
    details = (*finding.details, *[_SET_ORDER] * _may_follow_a_set(suspects, symptom))
    hint = finding.hint or (AT_THE_LINE if fault else BY_HAND) * bool(steps)
    return replace(finding, details=details, trace=steps, hint=hint), is_whole


def _may_follow_a_set(suspects: Suspects, symptom: Symptom) -> bool:
    """Say whether the wrong value has strings in some order, and depends on a set."""
    nodes = [node for one in suspects.distance for node in one.parts]
    names = {getattr(node, "id", "") for node in nodes}
    has_set = "set" in names or any(isinstance(node, ast.SetComp) for node in nodes)
    return has_set and "sorted" not in names and "'" in symptom.value and symptom.value[0] != "{"


def _worded(code: Code, finding: Finding, fault: Fault, symptom: Symptom) -> Finding:
    if (fault.evidence, fault.line) == ("makes", symptom.printed_at):  # it says so already
        return finding
    others = [one for one in finding.places if one.text and (one.file, one.line) != fault.line
              and symptom.raised_at]
    said = [_SAYS[fault.evidence].format(code.where(fault.line))]
    if others and others[0].file in code.sources:
        said.append(f"The trouble shows on {code.where((others[0].file, others[0].line))}.")
    topic, hint = finding.topic, finding.hint
    if fault.slip:
        topic, hint = fault.slip.topic, fault.slip.hint
    elif fault.mend and fault.evidence == "mends all" and fault.mend.kind in _CAUSES:
        cause, advice = _CAUSES[fault.mend.kind]
        topic = cause if not topic or finding.is_about(topics.WRONG_ANSWERS) else topic
        hint = f"{hint} {advice[0].upper()}{advice[1:]}" if hint and not others else advice
    return replace(finding, places=(code.place(fault.line), *others), topic=topic, hint=hint,
                   details=(*finding.details, " ".join(said)))


def _unplaced(code: Code, finding: Finding, lead: Watched) -> Finding:
    """With no evidence, only the function is marked, and only in the class report."""
    called = [step for step in lead.steps if step.begins and code.at((step.file, step.line))]
    outer = [step for step in called if step.depth == called[0].depth]
    if finding.places or not outer:
        return finding
    return replace(finding, places=(Place(outer[-1].file, outer[-1].line),))


def _told_before(finding: Finding, told: _Told) -> Finding:
    is_ = "is" if told.mend else "looks like"
    return replace(
        finding, places=told.finding.places[:1], topic=told.finding.topic, hint="",
        details=(f'This {is_} the same mistake as in "{told.title}". It is explained there.',))
