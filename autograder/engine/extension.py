"""How the layers above the engine take part in a grading."""

from typing import TYPE_CHECKING

from ..model.outcome import Outcome
from .student import Student
from .submission import Submission
from .workspace import Workspace

if TYPE_CHECKING:
    import pytest


class Extension:
    """Each method does nothing until a subclass gives it work."""

    def begin(self, student: Student) -> None:
        """Start work beside the checks, before they are loaded."""

    def install(self, workspace: Workspace, patch: "pytest.MonkeyPatch") -> None:
        """Change this process for as long as the checks run."""

    def review(
        self, submission: Submission, outcomes: list[Outcome], leaves_visibility: bool
    ) -> list[Outcome]:
        """Return the outcomes of a suite that never uses `student`, with any of them replaced.

        `leaves_visibility` says that some check has no visibility of its own.
        """
        return outcomes
