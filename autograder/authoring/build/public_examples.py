"""Tries the handout's examples on the solution, among the files that students get."""

import ast
import json
import re
from collections.abc import Iterator

from ...cases.binary_files import BINARY
from ...cases.clock import in_words
from ...cases.specification import Specification
from ...feedback.render import facts
from ...feedback.text import listing
from ...handout.child import Run
from ...handout.examples import SOLUTION_SECONDS, run_examples
from ...handout.job import Job
from ...model.assignment import Assignment
from ...model.errors import AssignmentError
from ...source.file import module_name, sources_of
from ...source.scopes import Definition

_RUNS_A_PROGRAM = re.compile(rb"(check|run)_script|subprocess|runpy|stdout|capsys")
_OPEN_A_WINDOW = {"graphics", "pygame", "tkinter", "turtle"}  # a trial would wait for a click


class Examples:
    """What right code passes on a student's computer."""

    def __init__(self, assignment: Assignment, scripts: list[str]) -> None:
        self._assignment, self._scripts = assignment, scripts
        self._starter = assignment.starter
        public = list(assignment.prepared.public.values())
        self.public = public if not public or not self._run(public).failures else [
            one for one in public if self._keeps(one)]

    def by_script(self) -> dict[str, list[str]]:
        """Return the public cases as JSON, by the script that they run, or else under ""."""
        found: dict[str, list[str]] = {}
        for one in self.public:
            script = one.task.file if one.task.kind == "script" else ""
            found.setdefault(script, []).append(json.dumps(one.to_data()))
        return found

    def trials(self, imported: set[str]) -> list[str]:
        """Return the scripts without public cases that print, and end well, if 1 is typed."""
        names = self._scripts if imported.isdisjoint(_OPEN_A_WINDOW) else []
        checks = b"".join(path.read_bytes() for path in self._assignment.check_files)
        if checks and not _RUNS_A_PROGRAM.search(checks):  # Its prints only try functions out.
            return []
        files = {**self._starter, **self._assignment.solution}
        seconds = self._assignment.settings.limits.seconds
        return [name for name in names if name not in self.by_script()
                and run_examples(files, Job([], [], seconds, trials=[name])).passed]

    def keep_arguments(self) -> list[str]:
        """Run the instructor's own examples, and return the functions that changed no argument."""
        if not (documents := dict(self._documents())):
            return []
        run = self._run([], documents)
        if run.failures:  # An example that the instructor wrote may be meant only to be read.
            with_all = self._run([], documents, self._assignment.supplied)
            print(f"Warning: {self._objection(run, with_all, 'change or remove the example.')}")
            run = with_all
        return sorted(name for name, changed in run.changes.items() if not changed)

    def sample_runs(self) -> str:
        """Return the public runs of scripts as Markdown."""
        parts = []
        for answer in (answer for one in self.public for answer in one.answers):
            case, effect = answer.case, answer.right.last
            if case.program and (effect.turns or effect.files):
                screen = f"$ {case.steps[0]}\n" + "".join(map("".join, effect.turns))
                when = f" on {in_words(case.now)}" if case.now else ""
                parts += [*(_block(f"With this in `{name}`:", text) if name in case.present
                            else f"With no file `{name}`:" for name, text in case.files),
                          _block(f"A run{when}{' may look like this' * bool(answer.odds)}:",
                                 screen),
                          *(_block(f"Then `{name}` holds:", text.removeprefix(BINARY))
                            for name, text in effect.files.items() if text and text != BINARY)]
        return "\n\n".join(["## Sample runs", *parts]) if parts else ""

    def _keeps(self, one: Specification) -> bool:
        if not (run := self._run([one])).failures:
            return True
        with_all = self._run([one], {}, self._assignment.supplied)
        if not with_all.failures and one.task.kind != "script":
            way_out = "take `public=` out of its check."
            raise AssignmentError(self._objection(run, with_all, way_out))
        print(f"Warning: {self._objection(run, with_all, 'check.py goes without it.')}")
        return False

    def _objection(self, at_home: Run, with_all: Run, way_out: str) -> str:
        text = "\n    ".join([
            "Right code would fail check.py. Among the handout's files, the solution fails this "
            "example:", *"\n".join(facts(at_home.failures[0])).splitlines()])
        lacking = [name for name, data in self._assignment.supplied.items()
                   if self._starter.get(name) != data]
        if not lacking or with_all.failures == at_home.failures:
            return f"{text}\nSo {way_out}"
        named = [name for name in lacking if name in text] or lacking
        return (f"{text}\nCopy {listing(named)} into starter/, if students may see that. "
                f"If not, {way_out}")

    def _documents(self) -> Iterator[tuple[str, bytes]]:
        if ">>>" in self._assignment.readme:
            yield "README.md", self._assignment.readme.encode()
        for name, source in sources_of(self._assignment.starter_code).items():
            texts = [ast.get_docstring(node) or "" for node in source.nodes
                     if isinstance(node, ast.Module | Definition)]
            if name in self._assignment.solution and any(">>>" in text for text in texts):
                parts = [f">>> from {module_name(name)} import *", *texts]
                yield f"{name}.txt", "\n\n".join(parts).encode()

    def _run(
        self, public: list[Specification], documents: dict[str, bytes] | None = None,
        more: dict[str, bytes] | None = None,
    ) -> Run:
        own = list(sources_of(self._assignment.solution))
        job = Job(list(documents or {}), own, SOLUTION_SECONDS, scripts=self._scripts,
                  specifications=[json.dumps(one.to_data()) for one in public])
        beside = {**self._starter, **(more or {}), **(documents or {})}
        return run_examples({**beside, **self._assignment.solution}, job)


def _block(heading: str, text: str) -> str:
    return f"{heading}\n\n````text\n{text.rstrip()}\n````"
