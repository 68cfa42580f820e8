"""The ready-made check that the required files are there and load."""

import re

from ..engine.student import Student
from ..engine.workbench import Workbench
from ..feedback import topics
from ..feedback.finding import Finding
from ..feedback.problems import Stopped
from ..feedback.text import listing
from ..model.errors import Failure
from ..sandbox.protocol import actions
from ..sandbox.protocol.folders import module_name
from ..source.program import main_program
from .student_tests.subjects import reference_trees

_WAITS_FOR_INPUT = (topics.CALLS_INPUT, topics.KEEPS_ASKING)
_NEVER_RUNS = tuple(map(topics.raises, ("NameError", "ImportError", "ModuleNotFoundError")))
_KEYBOARD_OR_WINDOW = re.compile(
    rb"\bstdin\b|\bopen\(0\b|(?m:^\s*)(from|import) .*\b(fileinput|turtle|tkinter|pygame)\b")


def check_files(student: Student) -> None:
    """Pass if the required files were found and load. Say which files were used."""
    bench = Workbench(student)
    upload = bench.upload
    if upload.used:
        student.note(f"Graded: {listing(list(upload.used.values()))}.")
    if upload.used and upload.ignored:
        student.note(f"Ignored: {listing(upload.ignored, 5)}.")
    files = bench.settings.files
    for name in files.required or filter(None, [files.tests]):
        student.source(name)
        is_code = name.endswith(".py") and name != files.tests
        if is_code and (error := bench.load_error(name)) and not _is_program(bench, name, error):
            student.note("What the file defined above that line is still graded.")
            raise Failure(error)


def _is_program(bench: Workbench, file: str, error: Finding) -> bool:
    """Say whether the file is meant to be run, so that an import may well not get to its end."""

    def solution_stops() -> bool:
        with bench.solution_worker() as bridge:
            try:
                return file in bridge.request(actions.LOAD, module_name(file))
            except Stopped:
                return True

    if not main_program(reference_trees(bench)[file]):
        return False
    interacts = error.is_about(*_WAITS_FOR_INPUT) or (
        not error.is_about(*_NEVER_RUNS) and _KEYBOARD_OR_WINDOW.search(bench.files[file]))
    if interacts and not bench.settings.functions:
        return True
    return bench.prepared(("solution stops", file), solution_stops)
