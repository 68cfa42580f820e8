"""Everyday ways to write a solution and its docstring, each of which once gave the wrong inputs."""

import pytest
from support import autograder, task, tell_apart, write

ROTA = '''class Rota:
    """>>> Rota(["Ann", "Bo"]).is_due("Bo")"""

    def __init__(self, names):
        self._names = list(names)
        self._skips = dict.fromkeys(names, 0)

    def excuse(self, name: str):
        self._skips[name] += 1

    def is_due(self, name: str) -> bool:
        return self._skips[self._names[0]] == 0 and self._skips[name] == 0
'''
ROVER = '''class Rover:
    """Args:
        rocks (list[tuple[int, int]]): Blocked squares.
    """

    def __init__(self, rocks):
        self._rocks, self._at = set(rocks), 0

    def drive(self, commands):
        """Obey a string of L, R (quarter turns) and F (forward). Moves into a rock are ignored."""
        for sign in commands:
            if sign == "L":
                self._at -= 1
            elif sign == "R":
                self._at += 1
            elif (self._at, 0) not in self._rocks:
                self._at += 2
        return self._at
'''
TALLY = '''seen = 0
while True:
    words = input("> ").split()
    if words == ["done"]:
        break
    if len(words) == 2 and words[0] == "saw":
        seen += int(words[1])
print(seen)
'''
SETTINGS = '''def read(filename: str) -> dict:
    """Return the lines such as size=8 under each heading such as [video]."""
    found = {}
    for line in open(filename):
        line = line.strip()
        if line.startswith("[") and line.endswith("]"):
            section = found.setdefault(line[1:-1], {})
        else:
            key, value = line.split("=")
            section[key] = value
    return found
'''
FLATTEN = '''def leaves(settings: dict) -> list:
    """Values are numbers, texts, None or further dicts.

    >>> leaves({"db": {"host": "x", "port": 80}, "debug": True})
    ['x', 80, True]
    """
    found = []
    for value in settings.values():
        if isinstance(value, dict):
            found += leaves(value)
        else:
            found.append(value)
    return found
'''
SHIFTS = '''def minutes(path: str) -> int:
    """Each line has a name and a time, with a comma between."""
    total = 0
    for line in open(path):
        name, time = line.strip().split(",")
        hours, rest = time.split(":")
        total += int(hours) * 60 + int(rest)
    return total
'''
SCORES = '''"""The file holds a JSON list of {"name": ..., "score": ...} objects."""
import json


def total(path):
    """Return the sum of the scores."""
    return sum(one["score"] for one in json.load(open(path)))
'''
BEFORE = '''def before(catalog, course):
    """Return all the prerequisites of a course, direct or not.

    >>> sorted(before({"CS3": ["CS2"], "CS2": ["CS1"]}, "CS3"))
    ['CS1', 'CS2']
    """
    found = set()
    for one in catalog.get(course, []):
        found |= {one} | before(catalog, one)
    return found
'''
CLIENTS = '''def richest(filename: str) -> str:
    """Return the name with the most money in a file such as "clients.txt"."""
    rows = [line.split(",") for line in open(filename).read().split("\\n")]
    return max(rows, key=lambda row: int(row[1]))[0]


if __name__ == "__main__":
    print(richest("clients.txt"))
'''
CHAIN = '''class Chain:
    def __init__(self):
        self._values = []

    def insert(self, value):
        self._values = [*(one for one in self._values if one < value), value,
                        *(one for one in self._values if one >= value)]
        return f"{value} is in"
'''
WAYS = '''from math import comb


def ways(size: int, count: int) -> int:
    """Pick count (0 or more) of the things. Raise ValueError if there are too few."""
    if count > size:
        raise ValueError
    return comb(size, count)
'''
HALVING = '''"""Ask for a number. Print the next (halve an even number, otherwise add 1)."""
n = int(input("Start: "))
print([n // 2, n + 1][n % 2])
'''
STATS = '''"""Ask "File name: ". Print the number of words. They are separated by any whitespace."""
print(sum(len(line.split()) for line in open(input("File name: "))))
'''
ROLLS = '''"""Ask for numbers, separated by one or more spaces. Print their sum."""
print(sum(int(word) for word in input("Rolls: ").split()))
'''
MARKS = '''import csv


def count(path: str) -> int:
    """The header is name,score,year (in digits). Count the scores above 5, but no empty one."""
    found = 0
    for row in csv.DictReader(open(path)):
        if row["score"] != "":
            found += int(row["score"]) > 5
    return found
'''
TICKETS = '''class Ticket:
    """Its id is never given out again. Ticket.open_count counts those that are open."""

    _made = open_count = 0

    def __init__(self):
        Ticket._made += 1
        Ticket.open_count += 1
        self.id = Ticket._made

    def close(self):
        Ticket.open_count -= 1
'''
FIGHTER = '''from dataclasses import dataclass


@dataclass
class Fighter:
    """Has a name and health. Health stays between 0 and 20."""

    name: str
    health: int

    def is_alive(self) -> bool:
        return self.health > 0
'''
NEXT_DAY = '''DAYS = (0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def next_day(month: int, day: int):
    """Return the month and the day after a valid date. There are no leap years."""
    if day < DAYS[month]:
        return month, day + 1
    return month % 12 + 1, 1
'''
RECORDS = '''import json


def is_record(path: str, swimmer: str, seconds: float) -> bool:
    best = json.load(open(path))
    return swimmer not in best or best[swimmer] > seconds
'''
TASKS = {
    "a key that is sought before it is used": (RECORDS, ("best[swimmer]", "best.get(swimmer)"),
                                               ("> seconds", ">= seconds")),
    "an even number as one of two cases": (HALVING, ("n // 2", "n >> 1"), ("n + 1]", "n]")),
    "a prompt beside a file": (STATS, ("line.split()", "line.strip().split()"),
                               ("line.split()", 'line.split(" ")')),
    "typed runs of spaces": (ROLLS, (".split()", ".strip().split()"), (".split()", '.split(" ")')),
    "an empty field": (MARKS, ('row["score"] != ""', 'row["year"] and row["score"]'),
                       ('!= ""', "is not None")),
    "an object that is made later": (TICKETS, ("_made", "_count"),
                                     ("id = Ticket._made", "id = Ticket.open_count")),
    "a name at the start of a sentence": (FIGHTER, ("> 0", "!= 0"), ("> 0", "> 1")),
    "the end of each month": (NEXT_DAY, ("day < DAYS", "day != DAYS"), ("month % 12", "month")),
    "lines that keep their spacing": task(
        "kept(path: str)", "Return the lines that are not blank, and keep their own spacing.",
        '[line.rstrip("\\n") for line in open(path) if line.strip()]',
        "[line for line in open(path).read().splitlines() if line.strip()]",
        "[line.strip() for line in open(path) if line.strip()]"),
    "an error that is promised for something else": (
        WAYS, ("comb(size, count)", "comb(size, abs(count))"), ("count > size", "count >= size")),
    "dict.fromkeys": (ROTA, ("== 0", "< 1"), ("+= 1", "+= 0")),
    "types and letters in the class's docstring": (
        ROVER, ("elif (self", 'elif sign == "F" and (self'), ("(self._at, 0)", "(0, self._at)")),
    "a command as a list of one word": (TALLY, ('words == ["done"]', '"done" in words'),
                                        ("seen +=", "seen =")),
    "headings in brackets": (SETTINGS, ("line[1:-1]", 'line.strip("[]")'),
                             ("found.setdefault(line[1:-1], {})", "found[line[1:-1]] = {}")),
    "leaves of several types": (FLATTEN, ("found.append(value)", "found += [value]"),
                                ("else:", "elif value:")),
    "hours of two digits": (SHIFTS, ('time.split(":")', "time[:2], time[3:]"), ("60", "61")),
    "keys in the file's docstring": (SCORES, ('one["score"]', '(one["name"], one["score"])[1]'),
                                     ("sum(", "max(")),
    "a long route": (BEFORE, ("{one} | before(catalog, one)", "{*before(catalog, one), one}"),
                     ("before(catalog, one)", "set(catalog.get(one, []))")),
    "a supplied file with no last newline": (
        CLIENTS, ('.split("\\n")', ".splitlines()"),
        ("max(rows, key=lambda row: int(row[1]))[0]", '"Bo"'),
        {"clients.txt": "Ann,5\nBo,90\nCy,7\nDi,12"}),
    "a value that is put in order": (CHAIN, ('f"{value} is in"', '"%d is in" % value'),
                                     ("is in", "in")),
    "from 1x1 up to a size": task(
        "wet(heights, level)", "heights is a list of lists of ints, 1x1 up to 15x15. Count those "
        "below level.", "sum(one < level for row in heights for one in row)",
        "sum(level > one for one in sum(heights, []))", "sum(one < level for one in heights[0])"),
    "either of two forms": task(
        "seconds(length: str) -> int", 'Convert a length, "M:SS" or "H:MM:SS".',
        'sum(int(one) * 60 ** at for at, one in enumerate(length.split(":")[::-1]))',
        'sum(int(one) * 60 ** at for at, one in enumerate(reversed(length.split(":"))))',
        'sum(int(one) * 60 ** at for at, one in enumerate(length.split(":")[::-1][:2]))'),
    "a type after the description": task(
        "starts(words)", "Parameters:\n        words - some words (list of str)",
        "[words[at][0] for at in range(len(words))]", "[one.strip()[0] for one in words]",
        "[one[-1] for one in words]"),
    "a test that is compared with True": task(
        "kept(n: int, fn)", "Keep the numbers below n that pass.",
        "[one for one in range(n) if fn(one) == True]", "[*filter(fn, range(n))]", "[*range(n)]"),
    "one place of each pair is in order": task(
        "span(table: list[tuple[int, int]])", "table: some (raw, true) pairs, raw strictly "
        "increasing.", "table[-1][0] - table[0][0]", "max(table)[0] - min(table)[0]",
        "table[-1][0]"),
    "an example that has the order of a set": task(
        "by_count(text: str)", "Group the letters.\n\n    >>> by_count('abcdefg')\n"
        "    {1: ['a', 'b', 'c', 'd', 'e', 'f', 'g']}",
        "{n: [one for one in set(text) if text.count(one) == n] for n in map(text.count, text)}",
        "{n: sorted({x for x in text if text.count(x) == n}) for n in map(text.count, text)}",
        "{1: [*text]}"),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


def test_new_says_what_all_the_typing_has_in_common(tmp_path):
    write(tmp_path, {"m.py": '"""Assume that n is odd and positive."""\n'
                             'n = int(input("Start: "))\nprint(n + 1)\n'})
    said = " ".join(autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").stdout.split())
    assert 'a number that is typed at "Start:" is above 0 and odd.' in said
