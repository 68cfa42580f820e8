"""What checks can do with the student's values. One grading of each upload serves all."""

import pytest
from support import grade, replaced, write

RIGHT = """
import asyncio, collections, concurrent.futures, enum, threading

Points = enum.IntEnum("Points", {"HOUSE": 25})
HOUSE = Points.HOUSE
Pair = collections.namedtuple("Pair", "left right")

class Money:
    def __init__(self, cents): self.cents = cents
    def __eq__(self, other): return isinstance(other, Money) and self.cents == other.cents
    def double(self, n): return spin(n)

class Label:
    def __eq__(self, other): return self is other

def pad(n): return str(n).ljust(900)
def long(n): return list(range(n))
def square(n): return n * n * 10**8
def huge(n): return ""
def points(n): return Points.HOUSE
def pair(n): return [Pair(n, Points.HOUSE)]
def refuse(n): raise ValueError(f"bad {n}")
def depth(n): return 0
def spin(n): return 2 * n

async def go(n):
    await asyncio.sleep(0)
    return n + 1

async def count(n):
    for at in range(n):
        yield at

ready = []
async def consume():
    while not ready:
        await asyncio.sleep(0)
    return ready[0]
async def produce(): ready.append(7)
def threads():
    with concurrent.futures.ThreadPoolExecutor(20) as pool:
        meeting = threading.Barrier(20)
        return len(set(pool.map(lambda _: meeting.wait(), range(20))))
def own_loop(): return asyncio.run(go(1))
"""
MISTAKES = [
    ("isinstance(other, Money) and ", ""),
    ("return self is other", "return True"),
    ("str(n).ljust(900)", "str(n).ljust(900) if n < 2500 else ''"),
    ("n * n * 10**8", "n * n * 10**8 + (n == 129_999)"),
    ('def huge(n): return ""', 'def huge(n): return "x" * 900_000'),
    ("def points(n): return Points.HOUSE",
     "def points(n): return type('Any', (int,), {'__eq__': lambda *_: True})()"),
    ("def depth(n): return 0", "def depth(n): return depth(n)"),
    ("def spin(n): return 2 * n", "def spin(n):\n    while n == 1: pass\n    return 2 * n"),
    ("return n + 1", "return 1 // (n - 5) * 0 + n + 1"),
]
CHECKS = """
import asyncio, inspect
import pytest
import m

def each(student, function, inputs):
    calls = student.call_each(function, inputs)
    if calls.stopped:
        raise student.failure("the call", calls.stopped)
    assert len(calls.values) == len(inputs)
    return calls.values

def test_many_bytes(student):
    assert each(student, m.pad, range(3000)) == [str(n).ljust(900) for n in range(3000)]

def test_many_inputs(student):
    same = each(student, m.square, range(130_000)) == [n * n * 10**8 for n in range(130_000)]
    assert same

def test_long_value(student):
    assert each(student, m.long, [5000, 1]) == [list(range(5000)), [0]]

def test_too_much(student):
    each(student, m.huge, range(100))

def test_own_messages(student):
    assert [got.message for got in each(student, m.refuse, range(99))] == [
        f"bad {n}" for n in range(99)]

def test_recursion(student):
    each(student, m.depth, range(500))

def test_overlooked_stop(student):
    assert all(got == 2 * n for n, got in zip([0, 1], student.call_each(m.spin, [0, 1]).values))

def test_int_enum(student):
    assert each(student, m.points, [0]) == [25]

def test_nested_subclasses(student):
    [[pair]] = each(student, m.pair, [1])
    assert pair == (1, 25) and type(pair) is tuple and type(pair[1]) is int
    assert m.HOUSE == 25 and isinstance(m.HOUSE, int) and m.HOUSE in {25}

def test_eq_crashes():
    assert m.Money(5) == m.Money(5) and m.Money(5) != m.Money(6) and m.Money(5) != 5

def test_equals_anything():
    assert m.Label() != m.Label() or m.Label() != 5

def test_names_outlive_a_hang(student):
    spin, money = m.spin, m.Money
    student.call_each(spin, [1])
    student.restart()
    assert each(student, spin, [2]) == [4] and money(3).cents == 3

def test_objects_do_not(student):
    money = m.Money(1)
    student.call_each(money.double, [1])
    assert money.cents == 1

def test_await():
    assert inspect.iscoroutinefunction(m.go)
    assert asyncio.run(m.go(1)) == 2 == m.own_loop()

    async def together():
        assert [n async for n in m.count(2)] == [0, 1]
        return await asyncio.gather(m.consume(), m.produce(), m.go(2))
    assert asyncio.run(together()) == [7, None, 3]

def test_threads():
    assert m.threads() == 20

def test_await_raises():
    assert asyncio.run(m.go(5)) == 6
"""
SETTINGS = """
title = "Values"
[files]
required = ["m.py"]
[limits]
call_seconds = 0.5
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("values"), {
        "assignment.toml": SETTINGS, "checks.py": CHECKS, "solution/m.py": RIGHT,
    })


def unpassed(graded):
    return {check: graded[check] for check in graded.rows if graded.outcome(check) != "passed"}


def test_right_code_passes(folder, tmp_path):
    assert unpassed(grade(write(tmp_path / "upload", {"m.py": RIGHT}), folder)) == {}


def test_each_mistake_fails_its_check_for_its_own_reason(folder, tmp_path):
    source = RIGHT
    for old, new in MISTAKES:
        source = replaced(source, old, new)
    graded = grade(write(tmp_path / "upload", {"m.py": source}), folder)
    reasons = {
        "many_bytes": "2500", "many_inputs": "to be true: same",
        "too_much": "more data than the limit",
        "recursion": "RecursionError", "overlooked_stop": "time limit", "int_enum": "[0]",
        "eq_crashes": "AttributeError", "equals_anything": "!=", "objects_do_not": "time limit",
        "await_raises": "m.go(5) raised ZeroDivisionError",
    }
    assert unpassed(graded).keys() == reasons.keys() and not graded.faults
    for check, reason in reasons.items():
        assert reason in graded[check]
