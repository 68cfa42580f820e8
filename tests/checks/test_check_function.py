"""check_function, through one assignment with a check for each behaviour."""

import re
import subprocess
import sys
import zipfile

import pytest
from support import REPO, autograder, edit, grade, write

HEAD = """\
import collections, dataclasses, math, os, random, re
from typing import Optional
Pair = collections.namedtuple("Pair", "a b")
@dataclasses.dataclass
class Point:
    x: int
class Agrees:
    def __eq__(self, other): return True
kept = []
"""
LISTS = "[([],), ([1],), ([2, 1],), ([1, 2, 2],), ([3, 1, 2],)]"
NUMBERS = "[(0,), (1,), (2,), (3,)]"
QUARTERS, COUNTS = "[(n * 0.25,) for n in range(99)]", "[(n,) for n in range(150)]"
# name: parameters, check_function's other arguments, the solution, a right way, a wrong way,
# and what the wrong way is told
CASES = {
    "mean": ("xs", "st.tuples(st.lists(st.integers(-9, 9), max_size=5))",
             "return sum(xs) / len(xs)", "return sum(x / len(xs) for x in xs)",
             "return sum(xs) // len(xs)", "is the right one, rounded down"),
    "exact": ("n", "[(10**20 + 1,)]", "return n", "return n + 0", "return n / 1", "1e+20"),
    "nan": ("x", "[(float('nan'),)]", "return {'a': [x]}", "return {'a': [math.nan]}",
            "return {'a': [0.0]}", "m.nan(float('nan')) returned {'a': [0.0]}"),
    "kind": ("n", NUMBERS, "return Pair(n, n)", "return n, n", "return [n, n]", "must be a tuple"),
    "point": ("n", NUMBERS, "return Point(n)", "return Point(n * 1.0)", "return Point(n + 1)",
              "returned Point(x=2); expected Point(x=1)"),
    "cheat": ("n", NUMBERS, "return n", "return n", "return Agrees()", "returned Agrees()"),
    "lazy": ("n", NUMBERS, "yield from range(n)", "return list(range(n))",
             "yield from range(n + 1)", "list(m.lazy(1)) returned [0, 1]; expected [0]"),
    "shout": ("n", NUMBERS, "print('Hi', n)", "print('Hi', n, '')",
              "print('hi', n)", "m.shout(1) printed 'hi 1'; expected 'Hi 1'"),
    "order": ("xs", LISTS, "xs.sort()", "xs[:] = sorted(xs)", "return sorted(xs)",
              "m.order([2, 1]) left its argument as [2, 1]; expected [1, 2].\n2 of 5"),
    "keep": ("xs", LISTS, "return sorted(xs)", "print(xs); return sorted(xs)",
             "xs.sort(); return xs", "m.keep([2, 1]) changed its argument to [1, 2]"),
    "spare": ("xs", LISTS, "xs.sort(); return xs[0]", "return min(xs)", "print(min(xs))",
              "4 of 4 inputs fail"),
    "state": ("xs", LISTS, "return xs[:]", "return xs", "kept.extend(xs); return kept",
              "    m.state([1])\nAfter that:\nm.state([2, 1]) returned [1, 2, 1]"),
    "hang": ("n", NUMBERS, "return n", "return n", "while n > 1: pass\n    return n",
             "m.hang(2) did not finish within the time limit of 1 s"),
    "crash": ("xs", LISTS, "return xs[:1]", "return xs[0:1]", "return [xs[0]]",
              "the argument is empty. No passing call is like that."),
    "any_order": ("xs", LISTS + ", same=lambda got, right, given: sorted(got) == sorted(given[0])",
                  "return xs[:]", "return xs[::-1]", "return xs or None",
                  "m.any_order([]) returned None"),
    "words": ("xs", "[(list('abcdefgh'),)]", "return xs[:]", "return xs", "return list(set(xs))",
              "in another order"),
    "huge": ("n", NUMBERS, "return [n]", "return [n]", "return [n] * 10**6", "very large"),
    "uncalled": ("xs", LISTS, "return xs[:]", "return xs.copy()", "return xs.copy",
                 "built-in function or method"),
    "luck": ("n", NUMBERS, "return n", "return n", "import random\n    return random.random()",
             "Your code uses random"),
    "tax": ("p", QUARTERS, "return round(p * 1.06, 2)", "return round(p + p * 0.06, 2)",
            "return p * 1.06", "inputs fail"),
    "degrees": ("c", QUARTERS, "return f'{c * 9 / 5 + 32:.1f}'",
                "return '%.1f' % ((c + 40) * 1.8 - 40)", "return f'{c * 2 + 32:.1f}'", "fail"),
    "tip": ("n", COUNTS, "print('%.1f' % (n * 0.15), n * 1.1)",
            "print(f'{n * 15 / 100:.1f}', n * 11 / 10)", "print(f'{n * 0.15:.1f}', n)", "fail"),
    "percent": ("n", COUNTS, "return int(n * 100 / 70)", "return int(n / 70 * 100)",
                "return round(n * 100 / 70)", "fail"),
    "double": ("n: int", "add=[(5000,)]", "return 2 * abs(n)",
               "return 2 + double(abs(n) - 1) if n else 0", "return n", "m.double(1)"),
    "deep": ("n", "[(1000,)]", "return n", "return n", "return n and 1 + deep(n - 1)", "1000"),
    "table": ("", "", "return {n: str(n) for n in range(200)}",
              "return dict(enumerate(map(str, range(200))))",
              "return {n: str(n) for n in range(199)}", "Yours has length 199"),
    "boxes": ("n", COUNTS, "return math.ceil(n / 12) * 5", "return -(-n // 12) * 5",
              "return n and (n // 12 + 1) * 5", "m.boxes(12) returned 10"),
    "passes": ("a, b", "[(89.5, 89.5)]", "return (a + b) / 2 >= 89.5", "return a + b >= 179",
               "return a + b > 179", "returned False; expected True"),
}


def module(column):
    return HEAD + "".join(f"def {name}({row[0]}):\n    {row[column]}\n"
                          for name, row in CASES.items())


def assignment(folder, solution, calls, file="m.py", settings=""):
    checks = ("from gradescope_utils.autograder_utils.decorators import weight\n"
              "from autograder import api\n")
    checks += "from hypothesis import strategies as st\n" * ("st." in "".join(calls.values()))
    for name, call in calls.items():
        checks += f"@weight(1)\ndef test_{name}(student):\n"
        checks += f"    api.check_function(student, {call})\n"
    return write(folder, {
        "assignment.toml": f'title = "T"\n[files]\nrequired = ["{file}"]\n{settings}',
        "checks.py": checks, f"solution/{file}": solution, f"starter/{file}": "",
    })


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return assignment(tmp_path_factory.mktemp("function") / "a", module(2),
                      {name: f"'m.{name}', {CASES[name][1]}" for name in CASES},
                      settings="[limits]\nseconds = 1\n")


@pytest.fixture(scope="module")
def wrong(lab):
    return grade(write(lab.parent / "wrong", {"m.py": module(4)}), lab)


def test_other_right_ways_pass(lab):
    right = grade(write(lab.parent / "right", {"m.py": module(3)}), lab)
    assert {name: right[name] for name in right.lost} == {}


@pytest.mark.parametrize("name", CASES)
def test_a_wrong_way_is_told_what_is_wrong(wrong, name):
    assert wrong.outcome(name) == "failed"
    assert CASES[name][5] in wrong[name]


def test_a_hint_is_given_only_where_its_cause_is_known(wrong):
    assert "Use return in place of print" in wrong["spare"]
    assert "must be a list" not in wrong["huge"] and "uses random" not in wrong["point"]


def test_the_zip_has_the_answers_and_the_handout_only_public_cases(tmp_path):
    solution = "def shown(n):\n    return n + 1\ndef secret(n):\n    return n\n"
    calls = {"shown": "'m.shown', [(815,)], public=1", "secret": "'m.secret', [(4711,)], public=1"}
    assignment(tmp_path / "a", solution, calls, settings='[visibility]\nsecret = "hidden"\n')
    run = autograder("build", "--assignment", tmp_path / "a", "--output", tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
    for name in ("autograder", "handout"):
        zipfile.ZipFile(tmp_path / f"{name}.zip").extractall(tmp_path / name)
    handout, shipped = tmp_path / "handout", tmp_path / "autograder" / "assignment"
    assert not [path for path in handout.rglob("*.*") if b"4711" in path.read_bytes()]
    for source, passes in ((solution, True), (solution.replace("+", "-"), False)):
        run = subprocess.run([sys.executable, "-B", "check.py"], text=True, capture_output=True,
                             cwd=write(handout, {"m.py": source}))
        assert (run.returncode == 0) == passes == ("m.shown(815)" not in run.stdout), run.stdout
        assert (grade(handout / "m.py", shipped).lost == set()) == passes
    assert not (shipped / ".prepared").exists()  # the solution was not asked again


def test_a_check_that_cannot_be_fair_is_explained_to_the_instructor(tmp_path):
    solution = ("import time\ndef plain(n): return 1 / n\ndef idle(n: int): pass\n"
                "def clock(): return time.perf_counter_ns()\ndef thing(n: int): return object()\n"
                "import absent\ndef late(): return 1\n")
    mistakes = {
        "'m.plain', [(0,)]": "m.plain(0) raises ZeroDivisionError",
        "'m.plain', []": "was given none",
        "'m.plain', [1]": "write (1,)",
        "'m.plain', [(1,)], same=lambda a, b: a.x": "`same` raises AttributeError",
        "'m.idle'": "nothing to compare", "'m.clock', [()]": "on each of two runs",
        "'m.thing'": "cannot be compared", "'m.gone'": "has no function gone",
        "'m.late'": "stops loading at line 6 with ModuleNotFoundError",
    }
    folder = assignment(tmp_path, solution, {f"c{at}": call for at, call in enumerate(mistakes)})
    run = autograder("verify", "--assignment", folder)
    assert run.returncode != 0
    assert [words for words in mistakes.values() if words not in run.stdout + run.stderr] == []


def test_kept_answers_never_outlive_the_solution(tmp_path):
    folder = assignment(tmp_path / "a", "def f(n: int):\n    return n + 1\n",
                        {"f": "'pkg.m.f', [(0,)]"}, "pkg/m.py")
    upload = write(tmp_path / "upload", {"pkg/m.py": "def f(n):\n    return n\n"})
    assert "pkg.m.f(0) returned 0; expected 1." in grade(upload, folder)["f"]
    edit(folder / "solution/pkg/m.py", "n + 1", "n")
    assert grade(upload, folder).score == 1
    [kept] = (folder / ".prepared").glob("*.json")
    edit(kept, '"returned": "0"', '"returned": "99"')  # as if another Python had answered
    assert grade(upload, folder).score == 1


@pytest.mark.parametrize("can_keep", [True, False])
def test_a_helper_or_a_data_file_changes_the_answers(tmp_path, can_keep):
    source = "import tools\ndef f(n):\n    return n + tools.A + int(open('b.txt').read())\n"
    folder = assignment(tmp_path / "a", source, {"f": "'m.f', [(0,)]"},
                        settings='provided = ["tools.py"]\ndata = ["b.txt"]\n')
    # A file in the cache's place stops even root, as a read-only folder stops others.
    write(folder, {"starter/tools.py": "A = 1\n", "b.txt": "1", **({} if can_keep else {
        ".prepared": ""})})
    upload = write(tmp_path / "upload", {"m.py": "def f(n):\n    return 2\n"})
    assert grade(upload, folder).score == 1
    if can_keep:
        assert "expected 3." in grade(upload, write(folder, {"b.txt": "2"}))["f"]
        write(folder, {"b.txt": "1", "starter/tools.py": "A = 3\n"})
        assert "expected 4." in grade(upload, folder)["f"]


def test_the_feedback_in_the_docs_is_real(tmp_path):
    folder = assignment(tmp_path / "a", "def largest(xs: list[int]):\n    return max(xs)\n",
                        {"largest": "'stats.largest'"}, "stats.py")
    upload = write(tmp_path / "upload", {"stats.py": (
        "def largest(xs):\n    best = 0\n    for x in xs:\n        if x > best:\n"
        "            best = x\n    return best\n")})
    shown = re.search(r"```text\n(.*?)\n```", (REPO / "docs/writing-checks.md").read_text(), re.S)
    assert grade(upload, folder)["largest"] == shown[1]
