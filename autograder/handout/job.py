"""What a child process is asked to do."""

from dataclasses import dataclass, field

SECONDS = 5.0


@dataclass(frozen=True)
class Job:
    """File names are relative to the student's folder."""

    documents: list[str]  # the files that hold the examples, or the tests
    own: list[str]  # the student's files, whose lines may be quoted
    seconds: float = SECONDS  # for one example or test
    load: list[str] = field(default_factory=list)  # files that must import, examples or not
    measured: list[str] = field(default_factory=list)  # files that the tests should cover
    scripts: list[str] = field(default_factory=list)
    specifications: list[str] = field(default_factory=list)  # public cases of checks, as JSON
    trials: list[str] = field(default_factory=list)  # scripts to start once, with 1 typed
    variables: dict[str, list[str]] = field(default_factory=dict)  # that hold answers, by file
    absent: list[str] = field(default_factory=list)  # whole paths that must seem not to exist
    keep_arguments: list[str] = field(default_factory=list)
