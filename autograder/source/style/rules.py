"""The style rules, by name. None of them runs the student's code."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from ..file import Source
from .declarations import judge_declarations
from .docstrings import judge_docstrings
from .header import judge_header
from .structure import judge_structure
from .verdict import Verdict

RULES = ("flake8", "docstrings", "header", "declarations", "structure")


def judge(rule: str, paths: Sequence[Path], config: Path, required: Sequence[str]) -> Verdict:
    """Judge files that compile, given the .flake8 file and the required functions' names."""
    if rule not in RULES:
        raise ValueError(f"There is no style rule {rule!r}. The rules are: {', '.join(RULES)}.")
    if not paths:  # flake8 would check the current folder instead.
        raise ValueError("There are no files to judge.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Parsing warns about things such as "\d".
        if rule == "flake8":
            from .lint import judge_flake8  # Slow to import, and a student may not have it yet.

            return judge_flake8(paths, config)
        sources = [Source.read(path, config.parent) for path in paths]
    if rule == "docstrings":
        return judge_docstrings(sources)
    if rule == "header":
        return judge_header(sources)
    if rule == "declarations":
        return judge_declarations(sources)
    return judge_structure(sources, required)
