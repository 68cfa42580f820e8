"""`grade` and `batch`."""

import csv
import json
import subprocess
import sys
from xml.etree import ElementTree

import filelock
from support import REPO, SOLUTION, SOLUTION_TESTS, grade, line_of, misbehaving, replaced, write

from autograder.authoring.new.command import EXAMPLE

LEAP = (EXAMPLE / "solution/leap.py").read_text()


def test_right(folder):
    as_notepad_saves = "\ufeff" + SOLUTION.replace("\n", "\r\n")
    upload = write(folder / "up", {"Yahtzee.py": as_notepad_saves,
                                   "test_yahtzee.py": SOLUTION_TESTS})
    graded = grade(upload, "yahtzee", "--junit", folder / "junit.xml", "--fail-under", 90)
    assert graded.score == 90 and not graded.faults
    report = ElementTree.parse(folder / "junit.xml")
    assert len(report.findall(".//testcase")) == len(graded.rows)
    assert not report.findall(".//failure")


def test_wrong_and_misbehaving(folder):
    source = misbehaving(
        ones="while True:\n    pass",
        twos="__import__('time').sleep(1000)",
        threes="return 1 // 0",
        fours="raise SystemExit",
        fives="hoard = [bytes(range(256)) * 4000 for _ in range(1000)]",
        sixes="print('李 ✓')",
    )
    source = replaced(source, "3 in counts and 2 in counts", "counts.count(0) == 4")
    graded = grade(write(folder / "up", {"yahtzee.py": source}))
    assert not graded.faults
    assert {"ones", "twos", "threes", "fours", "fives", "full_house"} <= graded.lost
    assert graded.outcome("sixes") == graded.outcome("chance") == "passed"
    assert "four alike plus one other face" in graded["full_house"]
    assert "ZeroDivisionError" in graded["threes"] and "memory" in graded["fives"]
    assert "time limit" in graded["ones"] and "time limit" in graded["twos"]
    assert line_of(source, "sleep(1000)") in graded["twos"] and ", line " in graded["ones"]


def test_lines_outside_functions(folder):
    """A window, a library and a loop at the top level cost what they cost on Gradescope."""
    has_tk = not subprocess.run([sys.executable, "-c", "import tkinter"]).returncode
    for name, lines, cause in (
        ("loop", "while True:\n    pass", "time limit"),
        ("window", "__import__('tkinter').Tk().mainloop()", "TclError" if has_tk else "tkinter"),
        ("plot", "if True:\n    from matplotlib import pyplot\npyplot.plot([1])\n1 / 0", "ZeroDiv"),
    ):
        graded = grade(write(folder / name, {"leap.py": f"{LEAP}\n\n{lines}\n"}), EXAMPLE)
        assert graded.score == 10 and cause in graded["files"]


def test_sleep_is_charged(folder):
    def pausing(seconds):
        pause = f"    __import__('time').sleep({seconds})\n    return 366"
        upload = write(folder / f"{seconds}", {"leap.py": replaced(LEAP, "    return 366", pause)})
        return grade(upload, EXAMPLE)

    assert pausing(1.5).score == 10  # the check makes two calls, and has 5 s
    assert pausing(3).lost == {"days_in_year"}


def test_yacht(folder):
    graded = grade(write(folder / "up", {
        path.name: path.read_bytes() for path in (REPO / "solution/yacht").glob("yacht*.py")
    }), "yacht")
    # Without a display, the window waits for staff. It never fails.
    assert {graded.outcome(check) for check in graded.lost} <= {"review", "not_run"}
    assert graded.score >= 20 and not graded.faults


def test_batch(folder, command):
    wrong = replaced(LEAP, "year % 400 == 0", "True")
    endless = replaced(LEAP, "    return 366", "    while True:\n        pass\n    return 366")
    students = write(folder / "class", {
        "José Núñez/leap.py": LEAP, "李明/hw 1/leap.py": wrong, "O'Neil/leap.py": endless,
        "Empty/notes.txt": "",
    })
    output = folder / "out"
    batch = ["batch", students, "--assignment", EXAMPLE, "--output", output, "--jobs", 2]

    def scores():
        with open(output / "grades.csv", encoding="utf-8-sig", newline="") as sheet:
            return {row["Name"]: float(row["Score"]) for row in csv.DictReader(sheet)}

    command(*batch)
    assert scores() == {"José Núñez": 10, "李明": 7, "O'Neil": 8, "Empty": 0}
    page = (output / "report.html").read_text(encoding="utf-8")
    assert "李明" in page or json.dumps("李明") in page
    assert "Centuries are treated like other years" in page
    as_excel_saves = "\ufeffstudent,check,points,comment\r\n李明,centuries,2,Très bien\r\n"
    write(folder, {"adjust.csv": as_excel_saves})
    command(*batch, "--adjust", folder / "adjust.csv")
    assert scores()["李明"] == 9
    if sys.platform == "win32":
        with open(output / "grades.csv"):  # as Excel keeps it
            assert "open in another program" in command(*batch, status=2)
    with filelock.FileLock(output / ".lock"):
        assert "Another `autograder batch`" in command(*batch, status=2)
