"""[suite] mode = "together": an old autograder keeps its scores, and gains what it lacked."""

import json
import os
import re
import socket
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest
from old_labs import (FAST, PLAIN_RUNNER, RIGHT, RUNNER, SCRIPT, Lab, Results, doubles, old, suite,
                      troubled)
from support import REPO, autograder, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox's layers are Linux's")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("lab"), old(suite(*doubles(0, 1, 2, 3, 4, 5))), limits=FAST)


def test_new_keeps_the_old_files_and_says_what_it_found(lab):
    for name, text in old(suite(*doubles(0, 1, 2, 3, 4, 5))).items():
        assert (lab.folder / "old" / name).read_text() == text
    for fact in ("Students upload: m.py.", "It installs: gradescope-utils.", "earns 30 of 30"):
        assert fact in lab.said
    assert "Only your script can grade" in lab.said


def test_a_test_that_is_added_later_is_in_the_maximum(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(0))), limits=FAST)
    write(lab.folder / "old", old(suite(*doubles(0, 1))))
    assert lab.grade({"other.txt": ""}).maximum == 10  # no test runs, so the rubric tells


def test_a_misnamed_second_file_is_named(lab):
    results = lab.grade({"m.py": "from money import double\n", "money (1).py": RIGHT})
    assert "uploaded money (1).py. If that is the file, name it exactly money.py" in (
        results.data["output"])


def test_a_hang_an_exit_a_crash_and_a_memory_hog_cost_one_test_each(lab):
    results = lab.grade(troubled(
        n0="while True: pass", n1="os._exit(0)", n2="import ctypes; ctypes.string_at(0)",
        n3="hoard = [bytes([1]) * 10**6 for _ in range(400)]; time.sleep(9)", n4="return m",
    ))
    assert results.scores == [0, 0, 0, 0, 0, 5] and not results.run["grader_fault"]
    assert [results.topic(str(n)) for n in range(5)] == [
        "Endless loop", "Exits", "Crashes Python", "Runs out of memory", "Raises NameError",
    ]
    assert results["0"].count("time limit") == 1
    assert "m.py, line 4" in results["0"] and "m.py, line 12" in results["4"]


@pytest.mark.parametrize("code, said", [
    ("def double(n)\n    return 2 * n\n", "line 1"),
    (RIGHT + "import time\ntime.sleep(99)\n", "time limit of 1 s"),
    (RIGHT + "import os\nos._exit(0)\n", "ended the whole program"),
    ({"other.txt": ""}, "m.py was not found"),
])
def test_a_file_that_does_not_load_keeps_every_row(lab, code, said):
    results = lab.grade(code)
    assert (results.score, results.maximum) == (0, 30) and not results.run["grader_fault"]
    assert said in results["5"] and said in results.data["output"]


def test_a_nested_and_renamed_upload_is_graded_with_its_second_file(lab):
    assert lab.grade({"lab/M (1).py": "from mine import *\n", "lab/mine.py": RIGHT}).score == 30


def test_batch_grades_many_at_once(lab, tmp_path):
    students = write(tmp_path / "class", {
        "ada/m.py": RIGHT, "bo/m.py": troubled(n1="os._exit(1)"), "cy/m.py": "def double(n)",
        "di/m.py": "from mine import *", "di/mine.py": RIGHT,
        "ed/m.py": "from mine import *", "ed/mine.py": "double = abs",
    })
    run = lab.run("batch", students, "--output", tmp_path / "out", "--jobs", 3)
    assert run.returncode == 0, run.stderr
    found = {path.parent.name: Results(path).score
             for path in (tmp_path / "out").glob("results/*/results.json")}
    assert found == {"ada": 30, "bo": 25, "cy": 0, "di": 30, "ed": 5}
    assert (tmp_path / "out" / "report.html").is_file()


def test_the_scripts_own_results_come_through_exactly(tmp_path):
    written = {
        "score": -1.5, "output": "<b>Hello</b>", "visibility": "after_due_date",
        "stdout_visibility": "visible", "test_output_format": "md", "extra_data": {"tries": 2},
        "leaderboard": [{"name": "Time", "value": 1.5, "order": "asc"}],
        "tests": [
            {"name": "Bonus.", "score": 7, "max_score": 5, "number": "1.10", "tags": ["a"],
             "output": "*good*", "visibility": "visible"},
            {"name": "<i>Note</i>", "name_format": "html", "status": "failed"},
            {"name": "Late", "score": -2},
        ],
    }
    script = ("#!/usr/bin/python3\r\nimport json\nresults = " + repr(written) + "\n"
              "who = json.load(open('submission_metadata.json'))['users'][0]['name']\n"
              "results['output'] += who\njson.dump(results, open('results/results.json', 'w'))")
    metadata = write(tmp_path, {"meta.json": '{"users": [{"name": "Ada"}]}'}) / "meta.json"
    data = Lab(tmp_path, {"run_autograder": script}).grade(RIGHT, "--metadata", metadata).data
    for key in ("score", "visibility", "stdout_visibility", "leaderboard"):
        assert data[key] == written[key]
    assert data["output"].endswith("<b>Hello</b>Ada") and data["output_format"] == "simple_format"
    assert data["extra_data"]["tries"] == 2
    for ours, theirs in zip(data["tests"], written["tests"], strict=True):
        assert {key: ours[key] for key in theirs} == theirs and ours["output_format"] == "md"
        assert {"score", "max_score"} & set(ours) == {"score", "max_score"} & set(theirs)


def test_rows_that_the_old_runner_loses_are_kept_and_raise_no_score(tmp_path):
    as_percent = RUNNER.replace("stream=out", "stream=out, post_processor=lambda r: r.update("
                                "score=100 * r['score'] / sum(t.get('max_score', 0) "
                                "for t in r['tests']))")
    fixture = "    @classmethod\n    def setUpClass(cls):\n        m.double({})\n"
    files = old(suite(*doubles(0), "with self.subTest():\n    " + doubles(1)[0]), **{
        "run_tests.py": as_percent,
        "tests/test_raises.py": suite("pass", inside=fixture.format(2)),
        "tests/test_stops.py": suite("pass", inside=fixture.format(3)),
    })
    files["tests/test_stops.py"] += "m.double(4)\n"
    lab = Lab(tmp_path, files)
    results = lab.grade(troubled(n4="1 / 0"))  # one file does not load
    assert (results.scores, results.maximum, results.score) == ([0, 5, 5, 5, 0], 20, 75)
    results = lab.grade(troubled(n1="return 0", n2="1 / 0", n3="os._exit(0)"))
    assert (results.scores, results.maximum, results.score) == ([5, 0, 0, 0], 20, 25)
    assert results.topic("test_raises.Lab.0") == "Raises ZeroDivisionError"
    lab.settings.write_text(lab.settings.read_text() + '[points]\n"1" = 50\n')
    assert "[points] cannot apply" in lab.run("grade", tmp_path / "answer").stderr


def test_settings_apply_and_hidden_errors_stay_hidden(tmp_path):
    tests = suite(*doubles(0, 1, 2, 3)).replace("def test_3", "@hide_errors()\n    def test_3")
    lab = Lab(tmp_path, old(tests), limits=(
        '[points]\n0 = 20\n[visibility]\n1 = "hidden"\n[rubric]\nextra_credit = ["2"]\n'
        "penalties = { 3 = 1 }\n[policy]\nlate_percent_per_day = 50\n"
    ))
    late = {"created_at": "2030-01-02T00:00:00", "assignment": {"due_date": "2030-01-01T12:00:00"}}
    metadata = write(tmp_path, {"meta.json": json.dumps(late)}) / "meta.json"
    results = lab.grade(troubled(n3="raise KeyError('secret')"), "--metadata", metadata)
    assert (results.scores, results.maximum, results.score) == ([20, 5, 5, -1], 30, 14.5)
    assert results.rows["1"]["visibility"] == "hidden" and "secret" not in json.dumps(results.data)


def test_what_this_machine_lacks_is_the_graders_fault(tmp_path):
    files = old(suite(*doubles(1), top="import m, not_installed_here"), **{
        "setup.sh": f"touch {tmp_path}/ran\npip3 install not-installed-here\n",
        "run_autograder": SCRIPT + "no-such-compiler m.py\n",
    })
    lab = Lab(tmp_path, files)
    results = lab.grade(RIGHT)
    assert results.run["grader_fault"] and not (tmp_path / "ran").exists()
    for said in (lab.said, json.dumps(results.data)):
        assert "pip install not-installed-here" in said and "program no-such-compiler" in said


def test_a_students_import_may_be_from_any_package_that_is_not_here(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(1, 2)), **{
        "setup.sh": "pip3 install -r /autograder/source/requirements.txt\n",
        "requirements.txt": "course-tools\r\npytest==6.2.1\r\n".encode("utf-16"),
    }))
    assert "pip install course-tools" in lab.said and "(not 6.2.1)" in lab.said
    assert not lab.grade(troubled(n2="return 0")).run["grader_fault"]
    results = lab.grade(troubled(n2="import drawing"))
    assert results.outcomes == ["passed", "review"]
    assert "pip install course-tools" in json.dumps(results.data)
    results = lab.grade(troubled(n2="import maths"))
    assert results.outcomes == ["passed", "failed"] and "Did you mean math?" in results["1"]


def test_a_failing_command_that_costs_the_solution_nothing_is_no_fault(tmp_path):
    noise = "no-such-linter\necho 'apt-get: are you root?'\nmkdir /usr/work\npython3"
    lab = Lab(tmp_path, old(suite(*doubles(1, 2)), run_autograder=SCRIPT.replace("python3", noise)))
    assert "asks for the program no-such-linter" in lab.said and "/usr/work" in lab.said
    results = lab.grade(troubled(n2="return 0"))
    assert results.scores == [5, 0] and not results.run["grader_fault"]


def test_a_python_script_that_changes_user_and_searches_the_machine(tmp_path):
    lab = Lab(tmp_path, old(
        suite("said = subprocess.check_output(['python3', 'answer.py'], user='pupil',\n"
              "    preexec_fn=lambda: os.setuid(pwd.getpwnam('pupil').pw_uid))\n"
              "self.assertEqual(said, b'8\\n')", top="import pwd"),
        run_autograder="#!/bin/bash\nset -e\nmv /autograder/submission/*.py /root/answer.py\n"
        "cp $(find / -maxdepth 3 -path '*home/answer.py') /autograder/source\n"
        "cd /\ncd autograder/source\npython3 run_tests.py\n",
    ), solution="print(8)")
    assert "earns 5 of 5" in lab.said and "runs some code as another user" in lab.said
    assert lab.grade({"mine.py": "print(2 * 4)"}, without="namespaces").scores == [5]


@pytest.mark.parametrize("line, new_says, grade_says", [
    ("source /venv/bin/activate && /venv/bin/python3 -V && deactivate", "5 of 5", "5 of 5"),
    ("cd /opt/course-tests", "needs /opt/course-tests", "needs /opt/course-tests"),
    ("test -e /opt/course-tests", "earns nothing. Broken", "do not trust a student's 0"),
])
def test_a_script_that_counts_on_what_its_setup_made(tmp_path, line, new_says, grade_says):
    gives_up = """{ echo '{"score": 0, "output": "Broken"}' > results/results.json; exit; }"""
    lab = Lab(tmp_path, old(suite(*doubles(1)), **{
        "setup.sh": "python3 -m venv venv\nmkdir /opt/course-tests\n",
        "run_autograder": SCRIPT.replace("cp ", f"{line} || {gives_up}\ncp "),
    }))
    run = lab.run("grade", tmp_path / "answer")
    assert new_says in lab.said and grade_says in run.stdout + run.stderr
    if "Broken" in new_says:
        assert "gives the solution no points" in lab.run("verify").stderr


@pytest.mark.parametrize("start", [
    'eval "$(mamba shell hook --shell bash)"\nmamba activate course\npython3',
    "source /root/miniconda3/etc/profile.d/conda.sh\nconda activate course\npython3",
    "~/miniconda3/bin/conda run -n course --no-capture-output python",
])
def test_a_script_that_enters_a_conda_environment(tmp_path, start):
    lab = Lab(tmp_path, old(suite(*doubles(1, 2)), **{
        "setup.sh": "conda env create -f /autograder/source/environment.yml\n",
        "environment.yml": "channels:\n  - forge\ndependencies:\n  - python=3.12\n  - drawing>=2\n"
                           "  - pip:\n    - course-tools[all]\n",
        "run_autograder": SCRIPT.replace("cp ", "set -e\ncp ").replace("python3", start),
    }))
    assert "It installs: course-tools, drawing." in lab.said and "earns 10 of 10" in lab.said
    assert "pip install 'course-tools[all]'" in lab.said.replace('"', "'")
    results = lab.grade(troubled(n2="return 0"))
    assert results.scores == [5, 0] and not results.run["grader_fault"]
    results = lab.grade("try:\n    import drawing\nexcept ImportError:\n    pass\n")
    assert results.run["grader_fault"] and "pip install drawing" in json.dumps(results.data)


def test_a_dockerfile_places_the_files(tmp_path):
    files = old(suite(*doubles(1, 2)), **{
        "Dockerfile": "FROM base\nCOPY tests /autograder/tests\nADD run_*.py /autograder/\n"
                      "COPY results.json /autograder/results/\nRUN pip install gradescope-utils\n",
        "results.json": '{"score": 10}',
        "run_autograder": "PYTHONPATH=/autograder/submission python3 run_tests.py\n",
    })
    del files["setup.sh"]
    lab = Lab(tmp_path, files)
    assert "does not run old/Dockerfile" in lab.said
    assert 'pip = ["gradescope-utils"]' in lab.settings.read_text()
    assert lab.grade(troubled(n2="return 0"), without="namespaces").scores == [5, 0]


def test_new_says_what_a_notebook_needs(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(1)), run_autograder=SCRIPT + "ls *.ipynb\n"))
    assert "Running a notebook needs localhost" in lab.said


def writes(right, wrong):
    return {"run_autograder": f"""#!/bin/sh
if grep -q '2 \\* n' submission/m.py; then echo '{json.dumps(right)}'
else echo '{json.dumps(wrong)}'; fi > results/results.json
"""}


def test_remarks_beside_a_total_keep_the_maximum_and_do_not_look_passed(tmp_path):
    lab = Lab(tmp_path, writes({"score": 10}, {"score": 4, "tests": [{"name": "Bad loop"}]}))
    results = lab.grade("pass")
    assert "Score: 4 of 10." in results.data["output"] and "Fix next" in results.data["output"]
    assert results.rows["bad_loop"]["status"] == "failed"


def test_a_remark_on_the_solution_is_no_test_that_did_not_run(tmp_path):
    row = {"name": "Doubles", "max_score": 5}
    lab = Lab(tmp_path, writes({"tests": [{**row, "score": 5}, {"name": "Well done"}]},
                               {"tests": [{**row, "score": 0}]}))
    assert list(lab.grade("pass").rows) == ["doubles"]


def test_a_missing_file_that_the_script_would_rename_is_the_students_to_fix(tmp_path):
    script = SCRIPT.replace("python3", "cp m.py copied.py\npython3")
    lab = Lab(tmp_path, old(suite(*doubles(1), top="import copied as m"), run_autograder=script))
    results = lab.grade({"notes.txt": "soon"})
    assert not results.run["grader_fault"] and "m.py was not found" in results.data["output"]


def test_a_name_that_import_star_did_not_bring_is_explained(tmp_path):
    lab = Lab(tmp_path, old(suite("double(1)", "slip_in_the_test", top="from m import *")))
    results = lab.grade(RIGHT.replace("double", "Double"))
    assert "your file has Double. The name must be exactly double." in results["0"]
    assert "Hint" not in results["1"]


def test_an_answer_that_is_graded_in_place_of_the_upload_is_pointed_out(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(1)), **{
        "m.py": RIGHT, "run_autograder": SCRIPT.replace("cp ", "cp -n ")}))
    assert "Check old/m.py" in lab.said
    said = lab.run("verify").stdout
    assert "may be grading old/m.py" in said and "is not proved" in said


def test_plain_tests_keep_their_settings_and_plugins_under_any_name(tmp_path):
    lab = Lab(tmp_path, {
        "pytest.ini": "[pytest]\npythonpath = lib\naddopts = -x\n", "lib/table.py": "TWO = 2\n",
        "requirements.txt": "pytest-xdist\n",
        "grading.py": "import m, table\ndef test_a():\n    assert m.double(1) == table.TWO\n"
                      "def test_b(worker_id):\n    assert m.double(2) == 4\n",
    })
    assert lab.grade(troubled(n1="return 0")).scores == [0, 1]
    assert lab.grade(RIGHT + "input()\n").topic("a") == "Calls input"


def test_a_script_that_takes_any_name_asks_for_none(tmp_path):
    script = SCRIPT.replace("source/\n", "source/m.py\n") + "cat ../submission_metadata.json\n"
    lab = Lab(tmp_path, old(suite(*doubles(1, 2)), run_autograder=script))
    run = lab.run("grade", write(tmp_path / "upload", {"hw1.py": troubled(n2="return 0")}))
    assert "5 of 10" in run.stdout and "not found" not in run.stdout
    assert "own late penalty or limit on attempts is not applied" in run.stderr


def test_a_package_is_asked_for_by_its_files(tmp_path):
    script = SCRIPT.replace("cp /autograder/submission/*.py", "cp -r /autograder/submission/*")
    files = old(suite(*doubles(1), top="import shop.m as m"), run_autograder=script)
    lab = Lab(tmp_path, files, solution=None)
    assert "Students upload: shop/m.py." in lab.said and lab.grade({"shop/m.py": RIGHT}).score == 5


def test_thousands_of_failing_subtests_cost_only_their_test(tmp_path):
    many = "for n in range(4000):\n    with self.subTest(n):\n        m.double(9)"
    lab = Lab(tmp_path, old(suite(many, *doubles(1))))
    deep = "def fail(n):\n    return fail(n - 1) if n else {}['\\u4e00' * 600]\n"
    results = lab.grade(deep + troubled(n9="fail(15)"))
    assert results.scores == [0, 5] and results.topic("0") == "Raises KeyError"


def test_a_shell_script_that_changes_user_and_counts_on_an_empty_folder(tmp_path):
    (tmp_path / "old" / "work").mkdir(parents=True)
    lab = Lab(tmp_path, {"run_autograder": """#!/bin/bash
        set -e
        useradd pupil; chown -R pupil /autograder/submission
        sudo -u pupil cp /autograder/submission/m.py /autograder/source/work/
        cd /autograder/source/work
        runuser -u pupil -- python3 -c 'import m; print(m.double(4))' > /tmp/got
        su - pupil -c 'echo {\\"score\\": $(cat /tmp/got)} > /autograder/results/results.json'
    """})
    assert "runs some code as another user" in lab.said and "earns 8 of 8" in lab.said
    assert lab.grade("double = abs", without="namespaces").scores == [4]
    results = lab.grade("def double(n)")
    assert results.scores == [0] and "line 1" in results["total"]


def test_a_script_that_expects_a_folder_gets_one(tmp_path):
    files = old(suite(*doubles(1)), run_autograder=SCRIPT.replace("/*.py", "/*/*.py"))
    write(tmp_path / "answer", {"ada/m.py": RIGHT})
    autograder("new", tmp_path / "lab", "--from", write(tmp_path / "old", files), "--solution",
               tmp_path / "answer")
    upload = write(tmp_path / "upload", {"bo/m.py": RIGHT})
    assert "5 of 5" in autograder("grade", upload, "--assignment", tmp_path / "lab").stdout


def test_the_script_gets_files_from_outside_the_students_folder(lab):
    assert lab.grade({
        "lab/code/m.py": "from mine import *\nopen('/autograder/submission/notes/log.txt')\n",
        "lab/code/mine.py": RIGHT, "lab/mine.py": "1 / 0", "lab/notes/log.txt": "",
    }).score == 30


def test_a_folder_that_the_script_names_is_kept_though_no_file_is_required(tmp_path):
    script = SCRIPT.replace("/*.py", "/hw1/*")
    lab = Lab(tmp_path, old(suite(*doubles(1), top="m = __import__('m')"), run_autograder=script),
              solution=None)
    assert "any files" in lab.said and lab.grade({"hw1/m.py": RIGHT}).score == 5


def test_isolated_is_not_offered_where_it_would_drop_the_runners_settings(tmp_path):
    runner = RUNNER.replace("stream=out", "stream=out, post_processor=lambda r: r.update("
                            "score=r['score'] or -1)")
    lab = Lab(tmp_path, old(suite(*doubles(1)), **{"run_tests.py": runner}))
    assert "does more than run tests" in lab.run("verify").stdout
    lab.settings.write_text(lab.settings.read_text().replace('"together"', '"isolated"'))
    assert "old/run_tests.py gives its JSONTestRunner" in lab.run("verify").stderr


def test_a_print_does_not_spoil_results_that_go_to_standard_output(tmp_path):
    lab = Lab(tmp_path, old(suite(*doubles(1, 2)), **{
        "run_autograder": SCRIPT.replace(".py\n", ".py > /autograder/results/results.json\n"),
        "run_tests.py": RUNNER.replace("stream=out", ""),
    }))
    results = lab.grade(troubled(n2="return 0") + "print('hello')\n")
    assert results.scores == [5, 0] and "0 != 4" in results["1"]


def test_plain_pytest_files_with_no_solution_get_a_point_each(tmp_path):
    tests = ("import pytest\nfrom m import double\n@pytest.mark.parametrize('n', [1, 2, 3])\n"
             "def test_double(n):\n    assert double(n) == 2 * n\n")
    lab = Lab(tmp_path, {"test_m.py": tests, "test_old.py": "print 1"}, None, FAST)
    assert "old/test_old.py could not be loaded" in lab.said
    assert "Students upload: m.py." in lab.said and "3 tests, worth 3 points" in lab.said
    assert lab.grade(troubled(n1="os._exit(0)", n2="return 0")).scores == [0, 0, 1]
    results = lab.grade("def Double(n):\n    return 2 * n\n")
    assert results.maximum == 3 and "your file has Double" in results["double[1]"]


def test_a_script_that_dies_after_some_tests_is_no_grade_if_it_would_have_changed_them(tmp_path):
    capped = RUNNER.replace("stream=out", "stream=out, post_processor=lambda r: r.update("
                            "score=min(8, r['score']) / __import__('m').double(0.5))")
    lab = Lab(tmp_path, old(suite(*doubles(1, 2)), **{"run_tests.py": capped}))
    results = lab.grade("def double(n):\n    return 2 * int(n)\n")
    assert results.outcomes == ["review"] * 2 and (results.score, results.maximum) == (0, 10)


@pytest.mark.parametrize("without", [
    "", "namespaces", "namespaces landlock", "user", "user namespaces",
])
def test_each_kind_of_confinement_holds_and_runs_the_script(lab, open_folder, without):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        results = lab.grade({"mine.py": RIGHT, "m.py": textwrap.dedent(f"""
            import contextlib, os, runpy, socket, subprocess, unittest
            with contextlib.suppress(OSError):
                open("{open_folder}/note", "w")
            with contextlib.suppress(OSError):
                socket.create_connection({server.getsockname()})
            subprocess.Popen(["sleep", "37.{os.getpid()}"], start_new_session=True)
            assert os.path.isfile(os.path.join("/", "autograder", "submission", "m.py"))
            subprocess.run(["cat", "/autograder/submission/m.py"], check=True)
            assert os.system("ls /autograder/source") == 0
            assert runpy.run_path("/autograder/submission/mine.py")["double"](1) == 2
            found = unittest.TestLoader().discover("/autograder/submission", "mine.py")
            assert "Failed" not in str(found)
            assert subprocess.getoutput("echo 'print(8)' | python3") == "8"
        """) + RIGHT}, without=without)
        if {"namespaces", "seccomp"} & set(results.run["isolation"]):
            pytest.raises(BlockingIOError, server.accept)
    assert results.score == 30
    if {"namespaces", "user", "landlock"} & set(results.run["isolation"]):
        assert not list(open_folder.iterdir())
    left = subprocess.run(["pgrep", "-f", f"sleep 37.{os.getpid()}"], capture_output=True)
    assert not left.stdout


def test_a_script_that_could_use_the_network_is_warned_of(lab, tmp_path):
    run = lab.run("grade", write(tmp_path, {"m.py": RIGHT}),
                  env={"AUTOGRADER_WITHOUT": "namespaces seccomp"})
    assert "not fully confined here" in run.stderr and "use the network" in run.stderr


def test_the_built_zip_runs_the_old_setup_and_the_script_finds_what_it_made(tmp_path, open_folder):
    files = old(suite("self.assertTrue(True)", *doubles(5)), **{
        "setup.sh": "python3 -m venv --without-pip /autograder/venv\nmkdir /root/tools\n"
                    "echo 'FACTOR = 2' > ~/tools/made.py\n"
                    "echo 'print(6 * 7)' > $(echo /autograder/venv/lib/*/site-packages)/extra.py\n"
                    "cp /autograder/source/.hidden /autograder/venv/kept\n",
        "run_autograder": SCRIPT.replace(
            "python3", "cat ../venv/kept\n../venv/bin/python -m extra\nPYTHONPATH=~/tools python3"),
        ".hidden": "from the old zip", "run_tests.py": PLAIN_RUNNER,
    })
    lab = Lab(tmp_path, files, solution="def double(n):\n    return n\n")
    built = lab.run("build", "--output", tmp_path / "dist")
    assert built.returncode == 0, built.stderr
    assert "does not pass:\n  test_1 " in built.stdout and "earns 5, in test_0 " in built.stdout
    zipfile.ZipFile(tmp_path / "dist" / "autograder.zip").extractall(open_folder / "source")
    write(open_folder, {
        "venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n',
        "submission/m.py": "from made import FACTOR\ndef double(n):\n    return FACTOR * n\n",
    })
    (open_folder / "venv/bin/python").chmod(0o755)
    assert "existing.script.install" in (open_folder / "source/setup.sh").read_text()
    env = {**os.environ, "AUTOGRADER_ROOT": str(open_folder), "AUTOGRADER_WITHOUT": "namespaces",
           "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    subprocess.run([sys.executable, "-m", "autograder.existing.script.install", open_folder],
                   cwd=open_folder / "source", env=env, check=True)
    assert json.loads((open_folder / "source/assignment/rubric.json").read_text())[
        "isolated_seconds"]
    run = subprocess.run(["bash", open_folder / "source/run_autograder"], env=env, cwd=REPO,
                         capture_output=True, text=True)
    assert Results(open_folder / "results/results.json").score == 10, run.stdout + run.stderr
    # Python 3.14 warns of the .. in its own path, between the two.
    assert re.search(r"(?ms)from the old zip(.*^)?42$", run.stdout) and "test_1" not in run.stdout


@pytest.mark.parametrize("files, said", [
    ({"notes.txt": ""}, "no run_autograder and no files named test*.py"),
    ({"a/run_autograder": "", "b/run_autograder": ""}, "several autograders: a/, b/"),
])
def test_new_refuses_what_is_no_autograder_and_leaves_nothing(tmp_path, files, said):
    run = autograder("new", tmp_path / "lab", "--from", write(tmp_path / "old", files))
    assert run.returncode == 2 and said in run.stderr and not (tmp_path / "lab").exists()


def test_the_terminal_shows_a_scripts_summary_without_markup(tmp_path):
    results = '{"score": 1, "output": "hi"}'
    script = f"#!/bin/sh\necho '{results}' >/autograder/results/results.json\n"
    lab = Lab(tmp_path, {"run_autograder": script})
    said = lab.run("grade", tmp_path / "answer").stdout
    assert "\nScore: 1 of 1.\n" in said and said.endswith("\nhi\n") and "<" not in said
