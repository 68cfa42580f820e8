"""Words and code that only seem to limit the inputs. Code for those inputs alone must not pass."""

import pytest
from support import autograder, grade, tell_apart, write

SEARCH = "__import__('bisect').bisect(xs, x) > __import__('bisect').bisect_left(xs, x)"
WINDOWS = ("[[grid[r][c] + grid[r + 1][c + 1] for c in range(len(grid[0]) - 1)] "
           "for r in range(len(grid) - 1)]")
# The parameters, the docstring, the answer, and an answer that is right only within the limit.
TASKS = [
    ("xs", "Return the mean of a list of numbers. For example, a list of 3 is divided by 3.",
     "sum(xs) / len(xs)", "sum(xs) / 3"),
    ("xs", "Return the upper median of some numbers. For a list of length 5, that is the third.",
     "sorted(xs)[len(xs) // 2]", "sorted(xs)[2]"),
    ("xs", "Move the first number to the end (e.g. a list of length 3 has it third).",
     "xs[1:] + xs[:1]", "xs[1:3] + xs[:1]"),
    ("xs", "Add up a list of numbers. Suppose xs is a list of 6 ones. Then that is 6.",
     "sum(xs)", "sum(xs[at] for at in range(6))"),
    ("grid", "Add up the diagonal of a square grid. For example, a 3x3 grid has three squares.",
     "sum(grid[i][i] for i in range(len(grid)))", "sum(grid[i][i] for i in range(3))"),
    ("word", "Return the middle letter. For instance, in a 5-letter word it is the third.",
     "word[len(word) // 2]", "word[2]"),
    ("s", "Return the middle of the string. For an odd length string that is one character.",
     "s[(len(s) - 1) // 2:len(s) // 2 + 1]", "s[len(s) // 2:len(s) // 2 + 1]"),
    ("n", "Return half of n. An odd number is rounded up.", "(n + 1) // 2", "n // 2 + 1"),
    ("n", "Return how far n is from 0. For a positive number, that is itself.", "abs(n)", "n"),
    ("s", "Reverse a string. A single character is its own reverse.", "s[::-1]", "s"),
    ("n", "Add the numbers up to n. When n is 5, those are the numbers from 1 to 5.",
     "n * (n + 1) // 2", "min(n, 6) * (n + 1) // 2"),
    ("xs", "Count the different numbers. The numbers in xs are not necessarily distinct.",
     "len(set(xs))", "len(xs)"),
    ("n", "Return twice n. Do not assume that n is positive.", "2 * n", "2 * abs(n)"),
    ("xs", "Return the sum. The list does not have to be non-empty.",
     "sum(xs)", "xs[0] + sum(xs[1:])"),
    ("xs, x", "Say whether x is in xs. There is no guarantee that xs is sorted.",
     "x in xs", SEARCH),
    ("xs, x", "Say whether x is in xs. Do not use binary search.", "x in xs", SEARCH),
    ("xs", "Turn xs into a sorted list.", "sorted(xs)", "list(xs)"),
    ("xs", "Return the median of some numbers. That is the middle of the sorted list.",
     "sorted(xs)[len(xs) // 2]", "xs[len(xs) // 2]"),
    ("xs", "Pad a list of numbers with zeros, so that it is a list of length 8.",
     "(xs + [0] * 8)[:8]", "xs[:]"),
    ("n", "Add up the digits again and again, to get a digit from 0 to 9.",
     "1 + (n - 1) % 9 if n else 0", "n"),
    ("n", "Return True for a prime. A prime is an integer greater than 1 with no other divisors.",
     "[d for d in range(1, n + 1) if n % d == 0] == [1, n]", "all(n % d for d in range(2, n))"),
    ("code", "Say whether code is valid. A valid code is a string of exactly 5 digits.",
     "len(code) == 5 and code.isdigit()", "code.isdigit()"),
    ("grid", "Add up a grid of numbers, which is at most 10 by 10.",
     "sum(map(sum, grid))", "sum(grid[r][c] for r in range(10) for c in range(10))"),
    ("grid", "Add the diagonal of every 2x2 window of the grid.",
     WINDOWS, "[[grid[0][0] + grid[1][1]]]"),
    ("s", "Drop the first letter. The string will be at least length 1.", "s[1:]", "''"),
    ("xs", "Add up a list of numbers. xs has a maximum length of 5.",
     "sum(xs)", "sum(xs[at] for at in range(5))"),
    ("xs", "Given a list of 3 numbers, return the sum. Return 0 if it has more.",
     "sum(xs) if len(xs) == 3 else 0", "sum(xs)"),
    ("xs", "Drop repeats. The new list has distinct numbers.", "list(dict.fromkeys(xs))", "xs[:]"),
    ("x", "Given a positive number, return its half. Return -1 for a negative one.",
     "-1 if x < 0 else x / 2", "x / 2"),
    # The code reads fixed places, but the list is no record.
    ("nums", "Add the first and the last.", "nums[0] + nums[-1]", "nums[0] + nums[1 % len(nums)]"),
    ("nums", "Add the first two numbers in a list.", "nums[0] + nums[1]", "sum(nums)"),
    ("items", "Return the second item of a list.", "items[1]", "items[-1]"),
    ("scores", "Add the three best scores.",
     "(s := sorted(scores, reverse=True))[0] + s[1] + s[2]", "sum(scores)"),
    ("terms", "Return the step of a sequence.", "terms[1] - terms[0]", "terms[-1] - terms[0]"),
    ("grid", "Return the first column.", "[row[0] for row in grid]", "[row[-1] for row in grid]"),
    ("grid", "Add the corners of a grid that is at least 2x2.",
     "grid[0][0] + grid[0][-1] + grid[-1][0] + grid[-1][-1]", "sum(map(sum, grid))"),
    ("matrix", "Return the transpose.",
     "[[row[c] for row in matrix] for c in range(len(matrix[0]))]",
     "[[row[c] for row in matrix] for c in range(len(matrix))]"),
    ("sentence", "Swap the first two words, and drop the rest.",
     "(w := sentence.split())[1] + ' ' + w[0]", "' '.join(sentence.split()[::-1])"),
]
# These are limits, so the last answer is right.
LIMITS = [
    ("num", "Given a non-negative number, return its last digit.",
     "num % 10 if num >= 0 else 0", "num % 10"),
    ("nums", "Given an int list of length 3, return the sum.",
     "nums[0] + nums[1] + nums[2] if len(nums) == 3 else 0", "sum(nums)"),
    ("s", "Return the last 2 letters of a string twice. The string length will be at least 2.",
     "s[-2:] * 2 if len(s) > 1 else ''", "s[-2:] * 2"),
    ("n", "For a positive integer n, return its digits.", "len(str(n))", "len(str(n // n * n))"),
    ("hand", "Add up a hand. A hand is a list of 5 numbers.",
     "sum(hand)", "sum(hand[at] for at in range(5))"),
    ("xs", "Return the largest number. A list of 3 numbers is always passed.",
     "max(xs)", "max(xs[0], xs[1], xs[2])"),
    ("xs, ys", "Merge two sorted lists of numbers. Leave both as they are.",
     "sorted(xs + ys)", "list(__import__('heapq').merge(xs, ys))"),
    ("coords", "Return a point's squared distance from the origin.",
     "coords[0] ** 2 + coords[1] ** 2", "sum(one * one for one in coords)"),
    ("grid", "Add the corners of a grid that is at least 2x2.",
     "grid[0][0] + grid[0][-1] + grid[-1][0] + grid[-1][-1]",
     "sum(grid[r][c] for r in {0, len(grid) - 1} for c in {0, len(grid[0]) - 1})"),
]


def function(parameters, docstring, answer):
    return f'def f({parameters}):\n    """{docstring}"""\n    return {answer}\n'


@pytest.mark.parametrize("task, is_limit", [
    pytest.param(task, task in LIMITS, id=task[1]) for task in TASKS + LIMITS])
def test_code_for_some_inputs_passes_only_if_the_task_has_no_others(tmp_path, task, is_limit):
    parameters, docstring, answer, narrow = task
    write(tmp_path, {"m.py": function(parameters, docstring, answer),
                     "narrow/m.py": function(parameters, docstring, narrow)})
    run = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout + run.stderr
    graded = grade(tmp_path / "narrow", tmp_path / "lab")
    assert bool(graded.lost) != is_limit and not graded.faults


@pytest.mark.parametrize("book", [
    'TITLE = "title"\nBook = TypedDict("Book", {TITLE: str, "year": int, "tags": list[str]})',
    "class Item(TypedDict):\n    title: str\n    tags: list[str]\nclass Book(Item):\n    year: int",
], ids=["a call", "a subclass"])
def test_a_typed_dict_has_all_its_keys(tmp_path, book):
    tell_apart(tmp_path, f"from typing import TypedDict\n{book}\n" + function(
        "books: list[Book], year: int", "Return the titles of the later books.",
        '[one["title"] for one in books if one["year"] > year]',
    ), ("> year", '> year + 0 * len(one["tags"])'), ("> year", ">= year"))


@pytest.mark.parametrize("comment, is_task", [
    ("given a number, return twice as much", True), ("Lab 1, by the staff of the course", False)])
def test_a_lone_comment_is_the_task_if_it_is_worded_as_one(tmp_path, comment, is_task):
    write(tmp_path, {"m.py": f"# {comment}\ndef double(n):\n    return 2 * n\n"})
    assert autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").returncode == 0
    assert (f'"""{comment}' in (tmp_path / "lab/starter/m.py").read_text()) == is_task


def test_lines_that_only_try_a_function_on_a_file_are_not_graded(tmp_path):
    trial = 'file = open("scores.txt")\nprint(f(file) == 12)\n'
    tell_apart(tmp_path, function("file", "Add the lines.", "sum(map(int, file.readlines()))")
               + trial, (trial, ""), ("sum(", "max("), data={"scores.txt": "3\n4\n5\n"})
