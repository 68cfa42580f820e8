"""What the grader asks of a worker to run cases, on the student's code or on the solution."""

from typing import Any

from ...cases.observation import Observation
from .action import Action

# The cases as data, the most lines of a step (0: not counted), whether each case loads the code
# anew, and the largest value to send. The reply may cover only the first cases.
OBSERVE: Action[[Any, int, bool, int], list[Observation]] = Action("observe", list[Observation])
# One case as data, and the most work that it may do. The reply: what it did, and its work.
COUNT_WORK: Action[[Any, int], tuple[Observation, int]] = Action(
    "count work", tuple[Observation, int]
)
