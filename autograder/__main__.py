"""`autograder` and `python -m autograder`."""

import gc
import os
import sys


def main() -> None:
    """Run the command line."""
    # `python -m` puts the current folder on the path, and it may be a student's.
    if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]
    gc.set_threshold(50_000)  # imports make much that lasts, and little garbage
    if sys.argv[1:2] in (["grade"], ["verify"], ["build"]):
        from .sandbox.launcher import start_early

        start_early()
    from .cli import run

    status = run(sys.argv[1:])
    gc.freeze()  # spares Python a last, slow search for garbage
    sys.exit(status)


if __name__ == "__main__":
    main()
