"""No made case breaks what a docstring lets students rely on, and other words narrow nothing."""

import ast
import csv
import textwrap

import pytest
from support import autograder, tell_apart, write

HEAD = "MAX_SIZE = 10\nCHILD = 'child'\nADULT = 'adult'\nSENIOR = 'senior'\n"
# The parameters, the docstring, and a test that every case must pass.
KEPT = [
    ("row: int, col: int, grid: list[list[int]]",
     "Preconditions:\n- 0 <= row < len(grid)\n- 0 <= col < len(grid)\n- len(grid[i]) == len(grid)",
     "0 <= row < len(grid) and 0 <= col < len(grid) and all((len(r) == len(grid) for r in grid))"),
    ("size: int", "Preconditions:\n- 1 <= size <= MAX_SIZE", "1 <= size <= 10"),
    ("xs: list[int], ys: list[int], zs: list[int]",
     "Precondition:\n- len(xs) == len(ys) == len(zs)", "len(xs) == len(ys) == len(zs)"),
    ("base: str", "Precondition: base in 'ATCG', base is not empty", "base in list('ATCG')"),
    ("xs: list[int], ys: list[int]", "Precondition: len(xs) == len(ys) and xs != []",
     "len(xs) == len(ys) > 0"),
    ("s: str", "Precondition: s must contain at least one digit", "any((c.isdigit() for c in s))"),
    ("nums: list[str]", "Precondition: s.isdigit() holds for each string s in nums.",
     "all((s.isdigit() for s in nums))"),
    ("s: str, letter: str, n: int", "Precondition: letter occurs at least n times in s",
     "s.count(letter) >= n"),
    ("source: str, routes: dict[str, list[str]]", "Preconditions:\n- source in routes",
     "source in routes"),
    ("days_late: int, age_group: str",
     "Preconditions:\n- days_late >= 0\n- age_group is one of CHILD, ADULT or SENIOR",
     "days_late >= 0 and age_group in ('child', 'adult', 'senior')"),
    ("station_id: int, stations: list[list[int]]",
     "Precondition: station_id will appear in stations.",
     "any((station_id in o for o in stations))"),
    ("s: str", "Precondition: s must end with a \"?!\"", "s.endswith('?!')"),
    ("x: int, y: int", "Precondition: x % 2 == 0 and x + y <= 20", "x % 2 == 0 and x + y <= 20"),
    ("xs: list[int]", "Precondition: all(x > 0 for x in xs)", "all((x > 0 for x in xs))"),
    ("s: str", "Precondition: s.isalpha() and s.islower()", "s.isalpha() and s.islower()"),
    ("item: int, xs: list[int]", "Assume that item is in xs.", "item in xs"),
    ("xs: list[int]", "Precondition: xs == sorted(xs)", "xs == sorted(xs)"),
    ("hour: int, minute: int, size: int", "Precondition: 1 <= hour, minute, size <= 9",
     "all((1 <= x <= 9 for x in (hour, minute, size)))"),
    ("xs: list[int]", "Precondition: xs contains at least one even number",
     "any((x % 2 == 0 for x in xs))"),
    ("s: str", "Precondition: s contains only the characters 'A', 'T', 'G' and 'C'.",
     "set(s) <= set('ATGC')"),
    ("n: int, d: int", "Precondition: n is divisible by d, d != 0", "d and n % d == 0"),
    ("s: str, ch: str", "Assume that ch appears in s.", "ch in s"),
    ("n: int", "Precondition: n is a multiple of 5", "n % 5 == 0"),
    ("xs: list[int]",
     "Assume that -1 is guaranteed to occur somewhere in the list, and that -1 will not be "
     "the first item.", "-1 in xs"),
    ("d: dict[str, int], key: str", "Precondition: key is a key in d", "key in d"),
    ("s: str", "Precondition: s starts with '#'", "s.startswith('#')"),
    ("s: str", "Assume s contains no spaces.", "' ' not in s"),
    ("s: str", "Assume s consists only of digits.", "s.isdigit() or not s"),
    ("counts: list[int]", "Assume all elements in counts are greater than 0.",
     "all((x > 0 for x in counts))"),
    ("n: int", "Assume n has at least two digits.", "abs(n) > 9"),
    ("pattern: str", "Assume pattern is all lowercase letters.",
     "not pattern or (pattern.isalpha() and pattern.islower())"),
    ("text: str",
     "Assume all words are separated by a space, and that the string has at least one word.",
     "text.split()"),
    ("xs: list[int]", "Assume every number in the list is between 1 and 1,000.",
     "all((1 <= x <= 1000 for x in xs))"),
    ("a: int, b: int", "Assume a will always be less than b.", "a < b"),
    ("roster: list[str], present: list[str]",
     "Assume that every name in the list present will be in the list roster.",
     "set(present) <= set(roster)"),
    ("names: list[str]", "Assume that every name will appear only once.",
     "len(set(names)) == len(names)"),
    ("text: str",
     "Assume that the only characters in the string will be letters, spaces, commas and periods.",
     "all((c.isalpha() or c in ' ,.' for c in text))"),
    ("sentence: str", "Assume that the sentence has no punctuation.",
     "not set(sentence) & set('.,!?')"),
    ("items: list[str]", "Assume that there are no duplicate items in the list of strings.",
     "len(set(items)) == len(items)"),
    ("n: int", "Assume that n will never be greater than 9.", "n <= 9"),
    ("speed: int, top: int", "Assume speed is never higher than top.", "speed <= top"),
    ("a: int, b: int", "Assume the game will not end in a tie.", "a != b"),
    ("n: int", "Assume the integer will be greater than 2 and less than 1000.", "2 < n < 1000"),
    ("a: int, b: int", "Assume the second number is at least as big as the first number.",
     "b >= a"),
    ("text: str", "Assume there will always be a space.", "' ' in text"),
    ("text: str, term: str",
     "Assume there will always be at least one occurrence of term in text.",
     "term in text"),
    ("xs: list[int]", "Assume there will be at least 5 measurements.", "len(xs) > 4"),
    ("votes: dict[str, int]", "Assume there will not be a tie for the most votes.",
     "list(votes.values()).count(max(votes.values(), default=0)) < 2"),
    ("xs: list[int]", "Assume there are exactly 9 innings.", "len(xs) == 9"),
    ("x: float, limit: float", "Assume x does not exceed limit.", "x <= limit"),
    ("a: str, b: str", "Assume that a and b are different.", "a != b"),
    ("xs: list[int]", "Assume the list contains no zeros.", "0 not in xs"),
    ("xs: list[int], k: int", "Assume k is no larger than the length of xs.", "k <= len(xs)"),
    ("xs: list[float]", "Assume that none of the values are negative.",
     "all((x >= 0 for x in xs))"),
    ("a: int, b: int, c: int", "Assume that the three numbers are distinct.",
     "len({a, b, c}) == 3"),
    ("s: str, t: str", "Pre-condition: len(s) == len(t) == 4", "len(s) == len(t) == 4"),
    ("a: int, b: int", "Constraints:\n1 <= a <= 10^2\na < b", "1 <= a < b and a <= 100"),
    ("xs: list[int], k: int", "Args:\n    k: how many to take, at most len(xs)", "k <= len(xs)"),
    ("a: int, b: int", "Args:\n    a (int): one\n    b (int): must be greater than a", "a < b"),
    ("size: str", ":param size: one of 'S', 'M', 'L', 'XL'", "size in ('S', 'M', 'L', 'XL')"),
    ("xs: list[int]", "xs : list of int\n    Sorted in ascending order, with no duplicates.",
     "xs == sorted(set(xs))"),
    ("a: int, b: int", "b must not be zero and a must be less than b.", "0 != b > a"),
    ("s: str", "s is a string of 0s and 1s.", "set(s) <= set('01')"),
    ("s: str", "Note: s never contains spaces.", "' ' not in s"),
    ("x: int", "Given a 4-digit integer x, go on.", "1000 <= x <= 9999"),
    ("day: int", "The day is encoded as 0=Sun, 1=Mon, ...6=Sat.", "0 <= day <= 6"),
    ("x: float", "x is in [0, 1].", "0 <= x <= 1"),
    ("p: int", "p is a prime number.", "p > 1 and all(map(p.__mod__, range(2, p)))"),
    ("n: int", "Assume n > 40 and is not a prime.", "not all(map(n.__mod__, range(2, n)))"),
    ("age: str", "age : {'new', 'top', 'hot', 'old'}", "age in ('new', 'top', 'hot', 'old')"),
    ("x: int", "Precondition: x is an int in 1..12", "1 <= x <= 12"),
    ("xs: list[int]", "Precondition: xs is a list of ints > 0", "all(x > 0 for x in xs)"),
]
# Here some case must fail the test.
NOT_ASSUMED = [
    ("xs: list[int]", "Do not assume that the list is sorted.", "xs == sorted(xs)"),
    ("s: str", "A good s must contain at least one digit.", "any(map(str.isdigit, s))"),
    ("s: str", "Check it. s must contain a digit.", "any(map(str.isdigit, s))"),
    ("p: int", "p is prime if nothing divides it.", "p % 2 or p == 2"),
    ("xs: list[int]", "xs has no duplicates after the call.", "len(set(xs)) == len(xs)"),
    ("a: str, b: str", "The strings will not be the same length.", "len(a) == len(b)"),
    ("s: str", "Precondition: s != 'q'", "set(s) <= {'q'}"),
    ("s: str", 's : ["new", "top", "hot"]', "set(s) <= set('new')"),
    ("n: int", "Assume n can be negative.", "n < 0"),
    ("n: int", "Assume that n is 1 or more.", "n == 1"),
    ("xs: list[int]", "Assume the list contains no strings.", "not xs"),
    ("xs: list[int]", "Assume that there is exactly one peak.", "len(xs) == 1"),
    ("a: int, b: int", "Assume nothing else if a == b.", "a == b"),
    ("a: int, b: int", "Return whether a is less than b.", "a < b"),
    ("a: int, b: int", "Precondition: a > b\n\n>>> f(1, 2)\n(1, 2)", "a > b"),
]


def answers(folder, rows):
    """Yield each row's docstring, and what its test says of each made case."""
    heads = [ast.parse(f"def f({row[0]}): 0").body[0] for row in rows]
    names = [[one.arg for one in head.args.args] for head in heads]
    write(folder, {"m.py": HEAD + "".join(
        f'\n\ndef f{at}({row[0]}):\n    """Give them back.\n\n'
        + textwrap.indent(row[1].replace(">>> f", f">>> f{at}"), "    ")
        + f'\n    """\n    return {", ".join(names[at])}\n' for at, row in enumerate(rows))})
    run = autograder("new", folder / "lab", "--from", folder / "m.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    autograder("cases", "--assignment", folder / "lab", "--output", folder / "cases.csv")
    cases = list(csv.reader((folder / "cases.csv").read_text(encoding="utf-8-sig").splitlines()))
    for at, (_, says, test) in enumerate(rows):
        calls = [ast.parse(row[2].strip()).body[0].value for row in cases if row[0] == f"f{at}"]
        yield says, [eval(test, dict(zip(names[at], map(ast.literal_eval, call.args))))
                     for call in calls]


@pytest.mark.parametrize("part", range(4))
def test_every_case_keeps_to_a_precondition(tmp_path, part):
    assert not [says for says, results in answers(tmp_path, KEPT[part::4])
                if not all(results) or len(results) < 4]


def test_other_words_leave_the_inputs_free(tmp_path):
    assert not [says for says, results in answers(tmp_path, NOT_ASSUMED) if all(results)]


def test_code_may_rely_on_a_precondition_and_a_fault_inside_it_is_caught(tmp_path):
    tell_apart(tmp_path, '''\
def after(xs: list[int], item: int) -> list[int]:
    """Return all that comes after the first such item.

    Preconditions:
        - item in xs
    """
    return xs[xs.index(item) + 1:] if item in xs else []
''', (" if item in xs else []", ""), ("xs.index(item)", "len(xs) - 1 - xs[::-1].index(item)"))
