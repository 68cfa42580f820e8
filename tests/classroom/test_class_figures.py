"""The report's sums and its similar pairs, on results and code that no quick grading gives."""

import json
import random

import msgspec
from support import write

from autograder.classroom.adjustments import Adjustment
from autograder.classroom.grade import Grade, settle
from autograder.classroom.people import Student
from autograder.classroom.report.causes import EXTRA, NOT_RUN, UNGRADED, causes
from autograder.classroom.report.page_data import Details
from autograder.classroom.similarity.pairs import Comparison
from autograder.intake.submission import Person, Submission
from autograder.intake.tree import Item
from autograder.model.assignment import load_assignment
from autograder.model.settings import Files, Settings
from autograder.results.document import Results


def results(score, *rows):
    tests = [{"name": check, "name_format": "text", "score": got, "max_score": most,
              "status": "failed", "output": output, "output_format": form,
              "visibility": "visible", "extra_data": {"id": check, **data}}
             for check, got, most, output, form, data in rows]
    document = {"score": score, "output": "", "tests": tests, "extra_data": {"max_score": 20}}
    return msgspec.json.decode(json.dumps(document), type=Results)


def test_rows_without_findings_are_counted_and_shown():
    old = results(
        3, ("a", 0, 4, "Said in prose.", "text", {"outcome": "failed", "topic": "Off by one"}),
        ("b", 0, 3, "<p>One</p><p>x &lt; 2</p>", "html", {"outcome": "not_run", "blocked_by": "a"}),
        ("c", -1, 0, "Got `<class 'int'>`", "md", {"outcome": "failed", "findings": [{}]}),
        ("d", 4, 2, "", "text", {"outcome": "passed"}),
        ("e", 0, 5, "", "text", {"outcome": "review"}),
        ("f", 0, 6, "", "text", {"outcome": "not_run"}),
    )
    grade = Grade(Submission("s", [], Item("")), [Student(0, "s", "S", "", "", [])], "s")
    mistakes, others = causes(grade, old, 20)
    assert {name: one.lost for name, one in mistakes.items()} == {"Off by one": 7, "Fails: c": 1}
    assert others == {UNGRADED: 5, NOT_RUN: 6, EXTRA: -2}
    [(_, page)] = Details(None).of(grade, old, {})
    assert [row["findings"][0]["text"] for row in page["rows"][:3]] == [
        "Said in prose.", "One\nx < 2", "Got `<class 'int'>`"]


def test_a_check_that_waited_for_an_appeal_is_not_final():
    graded = results(0, ("a", 0, 4, "", "text", {"outcome": "failed"}),
                     ("b", 0, 3, "", "text", {"outcome": "not_run", "blocked_by": "a"}))
    student = Student(0, "s", "S", "", "", [], key="Doe, J")
    grade = Grade(Submission("s", [Person("S")], Item("")), [student], "s")
    settle(grade, graded, Settings("", Files(["a.py"])), [Adjustment(2, 0, "a", 4, "", "")], None)
    assert grade.score == 4 and [one.lines for one in grade.held] == [['"Doe, J",b,POINTS,']]


def functions(seed, name="value"):
    dice = random.Random(seed)
    return [f"def {name}_{at}({name}):\n" + "".join(
        f"    {name} = {name} {dice.choice('+-*%')} {dice.randrange(999)}\n" for _ in range(6))
        for at in range(6)]


def test_only_what_few_share_makes_a_pair(example):
    starter, lecture = functions("starter"), functions("lecture")
    write(example, {"starter/leap.py": "".join(starter)})
    parts = [functions(seed) for seed in range(30)]
    parts[7] = ["# Mine.\n", *reversed(functions(3, "other_name"))]
    for at in (10, 11):
        parts[at] = starter + parts[at][:1]
    for at in range(20, 28):
        parts[at] = lecture + parts[at][:1]
    library = {"graphics.py": "".join(functions("library"))}
    similar = Comparison(load_assignment(example)).finish(len(parts), lambda at: {
        "leap.py": "".join(parts[at]) * (at != 29) + "\n", **(library if at < 2 else {})})
    [pair] = similar.pairs
    assert (pair.first, pair.second) == (3, 7)
    first = pair.passages[0]  # the first function, which the copy has last
    assert first.start <= 2 and first.end == 7 and first.other_end == 43
