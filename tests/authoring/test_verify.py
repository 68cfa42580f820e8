"""What `verify` says of the strength of checks, and of other right answers."""

from support import autograder, write

SOLUTION = '''
def grade(n):
    if n >= 90:
        return "A"
    return "B" if n >= 80 else "C"


def half(n: int) -> int:
    """Raise ValueError if n is negative."""
    if n < 0:
        raise ValueError
    return n // 2


def spare():
    return 1
'''
LISTED = "api.check_function(student, 'm.grade', [(95,), (85,), (10,)])"


def verify(folder, *checks, solution=SOLUTION, **files):
    text = "from gradescope_utils.autograder_utils.decorators import weight\n"
    text += "from autograder import api\n" + "".join(
        f"@weight(1)\ndef test_{at}(student):\n    {body}\n" for at, body in enumerate(checks))
    write(folder, {"assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n',
                   "checks.py": text, "solution/m.py": solution, "starter/m.py": "", **files})
    return autograder("verify", "--assignment", folder)


def test_gaps_of_ready_made_checks(tmp_path):
    run = verify(tmp_path, LISTED, "api.check_function(student, 'm.half')")
    assert run.returncode == 0 and "sound" not in run.stdout
    for said in ("caught by: m.grade(90)", "caught by: m.grade(80)", "No check calls spare",
                 "No check runs line 11 of m.py: raise ValueError"):
        assert said in run.stdout


def test_a_line_of_a_program_below_its_exit_is_a_gap(tmp_path):
    said = verify(tmp_path, "api.check_script(student, 'm.py', ['1'])", solution=(
        "if input() != 'open':\n    print('No')\n    exit()\nprint('Welcome')\n")).stdout
    assert "No check runs line 4 of m.py" in said and "sound" not in said


def test_a_hand_written_check_closes_one_gap_and_leaves_another(tmp_path):
    said = verify(tmp_path, LISTED, "assert student.module('m').grade(90) == 'A'",
                  "assert student.module('m').spare()").stdout
    assert "m.grade(90)" not in said and "caught by: m.grade(80)" in said
    assert "`2` in place of `1`\n      caught by: m.spare()" in said
    assert "No check calls half of" in said


def test_a_loose_annotation_is_asked_about(tmp_path):
    solution = "def hot(place: str) -> int:\n    return 30 if place in ('Rio', 'Goa') else 10\n"
    said = verify(tmp_path, "api.check_function(student, 'm.hot')", solution=solution).stdout
    assert "place: Literal['Rio', ...]" in said and "sound" not in said


def test_a_record_of_which_only_a_part_is_read_is_asked_about(tmp_path):
    solution = "def total(rows: list) -> int:\n    return sum(row[1] for row in rows)\n"
    said = verify(tmp_path, "api.check_function(student, 'm.total')", solution=solution).stdout
    assert "Which items does each record in rows of total have?" in said and "sound" not in said


def test_an_answer_that_need_only_be_close_is_asked_about(tmp_path):
    solution = ('def root(x: float) -> float:\n    """Stop within 0.01."""\n    guess = 1.0\n'
                "    while abs(guess * guess - x) > 0.01:\n"
                "        guess = (guess + x / guess) / 2\n    return guess\n")
    said = verify(tmp_path, "api.check_function(student, 'm.root')", solution=solution).stdout
    assert "may stop at another guess" in said and "sound" not in said


def test_another_right_answer_must_earn_everything(tmp_path):
    run = verify(tmp_path, LISTED, **{"also_right/one/m.py": SOLUTION,
                                      "also_right/two/m.py": "def grade(n):\n    return n[0]\n"})
    assert "also_right/one earns everything" in run.stdout
    assert run.returncode == 2 and "also_right/two does not pass" in run.stderr


def test_an_edit_that_no_input_shows_is_counted_apart_and_listed(tmp_path):
    write(tmp_path, {"m.py": "def size(n: int) -> int:\n    return -n if n < 0 else n\n"})
    assert autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").returncode == 0
    said = autograder("verify", "--assignment", tmp_path / "lab", "--thorough").stdout
    assert "changed no answer on any input tried: 2." in said and "is sound" in said
    assert "m.py, line 2: `n <= 0` in place of `n < 0`" in said


def test_what_no_ready_made_check_can_see_is_a_gap(tmp_path):
    run = verify(tmp_path, "api.check_function(student, 'm.half')", solution='''
import logging
import os

double = lambda n: 2 * n


def half(n: int):
    logging.info(os.getenv("WHO"))
    return n // 2
''')
    assert run.returncode == 0 and "sound" not in run.stdout
    for said in ("double: to grade a lambda", "No case sets an environment", "through logging"):
        assert said in run.stdout
