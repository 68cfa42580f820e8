"""The report that `grade` prints."""

import html
import os
import re
import sys
import textwrap

from ..feedback.text import clean, points
from .document import Format, Results, Test

# outcome: (label, ANSI colour)
_MARKS = {
    "passed": ("PASS", 32), "failed": ("FAIL", 31), "not_run": ("WAIT", 33),
    "review": ("STAFF", 36), "fault": ("FAULT", 35),
}


def plain_output(part: Test | Results) -> str:
    """Return a row's feedback, or the summary, as text without its picture."""
    return plain_text(part.output, part.output_format)


def plain_text(text: str, form: Format) -> str:
    """Return text in one of Gradescope's formats without its markup."""
    if form in ("html", "simple_format"):
        text = re.sub(r"(?is)<(script|style)\b.*?</\1>", "", text)
        text = re.sub(r"(?i)<br\b[^<>]*>|</(p|div|li|tr|pre|h\d)>", "\n", text)
        text = re.sub(r"</?[A-Za-z!][^<>]*>", "", re.sub(r"(?i)</t[dh]>", " ", text))
        text = html.unescape(text).strip()
    elif form == "md":
        text = re.sub(r"data:image/[\w+]+;base64,[\w+/=]+", "picture", text)
    return clean(text)


def print_report(results: Results) -> None:
    """Print every check, then the summary. This is the staff's view, hidden checks included."""
    shows_codes = sys.platform == "win32" and "WT_SESSION" not in os.environ  # the old console
    colour = sys.stdout.isatty() and "NO_COLOR" not in os.environ and not shows_codes
    lines, explained = [], set()
    for test in results.tests:
        label, code = _MARKS[test.extra_data.outcome]
        mark = f"\x1b[{code}m{label:5}\x1b[0m" if colour else f"{label:5}"
        score = f"{points(test.score)}/{points(test.max_score)}"
        hidden = "" if test.visibility == "visible" else f", {test.visibility}"
        lines.append(f"{mark} {score:>9}  {clean(test.name)}  [{test.extra_data.id}{hidden}]")
        detail = plain_output(test)
        if test.extra_data.outcome == "fault":
            detail += "\n" + test.extra_data.trace
        if detail and detail not in explained:
            lines.append(textwrap.indent(detail.rstrip(), " " * 8))
            explained.add(detail)
    lines += ["", plain_output(results)]
    if any(test.visibility != "visible" for test in results.tests):
        total = f"{points(results.score)} of {points(results.extra_data.max_score)}"
        lines.append(f"\nTotal, which students do not see yet: {total}.")
    print_lines(lines)


def print_lines(lines: list[str]) -> None:
    """Print text that may hold letters which this terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding))
