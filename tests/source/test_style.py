"""The style rules and the explanations that the grader and check.py share."""

import ast
import sys
from pathlib import Path

import pytest

from autograder.feedback.error_hints import hint_for
from autograder.feedback.render import render
from autograder.source.program import main_program, reachable
from autograder.source.style.rules import RULES, judge
from autograder.source.syntax import explain_syntax

ROOT = Path(__file__).parents[2]
CONFIG = ROOT / "autograder/assignments/yahtzee/.flake8"
SOLUTION = (ROOT / "solution/yahtzee.py").read_bytes()
HELPER = "def helper(x): return x\n"


@pytest.fixture
def verdict(tmp_path):
    def judged(rule, source, required=("main_job", "other_job")):
        path = tmp_path / "work.py"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        result = judge(rule, [path], CONFIG, required)
        assert str(tmp_path) not in result.message and len(result.message) < 5000
        assert result.passed == (result.credit == 1) == (result.topic == "")
        assert result.passed or any(finding.hint for finding in result.findings)
        return result
    return judged


@pytest.mark.parametrize("source", [
    SOLUTION,
    (ROOT / "tests/samples/yahtzee_other/yahtzee.py").read_bytes(),
    b"\xef\xbb\xbf" + SOLUTION.replace(b"\n", b"\r\n"),
    SOLUTION.replace(b"Course staff", "\u738b\u82b3".encode()),
    pytest.param(SOLUTION.replace(b"# The categories.", b"# Cat\xe9gories."),
                 marks=pytest.mark.skipif(sys.version_info >= (3, 14), reason="Python refuses it")),
], ids=["solution", "other", "windows", "chinese", "latin-1"])
def test_good_files_pass_every_rule(verdict, source):
    assert explain_syntax("work.py", source) is None
    assert [rule for rule in RULES if not verdict(rule, source, ["calculate_score"]).passed] == []


def test_the_starter_lacks_only_a_header_and_a_helper(verdict):
    starter = (ROOT / "starter/yahtzee.py").read_bytes()
    credits = {rule: verdict(rule, starter, ["calculate_score"]).credit for rule in RULES}
    assert credits == dict(flake8=1, docstrings=1, header=0, declarations=1, structure=0.5)


def test_an_unknown_rule_is_an_error(verdict):
    with pytest.raises(ValueError, match="no style rule 'pep8'"):
        verdict("pep8", "")


def test_flake8_charges_once_for_a_code_and_ignores_local_settings(verdict, tmp_path, monkeypatch):
    for name in (".flake8", "setup.cfg"):
        (tmp_path / name).write_text("[flake8]\nextend-ignore = E225\n")
    monkeypatch.chdir(tmp_path)
    result = verdict("flake8", "# flake8: noqa\ndef myJob():\n" + "    myJob.a=1  # noqa\n" * 2000)
    assert (result.credit, result.topic) == (0.8, "flake8 E225")
    assert "(2,000 times)\nwork.py, line 3:\n    myJob.a=1" in result.message
    assert "N802" in result.message and "put a space on each side" in result.message


@pytest.mark.parametrize("source, credit", [
    (f"A = '{'a' * 94}'\n", 1),
    (f"A = '{'a' * 95}'\n", 0.9),
    ("A = (1 +\n     2\n     + 3*4)\n", 1),
    ("import os,re\ndef F( A ) :\n\tl=A==True;B=c #x \n\n", 0),
])
def test_flake8_credit(verdict, source, credit):
    assert verdict("flake8", source).credit == credit


def test_a_very_long_elif_chain_gets_verdicts(verdict):
    source = "def main_job(x):\n    if x:\n        pass\n" + "    elif x:\n        pass\n" * 600
    assert [rule for rule in RULES if verdict(rule, source).passed] == ["declarations"]


def test_terminal_escapes_are_not_passed_on(verdict):
    for rule in ("flake8", "structure"):
        assert "line 1:\n    print( '?[2J')" in verdict(rule, "print( '\x1b[2J')\n").message


def test_docstrings_are_counted(verdict):
    result = verdict("docstrings", '''"""Module."""
def _private():
    """ """
    def nested(): return lambda: 1
class Card:
    'Card.'
    def __init__(self): pass
''')
    assert result.credit == 0.5
    assert [place.line for place in result.findings[0].places] == [2, 7]
    assert "line 2:\n    def _private" in result.message


@pytest.mark.parametrize("header, passed", [
    ("Author: Ab Cd\nVersion: 9/1/2026", True),
    ("AUTHORS :Ab\n  version:1", True),
    ("@author Ab\n@version 1", True),
    (":author: Ab\n:version: 1", True),
    ("Author(s) - Ab\nVersion = 1", True),
    ("Dice. Author: Ab, Version: 1", True),
    ("Author\uff1a\u738b\nVersion\uff1a1", True),
    ("Author:\n    Ab\nVersion:\n    1 May, 10:30", True),
    ("Author:\nVersion: 1", False),
    ("Author: Version: 1", False),
    ("Author: Ab\nVersion:\nHonor Code: mine", False),
    ("Author: Ab\nVersion:\n\nScores dice.", False),
    ("Author: <your name here>\nVersion: 1", False),
    ("Author: Ab\nVersion: THE DATE", False),
    ("Author: ???\nVersion: 1", False),
    ("The author wrote this version.", False),
])
def test_header(verdict, header, passed):
    assert verdict("header", f'"""{header}\n"""\n').credit == passed


@pytest.mark.parametrize("statement, passed", [
    ("Honor Code: SAY THAT THIS IS YOUR OWN WORK, AND NAME ANY HELP THAT YOU HAD", False),
    ("honour code:\n  Say that this is your\n  own work.", False),
    ("Honor Code: TODO", False),
    ("Honor Code:", False),
    ("Honor Code: Own work.", True),
    ("Honor Code:\n\nHelp: none. The work is mine.", True),
])
def test_an_honor_code_line_must_be_filled_in(verdict, statement, passed):
    assert verdict("header", f'"""Author: Ab\nVersion: 1\n{statement}\n"""').passed == passed


def test_each_flake8_code_is_a_finding_with_its_own_lines(verdict):
    result = verdict("flake8", '"""Doc.\n  \nMore. \n"""\n' + "A=1\n" * 3)
    assert {one.topic: [(place.line, place.text) for place in one.places]
            for one in result.findings if not one.is_note} == {
        "flake8 E225": [(5, "A=1"), (6, "A=1"), (7, "")],
        "flake8 W291": [(3, "More.")], "flake8 W293": [(2, "(a blank line)")],
    }


def test_a_header_in_comments_is_explained(verdict):
    assert "# comment does not count" in verdict("header", "# Author: A\n# Version: 1\n").message


@pytest.mark.parametrize("body, late", [
    ("'Doc.'|a, (b, *c) = p|d: int|d = a|a += 1|e = 0|if p: a = b = d = e = 2", None),
    ("if p: return|p = sorted(p)|p += [1]", None),
    ("import os|global g|def inner(): pass|p.x = 1|a = 0|if p: g = a = 1", None),
    ("for i, j in p: i += j|with p as f: pass|return [k for k in p]", None),
    ("try: pass|except OSError as e: e = None", None),
    ("a = 0|def inner():|    nonlocal a|    if p: a = 1", None),
    ("a = 0|if (a := p): pass", None),
    ("if p: return 0|a = 1", "a"),
    ("p.sort()|a: int = 1", "a"),
    ("a = 0|for i in p: a, b = i", "b"),
    ("if (a := p): pass", "a"),
    ("print([a for a in p])|a = 1", "a"),
    ("a = 0|def inner():|    if p: a = 1", "a"),
])
def test_declarations(verdict, body, late):
    lines = body.split("|")
    result = verdict("declarations", "def f(p):\n" + "".join(f"    {line}\n" for line in lines))
    assert result.credit == (late is None)
    if late:
        assert f"Give a value to {late} above line" in result.message
        assert result.findings[0].places[0].line == len(lines) + 1


@pytest.mark.parametrize("source, used", [
    (HELPER + "def main_job(): return helper(1)", True),
    (HELPER + "T = {1: helper}\ndef main_job(): return T[1](1)", True),
    (HELPER + "T = []\nfor f in [helper]: T.append(f)\ndef main_job(): return T[0](1)", True),
    (HELPER + "main_job = helper", True),
    (HELPER + "def main_job(helper=helper): return helper(1)", True),
    ("class A:\n  def go(self): pass\ndef main_job(): return A().go()", True),
    ("def main_job():\n  def inner(): pass\n  return inner()", True),
    ("def main_job():\n  def inner(): inner()", False),
    ("def other_job(): pass\ndef main_job(): return other_job() or main_job()", False),
    (HELPER + "def unused(): helper(1)\ndef main_job(): pass", False),
    (HELPER + "def main_job():\n  helper = 1\n  return helper", False),
    (HELPER + "def main_job(x): return x.helper, 'helper'", False),
    ("from math import sqrt\ndef main_job(): return sqrt(4)", False),
])
def test_helpers(verdict, source, used):
    assert verdict("structure", source).credit == (1 if used else 0.5)


def test_structure_names_the_main_program_and_charges_by_halves(verdict):
    result = verdict("structure", HELPER + "def main_job(): helper(1)\n\f\nmain_job()\n")
    assert result.credit == 0.5 and "work.py, line 4:\n    main_job()" in result.message
    assert verdict("structure", "print(1)").credit == 0


@pytest.mark.parametrize("code, is_main", [
    ("'Note.'\nimport os\nA, B = range(2)\nC: int = len(T)", False),
    ("for i in range(6):\n  if i: T[i] = i\ndel i", False),
    ("i = 0\nwhile i < 6:\n  T[i] = i\n  i += 1", False),
    ("T.update({1: lambda: print(1)})", False),
    ("try:\n  import tomllib\nexcept ImportError:\n  tomllib = None", False),
    ("def build():\n  print('debug')\nA = build()", False),
    ("if __name__ == '__main__':\n  import doctest", True),
    ("a = int(input())", True),
    ("a = [print(i) for i in T]", True),
    ("def ask(): return input()\na = ask()", True),
    ("a = sys.exit()", True),
    ("for i in T:\n  T[i] = 1\n  print(i)", True),
    ("for i in range(9): pass", True),
    ("while True: T[1] = 1", True),
    ("try:\n  import os\n  run()\nexcept OSError: pass", True),
    ("assert T", True),
    ("raise ValueError", True),
    ("run()", True),
])
def test_main_program(code, is_main):
    tree = ast.parse("T = {}\n" + code)
    assert main_program(tree) == (tree.body[-1:] if is_main else [])


def test_reachable_follows_tables_and_registering_decorators():
    tree = ast.parse("""
T = {}
def register(f): T[f.__name__] = f
@register
def rule(): return LIMIT
LIMIT = len([])
def unused(): return root()
def root(): return T
""")
    assert reachable(tree, ["root", "gone"]) == {"root", "gone", "T", "rule", "register", "LIMIT"}


@pytest.mark.parametrize("source, line, hint", [
    ("if x:\npass", 2, "indented statement"),
    ("x = 1\n  y = 2", 2, "indented further"),
    ("if x:\n    a\n  b", 3, "matches no line"),
    ("if x:\n        a\n\tb", 3, "tabs"),
    ("if x == 1\n    pass", 1, "colon"),
    ("if x = 1:\n    pass", 1, "write =="),
    ("x = [1,\ny = 2", 1, "never closed"),
    ("x = \u201chi\u201d", 1, "curly"),
    ("x =\u00a01", 1, "invisible"),
    ("print 'hi!'", 1, "parentheses"),
    ("if x: pass\nelse if y: pass", 2, "elif"),
    ("if x && y: pass", 1, "'and'"),
    ("if x => y: pass", 1, ">="),
    ("if x: pass\ny = 1\nelse:\n  pass", 3, "line up"),
    ("x = 1\r\nreturn x", 2, "outside the function"),
    ('"""Doc.\nx = 1', 1, "three quotes"),
])
def test_syntax_errors(source, line, hint):
    first, code, caret, _, last = render([explain_syntax("work.py", source.encode())]).splitlines()
    assert f"Python 3.{sys.version_info.minor} " in first and f"line {line}:" in first
    assert code.strip()[:3] == source.splitlines()[line - 1].strip()[:3]
    assert caret.strip() == "^" and last.startswith("Hint: ") and hint in last


def test_the_caret_stays_under_the_fault_in_a_long_line():
    source = "if x:\n\tx = " + "1 + " * 300 + "$" + " + 1" * 300
    _, code, caret, *_ = render([explain_syntax("work.py", source.encode())]).splitlines()
    assert len(code) < 130 and code[caret.index("^")] == "$"


@pytest.mark.parametrize("source, cause", [
    ("x = 1".encode("utf-16"), "UTF-8"),
    ("x = 1".encode("utf-16-le"), "UTF-8"),
    (b'"""Author: Ren\xe9e"""', "not saved as UTF-8"),
    (b"PK\x03\x04\x14\x00", "Word"),
    (b"%PDF-1.7", "PDF"),
    (b"{\\rtf1 x = 1}", "RTF"),
    (b"(" * 500 + b")" * 500, "too deeply"),
    (b"-" * 20000 + b"1", "too deeply"),
    (b'{\n "cells": [{"execution_count": null}],\n "nbformat": 4\n}', "notebook"),
    (b"\xef\xbb\xbf\n<!DOCTYPE html>\n<html>", "web page"),
    (b"Python 3.13.1 (main, Dec  3 2024) on win32\n>>> x = 1", "shell session"),
    (b">>> def f():\n...     pass", "shell session"),
    (b"PS C:\\pa1> python work.py\n20", "shell session"),
], ids=range(13))
def test_files_that_are_not_readable_code(source, cause):
    assert cause in render([explain_syntax("work.py", source)])


def test_warnings_are_not_syntax_errors(recwarn):
    assert explain_syntax("work.py", b"x = '\\d' is 1") is None and not recwarn


@pytest.mark.parametrize("code, hint", [
    ("true", "capital letter"),
    ("totl", "spelling"),
    ("def f(): x += 1\nf()", "starting value"),
    ("[].sort()[0]", ".sort()"),
    ("len([].sort())", ".sort()"),
    ("1 in [].sort()", ".sort()"),
    ("1 + None", "reaching a return"),
    ("(lambda a: a)()", "number of arguments"),
    ("(lambda a: a)(1, 2)", "number of arguments"),
    ("for x in 5: pass", "single number"),
    ("len(5)", "single number"),
    ("sum = 0; sum([])", "not a function"),
    ("[].count[1]", "without being called"),
    ("range([])", "range(len("),
    ("[] < 1", "these kinds"),
    ("[][0]", "0 to n - 1"),
    ("{}[0]", "that key"),
    ("(1).count", "single number"),
    ("[].index(1)", "in the list"),
    ("1 / 0", "is 0"),
    ("def f(): f()\nf()", "calling itself"),
    ("import no_such_module", "does not have that module"),
    ("raise SystemExit", "Use return"),
    ("raise PermissionError", "network"),
    ("raise LookupError", "error's message"),
])
def test_hints_fit_the_real_exceptions(code, hint):
    with pytest.raises(BaseException) as caught:
        exec(code, {})
    assert hint in hint_for(caught.typename, str(caught.value))
