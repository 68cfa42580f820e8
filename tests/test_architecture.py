"""Imports go one way, and the engine knows nothing of dice."""

import re

from support import REPO

PACKAGE = REPO / "autograder"


def sources():
    for path in PACKAGE.rglob("*.py"):
        yield path, path.relative_to(PACKAGE).with_suffix("").parts


def test_the_checks_use_only_the_public_api():
    documented = (REPO / "docs" / "writing-checks.md").read_text()
    for path in (PACKAGE / "assignments").glob("*/**/*.py"):
        assert not re.search(r"(from|import) autograder\.(?!api\b)", path.read_text()), path
        for name in re.findall(r"student\.(\w+)", path.read_text()):
            assert f"`{name}" in documented, f"{path} uses student.{name}"


def test_the_engine_knows_nothing_of_dice():
    for path, parts in sources():
        if parts[0] != "assignments":
            assert not re.search(r"(?i)\b(dice|yahtzee|yacht)\b", path.read_text()), path
