"""Loads large libraries ahead of student code."""

import contextlib
import importlib
import os
import sys
from collections.abc import Iterable

ALLOWANCE_MB = 400  # for a process that must load them under its limit
_MAIN_PARTS = {"matplotlib": "matplotlib.pyplot", "scipy": "scipy.linalg"}


def configure() -> None:
    """Tell the libraries that there is no screen, and one processor."""
    # Each of their threads would reserve much memory.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MPLBACKEND="Agg",
                      MATPLOTLIBRC=os.devnull)


def load(names: Iterable[str]) -> None:
    """Import those that are installed. Student code meets any error again for itself."""
    had_numpy = "numpy" in sys.modules
    for name in names:
        with contextlib.suppress(Exception):
            importlib.import_module(_MAIN_PARTS.get(name, name))
    if not had_numpy and (numpy := sys.modules.get("numpy")):
        numpy.ones((200, 200)) @ numpy.ones((200, 200))  # the first product reserves 32 MB
        numpy.random.seed(0)  # the same submission must get the same results
