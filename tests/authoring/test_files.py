"""Which of an instructor's files go where: none is lost, and none gives an answer away."""

import contextlib
import gzip
import html
import io
import json
import marshal
import tarfile
import zipfile
from importlib.util import MAGIC_NUMBER

import pytest
from support import autograder, configure, grade, write, zipped

from autograder.authoring.build.handout_files import handout_files
from autograder.authoring.build.image import settings_to_raise
from autograder.authoring.build.leaks import refuse_leaks
from autograder.model.assignment import load_assignment
from autograder.model.errors import AssignmentError
from autograder.model.settings import Limits

RIGHT = 'def sign(n):\n    if n < 0:\n        return "minus"\n    return "plus" if n else "zero"\n'
GIVEN = "prices = list([3, 5])\nprices.append(len(prices) * 5)\nprint(prices)"
CHECKS = ("from gradescope_utils.autograder_utils.decorators import weight\nimport rules\n"
          "@weight(1)\ndef test_it(student):\n    assert student.module('m').sign(0) == 'zero'\n")


def lab(folder, more, files=""):
    return write(folder / "lab", {
        "assignment.toml": f'title = "Lab"\n[files]\nrequired = ["m.py"]\n{files}\n',
        "checks.py": CHECKS, "rules.py": "", "solution/m.py": RIGHT, "starter/m.py": "", **more})


def tarred(name, text):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:xz") as tar:
        (member := tarfile.TarInfo(name)).size = len(text)
        tar.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def paragraphs(tag):
    return "".join(f"<{tag}><b>{html.escape(line)}</b></{tag}>" for line in RIGHT.splitlines())


DISGUISES = {
    "backup.zip": zipped({"old/m.py": RIGHT}),
    "picture.png": zipped({"inner.zip": zipped({"a.txt": RIGHT.replace("sign", "f")})}),
    "old.tar.xz": tarred("m.py", RIGHT),
    "m.py.gz": gzip.compress(RIGHT.encode()),
    "notes.txt": RIGHT.encode("utf-16"),
    "task.docx": zipped({"word/document.xml": paragraphs("w:p").replace("&quot;", "\u201c")}),
    "m.html": paragraphs("div"),
    "m.diff": "@@ -0,0 +1,4 @@\n" + "".join(f"+{line}\n" for line in RIGHT.splitlines()),
    "key.pyc": MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(RIGHT, "m.py", "exec")),
    "run.ipynb": json.dumps({"cells": [
        {"cell_type": "code", "source": "%cat m.py", "outputs": [{"text": RIGHT}]}]}),
    ".m.py.orig": RIGHT,
    "results.json": '{"extra_data": {"max_score": 1, "grader_fault": false}}',
    "old.7z": b"7z\xbc\xaf\x27\x1c",
}


@pytest.mark.parametrize("name", DISGUISES)
def test_a_disguised_answer_is_refused(tmp_path, name):
    assignment = load_assignment(lab(tmp_path, {f"starter/{name}": DISGUISES[name]}))
    with pytest.raises(AssignmentError, match=f"{name}.* (would give away|cannot be searched)"):
        refuse_leaks(assignment, handout_files(assignment, []))


@pytest.mark.parametrize("code, output, said", [
    ("total = ...", "18", "an output of solution/m.ipynb"),
    ("total = sum(prices)  # SOLUTION", "", "give away solution/m.ipynb"),
    ("total = ...", "", ""),
])
def test_a_starter_notebook_keeps_no_trace_of_the_answer(tmp_path, code, output, said):
    def notebook(*answer):
        return json.dumps({"cells": [
            {"cell_type": "code", "source": text, "outputs": [{"data": {"text/plain": [shown]}}]}
            for text, shown in [(GIVEN, "[3, 5, 10]"), answer, (answer[0] + "\nx = 1", "")]]})

    folder = lab(tmp_path, {"solution/m.ipynb": notebook("total = sum(prices) + 0", "18"),
                            "starter/m.ipynb": notebook(code, output)})
    for part in "solution", "starter":
        (folder / part / "m.py").unlink()
    assignment = load_assignment(folder)
    with pytest.raises(AssignmentError, match=said) if said else contextlib.nullcontext():
        refuse_leaks(assignment, handout_files(assignment, []))


def test_another_right_answer_is_a_secret_too(tmp_path):
    other = "def sign(n):\n    return ['zero', 'plus', 'minus'][(n > 0) - (n < 0)]\n"
    assignment = load_assignment(lab(tmp_path, {"also_right/a/m.py": other, "starter/a": other}))
    with pytest.raises(AssignmentError, match="would give away also_right/a/m.py"):
        refuse_leaks(assignment, handout_files(assignment, []))


@pytest.mark.parametrize("pattern", ["*", "**/*"])
def test_a_wide_data_pattern_matches_only_data(tmp_path, pattern):
    folder = lab(tmp_path, {
        "words.txt": "a", "bugs.toml": "", "also_right/a/m.py": RIGHT, "key.txt": "zero",
        "more_checks.py": "KEY = open('key.txt').read()", "class/grades.csv": "",
        "class/.autograder-written": "",
    }, f'data = ["{pattern}"]')
    assert load_assignment(folder).supplied.keys() - {"starter/m.py"} == {"words.txt"}
    assignment = load_assignment(write(folder, {"m_old.py": RIGHT}))
    with pytest.raises(AssignmentError, match="data file m_old.py would give away solution"):
        refuse_leaks(assignment, handout_files(assignment, []))
    with pytest.raises(AssignmentError, match="take checks.py out"):
        load_assignment(lab(tmp_path, {}, 'data = ["checks.py"]'))


def test_build_loses_no_file(tmp_path):
    kept = {"build/a.txt": "a", "dist/b": "b", "results.json": "{}", ".vscode/settings.json": "{}",
            "photos.zip": zipped({"a.txt": "Nothing here."})}
    folder = lab(tmp_path, {
        **{f"starter/{name}": data for name, data in kept.items()},
        "starter/ReadMe.md": "Café \u2013 menu".encode("cp1252"),
        "starter/requirements.txt": "rich",
        "starter/.DS_Store": "", "starter/env/pyvenv.cfg": "", "starter/.env": "KEY=1",
        "quiz.txt": "1. Which?\n= 1\n".encode("utf-16")})
    configure(folder, limits="total_seconds = 900")
    out = write(tmp_path / "out", {"autograder.zip": "mine"})
    run = autograder("build", "--assignment", folder, "--output", out)
    assert "at least 31 minutes" in run.stdout, run.stderr
    assert (out / "autograder.kept-1.zip").read_text() == "mine" and (out / "quiz.zip").exists()
    with zipfile.ZipFile(out / "handout.zip") as handout:
        assert {name for name in handout.namelist() if not name.startswith("checker/")} == {
            *kept, "README.md", "requirements.txt", "m.py", "check.py", ".flake8"}
        assert handout.read("README.md").decode().startswith("Café \u2013 menu")
        assert {b"rich"} < set(handout.read("requirements.txt").split())
    (folder / "quiz.txt").unlink()
    assert autograder("build", "--assignment", folder, "--output", out).returncode == 0
    assert {path.name for path in out.glob("*.zip")} == {
        "autograder.zip", "autograder.kept-1.zip", "handout.zip"}


def test_a_starter_file_is_never_replaced_by_ours(tmp_path):
    with pytest.raises(AssignmentError, match="starter/check.py"):
        handout_files(load_assignment(lab(tmp_path, {"starter/check.py": "mine"})), [])


@pytest.mark.parametrize("saved, opened", [
    ("cp1252", ""), ("utf-8-sig", ""), ("utf-16", ""), ("cp1252", ", encoding='latin-1'")])
def test_a_data_file_reads_as_it_did_on_the_instructors_computer(tmp_path, saved, opened):
    folder = lab(tmp_path, {
        "solution/m.py": f"def sign(n):\n    return open('w.txt'{opened}).read()\n",
        "checks.py": CHECKS.replace("'zero'", "'zéro'"), "w.txt": "zéro".encode(saved),
    }, 'data = ["w.txt"]')
    assert grade(folder / "solution", folder).score == 1


def test_a_large_data_file_raises_the_default_limits_only(tmp_path):
    folder = lab(tmp_path, {"a.csv": bytes(4_000_000)}, 'data = ["a.csv"]')
    assert load_assignment(folder).settings.limits == Limits(seconds=9, memory_mb=160)
    configure(folder, limits="seconds = 2")
    assert load_assignment(folder).settings.limits == Limits(seconds=2, memory_mb=160)


def test_only_limits_beyond_gradescopes_own_are_remarked_on():
    assert list(settings_to_raise(Limits(total_seconds=280, memory_mb=640))) == []
    time, memory = settings_to_raise(Limits(total_seconds=3000, memory_mb=700))
    assert "longest timeout is 40 minutes" in time and "828 MB" in memory
