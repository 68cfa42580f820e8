"""Moved to intake."""

from ..intake.download import open_tree

__all__ = ["open_tree"]
