"""Hints for real exceptions name a cause only when it is the true one."""

import sys
import traceback

import pytest

from autograder.source.errors.explain import Explainer
from autograder.feedback.problems import Raised, Stopped
from autograder.feedback.render import render
from autograder.source.syntax import explain_syntax

CARD = "class Card:\n    def fill(self, box):\n        self.boxes = [box]\n"


def explained(code, given=""):
    """Run the assignment's file and then the student's, and explain what is raised."""
    names = {}
    with pytest.raises(Exception) as caught:
        exec(compile(given, "given.py", "exec"), names)
        exec(compile(code, "work.py", "exec"), names)
    frames = tuple((one.filename, one.lineno, one.name) for one in traceback.extract_tb(caught.tb)
                   if one.filename in ("work.py", "given.py"))
    return Explainer({"work.py": code.encode()}).explain(
        "It", Raised(caught.typename, str(caught.value), frames))


@pytest.mark.parametrize("code, said", [
    (CARD + "def play(card):\n    card.fill(1)\nplay(Card)", "line 6 of work.py uses the class"),
    (CARD + "Card.fill()", "number of arguments"),
    (CARD + "Card.boxes", "stands for a class"),
    (CARD + "card = Card()\nisinstance(card, Card)\ncard.fill()", "number of arguments"),
    (CARD + "Card().fil(1)", "nearest name to it is fill"),
    (CARD + "Card().boxes", "__init__ assigns it"),
    (CARD + "Card(1)", "two underscores"),
    ("class A:\n    def go(n): pass\nA().go(1)", "Put self first"),
    ("import maths", "nearest name to it is math"),
    ("import seaborn_not_here", "tell the course staff"),
    ("from editor_tool import total\nprint(1)", "never uses what that line imports"),
    ("from editor_tool import total\nprint(total)", "tell the course staff"),
    ("import re\nre.search('a', 'b').group()", "if the pattern is not found"),
    ("input('Age of', 'Ada')", "takes one text"),
    ("def f(count): return cuont\nf(1)", "nearest name to it is count"),
    ("raise ValueError('the list is empty')", "your own code"),
    ("[].pop()", "no item left"),
    ("'a'[1]", "not in the string"),
    ("xs = []\nif 0: pass\nelif xs[0] > xs[-1]:\n    pass", "handle that case first"),
    ("xs = [[1]]\nxs[0][1]", "where the loop ends"),
    ("[] + [1].remove(1)", ".remove() return None"), ("[].sort(len)", "key="),
    ("[] + 1", "items + [item]"), ("().append(1)", "Use a list"),
    ("scores = {}\nscores[1] == 2", "use one ="), ("total == 0", "use one ="),
    ("scores = {}\nprint(\n    scores[1] == 2\n)", "does not have that key"),
    ("[5].pop(5)", "takes a position"),
    ("def f(lst):\n    for x in list:\n        pass\nf([])", "list is Python's name"),
    ("def f(list):\n    for x in list:\n        pass\nf(1)", "a single number"),
    ("xs, x = [], 1\nxs += x", "xs.append(item)"),
    ("n = 1\nn += sum(n)", "a single number"),
    ("for i in len([]):\n    pass", "range(len(items))"),
    ("'1' + 1", "one side is a string"),
    ("import pickle\npickle.loads(b'')", "error's message"),
])
def test_causes(code, said):
    assert said in explained(code).hint


def test_a_name_from_another_python_is_not_a_spelling_mistake():
    old = sys.version_info < (3, 12)
    hint = explained("import itertools\nitertools.batched" if old else "import imp").hint
    assert ("is new in Python 3.12" if old else "was removed in Python 3.12") in hint


def test_a_library_that_lacks_memory_is_not_the_students_mistake():
    explainer, frames = Explainer({"m.py": b"import pandas\n"}), (("m.py", 1, "<module>"),)
    for problem in (
        Raised("ImportError", "a.so: failed to map segment from shared object", frames),
        Raised("MemoryError", "", frames), Stopped("memory", frames),
    ):
        assert "raise the memory limit" in explainer.explain("It", problem).hint


def test_an_error_in_a_given_file_is_shown_at_the_students_line():
    finding = explained("x = 1\nshow([])", given="\n\n\ndef show(a):\n    return a[0]")
    assert "line 2:\n    show([])\nThe error came from inside given.py" in render([finding])
    assert "what your code gives it" in finding.hint


def test_only_a_while_loop_is_blamed_for_its_condition():
    def hint(code, frames):
        return Explainer({"m.py": code}).explain("It", Stopped("stuck", frames)).hint

    assert "condition" in hint(b"while 1:\n  f()", (("m.py", 2, "<module>"),))
    assert "sleep()" in hint(b"time.sleep(99)", (("m.py", 1, "<module>"),))
    assert "calling itself" in hint(b"def f(n): return f(n) + f(n)", (("m.py", 1, "f"),) * 9)


def test_a_reversed_sign_is_not_taken_for_a_not():
    assert "write !=" in explain_syntax("m.py", b"if 1 =! 2:\n    pass\n").hint


def test_an_unknown_name_is_matched_only_with_those_in_sight():
    source = b"def f(date):\n    return day\n\ndef g():\n    days = 1\n"
    error = Raised("NameError", "name 'day' is not defined", (("m.py", 2, "f"),))
    hint = Explainer({"m.py": source}).explain("", error).hint
    assert hint == "Python cannot find day, and the parameter date is never used."
