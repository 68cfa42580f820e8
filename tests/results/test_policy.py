"""Lateness and the limits on attempts."""

import json
from datetime import datetime

import pytest
from support import SOLUTION, Graded, autograder, configure, edit, submit, write

from autograder.model.settings import Policy
from autograder.results.lateness import days_late

DUE = "2026-03-01T23:59:00.000000-08:00"


def previous(graded, day, **more):
    return {"submission_time": f"2026-02-{day:02}T00:00:00Z", "score": str(graded.score),
            "autograder_error": False, "results": graded.data, **more}


@pytest.mark.parametrize("created, own_deadline, score", [
    ("2026-03-02T07:59:00Z", None, 10),
    ("2026-03-02T07:59:01Z", None, 8.5),
    ("2026-03-03T07:59:01.5Z", None, 7),
    ("2026-03-03T07:59:01Z", "2026-03-04T00:00:00-08:00", 10),
    ("2026-04-01T00:00:00Z", None, 0),
    (None, None, 10),
])
def test_each_started_day_late_costs_its_share(example, created, own_deadline, score):
    configure(example, policy="late_percent_per_day = 15")
    graded = submit(example, created_at=created, assignment={"due_date": DUE},
                    users=[{"assignment": {"due_date": own_deadline}}])
    assert graded.score == score and ("late" in graded.summary) == (score < 10)


@pytest.mark.parametrize("due, created, days", [
    ("2026-10-31T23:59-07:00", "2026-11-01T23:30-08:00", 1),
    ("2026-10-31T23:59-07:00", "2026-11-02T00:00-08:00", 2),
    ("2026-11-01T01:45-07:00", "2026-11-01T01:15-08:00", 1),
    ("2026-11-01T01:15-08:00", "2026-11-01T01:45-07:00", 0),
    ("2026-03-07T23:59-08:00", "2026-03-09T00:30-07:00", 1),
    ("2026-09-11T23:59-04:00", "2026-09-12T21:30-07:00", 2),
])
def test_a_change_of_clocks_adds_no_day(due, created, days):
    times = map(datetime.fromisoformat, (created, due))
    assert days_late(Policy(late_percent_per_day=10), *times) == days


def test_past_the_limit_the_last_results_stand(example):
    configure(example, policy="max_submissions = 2")
    first = submit(example)
    errors = [previous(first, 2, autograder_error=True, score=None, results=None)]
    second = submit(example, previous_submissions=[previous(first, 1), *errors])
    assert "submission 2 of 2" in second.summary
    history = [previous(first, 1, results=None), previous(second, 3)]
    third = submit(example, "starter", previous_submissions=history)
    fourth = submit(example, "starter", previous_submissions=[*history, previous(third, 4)])
    assert third.score == fourth.score == 10 and fourth.rows == second.rows
    assert fourth.summary.count("was not graded") == 1
    bare = submit(example, previous_submissions=[previous(first, 1, results={}, score=4)] * 2)
    assert (bare.score, bare.maximum, bare.faults) == (4, 10, set())


def test_a_fault_of_the_grader_is_never_an_attempt(example):
    configure(example, policy="max_submissions = 2")
    write(example, {"test_broken.py": "def test_broken():\n    1 / 0\n"})
    spoiled = submit(example)
    (example / "test_broken.py").unlink()
    first = submit(example, "starter", previous_submissions=[previous(spoiled, 1)])
    second = submit(example, previous_submissions=[previous(spoiled, 1, results=None),
                                                   previous(first, 2)])
    assert spoiled.faults and second.score == 10 and "submission 2 of 2" in second.summary


@pytest.mark.parametrize("created, score", [("08:14:00", 10), ("08:14:01", 9)])
def test_grace_moves_the_deadline(example, created, score):
    configure(example, policy="late_percent_per_day = 10\nlate_grace_minutes = 15")
    graded = submit(example, created_at=f"2026-03-02T{created}Z", assignment={"due_date": DUE})
    assert graded.score == score and f"Score: {score} of 10" in graded.summary


def test_a_submission_past_the_daily_limit_uses_no_attempt(example):
    configure(example, policy="max_submissions_per_day = 1\nmax_submissions = 2")
    first = submit(example, "starter", created_at="2026-02-01T00:00:00Z")
    history = [previous(first, 1)]
    refused = submit(example, created_at="2026-02-01T15:00:00-08:00", previous_submissions=history)
    assert refused.score == 0 and "again from 16:01 on 2026-02-01 (UTC-08:00)" in refused.summary
    history = [previous(first, 1, results=None),
               previous(refused, 1, submission_time="2026-02-01T23:00:00Z")]
    second = submit(example, created_at="2026-02-02T00:00:00Z", previous_submissions=history)
    assert second.score == 10 and "submission 2 of 2" in second.summary


def test_the_feedback_stays_when_absent_keys_come_back_as_null(example):
    configure(example, policy="max_submissions = 1")
    first = submit(example, "starter")
    nulls = {**first.data, "leaderboard": None,
             "tests": [{**row, "tags": None, "number": None} for row in first.data["tests"]]}
    assert submit(example, previous_submissions=[previous(first, 1, results=nulls)]).rows == (
        first.rows)


def test_starts_that_failed_use_no_attempt_and_lose_no_score(gradescope):
    def run(history):
        entries = [{"score": one.score, "results": None} for one in history]
        entries[-1:] = [{"score": one.score, "results": one.data} for one in history[-1:]]
        metadata = json.dumps({"previous_submissions": entries})
        write(gradescope.root, {"submission_metadata.json": metadata})
        gradescope.start({"yahtzee.py": SOLUTION}).communicate()
        return Graded(gradescope.results)

    def failed_start(history):
        edit(python, "exec ", "exit; exec ")
        results = run(history)
        edit(python, "exit; exec ", "exec ")
        return results

    python = gradescope.root / "venv" / "bin" / "python"
    configure(gradescope.root / "source" / "assignment", policy="max_submissions = 1")
    history = [failed_start([])]
    (gradescope.root / "source" / "unfinished.json").unlink()
    history.append(failed_start(history))
    history.append(run(history))
    assert [one.score for one in history] == [0, 0, 90] and "1 of 1" in history[-1].summary
    history.append(failed_start(history))
    past_the_limit = run(history)
    assert past_the_limit.score == 90 and "was not graded" in past_the_limit.summary


@pytest.mark.parametrize("text, cause", [
    ('{"created_at": ', "line 1"), ("[]", "object"), ('{"created_at": "Monday"}', "'Monday'"),
    ('{"users": [{"assignment": {"due_date": "3/1/26"}}]}', "'3/1/26'"),
])
def test_broken_metadata_that_was_asked_for_is_an_error(example, text, cause):
    path = write(example.parent, {"metadata.json": text}) / "metadata.json"
    run = autograder("grade", example / "solution", "--assignment", example, "--metadata", path)
    assert run.returncode == 2 and cause in run.stderr and "metadata.json" in run.stderr
