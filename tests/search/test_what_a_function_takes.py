"""`new` needs no edit for open files, returned functions, records, lookups and cut texts."""

import itertools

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


def ordenados(numeros: list[int]) -> list[int]:
    """Devuelve los positivos, de menor a mayor."""
    return sorted(n for n in numeros if n > 0)


def leaderboard(points: dict[str, int]) -> list[str]:
    """Return the leaderboard."""
    return sorted(points, key=points.get)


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


def settings(*sizes: int, scale: int, **options: int) -> int:
    return sum(sizes) * scale + len(options)


def joined(left: dict[str, list[int]], right: dict[str, list[int]]) -> dict[str, list[int]]:
    """Put two tables together."""
    return {key: left[key] + right.get(key, []) for key in left}


def hours(time: str) -> int:
    return int(time[:time.index(":")])


def setting(line: str) -> float:
    at = line.find("=")
    return float(line[at + 1:])


def extension(filename: str) -> str:
    dot = filename.rfind(".")
    return "" if dot == -1 else filename[dot + 1:]


def turned(entry: str) -> str:
    comma = entry.index(",")
    return entry[comma + 2:] + " " + entry[:comma]


def stem(word: str) -> str:
    """Drop the suffix "ness"."""
    return word[:-4]


def area_code(phone: str) -> str:
    """The number is in the form (555) 123-4567."""
    return phone[1:4]


def dashed(number: str) -> str:
    """Return the 7-digit number in the form 555-1234."""
    return number[:3] + "-" + number[3:]


def last(items: list[int], n: int) -> list[int]:
    return items[-n:]


def days_in(month: int) -> int:
    return 28 if month == 2 else 30 if month in (4, 6, 9, 11) else 31


def days_left(month: int, day: int) -> int:
    return [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] - day


def weekday(day: int) -> str:
    return ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][day]


def chance(dice: list[int]) -> int:
    return sum(d for d in dice)


def different(items: list[int]) -> list[int]:
    return list(set(items))


def second_largest(items: list[int]) -> int:
    return sorted(items)[-2]


def binary(n: int) -> str:
    digits = ""
    while n > 0:
        n, digits = n // 2, str(n % 2) + digits
    return digits


def width(x1: int, x2: int) -> int:
    return x2 - x1


def titled(text: str) -> str:
    return text.title()


def bins(scores: list[int]) -> list[int]:
    """Count the scores in 0-9, 10-19, ..., 90-100."""
    return [sum(min(s // 10, 9) == at for s in scores) for at in range(10)]


def code(r: int, g: int, b: int) -> str:
    return f"#{r:02x}{g:02x}{b:02x}"


def collatz(n: int) -> int:
    steps = 0
    while n > 1:
        n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1
    return steps


def index_of_max(values: list[int]) -> int:
    best = 0
    for at, value in enumerate(values):
        if value > values[best]:
            best = at
    return best


def luhn(code: str) -> bool:
    if not code.isdigit():
        return False
    doubled = [int(one) * (1 + at % 2) for at, one in enumerate(reversed(code))]
    return sum(one - 9 if one >= 10 else one for one in doubled) % 10 == 0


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
    "ordenados": (None, ("sorted(n for", "list(n for")),
    "leaderboard": (None, ("sorted(points, key=points.get)", "list(points)")),
    "letter": (("90 <= score <= 100", "score >= 90"), ("90 <= score <= 100", "90 <= score < 100")),
    "checked": (None, ("50 <= score <= 100", "score >= 50")),
    "volume": (("depth: int = 1) -> int:\n", "length: int = 1) -> int:\n    depth = length\n"),
               ("height * depth", "height")),
    "settings": (None, ("len(options)", "0")),
    "joined": (None, (" + right.get(key, [])", "")),
    "hours": (('int(time[:time.index(":")])', '[*map(int, time.split(":"))][-2]'),
              ('time[:time.index(":")]', "time[0]")),
    "setting": (("line[at + 1:]", 'line.split("=")[1]'), ("line[at + 1:]", "line[-1]")),
    "extension": (("filename[dot + 1:]", 'filename.split(".")[-1]'), (".rfind(", ".find(")),
    "turned": (("entry[comma + 2:]", 'entry.split(", ")[1]'), ("comma + 2", "comma + 1")),
    "stem": (("word[:-4]", 'word[:word.rindex("ness")]'), ("word[:-4]", "word[:3]")),
    "area_code": (("phone[1:4]", 'phone.split()[0].strip("()")'), ("phone[1:4]", "phone[:3]")),
    "dashed": (("number[3:]", "number[-4:]"), ("number[3:]", "number[4:]")),
    "last": (("items[-n:]", "[items[at] for at in range(-n, 0)]"), ("items[-n:]", "items[n:]")),
    "days_in": (None, ("30 if month in (4, 6, 9, 11)", "30 if month in (4, 6, 9, 11, 12)")),
    "days_left": (("[month - 1] - day", "[month - 1] - __import__('datetime').date(1, month, day)"
                   ".day"), ("[31, 28,", "[31, 29,")),
    "weekday": (None, ('"Mon"', '"Man"')),
    "chance": (("sum(d for d in dice)", "sum(dice.count(n) * n for n in range(1, 7))"),
               ("d in dice)", "d in set(dice))")),
    "different": (("list(set(items))", "sorted(set(items))[::-1]"),
                  ("list(set(items))", "items[:1]")),
    "second_largest": (("sorted(items)[-2]", "sorted({*items})[-2]"),
                       ("sorted(items)[-2]", "min(items)")),
    "binary": (("return digits", 'return digits or "0"'), ("return digits", "return digits[::-1]")),
    "width": (("x2 - x1", "abs(x1 - x2)"), ("x2 - x1", "x2")),
    "titled": (("text.title()", '" ".join(map(str.capitalize, text.split()))'),
               ("text.title()", "text.capitalize()")),
    "bins": (("min(s // 10, 9)", "[*range(10), 9][s // 10]"), ("min(s // 10, 9)", "s // 10")),
    "code": (('f"#{r:02x}{g:02x}{b:02x}"', '"#" + bytes([r, g, b]).hex()'), ("{g:02x}", "{g:x}")),
    "collatz": (("while n > 1:", "while 1 / n != 1:"), ("while n > 1:", "while n > 2:")),
    "index_of_max": (("    return best\n", "    return values.index(max(values))\n"),
                     ("values[best]", "0")),
    "luhn": (None, ("one >= 10", "one > 10")),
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
    logs = program + 'import logging\nlogging.root.addHandler(logging.FileHandler("log"))\n'
    for upload in (tmp_path / "upload", write(tmp_path / "logs", {"pick.py": logs})):
        assert grade(upload, tmp_path / "lab").score == 10


def test_a_prompt_says_what_a_typed_number_is(tmp_path):
    program = ('a = float(input("Width: "))\nb = int(input("What year were you born? "))\n'
               "print(a * 2, 2024 - b)\n")
    careful = program.replace("print(a * 2, 2024 - b)", "assert a > 0 and 1900 < b < 2024\n"
                              "print(a + a, 2024 - b)")
    write(tmp_path, {"form.py": program, "upload/form.py": careful})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "form.py")
    assert grade(tmp_path / "upload", tmp_path / "lab").score == 10


def test_lines_of_a_supplied_file_stay_with_those_that_they_belong_to(tmp_path):
    program = (
        'def teams(filename: str) -> list[int]:\n    """\n    >>> teams("games.txt")\n    """\n'
        "    found = []\n    for line in open(filename):\n        if line[0].isalpha():\n"
        "            found.append(0)\n        else:\n            found[-1] += int(line)\n"
        "    return found\n")
    strict = program.replace("    return found", "    assert all(found)\n    return found")
    write(tmp_path, {"m.py": program, "games.txt": "Ants\n1\n2\nBees\n4\nCats\n3\n3\n1\n",
                     "right/m.py": strict, "wrong/m.py": program.replace("found\n", "[3, 4, 7]\n")})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    assert grade(tmp_path / "right", tmp_path / "lab").score == 10
    assert grade(tmp_path / "wrong", tmp_path / "lab").score < 10


def test_a_long_word_list_and_a_function_below_the_first_input(tmp_path):
    program = ('text = input("Text: ")\n\n\ndef known() -> list[str]:\n    words = []\n'
               '    for line in open("list.txt"):\n        word = line.strip()\n'
               "        words.append(word)\n    return words\n\n\n"
               "for word in text.split():\n    print(word if word in known() else '?')\n")
    words = map("".join, itertools.product("qrstuvwxyz", repeat=5))
    write(tmp_path, {"spell.py": program, "list.txt": "".join(f"{one}abcde\n" for one in words),
                     "wrong/spell.py": program.replace("word in known()", "False")})
    run = autograder("new", tmp_path / "lab", "--from", tmp_path / "spell.py")
    assert "known: the program asks for input first" in run.stdout
    assert "Left to fill in" not in run.stdout, run.stdout
    assert grade(tmp_path / "wrong", tmp_path / "lab").score < 10


def test_supplied_files_that_share_ids_keep_the_same_ones(tmp_path):
    program = ('points = dict(line.split(";") for line in open("points.csv"))\n'
               'for line in open("names.csv"):\n    number, name = line.strip().split(";")\n'
               "    print(name, int(points.get(number, 0)))\n")
    write(tmp_path, {"m.py": program, "names.csv": "1;Ann\n2;Bob\n3;Eve\n4;Sam\n",
                     "points.csv": "4;9\n3;5\n2;7\n1;3\n",
                     "right/m.py": program.replace(".get(number, 0)", "[number]"),
                     "wrong/m.py": "print('Ann 3\\nBob 7\\nEve 5\\nSam 9')\n"})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    assert grade(tmp_path / "right", tmp_path / "lab").score == 10
    assert grade(tmp_path / "wrong", tmp_path / "lab").score < 10
