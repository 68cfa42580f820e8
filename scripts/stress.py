"""Measures the worst that a submission can do: worst time, most memory, and steadiness.

Linux only. Everything runs on one processor beside a busy loop, which leaves the grader about
the half that Gradescope gives it.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

SOLUTION = Path(__file__).resolve().parents[1] / "solution"
SPIN = "while True: pass"
HOARD = "global HEAP; HEAP = b'x' * 90_000_000"
# name: (first line of both functions, body of each of ten tests)
SUBMISSIONS = {
    "hang in every function and test": (SPIN, SPIN),
    "sleep in every function and test": ("__import__('time').sleep(999)",) * 2,
    "every call slow, tests endless": (
        "sum(range(100_000))", "for n in range(10**9): yahtzee.add_values([n])"),
    "memory held to the limit": (f"{HOARD}\n    {SPIN}",) * 2,
    "memory growing without end": ("heap = []\n    while True: heap.append([0] * 999)",) * 2,
}


def memory_below(pid: int) -> int:
    """Return the bytes that a process and its descendants hold, shared pages counted once."""
    total = 0
    with contextlib.suppress(OSError, IndexError):
        sizes = Path(f"/proc/{pid}/smaps_rollup").read_text()
        total = 1024 * int(sizes.split("Pss:")[1].split()[0])
    for status in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(status.read_text().rpartition(")")[2].split()[1]) == pid:
                total += memory_below(int(status.parent.name))
    return total


def grade(folder: Path, pinned: list[str]) -> tuple[dict[str, Any], float, int]:
    """Return the results without their timing, the seconds, and the most memory seen."""
    output, start, peak = folder.with_suffix(".json"), time.monotonic(), 0
    command = [sys.executable, "-m", "autograder", "grade", str(folder), "--output", str(output)]
    with subprocess.Popen(pinned + command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, memory_below(process.pid))
            time.sleep(0.05)
    results = json.loads(output.read_text())
    del results["execution_time"]
    return results, time.monotonic() - start, peak


def submission(folder: Path, first_line: str, tests: str) -> Path:
    """Write the solution with a line put first in both functions."""
    source = (SOLUTION / "yahtzee.py").read_text()
    for start in ("    for value in dice:", "    if ONES <= category"):
        source = source.replace(start, f"    {first_line}\n{start}")
    folder.mkdir()
    (folder / "yahtzee.py").write_text(source)
    (folder / "test_yahtzee.py").write_text(tests)
    return folder


def main() -> None:
    """Print a line for each measurement."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20, help="for steadiness; 0 skips that")
    runs = parser.parse_args().runs
    pinned = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
    with contextlib.ExitStack() as stack:
        top = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def add_load() -> None:
            # In its own session, as our workers are: Linux shares a processor between sessions.
            busy = subprocess.Popen([*pinned, sys.executable, "-c", SPIN], start_new_session=True)
            stack.callback(busy.kill)

        add_load()
        for number, (name, (line, body)) in enumerate(SUBMISSIONS.items()):
            tests = "".join(f"import yahtzee\ndef test_{n}():\n    {body}\n" for n in range(10))
            results, seconds, peak = grade(submission(top / str(number), line, tests), pinned)
            print(f"{name}: {seconds:.0f} s, {peak / 1e6:.0f} MB, score {results['score']:g}")
        if not runs:
            return
        for _ in range(3):
            add_load()
        slow = submission(top / "slow", "sorted(list(range(2000)))",
                          (SOLUTION / "test_yahtzee.py").read_text())
        seen = [grade(slow, pinned)[0] for _ in range(runs)]
        print(f"slow but correct, beside 4 busy loops: {seen.count(seen[0])} of {runs} runs "
              f"identical, score {seen[0]['score']:g}")


if __name__ == "__main__":
    main()
