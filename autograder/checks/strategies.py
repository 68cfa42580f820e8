"""Draws inputs from a Hypothesis strategy: the same ones every time."""

import contextlib
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import hypothesis
from hypothesis import configuration

from ..model.errors import GraderFault

_DRAWS = 500


def draw(strategy: Any) -> list[object]:
    """Return the strategy's values, some perhaps more than once."""
    drawn: list[object] = []

    @hypothesis.seed(0)
    @hypothesis.settings(
        max_examples=_DRAWS, database=None, deadline=None, derandomize=False,
        phases=[hypothesis.Phase.generate], suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def keep(value: object) -> None:
        drawn.append(value)

    # Hypothesis would leave its caches in the current folder.
    with tempfile.TemporaryDirectory() as folder, _without_sources():
        configuration.set_hypothesis_home_dir(folder)
        try:
            keep()
        except hypothesis.errors.HypothesisException as error:
            raise GraderFault(f"No inputs could be drawn from the strategy: {error}") from None
        finally:
            configuration.set_hypothesis_home_dir(None)
    return drawn


@contextlib.contextmanager
def _without_sources() -> Iterator[None]:
    """Hide the modules' files: Hypothesis would mix in their constants, even the student's."""
    spaces = [vars(module) for name, module in [*sys.modules.items()]
              if hasattr(module, "__dict__") and "__file__" in vars(module)
              and name.partition(".")[0] not in ("hypothesis", *sys.stdlib_module_names)]
    files = [(space, space.pop("__file__")) for space in spaces if "__file__" in space]
    try:
        yield
    finally:
        for space, file in files:
            space["__file__"] = file
