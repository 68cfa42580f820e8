"""`new`, `verify` and `build`, from each starting point."""

import subprocess
import sys

import own_work
import pytest
from support import edit, grade, replaced, write


def check_py(handout):
    return subprocess.run([sys.executable, handout / "check.py"], capture_output=True,
                          errors="replace")


@pytest.mark.parametrize("name", ["example-script", "example-class"])
def test_new(folder, command, name):
    assert "Made" in command("new", folder / name, "--from", name)
    assert "is sound" in command("verify", "--assignment", folder / name)


@pytest.mark.parametrize("name, right, wrong, shown", [
    ("words", own_work.FUNCTIONS, own_work.WRONG_FUNCTIONS, "words.longest(["),
    ("greet", own_work.SCRIPT, own_work.WRONG_SCRIPT, "Letters:"),
], ids=["words", "greet"])
def test_from_file(folder, command, build, name, right, wrong, shown):
    file = f"{name}.py"
    write(folder, own_work.with_crlf({file: right, f"wrong/{file}": wrong}))
    command("new", folder / "hw", "--from", folder / file)
    said, handout = build(folder / "hw", name)
    assert "is sound" in said
    graded = grade(folder / "wrong", folder / "hw")
    assert graded.lost and not graded.faults and shown in graded.summary
    assert check_py(handout).returncode == 1
    write(handout, {file: right})
    assert "Next: upload" in check_py(handout).stdout


def test_isolated_suite(folder, build):
    write(folder / "hw", own_work.with_crlf(own_work.ISOLATED))
    graded = grade(folder / "hw" / "solution", folder / "hw")
    assert graded.score == 6, [graded[check] for check in graded.lost]
    wrong = write(folder / "wrong", {"calculator.py": own_work.WRONG_CALCULATOR})
    graded = grade(wrong, folder / "hw")
    assert graded.score == 2 and not graded.faults
    build(folder / "hw", "isolated")


def test_old_autograder(folder, command, build):
    write(folder / "old", own_work.with_crlf(own_work.OLD_AUTOGRADER))
    write(folder, {"calculator.py": own_work.CALCULATOR,
                   "class/Ann/calculator.py": own_work.WRONG_CALCULATOR})
    said = command("new", folder / "hw", "--from", folder / "old", "--solution",
                   folder / "calculator.py")
    built, _ = build(folder / "hw", "old")
    if sys.platform == "win32":  # there is no bash, so there must be no grade
        assert "WSL" in said and "is not proved here" in built
        for more in (["grade", folder / "class/Ann"],
                     ["batch", folder / "class", "--output", folder / "out"]):
            assert "WSL" in command(*more, "--assignment", folder / "hw", status=2)
        assert not (folder / "out" / "grades.csv").exists()
    else:
        assert "earns 4 of 4" in said and "is sound" in built
        assert grade(folder / "class/Ann", folder / "hw").score == 1
        edit(folder / "hw/assignment.toml", "\nseconds = 580 ", "\nseconds = 2 ")
        for name, line, cause in (
            ("loop", "while b: pass", "line 2"),
            ("hoard", "_ = b and (b'x' * 10**9, time.sleep(99))", "memory"),
        ):
            source = replaced(own_work.CALCULATOR, "    return a + b",
                              f"    {line}\n    return a + b\nimport time")
            graded = grade(write(folder / name, {"calculator.py": source}), folder / "hw")
            assert graded.score == 1 and cause in graded.summary
