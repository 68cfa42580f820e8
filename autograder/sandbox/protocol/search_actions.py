"""What the grader asks of a worker that has the search and the solution."""

from typing import Any

from .action import Action

# A job of search/jobs.py, as data.
SEARCH: Action[[Any], Any] = Action("search")
