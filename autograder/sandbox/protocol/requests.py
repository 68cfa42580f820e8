"""What the grader says to the untrusted side. It travels as marshal data, or JSON at the start."""

from typing import Any, Literal, TypedDict


class _Confining(TypedDict):
    user: list[int] | None  # the user and group to become
    without: list[str]  # layers that are switched off
    secret: list[str]  # folders that stay closed even inside a library's folder
    base: str  # the folder of all scratch folders


class Policy(_Confining, total=False):
    """The command line of a sandbox process."""

    role: Literal["warm", "plain", "tools", "command"]
    grader_pid: int
    expects_tools: bool  # or they are loaded only once a worker needs them
    libraries: list[str]  # installed packages to import before any limit applies
    # For a command, which gets no Setup:
    room: str
    memory_mb: int
    cpu_seconds: int


class Setup(TypedDict):
    """A worker's first message."""

    room: str
    files: list[str]
    stop_lines: dict[str, list[int]]  # by file: top-level lines that stopped earlier workers
    compiled: dict[bytes, bytes]  # marshalled code, by its source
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
