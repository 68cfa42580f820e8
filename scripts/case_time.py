"""Prints the seconds that a check's made cases add to a grading in a built zip.

Each kind of task is built twice: with made cases, and with one case. Run it on a quiet machine.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from autograder.model.assignment import PACKAGE

_RUNS = 7
_EXAMPLES = PACKAGE / "assignments"
# kind: the solution, the check with a place for its inputs, and one case
_TASKS = {
    "function": ("def f(xs: list[int]) -> int:\n    return sorted(xs)[len(xs) // 2]\n",
                 "check_function(student, 'm.f', {})", [([1],)]),
    "class": ((_EXAMPLES / "example_class/solution/bank.py").read_text(),
              "check_class(student, 'm.Account', {})", ["m.Account('a').balance()"]),
    "script": ((_EXAMPLES / "example_script/solution/scores.py").read_text(),
               "check_script(student, 'm.py', {})", ["\n"]),
    "chance": ("import random\ndef f(n: int) -> int:\n    return random.randint(1, n)\n",
               "check_function(student, 'm.f', {})", [(6,)]),
}


def _seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "autograder", *map(str, arguments)], check=True,
                   capture_output=True)
    return time.perf_counter() - start


def _grading(folder: Path, solution: str, check: str) -> float:
    for name, text in {
        "assignment.toml": 'title = "T"\n[files]\nrequired = ["m.py"]\n[points]\nit = 1\n',
        "checks.py": f"from autograder import api\ndef test_it(student):\n    api.{check}\n",
        "solution/m.py": solution, "starter/m.py": "",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    _seconds("build", "--assignment", folder, "--output", folder / "dist")
    shutil.unpack_archive(folder / "dist/autograder.zip", built := folder / "dist/built")
    return statistics.median(_seconds("grade", folder / "solution", "--assignment",
                                      built / "assignment") for _ in range(_RUNS))


def main() -> None:
    for kind, (solution, check, one) in _TASKS.items():
        with tempfile.TemporaryDirectory() as folder:
            made, single = (_grading(Path(folder, name), solution, check.format(inputs))
                            for name, inputs in (("made", None), ("one", one)))
        print(f"{kind}: {made:.2f} s, which is {made - single:.2f} s more than with one case")


if __name__ == "__main__":
    main()
