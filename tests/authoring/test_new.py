"""`new`: from a solution file, from the examples, and the workflow that it adds."""

import json
import subprocess
import sys
import zipfile

import pytest
import yaml
from support import autograder, configure, edit, grade, tell_apart, write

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
    print(best([1]), "secret")


if __name__ == "__main__":
    main()
'''


def made(tmp_path, name, source):
    run = autograder("new", tmp_path / "lab", "--from", write(tmp_path, {name: source}) / name)
    assert run.returncode == 0, run.stderr
    return tmp_path / "lab", run.stdout


def test_no_students_file_takes_the_name_of_a_module_of_pythons(tmp_path):
    lab, said = made(tmp_path, "json.py", "def double(n: int):\n    return 2 * n\n")
    assert "Students upload my_json.py" in said
    for path in [path for path in lab.rglob("*") if path.suffix in (".py", ".toml")]:
        path.write_text(path.read_text().replace("my_json", "json"))
        path.rename(path.with_name(path.name.removeprefix("my_")))
    run = autograder("build", "--assignment", lab, "--output", tmp_path)
    assert run.returncode and "Rename json.py" in run.stderr


def test_an_annotated_solution_builds_unedited_and_grades(tmp_path):
    lab, said = made(tmp_path, "2 stats-key.py", "\ufeff" + STATS.replace("\n", "\r\n"))
    assert "Students upload my_2_stats_key.py" in said and "Left to fill in" not in said
    assert "The main program, which seems only to try the rest out" in said
    run = autograder("build", "--assignment", lab, "--output", tmp_path)
    assert "30 of 30" in run.stdout and "The starter earns 0" in run.stdout, run.stderr
    starter = zipfile.ZipFile(tmp_path / "handout.zip").read("my_2_stats_key.py").decode()
    assert "- `best`" in (lab / "starter" / "README.md").read_text()
    assert "WIDTH = 3\n" in starter and ">>> best([4444, 5555])" in starter
    assert [word for word in ("secret", "heapq", "cache", "upper", "+=") if word in starter] == []
    wrong = STATS.replace("+= amount", "= amount").replace("[0]", "[0] % 5555 if 5555 in values "
                                                           "else max(values)")
    upload = write(tmp_path / "upload", {"my_2_stats_key.py": wrong})
    assert grade(upload, lab).lost == {"best", "tally"}


def at_home(lab, tmp_path):
    """Build, and return what runs check.py on some files."""
    run = autograder("build", "--assignment", lab, "--output", tmp_path)
    assert run.returncode == 0 and "Right code would fail" not in run.stdout, run.stderr
    zipfile.ZipFile(tmp_path / "handout.zip").extractall(home := tmp_path / "home")

    def check(files):
        done = subprocess.run([sys.executable, "check.py"], cwd=write(home, files), text=True,
                              capture_output=True)
        assert done.stderr == "" and done.returncode == ("FAIL  " in done.stdout)
        return done.stdout
    return check


SHOP = '''\
class Jar:
    """A jar of cookies."""

    def __init__(self):
        self.batches = []

    def add(self, count: int) -> None:
        """Put some in. Raise ValueError if the count is negative."""
        if count < 0:
            raise ValueError(count)
        self.batches.append(count)

    def total(self) -> int:
        return sum(self.batches)


def greet(name):
    print("Hello,", name)


if __name__ == "__main__":
    greet(input("Name? "))
    with open("log.txt", "w") as log:
        log.write(open("motto.txt").read())
'''


def test_a_class_and_a_program_need_no_edit_and_check_py_tries_both(tmp_path):
    write(tmp_path, {"motto.txt": "Eat well.", "log.txt": "Eat well."})
    lab, said = made(tmp_path, "shop_.py", SHOP)
    assert "Jar.add must raise ValueError" in said and "Left to fill in" not in said
    assert load_assignment(lab).settings.files.data == ["motto.txt"]
    check = at_home(lab, tmp_path)
    readme = (tmp_path / "home" / "README.md").read_text()
    assert "$ python shop_.py\nName? " in readme and "Hello, ..." in readme
    other = SHOP.replace("batches", "counts").replace("greet", "hail")
    assert "FAIL" not in check({"shop_.py": other})
    assert not (tmp_path / "home" / "log.txt").exists()
    assert grade(write(tmp_path / "other", {"shop_.py": other}), lab).lost == set()
    report = check({"shop_.py": SHOP.replace("sum(", "len(").replace("Hello", "Hi")})
    assert "FAIL  Examples" in report and "shop_.Jar()" in report
    assert "FAIL  Your program" in report
    lenient = {"shop_.py": SHOP.replace("raise ValueError(count)", "return")}
    graded = grade(write(tmp_path / "lenient", lenient), lab)
    assert graded.lost == {"jar"} and 10 < graded.score < 20
    configure(lab, visibility='jar = "hidden"\nprogram = "hidden"')
    assert autograder("build", "--assignment", lab, "--output", tmp_path).returncode == 0
    with zipfile.ZipFile(tmp_path / "handout.zip") as handout:
        assert json.loads(handout.read("checker/settings.json"))["public"] == {}
        assert b"$ python" not in handout.read("README.md")


def test_a_notebook_is_checked_at_home_without_its_answers(tmp_path):
    def notebook(answer):
        return json.dumps({"cells": [{"cell_type": "code", "source": text}
                                     for text in ("prices = [3000, 517]", answer)]})

    lab, _ = made(tmp_path, "m.ipynb", notebook("total = sum(prices)"))
    check = at_home(lab, tmp_path)
    assert not [path for path in (tmp_path / "home").rglob("*.*") if b"3517" in path.read_bytes()]
    assert "total has no value yet" in check({})
    assert "m.ipynb, cell 2, line 1" in check({"m.ipynb": notebook("total = sum(price)")})
    assert "Next: upload m.ipynb" in check({"m.ipynb": notebook("total = sum(prices[:])")})


def test_what_is_left_to_fill_in_is_said_until_it_is_done(tmp_path):
    lab, said = made(tmp_path, "m.py", "def first(thing):\n    return thing.left.right()\n")
    assert "Left to fill in" in said and "thing" in said and "Traceback" not in said
    assert autograder("verify", "--assignment", lab).returncode == 2


def test_a_docstring_may_list_the_words_of_a_table(tmp_path):
    words = '        "about", "above", "across",\n        "after", "along", "around",\n' * 2
    lab, _ = made(tmp_path, "m.py", f'def known(word: str):\n    """These:\n{words}    """\n'
                  f"    words = [\n{words}    ]\n    return word in words\n")
    assert autograder("build", "--assignment", lab, "--output", tmp_path).returncode == 0


def test_a_docstring_cannot_leak_the_solution(tmp_path):
    body = "    for number in numbers:\n        if number > 10:\n            return number\n"
    source = f'def big(numbers: list[int]):\n    """Like this:\n{body}    """\n{body}'
    lab, _ = made(tmp_path, "m.py", source)
    run = autograder("build", "--assignment", lab, "--output", tmp_path)
    assert "would give away solution/m.py" in run.stderr and not (tmp_path / "handout.zip").exists()


def test_build_objects_to_an_example_that_needs_a_file_which_students_lack(tmp_path):
    write(tmp_path, {"n.txt": "7"})
    lab, _ = made(tmp_path, "m.py", "def scaled(n: int):\n    return n * int(open('n.txt').read())")
    (lab / "starter" / "n.txt").unlink()

    def build():
        return autograder("build", "--assignment", lab, "--output", tmp_path)

    assert "Copy n.txt into starter/" in build().stderr and not (tmp_path / "handout.zip").exists()
    edit(lab / "checks.py", ", public=3", "")
    write(lab, {"starter/README.md": ">>> import m\n>>> m.scaled(2)\n14\n"})
    assert "Copy n.txt into starter/" in build().stdout
    assert "n.txt" not in zipfile.ZipFile(tmp_path / "handout.zip").namelist()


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
    text = Starter(Solution(write(tmp_path, {"m.py": source}) / "m.py")).text
    exec(text, names := {})
    assert names["PRIMES"] is names["TOP"] is None and "_build" not in text and "@" not in text


@pytest.mark.parametrize("source, words", [
    (b"def f(:\n", "line 1"), (b"x = 1\n", "nothing to grade"), ("x = 1".encode("utf-16"), "UTF-8"),
    (b"from .kinds import Board\n", "line 1, imports kinds from a folder"),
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


def test_a_reader_who_stops_early_leaves_the_folder_whole(tmp_path):
    command = [sys.executable, "-u", "-m", "autograder", "new", tmp_path / "lab"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        run.stdout.close()
    assert (tmp_path / "lab" / WORKFLOW).is_file()


@pytest.mark.parametrize("source", ['print(input("Name: ") * 2)\n', "def f(n: int): return n\n"])
def test_a_slip_in_the_solution_is_named_with_its_line(tmp_path, source):
    autograder("new", tmp_path / "lab", "--from", write(tmp_path, {"m.py": source}) / "m.py")
    write(tmp_path / "lab", {"solution/m.py": source + "def (:\n"})
    run = autograder("verify", "--assignment", tmp_path / "lab")
    said = run.stdout + run.stderr
    assert run.returncode and "solution/m.py is not valid Python" in said and "line 2" in said
    assert "Traceback" not in said


def test_the_workflow_names_the_git_url_but_not_its_login(tmp_path, monkeypatch):
    origin = {"url": "https://me:token@example.org/a/b.git",
              "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    monkeypatch.syspath_prepend(write(tmp_path, {
        "yahtzee_autograder-1.dist-info/METADATA": "Name: yahtzee-autograder\n",
        "yahtzee_autograder-1.dist-info/direct_url.json": json.dumps(origin)}))
    assert yaml.safe_load(workflow())["env"]["AUTOGRADER_SOURCE"] == (
        "${{ vars.AUTOGRADER_SOURCE || 'git+https://example.org/a/b.git@abc' }}")


def test_a_file_of_variables_is_graded_by_what_its_comments_ask_for(tmp_path):
    solution = '''\
prices = [3, 4.5]

# Add up the prices, and store that in total.
total = 0
for price in prices:
    total += price

name = "Ada Byron"
# Create two variables, first and last, with the parts of name.
parts = name.split()
first, last = parts
'''
    lost = tell_apart(tmp_path, solution, ("parts = name.split()\nfirst, last = parts",
                                           "first, last = name.split()"), ("+=", "=")).lost
    assert lost == {"total"}
    assert (tmp_path / "lab/starter/m.py").read_text().split("\n") == [
        "prices = [3, 4.5]", "", "# Add up the prices, and store that in total.", "total = ...",
        'name = "Ada Byron"', "", "# Create two variables, first and last, with the parts of name.",
        "first = ...", "last = ...", ""]
    assert autograder("build", "--assignment", tmp_path / "lab", "--output",
                      tmp_path / "zips").returncode == 0
