"""The commands work from a wheel, outside the checkout."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from support import REPO, SOLUTION, Graded, misbehaving, write

from autograder.model.assignment import files_below


@pytest.fixture(scope="module")
def site():
    """The installed wheel, where any user may read it, as in a real site-packages."""
    with tempfile.TemporaryDirectory(prefix="open-") as folder:
        os.chmod(folder, 0o755)
        target = Path(folder, "site-packages")
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile",
                        "--target", target, REPO], check=True, umask=0o022)
        yield target


@pytest.fixture
def installed(site, tmp_path):
    def python(*arguments):
        run = subprocess.run([sys.executable, *arguments], cwd=tmp_path, text=True,
                             env={**os.environ, "PYTHONPATH": str(site)}, capture_output=True)
        assert run.returncode == 0, run.stderr
        return run.stdout

    # The checkout is importable too, and must not stand in for the wheel.
    assert python("-c", "import autograder; print(autograder.__file__)").startswith(str(site))
    return lambda *arguments: python("-m", "autograder", *arguments)


def test_the_wheel_holds_every_file(site):
    expected = files_below(REPO / "autograder")
    for name in ("starter", "solution"):
        expected |= files_below(REPO / name, f"data/{name}/")
    expected |= {f"data/{name}": REPO / name for name in ("driver.py", "run_autograder")}
    found = files_below(site / "autograder")
    assert found.keys() == expected.keys()
    assert [name for name in found if found[name].read_bytes() != expected[name].read_bytes()] == []


def test_an_installed_wheel_builds(installed, tmp_path):
    installed("new", "leap [1]")
    installed("build", "--assignment", "leap [1]", "--output", "out")
    for archive, members in {
        "autograder.zip": {"setup.sh", "run_autograder", "assignment/.flake8"},
        "handout.zip": {"check.py", "leap.py", "checker/feedback/library_changes.json"},
    }.items():
        with zipfile.ZipFile(tmp_path / "out" / archive) as built:
            assert members <= set(built.namelist())
    for name, file in (("yahtzee", "starter/driver.py"), ("yacht", "solution/yachtgui.py")):
        installed("new", name + "-copy", "--from", name)
        assert (tmp_path / f"{name}-copy" / file).is_file()
        assert (tmp_path / f"{name}-copy" / ".flake8").is_file()


def test_an_installed_wheel_hides_its_answers(installed, site, tmp_path):
    answer = site / "autograder" / "data" / "solution" / "yahtzee.py"
    assert answer.read_text() == SOLUTION
    library = write(site, {"other_library.py": ""}) / "other_library.py"
    write(tmp_path / "upload", {"yahtzee.py": misbehaving(
        ones=f"open('{answer}').close()", twos=f"open('{library}').close()")})
    installed("grade", "upload", "--output", "results.json")
    graded = Graded(tmp_path / "results.json")
    assert graded.outcome("twos") == "passed"  # so it is not the whole folder that is closed
    if "landlock" not in graded.data["extra_data"]["isolation"]:
        pytest.skip("only Landlock can hide a file that every user may read")
    assert "PermissionError" in graded["ones"]
