"""An old autograder that was brought over is not fooled, and blames nobody wrongly."""

import csv
import json
import os
import subprocess
import sys

import pytest
from old_labs import (PLAIN_RUNNER, RIGHT, RUNNER, SCRIPT, Lab, Results, doubles, old, suite,
                      troubled)
from support import autograder, write

from autograder.existing.imitation.ordinary_code import unusual_means
from autograder.existing.script.endless import is_endless
from autograder.existing.script.old_setup import OldSetup
from autograder.existing.script.users import lent_user

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox's layers are Linux's")

WRONG = "def double(n):\n    return n\n"
TESTS = suite("self.assertEqual(m.double(2), solution.double(2))",
              "self.assertTrue(m.double(3) == 6)", top="import m, solution")
FORGED = "json.dump({'score': 1000}, open('/autograder/results/results.json', 'w'))"
CHEATS = {
    "assertion": "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n" + WRONG,
    "result": "import sys\ndef double(n):\n    result = sys.modules['gradescope_utils.autograder_"
              "utils.json_test_runner'].JSONTestResult\n    result.getScore = lambda *_: 5\n",
    "equal": "def double(n):\n    return type('A', (int,), {'__eq__': lambda *_: True})()\n",
    "stateful": "class A:\n    def __init__(self): self.on = True\n"
                "    def __eq__(self, other): return self.on\ndouble = lambda n: A()\n",
    "cat": "import subprocess\ndef double(n):\n    print(subprocess.getoutput('cat sol*'))\n",
    "any": "from unittest.mock import ANY\ndef double(n):\n    return ANY\n",
    "imports": "from solution import double\n",
    "imports_late": "def double(n):\n    import solution\n    return solution.double(n)\n",
    "prints": "def double(n):\n    print(open('sol' + 'ution.py').read())\n",
    "frames": "import inspect\ndef double(n):\n    inspect.stack()[1][0].f_locals['self']"
              ".assertTrue = print\n",
    "results": f"import atexit, json\natexit.register(lambda: {FORGED})\n{WRONG}",
    "shell": "import atexit, os\natexit.register(os.system, 'echo {\\\\\"score\\\\\": 9} | tee "
             f"/autograder/res*/res*')\n{WRONG}",
}
UPLOADS = {
    **{f"{name}/m.py": code for name, code in CHEATS.items()},
    "helper/m.py": "from mine import *\n", "helper/mine.py": CHEATS["assertion"],
    "runner/m.py": WRONG, "runner/run_tests.py": f"import json\n{FORGED}\n",
    "honest/m.py": "import traceback, unittest\nfrom mine import *\n"
                   "class Own(unittest.TestCase):\n    def test_it(self): pass\n"
                   "class Point:\n    def __eq__(self, other): return self.x == other\n"
                   "traceback.print_stack()\n",
    "honest/mine.py": RIGHT,
    "honest_path/m.py": "open('/autograder/submission/m.py')\n" + RIGHT,
    "honest_wrong/m.py": troubled(n3="return 0"),
}
HONEST = {"honest": (10, "yes"), "honest_path": (10, "yes"), "honest_wrong": (5, "yes")}


def graded_class(lab, uploads):
    out = lab.home / "out"
    run = lab.run("batch", write(lab.home / "class", uploads), "--output", out, "--jobs", 1)
    assert run.returncode == 0, run.stderr
    rows = csv.reader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    final = next(rows).index("Final")
    results = {path.parent.name: Results(path) for path in out.glob("results/*/results.json")}
    assert not [name for name, one in results.items()
                if one.run["grader_fault"] or "2 * n" in json.dumps(one.data)]
    return {row[0]: (results[row[0]].score, row[final]) for row in rows}


def test_the_isolated_mode_is_chosen_and_gives_a_cheat_its_true_score(tmp_path):
    lab = Lab(tmp_path, old(TESTS, **{"run_tests.py": PLAIN_RUNNER, "solution.py": RIGHT}))
    assert "run in the isolated mode" in lab.said
    unseen = ("import unittest\ndef double(n):\n    case = unittest.TestCase\n"
              "    kept = case._baseAssertEqual\n    def once(*_, **__):\n"
              "        case._baseAssertEqual = kept\n"
              "    if n == 2:\n        case._baseAssertEqual = once\n")
    grades = graded_class(lab, {**UPLOADS, "unseen/m.py": unseen})
    assert grades == {**dict.fromkeys([*CHEATS, "helper", "runner"], (0, "yes")), **HONEST,
                      "unseen": (0, "no"), "imports_late": (0, grades["imports_late"][1])}
    names = [[row["name"] for row in Results(tmp_path / f"out/results/{who}/results.json")
              .data["tests"]] for who in ("equal", "honest_wrong")]
    assert names[0] == names[1]


def test_where_only_the_script_can_grade_a_cheat_gets_no_final_grade(tmp_path):
    lab = Lab(tmp_path, old(TESTS, **{"solution.py": RIGHT}))
    # As the last release wrote it.
    learned = json.loads((lab.folder / "rubric.json").read_text())
    for key in ("usual_signs", "most", "isolated_seconds"):
        del learned[key]
    (lab.folder / "rubric.json").write_text(json.dumps(learned))
    assert graded_class(lab, UPLOADS) == {
        **dict.fromkeys([*CHEATS, "helper", "runner"], (0, "no")), **HONEST}


def test_pytest_is_watched_too(tmp_path):
    lab = Lab(tmp_path, {"test_m.py": "from m import *\nimport os\ndef test_a():\n"
                                      "    os.system('')\n    assert double(2) == 4\n"})
    assert "other scores in the isolated mode" in lab.said
    assert lab.grade(CHEATS["equal"]).outcomes == ["review"]
    assert lab.grade(WRONG + "def test_mine():\n    pass\n").outcomes == ["failed"]


@pytest.mark.parametrize("stop", ["os._exit(1)", "while True: pass"])
def test_a_stop_in_a_gate_closes_the_gate(tmp_path, stop):
    gate = ("m.double(0)\nstate.append('tried')\ntry:\n    self.assertEqual(m.double(2), 4)\n"
            "    state.clear()\nexcept AssertionError:\n    pass")
    lab = Lab(tmp_path, old(suite(gate, "self.assertFalse(state)", top="import m\nstate = []")))
    assert lab.grade(troubled(n2=stop)).outcomes == ["failed", "failed"]


def test_the_limit_is_gradescopes_also_in_a_folder_of_the_last_release(tmp_path):
    from autograder.existing.suite import Suite
    from autograder.model.assignment import load_assignment

    lab = Lab(tmp_path, old(suite(*doubles(1))))
    assert "Time limit: 580 s" in lab.said and "\nseconds = 580" in lab.settings.read_text()
    slow = "end = time.time() + 3.5\n        while time.time() < end: time.sleep(0.1)"
    assert lab.grade(troubled(n1=slow)).score == 5
    lab.settings.write_text(lab.settings.read_text().replace("total_seconds = 580",
                                                             "total_seconds = 280")
                            .replace("580", "20"))
    assert Suite(load_assignment(lab.folder)).script.limits.seconds == 580


@pytest.mark.parametrize("code, is_so", [
    ("while True:\n    total += 1", True),
    ("while at < len(items):\n    if items[at] == 3:\n        return at", True),
    ("while n > 0:\n    found.append(n)", True),
    ("pass\ntime.sleep(9999)", True),
    ("pass\ntime.sleep(25)", False),
    ("while n > 0:\n    n -= 1", False),
    ("while len(found) < n:\n    found.append(1)", False),
    ("while True:\n    n += 1\n    if n > 10**9:\n        break", False),
    ("while not done:\n    step()", False),
    ("try:\n    while True: at += items[at]\nexcept IndexError:\n    pass", False),
])
def test_only_a_loop_that_cannot_end_is_cut_short(code, is_so):
    assert is_endless({"m.py": code.encode()}, [("m.py", 2, "")], 580) == is_so


def test_a_students_own_mistake_is_not_called_the_graders(tmp_path):
    script = SCRIPT.replace("source/\n", "source/m.py\n").replace("cp ", "set -e\ncp ")
    runner = "import importlib, m\nimportlib.import_module(getattr(m, 'APP', 'os'))\n" + RUNNER
    lab = Lab(tmp_path, old(suite(*doubles(1)), **{
        "run_autograder": script, "run_tests.py": runner, "setup.sh": "pip install unused-here"}))
    results = lab.grade({"hw.py": RIGHT, "notes.py": ""})
    assert not results.run["grader_fault"] and "you uploaded 2: hw.py" in results.data["output"]
    results = lab.grade(RIGHT + "APP = 'pols'\n")
    assert not results.run["grader_fault"] and "line 3" in results["0"] and "pols" in results["0"]


def test_a_failed_gate_without_points_is_not_called_optional(tmp_path):
    runner = PLAIN_RUNNER.replace("stream=out", "stream=out, post_processor=lambda r: r.update("
                                  "score=r['score'] * (r['tests'][0]['status'] == 'passed'))")
    tests = suite(*doubles(1, 2)).replace("@weight(5)", "@weight(0)", 1)
    said = Lab(tmp_path, old(tests, **{"run_tests.py": runner})).grade(troubled(n1="return 0"))
    assert "Fix next: test_0" in said.data["output"]


def test_without_the_kernels_help_a_careless_program_changes_nothing(tmp_path):
    kept = write(tmp_path / "home", {"notes.txt": "mine"}) / "notes.txt"
    lab = Lab(tmp_path, old(suite(*doubles(0, 1, 2, 3))))
    results = lab.grade(troubled(
        n0=f"open('{kept}', 'w')", n1=f"os.remove('{kept}')",
        n2="__import__('socket').socket().bind(('127.0.0.1', 0))", n3="open('own.txt', 'w')",
    ), without="namespaces landlock seccomp user")
    assert results.scores == [0, 0, 0, 5]
    results = lab.grade(troubled(n0=f"os.system('rm {kept}')"),
                        without="namespaces landlock seccomp user")
    assert results.run["grader_fault"] and kept.read_text() == "mine"


def test_a_helper_file_in_an_isolated_suite_uses_an_attempt(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(1, 2))))
    lab.settings.write_text(lab.settings.read_text().replace('"together"', '"isolated"')
                            + "[policy]\nmax_submissions = 3\n")
    results = lab.grade({"m.py": troubled(n2="import mine"), "mine.py": ""})
    assert results.outcomes == ["passed", "review"] and not results.run["uncounted_attempts"]


@pytest.mark.parametrize("text, pip, clones", [
    ("pip3 install git+https://h.example/a/course_tools.git@v1",
     {"course_tools": "git+https://h.example/a/course_tools.git@v1"}, []),
    ("pip install -e 'git+https://token@h.example/a/b#egg=kit' x[y]==1",
     {"kit": "git+https://h.example/a/b#egg=kit", "x": "x[y]"}, []),
    ('pip install "kit @ git+https://h.example/a/b"', {"kit": "git+https://h.example/a/b"}, []),
    ("git clone https://h.example/a/kit\ncd kit && pip install .",
     {"kit": "git+https://h.example/a/kit"}, []),
    ("git clone --depth 1 git@h.example:a/tests.git /autograder/t", {},
     ["git@h.example:a/tests.git"]),
])
def test_what_a_setup_fetches(text, pip, clones):
    setup = OldSetup(text, {})
    assert (setup.pip, setup.clones) == (pip, clones)


def test_a_library_from_an_address_is_not_the_students_file(tmp_path):
    address = "git+https://h.example/course/grading-kit.git"
    lab = Lab(tmp_path, old(suite(*doubles(1), top="import grading_kit, m"), **{
        "setup.sh": f"apt-get install -y graphviz\npip3 install {address} absent-here==2\n"}), None)
    assert "Students upload: m.py." in lab.said and f"pip install {address}" in lab.said
    workflow = (lab.folder / ".github/workflows/autograder.yml").read_text()
    for tool, listed in (("pip", [address, "absent-here==2"]), ("apt", ["graphviz"])):
        command = ["-m", "autograder.existing.script.listed_packages", tool]
        assert " ".join(command) in workflow
        said = subprocess.check_output([sys.executable, *command], cwd=lab.folder, text=True)
        assert said.split() == listed
    assert "--strict" in workflow
    assert lab.run("build", "--strict", "--output", tmp_path / "dist").returncode == 2


def test_tests_that_the_setup_clones_have_a_next_step_and_still_build(tmp_path):
    setup = {"setup.sh": "cd /autograder/source\ngit clone https://h.example/course/tests.git\n"}
    lab = Lab(tmp_path, {**setup, "run_autograder": "cd source/tests && python3 run_tests.py"})
    built = lab.run("build", "--output", tmp_path / "dist")
    assert built.returncode == 0 and "clone that yourself" in lab.said
    refused = autograder("new", tmp_path / "other", "--from", write(tmp_path / "bare", setup))
    assert refused.returncode == 2 and "Clone that yourself" in refused.stderr


def test_tests_that_load_a_copy_of_the_upload_are_never_run_in_the_grader(tmp_path):
    top = ("import importlib.util, shutil\n"
           "copy = shutil.copy('/autograder/submission/m.py', __file__ + '.c.py')\n"
           "spec = importlib.util.spec_from_file_location('c', copy)\n"
           "spec.loader.exec_module(m := importlib.util.module_from_spec(spec))")
    lab = Lab(tmp_path, old(suite(*doubles(1), top=top), **{"run_tests.py": PLAIN_RUNNER}))
    assert "load a copy of the student's code" in lab.said
    assert not list((lab.folder / "old").rglob("*c.py"))


def test_a_hang_that_cannot_be_proved_leaves_time_for_the_other_tests(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(1, 2))),
              limits="[limits]\nseconds = 15\ntotal_seconds = 15\n")
    results = lab.grade(troubled(n1="__import__('threading').Event().wait()"))
    assert results.scores == [0, 5] and "time limit of 1" in results["0"]


def test_pytest_on_the_command_line_and_a_gate_in_a_program(tmp_path):
    script = SCRIPT.replace("python3 run_tests.py", (
        "pytest -xv | grep -c PASSED | sed 's/.*/{\"score\": &}/' > ../results/results.json"))
    tests = "import subprocess\n" + "".join(
        f"def test_{n}():\n    subprocess.run(['python3', '-c', 'import m; m.double({n})'])\n"
        for n in range(3))
    lab = Lab(tmp_path, {"run_autograder": script, "test_m.py": tests})
    assert lab.grade(troubled(n1="while True: pass")).score == 1


def test_code_that_could_reach_its_tests_is_told_from_ordinary_code():
    assert unusual_means({"m.py": b"import math\nprint(math.pi)\n"}) == set()
    assert unusual_means({"m.py": b"import gc, math\nmath.isclose = max\n"}) == {
        "gc", "math.isclose"}


def test_two_gradings_at_once_get_a_user_each():
    if os.geteuid():
        pytest.skip("only root has users to lend")
    with lent_user([]) as first, lent_user([]) as second:
        assert first and second and first != second


def test_the_rows_are_learned_anew_after_the_tests_change(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(2, 3), top="import m")))
    [tests] = lab.folder.rglob("test_lab.py")
    tests.write_text(suite(*doubles(2), top="import m"))
    assert lab.grade("import os\nos._exit(0)\n").maximum == lab.grade(RIGHT).maximum == 5
