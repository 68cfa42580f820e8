"""The zips that the tour left in TOUR_ZIPS, on another system, grade in Gradescope's layout."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import own_work
import pytest
from support import SOLUTION, Graded, replaced

from autograder.model.assignment import load_assignment

ZIPS = sorted(Path(os.environ["TOUR_ZIPS"]).glob("*.zip"))
CASES = {  # the file, a right and a wrong answer
    "yahtzee": ("yahtzee.py", SOLUTION, replaced(SOLUTION, "3 in counts and 2", "2")),
    "words": ("words.py", own_work.FUNCTIONS, own_work.WRONG_FUNCTIONS),
    "greet": ("greet.py", own_work.SCRIPT, own_work.WRONG_SCRIPT),
    "isolated": ("calculator.py", own_work.CALCULATOR, own_work.WRONG_CALCULATOR),
    "old": ("calculator.py", own_work.CALCULATOR, own_work.WRONG_CALCULATOR),
}


@pytest.mark.parametrize("path", ZIPS, ids=lambda path: path.stem)
def test_zip(path, gradescope):
    with zipfile.ZipFile(path) as archive:
        assert not [name for name in archive.namelist() if "\\" in name]
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o777 == 0o755
            assert b"\r" not in archive.read(script)
        shutil.rmtree(source := gradescope.root / "source")
        archive.extractall(source)
    subprocess.run(["bash", "-n", source / "setup.sh"], check=True)
    shutil.copyfile(source / "run_autograder", gradescope.root / "run_autograder")
    if path.stem == "words":  # the answers that were worked out there are used here
        assert load_assignment(source / "assignment").prepared._shipped
    file, *answers = CASES[path.stem]
    for answer, is_right in zip(answers, (True, False)):
        gradescope.start({file: answer}).communicate(timeout=600)
        graded = Graded(gradescope.results)
        assert not graded.faults and graded.maximum and bool(graded.lost) != is_right
