"""What one run of a notebook leaves behind, so that many checks of its answers need no other."""

import re
from dataclasses import dataclass, field

from ..cases.case import Case
from ..cases.observation import Observation
from ..feedback.problems import Stopped
from ..model.assignment import Assignment
from ..sandbox.protocol.picture_actions import PICTURES
from ..source.file import Source, module_name, source_of
from ..source.scopes import Definition, bound_names
from .case_runner import observe
from .proxies.bridge import Bridge


@dataclass(frozen=True)
class LeftBehind:
    """`variables` are by the case that reads each. One that could not be read is not there."""

    variables: dict[Case, Observation] = field(default_factory=dict)
    pictures: dict[str, str] | None = None


def read_left_behind(bridge: Bridge, file: str, assignment: Assignment) -> LeftBehind:
    """Read a module that the worker has just loaded. Only variables that a check names are read."""
    module = module_name(file)
    body = source_of(file, assignment.solution.get(file, b"")).tree.body
    checks = "".join(Source.read(path).text for path in assignment.check_files)
    names = bound_names(one for one in body if not isinstance(one, Definition)).intersection(
        re.findall(rf"""["']{re.escape(module)}\.(\w+)["']""", checks))
    cases = [Case((f"{module}.{name}",), (f"import {module}",)) for name in sorted(names)]
    try:
        pictures = bridge.request(PICTURES)
    except Stopped:
        return LeftBehind()
    return LeftBehind({case: seen for case, seen in zip(cases, observe(bridge, cases))
                       if not seen.stop}, pictures)
