"""Runs the student's coroutines, on one event loop that lasts as long as the worker."""

import functools
from typing import Any

from ...protocol import actions
from ..server import Server, performs


@functools.cache
def _loop() -> Any:
    import asyncio  # slow to import, and seldom needed

    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    return loop


@performs(actions.SCHEDULE)
def schedule(server: Server, awaitable: Any) -> object:
    """Return a task for a coroutine. It runs whenever any task is waited for."""

    async def outcome() -> tuple[object, BaseException | None]:
        try:
            return await awaitable, None
        except BaseException as error:  # or a SystemExit would be blamed on another task
            return None, error

    return _loop().create_task(outcome())


@performs(actions.WAIT)
def wait(server: Server, task: Any) -> object:
    """Return what a task's coroutine returns, or raise what it raises."""
    value, error = _loop().run_until_complete(task)
    if error is not None:
        raise error
    return value
