"""Imports go one way, and the engine knows nothing of dice."""

import ast
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest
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


def private_imports(source, depth):
    """Return what a file that lies `depth` packages deep imports of the grader, beyond its API."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            module = "autograder.?" if node.level > depth else node.module
            names += [f"{module}.{alias.name}" for alias in node.names]
    return [name for name in names if re.match(r"autograder\.(?!api\b)", name)]


@pytest.mark.parametrize("line", [
    "import autograder.grader", "from autograder import grader", "from ...model import errors",
    "def late():\n    from autograder.model.errors import Failure",
])
def test_a_private_import_is_noticed(line):
    assert private_imports(line, 0)


def test_the_checks_use_only_the_public_api():
    documented = (REPO / "docs" / "writing-checks.md").read_text()
    paths = list((PACKAGE / "assignments").glob("*/**/*.py"))
    assert len(paths) > 20
    for path in paths:
        assert not private_imports(path.read_text(), path.with_name("__init__.py").exists()), path
        for name in re.findall(r"student\.(\w+)", path.read_text()):
            assert re.search(rf"`(student\.)?{name}\b", documented), f"{path} uses student.{name}"


def test_no_two_files_have_one_name():
    names = Counter(parts[-1] for _, parts in sources() if parts[0] != "assignments")
    assert [name for name, count in names.items() if count > 1] == ["__init__"]


def test_only_one_folder_asks_how_a_suite_is_run():
    asking = {parts[0] for path, parts in sources() if "suite.mode" in path.read_text()}
    assert asking - {"model"} == {"existing"}


def test_the_engine_knows_nothing_of_our_games():
    for path, parts in sources():
        if parts[0] != "assignments":
            assert not re.search(r"(?i)\b(yacht|yahtzee(?!-autograder))\b", path.read_text()), path
            # That a die shows 1 to 6 is known to every course, as the months are.
            assert path.name.endswith("conventions.py") or not re.search(
                r"(?i)\bdice\b", path.read_text()), path
