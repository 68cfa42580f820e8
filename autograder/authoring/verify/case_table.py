"""`autograder cases`: every case of every ready-made check, with the solution's answer."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ...cases.binary_files import BINARY
from ...cases.observation import Effect, Observation
from ...cases.specification import Answer, Specification
from ...cases.values import unpacked, written
from ...feedback.text import clean
from ...grader import Grader
from ...model.errors import AssignmentError
from ...model.upload import Upload
from ...model.writing import write_files

_HEADER = ("check", "id", "case", "answer")
_WIDEST = 60  # a longer case pushes its answer to the right


def show_cases(grader: Grader, output: Path | None) -> None:
    """Print the table, or write it as CSV."""
    assignment = grader.assignment
    if not grader.script:
        grader.isolated.grade(Upload(assignment.solution))
    rows = [row for one in assignment.prepared.specifications.values() for row in _rows(one)]
    if not rows:
        raise AssignmentError(
            "No check has cases. Those come from check_function, check_class and check_script. "
            "If you use one of them, `autograder verify` says what is wrong.")
    if output:
        csv.writer(text := io.StringIO()).writerows(
            # A spreadsheet would take "-5" or "=" for a formula, and an id for a number.
            [_HEADER, *((check, f"id {case}", f" {steps}", f" {answer}")
                        for check, case, steps, answer in rows)])
        write_files({output: text.getvalue().encode("utf-8-sig")})
        print(f"Wrote {len(rows):,} cases to {output}")
    else:
        widths = [min(_WIDEST, max(len(row[at]) for row in (_HEADER, *rows))) for at in range(4)]
        for row in (_HEADER, *rows):
            print(clean("  ".join(map(str.ljust, row, widths)).rstrip()))
    print('\nTo drop a case, give its check strike=["ID"]. To add one, give it add=[...].')


def _rows(specification: Specification) -> Iterator[tuple[str, ...]]:
    for answer in specification.answers:
        yield specification.check, answer.case.id, answer.case.whole, _answer(answer)


def _answer(answer: Answer) -> str:
    if answer.odds:
        return f"by chance, such as {_run(answer.right)}"
    return "  OR  ".join(_run(one) for one in (answer.right, *answer.others))


def _run(run: Observation) -> str:
    """Return what each step did, and the objects at the end."""
    steps = [" and ".join(_effect(one)) or ("None" if len(run.effects) == 1 else "-")
             for one in run.effects]
    objects = [f"{name} is {written(unpacked(text))}" for name, text in run.last.objects.items()]
    return re.sub(r"\n\s*", " ", "; ".join([*steps, *objects]))  # as between an array's rows


def _effect(effect: Effect) -> Iterator[str]:
    if effect.raised:
        yield f"raises {effect.raised.kind}"
    elif effect.returned != "null":
        yield written(effect.value)
    if effect.printed:
        yield f"prints {effect.printed!r}"
    for _, now in effect.changed.values():
        yield f"leaves its argument as {written(unpacked(now))}"
    for name, text in effect.files.items():
        yield f"removes {name}" if text is None else (
            f"writes {text.removeprefix(BINARY)!r} to {name}")
    if effect.pictures is not None:
        yield "draws a picture"
