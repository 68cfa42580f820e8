"""Whose work is whose, in the downloads that Canvas and Gradescope really make."""

from datetime import datetime, timezone

import pytest
from support import REPO, write, zipped

from autograder.assignments import find_assignment
from autograder.intake.download import find_submissions, open_tree
from autograder.intake.finder import read_upload

YAHTZEE = find_assignment("yahtzee")
STARTER = (REPO / "starter" / "yahtzee.py").read_text()


def read(path):
    with open_tree(path) as top:
        found = find_submissions(top, YAHTZEE.settings.files, path.with_name("out")).submissions
        return [(one, one.read(YAHTZEE)) for one in found]


@pytest.mark.parametrize("files, name, canvas_id", [
    ({"one_101_9001_yahtzee-3f2b8c1e-7a4d-4e5f-9b6a-0c1d2e3f4a5b.py": "work",
      "one_101_9000_yahtzee-8.py": "old"}, "one", "101"),
    ({"one_101_9001_yahtzee-1.py": STARTER, "one_101_9000_yahtzee.py": "work"}, "one", "101"),
    ({"team_1_303_9003_yahtzee.py": "work"}, "team_1", "303"),
    ({"lab_2_team_12_LATE_303_9003_yahtzee.py": "work"}, "lab_2_team_12", "303"),
    ({"team_1_303_9003_pa.zip": zipped({"yahtzee.py": "work"})}, "team_1", "303"),
    ({"team_900_303_9003_yahtzee.py": "work"}, "team_900", "303"),
    ({"one_303_9003_1_pa.zip": zipped({"yahtzee.py": "work"})}, "one", "303"),
    ({"one_303_9003_yahtzee.py": "work", "one_303_9004_20261001_notes.txt": ""}, "one", "303"),
], ids=range(8))
def test_canvas_names(tmp_path, files, name, canvas_id):
    [(submission, upload)] = read(write(tmp_path / "class", files))
    assert [(one.name, one.id) for one in submission.people] == [(name, canvas_id)]
    assert upload.files == {"yahtzee.py": b"work"} and submission.late == ("LATE" in str(files))


def test_canvas_numbers_come_off_every_file(tmp_path):
    with open_tree(write(tmp_path / "class", {
        "one_101_9003_helper-1.py": "new", "one_101_9000_helper.py": "old",
        "one_101_9004_week-2.csv": "data",
    })) as top:
        [one] = find_submissions(top, YAHTZEE.settings.files, tmp_path / "out").submissions
    assert {item.name: item.path.read_text() for item in one.content.children() if item.path} == {
        "helper.py": "new", "week.csv": "data", "week-2.csv": "data"}


@pytest.mark.parametrize("between", ["...\n", "---\n", "... \r\n--- !ruby/hash\r\n"])
def test_marks_between_entries_lose_nobody(tmp_path, between):
    entries = [f"submission_{n}:\n  :submitters:\n  - :name: &1 S{n}\n    :sid: *1\n"
               "  :results:\n    output: |\n      Wait\n      ...\n" for n in range(3)]
    found = read(write(tmp_path / "class", {
        "submission_metadata.yml": between.join(["", *entries, ""]),
        **{f"submission_{n}/yahtzee.py": "" for n in range(3)}}))
    assert [(one.names, one.people[0].id) for one, _ in found] == [
        ([f"S{n}"], f"S{n}") for n in range(3)]


def test_rubys_tags_in_an_export(tmp_path):
    [(first, _), (second, _)] = read(write(tmp_path / "class", {
        "submission_1/yahtzee.py": "", "submission_2/yahtzee.py": "",
        "submission_metadata.yml": """---
submission_1:
  :submitters:
  - :name: !binary |-
      w4VzYQ==
    :sid: 0123
  :created_at: 2026-09-11 11:13:00.000000000 -07:00
  :score: !ruby/object:BigDecimal 18:0.845e2
submission_2: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
  submitters:
  - name: Éa
  created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2026-09-11 18:13:00.000000000 Z
"""}))
    assert (first.people[0].name, first.people[0].id, first.old_score) == ("Åsa", "0123", 84.5)
    assert first.submitted_at == second.submitted_at == datetime(
        2026, 9, 11, 18, 13, tzinfo=timezone.utc)


@pytest.mark.parametrize("files", [
    {"pa/yahtzee.py": "work", "film.mov": "0" * 2_000_000, "notes.txt": ""},
    {"yahtzee.py": "#" * 2_000_000},
    {"a.zip": zipped({"b.zip": zipped({"Yahtzee.py": "work"})}), "bad.zip": "no"},
], ids=range(3))
def test_a_zipped_class_gives_each_student_what_grade_would_find(tmp_path, files):
    members = {f"{student}/{name}": files[name] for student in "ab" for name in files}
    alone = read_upload(write(tmp_path / "alone", files), YAHTZEE)
    in_class = read(write(tmp_path, {"class.zip": zipped(members)}) / "class.zip")
    assert [upload for _, upload in in_class] == [alone, alone]


def test_the_output_of_a_batch_is_no_student(tmp_path):
    folder = write(tmp_path, {"ada/yahtzee.py": "a", "bo/yahtzee.py": "b", "x/out/yahtzee.py": "c"})
    with open_tree(folder) as top:
        found = find_submissions(top, YAHTZEE.settings.files, folder / "x" / "out").submissions
    assert [one.names[0] for one in found] == ["ada", "bo"]
