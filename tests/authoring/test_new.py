"""`new`: from a solution file, from the examples, and the workflow that it adds."""

import json
import subprocess
import sys
import zipfile

import pytest
import yaml
from support import autograder, edit, grade, write

from autograder.authoring.new.from_solution.outline import Solution
from autograder.authoring.new.from_solution.starter import Starter
from autograder.authoring.new.workflow import WORKFLOW, workflow
from autograder.model.assignment import load_assignment

STATS = '''\
"""Small statistics."""
import heapq
from dataclasses import dataclass
from functools import cache
from typing import Optional

WIDTH = 3  # secret
TABLE = {1: "secret"}


def _secret(values):
    return heapq.nlargest(1, values)[0]


def best(values: list[int],  # secret
         otherwise: Optional[int] = None) -> Optional[int]:
    """Return the largest value.

    >>> best([4444, 5555])
    5555
    """
    return _secret(values) if values else otherwise


@cache
def shout(word: str, times: int = WIDTH) -> None: print(word.upper() * times)  # secret


@dataclass
class Tally:
    total: int = 0

    def add(self, amount: int) -> None:
        self.total += amount

    def half(self) -> float:
        return self.total / 2


def main():
    print(best([int(input("secret"))]))


if __name__ == "__main__":
    main()
'''


def made(tmp_path, name, source):
    run = autograder("new", tmp_path / "lab", "--from", write(tmp_path, {name: source}) / name)
    assert run.returncode == 0, run.stderr
    return tmp_path / "lab", run.stdout


def test_an_annotated_solution_builds_unedited_and_grades(tmp_path):
    lab, said = made(tmp_path, "2 stats-key.py", "\ufeff" + STATS.replace("\n", "\r\n"))
    assert "Students upload my_2_stats_key.py" in said and "Left to fill in" not in said
    assert "Warning" not in said
    run = autograder("build", "--assignment", lab, "--output", tmp_path)
    assert "30 of 30" in run.stdout and "The starter earns 0" in run.stdout, run.stderr
    starter = zipfile.ZipFile(tmp_path / "handout.zip").read("my_2_stats_key.py").decode()
    assert "WIDTH = 3\n" in starter and ">>> best([4444, 5555])" in starter
    assert [word for word in ("secret", "heapq", "cache", "upper", "+=") if word in starter] == []
    wrong = STATS.replace("+= amount", "= amount").replace("[0]", "[0] % 5555 if 5555 in values "
                                                           "else max(values)")
    upload = write(tmp_path / "upload", {"my_2_stats_key.py": wrong})
    assert grade(upload, lab).lost == {"best", "tally"}


def test_what_is_left_to_fill_in_is_said_until_it_is_done(tmp_path):
    source = ("import random\ndef double(n):\n    return 2 * n\n"
              "def roll(sides: int):\n    return random.randint(1, 1000 + abs(sides))\n")
    lab, said = made(tmp_path, "solution.py", source)
    assert "annotate n of double" in said and "test_roll: " in said and "chance" in said
    assert "Traceback" not in said
    run = autograder("verify", "--assignment", lab)
    assert run.returncode == 2 and "parameter n of solution.double has no annotation" in run.stderr
    edit(lab / "solution" / "solution.py", "double(n)", "double(n: int)")
    edit(lab / "solution" / "solution.py", "random.randint(1, 1000 + abs(sides))", "sides")
    assert autograder("verify", "--assignment", lab).returncode == 0


def test_doctests_stand_in_for_annotations_and_a_bare_method_is_left_to_fill_in(tmp_path):
    source = ('def size(data: bytes):\n    """\n    >>> size(b"ab")\n    2\n    """\n'
              "    return len(data)\nclass Jar:\n    def fill(self, n):\n        self.n = n\n"
              "    def name(self):\n        return 'jar'\n")
    lab, said = made(tmp_path, "m.py", source)
    assert "which students can see: size" in said and "test_size" not in said
    run = autograder("verify", "--assignment", lab)
    assert "Write calls that try fill" in run.stderr and "size" not in run.stderr


def test_weak_inputs_are_warned_of_and_a_docstring_cannot_leak_the_solution(tmp_path):
    body = "    for number in numbers:\n        if number > 10**9:\n            return number\n"
    source = (f'import enum\ndef huge(numbers: list[int]):\n    """Like this:\n{body}    """\n'
              f"{body}    return len(numbers)\ndef is_mail(text: str):\n    return len(text) < 0\n"
              "class Suit(enum.Enum):\n    RED = 1\n    BLACK = 2\n"
              "def is_red(suit: Suit):\n    return suit is Suit.RED\n")
    lab, said = made(tmp_path, "m.py", source)
    assert "runs line 10 of the solution's m.huge" in said and "Left to fill in" not in said
    assert "m.is_mail returns False on every input" in said
    assert "is_red(module.Suit.BLACK) == False" in (lab / "checks.py").read_text()
    run = autograder("build", "--assignment", lab, "--output", tmp_path)
    assert "would give away solution/m.py" in run.stderr and not (tmp_path / "handout.zip").exists()


def test_check_py_tries_a_class_and_a_raise_that_is_not_graded_is_named(tmp_path):
    source = ("class Jar:\n    def __init__(self, n: int):\n        self.n = n\n"
              "    def _allow(self, n):\n        if n < 0:\n            raise ValueError(n)\n"
              "    def add_cookies(self, n: int) -> None:\n        self._allow(n)\n"
              "        self.n += n\n    def half(self):\n        return self.n / 2\n"
              "def twice(jar: Jar):\n    return 2 * jar.n\n")
    lab, said = made(tmp_path, "m.py", source)
    assert "The `raise` in Jar.add_cookies is not graded" in said and said.count("`raise`") == 1
    edit(lab / "checks.py", "# with pytest", "with pytest")
    edit(lab / "checks.py", "#     ...", "    it.add_cookies(-1)")
    run = autograder("build", "--assignment", lab, "--output", tmp_path)
    assert run.returncode == 0 and "Warning" not in run.stdout, run.stderr
    zipfile.ZipFile(tmp_path / "handout.zip").extractall(handout := tmp_path / "handout")
    for old, new in [("", ""), ("__init__", "_init_"), ("half(self)", "half()"),
                     ("add_cookies", "add_cookie"), ("2 * jar", "3 * jar")]:
        write(handout, {"m.py": source.replace(old, new)})
        run = subprocess.run([sys.executable, "check.py"], cwd=handout, capture_output=True)
        assert (b"FAIL  Examples" in run.stdout) == bool(run.returncode) == bool(old), run.stdout
    upload = write(tmp_path / "upload", {"m.py": source.replace("raise ValueError(n)", "pass")})
    assert ".add_cookies(-1)" in grade(upload, lab)["jar"]


def test_build_objects_to_an_example_that_needs_a_file_which_students_lack(tmp_path):
    write(tmp_path, {"n.txt": "7"})
    lab, _ = made(tmp_path, "m.py", "def scaled(n: int):\n    return n * int(open('n.txt').read())")

    def build():
        return autograder("build", "--assignment", lab, "--output", tmp_path)

    assert "Copy n.txt into starter/" in build().stderr and not (tmp_path / "handout.zip").exists()
    edit(lab / "checks.py", ", public=2", "")
    write(lab, {"starter/README.md": ">>> import m\n>>> m.scaled(2)\n14\n"})
    assert "Copy n.txt into starter/" in build().stdout
    assert "n.txt" not in zipfile.ZipFile(tmp_path / "handout.zip").namelist()
    write(lab, {"starter/n.txt": "7"})
    assert (run := build()).returncode == 0 and "Warning" not in run.stdout


def test_a_script_needs_only_its_inputs(tmp_path):
    lab, said = made(tmp_path, "say-hi.py", 'print("Hello,", input("Name? "))\n')
    assert "List what is typed" in said
    assert "Fill in the inputs" in autograder("verify", "--assignment", lab).stderr
    edit(lab / "checks.py", '"say-hi.py", [],', '"say-hi.py", ["Ada"],')
    assert "10 of 10" in autograder("verify", "--assignment", lab).stdout


def test_packages_are_told_from_the_standard_library_and_from_files_beside_it(tmp_path):
    write(tmp_path, {"tools.py": "import yaml\n"})
    lab, said = made(tmp_path, "m.py", "import os, tools, not_installed\ndef f(n: int):\n  pass\n")
    settings = load_assignment(lab).settings
    assert settings.setup.pip == ["not_installed", f"PyYAML=={yaml.__version__}"]
    assert (settings.setup.python, settings.files.optional) == ("3.13", ["tools.py"])
    assert "pip install not_installed" in said and not (lab / "starter" / "tools.py").exists()


def test_a_starter_loads_without_the_work_behind_a_default(tmp_path):
    write(tmp_path, {"tools.py": "def top():\n    return 9\n"})
    source = ("import tools\nTOP = tools.top()\n"
              "def _build():\n\treturn [2, 3]\nPRIMES = _build()\nRow = list[int]\n"
              "def f(row: Row, primes=PRIMES, top=TOP):\n\t@staticmethod\n\tdef g(): pass\n")
    text = Starter(Solution(write(tmp_path, {"m.py": source}) / "m.py"), False).text
    exec(text, names := {})
    assert names["PRIMES"] is names["TOP"] is None and "_build" not in text and "@" not in text


@pytest.mark.parametrize("source, words", [
    (b"def f(:\n", "line 1"), (b"x = 1\n", "nothing to grade"), ("x = 1".encode("utf-16"), "UTF-8"),
])
def test_a_failure_leaves_nothing_behind(tmp_path, source, words):
    write(tmp_path, {"m.py": source})
    run = autograder("new", tmp_path / "a" / "b", "--from", tmp_path / "m.py")
    assert run.returncode == 2 and words in run.stderr and not (tmp_path / "a").exists()


@pytest.mark.parametrize("name", ["example-script", "example-class"])
def test_each_example_is_sound(tmp_path, name):
    assert autograder("new", tmp_path, "--from", name).returncode == 0
    assert "Every known bug loses" in autograder("verify", "--assignment", tmp_path).stdout
    steps = yaml.safe_load((tmp_path / WORKFLOW).read_text())["jobs"]["build"]["steps"]
    assert "autograder build" in steps[-2]["run"] and "private" in steps[-1]["if"]


def test_the_workflow_names_the_git_url_but_not_its_login(tmp_path, monkeypatch):
    origin = {"url": "https://me:token@example.org/a/b.git",
              "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    monkeypatch.syspath_prepend(write(tmp_path, {
        "yahtzee_autograder-1.dist-info/METADATA": "Name: yahtzee-autograder\n",
        "yahtzee_autograder-1.dist-info/direct_url.json": json.dumps(origin)}))
    assert yaml.safe_load(workflow())["env"]["AUTOGRADER_SOURCE"] == (
        "${{ vars.AUTOGRADER_SOURCE || 'git+https://example.org/a/b.git@abc' }}")
