"""The two checks on a student's own tests."""

import subprocess
import sys

import pytest
from support import SAMPLES, SOLUTION, SOLUTION_TESTS, misbehaving, replaced, write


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


def test_coverage_is_measured_in_any_temporary_folder(gradescope):
    scratch = write(gradescope.root / "a [b] *", {})
    graded = gradescope({"yahtzee.py": SOLUTION, "test_yahtzee.py": SOLUTION_TESTS},
                        env={"TMPDIR": str(scratch)})
    assert graded.score == 90 and graded.outcome("own_coverage") == "passed"


KINDS = """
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

class TestBare:
    def test_fresh(self):
        assert not hasattr(self, "seen")
        self.seen = True

class Once(TestCase):
    runs = []
    def test_first(self):
        self.runs.append(1)
        for _ in range(4 * (len(self.runs) == 1)):
            self.addCleanup(self.fail)

unittest.main()
"""
RUN_TWICE = """
import pathlib
from autograder.cases.student_tests.pytest_session import with_pytest
def show(tests):
    tests.collect(pathlib.Path("test_leap.py"))
    for at, name in enumerate(tests.names):
        print(name, *dict.fromkeys(type(tests.run(at)).__name__ for _ in range(2)))
with_pytest(".", show)
"""


def test_each_kind_of_test_ends_the_same_way_every_time(tmp_path):
    write(tmp_path, {"test_leap.py": KINDS, "leap.py": "def is_leap(y):\n    return y % 16 < 9\n"})
    run = subprocess.run([sys.executable, "-c", RUN_TWICE], cwd=tmp_path, text=True,
                         capture_output=True, check=True)
    ended = dict(line.split(" ", 1) for line in run.stdout.splitlines())
    assert ended.items() >= {
        "TestKinds.test_passes": "NoneType", "TestKinds.test_fails": "AssertionError",
        "TestKinds.test_raises": "SystemExit", "TestKinds.test_a_case_fails": "AssertionError",
        "TestKinds.test_skipped": "Skipped", "TestKinds.test_with_a_parameter": "TypeError",
        "Inherits.test_passes": "KeyError", "BadStart.test_never": "ZeroDivisionError",
        "TestBare.test_fresh": "NoneType", "Once.test_first": "AssertionError NoneType",
    }.items()


def test_pytest_cov_measures_and_no_pragma_or_settings_file_counts(gradescope):
    source = replaced(SOLUTION, "    return total\n", "    if not dice:  # pragma: no cover\n"
                                "        return sum(dice)\n    return total\n")
    tests = SOLUTION_TESTS + """
def test_plugin(cov):
    assert cov.get_option("run:source") and yahtzee.add_values([1, 2, 3, 4, 5]) == 15
"""
    graded = gradescope({"yahtzee.py": source, "test_yahtzee.py": tests,
                         ".coveragerc": "[run]\nomit = *\n"})
    assert "1 of the" in graded["own_coverage"] and "return sum(dice)" in graded["own_coverage"]
    assert graded.outcome("bugs_caught") == "passed" and "set aside" not in graded["bugs_caught"]
