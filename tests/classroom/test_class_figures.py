"""The report's sums and groups, on results that no quick grading gives."""

import json
from fractions import Fraction

import msgspec

from autograder.classroom.grade import Grade
from autograder.classroom.people import Student
from autograder.classroom.report.causes import EXTRA, NOT_RUN, UNGRADED, causes
from autograder.classroom.report.overview import Overview
from autograder.classroom.report.page_data import Details
from autograder.intake.handed_in import Submission
from autograder.intake.tree import Item
from autograder.model.outcome import Check
from autograder.results.document import Results


def new_grade():
    return Grade(Submission("s", [], Item("")), [Student(0, "s", "S", "", "", [])], "s")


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
    mistakes, others = causes(grade := new_grade(), old, 20)
    assert {one.name: one.lost for one in mistakes.values()} == {"Off by one": 7, "Fails: c": 1}
    assert others == {UNGRADED: 5, NOT_RUN: 6, EXTRA: -2}
    [(_, page)] = Details(None).of(grade, old, {})
    assert [row["findings"][0]["text"] for row in page["rows"][:3]] == [
        "Said in prose.", "One\nx < 2", "Got `<class 'int'>`"]


def test_the_same_failed_cases_are_one_group_however_they_show():
    def failing(topic, topic_id, **cases):
        finding = {"message": "No.", "topic": topic, "topic_id": topic_id}
        return results(0, ("a", 0, 4, "", "text",
                           {"outcome": "failed", "findings": [finding], "cases": cases}))

    overview = Overview([Check(id="a", title="A", weight=Fraction(4))])
    for one in [
        failing("Raises IndexError", "raises:IndexError", x="m.f([])"),
        failing("Missing return", "no_return", x="m.f([])"),
        failing("Wrong answers", "wrong_answers", x="m.f([])"),
        *[failing("Fails on a tie", "input:tie", y="m.f([1, 1])", z="m.f([2, 2, 0])")] * 2,
        failing("Writes == for =", "slip:compares", x="m.f([])"),
    ]:
        overview.add(new_grade(), one)
    assert [(one.name, one.students) for one in overview.topics()] == [
        ("Fails m.f([])", 3), ("Fails on a tie: m.f([1, 1]) and other cases", 2),
        ("Writes == for =", 1)]
