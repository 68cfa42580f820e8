"""Cases that chance alone does not get to: a long text, a grown fine, a perfect quiz."""

import pytest
from support import autograder, task, tell_apart, write

LIBRARY = '''class Library:
    def __init__(self):
        self._day, self._loans, self._fines = 0, {}, {}

    def lend(self, member: str, title: str) -> bool:
        if title in self._loans or self._fines.get(member, 0) > 5:
            return False
        self._loans[title] = (member, self._day)
        return True

    def next_day(self) -> None:
        self._day += 1
        for member, day in self._loans.values():
            if self._day - day > 21:
                self._fines[member] = self._fines.get(member, 0) + 0.25
'''
CARD = '''class Card:
    def __init__(self):
        self._count = 0

    def buy(self, price: int) -> int:
        self._count += 1
        return price - 1 if self._count > 50 else price
'''
USERS = '''class Accounts:
    """Users by e-mail address."""

    def __init__(self):
        self._users = {}

    def register(self, email: str, password: str) -> bool:
        """Return False if the e-mail has no @, or is taken."""
        if "@" not in email or email in self._users:
            return False
        self._users[email] = password
        return True

    def login(self, email: str, password: str) -> bool:
        """Say whether the password is that user's."""
        return self._users.get(email) == password

    def change(self, email: str, old: str, new: str) -> bool:
        """Change the password if the old one is right."""
        if not self.login(email, old):
            return False
        self._users[email] = new
        return True
'''
EXAM = '''KEY = "ACAADBCACBADCADCBBDA"
right = 0
for at in range(20):
    right += input("Answer: ") == KEY[at]
print("Perfect" if right == 20 else "Pass" if right >= 15 else "Fail")
'''
TAGS = '''import re


def are_closed(html: str) -> bool:
    """
    >>> are_closed("<b><i>hi</i></b>")
    True
    """
    stack = []
    for closing, name in re.findall(r"<(/?)(\\w+)>", html):
        if not closing:
            stack.append(name)
        elif not stack or stack.pop() != name:
            return False
    return not stack
'''
LETTER = '''def fill(template: str, values: dict[str, str]) -> str:
    for name, value in values.items():
        template = template.replace("{" + name + "}", value)
    return template
'''
MASS = '''import re
MASS = {"H": 1, "C": 12, "O": 16, "Na": 23}


def mass(formula: str) -> int:
    """Return the mass of a formula such as C6H12O6."""
    return sum(MASS[e] * int(n or 1) for e, n in re.findall(r"([A-Z][a-z]?)(\\d*)", formula))
'''
BUDGET = '''left = int(input("Budget: ")) - int(input("Spent: "))
print("Money left:", left)
if left < 0:
    print("Too much!")
'''
UNIT = '''def short(n: int) -> str:
    for size, sign in ((10 ** 9, "B"), (10 ** 6, "M"), (1000, "K")):
        if n >= size:
            return f"{n // size}{sign}"
    return str(n)
'''
BEST = '''best, count = -1, 0
while n := int(input("Number: ")):
    if n > best:
        best, count = n, 1
    elif n == best:
        count += 1
print(best, count)
'''
FLAVOUR = '''n = int(input("Flavour: "))
print(["lime", "mango", "plum", "fig"][n], int(input("Scoops: ")))
'''
CENTS = '''amount = eval(input("Amount (11.56): "))
print(round(amount * 100) % 100 // 25)
'''
TASKS = {
    "a tie that the solution counts": (BEST, ("n > best", "best < n"), ("+= 1", "+= best < 0")),
    "a table's first entry": (FLAVOUR, ("[n]", "[n - 4]"), ("lime", "lemon")),
    "cents that eval reads": (CENTS, ("eval", "float"), ("// 25", "// 99")),
    "a fine that has grown": (LIBRARY, ("> 5", ">= 5.25"), ("> 5", ">= 5")),
    "the 51st purchase": (CARD, ("> 50", ">= 51"), ("> 50", "> 51")),
    "an address with no @": (USERS, ('"@" not in email', 'email.count("@") == 0'),
                             ('"@" not in email or ', "")),
    "a perfect exam": (EXAM, (">= 15", "> 14"), ("Perfect", "Pass")),
    "tags that cross": (TAGS, ("not stack\n", "stack == []\n"), (
        "not stack or stack.pop() != name", "name not in stack or stack.remove(name)")),
    "a blank that comes twice": (LETTER, ('"{" + name + "}"', '"{%s}" % name'),
                                 ('"}", value', '"}", value, 1')),
    "each element of a table": (MASS, ("n or 1", "n or '1'"), ("23", "24")),
    "a debt that the solution provides for": (BUDGET, ("< 0", "<= -1"), (", left", ", abs(left)")),
    "200 words": task("minutes(text: str) -> int", "Round up.", "-(-len(text.split()) // 200)",
                      "(len(text.split()) + 199) // 200", "min(1, len(text.split()))"),
    "a letter that is needed twice": task(
        "can_make(word: str, hand: dict[str, int]) -> bool", "Look at the hand.",
        "all(word.count(c) <= hand.get(c, 0) for c in word)",
        "not any(word.count(c) > hand.get(c, 0) for c in word)",
        "all(hand.get(c, 0) for c in word)"),
    "a billion": (UNIT, ("n >= size", "size <= n"), ('(10 ** 9, "B"), ', "")),
    "a large identity": task(
        "is_identity(m: list[list[int]]) -> bool", "The matrix is square.",
        "all(m[i][j] == (i == j) for i in range(len(m)) for j in range(len(m)))",
        "m == [[int(i == j) for i in range(len(m))] for j in range(len(m))]",
        "all(m[i][j] == (i == j) for i in range(len(m))[:2] for j in range(len(m)))"),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


def test_a_text_at_a_large_limit_is_tried_and_its_length_is_told(tmp_path):
    told = tell_apart(tmp_path, *task("fits(text: str) -> bool", "Say whether it fits.",
                                      "len(text) <= 280", "not text[280:]", "len(text) < 280"))
    assert "The long text in that call has 280 characters, in " in told["fits"]


def test_an_empty_verdict_is_not_said_to_lack_a_letter(tmp_path):
    told = tell_apart(tmp_path, *task("mark(n: int) -> str", "Mark it.", "'X' * (n > 9)",
                                      "'X' if n > 9 else ''", "'X' * (n > 19)"))["mark"]
    assert "your answer is ''" in told and "lacks" not in told


def test_verify_names_the_part_of_a_test_that_never_decides_it(tmp_path):
    write(tmp_path, {"m.py": "def fee(days: int) -> int:\n"
                             "    if days > 9 or str(days) == chr(45) * 9:\n        return 5\n"
                             "    elif days <= 9 and days > 4:\n        return 2\n    return 0\n"})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    said = autograder("verify", "--assignment", tmp_path / "lab").stdout
    assert "No check makes `str(days) == chr(45) * 9` true, on line 2 of m.py." in said
    assert "line 4" not in said and "is sound" not in said
