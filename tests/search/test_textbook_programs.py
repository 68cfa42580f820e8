"""Programs as textbooks write them: a read before the loop, paths, printed sets, and cards."""

import json

import pytest
from support import tell_apart

CARDS = '''\
import random


class Card:
    """suit: integer 0-3
    rank: integer 1-13
    """
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]

    def __init__(self, suit, rank):
        self.suit, self.rank = suit, rank

    def __str__(self):
        return f"{self.rank} of {self.suits[self.suit]}"


class Deck:
    """Has the attribute cards."""

    def __init__(self):
        self.cards = [Card(suit, rank) for suit in range(4) for rank in range(1, 14)]

    def add(self, card):
        self.cards.append(card)

    def deal(self):
        return self.cards.pop()

    def shuffle(self):
        random.shuffle(self.cards)
'''
# The solution, an edit that is right, and one that is wrong.
TASKS = {
    "a read before the loop": (
        'line = input("Number: ")\ntotal = 0\nwhile line != "":\n    total += float(line)\n'
        '    line = input("Number: ")\nprint(total)\n',
        ("total += float(line)", "total = float(line) + total"), ("total +=", "total = 0 +")),
    "commands that are read before the loop and at its end": (
        'left = 9\nwords = input().split()\nwhile words[0] != "quit":\n    if words[0] == "add":\n'
        '        left += int(words[1])\n    elif words[0] == "take":\n'
        "        left -= int(words[1])\n    print(left)\n    words = input().split()\n",
        ('words[0] != "quit"', 'words != ["quit"]'), ("left -= ", "left = 9 - ")),
    "records of two lines": (
        'file = open("marks.txt")\nname = file.readline()\nwhile name != "":\n'
        "    print(name.strip(), int(file.readline()) >= 50)\n    name = file.readline()\n",
        ('name != ""', "name.strip().isalpha()"), ("while", "if")),
    "a count, and a line of so many numbers": (
        "n = int(input())\nrow = list(map(int, input().split()))\n"
        "print(sum(row[at] * at for at in range(n)))\n",
        ("range(n)", "range(len(row))"), ("* at", "* (at % 3)")),
    "a count that the solution does not use": (
        "n = int(input())\nrow = [int(one) for one in input().split()]\nprint(sum(row))\n",
        ("sum(row)", "sum(row[at] for at in range(n))"), ("sum(row)", "sum(row[:3])")),
    "eval": ('a, b = eval(input("Two: "))\nprint(a * b + eval(input("One: ")))\n',
             ('eval(input("One: "))', 'int(input("One: "))'), ("a * b", "a + b")),
    "the answers that a prompt offers": (
        'print("coat" if input("Rain? (yes/no) ").startswith("y") else "hat")\n',
        ('.startswith("y")', ' == "yes"'), ('.startswith("y")', ' == "y"')),
    "a number in a prompt that is no answer": (
        'beats = {"rock": "scissors", "paper": "rock", "scissors": "paper"}\n'
        'one, two = input("Player 1: "), input("Player 2: ")\nprint(beats[one] == two)\n',
        ("beats[one] == two", "beats[two] != one and one != two"), ("== two", "!= one")),
    "letters and digits in fixed places": (
        'def style(plate: str):\n    if len(plate) == 6 and plate[:3].isupper() and '
        'plate[3:].isdigit():\n        return "old"\n    if len(plate) == 7 and '
        'plate[:4].isdigit() and plate[4:].isalpha():\n        return "new"\n    return "no"\n',
        ("len(plate) == 7", "6 < len(plate) < 8"), ('"new"', '"old"')),
    "a letter and a digit": (
        'note = input("Note: ")\nprint({"C": 16, "D": 18}[note[0]] * 2 ** int(note[1]))\n',
        ("note[1]", "note[1:]"), ("2 ** ", "2 * ")),
    "a time with AM or PM": (
        'time = input("Time (HH:MM AM/PM): ")\n'
        'print(int(time[:2]) % 12 + 12 * (time[-2:] == "PM"))\n',
        ("time[-2:]", "time.split()[1]"), (" % 12", "")),
    "a template in a prompt": (
        'print(input("Number (XXX-XXXX): ").replace("-", ""))\n',
        ('.replace("-", "")', '.replace("-", "", 1)'), ('.replace("-", "")', '.strip("-")')),
    "what students may assume": (
        'def inner(xs: list[int]):\n    """You may assume that the list has length 3 or more."""\n'
        "    return sum(xs) - max(xs) - min(xs)\n",
        ("sum(xs) - max(xs) - min(xs)", "sum(sorted(xs)[1:-1])"), ("- min", "+ min")),
    "an entry for two parameters": (
        'def gcd(a, b):\n    """a, b: positive integers\n    returns: their divisor\n\n'
        '    >>> from nowhere import pairs\n    >>> gcd(*pairs[0])\n    2\n    """\n'
        "    t = min(a, b)\n    while t > 0 and (a % t or b % t):\n        t -= 1\n    return t\n",
        ("t > 0 and ", ""), ("a % t or ", "")),
    "a flag": ("def fine(speed, is_birthday):\n    return speed > (65 if is_birthday else 60)\n",
               ("(65 if is_birthday else 60)", "60 + 5 * (is_birthday is True)"), ("65", "60")),
    "a table that is worked out": (
        'CODE = dict(zip("ABJQZ789", "a b j q z s e n".split()))\n\n\ndef coded(text: str):\n'
        '    return "".join(CODE[one] for one in text.upper() if one in CODE)\n',
        ("text.upper()", "map(str.upper, text)"), ("z s e", "z x e")),
    "the end of each month": (
        "def after(year: int, month: int, day: int):\n"
        "    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
        "    days = [31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]\n"
        "    return (month, day + 1) if day < days else (month % 12 + 1, 1)\n",
        ("day < days", "day != days"), (" or year % 400 == 0", "")),
    "a magic square": (
        "def is_magic(square: list[list[int]]):\n"
        '    """Say whether all lines of a square grid have the same sum."""\n'
        "    places = range(len(square))\n"
        "    return len({*map(sum, square), *map(sum, zip(*square)), sum(square[at][at] for at in\n"
        "                places), sum(square[at][~at] for at in places)}) == 1\n",
        ("== 1", "< 2"), ("square[at][~at]", "square[0][at]")),
    "a hand of cards": (
        'def is_flush(cards: list[str]):\n    """Judge a hand of five different cards, such as '
        '["2H", "TD", "KS", "AC", "9C"]."""\n'
        '    return len({one[1] for one in cards}) == 1, max(one[0] for one in cards)\n',
        ("    return", "    assert len({*cards}) == 5 and {*map(len, cards)} == {2}\n    return"),
        ("== 1", "== 0")),
    "five-letter words": (
        'def marks(guess: str, secret: str):\n    """Both are five-letter words."""\n'
        "    return [one == other for one, other in zip(guess, secret)]\n",
        ("zip(guess, secret)", "[(guess[at], secret[at]) for at in range(5)]"),
        ("one == other", "one in secret")),
    "seconds that come to days": (
        "def clock(seconds: int):\n    minutes, seconds = divmod(seconds, 60)\n"
        "    hours, minutes = divmod(minutes, 60)\n"
        "    return hours // 24, hours % 24, minutes, seconds\n",
        ("hours % 24", "hours - hours // 24 * 24"), ("hours // 24", "hours // 24 % 10")),
    "millions": ('def commas(n: int):\n    """Put commas between thousands."""\n'
                 '    return f"{n:,}"\n', ('f"{n:,}"', 'format(n, ",")'),
                 ('f"{n:,}"', 'f"{n:,}"[-7:]')),
    "the signs between Z and a": (
        "def letters(text: str):\n    return sum(one.isalpha() for one in text)\n",
        ("one.isalpha()", '"a" <= one.lower() <= "z"'), ("one.isalpha()", '"A" <= one <= "z"')),
    "a maze": (
        'def apart(maze: list[str]):\n    """\n    >>> apart(["S.#", "#.E"])\n    (1, 2)\n    """\n'
        '    [start], [end] = ([(r, c) for r, row in enumerate(maze) for c, one in enumerate(row)\n'
        '                       if one == sign] for sign in "SE")\n'
        "    return end[0] - start[0], end[1] - start[1]\n",
        ("for c, one in enumerate(row)", "for c in range(len(maze[0])) for one in row[c]"),
        ("end[1] - start[1]", "abs(end[1] - start[1])")),
    "a suit that only a constant names": (
        'SUITS = ["Clubs", "Hearts"]\n\n\nclass Card:\n    def __init__(self, suit: str):\n'
        "        self.suit = suit\n\n    def short(self):\n        return self.suit[0]\n",
        ("self.suit = suit", "self.suit = SUITS[SUITS.index(suit)]"), ("self.suit[0]", "'C'")),
    "the towers of Hanoi": (
        "def hanoi(n: int, source: str, target: str, spare: str):\n    if n == 0:\n        return\n"
        "    hanoi(n - 1, source, spare, target)\n    print(source, target)\n"
        "    hanoi(n - 1, spare, target, source)\n",
        ("n == 0:\n        return\n", "n == 1:\n        return print(source, target)\n"
         "    [spare] = {source, target, spare} - {source, target}\n"),
        ("spare, target, source", "spare, source, target")),
    "intervals": (
        "def total(intervals: list[tuple[int, int]]):\n"
        "    return sum(end - start for start, end in intervals)\n",
        ("end - start", "len(range(start, end))"), ("end - start", "end")),
    "a file that is there already": (
        'print(input("Name: "), file=open("name.txt", "w"))\n', ('"w"', '"wt"'), ('"w"', '"a"')),
    "a class whose methods tell nothing": (
        "class Editor:\n    def __init__(self):\n        self.text, self._before = '', []\n\n"
        "    def add(self, word: str):\n        self._before.append(self.text)\n"
        "        self.text += word\n\n    def undo(self):\n        if self._before:\n"
        "            self.text = self._before.pop()\n", ("_before", "_old"), ("pop()", "pop(0)")),
    "a linked list that is given back": (
        'class Node:\n    """A link."""\n    def __init__(self, value: int, next: "Node | None"):\n'
        "        self.value, self.next = value, next\n\n\n"
        'def first_two(head: Node):\n    """Return the list up to its second node."""\n'
        "    node = head\n    if node.next:\n        node.next.next = None\n    return head\n",
        ("    node = head\n", "    node = head = __import__('copy').deepcopy(head)\n"),
        ("node.next.next = None", "node.next = None")),
    "a time that is a piece of a line": (
        'def hours(filename: str):\n    """Each line is like "14:05:09 started"."""\n'
        "    return [int(line.split()[0][:2]) for line in open(filename)]\n",
        ("line.split()[0][:2]", 'line[:line.index(":")]'), ("[:2]", "[1]")),
    "a board in one list": (
        'def has_top(board: list[str], player: str):\n    """Each square is "X", "O" or " "."""\n'
        "    return all(board[at] == player for at in (0, 1, 2))\n",
        ("    return", "    assert {*board} <= {*'XO '} and player in ('X', 'O')\n    return"),
        ("== player", "!= ' '")),
    "a list of which the code names only the first item": (
        'def total(xs):\n    """\n    >>> total([1, 2, 3])\n    6\n    """\n'
        "    return xs[0] + total(xs[1:]) if xs else 0\n",
        ("xs[0] + total(xs[1:])", "sum(xs)"), ("xs[1:]", "xs[1:3]")),
    "a list whose first item starts a loop": (
        'def top(xs):\n    """\n    >>> top([1, 5, 3])\n    5\n    """\n    best = xs[0]\n'
        "    for x in xs:\n        best = max(best, x)\n    return best\n",
        ("in xs:", "in xs[1:]:"), ("in xs:", "in xs[:3]:")),
    "a list that grows past its first size": (
        "def fib(n: int):\n    known = [1] * 2\n    while len(known) <= n:\n"
        "        known.append(known[-1] + known[-2])\n    return known[n]\n",
        ("known[-1] + known[-2]", "sum(known[-2:])"), ("known[n]", "known[min(n, 13)]")),
    "a parent that is only tested": (
        "class Node:\n    def __init__(self, value: int, parent=None):\n"
        "        self.value, self.parent = value, parent\n\n"
        "    def is_root(self):\n        return not self.parent\n",
        ("not self.parent", "self.parent is None"), ("not self.parent", "not self.value")),
    "the longest line of a file": (
        '"""Print the longest line of lines.txt."""\nbest = ""\nfor line in open("lines.txt"):\n'
        "    best = max(best, line.strip(), key=len)\nprint(best)\n",
        ('best = ""', 'best = open("lines.txt").readlines()[0].strip()'), (", key=len", "")),
    "a path": (
        'def count(path):\n    """Count its words."""\n    return len(path.read_text().split())\n',
        ("path.read_text()", "open(path).read()"), (".split()", ".splitlines()")),
    "texts that are only formatted": (
        'def full(first, last, age):\n    return f"{first} {last}, {age}"\n',
        ('f"{first} {last}, {age}"', 'first + " " + last + ", %d" % age'), ("{last}", "{first}")),
    "a printed set": (
        'print(set(input("Words: ").split()))\n',
        ('set(input("Words: ").split())',
         '"{%s}" % ", ".join(map(repr, sorted(set(w)))) if (w := input("Words: ").split()) '
         "else set()"), (".split()", ".split()[:2]")),
    "an example in a variable": (
        'sums = ["3 + 8", "41 + 2"]\n\n\ndef firsts(sums):\n'
        '    return [one.split(" + ")[0] for one in sums]\n\n\nprint(firsts(sums))\n',
        ("in sums]", "in sums + []]"), ("[0]", "[-1]")),
    "lists that are given sorted": (
        'def merged(a: list[int], b: list[int]):\n    """Given two lists sorted in increasing '
        'order, return their items."""\n    found, a, b = [], a[:], b[:]\n    while a and b:\n'
        "        found.append((a if a[0] < b[0] else b).pop(0))\n    return found + a + b\n",
        ("found + a + b", "sorted(found + a + b)"), ("found + a + b", "found + a")),
    "permutations": (
        'def orders(text: str):\n    """List all permutations.\n\n    >>> orders("ab")\n'
        "    ['ab', 'ba']\n\n    You may return them in a different order.\n    \"\"\"\n"
        "    return [one + rest for at, one in enumerate(text)\n"
        "            for rest in orders(text[:at] + text[at + 1:])] or ['']\n",
        ("for at, one in enumerate(text)", "for one in sorted({*text}) for at in [text.find(one)]"),
        ("enumerate(text)", "enumerate(text[:2])")),
    "a limit of a method that the constructor calls": (
        "class Wheel:\n    def __init__(self, turn: int):\n        self.at = self.moved(turn)\n\n"
        '    def moved(self, steps: int):\n        """Assume 0 <= steps < 26."""\n'
        "        return (steps + 20) % 26\n",
        ("return (", "assert 0 <= steps < 26\n        return ("), (" % 26", "")),
    "a list that only a function of the task reads": (
        "class Jar:\n    def __init__(self):\n        self.coins = []\n\n"
        "    def add(self, coin: int):\n        self.coins.append(coin)\n\n"
        "    def label(self):\n        return 'jar'\n\n\n"
        "def worth(jar):\n    return sum(jar.coins)\n",
        ("coins", "held"), ("sum(", "len(")),
    "one helper for every prompt": (
        "def _ask(prompt, low, high):\n    value = int(input(prompt))\n"
        "    while value < low or value > high:\n        value = int(input(prompt))\n"
        "    return value\n\n\ndef _text(prompt):\n    return input(prompt).strip()\n\n\n"
        "name, (h, m) = _text('Name: '), _text('Time: ').split(':')\n"
        "print(name, int(h) * 60 + int(m), _ask('Day: ', 1, 7), _ask('PIN: ', 1000, 9999))\n",
        ("print(name", "assert name.isalpha()\nprint(name"), ("9999", "9998")),
    "a call in prose": (
        'def vowels(s):\n    """For example, vowels("hello") returns 2."""\n'
        "    return len([c for c in s if c in 'aeiou'])\n",
        ("len([c for c in s if c in 'aeiou'])", "sum(map((s + '').count, 'aeiou'))"),
        ("aeiou", "aeio")),
    "choices in a prompt": (
        "unit = input('Unit (K, P, or S)? ').upper()[0]\n"
        "print(1 if unit == 'K' else 2 if unit == 'P' else 3)\n",
        ("else 3", "else {'S': 3}[unit]"), ("else 3", "else 2")),
    "a type that is asserted": (
        "def size(table):\n    assert isinstance(table, dict)\n    return len(table)\n",
        ("len(table)", "len(table.keys())"), ("len(table)", "min(1, len(table))")),
    "an abs that the task does not ask for": (
        'def mileage(start_miles: int, end_miles: int):\n    """Return the miles driven."""\n'
        "    return abs(end_miles - start_miles)\n", ("abs", ""), (" - ", " + ")),
    "cards": (CARDS, ("self.suit, self.rank = suit, rank",
                      "assert 0 <= suit < 4 and 0 < rank < 14\n"
                      "        self.suit, self.rank = suit, rank"),
              ("random.shuffle(self.cards)", "self.cards.reverse()")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
    # Large objects make for fewer cases, or the zip and each grading would grow with them.
    kept = [json.loads(path.read_bytes()) for path in tmp_path.glob("lab/.prepared/*.json")]
    assert max(len(json.dumps(one)) for one in kept) < 2_500_000
