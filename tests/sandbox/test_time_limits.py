"""Only the student's own computing and sleeping count against a time limit."""

import pytest
from support import grade, write

SETTINGS = """
title = "Waiting"
[files]
required = ["work.py"]
[limits]
seconds = 0.5
"""
WORK = """
import asyncio, os, queue, threading, time

own_id = os.getpid

def relay(ask): return ask()
def short_nap(): time.sleep(0.2); return 1
def count(): return len([n for n in range(1000)])
def long_sleep(): time.sleep(10**6)
def lock():
    held = threading.Lock()
    held.acquire()
    held.acquire()
def naps():
    while True: time.sleep(0.001)
def polls():
    while True: threading.Event().wait(0.01)
def awaits():
    while True: asyncio.run(asyncio.sleep(0.05))
def empty_queue(): queue.Queue().get()
def spins():
    while True: pass
"""
CHECKS = """
import os, signal, threading
import pytest
from autograder.sandbox.host import watchdog
from autograder.sandbox.protocol import process_usage

@pytest.fixture(autouse=True)
def machine(monkeypatch):
    if os.environ["PROC"] == "absent":
        monkeypatch.setattr(process_usage, "_read", lambda name: b"")

def test_slow_grader(student):
    assert student.module("work").relay(lambda: threading.Event().wait(1) or 7) == 7

def test_no_processor(student):
    work = student.module("work")
    pid = work.own_id()
    threading.Timer(0.05, os.kill, (pid, signal.SIGSTOP)).start()
    threading.Timer(1.2, os.kill, (pid, signal.SIGCONT)).start()
    assert work.short_nap() == 1

def test_backstop(student, monkeypatch):
    work = student.module("work")
    monkeypatch.setattr(watchdog, "BACKSTOP_SECONDS", 0)
    monkeypatch.setattr(watchdog, "BACKSTOP_FACTOR", 1)
    os.kill(work.own_id(), signal.SIGSTOP)
    work.count()
"""
ENDLESS = ["long_sleep", "lock", "naps", "polls", "empty_queue", "spins"]


@pytest.mark.parametrize("proc", ["present", "absent"])
def test_waiting_is_free_and_blocking_is_not(tmp_path, proc):
    checks = CHECKS + "".join(
        f"\ndef test_{name}(student):\n    student.module('work').{name}()\n" for name in ENDLESS
    )
    folder = write(tmp_path / "a", {
        "assignment.toml": SETTINGS, "checks.py": checks, "solution/work.py": WORK,
    })
    graded = grade(write(tmp_path / "upload", {"work.py": WORK}), folder, env={"PROC": proc})
    outcomes = {check.removeprefix("test_"): graded.outcome(check) for check in graded.rows}
    assert outcomes == {"slow_grader": "passed", "no_processor": "passed", "backstop": "fault",
                        **dict.fromkeys(ENDLESS, "failed")}
    for check in graded.rows:
        if graded.outcome(check) == "failed":
            assert "time limit of 0.5 s" in graded[check]
            assert "work.py, line" in graded[check]


@pytest.mark.parametrize("ending, advice", [
    ("== 1", "too slow, even where its answers are right"), ("== 2", "code that they report"),
])
def test_used_up_time_is_blamed_on_earlier_checks_only_if_they_failed(tmp_path, ending, advice):
    work = "import time\ndef nap(): time.sleep(0.7); return 1\n"
    check = "def test_{}(student):\n    assert student.module('work').nap() " + ending + "\n"
    write(tmp_path, {
        "assignment.toml": SETTINGS.replace("seconds = 0.5", "seconds = 5\ntotal_seconds = 0.5"),
        "checks.py": check.format("first") + check.format("second"), "solution/work.py": work,
    })
    assert advice in grade(tmp_path / "solution", tmp_path)["second"]


def test_a_loop_that_pauses_too_long_is_told_of_its_pause(tmp_path):
    write(tmp_path, {
        "assignment.toml": SETTINGS,
        "checks.py": "def test_it(student):\n    student.module('work').count_down(3)\n",
        "solution/work.py": "import time\ndef count_down(n):\n    while n:\n"
                            "        time.sleep(1)\n        n -= 1\n",
    })
    said = grade(tmp_path / "solution", tmp_path)["it"]
    assert "line 3" in said and "this loop calls sleep()" in said
