"""The search, on a task of each kind: what its cases catch, and what they spare."""

import re

import pytest
from support import autograder, grade, replaced, write

SOLUTION = '''
import re


def leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def strong(password: str) -> bool:
    return len(password) >= 12 and any(c.isdigit() for c in password)


def plate(text: str) -> bool:
    return bool(re.fullmatch("[A-Z]{2,}([1-9][0-9]*)?", text))


def anagram(a: str, b: str) -> bool:
    return sorted(a) == sorted(b)


def minutes(time):
    """
    >>> minutes("07:45")
    465
    """
    hours, rest = time.split(":")
    return int(hours) * 60 + int(rest)


def longest(words: list[str]) -> str:
    """Return a longest word."""
    return max(words, key=len)


def holds(values: list[int], target: int) -> bool:
    """Say whether the sorted list holds the target."""
    return target in values


def fib(n: int) -> int:
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def winner(board: list[list[str]]) -> bool:
    """Say whether "X" has a row of the 3 by 3 board. An empty square is " "."""
    return ["X"] * 3 in board


class Node:
    def __init__(self, left: "Node | None" = None, right: "Node | None" = None):
        self.left, self.right = left, right


def height(node: Node | None) -> int:
    return 1 + max(height(node.left), height(node.right)) if node else 0


class Account:
    def __init__(self, balance: int):
        self.balance, self._count = balance, 0

    def pay(self, other: "Account", amount: int) -> None:
        if amount <= self.balance:
            self._count += 1
            self.balance -= amount + (self._count > 3)
            other.balance += amount
'''
PROGRAM = '''
import sys

with open(sys.argv[1]) as file:
    prices = {name: int(price) for name, price in (line.split(",") for line in file)}
total = 0
while (choice := input("1 add, 2 show, 3 quit: ")) != "3":
    if choice == "1":
        try:
            total += int(input("How many? "))
        except ValueError:
            print("Not a number")
    elif choice == "2":
        print("Full" if total >= 35 else total, sum(prices.values()))
'''
# By check: an edit that leaves it right on all that the task covers, and one that does not.
EDITS = {
    "leap": (None, (" or year % 400 == 0", "")),
    "strong": (None, (">= 12", "> 12")),
    "plate": (None, ("[1-9][0-9]*", "[1-9]([A-Z]*[0-9])*")),
    "anagram": (None, ("sorted(a) == sorted(b)", "len(a) == len(b) and set(a) == set(b)")),
    "minutes": (('time.split(":")', "time[:2], time[3:]"), ("int(hours)", "int(hours) % 12")),
    "longest": (("max(words, key", "max(words[::-1], key"), (", key=len", "")),
    "holds": (("target in values", "sorted({*values, target}) == list(dict.fromkeys(values))"),
              ("in values", "in values[:-1]")),
    "fib": (("    a, b = 0, 1\n", "    assert 0 <= n < 30\n    a, b = 0, 1\n"), ("0, 1", "1, 1")),
    "winner": (('["X"] * 3 in board', 'any("".join(board[i]) == "XXX" for i in range(3))'),
               ('["X"] * 3 in board', 'any("O" not in row for row in board)')),
    "height": (None, ("max(height(node.left), height(node.right))", "height(node.left)")),
    "Account": (("if amount <=", "if other is not self and amount <="), ("> 3", "> 4")),
    "program": (('elif choice == "2"', "else"), (">= 35", "> 35")),
}


def edited(which):
    files = {"m.py": SOLUTION, "shop.py": PROGRAM}
    for name, edits in EDITS.items():
        file = "shop.py" if name == "program" else "m.py"
        files[file] = replaced(files[file], *edits[which]) if edits[which] else files[file]
    return files


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    calls = {name: f"check_function(student, 'm.{name}')" for name in EDITS}
    calls |= {"Account": "check_class(student, 'm.Account')",
              "program": "check_script(student, 'shop.py')"}
    checks = "from gradescope_utils.autograder_utils.decorators import weight\n"
    checks += "from autograder import api\n" + "".join(
        f"@weight(1)\ndef test_{name}(student):\n    api.{call}\n" for name, call in calls.items())
    return write(tmp_path_factory.mktemp("search") / "lab", {
        "assignment.toml": 'title = "T"\n[files]\nrequired = ["m.py", "shop.py"]\n',
        "checks.py": checks, "solution/m.py": SOLUTION, "solution/shop.py": PROGRAM,
        "starter/m.py": "", "starter/shop.py": ""})


def test_no_case_is_one_on_which_right_code_may_differ(lab):
    graded = grade(write(lab.parent / "right", edited(0)), lab)
    assert [graded[name] for name in graded.lost] == []


def test_each_wrong_edit_is_caught(lab):
    graded = grade(write(lab.parent / "wrong", edited(1)), lab)
    assert graded.lost == set(EDITS) and not graded.faults
    shortest = re.findall(r"^    account\d\.pay\(", graded["Account"], re.M)
    assert len(shortest) == 4  # the fee begins with the fourth


def test_verify_finds_no_gap_and_the_table_has_every_case(lab):
    said = autograder("verify", "--assignment", lab).stdout
    assert re.search(r"catch (\d{3}) of \1 wrong versions", said) and "T is sound" in said
    table = autograder("cases", "--assignment", lab).stdout
    assert re.search(r"^minutes +[0-9a-f]{8} +m.minutes\('07:45'\) +465$", table, re.M)
    count = sum(int(number) for number in re.findall(r"is tried on (\d+) ", said))
    assert len(re.findall(r"^\w+ +[0-9a-f]{8} ", table, re.M)) == count


def test_each_search_makes_the_same_cases(tmp_path):
    def cases(seed):
        folder = write(tmp_path / seed, {
            "assignment.toml": 'title = "T"\n[files]\nrequired = ["m.py"]\n',
            "checks.py": "from autograder import api\ndef test_it(student):\n"
                         "    api.check_function(student, 'm.strong')\n",
            "solution/m.py": SOLUTION})
        return autograder("cases", "--assignment", folder, env={"PYTHONHASHSEED": seed}).stdout

    assert (first := cases("1")) == cases("2") and first.count("m.strong(") > 100
