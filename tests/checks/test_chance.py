"""Code that uses chance owes what other code owes, also where no answer comes twice."""

import pytest
from support import grade, replaced, task, tell_apart, write

SOLUTION = '''\
import random

import numpy


class Card:
    def __init__(self, rank):
        self.rank = rank


def word():
    print("Word:", "".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=7)))


def ticket():
    return {"code": "".join(random.choices("ABCDEFGH", k=6)), "seat": 1}


def grid():
    return [[random.randint(1, 99) for _ in range(6)] for _ in range(2)]


def lottery():
    return set(random.sample(range(1, 50), 6))


def noise():
    return numpy.random.randint(0, 100, (2, 3))


def hand():
    return [Card(random.randint(1, 13)) for _ in range(2)]
'''
# By function: a right edit, a wrong one, and what the student is told of that.
EDITS = {
    "word": (("abc", "cba"), ("k=7", "k=8"), "One of them printed 'Word: "),
    "ticket": (("ABC", "CBA"), ("k=6", "k=5"), "number of characters in value 2"),
    "grid": (("randint(1, 99)", "randrange(99) + 1"), ("(1, 99)", "(0, 99)"), "smallest number"),
    "lottery": (("set(random", "set(random.Random()"), ("1, 50", "1, 49"), "largest number"),
    "noise": (("randint(0, 100, ", "choice(100, "), ("0, 100", "0, 50"), "One of them returned"),
    "hand": (("self.rank = rank", "self.rank, self.is_up = rank, False"), ("13", "12"), "(13)"),
}
CHECKS = ("from gradescope_utils.autograder_utils.decorators import weight\n"
          "from autograder import api\n" + "".join(
              f"@weight(1)\ndef test_{name}(student):\n"
              f"    api.check_function(student, 'm.{name}', [()])\n" for name in EDITS))


def edited(which):
    text = SOLUTION
    for edits in EDITS.values():
        text = replaced(text, *edits[which])
    return {"m.py": text}


def test_their_parts_must_come_as_often(tmp_path):
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n', "checks.py": CHECKS,
        "solution/m.py": SOLUTION, "starter/m.py": ""})
    graded = grade(write(tmp_path / "right", edited(0)), lab)
    assert [graded[name] for name in graded.lost] == []
    graded = grade(write(tmp_path / "wrong", edited(1)), lab)
    assert graded.lost == set(EDITS) and not graded.faults
    for name, (_, _, said) in EDITS.items():
        assert said in graded[name]


GUESS = '''"""Guess a number. The prompts are up to you."""
import random
secret = random.randint(1, 10)
while (guess := int(input("Guess: "))) != secret:
    print("High" if guess > secret else "Low")
'''
SAVE = '''import json, random
with open("score.json", "w") as file:
    json.dump({"score": random.randint(1, 3)}, file, indent=2)
'''


def drawing(*parts):
    solution, right, wrong = task(*parts)
    return "import random\n" + solution, right, wrong


TASKS = {
    "one word": ("import random\nprint(''.join(random.choices('abcdefgh', k=7)))\n",
                 ("abc", "cba"), ("print(", "str(")),
    "free prompts": (GUESS, ("Guess: ", "Your number?"), ('"High"', '"Too high"')),
    "printed prompts": (GUESS, ('"Guess: "', 'print("Guess") or ""'), ("guess >", "guess <")),
    "lines": ("import random\nfor _ in range(3):\n    print(random.randint(1, 99))\n",
              ("99))", "99), '')"), ("99))", "99), end=' ')")),
    "the layout of JSON": (SAVE, (", indent=2", ""), ("(1, 3)", "(0, 3)")),
    "a free order": drawing("lottery()", "Return six different numbers, in any order.",
                            "sorted(random.sample(range(50), 6))", "random.sample(range(50), 6)",
                            "tuple(random.sample(range(50), 6))"),
    "an argument that stays": drawing(
        "mixed(xs: list[int])", "Return them mixed.", "random.sample(xs, len(xs))",
        "sorted(xs, key=lambda _: random.random())", "random.shuffle(xs) or xs"),
    "a card that is dealt": drawing(
        "deal(deck: list[int])", "Remove a random card, and return it.",
        "deck.pop(random.randrange(len(deck)))", "deck.pop(random.randint(1, len(deck)) - 1)",
        "[random.choice(deck), deck.pop(random.randrange(len(deck)))][0]"),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
