"""Reads what an instructor passes to a check: inputs, and what students owe."""

import itertools
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...cases import codec
from ...cases.case import Case
from ...cases.step import step_of
from ...cases.task import ALL, Rules, Task
from ...feedback.differences import lines_of
from ...feedback.text import show
from ...model.errors import GraderFault

MOST_LISTED = 10_000
Errors = Iterable[str | type[BaseException]] | str | type[BaseException]
Subjects = bool | Iterable[str]


def is_strategy(inputs: object) -> bool:
    """Say whether the inputs are a Hypothesis strategy."""
    return type(inputs).__module__.startswith("hypothesis.")


def rules_from(
    task: Task, raises: Errors | Mapping[str, Errors], changes: Subjects, copies: Subjects,
    attributes: Iterable[str] | None, exact: bool, any_order: Subjects, may_change: Subjects,
    messages: Iterable[str], questions: Mapping[str, Iterable[str]],
) -> Rules:
    """Return the rules for a function or a class."""
    def subject(word: str) -> str:
        return _SUBJECTS.get(word, task.name.rpartition(".")[2] if word == "__init__" else word)

    def subjects(given: Subjects, what: str) -> tuple[str, ...]:
        return (ALL,) * given if isinstance(given, bool) else tuple(
            map(subject, words_in(given, what)))

    by_subject = raises if isinstance(raises, Mapping) else {ALL: raises}
    return Rules(
        {subject(word): words_in(errors, "raises") for word, errors in by_subject.items()},
        subjects(changes, "changes"), subjects(copies, "copies"),
        None if attributes is None else words_in(attributes, "attributes"), bool(exact),
        any_order=subjects(any_order, "any_order"), may_change=subjects(may_change, "may_change"),
        messages=words_in(messages, "messages"), questions=_questions(questions, subject),
    )


def _questions(
    given: Mapping[str, Iterable[str]], subject: Callable[[str], str]
) -> dict[str, tuple[str, ...]]:
    if not isinstance(given, Mapping):
        raise GraderFault('For a class, `questions` names methods: {"totals": ["list(result)"]}.')
    found = {subject(word): words_in(some, "questions") for word, some in given.items()}
    for line in sum(found.values(), ()):
        _require_a_step(line)
        if not re.search(r"\bresult\b", line):
            raise GraderFault(f"A question must use the name `result`, and {line!r} does not.")
    return found


# A step that uses a special method is known by what a student writes.
_SUBJECTS = {
    "__getitem__": "[]", "__setitem__": "[]", "__delitem__": "[]", "__len__": "len",
    "__contains__": "in", "__eq__": "==", "__lt__": "<", "__le__": "<=", "__gt__": ">",
    "__ge__": ">=", "__add__": "+", "__sub__": "-", "__mul__": "*", "__truediv__": "/",
    "__next__": "next", "__iter__": "list", "__floordiv__": "FloorDiv", "__mod__": "Mod",
    "__pow__": "Pow", "__matmul__": "MatMult",
}


def words_in(given: Any, what: str) -> tuple[str, ...]:
    """Return names from a list, or from one alone. A class stands for its name."""
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    words = tuple(one.__name__ if isinstance(one, type) else one for one in items)
    if not all(isinstance(word, str) for word in words):
        raise GraderFault(f"`{what}` must be a list of texts in quotes, and not {show(given)}.")
    return words


def cases_from(task: Task, inputs: object) -> list[Case]:
    """Return the instructor's own inputs as cases, each once."""
    if isinstance(inputs, str | Mapping) or not isinstance(inputs, Iterable):
        raise GraderFault(_NEEDS[task.kind])
    some = list(itertools.islice(inputs, MOST_LISTED + 1))
    if len(some) > MOST_LISTED:
        raise GraderFault(f"A check takes at most {MOST_LISTED:,} inputs.")
    read = _run if task.kind == "script" else _steps
    return list(dict.fromkeys(read(task, one) for one in some))


_NEEDS = {
    "function": "The inputs must be a list of tuples, or a Hypothesis strategy.",
    "class": 'The inputs must be a list of texts, each with a step on each line, such as '
             '["s = m.Stack()\\ns.push(1)\\ns.pop()"].',
    "script": 'check_script needs a list of texts, each what is typed in one run, such as '
              '["Ada\\n", "Grace\\n"]. For arguments or files, a run is a dictionary with "input", '
              '"args" and "files". For a program that reads nothing, give [""].',
}
_NEEDS["variable"] = _NEEDS["class"]


def _run(task: Task, given: Any) -> Case:
    run = dict(given) if isinstance(given, Mapping) else {"input": given}
    typed, args, files = run.pop("input", ""), run.pop("args", ()), run.pop("files", {})
    if run or not isinstance(args, list | tuple) or not isinstance(files, Mapping) or not all(
        isinstance(text, str) for text in (typed, *files, *files.values())
    ):
        raise GraderFault(_NEEDS["script"])
    if outside := [name for name in files if name.startswith("/") or ".." in name.split("/")]:
        raise GraderFault(f"The file {outside[0]!r} of a run must be inside the program's folder.")
    # As on a keyboard, each line ends with Enter.
    typed = "".join(f"{line}\n" for line in lines_of(typed.replace("\r\n", "\n")))
    return Case.of_program(task.file, typed, [str(one) for one in args], files)


def _steps(task: Task, given: Any) -> Case:
    if isinstance(given, str) and f"{task.module}." in given:
        return _typed_steps(task, given)
    if task.kind != "function":
        raise GraderFault(f"{_NEEDS['class']} {show(given)} does not use {task}.")
    if not isinstance(given, tuple):
        raise GraderFault(
            f"Each input must be a tuple of arguments, but one is {show(given)}. For one "
            f"argument, write ({show(given)},), or st.tuples(...) round a strategy.")
    try:
        return Case.of_call(task.module, task.name, given)
    except TypeError as error:
        raise GraderFault(
            f"An input holds a value of type {error}. A tuple takes plain values, such as numbers, "
            f'strings and lists. For an object, write the call as a text: "{task}(...)".') from None
    except (codec.TooBig, RecursionError):
        raise GraderFault("An input is larger than 1 MB, or nested more than 50 deep.") from None


def _typed_steps(task: Task, text: str) -> Case:
    lines = [line.strip() for line in textwrap.dedent(text).splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    imports = [line for line in lines if line.startswith(("import ", "from "))]
    steps = [line for line in lines if line not in imports]
    for line in steps:
        _require_a_step(line)
    return Case(tuple(steps), tuple(dict.fromkeys([f"import {task.module}", *imports])))


def _require_a_step(line: str) -> None:
    try:
        step_of(line)
    except (SyntaxError, ValueError):
        raise GraderFault(f"Each line of a case must be one whole Python statement, and "
                          f"{line!r} is not.") from None
