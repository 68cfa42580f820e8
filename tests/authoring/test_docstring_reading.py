"""What `new` reads from a solution, before anything is run."""

import pytest
from support import write

from autograder.authoring.new.from_solution.attributes import attributes_of
from autograder.authoring.new.from_solution.checks_file import Checks
from autograder.authoring.new.from_solution.outline import Solution

POPS = "gone = xs.pop()\n    return gone"
SORTS = "xs.sort()\n    return xs"
RAISES = "if not xs:\n        raise ValueError\n    return 1"


@pytest.fixture
def solution(tmp_path):
    return lambda text: Solution(write(tmp_path, {"m.py": text}) / "m.py")


@pytest.mark.parametrize("docstring, body, written", [
    ("Raises:\n    ValueError: if it is empty.", RAISES, ', raises=["ValueError"]'),
    ("Return 1. The list is never empty.", RAISES, ""),
    ("Remove the last item, and return it.", POPS, ", changes=True"),
    ("Return the last item.", POPS, ""),
    ("Sort the list in place, and return it.", SORTS, ", changes=True"),
    ("Sort the numbers, and return them.", SORTS, ""),
    ("Remove the zeros.", "return [x for x in xs if x]", ""),
    ("Remove the zeros from the list.", "return [x for x in xs if x]", ", may_change=True"),
    ("Remove the zeros. Do not change the list.", "return [x for x in xs if x]", ""),
    ("Return the list, sorted. You may modify it.", "return sorted(xs)", ", may_change=True"),
    ("Return a new sorted list.", "return sorted(xs)", ", copies=True"),
    ("Return the list itself, not a copy.", "return xs", ""),
    ("Return each once. The order does not matter.", "return [*{*xs}]", ", any_order=True"),
    ("They come in any order. Return them sorted.", "return sorted(xs)", ""),
    ("Right-justify it.", "return str(xs).rjust(9)", ", exact=True"),
    ("Join them, separated by spaces.", "return ' '.join(xs)", ""),
])
def test_a_functions_promises(solution, docstring, body, written):
    checks = Checks(solution(f'def f(xs):\n    """{docstring}"""\n    {body}\n'))
    assert f'"m.f", public=3, partial=True{written})' in checks.text
    assert bool(checks.left_free) == (body in (POPS, SORTS, RAISES) and not written)


def test_only_the_solutions_own_tests_are_left_out(solution):
    found = solution("def add_test(marks: list):\n    marks.append(0)\n"
                     "def prime_test(n: int):\n    return n == 2\n"
                     "def test(got, expected):\n    print(got == expected)\n"
                     "def marks_test():\n    assert prime_test(2)\n")
    assert [node.name for node in found.graded] == ["add_test", "prime_test"]


def test_a_class_promises_an_error_only_for_what_it_speaks_of(solution):
    methods = "".join(f"    def {name}(self, xs):\n        if xs:\n            raise KeyError\n"
                      for name in ("__init__", "put", "get"))
    for docstring, method in ("Raises KeyError.", "__init__"), ("get raises KeyError.", "get"):
        text = Checks(solution(f'class Box:\n    """{docstring}"""\n{methods}')).text
        assert f'raises={{"{method}": ["KeyError"]}}' in text


def test_only_attributes_that_the_task_speaks_of_are_owed(solution):
    found = solution('''
class Line:
    """Holds items from head to tail, and keeps a score. See `marks`."""
    def __init__(self, name):
        self.name, self.log = name, []
        self.items = []
        self.marks = {}
        self.head = self.score = self.turns = self._own = 0
    def look(self):
        self.log.append(1)
        return self.name, self.items[self.head], self.marks, self.score, self.turns
''')
    owed = attributes_of(found.classes[0], found)
    assert {name for name in owed if owed[name]} == {"name", "log", "marks", "score"}
    assert owed.keys() - {"name", "log", "marks", "score"} == {"items", "head", "turns"}


@pytest.mark.parametrize("text, subjects", [
    ("def f(n): return n\nprint(f(1))", ["f"]),
    ("def f(n): return n\nprint(f(input()))", ["the program"]),
    ("def f(n: str): return n\nprint(f(input()))", ["f", "the program"]),
    ('"""Print a table."""\ndef f(n: int): return n\nprint(f(1))', ["f", "the program"]),
    ("class Node:\n def __init__(self): self.next = None\n"
     "class Chain:\n def grow(self): self._top = Node()\nclass Full(Exception):\n"
     " def __init__(self): pass", ["Chain"]),
])
def test_what_is_graded(solution, text, subjects):
    assert Checks(solution(text)).subjects == subjects
