"""Small classes for the tests of `autograder batch`, and what a run leaves behind."""

import csv
import io
from html.parser import HTMLParser

from support import REPO, Graded, autograder, configure, replaced, write

from autograder.assignments import find_assignment
from autograder.authoring.new.command import EXAMPLE, copy_assignment

RIGHT = (REPO / "autograder/assignments/example/solution/leap.py").read_text()
NO_CENTURIES = replaced(RIGHT, "return year % 400 == 0", "return True")  # 7 of 10
HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=2</script>'
HEADER = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6),Leap years (7),Current Score\n"
POINTS = "    Points Possible,,,,,5.00,10.00,(read only)\n"
# A submission asks for a mishap by name. Those of the machine end when the file `mended` exists.
MISHAPS = '''

@weight(1)
def test_mishap(student):
    """Mishaps."""
    import os, pathlib, time
    from autograder.api import NeedsReview, Unavailable
    from autograder.model.errors import GraderFault
    mishap, signals = student.module("leap").__doc__, pathlib.Path({signals!r})
    if mishap == "review":
        raise NeedsReview("It is unusual.")
    if (signals / "mended").exists():
        return
    if mishap == "fault":
        raise GraderFault("The disk is on fire.")
    if mishap == "unavailable":
        raise Unavailable("There is no screen.")
    if mishap == "busy" and not (signals / "tried").exists():
        (signals / "tried").touch()
        raise GraderFault("The machine is busy.")
    if mishap == "busy":
        assert len(list(signals.glob("out/results/*"))) == 6
    if mishap == "die":
        os._exit(9)
    if mishap == "stall":
        (signals / "stalled").touch()
        time.sleep(60)
'''
SMALL_CHECKS = """
from gradescope_utils.autograder_utils.decorators import weight
from autograder.api import NeedsReview

@weight(4)
def test_one(student):
    assert student.module("m").one, "One is wrong."

@weight(4)
def test_two(student):
    if student.module("m").two is None:
        raise NeedsReview("A person must look at this.")
    assert student.module("m").two, "Two is wrong."

@weight(2)
def test_later(student):
    student.needs("one")
    assert student.module("m").later

def test_tidy(student):
    assert student.module("m").tidy, "It is untidy."
"""


def leap_with(folder, mishaps=False, policy=""):
    """Make the small example assignment, with these lines under [policy]."""
    leap = folder / "leap"
    copy_assignment(find_assignment(str(EXAMPLE)), leap)
    checks = (leap / "checks.py").read_text() + MISHAPS.format(signals=str(folder)) * mishaps
    configure(leap, policy=policy)
    return write(leap, {"checks.py": checks})


def small_lab(folder, settings="", title="Lab", checks=SMALL_CHECKS):
    """Make an assignment that is quick to grade. Its checks read the flags of `flags`."""
    return write(folder / "lab", {
        "assignment.toml": f'title = "{title}"\n[files]\nrequired = ["m.py"]\n{settings}',
        "checks.py": checks, "solution/m.py": flags(), "starter/m.py": "",
    })


def flags(*wrong):
    """Return an upload to the small lab that fails these checks."""
    return "".join(f"{name} = {name not in wrong}\n" for name in ("one", "two", "later", "tidy"))


def export(**submissions):
    """Return a Gradescope export's files. Each student has a time, m.py's text and more YAML."""
    files = {"submission_metadata.yml": "---\n"}
    for number, (name, (time, source, *more)) in enumerate(submissions.items(), 1):
        files[f"submission_{number}/m.py"] = source
        files["submission_metadata.yml"] += (
            f"submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '{number}'\n"
            f"  :created_at: 2026-{time}:00.000000000 Z\n{''.join(more)}")
    return files


def with_mishap(name):
    return replaced(RIGHT, "Leap years in the Gregorian calendar.", name)


def table(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


class Page(HTMLParser):
    """The text of each section of a report, before any script has run."""

    def __init__(self, html):
        super().__init__()
        self.text, self._section = {"": ""}, ""
        self.feed(html)
        self.text = {name: " ".join(text.split()) for name, text in self.text.items()}

    def handle_starttag(self, tag, attrs):
        if tag in ("section", "script"):
            self._section = dict(attrs).get("id", tag)
        self.handle_data(" ")

    def handle_data(self, data):
        self.text[self._section] = self.text.get(self._section, "") + data


class Batch:
    """One finished run."""

    def __init__(self, path, output, assignment, *more, gradebook=None, similarity=False):
        more += ("--no-similarity",) * (not similarity)
        if gradebook:
            more += ("--gradebook", write(output.parent, {"book.csv": gradebook}) / "book.csv")
        run = autograder("batch", path, "--output", output, "--assignment", assignment, *more)
        assert run.returncode == 0 and "Traceback" not in run.stderr, run.stderr
        self.output, self.said, self.warned = output, run.stdout, run.stderr
        self.rows = table(output / "grades.csv")
        self.scores = {row["Name"]: row["Score"] for row in self.rows}
        self.notes = {row["Name"]: row["Notes"] for row in self.rows}
        self.held = {row["Name"] for row in self.rows if row["Final"] == "no"}
        self.page = Page((output / "report.html").read_text(encoding="utf-8")).text

    @property
    def canvas(self):
        rows = table(self.output / "canvas.csv")
        return {row["ID"]: list(row.values())[-1] for row in rows if row["ID"]}

    def results(self, source):
        return Graded(self.output / "results" / source / "results.json")
