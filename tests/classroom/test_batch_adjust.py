"""`batch --adjust` and `batch --due`."""

from datetime import datetime, timezone

import pytest
from classes import HEADER, NO_CENTURIES, RIGHT, Batch, leap_with, with_mishap
from support import autograder, write

from autograder.classroom.adjustments import read_adjustments
from autograder.classroom.deadline import read_due
from autograder.classroom.people import Roster
from autograder.intake.submission import Download, Person, Submission
from autograder.intake.tree import Item
from autograder.model.errors import AssignmentError
from autograder.model.outcome import Check
from autograder.model.settings import Files, Settings
from autograder.results.compose import unfinished

HEADINGS = "student,check,points,comment\n"
POLICY = "late_percent_per_day = 10\nlate_grace_minutes = 15\n"


def export(**submissions):
    files = {"submission_metadata.yml": ""}
    for number, (name, (time, source)) in enumerate(submissions.items(), 1):
        files[f"{name}/leap.py"] = source
        files["submission_metadata.yml"] += (
            f"{name}:\n  :submitters:\n  - :name: The {name}\n    :sid: '{number}'\n"
            f"  :created_at: 2026-09-{time}:00.000000000 Z\n")
    return files


def test_adjustments_and_the_deadline_reach_every_file_and_last(tmp_path):
    leap = leap_with(tmp_path, mishaps=True, policy=POLICY)
    folder = write(tmp_path / "class", export(
        appeal=("12 04:30", NO_CENTURIES), excused=("14 12:00", RIGHT),
        grace=("12 04:10", RIGHT), review=("11 12:00", with_mishap("review"))))
    gradebook = HEADER + "".join(f"S,{n},{n},,S,,,\n" for n in range(1, 5))
    sheet = tmp_path / "points.csv"

    def run(*more):
        return Batch(folder, tmp_path / "out", leap, "--jobs", 1, *more, gradebook=gradebook)

    sheet.write_text(HEADINGS + "The appeal,centuries,2,<b>Granted</b>\n2,days_late,0,Ill\n"
                                "the REVIEW,mishap,0.5,\n")
    first = run("--adjust", sheet, "--due", "2026-09-11T23:59-04:00")
    assert first.canvas == {"1": "9", "2": "11", "3": "11", "4": "10.5"}  # (8 + 2) less 10%
    assert [row["Final"] for row in first.rows] == ["yes"] * 4
    assert first.rows[0]["centuries"] == "2" and "Days late: 1." in first.notes["The appeal"]
    results = first.results("appeal")
    assert results.score == 9 and "<b>Granted</b>" in results["centuries"]
    assert "Late penalties 1 1 Points that staff withheld 1 0.5 The whole class 2.5" in (
        first.page["losses"])

    sheet.unlink()
    write(folder, {"review/leap.py": with_mishap("review") + "# Again.\n"})
    second = run()
    assert second.canvas == first.canvas and second.results("appeal").data == results.data
    assert "1 graded now, 3 kept" in second.said and "which an earlier run kept" in second.said
    assert "The review: The files changed after staff set mishap." in second.said

    sheet.write_text(HEADINGS + "The appeal,centuries,99,\nNobody,centuries,1,\n")
    wrong = autograder("batch", folder, "--output", tmp_path / "out", "--assignment", leap,
                       "--adjust", sheet)
    assert wrong.returncode == 2 and "line 2: " in wrong.stderr and "line 3: " in wrong.stderr

    sheet.write_text(HEADINGS)
    third = run("--adjust", sheet, "--due", "2026-09-13T12:00Z")
    assert third.canvas == {"1": "8", "2": "9.9", "3": "11"} and "4 kept" in third.said
    assert "lacks it: The appeal,centuries,2,<b>Granted</b>" in third.warned
    results = third.results("appeal")
    assert results.score == 8 and "staff" not in results["centuries"]
    assert "4,mishap,POINTS," in third.page["concerns"]


def read(tmp_path, text):
    people = [[Person("Zoë One", "007", "zoe@example.edu"), Person("Partner Two", "8")],
              [Person("Twin", "21")], [Person("twin", "22")], [Person("threestudent", "30")]]
    download = Download("Gradescope export", [
        Submission(f"submission_{at}", group, Item("")) for at, group in enumerate(people)])
    checks = [Check("window", "The window", 3), Check("bonus", "Same", 2, extra_credit=True),
              Check("rules", "Same", 0, penalty=2)]
    rows = unfinished(checks, Settings("", Files(["a.py"]))).tests
    path = write(tmp_path, {"a.csv": text}) / "a.csv"
    found, errors = read_adjustments(path, Roster(download, []), rows, False)
    return [(one.submission, one.check, one.points) for one in found], " ".join(errors)


@pytest.mark.parametrize("text", [
    HEADINGS + "Zoë One,window,2.5,\n",
    HEADINGS + '"one, zoe", The Window ,2.50\n8,test_window,2.5,"the same, for the partner"\n',
    "\ufeffAppeals;;\r\n;;\r\nPoints;CHECK;Student\r\n2,5;window;7\r\n;;\r\n",
    "student\tcheck\tpoints\tcomment\tgrader\nZOE@example.edu\twindow\t2.5\t\tme",
])
def test_a_row_is_read_however_it_was_typed(text, tmp_path):
    assert read(tmp_path, text) == ([(0, "window", 2.5)], "")


def test_extra_credit_penalties_and_names_as_canvas_writes_them(tmp_path):
    text = HEADINGS + "Student Three,bonus,2,\n21,rules,-1.5,\n"
    assert read(tmp_path, text) == ([(3, "bonus", 2), (1, "rules", -1.5)], "")


@pytest.mark.parametrize("row, message", [
    ("Twin,window,1,", "several submissions. Write one of these in its place: 21, 22."),
    ("Zoe Onne,window,1,", "Did you mean 'Zoë One'?"),
    (",window,1,", "no submission is by ''"),
    ("21,windw,1,", "Did you mean 'window'?"),
    ("21,same,1,", "several checks"),
    ("21,window,3.01,", "from 0 to 3 points"),
    ("21,window,-1,", "from 0 to 3 points"),
    ("21,rules,-3,", "from -2 to 0 points"),
    ("21,window,,", "points are missing"),
    ("21,window,nan,", "not a plain number"),
    ("21,window,+1,", "new score"),
    ("21,window,2,5", "write 2.5"),
    ("21,window,2,fine, really", "more cells than headings"),
    ("Partner Two,window,2,", "line 2 gives 1 for window of the same submission"),
    ("21,days_late,1,", "needs late_percent_per_day"),
])
def test_a_wrong_row_is_named_by_its_line(row, message, tmp_path):
    errors = read(tmp_path, f"{HEADINGS}007,window,1,\n\n{row}\n")[1]
    assert "a.csv, line 4: " in errors and message in errors


@pytest.mark.parametrize("text, message", [
    ("21,window,1,\n", "first row with the headings"),
    (HEADINGS + '21,window,1,"Fine\n22,window,1,\n', "line 2: a quotation mark is never closed"),
    (HEADINGS.encode("utf-16"), "CSV UTF-8"),
])
def test_a_wrong_file_is_refused(text, message, tmp_path):
    with pytest.raises(AssignmentError, match=message):
        read(tmp_path, text)


def test_a_deadline_needs_a_time_of_day():
    for text in ("2026-09-12T03:59Z", "2026-09-11 23:59:00-0400", "2026-09-12T09:29:00.0+05:30"):
        assert read_due(text) == (datetime(2026, 9, 12, 3, 59, tzinfo=timezone.utc), False)
    assert read_due("2026-09-11T23:59") == (datetime(2026, 9, 11, 23, 59).astimezone(), True)
    for text in ("2026-09-11", "9/11/2026 23:59", "2026-02-30T12:00Z", ""):
        with pytest.raises(AssignmentError, match="Write it like"):
            read_due(text)
