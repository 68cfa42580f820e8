"""Charges a process for its own computing and its own sleeping, and for no other waiting."""

from time import monotonic

from ..protocol.process_usage import Usage, usage_of
from ..protocol.progress import EXCUSED, SLEPT, STEP, Page

# A process that could run gets a processor well within this time, however busy the machine.
_BLOCKED_SECONDS = 3
# Nor do the grader and an X server take this long to answer.
_UNANSWERED_SECONDS = 15


class Meter:
    """Reads one process. `page` is its progress, and `has_window` says that it waits for X too."""

    def __init__(self, pid: int, page: Page, has_window: bool = False) -> None:
        self._pid, self._page, self._has_window = pid, page, has_window
        self._began = monotonic()
        self.usage = usage_of(pid) or Usage()  # the last reading
        self._start = self.usage.seconds
        self.computed = self._slept = self._blocked = 0.0
        self._motionless = self._uncharged = 0.0

    @property
    def charged(self) -> float:
        """The seconds used up to the last reading."""
        return self.computed + self._slept + self._blocked

    def read(self, waited: float = 0) -> None:
        """Take a reading. `waited` is how long the grader has waited since the last one."""
        before, step = (self.computed, self._slept), self._page[STEP]
        excused = self._has_window or self._page[EXCUSED]
        self.usage = usage_of(self._pid) or Usage()
        asleep = self.usage.is_asleep if waited else False
        excused = excused or self._page[EXCUSED] or self._page[STEP] != step
        self.computed = max(self.computed, self.usage.seconds - self._start)
        self._slept = max(self._slept, min(self._page[SLEPT] / 1e6, monotonic() - self._began))
        if asleep and not excused:  # on a lock, say
            self._blocked += waited
        elif asleep is False or (self.computed, self._slept) != before:
            self._motionless = self._uncharged = 0
        else:
            self._motionless += waited
            self._uncharged += waited
            if self._motionless > (_UNANSWERED_SECONDS if excused else _BLOCKED_SECONDS):
                self._blocked, self._uncharged = self._blocked + self._uncharged, 0
