"""Measures assignments that `new` makes from a solution alone, on programs that others wrote.

Each subfolder of FOLDER is a task:

    solution/NAME.py     the solution, and beside it any files that it reads or imports
    right/*.py           programs that should earn everything
    wrong/*.py           programs that should not
    unread/*.py          programs with no label; those that lose points are listed, to be read
    equivalent.txt       edits, as this script names them, that change nothing that is owed

The wrong versions come from this script's own mutator. It edits tokens, and shares nothing with
the one that steers the search. It leaves out lines that only try the functions out. A task needs
an edit if `new` asks for one, or if `build` fails.
"""

import argparse
import ast
import io
import json
import keyword
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tokenize
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

SWAPS = {
    "<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!=", "!=": "==", "+": "-",
    "-": "+", "*": "+ /", "/": "// *", "//": "/ *", "%": "//", "+=": "= -=", "-=": "= +=",
    "*=": "= +=", "and": "or", "or": "and", "True": "False", "False": "True", "not": "",
    "break": "continue", "continue": "break", "min": "max", "max": "min", "elif": "if",
    "while": "if", "return": "", "sorted": "list", "lower": "upper", "any": "all", "all": "any",
}
FUNCTION = '''def fee_{0}(days: int, prices: list[int]) -> int:
    """Return what is owed."""
    total = sum(price for price in prices if price > {0})
    return total + 5 * (days - 14) if days > 14 else total
'''


def autograder(*arguments: object) -> tuple[subprocess.CompletedProcess[str], float, float]:
    """Run a command. Return it with its seconds on the clock, and those of the processor."""
    start, used = time.monotonic(), sum(os.times()[2:4])
    done = subprocess.run([sys.executable, "-m", "autograder", *map(str, arguments)],
                          capture_output=True, text=True, stdin=subprocess.DEVNULL)
    return done, time.monotonic() - start, sum(os.times()[2:4]) - used


def built(solution: Path, work: Path) -> tuple[str, float, float]:
    """Make work/lab and its zips. Return what `new` asks or what fails, and the seconds."""
    runs = [autograder("new", work / "lab", "--from", solution),
            autograder("build", "--assignment", work / "lab", "--output", work / "zips")]
    asked = runs[0][0].stdout.partition("Left to fill in:\n")[2].partition("\n\n")[0]
    error = asked or next((done.stderr for done, _, _ in runs if done.returncode), "")
    return error, sum(run[1] for run in runs), sum(run[2] for run in runs)


def edits(text: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each version that differs by one token or one line."""
    lines = text.splitlines(keepends=True)
    end = next((at for at, line in enumerate(lines) if line.startswith("if __name__")), len(lines))
    tokens = [one for one in tokenize.generate_tokens(io.StringIO(text).readline)
              if one.start[0] <= end and one.line.split()[:1] not in (
                  ["def"], ["class"], ["import"], ["from"], ["raise"])]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:]):
        row, column = token.start
        others = SWAPS[token.string].split(" ") if token.string in SWAPS else []
        if token.type == tokenize.NUMBER and token.string.replace(".", "").isdigit():
            number = float(token.string) if "." in token.string else int(token.string)
            others = [str(number + 1), str(number - 1)]
        elif token.type == tokenize.NAME and not others and after.string not in ("(", "=", "."):
            # Another name in the same role nearby, as a hurried student would write.
            others = sorted({
                one.string for first, one, last in zip(tokens, tokens[1:], tokens[2:])
                if one.type == tokenize.NAME and abs(one.start[0] - row) <= 1
                and not keyword.iskeyword(one.string) and last.string not in ("(", ".")
                and (first.string == ".") == (before.string == ".")
            } - {token.string})[:not keyword.iskeyword(token.string)]
        for other in others:
            line = lines[row - 1][:column] + other + lines[row - 1][token.end[1]:]
            yield (f"{row}:{column} {token.string} -> {other}".strip(),
                   "".join([*lines[:row - 1], line, *lines[row:]]))
    for row in sorted({one.start[0] for one in tokens if one.type == tokenize.NAME}):
        indent = lines[row - 1][:-len(lines[row - 1].lstrip())]
        yield f"{row} deleted", "".join([*lines[:row - 1], f"{indent}pass\n", *lines[row:]])


def row_of(edit: str) -> int:
    """Return the line that an edit's name begins with."""
    return int(edit.replace(":", " ").split()[0])


def trials(text: str) -> set[int]:
    """Return the lines that no function or class uses. They only try the others out."""
    tops = ast.parse(text).body
    last = {top.name: top for top in tops if isinstance(top, ast.FunctionDef | ast.ClassDef)}
    kept = [top for name, top in last.items() if name != "main"]
    names = [one for top in kept for one in ast.walk(top) if isinstance(one, ast.Name | ast.arg)]
    used = {one.id for one in names if isinstance(one, ast.Name)} - {
        getattr(one, "id", getattr(one, "arg", "")) for one in names
        if not isinstance(getattr(one, "ctx", None), ast.Load)}
    return {row for top in tops if top not in kept and not any(
        isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store) and one.id in used
        for one in ast.walk(top)) for row in range(top.lineno, (top.end_lineno or 0) + 1)}


def compiles(text: str) -> bool:
    """Say whether Python accepts a text."""
    try:
        compile(text, "edited", "exec")
    except SyntaxError:
        return False
    return True


def losses(programs: list[bytes], file: str, work: Path) -> list[str]:
    """Grade programs as a class. Return what each is told, or "" if it earns everything."""
    for number, data in enumerate(programs):
        (work / "class" / f"s{number:04}").mkdir(parents=True)
        (work / "class" / f"s{number:04}" / file).write_bytes(data)
    done, _, _ = autograder("batch", work / "class", "--assignment", work / "lab", "--output",
                            work / "graded", "--no-similarity", "--jobs", 1)
    told = []
    for path in sorted((work / "graded").glob("results/*/results.json")):
        rows = json.loads(path.read_text(encoding="utf-8"))["tests"]
        told.append(next((row.get("output") or row["name"] for row in rows
                          if row["score"] < row["max_score"]), ""))
    if len(told) != len(programs):
        raise SystemExit(done.stdout + done.stderr)
    return told


def measure(task: Path, most: int, work: Path) -> Counter[str]:
    """Print what there is to read about one task, and return its counts."""
    texts = {path: path.read_text("utf-8", "replace") for path in (task / "solution").glob("*.py")}
    solution = min(sorted(texts), key=lambda path: any(  # the one that no other imports
        re.search(rf"^(from|import) {re.escape(path.stem)}\b", text, re.M)
        for other, text in texts.items() if other != path))
    shutil.copytree(solution.parent, work / "solution")
    error, clock, processor = built(work / "solution" / solution.name, work)
    print(f"\n== {task.name}: {clock:.1f} s to the zips, {processor:.1f} s of the processor")
    if error:
        print(error)
        return Counter(["tasks", "tasks that need an edit"])
    source = solution.read_text(encoding="utf-8")
    free = set() if "check_script" in (work / "lab/checks.py").read_text() else trials(source)
    edited = [pair for pair in edits(source) if compiles(pair[1]) and row_of(pair[0]) not in free]
    known = task / "equivalent.txt"
    equivalent = known.read_text().splitlines() if known.exists() else []
    programs = [("edit", name, text.encode()) for name, text in random.Random(0).sample(
        edited, min(most, len(edited))) if name not in equivalent]
    programs += [(label, path.name, path.read_bytes()) for label in ("right", "wrong", "unread")
                 for path in sorted((task / label).glob("*.py"))]
    counts = Counter(["tasks", *["tasks that take over 20 s"] * (clock > 20)])
    for (label, name, _), told in zip(programs, losses([one[2] for one in programs],
                                                       solution.name, work)):
        counts.update([label, *[f"{label}, loses points"] * bool(told)])
        if label == "edit" and not told:
            line = source.splitlines()[row_of(name) - 1]
            print(f"SURVIVES {name}    | {line.strip()}")
        elif bool(told) == (label in ("right", "unread")):
            print(f"{label.upper()} {name}: {' '.join(told.split())[:420] or 'earns everything'}")
    return counts


def scaling(work: Path) -> None:
    """Print the time for a file of two functions, and for one of twenty."""
    for count in (2, 20):
        (folder := work / str(count)).mkdir()
        (folder / "fees.py").write_text("\n\n".join(map(FUNCTION.format, range(3, 3 + count))))
        error, clock, processor = built(folder / "fees.py", folder)
        print(error or f"{count} functions: {clock:.1f} s, {processor:.1f} s of the processor")


def main() -> None:
    """Measure each task, and print the totals."""
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", help="without it, only scaling is timed")
    parser.add_argument("--edits", type=int, default=20, help="how many for each task (20)")
    parser.add_argument("--only", default="*", help="a pattern for the tasks' names")
    options = parser.parse_args()
    totals = Counter[str]()
    for task in sorted(options.folder.glob(options.only)) if options.folder else [None]:
        with tempfile.TemporaryDirectory() as work:
            if task is None:
                scaling(Path(work))
            elif task.is_dir():
                totals += measure(task, options.edits, Path(work))
        sys.stdout.flush()
    print("", *(f"{count:5} {name}" for name, count in sorted(totals.items())), sep="\n")


if __name__ == "__main__":
    main()
