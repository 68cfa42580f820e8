"""What a docstring promises beyond the answer is graded, from `new` to the feedback."""

import pytest
from support import autograder, grade, replaced, tell_apart, write

# By check: a part of one solution, a right edit, a wrong one, and what its student then reads.
PARTS = {
    "total": ('''
def total(xs: list[int]) -> int:
    """Add them up. You must use recursion."""
    return xs[0] + total(xs[1:]) if xs else 0
''', ("xs[0] + total(xs[1:])", "total(xs[:-1]) + xs[-1]"), ("xs[0] + total(xs[1:])", "sum(xs)"),
        "total must use recursion"),
    "has_growth": ('''
def has(items: list[int], x: int) -> bool:
    """Say if x is in the sorted list, in O(log n)."""
    at = bisect.bisect(items, x)
    return at > 0 and items[at - 1] == x
''', ("at > 0", "at != 0"), ("at > 0 and items[at - 1] == x", "x in items"), "grows too fast"),
    "ranked": ('''
def ranked(marks: dict[str, int]) -> dict[str, int]:
    """Return the same items, sorted by key."""
    return dict(sorted(marks.items()))
''', ("dict(sorted(marks.items()))", "{k: marks[k] for k in sorted(marks)}"),
        ("sorted(marks.items())", "marks"), "list(result1) returned"),
    "evens": ('''
def evens(n: int):
    """A generator of the even numbers below n."""
    yield from range(0, n, 2)
''', ("yield from range(0, n, 2)", "return iter(range(0, n, 2))"),
        ("yield from range(0, n, 2)", "return [*range(0, n, 2)]"), "with `yield`"),
    "twice": ('''
def twice(n: int) -> int:
    """Return twice n as an int."""
    return n * 2
''', ("n * 2", "n + n"), ("n * 2", "n * 2.0"), "the task asks for an int"),
    "age": ('''
def age(n: int) -> int:
    """Return n. Raise ValueError("Too low") if it is negative, and ValueError above 9."""
    if n < 0:
        raise ValueError("Too low")
    if n > 9:
        raise ValueError("Too high")
    return n
''', ('"Too high"', ""), ('raise ValueError("Too low")', 'raise ValueError("Low")'),
        "with the message 'Low'; expected 'Too low'"),
    "pay": ('''
class Short(Exception):
    """Has the attribute missing."""
    def __init__(self, missing):
        self.missing, self.words = missing, "short"
def pay(cost: int) -> int:
    """Return what is left of 20. Raise Short if that is too little."""
    if cost > 20:
        raise Short(cost - 20)
    return 20 - cost
''', ('"short"', '"poor"'), ("Short(cost - 20)", "Short(cost)"), "left Short.missing as"),
    "share": ('''
def share(n: int) -> float:
    """Return 1 / n. If n is 0, exit."""
    if n == 0:
        sys.exit(1)
    return 1 / n
''', ("sys.exit(1)", "exit()"), ("sys.exit(1)", "return 0"), "expected it to end the program"),
    "dog": ('''
class Pet:
    """A pet."""
    def legs(self) -> int:
        return 4
class Dog(Pet):
    """A subclass of Pet."""
''', ("return 4", "return 2 + 2"), ("Dog(Pet):\n", "Dog:\n    def legs(self): return 4\n"),
        "names its base class in parentheses"),
    "disc": ('''
class Disc:
    """Its size is read-only."""
    def __init__(self, size: int):
        self._size = size
    @property
    def size(self) -> int:
        return self._size
''', ("self._size", "self._wide"),
        ("return self._size\n", "return self._size\n    size = size.setter(lambda *_: None)\n"),
        "must be read-only"),
    "bag": ('''
class Bag:
    """Keeps its own copy of the items."""
    def __init__(self, items: list[int]):
        self._items = list(items)
    def __len__(self):
        return len(self._items)
''', ("list(items)", "tuple(items)"), ("list(items)", "items"), "made no copy"),
    "mark": ('''
@dataclass(order=True)
class Mark:
    """Marks compare by their points."""
    points: int
    def passes(self) -> bool:
        return self.points > 4
''', ("> 4", ">= 5"), ("(order=True)", ""), "not supported between"),
    "put": ('''
_line = []
def put(name: str) -> None:
    """Add a name at the back."""
    _line.append(name)
def names() -> str:
    """Return the names."""
    return " ".join(_line)
''', ("_line", "_queue"), ("append(name)", "insert(0, name)"), "m.names() returned"),
    "save": ('''
def save(marks: dict[str, int], name: str) -> None:
    """Pickle the marks."""
    with open(name, "wb") as file:
        pickle.dump(marks, file)
''', ("dump(marks, file)", "dump(dict(reversed(marks.items())), file, 2)"),
        ("dump(marks", "dump({}"), "left the wrong data"),
    "load": ('''
def load(name: str) -> list[int]:
    """Return the list that is pickled in the file."""
    return pickle.load(open(name, "rb"))
''', ('pickle.load(open(name, "rb"))', 'list(pickle.load(open(name, "rb")))'),
        ('pickle.load(open(name, "rb"))', "[]"), "The file data1.dat held"),
    "store": ('''
def store(path: str, n: int) -> None:
    """Make the table t (n), with one row."""
    with sqlite3.connect(path) as base:
        base.execute("CREATE TABLE t (n INTEGER)")
        base.execute("INSERT INTO t VALUES (?)", (n,))
''', ("TABLE t (n INTEGER)", "TABLE T (N INT)"), ("(n,))", "(0,))"), "table t (n)"),
    "scripts": ('''
def scripts(folder: str) -> list[str]:
    """Return the .py files in the folder."""
    return [one for one in os.listdir(folder) if one.endswith(".py")]
''', ("os.listdir(folder)", "sorted(os.listdir(folder), reverse=True)"),
        (' if one.endswith(".py")', ""), "The file folder1/"),
    "by_size": ('''
def by_size(words: list[str]) -> list[str]:
    """Sort by length. Words of one length keep their order."""
    return sorted(words, key=len)
''', ("key=len", "key=lambda w: len(w)"), ("key=len", "key=lambda w: (len(w), w)"), "order"),
    "tens": ('''
def tens(n: int) -> int:
    """Cut off the last digit of n >= 0, which may have 30 digits."""
    return n // 10
''', ("n // 10", "divmod(n, 10)[0]"), ("n // 10", "int(n / 10)"), "m.tens("),
    "percent": ('''
def percent(part: int, whole: int) -> int:
    """Return the rounded percentage. Halves round up. Assume that whole > 0."""
    return int(part * 100 / whole + 0.5)
''', ("int(part * 100 / whole + 0.5)", "int((200 * part + whole) / (2 * whole))"),
        ("int(part * 100 / whole + 0.5)", "round(part * 100 / whole)"), "m.percent("),
    "is_vowel": ('''
def is_vowel(letter: str) -> bool:
    """Say whether one letter is a vowel."""
    return letter in "aeiou"
''', ('"aeiou"', '"uoiea"'), ('"aeiou"', '"aeiouy"'), "m.is_vowel('y')"),
    "whole": ('''
def whole(text: str) -> int:
    """Return the whole number in the text, or else 0."""
    try:
        return int(text)
    except ValueError:
        return 0
''', ("ValueError", "Exception"), ("int(text)", "int(float(text))"), "m.whole('2.5')"),
    "tomorrow": ('''
def tomorrow(year: int, month: int, day: int) -> int:
    """Return the day of the month after a valid date."""
    return (date(year, month, day) + timedelta(1)).day
''', ("timedelta(1)", "timedelta(hours=24)"), ("date(year,", "date(2001,"), "m.tomorrow("),
    "words": ('''
def words(text: str) -> int:
    """Count the words, which have spaces or tabs between them."""
    return len(text.split())
''', ("text.split()", "text.expandtabs().split()"),
        ("text.split()", "[*filter(None, text.split(' '))]"), "\\t"),
    "letters": ('''
def letters(text: str) -> int:
    """Count the letters, also é."""
    return sum(one.isalpha() for one in text)
''', ("one.isalpha()", "one.lower() != one.upper()"),
        ("one.isalpha()", "one.isalpha() and one.isascii()"), "m.letters("),
    "sign": ('''
def sign(num: int, den: int) -> int:
    """Return the numerator, once the denominator is positive."""
    return num if den > 0 else -num
''', ("den > 0", "den >= 0"), ("-num", "num"), "m.sign("),
    "drop": ('''
def drop(e, L):
    """Return L without e."""
    if L == []:
        return []
    return [L[0]] * (L[0] != e) + drop(e, L[1:])
''', ("drop(e, L[1:])", "[x for x in L[1:] if x != e]"), ("drop(e, L[1:])", "L[1:]"), "m.drop("),
    "keep_small": ('''
class Pile:
    def __init__(self):
        self._all = []
    def push(self, n: int) -> None:
        self._all.append(n)
    def pop(self) -> int:
        return self._all.pop()
    def is_empty(self) -> bool:
        return not self._all
def keep_small(pile: Pile) -> None:
    """Take out the numbers above 5, and keep the order."""
    taken = []
    while not pile.is_empty():
        taken.append(pile.pop())
    for n in reversed(taken):
        if n <= 5:
            pile.push(n)
''', ("n <= 5", "n < 6"), ("reversed(taken)", "taken"), "[pile1.pop() for _ in range(20)"),
    "hero": ('''
class Beast:
    def __init__(self, health: int):
        self._health = health
    def hurt(self, n: int) -> None:
        self._health -= n
    def left(self) -> int:
        return self._health
class Hero:
    def attack(self, beast: Beast) -> None:
        beast.hurt(5)
''', ("hurt(5)", "hurt(2 + 3)"), ("hurt(5)", "hurt(-5)"), "in attack:\n    beast.hurt(-5)"),
    "pair": ('''
class Pair:
    def __init__(self, a: int, b: int):
        self._both = [a, b]
    def item(self, at: int) -> int:
        return self._both[at]
    def swapped(self) -> "Pair":
        return Pair(self._both[1], self._both[0])
''', ("_both[1]", "_both[-1]"), ("self._both[0])", "self._both[1])"), ".item("),
    "each": ('''
def each(xs: list[int], action) -> None:
    """Call action on each item."""
    for x in xs:
        action(x)
''', ("in xs", "in xs[:]"), ("in xs", "in xs[1:]"), ", print)"),
    "is_there": ('''
def is_there(name: str) -> bool:
    """Say whether there is such a file."""
    return os.path.exists(name)
''', ("path.exists", "path.isfile"), ("os.path.exists(name)", "False"), "expected True"),
    "setting": ('''
def setting(line: str) -> list[str]:
    """Split "key=value". The value may contain "="."""
    key, value = line.split("=", 1)
    return [key, value]
''', ('split("=", 1)', 'partition("=")[::2]'), ('"=", 1', '"="'), "too many values"),
    "crowded": ('''
def crowded(xs: list[int]) -> bool:
    """Say whether there are more than 50."""
    return len(xs) > 50
''', ("> 50", ">= 51"), ("> 50", ">= 50"), "m.crowded("),
    "hall": ('''
class Hall:
    def __init__(self):
        self._guests = []
    def enter(self, name: str) -> None:
        if len(self._guests) < 100:
            self._guests.append(name)
    def count(self) -> int:
        return len(self._guests)
''', ("< 100", "<= 99"), ("< 100", "<= 100"), "for _ in range("),
    "goes_on": ('''
def goes_on() -> bool:
    """Ask "More? (y/n)". Anything but y means no."""
    return input("More? (y/n)") == "y"
''', ('== "y"', 'in ["y"]'), ('== "y"', '!= "n"'), "m.goes_on()"),
    "agrees": ('''
def agrees(word: str) -> bool:
    """Say whether it is "yes"."""
    return word and word == "yes"
''', ("word and ", ""), ("word ==", "word is"), "`is` asks whether"),
    "numbers": ('''
def numbers(name: str) -> list[int]:
    """Return the number on each line."""
    return [int(line) for line in open(name)]
''', ("open(name)", "open(name).read().split()"), ("(line)", "(line[:-1])"), "had no newline"),
    "groups": ('''
def groups(xs: list[int]) -> list[list[int]]:
    """Return two groups, the even and the odd numbers, in any order."""
    return [[x for x in xs if x % 2 == rest] for rest in (0, 1)]
''', ("in xs if x % 2 == rest", "in xs[::-1] if x % 2 != rest"), ("(0, 1)", "(0, 0)"), "expected"),
    "count_up": ('''
def count_up(n: int) -> None:
    """Print the numbers below n, in any order. It must return None."""
    print(*range(n), sep="\\n")
''', ("*range(n)", "*range(n)[::-1]"), ("print(", "return 1, print("), "return no value"),
    "mean": ('''
def mean(a: int, b: int) -> float:
    """Return the mean."""
    print(a, b)
    return (a + b) / 2
''', ("print(a, b)", "pass"), ("/ 2", "// 2"), "m.mean("),
    "as_json": ('''
def as_json(n: int) -> str:
    """Return JSON with the key n."""
    return json.dumps({"n": n})
''', ("n})", "n}, indent=2)"), (": n}", ": str(n)}"), "m.as_json("),
    "table": ('''
def table(n: int) -> None:
    """Write n and its double to t.csv."""
    with open("t.csv", "w", newline="") as file:
        csv.writer(file).writerow([n, 2 * n])
''', ("writer(file)", "writer(file, quoting=csv.QUOTE_ALL)"), ("2 * n", "n"), "Line 1 is"),
    "tally": ('''
class Tally:
    """Its attributes are private."""
    def __init__(self):
        self._n = 0
    def bump(self):
        self._n += 1
    def click(self) -> int:
        """Count one more, and return the count."""
        self.bump()
        return self._n
''', ("bump", "_more"), ("self._n = 0", "self._n = self.start = 0"), "private attributes"),
}
HEAD = """import bisect, csv, json, os, pickle, sqlite3, sys
from dataclasses import dataclass
from datetime import date, timedelta
"""


@pytest.mark.parametrize("start", range(3))
def test_each_promise_costs_only_its_own_check_and_only_if_it_is_broken(tmp_path, start):
    parts = dict([*PARTS.items()][start::3])
    write(tmp_path, {
        "m.py": HEAD + "".join(one[0] for one in parts.values()),
        "right/m.py": HEAD + "".join(one[0].replace(*one[1]) for one in parts.values()),
        "wrong/m.py": HEAD + "".join(replaced(one[0], *one[2]) for one in parts.values())})
    assert all(one[1][0] in one[0] for one in parts.values())
    made = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    assert made.returncode == 0 and "Left to fill in" not in made.stdout, made.stdout + made.stderr
    right, wrong = (grade(tmp_path / name, tmp_path / "lab") for name in ("right", "wrong"))
    assert [right[check] for check in right.lost] == []
    assert wrong.lost == {*parts} and not wrong.faults
    assert [wrong[check] for check, one in parts.items() if one[3] not in wrong[check]] == []
    built = autograder("build", "--assignment", tmp_path / "lab", cwd=tmp_path)
    assert built.returncode == 0 and "Gap" not in built.stdout, built.stdout + built.stderr


REFUSES = '''"""Halve an even number. For an odd one, write to stderr and exit with status 3."""
import sys
if (n := int(input())) % 2:
    print("Odd", file=sys.stderr)
    sys.exit(3)
print(n // 2)
'''


@pytest.mark.parametrize("wrong, said", [
    (("exit(3)", "exit(1)"), "ended with the exit status 1; expected 3"),
    ((", file=sys.stderr", ""), "wrote nothing to standard error; expected 'Odd'"),
])
def test_a_programs_exit_status_and_standard_error(tmp_path, wrong, said):
    right = 'print("Odd", file=sys.stderr)', 'sys.stderr.write("Odd")'
    assert said in tell_apart(tmp_path, REFUSES, right, wrong)["program"]


def test_a_half_cent_falls_either_way_though_standard_error_counts(tmp_path):
    solution = replaced(REFUSES, "n // 2", 'f"{n / 16:.2f}"')
    tell_apart(tmp_path, solution, ("n / 16", "n / 16 * (1 + 1e-14)"), ("/ 16", "/ 15"))


def test_free_prompts_cost_nothing_and_are_not_shown_as_the_fault(tmp_path):
    solution = '"""Use any prompt."""\nprint("Hi")\nprint(int(input("Number: ")) * 2)\n'
    asks = 'print("Which?")\nprint(int(input())'
    graded = tell_apart(tmp_path, solution, ('print(int(input("Number: "))', asks),
                        ('Number: ")) * 2', 'n? ")) * 3'))
    assert "Number" not in graded["program"] and "Line 3 is the first" in graded["program"]
    write(tmp_path, {"rude/m.py": replaced(solution, 'print("Hi")', "")})
    assert grade(tmp_path / "rude", tmp_path / "lab").lost == {"program"}


def test_the_handout_tells_what_no_student_could_guess(tmp_path):
    write(tmp_path, {"m.py": 'def size(r: int) -> str:\n    """Return "small", or else more."""\n'
                             '    return "small" if 3.14 * r < 9 else f"about {r} wide"\n'})
    assert autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").returncode == 0
    readme = (tmp_path / "lab" / "starter" / "README.md").read_text()
    assert "Use 3.14 for pi." in readme and "```text\nabout ... wide\n```" in readme


def test_functions_of_one_global_each_earn_a_part_and_the_starter_has_it(tmp_path):
    graded = tell_apart(tmp_path, '''
seats = [0 for _ in range(3)]
def book(at: int) -> None:
    seats[at] += 1
def booked(at: int) -> int:
    return seats[at]
def most(limit: int) -> int:
    return min(max(seats), limit)
''', ("seats", "chairs"), ("def most", "def greatest"))
    assert 0 < graded.score < 27 and "has no attribute 'most'" in graded["book"]
    assert "seats = [0 for _ in range(3)]" in (tmp_path / "lab" / "starter" / "m.py").read_text()


def test_a_supplied_file_is_also_missing_if_the_solution_provides_for_that(tmp_path):
    graded = tell_apart(tmp_path, '''
try:
    print(sum(map(int, open("marks.txt"))))
except FileNotFoundError:
    print("No marks")
''', ("FileNotFoundError", "OSError"), ("FileNotFoundError", "KeyError"), {"marks.txt": "4\n7\n"})
    assert "There was no file marks.txt." in graded["program"]
    assert "missing on purpose" in graded["program"]
    assert (tmp_path / "lab" / "marks.txt").read_text() == "4\n7\n"
