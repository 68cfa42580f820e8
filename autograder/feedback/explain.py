"""Has moved."""

from ..source.errors.explain import Explainer as Explainer  # noqa: F401
