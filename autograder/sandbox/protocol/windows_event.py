"""Windows has no signals. A named event, by a worker's process id, asks it where it is."""

import sys

if sys.platform == "win32":
    import _winapi
    import ctypes

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateEventW.restype = ctypes.c_void_p

    def event_of(pid: int) -> int:
        """Return a handle to that worker's event."""
        return int(_kernel.CreateEventW(None, False, False, f"autograder-worker-{pid}") or 0)

    def signal(pid: int) -> None:
        """Set that worker's event."""
        if event := event_of(pid):
            _kernel.SetEvent(ctypes.c_void_p(event))
            _winapi.CloseHandle(event)
