"""A worker that reads the files of a whole class gives each student what a new one would."""

import pytest
from support import Graded, autograder, grade, write

SETTINGS = """title = "Lab"
style = ["flake8", "docstrings"]
[files]
required = ["m.py"]
[constructs."*"]
forbid = ["while"]
"""
CHECKS = """
import os, signal
from gradescope_utils.autograder_utils.decorators import weight
from autograder import api

@weight(10)
def test_flake8(student):
    api.check_style(student, "flake8")

@weight(2)
def test_docstrings(student):
    api.check_style(student, "docstrings")

@weight(1)
def test_constructs(student):
    api.check_constructs(student)

@weight(0)
def test_readers(student):
    readers = student._session.submission.sandbox.kept.values()
    pids = sorted(reader._bridge.worker.pid for reader in readers)
    with open(os.environ["READERS_LOG"], "a") as log:
        print(*pids, file=log)
    assert not any(os.listdir(reader._room.path) for reader in readers)
    if b"fatal" in student.source("m.py"):
        for pid in pids:
            os.kill(pid, signal.SIGKILL)
    student.module("m")
"""
CLEAN = '"""Doc."""\n\nX = 1\n'
WORK = {  # in the order of grading, with the score
    "a_clean": (CLEAN, 13),
    "b_untidy": ("x=1\nwhile x==0: pass\n", 8),
    "c_clean": (CLEAN, 13),
    "d_broken": ("def f(:\n", 0),
    "e_deep": ("x = " + "1 + " * 3000 + "1\n", 0),
    "f_ends_them": (CLEAN + "# fatal\n", 13),
    "g_untidy": ('"""Doc."""\nx=1\n', 12),
    "h_new_sandbox": ('"""Doc."""\nimport numpy\n', 12),
    "i_large": (CLEAN + "Y = 2\n" * 9000, 13),
    "j_clean": (CLEAN, 13),
}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("reading")
    write(top / "lab", {"assignment.toml": SETTINGS, "checks.py": CHECKS, "solution/m.py": CLEAN})
    write(top / "class", {f"{name}/m.py": source for name, (source, _) in WORK.items()})
    run = autograder("batch", top / "class", "--assignment", top / "lab", "--jobs", 1, "--output",
                     top / "out", "--no-similarity", env={"READERS_LOG": str(top / "log")})
    assert run.returncode == 0 and "Again, alone" not in run.stderr, run.stderr
    return top


@pytest.mark.parametrize("name", WORK)
def test_each_student_gets_the_results_of_a_lone_grading(top, name):
    in_class = Graded(top / "out/results" / name / "results.json")
    alone = grade(top / "class" / name, top / "lab", env={"READERS_LOG": str(top / "other")})
    assert in_class.score == WORK[name][1] and not in_class.faults
    assert in_class.rows == alone.rows


def test_the_workers_are_kept_until_something_happens_to_them(top):
    pids = dict(zip(WORK, map(str.split, (top / "log").read_text().splitlines()), strict=True))
    assert len(pids["a_clean"]) == 2 and pids["a_clean"] == pids["c_clean"]
    assert not set(pids["f_ends_them"]) & set(pids["g_untidy"])
