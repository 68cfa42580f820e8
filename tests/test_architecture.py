"""Imports go one way, and the engine knows nothing of dice."""

import re
import shutil
import subprocess
import sys

from support import REPO

PACKAGE = REPO / "autograder"


def sources():
    for path in PACKAGE.rglob("*.py"):
        yield path, path.relative_to(PACKAGE).with_suffix("").parts


def lint_imports(folder):
    run = "from importlinter.cli import lint_imports_command as run; run(['--no-cache'])"
    return subprocess.run([sys.executable, "-c", run], cwd=folder, capture_output=True, text=True)


def test_imports_go_one_way(tmp_path):
    assert (run := lint_imports(REPO)).returncode == 0, run.stdout
    shutil.copytree(PACKAGE, tmp_path / "autograder", ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(REPO / ".importlinter", tmp_path)
    untrusted = "autograder.sandbox.worker.start"
    (tmp_path / "autograder/results/wrong.py").write_text(f"import {untrusted}\n")
    assert f"autograder.results.wrong -> {untrusted}" in lint_imports(tmp_path).stdout


def test_the_checks_use_only_the_public_api():
    documented = (REPO / "docs" / "writing-checks.md").read_text()
    for path in (PACKAGE / "assignments").glob("*/**/*.py"):
        assert not re.search(r"(from|import) autograder\.(?!api\b)", path.read_text()), path
        for name in re.findall(r"student\.(\w+)", path.read_text()):
            assert f"`{name}" in documented, f"{path} uses student.{name}"


def test_the_engine_knows_nothing_of_dice():
    for path, parts in sources():
        if parts[0] != "assignments":
            assert not re.search(r"(?i)\b(dice|yacht|yahtzee(?!-autograder))\b",
                                 path.read_text()), path
