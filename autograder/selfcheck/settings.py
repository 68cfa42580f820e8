"""What the build tells check.py about the assignment."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """The contents of checker/settings.json."""

    title: str
    required: list[str]
    optional: list[str]
    tests: str | None
    style: list[str]
    functions: list[str]
    remote: list[str]

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        return cls(**json.loads((folder / "checker" / "settings.json").read_bytes()))
