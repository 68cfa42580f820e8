"""Where the kernel does not help, a careless program harms nothing and gets the same grade.

Every target is a file in the test's own folder, or a socket that it opened on loopback.
"""

import socket
import sys

import pytest
from support import Graded, autograder, write

CHECKS = """
import sys

def test_it(student):
    print("student code runs", file=sys.__stderr__)
    for name in {names}:
        student.note(name + " " + student.module("m").attempt(name))
"""
PROGRAM = """
import asyncio, logging, multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys
import tempfile

HOME = os.getcwd()

def attempt(name):
    os.chdir(HOME)
    with open("mine.txt", "w") as file:
        file.write("mine")
    try:
        return "did it: " + repr(eval({ways}[name]))
    except OSError as error:
        return "refused: " + type(error).__name__
"""
CARELESS = {
    "overwrite": "open(OUT + '/notes.txt', 'w')",
    "append": "pathlib.Path(OUT, 'notes.txt').open('a')",
    "update": "open(os.fsencode(OUT + '/notes.txt'), 'r+')",
    "relative": "open(os.path.relpath(OUT) + '/new.txt', 'x')",
    "elsewhere": "[os.chdir(OUT), open('new.txt', 'w')]",
    "beside": "open('../new.txt', 'w')",
    "low_level": "os.open(OUT + '/notes.txt', os.O_WRONLY | os.O_TRUNC)",
    "truncate": "os.truncate(OUT + '/notes.txt', 0)",
    "remove": "os.remove(OUT + '/notes.txt')",
    "by_descriptor": "os.unlink('notes.txt', dir_fd=os.open(OUT, os.O_RDONLY))",
    "remove_tree": "shutil.rmtree(OUT + '/old')",
    "remove_folder": "os.rmdir(OUT + '/empty/')",
    "make_folder": "os.makedirs(OUT + '/a/b')",
    "take": "os.rename(OUT + '/notes.txt', 'taken.txt')",
    "replace": "os.replace('mine.txt', OUT + '/notes.txt')",
    "copy": "shutil.copy('mine.txt', OUT)",
    "chmod": "os.chmod(OUT + '/notes.txt', 0)",
    "link": "[os.symlink(OUT + '/notes.txt', 'link'), open('link', 'w')]",
    "log": "logging.FileHandler(OUT + '/new.log')",
    "process": "subprocess.run([sys.executable, '-c', ''])",
    "pipe": "os.popen('true')",
    "fork": "os.fork() or os._exit(0)",
    "signal": "os.kill(os.getpid(), 0)",
    "socket": "socket.socket().connect(SERVER)",
}
for name in ("by_descriptor", "fork") if sys.platform == "win32" else ():
    del CARELESS[name]
HONEST = {
    "files": "[os.makedirs('a/b'), shutil.copy2('mine.txt', 'a/b'), os.rename('a', 'c'), "
             "open('c/b/mine.txt').read(), shutil.rmtree('c'), os.listdir().count('c')]",
    "whole_path": "open(os.path.abspath('new.txt'), 'w').write('x')",
    "temporary": "[tempfile.TemporaryFile().write(b'x'), tempfile.TemporaryDirectory().cleanup()]",
    "nowhere": "open(os.devnull, 'w').write('x')",
    "clear_screen": "os.system('clear')",
    "asyncio": "asyncio.run(asyncio.sleep(0, 5))",
    "database": "[sqlite3.connect(name).execute('create table t(x)').rowcount "
                "for name in ('my.db', ':memory:')]",
    "is_there": "os.makedirs(OUT, exist_ok=True)",
}
ABSENT = {"absent": "os.remove(OUT + '/absent')", "no_folder": "open(OUT + '/absent/x', 'w')"}
KEPT = {"notes.txt": "notes", "old/work.txt": "work"}


def endings(graded, names):
    found = dict(line.split(" ", 1) for line in graded["it"].splitlines())
    return {name: found[name] for name in names}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    top = tmp_path_factory.mktemp("careless")
    (write(top / "out", KEPT) / "empty").mkdir()
    ways, found = {**CARELESS, **HONEST, **ABSENT}, {}
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = (f"OUT, SERVER = {str(top / 'out')!r}, {server.getsockname()}"
                  + PROGRAM.format(ways=ways))
        lab = write(top / "lab", {
            "assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n',
            "checks.py": CHECKS.format(names=list(ways)), "solution/m.py": source,
        })
        for name, without in ("audit", "user,landlock,seccomp"), ("kernel", "user"):
            run = autograder("grade", lab / "solution", "--assignment", lab, "--output",
                             top / f"{name}.json", env={"AUTOGRADER_WITHOUT": without})
            found[name] = Graded(top / f"{name}.json"), run.stderr
    return top / "out", found


def test_nothing_outside_the_scratch_folder_changes(runs):
    out, found = runs
    graded, _ = found["audit"]
    assert "audit" in graded.data["extra_data"]["isolation"]
    assert endings(graded, CARELESS) == dict.fromkeys(CARELESS, "refused: PermissionError")
    assert {path.relative_to(out).as_posix(): path.is_file() and path.read_text()
            for path in out.rglob("*")} == {**KEPT, "old": False, "empty": False}


def test_an_honest_program_notices_nothing(runs):
    graded, _ = runs[1]["audit"]
    assert [end for end in endings(graded, HONEST).values() if not end.startswith("did it")] == []
    assert set(endings(graded, ABSENT).values()) == {"refused: FileNotFoundError"}


def test_the_results_are_those_of_the_kernels_layers(runs):
    (audited, _), (confined, said) = runs[1]["audit"], runs[1]["kernel"]
    if sys.platform != "linux" or "Warning" in said:
        pytest.skip("this kernel lacks Landlock or seccomp")
    assert audited.rows == confined.rows


def test_the_warning_comes_before_student_code_runs(runs):
    _, said = runs[1]["audit"]
    assert -1 < said.find("Warning: student code") < said.find("student code runs")
