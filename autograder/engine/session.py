"""The parts of one submission's grading, made together and ended together."""

from .ahead import CallsAhead
from .background import Background
from .check_log import CheckLog
from .submission import Submission
from .time_budget import TimeBudget
from .workspace import Workspace

_SMALL_MB = 128  # one more worker of this size still fits in Gradescope's 768 MB


class Session:
    """Checks never see this: they have `Student`, and ready-made ones have `Workbench` too."""

    def __init__(self, submission: Submission, works_ahead: bool) -> None:
        limits = submission.settings.limits
        self.submission, self.log = submission, CheckLog()
        self.budget = TimeBudget(limits.total_seconds, self.log)
        self.workspace = Workspace(submission, self.budget)
        threads = 2 if limits.memory_mb <= _SMALL_MB else 1
        self.background = Background(threads if works_ahead else 0)
        self.ahead = CallsAhead(self.workspace, self.background)

    def close(self) -> None:
        """End all workers and remove their files."""
        self.workspace.close()
        self.background.finish()
