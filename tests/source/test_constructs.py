"""[constructs]: what counts as a use, and what students and instructors are told."""

import pytest
from support import autograder, edit, grade, write

from autograder.assignments import find_assignment
from autograder.checks.constructs import refuse_unknown_constructs
from autograder.model.errors import AssignmentError
from autograder.source.constructs.judge import judge_constructs

BOX = "class Box:\n    def __init__(self, items):\n        self.items = items\n"
HELPER = "def order(x):\n    return sorted(x)\ndef sort(x):\n    return x\n"
# The construct, the lines that use it, and m.py.
CASES = [
    ("sorted", [2], "def f(x):\n    return sorted(x)"),
    ("sorted", [], "def f(x):\n    # sorted(x)\n    return 'sorted(x)'\ndef g(x):\n    sorted(x)"),
    ("sorted", [], "def sorted(x):\n    return x\ndef f(x):\n    return sorted(x)"),
    ("sorted", [], "def f(x):\n    sorted = []\n    return sorted"),
    ("sorted", [], "def f(x):\n    return sorted(x)\ndef f(x):\n    return x"),
    ("sorted", [3], "s = sorted\ndef f(x):\n    return s(x)"),
    ("sorted", [1], "def f(x, s=sorted):\n    return s(x)"),
    ("sorted", [1], "f = sorted"),
    ("sorted", [1], "f = lambda x: sorted(x)"),
    ("sorted", [3], "import builtins as b\ndef f(x):\n    return b.sorted(x)"),
    ("sorted", [3], "from builtins import sorted as s\ndef f(x):\n    return s(x)"),
    ("sorted", [2], "def g(x):\n    return sorted(x)\nT = {1: g}\ndef f(x):\n    return T[1](x)"),
    ("sorted", [2], "def f(x):\n    return list(map(sorted, x))"),
    ("sorted", [2], "import helper\ndef f(x):\n\n    return helper.order(x)"),
    ("sorted", [2], "from helper import *\ndef f(x):\n\n    return order(x)"),
    ("sorted", [2], "\n\nfrom helper import order as f"),
    ("sorted", [5], BOX + "    def go(self):\n      sorted(self.items)\ndef f(x):\n  Box(x).go()"),
    ("**", [2], "def f(x):\n    return x ** 2"),
    ("**", [2], "def g(x):\n    x **= 2\ndef f(x):\n    return g(x)"),
    ("**", [], "def f(*x, **y):\n    return dict(**y), {**y}, '**', x * 2"),
    ("*", [], "def f(*x):\n    return [*x], x[0] ** 2"),
    ("+=", [3], "def f(x):\n    x = x + 1\n    x += 1"),
    ("-", [], "def f(x):\n    return x[-1]"),
    ("%", [3], "def f(x):\n    print('%d' % x)\n    return x % 2"),
    ("|", [], "def f(x: int | None) -> int | None:\n    return x or 1"),
    ("in", [3], "def f(x):\n    for n in x:\n        return n not in x"),
    ("<", [2], "def f(x):\n    return 0 <= x < 3"),
    ("sum", [2], "def f(x):\n    return sum(x)\nif __name__ == '__main__':\n    sum = f([])"),
    ("max", [], "def f(x, max):\n    return [max(min) for min in x]"),
    ("list", [], "def f(x: list) -> list:\n    y: list = []\n    return isinstance(x, list)"),
    (".sort", [2], "def f(x):\n    x.sort()"),
    (".sort", [2], "def sort(x):\n    x.sort()\ndef f(x):\n    sort(x)"),
    (".sort", [2], "def f(x):\n    list.sort(x)"),
    (".sort", [2], "def f(x):\n    getattr(x, 'sort')()"),
    (".sort", [], "import helper\ndef f(x):\n    helper.sort(x)"),
    (".sort", [], BOX + "    def sort(self):\n        pass\ndef f(x):\n  b = Box(x)\n  b.sort()"),
    (".sort", [5], BOX + "    def sort(self):\n     self.items.sort()\ndef f(x):\n Box(x).sort()"),
    (".sort", [4], "class A:\n    def sort(self): pass\ndef f(x: list[int]):\n    x.sort()"),
    (".count", [], "class A:\n    def f(self):\n        self.count = 1\n        return self.count"),
    (".sqrt", [3], "from math import sqrt\ndef f(x):\n    return sqrt(x)"),
    ("import", [1, 3], "import statistics\ndef f(x):\n    return statistics.median(x)"),
    ("import", [1], "from statistics import median as f"),
    ("import", [], "import math, helper\ndef f(x):\n    return helper.sort(x)\nmath.pi"),
    ("loop", [2], "def g():\n    while True: pass\ndef f():\n    g()"),
    ("loop", [], "def g():\n    while True: pass\ndef f(x):\n    return [n for n in x]"),
    ("for", [3], "def f(x):\n    def g():\n        for n in x: pass\n    g()"),
    ("comprehension", [2], "def f(x):\n    return any(n for n in x)"),
    ("global", [2], "def f():\n    global n\n    n = 1"),
    ("recursion", [2], "def f(n):\n    return f(n - 1)"),
    ("recursion", [2, 4], "def f(n):\n    return g(n)\ndef g(n):\n    return f(n)"),
    ("recursion", [3], "def f(n):\n    def go(n):\n        return go(n)\n    return go(n)"),
    ("recursion", [2], "def f(x):\n    return sum(map(f, x))"),
    ("recursion", [3], "class A:\n    def f(self):\n        return self.next.f()"),
    ("recursion", [], "def f(n):\n    f = n\n    return f"),
    ("recursion", [], "def g():\n    pass\ndef f():\n    g()\n    g()\n    f.calls = 1"),
    ("recursion", [], "class A:\n    def f(self): pass\nclass B(A):\n  def f(self): super().f()"),
    ("recursion", [], BOX + "    def pop(self):\n        self.items.pop()\ndef f(): Box([]).pop()"),
]


def judged(source, name="f", **rule):
    files = {"m.py": source.encode(), "helper.py": HELPER.encode()}
    return judge_constructs(files, {name: rule}, ())


@pytest.mark.parametrize("construct, lines, source", CASES)
def test_a_use_is_found_at_its_line_and_nothing_else_is_one(construct, lines, source):
    verdict = judged(source, forbid=[construct])
    assert verdict.passed == (not lines)
    assert [place.line for place in verdict.findings[0].places] == lines
    if lines or construct[0] != ".":
        assert judged(source, require=[construct]).passed == bool(lines)


def test_where_a_call_could_mean_two_things_the_student_gets_the_better():
    source = ("class Node:\n    def __init__(self, rest=None):\n        self.rest = rest\n"
              "    def append(self, n):\n        self.rest.append(n)\n")
    assert judged(source, "Node.append", require=["recursion"], forbid=[".append"]).passed


def test_a_star_covers_every_line_of_every_file():
    verdict = judged("from __future__ import annotations\nimport helper, os\nsum = sum([])", "*",
                     forbid=["import", "sum", "sorted"], require=["while"])
    assert [[(place.file, place.line) for place in one.places] for one in verdict.findings] == [
        [("m.py", 2)], [("m.py", 3)], [("helper.py", 2)], []]


@pytest.fixture
def lab(tmp_path):
    return write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\noptional = ["helper.py"]\n'
                           '[constructs.median]\nrequire = ["loop"]\nforbid = ["sorted"]\n'
                           "[points]\nit = 1\n",
        "checks.py": "from autograder.api import check_constructs\n"
                     "def test_it(student):\n    check_constructs(student)\n",
        "solution/m.py": "def median(x):\n    for n in x:\n        return n\n", "starter/m.py": "",
    })


def test_a_student_is_shown_the_line_in_the_helper(lab, tmp_path):
    assert autograder("verify", "--assignment", lab).returncode == 0
    upload = {"m.py": "import helper\ndef median(x):\n    helper.order(x)\n", "helper.py": HELPER}
    said = grade(write(tmp_path / "upload", upload), lab)["it"]
    assert "helper.py, line 2, in order:\n    return sorted(x)" in said
    assert "median must use a loop" in said


@pytest.mark.parametrize("old, new, meant", [
    ("sorted", "sortd", "sorted"), ("sorted", "sort", ".sort"), ("sorted", ".apend", ".append"),
    ("sorted", ".srot", ".sort"), ("sorted", ".sorted", "sorted"), ("loop", "Loops", "loop"),
    ("median", "medain", "median"),
])
def test_a_misspelt_setting_gets_a_suggestion(lab, old, new, meant):
    edit(lab / "assignment.toml", old, new)
    with pytest.raises(AssignmentError, match=f"Did you mean '{meant}'"):
        refuse_unknown_constructs(find_assignment(str(lab)))
