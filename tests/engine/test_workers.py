"""No worker serves two checks or two students, and an uncharged one changes nothing."""

import pytest
from support import Graded, autograder, write

SETTINGS = """title = "Lab"
style = ["flake8"]
[files]
required = ["m.py"]
tests = "test_m.py"
[limits]
seconds = 1
total_seconds = 1
"""
CHECKS = """
import os, pytest
from gradescope_utils.autograder_utils.decorators import weight
from autograder import api
from autograder.engine.workbench import Workbench
from autograder.sandbox.host.connection import Worker

@pytest.fixture(scope="session", autouse=True)
def log_requests(student):
    def exchange(worker, message, original=Worker.exchange):
        with open(os.environ["WORKERS_LOG"], "a") as log:
            print(student.source("m.py")[2:3].decode(), worker.pid, file=log)
        return original(worker, message)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Worker, "exchange", exchange)
        yield

def test_first(student):
    student.note(str(student.module("m").pid(0)))

def test_second(student):
    student.note(str(student.module("m").pid(0)))

def test_ahead(student):
    queued = [student.call_ahead("m", "pid", api.Inputs([0])) for _ in range(3)]
    student.note(" ".join(str(made().values[0]) for made in queued))

def test_tools(student):
    api.check_coverage(student, [[api.Workload(name, api.Inputs([0])) for name in ("pid", "count",
                                                                                   "nap")]])
    api.check_style(student, "flake8", ["test_m.py"])

@weight(1)
def test_uncharged(student):
    assert student.module("m").count(1) == 1
    with Workbench(student).uncharged_worker(0.7):
        assert student.module("m").count(5) == 5
        student.module("m").nap(0.55)
        student.restart()
        with pytest.raises(api.Stopped):
            student.module("m").nap(60)
    assert student.module("m").count(1) == 2

@weight(1)
def test_time_is_left(student):
    student.module("m").count(1)
"""
SOURCE = """import os, time
seen = []
def pid(_):
    return os.getpid()
def count(n):
    seen.append(n)
    return sum(seen)
def nap(seconds):
    print("napping")
    time.sleep(seconds)
"""


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("workers")
    work = {name: {"m.py": f"# {name}\n{SOURCE}", "test_m.py": "def test_it():\n    pass\n"}
            for name in "ab"}
    write(top / "lab", {"assignment.toml": SETTINGS, "checks.py": CHECKS})
    write(top / "lab/solution", work["a"])
    for name in work:
        write(top / "class" / name, work[name])
    run = autograder("batch", top / "class", "--assignment", top / "lab", "--jobs", 1, "--output",
                     top / "out", "--no-similarity", env={"WORKERS_LOG": str(top / "log")})
    assert run.returncode == 0, run.stderr
    return top


def test_each_check_and_each_queued_batch_has_its_own_worker(top):
    graded = Graded(top / "out/results/a/results.json")
    pids = [pid for check in ("first", "second", "ahead") for pid in graded[check].split()]
    assert len(set(pids)) == 5 and all(map(str.isdigit, pids))


def test_no_worker_serves_two_students(top):
    assert Graded(top / "out/results/b/results.json").outcome("tools") == "passed"
    requests = [line.split() for line in (top / "log").read_text().splitlines()]
    first, second = ({pid for student, pid in requests if student == name} for name in "ab")
    assert len(first) > 8 and len(second) > 8 and not first & second


def test_an_uncharged_worker_costs_no_time_and_leaves_no_trace(top):
    graded = Graded(top / "out/results/a/results.json")
    assert graded.score == 2, graded.rows
    assert "napping" not in graded["uncharged"]
