"""Moved to intake."""

from ..intake.download import find_submissions

__all__ = ["find_submissions"]
