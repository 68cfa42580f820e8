"""Assignments of other shapes than Yahtzee's, and checks written in other ways."""

import json
import textwrap

import pytest
from support import SOLUTION, grade, replaced, write

HEAD = """
import os, shutil, subprocess, tempfile, unittest, pytest
from unittest.mock import patch
from gradescope_utils.autograder_utils.decorators import *
from autograder import api
"""
TOGETHER = 'mode = "together"'


@pytest.fixture
def lab(tmp_path):
    """Write an assignment, and return a function that grades an upload against it."""

    def make(checks, solution, settings="", **other):
        if "[files]" not in settings:
            settings += f"\n[files]\nrequired = {json.dumps(list(solution))}\n"
        folder = write(tmp_path / "lab", {
            "assignment.toml": f'title = "Lab"\n{settings}\n[limits]\nseconds = 0.5\n',
            "checks.py": HEAD + textwrap.dedent(checks), **other.get("files", {}),
            **{f"solution/{name}": text for name, text in solution.items()},
        })
        for path in folder.rglob("*.txt"):
            path.chmod(0o600)
        uploads = (tmp_path / f"upload{number}" for number in range(99))
        return lambda files: grade(write(next(uploads), files), folder)

    return make


def topic(graded, check):
    return graded.rows[check]["extra_data"]["topic"]


def bugs(*entries):
    return "".join(f'[[bug]]\nname = "{name}"\nfile = "{file}"\nold = "{old}"\nnew = "{new}"\n'
                   for name, file, old, new in entries)


DOUBLE = "def double(n):\n    return 2 * n\n\ndef greet(name):\n    return f'Hi, {name}'\n"


def test_a_failed_assertion_names_a_call_only_when_that_is_sure(lab):
    graded = lab("""
        import m
        from m import double

        @weight(1)
        def test_reversed():
            assert 6 == double(3)

        @weight(1)
        def test_named():
            got = m.double(3)
            assert got == 6, "Twice three."

        @weight(1)
        def test_not_the_last_call():
            first = m.double(3)
            m.double(4)
            assert first == 6

        @weight(1)
        def test_wrapped():
            assert abs(m.double(3)) == 6

        @weight(1)
        def test_spacing():
            assert m.greet("Al") == "Hi, Al"

        @weight(1)
        def test_script(student):
            assert student.run_script("m.py").output == "a\\nb\\n"

        class Lab(unittest.TestCase):
            @weight(1)
            def test_cases(self):
                for n in (2, 3, 4):
                    with self.subTest(n):
                        self.assertEqual(m.double(n), 2 * n)

            @weight(1)
            def test_secret(self):
                self.longMessage = False
                self.assertEqual(m.double(31), 62, "No.")
    """, {"m.py": DOUBLE})({
        "m.py": DOUBLE.replace("2 * n", "n + 2").replace(", {", ",  {") + "print('a \\nb')\n",
    })
    call = "m.double(3) returned 5; expected 6."
    assert graded["reversed"] == call and graded["named"] == f"Twice three.\n{call}"
    assert graded["cases"].endswith(call) and topic(graded, "cases") == topic(graded, "named")
    assert "; expected" not in graded["not_the_last_call"] + graded["wrapped"]
    assert "extra space" in graded["spacing"] and "1 space too many" in graded["script"]
    assert "62" not in graded["secret"]


def test_checks_may_use_files_coroutines_and_eval(lab):
    source = ("def shout(path):\n    text = open(path).read()\n    print([(1, 2)])\n"
              "    open(path, 'w').write(text.upper())\n\nasync def one():\n    return 1\n")
    graded = lab("""
        import m

        def test_tmp_path(tmp_path):
            (tmp_path / "a").write_text("hi")
            m.shout(str(tmp_path / "a"))
            assert (tmp_path / "a").read_text() == "HI"

        def test_tempfile():
            with tempfile.TemporaryDirectory() as folder:
                m.shout(path := shutil.copy(os.path.dirname(__file__) + "/words.txt", folder))
                assert open(path).read() == "WORDS"

        def test_copy():
            shutil.copy("/autograder/source/words.txt", "copy.txt")
            m.shout("copy.txt")
            assert eval("[(1, 2)]") and open("copy.txt").read() == "WORDS"

        async def test_async():
            assert await m.one() == 1

        async def test_async_wrong():
            assert await m.one() == 2

        def test_endless_command():
            assert subprocess.run(["python", "-c", "while True: pass"]).returncode == 0
    """, {"m.py": source}, files={"words.txt": "words"})({"m.py": source})
    assert {check: graded.outcome(check) for check in graded.rows
            if graded.outcome(check) != "passed"} == {
        "async_wrong": "failed", "endless_command": "failed",
    }
    assert "time limit" in graded["endless_command"]


def test_a_package_and_an_error_inside_it(lab):
    right = {"shapes/__init__.py": "from .square import area\n",
             "shapes/square.py": "def area(side):\n    return side * side\n"}
    submit = lab("""
        from shapes import area
        import shapes.square

        @weight(1)
        def test_files(student):
            api.check_files(student)

        @weight(1)
        def test_area():
            assert area(2) == 4

        @weight(1)
        def test_square():
            assert shapes.square.area(3) == 9
    """, right)
    assert submit(right).score == 3
    for broken, said in (("SIDES = 4 / 0\n", "ZeroDivisionError"), ("SIDES = (\n", "line 1")):
        graded = submit({**right, "shapes/square.py": broken + right["shapes/square.py"]})
        assert graded.score == 0 and len({topic(graded, check) for check in graded.rows}) == 1
        assert said in graded["area"] and "square.py" in graded["area"]


def test_a_script_that_asks_for_input_passes_check_files(lab):
    submit = lab("""
        @weight(1)
        def test_files(student):
            api.check_files(student)
    """, {"m.py": "def main():\n    print(input())\n\nif __name__ == '__main__':\n    main()\n"})
    assert submit({"m.py": "print(input())\n"}).score == 1
    assert submit({"m.py": "print(inptu())\n"}).score == 0


OWN_TESTS = """
    @weight(4)
    def test_bugs(student):
        api.check_bugs_caught(student)

    @weight(1)
    def test_lines(student):
        api.check_own_coverage(student)
"""
TOOLS = """\
def push(items, *, value=0):
    items.append(value)

def steps(n):
    count = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        count += 1
    return count
"""


def test_an_assignment_of_only_tests(lab):
    tests = """
from m import push, steps

def test_zero():
    assert steps(0) == 0

def test_push():
    push(items := [], value=3)
    assert items == [3]

def test_steps():
    assert steps(n=6) == 8
"""
    submit = lab(OWN_TESTS, {"test_m.py": ""}, '[files]\nprovided = ["m.py"]\ntests = "test_m.py"',
                 files={"starter/m.py": TOOLS, "bugs.toml": bugs(
                     ("Pushes 0", "m.py", "append(value)", "append(0)"),
                     ("Off by one", "m.py", "count = 0", "count = 1"),
                     ("Endless", "m.py", "n != 1", "n != 0"),
                     ("Wrong for 7", "m.py", "return count", "return count * (count != 16)"),
                 )})
    graded = submit({"test_m.py": tests})
    assert graded.score == 4 and "- Wrong for 7" in graded["bugs"]
    assert "test_zero calls steps(0), and even correct code does not finish" in graded["bugs"]
    graded = submit({"notes.txt": ""})
    assert graded.score == 0 and "test_m.py was not found" in graded["bugs"]


def test_own_tests_and_coverage_span_several_files(lab):
    right = {"main.py": "print('hello')\n", "a.py": "import b\ndef f(n):\n    return b.g(n) + 1\n",
             "b.py": "def g(n):\n    return n * 2\n"}
    checks = OWN_TESTS + """
    @weight(6)
    def test_coverage(student):
        api.check_coverage(student, [[api.Workload("f", api.Inputs([1]))]])
    """
    settings = (f'functions = ["f", "g"]\n[files]\nrequired = {json.dumps(list(right))}\n'
                'tests = "test_a.py"')
    submit = lab(checks, right, settings, files={"bugs.toml": bugs(("x3", "b.py", "* 2", "* 3"))})
    graded = submit({**right, "b.py": right["b.py"] + "def unused():\n    return 0\n",
                     "test_a.py": "import a\ndef test_f():\n    assert a.f(2) == 5\n"})
    assert graded.lost == {"lines", "coverage"}
    assert "1 of the 4 statements in b.py" in graded["coverage"]


def test_guards_cost_no_coverage_but_dead_code_does(gradescope):
    source = replaced(SOLUTION, "    if ONES <= category", textwrap.indent("""\
if not isinstance(dice, list):
    raise TypeError(
        "not dice")
if len(dice) != 5 or max(dice) > 6:
    return 0
if len(dice) > 5 and len(dice) < 3:
    return 0  # dead
if len(dice) == 4:
    return 0  # dead
""", "    ") + "    if ONES <= category")
    source = replaced(source, "    return total\n",
                      "    if not dice:\n        return 0\n    return total\n")
    source += "\n\nfrom typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import decimal\n"
    dead = [at for at, line in enumerate(source.splitlines(), 1) if "# dead" in line]
    said = gradescope(source)["coverage"]
    assert said.startswith("2 of the") and f"lines {dead[0]}, {dead[1]}\n" in said


def test_a_helper_file_that_is_not_graded_is_named(gradescope):
    graded = gradescope({"yahtzee.py": "import mine\n" + SOLUTION, "mine.py": ""})
    assert "You uploaded mine.py, but that file is not graded." in graded["ones"]


OLD_SUITE = """
    import m
    # runpy, doctest and /autograder: a comment changes nothing.

    class Lab(unittest.TestCase):
        @weight(1)
        def test_root(self):
            self.assertEqual(m.root(9), 3)

        @weight(1)
        def test_no_sqrt(self):
            with patch("math.sqrt") as banned:
                m.root(9)
            banned.assert_not_called()
"""
ROOT = {"m.py": "def root(n):\n    return n ** 0.5\n"}


def test_what_cannot_be_imitated_is_the_graders_fault(lab):
    submit = lab(OLD_SUITE + """
        @weight(1)
        def test_names(self):
            self.assertNotIn("cheat", vars(m))
    """, ROOT)
    assert submit(ROOT).faults == {"names"}
    graded = submit({"m.py": "import math\ndef root(n):\n    return math.sqrt(n)\n"})
    assert graded.faults == {"names"} and TOGETHER in graded["names"]
    assert graded.outcome("no_sqrt") == "review"  # the upload caused it, so it uses an attempt
    graded = submit({"m.py": "from mine import root\n", "mine.py": ROOT["m.py"]})
    assert graded.outcome("root") == "review"
    assert "mine.py" in graded.rows["root"]["extra_data"]["trace"]


@pytest.mark.parametrize("setting, faults", [
    ("visibility='visible'", 0), ("visibility='hidden'", 2), ("post_processor=print", 2),
])
def test_a_runners_settings_are_not_dropped_in_silence(lab, setting, faults):
    graded = lab(OLD_SUITE, ROOT, files={"run_tests.py": f"JSONTestRunner({setting})"})(ROOT)
    assert len(graded.faults) == faults


def test_an_error_in_a_special_method_is_not_blamed_on_the_call_before(lab):
    right = ("class Box:\n    def put(self):\n        return 1\n"
             "    def __str__(self):\n        return 'box'\n"
             "    def __len__(self):\n        return 1\n"
             "    @property\n    def size(self):\n        return 1\n")
    checks = "".join(f"""
        @weight(1)
        def test_{name}(student):
            box = student.module("m").Box()
            box.put()
            assert {use}
    """ for name, use in {"text": "str(box)", "length": "len(box)", "size": "box.size"}.items())
    wrong = right.replace("return 'box'", "print('box')").replace("return 1", "return 1 // 0")
    graded = lab(checks, {"m.py": right})({"m.py": wrong.replace("1 // 0", "1", 1)})
    assert graded["text"].startswith("str(<Box object>) raised TypeError")
    assert graded["length"].startswith("<Box object>.__len__ raised ZeroDivisionError")
    assert graded["size"].startswith("<Box object>.size raised ZeroDivisionError")


def test_an_error_in_the_graders_own_code_is_never_charged_to_the_student(lab):
    graded = lab("""
        import m

        @pytest.mark.parametrize("broken", ["import no_such_module", "1 / 0", "assert False"])
        @weight(3)
        def test_ours(student, monkeypatch, broken):
            if m.double(3) != 6:  # so the solution never meets it
                ours = compile(broken, api.__file__, "exec")
                monkeypatch.setattr(api, "check_files", lambda student: exec(ours))
            api.check_files(student)

        @weight(1)
        def test_unusable():
            assert m.double(3) + 1

        @weight(1)
        def test_no_file():
            m.double(3) or open("out.txt")
    """, {"m.py": DOUBLE})({"m.py": "def double(n):\n    pass\n"})
    assert len(graded.faults) == 3
    assert graded.outcome("unusable") == graded.outcome("no_file") == "failed"
