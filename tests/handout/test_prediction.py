"""check.py passes nothing that Gradescope would give no points, and nothing right is refused."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from support import replaced, write

from autograder.assignments import find_assignment
from autograder.authoring.build.handout_files import handout_files, rubric
from autograder.authoring.build.image import setup_files
from autograder.authoring.build.leaks import refuse_leaks
from autograder.feedback.render import render
from autograder.handout.idle_tests import idle_tests
from autograder.handout.install_advice import how_to_install, needs
from autograder.handout.python_version import version_problems
from autograder.model.assignment import load_assignment
from autograder.model.errors import AssignmentError
from autograder.model.outcome import Check
from autograder.model.settings import Policy
from autograder.source.file import Source, source_of

DOUBLE = "def double(n):\n    return 2 * n\n"
AREA = 'width = int(input())\nheight = int(input())\nprint("The area is", width * height)\n'


@pytest.fixture
def lab(tmp_path):
    def made(solution, starter=None, settings="", files="", checks="student.module('m').double"):
        return load_assignment(write(tmp_path / "lab", {
            "assignment.toml": f'title = "Lab"\n{settings}\n[files]\n'
                               f"required = {json.dumps(list(solution))}\n{files}",
            "checks.py": f"def test_it(student):\n    {checks}\n",
            **{f"solution/{name}": text for name, text in solution.items()},
            **{f"starter/{name}": text for name, text in (starter or {}).items()},
        }))
    return made


@pytest.fixture
def student(tmp_path):
    def at_work(assignment):
        home = write(tmp_path / "my work", handout_files(assignment, []))

        def check(files, passes=False):
            done = subprocess.run([sys.executable, "check.py"], cwd=write(home, files), text=True,
                                  capture_output=True, stdin=subprocess.DEVNULL)
            assert (done.stderr, done.returncode) == ("", int(not passes)), done.stdout
            return done.stdout
        return check
    return at_work


def source(text):
    return source_of("work.py", text.encode())


def test_a_file_with_no_work_in_it_does_not_pass(lab, student):
    check = student(lab({"m.py": DOUBLE}, {"m.py": "def double(n):\n    return 0\n"}))
    assert "still the starter's" in check({"m.py": "def double(n):\n    'Mine.'\n    return 0\n"})
    assert "m.py has no code" in check({"m.py": '"""Later."""\n'})
    assert "rename Double to double" in check({"m.py": DOUBLE.replace("double", "Double")})
    assert "Loading m.py called input()" in check({"m.py": "n = input()\n" + DOUBLE})
    assert "nothing here shows" in check({"m.py": DOUBLE}, passes=True)


def test_imports_that_the_grader_lacks_are_named(lab, student):
    check = student(lab({"m.py": DOUBLE}, {"given.py": "A = 1\n"}, files='provided = ["given.py"]'))
    fine = ("import given, math, pytest\nfrom typing import TYPE_CHECKING\nif TYPE_CHECKING:\n"
            "    import numpy\ntry:\n    import rich\nexcept ImportError:\n    pass\n")
    check({"m.py": fine + DOUBLE}, passes=True)
    report = check({"m.py": "import helpers, yaml, turtle\n" + DOUBLE, "helpers.py": "",
                    "given.py": "A = 2\n"})
    for said in ("helpers.py will not be graded", "does not have yaml", "does not have turtle",
                 "given.py is not as it was handed out"):
        assert said in report


def test_a_file_that_stays_on_the_students_computer_is_named(lab, student, tmp_path):
    check = student(lab({"m.py": DOUBLE}, {
        "given.txt": "2", "README.md": ">>> import m\n>>> m.double(2)\n4\n\n",
    }, files='provided = ["given.txt"]'))

    def reading(name):
        return f"def double(n):\n    return int(open({str(name)!r}).read()) * n\n"

    check({"m.py": reading("./given.txt")}, passes=True)
    assert "will not have mine.txt" in check({"m.py": reading("mine.txt"), "mine.txt": "2"})
    assert "use its name alone" in check({"m.py": reading(tmp_path / "my work" / "given.txt")})
    optional = "import os\nif os.path.exists('mine.txt'):\n    open('mine.txt')\n"
    check({"m.py": optional + DOUBLE}, passes=True)


def test_a_yacht_game_may_pause_and_a_file_may_have_a_grand_total(student):
    yacht = find_assignment("yacht")
    files = {name: yacht.solution[name].decode() for name in ("yachtscore.py", "yachtapp.py")}
    for name, old, new in [
        ("yachtapp.py", "from typing", "from time import sleep\nfrom typing"),
        ("yachtapp.py", "self.dice.rollAll()", "self.dice.rollAll()\n        sleep(0.5)"),
        ("yachtscore.py", "  printScorecard(card)\n",
         "  printScorecard(card)\n    print('Grand Total  ', card.total())\n"),
    ]:
        files[name] = replaced(files[name], old, new)
    report = student(yacht)(files, passes=True)
    assert "upload yachtscore.py, yachtapp.py and yachtgui.py to" in report


def test_an_argument_may_change_only_if_the_solution_changes_it(lab, student):
    right = "def least(a):\n    return min(a)\ndef take(a):\n    return a.pop()\n"
    check = student(lab({"m.py": right}, {
        "README.md": ">>> import m\n>>> m.least([2, 1])\n1\n>>> m.take([2, 1])\n1\n\n"}))
    check({"m.py": right}, passes=True)
    report = check({"m.py": right.replace("return min(a)", "a.sort()\n    return a[0]")})
    assert "m.least([2, 1]) changed its argument from [2, 1] to [1, 2]." in report


def test_a_set_has_the_order_that_it_has_in_grading(lab, student):
    right = "def unique(word):\n    return list(set(word))\n"
    order = subprocess.check_output([sys.executable, "-c", "print(list(set('abcdefgh')))"],
                                    env={**os.environ, "PYTHONHASHSEED": "0"}, text=True)
    readme = f">>> import m\n>>> m.unique('abcdefgh')\n{order}\n"
    student(lab({"m.py": right}, {"README.md": readme}))({"m.py": right}, passes=True)


def test_a_slip_is_pointed_at_only_if_the_failing_example_ran_it(lab, student):
    right = "def up(a):\n    return sorted(a)\ndef odd(n):\n    return n % 2 == 1\n"
    check = student(lab({"m.py": right}, {"README.md": ">>> import m\n>>> m.odd(2)\nFalse\n\n"}))
    report = check({"m.py": right.replace("sorted(a)", "a.sort()").replace("== 1", "== 1 or 3")})
    assert "m.py, line 4" in report and "line 2" not in report


def test_a_script_that_cannot_work_does_not_pass(lab, student):
    check = student(lab({"m.py": AREA}, checks="student.run_script('m.py')"))
    documented = 'def twice(n):\n    """\n    >>> twice(2)\n    4\n    """\n    return 2 * n\n'
    assert "1 of 1 examples" in check({"m.py": AREA + documented}, passes=True)
    report = check({"m.py": AREA.replace("* height", "* heigth")})
    assert "heigth is never given a value" in report and "here is height" in report
    report = check({"m.py": AREA.replace("int(input())", "input()")})
    assert "each question, python m.py raised TypeError" in report and "m.py, line 3:" in report
    assert "without printing" in check({"m.py": "def main():\n    print(input())\n"})
    # 1 may be an answer that the assignment rules out.
    check({"m.py": AREA.replace("* height", "/ (height - 1)")}, passes=True)


def test_a_print_that_only_tries_the_solution_out_is_not_owed(lab, student):
    student(lab({"m.py": DOUBLE + "print(double(2))\n"}))({"m.py": DOUBLE}, passes=True)


def test_a_package_is_checked_under_its_own_names(lab, student):
    right = {"shapes/__init__.py": "from .square import double\n", "shapes/square.py": DOUBLE}
    readme = {"README.md": ">>> import shapes\n>>> shapes.double(2)\n4\n\n"}
    check = student(lab(right, readme, 'style = ["flake8"]'))
    report = check({**right, "shapes/square.py": "from . import extra\n" + DOUBLE + "x = 1 / 0\n",
                    "shapes/extra.py": ""})
    assert "shapes/extra.py will not be graded" in report
    assert "shapes/square.py, line 4:" in report and "shapes/__init__.py, line 1:" in report


def test_an_assignment_of_tests_alone(lab, student):
    tests = "import m\ndef test_two():\n    assert m.double(2) == 4\n"
    check = student(lab({"test_m.py": tests}, {"m.py": DOUBLE + "def other():\n    pass\n"},
                        files='tests = "test_m.py"\nprovided = ["m.py"]'))
    assert "m.py, line 4:" in check({"test_m.py": tests}, passes=True)
    report = check({"test_m.py": tests.replace("assert ", "") + "class Mine:\n"
                    "    def test_three(self):\n        assert m.double(3) == 6\n"})
    assert "test_two asserts nothing" in report and "test_three never runs" in report


@pytest.mark.parametrize("tests, collected, said", [
    ("def test_a(): assert f()\ndef test_a(): assert g()", "test_a", "same name"),
    ("class T:\n def test_a(s): assert f()\nclass T:\n def test_b(s): assert f()", "T.test_b",
     "T never runs, because a later"),
    ("def test_a():\n assert f()\n def test_b(): assert g()", "test_a", "inside another"),
    ("def a_test(): assert f()", "", "does not begin with test_"),
    ("if __name__ == '__main__':\n def test_a(): assert f()", "", "under an if"),
    ("def test_a(): assert (f() == 1, 'why')", "test_a", "asserts nothing"),
    ("class T:\n def test_a(self): self.assertEqual", "T.test_a", "asserts nothing"),
    ("def same(a): assert a\ndef test_a(): same(f())", "test_a", ""),
    ("def test_a():\n with pytest.raises(E): f()", "test_a", ""),
    ("@pytest.fixture\ndef test_card(): return f()", "", ""),
    ("class T:\n def setUp(s): assert f()\n def test_a(s): s.assertTrue(f())", "T.test_a", ""),
])
def test_idle_tests(tests, collected, said):
    found = render(idle_tests(source(tests), [collected]))
    assert said in found if said else not found


@pytest.mark.parametrize("code, written_on, fails_on, runs_on", [
    ("import itertools as it\nit.batched(a, 2)", 10, 11, 12),
    ("from math import *\ncbrt(8)", 10, 10, 11),
    ("from typing import Self", 10, 10, 11),
    ("import tomllib", 10, 10, 11),
    ("ExceptionGroup", 10, 10, 11),
    ("from pathlib import Path\nPath('.').walk()", 10, 11, 12),
    ("import cgi", 10, 13, 12),
    ("from distutils.core import setup", 10, 12, 11),
    ("import unittest\nself.assertEquals(1, 1)", 10, 12, 11),
    ("try: pass\nexcept* OSError: pass", 11, 10, 11),
    ("def first[T](a: list[T]): pass", 12, 11, 12),
    ('f"{a["b"]}"', 12, 11, 12),
    ("""f"{'\\n'.join(a)}" """, 12, 11, 12),
    ("class Node:\n    def next(self) -> Node: pass", 14, 13, 14),
])
def test_code_for_another_python(code, written_on, fails_on, runs_on):
    if sys.version_info < (3, written_on):
        pytest.skip("this Python cannot run that code either")
    [finding] = version_problems(source(code), (3, fails_on))
    assert f"Gradescope runs Python 3.{fails_on}." in finding.message and finding.places
    assert version_problems(source(code), (3, runs_on)) == []


def test_code_that_runs_everywhere_is_left_alone():
    for path in Path(__file__).parents[2].glob("solution/**/*.py"):
        assert version_problems(Source.read(path), (3, 10)) == []
    assert version_problems(source('''
from math import *
def cbrt(x: float) -> "Later": return cbrt(x)
try:
    from itertools import batched
except ImportError:
    pass
f"{a['b']:>{width}}\\n\\"" f"""{a["b"]}
{f'{c}'}"""
'''), (3, 10)) == []


def test_a_python_that_refuses_packages_is_given_a_venv(tmp_path, monkeypatch):
    write(tmp_path, {"EXTERNALLY-MANAGED": ""})
    monkeypatch.setattr("sysconfig.get_path", lambda name: tmp_path)
    monkeypatch.setattr(sys, "prefix", sys.base_prefix)
    folder = write(tmp_path / "Zoë's work", {"requirements.txt": ""})
    said = needs("Tests", folder, {"absent": "absent"}).text
    commands = [line for line in said.splitlines() if line.startswith(" ")]
    run = subprocess.run(["bash", "-ec", "\n".join([*commands, "command -v python"])],
                         capture_output=True, text=True, check=True)
    assert len(commands) == 3 and run.stdout.endswith(f"{folder}/.venv/bin/python\n")


def test_the_install_command_survives_spaces(tmp_path):
    python = write(tmp_path / "my $python's", {"python": '#!/bin/sh\nprintf "%s|" "$@"'}) / "python"
    python.chmod(0o755)
    command = how_to_install(str(python), "/my work/r.txt", "linux")[-1]
    assert subprocess.check_output(["sh", "-c", command]) == b"-m|pip|install|-r|/my work/r.txt|"
    _, powershell, _, cmd = how_to_install(r"C:\O'Neil's PC\python.exe", r"C:\r.txt", "win32")
    assert powershell.strip() == r"& 'C:\O''Neil''s PC\python.exe' -m pip install -r C:\r.txt"
    assert cmd.strip() == '"C:\\O\'Neil\'s PC\\python.exe" -m pip install -r C:\\r.txt'
    [_, both] = how_to_install(r"C:\Py\python.exe", r"C:\my work\r.txt", "win32")
    assert both.strip() == r'C:\Py\python.exe -m pip install -r "C:\my work\r.txt"'


@pytest.mark.parametrize("setting, version", [("", "3.10"), ('[setup]\npython = "3.13"', "3.13")])
def test_the_image_and_check_py_agree_on_the_version(lab, setting, version):
    assignment = lab({"m.py": DOUBLE}, settings=setting)
    files = setup_files(assignment)
    assert json.loads(handout_files(assignment, [])["checker/settings.json"])["python"] == version
    assert ("install_python.py" in files) == (b"version=3.13" in files["setup.sh"]) == bool(setting)


@pytest.mark.parametrize("solution, starter", [
    (AREA, {"answer.py": AREA}),
    (AREA, {"m.py": "".join(f"# {line}\n" for line in AREA.splitlines())}),
    (AREA, {"old/a.txt": "\ufeff" + AREA.replace("width", "w").replace("\n", "\r\n")}),
    (AREA, {"a.ipynb": json.dumps({"cells": [{"source": AREA.splitlines(True)}]})}),
    (AREA + "print('Bye')\n" * 3, {"README.md": f"Start like this:\n```\n{AREA}```"}),
    ('print(input()[::-1])\n', {"README.md": "```\nprint(input()[::-1])\n```"}),
    (DOUBLE, {"m_done.py": "def twice(x: int):\n    '''Done.'''\n    return 2*x\n"}),
    (DOUBLE, {"m.py": "def double(n):\n    pass\n# def double(n):\n#     return 2*n\n"}),
])
def test_a_solution_does_not_reach_the_handout(lab, solution, starter):
    assignment = lab({"m.py": solution}, starter)
    with pytest.raises(AssignmentError, match="would give away solution/m.py"):
        refuse_leaks(assignment, handout_files(assignment, []))


DEMO = "first = double(100)\nsecond = double(first)\nprint(first, second)\n"
SHOWN = '    """\n' + "".join(f"    >>> {line}\n" for line in DEMO.splitlines()) + '    """\n'
TABLE = "PRICES = {\n    'apple': 10000,\n    'banana': 20000,\n    'cherry': 30000,\n}\n"


@pytest.mark.parametrize("solution, starter", [
    (AREA + "print(1)\n", {"m.py": AREA + "# Print the number of shapes.\n"}),
    (AREA, {"m.py": AREA.replace("*", "+"), "README.md": "Begin with `width = int(input())`."}),
    (f"def double(n):\n{SHOWN}    return 2 * n\n{DEMO}", {"m.py": f"def double(n):\n{SHOWN}"}),
    (TABLE + AREA, {"README.md": f"Use this table:\n```\n{TABLE}```"}),
    (DOUBLE, {"m.py": "def double(n):\n    return 0\ndef triple(n):\n    return 3 * n\n"}),
    (DOUBLE + "A = 1\n", {"m.py": DOUBLE, "README.md": f"You are given:\n{DOUBLE}"}),
])
def test_an_honest_starter_is_not_refused(lab, solution, starter):
    assignment = lab({"m.py": solution}, starter)
    assert refuse_leaks(assignment, handout_files(assignment, [])) is None


def test_the_rubric_shows_extra_credit_penalties_and_limits():
    text = rubric([
        Check("a", "Main", Fraction(10)), Check("b", "Bonus", Fraction(2), extra_credit=True),
        Check("c", "Tidy", Fraction(0), penalty=Fraction(3)),
        Check("d", "Secret", Fraction(5), "hidden", penalty=Fraction(1)),
    ], Policy(late_percent_per_day=10, late_grace_minutes=15, max_submissions_per_day=3))
    for said in ("| Bonus | 2 extra credit |", "| Tidy | 3 off if it fails |", "**15**",
                 "| 5, and 1 off if it fails |", "15 minutes late", "24 hours, only 3 submissions"):
        assert said in text
    assert "Secret" not in text
