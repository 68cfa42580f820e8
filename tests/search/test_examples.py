"""Made inputs are of the kind that the task's examples and words show."""

import pytest
from support import autograder, task, tell_apart, write

TREES = '''\
def tree(label, branches=[]):
    """Make a tree. Do not change this function."""
    return [label] + list(branches)


def count(t, word):
    """Count the labels that equal word.

    >>> oak = tree("a", [tree("b"), tree("c", [tree("b")])])
    >>> count(oak, "b")
    2
    """
    return (t[0] == word) + sum(count(one, word) for one in t[1:])
'''
MEETING = '''\
from datetime import datetime


class Meeting:
    def __init__(self, start, end):
        self.start, self.end = start, end


def is_free(meetings: list[Meeting], moment: datetime):
    return not any(one.start <= moment <= one.end for one in meetings)


print(is_free([Meeting(datetime(2018, 8, 1, 9), datetime(2018, 8, 1, 11))], datetime(2018, 1, 1)))
'''
COMMENT = '''\
# Write a function called turn. It takes a tuple with at least three items, as in
#
#   letters = ("a", "b", "c", "d")

# Your code here
def turn(items):
    return items[:3][::-1]


print(turn(("a", "b", "c", "d")), turn(("f", "g", "h")))
'''
DEPTHS = '''\
def depths(text: str) -> list[int]:
    """Return how deep each group goes.

    >>> depths("[[]] [] [[][]]")
    [2, 1, 2]
    """
    found = []
    for group in text.split():
        level = most = 0
        for sign in group:
            level += 1 if sign == "[" else -1
            most = max(most, level)
        found.append(most)
    return found
'''
TABS = '''\
def tabbed(line):
    """Put a tab in place of each run of spaces."""
    result, gap = "", False
    for sign in line:
        if sign != " ":
            result += "\\t" * gap + sign
        gap = sign == " "
    return result + "\\t" * gap
'''
SIDES = '''\
def is_step(a, b, c):
    """Say whether all are ints, and one is 1 more than the next.

    >>> is_step(4, 3, 9), is_step(1.5, 0.5, 2.5)
    (True, False)
    """
    if isinstance(a, int) and isinstance(b, int) and isinstance(c, int):
        return a == b + 1 or b == c + 1
    return False
'''
SQUARES = '''\
def squares(values):
    """Count the perfect squares."""
    return sum(any(root * root == one for root in range(int(one ** 0.5) + 1))
               for one in values if one > 0)
'''
RANKS = '''\
def ordered(line: str) -> str:
    """Return the ranks in order.

    >>> ordered("cadet major")
    'cadet major'
    """
    ranks = {"cadet": 1, "corporal": 2, "sergeant": 3, "captain": 4, "major": 5, "colonel": 6,
             "general": 7}
    return " ".join(sorted([one for one in line.split() if one], key=lambda one: ranks[one]))
'''
MIRROR = '''\
def mirrored(text):
    """Swap a with z, b with y, and so on.

    >>> mirrored("abc")
    'zyx'
    """
    letters, result = "abcdefghijklmnopqrstuvwxyz", ""
    for one in text:
        if one in letters:
            result += letters[-1 - letters.index(one)]
        else:
            result += one
    return result
'''
BOTH = '''\
def alike(a: str, b: str) -> int:
    """Count the places at which two strings of 1s and 0s agree.

    >>> alike("011", "110")
    1
    """
    return sum(x == y for x, y in zip(a, b))
'''
SUFFIX = '''\
def is_source(name: str) -> bool:
    """Say whether the name has one dot, and py or pyw after it."""
    pieces = name.split(sep=".")
    return len(pieces) == 2 and pieces[1] in ("py", "pyw")
'''
RIGHT_ANGLE = '''\
def is_right(a, b, c):
    """Say whether these sides form a triangle with a right angle."""
    return a * a + b * b == c * c or a * a + c * c == b * b or b * b + c * c == a * a
'''
PRICE = '''\
def cents(price):
    """Return a price in cents.

    >>> cents(2), cents("$3")
    (200, 300)
    """
    if isinstance(price, str):
        price = price.replace("$", " ").replace(",", ".")
    return round(float(price) * 100)
'''
# The solution, an edit that is right, and one that is wrong.
TASKS = {
    "a space that spoils a mirror": task(
        "mirrors(text: str)", "Say whether it reads the same both ways.",
        "text.replace(' ', '') == text.replace(' ', '')[::-1]",
        "''.join(text.split()) == ''.join(text.split())[::-1]", "text == text[::-1]"),
    "a word in which the code looks for spaces": task(
        "size(word: str)", "Count its characters, but no gaps.",
        "len([c for c in word if c != ' '])", "len(word) - word.count(' ')", "len(word)"),
    "first letters": task(
        "with_k(names)", "Return those that begin with K.", "[n for n in names if n[0] == 'K']",
        "[n for n in names if n.startswith('K')]", "[n for n in names if 'K' in n]"),
    "a name that ends in list": task(
        "falls(numlist)", "Say whether each is less than the last.",
        "len(numlist) < 2 or numlist[0] > numlist[1] and falls(numlist[1:])",
        "numlist == sorted(set(numlist), reverse=True)",
        "len(numlist) < 2 or numlist[0] > numlist[1]"),
    "texts among numbers": task(
        "total(values)", "Add up the numbers. Skip texts.",
        "sum(x for x in values if isinstance(x, (int, float)))",
        "sum(x for x in values if type(x) is not str)", "sum(values)"),
    "a guard of the type that the task does not name": task(
        "half(n)", "Return half of n.", "n / 2 if isinstance(n, (int, float)) else 0", "n / 2",
        "n // 2"),
    "a variable that two examples set": task(
        "ends(s)", "Join.\n\n    >>> a = [1, 2]\n    >>> ends(a)\n    [1, 2]\n"
        "    >>> a = [3]\n    >>> ends(a)\n    [3, 3]", "s[:1] + s[-1:]", "[*s[:1], *s[-1:]]",
        "s[:1] + s[:2][-1:]"),
    "values that the task's own functions build": (
        TREES, ("    return (t", "    assert type(t) is list\n    return (t"),
        ("t[1:])", "t[1:3])")),
    "dates that the main program passes": (
        MEETING, ("one.start <= moment <= one.end", "one.end >= moment >= one.start"),
        ("in meetings", "in meetings[:1]")),
    "an iterator": task("second(t)", "Skip one.\n\n    >>> second(iter([4, 5]))\n    5",
                        "[next(t), next(t)][1]", "[*t][1]", "[*t][-1]"),
    "a function that tests": task(
        "count(f, n)", "Count the numbers up to n that f accepts.",
        "len([at for at in range(n) if f(at)])", "sum(f(at) == True for at in range(n))", "n"),
    "a function that may be turned round": task(
        "both(f, a: int, b: int)", "f is commutative.", "f(a, b)", "f(b, a)", "a + b"),
    "a function that an example shows": task(
        "last(f, n: int)", "Apply f.\n\n    >>> last(lambda x: [x], 2)\n    [2]", "f(n)",
        "f(n + 0)", "f(n) if n == 2 or type(f(n)) is int else 0"),
    "a function that is kept in a variable": (
        "def adder(n: int):\n    add = lambda x: x + n\n    return add\n",
        ("x + n", "n + x"), ("x + n", "x + abs(n) % 9")),
    "a limit beside an example": task(
        "total(n, step)", "Add up.\n\n    n -- a positive integer\n    step -- an integer\n\n"
        "    >>> total(2, 1)\n    3", "sum(range(n + 1)) * step",
        "n * (n + 1) // 2 * step * n // n", "sum(range(n)) * step"),
    "an even length": task(
        "pairs(deck: list[int])", "Assume that len(DECK) is even.",
        "list(zip(deck[::2], deck[1::2]))", "list(zip(deck[::2], deck[1::2], strict=True))",
        "list(zip(deck[::2], deck[1:]))"),
    "a recursion that ends at 1": task(
        "paths(m: int, n: int)", "Count the paths through a grid.",
        "1 if m == 1 or n == 1 else paths(m - 1, n) + paths(m, n - 1)",
        "__import__('math').comb(m + n - 2, m - 1)", "m * n"),
    "a recursion that ends at the first three": task(
        "term(n: int)", "Each is the sum of three.",
        "1 if n <= 3 else term(n - 1) + term(n - 2) + term(n - 3)",
        "1 if n in (1, 2, 3) else term(n - 1) + term(n - 2) + term(n - 3)", "max(1, 2 * n - 5)"),
    "a recursion in steps of two": task(
        "skip(n: int)", "Add every second number.", "0 if n <= 0 else n + skip(n - 2)",
        "n if n < 2 else n + skip(n - 2)", "n * n // 4"),
    "the code of a character": task(
        "is_numeral(char: str)", "Say so.", "48 <= ord(char) <= 57", "char in '0123456789'",
        "48 < ord(char) <= 57"),
    "the words of an empty text": task(
        "num_words(text: str)", "Count them.", "text.count(' ') + 1", "len(text.split())", "1"),
    "a helper that gets its caller's numbers": (
        'def show(pole):\n    """Print it."""\n    print(pole)\n\n\n'
        'def twice(n: int):\n    """Show it twice."""\n    show(n)\n    show(n)\n',
        ("print(pole)", "print(str(pole))"), ("print(pole)", "print(1)")),
    "a task in a comment": (
        COMMENT, ("items[:3][::-1]", "items[2], items[1], items[0]"), ("[:3]", "")),
    "brackets": (
        DEPTHS, ('1 if sign == "[" else -1', '{"[": 1, "]": -1}[sign]\n'
                 '            assert level >= 0 and group.count("[") == group.count("]")'),
        ("max(most, level)", "most + (sign == '[')")),
    "runs of spaces": (
        TABS, ('gap = sign == " "', "gap = sign.isspace()"),
        ('gap = sign == " "', 'gap = (gap + 1) * (sign == " ")')),
    "ints among floats": (
        SIDES, ("a == b + 1", "a - b == 1"), (" or b == c + 1", "")),
    "a root": (
        SQUARES, ("int(one ** 0.5)", "__import__('math').isqrt(one)"), (") + 1))", ")))")),
    "a table's words": (
        RANKS, ("ranks[one]", "-1 + ranks[one]"), ('"captain": 4', '"captain": 3')),
    "other signs": (
        MIRROR, ("-1 -", "25 -"), ("result += one", "pass")),
    "binary": (
        BOTH, ("x == y", "int(x) + int(y) != 1"), ("x == y", "x == y == '1'")),
    "sep=": (
        SUFFIX, ('sep="."', '"."'), ('("py", "pyw")', '("py",)')),
    "a right triangle": (
        RIGHT_ANGLE, ("return", "return min(a, b, c) > 0 and"), ("a * a + c * c", "a * a - c * c")),
    "a number or a text": (
        PRICE, ("* 100", "* 10 * 10"), ('"$", " "', '"$", "1"')),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


def made(tmp_path, solution):
    write(tmp_path, {"m.py": solution})
    assert autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").returncode == 0
    return ((tmp_path / "lab/starter/m.py").read_text(),
            autograder("cases", "--assignment", tmp_path / "lab").stdout)


def test_students_get_the_comment_that_sets_the_task_unless_it_holds_the_code(tmp_path):
    assert '"""Write a function called turn.' in made(tmp_path / "a", COMMENT)[0]
    leaking = COMMENT.replace("#\n", "# def turn(items): return 'secret'\n")
    assert "secret" not in made(tmp_path / "b", leaking)[0]


def test_an_example_is_a_case_if_it_needs_nothing_but_the_task_and_its_helpers(tmp_path):
    starter, cases = made(tmp_path, '''\
def two():
    return 2


def _one():
    return 1


def start():
    """Return a number."""
    return 4711


def double(n: int):
    """Double it.

    >>> double(two()), 0
    >>> double(_one()), 0
    >>> double(start()), 0
    """
    return two() * n * _one()
''')
    assert "def two" in starter and "m.double(m.two())" in cases
    assert "_one" not in cases and "double(m.start" not in cases


def test_a_dataclass_keeps_its_default_tuple_inside_another_object(tmp_path):
    tell_apart(tmp_path, '''\
from dataclasses import dataclass


@dataclass
class Pen:
    colour: tuple = (0, 0, 0)


@dataclass
class Box:
    pen: Pen


def box() -> Box:
    """Return a box with a black pen."""
    return Box(Pen())
''', ("Box(Pen())", "Box(Pen((0, 0) + (0,)))"), ("Box(Pen())", "Box(Pen((1, 0, 0)))"))
