"""Tells a check's findings in a notebook's terms: its name, its cells, and what went wrong."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..source.cell_problems import OUT_OF_ORDER, CellProblems
from ..source.file import module_name, source_of
from ..source.notebook import SUFFIX
from ..source.scopes import bound_names
from .left_behind import LeftBehind


class Notebooks:
    """Those of an upload's files that are notebooks. With none, this changes nothing."""

    def __init__(
        self, files: dict[str, bytes], explain: Callable[[str, Raised | Stopped], Finding]
    ) -> None:
        sources = (source_of(name, files[name]) for name in files if name.endswith(".py"))
        self._sources = {source.name: source for source in sources if source.is_notebook}
        self.cells = {name: CellProblems(one, explain) for name, one in self._sources.items()}
        self.left_behind: dict[str, LeftBehind] = {}  # by each one's first load
        self._used: dict[str, set[str]] = {}  # by the check that is running

    def note_use(self, file: str, name: str) -> None:
        """Note that the running check takes a name from a file."""
        if file in self.cells:
            self._used.setdefault(file, set()).add(name)

    def notes(self) -> list[str]:
        """Return what to say above the checks, once they have run."""
        return [note for cells in self.cells.values() if (note := cells.summary())]

    def told(self, findings: Iterable[Finding]) -> list[Finding]:
        """Return the findings of the check that has just ended, as the student should read them."""
        found, used, self._used = list(findings), self._used, {}
        lines = {(place.file, place.line) for one in found for place in one.places}
        for file, names in used.items() if not all(one.is_note for one in found) else ():
            cause = self.cells[file].behind(names)
            if cause and not any((one.file, one.line) in lines for one in cause.places):
                message = f"This check depends on a cell that went wrong. {cause.message}"
                found.append(replace(cause, message=message.strip(), is_note=True))
            if not any(one.is_about(OUT_OF_ORDER) for one in found):
                found += filter(None, [self.cells[file].out_of_order(names)])
        return [self._located(finding) for finding in found] if self._sources else found

    def _located(self, finding: Finding) -> Finding:
        places = tuple(self._sources[place.file].located(place) if place.file in self._sources
                       else place for place in finding.places)
        return replace(finding, places=places, message=self._renamed(finding.message),
                       ran=self._renamed(finding.ran), hint=self._renamed(finding.hint))

    def _renamed(self, text: str) -> str:
        """The student knows lab.ipynb, and has never seen the lab.py that it is graded as."""
        for name, source in self._sources.items():
            text = source.title.join(re.split(rf"(?<![\w./-]){re.escape(name)}\b", text))
            if source.title.endswith(SUFFIX):  # what is pasted into a cell needs no import
                module = re.escape(module_name(name))
                own = "|".join(bound_names(source.tree.body))
                text = re.sub(rf"(?m)^ +import {module}\n|(?<![\w.]){module}\.(?=({own})\b)", "",
                              text) if own else text
        return text
