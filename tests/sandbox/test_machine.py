"""A machine that runs short is the grader's fault, and a large library costs a student nothing."""

import os
import subprocess
import sys

import pytest
from support import Graded, grade, write

SETTINGS = 'title = "Machine"\n[files]\nrequired = ["m.py"]\n'
SAVES = """
def save():
    try:
        with open("out.txt", "w") as file:
            file.write("x" * 3_000_000)
    except OSError:
        return False
    return True
"""


def assignment(tmp_path, checks, solution):
    return write(tmp_path / "a", {
        "assignment.toml": SETTINGS, "checks.py": checks, "solution/m.py": solution,
    })


def outcomes(graded):
    return {check: graded.outcome(check) for check in graded.rows}


def test_a_full_disk_is_a_fault_even_if_the_student_hides_it(tmp_path, open_folder):
    if subprocess.run(["unshare", "-m", "true"], capture_output=True).returncode:
        pytest.skip("a small disk of our own needs a mount namespace")
    folder = assignment(tmp_path, "import m\ndef test_save():\n    assert m.save()\n", SAVES)
    subprocess.run(
        ["unshare", "-m", "sh", "-c", 'mount -t tmpfs -o size=1m tmpfs "$TMPDIR" && exec "$@"', "-",
         sys.executable, "-m", "autograder", "grade", folder / "solution", "--assignment", folder,
         "--output", tmp_path / "results.json"],
        env={**os.environ, "TMPDIR": str(open_folder)}, capture_output=True, timeout=600,
    )
    assert outcomes(Graded(tmp_path / "results.json")) == {"save": "fault"}


SHORT_OF = """
import os, resource, signal
import m

def test_descriptors(student):
    student.restart()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (3, hard))
    try:
        m.save()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))

def test_killed_from_outside(student):
    m.relay(os.getpid)
    pid = m.own_id()
    m.relay(lambda: os.kill(pid, signal.SIGKILL))

def test_afterwards():
    assert m.save()
"""


def test_other_shortages_are_faults_and_grading_goes_on(tmp_path):
    solution = SAVES + "import os\nown_id = os.getpid\ndef relay(ask): ask()\n"
    folder = assignment(tmp_path, SHORT_OF, solution)
    graded = grade(write(tmp_path / "upload", {"m.py": solution}), folder)
    if "seccomp" not in graded.data["extra_data"]["isolation"]:
        pytest.skip("without seccomp, student code could have sent the signal")
    assert outcomes(graded) == {
        "descriptors": "fault", "killed_from_outside": "fault", "afterwards": "passed",
    }


PLOTS = """
import os
import matplotlib.pyplot as plt
import numpy

def draw():
    square = numpy.ones((300, 300))
    plt.plot((square @ square)[0])
    plt.savefig("plot.png")
    return os.path.getsize("plot.png") > 0

def hoard():
    return numpy.ones(10**8).sum()
"""


def test_matplotlib_works_at_the_default_memory_and_a_real_lack_is_named(tmp_path):
    pytest.importorskip("matplotlib")
    checks = "import m\ndef test_draw():\n    assert m.draw()\ndef test_hoard():\n    m.hoard()\n"
    graded = grade(write(tmp_path / "upload", {"m.py": PLOTS}), assignment(tmp_path, checks, PLOTS))
    assert outcomes(graded) == {"draw": "passed", "hoard": "failed"}
    assert "ran out of memory" in graded["hoard"]
