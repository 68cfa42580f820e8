"""Mistakes that beginners really make, and that no one edit of the solution leads the search to."""

import pytest
from support import autograder, task, tell_apart, write

STAFF = '''class Employee:
    count = 0

    def __init__(self, name: str):
        self.name = name
        Employee.count += 1
'''
TEAM = '''class Player:
    def __init__(self, name: str, goals: int):
        self.name, self.goals = name, goals


class Team:
    def __init__(self):
        self._players = []

    def add(self, player: Player) -> None:
        if player not in self._players:
            self._players.append(player)

    def goals(self) -> int:
        return sum(one.goals for one in self._players)
'''
MONEY = '''class Money:
    def __init__(self, cents: int):
        self.cents = cents

    def __add__(self, other):
        return Money(self.cents + (other if isinstance(other, int) else other.cents))

    __radd__ = __add__
'''
DIAL = '''class Dial:
    """Setting level above 30 raises ValueError."""

    def __init__(self):
        self._level = 20

    def _get(self) -> int:
        return self._level

    def _set(self, value: int):
        if value > 30:
            raise ValueError
        self._level = value

    level = property(_get, _set)
'''
TOOLS = '''class Tools:
    @staticmethod
    def double(n: int) -> int:
        return 2 * n
'''
COUNTDOWN = '''class Countdown:
    """Gives the numbers from start down to 1."""

    def __init__(self, start: int):
        self.start = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.start <= 0:
            raise StopIteration
        self.start -= 1
        return self.start + 1
'''
GAME = '''class TicTacToe:
    def __init__(self):
        self._board = [[" "] * 3 for _ in range(3)]
        self._turn = "X"

    def move(self, row: int, col: int) -> bool:
        """Put the next mark on (row, col), both from 0 to 2. Return False if it is taken."""
        if self._board[row][col] != " ":
            return False
        self._board[row][col] = self._turn
        self._turn = "O" if self._turn == "X" else "X"
        return True

    def winner(self):
        """Return the player who has a whole row or column, or None."""
        for line in [*self._board, *zip(*self._board)]:
            if line[0] != " " and line[0] == line[1] == line[2]:
                return line[0]
        return None
'''
LARGEST = '''numbers = []
while (line := input("Number: ")) != "":
    numbers.append(float(line))
if numbers:
    print("Largest:", max(numbers), "Smallest:", min(numbers))
'''
LINES = '''def count_lines(path: str) -> int:
    """Return the number of lines in a file."""
    with open(path) as file:
        return len([line for line in file])
'''
COMMANDS = '''numbers = [int(one) for one in input("Numbers: ").split()]
while (line := input("> ")) != "end":
    if line.startswith("add"):
        numbers.append(int(line.split()[1]))
    elif "reverse" in line:
        numbers.reverse()
print(numbers)
'''
BARS = '''stock = {}
while True:
    words = input().split("|")
    if words[0] == "Stop":
        break
    if words[0] == "Add":
        stock[words[1]] = stock.get(words[1], 0) + int(words[2])
    elif words[0] == "Show":
        print(stock.get(words[1], 0))
'''
ROWS = '''rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
print(max(sum(row) for row in grid))
'''
DATE = '''from datetime import date


def is_valid(day: int, month: int, year: int) -> bool:
    """Say whether the date exists."""
    try:
        date(year, month, day)
    except ValueError:
        return False
    return True
'''
LOG = '''def message_of(line: str) -> str:
    """Return the message of a line such as "2024-03-01 ERROR the disk is nearly full"."""
    day, level, message = line.split(" ", 2)
    return message
'''
SEASON = '''season = input("Season: ")
if season == "summer":
    print("camp")
else:
    print("hotel")
'''
TOP = '''def top_words(text: str) -> list[str]:
    """Return the 10 most frequent words, most frequent first, ties in alphabetical order."""
    counts = {}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return sorted(counts, key=lambda word: (-counts[word], word))[:10]
'''
OPTIONS = '''"""Round a number. Say how with -d or --digits."""
import argparse

parser = argparse.ArgumentParser()
parser.add_argument("number", type=float)
parser.add_argument("-d", "--digits", type=int, default=1)
given = parser.parse_args()
print(round(given.number, given.digits))
'''
TREE = '''class Tree:
    """A binary search tree."""

    def __init__(self):
        self._key = self._left = self._right = None

    def insert(self, key: int) -> None:
        if self._key is None:
            self._key, self._left, self._right = key, Tree(), Tree()
        elif key != self._key:
            (self._left if key < self._key else self._right).insert(key)

    def remove(self, key: int) -> None:
        if self._key is None:
            return
        if key != self._key:
            (self._left if key < self._key else self._right).remove(key)
        elif near := self._right.keys()[:1] or self._left.keys()[-1:]:
            self.remove(near[0])
            self._key = near[0]
        else:
            self._key = None

    def keys(self) -> list[int]:
        return [] if self._key is None else [*self._left.keys(), self._key, *self._right.keys()]

    def height(self) -> int:
        return 0 if self._key is None else 1 + max(self._left.height(), self._right.height())
'''
STOCK = '''class Stock:
    def __init__(self, counts: dict[str, int]):
        """Start from a copy of counts."""
        self._counts = dict(counts)

    def take(self, order: dict[str, int]) -> bool:
        if any(self._counts.get(name, 0) < n for name, n in order.items()):
            return False
        for name, n in order.items():
            self._counts[name] = self._counts.get(name, 0) - n
        return True
'''
PASSWORD = '''def faults(word):
    return [text for text, is_met in (
        ("short", len(word) >= 8), ("no capital", any(one.isupper() for one in word)),
        ("no digit", any(one.isdigit() for one in word)),
        ("no sign", any(one in "!@#$%" for one in word))) if not is_met]


while found := faults(word := input("Password: ")):
    print(*found)
while input("Again: ") != word:
    print("No match")
print("Saved")
'''
MADE = "date(year, month, day)"
SPLIT = "text.split()"
TASKS = {
    "a counter of objects": (STAFF, ("Employee.count += 1", "Employee.count = self.count + 1"),
                             ("Employee.count", "self.count")),
    "an object is added twice": (
        TEAM, ("player not in self._players", "all(p.name != player.name for p in self._players)"),
        ("if player not in self._players", "if True")),
    "a method's second name": (
        MONEY, ("__radd__ = __add__", "def __radd__(self, other): return self + other"),
        ("__radd__ = __add__", "")),
    "a property made by a call": (DIAL, ("value > 30", "value >= 31"), ("_get, _set)", "_get)")),
    "a static method": (TOOLS, ("2 * n", "n + n"), ("    @staticmethod\n", "")),
    "an iterator counts as it likes": (
        COUNTDOWN, ("self.start", "self.left"), ("<= 0", "< 0")),
    "no move after the end": (GAME, ('[col] != " ":', '[col] != " " or self.winner():'),
                              (", *zip(*self._board)", "")),
    "the largest starts from 0": (LARGEST, ("max(numbers)", "sorted(numbers)[-1]"),
                                  ("max(numbers)", "max([0.0, *numbers])")),
    "the smallest starts from 9999": (LARGEST, ("min(numbers)", "sorted(numbers)[0]"),
                                      ("min(numbers)", "min([9999.0, *numbers])")),
    "blank lines count": (LINES, ("[line for line in file]", "file.readlines()"),
                          ("in file]", "in file if line.strip()]")),
    "commands by their beginning": (COMMANDS, ('"reverse" in line', 'line == "reverse"'),
                                    ("append(int(", "insert(0, int(")),
    "commands between bars": (
        BARS, ('if words[0] == "Stop"', 'if words == ["Stop"]'), ("stock.get(words[1], 0) + ", "")),
    "rows of a typed width": (
        ROWS, ("sum(row)", "sum(row[at] for at in range(cols))"), ("sum(row)", "sum(row[:2])")),
    "no 31 November": (DATE, (MADE, f"str({MADE})"),
                       (MADE, "date(year, month + (month == 11), day)")),
    "no day 0": (DATE, (MADE, f"str({MADE})"), (MADE, "date(year, month, day or 1)")),
    "a message has several words": (LOG, ("return message", "return line.split(None, 2)[2]"),
                                    ('split(" ", 2)', 'split(" ")[:3]')),
    "another season": (SEASON, ("else:", 'elif season in ("spring", "autumn", "winter"):'),
                       ("else:", 'elif season == "winter":')),
    "an option's short name": (OPTIONS, ("default=1", "default=int('1')"), ('"-d", ', "")),
    "either neighbour of a removed key": (
        TREE, ("self._right.keys()[:1] or self._left.keys()[-1:]",
               "self._left.keys()[-1:] or self._right.keys()[:1]"), ("1 + max", "1 + min")),
    "an order for some": (STOCK, ("= self._counts.get(name, 0) - n", "-= n"),
                          ("dict(counts)", "counts")),
    "a priority starts at 1": task("is_urgent(priority: int) -> bool", "That is 1 or 2.",
                                   "priority <= 2", "priority in (1, 2)", "priority == 2"),
    "a gap between two ranges": task(
        "is_heavy(weight, height)", "That is a BMI of 25 or more.", "weight / height ** 2 >= 25",
        "not weight / height ** 2 < 25", "weight / height ** 2 > 24.9"),
    "a strong password, typed twice": (PASSWORD, ("len(word) >= 8", "len(word) > 7"),
                                       ("Saved", "Done")),
    "plain numbers and a flag": task(
        "top(a, b, express)", "Return the largest, doubled for express.",
        "max(a, b) * (2 if express else 1)", "max(b, a) * (1 + express)", "a * (1 + express)"),
    "no empty list where the examples have none": task(
        "best(book)", "The best mark of each.\n\n    >>> best({'ann': [1, 2], 'bo': [3]})\n"
        "    [2, 3]", "[max([0, *marks]) for marks in book.values()]",
        "[max(marks) for marks in book.values()]", "[marks[0] for marks in book.values()]"),
    "only spaces": task("is_blank(name: str) -> bool", "Say whether it is empty once stripped.",
                        "not name.strip()", "name.strip() == ''", "not name"),
    "a negative number in a text": (
        'def number(text: str):\n    """Return its integer, or None."""\n    try:\n'
        "        return int(text)\n    except ValueError:\n        return None\n",
        ("int(text)", "int(text, 10)"), ("int(text)", "int(text) if text.isdigit() else None")),
    "any word but the last has a number": (
        'while True:\n    words = input().split()\n    if words[0] == "end":\n        break\n'
        "    print(int(words[1]) * 2)\n",
        ("* 2", "* 2 + 0"), ("* 2", "+ 2")),
    "a long word before the last": (
        'while (word := input()) != "end":\n    print("long" if len(word) > 15 else "short")\n',
        ("> 15", ">= 16"), ("> 15", "> 16")),
    "a weekday": task("indent(weekday: int) -> str", "0 is Sunday.", "'.' * weekday",
                      "'.' * (weekday % 7)", "'.' * (weekday % 6)"),
    "Sunday is 7": task("is_weekend(weekday: int) -> bool", "Monday is 1.", "weekday > 5",
                        "weekday in (6, 7)", "weekday == 6"),
    "rain is not negative": (
        'def most(path: str):\n    """Return the largest of the rainfall values in a file."""\n'
        "    return max(float(line) for line in open(path))\n",
        ("float(line) for", "max(0.0, float(line)) for"), ("max(", "min(")),
    "numbers until 0": (
        'best = None\nwhile (n := int(input("An integer, or 0: "))) != 0:\n'
        "    best = n if best is None else max(best, n)\nprint(best or 0)\n",
        ("max(best, n)", "max(n, best)"), ("best = None", "best = 0")),
    "a row below 0": task("tops(grid: list[list[int]]) -> list[int]", "The largest of each row.",
                          "[max(row) for row in grid]", "list(map(max, grid))",
                          "[max(0, *row) for row in grid]"),
    "a tie in a table of the best": (
        "def tallest(trees: list[tuple[str, str, int]]) -> dict[str, str]:\n    best = {}\n"
        "    for park, name, size in trees:\n"
        "        if park not in best or size > best[park][0]:\n"
        "            best[park] = size, name\n"
        "    return {park: best[park][1] for park in best}\n",
        ("size > best", "size >= best"), ("size > best", "size < best")),
    "a first item that is tested, and deleted": (
        'def trim(items):\n    """>>> trim([0, 5])\n    [5]\n    """\n    rest = items[:]\n'
        "    if items[0] == 0:\n        if len(rest) > 1:\n            del rest[0]\n"
        "    return rest\n", ("del rest[0]", "rest.pop(0)"), ("del rest[0]", "rest.pop()")),
    "live cells": task("alive(grid: list[list[int]]) -> int", "Count the live cells.",
                       "sum(map(sum, grid))", "sum(row.count(1) for row in grid)", "sum(grid[0])"),
    "more than ten words": (TOP, ("[:10]", "[0:10]"), ("[:10]", "[:11]")),
    "a word inside another": task(
        "without(text: str, word: str) -> list[str]", "Return the other words of the text.",
        f"[one for one in {SPLIT} if one != word]", f"[one for one in {SPLIT} if word != one]",
        f"[one for one in {SPLIT} if word not in one]"),
    "rarer punctuation": task(
        "letters(text: str) -> bool", "Say whether its letters and digits read the same backwards.",
        "(kept := [one for one in text.lower() if one.isalnum()]) == kept[::-1]",
        "(kept := list(filter(str.isalnum, text.lower()))) == kept[::-1]",
        "(kept := [one for one in text.lower() if one not in ' .,!?']) == kept[::-1]"),
    "subsets in any order": task(
        "subsets(items: list[int]) -> list[list[int]]", "All subsets of a list of distinct ints.",
        "[[]] if not items else [one + items[:at] for one in subsets(items[1:]) for at in (0, 1)]",
        "[[]] if not items else [items[:at] + one for at in (1, 0) for one in subsets(items[1:])]",
        "[[]] + [[one] for one in items]"),
    "a type that the code insists on": (
        'def half(value):\n    """Return None for all but a float."""\n'
        "    if not isinstance(value, float):\n        return None\n    return value / 2\n",
        ("value / 2", "value * 0.5"), ("value / 2", "value // 2")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


def test_the_starter_has_what_a_class_declares_with_no_def(tmp_path):
    tests = "import unittest\n\n\nclass DialChecks(unittest.TestCase):\n    def test(self): pass\n"
    write(tmp_path, {"m.py": f"{STAFF}\n\n{DIAL}\n\n{tests}"})
    assert autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").returncode == 0
    starter = (tmp_path / "lab/starter/m.py").read_text()
    assert "    count = 0\n" in starter and "@level.setter" in starter
    assert "_level" not in starter and "DialChecks" not in starter


def test_verify_names_a_test_that_is_never_false(tmp_path):
    write(tmp_path, {"m.py": "def fee(days: int) -> int:\n    total = days\n"
                             "    if str(days) != chr(55) * 9:\n        total += 5\n"
                             "    if days > 9:\n        total += 1\n    return total\n"})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    said = autograder("verify", "--assignment", tmp_path / "lab").stdout
    assert "No check makes the test on line 3 of m.py false" in said
    assert "line 5" not in said and "is sound" not in said


def test_a_class_that_names_a_typed_variable_does_not_seem_to_hang(tmp_path):
    write(tmp_path, {"m.py": "class Zoo:\n    def __init__(self, name: str):\n"
                             "        self.name = name\n\n    def title(self) -> str:\n"
                             "        return zoo.name\n\n\n"
                             "zoo = Zoo(input())\nprint(zoo.title())\n"})
    said = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").stdout
    assert "with a check for Zoo" in said and "does not finish" not in said
