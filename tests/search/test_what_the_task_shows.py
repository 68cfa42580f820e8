"""Cases keep to the examples, limits and promises in a docstring, and still catch wrong code."""

import pytest
from support import autograder, grade, replaced, write

SOLUTION = '''
import random


def lowest(a: dict[str, int], b: dict[str, int]) -> dict[str, int]:
    """Return the one with the lowest score. There are no ties."""
    return min(a, b, key=lambda one: one["score"])


def commonest(numbers: list[int]) -> int:
    return max(numbers, key=numbers.count)


def harder(grade: str) -> bool:
    """A grade looks like "6A" or "7B+"."""
    return grade > "6A"


def is_valid(sudoku: list[list[int]]) -> bool:
    """Say whether no column of the 9 by 9 grid has one of 1 to 9 twice. An empty square is 0."""
    return all(column.count(n) <= 1 for column in zip(*sudoku) for n in range(1, 10))


def passes(line: str) -> bool:
    """The line has exam points (0 to 20) and exercises (0 to 100), such as "5 17"."""
    exam, exercises = line.split()
    return int(exam) + int(exercises) // 10 >= 25


def letters(layers: int) -> str:
    """There are at most 26 layers."""
    return "".join(chr(65 + at) for at in range(layers))


def count(path: str) -> int:
    """Count the different words. Full stops and commas are left out."""
    return len(set(open(path).read().replace(".", "").replace(",", "").split()))


def _read(path):
    rows = {}
    for line in open(path):
        parts = line.strip().split(";")
        if parts[0] != "id":
            rows[parts[0]] = parts[1:]
    return rows


def totals() -> dict[str, int]:
    """people.csv has the header "id;first;last" and lines like "1234;ada;byron".

    marks.csv has a header too, and lines like "1234;4;1;4".
    """
    people, marks = _read("people.csv"), _read("marks.csv")
    return {first + last: sum(map(int, marks[key])) for key, (first, last) in people.items()}


def is_drawn(line: str) -> bool:
    """A right line is like `week 1;5,7,11,13,23,24,30`: seven different numbers from 1 to 39."""
    numbers = [int(word) for word in line.split(";")[1].split(",")]
    return len(numbers) == len(set(numbers)) == 7 and min(numbers) >= 1 and max(numbers) <= 39


def pick(n: int) -> int:
    """Pick n different words of words.txt. Raise ValueError if there are too few."""
    return len(random.Random(0).sample([line.strip() for line in open("words.txt")], n))


def person(name: str, age: int) -> bool:
    return len(name.split()) >= 2 and len(name) <= 40 and 100 <= age <= 150


def tree(size: int) -> None:
    for row in range(size):
        print("*" * (row + 1))
    print("|")


def peak(heights: list[int]) -> int:
    return heights.index(max(heights))


def longest(words: list[str]) -> int:
    """Return the length of the longest word."""
    best = 0
    for word in words:
        best = max(best, len(word))
    return best


def by_stock(items: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Return the items with the lowest stock first."""
    return sorted(items, key=lambda item: item[1])


def triangle(number: int) -> int:
    return number if number <= 1 else number + triangle(number - 1)


def course(path: str) -> str:
    """The file has the two lines "name: Logic" and "study credits: 5"."""
    with open(path) as file:
        return file.readline().split(": ")[1].strip() * int(file.readline().split(": ")[1])


def winner(runs: list[tuple[str, int]]) -> str:
    best = runs[0]
    for run in runs:
        if run[1] > best[1]:
            best = run
    return best[0]


def lookups() -> int:
    total = 0
    while (index := int(input("Index: "))) != -1:
        total += [10, 20, 30][index]
    return total
'''
# By check: an edit that leaves it right on all that the task covers, and one that does not.
EDITS = {
    "lowest": (("min(a, b,", "min(b, a,"), ("min(a, b,", "max(a, b,")),
    "commonest": (("max(numbers, key", "max(sorted(numbers), key"), (", key=numbers.count", "")),
    "harder": (('grade > "6A"', '(int(grade[0]), grade[1:]) > (6, "A")'), ('> "6A"', '>= "6A"')),
    "is_valid": (("for n in range(1, 10)", "for n in column if n"), ("(1, 10)", "(1, 9)")),
    "passes": (("int(exam) +", "min(int(exam), 20) +"), (">= 25", "> 25")),
    "letters": (("chr(65 + at)", '"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[at]'), ("65 + at", "65 + at % 9")),
    "count": (('.replace(",", "")', '.replace(",", "").replace("?", "")'),
              ('.replace(",", "")', "")),
    "totals": (('_read("people.csv"),', """{one.split(";")[0]: one.strip().split(";")[1:] for one
                 in open("people.csv") if one != "id;first;last\\n" and int(one[:4])},"""),
               ("marks[key]))", "marks[key][:2]))")),
    "is_drawn": (None, ("len(numbers) == len(set(numbers)) == 7", "len(set(numbers)) == 7")),
    "pick": (('[line.strip() for line in open("words.txt")], n)',
              'sorted({*open("words.txt")}), abs(n))'), ('.txt")], n)', '.txt")] * 9, n)')),
    "person": (None, ("<= 40", "< 40")),
    "tree": (('print("|")', 'print("|" * (size // size))'), ("(row + 1)", "(row % 3 + 1)")),
    "peak": (("heights.index(max(heights))", "max(zip(heights, range(99)))[1]"),
             ("(max(heights))", "(max(heights[:3]))")),
    "longest": (("best = 0", "best = len(words[0])"), ("max(best, len(word))", "len(word)")),
    "by_stock": (("lambda item: item[1]", "lambda item: item[::-1]"), ("item[1])", "item[0])")),
    "triangle": (("number if number <= 1", "0 if number <= 0"), ("number + tri", "number * tri")),
    "course": (('int(file.readline().split(": ")[1])', "int(file.readline()[15:])"),
               (".strip() * int(", ".strip() * bool(")),
    "winner": (("run[1] > best", "run[1] >= best"), ("for run in runs", "for run in runs[:2]")),
    "lookups": (("!= -1", ">= 0"), ("total +=", "total =")),
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    checks = "from gradescope_utils.autograder_utils.decorators import weight\n"
    checks += "from autograder import api\n" + "".join(
        f"@weight(1)\ndef test_{name}(student):\n    api.check_function(student, 'm.{name}', "
        f"raises={['ValueError'] * (name == 'pick')})\n" for name in EDITS)
    return write(tmp_path_factory.mktemp("shown") / "lab", {
        "assignment.toml": 'title = "T"\n[files]\nrequired = ["m.py"]\n',
        "checks.py": checks, "solution/m.py": SOLUTION, "starter/m.py": ""})


def test_right_edits_lose_nothing_and_wrong_ones_are_caught(lab):
    texts = [SOLUTION, SOLUTION]
    for edits in EDITS.values():
        texts = [replaced(text, *edit) if edit else text for text, edit in zip(texts, edits)]
    right, wrong = (grade(write(lab.parent / name, {"m.py": text}), lab)
                    for name, text in zip(("right", "wrong"), texts))
    assert [right[name] for name in right.lost] == []
    assert wrong.lost == set(EDITS) and not wrong.faults


def test_new_asks_where_a_made_up_case_could_fail_right_code(tmp_path):
    write(tmp_path, {"m.py": '''
import random

def total(path: str) -> int:
    with open(path) as file:
        next(file)
        return sum(int(line.split(",")[1]) for line in file)

def code() -> str:
    """Return two characters, with at least one digit."""
    return random.choice("12") + random.choice("ab12")
'''})
    said = " ".join(autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").stdout.split())
    assert "m.total skips the first line of a file" in said
    assert "m.code must give each outcome about as often as yours" in said
