"""Grades the solution with each known bug put in, on as many processors as that is worth."""

import atexit
import gc
import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from multiprocessing.sharedctypes import SynchronizedArray

from ...feedback.finding import Finding
from ...grader import Grader
from ...model.assignment import Assignment, Bug
from ...model.outcome import Outcome
from ...model.upload import Upload

_BUGS_A_PROCESS = 6  # fewer would not repay its start
_MOST_PROCESSES = 7
_extra: list[tuple[Grader, "SynchronizedArray[int]"]] = []  # in an extra process, what it uses


def as_upload(assignment: Assignment, files: dict[str, bytes]) -> Upload:
    """Return the upload of a student who hands in these files."""
    names = assignment.settings.files.uploaded
    missing = {name: Finding(f"{name} was not found.") for name in names if name not in files}
    return Upload({name: files[name] for name in names if name in files}, missing, set(missing))


def unnoticed(bug: Bug, outcomes: list[Outcome]) -> list[str]:
    """Return what the bug should lose and has not: groups of checks, or "" for any points."""
    # A check that is worth nothing has noticed a bug if it fails.
    noticed = [one.check for one in outcomes if one.status == "failed"
               and (one.score < one.check.weight or not one.check.weight)]
    if not bug.loses:
        return [] if any(check.weight or check.penalty for check in noticed) else [""]
    return [group for group in bug.loses if not any(check.is_in(group) for check in noticed)]


class Trials:
    """Begins on the bugs at once, while this process grades the solution. Close it when done."""

    def __init__(self, grader: Grader, bugs: list[Bug]) -> None:
        self._grader, self.bugs = grader, bugs
        self._pool = None
        self._futures: dict[int, Future[list[Outcome]]] = {}
        has_window = "xvfb" in grader.assignment.settings.setup.apt  # its checks mostly wait
        spare = (os.cpu_count() or 1) - 1 + has_window
        extra = min(len(bugs) // _BUGS_A_PROCESS, spare, _MOST_PROCESSES)
        if extra:
            context = multiprocessing.get_context("spawn")
            # A future cannot be cancelled once it is near the head of the pool's queue.
            self._taken = context.Array("b", len(bugs))
            self._pool = ProcessPoolExecutor(extra, context, _start,
                                             (grader.assignment, self._taken))
            # From the end: a bug in a later phase passes the earlier ones, and so takes longest.
            self._futures = {at: self._pool.submit(_grade_there, at, bugs[at])
                             for at in reversed(range(len(bugs)))}

    def __iter__(self) -> Iterator[tuple[Bug, list[Outcome]]]:
        for at, bug in enumerate(self.bugs):
            is_ours = not self._pool or _take(self._taken, at)
            yield bug, _grade(self._grader, bug) if is_ours else self._futures[at].result()

    def close(self) -> None:
        """End the extra processes."""
        if self._pool:
            self._taken[:] = [True] * len(self.bugs)
            self._pool.shutdown(cancel_futures=True)


def _take(taken: "SynchronizedArray[int]", at: int) -> bool:
    """Say whether this process is the first to ask for a bug."""
    with taken.get_lock():
        was_free, taken[at] = not taken[at], True
    return was_free


def _start(assignment: Assignment, taken: "SynchronizedArray[int]") -> None:
    gc.set_threshold(150_000)
    atexit.register(gc.freeze)  # spares Python a last, slow search for garbage
    _extra.append((grader := Grader(assignment, expects_tools=False), taken))
    atexit.register(grader.__exit__)


def _grade_there(at: int, bug: Bug) -> list[Outcome]:
    grader, taken = _extra[0]
    return _grade(grader, bug) if _take(taken, at) else []


def _grade(grader: Grader, bug: Bug) -> list[Outcome]:
    assignment = grader.assignment
    files = assignment.with_bug(bug)
    if assignment.settings.files.required:
        files.pop(assignment.settings.files.tests or "", None)
    return grader.isolated.grade(as_upload(assignment, files), partial(_is_proved, bug)).outcomes


def _is_proved(bug: Bug, outcomes: list[Outcome]) -> bool:
    return not unnoticed(bug, outcomes)
