"""What diagnosis asks of a worker: to run the student's code edited, or followed line by line."""

from dataclasses import dataclass, field

from .action import Action


@dataclass
class Step:
    """A line that ran, and what it did. A call begins with a step that sets its parameters."""

    file: str
    line: int
    depth: int  # how many of the student's calls it is inside
    begins: bool = False
    variables: dict[str, str] = field(default_factory=dict)
    printed: str = ""
    result: str = ""  # as in "returns 3"
    raises: bool = False
    look: str = ""  # the property that the grader was reading, to see the object after a step


@dataclass
class Watched:
    """What ran since the last PREPARE."""

    count: int = 0  # of lines
    lines: list[tuple[str, int]] = field(default_factory=list)  # each once, with its file
    steps: list[Step] = field(default_factory=list)  # the first ones, if they were asked for
    all_steps: bool = True
    unfinished: bool = False  # it was stopped, for running more lines than it may


# Forget the loaded modules. Use this text for this file, if one is named. Watch what runs from now
# on: the most lines that may (0 watches nothing), and whether to keep the steps.
PREPARE: Action[[str, bytes, int, bool], int] = Action("prepare", int)
WATCHED: Action[[], Watched] = Action("watched", Watched)
