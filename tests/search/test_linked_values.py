"""Values that refer to each other: ids, graphs, keys, dates, and pieces that come in turn."""

import pytest
from support import tell_apart

BANK = '''\
class Bank:
    def __init__(self):
        self._money, self._next = {}, 1001

    def open(self, amount: int) -> int:
        number = self._next
        self._next += 1
        self._money[number] = amount
        return number

    def balance(self, number: int) -> int:
        return self._money[number]

    def transfer(self, source: int, target: int, amount: int) -> bool:
        if self._money[source] < amount:
            return False
        self._money[source] -= amount
        self._money[target] += amount
        return True
'''
ROADS = '''\
class Roads:
    def __init__(self):
        self._next = {}

    def add_town(self, town: str):
        self._next[town] = set()

    def add_road(self, a: str, b: str):
        self._next[a].add(b)
        self._next[b].add(a)

    def count(self, town: str) -> int:
        return len(self._next[town])
'''
REACH = '''\
def reaches(graph: dict[int, list[int]], start: int, goal: int) -> bool:
    seen, todo = set(), [start]
    while todo:
        node = todo.pop()
        if node == goal:
            return True
        if node not in seen:
            seen.add(node)
            todo += graph[node]
    return False
'''
# The solution, an edit that is right, and one that is wrong.
TASKS = {
    "an id that a method gave out": (
        BANK, ("        if self", "        assert source != target\n        if self"),
        ("[source] -= amount", "[source] -= 0")),
    "a name is added once, and joined to another": (
        ROADS, ("[town] = set()", ".setdefault(town, set())"), ("self._next[b].add(a)", "pass")),
    "a graph has a key for every node": (
        REACH, ("    seen,", "    assert {start, goal}.union(*graph.values()) <= {*graph}\n"
                             "    seen,"),
        ("graph[node]", "graph[node][:1]")),
    "friends are each other's": (
        "def shared(friends: dict[str, set[str]], a: str, b: str):\n"
        "    return friends[a] & friends[b]\n",
        ("friends[a] & friends[b]", "{one for one in friends if {a, b} <= friends[one]}"),
        ("friends[a] & friends[b]", "set()")),
    "managers": (
        "def above(boss: dict[str, str], name: str):\n    found = []\n    while name in boss:\n"
        "        name = boss[name]\n        found.append(name)\n    return found\n",
        ("    found = []", "    found = []\n    assert all(one != boss[one] for one in boss)"),
        ("return found", "return found[:2]")),
    "a stock and its prices": (
        "def cost(stock: dict[str, int], prices: dict[str, int], item: str):\n"
        "    return prices[item] if stock[item] else 0\n",
        ("prices[item] if stock[item] else 0", "prices[item] * bool(stock[item])"),
        ("prices[item] if", "stock[item] if")),
    "no team plays itself": (
        "def goals(games: list[tuple[str, str, int, int]]):\n"
        '    """Each game is (home, away, home goals, away goals)."""\n    table = {}\n'
        "    for h, a, x, y in games:\n        table[h] = table.get(h, 0) + x\n"
        "        table[a] = table.get(a, 0) + y\n    return table\n",
        ("        table[h]", "        assert h != a and min(x, y) >= 0\n        table[h]"),
        ("table.get(a, 0) + y", "y")),
    "matrices of one shape": (
        "class Matrix:\n    def __init__(self, rows: list[list[int]]):\n"
        "        self.rows = rows\n\n    def __mul__(self, other):\n"
        "        return [[sum(a * b for a, b in zip(row, column))\n"
        "                 for column in zip(*other.rows)] for row in self.rows]\n",
        ("zip(row, column)", "zip(row, column, strict=True)"), ("zip(*other.rows)", "other.rows")),
    "dates a few days apart": (
        "from datetime import date\n\n\ndef fee(due: date, back: date) -> int:\n"
        "    return max(0, (back - due).days - 14)\n",
        ("(back - due).days", "back.toordinal() - due.toordinal()"),
        ("max(0, (back - due).days - 14)", "((back - due).days - 14) * ((back - due).days > 16)")),
    "comments in a file": (
        "def settings(name: str):\n    found = {}\n    for line in open(name):\n"
        "        if line.strip() and not line.startswith('#'):\n"
        "            key, value = line.strip().split('=')\n            found[key] = value\n"
        "    return found\n",
        ("not line.startswith('#')", "line[0] != '#'"), (" and not line.startswith('#')", "")),
    "a name on one line and its number on the next": (
        "def scores(name: str):\n    lines = open(name).read().splitlines()\n"
        "    return dict(zip(lines[::2], map(int, lines[1::2])))\n",
        ("lines[1::2]))", "lines[1::2]), strict=True)"), ("lines[::2]", "lines")),
    "numbers and signs in turn": (
        'def value(text: str) -> int:\n    """Work out a sum like "3 + 4 - 2"."""\n'
        "    parts = text.split()\n    total = int(parts[0])\n"
        "    for i in range(1, len(parts), 2):\n"
        "        total += int(parts[i + 1]) * (1 if parts[i] == '+' else -1)\n    return total\n",
        ("return total", "return eval(text)"), ("len(parts), 2", "min(5, len(parts)), 2")),
    "between two signs": (
        "def inside(text: str) -> str:\n    start = text.find('\"')\n"
        "    return text[start + 1:text.find('\"', start + 1)]\n",
        ("text[start + 1:text.find('\"', start + 1)]", "text.split('\"')[1:3][-2]"),
        (":text.find('\"', start + 1)]", ":-1]")),
    "thousands": (
        "def amount(text):\n    \"\"\"'$1,234.50' gives 1234.5\"\"\"\n"
        "    return float(text.replace('$', '').replace(',', ''))\n",
        ("text.replace('$', '')", "text[1:]"), ("',', '')", "',', '', 1)")),
    "weights that add up to 1": (
        "def mean(scores: list[float], weights: list[float]) -> float:\n"
        '    """The weights add up to 1."""\n'
        "    return sum(a * b for a, b in zip(scores, weights))\n",
        ("weights))\n", "weights)) / sum(weights)\n"), ("a * b", "a / len(scores)")),
    "the last few": (
        "def tail(name: str, n: int):\n    return open(name).read().splitlines()[-n:]\n",
        ("[-n:]", "[::-1][:n][::-1]"), ("[-n:]", "[:n]")),
    "a menu whose list is filled, changed and shown": (
        "tasks = []\nwhile (choice := input('Choice: ')) != '5':\n    if choice == '1':\n"
        "        tasks.append([input('Task: '), False])\n    elif choice == '2':\n"
        "        tasks.pop(int(input('Number: ')) - 1)\n    elif choice == '3':\n"
        "        tasks[int(input('Number: ')) - 1][1] = True\n    elif choice == '4':\n"
        "        print(*tasks)\n",
        ("False]", "not True]"), (" - 1][1]", " - 2][1]")),
    "commands in a match": (
        "stack = []\nwhile True:\n    match input().split():\n        case ['push', x]:\n"
        "            stack.append(int(x))\n        case ['pop']:\n"
        "            print(stack.pop() if stack else 'empty')\n        case ['quit']:\n"
        "            break\n", ("stack.pop()", "stack.pop(-1)"), ("stack.pop()", "stack.pop(0)")),
    "a command with a condition": (
        "room = 0\nwhile True:\n    words = input().split()\n    if words[0] == 'quit':\n"
        "        break\n    if words[0] == 'go' and words[1] in ('up', 'down'):\n"
        "        room += 1 if words[1] == 'up' else -1\nprint(room)\n",
        ("words[0] == 'quit'", "words == ['quit']"), ("else -1", "else 0")),
    "a letter of a secret word": (
        "left = set('python')\nfor _ in range(3):\n    guess = input('Letter: ')\n"
        "    print(guess in 'python')\n",
        ("guess in 'python'", "guess in left and ord(guess) > 0"), ("in 'python'", "in 'ython'")),
    "a part is not more than its whole": (
        "def share(total: int, correct: int):\n    return correct / total\n",
        ("correct / total", "min(1.0, correct / total)"), (" / ", " // ")),
    "letters that the task lists": (
        'def turns(moves: str) -> int:\n    """A move is L, R or F."""\n'
        "    return sum(1 if move == 'L' else -1 if move == 'R' else 10 for move in moves)\n",
        ("else 10", "else {'F': 10}[move]"), ("else 10", "else 0")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
