"""check_function, through one assignment with a check for each behaviour."""

import json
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
# name: parameters, check_function's other arguments, the solution, a right way, a wrong way,
# and what the wrong way is told
CASES = {
    "last": ("x: int, xs: list[int]", "public=2", "return x in xs", "return int(xs.count(x) > 0)",
             "return x in xs[:-1]", "is in the last position of the second argument"),
    "mean": ("xs", "st.tuples(st.lists(st.integers(-9, 9), max_size=5)), public=1",
             "return sum(xs) / len(xs)", "return sum(x / len(xs) for x in xs)",
             "return sum(xs) // len(xs)", "is the right one, rounded down"),
    "limit": ("p: Optional[float]", "", "return p is not None and p >= 90",
              "return (p or 0) >= 90", "return (p or 0) > 90",
              "m.limit(90.0) returned False; expected True.\n1 of"),
    "exact": ("n", "[(10**20 + 1,)]", "return n", "return n + 0", "return n / 1", "1e+20"),
    "nan": ("x", "[(float('nan'),)]", "return {'a': [x]}", "return {'a': [math.nan]}",
            "return {'a': [0.0]}", "m.nan(float('nan')) returned {'a': [0.0]}"),
    "kind": ("n", NUMBERS, "return Pair(n, n)", "return n, n", "return [n, n]", "must be a tuple"),
    "point": ("n", NUMBERS, "return Point(n)", "return Point(n * 1.0)", "return Point(n + 1)",
              "returned Point(x=1); expected Point(x=0)"),
    "cheat": ("n", NUMBERS, "return n", "return n", "return Agrees()", "object of type Agrees"),
    "lazy": ("n", NUMBERS + ", public=1", "yield from range(n)", "return list(range(n))",
             "yield from range(n + 1)", "list(m.lazy(0)) returned [0]; expected []"),
    "shout": ("n", NUMBERS + ", public=1", "print('Hi', n)", "print('Hi', n, '')",
              "print('hi', n)", "m.shout(0) printed 'hi 0'; expected 'Hi 0'"),
    "order": ("xs", LISTS + ", public=1", "xs.sort()", "xs[:] = sorted(xs)", "return sorted(xs)",
              "m.order([2, 1]) left its argument as [2, 1]; expected [1, 2].\n2 of 5"),
    "keep": ("xs", LISTS, "return sorted(xs)", "print(xs); return sorted(xs)",
             "xs.sort(); return xs", "m.keep([2, 1]) changed its argument to [1, 2]"),
    "spare": ("xs", LISTS, "xs.sort(); return xs[0]", "return min(xs)", "print(min(xs))",
              "4 of 4 inputs fail"),
    "state": ("xs", LISTS, "return xs[:]", "return xs", "kept.extend(xs); return kept",
              "    m.state([1])\nAfter that:\nm.state([2, 1]) returned [1, 2, 1]"),
    "hang": ("n: int", "", "while n > 20: pass\n    return n", "return n",
             "while n < 0: pass\n    return n",
             "m.hang(-1) did not finish within the time limit of 1 s"),
    "crash": ("xs", LISTS, "return xs[:1]", "return xs[0:1]", "return [xs[0]]",
              "the argument is empty. No passing call is like that."),
    "mixed": ("n", NUMBERS, "return n", "return n", "return n + 1 if n else None", "4 of 4"),
    "any_order": ("xs", LISTS + ", same=lambda got, right, given: sorted(got) == sorted(given[0])",
                  "return xs[:]", "return xs[::-1]", "return xs or None",
                  "m.any_order([]) returned None"),
    "words": ("xs", "[(list('abcdefgh'),)]", "return xs[:]", "return xs", "return list(set(xs))",
              "A set of strings has another order in each run"),
    "tidy": ("xs", "[(list('aba'),)]", "return xs[:]", "return xs", "return sorted(set(xs))",
             "returned ['a', 'b']"),
    "huge": ("n", NUMBERS, "return [n]", "return [n]", "return [n] * 10**6", "very large"),
    "flip": ("xs: list[int]", "", "return sorted(set(xs))", "return sorted({*xs})",
             "return sorted(set(xs))[::-1]", "your answer is the right one reversed"),
    "mode": ("xs: list[int]", "", "return min(xs, key=lambda x: (-xs.count(x), x))",
             "return max(sorted(xs), key=xs.count)", "return max(sorted(xs)[::-1], key=xs.count)",
             "has a tie for its most frequent item. No passing call"),
    "bound": ("xs, k", "[([], k) for k in range(9)] + [([k], k + 1) for k in range(9)]",
              "return len(xs)", "return len(xs)", "return 0", "9 of 18 inputs fail"),
    "average": ("a: int, b: int, c: int, d: int", "", "return (a + 2 * b + 4 * c + d) / 8 >= 900",
                "return a + 2 * b + 4 * c + d >= 7200", "return a + 2 * b + 4 * c + d > 7200",
                "m.average(900, 900, 900, 900) returned False"),
    "uncalled": ("xs", LISTS, "return xs[:]", "return xs.copy()", "return xs.copy", "add ( )"),
    "falls": ("n", NUMBERS, "return 1", "return 1", "if n:\n        return n",
              "# ends without reaching a return"),
    "luck": ("n", NUMBERS, "return n", "return n", "import random\n    return random.random()",
             "Your code uses random"),
    "tax": ("p: float", "", "return round(p * 1.06, 2)", "return round(p + p * 0.06, 2)",
            "return p * 1.06", "inputs fail"),
    "degrees": ("c: float", "", "return f'{c * 9 / 5 + 32:.1f}'",
                "return '%.1f' % ((c + 40) * 1.8 - 40)", "return f'{c * 2 + 32:.1f}'", "fail"),
    "tip": ("n: int", "", "print('%.1f' % (n * 0.15), n * 1.1)",
            "print(f'{n * 15 / 100:.1f}', n * 11 / 10)", "print(f'{n * 0.15:.1f}', n)", "fail"),
    "percent": ("n: int", "", "return int(n * 100 / 70)", "return int(n / 70 * 100)",
                "return round(n * 100 / 70)", "fail"),
    "cut": ("n: int", "", "return math.floor(n * 0.7)", "return n * 7 // 10",
            "return int(n * 0.7)", "m.cut(-1) returned 0"),
    "boxes": ("n: int", "", "return math.ceil(n / 12) * 5", "return -(-n // 12) * 5",
              "return n and (n // 12 + 1) * 5", "m.boxes(12) returned 10"),
    "passes": ("a: float, b: float", "", "return (a + b) / 2 >= 89.5", "return a + b >= 179",
               "return a + b > 179", "returned False; expected True"),
    "commas": ("n: int", "", "return f'{n:,}'", "return format(n, ',')", "return str(n)",
               "m.commas(1000) returned '1000'"),
    "inside": ("n: int", "", "return f'{n >= 500}'", "return str(n > 499)", "return str(n > 500)",
               "m.inside(500)"),
    "double": ("n: int", "", "return max(0, 2 * n)", "return 2 + double(n - 1) if n > 0 else 0",
               "return 2 + double(n - 1) if n else 0", "m.double(-1)"),
    "deep": ("n", "[(1000,)]", "return n", "return n", "return n and 1 + deep(n - 1)", "1000"),
    "anagram": ("a: str, b: str", "", "return sorted(a) == sorted(b)",
                "return collections.Counter(a) == collections.Counter(b)",
                "return len(a) == len(b) and set(a) == set(b)", "returned True; expected False"),
    "mirror": ("xs: list[int]", "", "return xs == xs[::-1]", "return xs[::-1] == xs",
               "return xs[:3] == xs[::-1][:3]", "returned True; expected False"),
    "word": ("s: str", "", r"return len(re.findall(r'\bso\b', s, re.I))",
             r"return re.split(r'\W', s.lower()).count('so')", "return s.lower().count('so')",
             "m.word('aso') returned 1; expected 0"),
    "code": ("s: str", "", "return bool(re.fullmatch('[A-Za-z]{2,}([1-9][0-9]*)?', s))",
             "h = s.rstrip('0123456789')\n"
             "    return len(h) > 1 and h.isalpha() and not s[len(h):].startswith('0')",
             "return bool(re.fullmatch('[A-Za-z]{2,}([1-9]([A-Za-z]*[0-9])*)?', s))",
             "returned True; expected False"),
    "version": ("s: str", "",
                "return [p.isdigit() and int(p) < 100 for p in s.split('.')] == [True] * 3",
                r"return bool(re.fullmatch(r'([1-9]?\d\.){3}', s + '.'))",
                "return [p.isdigit() and int(p) <= 100 for p in s.split('.')] == [True] * 3",
                "returned True; expected False"),
    "table": ("", "", "return {n: str(n) for n in range(200)}",
              "return dict(enumerate(map(str, range(200))))",
              "return {n: str(n) for n in range(199)}", "Yours has length 199"),
    "nested": ("s: str", "",
               "t = ''.join(c for c in s if c in '()[]')\n"
               "    for _ in s: t = t.replace('()', '').replace('[]', '')\n    return not t",
               r"t = re.sub(r'[^][()]', '', s)" "\n"
               r"    for _ in s: t = re.sub(r'\(\)|\[]', '', t)" "\n    return not t",
               "a, b = (''.join(c for c in s if c in pair) for pair in ('()', '[]'))\n"
               "    for _ in s: a, b = a.replace('()', ''), b.replace('[]', '')\n"
               "    return not a + b", "returned True; expected False"),
    "upper": ("s: str", "", "return s.upper()", "return s.upper()", "return s", "m.upper('a')"),
    "secret": ("n", "[(4711,)], public=1", "return n", "return n", "return 0", "4711"),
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
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("function")
    assignment(folder / "a", module(2), {name: f"'m.{name}', {CASES[name][1]}" for name in CASES},
               settings='[limits]\nseconds = 1\n[visibility]\nsecret = "hidden"\n')
    run = autograder("build", "--assignment", folder / "a", "--output", folder / "zips")
    assert run.returncode == 0, run.stdout + run.stderr
    for name in ("autograder", "handout"):
        zipfile.ZipFile(folder / "zips" / f"{name}.zip").extractall(folder / name)
    return folder


@pytest.fixture(scope="module")
def wrong(built):
    return grade(write(built / "wrong", {"m.py": module(4)}), built / "a")


def test_other_right_ways_pass_on_the_inputs_in_the_zip(built):
    shipped = built / "autograder" / "assignment"
    assert grade(write(built / "right", {"m.py": module(3)}), shipped).lost == set()
    assert not (shipped / ".prepared").exists()  # nothing was drawn again


@pytest.mark.parametrize("name", CASES)
def test_a_wrong_way_is_told_what_is_wrong(wrong, name):
    assert wrong.outcome(name) == "failed"
    assert CASES[name][5] in wrong[name]


def test_only_what_is_true_of_every_failure_is_said(wrong):
    assert "too large" not in wrong["mixed"] and "None means" not in wrong["mixed"]
    assert "# returns None" in wrong["mixed"] and "without reaching" not in wrong["crash"]
    assert "tie" not in wrong["flip"] and "larger than" not in wrong["bound"]
    assert "uses random" not in wrong["mixed"] and "A set of" not in wrong["upper"]
    assert "A set of" not in wrong["tidy"]
    assert "Use return in place of print" in wrong["spare"]
    assert "At least 1 of" in wrong["hang"] and "In this call" not in wrong["hang"]
    assert wrong.rows["crash"]["extra_data"]["topic"] == "Fails on empty input"
    assert re.search(r"return x in xs\[:-1\] +# returns False", wrong["last"])


def test_the_handout_has_the_public_calls_and_no_hidden_one(built, wrong):
    handout = built / "handout"
    assert "4711" not in wrong.summary
    assert not [path for path in handout.rglob("*.*") if b"4711" in path.read_bytes()]
    for column, passes in ((3, True), (4, False)):
        write(handout, {"m.py": module(column)})
        run = subprocess.run([sys.executable, "-B", "check.py"], cwd=handout, text=True,
                             capture_output=True)
        assert (run.returncode == 0) == passes, run.stdout
    assert int(re.search(r"(\d) of 6 examples pass", run.stdout)[1]) <= 2


def test_a_check_that_cannot_be_fair_is_explained_to_the_instructor(tmp_path):
    solution = ("import random\ndef plain(n): return 1 / n\ndef idle(n: int): pass\n"
                "def luck(n: int): return random.random()\ndef thing(n: int): return object()\n"
                "def hour(s: str): return int(s.split(':')[1]) + int(s.split(':')[0])\n"
                "def roll(): return random.randint(1, 6)\n")
    mistakes = {
        "'m.plain'": "parameter n of m.plain has no annotation",
        "'m.plain', [(0,)]": "m.plain(0) raises ZeroDivisionError",
        "'m.plain', []": "was given none",
        "'m.plain', [1]": "write (1,)",
        "'m.plain', [(1,)], same=lambda a, b: a.x": "`same` raises AttributeError",
        "'m.hour'": "No input is left for m.hour",
        "'m.roll'": "m.roll() does not do the same every time",
        "'m.idle'": "nothing to compare", "'m.luck'": "does not do the same every time",
        "'m.thing'": "cannot be compared", "'m.gone'": "has no function gone",
    }
    folder = assignment(tmp_path, solution, {f"c{at}": call for at, call in enumerate(mistakes)})
    run = autograder("verify", "--assignment", folder)
    assert run.returncode != 0
    assert [words for words in mistakes.values() if words not in run.stdout + run.stderr] == []


def test_the_instructor_is_warned_of_what_made_inputs_cannot_grade(tmp_path):
    solution = ('def told(n: int):\n    "Raise ZeroDivisionError for 0."\n    return 1 / n\n'
                'def untold(n: int):\n    "The inverse."\n    return 1 / n\n'
                "def cents(n: int): return int(n * 1.1 * 100)\n"
                "def seldom(s: str): return ['a', 'b'].index(s)\n")
    calls = {name: f"'m.{name}'" for name in ("told", "untold", "cents", "seldom")}
    run = autograder("verify", "--assignment", assignment(tmp_path, solution, calls))
    said = " ".join(run.stdout.split())
    assert "docstring of m.told names" in said and "docstring of m.untold" not in said
    assert "pytest.raises(ZeroDivisionError)" in said
    assert "float error can decide nearly every answer of m.cents" in said
    assert "only 2 of the made inputs can be used for m.seldom" in said


@pytest.mark.parametrize("body, hinted", [("len(xs[1:])", True), ("len(set(xs))", False)])
def test_only_code_with_a_limit_is_told_to_check_its_limits(tmp_path, body, hinted):
    folder = assignment(tmp_path / "a", "def f(xs): return len(xs)\n", {"f": "'m.f', [([1, 1],)]"})
    said = grade(write(tmp_path / "upload", {"m.py": f"def f(xs): return {body}\n"}), folder)["f"]
    assert "1 too small" in said and ("starts and stops" in said) == hinted


def test_kept_answers_never_outlive_the_solution(tmp_path):
    folder = assignment(tmp_path / "a", "def f(n: int):\n    return n + 1\n",
                        {"f": "'pkg.m.f'"}, "pkg/m.py")
    upload = write(tmp_path / "upload", {"pkg/m.py": "def f(n):\n    return n\n"})
    assert "pkg.m.f(0) returned 0; expected 1." in grade(upload, folder)["f"]
    edit(folder / "solution/pkg/m.py", "n + 1", "n")
    assert grade(upload, folder).score == 1
    [kept] = (folder / ".prepared").glob("*.json")
    data = json.loads(kept.read_text())
    data["cases"][0][1] = "99"  # as if another Python had given another answer
    kept.write_text(json.dumps(data))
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
    assert grade(upload, folder)["largest"] in (REPO / "docs/writing-checks.md").read_text()
