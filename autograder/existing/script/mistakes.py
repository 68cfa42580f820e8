"""Words for a beginner what went wrong in their own code during a run."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace

from ...feedback.finding import Finding
from ...feedback.names import nearest
from ...feedback.problems import Raised
from ...feedback.text import clip, listing
from ...feedback.topics import Topic, raises
from ...source.errors.explain import Explainer
from ...source.file import source_of, sources_of
from ...source.scopes import bound_names
from ...source.syntax import explain_syntax
from .events import Event, Step
from .layout import Job
from .reruns import Ending

_NO_SUCH_NAME = re.compile(
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'"
    r"|module '(?P<owner>[\w.]+)' has no attribute '(?P<attribute>\w+)'"
)
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_OF_THE_MACHINE = ("MemoryError", "OSError", "BlockingIOError", "KeyboardInterrupt")


class Mistakes:
    """The explanations that one grading has to offer."""

    def __init__(self, job: Job, ending: Ending, grades_solution: Callable[[], bool]) -> None:
        self._grades_solution = grades_solution
        self._job, self._ending, self._files = job, ending, job.uploaded
        self._their_code_ran = ending.run.journal.ran_students_code
        self._explainer = Explainer(self._files)

    def in_test(self, step: Step, shown: str | None) -> list[Finding]:
        """Explain a test's failure. An error that the row's text, `shown`, hides stays hidden."""
        for stop in map(self._ending.stop_of, [step, *self._fixtures(step.key)]):
            if stop:
                return [stop]
        for error in [] if step.start.hides_errors else step.errors[::-1]:
            first_line = error.message.partition("\n")[0][:80]
            if shown is None or first_line in shown or error.key in shown:
                if finding := self._explain(error):
                    return [finding]
        return []

    def outside_tests(self, test: str = "") -> list[Finding]:
        """Explain why a test, or any, did not run: its file did not load, or a fixture failed."""
        imports = [step for step in self._ending.run.journal.steps if step.start.kind == "import"]
        own_file = [step for step in imports if _module(step.key) in re.split(r"[./:]", test)]
        for step in [*self._fixtures(test), *own_file, *imports]:
            for finding in [self._ending.stop_of(step), *map(self._explain, step.errors)]:
                if finding:
                    return [finding]
        return self._in_a_library([error for step in own_file for error in step.errors[-1:]])

    def anywhere(self) -> list[Finding]:
        """Explain why the script came to no end."""
        in_tests = {id(error) for step in self._ending.run.journal.steps if step.is_test
                    for error in step.errors}
        errors = [event for event in self._ending.run.journal.events
                  if event.kind == "error" and id(event) not in in_tests]
        found = [self._ending.stopped, *self.outside_tests(), *map(self._explain, errors)]
        return [finding for finding in found if finding][:1] or self._in_a_library(errors[-1:])

    def unusable(self) -> list[Finding]:
        """Return the first file that Python refused, or why the script took none of them."""
        errors = [event for event in self._ending.run.journal.events if _is_syntax(event)]
        return [finding for finding in map(self._syntax, errors[:20]) if finding][:1] or (
            self._wrong_count())

    def _wrong_count(self) -> list[Finding]:
        """Explain a script that takes one Python file of any name, and got none or several."""
        job, theirs = self._job, [name for name in self._files if name.endswith(".py")]
        solution = [name for name in job.assignment.part("solution") if name.endswith(".py")]
        if self._their_code_ran or len(theirs) == 1 or not (
            any(name.endswith(".py") for name in job.old.renamed)
            or len(solution) == 1 and not job.upload.not_found and self._grades_solution()
        ):
            return []
        came = f"{len(theirs)}: {listing(theirs)}" if theirs else "none"
        return [Finding(f"This assignment takes exactly one Python file, and you uploaded {came}.",
                        hint="upload only the file with your answer.",
                        topic=Topic("wrong_number_of_files", "Wrong number of files"))]

    def _in_a_library(self, errors: list[Event]) -> list[Finding]:
        """Explain an error that a library raised over what the upload gave it, such as a setting.

        That is the upload's doing only if the same script gets through with the solution.
        """
        if not errors or not self._their_code_ran or errors[0].key in _OF_THE_MACHINE or any(
            step.is_test for step in self._ending.run.journal.steps
        ) or not self._grades_solution():
            return []
        error, sources = errors[0], [source_of(*file) for file in self._files.items()]
        quoted = re.findall(r"""['"]([\w.]{3,})['"]""", error.message)
        places = [source.place(at) for source in sources if source.name.endswith(".py")
                  for at, line in enumerate(source.lines, 1)
                  if any(re.search(rf"""['".]{re.escape(word)}['".]""", line) for word in quoted)]
        # An error from the suite's own lines may hold what it hides.
        is_shown = places or not error.frames or "/autograder/" not in error.frames[-1][0]
        said = f"{error.key}: {clip(error.message, 300)}" if is_shown else error.key
        return [Finding(f"The tests could not start with your files. {said}",
                        places=tuple(places[:1]), topic=raises(error.key),
                        hint="check the spelling of the names in your settings and imports.")]

    def _fixtures(self, test: str) -> list[Step]:
        return [step for step in self._ending.run.journal.steps
                if step.start.kind == "fixture" and "setUp" in step.key
                and test.startswith(step.key.rpartition(".")[0] + ".")]

    def _syntax(self, error: Event) -> Finding | None:
        # Python has parsed this file in the sandbox without crashing, so it is safe to here.
        frames = self._ending.run.in_upload(error.frames[-1:])
        return explain_syntax(frames[0][0], self._files[frames[0][0]]) if frames else None

    def _explain(self, error: Event) -> Finding | None:
        if _is_syntax(error) and (finding := self._syntax(error)):
            return finding
        if frames := self._ending.run.in_upload(error.frames):
            if error.key == "AssertionError" and frames[-1][1:] != tuple(error.frames[-1][1:]):
                return None  # the test's own verdict, from a mock that the code called
            is_input = error.message.startswith("pytest: reading from stdin")
            kind, message = ("EOFError", "") if is_input else (error.key, error.message)
            finding = self._explainer.explain("", Raised(kind, message, frames))
            if missing := re.match(r"No module named '(\w+)'", error.message):
                return replace(finding, hint=self._where_is(missing[1]))
            return finding
        return self._absent_name(error)

    def _where_is(self, module: str) -> str:
        """Give the hint for a failed import. In this mode, all uploaded files are passed on."""
        file, own = f"{module}.py", [_module(name) for name in self._files if name.endswith(".py")]
        if module in own:
            return f"you uploaded {file}, but the tests do not use it. Move its code to this file."
        if near := nearest(module, own):
            return f"you uploaded {near}.py. If that is the file, name it exactly {file}."
        known = {*sys.stdlib_module_names, *self._job.old.setup.pip} - {module}
        if near := nearest(module, known, 0.75):
            return f"check the spelling. Did you mean {near}?"
        return (f"if {file} is a file of yours, upload it too. If it is a package that the "
                "assignment tells you to use, tell the course staff.")

    def _absent_name(self, error: Event) -> Finding | None:
        if match := _NO_SUCH_NAME.match(error.message):
            name = match["name"] or match["attribute"]
            module = (match["module"] or match["owner"]).rpartition(".")[2]
        elif match := _UNDEFINED.match(error.message):
            name, module = match[1], self._starred_home(match[1])
        else:
            return None
        file = next((file for file in self._files if _module(file) == module), None)
        if not file or not file.endswith(".py"):
            return None
        near = nearest(name, _defined(file, self._files[file]))
        hint = (f"your file has {near}. The name must be exactly {name}." if near and near != name
                else f"define {name} at the left margin of {file}, spelled exactly so.")
        return Finding(f"The tests need {name}, and {file} does not define it.", hint=hint,
                       topic=Topic(f"missing:{name}", f"No {name}"))

    def _starred_home(self, name: str) -> str:
        """Return the module from which `import *` gives the tests the solution's name, or ""."""
        for file, data in self._job.assignment.part("solution").items():
            starred = re.compile(rf"\b{re.escape(_module(file))} +import +\*")
            right, theirs = _defined(file, data), _defined(file, self._files.get(file, b""))
            if (name in right and name not in theirs
                    and any(map(starred.search, self._job.old.code.values()))):
                return _module(file)
        return ""


def _defined(file: str, data: bytes) -> list[str]:
    return sorted(name for source in sources_of({file: data}).values()
                  for name in bound_names(source.tree.body))


def _is_syntax(error: Event) -> bool:
    return bool(error.frames) and error.frames[-1][2] == "<syntax>"


def _module(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".py")
