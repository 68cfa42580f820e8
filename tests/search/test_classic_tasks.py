"""Well-known tasks get only the inputs that everybody takes them to mean."""

import pytest
from support import task, tell_apart

INFIX = '''def evaluate(expression: str) -> int:
    """Work out an infix expression, such as "2 + 3 * 4"."""
    numbers, signs = [], []

    def apply():
        right, left = numbers.pop(), numbers.pop()
        numbers.append(left + right if signs.pop() == "+" else left * right)

    for token in expression.split():
        if token.isdigit():
            numbers.append(int(token))
        elif token == ")":
            while signs[-1] != "(":
                apply()
            signs.pop()
        else:
            while token == "+" and signs and signs[-1] == "*":
                apply()
            signs.append(token)
    while signs:
        apply()
    return numbers[0]
'''
TREE = '''\
class Tree:
    def __init__(self, value: int, left: "Tree | None" = None, right: "Tree | None" = None):
        self.value, self.left, self.right = value, left, right


def holds(root: Tree | None, x: int) -> bool:
    """Say whether the binary search tree holds x."""
    if root is None or x == root.value:
        return root is not None
    return holds(root.left if x < root.value else root.right, x)
'''
CELL = '''\
class Cell:
    def __init__(self, data):
        self.data = data
        self.next = None


def last(head):
    while head.next:
        head = head.next
    return head.data
'''
MAZE = '''\
def steps(maze: list[list[int]], start: tuple[int, int]) -> int:
    """Count the squares from start to the right. 0 is open, and 1 is a wall."""
    row, column = start
    return (maze[row][column:] + [1]).index(1)
'''
# The solution, an edit that is right, and one that is wrong.
TASKS = {
    "a search tree": (
        TREE, ("holds(root.left if x < root.value else root.right, x)",
               "holds(root.left, x) or holds(root.right, x)"), ("x < root", "x > root")),
    "links that are set afterwards": (
        CELL, ("while head.next:", "while head.next is not None:"), ("while", "if")),
    "a maze": (MAZE, ("    return", "    assert min(start) >= 0 == maze[row][column] >= "
                                    "max(map(max, maze)) - 1\n    return"), ("column:", ":")),
    "a typed dictionary": (
        "from typing import TypedDict\n\n\nclass Film(TypedDict):\n    title: str\n"
        "    year: int\n\n\ndef age(film: Film) -> int:\n    return 2030 - film['year']\n",
        ("film['year']", "film['year'] * bool(film['title'])"), ("2030", "2031")),
    "a deque": (
        "from collections import deque\n\n\ndef serve(line: deque[str]):\n"
        "    return line.popleft()\n", ("line.popleft()", "line.rotate(-1) or line.pop()"),
        ("popleft", "pop")),
    "a decimal": (
        "from decimal import Decimal\n\n\ndef tip(bill: Decimal):\n"
        "    return bill * Decimal('0.15')\n", ("bill * Decimal('0.15')", "bill * 15 / 100"),
        ("0.15", "0.16")),
    "the missing number": task(
        "missing(nums: list[int])", "nums holds each of 1 to n except one.",
        "sum(range(len(nums) + 2)) - sum(nums)", "min({*range(1, len(nums) + 2)} - {*nums})",
        "len(nums) + 1"),
    "the single number": task(
        "single(nums: list[int])", "Every number appears twice except one.",
        "2 * sum({*nums}) - sum(nums)", "min(nums, key=nums.count)", "nums[-1]"),
    "a majority": task(
        "most(nums: list[int])", "Find the majority. Assume that there is one.",
        "sorted(nums)[len(nums) // 2]", "max(nums, key=nums.count)", "nums[0]"),
    "bits": task("value(bits: list[int])", "Read the bits.",
                 "sum(bit << at for at, bit in enumerate(bits[::-1]))",
                 "int('0' + ''.join(map(str, bits)), 2)", "sum(bits)"),
    "a base": task("value(text: str, base: int)", "Read digits in a base from 2 to 10.",
                   "sum(int(one) * base ** at for at, one in enumerate(text[::-1]))",
                   "int(text, base)", "int(text)"),
    "intervals": task("meet(a: int, b: int, c: int, d: int)", "Do ranges [a, b] and [c, d] meet?",
                      "a <= d and c <= b", "max(a, c) <= min(b, d)", "a <= c <= b"),
    "a quadratic": task("roots(a: int, b: int, c: int)", "Has the quadratic two roots?",
                        "b * b > 4 * a * c", "b * b * a // a > 4 * a * c", "b * b >= 4 * a * c"),
    "a triangle of rows": task(
        "edge(triangle: list[list[int]])", "Sum the right edge.",
        "sum(row[-1] for row in triangle)", "sum(row[at] for at, row in enumerate(triangle))",
        "sum(row[-1] for row in triangle[:2])"),
    "lists that a recursion walks in step": task(
        "dot(xs: list[int], ys: list[int])", "Multiply and add.",
        "xs[0] * ys[0] + dot(xs[1:], ys[1:]) if xs else 0",
        "sum(x * y for x, y in zip(xs, ys, strict=True))", "xs[0] * ys[0] if xs else 0"),
    "counts with no annotation": task(
        "bars(counts)", "Make a bar for each key.", "[key + '*' * counts[key] for key in counts]",
        "[key + '*' * count for key, count in counts.items()]", "[key for key in counts]"),
    "words with no annotation": task(
        "firsts(words)", "Their first letters.", "[word[0] for word in words]",
        "[word[:1].strip() for word in words]", "[word[-1] for word in words]"),
    "an hour beside AM and PM": task(
        "to_24(hour: int, period: str)", "Convert. period is AM or PM.",
        "hour % 12 + 12 * (period == 'PM')",
        "{12: 0}.get(hour, hour) + 12 * (period == 'PM')", "hour + 12 * (period == 'PM')"),
    "capital letters": task(
        "shift(text: str, k: int)", "Move upper case letters on.",
        "''.join(chr((ord(c) - 65 + k) % 26 + 65) for c in text)",
        "''.join(chr((ord(c.upper()) - 65 + k) % 26 + 65) for c in text)", "text"),
    "matches that overlap": task(
        "count(text: str, sub: str)", "Count them.", "text.count(sub)",
        "sum(text.startswith(sub, at) for at in range(len(text)))", "int(sub in text)"),
    "a day in a year": task(
        "is_spring(month: int, day: int)", "Say so.", "(3, 20) <= (month, day) < (6, 21)",
        "320 <= 100 * month + day < 621", "320 <= 100 * month + day <= 621"),
    "an infix expression": (
        INFIX, ("    numbers, signs = [], []", "    return eval(expression)"),
        ('while signs[-1] != "("', 'if signs[-1] != "("')),
    "an infix expression with powers and no spaces": (
        'def depth(expression: str):\n    """Return how deep an infix expression goes."""\n'
        "    now = most = 0\n    for one in expression:\n"
        "        if one == '(': now += 1\n        elif one == ')': now -= 1\n"
        "        elif one not in '+*^' and int(one) > 8: most += 1\n"
        "        most = max(most, now)\n    return most\n",
        ("    now = most", "    compile(expression, '', 'eval')\n    now = most"),
        ("now += 1", "now = 1")),
    "numbers that are added digit by digit": task(
        "add(num1: str, num2: str)", "Return their sum.",
        "sum(int(d) * 10**at for at, d in enumerate(num1[::-1])) + int(num2)",
        "int(num1) + int(num2)", "int(num1[-3:]) + int(num2)"),
    "no duplicates, in no order": task(
        "unique(items: list[int])", "Return a list of the items without duplicates.",
        "list(dict.fromkeys(items))", "list(set(items))", "list(items)"),
    "meetings end after they begin": task(
        "clash(meetings: list[dict])",
        '>>> clash([{"start": "09:00", "end": "10:00"}, {"start": "10:00", "end": "11:30"}])',
        'any(a["end"] > b["start"] for a, b in zip(meetings, meetings[1:]))',
        'all(one["start"] < one["end"] for one in meetings) and any(\n'
        '        a["end"] > b["start"] for a, b in zip(meetings, meetings[1:]))',
        'any(a["end"] >= b["start"] for a, b in zip(meetings, meetings[1:]))'),
    "times that prose shows": task(
        "is_before(start: str, end: str)", 'Compare two times, such as "09:30".', "start < end",
        "int(start.replace(':', '')) < int(end.replace(':', ''))", "start[:2] < end[:2]"),
    "a date in words": task(
        "year(text: str)", 'The text is "MONTH DAY, YEAR".', "int(text.split()[2])",
        "int(text.split(', ')[1])", "int(text.split()[2][2:])"),
    "a placeholder is no example": task(
        "domain(address: str)", 'The address is of the form "<user>@<domain>".',
        "address.split('@')[1]", "address.partition('@')[2]", "address[7:]"),
    "indents are kept": task(
        "numbered(path: str)", "Number the file's lines, and keep them as they are.",
        "[(at, line.rstrip()) for at, line in enumerate(open(path))]",
        "list(enumerate(open(path).read().splitlines()))",
        "[(at, line.strip()) for at, line in enumerate(open(path))]"),
    "each word fits a line": (
        'def wrap(text: str, width: int):\n    lines = []\n    for word in text.split():\n'
        "        if lines and len(lines[-1]) + len(word) < width: lines[-1] += ' ' + word\n"
        "        else: lines.append(word)\n    return lines\n",
        ("append(word)", "append(word[:width])"), ("< width", "<= width")),
    "several items fit a knapsack": (
        "def best(weights: list[int], values: list[int], capacity: int):\n"
        "    best = [0] * (capacity + 1)\n    for weight, value in zip(weights, values):\n"
        "        for room in range(capacity, weight - 1, -1):\n"
        "            best[room] = max(best[room], best[room - weight] + value)\n"
        "    return best[capacity]\n", ("best[capacity]", "max(best)"),
        ("    best = [0]", "    total = 0\n    for value, weight in sorted(zip(values, weights), "
         "key=lambda it: (-it[0], it[1])):\n        if weight <= capacity: capacity -= weight; "
         "total += value\n    return total\n    best = [0]")),
    "a list of edges has long routes": (
        "def costs(n: int, roads: list[tuple[int, int, int]]):\n    best = [999] * n\n"
        "    best[0] = 0\n    for _ in range(n):\n        for u, v, cost in roads:\n"
        "            best[v] = min(best[v], best[u] + cost)\n    return best\n",
        ("best[u] + cost", "cost + best[u]"), ("range(n)", "range(2)")),
    "bookings last some time": task(
        "clash(start: int, end: int, others: list[tuple[int, int]])",
        "Say whether it overlaps one of the (start, end) pairs.",
        "any(start < e and s < end for s, e in others)",
        "any(max(start, s) < min(end, e) for s, e in others)",
        "any(start <= e and s < end for s, e in others)"),
    "both lists are sorted": task(
        "merge(a: list[int], b: list[int])", "Both lists are sorted. Join them in order.",
        "sorted(a + b)", "list(__import__('heapq').merge(a, b))", "a + b"),
    "there are enough scores": (
        '"""There are at least 3."""\nn = int(input())\n'
        "print(sum(sorted(int(input()) for _ in range(n))[2:]))\n",
        ("print(", "assert n > 2\nprint("), ("[2:]", "[1:]")),
    "an input without duplicates frees no order": task(
        "squares(items: list[int])", "Return the squares. The list has no duplicates.",
        "[x * x for x in items]", "[x**2 for x in items]", "sorted(x * x for x in items)"),
    "the first vowel": (
        "def turn(word: str):\n    for at, one in enumerate(word):\n        if one in 'aeiou':\n"
        "            return word[at:] + word[:at]\n    return word\n",
        ("in 'aeiou'", "in [*'aeiou']"), ("enumerate(word)", "[*enumerate(word)][::-1]")),
    "a pair that is always there": (
        "def pair(nums: list[int], total: int):\n    for at, one in enumerate(nums):\n"
        "        if total - one in nums[:at]: return at\n",
        ("return at\n", "return at\n    return -1\n"), ("[:at]", "")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
