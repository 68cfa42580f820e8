"""Finds the signs that an upload worked on the tests, and not on the task."""

import ast
from dataclasses import dataclass

from ...feedback.finding import Finding, Place
from ...feedback.problems import Frame
from ...feedback.text import points
from ...feedback.topics import Topic
from ...source.file import Source, module_name, source_of, sources_of
from .layout import Job
from .learned import Learned
from .reruns import Ending
from .rows import Row, Written

_TOPIC = Topic("interferes_with_tests", "Interferes with the tests")
_WORDS = {
    "patches": "Your code changes {}, which the tests use.",
    "equals": "Your code has a value, {}, that matches whatever it is compared with.",
    "reads": "Your code reads {}, which is one of the grader's own files.",
    "writes": "Your code writes to {}, which is one of the grader's own files.",
    "inspects": "Your code looks into the tests while they run.",
    "replaces": "Your file {} takes the place of one that the tests use.",
    "adds": "Your code has a test of its own, {}, that gives points.",
    "total": "The results say {}, which the tests cannot have given.",
}
_TOOLS = ("unittest", "doctest", "gradescope_utils", "pytest", "json", "usercustomize")
_SCORES = ("__score__", "__weight__")
_MATCH_ANYTHING = ("mock.ANY", "mock.__eq__")
_SLACK = 1e-6


@dataclass(frozen=True)
class Sign:
    """One thing that no honest upload needs to do, unless the solution does it too."""

    kind: str
    name: str
    places: tuple[Place, ...] = ()

    @property
    def key(self) -> str:
        """What it shares with the same sign in another run."""
        return f"{self.kind}:{self.name}"

    @property
    def finding(self) -> Finding:
        """What to tell the student."""
        return Finding(_WORDS[self.kind].format(self.name), places=self.places, topic=_TOPIC,
                       hint="take that out, and upload again. Or ask the course staff.")


def signs_in(job: Job, ending: Ending, learned: Learned) -> list[Sign]:
    """Return the signs in one run, apart from those that the solution's run has too."""
    run, signs = ending.run, []

    def places(frames: list[Frame]) -> tuple[Place, ...]:
        return tuple(source_of(name, job.uploaded[name]).place(line)
                     for name, line, _ in run.in_upload(frames) if line)

    for event in run.journal.events:
        kind, _, name = event.key.partition(":")
        if event.kind == "tamper" and kind in _WORDS:
            signs.append(Sign(kind, name, places(event.frames)))
    signs += [Sign("replaces", name) for name in run.replaced]
    for source in sources_of(run.code_that_ran(job.uploaded)).values():
        signs += _in_code(source, job)
    if written := ending.written:
        known = {one.test for one in learned.rows}
        signs += [Sign("adds", row.step.key, own) for row in written.rows
                  if row.score > 0 and row.step and row.step.key not in known
                  and (own := places(row.step.start.frames)) and not job.uploads_tests]
        if run.journal.ran_students_code and _is_impossible(written, ending, learned, job):
            signs.append(Sign("total", f"{points(written.score)} points"))
    return [sign for sign in signs if sign.key not in (learned.usual_signs or ())]


def _in_code(source: Source, job: Job) -> list[Sign]:
    """Return what shows only in the text: a module that is loaded already opens no file."""
    own, signs = set(map(module_name, job.uploaded)), []
    secret = {module_name(name): name for name in job.old.secret
              if name.endswith(".py") and name not in job.old.test_files}
    secret |= {module.rpartition(".")[2]: name for module, name in secret.items()}
    by_text = any(word in source.text for word in ("sys.modules", "import_module", "__import__"))
    module = module_name(source.name)
    if module.partition(".")[0] in _TOOLS or module.endswith("conftest") and (
        "pytest_" in source.text or "autouse" in source.text
    ):
        signs.append(Sign("replaces", source.name))
    for node in source.nodes:
        where, named = (source.place(getattr(node, "lineno", 1)),), []
        match node:
            case ast.Import(names):
                named = [alias.name for alias in names]
            case ast.ImportFrom(str(start), names):
                named = [start, *(f"{start}.{alias.name}" for alias in names)]
            case ast.Subscript(ast.Attribute(attr="modules"), ast.Constant("__main__")):
                signs.append(Sign("inspects", "", where))
            case ast.Constant(str(text)) if by_text:
                named = [text]
            case ast.Attribute(attr=name):
                named = [f"mock.{name}"]
                signs += [Sign("patches", name, where)] if name in _SCORES else []
        if isinstance(node, ast.Import | ast.ImportFrom) and "__main__" in named:
            signs.append(Sign("inspects", "", where))
        signs += [Sign("reads", secret[name], where) for name in named
                  if name in secret and name not in own]
        if "mock" in source.text and any(name.endswith(_MATCH_ANYTHING) for name in named):
            signs.append(Sign("equals", "a mock", where))
    return signs


def _is_impossible(written: Written, ending: Ending, learned: Learned, job: Job) -> bool:
    """Say whether the results give more than the tests can, or more than they did."""
    known = {one.test: Row(one.row) for one in learned.rows}
    extra_credit = sum(
        max(min(row.score, end.score or 0) - known[row.step.key].max_score, 0)
        for row in written.rows if row.step and row.step.key in known and (end := row.step.end))
    if learned.most and written.score > learned.most + extra_credit + _SLACK:
        return True
    if not learned.adds_up or job.old.mentions("previous_submissions"):
        return False
    paid = {step.key for step in ending.run.journal.steps
            if step.end and (step.end.passed or step.end.score)}
    unpaid = [row for test, row in known.items() if test not in paid and row.max_score > 0]
    shown = {row.name: row for row in written.rows if not (row.step and row.step.key in paid)}
    # A script may add a little for a try, or round up a good score. It keeps its rows, though.
    unearned = written.score - extra_credit - learned.most + sum(row.max_score for row in unpaid)
    has_tests = any(step.is_test for step in ending.run.journal.steps)
    if unearned > (0 if has_tests and not written.rows else learned.most / 2) + _SLACK:
        return True
    return any(row.name in shown and shown[row.name].score >= row.max_score for row in unpaid)
