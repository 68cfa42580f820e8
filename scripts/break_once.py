"""Breaks each file of the grader once, and sees whether a test notices.

In a copy of the project, the file's longest function that could pass for having found nothing is
made to return at once: None, False, 0 or something empty. One run of the whole suite first shows
which tests reach each function. The quickest of those are then run on the broken copy.
That run cannot see into the handout, and the quickest tests may not be the telling ones. So try
each break that is not noticed again, with --tests.

sandbox/ is left whole, or the tests' wild uploads would run with no limits. tests/sandbox/ switches
its layers off one by one.
"""

import argparse
import ast
import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

REPO = Path(__file__).resolve().parents[1]
# No int: as the id of a process, 0 means every process of a group.
_NOTHING = {"None": "None", "bool": "False", "float": "0", "str": "''", "list": "[]",
            "dict": "{}", "set": "set()", "Iterator": "iter(())", "Iterable": "()"}
# A confined worker can open no file, so all processes inherit one that was opened on import.
_RECORDER = '''
import os as _os, sys as _sys, time as _time
if not hasattr(_sys, "reached"):
    def _reached(name, log=_os.open({log!r}, _os.O_WRONLY | _os.O_APPEND | _os.O_CREAT), last={{}},
                 now=_time.monotonic, write=_os.write):
        if now() - last.get(name, -1) > 0.2:
            last[name] = now()
            try:
                write(log, name.encode() + b"\\n")
            except OSError:
                pass
    _sys.reached = _reached
'''
_TEST_MARKS = '''
def pytest_runtest_logstart(nodeid):
    sys.reached("\\ntest " + str(__import__("time").monotonic()) + " " + ascii(nodeid))


def pytest_sessionfinish():
    pytest_runtest_logstart("tests/")
'''
Reach = dict[str, dict[str, float]]  # by function: the tests that reach it, and their seconds


class Break(NamedTuple):
    """A function, where its body begins, and what it is to return."""

    name: str
    file: Path
    body: ast.stmt
    nothing: str

    def edited(self, statement: str) -> str:
        """Return the file with a statement before the function's own."""
        lines = (REPO / self.file).read_text().splitlines(keepends=True)
        first = min(one.lineno for one in [self.body, *getattr(self.body, "decorator_list", [])])
        lines.insert(first - 1, " " * self.body.col_offset + statement + "\n")
        return "".join(lines)


def breaks() -> Iterator[Break]:
    """Yield one for each file that has such a function."""
    for path in sorted((REPO / "autograder").rglob("*.py")):
        file, found = path.relative_to(REPO), []
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FunctionDef) and node.returns and node.name[:2] != "__" and (
                "contextmanager" not in " ".join(map(ast.unparse, node.decorator_list))
            ):
                kind = ast.unparse(node.returns).strip("'")
                kind = "None" if kind.endswith("| None") else kind.partition("[")[0]
                if kind in _NOTHING and (size := (node.end_lineno or 0) - node.lineno) > 4:
                    body = node.body[min(len(node.body) - 1, bool(ast.get_docstring(node)))]
                    found.append((size, Break(f"{file}:{node.name}", file, body, _NOTHING[kind])))
        if found and {"assignments", "sandbox"}.isdisjoint(file.parts):
            yield max(found, key=lambda pair: pair[0])[1]


def pytest(copy: Path, tests: list[str], seconds: float | None = None) -> bool:
    """Say whether these tests of a copy pass. A hang is a failure."""
    try:
        return not subprocess.run(
            [sys.executable, "-m", "pytest", "-q", *["-x"] * bool(seconds), *tests], cwd=copy,
            env={**os.environ, "PYTHONPATH": str(copy)}, capture_output=True, timeout=seconds,
            start_new_session=True,  # broken code may signal its whole group of processes
        ).returncode
    except subprocess.TimeoutExpired:
        return False


def copy_of_project(place: Path) -> Path:
    """Return a copy that has the project's tracked files."""
    for name in subprocess.check_output(["git", "ls-files"], cwd=REPO, text=True).splitlines():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPO / name, place / name)
    return place


def record(copy: Path, files: list[str]) -> Reach:
    """Run some test files, and return what each test reached."""
    (log := copy / "reached.log").touch()
    log.chmod(0o666)
    for one in breaks():
        (copy / one.file).write_text(one.edited(
            f"getattr(__import__('sys'), 'reached', str)({one.name!r})"))
    for name, more in (("autograder/__init__.py", _RECORDER.format(log=str(log))),
                       ("tests/conftest.py", _TEST_MARKS)):
        (copy / name).write_text((copy / name).read_text() + more)
    pytest(copy, files)
    reach: Reach = defaultdict(dict)
    test, began, names = "", 0.0, set[str]()
    for line in log.read_text(errors="replace").split("\n"):  # one test writes junk everywhere
        if re.match(r"test [\d.]+ ['\"]tests/", line):
            _, now, following = line.split(" ", 2)
            for name in names if test else ():
                reach[name][test] = float(now) - began
            test, began, names = ast.literal_eval(following), float(now), set()
        elif line.startswith("autograder/"):
            names.add(line)
    return reach


def is_noticed(copy: Path, one: Break, tests: dict[str, float], seconds: float) -> bool:
    """Try the quickest tests that reach a function: one from each test function first."""
    by_time, turns = sorted(tests, key=tests.__getitem__), defaultdict[str, int](int)
    ranks = {}
    for test in by_time:
        ranks[test] = turns[test.partition("[")[0]] = turns[test.partition("[")[0]] + 1
    chosen, total = list[str](), 0.0
    for test in sorted(by_time, key=lambda test: (tests[test] + 0.3) * ranks[test]):
        if total < seconds:
            chosen.append(test)
            total += tests[test]
    (copy / one.file).write_text(one.edited(f"return {one.nothing}"))
    try:
        return bool(chosen) and not pytest(copy, chosen, 30 + 3 * total)
    finally:
        shutil.copy(REPO / one.file, copy / one.file)


def main() -> None:
    """Print each break that goes unnoticed, and the total."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reach", type=Path, help="a file that keeps what the first run showed")
    parser.add_argument("only", nargs="*", help="parts of names, to break only some files")
    parser.add_argument("--seconds", type=float, default=60, help="of tests for each break (60)")
    parser.add_argument("--tests", nargs="*", default=[], help="to run in place of the quickest")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    jobs = os.cpu_count() or 1
    with tempfile.TemporaryDirectory() as top, ThreadPoolExecutor(jobs) as pool:
        if not options.reach.exists():
            files = sorted(str(path.relative_to(REPO)) for path in REPO.glob("tests/**/test_*.py")
                           if {"tour", "samples", "golden"}.isdisjoint(path.parts))
            reach: Reach = defaultdict(dict)
            for part in pool.map(lambda at: record(copy_of_project(Path(top, f"recording{at}")),
                                                   files[at::jobs]), range(jobs)):
                for name, tests in part.items():
                    reach[name] |= tests
            options.reach.write_text(json.dumps(reach))
        reach, idle = json.loads(options.reach.read_text()), queue.Queue[Path]()
        for at in range(jobs):
            idle.put(copy_of_project(Path(top, str(at))))

        def attempt(one: Break) -> bool:
            tests = dict.fromkeys(options.tests, options.seconds / (len(options.tests) + 1)) or (
                reach.get(one.name, {}))
            if not (noticed := is_noticed(copy := idle.get(), one, tests, options.seconds)):
                print(f"Not noticed: {one.name}, which {len(tests)} tests reach", flush=True)
            idle.put(copy)
            return noticed

        results = list(pool.map(attempt, [one for one in breaks() if not options.only or any(
            part in one.name for part in options.only)]))
    print(f"A test notices {sum(results)} of {len(results)} breaks.")


if __name__ == "__main__":
    main()
