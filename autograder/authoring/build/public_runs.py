"""Chooses the runs of a script that check.py can repeat on a student's computer."""

from ...feedback.accidents import may_round
from ...feedback.text import show
from ...handout.runs import RUNS, PublicRun, packed_runs, try_run
from ...model.assignment import Assignment

_SECONDS = 60  # generous, so that a busy machine builds the same handout


def public_run_files(assignment: Assignment) -> dict[str, bytes]:
    """Return the handout's file of runs, if there are any."""
    files = {**assignment.starter, **assignment.solution}
    there = {name: data for name, data in files.items()
             if name in assignment.solution or name in assignment.supplied}
    kept = []
    for run in dict.fromkeys(PublicRun(*run, may_round(assignment.solution[run[0]]))
                             for runs in assignment.prepared.runs.values() for run in runs):
        if try_run(run, there, [], _SECONDS):
            print(f"Warning: check.py does not get the run of {run.script} on {show(run.typed)}. "
                  "The solution itself fails it there. Is a file missing from starter/?")
        else:
            kept.append(run)
    return {RUNS: packed_runs(kept)} if kept else {}
