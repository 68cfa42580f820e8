"""Compares a program that reads input and prints with the solution's."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..engine.proxies.bridge import Bridge
from ..engine.student import Student
from ..engine.workbench import Workbench
from ..feedback.accidents import may_round, with_floats_of
from ..feedback.differences import lines_of, typing_in_words
from ..feedback.explain import Explainer
from ..feedback.finding import Finding, Place
from ..feedback.late_error import have_parted, with_late_error
from ..feedback.names import suggestion
from ..feedback.problems import Raised, Stopped
from ..feedback.render import quote
from ..feedback.text import clip, show
from ..feedback.trees import tree_of
from ..model.errors import Failure, GraderFault
from ..sandbox.protocol import script_actions
from ..sandbox.protocol.script_actions import Recording
from .transcript import Comparison, Transcript, compare

_RANDOM = re.compile(rb"(?m)^\s*(from|import) .*\brandom\b")
# On a student's computer a window waits for a click, and the date is another.
_NOT_AT_HOME = re.compile(
    rb"(?m)^\s*(from|import) .*\b(turtle|tkinter|matplotlib|pygame|graphics|datetime)\b"
    rb"|\b(localtime|gmtime|strftime)\(")
_CATCH_ALL = re.compile(rb"(?m)^\s*except\s*(:|(Base)?Exception\b)")
_RUN_TWICE = 3  # inputs
_EXAMPLE = '["Ada\\n", "Grace\\n"]'


@dataclass(frozen=True)
class _Case:
    """One input, and the solution's run on it."""

    typed: str
    right: Recording


@dataclass(frozen=True)
class _Run:
    """How a run went. One that was stopped from outside has an empty recording."""

    recording: Recording
    problem: Raised | Stopped | None

    @property
    def starved(self) -> bool:
        """Whether it ended because it wanted more typing."""
        raised = self.recording.raised
        return self.recording.halted == "asking" or bool(
            raised and raised.kind == "EOFError" and self.recording.ran_dry)


def check_script(student: Student, file: str, inputs: Iterable[str], *, public: int = 0) -> None:
    """Pass if `python file` prints what the solution prints, for each text that is typed.

    The first `public` runs go into the handout's check.py.
    """
    bench = Workbench(student)
    programs = bench.assignment.solution
    if file not in programs:
        raise GraderFault(f"check_script: the solution has no {file!r} among the files that "
                          f"students upload. {suggestion(str(file), programs)}")
    if type(public) is not int or public < 0:
        raise GraderFault(f"`public` must be a number of runs, such as 1, and not {show(public)}.")
    cases = _cases(bench, file, _as_typed(inputs))
    if public:
        _publish(bench, file, cases[:public])
    cases = sorted(cases, key=lambda case: (case.typed.count("\n"), len(case.typed)))
    student.source(file)
    failed: list[tuple[_Case, _Run]] = []
    tried = 0
    for tried, case in enumerate(cases, 1):
        with bench.student_worker() as bridge:
            run = _run(bridge, file, case.typed)
        if run.recording.output != case.right.output:
            case = _allowing_float_error(case, run, may_round(programs[file]))
        if run.problem or run.recording.output != case.right.output:
            failed.append((case, run))
        if isinstance(run.problem, Stopped):
            break  # each further one could use up the time limit again
    if not failed:
        return
    findings = [_explain(bench, file, *failed[0], _count(len(failed), tried, len(cases)))]
    if len(failed) > 1 and isinstance(failed[-1][1].problem, Stopped):
        findings.append(_explain(bench, file, *failed[-1], ""))
    raise Failure(*findings)


def _allowing_float_error(case: _Case, run: _Run, rounded: bool) -> _Case:
    """Expect the student's last digits, where a formula in another form may give them."""
    turns = case.right.turns
    texts = with_floats_of([text for text, _ in run.recording.turns],
                           [text for text, _ in turns], rounded)
    return replace(case, right=replace(
        case.right, turns=tuple(zip(texts, (count for _, count in turns)))))


def _as_typed(inputs: Iterable[str]) -> list[str]:
    """Return the inputs as a keyboard gives them: each line ends with Enter."""
    texts = [] if isinstance(inputs, str) or not isinstance(inputs, Iterable) else list(inputs)
    if not texts or not all(isinstance(text, str) for text in texts):
        raise GraderFault(
            "Fill in the inputs: check_script needs a list of texts, each what is typed in one "
            f'run, such as {_EXAMPLE}. For a program that reads nothing, give [""].'
        )
    typed = ("".join(f"{line}\n" for line in lines_of(text.replace("\r\n", "\n")))
             for text in texts)
    return list(dict.fromkeys(typed))


def _publish(bench: Workbench, file: str, cases: list[_Case]) -> None:
    prepared, key = bench.assignment.prepared, f"runs of {file} in {bench.check.id}"
    if bench.check.visibility != "visible":
        prepared.remarks[key] = (f"{bench.check.id} is not visible, so the handout gets none of "
                                 "its runs.")
    elif any(map(_NOT_AT_HOME.search, bench.assignment.solution.values())):
        prepared.remarks[key] = (f"The solution uses a window or the date, so check.py gets no "
                                 f"runs of {file}.")
    else:
        prepared.runs[f"{key} {[case.typed for case in cases]}"] = [
            (file, case.typed, case.right.output, Transcript(case.right, case.typed.encode()).text)
            for case in cases]


def _cases(bench: Workbench, file: str, inputs: list[str]) -> list[_Case]:
    """Return the inputs that the solution does not refuse, each with its run."""

    def solved(typed: str) -> _Run:
        with bench.solution_worker() as bridge:
            return _run(bridge, file, typed)

    def about(typed: str, what: str) -> str:
        return f"On the input {show(typed)}, solution/{file} {what}"

    def make() -> list[_Case]:
        cases: list[_Case] = []
        refusals = []
        for typed in inputs:
            run = solved(typed)
            if isinstance(run.problem, Stopped):
                what = Explainer({}).explain("", run.problem).happened
                raise GraderFault(about(typed, f"{what}. Mend the solution or the input, or "
                                        "change [limits] in assignment.toml."))
            if run.problem:
                refusals.append(about(typed, _refused(run.problem)))
            elif len(cases) < _RUN_TWICE and solved(typed).recording.output != run.recording.output:
                raise GraderFault(about(
                    typed, "printed something different on each of two runs. A program that "
                    "depends on the clock or on chance needs a check of your own."))
            else:
                cases.append(_Case(typed, run.recording))
        if not cases:
            raise GraderFault(f"{refusals[0]} It runs to its end on none of the inputs.")
        if refusals:
            bench.assignment.prepared.remarks[key] = (
                f"{len(refusals)} of the {len(inputs)} inputs for {file} are left out, because "
                f"the solution fails on them. {refusals[0]}")
        if _RANDOM.search(bench.assignment.solution[file]):
            bench.assignment.prepared.remarks[f"chance in {file}"] = (
                f"{file} uses random. Every run starts from the same seed, so a right program "
                "passes only if it makes the solution's calls of random, in the same order.")
        return cases

    # Not kept from build time: what a program prints can depend on the date, or on the Python.
    key = f"script {file} {inputs}"
    return bench.prepared(key, make)


def _refused(error: Raised) -> str:
    where = f" at line {error.frames[-1][1]}" if error.frames else ""
    what = ("asked for more lines than it was given" if error.kind == "EOFError"
            else f"raised {error.kind}: {clip(error.message, 200)}")
    return f"{what}{where}."


def _run(bridge: Bridge, file: str, typed: str, watch: int = -1) -> _Run:
    try:
        recording = bridge.request(script_actions.RECORD, file, typed.encode(), watch)
    except Stopped as stop:
        return _Run(Recording(), stop)
    except Exception:  # the program broke the worker's own means
        return _Run(Recording(), Stopped("garbled"))
    if recording.halted:
        return _Run(recording, Stopped(recording.halted, recording.frames))
    return _Run(recording, recording.raised)


def _count(failed: int, tried: int, total: int) -> str:
    if total == 1:
        return ""
    if tried < total:
        return (f"That is the smallest input that fails. Testing stopped after {tried} of the "
                f"{total} inputs, and {failed} of those failed.")
    if failed == 1:
        return f"1 of {total} inputs fails."
    return f"{failed} of {total} inputs fail. That is the smallest of them."


def _explain(bench: Workbench, file: str, case: _Case, run: _Run, count: str) -> Finding:
    command, typed = f"python {file}", case.typed.encode()
    yours, right = Transcript(run.recording, typed), Transcript(case.right, typed)
    opening = _opening(bench, case, count)
    comparison = compare(yours, right)
    crash = bench.failure(command, run.problem).findings[0] if run.problem else None
    printed = yours.output
    if crash and run.starved:
        crash = _starved(crash, case, run, bench.files[file])
        if not case.right.ran_dry:  # the last question is the fault, and not how it is worded
            printed = printed.removesuffix(yours.text.rpartition("\n")[2])
    cut_short = isinstance(run.problem, Stopped) and not run.starved
    if crash and (cut_short or not have_parted(printed, right.output)):
        so_far = yours.shown("Your run began:", 1) if cut_short else (
            yours.shown("Your run, up to there:"))
        line = comparison.lines[1] if comparison else None
        return replace(crash, details=(*crash.details, *opening, *(so_far if yours.text else []),
                                       *right.shown("Expected:", line)))
    assert comparison
    at = comparison.at_fault(yours)
    place = None if at is None else _printed_by(bench, file, case, yours.output, at)
    unread = 0 if crash else len(right.prompts) - len(yours.prompts)
    details = [
        *opening, *yours.shown("Your run:", comparison.lines[0]),
        *right.shown("Expected:", comparison.lines[1]), *comparison.details(),
        *([f"That part of yours was printed by {quote(place)}"] if place else []),
    ]
    topic = comparison.difference.topic or "Wrong output"
    if unread > 0:
        read = len(yours.prompts)
        details.append(f"Your program ended after reading {read} of the {len(lines_of(case.typed))}"
                       " typed lines." if read else "Your program ended without reading any input.")
    if unread > 0 and right.text.startswith(yours.text):
        topic = "Asks for too little input"
    if run.recording.errors.strip() and not crash:
        details.append("Your program also wrote this to standard error, which is not compared: "
                       + show(run.recording.errors.strip()))
    got = comparison.difference.got
    if got and got in lines_of(case.right.errors):
        details.append("That line belongs on standard error: print(..., file=sys.stderr).")
    finding = Finding(
        ran=command, happened="printed the wrong output" if yours.output else "printed nothing",
        places=(Place(place.file, place.line),) if place else (), details=tuple(details),
        hint=_slip(comparison, yours.output, place) if yours.output
        else _why_silent(bench.files[file]),
        topic=topic if yours.output else "Prints nothing",
    )
    return with_late_error(finding, crash) if crash else finding


def _opening(bench: Workbench, case: _Case, count: str) -> list[str]:
    """Say how to repeat the run."""
    lines = [f"{typing_in_words(case.typed)} {count}".strip()]
    if case.right.ran_dry and case.typed:
        lines.append("Then the typing ended. To end it yourself, press Ctrl-D, or on Windows "
                     "Ctrl-Z and Enter.")
    if all(any(map(_RANDOM.search, files.values()))
           for files in (bench.files, bench.assignment.solution)):
        lines.append("To get the same random numbers, begin your program with "
                     "`import random; random.seed(0)`.")
        if any(b"seed()" in source for source in bench.files.values()):
            lines.append("Take out `seed()` too. The grader ignores it.")
    return lines


def _starved(finding: Finding, case: _Case, run: _Run, source: bytes) -> Finding:
    hint = ("it calls input() more often than expected. Compare your questions with the expected "
            "ones, and check when each loop stops.")
    if case.right.ran_dry:
        hint = "stop reading when the typing ends. At that point, input() raises EOFError."
        if isinstance(run.problem, Stopped):
            return replace(finding, hint="the typing has ended, but a loop asks again and again. "
                           "Leave that loop when the typing ends.")
    elif isinstance(run.problem, Stopped) and _CATCH_ALL.search(source):
        hint += " An `except` that catches every error can also hide a mistake in your code."
    return replace(finding, happened="asked for more input than it was given", hint=hint,
                   topic="Asks for too much input")


def _slip(comparison: Comparison, output: str, place: Place | None) -> str:
    """Return a hint if the first wrong text gives its cause away."""
    wrong = output[comparison.position:]
    if place and "input(print(" in place.text:
        return "give the question straight to input(), with no print() inside it."
    if (comparison.difference.got, comparison.difference.topic) == ("None", "Extra line"):
        return ("None is what a function gives back if it returns nothing. If the function prints "
                "by itself, call it with no print() around it.")
    if found := re.match(r"<(?:built-in |bound )?(?:method|function) (\w{1,60})\b(?!\.)", wrong):
        return f"{found[1]} is printed without being called. Follow it with parentheses."
    if (found := re.match(r"\{[A-Za-z_][^{}\n]*\}", wrong)) and place and found[0] in place.text:
        return 'put f before the opening quote, as in f"{name}". Only then is a value filled in.'
    return ""


def _why_silent(source: bytes) -> str:
    """Return a hint for a program that ended without printing."""
    try:
        tree = tree_of(source)
    except (SyntaxError, RecursionError, MemoryError):  # there is less room here than in a worker
        return ""
    # A function's name does not count inside that function, or alone on a line.
    names = {node.id for top in tree.body for node in ast.walk(top)
             if isinstance(node, ast.Name) and node.id != getattr(top, "name", "")
             and not (isinstance(top, ast.Expr) and node is top.value)}
    unused = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)
              and node.name not in names and not node.decorator_list]
    if unused:
        name = "main" if "main" in unused else clip(unused[-1], 60)
        return (f"this file defines {name}, but never calls it. If your program is in that "
                f"function, end the file with {name}(), not indented.")
    if "print" in names:
        return "no print() was reached, or none had anything to print. Follow this run by hand."
    return "a program shows only what it passes to print()."


def _printed_by(bench: Workbench, file: str, case: _Case, output: str, at: int) -> Place | None:
    """Run once more, to find the student's line that prints the character `at` of the output."""
    with bench.student_worker() as bridge:
        again = _run(bridge, file, case.typed, len(output[:at].encode()))
    frames = [frame for frame in again.recording.frames if frame[0] in bench.files]
    stopped = isinstance(again.problem, Stopped) and not again.starved
    if stopped or again.recording.output != output or not frames:
        return None
    return bench.explainer.place(*frames[-1])
