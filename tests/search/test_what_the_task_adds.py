"""Cases that no branch of the solution leads to: the task's words or a usual slip call for them."""

import pytest
from support import autograder, task, tell_apart, write

BANK = '''class Account:
    def __init__(self, balance: int):
        self._balance = balance

    @property
    def balance(self) -> int:
        return self._balance

    def deposit(self, amount: int) -> None:
        if amount <= 0:
            raise ValueError
        self._balance += amount

    def withdraw(self, amount: int) -> None:
        """Raise ValueError if there is too little."""
        if amount > self._balance:
            raise ValueError
        self._balance -= amount

    def transfer(self, other: "Account", amount: int) -> None:
        """Move the amount. If that fails, neither account changes."""
        self.withdraw(amount)
        other.deposit(amount)
'''
TRANSFER = "self.withdraw(amount)\n        other.deposit(amount)"
TRIP = '''budget = float(input())
season = input()
people = int(input())
price = 0
if season == "Spring":
    price = 3000
elif season == "Summer" or season == "Autumn":
    price = 4200
elif season == "Winter":
    price = 2600
if people <= 6:
    price *= 0.9
elif 7 <= people <= 11:
    price *= 0.85
elif 12 <= people <= 100:
    price *= 0.75
print(f"{budget - price:.2f} left" if budget >= price else "Too dear")
'''
FARE = '''km = int(input())
time = input()
taxi = 0
if time == "day":
    taxi = 0.7 + km * 0.79
elif time == "night":
    taxi = 0.7 + km * 0.9
print(f"{min(taxi, km * 0.09) if km >= 20 else taxi:.2f}")
'''
QUIZ = 'print("Right" if input("Capital of France? ").lower() == "paris" else "Wrong")\n'
PIN = 'print("Open" if input("PIN: ") == "4711" else "Shut")\n'
TODO = '''tasks = []
while (choice := input("1 add, 2 list, 3 quit: ")) != "3":
    if choice == "1":
        tasks.append(input("Task: "))
    elif choice == "2":
        print(tasks)
    else:
        print("Invalid")
'''
VECTOR = '''class Vector:
    def __init__(self, x: int):
        self.x = x

    def __iadd__(self, other):
        """Add the other to this one, in place."""
        self.x += other.x
        return self
'''
BOX = '''class Box:
    """A box. Its width may be changed."""

    def __init__(self, width: int):
        self.width = width

    def area(self) -> int: return self.width ** 2
'''
TOTALS = '''def totals(numbers: list[int]):
    """Yield the running total of the numbers, which may be endless."""
    total = 0
    for one in numbers:
        total += one
        yield total
'''
MEAN = '''def mean(xs: list[int], k: int) -> float:
    """Return k times the mean. It raises an error if k is 0."""
    if k == 0:
        raise ValueError
    return k * sum(xs) / len(xs)
'''
SCORES = '''import csv


def scores(path: str) -> list[tuple[str, int]]:
    """Read a CSV file of names and scores. A name may contain commas, and is then quoted."""
    with open(path) as file:
        return [(name, int(score)) for name, score in csv.reader(file)]
'''
INTS = '''def ints(texts: list[str]) -> list[int]:
    """Return the integers among the texts, and skip the rest."""
    found = []
    for t in texts:
        try:
            found.append(int(t))
        except ValueError:
            pass
    return found
'''
LOG = '''def errors(path: str) -> int:
    """Lines are like "2024-03-01 ERROR Disk is full". Count those of level ERROR."""
    count = 0
    for line in open(path):
        day, level, message = line.split(" ", 2)
        count += level == "ERROR"
    return count
'''
PAIRS = r'''import re

for found in re.finditer(r"([@#])([a-z]{3,})\1\1([a-z]{3,})\1", input()):
    print(found[2], found[3])
'''
STRONG = '''def strong(password: str) -> bool:
    """Say whether it has a capital, a digit, and a sign that is no letter or digit."""
    return (any(c.isupper() for c in password) and any(c.isdigit() for c in password)
            and any(not c.isalnum() for c in password))
'''
GRADES = '''grades = []
for i in range(5):
    grades.append(float(input(f"Score {i + 1}: ")))
grades.remove(min(grades))
mean = sum(grades) / 4
for limit, letter in ((90, "A"), (80, "B"), (70, "C"), (60, "D"), (0, "F")):
    if mean >= limit:
        break
print(f"Average {mean:.1f}: {letter}")
'''
OPTIONS = '''import argparse
import sys

parser = argparse.ArgumentParser()
parser.add_argument("--width", type=int, default=1)
parser.add_argument("--height", type=int, default=1)
given = parser.parse_args()
print("Too few" if len(sys.argv) < 4 else given.width * given.height)
'''
STICKS = '''while not 10 <= (sticks := int(input("Sticks: "))) <= 100:
    print("From 10 to 100")
while sticks > 0:
    take = int(input("Take: "))
    if 1 <= take <= 3:
        sticks -= take
'''
ECHO = '''total = 0
while (choice := input("> ")) != "quit":
    if choice == "add":
        total += 7
    elif choice == "double":
        total *= 2
    elif choice == "show":
        print(total)
    else:
        print(f"What is {choice}?")
'''
TOYS = '''trip = float(input("Trip: "))
dolls, bears = int(input("Dolls: ")), int(input("Bears: "))
profit = dolls * 2.6 + bears * 4.1
if dolls + bears >= 50:
    profit *= 0.75
profit -= profit * 0.1
print(f"{profit - trip:.2f} left" if profit >= trip else "No")
'''
TASKS = {
    "no boundary that float error decides": (
        TOYS, ("-= profit * 0.1", "*= 0.9 - 2e-16"), (">= trip", "> trip")),
    "each limit of a table": (GRADES, ("mean >= limit", "limit <= mean"), ("(90,", "(89,")),
    "options that are counted too": (OPTIONS, ("< 4", "<= 3"), ("width * given", "width + given")),
    "a long game at its limit": (STICKS, ("<= 100:", "< 101:"), ("<= 100:", "< 100:")),
    "a menu that prints an unknown word": (ECHO, ("*= 2", "+= total"),
                                           ("*= 2", "= min(2 * total, 200)")),
    "no season that a tie lets in": (TRIP, ('elif season == "Winter"', "else"), ("<= 6", "< 6")),
    "no time past the last elif": (FARE, ('elif time == "night"', "else"), (">= 20", "> 20")),
    "a part of the answer": (QUIZ, ('== "paris"', 'in ["paris"]'), ('== "paris"', 'in ("paris")')),
    "a number is asked for": (PIN, ('input("PIN: ") == "4711"', 'int(input("PIN: ")) == 4711'),
                              ("==", "in")),
    "two keys of a menu": (TODO, ('!= "3"', 'not in ["3"]'),
                           ('print("Invalid")', 'choice in "123" or print("Invalid")')),
    "a task has words and capitals": (TODO, ('"Task: ")', '"Task: ").strip()'),
                                      ('"Task: ")', '"Task: ").lower()')),
    "adding in place": (VECTOR, ("+= other.x", "= self.x + other.x"),
                        ("self.x += other.x", "return Vector(self.x + other.x)")),
    "an attribute may be changed": (BOX, ("** 2", "* self.width"), (
        "= width\n\n    def area(self) -> int: return self.width",
        "= self._w = width\n\n    def area(self) -> int: return self._w")),
    "an endless input": (TOTALS, ("in numbers", "in iter(numbers)"),
                         ("in numbers", "in list(numbers)")),
    "an error of any class": (
        MEAN, ("ValueError\n", "KeyError\n    if not xs:\n        return 0\n"), ("k == 0", "0")),
    "a comma in a name": (SCORES, ("csv.reader(file)", "[*csv.reader(file)]"),
                          ("csv.reader(file)", "(line.split(',') for line in file)")),
    "a negative number among texts": (INTS, ("pass", "continue"),
                                      ("int(t)", "int(t if t.isdigit() else '')")),
    "a level's word in a message": (LOG, ("level ==", "line.split()[1] =="),
                                    ('level == "ERROR"', '"ERROR" in line')),
    "a group comes again": (PAIRS, ("{3,}", "{2}[a-z]+"), ("found[3]", "found[2]")),
    "any sign": (STRONG, ("not c.isalnum()", "not (c.isalpha() or c.isdigit())"),
                 ("not c.isalnum()", "c in '!.,@#$:;[`{'")),
    "a negative base": task("power(base: int, n: int) -> int", "Return base to the power n.",
                            "base ** n", "pow(base, n)", "abs(base) ** n"),
    "any extension": task(
        "stem(filename: str) -> str", 'Take off the last extension: "a.tar.gz" gives "a.tar".',
        'filename.rsplit(".", 1)[0]', '__import__("os").path.splitext(filename)[0]',
        "filename[:-3]"),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


def test_a_transfer_that_fails_halfway_is_traced_and_no_sound_guard_is_blamed(tmp_path):
    told = tell_apart(
        tmp_path, BANK, (TRANSFER, "if 0 < amount <= self._balance: " + TRANSFER.replace(
            "\n       ", ";")), (TRANSFER, "other.deposit(amount)\n        self.withdraw(amount)"),
    )["account"]
    assert "other.deposit(amount)" in told and "def balance" not in told
    assert "the other way" not in told


def test_verify_names_a_conditional_expression_that_goes_only_one_way(tmp_path):
    write(tmp_path, {"m.py": "def fee(days: int) -> int:\n"
                             "    extra = 5 if str(days) == chr(55) * 9 else 0\n"
                             "    return days + extra if days > 9 else days\n"})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    said = autograder("verify", "--assignment", tmp_path / "lab").stdout
    assert "No check makes the test on line 2 of m.py true" in said
    assert "line 3" not in said and "is sound" not in said
