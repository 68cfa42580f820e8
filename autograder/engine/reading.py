"""A worker that only reads a student's files, as for style. It runs none, so it is believed."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..sandbox.host.sandbox import Sandbox
from ..sandbox.protocol.requests import Kind
from .proxies.bridge import Bridge

Result = TypeVar("Result")
_SECONDS = 10


def read(
    sandbox: Sandbox, files: dict[str, bytes], job: Callable[[Bridge], Result],
    kind: Kind = "plain",
) -> Result:
    """Return what `job` makes of a new worker beside `files`."""
    scratch = sandbox.scratch_folder(files)
    bridge = Bridge(partial(sandbox.worker, scratch, _SECONDS, kind=kind))
    try:
        return job(bridge)
    finally:
        bridge.disconnect()
        scratch.remove()
