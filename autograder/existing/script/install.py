"""The step of the built zip's setup.sh that runs the old autograder's own setup.sh."""

import contextlib
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ...feedback.text import points
from ...model.assignment import load_assignment
from ..suite import Suite
from .layout import INSTALLED
from .needs import not_installed
from .old import OldAutograder
from .rewriting import with_home

_HOME = f"/autograder/{INSTALLED}/home".encode()


def main(root: Path) -> int:
    """Install what the old autograder needs, and prove that it runs. Return the exit status."""
    folder = root / "source" / "assignment"
    if not folder.is_dir() or load_assignment(folder).settings.suite.mode != "together":
        return 0
    assignment = load_assignment(folder)
    checker = (suite := Suite(assignment)).script
    assert checker
    if "setup.sh" in checker.old.files and (status := _run_setup(root, checker.old)):
        print(f"Set-up failed: the old setup.sh ended with status {status}.")
        return 1
    was_isolated = checker.stored and checker.stored.isolated_seconds
    trial = checker.relearn()
    expected = trial.earlier_score
    print(checker.warning() or f"Confined by: {', '.join(trial.ending.run.layers)}.")
    # With no solution, the script ran on dummies, and may well fail on them.
    if trial.lacks or trial.fault and assignment.part("solution"):
        print(f"Set-up failed: the old autograder does not run here.\n{trial.fault}")
        return 1
    if (score := checker.learned.solution_score) is not None:
        print(f"The old script gives the solution {points(score)}.")
        if expected is not None and abs(score - expected) > 1e-6:
            print(f"Warning: it earned {points(expected)} where this zip was built.")
        if checker.learned.fails_the_solution and (expected is None or expected > 0):
            print(f"Set-up failed: the script gives it nothing. {trial.ending.run.end_of_log}")
            return 1
    if was_isolated:
        _install_beside_us(checker.old.setup.pinned(not_installed(checker.old.setup)))
    with suite:
        print(suite.isolation.choose(trial))
    return 0


def _install_beside_us(packages: list[str]) -> None:
    """Give the isolated mode the old packages too. If that fails, only the script will grade."""
    if packages:
        pip = [sys.executable, "-m", "pip"]
        with tempfile.NamedTemporaryFile() as ours:  # none of our own may change
            subprocess.call([*pip, "list", "--format=freeze"], stdout=ours)
            subprocess.call([*pip, "install", "--no-cache-dir", "-c", ours.name, *packages])
        importlib.invalidate_caches()


def _run_setup(root: Path, old: OldAutograder) -> int:
    """Run it with the old files where it expects them, and keep what it leaves there."""
    kept = root / INSTALLED
    shutil.rmtree(kept, ignore_errors=True)
    for name, path in old.files.items():
        copy = kept / "autograder" / "source" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        data = path.read_bytes()
        if name.endswith(".sh"):
            data = with_home(data.replace(b"\r\n", b"\n"), _HOME)
        copy.write_bytes(data)
        copy.chmod(0o755)
    # The script will not be root, so what goes to ~ must land where another user can read it.
    home = kept / "home"
    home.mkdir()
    (home / ".ssh").symlink_to(Path.home() / ".ssh")  # ssh itself ignores $HOME
    with _swapped(root, kept / "autograder"):
        script = root / "source" / "setup.sh"
        if root != Path("/autograder"):
            script.write_bytes(script.read_bytes().replace(b"/autograder", os.fsencode(root)))
        if (root / "source" / "run_autograder").exists():
            shutil.copy(root / "source" / "run_autograder", root)
        if b".ssh" in script.read_bytes():
            (Path.home() / ".ssh").mkdir(0o700, exist_ok=True)
        # Gradescope starts it in /, and scripts count on that: `python3 -m venv venv` makes /venv.
        status = subprocess.call(["bash", str(script)], cwd=root.parent, env={
            "DEBIAN_FRONTEND": "noninteractive", **os.environ, "HOME": str(home),
        })
    (home / ".ssh").unlink(missing_ok=True)
    _link_packages(kept / "autograder", home / ".packages")
    (kept / "autograder").chmod(0o700)
    return status


def _link_packages(copied: Path, store: Path) -> None:
    """Move each virtual environment's packages out of what every grading copies."""
    venvs = [settings.parent for settings in copied.rglob("pyvenv.cfg")]
    for number, packages in enumerate(
        [one for venv in venvs for one in venv.glob("lib/*/site-packages")]
    ):
        (store / str(number)).mkdir(parents=True)
        packages.symlink_to(shutil.move(packages, store / str(number)))


@contextlib.contextmanager
def _swapped(root: Path, theirs: Path) -> Iterator[None]:
    """Let `root` hold the content of `theirs` and nothing of ours, for a while."""
    ours = Path(tempfile.mkdtemp(dir=theirs.parent))

    def move(source: Path, target: Path) -> None:
        for entry in list(source.iterdir()):
            if entry != theirs.parent:
                shutil.move(entry, target / entry.name)

    os.chdir("/")
    move(root, ours)
    move(theirs, root)
    try:
        yield
    finally:
        move(root, theirs)
        move(ours, root)
        ours.rmdir()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute()))
