"""The ready-made check that the required files are there and load."""

from dataclasses import replace

from ..feedback.text import listing
from ..model.errors import Failure
from ..runner.student import Student
from ..runner.workbench import Workbench


def check_files(student: Student) -> None:
    """Pass if the required files were found and load. Say which files were used."""
    bench = Workbench(student)
    upload = bench.upload
    if upload.used:
        student.note(f"Graded: {listing(list(upload.used.values()))}.")
    if upload.used and upload.ignored:
        student.note(f"Ignored: {listing(upload.ignored, 5)}.")
    for name in bench.settings.files.required:
        student.source(name)
        if name.endswith(".py") and (error := bench.load_error(name)):
            student.note("What the file defined above that line is still graded.")
            raise Failure(replace(error, topic="The file stops loading"))
