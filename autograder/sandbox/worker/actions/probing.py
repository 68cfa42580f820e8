"""Puts edited code and a tracer in place, for whatever the grader asks next."""

import os
import random
import sys

from ....source import running
from ...protocol.probe_actions import PREPARE, WATCHED
from ..server import Raw, Server, performs
from ..step_tracer import Recorder, Tracer

_tracers = [Tracer("", 0)]


@performs(PREPARE)
def prepare(server: Server, file: str, text: bytes, lines: int, with_steps: bool) -> int:
    """Start afresh. Return how many lines ran since the last time."""
    loader, last = server.loader, _tracers.pop()
    last.stop()
    _tracers.append((Recorder if with_steps else Tracer)(loader.folder, lines))
    for name in loader.modules:
        sys.modules.pop(name, None)
    loader.errors.clear()
    running.edited.clear()
    if file:
        running.edited[os.path.join(loader.folder, file)] = text
    random.seed(0)
    if lines:
        _tracers[0].start()
    return last.count


@performs(WATCHED)
def watched(server: Server) -> Raw:
    """Stop watching, and say what ran."""
    _tracers[0].stop()
    return Raw(_tracers[0].watched())
