"""`new` needs no edit for open files, returned functions, records and lookups."""

import pytest
from support import autograder, grade, replaced, write

SOLUTION = r'''
from __future__ import annotations

from typing import Callable, Iterator, TextIO

STOCK = [["pen", 3, 1.5], ["ink", 0, 4.0], ["pad", 12, 2.25]]


def make_adder(n: int) -> Callable[[int], int]:
    """Return a function that adds n.

    >>> add3 = make_adder(3)
    >>> add3(4)
    7
    """
    return lambda x: x + n


def make_counter(start: int):
    """Return a function that gives the next number each time."""
    def step():
        nonlocal start
        start += 1
        return start
    return step


def compose(f: Callable[[int], int], g: Callable[[int], int]) -> Callable[[int], int]:
    return lambda x: f(g(x))


def greeter(greeting: str):
    return lambda who: greeting + ", " + who


def total(file: TextIO) -> int:
    """Add up the numbers, one on each line.

    >>> total(open("numbers.txt"))
    6
    """
    return sum(int(line) for line in file)


def points(scores):
    """(file open for reading) -> int

    Add up the scores below the header "name,score".
    """
    scores.readline()
    return sum(int(line.split(",")[1]) for line in scores)


def copy_long(source: TextIO, out: TextIO, n: int) -> None:
    """Write the lines that are longer than n."""
    for line in source:
        if len(line.strip()) > n:
            out.write(line)


def value_of(stock: list[list], name: str) -> float:
    """
    >>> value_of(STOCK, "pen")
    4.5
    """
    return sum(row[1] * row[2] for row in stock if row[0] == name)


def followers(follows, who):
    """(dict of {str: list of str}, str) -> int"""
    return len([one for one in follows if who in follows[one]])


def score_sum(results: list) -> int:
    """Add up the scores in a list of (name, score, year) tuples."""
    return sum(one[1] for one in results)


def take(items: Iterator[int], k: int) -> list[int]:
    return [next(items) for _ in range(k)]


def use_up(counts: dict, used: list) -> dict:
    """Return new counts, with one less for each use, but never below 0."""
    left = dict(counts)
    for item in used:
        if item in left:
            left[item] = max(left[item] - 1, 0)
    return left


def in_stock(counts: dict[str, int]) -> list[str]:
    """Return the goods of which some are left."""
    return sorted(name for name in counts if counts[name] > 0)


def goods(counts: dict[str, int]) -> list[str]:
    """Return the goods in alphabetical order."""
    return sorted(counts)


def letter(score: int) -> str:
    if 90 <= score <= 100:
        return "A"
    elif 70 <= score < 90:
        return "B"
    return "F"


def checked(score: int) -> str:
    if 50 <= score <= 100:
        return "pass"
    elif 0 <= score < 50:
        return "fail"
    return "invalid"


def volume(width: int, height: int = 2, depth: int = 1) -> int:
    return width * height * depth


def settings(**options: int) -> int:
    return len(options)


def joined(left: dict[str, list[int]], right: dict[str, list[int]]) -> dict[str, list[int]]:
    """Put two tables together."""
    return {key: left[key] + right.get(key, []) for key in left}


class Alien:
    """Attributes: made counts the aliens."""

    made = 0

    def __init__(self, x: int) -> None:
        Alien.made += 1
        self.x = x


def aliens(places: list[int]) -> list[Alien]:
    return [Alien(x) for x in places]
'''
# By check: an edit that leaves it right, and one that does not.
EDITS = {
    "make_adder": (("lambda x: x + n", "n.__add__"), ("lambda x: x + n", "lambda x: x + 3")),
    "make_counter": (None, ("start += 1\n        return start", "return start + 1")),
    "compose": (None, ("f(g(x))", "g(f(x))")),
    "greeter": (('greeting + ", " + who', 'f"{greeting}, {who}"'), ('", " + who', '", "')),
    "total": (("for line in file", "for line in file.read().split()"),
              ("for line in file", "for line in file.readlines()[:3]")),
    "points": (("scores.readline()", 'assert next(scores) == "name,score\\n"'),
               ("scores.readline()", "scores.readline(), scores.readline()")),
    "copy_long": (("out.write(line)", "print(line.strip(), file=out)"), (") > n:", ") >= n:")),
    "value_of": (("row[1] * row[2] for row in stock if row[0] == name",
                  "count * price for item, count, price in stock if item == name"),
                 ("row[1] * row[2]", "row[1] * 1.5")),
    "followers": (None, ("if who in follows[one]", "if [who] == follows[one][:1]")),
    "score_sum": (("one[1] for one in results", "score for _, score, _ in results"),
                  ("in results", "in results[:2]")),
    "take": (None, ("[next(items) for _ in range(k)]", "list(items)")),
    "use_up": (("    return left\n", "    return {key: max(left[key], 0) for key in left}\n"),
               ("left[item] - 1", "left[item] + 1")),
    "in_stock": (("sorted(name for", "list(name for"), ("counts[name] > 0", "counts[name] > 1")),
    "goods": (None, ("sorted(counts)", "list(counts)")),
    "letter": (("90 <= score <= 100", "score >= 90"), ("90 <= score <= 100", "90 <= score < 100")),
    "checked": (None, ("50 <= score <= 100", "score >= 50")),
    "volume": (("depth: int = 1) -> int:\n", "length: int = 1) -> int:\n    depth = length\n"),
               ("height * depth", "height")),
    "settings": (None, ("len(options)", "0")),
    "joined": (None, (" + right.get(key, [])", "")),
    "aliens": (None, ("in places]", "in places[::-1]]")),
}


def edited(which):
    text = SOLUTION
    for edits in EDITS.values():
        text = replaced(text, *edits[which]) if edits[which] else text
    return {"m.py": text.replace("STOCK = ", "_ = ")}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("takes"),
                   {"m.py": SOLUTION, "numbers.txt": "1\n3\n-2\n4\n"})
    return folder / "lab", autograder("new", folder / "lab", "--from", folder / "m.py")


def test_right_edits_lose_nothing_and_wrong_ones_are_caught(made):
    lab, run = made
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    assert "in_stock sorts its answer, but its docstring does not say so" in run.stdout
    assert "Students get numbers.txt" in run.stdout
    right, wrong = (grade(write(lab.parent / str(which), edited(which)), lab) for which in (0, 1))
    assert [right[name] for name in right.lost] == []
    assert wrong.lost == set(EDITS) and not wrong.faults


def test_a_program_may_leave_its_file_open(tmp_path):
    program = ('from __future__ import annotations\nimport random\n\n\ndef choose(words):\n'
               '    return random.choice(words)\n\n\nfile = open("words.txt")\n'
               'print(choose(file.read().split()))\n')
    write(tmp_path, {"pick.py": program, "words.txt": "a\nb\nc\n", "upload/pick.py": program})
    run = autograder("new", tmp_path / "lab", "--from", tmp_path / "pick.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    assert grade(tmp_path / "upload", tmp_path / "lab").score == 10
