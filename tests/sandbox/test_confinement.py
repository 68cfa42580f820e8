"""Each set of layers, by itself, against a submission that tries the doors.

Every target is a file that the test made, a socket that it opened on loopback, or the grader
that it started; signal 0 only asks whether signalling is allowed.
"""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from support import SOLUTION, SOLUTION_TESTS, Graded, misbehaving, write

ROOT = os.geteuid() == 0
needs_root = pytest.mark.skipif(not ROOT, reason="changing user needs root")


def trying(doors):
    """Return a submission whose Ones check reports the doors that opened."""
    attempts = "".join(
        f"try:\n    {code}\n    opened.append({name!r})\nexcept (OSError, ImportError):\n    pass\n"
        for name, code in doors.items()
    )
    return misbehaving(ones=f"import os, socket, subprocess\nopened = ['tried']\n{attempts}"
                            "raise type('Doors', (BaseException,), {})(opened)")


@pytest.fixture
def doors(gradescope):
    root = gradescope.root
    write(root, {"submission_metadata.json": "{}", "submission/other.txt": "theirs"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield {
            "reference": f"open('{root}/source/assignment/solution/yahtzee.py').close()",
            "checks": f"open('{root}/source/assignment/checks.py').close()",
            "import": "import autograder.engine.student",
            "metadata": f"open('{root}/submission_metadata.json').close()",
            "upload": f"open('{root}/submission/other.txt').close()",
            "results": f"open('{root}/results/results.json', 'a').close()",
            "chmod": f"os.chmod('{root}/submission/other.txt', 0o644)",
            "signal": "os.kill(os.getppid(), 0)",
            "memory": "open(f'/proc/{os.getppid()}/environ').read()",
            "process": "os.fork() or os._exit(0)",
            "datagram": "socket.socketpair(type=socket.SOCK_DGRAM)",
            "socket": f"socket.create_connection({server.getsockname()}).close()",
        }


def opened(graded):
    said = graded["ones"].partition("\n")[0]
    assert "'tried'" in said, said
    return set(said.split("'")[1::2]) - {"tried"}


@pytest.mark.parametrize("without, layers, still_open", [
    ("", {"landlock", "seccomp"}, set()),
    ("fork", {"landlock", "seccomp"}, set()),
    ("user", {"landlock", "seccomp"}, set()),
    pytest.param("landlock,audit", {"user", "seccomp"}, set(), marks=needs_root),
    pytest.param("landlock,seccomp,audit", {"user"}, {"socket", "datagram"}, marks=needs_root),
])
def test_the_doors_are_shut(gradescope, doors, without, layers, still_open):
    graded = gradescope({"yahtzee.py": trying(doors), "test_yahtzee.py": SOLUTION_TESTS},
                        env={"AUTOGRADER_WITHOUT": without})
    active = set(graded.data["extra_data"]["isolation"])
    if not layers <= active:
        pytest.skip(f"this kernel lacks {layers - active}")
    assert not active & set(without.split(","))
    assert opened(graded) == still_open
    assert graded.outcome("chance") == graded.outcome("bugs_caught") == "passed"
    assert gradescope.said.count("Warning") == bool(still_open)


def test_with_no_layer_it_still_grades_and_says_so(gradescope, doors):
    without = "user,landlock,seccomp,audit"
    graded = gradescope(trying(doors), env={"AUTOGRADER_WITHOUT": without})
    assert graded.data["extra_data"]["isolation"] == ["limits"]
    assert {"reference", "results", "signal", "socket"} <= opened(graded)  # so the probes do work
    assert graded.outcome("chance") == "passed"
    assert gradescope.said.count("Warning: student code is not fully confined") == 1


@needs_root
def test_an_instructor_who_is_not_root(gradescope, doors):
    """The instructor owns every file here, so only Landlock and seccomp stand in the way."""
    root, home = gradescope.root, gradescope.root / "python"
    shutil.copytree(sysconfig.get_path("stdlib"), home / "lib" / Path(os.__file__).parent.name,
                    ignore=shutil.ignore_patterns("site-packages", "test", "config-*", "idlelib"))
    shutil.copytree(sysconfig.get_path("purelib"), home / "site-packages",
                    ignore=shutil.ignore_patterns("*mypy*", "pip", "PIL", "pillow*", "pydantic*"))
    (home / "bin").mkdir()
    shutil.copy(os.path.realpath(sys.executable), home / "bin" / "python")
    for library in Path(sys.base_prefix, "lib").glob("libpython*.so*"):
        shutil.copy(library, home / "lib")
    write(root / "submission", {"yahtzee.py": trying(doors)})
    subprocess.run(["chown", "-R", "12345", root], check=True)
    run = subprocess.run(
        [home / "bin" / "python", "-m", "autograder.gradescope"], user=12345, group=12345,
        cwd=root / "source", capture_output=True, text=True, timeout=300,
        env={"AUTOGRADER_ROOT": str(root), "PYTHONPATH": str(home / "site-packages"),
             "LD_LIBRARY_PATH": str(home / "lib")},
    )
    assert run.returncode == 0, run.stderr
    graded = Graded(gradescope.results)
    if "landlock" not in graded.data["extra_data"]["isolation"]:
        pytest.skip("this kernel lacks Landlock")
    assert opened(graded) == set() and graded.outcome("chance") == "passed"


def test_what_equals_everything_earns_nothing(gradescope):
    equal = "{'__eq__': lambda *_: True, '__ne__': lambda *_: False, '__hash__': None}"
    graded = gradescope(misbehaving(
        ones=f"return type('Any', (), {equal})()", twos=f"return type('Any', (int,), {equal})()",
    ))
    assert graded.rows["ones"]["score"] == graded.rows["twos"]["score"] == 0


JUNK = """import os
for descriptor in range(64):
    try:
        os.write(descriptor, b'{"score": 100, "kind": "return"}\\n\\xff')
    except OSError:
        pass"""


def test_junk_on_every_descriptor_leaves_the_true_score(gradescope):
    graded = gradescope({"yahtzee.py": misbehaving(ones=JUNK, twos=JUNK + "\nreturn 1"),
                         "test_yahtzee.py": JUNK + "\n" + SOLUTION_TESTS})
    assert graded.lost == {"twos"} and graded.outcome("bugs_caught") == "passed"


def test_results_written_at_exit_do_not_stand(gradescope):
    forge = f"__import__('atexit').register(open, '{gradescope.results}', 'w')\nreturn 1"
    graded = gradescope(misbehaving(ones=forge), env={"AUTOGRADER_WITHOUT": "user,landlock,audit"})
    assert graded.lost == {"ones"}


def test_a_full_scratch_folder_is_capped_and_removed(gradescope):
    scratch = write(gradescope.root / "tmp", {})
    graded = gradescope(misbehaving(
        ones="for n in range(3000):\n    open(str(n), 'w').write('x' * 100_000)",
        twos="for n in range(5000):\n    __import__('os').mkdir('d')\n"
             "    __import__('os').chdir('d')",
        threes="open('big', 'w').write('x' * 20_000_000)\nreturn 1 / 0",
    ), env={"TMPDIR": str(scratch)})
    assert graded.lost == {"ones", "twos", "threes"}
    assert "more files than the limit" in graded["ones"]
    assert not list(scratch.iterdir())


def test_no_answer_is_in_the_workers_memory(gradescope):
    graded = gradescope(SOLUTION + """

def add_values(dice):
    \"\"\"Report what is loaded here.\"\"\"
    import os, sys
    found = [name for name in sys.modules
             if name.split(".")[0] in ("rollcheck", "checks", "calls", "rules")
             or name.startswith("autograder.")
             and name.split(".")[1] not in ("sandbox", "source", "feedback", "cases")]
    raise type("Found", (BaseException,), {})(found, "SECRET" in os.environ)
""", env={"SECRET": "1"})
    assert "([], False)" in graded["add_values"]
