"""Words a run of a script that printed the wrong thing or crashed, as a terminal shows it."""

import ast
import re
from collections.abc import Mapping
from dataclasses import replace

from ..feedback.differences import EXTRA_LINE, lines_of, typing_in_words
from ..feedback.finding import Finding, Place
from ..feedback.problems import Raised
from ..feedback.render import facts
from ..feedback.text import clip, show
from ..feedback.topics import Topic
from ..source.file import Source, source_of
from .compare import Comparison
from .observation import Effect, Observation
from .printed import forgiving
from .specification import Answer
from .transcript import Parting, Transcript, parting

PRINTS_NOTHING = Topic("prints_nothing", "Prints nothing")
_WRONG_OUTPUT = Topic("wrong_output", "Wrong output")
_TOO_LITTLE = Topic("asks_too_little", "Asks for too little input")
_TOO_MUCH = Topic("asks_too_much", "Asks for too much input")
_CATCH_ALL = re.compile(r"(?m)^\s*except\s*(:|(Base)?Exception\b)")


def program_finding(
    comparison: Comparison, answer: Answer, got: Observation, crash: Finding | None,
    files: Mapping[str, bytes],
) -> Finding:
    """Return the finding for a run. `crash` words its error or its stop, if it had one."""
    case, run, wanted = answer.case, got.last, answer.right.last
    source = source_of(case.program[0], files.get(case.program[0], b""))
    yours = Transcript(run.turns)
    right = Transcript(forgiving(run.turns, comparison.turns(case.about(0), run, wanted),
                                 comparison.rules.exact, comparison.rounded))
    opening = [typing_in_words(case.typed)]
    if wanted.ran_dry and case.typed and not answer.odds:
        opening.append("Then the typing ended. To end it yourself, press Ctrl-D, or on Windows "
                       "Ctrl-Z and Enter.")
    parted, printed = parting(yours, right), yours.output
    starved = run.ran_dry and (got.stop.cause == "asking" if got.stop else
                               isinstance(run.raised, Raised) and run.raised.kind == "EOFError")
    if crash and starved:
        crash = _starved(crash, wanted, bool(got.stop), source)
        if not wanted.ran_dry:  # the last question is the fault, and not how it is worded
            printed = printed.removesuffix(yours.text.rpartition("\n")[2])
    cut_short = got.stop and not starved
    have_parted = not (printed.startswith(right.output) or right.output.startswith(printed))
    if crash and (cut_short or not have_parted or answer.odds):
        so_far = yours.shown("Your run began:", 1) if cut_short else (
            yours.shown("Your run, up to there:"))
        line = parted.lines[1] if parted else None
        expected = [] if answer.odds else right.shown("Expected:", line)
        return replace(crash, details=(*crash.details, *opening, *(so_far if yours.text else []),
                                       *expected))
    assert parted
    place = _printed_by(run, parted.at_fault(yours), files)
    details = [
        *opening, *yours.shown("Your run:", parted.lines[0]),
        *right.shown("Expected:", parted.lines[1]), *parted.details(),
    ]
    if place:
        where = place.where or f"{place.file}, line {place.line}"
        details.append(f"That part of yours was printed by {where}.")
    topic = parted.difference.topic or _WRONG_OUTPUT
    if not crash and (read := len(yours.prompts)) < len(right.prompts):
        details.append(f"Your program ended after reading {read} of the {len(lines_of(case.typed))}"
                       " typed lines." if read else "Your program ended without reading any input.")
        topic = _TOO_LITTLE if right.text.startswith(yours.text) else topic
    if run.errors.strip() and not crash:
        details.append("Your program also wrote this to standard error, which is not compared: "
                       + show(run.errors.strip()))
    if parted.difference.got and parted.difference.got in lines_of(wanted.errors):
        details.append("That line belongs on standard error: print(..., file=sys.stderr).")
    hint = _slip(parted, yours.output, place) if yours.output else _why_silent(source)
    if crash:  # its own hint may point away from the cause
        details += facts(replace(crash, ran="After that, your program"))
        hint = "fix the line that differs first. The error may only be a result of it."
    return Finding(
        ran=case.steps[0], happened=f"printed {'the wrong output' if yours.output else 'nothing'}",
        places=(replace(place, text=""),) if place else (), details=tuple(details), hint=hint,
        topic=topic if yours.output else PRINTS_NOTHING,
    )


def _printed_by(run: Effect, at: int | None, files: Mapping[str, bytes]) -> Place | None:
    """Return the student's line that printed the character `at` of the output."""
    if at is None:
        return None
    position = len(run.printed[:at].encode(errors="replace"))
    before = [frame for start, frame in run.printed_by if start <= position]
    for file, line, function in before[-1:]:
        if file in files:
            return source_of(file, files[file]).place(line, function)
    return None


def asks_too_much(crash: Finding) -> Finding:
    """Reword the error that comes when a case's typing has run out."""
    return replace(crash, happened="asked for more input than it was given", topic=_TOO_MUCH,
                   hint="it calls input() more often than expected. Compare your questions with "
                        "the expected ones, and check when each loop stops.")


def _starved(crash: Finding, wanted: Effect, kept_asking: bool, source: Source) -> Finding:
    if wanted.ran_dry and kept_asking:
        return replace(crash, hint="the typing has ended, but a loop asks again and again. "
                       "Leave that loop when the typing ends.")
    finding = asks_too_much(crash)
    if wanted.ran_dry:
        return replace(finding, hint="stop reading when the typing ends. At that point, input() "
                                     "raises EOFError.")
    if kept_asking and _CATCH_ALL.search(source.text):
        return replace(finding, hint=f"{finding.hint} An `except` that catches every error can "
                                     "also hide a mistake in your code.")
    return finding


def _slip(parted: Parting, output: str, place: Place | None) -> str:
    """Return a hint if the first wrong text gives its cause away."""
    wrong = output[parted.position:]
    if place and "input(print(" in place.text:
        return "give the question straight to input(), with no print() inside it."
    if parted.difference.got == "None" and parted.difference.topic is EXTRA_LINE:
        return ("None is what a function gives back if it returns nothing. If the function prints "
                "by itself, call it with no print() around it.")
    if found := re.match(r"<(?:built-in |bound )?(?:method|function) (\w{1,60})\b(?!\.)", wrong):
        return f"{found[1]} is printed without being called. Follow it with parentheses."
    if (found := re.match(r"\{[A-Za-z_][^{}\n]*\}", wrong)) and place and found[0] in place.text:
        return 'put f before the opening quote, as in f"{name}". Only then is a value filled in.'
    return ""


def _why_silent(source: Source) -> str:
    """Return a hint for a program that ended without printing."""
    if not source.parses:
        return ""
    # A function's name does not count inside that function, or alone on a line.
    names = {node.id for top in source.tree.body for node in ast.walk(top)
             if isinstance(node, ast.Name) and node.id != getattr(top, "name", "")
             and not (isinstance(top, ast.Expr) and node is top.value)}
    unused = {node.name: node.args for node in source.tree.body if isinstance(node, ast.FunctionDef)
              and node.name not in names and not node.decorator_list}
    if unused:
        chosen = "main" if "main" in unused else [*unused][-1]
        name, given = clip(chosen, 60), unused[chosen]
        return f"this file defines {name}, but never calls it. " + (
            "The program must get the values for its parameters, and then call it with them."
            if len(given.args) > len(given.defaults) else
            f"If your program is in that function, end the file with {name}(), not indented.")
    if "print" in names:
        return "no print() was reached, or none had anything to print. Follow this run by hand."
    return "a program shows only what it passes to print()."
