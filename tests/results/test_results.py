"""The total, the summary, and the other forms of results."""

import io
import random
from xml.etree import ElementTree

import pytest
from PIL import Image
from support import Graded, autograder, configure, grade, write

CHECKS = """
from pathlib import Path
from gradescope_utils.autograder_utils.decorators import weight
from autograder import api

def test_gate(student):
    assert student.module("m").GATE, "The gate is \\x1b shut <here>."

@weight(4)
def test_main(student):
    student.needs("gate")
    student.attach(Path(__file__).with_name("noise.png").read_bytes())

@weight(2)
def test_bonus(student):
    assert student.module("m").BONUS

def test_tidy(student):
    assert student.module("m").TIDY
"""


@pytest.fixture
def lab(tmp_path):
    noise = Image.frombytes("L", (310, 310), random.Random(0).randbytes(310 * 310))
    noise.save(png := io.BytesIO(), "PNG")
    folder = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n', "checks.py": CHECKS,
        "solution/m.py": "GATE = BONUS = TIDY = 1", "starter/m.py": "GATE = BONUS = TIDY = 0",
        "noise.png": png.getvalue(),
    })
    configure(folder, rubric='extra_credit = ["bonus"]\npenalties = { tidy = 3 }')
    return folder


@pytest.mark.parametrize("values, score, next_step", [
    ("1, 1, 1", 6, "nothing for you to fix"),
    ("1, 0, 1", 4, "Optional, for extra credit: Bonus"),
    ("1, 0, 0", 1, "Fix next: Tidy"),
    ("0, 1, 1", 2, "Fix next: Gate"),
    ("0, 1, 0", 0, "Fix next"),
])
def test_extra_credit_penalties_and_a_gate(lab, tmp_path, values, score, next_step):
    graded = grade(write(tmp_path / "upload", {"m.py": f"GATE, BONUS, TIDY = {values}"}), lab)
    assert graded.score == score and f"Score: {score} of 4." in graded.summary
    assert graded.maximum == 4 and next_step in graded.summary
    assert ("takes 3 off" in graded["tidy"]) == values.endswith("0")
    # The picture is nearly 100 KB, and Graded holds each output to Gradescope's cut.
    assert ("<img" in graded["main"]) == values.startswith("1")


def test_junit_and_a_least_score_for_any_ci(lab, tmp_path):
    def run(folder, least):
        return autograder("grade", lab / folder, "--assignment", lab, "--fail-under", least,
                          "--junit", "out/junit.xml", "--output", "results.json", cwd=tmp_path)

    assert run("solution", 6).returncode == 0
    assert run("starter", 0.5).returncode == 1 and Graded(tmp_path / "results.json").score == 0
    [suite] = ElementTree.parse(tmp_path / "out" / "junit.xml").getroot()
    assert [suite.get(key) for key in ("name", "tests", "failures", "skipped", "errors")] == [
        "Lab", "4", "3", "1", "0"]
    assert "shut <here>" in suite.find("testcase[@name='Gate']/failure").text
    assert suite.find("testcase[@name='Main']/skipped") is not None
    assert not suite.findall("testcase/properties")
    assert suite.find("properties/property[@name='tidy.score']").get("value") == "-3"
    assert run("solution", "nan").returncode == 2


def test_results_replace_only_results(lab, tmp_path):
    write(tmp_path, {"m.py": "GATE = 1", "notes.txt": "Mine"})
    for flag, name in [("--output", "m.py"), ("--junit", "m.py"), ("--output", "lab/checks.py")]:
        before = (tmp_path / name).read_bytes()
        run = autograder("grade", "m.py", "--assignment", lab, flag, name, cwd=tmp_path)
        assert run.returncode == 2 and (tmp_path / name).read_bytes() == before
    run = autograder("grade", "m.py", "--assignment", lab, "--output", "notes.txt", cwd=tmp_path)
    assert [path.read_text() for path in tmp_path.glob("notes.kept*")] == ["Mine"]
    assert Graded(tmp_path / "notes.txt").score == 1 and "notes.kept-1.txt" in run.stderr
