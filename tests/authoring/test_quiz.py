"""The Canvas quiz."""

import os
import runpy
import subprocess
import sys
from datetime import date
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from autograder.authoring.build.quiz import ScoringQuestion, quiz_files, scoring_questions

ROOT = Path(__file__).parents[2]
QUIZ = ROOT / "autograder/assignments/yahtzee/quiz.txt"


def saved(folder, data):
    (folder / "quiz.txt").write_bytes(data)
    return folder / "quiz.txt"


def test_the_quiz_is_ten_points_of_qti_and_its_manifest_names_real_files():
    trees = {name: ElementTree.fromstring(data) for name, data in quiz_files(QUIZ).items()}
    listed = {file.get("href") for file in trees.pop("imsmanifest.xml").iterfind(".//{*}file")}
    assert listed == set(trees)
    assert sum(len(tree.findall(".//{*}item")) for tree in trees.values()) == 10
    assert {float(points.text) for tree in trees.values()
            for points in tree.iterfind(".//{*}points_possible")} == {10}


def test_the_solution_agrees_with_every_scoring_answer():
    names = {"yahtzee": SimpleNamespace(**runpy.run_path(str(ROOT / "solution/yahtzee.py")))}
    questions = scoring_questions(QUIZ)
    assert [question.answer for question in questions] == ["12", "22", "0", "30", "0", "0"]
    assert all(str(eval(each.expression, names)) == each.answer for each in questions)


def test_questions_come_from_the_visible_text(tmp_path):
    source = saved(tmp_path, b"1.  what does\n    `f(1)` return?\n*a) `None`\nb) 2\n\n"
                             b"2.  Is `f(2)` slow?\n*a) Yes\nb) No\n")
    assert scoring_questions(source) == [ScoringQuestion("f(1)", "None")]


@pytest.mark.parametrize("answers", [b"= [1, 5]", b"= 3 +- 1", b"[*] 1\n[*] 2"])
def test_a_scoring_question_needs_one_answer(tmp_path, answers):
    with pytest.raises(ValueError, match="line 1:\n.*exactly one right answer"):
        scoring_questions(saved(tmp_path, b"1. What does `f()` return?\n" + answers + b"\n"))


def test_another_day_gives_the_same_bytes(monkeypatch):
    today = quiz_files(QUIZ)
    clock = SimpleNamespace(date=SimpleNamespace(today=lambda: date(2001, 2, 3)))
    monkeypatch.setattr("text2qti.xml_imsmanifest.datetime", clock)
    assert quiz_files(QUIZ) == today


def test_a_source_saved_on_windows_gives_the_same_bytes(tmp_path):
    source = saved(tmp_path, b"\xef\xbb\xbf" + QUIZ.read_bytes().replace(b"\n", b"\r\n"))
    assert quiz_files(source) == quiz_files(QUIZ)
    assert scoring_questions(source) == scoring_questions(QUIZ)


def test_images_are_found_beside_the_source(tmp_path):
    (tmp_path / "die.png").write_bytes(b"picture")
    before = Path.cwd()
    assert b"picture" in quiz_files(saved(tmp_path, b"1. ![a die](die.png)\n= 3\n")).values()
    assert Path.cwd() == before


def test_the_home_folder_is_left_alone(tmp_path):
    code = ("import pathlib, sys; from autograder.authoring.build.quiz import quiz_files; "
            "quiz_files(pathlib.Path(sys.argv[1]))")
    subprocess.run([sys.executable, "-c", code, QUIZ], cwd=ROOT, check=True,
                   env={**os.environ, "HOME": str(tmp_path), "USERPROFILE": str(tmp_path)})
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("data, message", [
    (b"", "No questions"),
    (b"1. Which?\na) This\nb) That\n", "(?s)quiz.txt.*line 4.*correct choice"),
    (b"```{.python .run}\nprint('1. Which?\\n= 1')\n```\n", "never run"),
])
def test_a_bad_source_is_explained(tmp_path, data, message):
    with pytest.raises(ValueError, match=message):
        quiz_files(saved(tmp_path, data))
