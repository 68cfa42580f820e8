"""Learns what hand-written checks run, by grading a copy of the solution that keeps a record."""

import ast
import json
from dataclasses import dataclass, field

from ...grader import Grader
from ...search.versions import probes
from ...source.file import Source
from ...source.imports import first_free_place
from ...source.scopes import Function
from .bug_trials import as_upload

_RECORD = ".autograder-trace"
_PRELUDE = '''
class _Probe:
    def __init__(self):
        import os
        self.os, self.path, self.seen, self.calls = os, os.path.abspath({record!r}), set(), {{}}

    def note(self, *parts):
        import json
        file = self.os.open(self.path, self.os.O_WRONLY | self.os.O_APPEND | self.os.O_CREAT)
        self.os.write(file, json.dumps([{name!r}, *parts]).encode() + b"\\n")
        self.os.close(file)

    def __call__(self, site):
        if site not in self.seen:
            self.seen.add(site)
            self.note(site[1])

    def bounded(self, value):
        pass

    def called(self, name, *arguments):
        self.calls[name] = count = self.calls.get(name, 0) + 1
        if count <= 20 or count & (count - 1) == 0:
            self.note(name, ascii(arguments)[:2000])


{probe} = _Probe()
'''


@dataclass
class Trace:
    """`of_text` are the checks that fail the copy, since they judge how code is written."""

    lines: set[tuple[str, int]] = field(default_factory=set)
    calls: dict[tuple[str, str], list[tuple[object, ...]]] = field(default_factory=dict)
    of_text: set[str] = field(default_factory=set)
    is_whole: bool = True  # no check waited in vain for one of those


def trace(grader: Grader, sources: dict[str, Source]) -> Trace:
    """Return the lines that the checks run, and some plain arguments of each function."""
    assignment, found = grader.assignment, Trace()
    files = {**assignment.solution, **{name: _traced(one) for name, one in sources.items()}}
    with grader.sandbox.collecting(_RECORD) as records:
        outcomes = grader.isolated.grade(as_upload(assignment, files)).outcomes
    found.of_text = {one.check.id for one in outcomes if one.status != "passed"}
    found.is_whole = all(one.status != "not_run" for one in outcomes)
    for line in dict.fromkeys(b"".join(records).splitlines()):
        try:
            match json.loads(line):
                case [file, number]:
                    found.lines.add((file, number))
                case [file, name, arguments]:
                    found.calls.setdefault((file, name), []).append(ast.literal_eval(arguments))
        except (ValueError, SyntaxError):  # an object was passed
            continue
    return found


def _traced(source: Source) -> bytes:
    tree = source.fresh_tree()
    for node in tree.body:
        probes.count_statements(0, node)
        if isinstance(node, Function):
            given = [ast.Name(one.arg, ast.Load()) for one in node.args.args]
            node.body.insert(ast.get_docstring(node) is not None,
                             ast.Expr(probes.call("called", node, node.name, *given)))
    start = first_free_place(tree)
    tree.body[start:start] = ast.parse(
        _PRELUDE.format(record=_RECORD, name=source.name, probe=probes.NAME)).body
    return ast.unparse(tree).encode()
