"""The type of an entry in the tables of actions."""

from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Action(Generic[Arguments, Result]):
    """Something that the grader can ask of a worker. mypy holds both sides to its arguments.

    A reply that does not have the shape `reply` stops the worker. None lets any value pass.
    """

    name: str
    reply: Any = None
