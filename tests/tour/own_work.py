"""An instructor's own files. They are saved with CRLF, as on Windows."""

FUNCTIONS = '''\
"""Words."""


def longest(words: list[str]) -> str:
    """Return the first of the longest words, or ∅ if there is none."""
    return max(words, key=len, default="∅")
'''
WRONG_FUNCTIONS = FUNCTIONS.replace("max(words,", "max(words[::-1],")

SCRIPT = '''\
name = input("Name: ")
print(f"¡Hola, {name}! ✓")
print("Letters:", len(name))
'''
WRONG_SCRIPT = SCRIPT.replace("len(name)", "len(name) + 1")

CALCULATOR = '''\
def add(a, b):
    return a + b


def save(path):
    with open(path, "w") as file:
        file.write("1\\n2\\n")


if __name__ == "__main__":
    print(add(int(input()), 1))
'''
WRONG_CALCULATOR = CALCULATOR.replace("a + b", "a - b")

OLD_AUTOGRADER = {
    "setup.sh": "#!/usr/bin/env bash\npip3 install gradescope-utils\n",
    "run_autograder": """\
#!/usr/bin/env bash
cp /autograder/submission/calculator.py /autograder/source/
cd /autograder/source
python3 run_tests.py
""",
    "run_tests.py": """\
import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

with open("/autograder/results/results.json", "w") as file:
    JSONTestRunner(stream=file).run(unittest.defaultTestLoader.discover("tests"))
""",
    "tests/test_add.py": """\
import unittest
from gradescope_utils.autograder_utils.decorators import weight
from calculator import add


class Add(unittest.TestCase):
    @weight(3)
    def test_two(self):
        self.assertEqual(add(1, 1), 2)

    @weight(1)
    def test_zero(self):
        self.assertEqual(add(1, 0), 1)
""",
}

# Each test knows a file by its path on Gradescope, or counts on Linux in another way.
ISOLATED = {
    "assignment.toml": 'title = "Sums"\n[files]\nrequired = ["calculator.py"]\n',
    "solution/calculator.py": CALCULATOR,
    "starter/calculator.py": "",
    "data/sums.txt": "2 3 5\n",
    "checks.py": '''\
import glob
import importlib.util
import os
import subprocess
from pathlib import Path

from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.files import check_submitted_files

UPLOAD = "/autograder/submission"


@weight(1)
def test_found():
    assert check_submitted_files(["calculator.py"]) == []
    assert os.path.isdir(UPLOAD) and os.path.isfile(f"{UPLOAD}/calculator.py")
    assert os.path.exists(os.path.join(UPLOAD, "calculator.py"))
    assert "calculator.py" in os.listdir(UPLOAD) and glob.glob(f"{UPLOAD}/*.py")
    assert Path(UPLOAD, "calculator.py").is_file() and list(Path(UPLOAD).glob("*.py"))
    assert "def add" in Path(UPLOAD, "calculator.py").read_text()


@weight(1)
def test_data():
    from calculator import add
    with open("/autograder/source/data/sums.txt") as file:
        a, b, total = map(int, file.read().split())
    assert Path("/autograder/source/data/sums.txt").exists()
    assert add(a, b) == total


@weight(1)
def test_by_path():
    spec = importlib.util.spec_from_file_location("theirs", f"{UPLOAD}/calculator.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert module.add(2, 2) == 4


@weight(1)
def test_program():
    run = subprocess.run(["python3", f"{UPLOAD}/calculator.py"], input=b"4\\n", capture_output=True)
    assert run.stdout == b"5\\n"
    said = subprocess.check_output("python3 calculator.py", shell=True, input="1", text=True)
    assert said == "2\\n"


@weight(1)
def test_written(tmp_path):
    from calculator import save
    save(str(tmp_path / "out.txt"))
    assert (tmp_path / "out.txt").read_bytes() == b"1\\n2\\n"


@weight(1)
def test_text_is_utf8():
    from calculator import add
    with open("/autograder/source/data/words.txt") as file:
        assert add(file.read().strip(), "!") == "café!"
''',
    "data/words.txt": "café\n",
}


def with_crlf(files):
    return {name: text.replace("\n", "\r\n") for name, text in files.items()}
