"""The Yacht game as its players meet it: real processes, a real window, real clicks."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOLUTION = ROOT / "solution" / "yacht"
STARTER = ROOT / "starter" / "yacht"
OTHER = ROOT / "tests" / "samples" / "yacht_other"
MAX_ROLLS = (STARTER / "maxrolls.txt").read_text()
MAX_TOTALS = [5, 15, 30, 50, 110, 140, 170, 200, 225, 255, 295, 345, 375]
# The first roll is 1 1 2 3 1, and its middle dice take both re-rolls to become ones.
PERFECT_GAME = "1 1 2 3 1  1 4  1 " + MAX_ROLLS.split("\n", 1)[1]

# Runs the script argv[1] with the dice in argv[2], then sixes.
LOADED_DICE = """
import runpy, sys, dice
faces = map(int, sys.argv[2].split())
dice.randint = lambda low, high: next(faces, 6)
runpy.run_path(sys.argv[1], run_name="__main__")
"""

# Answers each line of input with what the window shows, or closes it as a window manager would.
PROBE = """
import json, sys, tkinter
from button import Button
from cdieview import ColorDieView

def texts(widget):
    if isinstance(widget, tkinter.Label) and widget.winfo_viewable():
        yield widget["text"]
    if type(widget) is tkinter.Canvas:
        yield from (widget.itemcget(i, "text") for i in widget.find_all()
                    if widget.type(i) == "text")
    for child in widget.winfo_children():
        yield from texts(child)

def answer(root):
    if sys.stdin.readline() != "look\\n":
        root.tk.deletefilehandler(sys.stdin)
        root.tk.call("after", 0, root.protocol("WM_DELETE_WINDOW"))
        return
    root.update_idletasks()
    dice = ColorDieView.onScreen()
    print(json.dumps({
        "active": {b.getLabel().lower(): b.getCenter() for b in Button.onScreen() if b.isActive()},
        "dice": [die.getCenter() for die in dice if die.isActive()],
        "values": [die.getValue() for die in dice],
        "held": [n for n, die in enumerate(dice) if die.isHeld()],
        "texts": list(texts(root)),
    }), flush=True)

class Tk(tkinter.Tk):
    def __init__(self):
        super().__init__()
        self.tk.createfilehandler(sys.stdin, tkinter.READABLE, lambda *_: answer(self))

tkinter.Tk = Tk
"""


def python(folder, *args, typed=""):
    return subprocess.run([sys.executable, "-B", *map(str, args)], cwd=folder, input=typed,
                          capture_output=True, text=True, timeout=60)


def totals(output):
    return [int(total) for total in re.findall(r"^Total +(\d+)$", output, re.MULTILINE)]


@pytest.fixture(params=["solution", "other"])
def correct(request, tmp_path):
    """A folder that holds a correct project."""
    if request.param == "solution":
        return SOLUTION
    shutil.copytree(STARTER, tmp_path, dirs_exist_ok=True)
    return shutil.copytree(OTHER, tmp_path, dirs_exist_ok=True)


def test_maxrolls_ends_on_375(correct):
    result = python(correct, "yachtscore.py", "maxrolls.txt")
    assert totals(result.stdout) == MAX_TOTALS
    assert result.stdout.endswith("Total            375\n")


@pytest.mark.parametrize("content", [
    b"1 1 2 3 4\n2 2 2 5 6",
    b"\xef\xbb\xbf1,1,2,3,4\r\n,,,,\r\n2, 2, 2, 5, 6\r\n",
    b"\n  1\t1\t2\t3\t4 \n\n2;2;2;5;6\n\n",
])
def test_rolls_file_forms(tmp_path, content):
    (tmp_path / "rolls").write_bytes(content)
    assert totals(python(SOLUTION, "yachtscore.py", tmp_path / "rolls").stdout) == [2, 8]


@pytest.mark.parametrize("content, message", [
    (b"1 1 1 1 1\n\n1 2 7 4 5\n", "line 3: '7' is not a value from 1 to 6"),
    (b"1 2 \x1b[2J 4 5\n", r"line 1: '\x1b[2J' is not a value from 1 to 6"),
    (b"1 2 3 4\n", "line 1: a roll needs 5 values, not 4"),
    (b"1 2 3 4 5 6\n", "line 1: a roll needs 5 values, not 6"),
    (b"1 2 3 4 5\n" * 14, "line 14: a card has room for only 13 rolls"),
    (b"\n", "there are no rolls in it"),
    ("1 2 3 4 5".encode("utf-16"), "save it as plain text, with the UTF-8 encoding"),
    (None, "No such file or directory"),
])
def test_rolls_file_errors(tmp_path, content, message):
    path = tmp_path / "rolls"
    if content is not None:
        path.write_bytes(content)
    result = python(SOLUTION, "yachtscore.py", path)
    assert (result.returncode, result.stdout, result.stderr) == (1, "", f"{path}: {message}\n")


def test_published_examples_pass_on_correct_projects(correct):
    program = """
import doctest, sys, yachtscore
for path in sys.argv[1:]:
    # The closing quotes of an outline's docstring are not part of its last example.
    text = open(path).read().replace('\"\"\"', "")
    examples = doctest.DocTestParser().get_doctest(text, dict(vars(yachtscore)), path, path, 0)
    results = doctest.DocTestRunner().run(examples)
    print(results.failed, results.attempted > 20)
"""
    result = python(correct, "-c", program, STARTER / "README.md", STARTER / "yachtscore.py")
    assert result.stdout == "0 True\n0 True\n", result.stderr


def test_no_argument_runs_the_examples():
    assert python(SOLUTION, "yachtscore.py").stdout == "31 of 31 examples passed.\n"
    unfinished = python(STARTER, "yachtscore.py").stdout
    assert "ValueScorer.score is not written yet" in unfinished
    # Only the examples that make an empty card can pass.
    assert unfinished.endswith("5 of 31 examples passed.\n")


def test_dice_roll_every_face():
    program = "import dice\nd = dice.Dice()\nfor _ in range(200): d.rollAll(); print(*d.values())"
    assert set(python(STARTER, "-c", program).stdout.split()) == set("123456")


def test_text_game_with_typos(correct):
    answers = ["6", "3 3", "three", "3, 4", "4", "", "z", " ONES ", "", "a", "b"]
    for key in "cdefghijklm":
        answers += ["", key]
    answers += ["maybe", "y", "all", "", "Yacht", "q"]
    result = python(correct, "-c", LOADED_DICE, "yachttext.py", PERFECT_GAME,
                    typed="\n".join(answers))
    assert (result.returncode, result.stderr) == (0, "")
    assert "You have 1 1 1 4 1. Rolls left: 1" in result.stdout
    assert result.stdout.count("Type the numbers under the dice") == 3
    assert result.stdout.count("Type a letter or a name") == 2
    assert result.stdout.count("Ones is already filled") == 1
    assert result.stdout.count("Type y or n") == 1
    assert "Game over. You scored 375 points." in result.stdout
    assert list(dict.fromkeys(totals(result.stdout))) == [0, *MAX_TOTALS]
    assert totals(result.stdout)[-1] == 50


@pytest.mark.parametrize("typed, farewell", [
    ("1 2\n", "Goodbye.\n"),
    ("".join(f"\n{key}\n" for key in "abcdefghijklm") + "No\n", "Thanks for playing!\n"),
], ids=["end of input", "no more games"])
def test_text_game_ends_quietly(typed, farewell):
    result = python(SOLUTION, "yachttext.py", typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith(farewell)


@pytest.fixture(scope="module")
def display():
    pytest.importorskip("tkinter")
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("playing the window needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield {**os.environ, "DISPLAY": ":" + server.stdout.readline().strip()}
        server.terminate()


class Window:
    """A running yachtgui.py."""

    def __init__(self, process, environment):
        self.process = process
        self.environment = environment

    def until(self, ready):
        """Return what the window shows, once that satisfies ready."""
        deadline = time.monotonic() + 30
        while True:
            print("look", file=self.process.stdin, flush=True)
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            view = json.loads(line)
            if ready(view):
                return view
            assert time.monotonic() < deadline, view
            time.sleep(0.01)

    def button(self, pattern):
        """Return the centre of the active button that matches, once there is one."""
        def matches(view):
            return [at for label, at in view["active"].items() if re.match(pattern, label)]
        return matches(self.until(matches))[0]

    def xdotool(self, *args):
        subprocess.run(["xdotool", *map(str, args)], env=self.environment, check=True)

    def click(self, point):
        self.xdotool("mousemove", *point, "mousedown", 1, "mouseup", 1)

    def hold(self, positions):
        view = self.until(lambda view: view["dice"])
        for position in set(positions) ^ set(view["held"]):
            self.click(view["dice"][position])
        self.until(lambda view: view["held"] == positions)

    def close(self):
        errors = self.process.communicate("close\n", timeout=30)[1]
        return self.process.returncode, errors


@contextlib.contextmanager
def open_window(folder, environment):
    command = [sys.executable, "-B", "-c", PROBE + LOADED_DICE, "yachtgui.py", PERFECT_GAME]
    with subprocess.Popen(command, cwd=folder, env=environment, text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield Window(process, environment)
        finally:
            process.kill()


def test_window_plays_a_round_by_clicks_and_closes_mid_turn(correct, display):
    with open_window(correct, display) as window:
        for held in ([0, 1, 4], [0, 1, 2, 4]):
            window.hold(held)
            window.click(window.button("(re-)?roll"))
            window.until(lambda view: view["values"] in ([1, 1, 1, 4, 1], [1] * 5)
                         and view["values"].count(1) == len(held) + 1 and len(view["active"]) > 1)
        ones = window.button("ones")
        assert window.until(bool)["dice"] == []
        window.click(ones)
        window.click(window.button("score"))
        window.button("twos")
        view = window.until(bool)
        assert (view["values"], view["held"]) == ([2] * 5, [])
        assert not any(re.match("ones|score|(re-)?roll", label) for label in view["active"])
        assert any(re.match(r"total\D+5\b", text.lower()) for text in view["texts"])
        assert window.close() == (0, "")


def test_window_plays_by_keyboard_and_again(display):
    with open_window(SOLUTION, display) as window:
        # With no window manager, keys go to the window under the pointer.
        window.xdotool("mousemove", *window.button("roll"))
        window.xdotool("key", *"12345")
        view = window.until(lambda view: len(view["held"]) == 5)
        assert list(view["active"]) == ["score"]
        assert {"+3", "+8", "Upper 0: 63 more for a bonus of 35"} <= set(view["texts"])
        window.xdotool("key", "a", "3", "4", "r")  # No box can be picked yet, so "a" does nothing.
        window.button(r"roll \(1 left\)")
        window.xdotool("key", "3", "R")
        window.button("ones")
        window.xdotool("key", "a")
        for key in "bcdefghijklm":
            window.button("score")
            window.xdotool("key", "s")
            window.button("chance")
            window.xdotool("key", key)
        window.button("play again")
        view = window.until(bool)
        assert list(view["active"]) == ["play again", "quit"]
        assert {"375 points", "Total: 375", "Upper 105: 35 bonus earned!"} <= set(view["texts"])
        window.xdotool("key", "p")
        view = window.until(lambda view: view["dice"])
        assert {"Round 1 of 13", "Total: 0"} <= set(view["texts"])
        assert "375 points" not in view["texts"]
        assert window.close() == (0, "")
