"""The flake8 rule. Only this module imports flake8."""

import configparser
import functools
import logging
import os
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from flake8.api.legacy import get_style_guide
from flake8.formatting.base import BaseFormatter

from ...feedback.finding import Finding
from ...feedback.text import one_line
from ...feedback.topics import Topic
from ..file import Source, at_places
from .lint_advice import ADVICE
from .verdict import Verdict, failure, success

CODES_FOR_NO_CREDIT = 10
MOST_CODES_SHOWN = 12
MOST_LINES_SHOWN = 2


class _RaiseCrashes(logging.Handler):
    """flake8's API only logs that a plugin crashed, and the file would then seem clean."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            raise record.exc_info[1]


logging.getLogger("flake8").addHandler(_RaiseCrashes(logging.CRITICAL))


def judge_flake8(paths: Sequence[Path], config: Path) -> Verdict:
    # flake8's own copy of a line is the whole string, when the line is inside a long one.
    files = {path: Source.read(path, config.parent) for path in paths}
    by_code: dict[str, list[Any]] = defaultdict(list)
    try:
        for path in sorted(paths, key=str):
            for violation in _run_flake8(path, config):
                if files[path].is_styled(violation.line_number, violation.code):
                    by_code[violation.code].append(violation)
    except RecursionError:
        return failure(Finding(
            f"{path.name} is nested too deeply for flake8 to read.",
            hint="replace the longest chain of elif branches or operators with a loop.",
            topic=Topic("nested_too_deeply", "nested too deeply"),
        ))
    if not by_code:
        return success("flake8 found nothing to fix.")
    codes = sorted(by_code, key=lambda code: (-len(by_code[code]), code))
    findings = []
    for rank, code in enumerate(codes):
        found = by_code[code]
        count = "once" if len(found) == 1 else f"{len(found):,} times"
        advice = ADVICE.get(code, "") if rank < MOST_CODES_SHOWN else ""
        findings.append(at_places(
            Finding(f"{code} {one_line(found[0].text)} ({count})",
                    hint=advice[:1].lower() + advice[1:],
                    topic=Topic(f"flake8:{code}", f"flake8 {code}")),
            (files[Path(one.filename)].place(one.line_number) for one in found),
            MOST_LINES_SHOWN if rank < MOST_CODES_SHOWN else 0,
        ))
    kinds = "1 kind" if len(codes) == 1 else f"{len(codes)} kinds"
    names = " ".join(source.name for source in files.values() if not source.is_notebook)
    command = f"\nTo list every place, run: python -m flake8 {names}" if names else ""
    summary = Finding(f"flake8 found {kinds} of problem. Each kind costs a tenth of this check."
                      f"{command}", is_note=True)
    return failure(*findings, summary,
                   credit=max(0, CODES_FOR_NO_CREDIT - len(codes)) / CODES_FOR_NO_CREDIT)


def _run_flake8(path: Path, config: Path) -> list[Any]:
    violations: list[Any] = []

    class Collector(BaseFormatter):  # type: ignore[misc]
        def handle(self, error: Any) -> None:
            violations.append(error)

    guide = _style_guide(config.read_bytes())
    guide.init_report(Collector)
    guide.check_files([str(path)])  # given several, flake8 would start processes
    return violations


@functools.lru_cache(1)  # finding the plugins is slow, and each forked worker inherits this
def _style_guide(config: bytes) -> Any:
    """Set flake8 up in a folder of its own, as it reads any settings in the current one."""
    start, settings = os.getcwd(), configparser.RawConfigParser()
    settings.read_string(config.decode())  # flake8 would pass over a damaged file in silence
    with tempfile.TemporaryDirectory() as folder:
        section = b"" if "flake8" in settings else b"\n[flake8]\n"  # or it would look further up
        Path(folder, ".flake8").write_bytes(config + section)
        os.chdir(folder)
        try:
            guide = get_style_guide(disable_noqa=True, color="never")
        finally:
            os.chdir(start)
    # Without one of these, flake8 would quietly find less, and give points that were not earned.
    if missing := {"E", "F", "N8"} - set(guide.options.extended_default_select):
        raise ImportError(f"flake8 has no plugin for the codes {', '.join(sorted(missing))}")
    return guide
