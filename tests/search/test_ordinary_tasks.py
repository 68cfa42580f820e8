"""From a solution file with no edit: what its words rule out, and what its cases reach."""

import pytest
from support import autograder, grade, replaced, write

SOLUTION = '''
import csv
import json


class Clock:
    """A time of day."""

    made = 0

    def __init__(self, hours: int, minutes: int):
        Clock.made += 1
        self.hours, self.minutes = hours, minutes

    def tick(self) -> None:
        self.hours, self.minutes = divmod((self.hours * 60 + self.minutes + 1) % 1440, 60)


class Book:
    """A book."""

    def __init__(self, year: int):
        self._year = year

    def year(self) -> int:
        return self._year


class Shelf:
    """Books in a row."""

    def __init__(self):
        self._books = []

    def put(self, book: Book) -> None:
        self._books.append(book)

    def newest(self):
        return max(self._books, key=Book.year)


def sequel(book: Book, years: int) -> Book:
    return Book(book.year() + years)


def sums() -> list[int]:
    """Work out each line of sums.txt."""
    answers = []
    for line in open("sums.txt"):
        if "+" in line:
            first, second = line.split("+")
            answers.append(int(first) + int(second))
        else:
            first, second = line.split("-")
            answers.append(int(first) - int(second))
    return answers


def note(word: str) -> None:
    """Add a line to notes.txt."""
    with open("notes.txt", "a") as file:
        file.write(word + "\\n")


def exams(path: str) -> dict[str, int]:
    """Read a file with the columns name and exam."""
    marks = {}
    for row in csv.DictReader(open(path)):
        marks[row["name"]] = int(row["exam"])
    return marks


def save(path: str, ages: dict[str, int]) -> None:
    """Write the ages as JSON."""
    with open(path, "w") as file:
        json.dump(ages, file, indent=2)


def is_last(date: str) -> bool:
    """Say whether a date, given as YYYY-MM-DD, is the last of February."""
    year, month, day = map(int, date.split("-"))
    return (month, day) == (2, 28 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)))


def above(grid: list[list[int]], row: int, col: int) -> int:
    """Count the live cells above a cell, in a grid of 0s and 1s."""
    return sum(line[col] for line in grid[:row])


def is_clear(sudoku: list[list[int]], row: int) -> bool:
    """Say whether a row has no number from 1 to 9 twice. The grid is 9x9, and 0 is empty."""
    filled = [number for number in sudoku[row] if number != 0]
    return len(filled) == len(set(filled))


def week_of(line: str) -> int:
    """Return the number of the week in a line such as `week 1;rain`."""
    return int(line.split(";")[0].split(" ")[1])


def is_thin(weight: float, height: float) -> bool:
    return weight / height ** 2 < 18.5


def common(a: list[int], b: list[int]) -> list[int]:
    """Return the numbers of a that are in b, in any order."""
    return [x for x in a if x in b]


def is_won(secret: str, guesses: list[str]) -> bool:
    return all(letter in guesses for letter in secret)


def squares():
    """Yield 1, 4, 9 and so on, for ever."""
    n = 0
    while True:
        n += 1
        yield n * n


def ask_age() -> int:
    while not (text := input("Age: ")).isdigit() or int(text) > 120:
        print("Again")
    return int(text)
'''
# By check: an edit that leaves it right on all that the task covers, and one that does not.
EDITS = {
    "clock": (("made += 1\n", "made += 1\n        assert hours < 24\n"), ("% 1440", "")),
    "shelf": (None, ("max(self._books", "min(self._books")),
    "sequel": (None, ("+ years", "+ 1")),
    "sums": (('if "+" in line', 'if "-" not in line'), ("- int(second)", "- 1")),
    "note": (None, ('"a"', '"w"')),
    "exams": (("DictReader(open(path))", 'DictReader([*open(path)][1:], ["name", "exam"])'),
              ("DictReader(open(path))", "DictReader([*open(path)][:2])")),
    "save": ((", indent=2", ""), ("json.dump(ages, file, indent=2)", "file.write(str(ages))")),
    "is_last": (None, (" and (year % 100 != 0 or year % 400 == 0)", "")),
    "above": (("line[col] for line in grid[:row]", "grid[at][col] == 1 for at in range(row)"),
              ("grid[:row]", "grid[:row + 1]")),
    "is_clear": (("number != 0", "number in range(1, 10)"), ("sudoku[row]", "sudoku[row][:8]")),
    "week_of": (('.split(" ")[1]', '.removeprefix("week ")'), ("return int(line", "return (line")),
    "is_thin": (None, ("18.5", "18")),
    "common": (("for x in a if", "for x in a[::-1] if"), ("in a if x in b", "in b if x in a")),
    "is_won": (("letter in guesses", 'letter in "".join(guesses)'), ("all(letter", "any(letter")),
    "squares": (None, ("n * n", "3 * n - 2")),
    "ask_age": (None, ('not (text := input("Age: ")).isdigit() or int(text) > 120',
                       'not 0 <= int(text := input("Age: ")) <= 120')),
}


def edited(which):
    text = SOLUTION
    for edits in EDITS.values():
        text = replaced(text, *edits[which]) if edits[which] else text
    return {"m.py": text}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    top = write(tmp_path_factory.mktemp("ordinary"), {"m.py": SOLUTION})
    run = autograder("new", top / "lab", "--from", top / "m.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    return top / "lab"


def test_right_edits_lose_nothing_and_wrong_ones_are_caught(lab):
    graded = grade(write(lab.parent / "right", edited(0)), lab)
    assert [graded[name] for name in graded.lost] == []
    graded = grade(write(lab.parent / "wrong", edited(1)), lab)
    assert graded.lost == set(EDITS) and not graded.faults
    assert "result1.year() returned" in graded["sequel"]
