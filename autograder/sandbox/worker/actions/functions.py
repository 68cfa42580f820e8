"""Describes a function's parameters."""

import functools
import importlib

from ...protocol.function_actions import PARAMETERS
from .. import signatures
from ..server import Raw, Server, performs


@performs(PARAMETERS)
def parameters(server: Server, module: str, name: str) -> Raw:
    """Describe a function's parameters."""
    function = functools.reduce(getattr, name.split("."), importlib.import_module(module))
    return Raw(signatures.parameters(function))
