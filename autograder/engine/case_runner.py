"""Has a worker perform cases, many in one round trip."""

from collections.abc import Sequence

from ..cases.case import Case
from ..cases.observation import BUDGET, Effect, Observation, Stop
from ..feedback.problems import Stopped
from ..sandbox.protocol.case_actions import OBSERVE
from .proxies.bridge import Bridge, Raw

_AT_A_TIME = 1000


def observe(
    bridge: Bridge, cases: Sequence[Case], *, most_lines: int = 0, fresh: bool = False,
    budget: int = BUDGET, case_seconds: float = 0,
) -> list[Observation]:
    """Return what the cases did, one after another, up to the first whose stop `is_costly`.

    After a stop, the bridge's next request starts a new worker. `case_seconds` limits each case.
    """
    seen: list[Observation] = []
    last: list[Observation] = []
    while len(seen) < len(cases):
        some = cases[len(seen):len(seen) + _AT_A_TIME]
        if case_seconds:
            bridge.connect().watchdog.call_seconds = case_seconds
        try:
            page = bridge.request(OBSERVE, Raw([case.to_data() for case in some]), most_lines,
                                  fresh, budget)
            if not 0 < len(page) <= len(some) or any(
                len(one.effects) > len(case.steps) for case, one in zip(some, page)
            ):
                raise Stopped("garbled")
        except Stopped as stop:
            bridge.disconnect()
            at = stop.index if 0 <= stop.index < len(some) else 0
            last = [Observation((Effect(),), Stop(stop.cause, stop.frames, stop.seconds))]
            if stop.cause == "slow":  # no one case is to blame, and a second try would be as slow
                return seen + last
            cases = cases[:len(seen) + at]  # their observations went with the worker
            continue
        except Exception:  # the code broke the worker's own means
            page = [Observation((Effect(),), Stop("garbled"))]
        stops = [at for at, one in enumerate(page) if one.is_costly]
        if stops:
            bridge.disconnect()
            return seen + page[:stops[0] + 1]
        seen += page
    return seen + last


def observe_all(
    bridge: Bridge, cases: Sequence[Case], *, most_lines: int = 0, fresh: bool = False,
    budget: int = BUDGET, case_seconds: float = 0, most_stops: int = 30,
) -> list[Observation]:
    """Go on after each stop, until there have been `most_stops`."""
    seen: list[Observation] = []
    for _ in range(most_stops):
        seen += observe(bridge, cases[len(seen):], most_lines=most_lines, fresh=fresh,
                        budget=budget, case_seconds=case_seconds)
    return seen
