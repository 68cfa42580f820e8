"""Describe an exception at the student's own line."""

import difflib
import traceback
from pathlib import Path

from ..feedback.error_hints import hint_for
from ..style.source import clip, split_lines

MOST_MESSAGE_LINES = 3


def own_line(stack: traceback.StackSummary, folder: Path) -> str:
    """Quote the innermost line that is in one of the student's files, if any is."""
    for frame in reversed(stack):
        path = Path(frame.filename)
        if path.parent == folder and frame.lineno:
            line = split_lines(path.read_bytes())[frame.lineno - 1]
            return f"  {path.name} line {frame.lineno}: {clip(line.strip())}\n"
    return ""


def describe(error: BaseException, folder: Path) -> str:
    """Finish a sentence that begins with what was run."""
    kind = type(error).__name__
    message = str(error).replace(str(folder), ".")
    shown = [f"  {clip(line)}" for line in f"{kind}: {message}".rstrip(": ").splitlines()
             if line.strip() and not line.startswith(" +  ")]  # pytest's notes on each operand.
    verb = "failed" if isinstance(error, AssertionError) else "stopped with an error"
    place = own_line(traceback.extract_tb(error.__traceback__), folder)
    hint = hint_for(kind, message) + _near_name(error)
    if "unittest.main(" in place:
        hint = 'indent that line under this one: if __name__ == "__main__":'
    return "\n".join([f"{verb}.\n{place}{shown[0]}", *shown[1:MOST_MESSAGE_LINES], f"Hint: {hint}"])


def _near_name(error: BaseException) -> str:
    if not isinstance(error, AttributeError) or not error.name:
        return ""
    names = {name.lower(): name for name in dir(error.obj) if not name.startswith("__")}
    near = difflib.get_close_matches(error.name.lower(), names, n=1, cutoff=0.75)
    return f" The nearest name that it has is {clip(names[near[0]])}." if near else ""
