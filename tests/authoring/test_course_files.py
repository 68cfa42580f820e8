"""`new` on files as courses write them: types in prose, tasks in comments, and given code."""

import ast
import itertools

import pytest
from support import autograder, grade, write

from autograder.search.uses.documented_types import documented_type

WORDS = [*map("".join, itertools.product("abcdefghijklmnopqrst", repeat=3))]
GAME = '''\
FILE = "words.txt"


# Helper code
def load(name):
    return open(name).read().split()
# End of helper code


def shout(text):
    """Do not change this function."""
    return _loud(text)


def _loud(text):
    return text.upper()


words = load(FILE)


def is_guessed(secret, tried):
    """Return whether each letter of secret was tried.

    secret: string, the word to find; assumes all letters are lowercase
    tried: list (of letters), the guesses so far;
        assumes that all letters are lowercase
    """
    return all(one in tried for one in secret)


def ending(letter):
    """Return how many words of the list end in letter.

    letter: a lowercase letter
    """
    return sum(map(last_is(letter), words))


def last_is(letter):
    return lambda word: word[-1] == letter


def shifted(n, shift):
    """Return n moved along.

    n: int >= 3
    shift (integer): how far to move.
    0 <= shift < 26
    """
    return (n + shift) % 26


def ending_test(pairs):
    for letter, count in pairs:
        print(ending(letter) == count, is_guessed(letter, [letter]))


if __name__ == "__main__":
    ending_test([("a", ["a"])])
'''


@pytest.mark.parametrize("docstring, annotation", [
    ("x: string, the word", "str"), ("x: list (of letters), the guesses", "list[letter]"),
    ("x: dictionary (string-> int)", "dict[str, int]"), ("x: int >= 0", "int"),
    ("x: list of lowercase strings", "list[str]"), ("x (list): the words", "list"),
    ("Assumes x is a non-empty list of ints.", "list[int]"), ("x -- a float", "float"),
    (":param list[list[int]] x: rows", "list[list[int]]"), ("x : tuple of int", "tuple[int, ...]"),
    ("(dict of {str: list of int}) -> int", "dict[str, list[int]]"), ("x: list of pets", "list"),
    ("x: number of rows", None), ("x: set to True for all", None), ("x: the list", None),
    ("Return whether x is a string.", None), ("max: int", None),
])
def test_a_type_in_prose(docstring, annotation):
    found = documented_type("x", ["x"], docstring, ())
    assert (found and ast.unparse(found)) == annotation


def test_given_code_goes_to_students_and_the_rest_needs_no_edit(tmp_path):
    write(tmp_path, {"game.py": GAME, "words.txt": " ".join(WORDS)})
    lab = tmp_path / "lab"
    run = autograder("new", lab, "--from", tmp_path / "game.py")
    assert "a check for is_guessed, ending, shifted." in run.stdout
    assert "load, shout, _loud: your file marks that as given" in run.stdout
    assert "Left to fill in" not in run.stdout
    starter = (lab / "starter/game.py").read_text()
    assert "last_is" not in starter and "ending_test" not in starter
    for body in ("assert ''.join(tried + [secret, 'a']).islower() and ''.join(tried + ['a'])"
                 ".isalpha()\n    return set(secret) <= set(tried)",
                 "return [word[-1] for word in words].count(shout(letter).lower())",
                 "assert n >= 3 and 0 <= shift < 26\n    return (shift + n) % 26"):
        starter = starter.replace("raise NotImplementedError", body, 1)
    write(tmp_path, {"right/game.py": starter,
                     "wrong/game.py": starter.replace("in words]", "in words[:100]]")})
    assert grade(tmp_path / "right", lab).score == 30
    assert 20 <= grade(tmp_path / "wrong", lab).score < 30  # only the whole list shows that
    assert "lab is sound" in autograder("verify", "--assignment", lab).stdout


def test_a_supplied_file_may_be_read_just_once(tmp_path):
    each = ("def starting(letter: str) -> list[str]:\n"
            "    return [one for one in open('words.txt').read().split() if one[0] == letter]\n")
    once = "WORDS = open('words.txt').read().split()\n" + each.replace(
        "open('words.txt').read().split()", "WORDS")
    for at, (solution, upload) in enumerate([(each, once), (once, each)]):
        folder = write(tmp_path / str(at), {
            "m.py": solution, "words.txt": "\n".join(WORDS[::97]), "upload/m.py": upload})
        autograder("new", folder / "lab", "--from", folder / "m.py")
        assert grade(folder / "upload", folder / "lab").score == 10


COMMENTED = '''\
# Return the numbers with no two alike side by side. You may
# make a new list or modify the list that is passed in.
def squeezed(numbers: list[int]):
    # secret
    return [one for at, one in enumerate(numbers) if numbers[at - 1:at] != [one]]


# Given two sorted lists, return all their items in sorted order.
# You may modify the lists.
def merged(left: list[int], right: list[int]):
    left.extend(right)
    return sorted(left)


# The earlier way was this one:
# return "secret"
def largest(numbers: list[int]):
    return max(numbers)
'''


def test_comments_above_functions_are_their_task_and_leave_is_no_duty(tmp_path):
    upload = ("def squeezed(xs):\n    xs[:] = [x for x, y in zip(xs, [None] + xs) if x != y]\n"
              "    return xs\ndef merged(a, b):\n    return sorted(a + b)\n"
              "def largest(xs):\n    return max(xs)\n")
    write(tmp_path, {"m.py": COMMENTED, "right/m.py": upload, "wrong/m.py": upload.replace(
        "return max(xs)", "xs.sort()\n    return xs[-1]")})
    lab = tmp_path / "lab"
    autograder("new", lab, "--from", tmp_path / "m.py")
    starter = (lab / "starter/m.py").read_text()
    assert '"""Given two sorted lists' in starter and "secret" not in starter
    assert "Do not change a list" in (lab / "starter/README.md").read_text()
    assert grade(tmp_path / "right", lab).score == 30
    assert grade(tmp_path / "wrong", lab).score < 30


def test_a_loop_that_only_a_tie_makes_endless_costs_no_time_limit(tmp_path):
    # To wait out this time limit would take far longer than a test may.
    solution = ("def steps(n):\n    done = 0\n    while int(n * 0.1 * 10) != n:\n"
                "        done += 1\n    return done\n")
    lab = write(tmp_path, {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n[limits]\n'
                           "seconds = 600\ntotal_seconds = 600\n",
        "solution/m.py": solution, "checks.py": (
            "from gradescope_utils.autograder_utils.decorators import weight\n"
            "from autograder import api\n@weight(1)\ndef test_steps(student):\n"
            "    api.check_function(student, 'm.steps', [(1,), (2,)])\n")})
    assert grade(lab / "solution", lab).score == 1


def test_the_cases_are_kept_when_only_the_text_of_the_task_changes(tmp_path):
    write(tmp_path, {"m.py": "def twice(n: int):\n    return 2 * n\n"})
    autograder("new", lab := tmp_path / "lab", "--from", tmp_path / "m.py")
    kept = sorted((lab / ".prepared").glob("*.json"))
    write(lab, {"starter/README.md": "# Double it\n"})
    autograder("cases", "--assignment", lab)
    assert kept == sorted((lab / ".prepared").glob("*.json")) != []
    write(lab, {"solution/m.py": "def twice(n: int):\n    return 3 * n\n"})
    assert "m.twice(1)  " in autograder("cases", "--assignment", lab).stdout
    assert not any(path.exists() for path in kept)
