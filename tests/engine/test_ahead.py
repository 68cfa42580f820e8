"""Each batch of calls that is queued ahead gets a new worker and fresh inputs."""

import csv
import threading

from support import autograder, grade, write

from autograder.engine.background import Background

CHECKS = """
import pytest
from gradescope_utils.autograder_utils.decorators import weight
from autograder import api

@pytest.fixture(scope="session")
def queued(student):
    return [student.call_ahead("m", "add", api.Inputs(range(n, n + 2 + n % 2)), n // 2)
            for n in range(8)]

@pytest.mark.parametrize("n", range(8))
@weight(8)
def test_add(queued, n):
    assert list(queued[n]().values) == [x + n // 2 for x in range(n, n + 2 + n % 2)]
"""
# Each is right in a new worker, and most would be wrong after another batch in the same one.
RIGHT = {
    "plain": "def add(x, y):\n    return x + y\n",
    "own_state": "seen = []\ndef add(x, y):\n    seen.append(y)\n    return x + seen[0]\n",
    "in_a_library": "import math\ndef add(x, y):\n    return x + vars(math).setdefault('y', y)\n",
    "in_builtins": "def add(x, y):\n    return x + __builtins__.setdefault('y', y)\n",
    "in_a_file": "def add(x, y):\n    with open('y', 'a') as file:\n        file.write(str(y))\n"
                 "    return x + int(open('y').read()[0])\n",
    "much_memory": "ring = ['x' * 40_000_000]\nring.append(ring)\n"
                   "def add(x, y):\n    return x + y\n",
}
WRONG = {
    "hangs_once": ("def add(x, y):\n    while x == 0:\n        pass\n    return x + y\n", 7),
    "hangs_last": ("def add(x, y):\n    while x == 9:\n        pass\n    return x + y\n", 7),
    "ignores_y": ("def add(x, y):\n    return x\n", 2),
    "has_none": ("", 0),
}


def test_a_class_gets_the_scores_of_new_workers(tmp_path):
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n[limits]\nseconds = 0.5\n',
        "checks.py": CHECKS, "solution/m.py": RIGHT["plain"],
    })
    work = {**{name: (source, 8) for name, source in RIGHT.items()}, **WRONG}
    write(tmp_path / "class", {f"{name}/m.py": source for name, (source, _) in work.items()})
    run = autograder("batch", tmp_path / "class", "--assignment", lab, "--jobs", 1,
                     "--output", tmp_path / "out", "--no-similarity")
    assert run.returncode == 0, run.stderr
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as sheet:
        scores = {row["Name"]: float(row["Score"]) for row in csv.DictReader(sheet)}
    assert scores == {name: score for name, (_, score) in work.items()}
    assert grade(tmp_path / "class/hangs_last", lab).score == 7


def test_inputs_are_fresh_and_watched(tmp_path):
    checks = """
from autograder import api

def test_many(student):
    rolls = api.Inputs([n, n + 1] for n in range(450))
    queued = [student.call_ahead("m", "last", rolls, way) for way in [0, 1, 2, 0]]
    for made, changed in zip(queued, [None, (300, "[300]"), None, None]):
        assert list(map(repr, made().values)) == [str(n + 1) for n in range(450)]
        assert made().changed == changed
"""
    source = ("def last(roll, way):\n    found = roll[-1]\n    if way == 2:\n"
              "        roll[-1] = float(found)\n"
              "    return roll.pop() if way == 1 and found > 300 else found\n")
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n',
        "checks.py": checks, "solution/m.py": source,
    })
    graded = grade(write(tmp_path / "upload", {"m.py": source}), lab)
    assert graded.outcome("many") == "passed", graded["many"]


def test_a_queued_job_runs_once_and_before_it_is_asked_for():
    background, ran = Background(threads=1), threading.Event()
    background.add("job", lambda: ran.set() or "ahead")
    assert ran.wait(120)
    assert background.result("job", lambda: "again") == "ahead"
    background.finish()
