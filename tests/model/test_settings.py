"""Points and visibility, set in assignment.toml alone."""

import pytest
from support import autograder, configure, submit


def test_points_replace_weights_and_zero_is_feedback_only(example):
    configure(example, points="centuries = 0\nflake8 = 0.1\ndocstrings = 0.2")
    assert submit(example).score == 5.3
    graded = submit(example, "starter")
    assert graded.maximum == 5.3 and "ends in 00" in graded["centuries"]


def test_nothing_from_a_hidden_check_is_visible(example):
    configure(example, visibility='ordinary_years = "hidden"\ncenturies = "after_published"')
    graded = submit(example, "starter")
    visible = graded.summary + "".join(
        row["output"] for row in graded.rows.values() if row["visibility"] == "visible")
    for secret in ("fourth", "2000", "of 10", "Score"):
        assert secret not in visible


@pytest.mark.parametrize("section, line, advice", [
    ("points", "centuris = 1", "'centuries'"),
    ("points", "centuries = -1", ">= 0"),
    ("points", "centuries = nan", "points"),
    ("visibility", 'Centuries = "hidden"', "'centuries'"),
    ("visibility", 'centuries = "after_due"', "'after_due_date'"),
    ("policy", "max_submission = 3", "'max_submissions'"),
    ("limits", "memory_mb 3", "line"),
])
def test_a_wrong_setting_is_an_error_that_helps(example, section, line, advice):
    configure(example, **{section: line})
    run = autograder("grade", example / "solution", "--assignment", example)
    assert run.returncode == 2 and advice in run.stderr and "Traceback" not in run.stderr


def test_settings_saved_on_windows(example):
    path = example / "assignment.toml"
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert submit(example).score == 10


@pytest.mark.parametrize("arguments, advice", [
    (["grade", "nowhere"], "nowhere"), (["verify", "--assignment", "yatzee"], "'yahtzee'"),
])
def test_a_wrong_call_exits_with_2(arguments, advice):
    run = autograder(*arguments)
    assert run.returncode == 2 and advice in run.stderr
