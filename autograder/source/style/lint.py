"""The flake8 rule. Only this module imports flake8."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from flake8.exceptions import PluginExecutionFailed
from flake8.formatting.base import BaseFormatter
from flake8.main.application import Application
from flake8.plugins import finder
from flake8.violation import Violation

from ...feedback.finding import Finding
from ...feedback.text import one_line
from ..file import Source, at_places
from .lint_advice import ADVICE
from .verdict import Verdict, failure, success

CODES_FOR_NO_CREDIT = 10
MOST_CODES_SHOWN = 12
MOST_LINES_SHOWN = 2

# To find its plugins flake8 reads the metadata of every installed package, which takes longer
# than checking a student's file. Once is enough: in a class, each forked worker inherits this.
_find_installed = finder._find_importlib_plugins
finder._find_importlib_plugins = functools.cache(lambda: tuple(_find_installed()))


class _Collector(BaseFormatter):  # type: ignore[misc]
    """Keeps the findings by code instead of printing them."""

    def after_init(self) -> None:
        self.by_code: dict[str, list[Violation]] = defaultdict(list)

    def handle(self, error: Violation) -> None:
        self.by_code[error.code].append(error)


def judge_flake8(paths: Sequence[Path], config: Path) -> Verdict:
    try:
        by_code = _run_flake8(paths, config)
    except PluginExecutionFailed as crash:
        if not isinstance(crash.original_exception, RecursionError):
            raise
        return failure(Finding(
            f"{Path(crash.filename).name} is nested too deeply for flake8 to read.",
            hint="replace the longest chain of elif branches or operators with a loop.",
            topic="nested too deeply",
        ))
    if not by_code:
        return success("flake8 found nothing to fix.")
    codes = sorted(by_code, key=lambda code: (-len(by_code[code]), code))
    # flake8's own copy of a line is the whole string, when the line is inside a long one.
    files = {path: Source.read(path, config.parent) for path in paths}
    findings = []
    for rank, code in enumerate(codes):
        found = by_code[code]
        count = "once" if len(found) == 1 else f"{len(found):,} times"
        advice = ADVICE.get(code, "") if rank < MOST_CODES_SHOWN else ""
        findings.append(at_places(
            Finding(f"{code} {one_line(found[0].text)} ({count})",
                    hint=advice[:1].lower() + advice[1:], topic=f"flake8 {code}"),
            (files[Path(one.filename)].place(one.line_number) for one in found),
            MOST_LINES_SHOWN if rank < MOST_CODES_SHOWN else 0,
        ))
    kinds = "1 kind" if len(codes) == 1 else f"{len(codes)} kinds"
    names = " ".join(source.name for source in files.values())
    summary = Finding(f"flake8 found {kinds} of problem. Each kind costs a tenth of this check.\n"
                      f"To list every place, run: python -m flake8 {names}", is_note=True)
    return failure(*findings, summary,
                   credit=max(0, CODES_FOR_NO_CREDIT - len(codes)) / CODES_FOR_NO_CREDIT)


def _run_flake8(paths: Sequence[Path], config: Path) -> dict[str, list[Violation]]:
    # flake8's get_style_guide would read settings from the current folder, and run() would print.
    flake8 = Application()
    flake8.initialize(
        [f"--config={config}", "--jobs=1", "--disable-noqa", "--color=never", "--",
         *map(str, paths)]
    )
    # Without one of these, flake8 would quietly find less, and give points that were not earned.
    if missing := {"E", "F", "N8"} - {one.entry_name for one in flake8.plugins.all_plugins()}:
        raise ImportError(f"flake8 has no plugin for the codes {', '.join(sorted(missing))}")
    collector = flake8.formatter = _Collector(flake8.options)
    flake8.make_guide()
    flake8.make_file_checker_manager([])
    flake8.file_checker_manager.start()
    flake8.file_checker_manager.run()
    flake8.report_errors()
    return collector.by_code
