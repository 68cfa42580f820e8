"""What the grader asks of the solution to make inputs."""

from dataclasses import dataclass
from typing import Any

from .action import Action


@dataclass
class Parameter:
    """`shape` is the annotation as nested lists, such as ["list", ["int"]], or None."""

    name: str
    shape: Any
    annotation: str
    required: bool
    positional: bool


PARAMETERS: Action[[str, str], list[Parameter]] = Action("parameters", list[Parameter])
