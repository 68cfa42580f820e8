"""Runs the `>>>` examples of README.md and of docstrings.

doctest's own runner cannot tell a printed 20 from a returned one, and fails a right answer
that comes with a debugging print. The grader does the opposite in both cases, and so must this.
"""

import ast
import contextlib
import doctest
import importlib
import io
import re
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..cases.alike import Alike
from ..feedback.answers import diagnose
from ..feedback.differences import first_difference
from ..feedback.finding import Finding
from ..feedback.text import one_line, show
from ..source.file import module_name
from .changed_arguments import ArgumentWatch
from .journal import Journal

_NOT_LITERAL = object()
_TEXT_MAY_FOLLOW = doctest.register_optionflag("TEXT_MAY_FOLLOW")
_BY_HAND = "work this example out by hand, then follow your code line by line with its values."


def run_documents(journal: Journal) -> None:
    watch = ArgumentWatch()
    for name in journal.job.documents:
        journal.start(f"Loading {name}")
        try:
            groups = _find_examples(name, journal)
        except (Exception, SystemExit) as error:
            journal.fail_with(error)
            continue
        for group in groups:
            examples = [each for each in group.examples if not each.options.get(doctest.SKIP)]
            journal.write("total", sum(1 for example in examples if example.want))
            for example in examples:
                # After a failed set-up line, such as an import, the rest would only mislead.
                if not _try(example, group.globs, journal, watch) and not example.want:
                    break
    journal.write("changes", watch.changes)


class _DocstringParser(doctest.DocTestParser):
    """Puts up with a docstring that was written only to be read."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def get_examples(self, string: str, name: str = "") -> list[doctest.Example]:
        try:
            examples = super().get_examples(string, name)
        except ValueError:
            self._journal.note(Finding(
                f"The examples in the docstring of {one_line(name)} were not run.",
                hint="put a space after each >>>. Begin each answer right below the first >."))
            return []
        for example in examples:
            example.options[_TEXT_MAY_FOLLOW] = True
        return examples


def _find_examples(name: str, journal: Journal) -> list[doctest.DocTest]:
    path = Path(name)
    if path.suffix != ".py":
        text = path.read_text(encoding="utf-8-sig")
        return [doctest.DocTestParser().get_doctest(text, {}, path.name, None, 0)]
    if b">>>" not in path.read_bytes():  # Then do not import it: it might open a window.
        return []
    module = importlib.import_module(module_name(name))
    # An example may begin with the module's name, as those in README.md do.
    names = {module.__name__: module, **vars(module)}
    groups = doctest.DocTestFinder(parser=_DocstringParser(journal)).find(module, globs=names)
    return sorted(groups, key=lambda group: group.lineno or 0)


def _try(
    example: doctest.Example, names: dict[str, Any], journal: Journal, watch: ArgumentWatch
) -> bool:
    journal.start(_brief(example.source.partition("# doctest:")[0]))
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output):
            value = _evaluate(watch.rewritten(example.source, names), names)
        problem = _compare(example, value, output.getvalue(), names)
    except (Exception, SystemExit) as error:
        if not _is_expected(error, example):
            journal.fail_with(error)
            return False
        problem = None
    if problem := problem or watch.complaint(journal.job.keep_arguments):
        journal.fail(problem)
    elif example.want:
        journal.write("passed")
    return not problem


def _evaluate(tree: ast.Module, names: dict[str, Any]) -> object:
    """Run an example, and return the value of the expression that it ends with, if it does."""
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<example>", "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<example>", "eval"), names)
    return None


def _matches(example: doctest.Example, want: str, got: str) -> bool:
    flags = sum(flag for flag, is_on in example.options.items() if is_on)
    return doctest.OutputChecker().check_output(want, got, flags)


def _is_expected(error: BaseException, example: doctest.Example) -> bool:
    if example.exc_msg is None:
        return False
    if example.options.get(doctest.IGNORE_EXCEPTION_DETAIL):
        return example.exc_msg.split(":")[0].split(".")[-1].strip() == type(error).__name__
    return _matches(example, example.exc_msg, traceback.format_exception_only(error)[-1])


def _compare(
    example: doctest.Example, value: object, printed: str, names: dict[str, Any]
) -> Finding | None:
    """Return what is wrong with an example's result, if anything is."""
    want = _brief(example.exc_msg or example.want) or "None"
    literal = _literal(example.want)
    if literal is _NOT_LITERAL and value is not None and example.options.get(_TEXT_MAY_FOLLOW):
        literal = _literal(example.want.partition("\n")[0])
    if example.exc_msg:
        return Finding(got=show(value), expected=f"it to raise {want}", hint=_BY_HAND)
    if literal is not _NOT_LITERAL and Alike()(value, literal):
        return None
    if value is not None:
        shown = repr(value) + "\n"
        if any(_matches(example, example.want, got) for got in (shown, printed + shown)):
            return None
    elif not example.want:
        return None
    elif literal is _NOT_LITERAL or _is_meant_to_print(example, names):
        if printed or _matches(example, example.want, printed):
            return _compare_printing(example, printed)
    if example.source.strip().isidentifier():  # A variable returns nothing.
        return Finding(happened=f"is now {show(value)}", expected=want,
                       hint="look at what the calls above it in the example do with this value.")
    is_known = literal is not _NOT_LITERAL
    finding = diagnose("", value, literal, printed=printed) if is_known else Finding()
    return replace(finding, got=show(value), expected=want, hint=finding.hint or _BY_HAND)


def _compare_printing(example: doctest.Example, printed: str) -> Finding | None:
    if _matches(example, example.want, printed):
        return None
    if printed and (difference := first_difference(printed, example.want)):
        return Finding(happened="printed something else", details=tuple(difference.details()))
    return Finding(happened="printed nothing", expected=f"it to print {_brief(example.want)}",
                   hint="this function must show its answer with print.")


def _literal(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return _NOT_LITERAL


def _is_meant_to_print(example: doctest.Example, names: dict[str, Any]) -> bool:
    """Tell whether the example itself prints, is a statement, or calls a `-> None` function."""
    source = example.source
    if "print(" in source or not isinstance(ast.parse(source).body[-1], ast.Expr):
        return True
    call = re.match(r"[\w.]+(?=\()", source)
    annotations = getattr(eval(call[0], names), "__annotations__", {}) if call else {}
    return annotations.get("return", "") in (None, "None")


def _brief(text: str) -> str:
    return one_line(text.strip().replace("\n", " "))
