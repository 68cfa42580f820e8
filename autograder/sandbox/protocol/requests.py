"""What the grader says to the untrusted side. It travels as marshal data, or JSON at the start."""

from typing import Any, Literal, TypedDict, get_args

# A "reading" worker has flake8 and runs no student code. A "testing" one has pytest and pytest-cov.
# A "parsing" one judges constructs, and runs none either. A "searching" one makes cases.
Kind = Literal["plain", "reading", "parsing", "testing", "searching"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class _Confining(TypedDict):
    user: list[int] | None  # the user and group to become
    without: list[str]  # layers that are switched off
    secret: list[str]  # folders that stay closed even inside a library's folder
    base: str  # the folder of all scratch folders


class Policy(_Confining, total=False):
    """The command line of a sandbox process."""

    role: Literal["warm", "command"] | Kind
    grader_pid: int
    expected: list[Kind]  # other kinds load their tools only once a worker needs them
    flake8_config: str  # the file's bytes, as Latin-1
    libraries: list[str]  # installed packages to import before any limit applies
    # For a command, which gets no Setup:
    folder: str
    memory_mb: int
    cpu_seconds: int


class Loading(TypedDict):
    """How a worker imports the files in its scratch folder."""

    files: list[str]
    stop_lines: dict[str, list[int]]  # by file: top-level lines that stopped earlier workers
    compiled: dict[bytes, bytes]  # code as marshal data, by the text of its file


class Setup(Loading):
    """A worker's first message."""

    folder: str
    display: str | None
    memory_mb: int
    cpu_seconds: int
    marker: str  # begins each reply
    progress: str  # the path of the shared page


class Call(TypedDict):
    """Asks for an action."""

    action: str
    args: list[Any]
    keywords: dict[str, Any]
    patches: Any  # None while the worker has those in force


class Answer(TypedDict):
    """What came of a callback."""

    raised: bool
    value: Any


class Request(TypedDict):
    """Every message after the first. It has a call or an answer."""

    serial: int
    changes: dict[str, Any]  # to containers that both sides hold
    call: Call | None
    answer: Answer | None
