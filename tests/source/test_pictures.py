"""Drawings are judged by the picture, and plots by their data and labels."""

import json
import subprocess
import sys

import pytest

from autograder.cases import pictures

# Recording changes turtle and matplotlib for good, so it gets a process of its own.
RECORD = """
import json, sys
from autograder.cases import pictures
pictures.watch()
taken = {}
for code in json.load(sys.stdin):
    pictures.reset(program=True)
    exec(code, {})
    taken[code] = pictures.take()
print(json.dumps(taken))
"""
TURTLE = "from turtle import *\n"
SQUARE = "for _ in range(4):\n    fd(100); lt(90)\n"
STAR = "for _ in range(5):\n    fd(200); rt(144)\n"
FILLED = f"color('red', 'yellow'); begin_fill()\n{STAR}end_fill()"
DRAWINGS = [  # the expected program, the student's, and what they are told
    (SQUARE, "for c in (0, 50), (0, 100), (100, 100), (100, 0), (0, 0): goto(c)", ""),
    (SQUARE, f"speed(1); shape('turtle'); setup(300, 300)\n{SQUARE * 2}exitonclick(); bye()", ""),
    (SQUARE, f"tracer(0); circle(9); clear(); fd(150); undo()\n{SQUARE}update(); done()", ""),
    (SQUARE, f"circle(9); clearscreen()\n{SQUARE}", ""),
    (SQUARE, f"color('white'); goto(-10**7, 0); home(); color('black')\n{SQUARE}", ""),
    ("circle(10)", "for _ in range(360):\n    fd(0.17453); lt(1)", ""),
    ("circle(100)", "for _ in range(360):\n    fd(1.7453); lt(1)", ""),
    (STAR, "for _ in range(5):\n    rt(36); fd(200); rt(180)", ""),
    (FILLED, FILLED.replace("'red', 'yellow'", "(1, 0, 0), '#FF0'"), ""),
    (SQUARE, SQUARE.replace("4", "3"), "A part of the expected drawing is missing."),
    (SQUARE, SQUARE.replace("100", "104"), "It differs"),
    (SQUARE.replace("100", "5"), SQUARE.replace("100", "6"), "It differs"),
    (SQUARE, SQUARE + "goto(100, 100)", "has a part that the expected drawing does not"),
    (SQUARE, SQUARE + "stamp()", "has a part"),
    (SQUARE, "pu(); bk(50); pd()\n" + SQUARE, "right shape, but it is 50 too far left"),
    (SQUARE, "color('white'); bk(10**7); home(); color('black'); fd(100)", "is missing"),
    (SQUARE, "pu()\n" + SQUARE, "It drew nothing."),
    (SQUARE, "color('blue')\n" + SQUARE, "It uses blue; expected black."),
    ("width(3)\n" + SQUARE, SQUARE, "black lines are thinner"),
    ("bgcolor('light blue')\n" + SQUARE, SQUARE, "background is white; expected lightblue"),
    (FILLED, f"color('red')\n{STAR}", "is missing"),
    (STAR, STAR.replace("144", "145"), "It differs"),
    ("dot(20); write('Hi')", "dot(20); write('Ho')", "does not write 'Hi'"),
    ("dot(20)", "dot(30)", "has a part"),
]
PYPLOT = """import matplotlib.pyplot as plt, pandas as pd
df = pd.DataFrame({'town': list('abcdefghijkl'), 'n': range(3, 15), 'year': range(2001, 2013),
                   'day': pd.date_range('2024-01-31', periods=12)})
"""
BAR = "plt.bar(df.town, df.n); plt.title('Votes')"
LINES = "plt.plot(df.n, label='n'); plt.plot(df.year, label='year'); plt.legend()"
WEEKS = "w = df.set_index('day').n.resample('W').sum()"
PLOTS = [
    (BAR, "df.plot.bar(x='town', y='n', title='Votes', color='red'); plt.show()", ""),
    ("df.plot.bar(x='town', y='n')", "for t, n in zip(df.town, df.n): plt.bar(t, n, 0.3)", ""),
    (BAR, f"plt.plot([1, 2]); plt.show(); {BAR}; plt.savefig('votes'); plt.clf()", ""),
    ("plt.bar(df.year, df.n)", "df.plot.bar(x='year', y='n')", ""),
    ("df.plot.bar(x='year', y='n')", "plt.bar(df.year, df.n)", ""),
    ("plt.plot(df.town, df.n)", "df.plot(x='town', y='n')", ""),
    ("plt.plot(df.day, df.n)", "df.plot(x='day', y='n')", ""),
    (f"{WEEKS}; w.plot()", f"{WEEKS}; plt.plot(w.index, w)", ""),
    ("df.plot.scatter('year', 'n')", "plt.plot(df.year[::-1], df.n[::-1], 'ro')", ""),
    ("df.hist('n', bins=4)", "plt.hist(df.n, 4, rwidth=0.8)", ""),
    (LINES, "df[['year', 'n']].plot()", ""),
    (BAR, BAR.replace("df.n", "df.n.replace(4, 9)"), "Its bar 2 is 9 at 'b'; expected 4 at 'b'."),
    (BAR, "df = df[::-1]; " + BAR, "right bars, in another order"),
    (BAR, BAR.replace("df.town", "range(12)"), "Its bar 1 is 3 at 0; expected 3 at 'a'."),
    (BAR, BAR.replace("plt.bar", "plt.plot"), "has a line; expected a bar chart"),
    (BAR, BAR.replace("; ", "; plt.show(); "), "It has no title; expected 'Votes'."),
    ("df.plot(y='n', ylabel='N')", "plt.plot(df.n)", "It has no y label; expected 'N'."),
    ("plt.hist(df.n, 4)", "plt.hist(df.n)", "It has 10 bins; expected 4."),
    ("plt.plot(df.day, df.n)", "df.day += df.day - df.day[0]; df.plot(x='day', y='n')", "point 2"),
    ("plt.scatter(df.year, df.n)", "plt.scatter(df.n, df.year)", "Its point 1 is (3, 2001)"),
    ("plt.pie(df.n, labels=df.town)", "plt.pie(df.year, labels=df.town)", "Its slice 1 is 8.3%"),
    (LINES, "plt.plot(df.n); plt.plot(df.year); plt.legend(['year', 'n'])", "For 'n'"),
    (f"{BAR}; plt.show(); plt.plot(df.n)", BAR, "It made 1 of the 2 plots. It lacks plot 2."),
    ("plt.plot(range(20000))", "plt.plot([0, 7, *range(2, 20000)])", "of its 20,000 points differ"),
    (BAR, "plt.figure()", "It made no plot."),
]
PAIRS = [(start + expected, start + got, words) for start, pairs in
         ((TURTLE, DRAWINGS), (PYPLOT, PLOTS)) for expected, got, words in pairs]


@pytest.fixture(scope="module")
def taken(tmp_path_factory):
    programs = list(dict.fromkeys(code for pair in PAIRS for code in pair[:2]))
    done = subprocess.run([sys.executable, "-c", RECORD], input=json.dumps(programs), text=True,
                          capture_output=True, cwd=tmp_path_factory.mktemp("pictures"))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("expected, got, words", PAIRS, ids=range(len(PAIRS)))
def test_only_what_the_picture_shows_counts(taken, expected, got, words):
    difference = pictures.difference(taken[got], taken[expected])
    if words:
        assert words in difference.text
    else:
        assert difference is None, difference.text


@pytest.mark.parametrize("at", [len(DRAWINGS) - 3, len(DRAWINGS) + 11])
def test_a_difference_comes_with_a_picture_that_gradescope_can_show(taken, at):
    expected, got, _ = PAIRS[at]
    png = pictures.difference(taken[got], taken[expected]).png()
    assert png.startswith(b"\x89PNG") and len(png) < 70_000


def test_the_picture_of_a_plot_shows_its_bars(taken):
    expected, got, _ = PAIRS[len(DRAWINGS) + 11]  # one bar in the middle differs
    assert pictures.difference(taken[got], taken[expected]).png() != pictures.difference(
        taken[expected], taken[got]).png()


@pytest.mark.parametrize("junk", ["[", "[0, [[1]]]", '[0, [["line", 0, 1e999, [NaN, 1, 2]]]]', 7])
def test_junk_in_place_of_a_picture_is_only_a_wrong_one(taken, junk):
    for expected in (PAIRS[0][0], PAIRS[-1][0]):
        assert pictures.difference({"drawing": junk, "plots": junk}, taken[expected]).text
