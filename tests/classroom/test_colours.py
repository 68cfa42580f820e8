"""The colours of a file come back from disk as they went in."""

import tempfile

from autograder.classroom.report.code_view import runs
from autograder.classroom.report.colours import Colours


def test_each_file_keeps_its_own_colours():
    texts = ["if x:\n    pass\n", "# a comment\n", "print('a')\n"]
    with tempfile.TemporaryFile() as scratch:
        colours = Colours(scratch)
        found = [colours.of("m.py", text) for text in texts + texts[::-1]]
    assert found == [runs("m.py", text) for text in texts + texts[::-1]] and all(found)
