"""The child process that starts a script once, and answers 1 to all that it asks."""

import contextlib
import io
import runpy
import sys

from .journal import Journal

_ANSWERS = 50
# Other errors may only mean that 1 is not an answer that the assignment allows.
_WHATEVER_IS_TYPED = (TypeError, NameError, AttributeError, ImportError)


def main(scratch: str) -> None:
    journal = Journal(scratch)
    journal.run(lambda: _try(journal.job.documents[0], journal))


def _try(script: str, journal: Journal) -> None:
    sys.argv, sys.stdin = [script], io.TextIOWrapper(io.BytesIO(b"1\n" * _ANSWERS))
    journal.start(f"With 1 typed at each question, python {script}")
    try:
        with open(journal.scratch / "screen", "w", encoding="utf-8") as screen:
            try:
                with contextlib.redirect_stdout(screen):
                    runpy.run_path(str(journal.folder / script), run_name="__main__")
            except SystemExit as ending:
                if ending.code:  # It refused the input, as it may.
                    return
            journal.write("printed", screen.tell() > 0)
    except Exception as error:
        if type(error) in _WHATEVER_IS_TYPED and "NoneType" not in str(error):
            journal.write("crashed", True)
            journal.fail_with(error)
