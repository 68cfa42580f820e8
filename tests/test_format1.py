"""What users stored with release 33acd48 still opens, and grades the same.

That release made all of format1/: the folders with `new`, batch.zip with `batch` on the example's
golden submissions, and scores.json with `grade` on all of them. Never renew these files.
24a3172 made adjusted.zip, with `batch --adjust --due`.
"""

import csv
import json
import shutil

import pytest
from classes import Batch
from support import REPO, autograder, grade, write

from autograder.results.document import read_results

STORED, GOLDEN = REPO / "tests" / "format1", REPO / "tests" / "golden"
SCORES = json.loads((STORED / "scores.json").read_bytes())


def unpacked(name, tmp_path):
    shutil.unpack_archive(STORED / f"{name}.zip", tmp_path / name)
    return tmp_path / name


@pytest.mark.parametrize("sample", SCORES)
def test_an_assignment_folder_gives_the_same_scores(sample, tmp_path):
    folder = unpacked(sample.partition("/")[0], tmp_path)
    graded = grade(shutil.copytree(GOLDEN / sample, tmp_path / "upload"), folder)
    assert {check: row["score"] for check, row in graded.rows.items()} == SCORES[sample]
    assert not graded.faults and ("Hint: " in graded.summary) != sample.endswith("right")


def test_an_assignment_folder_still_builds(tmp_path):
    run = autograder("build", "--assignment", unpacked("example", tmp_path), cwd=tmp_path)
    assert run.returncode == 0 and (tmp_path / "dist" / "autograder.zip").exists(), run.stderr


def test_a_batch_goes_on_in_its_output_folder(tmp_path):
    output = unpacked("batch", tmp_path)
    stored = {path.parent.name: read_results(path) for path in output.glob("results/*/*.json")}
    assert stored["wrong"].tests[2].extra_data.topic == "Centuries are treated like other years"

    def scores():
        with (output / "grades.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    before = scores()
    run = autograder("batch", GOLDEN / "example", "--output", output, "--jobs", 1,
                     "--assignment", unpacked("example", tmp_path))
    assert run.returncode == 0, run.stderr
    assert [{key: row[key] for key in before[0]} for row in scores()] == before


def test_adjustments_and_a_deadline_carry_over(tmp_path):
    top = unpacked("adjusted", tmp_path)
    settings = (top / "leap/assignment.toml").read_text()

    def run(*more):
        return Batch(top / "export", top / "out", top / "leap", "--jobs", 1, *more)

    write(top, {"leap/assignment.toml": settings.replace("Leap years", "The next lab")})
    refused = autograder("batch", top / "export", "--output", top / "out", "--assignment",
                         top / "leap")
    assert refused.returncode == 2 and "another assignment, 'Leap years'" in refused.stderr

    old_file = (top / "out/kept-adjustments.csv").read_bytes()
    write(top, {"leap/assignment.toml": settings, "mine.csv": old_file.replace(b"1,5", b"2"),
                "theirs.csv": "student,check,points\nStudent 2,flake8,0\n"})
    batch = run("--adjust", top / "theirs.csv")
    assert list(batch.scores.values()) == ["10", "9", "6.8"] and not batch.held
    assert "Granted; see\nthe notes." in batch.results("submission_1")["centuries"]
    assert "(1):\n  Student 2: 10 to 9. flake8: 1 to 0, set by staff." in batch.said
    assert not list(top.glob("out/results/*/*kept*"))

    write(top, {"export/submission_1/leap.py": "# Again\n"})
    batch = run("--adjust", top / "mine.csv")  # the file that the old copy was made from
    assert list(batch.scores.values())[1:] == ["9", "7.2"]
    assert "The files changed after staff set centuries" in batch.notes["Student 1"]


def test_stored_results_stand_past_the_limit(tmp_path):
    folder = unpacked("example", tmp_path)
    write(folder, {"assignment.toml": (folder / "assignment.toml").read_text()
                   + "max_submissions = 1\n"})
    last = json.loads((unpacked("batch", tmp_path) / "results/wrong/results.json").read_bytes())
    write(tmp_path, {"metadata.json": json.dumps(
        {"previous_submissions": [{"score": last["score"], "results": last}]})})
    graded = grade(folder / "solution", folder, "--metadata", tmp_path / "metadata.json")
    assert graded.score == 7 and graded["centuries"] == last["tests"][2]["output"]
