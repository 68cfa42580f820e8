"""Submissions that misbehave by accident, through the real run_autograder."""

import sys

import pytest
from support import REPO, SAMPLES, SOLUTION, line_of, misbehaving, replaced

CATEGORIES = set(
    "ones twos threes fours fives sixes three_of_a_kind four_of_a_kind full_house "
    "small_straight large_straight yahtzee chance".split()
)


def test_a_differently_written_file_alone_earns_everything(gradescope):
    graded = gradescope((SAMPLES / "yahtzee_other" / "yahtzee.py").read_text())
    assert graded.score == 90 and graded.summary.startswith("Score: 90 of 90.")
    assert "Upload test_yahtzee.py" in graded["bugs_caught"]


def test_the_starter_earns_nothing(gradescope):
    graded = gradescope((REPO / "starter" / "yahtzee.py").read_text())
    assert graded.score == 0
    assert graded.outcome("flake8") == "not_run" and "one category" in graded["flake8"]
    assert "Fix next: add_values" in graded.summary


def test_one_wrong_category_costs_only_itself_and_is_diagnosed(gradescope):
    graded = gradescope(replaced(SOLUTION, "3 in counts and 2 in counts", "counts.count(0) == 4"))
    assert graded.lost == {"full_house"} and 0 < graded.rows["full_house"]["score"] <= 3
    assert graded["full_house"].startswith(
        "yahtzee.calculate_score([1, 1, 1, 1, 2], yahtzee.FULL_HOUSE) returned 25; expected 0.\n"
        "yahtzee.py, line 56, in is_full_house:\n    return counts.count(0) == 4\n"
        "150 of 7,776 rolls are wrong. Every one is four alike plus one other face.\n"
    )
    assert "Fix next: Full house" in graded.summary


def test_a_line_that_a_wrong_category_leaves_unrun_is_not_charged_again(gradescope):
    assert gradescope(replaced(SOLUTION, "dice) == 5:\n        score = LARGE",
                               "dice) == 6:\n        score = LARGE")).lost == {"large_straight"}


def test_each_way_to_run_wild_loses_only_its_category(gradescope):
    source = misbehaving(
        ones="while True:  # spins\n    score += 1",
        twos="while True:  # prints\n    print('again')",
        threes="return calculate_score(dice, category)",
        fours="while True:  # grows\n    FACES.append('x' * 1000 + str(len(FACES)))",
        fives="__import__('os')._exit(0)",
        sixes="__import__('sys').exit()",
        three_of_a_kind="input('Which? ')",
        four_of_a_kind="__import__('ctypes').string_at(0)",
        full_house="while True:\n    try:\n        input('Again? ')\n    except BaseException:\n"
                   "        pass",
        small_straight="__import__('time').sleep(1000)",
        large_straight="if dice == [2, 3, 4, 5, 6]:\n    score = 9 ** 9 ** 9 ** 9",
    )
    graded = gradescope(source)
    assert graded.lost == CATEGORIES - {"yahtzee", "chance"}
    for check, cause, line in [
        ("ones", "did not finish", "# spins"), ("twos", "kept printing", "# prints"),
        ("threes", "RecursionError", "return calculate_score"), ("fours", "memory", "# grows"),
        ("fives", "exit", "_exit"), ("sixes", "exit", ".exit()"),
        ("three_of_a_kind", "input()", "Which?"), ("four_of_a_kind", "crashed", "ctypes"),
        ("full_house", "kept asking for input", "Again?"),
        ("small_straight", "did not finish", "sleep"),
    ]:
        assert f"calculate_score([1, 1, 1, 1, 1], yahtzee.{check.upper()})" in graded[check]
        assert cause in graded[check] and "Hint: " in graded[check]
        assert f"yahtzee.py, {line_of(source, line)}," in graded[check]
    assert "([2, 3, 4, 5, 6], yahtzee.LARGE_STRAIGHT)" in graded["large_straight"]


@pytest.mark.parametrize("program", [
    "name = input('Name? ')",
    "raise SystemExit",
    "RATIO = 1 / 0",
    "while True:\n    pass",
    "while True:\n    try:\n        input()\n    except BaseException:\n        print('no')",
    "__import__('os')._exit(3)",
    "for n in range(3000):\n    open(str(n), 'w').write('x' * 100_000)",
    "if __name__ == '__main__':\n    print(add_values([1, 2, 3, 4, 5]))",
])
def test_a_main_program_costs_only_structure(gradescope, program):
    graded = gradescope({"yahtzee.py": f"{SOLUTION}\n\n{program}\n",
                         "test_yahtzee.py": (REPO / "solution" / "test_yahtzee.py").read_text()})
    assert graded.lost == {"structure"}
    assert f"line {len(SOLUTION.splitlines()) + 3}" in graded["structure"].lower()
    assert graded.outcome("bugs_caught") == "passed"


def test_harmless_habits_cost_nothing(gradescope):
    source = replaced(SOLUTION, "    if ONES <= category", (
        "    print('debug', dice, category)\n"
        "    dice.sort()\n"
        "    breakpoint()\n"
        "    if ONES <= category"
    ))
    source = replaced(source, "    return score\n", "    return float(score) or False\n")
    source = replaced(source, '    most = 0\n', (
        "    import collections\n    import random\n    import statistics\n"
        "    most = 0 if collections and random and statistics else 1\n"
    )).replace("is_full_house", "yahtzee")
    graded = gradescope(source)
    assert graded.score == 90
    assert "prints" in graded["ones"] and "float" in graded["chance"]
    assert graded.outcome("dice_unchanged") == "failed" and "a copy" in graded["dice_unchanged"]


def test_code_that_deletes_its_own_folder_is_no_fault_of_the_grader(gradescope):
    source = misbehaving(fives="__import__('shutil').rmtree(__import__('os').getcwd(), True)")
    assert gradescope(source).lost == {"coverage"}


def test_slow_correct_code_earns_everything(gradescope):
    slow = "    for _ in range(30):\n        sorted(dice * 4)\n    if ONES <= category"
    assert gradescope(replaced(SOLUTION, "    if ONES <= category", slow)).score == 90


def test_one_check_never_affects_another(gradescope):
    graded = gradescope(misbehaving(
        ones="FACES.append(1)\nreturn len(FACES) - 2",
        twos="score = dice.count(2) * 2\ndice.clear()\nreturn score",
    ))
    assert graded.lost == {"ones"}
    assert "kept from one call to the next" in graded["ones"]


def test_a_syntax_error_is_shown_with_its_line(gradescope):
    source = replaced(SOLUTION, "for value in dice:", "for value in dice")
    graded = gradescope(source)
    assert graded.score == 0
    for part in (line_of(source, "for value in dice"), "^", "Python %d.%d" % sys.version_info[:2]):
        assert part in graded.summary


def test_a_misspelt_function_leaves_the_other_graded(gradescope):
    graded = gradescope(SOLUTION.replace("add_values", "add_value"))
    assert graded.lost == {"add_values"}
    assert "has no add_values" in graded["add_values"] and "add_value." in graded["add_values"]


def test_odd_results_get_short_clean_messages(gradescope):
    graded = gradescope(misbehaving(
        ones="return 'x' * 10_000_000", twos="return float('nan')",
        threes="dice.append(dice)\nreturn dice", fours="return 10 ** 5000",
        fives="return type('Odd', (), {'__repr__': lambda self: 1 / 0})()",
        sixes="print('\\x1b[2J\\udcff')\n__import__('sys').stdout.buffer.write(b'\\xff')\n"
              "raise ValueError('\\x1b[31m\\udcff' * 100_000)",
        three_of_a_kind="return str(add_values(dice))", four_of_a_kind="return",
        chance="print(add_values(dice))\nreturn",
    ))
    wrong = CATEGORIES - {"full_house", "small_straight", "large_straight", "yahtzee"}
    assert graded.lost == wrong
    for check in wrong:
        assert graded.rows[check]["score"] == 0
        assert len(graded[check]) < 1500 and "Hint: " in graded[check]
    assert "string" in graded["three_of_a_kind"]
    assert "without returning" in graded["four_of_a_kind"]
    assert "return in place of print" in graded["chance"]


def test_an_exception_is_shown_at_the_students_line(gradescope):
    source = misbehaving(small_straight="if dice[0] == 6:\n    return dice[5]")
    graded = gradescope(source)
    assert graded.lost == {"small_straight"}
    for part in ("IndexError", line_of(source, "dice[5]"), "1,296 of 7,776"):
        assert part in graded["small_straight"]
    assert "autograder" not in graded["small_straight"]


@pytest.mark.parametrize("old, new, check, hint", [
    ("FULL_HOUSE = 11", "FULL_HOUSE = 7", "full_house", "FULL_HOUSE is 7"),
    ("(dice: list[int], category: int)", "(category, dice)", "chance", "wrong order"),
    ("elif category == CHANCE:", "elif category >= CHANCE:", "invalid_category", "], 16) returned"),
])
def test_named_mistakes(gradescope, old, new, check, hint):
    assert hint in gradescope(replaced(SOLUTION, old, new))[check]


def test_noqa_and_pragma_are_ignored(gradescope):
    source = "# flake8: noqa\n" + SOLUTION + (
        '\n\ndef unused():  # pragma: no cover\n    """Do nothing."""\n    return 1+ 1  # noqa\n'
    )
    graded = gradescope(source)
    assert graded.lost == {"flake8", "coverage"} and graded.rows["flake8"]["score"] == 9
    assert f"unused: {line_of(source, '1+ 1')}" in graded["coverage"]


def test_a_file_that_is_slow_to_load_earns_its_points(gradescope):
    slow = replaced(SOLUTION, "\nFACES =", "\nPAUSE = __import__('time').sleep(0.4)\nFACES =")
    assert gradescope(slow).lost == set()


def test_speed_does_not_decide_whether_state_is_found(gradescope):
    def graded(pause):
        source = misbehaving(large_straight="LEFT.append(1)", chance="if LEFT:\n    return 0",
                             twos="return 1")
        return gradescope(replaced(source, "\nFACES =", "\nLEFT = []\n"
                                   f"PAUSE = __import__('time').sleep({pause})\nFACES ="))

    fast, slow = graded(0), graded(0.3)
    assert fast.rows["chance"]["score"] == slow.rows["chance"]["score"] == 1
    assert fast.score == slow.score
