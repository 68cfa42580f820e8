"""Words one failing case: what was run, what came, and what was expected."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ..feedback import answers
from ..feedback.differences import first_difference, lines_of, typing_in_words
from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..feedback.text import clip
from ..feedback.topics import CALLS_INPUT, Topic
from . import clock, pictures
from .aliases import IS, KEEPS, TWICE
from .alike import Alike
from .binary_files import BINARY
from .case import ABSENT, Case
from .compare import MISSING, Habit, Mismatch
from .observation import Effect, Observation
from .printed import forgiving, reads_like, trimmed
from .program_wording import PRINTS_NOTHING, asks_too_much, program_finding
from .snapshot import TOO_LARGE
from .specification import Answer, Specification
from .step import argument_in_words, step_of
from .table_differences import table_difference
from .tables import Table
from .tallies import in_plain_words
from .task import WITH
from .transcript import Transcript, beside_each_other
from .values import Record, parts, shown, written

Explain = Callable[[str, Raised | Stopped], Finding]
_LONGEST_STEP = 1200
_FILE_LINES = 8
_LONG_TEXT = 50  # nobody counts so many characters
# By a step and what it should give.
_CAUSES = {
    r"^issubclass\(.* True$": Finding(
        hint="a class names its base class in parentheses, as in `class Cat(Pet):`.",
        topic=Topic("does_not_inherit", "Does not inherit")),
    r"^inspect\.isabstract\(.* True$": Finding(
        hint="an abstract class inherits from ABC, and marks a method with @abstractmethod.",
        topic=Topic("not_abstract", "A class is not abstract")),
    r"^isinstance\(\w+, float\) False$": Finding(
        hint="the task asks for an int. `/` always gives a float, and `//` keeps ints whole.",
        topic=Topic("float_for_int", "Returns a float in place of an int")),
    r"^\[name for name in vars\(": Finding(
        hint="the task asks for private attributes. Begin each one's name with _.",
        topic=Topic("public_attribute", "An attribute is not private")),
    r"^\w+ is None True$": Finding(hint="the task asks for no answer, so return no value.",
                                   topic=Topic("returns_a_value", "Returns a value")),
    r"\) a generator$": Finding(hint="a generator gives its items one by one, with `yield`.",
                                topic=Topic("no_generator", "Is no generator")),
}
_NO_EXIT = Topic("does_not_exit", "Does not end the program")
_ROWS_HINT = ("a change to one of them changes the other. `[row] * n`, or adding the same list "
              "again and again, repeats one list. Make a new list for each row.")


def finding_for(
    specification: Specification, answer: Answer, got: Observation, mismatch: Mismatch,
    explain: Explain, files: Mapping[str, bytes] | None = None,
) -> Finding:
    """Return the finding, with a hint only if the cause is general. `files` are the student's."""
    case, at = answer.case, mismatch.step
    wording = _Wording(specification, answer, got, mismatch)
    problem = None
    if mismatch.part == "stopped":
        problem = got.problem if got.stop else Stopped("garbled")
    elif mismatch.part == "raised":
        problem = mismatch.got
    crash = explain(wording.ran, problem) if problem else None
    if crash and isinstance(problem, Raised) and problem.kind == "FileNotFoundError" and any(
        name in problem.message for name in case.missing
    ):
        crash = replace(crash, hint="this file is missing on purpose. The task says what to do "
                        "then. Catch FileNotFoundError with try and except.",
                        topic=Topic("missing_file_not_handled", "Crashes on a missing file"))
    if case.program and (crash or mismatch.part == "printed"):
        finding = program_finding(specification.comparison, answer, got, crash, files or {})
    elif crash:
        if case.typed and crash.is_about(CALLS_INPUT):
            crash = asks_too_much(crash)
        finding = replace(crash, details=(*crash.details, *wording.instead()))
    else:
        finding = replace(wording.finding(), ran=wording.ran)
        if case.typed:
            finding = replace(finding, details=(typing_in_words(case.typed), *finding.details))
    more = [line for name, text in case.files for line in _file_shown(name, text)]
    more += [f"The last line of {name} had no newline at its end."
             for name, text in case.present.items() if "\n" in text and text[-1] != "\n"]
    more += [f"The long text in that call has {len(one):,} characters"
             + f", in {len(one.split()):,} words" * (len(one.split()) > 1) + "."
             for one in (case.arguments_at(at) if not case.program else ())
             if type(one) is str and len(one) >= _LONG_TEXT and "\n" not in one][:1]
    if case.now:
        more.append(f"The computer's clock was set to {clock.in_words(case.now)}.")
    if specification.comparison.same and mismatch.part in ("value", "printed", "argument") or (
        answer.others and mismatch.part in ("value", "printed", "argument", "attribute", "file")
    ):
        more.append("That is one right answer. The check may accept others too.")
    if mismatch.part == "printed":
        lines = [line.strip() for printed, _ in answer.right.effects[at].turns
                 for line in printed.split("\n")]
        more += [f"In place of {clip(line, 100)!r}, you may print one line in your own words."
                 for line in dict.fromkeys(lines)
                 if reads_like(line, specification.task.rules.any_words)]
    if (problem or not answer.odds) and any(effect.drew for effect in got.effects):
        more.append("Your code uses random, so it may do something else when you try it.")
    return replace(finding, message=_steps_shown(case, at), details=(*finding.details, *more))


def _steps_shown(case: Case, at: int) -> str:
    lines = case.lines(at + 1)
    if len(lines) == 1:
        return ""
    return "\n".join(["Paste these steps to see it:",
                      *(f"    {clip(line, _LONGEST_STEP)}" for line in [*case.imports, *lines])])


def _file_shown(name: str, text: str, verb: str = "held") -> list[str]:
    if text == ABSENT:
        return [f"There was no file {name}."]
    lines = lines_of(text.removeprefix(BINARY))
    return [f"The file {name} {verb}{':' if lines else ' nothing.'}",
            *(f"    {clip(line, 100)}" for line in lines[:_FILE_LINES]),
            *(["    ..."] if lines[_FILE_LINES:] else [])]


class _Wording:
    """One method for each part that can be wrong."""

    def __init__(
        self, specification: Specification, answer: Answer, got: Observation, mismatch: Mismatch
    ) -> None:
        case, at = answer.case, mismatch.step
        self._case, self._comparison, self._mismatch = case, specification.comparison, mismatch
        self._answer = answer
        self._got, self._right = (one.effects[at] if at < len(one.effects) else Effect()
                                  for one in (got, answer.right))
        self._habit = self._comparison.habits.get(case.about(at), Habit())
        self._alike = Alike(self._habit.scale, self._comparison.rules.attributes)
        self.ran = case.steps[at]
        if len(self.ran) > _LONGEST_STEP:
            self.ran = f"On an input that is too long to show, {specification.task}"
        elif self._right.listed and (self._got.listed or got.stop):
            self.ran = f"list({self.ran})"

    def instead(self) -> tuple[str, ...]:
        """Say what should have come in place of an error. Its message may end in any way."""
        right, about = self._right, self._case.about(self._mismatch.step)
        typing = (typing_in_words(self._case.typed),) if self._case.typed else ()
        if owed := self._comparison.rules.owes(about, right):
            return (*typing, f"Expected it to raise {owed}.")
        return (*typing, *[f"Expected {shown(right.value)}."] * (
            self._has_an_answer and not self._answer.odds))

    def finding(self) -> Finding:
        """Word a mismatch that is no error."""
        word: Callable[[Any, Any], Finding] = getattr(
            self, f"_{self._mismatch.part.replace(' ', '_')}")
        return word(self._mismatch.got, self._mismatch.expected)

    @property
    def _has_an_answer(self) -> bool:
        """Whether the step returns something other than an object that the case names."""
        return self._habit.returns and self._right.returned not in self._right.objects.values()

    @property
    def _which(self) -> str:
        keys = step_of(self._case.steps[self._mismatch.step]).keys
        return argument_in_words(self._mismatch.where, len(keys))

    def _value(self, got: Any, expected: Any) -> Finding:
        try:
            cause = answers.diagnose("", got, expected, printed=self._got.printed)
        except (ValueError, RecursionError):  # a number with thousands of digits
            cause = Finding()
        # Where the solution too gives None or that type at times, it is simply a wrong answer.
        is_usual = answers.kind_of(got) in self._habit.kinds
        type_is_open = got is not None and (self._comparison.same or self._right.listed)
        type_is_open = type_is_open or TOO_LARGE in self._got.returned
        if (is_usual or type_is_open) and not cause.is_about(answers.PRINTS):
            cause = Finding()
        asked = f"{self.ran} {shown(expected)}"
        known = next((one for pattern, one in _CAUSES.items() if re.search(pattern, asked)), None)
        if "(" not in self.ran:  # an attribute, a variable or an operator
            return replace(known or Finding(), happened=f"is {shown(got)}",
                           expected=shown(expected), details=self._where(got, expected))
        return replace(known or cause, got=shown(got), expected=shown(expected),
                       details=self._where(got, expected))

    def _not_raised(self, got: Any, expected: str) -> Finding:
        what = "raised no error" if got is None or isinstance(got, Record) else (
            f"returned {shown(got)}")
        printed = " Printing a message is not enough." if self._got.printed.strip() else ""
        if expected == "SystemExit":
            return Finding(happened=what.replace("raised no error", "returned"), topic=_NO_EXIT,
                           expected="it to end the program",
                           hint="test for this case, and call sys.exit().")
        if self._case.about(self._mismatch.step) == WITH:
            return Finding(happened=what, expected=f"the {expected} to come out of the `with`",
                           hint="an __exit__ that returns a true value hides the error.",
                           topic=Topic("hides_an_error", "__exit__ hides an error"))
        is_set = expected == "AttributeError" and re.match(r"\w+\.\w+ = ", self.ran)
        named = "an error" if expected == "Exception" else expected
        return Finding(happened=what, expected=f"it to raise {named}",
                       hint="this attribute must be read-only. A @property with no setter is."
                       if is_set else
                       f"test for this case, and write `raise {expected}(...)`.{printed}",
                       topic=Topic(f"does_not_raise:{expected}", f"Does not raise {expected}"))

    def _printed(self, _: str, __: str) -> Finding:
        exact = self._comparison.rules.exact
        turns = forgiving(self._got.turns, self._comparison.turns(
            self._case.about(self._mismatch.step), self._got, self._right
        ), exact, self._comparison.rounded)
        got, expected = self._got.printed, "".join(printed for printed, _ in turns)
        if not exact:
            got, expected = trimmed(got), trimmed(expected)
        nothing = "only white space" if self._got.printed else "nothing"
        finding = Finding(happened=f"printed {shown(got) if got else nothing}",
                          expected=shown(expected) if expected else "nothing")
        value = self._got.value
        if not got:
            if expected == (trimmed(value) if isinstance(value, str) else written(value)):
                return replace(finding, hint="your function returns that, but it must print it.",
                               topic=Topic("returns_output",
                                           "Returns the answer instead of printing it"))
            return finding if self._got.printed else replace(finding, topic=PRINTS_NOTHING)
        end = "" if exact else "\n"
        difference = first_difference(got + end, expected + end)
        if not difference or not expected:
            return finding
        several = "\n" in got + expected
        details = difference.details() if several else tuple(filter(None, [difference.words]))
        return replace(finding, details=details, topic=difference.topic)

    def _exit(self, _: str, message: str) -> Finding:
        return Finding(happened="ended as if all were well",
                       expected=f"it to stop with the message {shown(message)}",
                       hint="sys.exit() takes such a message, and ends the program with it.",
                       topic=_NO_EXIT)

    def _message(self, got: str, expected: str) -> Finding:
        return Finding(happened=f"raised the right error, but with the message {shown(got)}",
                       expected=shown(expected),
                       hint="the task gives the message. Copy it letter for letter.",
                       topic=Topic("wrong_message", "An error has the wrong message"))

    def _status(self, got: int, expected: int) -> Finding:
        return Finding(happened=f"ended with the exit status {got}", expected=str(expected),
                       hint=f"sys.exit({expected}) ends a program with that status.",
                       topic=Topic("wrong_status", "Wrong exit status"))

    def _stderr(self, got: str, expected: str) -> Finding:
        return Finding(happened=f"wrote {shown(got) if got else 'nothing'} to standard error",
                       expected=shown(expected) if expected else "nothing",
                       hint="print(..., file=sys.stderr) writes there." * (not got),
                       topic=Topic("wrong_stderr", "Wrong text on standard error"))

    def _argument(self, got: Any, expected: Any) -> Finding:
        finding = Finding(happened=f"left its {self._which} as {shown(got)}",
                          expected=shown(expected), details=self._where(got, expected))
        if self._mismatch.where in self._got.changed:
            return finding
        if self._alike(self._got.value, expected):
            return replace(
                finding, hint="your function returns the right value, but it must change the "
                f"caller's own {self._which}.", topic=Topic(
                    "returns_new_value", "Returns a new value instead of changing the argument"))
        return replace(finding, topic=Topic("leaves_argument", "Does not change its argument"))

    def _changed(self, got: Any, _: Any) -> Finding:
        return Finding(happened=f"changed its {self._which} to {shown(got)}",
                       hint=answers.CHANGES_HINT, topic=answers.CHANGES)

    def _attribute(self, got: Any, expected: Any) -> Finding:
        where = self._mismatch.where
        name = where.rpartition(".")[2]
        if got is MISSING:
            return Finding(
                happened=f"left {where.partition('.')[0]} with no attribute {name}",
                expected=f"{where} to be {shown(expected)}",
                hint=f"the task asks for an attribute with just this name. Set it as self.{name}.",
                topic=Topic(f"no_attribute:{name}", f"No attribute {name}"))
        return Finding(happened=f"left {where} as {shown(got)}", expected=shown(expected),
                       details=self._where(got, expected),
                       topic=Topic(f"wrong_attribute:{name}", f"Wrong value of {name}"))

    def _shared(self, how: str, _: None) -> Finding:
        where = self._mismatch.where
        whose = where if where in self._got.objects else f"its {self._which}" if where else ""
        if how == TWICE:
            what = f"left {whose} with" if whose else f"returned {shown(self._got.value)}, with"
            return Finding(happened=f"{what} the very same list in two places", hint=_ROWS_HINT,
                           topic=Topic("rows_are_one_list", "Rows that are one list"))
        kind = "dictionary" if isinstance(self._got.value, dict) and how == IS else "list"
        sharer = "the object" if how == KEEPS else "the result"
        return Finding(
            happened=f"made no copy: {sharer} shares a {kind} with {whose}",
            hint="a later change to one would change the other. `=` does not copy. Build a new "
                 "one, and copy each list inside it too.", topic=Topic("no_copy", "Makes no copy"))

    def _file(self, got: str | None, expected: str | None) -> Finding:
        name = self._mismatch.where
        topic = Topic("wrong_file", "Writes the wrong file")
        if expected is None:
            return Finding(happened=f"did not remove the file {name}", topic=topic)
        if name not in self._got.files and name in self._case.present:
            return Finding(happened=f"did not change the file {name}", topic=topic,
                           details=tuple(_file_shown(name, expected, "should then hold")))
        if name not in self._got.files:
            others = [one for one, text in self._got.files.items()
                      if text is not None and one not in self._right.files]
            return Finding(happened=f"did not write the file {name}",
                           details=tuple(f"It wrote {clip(one, 80)}." for one in others[:1]),
                           topic=Topic("no_file", "Does not write its file"))
        if got is None or expected == BINARY:
            return Finding(happened=f"removed or spoiled the file {name}", topic=topic)
        if expected.startswith(BINARY):
            return Finding(happened=f"left the wrong data in {name}", topic=topic, details=(
                *_file_shown(name, got, "then held") * (got != BINARY),
                *_file_shown(name, expected, "should hold")))
        got, expected = got.replace("\r\n", "\n"), expected.replace("\r\n", "\n")
        [(right, _)] = forgiving([(got, "")], [(expected, "")], self._comparison.rules.exact,
                                 self._comparison.rounded)
        difference = first_difference(got, right)
        return Finding(happened=f"left the wrong text in the file {name}", topic=topic,
                       details=difference.details() if difference else ())

    def _picture(self, got: Any, expected: Any) -> Finding:
        difference = pictures.difference(got, expected)
        assert difference
        return Finding(happened="made the wrong picture", details=(difference.text,),
                       topic=difference.topic)

    def _chance(self, got: float, expected: float) -> Finding:
        said, yours, right = in_plain_words(self._mismatch.where), self._got, self._right
        example = []
        if self._has_an_answer:
            one, other = shown(yours.value), shown(right.value)
            example = [f"One of them returned {one}."
                       + f" One right run returned {other}." * (one != other)]
        if right.printed.strip() and self._comparison.rules.printed:
            example += beside_each_other(Transcript(yours.turns), Transcript(right.turns))
        return Finding(
            happened=self._draws,
            details=(f"In {_share(got)} of those runs, {said}.",
                     f"With right code, that happens in {_share(expected)} of them.", *example),
            hint="first see whether that outcome is itself right. You may draw in any way, but "
                 "each outcome must come about as often as the task says.",
            topic=Topic("wrong_chances", "Wrong chances"))

    def _always(self, got: float, expected: float) -> Finding:
        return replace(self._chance(got, expected), topic=Topic(
            "wrong_for_every_draw", "Wrong whatever is drawn"
        ), hint="this comes out wrong in every run, whatever is drawn. Look at the code that works "
                "it out. The parts that come by chance may differ from ours.")

    def _misfit(self, got: str, expected: str) -> Finding:
        return Finding(
            happened=self._draws,
            details=(f"In one of those runs {self._mismatch.where}.", f"Then {got}.",
                     f"After the same in a right run, {expected}."),
            hint="what your code does next does not fit what it drew. See how it uses the draw, "
                 "and that it does not draw again.",
            topic=Topic("does_not_fit_the_draw", "Does not fit what was drawn"))

    @property
    def _draws(self) -> str:
        assert self._answer.odds
        return f"was run {self._answer.odds.draws:,} times"

    def _where(self, got: Any, expected: Any) -> tuple[str, ...]:
        """Point to the first difference between values that are too long to compare by eye."""
        for yours, wanted in zip(parts(got), parts(expected)):
            if isinstance(wanted, Table) and (said := table_difference(yours, wanted, self._alike)):
                return (said,)
        if type(got) is not type(expected) or len(written(expected)) < 80:
            return ()
        places: Any = ()
        if isinstance(got, dict):
            places = [key for key in expected if key in got]
        elif isinstance(got, list | tuple | str):
            places = range(min(len(got), len(expected)))
        for at in places:
            if not self._alike(got[at], expected[at]):
                return (f"At [{shown(at)}], yours has {shown(got[at])} and the expected answer "
                        f"has {shown(expected[at])}.",)
        if isinstance(got, list | tuple | str | dict | set) and len(got) != len(expected):
            return (f"Yours has length {len(got):,}, and the expected answer {len(expected):,}.",)
        return ()


def _share(share: float) -> str:
    return {0.0: "none", 1.0: "all"}.get(share) or f"about {share:.{int(not 0.1 < share < 0.9)}%}"
