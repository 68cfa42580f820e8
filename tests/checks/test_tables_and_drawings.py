"""Tables and turtle drawings in the sandbox, through the real command."""

import html
import re

from support import autograder, grade, write

CODE = """\
import turtle

def totals(sales):
    return sales.groupby("town", as_index=False)["amount"].sum()

def doubled(sales):
    return sales.assign(amount=sales["amount"] * 2)

def square(size):
    for _ in range(4):
        turtle.forward(size)
        turtle.left(90)
"""
CHECKS = """\
import pandas as pd
from autograder import api

SALES = pd.DataFrame({"town": ["Ely", "Ayr", "Ely"], "amount": [1.5, 2.0, None]})

def test_totals(student):
    api.check_function(student, "m.totals", [(SALES,), (SALES.fillna(4),)])

def test_by_hand(student):
    sales = SALES.copy()
    assert student.module("m").doubled(sales).amount[0] == 3
    assert sales.equals(SALES), "It changed its argument."

def test_square(student):
    api.check_function(student, "m.square", [(50,), (80,)])
"""


def test_each_is_judged_by_what_it_holds_or_shows(tmp_path):
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n'
                           "[points]\ntotals = 1\nby_hand = 1\nsquare = 1\n",
        "checks.py": CHECKS, "solution/m.py": CODE, "starter/m.py": "",
    })
    other = CODE.replace(', as_index=False)["amount"].sum()', ").amount.sum().reset_index()")
    assert not grade(write(tmp_path / "right", {"m.py": other + "square(9)\n"}), lab).lost
    wrong = CODE.replace(", as_index=False", "").replace("range(4)", "range(3)").replace(
        'return sales.assign(amount=sales["amount"] * 2)', 'sales["amount"] *= 2; return sales')
    graded = grade(write(tmp_path / "wrong", {"m.py": wrong}), lab)
    assert "It is a Series of 2 values; expected a DataFrame" in graded["totals"]
    assert "It changed its argument." in graded["by_hand"]
    assert "is missing" in graded["square"] and "<img" in graded["square"]


def test_arrays_are_made_from_annotations(tmp_path):
    code = ("import numpy as np\n\ndef tops(a: np.ndarray) -> np.ndarray:\n"
            '    """Return the largest of each row."""\n    return a.max(axis=1)\n')
    autograder("new", lab := tmp_path / "lab", "--from", write(tmp_path, {"m.py": code}) / "m.py")
    graded = grade(write(tmp_path / "upload", {"m.py": code.replace("=1", "=0")}), lab)
    assert graded.lost == {"tops"} and "m.tops(np.array([[" in graded["tops"]


def test_tables_are_made_from_the_one_that_the_program_passes(tmp_path):
    code = ("import pandas as pd\n\ndef total(sales):\n    return sales['amount'].sum()\n\n"
            "if __name__ == '__main__':\n    total(pd.DataFrame({'amount': [4, 1, 2, 8]}))\n")
    autograder("new", lab := tmp_path / "lab", "--from", write(tmp_path, {"m.py": code}) / "m.py")
    right, constant = (grade(write(tmp_path / answer[:2], {
        "m.py": code.replace("sales['amount'].sum()", answer)}), lab)
        for answer in ("sum(sales.amount)", "15"))
    assert not right.lost and not right.faults and constant.lost == {"total"}


def test_a_turtle_gets_real_colours_and_lengths_that_can_be_seen(tmp_path):
    code = ("import turtle\n\ndef line(pen, length: int, colour: str):\n"
            "    pen.color(colour)\n    pen.forward(length)\n")
    autograder("new", lab := tmp_path / "lab", "--from", write(tmp_path, {"m.py": code}) / "m.py")
    graded = grade(write(tmp_path / "upload", {"m.py": code.replace("(length)", "(9)")}), lab)
    assert re.search(r"m\.line\(turtle\.Turtle\(\), \d\d+, '(red|blue|green)'\)",
                     html.unescape(graded["line"]))
