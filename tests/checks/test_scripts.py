"""Whole programs: run_script behaves as `python` does, and check_script teaches."""

import subprocess
import sys

import pytest
from support import autograder, grade, write

HEAD = ("from autograder.api import check_files, check_script\n"
        "from gradescope_utils.autograder_utils.decorators import weight\n")
GREET = 'name = input("Name? ")\nprint("Hello,", name)\n'
DOUBLE = "for _ in range(int(input())):\n    print(2 * int(input()))\n"
NUMBERS = ["3\n1\n2\n-3\n", "1\n-5\n", "1\n5\n", "0\n", "x\n"]
TURTLE = """\
import turtle
screen = turtle.Screen()
screen.setup(400, 300)
screen.bgcolor("light blue")
pen = turtle.Turtle("turtle")
pen.begin_fill()
pen.forward(int(input("Side? ")))
pen.circle(20)
pen.end_fill()
pen.write("done")
pen.stamp()
print(round(pen.xcor()))
"""
RETRY = ("while True:\n    try:\n        print('Hello,', input('Name? '))\n"
         "    except EOFError:\n        pass\n")
CELSIUS = "f = int(input())\nprint((f - 32) * 5 / 9)\nprint(f < 32)\n"
# name: the solution, the student's program, the inputs
CASES = {
    "same": (GREET, 'print("Name? ", end="")\nprint(f"Hello, {input()}")\n', ["Ada", "\n"]),
    "reads_first": (DOUBLE, "_, *all = open(0)\nfor n in all:\n    print(2 * int(n))\n", NUMBERS),
    "formula": (CELSIUS, CELSIUS.replace("* 5 / 9", "* (5 / 9)"), ["21", "101"]),
    "sum": ("print(3 / 10)\n", "print(0.1 + 0.2)\n", [""]),
    "formula_then": (CELSIUS, CELSIUS.replace("* 5 / 9", "* (5 / 9)").replace("<", ">"), ["21"]),
    "roughly": (CELSIUS, CELSIUS.replace("* 5 / 9", "* 0.55555555"), ["21"]),
    "space": (GREET, GREET.replace("Hello,", "Hello, "), ["Grace\r\n", "Ada\r\n"]),
    "case": (GREET, GREET.replace("Hello", "hello"), ["Ada\n"]),
    "prompt": (GREET, GREET.replace("Name? ", "Name?"), ["Ada\n"]),
    "no_prompt": (GREET, GREET.replace('"Name? "', ""), ["Ada\n"]),
    "negative": (DOUBLE, DOUBLE.replace("2 * int(input())", "2 * abs(int(input()))"), NUMBERS),
    "late": (DOUBLE, "all = [input() for _ in range(int(input()))]\nfor n in all:\n"
             "    print(2 * abs(int(n)))\n", NUMBERS[:1]),
    "early_gap": ("n = input('N?\\n')\nprint()\nprint('Got')\nprint(n)\n",
                  "n = input('N?\\n\\n')\nprint('Got')\nprint(2)\n", ["1\n"]),
    "crash": (DOUBLE, DOUBLE.replace("2 * int(input())", "input() + 2"), NUMBERS),
    "astray": ("while input('Bill? ') < '0':\n    pass\n",
               "input('Bill? ')\nint(input('Tip? '))\n", ["-1\n0.5\n"]),
    "greedy": (GREET, GREET + 'input("Press Enter")\n', ["Ada\n"]),
    "hasty": (GREET * 2, GREET, ["Ada\nGrace\n"]),
    "silent": (GREET, "def main():\n    print(input())\n", ["Ada\n"]),
    "uncalled": (GREET, "def greet(name):\n    print(name)\n", ["Ada\n"]),
    "hang": (DOUBLE, "n = int(input())\nwhile n:\n    pass\n", NUMBERS),
    "retries": (GREET, "while True:\n    try:\n        n = int(input('Name? '))\n        break\n"
                "    except:\n        pass\n", ["Ada\n"]),
    "wrong_then_retries": (GREET, RETRY.replace("Hello,", "Bye,"), ["Ada\n"]),
    "refuses": (GREET, "while input('Name? ') != 'Bo':\n    pass\n", ["Ada\n"]),
    "never_ends": (RETRY.replace("pass", "break"), RETRY, ["Ada\n"]),
    "none": (GREET, "def f():\n    print('Hello,', input('Name? '))\nprint(f())\n", ["Ada\n"]),
    "nested": (GREET, GREET.replace('"Name? "', 'print("Name? ")'), ["Ada\n"]),
    "braces": (GREET, GREET.replace('", name', ' {name}"'), ["Ada\n"]),
    "talks": (GREET, "print(1)\ninput('Who? ')\n", ["Ada\n"]),
    "unreached": (GREET, "def main():\n    if 0:\n        print(1)\nmain()\n", ["Ada\n"]),
    "flood": (GREET, "while True:\n    print('hello')\n", ["Ada\n"]),
    "leftover": ("print(0)\n", "import os\nprint(len(input()) * os.path.exists('x'))\n"
                 "open('x', 'w')\n", ["a\n", "b\n"]),
    "turtle": (TURTLE + "turtle.done()\n", TURTLE + "screen.exitonclick()\n", ["50\n"]),
    "plot": (GREET, "import matplotlib\nmatplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt\n"
             + GREET + "plt.plot([1, 2])\nplt.show()\n", ["Ada\n"]),
    "tk": (GREET, "from tkinter import *\nfrom tkinter import ttk\nroot = Tk()\n" + GREET
           + "ttk.Label(root, text=name).pack()\nroot.mainloop()\n", ["Ada\n"]),
}
AS_PYTHON = {
    "buffers": "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read().upper())\n",
    "descriptors": "import os\nos.write(1, os.read(0, os.fstat(0).st_size))\n",
    "opened": "print(open(0).read(), file=open(1, 'w'))\n",
    "lines": "import fileinput\nfor line in fileinput.input():\n    print(fileinput.lineno())\n",
    "rewrapped": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\n"
                 "sys.stdin.reconfigure(encoding='utf-8')\nprint(input(), sys.stdin.readline(2))\n",
    "ending": "import atexit, sys, threading, time\nword = 'thread'\n"
              "class Last:\n    def __del__(self):\n        print('del', word)\nlast = Last()\n"
              "atexit.register(print, 'atexit')\n"
              "threading.Thread(target=lambda: (time.sleep(0.1), print(word))).start()\n"
              "sys.exit(3)\n",
    "abrupt": "import os\nprint('bye', flush=True)\nos._exit(4)\n",
    "pickled": "import pickle\nclass A:\n    pass\nprint(type(pickle.loads(pickle.dumps(A()))))\n",
}
TYPED = "één\ntwo\n"


def lab(folder, solution, checks):
    return write(folder, {
        "assignment.toml": f'title = "Lab"\n[files]\nrequired = {list(solution)}\n'
                           "[limits]\nseconds = 1\n",
        "checks.py": HEAD + checks, "starter/README.md": "",
        **{f"solution/{name}": text for name, text in solution.items()},
    })


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    checks = "".join(f"def test_{name}(student):\n    check_script(student, '{name}_.py', "
                     f"{inputs!r})\n" for name, (_, _, inputs) in CASES.items())
    solution = {f"{name}_.py": case[0] for name, case in CASES.items()}
    upload = {f"{name}_.py": case[1] for name, case in CASES.items()}
    for name, source in AS_PYTHON.items():
        solution[f"{name}.py"] = upload[f"{name}.py"] = source
        real = subprocess.run([sys.executable, "-X", "utf8", "-c", source], capture_output=True,
                              stdin=(write(folder, {"typed": TYPED}) / "typed").open("rb"))
        checks += (f"def test_{name}(student):\n    run = student.run_script('{name}.py', "
                   f"{TYPED!r})\n    assert (run.output, run.exit_code) == "
                   f"{(real.stdout.decode(), real.returncode)!r}\n")
        assert real.stdout
    solution["unclosed.py"] = upload["unclosed.py"] = (
        "def main():\n    out.write('hi')\nout = open('out.txt', 'w')\nmain()\n")
    checks += ("def test_unclosed(student):\n    student.run_script('unclosed.py')\n"
               "    assert open('out.txt').read() == 'hi'\n")
    return grade(write(folder / "upload", upload), lab(folder / "lab", solution, checks))


@pytest.mark.parametrize("name", [
    *AS_PYTHON, "unclosed", "same", "reads_first", "leftover", "formula", "sum", "prompt"])
def test_a_right_program_passes_however_it_reads_and_writes(graded, name):
    assert graded.outcome(name) == "passed", graded[name]


@pytest.mark.parametrize("name", ["turtle", "tk", "plot"])
def test_a_window_at_the_end_is_no_hang_and_no_crash(graded, name):
    pytest.importorskip("matplotlib" if name == "plot" else "tkinter")
    assert graded.outcome(name) == "passed", graded[name]


@pytest.mark.parametrize("name, topic, texts", [
    ("space", "Wrong spacing", [
        "The typing was 'Ada'.", "2 of 2 cases fail.",
        "1 | Name? Ada\n    2 | Hello,  Ada",
        "Line 2 is the first", "extra space after 'Hello,'", "printed by space_.py, line 2"]),
    ("formula_then", "Wrong output", ["Line 3 is the first", "Expected: 'True'"]),
    ("roughly", "Wrong number", ["Expected: '-6.111111111111111'"]),
    ("case", "Wrong letter case", ["upper and lower case", "printed by case_.py, line 2"]),
    ("no_prompt", "Missing prompt", ["Expected: 'Name? Ada'"]),
    ("negative", "Wrong number", ["'1', then '-5'.", "2 of 4 cases", "Expected: '-10'"]),
    ("late", "Wrong number", ["Leaving the typing aside", "Yours:    '6'", "Expected: '-6'"]),
    ("early_gap", "Wrong number", ["Yours:    '2'", "Expected: '1'"]),
    ("crash", "Raises TypeError", ["crash_.py, line 2", "3 of 4 cases fail"]),
    ("astray", "Wrong prompt", [
        "Line 2 is the first", "After that, your program raised ValueError", "Hint: fix the line"]),
    ("greedy", "Asks for too much input", ["greedy_.py, line 3", "3 | Press Enter"]),
    ("hasty", "Asks for too little input", ["reading 1 of the 2 typed lines"]),
    ("silent", "Prints nothing", ["defines main, but never calls it"]),
    ("uncalled", "Prints nothing", ["defines greet, but never", "the values for its parameters"]),
    ("hang", "Endless loop", ["hang_.py, line 2", "not all were tried"]),
    ("retries", "Asks for too much input", [
        "retries_.py, line 3", "1 | Name? Ada\n    2 | Name? \nExpected", "can also hide"]),
    ("wrong_then_retries", "Wrong output", [
        "Yours:    'Bye, Ada'", "printed by wrong_then_retries_.py, line 3", "After that, your"]),
    ("refuses", "Asks for too much input", ["2 | Name? \nExpected", "2 | Hello, Ada"]),
    ("never_ends", "Keeps asking for input", ["press Ctrl-D", "3 | Name? \nExp", "Leave that"]),
    ("none", "Extra line", ["with no print() around it"]),
    ("nested", "Wrong output", ["with no print() inside it"]),
    ("braces", "Wrong output", ["put f before the opening quote"]),
    ("talks", "Wrong output", ["The expected run reads input on this line. Yours only prints."]),
    ("unreached", "Prints nothing", ["no print() was reached"]),
    ("flood", "Endless printing", ["flood_.py, line 1", "1 | hello"]),
])
def test_a_wrong_program_is_told_what_went_wrong(graded, name, topic, texts):
    assert graded.outcome(name) == "failed"
    assert graded.rows[name]["extra_data"]["topic"] == topic
    assert [text for text in texts if text not in graded[name]] == []


@pytest.mark.parametrize("number", ["round(0.1 + 0.2, 2)", "f'{0.1 + 0.2:.1f}'", "'%.1f' % 0.3"])
def test_float_error_is_no_excuse_where_the_solution_rounds(tmp_path, number):
    folder = lab(tmp_path / "lab", {"m.py": f"print({number})\n"},
                 "@weight(1)\ndef test_m(student):\n    check_script(student, 'm.py', [''])\n")
    assert grade(write(tmp_path / "upload", {"m.py": "print(0.1 + 0.2)\n"}), folder).score == 0


def test_an_instructors_slip_is_named_and_never_charged_to_a_student(tmp_path):
    calls = ["'m.py', 'Ada'", "'m.py', []", "'n.py', ['']", "'m.py', ['']", "'clock.py', ['']"]
    checks = "".join(f"def test_{at}(student):\n    check_script(student, {call})\n"
                     for at, call in enumerate(calls))
    solution = {"m.py": GREET, "clock.py": "import time\nprint(time.perf_counter())\n"}
    run = autograder("verify", "--assignment", lab(tmp_path, solution, checks))
    assert run.returncode == 2 and run.stderr.count("needs a list of texts") == 1
    for words in ("given none", "Did you mean 'm.py'?", "asks for more lines",
                  "on each of two runs"):
        assert words in run.stderr


def test_a_program_need_not_survive_an_import(tmp_path):
    guarded = 'if __name__ == "__main__":\n    print(input())\n'
    folder = lab(tmp_path / "lab", {"m.py": guarded},
                 "@weight(1)\ndef test_files(student):\n    check_files(student)\n")
    for source, score in [("import sys\nprint(int(sys.stdin.read()))\n", 1), (TURTLE, 1),
                          ("import turtle\nturtel.done()\n", 0)]:
        assert grade(write(tmp_path / "upload", {"m.py": source}), folder).score == score, source
