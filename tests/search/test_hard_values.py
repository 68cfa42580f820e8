"""Faults of a student's own way, which no branch of the solution leads to."""

import pytest
from support import task, tell_apart

LEAP = '''from datetime import date, timedelta


def next_day(year: int, month: int, day: int):
    """Return the day after, as a tuple."""
    after = date(year, month, day) + timedelta(1)
    return after.year, after.month, after.day
'''
VECTOR = '''class Vector:
    def __init__(self, values: list[int]):
        self.values = values

    def dot(self, other: "Vector") -> int:
        return sum(self.values[i] * other.values[i] for i in range(len(self.values)))
'''
DOOR = '''class Door:
    """Is open inside a with block."""

    def __init__(self):
        self.is_open = False

    def __enter__(self):
        self.is_open = True
        return self

    def __exit__(self, kind, error, trace):
        self.is_open = False
'''
RANKING = '''def ranking(scores: dict[str, int]):
    """Return the names, best first. Equal scores go by name."""
    names = sorted(scores)
    names.sort(key=scores.get, reverse=True)
    return names
'''
FAVORITE = '''def favorite(colors: list[str]):
    """Return the most frequent color."""
    best = ''
    for color in colors:
        if colors.count(color) > colors.count(best):
            best = color
    return best
'''
DECK = '''class Deck:
    def __init__(self):
        self._cards = list(range(20))

    def top(self):
        return self._cards.pop()

    def __len__(self):
        return len(self._cards)


def deal(deck: Deck, n: int):
    """Remove n cards from the deck, and return them."""
    return [deck.top() for _ in range(n)]
'''
LOG = '''import re


def misses(path: str):
    """Count the lines with status 404 for each address."""
    counts = {}
    for line in open(path):
        match = re.match(r"(\\d+\\.\\d+) (GET|POST) (\\d{3})$", line.strip())
        if match and match[3] == "404":
            counts[match[1]] = counts.get(match[1], 0) + 1
    return counts
'''
MEMO = '''def memoize(function):
    """Return a function that calls function once for each argument."""
    known = {}

    def inner(n):
        if n not in known:
            known[n] = function(n)
        return known[n]
    return inner
'''
TILL = '''def main():
    """On bad input, print an appropriate error message and ask again."""
    total = 0
    while (price := int(input("Price: "))) != 0:
        if price < 0:
            print(f"{price} is not a price.")
            continue
        total += price
        print("So far:", total)


main()
'''
TASKS = {
    "a field that comes again": (LOG, ("match[3]", "match.group(3)"),
                                 ("counts.get(match[1], 0) + 1", "1")),
    "a call that is not saved": (MEMO, ("n not in known", "not n in known"),
                                 ("n not in known", "True")),
    "a message in one's own words": (TILL, ("{price} is not a price.", "Too low"),
                                     ("price < 0", "False")),
    "a message that is left out": (TILL, ("{price} is not a price.", "No {price}!"),
                                   ('print(f"{price} is not a price.")', "print()")),
    "a card too many": (DECK, ("for _ in range(n)", "for _ in range(0, n)"),
                        ("range(n)]", "range(n + (len(deck) > n))][:n]")),
    "a start value that seems large": task(
        "smallest(numbers: list[int])", "Return the smallest number.", "min(numbers)",
        "sorted(numbers)[0]", "min(numbers + [999999])"),
    "the year 2100": (
        LEAP, ("timedelta(1)", "timedelta(hours=24)"),
        ("    after =", "    if (month, day, year % 4) == (2, 28, 0):\n"
                        "        return year, 2, 29\n    after =")),
    "a top ten": task(
        "best(scores: list[int])", "Return the top ten.", "sorted(scores, reverse=True)[:10]",
        "sorted(scores)[-10:][::-1]", "sorted(scores, reverse=True)[:11]"),
    "a text that only begins alike": task(
        "find(names: list[str], name: str)", "Count the names that are this one.",
        "sum(one == name for one in names)", "names.count(name)",
        "sum(name in one for one in names)"),
    "ties that a first sort settles": (
        RANKING, ("key=scores.get, reverse=True", "key=lambda one: (-scores[one], one)"),
        ("sorted(scores)", "list(scores)")),
    "two vectors": (
        VECTOR, ("        return sum", "        assert len(self.values) == len(other.values)\n"
                                       "        return sum"), ("] * other", "] + other")),
    "a table by its columns": task(
        "head(table: dict[str, list[str]], n: int)", "Keep the first n rows of each column.",
        "{name: column[:n] for name, column in table.items()}",
        "{name: [row[at] for row in zip(*table.values())][:n] for at, name in enumerate(table)}",
        "{name: column[:n + 1] for name, column in table.items()}"),
    "nothing is most frequent of none": (
        FAVORITE, ("    best = ''", "    best = colors[0]"), ("> colors", "< colors")),
    "a step towards the end": task(
        "steps(start: int, stop: int, step: int)", "List the numbers on the way.",
        "list(range(start, stop, step))",
        "[start + step * at for at in range(-(-abs(stop - start) // abs(step)))]",
        "list(range(start, stop + 1, step))"),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


def test_a_with_block_must_let_an_error_out(tmp_path):
    end = "trace):\n        self.is_open = False\n"
    graded = tell_apart(tmp_path, DOOR, (end, end + "        return False\n"),
                        (end, end + "        return True\n"))
    assert all("an __exit__ that returns a true value" in graded[one] for one in graded.lost)
