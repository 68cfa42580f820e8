"""What the staff decide is never lost, and decides only what it says. Through the real command."""

import sys

import pytest
from classes import HOSTILE, SMALL_CHECKS, Batch, export, flags, small_lab
from support import autograder, edit, write

HEADINGS = "student,check,points,comment,grader,file,line\n"
SETTINGS = """
[manual.naming]
points = 2
remarks = [{ text = "Name it for what it holds.", deduct = 1 }]
[visibility]
two = "after_published"
tidy = "hidden"
"""
BROKEN = "one = = True\n"


class Desk:
    """One class, one assignment and one output folder."""

    def __init__(self, folder, files, settings=""):
        self.folder, self.out = folder, folder / "out"
        self.lab, self.files = small_lab(folder, settings), write(folder / "class", files)

    def run(self, *more, **decisions):
        for name, rows in decisions.items():
            text = rows if rows.startswith("student") else HEADINGS + rows
            more += ("--adjust", write(self.folder, {f"{name}.csv": text}) / f"{name}.csv")
        return Batch(self.files, self.out, self.lab, "--jobs", 1, *more)


@pytest.fixture(scope="module")
def two_graders(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("desk"), {
        "appeal/m.py": flags("one"), "again/m.py": flags("one", "later"), "empty/m.py": " \n",
        "review/m.py": flags() + "two = None\n", "split/m.py": flags("two"),
        "untidy/m.py": flags("tidy"), "broken/m.py": BROKEN, "total/m.py": BROKEN,
        "stands/m.py": flags() + "two = None\n", "waits/m.py": flags() + "two = None\n",
    })
    return desk, desk.run(
        kim="appeal,one,4,Granted,Kim\nagain,one,full,,Kim\nreview,two,1,Partly,Kim\n"
            "split,two,1,Secret,Kim\nuntidy,tidy,0,See me,Kim\nbroken,one,1,,Kim\n",
        lee='split,two,3,,Lee\nuntidy,tidy,0,Nice names,Lee\nuntidy,,,"Why, here?",Lee,m.py,4\n'
            "total,total,5,Graded on paper,Lee\nstands,confirm,6\nwaits,total,9\n")


def test_each_decision_changes_what_it_says(two_graders):
    batch = two_graders[1]
    assert batch.scores == dict(appeal="10", again="8", empty="0", review="7", split="6",
                                untidy="10", broken="1", total="5", stands="6", waits="9")
    assert batch.held == {"split", "broken"}
    assert "Granted (Kim)" in batch.notes["appeal"] and "m.py is empty" in batch.notes["empty"]
    assert "ran after the appeal, and failed: Later" in batch.notes["again"]
    assert "disagree on two: 1 (Kim, kim.csv, line 5); 3 (Lee, lee.csv, line 2)" in batch.said
    assert "m.py" in batch.notes["broken"] and "only some of its checks" in batch.notes["broken"]


def test_what_the_student_reads(two_graders):
    batch = two_graders[1]
    review, untidy = batch.results("review"), batch.results("untidy")
    assert review["two"] == "The course staff set this check to 1.\nPartly"
    assert "Fix next" not in review.summary and "Score: 7 of 10" in review.summary
    assert untidy.outcome("tidy") == "failed" and "See me\nNice names\n" in untidy["tidy"]
    assert "Why, here?\nm.py, line 4:\n    tidy = False" in untidy.summary
    assert batch.results("split")["two"].startswith("Two is wrong.")
    for name in ("stands", "waits"):
        assert "must look" not in str(batch.results(name).data)
    assert "Graded on paper" in batch.results("total").summary


def test_decisions_last_and_can_be_taken_back(two_graders):
    desk, first = two_graders
    ids = [line.split(",")[9] for line in (desk.out / "kept-adjustments.csv").read_text(
        encoding="utf-8").splitlines() if line.startswith("split")]
    (desk.folder / "lee.csv").unlink()
    second = desk.run(
        kim="review,two,1,Partly,Kim\nsplit,two,1,Secret,Kim\nbroken,one,1,,Kim\n"
            "again,one,4,,Kim\n",
        lee="broken,confirm,,,Max\n",  # another grader's file, saved under the same name
        head=f"student,check,points,replaces\nsplit,two,2,{' '.join(ids)}\n")
    assert second.scores == first.scores | dict(appeal="4", split="8") and not second.held
    assert "0 graded now" in second.said and "now lacks it: appeal,one,4,Granted" in second.warned
    assert "appeal: 10 to 4. one: 4 to 0, no longer set by staff. later: 2 to 0." in second.said

    edit(desk.lab / "checks.py", "@weight(4)\ndef test_one", "@weight(6)\ndef test_one")
    for name in ("appeal", "empty", "untidy"):
        (desk.files / name).rename(desk.folder / name)
    third = desk.run("--adjust", desk.folder / "kim.csv")
    assert third.scores["again"] == "10"
    assert third.held == {"broken", "total", "waits", "stands"}
    assert "gave 1 of 4 for one (Kim), but it is now out of 6" in third.notes["broken"]
    assert "no submission in this download: untidy" in third.warned
    assert b"Nice names" in (desk.out / "kept-adjustments.csv").read_bytes()
    assert not (desk.out / "feedback/untidy.html").exists()


def test_checks_that_a_person_judges_and_the_file_to_hand_back(tmp_path):
    desk = Desk(tmp_path, {"ann/m.py": flags("two", "tidy"), "bob/m.py": flags()}, SETTINGS)
    comment = HOSTILE.replace('"', '""')
    batch = desk.run(kim=f'ann,naming,1,"{comment}",Kim\nbob,confirm,,,Kim\n')
    assert batch.scores == dict(ann="7", bob="10") and batch.held == {"bob"}
    assert "left to grade by hand: 1." in batch.said and batch.rows[0]["Out of"] == "12"
    page = (desk.out / "feedback/ann.html").read_text(encoding="utf-8")
    assert "Score: 7 of 12." in page and "Two is wrong." in page and "&lt;script&gt;" in page
    assert not [word for word in ("<script", "untidy", "Tidy", "Kim", "bob") if word in page]
    assert "not final" in (desk.out / "feedback/bob.html").read_text(encoding="utf-8")


def test_mended_files_outlast_the_next_export(tmp_path):
    first = export(ann=("09-11 12:00", BROKEN), bob=("09-11 12:00", BROKEN),
                   cat=("09-11 12:00", BROKEN))
    desk = Desk(tmp_path, first | {"submission_2/more.py": "pass"})
    assert "put it in mended/submission_1" in (
        desk.run().output / "report.html").read_text(encoding="utf-8")
    write(desk.files, {"submission_1/m.py": flags()})
    write(desk.out, {"mended/bob/m.py": flags("two"), "mended/submission_3/m.py": flags()})
    assert "bob: 0 to 6. Staff mended the files." in desk.run().said
    write(desk.files, export(ann=("09-11 12:00", BROKEN), bob=("09-11 12:00", BROKEN),
                             cat=("09-12 12:00", flags("later"))))
    edit(desk.lab / "assignment.toml", "[files]", '[files]\noptional = ["more.py"]')
    batch = desk.run()
    assert batch.scores == dict(ann="10", bob="6", cat="8")
    assert "mend an earlier upload, and are not used" in batch.notes["cat"]


def test_a_mended_file_in_a_folder_of_students(tmp_path):
    desk = Desk(tmp_path, {"ann/m.py": BROKEN})
    for source, score in [(BROKEN, "0"), (flags(), "10"), (BROKEN, "10")]:
        write(desk.files, {"ann/m.py": source})
        assert desk.run().scores == {"ann": score}


def test_the_next_assignment_inherits_nothing(tmp_path):
    files = export(ann=("09-11 12:00", flags("two")))
    desk = Desk(tmp_path, {f"assignment_1_export/{name}": files[name] for name in files})
    desk.run(kim="ann,two,4\n")
    for download, lab in [
        (desk.files, small_lab(tmp_path / "a", title="Next lab")),
        (desk.files, small_lab(tmp_path / "b", checks=SMALL_CHECKS.replace("test_two", "test_b"))),
        (write(tmp_path / "assignment_2_export", files), desk.lab),
    ]:
        run = autograder("batch", download, "--output", desk.out, "--assignment", lab)
        assert run.returncode == 2 and "for another assignment, 'Lab'" in run.stderr
    desk.lab = small_lab(tmp_path / "moved", checks=SMALL_CHECKS + "def test_new(): pass\n")
    assert desk.run().scores == {"ann": "10"}
    edit(desk.files / "assignment_1_export/submission_metadata.yml", "'1'", "'100'")
    assert "when it was by 1." in (renamed := desk.run()).said and renamed.held == {"ann"}


def test_a_missing_library_gives_no_final_loss_and_none_that_lasts(tmp_path, monkeypatch):
    desk = Desk(tmp_path, {"ann/m.py": "import numerals\n" + flags(), "bob/m.py": flags()},
                '[setup]\npip = ["numerals>=2", "pytest", "absent; python_version < \'3\'"]')
    batch = desk.run()
    assert batch.held == {"ann"} and "lacks numerals>=2, from" in batch.warned
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "site", {
        "numerals-2.dist-info/METADATA": "Name: numerals\nVersion: 2\n"})))
    assert "2 graded now" in desk.run().said
    edit(desk.lab / "assignment.toml", '"numerals>=2"', '"git+https://example.edu/numerals"')
    write(desk.files, {"bob/m.py": flags("two")})
    assert desk.run().held == {"ann"}


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="there is no newer Python to name")
def test_work_that_may_need_a_newer_python_is_not_final(tmp_path):
    newer = {"template": 'x = t"a"', "library": "import annotationlib"}
    if sys.version_info < (3, 12):
        newer |= {"quotes": 'x = f"{"a"}"', "alias": "type Row = list[int]"}
    older = {"typo": "if x = 1: pass", "wrong": "import maths"}
    desk = Desk(tmp_path, {f"{name}/m.py": f"{line}\n{flags()}"
                           for name, line in (newer | older).items()}, '[setup]\npython = "3.14"')
    batch = desk.run()
    assert batch.held == set(newer) and "may need Python 3.14" in batch.notes["template"]


def test_a_case_that_most_of_the_class_fails_is_named(tmp_path):
    answers = dict(a="len(x) or None", b="len(x) or 1", c="len(x) or 2", d="len(x)", e="-1",
                   f="len(x) + (x == 'ab')")
    desk = Desk(tmp_path, {f"{name}/m.py": f"def size(x):\n    return {answer}\n"
                           for name, answer in answers.items()})
    write(desk.lab, {
        "solution/m.py": "def size(x):\n    return len(x)\n",
        "checks.py": SMALL_CHECKS.partition("@")[0] + """from autograder.api import check_function
@weight(1)
def test_size(student):
    check_function(student, "m.size", [("",), ("a",), ("ab",), ("abc",), ("abcd",)])
"""})
    said = desk.run().said
    assert "3 of the 5 submissions that are otherwise right fail" in said
    assert "size('')" in said and "size('ab')" not in said
