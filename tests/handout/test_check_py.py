"""The handout's check.py, run as on Windows: no POSIX modules, and a cp1252 console."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.feedback.render import render
from autograder.handout.examples import run_examples
from autograder.handout.job import Job

ROOT = Path(__file__).parents[2]
SOLUTION = (ROOT / "solution/yahtzee.py").read_text()
# Every Python process loads this, so the child processes lack the same things.
LIKE_WINDOWS = """
import os, signal, sys
for name in ["resource", "fcntl", "pwd", "grp", "termios", *os.environ["ABSENT"].split()]:
    sys.modules[name] = None
for name in ["fork", "forkpty", "killpg", "setsid", "getuid", "geteuid", "getpgid", "wait4"]:
    delattr(os, name)
for name in ["SIGALRM", "SIGHUP", "alarm", "setitimer"]:
    delattr(signal, name)
"""


def failures(name, code, document):
    run = run_examples({name: code.encode()}, Job([document], [name], 60))
    return [render([finding]) for finding in run.failures]


@pytest.fixture
def handout(tmp_path, yahtzee_zips):
    return shutil.copytree(yahtzee_zips / "handout", tmp_path / "my pa [1]")


@pytest.fixture
def check(handout, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (site / "sitecustomize.py").write_text(LIKE_WINDOWS)

    def run(*arguments, absent="", **files):
        for name, source in files.items():
            if source is None:
                (handout / f"{name}.py").unlink()
            else:
                (handout / f"{name}.py").write_text(source, encoding="utf-8")
        before = set(handout.rglob("*"))
        done = subprocess.run(
            [sys.executable, handout / "check.py", *arguments], cwd=site, capture_output=True,
            encoding="cp1252", timeout=120,
            env={**os.environ, "PYTHONPATH": str(site), "PYTHONIOENCODING": "cp1252",
                 "ABSENT": absent},
        )
        assert done.stderr == "" and set(handout.rglob("*")) == before
        assert done.stdout.splitlines()[-1].startswith("Next: ")
        assert done.returncode == ("\nFAIL  " in done.stdout)
        return done.stdout
    return run


def test_the_solution_passes_everything(check):
    tests = (ROOT / "solution/test_yahtzee.py").read_text()
    tests += "def test_like_windows():\n    assert not hasattr(__import__('os'), 'fork')\n"
    report = check(yahtzee=SOLUTION, test_yahtzee=tests)
    assert report.count("\nPASS  ") == 8 and "Next: upload yahtzee.py" in report
    assert "Only Gradescope checks:" in report


def test_the_starter_fails_without_a_flood(check):
    report = check()
    assert "yahtzee.add_values([1, 4, 5, 6, 4]) returned 0; expected 20." in report
    assert "1 of 3 tests pass" in report and "AssertionError: 0 != 40" in report
    assert len(report.splitlines()) < 60 and 'first problem under "Examples"' in report


def test_unrun_lines_are_advice_and_pragmas_are_ignored(check):
    pragma = "total += value  # pragma: no cover \u9ab0"
    report = check(yahtzee=SOLUTION.replace("total += value", pragma))
    assert ":\n          total += value  # pragma: no cover \\u9ab0" in report
    assert "FAIL" not in report


def test_failing_tests_are_readable(check):
    report = check(yahtzee=SOLUTION, test_yahtzee="""import unittest, yahtzee
def test_sum():
    assert yahtzee.add_values([1, 1, 1, 1, 1]) == 6
def test_parameter(dice):
    pass
class TestParts(unittest.TestCase):
    def test_parts(self):
        with self.subTest():
            self.assertEqual(1, 2)
""")
    assert "0 of 3 tests pass" in report and "assert 5 == 6" in report
    assert "has a parameter, dice" in report and "test_yahtzee.py, line 9" in report


@pytest.mark.parametrize("tests, shown", [
    ("from yahtzee import add_value\n", "The nearest name to it is add_values"),
    ("import sys\nsys.exit()\n", "Loading test_yahtzee.py ended the whole program"),
    ("def check_sum(): pass\n", "begins with test_"),
    ("def test_sum(:\n", "cannot read test_yahtzee.py"),
])
def test_a_broken_test_file_does_not_stop_the_other_checks(check, tests, shown):
    report = check(yahtzee=SOLUTION, test_yahtzee=tests)
    assert shown in report and report.count("\nFAIL  ") == 1 and "PASS  Examples" in report


def test_a_loop_that_keeps_asking_is_stopped_at_its_line(check):
    loop = "while True:\n        try: input()\n        except: pass"
    report = check("--seconds", "0.5", yahtzee=SOLUTION.replace("return total", loop),
                   test_yahtzee=None)
    assert "did not finish within the time limit of 0.5 s" in report
    assert "in add_values:\n          while True:" in report


@pytest.mark.parametrize("old, new, shown", [
    ("ONES = 1", "import test_yahtzee\nONES = 1", "runs yahtzee.py without test_yahtzee.py"),
    ("YAHTZEE = 14\nCHANCE = 15", "YAHTZEE = 15\nCHANCE = 14", "expected (12, 13, 14, 15)"),
    ("    return score", "    __import__('time').sleep(0.01)\n    return score", "time limit"),
])
def test_right_answers_that_would_lose_their_points_do_not_pass(check, old, new, shown):
    assert shown in check("--seconds", "2", yahtzee=SOLUTION.replace(old, new))


@pytest.mark.parametrize("example, status", [
    (">>>add_values([1, 1, 1, 1, 1])\n    5", "NOTE"),
    (">>> yahtzee.add_values([1, 1, 1, 1, 1])\n    5\n    Returns: the sum", "PASS"),
    (">>> yahtzee.add_values([1, 1, 1, 1, 1])\n    6\n    Returns: the sum", "FAIL"),
])
def test_a_docstrings_example_fails_only_for_its_answer(check, example, status):
    text = SOLUTION.replace('of the dice."""', f'of the dice.\n\n    {example}\n    """')
    assert f"{status}  Examples" in check(yahtzee=text)


def test_a_helper_that_nothing_calls_fails_unless_a_test_does(check):
    text = SOLUTION + '\n\ndef spare(dice):\n    """Return the dice."""\n    return dice\n'
    assert "Nothing that is graded calls spare" in check(yahtzee=text, test_yahtzee=None)
    tests = "from yahtzee import spare\ndef test_spare():\n    assert spare([1]) == [1]\n"
    assert "FAIL" not in check(test_yahtzee=tests)


def test_the_readmes_commands_run_tests_of_both_styles(handout):
    def run(*words):
        return subprocess.run([sys.executable, *words], cwd=handout, capture_output=True, text=True)

    (handout / "yahtzee.py").write_text(SOLUTION)
    with open(handout / "test_yahtzee.py", "a") as tests:
        tests.write("def test_sum():\n    assert yahtzee.add_values([1, 1, 1, 1, 1]) == 6\n")
    assert "assert 5 == 6" in (done := run("-m", "unittest")).stderr and done.returncode
    readme = (handout / "README.md").read_text()
    command = re.search(r"python (-m pytest[^`\n]*--cov[^`\n]*)", readme)
    assert re.search(r"yahtzee.py +\d+ +\d+ +\d+% +\d+", run(*command[1].split()).stdout)


def test_a_syntax_error_comes_first_and_alone(check):
    report = check(yahtzee="if x = 1:\n    pass\n")
    assert "write ==" in report and "Examples" not in report


def test_a_misnamed_file_is_noticed(check, handout):
    (handout / "yahtzee.py").rename(handout / "Yahtzee (1).py")
    assert 'rename "Yahtzee (1).py" to yahtzee.py' in check()


def test_missing_packages_are_named(check):
    report = check(yahtzee=SOLUTION, absent="pytest_cov flake8 pep8ext_naming")
    assert "lacks pytest-cov" in report and "lacks flake8 and pep8-naming" in report
    assert "-m pip install -r" in report and "PASS  Style (header)" in report


def test_a_file_named_like_a_standard_module_does_no_harm(check):
    assert "FAIL" not in check(yahtzee=SOLUTION, random="input()\n", json="input()\n")


@pytest.mark.parametrize("old, new, shown", [
    ("return total", "print('debug'); return float(total)", None),
    ("return total", "print(total)", "your function prints 20"),
    ("return total", "total", "returned None; expected 20"),
    ("return total", "return str(total)", "this is a string"),
    ("return total", "return dice[5]", "in add_values:\n    return dice[5]"),
    ("return total", "import os; os._exit(0)", "ended Python"),
    ("def add_values", "def addValues", "nearest name to it is addValues"),
    ("FACES = ", "FACES = input() or ", "nobody is there to answer"),
])
def test_examples(old, new, shown):
    found = failures("yahtzee.py", SOLUTION.replace(old, new), str(ROOT / "starter/README.md"))
    assert shown in found[0] if shown else found == []


def test_examples_in_docstrings_may_print_raise_and_use_options():
    [failure] = failures("work.py", '''
def show(n) -> None:
    """
    >>> show(3)
    3
    >>> show(1 / 0)
    Traceback (most recent call last):
    ZeroDivisionError: division by zero
    >>> list(range(9))  # doctest: +ELLIPSIS
    [0, ..., 8]
    >>> show(1)  # doctest: +SKIP
    2
    >>> show("a  b")
    a b
    """
    print(n)
''', "work.py")
    assert "Yours:    'a  b'\n    Expected: 'a b'" in failure
