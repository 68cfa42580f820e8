"""Yahtzee's handout, as a student uses it, in a Python that has no packages yet."""

import subprocess
import sys
import venv

import pytest
from support import SOLUTION, SOLUTION_TESTS, misbehaving, write


@pytest.fixture(scope="module")
def handout(home, build):
    return build("yahtzee", "yahtzee")[1]


def run(python, *arguments, **options):
    done = subprocess.run([python, *arguments], capture_output=True, encoding="utf-8",
                          errors="replace", **options)
    assert not done.stderr
    return done.stdout


def test_the_install_command_works_as_pasted(handout, tmp_path):
    venv.create(tmp_path / "my python", with_pip=True, symlinks=sys.platform != "win32")
    python = tmp_path / "my python" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    write(handout, {"yahtzee.py": SOLUTION, "test_yahtzee.py": SOLUTION_TESTS})
    # A terminal can show any letter. A pipe can with this.
    said = run(python, "-X", "utf8", handout / "check.py")
    assert "Next: run the install command" in said
    *_, line = (line for line in said.splitlines() if "-m pip install" in line)
    subprocess.run(line.strip(), shell=True, check=True)  # by cmd on Windows
    said = run(python, handout / "check.py")
    assert said.count("\nPASS  ") == 8 and "Next: upload yahtzee.py" in said


def test_check_stops_a_loop(handout):
    write(handout, {"yahtzee.py": misbehaving(ones="while True:\n    print('李')")})
    (handout / "test_yahtzee.py").unlink(missing_ok=True)
    said = run(sys.executable, handout / "check.py", "--seconds", "1")
    assert "FAIL  Examples" in said and "yahtzee.ONES" in said and "yahtzee.py, line" in said


def test_check_reads_text_as_gradescope_does(handout):
    reading = "assert open('word.txt').read() == 'café'"
    write(handout, {"yahtzee.py": misbehaving(ones=reading), "word.txt": "café"})
    assert "PASS  Examples" in run(sys.executable, handout / "check.py")


def test_driver(handout):
    write(handout, {"yahtzee.py": SOLUTION})
    assert "FULL_HOUSE: 25" in run(sys.executable, handout / "driver.py", "--dice", *"35353",
                                   input="full house\n")
