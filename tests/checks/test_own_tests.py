"""The two checks on a student's own tests."""

import subprocess
import sys

import pytest
from support import SAMPLES, SOLUTION, SOLUTION_TESTS, misbehaving, replaced, write

from autograder.own_tests.plain import is_plain


def with_tests(gradescope, tests, source=SOLUTION):
    return gradescope({"yahtzee.py": source, "test_yahtzee.py": tests})


def caught(graded):
    return int(graded["bugs_caught"].split("Your tests catch ")[1].split()[0])


def test_the_solutions_tests_pass_both(gradescope):
    graded = with_tests(gradescope, SOLUTION_TESTS)
    assert {graded.outcome(check) for check in graded.rows} == {"passed"}


def test_a_wrong_or_hanging_function_does_not_hurt_good_tests(gradescope):
    source = misbehaving(chance="while True:\n    pass", ones="return 1")
    graded = with_tests(gradescope, SOLUTION_TESTS, source)
    assert graded.lost == {"chance", "ones"} and graded.outcome("bugs_caught") == "passed"
    assert "did not finish" in graded["own_coverage"]


def test_pytest_style_tests_of_all_kinds(gradescope):
    graded = with_tests(gradescope, """
import pytest
from yahtzee import FULL_HOUSE, add_values, calculate_score, most_alike

AT_IMPORT = add_values([1, 2, 3, 4, 5])

@pytest.fixture
def four(tmp_path):
    return [1, 1, 1, 1, 2]

@pytest.mark.parametrize("score", [0, 25])
def test_full_house(four, score):
    assert calculate_score(category=FULL_HOUSE, dice=four) == score

def test_sum():
    assert AT_IMPORT == 15

def test_helper():
    assert most_alike([1, 1, 2, 3, 4]) == 2
""")
    assert graded.score == 90 and caught(graded) >= 2
    assert "test_full_house[25] fails on correct code" in graded["bugs_caught"]
    for absent in ("test_helper", "test_sum", "add_values leaves out the last die"):
        assert absent not in graded["bugs_caught"]
    assert "longest_run" in graded["own_coverage"] and "most_alike:" not in graded["own_coverage"]


def test_tests_that_prove_nothing_catch_nothing(gradescope):
    graded = with_tests(gradescope, """
import itertools, unittest, yahtzee
RUNS = [0, 0]

def call_everything():
    for dice in itertools.combinations_with_replacement(range(1, 7), 5):
        for category in range(17):
            yahtzee.calculate_score(list(dice), category)

class Tests(unittest.TestCase):
    def test_no_assertion(self):
        call_everything()

    def test_always_fails(self):
        call_everything()
        self.fail()

    def test_counts(self):
        call_everything()
        RUNS[0] += 1
        self.assertLess(RUNS[0], 3)

    def test_alternates(self):
        call_everything()
        RUNS[1] += 1
        self.assertEqual(RUNS[1] % 2, 0)

    def test_hangs_on_bugs(self):
        while yahtzee.calculate_score([1, 1, 1, 1, 2], yahtzee.FULL_HOUSE):
            pass

unittest.main()
""")
    assert graded.score == 90 and caught(graded) == 0


def test_a_test_of_every_roll_has_the_time_it_needs(gradescope):
    other = (SAMPLES / "yahtzee_other" / "yahtzee.py").read_text()
    graded = with_tests(gradescope, other + """
import itertools, yahtzee

def test_everything():
    for roll in map(list, itertools.product(range(1, 7), repeat=5)):
        for category in (6, 11, 13):
            assert yahtzee.calculate_score(roll, category) == calculate_score(roll, category)
""")
    assert "set aside" not in graded["bugs_caught"] and "rising order" not in graded["bugs_caught"]
    assert caught(graded) >= 9


def test_subtests_and_class_set_up_count(gradescope):
    graded = with_tests(gradescope, """
import unittest, yahtzee

class Tests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.total = yahtzee.add_values([2, 2, 3, 4, 5])

    def setUp(self):
        self.hands = [[1, 1, 1, 1, 2]]

    def test_total(self):
        self.assertEqual(self.total, 16)

    def test_house(self):
        with self.subTest():
            self.assertEqual(yahtzee.calculate_score(self.hands.pop(), 11), 0)
""")
    assert caught(graded) >= 3 and "set aside" not in graded["bugs_caught"]


@pytest.mark.parametrize("tests, message", [
    ("def test_a(:\n", "line 1"),
    ("import yatzee\n", "ModuleNotFoundError"),
    ("while True:\n    pass\n", "did not finish"),
    ("import os\nos._exit(0)\n", "exit"),
    ("import sys\nsys.exit()\n", "exit"),
    ("import yahtzee\n", "has no tests"),
])
def test_a_broken_test_file_harms_only_its_two_checks(gradescope, tests, message):
    graded = with_tests(gradescope, tests)
    assert graded.score == 90 and graded.outcome("bugs_caught") != "passed"
    assert message in graded["own_coverage"]


def test_own_tests_count_towards_coverage(gradescope):
    source = replaced(SOLUTION, "    return total\n", "    if not dice:\n        return sum(dice)\n"
                                                      "    return total\n")
    assert gradescope(source).lost == {"coverage"}
    tests = "import yahtzee\ndef test_empty():\n    assert yahtzee.add_values([]) == 0\n"
    assert with_tests(gradescope, tests, source).score == 90


@pytest.mark.parametrize("tests", [SOLUTION_TESTS, "import pytest\n" + SOLUTION_TESTS],
                         ids=["unittest", "pytest"])
def test_coverage_is_measured_in_any_temporary_folder(gradescope, tests):
    scratch = write(gradescope.root / "a [b] *", {})
    graded = gradescope({"yahtzee.py": SOLUTION, "test_yahtzee.py": tests},
                        env={"TMPDIR": str(scratch)})
    assert graded.score == 90 and graded.outcome("own_coverage") == "passed"


PLAIN = """
import unittest
from unittest import TestCase
import leap

def setUpModule():
    global ready
    ready = True

class TestKinds(TestCase):
    def test_passes(self):
        self.assertTrue(ready and leap.is_leap(2024))
    def test_fails(self):
        self.assertEqual(leap.is_leap(1900), "maybe")
    def test_raises(self):
        raise SystemExit
    def test_a_case_fails(self):
        for year in (2000, 1900):
            with self.subTest(year):
                assert leap.is_leap(year)
    @unittest.skip("later")
    def test_skipped(self):
        pass
    def test_with_a_parameter(self, year):
        pass

class Inherits(TestKinds):
    def tearDown(self):
        raise KeyError("after")

class BadStart(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.value = 1 / 0
    def test_never(self):
        pass

unittest.main()
"""
BOTH_RUNNERS = """
import pathlib, sys
from autograder.own_tests import harness, plain
def show(tests):
    for at, name in enumerate(tests.names):
        error = tests.run(at)
        print(name, type(error).__name__.replace("SkipTest", "Skipped"), error)
if sys.argv[1] == "plain":
    show(plain.PlainTests("test_leap.py"))
else:
    harness.open_tests(pathlib.Path("test_leap.py"), pathlib.Path(".tmp"), show)
"""


def test_a_unittest_file_ends_the_same_with_and_without_pytest(tmp_path):
    write(tmp_path, {"test_leap.py": PLAIN, "leap.py": "def is_leap(y):\n    return y % 16 < 9\n"})
    assert is_plain("test_leap.py", PLAIN.encode())
    plain, usual = (
        subprocess.run([sys.executable, "-c", BOTH_RUNNERS, runner], cwd=tmp_path, text=True,
                       capture_output=True, check=True).stdout.splitlines()
        for runner in ("plain", "pytest")
    )
    assert plain == usual and len(plain) == 13
    assert "TestKinds.test_passes NoneType None" in plain


@pytest.mark.parametrize("more", [
    "import pytest", "from leap import *", "def test_alone():\n    pass",
    "class TestBare:\n    def test_it(self):\n        pass", "test_it = lambda: None",
    "class More(TestCase):\n    def __init__(self):\n        pass",
    "def setup_module():\n    pass", "from other import check as test_it",
    "class More(TestCase):\n    def setup_method(self):\n        pass",
    "class More(TestCase):\n    async def test_it(self):\n        pass",
])
def test_a_file_with_anything_of_pytests_is_left_to_pytest(more):
    assert not is_plain("test_leap.py", f"{PLAIN}\n{more}\n".encode())


def test_statements_are_counted_as_coverage_itself_reports_them(tmp_path):
    source = ('"""Doc."""\nimport functools\n@functools.cache\ndef f(\n    x,\n):\n    """Doc."""\n'
              "    if (x and\n            x > 1):\n        return [\n            x]\n"
              "    return 0  # pragma: no cover\nf(2)\n")
    script = ("from autograder.own_tests.measure import Measurement\n"
              "made = Measurement(['m.py', 'unused.py'])\nimport m\nmade.stop()\n"
              "for file, lines in made.lines().items():\n"
              "    print(lines, lines == made._coverage.analysis2(file)[1:4:2])\n")
    write(tmp_path, {"m.py": source, "unused.py": "x = 1\n"})
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, text=True,
                         capture_output=True)
    assert run.stdout.splitlines() == ["([2, 3, 4, 8, 10, 12, 13], [12]) True", "([1], [1]) True"]
