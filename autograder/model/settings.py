"""assignment.toml: what an instructor changes without writing code."""

import re
import sys
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal, TypeVar

import msgspec.inspect
from msgspec import Meta, Struct

from ..feedback.names import suggestion
from ..source.notebook import python_name
from .errors import AssignmentError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]
StyleRule = Literal["flake8", "docstrings", "header", "declarations", "structure"]
Seconds = Annotated[float, Meta(gt=0, le=3600)]
Points = Annotated[float, Meta(ge=0, le=1e6)]
Mode = Literal["isolated", "together"]
Document = TypeVar("Document", bound=Struct)


class Files(Struct):
    """Which files are graded, and which come from the assignment."""

    required: list[str] = []
    optional: list[str] = []
    tests: str | None = None
    provided: list[str] = []
    locked: list[str] = []
    data: list[str] = []

    def __post_init__(self) -> None:
        for name in self.uploaded + self.provided + self.locked + self.data:
            if not name or PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
                raise ValueError(f"{name!r} must be a path inside the folder")

    @property
    def uploaded(self) -> list[str]:
        """All the names that are looked for in an upload."""
        return self.required + self.optional + ([self.tests] if self.tests else [])


class Limits(Struct):
    """Time and memory. Seconds are those that the code computes or sleeps, not the clock's."""

    seconds: Seconds = 5
    call_seconds: Seconds | None = None
    total_seconds: Seconds = 120
    memory_mb: Annotated[int, Meta(ge=32)] = 100


class Policy(Struct):
    """Attempts and lateness. 0 turns each off."""

    max_submissions: Annotated[int, Meta(ge=0)] = 0
    late_percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0
    late_grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0
    max_submissions_per_day: Annotated[int, Meta(ge=0)] = 0


class Rubric(Struct):
    """Checks that count in an unusual way, by id."""

    extra_credit: list[str] = []
    penalties: dict[str, Points] = {}


class Remark(Struct):
    """Words that staff often give on a check, and the points that they take off."""

    text: str
    deduct: Points = 0


class Manual(Struct):
    """A check that only a person can judge."""

    points: Points
    title: str = ""
    remarks: list[Remark] = []


class Constructs(Struct):
    """What one function's code must use, and what it must not."""

    require: list[str] = []
    forbid: list[str] = []


class Suite(Struct):
    """How the checks are found and run."""

    files: list[str] = msgspec.field(
        default_factory=lambda: ["*checks.py", "test*.py", "tests/**/test*.py"]
    )
    mode: Mode = "isolated"
    share_state: bool = False
    trusted_commands: list[str] = []

    @property
    def takes_all_files(self) -> bool:
        """Whether grading gets the whole upload, and not only the files in [files]."""
        return self.mode == "together"

    @property
    def brings_own_setup(self) -> bool:
        """Whether it installs its own packages, finds its own tests, and may have no solution."""
        return self.mode == "together"


class Setup(Struct):
    """What setup.sh installs besides the grader."""

    python: Annotated[str, Meta(pattern=r"^3\.1[0-4]$")] | None = None
    apt: list[str] = []
    pip: list[str] = []


class Settings(Struct):
    """The whole of assignment.toml."""

    title: str
    files: Files
    functions: list[str] = []
    style: list[StyleRule] = []
    limits: Limits = msgspec.field(default_factory=Limits)
    points: dict[str, Points] = {}
    visibility: dict[str, Visibility] = {}
    policy: Policy = msgspec.field(default_factory=Policy)
    rubric: Rubric = msgspec.field(default_factory=Rubric)
    manual: dict[str, Manual] = {}
    constructs: dict[str, Constructs] = {}
    levels: dict[str, str] = {}
    suite: Suite = msgspec.field(default_factory=Suite)
    setup: Setup = msgspec.field(default_factory=Setup)

    def __post_init__(self) -> None:
        if not self.suite.takes_all_files:
            self.files.required = [python_name(name) for name in self.files.required]
            self.files.optional = [python_name(name) for name in self.files.optional]
        if not (self.files.required or self.files.tests or self.suite.takes_all_files):
            raise ValueError("[files] must list what students upload, under `required`")

    def python_notice(self) -> str | None:
        """Say so if this is not the Python that Gradescope will use."""
        here = "{}.{}".format(*sys.version_info)
        if self.setup.python in (None, here):
            return None
        return (
            f"This is Python {here}, but on Gradescope this assignment runs on Python "
            f"{self.setup.python}. Code that needs one of them may score differently on the other."
        )


def read_toml(path: Path, shape: type[Document]) -> Document:
    """Read a TOML file of the given shape, or say what is wrong in it."""
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        raise AssignmentError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (OSError, ValueError) as error:
        raise AssignmentError(f"{path}: {error}") from None
    _refuse_unknown_keys(path, data, msgspec.inspect.type_info(shape), "")
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        message = str(error).replace("`$.", "`")
        if (wrong := re.search("Invalid enum value '(.*)'", message)):
            by_key = {"`visibility": Visibility, "`suite.mode": Mode}
            choices = next((by_key[key] for key in by_key if key in message), StyleRule)
            message += ". " + suggestion(wrong[1], getattr(choices, "__args__"))
        raise AssignmentError(f"{path}: {message}") from None


def _refuse_unknown_keys(path: Path, data: Any, shape: Any, section: str) -> None:
    if isinstance(data, list) and isinstance(shape, msgspec.inspect.ListType):
        for item in data:
            _refuse_unknown_keys(path, item, shape.item_type, section)
    if isinstance(data, dict) and isinstance(shape, msgspec.inspect.DictType):
        for key, value in data.items():
            _refuse_unknown_keys(path, value, shape.value_type, f"{section[:-1]}.{key}]")
    if isinstance(data, dict) and isinstance(shape, msgspec.inspect.StructType):
        fields = {field.name: field.type for field in shape.fields}
        for key, value in data.items():
            if key not in fields:
                raise AssignmentError(
                    f"{path}: unknown key {key!r}{section}. {suggestion(key, fields)}"
                )
            _refuse_unknown_keys(path, value, fields[key], f" in [{key}]")
