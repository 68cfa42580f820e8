"""Cases keep to the notation, the examples and the rules between inputs that a task implies."""

import pytest
from support import grade, replaced, write

FUNCTIONS = r'''
import re


def dot(u: list[int], v: list[int]) -> int:
    return sum(a * b for a, b in zip(u, v))


def hamming(a: str, b: str) -> int:
    """Count the places at which two strings of the same length differ."""
    return len([at for at in range(len(a)) if a[at] != b[at]])


def guarded(u: list[int], v: list[int]) -> int:
    return -1 if len(u) != len(v) else sum(map(max, zip(u, v)))


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def total(start: int, end: int) -> int:
    """If start is above end, the sum is 0."""
    return sum(range(start, end + 1))


def duration(start: str, end: str) -> int:
    """Both are HH:MM on one day."""
    return (int(end[:2]) - int(start[:2])) * 60 + int(end[3:]) - int(start[3:])


def choose(n: int, k: int) -> int:
    """Assume 1 <= k <= n."""
    return n * 100 + k


def sides(a: int, b: int, c: int) -> int:
    """Count the different lengths of a triangle's sides."""
    return len({a, b, c})


def kth(items: list[int], k: int) -> int:
    return sorted(items)[k - 1]


def smallest(numbers: list[int]) -> float:
    best = float("inf")
    for number in numbers:
        best = min(best, number)
    return best


def complement(dna: str) -> str:
    return "".join({"A": "T", "T": "A", "C": "G"}.get(base, "C") for base in dna)


def binary(bits: str) -> int:
    return sum(int(bit) << at for at, bit in enumerate(reversed(bits)))


def colour(code: str) -> int:
    """Return the green of a colour."""
    return int(code[3:5], 16)


def roman(numeral: str) -> int:
    """Return the value of a Roman numeral."""
    worth = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
    found = [worth[letter] for letter in numeral]
    return sum(-one if one < after else one for one, after in zip(found, found[1:] + [0]))


def user(email: str) -> str:
    return email[:email.index("@")]


def is_weekend(day: str) -> bool:
    return day in ("Saturday", "Sunday")


def price(text: str) -> float:
    return float(text.removeprefix("$"))


def level_up(level: int) -> int:
    """The level is 1, 2 or 3."""
    return 0 if level == 1 else 10 ** (level - 1)


def share(fraction: str) -> int:
    """Raise ValueError if the top is larger or is not a number, and ZeroDivisionError for X/0.

    >>> share("3/4")
    75
    """
    x, y = fraction.split("/")
    if int(y) == 0:
        raise ZeroDivisionError
    if int(x) > int(y):
        raise ValueError
    return int(x) * 100 // int(y)


def is_address(ip: str) -> bool:
    found = re.fullmatch(r"(\d+)\.(\d+)\.(\d+)", ip)
    return bool(found) and max(map(int, found.groups())) <= 255


def video(html: str) -> str | None:
    """
    >>> video('<iframe src="https://tube.com/xvFZjo5"></iframe>')
    'xvFZjo5'
    """
    match = re.search(r'<iframe[^>]* src="https?://tube\.com/(\w+)"', html)
    return match[1] if match else None


def ums(text: str) -> int:
    return len(re.findall(r"\bum\b", text, re.IGNORECASE))


def is_picture(file: str) -> bool:
    return file.lower().endswith((".gif", ".png"))


def is_equilateral(lengths: list[int]) -> bool:
    """Say whether a triangle is."""
    return len(set(lengths)) == 1


def is_armstrong(n: int) -> bool:
    return n == sum(int(digit) ** len(str(n)) for digit in str(n))


def grains(square: int) -> int:
    """The square is from 1 to 64."""
    return 2 ** (square - 1) if square <= 64 else 0


def acronym(words: str) -> str:
    return "".join(word[0] for word in words.replace("-", " ").split())


def place(items: list[int], item: int) -> int:
    """Return the index of an item in a sorted list."""
    return items.index(item)


def proteins(rna: str) -> str:
    chain = ""
    for at in range(0, len(rna), 3):
        if rna[at:at + 3] == "UAA":
            break
        chain += {"AUG": "M", "UUU": "F"}[rna[at:at + 3]]
    return chain


def half(s: str) -> str:
    """Given a non-empty string of even length, return its first half."""
    return s[:len(s) // 2]


def is_prime(n: int) -> bool:
    """Say whether n, an integer greater than 1, is prime."""
    return all(n % divisor for divisor in range(2, n))


def is_odd(n: int) -> bool:
    """Return whether n is odd."""
    return n % 2 == 1


def second(numbers: list[int]) -> int:
    """Return the second largest of at least two distinct numbers."""
    return sorted(numbers)[len(numbers) - 2]


def mean(scores: list[int]) -> float:
    """Assume that the list is not empty."""
    if not scores:
        return 0
    return sum(scores) / len(scores)


def rotate(items, k):
    """Move items to the end.

    Args:
        items (list of str): what to rotate
        k (int): how many
    """
    return items[k:] + items[:k]


def product(a: list[list[int]], b: list[list[int]]) -> list[list[int]]:
    """Multiply two matrices."""
    return [[sum(map(int.__mul__, row, column)) for column in zip(*b)] for row in a]


def negative(values: list[int]) -> int:
    """Return a value below 0, or else 0."""
    for value in values:
        if value < 0:
            return value
    return 0


def sell(stock: dict[str, int], count: int) -> None:
    stock["tea"] -= count


def occurrences(text: str, part: str) -> int:
    return sum(text.startswith(part, at) for at in range(len(text)))


def square(n: int) -> str:
    return ("*" * n + "\n") * n
'''
# By check: an edit that leaves it right on all that the task covers, and one that does not.
EDITS = {
    "dot": (("b in zip(u, v))", "b in zip(u, v, strict=True))"), ("a * b for", "a * a for")),
    "hamming": (("range(len(a))", "range(len(b))"), ("range(len(a))", "range(1, len(a))")),
    "guarded": (None, ("len(u) != len(v)", "len(u) < len(v)")),
    "clamp": (("max(low, min(value, high))", "min(high, max(value, low))"), ("max(low,", "max(0,")),
    "total": (None, ("range(start, end + 1)", "range(min(start, end), max(start, end) + 1)")),
    "duration": (("    return (int(end[:2])", "    assert start <= end\n    return (int(end[:2])"),
                 (" - int(start[3:])", "")),
    "choose": (("n * 100 + k", "n * 100 + max(1, min(k, n))"), ("100 + k", "100 + k % n")),
    "sides": (("len({a, b, c})", "len({a, b, c}) * (a + b > c > abs(a - b))"),
              ("{a, b, c}", "{a, b, c + 1}")),
    "kth": (("sorted(items)[k - 1]", "max(sorted(items)[:k])"), ("sorted(items)[", "items[")),
    "smallest": (('float("inf")', "numbers[0]"), ('float("inf")', "0")),
    "complement": (('"C": "G"}.get(base, "C")', '"C": "G", "G": "C"}[base]'),
                   ('base, "C")', "base, base)")),
    "binary": (("int(bit) << at", '(bit == "1") << at'), ("reversed(bits)", "bits")),
    "colour": (("int(code[3:5], 16)", "bytes.fromhex(code[1:])[1]"), ("5], 16", "5], 17")),
    "roman": (("if one < after", "if after in (5 * one, 10 * one)"),
              ("if one < after", "if after == 5 * one")),
    "user": (('email.index("@")', 'email.rindex("@")'), ('email.index("@")', "3")),
    "is_weekend": (('day in ("Saturday", "Sunday")', 'day[0] not in "MTWF"'),
                   ('"Sunday")', '"Sunday", "Friday")')),
    "price": (('text.removeprefix("$")', "text[1:]"), ('text.removeprefix("$")', "text")),
    "level_up": (("0 if level == 1 else 10 ** (level - 1)", "{1: 0, 2: 10, 3: 100}[level]"),
                 ("10 ** (level - 1)", "10")),
    "share": (("    if int(y) == 0:", "    if int(y) == int(x) == 0:"),
              ("raise ZeroDivisionError", "return 0")),
    "is_address": ((r'r"(\d+)\.(\d+)\.(\d+)"', r'r"\.".join([r"(0|[1-9]\d*)"] * 3)'),
                   ("<= 255", "< 255")),
    "video": (('(\\w+)"\'', '(\\w+)".*\''), ("https?", "https")),
    "ums": (None, (", re.IGNORECASE", "")),
    "is_picture": (None, ('file.lower().endswith((".gif", ".png"))',
                          '".gif" in file.lower() or ".png" in file.lower()')),
    "is_equilateral": (("len(set(lengths)) == 1", "lengths[0] == lengths[1] == lengths[2]"),
                       ("len(set(lengths)) == 1", "lengths[0] == lengths[1]")),
    "is_armstrong": (None, ("** len(str(n))", "** (1 + (n > 9))")),
    "grains": (None, ("square <= 64", "square < 64")),
    "acronym": (('words.replace("-", " ").split()', 're.findall("[A-Za-z]+", words)'),
                ('words.replace("-", " ")', "words")),
    "place": (("items.index(item)", "items.index(item) + items.count(item) - 1"),
              ("items.index(item)", "items.index(item) % 2")),
    "proteins": (None, ("            break", "            continue")),
    "half": (("s[:len(s) // 2]", "s[0] + s[1:(len(s) + 1) // 2]"), ("len(s) // 2]", "1]")),
    "is_prime": (("return all(n % d", "return n > 1 and all(n % d"), ("range(2, n)", "(2, 3)")),
    "is_odd": (None, ("n % 2 == 1", "True")),
    "second": (("sorted(numbers)[len(numbers) - 2]", "sorted(set(numbers))[-2]"),
               ("sorted(numbers)[len(numbers) - 2]", "min(numbers)")),
    "mean": (("    if not scores:\n        return 0\n", ""), ("sum(scores) /", "sum(scores) //")),
    "rotate": (("items[k:] + items[:k]", "(items * 3)[k:k + len(items)]"),
               ("items[k:] + items[:k]", "items[-k:] + items[:-k]")),
    "product": (("for row in a]", "for row in a if len(row) == len(b)]"), ("in zip(*b)", "in b")),
    "negative": (("for value in values:", "for value in sorted(values):"),
                 ("for value in values:", "for value in values[:1]:")),
    "sell": (('"] -= count', '"] -= min(count, stock["tea"])'), ('"] -= count', '"] -= 1')),
    "occurrences": (None, ("sum(text.startswith(part, at) for at in range(len(text)))",
                           "text.count(part)")),
    "square": (None, ('"\\n") * n', '"\\n") * min(n, 3)')),
}
PROGRAMS = {
    "sums": ('''"""Work out an expression such as 1 + 2."""
x, sign, y = input().split(" ")
x, y = int(x), int(y)
print(x + y if sign == "+" else x - y if sign == "-" else x * y if sign == "*" else x / y)
''', ("else x / y", 'else x / y if sign == "/" else "?"'), ("x / y", "x // y")),
    "dates": ('''"""Ask for a date such as 9/8/1636 or March 8, 1636, until it is valid."""
while True:
    text = input("Date: ")
    try:
        if "/" in text:
            month, day, year = map(int, text.split("/"))
        else:
            start, end = text.split(", ")
            name, number = start.split(" ")
            month = ["January", "February", "March"].index(name) + 1
            day, year = int(number), int(end)
    except ValueError:
        continue
    if 1 <= month <= 12 and 1 <= day <= 31:
        break
print(f"{year:04}-{month:02}-{day:02}")
''', ("{year:04}", "{year}"), ('"February", ', '"Febuary", ')),
    "camel": ('''"""Ask for a name in camel case."""
name = input()
print("".join("_" + c.lower() if c.isupper() else c for c in name))
''', ("for c in name))", 'for c in name).lstrip("_"))'), ("c.lower() if", "c if")),
    "todo": ('''items = []
while True:
    command, _, rest = input("> ").partition(" ")
    if command == "quit":
        break
    elif command == "add":
        items.append(rest)
    elif command == "done":
        print(items.pop(int(rest) - 1))
''', ('command == "quit"', 'command + rest == "quit"'), ("append(rest)", "append(int(rest))")),
    "names": ('''"""The file is like this:

    name,house
    "Abbott, Hannah",Hufflepuff
"""
import csv
import sys

for row in csv.DictReader(open(sys.argv[1])):
    last, first = row["name"].split(", ")
    print(first, last)
''', ("print(first, last)", 'print(first, last + row["house"][:0])'),
        ("last, first", "first, last")),
    "card": ('''"""Check a card.

Number: 378282246310005
AMEX
"""
number = input("Number: ")
print("AMEX" if sum(int(digit) for digit in number[1:]) % 10 == 8 else "INVALID")
''', ("number[1:]", "number[-14:]"), ("number[1:]", "number[1:9]")),
    "spam": ('''"""Add up the lines like "Confidence: 0.8475"."""
print(sum(float(line[line.find(":") + 1:]) for line in open("box.txt")
          if line.startswith("Confidence:")))
''', ('line[line.find(":") + 1:]', "line.split()[1]"), ('":") + 1', '".")')),
    "tip": ('''def dollars(text: str) -> float:
    """
    >>> dollars("$50.00")
    50.0
    """
    return float(text.replace("$", ""))


print(dollars(input()) * 2)
''', ('text.replace("$", "")', "text[1:-3] + text[-3:]"), ('text.replace("$", "")', "text[1:-3]")),
}


def edited(which):
    files = {"m.py": FUNCTIONS}
    for edits in EDITS.values():
        files["m.py"] = replaced(files["m.py"], *edits[which]) if edits[which] else files["m.py"]
    return files | {f"{name}.py": replaced(text, *edits[which])
                    for name, (text, *edits) in PROGRAMS.items()}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    calls = {name: f"function(student, 'm.{name}')" for name in EDITS}
    calls["share"] = "function(student, 'm.share', raises=['ValueError', 'ZeroDivisionError'])"
    calls |= {name: f"script(student, '{name}.py')" for name in PROGRAMS}
    files = {"m.py": FUNCTIONS, **{f"{name}.py": one[0] for name, one in PROGRAMS.items()}}
    return write(tmp_path_factory.mktemp("meant") / "lab", {
        "assignment.toml": f'title = "T"\n[files]\nrequired = {[*files]}\n',
        "checks.py": "from gradescope_utils.autograder_utils.decorators import weight\n"
                     "from autograder import api\n" + "".join(
                         f"@weight(1)\ndef test_{name}(student):\n    api.check_{call}\n"
                         for name, call in calls.items()),
        **{f"solution/{name}": text for name, text in files.items()}})


def test_right_edits_lose_nothing_and_wrong_ones_are_caught(lab):
    right, wrong = (grade(write(lab.parent / str(which), edited(which)), lab) for which in (0, 1))
    assert [right[name] for name in right.lost] == []
    assert wrong.lost == {*EDITS, *PROGRAMS} and not wrong.faults
