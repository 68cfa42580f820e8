"""Tells which grades may be wrong because this machine is not set up as Gradescope's is."""

import re
import sys
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec

from ..feedback import topics, versions
from ..feedback.text import listing
from ..handout.python_version import version_problems
from ..model.assignment import Assignment
from ..model.packages import missing_packages
from ..model.upload import Upload
from ..results.document import Results
from ..source.file import REFUSALS, source_of
from .grade import Concern

# All syntax that is new since Python 3.10, but for what an f-string may hold.
_NEW_SYNTAX = re.compile(
    r"^\s*(except\s*\*|except [\w.]+\s*,|type \w+\s*[=\[]|(async )?(def|class) \w+\s*\[)"
    r"|\w\[[^\]\n]*(?<=[\[, ])\*\w|: \*\w|(?<![\w'\"\\%])(t|rt|tr)[\"']")
_F_STRING = re.compile(r"(?<![\w'\"\\%.])(f|rf|fr)[\"'].*\{", re.I)
# Methods that later versions gave to more types, or taught more input.
_NEW_METHODS = re.compile(r"\.(is_integer|fromisoformat)\(|\.replace\(.*\bcount=")
_FAILED_IMPORTS = topics.raises("ModuleNotFoundError"), topics.raises("ImportError")
_INSTALL = "Install that with pip, then run the same command again."


class Machine:
    """What this machine lacks of the assignment's [setup]."""

    def __init__(self, assignment: Assignment) -> None:
        settings = assignment.settings
        self._supplied = assignment.supplied
        # An old autograder's runner finds out for each upload what it lacked.
        self._missing = [] if settings.suite.brings_own_setup else missing_packages(
            settings.setup.pip)
        # Whether these are here shows only when an import fails.
        self._untold = [] if settings.suite.brings_own_setup else [
            *(one for one in settings.setup.pip if re.match(r"-|\.|[\w+]+:|[^@]*/", one)),
            *(one for one in settings.setup.apt if one.startswith("python3-")
              and not (one == "python3-tk" and find_spec("_tkinter")))]
        self._here = sys.version_info[:2]
        self._wanted = versions.parse(settings.setup.python or "{}.{}".format(*self._here))

    @property
    def state(self) -> str:
        """Changes when a package that the assignment may need is installed."""
        if not (self._missing or self._untold):
            return ""
        installed = sorted(f"{one.name} {one.version}" for one in metadata.distributions())
        return ascii([self._untold, installed])

    @property
    def warnings(self) -> list[str]:
        """What to say before the grading starts."""
        return [f"This machine lacks {listing(self._missing)}, from [setup] pip. So only full "
                f"marks are final. {_INSTALL}"] * bool(self._missing)

    def concerns(self, results: Results, upload: Upload) -> Iterator[Concern]:
        """Yield why lost points may not be the student's doing."""
        if not upload.files or not any(
                row.extra_data.outcome in ("failed", "not_run") and not row.extra_data.set_by_staff
                and (row.max_score or row.extra_data.extra_credit or row.score)
                for row in results.tests):
            return
        if self._missing:
            yield Concern(f"It lost points, and this machine lacks {listing(self._missing)}.",
                          _INSTALL)
        elif self._untold and any(finding.is_about(*_FAILED_IMPORTS) for row in results.tests
                                  for finding in row.extra_data.findings):
            yield Concern(f"An import failed, and this machine may lack {listing(self._untold)}.",
                          "Install that and run the same command again, or confirm the score.")
        files = self._supplied | upload.files | upload.others if self._here != self._wanted else {}
        if names := [name for name, data in files.items()
                     if name.endswith(".py") and self._needs_other_python(name, data)]:
            yield Concern(
                f"It lost points, and {listing(names)} may need {versions.words(self._wanted)}, "
                f"which Gradescope runs. This is {versions.words(self._here)}.",
                f"Run the same command with {versions.words(self._wanted)}, or confirm the score.")

    def _needs_other_python(self, name: str, data: bytes) -> bool:
        source, is_older = source_of(name, data), self._here < self._wanted
        refused = [(source.text_of(cell), error) for cell, error in source.broken.items()]
        try:
            source.tree
        except REFUSALS as error:
            refused.append((source.text, error))
        if is_older and any(self._may_be_new(*one) for one in refused):
            return True
        return source.parses and bool(version_problems(source, self._here)
                                      or is_older and _NEW_METHODS.search(source.text))

    def _may_be_new(self, text: str, error: Exception) -> bool:
        if not isinstance(error, SyntaxError):
            return False
        line = "".join(text.split("\n")[(error.lineno or 1) - 1:][:1])[:2000]
        return bool(_NEW_SYNTAX.search(line) or self._here < (3, 12) and (
            _F_STRING.search(line) or error.msg.startswith("f-string")))
