"""Whatever is uploaded, the right file is graded or the refusal says why."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REPO, SOLUTION, SOLUTION_TESTS, replaced, write, zipped

from autograder.assignments import find_assignment
from autograder.intake import listing
from autograder.intake.finder import read_upload

WRONG = "def calculate_score(dice, category):\n    return 1\n"
ACCENTED = replaced(SOLUTION, "Course staff", "Zoë 学生")
YAHTZEE = find_assignment("yahtzee")
STARTER = (REPO / "starter" / "yahtzee.py").read_text()

LITTER = {
    "pa1/yahtzee.py": SOLUTION, "__MACOSX/pa1/._yahtzee.py": "x", ".git/yahtzee.py": WRONG,
    ".venv/yahtzee.py": WRONG, "__pycache__/yahtzee.py": WRONG,
    "pa1/driver.py": (REPO / "driver.py").read_text(),
}
CLEAN = {
    "folder with litter": LITTER,
    "zip of it": {"pa1.zip": zipped(LITTER)},
    "exact name wins": {"yahtzee.py": SOLUTION, "old/yahtzee.py": WRONG, "Yahtzee (1).py": WRONG},
    "BOM and CRLF": {"yahtzee.py": ACCENTED.replace("\n", "\r\n").encode("utf-8-sig")},
    "declared Latin-1": {"yahtzee.py": (
        "# coding: latin-1\n" + replaced(SOLUTION, "Course staff", "Zoë")).encode("latin-1")},
    "settings of their own": {
        "yahtzee.py": SOLUTION, "test_yahtzee.py": SOLUTION_TESTS,
        **dict.fromkeys(["conftest.py", "sitecustomize.py", "json.py"], "raise SystemExit"),
        **dict.fromkeys([".flake8", "setup.cfg"], "[flake8]\nmax-line-length = 5\n"),
        ".coveragerc": "[run]\nomit = *\n", "results.json": '{"score": 100}',
    },
}


@pytest.mark.parametrize("name", CLEAN)
def test_graded_as_clean(gradescope, name):
    graded = gradescope(CLEAN[name])
    assert graded.score == 90 and "handed out" not in graded.summary


def test_a_near_name_and_an_edited_driver_get_notes(gradescope):
    graded = gradescope({"Yahtzee (1).py": SOLUTION, "driver.py": "print('mine')"})
    assert graded.score == 90
    assert "Yahtzee (1).py was graded as yahtzee.py" in graded.summary
    assert "driver.py is not the one" in graded.summary and "Ignored: driver.py" in graded["files"]


def test_a_latin_1_comment_is_read_as_import_reads_it(gradescope):
    source = b"# Zo\xeb\n" + SOLUTION.encode()
    try:
        compile(source, "yahtzee.py", "exec")
    except SyntaxError:
        assert "not saved as UTF-8" in gradescope(source).summary
    else:
        assert gradescope({"yahtzee.py": source, "test_yahtzee.py": SOLUTION_TESTS}).score == 90


REFUSED = {
    "nothing": ({}, ["yahtzee.py was not found", "No file arrived"]),
    "word": ({"yahtzee.docx": b"PK", "a.pdf": b"%PDF"}, ["yahtzee.py", "yahtzee.docx", "a.pdf"]),
    "two": ({"a/yahtzee.py": SOLUTION, "b/yahtzee.py": WRONG}, ["a/yahtzee.py", "b/yahtzee.py"]),
    "UTF-16": ({"yahtzee.py": SOLUTION.encode("utf-16")}, ["UTF-8"]),
    "large": ({"yahtzee.py": SOLUTION + "#" * 1_100_000}, ["1 MB"]),
    "escape": ({"a.zip": zipped({"../yahtzee.py": SOLUTION})}, ["../"]),
    "bomb": ({"a.zip": zipped({"yahtzee.py": SOLUTION, "0": bytes(101_000_000)})}, ["100 MB"]),
    "damaged": ({"a.zip": b"PK\x03\x04 no"}, ["damaged"]),
    "brackets": ({"yahtzee.py": "x = " + "(" * 5000 + ")" * 5000}, ["deeply"]),
    "long sum": ({"yahtzee.py": "x = " + "1+" * 300_000 + "1"}, ["deeply"]),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused_with_the_cause(gradescope, name):
    files, words = REFUSED[name]
    graded = gradescope(files)
    assert graded.score == 0 and "Hint: " in graded.summary
    assert all(word in graded.summary for word in words), graded.summary


def test_a_link_out_of_the_upload_is_refused(gradescope):
    reference = gradescope.root / "source" / "assignment" / "solution" / "yahtzee.py"
    (gradescope.root / "submission" / "yahtzee.py").symlink_to(reference)
    graded = gradescope({})
    assert graded.score == 0 and "symbolic link" in graded.summary


@pytest.mark.parametrize("name, found", [
    *[(name, True) for name in ("Yahtzee.py", "YAHTZEE.PY", "yahtzee (1).py", "yahtzee-2.py",
                                "yahtzee.py.txt", "yahtzee copy 2.py", "yahtzee.py.py",
                                "yahtzee-3f2b8c1e-7a4d-4e5f-9b6a-0c1d2e3f4a5b.py")],
    *[(name, False) for name in ("test_yahtzee.py", "yahtzee_test.py", "yahtzee.pyc")],
])
def test_near_names(tmp_path, name, found):
    assert ("yahtzee.py" in read_upload(write(tmp_path, {name: "1"}), YAHTZEE).files) == found


@pytest.mark.parametrize("files", [
    {"a/yahtzee.py": SOLUTION, "b/yahtzee.py": SOLUTION.replace("\n", "\r\n").encode("utf-8-sig")},
    {"yahtzee (1).py": SOLUTION, "yahtzee (2).py": SOLUTION},
    {"handout.zip": zipped({"yahtzee.py": STARTER}), "cs1/pa/one/yahtzee.py": SOLUTION},
    {"yahtzee.py": STARTER.replace("\n", "\r\n"), "Yahtzee copy.py": SOLUTION},
    {"yahtzee.py": "", "a/yahtzee.py": STARTER, "b/yahtzee.py": SOLUTION},
], ids=range(5))
def test_real_work_is_found_among_copies_and_starters(tmp_path, files):
    assert read_upload(write(tmp_path, files), YAHTZEE).files == {"yahtzee.py": SOLUTION.encode()}


@pytest.mark.parametrize("folder, found", [(".venv", True), ("venv", True), ("data", False)])
@pytest.mark.parametrize("bulk", [
    {f"lib/{n}.py": "" for n in range(201)}, {"big.so": bytes(2_000_001)},
    {"big.so": random.Random(0).randbytes(2_000_001)},
], ids=["many", "large when unpacked", "large"])
def test_what_is_never_read_counts_against_no_limit(tmp_path, monkeypatch, folder, found, bulk):
    monkeypatch.setattr(listing, "MOST_FILES", 200)
    monkeypatch.setattr(listing, "ZIP_BYTES", 2_000_000)
    files = {"hw/yahtzee.py": "work", **{f"hw/{folder}/{name}": bulk[name] for name in bulk}}
    assert bool(read_upload(write(tmp_path, {"hw.zip": zipped(files)}), YAHTZEE).files) == found


def test_a_package_never_takes_another_ones_file(tmp_path):
    names = ["shapes/__init__.py", "shapes/flat/__init__.py"]
    lab = write(tmp_path / "lab", {
        "assignment.toml": f'title = "Lab"\n[files]\nrequired = {names}', "checks.py": "",
        **{f"{part}/{name}": "" for part in ("solution", "starter") for name in names},
    })
    upload = write(tmp_path / "upload", {names[0]: "", names[1]: "a", "tests/__init__.py": "b"})
    assert read_upload(upload, find_assignment(str(lab))).files == {names[0]: b"", names[1]: b"a"}


NAMES = st.one_of(
    st.sampled_from(["yahtzee.py", "Yahtzee.py", "yahtzee (1).py", "a.zip", "..", ".", "", "a\\b"]),
    st.text(max_size=8),
)


@settings(max_examples=150)
@given(st.dictionaries(st.lists(NAMES, min_size=1, max_size=4).map("/".join),
                       st.binary(max_size=30), max_size=6), st.booleans())
def test_any_tree_gives_a_file_or_a_reason(tmp_path_factory, files, as_zip):
    folder = tmp_path_factory.mktemp("upload")
    if as_zip:
        write(folder, {"upload.zip": zipped({f"x/{name}": data for name, data in files.items()})})
    for name, data in () if as_zip else files.items():
        try:
            write(folder, {"x/" + name.replace("..", "__"): data})
        except (OSError, ValueError):  # no file can have that name
            pass
    upload = read_upload(folder, YAHTZEE)
    if "yahtzee.py" in upload.files:
        assert upload.files["yahtzee.py"] in files.values() and "yahtzee.py" not in upload.problems
    else:
        assert "yahtzee.py" in upload.problems["yahtzee.py"].hint
