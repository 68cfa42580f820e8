"""The examples in docs/writing-checks.md run, and the page names the whole API."""

import re

from support import REPO, autograder, edit, grade, write

from autograder import api

PAGE = (REPO / "docs" / "writing-checks.md").read_text()


def test_the_examples_of_checks_pass_and_can_fail(example):
    checks = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    write(example, {"checks.py": "\n\n".join(checks)})
    (example / "bugs.toml").unlink()
    assert "8 of 8" in autograder("verify", "--assignment", example).stdout
    starter = grade(example / "starter", example)
    assert f"`{starter['leap_day']}`" in PAGE
    assert "leap.is_leap_year('2024')" in starter["text"] and "TypeError" in starter["text"]
    edit(example / "solution" / "leap.py", "year % 400 == 0", "True")
    assert grade(example / "solution", example).score == 5


def test_the_whole_api_is_documented():
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", PAGE)] == []
