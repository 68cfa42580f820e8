"""Performs cases, and reports all that they did."""

import contextlib
import json
from typing import Any

from ....cases.case import Case
from ....cases.observation import Observation
from ....cases.perform import Performer
from ....feedback.problems import Cause
from ...protocol.case_actions import COUNT_WORK, OBSERVE
from ...protocol.progress import INDEX
from ..server import Raw, Server, performs
from ..work import Work

_PAGE_BYTES = 400_000
_work: list[Work] = []  # one, from when work is first counted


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
            server.loader.folder, most_lines=most_lines, fresh=fresh, budget=budget,
            give_up=give_up,
            descriptors=any(case.program for case in cases), on_error=server.describe))
        for server.progress[INDEX], case in enumerate(cases):
            server.loader.forgiving = not case.program
            seen.append((observation := performer.observe(case)).to_data())
            if (size := size + len(json.dumps(seen[-1]))) > _PAGE_BYTES or observation.is_costly:
                break
    return Raw(seen)


@performs(COUNT_WORK)
def count_work(server: Server, data: Any, most: int) -> Raw:
    """Observe one case, and count its work. Past `most`, answer at once and end."""
    def enough() -> None:
        server.answer(Raw([Observation().to_data(), most + 1]))
        server.halt("exit")

    case = Case.from_data(data)
    with Performer(server.loader.folder, on_error=server.describe) as performer:
        if not _work:
            performer.observe(case.cut(0))
            _work.append(Work())
            _work[0].watch(server.loader.folder)
        [work] = _work
        work.count, work.most, work.enough = 0, most, enough
        return Raw([performer.observe(case).to_data(), work.count])
