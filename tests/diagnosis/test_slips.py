"""Each slip is found on its line, its mend is Python, and right code of the same shape has none."""

import pytest

from autograder.diagnosis.mends import slip_mend
from autograder.feedback.finding import Finding
from autograder.source.file import source_of
from autograder.source.slips import lines_under, slips_in, with_slip

CLASS = "class A:\n    def __init__(self):\n        self.n = 0\n\n    def up(self):\n"
# id, code with the slip on its last line, and the mended line
SLIPS = [
    ("lone_operand", "y = x == ONE or TWO", "y = x == ONE or x == TWO"),
    ("lone_operand", "y = x == (1 or 2)", "y = x == 1 or x == 2"),
    ("lone_operand", "y = 2 and 3 in xs", "y = 2 in xs and 3 in xs"),
    ("not_called", "y = s.lower == 'a'", "y = s.lower() == 'a'"),
    ("not_called", CLASS + "        return not self.up", "        return not self.up()"),
    ("uses_none", "y = xs.sort()", "xs.sort()"),
    ("drops_value", "s.strip()", "s = s.strip()"),
    ("drops_value", "n + 1", "n += 1"),
    ("one_pass", "def f(xs):\n    for x in xs:\n        if x:\n            return 1\n"
     "        return 0", "    return 0"),
    ("compares", "n == 1", "n = 1"),
    ("sign", "n =+ 1", "n += 1"),
    ("sign", "n =- 1", "n=-1"),
    ("changes_looped", "for x in xs:\n    xs.remove(x)", "    ys.remove(x)"),
    ("changes_looped", "for i in range(len(xs)):\n    del xs[i]", "    del ys[i]"),
    ("shared_default", "def f(x, xs=[]): xs.append(x)", "def f(x, xs=[]): return xs + [x]"),
    ("no_self", CLASS + "        n = 1", "        n = 1; return n"),
    ("no_self", CLASS + "        return n", "        return self.n"),
    ("identity", "y = xs is []", "y = xs is None"),
]


def source(text):
    return source_of("m.py", f"{text}\n".encode())


@pytest.mark.parametrize("name, wrong, right", SLIPS, ids=[one[1][-20:] for one in SLIPS])
def test_a_slip_is_found_only_where_it_is(name, wrong, right):
    [slip] = [one for one in slips_in(source(wrong)) if one.sure]
    assert (slip.topic.id, slip.line) == (f"slip:{name}", wrong.count("\n") + 1)
    mended = source(slip_mend("m.py", slip).mutant.applied_to(f"{wrong}\n"))
    assert mended.parses and mended.text != source(wrong).text
    above = wrong.rpartition("\n")[0]
    assert not [one for one in slips_in(source(f"{above}\n{right}")) if one.sure]


@pytest.mark.parametrize("right", [
    "name = given or 'nobody'", "root.title('Clock')", "ys = sorted(xs, key=str.lower)",
    "for x in xs:\n    xs.remove(x)\n    break", "y = n > 0 and done", "grid = [[0] * 3] * 3",
])
def test_usual_code_is_not_accused(right):
    assert not [one for one in slips_in(source(right)) if one.sure]


def test_a_slip_is_named_only_on_a_failing_path():
    file = source("def f(n):\n    return g(n)\n\ndef g(n):\n    n =+ 1\n\ndef h(n):\n    return n")
    assert with_slip(Finding(), file, lines_under(file, "h")) == Finding()
    assert with_slip(Finding(), file, lines_under(file, "f")).places[0].text == "n =+ 1"
