"""`autograder` and `python -m autograder`."""

import gc
import os
import sys


def main() -> None:
    """Run the command line."""
    # `python -m` puts the current folder on the path, and it may be a student's.
    if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]
    if not sys.flags.utf8_mode and (
        sys.platform == "win32" or sys.getfilesystemencoding() != "utf-8"
    ):
        sys.exit(_again_in_utf8())
    gc.set_threshold(150_000)  # imports make much that lasts, and little garbage
    try:
        status = _run()
    except KeyboardInterrupt:
        status = 130
    gc.freeze()  # spares Python a last, slow search for garbage
    sys.exit(status)


def _run() -> int:
    if sys.argv[1:2] in (["grade"], ["verify"], ["build"]):
        from .sandbox.host.starting import start_early

        start_early()
    from .cli import run

    return run(sys.argv[1:])


def _again_in_utf8() -> int:
    """Start anew, or text would be read in the system's encoding, and not as on Gradescope."""
    import signal
    import subprocess

    start = f"import sys; sys.path[:] = {sys.path!a}; from autograder.__main__ import main; main()"
    command = [sys.executable, "-X", "utf8", "-c", start, *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the new process too
    return subprocess.call(command)


if __name__ == "__main__":
    main()
