"""Judges constructs."""

from pathlib import Path

from ....source.constructs.judge import Rules, judge_constructs
from ...protocol.construct_actions import CONSTRUCTS
from ..server import Raw, Server, performs


@performs(CONSTRUCTS)
def constructs(
    server: Server, files: tuple[str, ...], rules: Rules, supplied: tuple[str, ...]
) -> Raw:
    """Judge the files in the scratch folder."""
    return Raw(judge_constructs({name: Path(name).read_bytes() for name in files}, rules, supplied))
