"""A class's faults that show only once an object holds much, or is asked for what it holds."""

import pytest
from support import tell_apart

CACHE = '''class Cache:
    """Keeps the most recently used entries."""

    def __init__(self, capacity: int):
        self._capacity, self._data = capacity, {}

    def get(self, key: str):
        """Return the value or None. A hit counts as a use."""
        if key not in self._data:
            return None
        self._data[key] = self._data.pop(key)
        return self._data[key]

    def put(self, key: str, value: int) -> None:
        """Store a value, and evict the least recently used entry if there are too many."""
        self._data.pop(key, None)
        self._data[key] = value
        if len(self._data) > self._capacity:
            del self._data[next(iter(self._data))]
'''
ROADS = '''import heapq


class Roads:
    def __init__(self):
        self._roads = {}

    def add_road(self, a: str, b: str, length: int) -> None:
        self._roads.setdefault(a, {})[b] = length
        self._roads.setdefault(b, {})[a] = length

    def shortest(self, start: str, end: str):
        """Return the length of the shortest route, or None."""
        heap, done = [(0, start)], set()
        while heap:
            far, city = heapq.heappop(heap)
            if city == end:
                return far
            if city not in done:
                done.add(city)
                for other, length in self._roads.get(city, {}).items():
                    heapq.heappush(heap, (far + length, other))
        return None
'''
DIARY = '''from datetime import datetime


class Diary:
    def __init__(self):
        self._days = {}

    def write(self, day: str, text: str) -> None:
        self._days.setdefault(datetime.strptime(day, "%Y-%m-%d"), []).append(text)

    def erase(self, day: str) -> int:
        return len(self._days.pop(datetime.strptime(day, "%Y-%m-%d"), []))
'''
SONGS = '''class Songs:
    def __init__(self):
        self._songs = []

    def add(self, title: str, seconds: int) -> None:
        self._songs.append((title, seconds))

    def move(self, old: int, new: int) -> None:
        self._songs.insert(new, self._songs.pop(old))

    def titles(self) -> list[str]:
        return [title for title, _ in self._songs]
'''
BOARD = '''class Game:
    """Five in a row wins."""

    def __init__(self, size: int):
        self._board, self._turn = [[" "] * size for _ in range(size)], "X"

    def move(self, row: int, col: int) -> None:
        if self._board[row][col] == " ":
            self._board[row][col], self._turn = self._turn, "XO".replace(self._turn, "")

    def has_won(self) -> bool:
        """Say whether X has."""
        own = {(r, c) for r, row in enumerate(self._board) for c, it in enumerate(row) if it == "X"}
        return any(all((r + i * down, c + i * across) in own for i in range(5))
                   for r, c in own for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)))
'''
USERS = '''class Users:
    def __init__(self):
        self._users = {}

    def register(self, name: str, password: str) -> None:
        self._users[name] = password

    def login(self, name: str, password: str) -> bool:
        return self._users.get(name) == password

    def change(self, name: str, old: str, new: str) -> None:
        if self.login(name, old):
            self._users[name] = new
'''
TRIE = '''class Trie:
    def __init__(self):
        self._root = {}

    def insert(self, word: str) -> None:
        node = self._root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = True

    def search(self, word: str) -> bool:
        node = self._root
        for letter in word:
            if letter not in node:
                return False
            node = node[letter]
        return "$" in node
'''
POLYNOMIAL = '''class Polynomial:
    def __init__(self, coefficients: list[int]):
        self._terms = list(coefficients)

    def __call__(self, x: int) -> int:
        return sum(c * x ** i for i, c in enumerate(self._terms))

    def __mul__(self, other):
        out = [0] * (len(self._terms) + len(other._terms))
        for i, a in enumerate(self._terms):
            for j, b in enumerate(other._terms):
                out[i + j] += a * b
        return Polynomial(out)
'''
LIMITER = '''class Limiter:
    def __init__(self, window: int):
        self._window, self._times = window, []

    def count(self, timestamp: int) -> int:
        self._times.append(timestamp)
        self._times = [one for one in self._times if one > timestamp - self._window]
        return len(self._times)
'''
BILL = '''class Bill:
    """A bill. Tips are from 1 to 5."""

    def __init__(self, members: list[str], sex: str, people: int):
        self._sex, self._people, self._total = sex, people, len(members)

    def add(self, tip: int) -> None:
        self._total += tip

    def share(self) -> float:
        return self._total / self._people

    def title(self) -> str:
        return f"Mr ({self._sex})" if self._sex == "male" else "Ms"
'''
LOT = '''class Lot:
    """Plates look like "AB-123"."""

    def __init__(self):
        self._cars = {}

    def enter(self, plate: str, hour: int) -> None:
        self._cars[plate] = hour

    def leave(self, plate: str, hour: int) -> int:
        """Return the fee."""
        return 3 * (hour - self._cars.pop(plate))
'''
CINEMA = '''class Cinema:
    def __init__(self):
        self._films = set()

    def add(self, film):
        self._films.add(film)

    def shows(self, film):
        """
        >>> cinema.add("Batman")
        >>> cinema.shows("batman")
        False
        """
        return film in self._films
'''
TREE = '''class _Node:
    def __init__(self, value: object):
        self.value, self.left, self.right = value, None, None


class Tree:
    def __init__(self, start: [int]):
        self._root = None
        for value in start:
            self.add(value)

    def add(self, value: object) -> None:
        """Add a value."""
        self._root = self.rec_add(self._root, value)

    def rec_add(self, node, value):
        """Return the node with the value below it."""
        if node is None:
            return _Node(value)
        if value < node.value:
            node.left = self.rec_add(node.left, value)
        else:
            node.right = self.rec_add(node.right, value)
        return node

    def by_level(self) -> []:
        """Return the values, level by level."""
        queue = [self._root]
        for at, node in enumerate(queue):
            if node:
                queue += [node.left, node.right]
                queue[at] = node.value
        return [one for one in queue if one is not None]
'''
SEATS = '''class Seats:
    def __init__(self, count: int):
        self._taken = [False] * count

    def take(self, seat: int) -> bool:
        was, self._taken[seat - 1] = self._taken[seat - 1], True
        return was
'''
CART = '''class Cart:
    def __init__(self):
        self._lines = {}

    def add(self, name: str, price: int, count: int) -> None:
        self._lines[name] = price, self._lines.get(name, (0, 0))[1] + count

    def total(self) -> int:
        return sum(price * count for price, count in self._lines.values())
'''
TABLE = '''class Table:
    def __init__(self, capacity: int, function):
        self._buckets, self._hash = [[] for _ in range(capacity)], function

    def put(self, key: str) -> None:
        self._buckets[self._hash(key) % len(self._buckets)].append(key)

    def empty_buckets(self) -> int:
        return self._buckets.count([])
'''
SCORES = '''class Scores:
    def __init__(self):
        self._scores = []

    def add(self, score: int) -> None:
        self._scores = sorted([*self._scores, score])

    def save(self, path: str) -> None:
        with open(path, "w") as file:
            file.writelines(f"{one}\\n" for one in self._scores)

    def load(self, path: str) -> None:
        """Read a file that was written by save."""
        self._scores = [int(line) for line in open(path)]

    def count(self) -> int:
        return len(self._scores)
'''
CHAIN = '''class _Node:
    def __init__(self, value, rest):
        self.value, self.next = value, rest


class Chain:
    def __init__(self, start: list):
        self._head = _Node(None, None)
        for value in start:
            self._head = _Node(value, self._head)

    def size(self):
        node, count = self._head, 0
        while node.value is not None:
            node, count = node.next, count + 1
        return count
'''
TASKS = {
    "a sentinel's None is no item": (
        CHAIN, ("node.value is not None", "node.next"), ("count + 1", "1")),
    "what is loaded was saved": (
        SCORES, ("[int(line) for line in open(path)]", "sorted(map(int, open(path)))"),
        ("= [int(line)", "+= [int(line)")),
    "a hash function is passed and kept": (TABLE, (".append(key)", ".insert(0, key)"),
                                           ("self._hash(key)", "len(key)")),
    "a product has one price": (CART, ("= price,", "= self._lines.get(name, [price])[0],"),
                                ("self._lines.get(name, (0, 0))[1] + ", "")),
    "students need no recursive helper": (TREE, ("rec_add", "_below"),
                                          ("value < node", "value <= node")),
    "seats count from 1 to the last": (
        SEATS, ("        was,", "        assert seat > 0\n        was,"),
        ("        was,", "        seat = min(seat, len(self._taken) - 1)\n        was,")),
    "a use keeps an entry": (CACHE, ("next(iter(self._data))", "[*self._data][0]"),
                             ("self._data[key] = self._data.pop(key)", "pass")),
    "a detour is shorter, and no road comes twice": (
        ROADS, ("        self._roads.setdefault(a", "        assert a != b and b not in "
                "self._roads.get(a, {})\n        self._roads.setdefault(a"),
        ("        while heap:", "        if end in self._roads.get(start, {}):\n"
         "            return self._roads[start][end]\n        while heap:")),
    "a date comes again": (DIARY, (".append(text)", ".insert(0, text)"), ("s.pop(", "s.get(")),
    "places lie inside the list": (
        SONGS, ("self._songs.insert(", "assert 0 <= new < len(self._songs); self._songs.insert("),
        ("self._songs.insert(new, self._songs.pop(old))",
         "self._songs[old], self._songs[new] = self._songs[new], self._songs[old]")),
    "a board of any size gets lines": (BOARD, ("(1, -1)", "(-1, 1)"), (", (1, -1))", ")")),
    "a stored password is given again": (USERS, (".get(name)", ".get(name, 0)"),
                                         ("self._users[name] = new", "pass")),
    "a password's case counts": (USERS, (".get(name)", ".get(name, 0)"), (
        "get(name) == password", "get(name, '').lower() == password.lower()")),
    "a word begins another, and holds no end sign": (
        TRIE, ('"$"', "None"), ('"$" in node', '[*node] == ["$"]')),
    "an answer is called": (POLYNOMIAL, ("a * b", "b * a"), ("j] += a", "j] = a")),
    "time does not go back": (
        LIMITER, ("        self._times.append", "        assert timestamp >= max([0, *self._times])"
                  "\n        self._times.append"), ("one > time", "one >= time")),
    "an object is made of sensible values": (
        BILL, ("        self._sex, self._p", "        assert people and sex in ('male', 'female') "
               "and len({*members}) == len(members)\n        self._sex, self._p"),
        ("_total / self", "_total // self")),
    "the class's docstring tells of a parameter": (
        BILL, ("+= tip", "+= [1, 2, 3, 4, 5][tip - 1]"), ("+= tip", "+= min(tip, 4)")),
    "a car leaves after it came": (
        LOT, ("3 * (hour", "plate.count('-') * 3 * abs(hour"),
        ("s.pop(plate)", "s.pop(plate) - 1")),
    "an example takes its object for granted": (
        CINEMA, ("film in self._films", "bool({film} & self._films)"),
        ("film in self._films", "film.lower() in map(str.lower, self._films)")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
