"""Performs cases, and reports all that they did."""

import contextlib
import json
from typing import Any

from ....cases.case import Case
from ....cases.observation import Observation
from ....cases.perform import Performer
from ....feedback.problems import Cause
from ...protocol.case_actions import OBSERVE
from ...protocol.progress import INDEX
from ..server import Raw, Server, performs

_PAGE_BYTES = 400_000


@performs(OBSERVE)
def observe(server: Server, data: Any, most_lines: int, fresh: bool, budget: int) -> Raw:
    """Observe the cases until a message is full."""
    cases = [Case.from_data(one) for one in data]
    seen: list[dict[str, Any]] = []
    size = 0

    def give_up(observation: Observation, cause: Cause) -> None:
        if cause != "stuck":
            server.halt(cause)
        server.answer(Raw([*seen, observation.to_data()]))  # student code could catch an error
        server.halt("exit")

    with contextlib.ExitStack() as stack:
        stack.callback(server.progress.__setitem__, INDEX, -1)
        stack.callback(setattr, server.loader, "forgiving", server.loader.forgiving)
        performer = stack.enter_context(Performer(
            server.loader.room, most_lines=most_lines, fresh=fresh, budget=budget, give_up=give_up,
            descriptors=any(case.program for case in cases), on_error=server.describe))
        for server.progress[INDEX], case in enumerate(cases):
            server.loader.forgiving = not case.program
            seen.append((observation := performer.observe(case)).to_data())
            if (size := size + len(json.dumps(seen[-1]))) > _PAGE_BYTES or observation.is_costly:
                break
    return Raw(seen)
