"""Makes batches of calls beside the checks, each in a new worker."""

from collections.abc import Callable
from functools import partial

from ..feedback.problems import Stopped
from ..sandbox.protocol import actions
from .background import Background
from .calls import Calls, Inputs, call_each
from .workspace import Workspace

Made = tuple[Calls, float] | None  # the calls and their seconds, if they could be made this way


class CallsAhead:
    """All batches together get one submission's time."""

    def __init__(self, workspace: Workspace, background: Background) -> None:
        self._workspace, self._background = workspace, background
        self._submission, self._limits = workspace.submission, workspace.submission.settings.limits
        self._spent = 0.0

    def queue(
        self, module: str, function: str, inputs: Inputs, rest: tuple[object, ...]
    ) -> Callable[[], Made]:
        """Queue calls of `module.function(input, *rest)`. Return a function that waits for them."""
        workspace = self._workspace
        workspace.try_loading(module)
        if workspace.modules.files.get(module) in self._submission.problems:
            return lambda: None
        job = partial(self._make, workspace.starting_files, module, function, inputs, rest)
        self._background.add(job, job)
        return partial(self._background.result, job, job)

    def _make(
        self, files: dict[str, bytes], module: str, function: str, inputs: Inputs,
        rest: tuple[object, ...],
    ) -> Made:
        limits = self._limits
        if self._spent >= limits.total_seconds:
            return None
        with self._submission.separate_worker(files, limits.seconds) as bridge:
            bridge.connect().watchdog.call_seconds = limits.call_seconds or limits.seconds
            try:
                found = bridge.request(actions.ON_MODULE, module, "getattr", function)
            except (Stopped, Exception):
                return None
            calls = call_each(bridge, found, inputs, rest)
            seconds = bridge.disconnect()
        self._spent += seconds
        return calls, seconds
