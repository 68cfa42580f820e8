"""What runs in each grading process: one long-lived Grader that answers requests."""

import contextlib
import gc
import multiprocessing
import os
import signal
import threading
import time
import traceback
from dataclasses import dataclass
from multiprocessing.connection import Connection

from ..grader import Grader
from ..model.assignment import Assignment
from ..model.errors import AssignmentError, GraderFault
from ..model.outcome import Check
from ..model.upload import Upload
from ..results.document import Results

GRACE_SECONDS = 3


@dataclass
class Ready:
    """The assignment's checks, and what the sandbox lacks on this machine."""

    rubric: list[Check]
    warning: str | None


@dataclass
class Trouble:
    """Why there is no answer, for staff."""

    message: str


Reply = Results | Ready | Trouble


def serve(assignment: Assignment, line: Connection) -> None:
    """Answer an upload with its grading, and None with the rubric, until the line closes."""
    gc.set_threshold(50_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        with Grader(assignment) as grader:
            while True:
                line.send(_answer(grader, line.recv()))
    gc.freeze()  # spares Python a last, slow search for garbage


def _answer(grader: Grader, upload: Upload | None) -> Reply:
    try:
        if upload is None:
            return Ready(grader.checker.rubric, grader.warning())
        return grader.grade_upload(upload)
    except (AssignmentError, GraderFault) as error:
        return Trouble(str(error))
    except Exception:
        return Trouble(traceback.format_exc())


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)
