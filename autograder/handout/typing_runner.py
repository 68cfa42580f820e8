"""The child process that types one public run into a script, and compares what it prints."""

import atexit
import builtins
import contextlib
import os
import random
import runpy
import sys
import threading
from dataclasses import replace
from pathlib import Path

from ..feedback.accidents import keep_the_seed, with_floats_of
from ..feedback.differences import Difference, first_difference
from ..feedback.finding import Finding
from ..feedback.late_error import have_parted, with_late_error
from .journal import Journal
from .runs import PublicRun, read_runs


def main(scratch: str) -> None:
    journal = Journal(scratch)
    journal.run(lambda: _try(read_runs(journal.folder)[0], journal))


def _try(run: PublicRun, journal: Journal) -> None:
    screen = journal.scratch / "screen"
    echoes = _connect(run.typed, journal.scratch / "keyboard", screen)
    sys.argv = [run.script]
    random.seed(0)  # as on Gradescope
    keep_the_seed()
    journal.start(f"python {run.script}")
    crash = None
    try:
        with contextlib.suppress(SystemExit):
            runpy.run_path(str(journal.folder / run.script), run_name="__main__")
    except EOFError:
        crash = Finding(happened="asked for more input than it was given",
                        hint="check when each loop that calls input() stops.")
    except Exception as error:
        crash = journal.explain(error)
    else:
        getattr(threading, "_shutdown")()  # Python waits for a program's threads
        atexit._run_exitfuncs()
    if not sys.stdout.closed:
        sys.stdout.flush()
    journal.stop_clock()
    printed = screen.read_bytes()
    run = replace(run, output=_with_floats_of(printed, run.output, run))
    if crash and not have_parted(_text(printed), run.output):
        journal.fail(crash)
    elif difference := _difference(printed, echoes, run):
        wrong = Finding(happened="printed the wrong output", details=difference.details())
        journal.fail(with_late_error(wrong, crash) if crash else wrong)


def _difference(printed: bytes, echoes: list[tuple[int, str]], run: PublicRun) -> Difference | None:
    """Compare the outputs. Show the typing too, as long as both read it at the same moments."""
    difference = first_difference(_text(printed), run.output)
    same = len(os.path.commonprefix([printed, run.output.encode()]))
    same += sum(len(line.encode()) + 1 for position, line in echoes if position < same)
    for position, line in reversed(echoes):
        printed = printed[:position] + f"{line}\n".encode() + printed[position:]
    screen = _with_floats_of(printed, run.screen, run)
    if difference and echoes and printed[:same] == screen.encode()[:same]:
        return first_difference(_text(printed), screen) or difference
    return difference


def _with_floats_of(printed: bytes, expected: str, run: PublicRun) -> str:
    return with_floats_of([_text(printed)], [expected], run.rounded)[0]


def _connect(typed: str, keyboard: Path, screen: Path) -> list[tuple[int, str]]:
    """Give the program its typing. Each line that it reads is listed, with the screen's size."""
    keyboard.write_text(typed, encoding="utf-8")
    with open(keyboard, "rb") as source, open(screen, "wb") as target:
        os.dup2(source.fileno(), 0)
        os.dup2(target.fileno(), 1)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout = open(1, "w", encoding="utf-8", newline="\n", closefd=False)
    echoes, ask = [], input

    def echoing(prompt: object = "") -> str:
        line = ask(prompt)
        sys.stdout.flush()
        echoes.append((os.fstat(1).st_size, line))
        return line

    setattr(builtins, "input", echoing)
    return echoes


def _text(printed: bytes) -> str:
    return printed.decode(errors="replace")
