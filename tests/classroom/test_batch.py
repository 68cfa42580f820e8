"""`autograder batch`, through the real command."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classes import (
    HEADER, HOSTILE, NO_CENTURIES, POINTS, RIGHT, Batch, leap_with, table, with_mishap,
)
from support import autograder, grade, replaced, wait_until, write, zipped


@pytest.fixture(scope="module")
def leap(tmp_path_factory):
    return leap_with(tmp_path_factory.mktemp("assignment"))


@pytest.fixture
def mishaps(tmp_path):
    return leap_with(tmp_path, mishaps=True)


@pytest.fixture(scope="module")
def export(leap, tmp_path_factory):
    """A zipped Gradescope export with all that is awkward in one."""
    metadata = f"""---
submission_1:
  :submitters:
  - :name: Zoë
    :sid: 0123
    :email: zoe@example.edu
  - :name: '=1+1;@SUM(A1)'
    :sid: null
    :email: MAIL@example.edu
  :created_at: &when 2026-01-01 10:00:00.000000000 Z
  :score: 9.0
submission_2:
  :submitters:
  - :name: '{HOSTILE}'
    :sid: '14'
  :created_at: *when
  :score: '0.0'
submission_3:
  :submitters: []
  :score:
submission_4:
  :submitters:
  - :name: Zoë
    :sid: '77'
    :email: other@example.edu
  :score: 7.0
submission_5:
  :submitters:
  - :name: Gone
"""
    top = "assignment_9_export"
    folder = write(tmp_path_factory.mktemp("export"), {"export.zip": zipped({
        f"{top}/submission_metadata.yml": metadata, f"__MACOSX/{top}/._x": "",
        f"{top}/submission_1/leap.py": NO_CENTURIES,
        f"{top}/submission_2/leap.py": f"raise ValueError({HOSTILE!r})",
        f"{top}/submission_3/": "", f"{top}/submission_4/leap.py": NO_CENTURIES,
    })})
    gradebook = HEADER + POINTS + (
        "Z,11,123,z,S,,2.00,\nM,12,,mail@example.edu,S,,,\nNot the SID,14,9,n,S,,5.00,\n"
        "By SID,15,77,s,S,,,\nBy mail,16,78,other@example.edu,S,,,\nZeros,17,077,,S,,,\n"
    )
    return Batch(folder / "export.zip", folder / "out", leap, gradebook=gradebook)


def test_an_export_has_a_row_for_each_student(export):
    assert sorted((row["Name"], row["ID"], row["Score"]) for row in export.rows) == [
        ("'=1+1;'@SUM(A1)", "", "7"), (HOSTILE, "14", "0"),
        ("No submitter (submission_3)", "", "0"), ("Zoë", "0123", "7"), ("Zoë", "77", "7"),
    ]
    assert [row["centuries"] + row["days_in_year"] for row in export.rows[-3:]] == ["02"] * 3
    assert "submission_5 (Gone) is listed" in export.said
    assert "Centuries are treated like other years 3 of 5" in export.page["topics"]
    assert "Median 7 of 10 Mean 4.2 of 10" in export.page["scores"]
    assert "2 0 –9 10 –19" in export.page["scores"] and "3 70 –79" in export.page["scores"]
    assert "No submitter (submission_3) no score 0" in export.page["changes"]
    assert "3 of 5 students" in export.page["changes"] and "9 7 −2" in export.page["changes"]
    assert "names no submitter" in export.page["concerns"]


def test_an_export_is_matched_by_sid_or_email_and_never_guessed(export):
    assert export.canvas == {"11": "7", "12": "7"}
    assert list(table(export.output / "canvas.csv")[0]) == [
        "Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Leap years (7)"]
    assert "(14): could not be matched to anyone" in export.said
    assert "several rows fit: By SID (ID 15), By mail (ID 16)." in export.page["canvas"]
    assert "Z: 2.00 becomes 7" in export.said


def test_a_canvas_download_under_a_late_policy(tmp_path):
    assignment = leap_with(tmp_path, policy="late_percent_per_day = 10")
    download = zipped({
        "de_la_cruzXX_11_900_leap.py": NO_CENTURIES, "de_la_cruzXX_11_1000_leap-1.py": RIGHT,
        "de_la_cruzXX_11_901_notes_2_3.txt": "", "tardy_LATE_12_902_leap.py": NO_CENTURIES,
        "LATE_anon_13_903_leap.py": "", "zipper_14_904_work-2.zip": zipped({"a/leap.py": RIGHT}),
        "typist_15_text.html": "", "notes.txt": "",
    }).replace(b"XX", "é".encode())  # UTF-8, without the flag that says so
    write(tmp_path, {"submissions.zip": download})
    gradebook = HEADER + POINTS.replace("10.00", "20.00") + "".join(
        f"S,{number},,,S,,{'EX' * (number == 15)},\n" for number in range(11, 16))
    batch = Batch(tmp_path / "submissions.zip", tmp_path / "out", assignment,
                  "--due", "2026-01-01T00:00Z", gradebook=gradebook)
    assert "--due is not applied" in batch.warned
    assert batch.scores == {
        "anon_13": "0", "de_la_cruzé": "10", "tardy": "7", "typist": "0", "zipper": "10"}
    assert batch.canvas == {"11": "10", "14": "10"}
    assert "before the late penalty" in batch.notes["tardy"] and "is excused" in batch.said
    assert "notes.txt is not named as Canvas" in batch.said
    for text in (batch.warned, batch.page[""]):
        assert "before [policy]" in text and "is 20 in Canvas, but this rubric is out of 10" in text


def test_dangerous_members_cost_only_their_own_student(leap, tmp_path):
    link = zipfile.ZipInfo("class/link/leap.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = tmp_path / "escaped.py"
    write(tmp_path, {"class.zip": zipped({
        "class/fine/leap.py": RIGHT, "class/fine/film.mov": b"0" * 2_000_000,
        f"class/climber/{'../' * 20}{outside}": RIGHT, str(outside): RIGHT, "../up.py": "",
        link: str(leap / "solution/leap.py"), "class/huge/leap.py": RIGHT + "#" * 2_000_000,
        "class/broken.zip": "not a zip", "class\\windows\\leap.py": NO_CENTURIES,
    })})
    batch = Batch(tmp_path / "class.zip", tmp_path / "out", leap)
    assert batch.scores == {
        "broken": "0", "climber": "0", "fine": "10", "huge": "0", "link": "0", "windows": "7"}
    for name, why in dict(
        broken="damaged", climber="leads out", huge="too large", link="symbolic link"
    ).items():
        assert why in batch.notes[name]
    assert not outside.exists() and not batch.notes["fine"] and "../up.py" in batch.said


def test_folders_are_graded_again_only_after_a_change(leap, tmp_path):
    assignment = shutil.copytree(leap, tmp_path / "leap")
    folder = write(tmp_path / "class", {
        "Student_One/leap.py": NO_CENTURIES, "two.zip": zipped({"leap.py": RIGHT}),
        "Twin/leap.py": "", "same/notes.txt": "", "Same.zip": zipped({}),
    })
    output = folder / "graded" / "week 1"
    gradebook = write(tmp_path, {"book.csv": HEADER + (
        '"One, Student",1,,,S,,,\nS,2,,two,S,,,\nTwin,3,,,S,,,\nTwin,4,,,S,,,\nSame,5,,,S,,,\n'
    )}) / "book.csv"
    batch = Batch(folder, output, assignment, "--gradebook", gradebook)
    assert batch.canvas == {"1": "7", "2": "10"}
    assert "several rows fit" in batch.said and "several submissions fit Same" in batch.said

    write(folder, {"Student_One/leap.py": RIGHT})
    write(output, {"results/Twin/results.json": "{", "grades.csv": "Regraded in office hours"})
    batch = Batch(folder, output, assignment, "--jobs", 1)
    assert "5 (1 graded now, 4 kept" in batch.said and batch.scores["Student_One"] == "10"
    assert "Student_One: 7 to 10. The files changed. centuries: 0 to 3." in batch.said
    assert (output / "results/Twin/results.kept-1.json").read_text() == "{"
    assert any(b"office hours" in path.read_bytes() for path in output.glob("grades.kept-*"))
    assert not (output / "canvas.csv").exists()

    settings = (assignment / "assignment.toml").read_text()
    write(assignment, {"assignment.toml": replaced(settings, "# centuries = 6", "centuries = 6")})
    batch = Batch(folder, output, assignment, "--jobs", 1)
    assert "5 graded now" in batch.said and batch.scores["two"] == "13"


def test_what_is_not_a_true_grade_stays_out_of_canvas(mishaps, tmp_path):
    names = ["die", "fault", "fine", "review", "unavailable", "busy"]
    folder = write(tmp_path / "class", {f"{name}/leap.py": with_mishap(name) for name in names})
    gradebook = HEADER + "".join(f"{name},{at},,,S,,3,\n" for at, name in enumerate(names))
    batch = Batch(folder, tmp_path / "out", mishaps, "--jobs", 2, gradebook=gradebook)
    assert list(batch.canvas) == ["2", "5"] and batch.scores["die"] == batch.scores["fault"] == ""
    assert [(row["Final"], row["mishap"]) for row in batch.rows] == [
        ("yes", "1"), ("no", ""), ("no", ""), ("yes", "1"), ("no", ""), ("no", "")]
    for why in ("exit code 9", "disk is on fire", "Staff must grade", "machine cannot run"):
        assert why in batch.page["concerns"]

    (tmp_path / "mended").touch()
    batch = Batch(folder, tmp_path / "out", mishaps, "--jobs", 1, gradebook=gradebook)
    assert "3 graded now, 3 kept" in batch.said and list(batch.canvas) == ["0", "1", "2", "4", "5"]


def living_processes():
    """Return each process's parent."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            parents[int(path.parent.name)] = int(parent)
    return parents


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_a_stopped_run_leaves_no_process_and_keeps_its_work(how, mishaps, tmp_path):
    folder = write(tmp_path / "class", {"a/leap.py": RIGHT, "b/leap.py": with_mishap("stall")})
    process = subprocess.Popen(
        [sys.executable, "-m", "autograder", "batch", folder, "--output", tmp_path / "out",
         "--assignment", mishaps, "--jobs", "1"],
        stderr=subprocess.PIPE, text=True, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until((tmp_path / "stalled").exists)
    parents, family = living_processes(), [process.pid]
    for member in family:
        family += [pid for pid, parent in parents.items() if parent == member]
    assert len(family) > 3
    if how == "kill":
        second = autograder("batch", folder, "--output", tmp_path / "out", "--assignment", mishaps)
        assert second.returncode == 2 and "Another `autograder batch` is writing" in second.stderr
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    said = process.communicate(timeout=40)[1]
    wait_until(lambda: not set(family) & set(living_processes()))
    assert "Traceback" not in said
    assert how == "kill" or process.returncode == 130 and "same command again" in said

    (tmp_path / "mended").touch()
    assert "1 graded now, 1 kept" in Batch(folder, tmp_path / "out", mishaps, "--jobs", 1).said


def test_a_gradebook_that_excel_saved_gives_a_clean_import(leap, tmp_path):
    folder = write(tmp_path / "class", {"Zoë Student/leap.py": RIGHT})
    saved = (
        "\ufeff;;;;;;;\n" + HEADER.replace(",", ";").replace("Quiz", "Leap years")
        + ";;;;;;Manual Posting;\n\n Points Possible;;;;;5;10,00\n;;;;;;;\n"
        + "Student, Zoë;1;2;z;S;;9,5;\nTotal;;;;;;9,5\n"
    ).replace("\n", "\r\n")
    batch = Batch(folder, tmp_path / "out", leap, "--column", 7, gradebook=saved)
    assert (tmp_path / "out/canvas.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Leap years (7)",
        "Points Possible,,,,,10", '"Student, Zoë",1,2,z,S,10',
    ]
    assert "9,5 becomes 10" in batch.said


def test_canvas_gets_no_byte_order_mark_before_last_name(leap, tmp_path):
    folder = write(tmp_path / "class", {"Zoë Student/leap.py": RIGHT})
    gradebook = "\ufeff" + HEADER.replace("Student", "LastName,FirstName") + "Student,Zoë,1\n"
    Batch(folder, tmp_path / "out", leap, gradebook=gradebook)
    assert (tmp_path / "out/canvas.csv").read_bytes().startswith(b"LastName,FirstName,ID,")


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_a_full_disk_loses_nothing(leap, tmp_path):
    def too_small_for_the_report():
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    folder = write(tmp_path / "class", {"a/leap.py": RIGHT})
    output = Batch(folder, tmp_path / "out", leap, gradebook=HEADER + "a,1\nb,2\n").output
    before = {path: path.read_bytes() for path in output.iterdir() if path.is_file()}
    run = autograder("batch", folder, "--output", output, "--assignment", leap, "--no-similarity",
                     preexec_fn=too_small_for_the_report, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert run.returncode == 2 and "report.html cannot be written" in run.stderr
    assert {path: path.read_bytes() for path in output.iterdir() if path.is_file()} == before


def test_batch_and_grade_agree(leap, tmp_path):
    source = replaced(NO_CENTURIES, "return True", "return True if year else exit(help)")
    folder = write(tmp_path / "class", {"a/leap.py": source})
    batch = Batch(folder, tmp_path / "out", leap)
    alone, ours = grade(folder / "a", leap).data, batch.results("a").data
    assert {**alone, "execution_time": 0} == {**ours, "execution_time": 0}


def test_a_name_with_an_accent_where_the_system_knows_only_ascii(leap, tmp_path):
    folder = write(tmp_path / "class", {"Zoë Student/leap.py": RIGHT})
    run = autograder("batch", folder, "--assignment", leap, "--output", tmp_path / "out",
                     env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert run.returncode == 0, run.stderr
    assert "Zoë Student" in (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8")


def test_a_longer_heading_is_taken_when_its_points_fit(leap, tmp_path):
    folder = write(tmp_path / "class", {"Zoë Student/leap.py": RIGHT})
    header = HEADER.replace("Leap years", "PA1: Leap years").replace("Quiz", "Leap years quiz")
    batch = Batch(folder, tmp_path / "out", leap, gradebook=header + POINTS + "Zoë Student,1\n")
    assert "Grades filled in for PA1: Leap years (7): 1." in batch.said


@pytest.mark.parametrize("files, message", [
    ({"book.csv": HEADER.replace("years", "years 2") + POINTS}, "no column named"),
    ({"book.csv": "Name,Score\n"}, "no Student and ID columns"),
    ({"book.csv": HEADER.replace("years", "years quiz")}, "number: Leap years quiz (7)."),
    ({"book.csv": HEADER.replace("Quiz", "LEAP YEARS")}, "several columns"),
    ({"book.csv": HEADER + "A,1.2E+16,,,S,,,\n"}, "line 2: the ID of A is '1.2E+16'"),
    ({"class": zipped({"leap.py": RIGHT})}, "use `autograder grade`"),
    ({"class": "text"}, "neither a folder nor a zip"),
    ({"class": zipped({"submission_metadata.yml": "a: [b"})}, "metadata.yml cannot be read"),
    ({"out/grades.csv": "mine"}, "was not written by `autograder batch`"),
    ({"out/autograder-batch.json": json.dumps({"format": 3})}, "newer autograder"),
])
def test_a_wrong_call_is_refused_before_any_grading(files, message, leap, tmp_path):
    files = {"class": zipped({"a/leap.py": RIGHT}), "book.csv": HEADER + "A,1\n", **files}
    write(tmp_path, files)
    run = autograder("batch", "class", "--output", "out", "--gradebook", "book.csv",
                     "--assignment", leap, cwd=tmp_path)
    assert run.returncode == 2 and message in run.stderr
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {
        tmp_path / name for name in files}
