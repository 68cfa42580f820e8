"""Notebooks as uploads and as solutions, through the real commands."""

import json

import pytest
from notebooks import notebook
from support import REPO, autograder, grade, replaced, write

AREA = "def area(width, height):\n    return width * height"
PRICES, TOTAL = "prices = [3, 5, 10]", "total = sum(prices)"
CHECKS = """\
from autograder import api
def test_area(student):
    api.check_function(student, "m.area", [(2, 3), (4, 1)])
def test_total(student):
    api.check_variable(student, "m.total")
def test_rules(student):
    api.check_constructs(student)
def test_style(student):
    api.check_style(student, "flake8")
"""
SETTINGS = """\
title = "Lab"
style = ["flake8"]
[files]
required = ["{}"]
data = ["p.txt"]
[limits]
seconds = 1
[constructs.area]
forbid = ["**"]
[points]
area = 1
total = 1
rules = 1
style = 1
"""


def lab_with(folder, name, solution):
    write(folder, {"assignment.toml": SETTINGS.format(name), "checks.py": CHECKS, "p.txt": "3 5 10",
                   f"solution/{name}": solution, f"starter/{name}": notebook(PRICES)})
    return folder


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return lab_with(tmp_path_factory.mktemp("lab"), "m.ipynb", notebook(AREA, PRICES, TOTAL))


@pytest.fixture
def submit(lab, tmp_path):
    return lambda data, name="m.ipynb": grade(write(tmp_path / "upload", {name: data}), lab)


def test_what_nothing_depends_on_costs_nothing(submit):
    graded = submit(notebook(
        "%matplotlib inline\n!pip install \\\n  numpy\nlen?\nfor n in [1]:\n    !ls",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "def area(width, height):\n    return width ** height",
        {"source": "%%time\n" + AREA, "outputs": [{"data": {"image/png": "A" * 3_000_000}}]},
        "oops(", "1 / 0", "while True:\n    pass", "%%bash\nexit 1", "exit()",
        "name = input()\nwith open('/content/drive/MyDrive/p.txt') as file:\n"
        "    prices = [int(word) for word in file.read().split()]",
        "if __name__ == '__main__':\n    %time total = sum(prices)\ndisplay('%d' % total)",
    ), "Copy of m (1).ipynb")
    assert not graded.lost
    assert "cells 5, 6, 7, 9, 10 did not run cleanly" in graded.summary


def test_feedback_names_the_cell_and_believes_no_saved_output(submit):
    graded = submit(notebook(
        {"cell_type": "markdown", "source": "# Lab"}, PRICES,
        "# Area\ndef area(width, height):\n    return width ** heigth",
        {"source": "total=max(prices)", "outputs": [{"output_type": "stream", "text": "18"}]},
    ))
    assert graded.score < 1
    assert "m.ipynb, cell 3, line 3" in graded["area"] and "cell 3, line 3" in graded["rules"]
    assert "m.ipynb, cell 4, line 1" in graded["total"] and "cell 4, line 1" in graded["style"]
    assert "total is 10" in graded["total"] and "18" not in graded["total"]


def test_a_missing_answer_is_traced_to_the_cell_behind_it(submit):
    graded = submit(notebook(AREA.replace(":", ""), TOTAL, PRICES))
    assert "cannot read cell 1 of m.ipynb" in graded["area"]
    assert "Cell 3 defines prices, but it comes after cell 2" in graded["total"]


def test_an_answer_that_needs_the_students_own_order_says_so(submit):
    graded = submit(notebook(AREA, "prices = [3, 5]", {"source": TOTAL, "execution_count": 9},
                             "prices.append(10)"))
    assert graded.lost == {"total"} and "You ran cell 4 before cell 3" in graded["total"]


def test_a_python_file_may_stand_for_a_notebook(submit):
    graded = submit(f"!pip install x\n{PRICES}\n1 / 0\n{TOTAL}\n\n\n{AREA} + 1\n", "m.py")
    assert graded.lost == {"area"} and "m.py, line 8" in graded["area"]


def test_a_notebook_may_stand_for_a_program(tmp_path):
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n[points]\nit = 1\n',
        "checks.py": "from autograder import api\ndef test_it(student):\n"
                     "    api.check_script(student, 'm.py', ['3'])\n",
        "solution/m.py": "print(int(input()) * 2)\n", "starter/m.py": "",
    })
    right = notebook("1 / 0", "n = int(input())", "print(n * 2)")
    assert not grade(write(tmp_path / "right", {"m.ipynb": right}), lab).lost
    wrong = notebook("n = int(input())", "print(m * 2)")
    said = grade(write(tmp_path / "wrong", {"m.ipynb": wrong}), lab)["it"]
    assert "cell 2, line 1: NameError" in said


def test_a_damaged_notebook_gets_a_plain_message(submit):
    assert "m.ipynb is damaged: it was cut short" in submit(notebook(AREA)[:-9]).summary


def test_no_answer_is_taken_from_a_solution_cell_that_fails(tmp_path):
    solution = notebook(AREA, PRICES, "total = 0\ntotal += sum(prise)")
    graded = grade(write(tmp_path / "upload", {"m.ipynb": solution}),
                   lab_with(tmp_path / "lab", "m.ipynb", solution))
    assert graded.faults == {"total"}
    assert "cell 3, line 2" in graded.rows["total"]["extra_data"]["trace"]


def test_the_example_grades_its_table_and_its_plot(tmp_path):
    example = REPO / "examples" / "rainfall.ipynb"
    made = autograder("new", lab := tmp_path / "lab", "--from", example)
    assert "inches, totals, wettest, the plots" in made.stdout and "Left to" not in made.stdout
    starter = (lab / "starter" / "rainfall.ipynb").read_text()
    assert "131.0" in starter and "groupby" not in starter and json.loads(starter)["nbformat"] == 4
    wrong = replaced(example.read_text(), ".sum()", ".mean()")
    graded = grade(write(tmp_path / "upload", {"Untitled3.ipynb": wrong}), lab)
    assert graded.lost == {"totals", "plots"}
    assert "(where 'town' is 'Ayr'), column 'mm' has 105.5" in graded["totals"]
    assert "Its bar 1 is 105.5" in graded["plots"] and "<img" in graded["plots"]
