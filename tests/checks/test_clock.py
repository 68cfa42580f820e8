"""Code that reads the date or the time gets the same grade on any day."""

import subprocess
import sys
import textwrap
import zipfile
from datetime import date

import pytest
from support import autograder, grade, replaced, tell_apart, write

AGE = '''\
from datetime import date


def age(birth: date) -> int:
    """Return how old someone is today."""
    today = date.today()
    return today.year - birth.year - ((today.month, today.day) < (birth.month, birth.day))
'''
DISCOUNT = '''\
from datetime import datetime

total = float(input("Total: "))
if total >= 50 and datetime.now().weekday() in (1, 2):
    total *= 0.9
print(f"Pay {total:.2f}")
'''
# The solution, an edit that is right, and one that is wrong.
TASKS = {
    "a birthday": (AGE, ("date.today()", "__import__('datetime').datetime.now().date()"),
                   (") < (", ") <= (")),
    "a day of the week": (
        DISCOUNT, ("datetime.now().weekday()", "__import__('time').localtime().tm_wday"),
        ("(1, 2)", "(1, 2, 6)")),
    "a year that is read as the file loads": (
        "import datetime\n\nYEAR = datetime.date.today().year\n\n\n"
        "def age(birth_year: int) -> int:\n    return YEAR - birth_year\n",
        ("return YEAR", "return datetime.datetime.today().year"),
        ("datetime.date.today().year", str(date.today().year))),
    "a line with the time in a file": (
        "from datetime import datetime\n\nnote = input('Note: ')\n"
        "with open('log.txt', 'a') as file:\n    print(datetime.now(), note, file=file)\n",
        ("print(datetime.now()", "import time; print(datetime.fromtimestamp(time.time())"),
        ("datetime.now()", "datetime.now().date()")),
    "the hour": (
        "from time import strftime\n\n\ndef greeting() -> str:\n    hour = int(strftime('%H'))\n"
        "    return 'morning' if hour < 12 else 'afternoon' if hour < 18 else 'evening'\n",
        ("int(strftime('%H'))", "int(__import__('time').ctime()[11:13])"), ("< 18", "<= 18")),
    "a default of a dataclass": (
        "from dataclasses import dataclass, field\nfrom datetime import date\n\n\n@dataclass\n"
        "class Loan:\n    title: str\n    out: date = field(default_factory=date.today)\n\n"
        "    def month(self) -> int:\n        return self.out.month\n",
        ("=date.today)", "=lambda: date.today())"), ("self.out.month", "1")),
}


def made(tmp_path, solution):
    write(tmp_path, {"m.py": solution})
    run = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    assert "Left to fill in" not in run.stdout, run.stdout
    return tmp_path / "lab"


@pytest.mark.parametrize("name", TASKS)
def test_any_way_to_read_the_clock_passes_and_a_fault_on_another_day_fails(tmp_path, name):
    results = tell_apart(tmp_path, *TASKS[name])
    [check] = results.lost
    assert "The computer's clock was set to " in results[check]
    assert "the grader tries other days" in (tmp_path / "lab/starter/README.md").read_text()


@pytest.mark.parametrize("day", range(7))
def test_one_listed_input_is_tried_on_every_day_of_the_week(tmp_path, day):
    write(tmp_path, {
        "lab/solution/m.py": DISCOUNT, "lab/starter/m.py": "",
        "lab/assignment.toml": 'title = "Lab"\n[files]\nrequired = ["m.py"]\n',
        "lab/checks.py": "from gradescope_utils.autograder_utils.decorators import weight\n"
        "from autograder import api\n\n@weight(10)\ndef test_it(student):\n"
        "    api.check_script(student, 'm.py', ['80'])\n",
        "wrong/m.py": replaced(DISCOUNT, "(1, 2)", f"{{1, 2}} ^ {{{day}}}")})
    assert grade(tmp_path / "wrong", tmp_path / "lab").outcome("it") == "failed"


def test_the_handout_sets_the_clock_too_and_its_sample_runs_name_the_day(tmp_path):
    lab = made(tmp_path, f"{AGE}\nif __name__ == '__main__':\n{textwrap.indent(DISCOUNT, '    ')}")
    autograder("build", "--assignment", lab, "--output", tmp_path / "dist")
    zipfile.ZipFile(tmp_path / "dist" / "handout.zip").extractall(tmp_path / "home")
    [check] = (tmp_path / "home").rglob("check.py")
    assert "day 20" in (check.parent / "README.md").read_text()
    right = (lab / "solution" / "m.py").read_text()
    for text, status in (right, 0), (replaced(right, "date.today()", "date(2006, 1, 1)"), 1):
        (check.parent / "m.py").write_text(text)
        run = subprocess.run([sys.executable, "check.py"], cwd=check.parent, capture_output=True,
                             text=True)
        assert run.returncode == status, run.stdout
    assert "The computer's clock was set to " in run.stdout


def test_a_seed_from_the_clock_leaves_the_draws_to_chance(tmp_path):
    solution = ("import random\nfrom datetime import date\n\n\ndef luck() -> int:\n"
                "    return random.randint(1, 6) + date.today().day\n")
    lab = made(tmp_path, solution)
    write(tmp_path, {"right/m.py": replaced(
        solution, "    return", "    import time\n    random.seed(int(time.time()))\n    return")})
    assert grade(tmp_path / "right", lab).score == 10
