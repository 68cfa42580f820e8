"""How files of decisions are read, and how their rows add up. Also the deadline as it is typed."""

import itertools
from datetime import datetime, timezone

import pytest
from support import write

from autograder.classroom.adjustments import Reader, kept_file
from autograder.classroom.deadline import read_due
from autograder.classroom.decisions import add_up
from autograder.classroom.people import Roster
from autograder.intake.handed_in import Download, Person, Submission
from autograder.intake.tree import Item
from autograder.model.errors import AssignmentError
from autograder.model.outcome import Check

HEADINGS = "student,check,points,comment\n"
SAVED = "student,check,points,comment,grader,id,replaces\n"
A, B, C = (f"d{digit * 12}" for digit in "123")


def read(tmp_path, text, is_kept=False):
    people = [[Person("Zoë One", "007", "zoe@example.edu"), Person("Partner Two", "8")],
              [Person("Twin", "21")], [Person("twin", "22")], [Person("threestudent", "30")]]
    download = Download("Gradescope export", [
        Submission(f"submission_{at}", group, Item("")) for at, group in enumerate(people)])
    checks = [Check("window", "The window", 3), Check("bonus", "Same", 2, extra_credit=True),
              Check("rules", "Same", 0, penalty=2), Check("total", "The totals", 1)]
    reader = Reader(Roster(download, []), checks, False)
    found = reader.read(write(tmp_path, {"a.csv": text}) / "a.csv", is_kept)
    reader.refuse_errors()
    return found


def brief(decisions):
    return [(one.submission[-1], one.check, one.points) for one in decisions]


@pytest.mark.parametrize("text", [
    HEADINGS + "Zoë One,window,2.5,\n",
    (HEADINGS + "Zoë One,window,2.5,Très bien\n").encode("cp1252"),
    (HEADINGS + "Zoë One,window,2.5,\n").replace(",", "\t").encode("utf-16"),
    HEADINGS + '"one, zoe", The Window ,2.50\n',
    HEADINGS + '8,test_window,2.5,"Two lines.\nZoë, well done, really."\r',
    "\ufeffAppeals;;\r\n;;\r\nPoints;CHECK;Student;ID\r\n2,5;window;7;7\r\n;;\r\n",
    "student\tcheck\tpoints\tcomment\tgrader\nZOE@example.edu\twindow\t2.5\t\tme",
])
def test_a_row_is_read_however_it_was_typed(text, tmp_path):
    assert brief(read(tmp_path, text)) == [("0", "window", 2.5)]


@pytest.mark.parametrize("joint", ["\n" + HEADINGS, "\r\n\ufeff" + HEADINGS, HEADINGS,
                                   "\ufeff" + HEADINGS, "\nStudent,Check,Points,By\n"])
def test_files_that_are_joined_end_to_end(joint, tmp_path):
    found = read(tmp_path, f"{HEADINGS}21,window,1,Good{joint}22,window,2,\n")
    assert brief(found) == [("1", "window", 1), ("2", "window", 2)] and found[0].comment == "Good"


def test_all_that_a_row_can_decide(tmp_path):
    found = read(tmp_path, HEADINGS + "Student Three,bonus,Full,\n21,rules,-1.5,\n21,total,1,\n"
                 '21,(total),6,\n21,confirm,,\n21,,,"\'=1;\'+2, ""so""\nsee me"\n')
    assert brief(found) == [("3", "bonus", 2), ("1", "rules", -1.5), ("1", "total", 1),
                            ("1", "(total)", 6), ("1", "(confirm)", None), ("1", "", None)]
    assert found[-1].comment == '=1;+2, "so"\nsee me' and found[-1].by == "a.csv, line 7"
    assert read(tmp_path, kept_file(found), is_kept=True) == found


@pytest.mark.parametrize("row, message", [
    ("Twin,window,1,", "several submissions. Write one of these in its place: 21, 22."),
    ("Zoe Onne,window,1,", "Did you mean 'Zoë One'?"),
    (",window,1,", "no submission is by ''"),
    ("21,windw,1,", "Did you mean 'window'?"),
    ("21,same,1,", "several checks"),
    ("21,window,3.01,", "from 0 to 3 points"),
    ("21,window,-1,", "from 0 to 3 points"),
    ("21,rules,-3,", "from -2 to 0 points"),
    ("21,(total),7,", "from 0 to 6 points"),
    ("21,window,,", "points are missing"),
    ("21,,2,", "points need a check"),
    ("21,window,nan,", "not a plain number"),
    ("21,window,2,5", "write 2.5"),
    ("21,window,2,fine, really", "more cells than headings"),
    ("21,days late,1,", "needs late_percent_per_day"),
    ('21,window,1,"Fine\n22,window,1,', "never closed"),
    ('21,window,1,"Fine\n22,window,1,Copied"', "swallows the row '22,window,1,Copied'"),
    ('21,window,1,"Fine\nZoe Onne,window,1,"Copied"', "swallows the row"),
    ('21,window,1,"Fine\n22,,,Copied"', "swallows the row"),
    ('21,window,1,"Fine\n"One, Zoë",window,1,Copied', "more cells than headings"),
])
def test_a_wrong_row_is_named_by_its_line(row, message, tmp_path):
    with pytest.raises(AssignmentError) as error:
        read(tmp_path, f"{HEADINGS}007,window,1,\n\n{row}\n")
    assert "a.csv, line 4: " in str(error.value) and message in str(error.value)


def test_a_file_needs_headings(tmp_path):
    with pytest.raises(AssignmentError, match="first row with the headings"):
        read(tmp_path, "21,window,1,\n")


@pytest.mark.parametrize("rows, points, disputed", [
    ([f"1,,Kim,{A},", f"1,,Kim,{A},"], [1], []),
    ([f"1,,Kim,{A},", f"1,,Lee,{B},"], [1, 1], []),
    (["3,,Kim,,", "full,,Lee,,"], [3, 3], []),
    ([f"1,,Kim,{A},", f"2,,Lee,{B},"], [], [1, 2]),
    ([f"1,,Kim,{A},", f"2,,Kim,{B},{A}"], [2], []),
    ([f"1,,Kim,{A},", f",,Kim,{B},{A}"], [], []),
    ([f"1,,Kim,{A},", f"2,,Kim,{B},{A}", f"0,,Lee,{C},{A}"], [], [0, 2]),
    ([f"1,,Kim,{A},", f"2,,Lee,{B},", f"0,,Max,{C},{A} {B}"], [0], []),
])
def test_rows_add_up_alike_in_any_order(rows, points, disputed, tmp_path):
    found = read(tmp_path, SAVED + "".join(f"21,window,{row}\n" for row in rows))
    for order in itertools.permutations(found):
        decided = add_up(list(order))
        assert [one.points for one in decided.applied] == points
        assert sorted(one.points for sides in decided.disagreements for one in sides) == disputed


@pytest.mark.parametrize("text", [
    "2026-09-12T03:59Z", "2026-09-11 23:59:00-0400", "2026-09-12T09:29:00.0+05:30",
    "2026-09-11 11:59pm america/new_york", "11 September 2026, 23:59 UTC-04:00",
    "Sep 11, 2026 at 11:59 PM -04:00",
])
def test_a_deadline_with_a_time_zone(text):
    assert read_due(text) == (datetime(2026, 9, 12, 3, 59, tzinfo=timezone.utc), False)


@pytest.mark.parametrize("text, clock", [
    ("2026-09-13", (23, 59, 59, 999_999)), ("9/13/2026 11:59pm", (23, 59)),
    ("13.9.2026 5pm", (17,)), ("2026-09-13 00:00", ()),
    ("Sunday, September 13 2026", (23, 59, 59, 999_999)),
])
def test_a_deadline_by_this_computers_clock(text, clock):
    assert read_due(text) == (datetime(2026, 9, 13, *clock).astimezone(), True)


@pytest.mark.parametrize("text, cause", [
    ("9/11/2026 23:59", "which is the day"), ("September 2026", "which is the day"),
    ("11:59pm", "no year"), ("2026-09-11 23:59 CST", "short names"), ("", "not a day"),
    ("2026-09-11 -04:00", "no time"), ("2026-02-30T12:00Z", "not a day"),
    ("2026-09-11 Mars/Olympus", "not known"),
])
def test_a_deadline_that_is_open_to_doubt_is_refused(text, cause):
    with pytest.raises(AssignmentError, match=cause):
        read_due(text)
