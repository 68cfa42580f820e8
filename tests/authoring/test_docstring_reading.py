"""What `new` reads from a solution, before anything is run."""

import re

import pytest
from support import write

from autograder.authoring.new.from_solution.attributes import attributes_of
from autograder.authoring.new.from_solution.checks_file import Checks
from autograder.authoring.new.from_solution.project import Project

POPS = "gone = xs.pop()\n    return gone"
SORTS = "xs.sort()\n    return xs"
RAISES = "if not xs:\n        raise ValueError\n    return 1"


@pytest.fixture
def solution(tmp_path):
    return lambda text: Project([write(tmp_path, {"m.py": text}) / "m.py"], [])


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
    ("Count a sorted list.", "return {x: 1 for x in sorted(xs)}", ""),
    ("Add them up, in a list.", "return sum(xs)", ""),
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
                     "def marks_test():\n    assert prime_test(2)\n").solutions[0]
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
''').solutions[0]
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


LOOPS = "for x in xs:\n        print(x)"
RECURS = "return xs[0] + f(xs[1:]) if xs else 0"


@pytest.mark.parametrize("docstring, body, require, forbid", [
    ("You must use recursion, and may not use loops or sum().", RECURS, "recursion", "loop sum"),
    ("Recursively add them up.", RECURS, "recursion", ""),
    ("Add them up using recursion, not a loop.", RECURS, "recursion", "loop"),
    ("Add them up. Hint: use recursion.", RECURS, "", ""),
    ("You may use recursion.", RECURS, "", ""),
    ("Use a loop or recursion.", RECURS, "", ""),
    ("Add up the nested lists recursively.", RECURS, "", ""),
    ("It need not be recursive.", RECURS, "", ""),
    ("Recursively print them.", LOOPS, "", ""),
    ("Print them. Use a for loop.", LOOPS, "for", ""),
    ("Do not use the built-in max, min or `len` functions.", LOOPS, "", "max min len"),
    ("Print them without the max and the min.", LOOPS, "", ""),
    ("Print them without using slicing or .reverse().", LOOPS, "", "slice .reverse"),
    ("Don't use sorted(), but print() is fine.", LOOPS, "", "sorted"),
    ("Print them, with no sorting.", LOOPS, "", ""),
    ("Print the steps of a bubble sort.", LOOPS, "", ".sort sorted"),
    ("Do not use the ** operator or math.pow.", LOOPS, "", "** .pow"),
    ("The in operator and list.index are not allowed.", LOOPS, "", "in .index"),
    ("Do not use xs[::-1] or reversed().", LOOPS, "", "[::-1] reversed"),
    ("Merge sorted lists.", LOOPS, "", ""),
    ("Add them up. No loops.", RECURS, "", "loop"),
    ("No loops are needed.", RECURS, "", ""),
    ("Return a path without loops.", RECURS, "", ""),
    ("Print the prices, with no import tax.", LOOPS, "", ""),
    ("Do not use range checks.", LOOPS, "", ""),
    ("You do not need to use a loop.", LOOPS, "", ""),
    ("For extra credit, use recursion.", RECURS, "", ""),
    ("Do not use print.", LOOPS, "", ""),
    ("It must call g().", "return g(xs)", "g()", ""),
    ("This is like g. Use g to see how.", "return g(xs)", "", ""),
])
def test_how_a_function_must_be_written(solution, docstring, body, require, forbid):
    text = f'def f(xs):\n    """{docstring}"""\n    {body}\ndef g(xs: list):\n    return xs\n'
    rule = Checks(solution(text)).constructs.get("f", {})
    assert (rule.get("require", []), rule.get("forbid", [])) == (require.split(), forbid.split())


@pytest.mark.parametrize("text, checked", [
    ('n = 0\ndef up():\n global n\n n += 1\ndef get(): return n\ndef f(): pass',
     ['["m.up", "m.get"]', '"m.f"']),
    ('_table = {}\ndef f(n: int):\n _table[n] = n and f(n - 1)\n return _table[n]\n'
     'def g(n: int): return f(n)', ['"m.f"', '"m.g"']),
    ('t = 0\ndef f(n: int):\n global t\n t = n\n return t\ndef g(n: int): return f(n)',
     ['"m.f"', '"m.g"']),
    ('xs = [1]\ndef f(xs: list): xs.append(1)\ndef g(): return xs', ['"m.f"', '"m.g"']),
])
def test_only_functions_that_change_a_global_are_checked_together(solution, text, checked):
    assert re.findall(r'student, (\[.*?\]|".*?")', Checks(solution(text)).text) == checked
