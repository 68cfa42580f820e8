"""Projects as courses set them: a main program, helpers with no annotations, and data files."""

import pytest
from support import autograder, grade, tell_apart, write

RECORDS = '''
def read_rows(fp):
    """Return a (name, team, goals) tuple for each line."""
    rows = []
    for line in fp:
        name, team, goals = line.strip().split(",")
        rows.append((name, team, int(goals)))
    return rows


def show_rows(rows):
    """Print a table."""
    for row in rows:
        print("{:8}{:8}{:4d}".format(*row))


def main():
    with open("goals.txt") as fp:
        show_rows(read_rows(fp))


if __name__ == "__main__":
    main()
'''
OPENER = '''
def open_file():
    """Ask until a file can be opened, and return it."""
    while True:
        try:
            return open(input("File: "))
        except FileNotFoundError:
            print("No such file.")
'''
SHOPPING = '''
items = []
while (line := input("> ")) != "quit":
    words = line.split()
    if words[0] == "add":
        items.append(" ".join(words[1:]))
    elif words[0] == "show":
        print(items)
'''
PLAYERS = '''
"""Look a player up."""
goals = {}
for line in open("goals.txt"):
    name, team, count = line.strip().split(",")
    goals[name] = int(count)
name = input("Name: ")
if name in goals:
    print(goals[name])
else:
    print("Unknown")
'''
GOALS = {"goals.txt": "Quentin,Reds,3\nXiomara,Blues,12\nYusuf,Reds,0\nWilhelmina,Greens,7\n"}
TASKS = {
    "records that another function makes": (
        RECORDS, ('"{:8}{:8}{:4d}".format(*row)', 'f"{row[0]:8}{row[1]:8}{row[2]:4}"'),
        ("for row in rows:", "for row in sorted(rows)[:2]:"), GOALS),
    "an open file as the answer": (
        OPENER, ('open(input("File: "))', 'open(input("File: "), "r", encoding="utf-8")'),
        ('return open(input("File: "))',
         'with open(input("File: ")) as file:\n                return file')),
    "a command with several words": (
        SHOPPING, ('" ".join(words[1:])', "line[4:]"), ('" ".join(words[1:])', "words[1]")),
    "a name that a file holds": (
        PLAYERS, ("if name in goals", "if goals.get(name) is not None"),
        ("print(goals[name])", "print(goals[name] + 1)"), GOALS),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])


def test_a_sample_file_that_a_docstring_names_is_data_and_an_expected_one_is_not(tmp_path):
    told = '"""A sample is goals.txt. The expected output is table.txt."""\n'
    solution = told + RECORDS.replace('"goals.txt"', 'input("File: ")')
    write(tmp_path, {"m.py": solution, "table.txt": "Quentin Reds       3\n", **GOALS})
    run = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    assert run.returncode == 0, run.stderr
    assert list((tmp_path / "lab").rglob("goals.txt"))
    assert not list((tmp_path / "lab").rglob("table.txt"))
    assert "Xiomara" in autograder("cases", "--assignment", tmp_path / "lab").stdout


def test_the_readme_has_a_menu_in_full_and_that_is_no_leak(tmp_path):
    write(tmp_path, {"m.py": '''
PROMPT = "Your choice: "


def main():
    print("""Choose one of these:
1. Double a number of your own
2. Halve a number of your own
3. Square a number of your own
4. Leave the program right now""")
    choice = int(input(PROMPT))
    print("You chose {:>3d}".format(choice))
    print("That is %d%% of them" % (25 * choice))


if __name__ == "__main__":
    main()
'''})
    assert autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py").returncode == 0
    readme = (tmp_path / "lab" / "starter" / "README.md").read_text()
    for words in ("Halve a number", "\nYour choice:", "You chose ...", "That is ...% of them"):
        assert words in readme
    run = autograder("build", "--assignment", tmp_path / "lab", "--output", tmp_path / "zips")
    assert run.returncode == 0, run.stdout + run.stderr


SHIPPING = '''
RATE = 0.25
SIZES = {"small": 1, "large": 2}


def main():
    print(cost(int(input("Weight: "))))


def cost(weight: int) -> float:
    return weight * RATE + SIZES["small"]


main()
'''


def test_students_get_plain_constants_and_a_misnamed_function_is_called_that(tmp_path):
    graded = tell_apart(tmp_path, SHIPPING, ("RATE + S", "0.25 + S"), ("def cost", "def costs"))
    readme = (tmp_path / "lab" / "starter" / "README.md").read_text()
    assert "RATE = 0.25" in readme and "SIZES" not in readme
    assert "m.py has no cost." in graded["cost"] and "spelt differently" in graded["cost"]
    early = SHIPPING.replace("def cost", "main()\n\n\ndef cost")
    graded = grade(write(tmp_path / "early", {"m.py": early}), tmp_path / "lab")
    assert "stopped loading before it defined cost" in graded["cost"]


def test_a_solution_that_always_crashes_is_told_where(tmp_path):
    write(tmp_path, {"m.py": SHIPPING.replace('["small"]', '["smal"]')})
    run = autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    assert "raises KeyError. That is in m.py, line 11: 'smal'." in run.stdout
