"""From Gradescope's export and Canvas's download to Canvas's import, in their own formats."""

import csv
import re
import sys

import pytest
from classes import Batch, export, flags, small_lab
from support import write, zipped

from autograder.classroom.gradebook import read_gradebook
from autograder.model.errors import AssignmentError

POLICY = "[policy]\nlate_percent_per_day = 10\n"
TITLE = "Final Grade Calculator"
GRADEBOOK = (
    f"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6),{TITLE} (7),Final Grade\r\n"
    ",,,,,,Manual Posting,\r\n    Points Possible,,,,,5.00,10.00,(read only)\r\n"
    + "".join(f'"Müller, Zoë {n}",30{n},{n},s{n},Lab A,4.00,1.00,F\r\n' for n in range(1, 7)))


def imported(path):
    """Return the grades that Canvas would set, by student and assignment.

    The rules are those of Canvas's lib/gradebook_importer.rb.
    """
    header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    assert "Student" in header[0] and header[1:5] == [
        "ID", "SIS User ID", "SIS Login ID", "Section"]
    columns = {at: re.fullmatch(r".* \((\d+)\)", name)[1] for at, name in enumerate(header)
               if at > 4 and not re.search("(Current|Final|Override) (Score|Points|Grade)", name)}
    for row in rows:
        if "Points Possible" in row[0]:  # it would change the assignment's
            assert [float(row[at]) for at in columns] == [10]
    return {(row[1], assignment): row[at] for row in rows for at, assignment in columns.items()
            if "Points Possible" not in row[0]}


def recorded(score, days_late, two=4):
    """Return the rest of an export's entry, for work that this grader graded there."""
    return (f"  :score: {score}\n  :status: processed\n  :results:\n    score: {score}\n"
            "    tests:\n    - name: One\n      score: 4.0\n    - name: Later\n      score: 2.0\n"
            f"    - name: Renamed\n      score: {two}\n      extra_data:\n        id: two\n"
            f"    extra_data:\n      format: 1\n      days_late: {days_late}\n"
            "  :history: []\n...\n")


def test_a_gradescope_export_reaches_canvas(tmp_path):
    files = export(
        early=("10-31 12:00", flags(), recorded(6, 0, two=0)),
        clocks=("11-02 04:30", flags()),  # 23:30 on the day that has 25 hours
        extension=("11-03 12:00", flags(), recorded(10, 0)),
        late=("11-02 05:30", flags(), recorded(8, 2)), excused=("11-05 12:00", flags()))
    write(tmp_path, {
        "export.zip": zipped({f"assignment_9_export/{name}": files[name] for name in files}),
        "days.csv": "student,check,points,comment\nexcused,days_late,1,Ill\n"})
    lab = small_lab(tmp_path, POLICY, TITLE)

    def run(*more):
        return Batch(tmp_path / "export.zip", tmp_path / "out", lab, "--jobs", 1, *more,
                     gradebook=GRADEBOOK.encode("cp1252"))

    batch = run("--due", "2026-10-31 America/New_York", "--adjust", tmp_path / "days.csv")
    assert imported(batch.output / "canvas.csv") == {
        (f"30{n}", "7"): score for n, score in enumerate(["10", "9", "10", "8", "9"], 1)}
    assert "taken as an extension" in batch.notes["extension"]
    assert "would drop a column" in batch.warned
    assert batch.notes["early"] == "Since Gradescope: 6 to 10. two: 0 to 4."

    later = run("--due", "2026-11-01T23:59-05:00")
    assert "late: 8 to 9. Late penalty: from 2 to 1 days late." in later.said
    assert "0 graded now" in later.said and later.scores["excused"] == "9"


def test_a_recorded_0_days_may_mean_that_gradescope_had_no_penalty(tmp_path):
    folder = write(tmp_path / "class", export(ann=("09-14 12:00", flags(), recorded(10, 0))))
    batch = Batch(folder, tmp_path / "out", small_lab(tmp_path, POLICY), "--due", "2026-09-11")
    assert batch.scores == {"ann": "10"} and batch.held == {"ann"}


def test_a_canvas_download_reaches_canvas(tmp_path):
    write(tmp_path, {"days.csv": "student,check,points\n303,days_late,2\n", "all.zip": zipped({
        "mullerzoe1_301_9001_m.py": flags("one"), "mullerzoe1_301_9007_m-1.py": flags(),
        "mullerzoe2_LATE_302_9002_m.py": flags(), "mullerzoe3_LATE_303_9003_m.py": flags(),
        "mullerzoe4_304_9004_lab.zip": zipped({"lab/m.py": flags("two")})})})
    batch = Batch(tmp_path / "all.zip", tmp_path / "out", small_lab(tmp_path, POLICY, TITLE),
                  "--jobs", 1, "--adjust", tmp_path / "days.csv",
                  gradebook=GRADEBOOK.encode("utf-16"))
    assert imported(batch.output / "canvas.csv") == {
        ("301", "7"): "10", ("303", "7"): "8", ("304", "7"): "6"}
    assert len(list(batch.output.glob("feedback/*.html"))) == 4


@pytest.mark.parametrize("heading, fits", [
    ("lab  1", True), ("Week 2: Lab 1", True), ("Lab 12", False), ("Lab 1.5", False),
    ("Lab 1b", False), ("Pre-Lab 1", False), ("Lab 1 Quiz", False), ("Quiz 3: Lab 1", False),
    ("Lab 1: Resubmission", False),
])
def test_a_column_is_taken_only_if_it_is_the_assignments(heading, fits, tmp_path):
    path = write(tmp_path, {"book.csv": GRADEBOOK.replace(TITLE, heading)}) / "book.csv"
    if fits:
        assert read_gradebook(path, "Lab 1", 10).column == f"{heading} (7)"
    else:
        with pytest.raises(AssignmentError, match="Choose one with --column"):
            read_gradebook(path, "Lab 1", 10)


@pytest.mark.skipif(sys.platform == "win32", reason="an old script needs bash")
def test_an_old_script_gets_the_names_and_the_times(tmp_path):
    lab = write(tmp_path / "lab", {
        "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n'
                           '[suite]\nmode = "together"\n',
        "solution/m.py": "pass", "old/setup.sh": "",
        "old/run_autograder": "#!/usr/bin/env bash\npython3 /autograder/source/grade.py\n",
        "old/grade.py": """import json
facts = json.load(open("/autograder/submission_metadata.json"))
late = facts["created_at"] > facts["assignment"]["due_date"]
row = dict(name="All", score=10 - 5 * late, max_score=10, output=facts["users"][0]["name"])
json.dump({"tests": [row]}, open("/autograder/results/results.json", "w"))
"""})
    on_time, late = ("09-11 12:00", "pass"), ("09-14 12:00", "pass")
    folder = write(tmp_path / "class", export(
        early=on_time, late=late, excused=late, extension=(*late, "  :score: 10.0\n")))
    write(tmp_path, {"days.csv": "student,check,points\nexcused,days_late,0\n"})
    batch = Batch(folder, tmp_path / "out", lab, "--jobs", 1, "--adjust", tmp_path / "days.csv")
    assert batch.held == {"early", "late", "extension"}
    batch = Batch(folder, tmp_path / "out", lab, "--jobs", 1, "--due", "2026-09-12")
    assert batch.scores == dict(early="10", late="5", excused="10", extension="5")
    assert batch.held == {"extension"}
    assert batch.results("submission_2").data["tests"][0]["output"].startswith("late")
