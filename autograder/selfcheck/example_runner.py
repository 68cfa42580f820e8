"""The child process that runs doctest examples.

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
from pathlib import Path
from typing import Any

from ..style.source import clip
from .journal import Journal


def main(journal_path: str, seconds: str, *documents: str) -> None:
    journal = Journal(journal_path, float(seconds))
    journal.run(lambda: _run_documents(documents, journal))


def _run_documents(documents: tuple[str, ...], journal: Journal) -> None:
    for document in documents:
        path = Path(document)
        journal.start(f"Loading {path.name}")
        try:
            groups = _find_examples(path)
        except (Exception, SystemExit) as error:
            journal.fail_with(error)
            continue
        for group in groups:
            examples = [each for each in group.examples if not each.options.get(doctest.SKIP)]
            journal.write("total", sum(1 for example in examples if example.want))
            for example in examples:
                # After a failed set-up line, such as an import, the rest would only mislead.
                if not _try(example, group.globs, journal) and not example.want:
                    break


def _find_examples(path: Path) -> list[doctest.DocTest]:
    if path.suffix != ".py":
        text = path.read_text(encoding="utf-8-sig")
        return [doctest.DocTestParser().get_doctest(text, {}, path.name, None, 0)]
    if b">>>" not in path.read_bytes():  # Then do not import it: it might open a window.
        return []
    groups = doctest.DocTestFinder().find(importlib.import_module(path.stem))
    return sorted(groups, key=lambda group: group.lineno or 0)


def _try(example: doctest.Example, names: dict[str, Any], journal: Journal) -> bool:
    journal.start(_brief(example.source))
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output):
            value = _evaluate(example.source, names)
        problem = _compare(example, value, output.getvalue(), names)
    except (Exception, SystemExit) as error:
        if not _is_expected(error, example):
            journal.fail_with(error)
            return False
        problem = ""
    if problem:
        journal.fail(problem)
    elif example.want:
        journal.write("passed")
    return not problem


def _evaluate(source: str, names: dict[str, Any]) -> object:
    """Run an example, and return the value of the expression that it ends with, if it does."""
    tree = ast.parse(source, "<example>")
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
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


def _compare(example: doctest.Example, value: object, printed: str, names: dict[str, Any]) -> str:
    """Return what is wrong with an example's result, or "" if nothing is."""
    want = _brief(example.exc_msg or example.want) or "None"
    literal = _literal(example.want)
    if value is not None:
        shown = repr(value) + "\n"
        is_equal_number = type(value) in (int, float, bool) and value == literal
        if is_equal_number or any(_matches(example, example.want, got)
                                  for got in (shown, printed + shown)):
            return ""
        hint = "work this example out by hand, then follow your code line by line with its values."
        if isinstance(value, str) and isinstance(literal, int | float):
            hint = "the quotes mean that this is a string. Return the number itself."
        return f"returned {_brief(shown)}; expected {want}.\nHint: {hint}"
    if not example.want:
        return ""
    if literal is None or _is_meant_to_print(example.source, names):
        if _matches(example, example.want, printed):
            return ""
        if printed:
            return _first_difference(example.want, printed)
    if printed:
        return (f"printed {_brief(printed)} and returned None; expected it to return {want}.\n"
                "Hint: print only shows a value on the screen. Use return to give it to the "
                "caller.")
    return (f"returned None; expected {want}.\nHint: a function returns None when it ends "
            "without reaching a return. Check that every path through it has one.")


def _first_difference(want: str, printed: str) -> str:
    pairs = zip([*want.splitlines(), "(nothing)"], [*printed.splitlines(), "(nothing)"])
    number, (wanted, got) = next(
        ((number, pair) for number, pair in enumerate(pairs, 1) if pair[0] != pair[1]),
        (1, (repr(want), repr(printed))),
    )
    return (f"printed something else on line {number} of its output.\n  expected: {clip(wanted)}"
            f"\n  printed:  {clip(got)}\nHint: spaces, punctuation and line ends count too.")


def _literal(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return None


def _is_meant_to_print(source: str, names: dict[str, Any]) -> bool:
    """Tell whether the example itself prints, is a statement, or calls a `-> None` function."""
    if "print(" in source or not isinstance(ast.parse(source).body[-1], ast.Expr):
        return True
    call = re.match(r"[\w.]+(?=\()", source)
    annotations = getattr(eval(call[0], names), "__annotations__", {}) if call else {}
    return annotations.get("return", "") in (None, "None")


def _brief(text: str) -> str:
    return clip(text.strip().replace("\n", " "))
