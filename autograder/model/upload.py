"""The files that were found in what a student handed in."""

from dataclasses import dataclass, field

from ..feedback.finding import Finding


@dataclass
class Upload:
    """The files to grade, by their proper names, and what to tell the student about them."""

    files: dict[str, bytes]
    problems: dict[str, Finding] = field(default_factory=dict)
    not_found: set[str] = field(default_factory=set)
    used: dict[str, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Only for [suite] mode = "together": the rest of the upload, by its path beside `files`.
    others: dict[str, bytes] = field(default_factory=dict)
    metadata: bytes = b""  # for the same: submission_metadata.json, if there is one
    granted: set[str] = field(default_factory=set)  # checks that staff passed: none waits for them
