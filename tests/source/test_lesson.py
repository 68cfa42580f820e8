"""Which parts of a solution notebook are answers, and what the starter keeps."""

import json

from notebooks import notebook

from autograder.authoring.new.from_notebook.lesson import Lesson
from autograder.authoring.new.from_notebook.starter_notebook import starter_notebook

GAP = "...  # Replace ... with your code."


def read(*cells):
    lesson = Lesson("lab.ipynb", notebook(*cells))
    saved = json.loads(starter_notebook(lesson, lambda node: f"def {node.name}(): pass"))["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in saved)
    return lesson, ["".join(cell["source"]) for cell in saved[:-2]]


def test_without_marks_data_is_given_and_what_is_worked_out_is_asked():
    lesson, starter = read(
        "%matplotlib inline\nimport pandas as pd\nsales = pd.read_csv('s.csv')\nsales = sales[1:]",
        "prices = [3, 5, 10]",
        {"source": "# Question 1\ntotal = 0\nfor p in prices:\n    total += p\n# 18\nprint(total)",
         "outputs": [{"text": "18"}]},
        "spread = max(prices) - min(prices)\nhalf = spread / 2",
        {"cell_type": "markdown", "source": "Set `rate` to the legal rate."}, "rate = 0.2",
        "def _twice(n):\n    return 2 * n\ndef tax(n):\n    return _twice(n) * rate", "tax(10)",
        "sales['tax'] = sales.amount * rate",
        "counts = sales.town.value_counts()\ncounts.plot.bar(title='Towns')",
        "sales.amount.max()", "assert total == 18", "NAME = ''",
    )
    assert lesson.variables == ["total", "half", "rate", "sales"]
    assert (lesson.definitions, lesson.plot_cells) == (["tax"], [10])
    assert starter == [
        "%matplotlib inline\nimport pandas as pd\nsales = pd.read_csv('s.csv')\nsales = sales[1:]",
        "prices = [3, 5, 10]", f"# Question 1\ntotal = {GAP}\nprint(total)", f"half = {GAP}",
        "Set `rate` to the legal rate.", f"rate = {GAP}", "def tax(): pass", "tax(10)",
        "# Change sales here.", f"# Your plot needs the title 'Towns'.\n{GAP}", GAP, GAP,
        "NAME = ''",
    ]
    assert "cell 11" in next(lesson.left_free) and "prices" in next(lesson.notes)


def test_the_marks_of_nbgrader():
    lesson, starter = read(
        "def given(n):\n    return n + 1\nsize = given(2) * 2",
        "def square(n):\n    '''Square.'''\n    ### BEGIN SOLUTION\n    return n * n\n"
        "    ### END SOLUTION",
        "### BEGIN SOLUTION\nstep = 2\nbig = square(size) + step\nspare = 1\n### END SOLUTION",
        "assert big > 0\n### BEGIN HIDDEN TESTS\nassert big == 38\n### END HIDDEN TESTS",
        {"source": "small = 1", "metadata": {"nbgrader": {"solution": True}}},
        {"cell_type": "markdown", "source": "As.", "metadata": {"nbgrader": {"solution": True}}},
    )
    assert (lesson.definitions, lesson.variables) == (["square"], ["big", "small"])
    assert starter[1:] == [f"def square(n):\n    '''Square.'''\n    {GAP}", f"big = {GAP}",
                           "assert big > 0", f"small = {GAP}", "*Write your answer here.*"]


def test_the_marks_of_otter():
    def raw(text):
        return {"cell_type": "raw", "source": text}

    lesson, starter = read(
        raw("# ASSIGNMENT CONFIG\nseed: 1"), raw("# BEGIN QUESTION\nname: q1"),
        raw("# BEGIN SOLUTION"), "side = 3\narea = max(side,\n    2) ** 2 # SOLUTION\narea",
        "def f(n):\n    m = n + 1 # SOLUTION\n    return m",
        'odd = 1 # SOLUTION NO PROMPT\n""" # BEGIN PROMPT\nodd = ... + 1\n"""; # END PROMPT',
        {"cell_type": "markdown", "source": "It is nine."}, raw("# END SOLUTION"),
        raw("# BEGIN TESTS"), "area == 9", raw("# END TESTS"), raw("# END QUESTION"),
    )
    assert (lesson.definitions, lesson.variables) == (["f"], ["area", "odd"])
    assert starter == [f"side = 3\narea = {GAP}\narea", f"def f(n):\n    m = {GAP}\n    return m",
                       "odd = ... + 1", "*Write your answer here.*"]
