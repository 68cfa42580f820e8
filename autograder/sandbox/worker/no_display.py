"""To be deleted: programs.py calls cases.pictures.watch."""

from ...cases.pictures import watch as install  # noqa: F401
