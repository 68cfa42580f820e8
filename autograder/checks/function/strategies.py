"""Draws inputs from a Hypothesis strategy: the same ones every time."""

import tempfile
from typing import Any
from unittest import mock

import hypothesis
from hypothesis import configuration
from hypothesis.internal.conjecture import providers

from ...model.errors import GraderFault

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

    # Hypothesis would mix in constants from all modules that are loaded, the student's among
    # them, and leave its caches in the current folder.
    none = getattr(providers, "_local_constants", None)
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(
        providers, "_get_local_constants", lambda: none, create=True
    ):
        configuration.set_hypothesis_home_dir(folder)
        try:
            keep()
        except hypothesis.errors.HypothesisException as error:
            raise GraderFault(f"No inputs could be drawn from the strategy: {error}") from None
        finally:
            configuration.set_hypothesis_home_dir(None)
    return drawn
