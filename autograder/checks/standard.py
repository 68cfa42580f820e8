"""The ready-made checks under their former home."""

from .coverage import check_coverage
from .files import check_files
from .own_tests import check_bugs_caught, check_own_coverage
from .style import check_style

__all__ = [
    "check_bugs_caught", "check_coverage", "check_files", "check_own_coverage", "check_style",
]
