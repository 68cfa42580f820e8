"""Autograders in Gradescope's usual shape, brought over with `new`."""

import json
import shutil
import textwrap

from support import autograder, write

SCRIPT = """#!/usr/bin/env bash
cp /autograder/submission/*.py /autograder/source/
cd /autograder/source
python3 run_tests.py
"""
PLAIN_RUNNER = """import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
with open("/autograder/results/results.json", "w") as out:
    JSONTestRunner(stream=out).run(unittest.defaultTestLoader.discover("tests"))
"""
RUNNER = "post_processor = None\n" + PLAIN_RUNNER  # so only the script grades, which is quicker
TOP = """import os, subprocess, unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
"""
RIGHT = "def double(n):\n    return 2 * n\n"
FAST = "[limits]\nseconds = 1\ntotal_seconds = 30\nmemory_mb = 150\n"


def suite(*bodies, top="import m", inside=""):
    tests = "".join(f"    @weight(5)\n    def test_{n}(self):\n{textwrap.indent(body, ' ' * 8)}\n"
                    for n, body in enumerate(bodies))
    return f"{TOP}{top}\nclass Lab(unittest.TestCase):\n{inside}{tests}"


def doubles(*numbers):
    return [f"self.assertEqual(m.double({n}), {2 * n})" for n in numbers]


def old(tests, **other):
    return {"setup.sh": "pip3 install gradescope-utils\n", "run_autograder": SCRIPT,
            "run_tests.py": RUNNER, "tests/test_lab.py": tests, **other}


def troubled(**by_number):
    return "import os, time\ndef double(n):\n" + "".join(
        f"    if n == {name[1:]}:\n        {code}\n" for name, code in by_number.items()
    ) + "    return 2 * n\n"


class Lab:
    """An old autograder that was brought over with `new`."""

    def __init__(self, home, files, solution=RIGHT, limits=None):
        self.home, self.folder = home, home / "lab"
        answer = ["--solution", write(home / "answer", {"m.py": solution})] if solution else []
        made = autograder("new", self.folder, "--from", write(home / "old", files), *answer)
        assert made.returncode == 0, made.stderr
        self.said, self.settings = made.stdout, self.folder / "assignment.toml"
        if limits:
            self.settings.write_text(self.settings.read_text().partition("[limits]")[0] + limits)

    def run(self, command, *more, **options):
        return autograder(command, "--assignment", self.folder, *more, **options)

    def grade(self, upload, *more, without=""):
        shutil.rmtree(self.home / "upload", ignore_errors=True)
        files = upload if isinstance(upload, dict) else {"m.py": upload}
        run = self.run("grade", write(self.home / "upload", files), "--output",
                       self.home / "results.json", *more, env={"AUTOGRADER_WITHOUT": without})
        assert run.returncode == 0, run.stderr
        return Results(self.home / "results.json")


class Results:
    def __init__(self, path):
        self.data = json.loads(path.read_text())
        self.score, self.run = self.data["score"], self.data["extra_data"]
        self.rows = {row["extra_data"]["id"]: row for row in self.data["tests"]}
        self.scores = [row["score"] for row in self.data["tests"] if "max_score" in row]
        self.outcomes = [row["extra_data"]["outcome"] for row in self.data["tests"]]
        self.maximum = sum(row.get("max_score", 0) for row in self.data["tests"])

    def __getitem__(self, check):
        return self.rows[check]["output"]

    def topic(self, check):
        return self.rows[check]["extra_data"]["topic"]
