"""Code that uses chance owes what other code owes, also where no answer comes twice."""

import shutil
import subprocess
import sys

import pytest
from support import autograder, grade, replaced, task, tell_apart, write

from autograder.cases.players import answer_to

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
    "word": (("abc", "cba"), ("k=7", "k=8"), "One of your runs:"),
    "ticket": (("ABC", "CBA"), ("k=6", "k=5"), "number of characters in value 2"),
    "grid": (("randint(1, 99)", "randrange(99) + 1"), ("(1, 99)", "(0, 99)"), "smallest number"),
    "lottery": (("set(random", "set(random.Random()"), ("1, 50", "1, 49"), "largest number"),
    "noise": (("randint(0, 100, ", "choice(100, "), ("0, 100", "0, 50"), "One of them returned"),
    "hand": (("self.rank = rank", "self.rank, self.is_up = rank, False"), ("13", "12"),
             "largest number"),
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
QUIZ = '''import random
for _ in range(3):
    a, b = random.randint(1, 9), random.randint(1, 9)
    if int(input(f"{a} plus {b}? ")) == a + b:
        print("Right")
'''
COLUMNS = '''import random
a, b = random.randint(0, 999), random.randint(0, 999)
print(f"{a:5}\\n+{b:4}")
print("Good" if int(input("Sum: ")) == a + b else f"No, {a + b}")
'''
DUEL = '''import random
for _ in range(6):
    mine, theirs = input("rock, paper or scissors? "), random.choice(["rock", "paper", "scissors"])
    print("I chose", theirs)
    beats = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
    print("Tie" if mine == theirs else "You win" if beats[mine] == theirs else "You lose")
'''
PAUSE = '''import random
roll = random.randint(1, 6)
print("Rolled", roll)
print("Even" if roll % 2 == 0 else "Odd")
name = input()
print("Bye", name)
'''
SEVEN_TRIES = '''import random
secret = random.randint(1, 100)
for tries in range(1, 8):
    if (guess := int(input("Guess: "))) == secret:
        print("Got it in", tries)
        break
    print("Too low" if guess < secret else "Too high")
'''
ROUNDS = '''import random
name = input("Name: ")
while input("Play? ") == "y":
    secret = random.randint(1, 1000)
    while (guess := int(input("Guess: "))) != secret:
        print("Lower" if guess > secret else "Higher")
    print("Good,", name)
print("Bye")
'''
PASS_MARK = '''import random
score = 0
for _ in range(6):
    a, b = random.randint(10, 99), random.randint(10, 99)
    score += input(f"{a} x {b} = ") == str(a * b)
print("Pass" if score >= 4 else "Fail")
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
    "a right answer to a random question": (QUIZ, ("a + b:", "b + a:"), ("a + b:", "a * b:")),
    "a sum that no fixed typing answers": (
        COLUMNS, ("random.randint(0, 999),", "int(random.random() * 1000),"), ("Good", "good")),
    "a number that follows from two": (COLUMNS, ("a, b =", "b, a ="), ("{a + b}", "{a + b + 1}")),
    "a verdict that fits the draw": (
        DUEL, ('(["rock", "paper"', '(["paper", "rock"'),
        ("beats[mine] == theirs", "beats[theirs] == mine")),
    "the moment of reading": (
        PAUSE, ('print("Even" if roll % 2 == 0 else "Odd")\nname = input()',
                'name = input()\nprint("Even" if roll % 2 == 0 else "Odd")'), ("== 0", "== 1")),
    "an answer that fits the output": drawing(
        "roll()", "Print two dice, and return their sum.",
        "print(a := random.randint(1, 6), b := random.randint(1, 6)) or a + b",
        "print(a := random.randint(1, 6), b := 7 - random.randint(1, 6)) or a + b",
        "print(a := random.randint(1, 6), b := random.randint(1, 6)) or 14 - a - b"),
    "a win that fixed guesses seldom reach": (
        SEVEN_TRIES, ("random.randint(1, 100)", "100 - random.randrange(100)"),
        ('in", tries', 'in", tries - 1')),
    "a game among other questions": (
        ROUNDS, ("random.randint(1, 1000)", "1000 - random.randrange(1000)"), ("Good,", "Good")),
    "a pass mark": (PASS_MARK, (">= 4", "> 3"), (">= 4", "> 4")),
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


def test_the_handout_does_not_pass_off_a_run_with_chance_as_checked(tmp_path):
    write(tmp_path, {"m.py": COLUMNS})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    autograder("build", "--assignment", tmp_path / "lab", "--output", tmp_path / "out")
    shutil.unpack_archive(tmp_path / "out" / "handout.zip", tmp_path / "home")
    [check] = (tmp_path / "home").rglob("check.py")
    write(check.parent, {"m.py": COLUMNS.replace("Good", "Bad")})
    run = subprocess.run([sys.executable, check], capture_output=True, text=True, cwd=check.parent)
    assert run.returncode == 0 and "only tried for errors" in " ".join(run.stdout.split())


def test_free_words_are_refused_where_they_could_not_be_told_from_a_draw(tmp_path):
    solution = "import random\nprint(random.choice(['No', 'Yes']))\n"
    checks = CHECKS.partition("@")[0] + (
        "@weight(1)\ndef test_it(student):\n"
        "    api.check_script(student, 'm.py', any_words='No')\n")
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n', "checks.py": checks,
        "solution/m.py": solution, "starter/m.py": ""})
    run = autograder("verify", "--assignment", lab)
    assert run.returncode and "`any_words` cannot be used" in run.stdout + run.stderr


@pytest.mark.parametrize("printed, answer", [
    ("Question 2: what is 7 x 8? ", "56"), ("12-5=", "7"), ("3 - -4 = ", "7"), ("-3 + 1", "-2"),
    ("The product of 6 and 7: ", "42"), ("9 / 2 = ", "4.5"), ("9 // 2 = ", "4"), ("9 / 0", None),
    ("4 plus 5 (try 1)? ", "9"), ("  4\n+ 5\nTry 1 of 3: ", "9"), ("Pick from 1 to 9", None)])
def test_the_sum_that_a_quiz_shows_is_worked_out(printed, answer):
    assert answer_to(printed) == (answer and answer + "\n")
