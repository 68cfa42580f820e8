"""What the grader asks of a worker that has the search and the solution."""

from typing import Any

from .action import Action

# The name of a function in search/jobs.py, and its job as data.
SEARCH: Action[[str, Any], Any] = Action("search")
