"""Measures how often feedback marks the faulty line, and how often it gives something to act on.

    python scripts/measure_lines.py ASSIGNMENT --right FOLDER [--wrong FOLDER] [--count 30]

Each .py file in a folder is one upload of the assignment's first file. A wrong upload's faulty line
is known if a right one differs from it in just that line. With no --wrong, the wrong uploads are
one-edit versions of those in --right that earn everything. They come from the mutator of
solution_benchmark.py, which shares nothing with diagnosis.
"""

import argparse
import difflib
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from solution_benchmark import compiles, edits

from autograder.assignments import find_assignment
from autograder.diagnosis.marking import BY_HAND
from autograder.grader import Grader
from autograder.model.upload import Upload
from autograder.source.file import Source, source_of


def programs(folder: Path) -> list[Source]:
    found = [source_of(path.name, path.read_bytes()) for path in sorted(folder.rglob("*.py"))]
    return [source for source in found if source.parses]


def code_lines(text: str) -> tuple[list[int], list[str]]:
    """Return the numbers and the texts of the lines that hold code, without inner spaces."""
    lines = {at: line[:len(line) - len(line.lstrip())] + "".join(line.split())
             for at, line in enumerate(text.splitlines(), 1)
             if line.strip() and not line.strip().startswith("#")}
    return list(lines), list(lines.values())


def faulty_lines(wrong: str, rights: list[list[str]]) -> set[int]:
    """Return each line in which alone some right program differs from this one."""
    numbers, lines = code_lines(wrong)
    found = set()
    for right in rights:
        if abs(len(right) - len(lines)) <= 1 and len(set(right) ^ set(lines)) <= 2:
            changes = [change for change in difflib.SequenceMatcher(None, lines, right, False)
                       .get_opcodes() if change[0] != "equal"]
            if len(changes) == 1 and changes[0][2] - changes[0][1] == 1:
                found.add(numbers[changes[0][1]])
    return found


def wrong_uploads(
    options: argparse.Namespace, earns_all: Callable[[Source], bool]
) -> Iterator[tuple[str, str, set[int]]]:
    """Yield a name, a text and its faulty lines, in an order that the seed fixes."""
    shuffled, rights = random.Random(options.seed), programs(options.right)
    if options.wrong:
        wrongs, known = programs(options.wrong), [code_lines(one.text)[1] for one in rights]
        for source in shuffled.sample(wrongs, len(wrongs)):
            if (lines := faulty_lines(source.text, known)) or not options.only_known:
                yield source.name, source.text, lines
        return
    versions = [(source, edit, text) for source in filter(earns_all, rights)
                for edit, text in edits(source.text)
                if not edit.endswith("deleted")]  # a line that is gone cannot be marked
    for source, edit, text in shuffled.sample(versions, len(versions)):
        if compiles(text):
            yield f"{source.name}: {edit}", text, {int(edit.partition(":")[0])}


def passes_at_home(handout: Path, file: str, text: str) -> bool:
    (handout / file).write_text(text, encoding="utf-8")
    return not subprocess.run([sys.executable, "check.py"], cwd=handout, input=b"",
                              capture_output=True).returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment")
    parser.add_argument("--right", type=Path, required=True)
    parser.add_argument("--wrong", type=Path)
    parser.add_argument("--count", type=int, default=30, help="of failing uploads")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only-known", action="store_true", help="skip those with no known line")
    parser.add_argument("--handout", type=Path, help="an unpacked handout, whose file is replaced")
    parser.add_argument("--show", choices=["missed", "all"], help="print the feedback")
    options = parser.parse_args()
    assignment = find_assignment(options.assignment)
    file, counts = assignment.settings.files.required[0], Counter[str]()
    with Grader(assignment) as grader:
        def earns_all(source: Source) -> bool:
            return grader.grade_upload(Upload({file: source.data})).has_full_marks

        for name, text, lines in wrong_uploads(options, earns_all):
            if counts["fail a case"] == options.count:
                break
            outcomes = grader.checker.grade(Upload({file: text.encode()})).outcomes
            failed = [one for one in outcomes if one.status == "failed" and one.check.weight
                      and (one.findings[0].ran or one.cases)]
            if not failed:
                continue
            first = failed[0].findings[0]
            quoted = [place.line for place in first.places if place.text][:1]
            is_right = bool(lines.intersection(quoted))
            counts.update({
                "fail a case": 1, "have a line marked": len(quoted),
                "have a line or a hint to act on": bool(quoted or first.hint not in ("", BY_HAND)),
                "have a known faulty line": bool(lines), "have it marked first": is_right,
            })
            if options.handout:
                counts["pass check.py"] += passes_at_home(options.handout, file, text)
            if options.show == "all" or options.show and not (is_right if lines else quoted):
                print(f"=== {name}; faulty: {sorted(lines)}\n{failed[0].message}\n")
    for what, count in counts.items():
        print(f"{count:4} {what}")


if __name__ == "__main__":
    main()
