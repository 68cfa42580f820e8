"""Spares each grading of a class the part of pytest's start that always finds the same."""

import functools
from types import ModuleType
from typing import Any

import pytest
from _pytest.fixtures import FixtureFunctionDefinition, FixtureManager


def skip_plugins_without_fixtures(patch: pytest.MonkeyPatch) -> None:
    """Keep pytest from searching every name of its own modules for fixtures, slowly."""
    search = FixtureManager.parsefactories

    def search_if_needed(manager: Any, *args: Any, **keywords: Any) -> None:
        holder = args[0] if args else keywords.get("holder")
        own = type(holder) is ModuleType and holder.__name__.startswith("_pytest.")
        if not own or _has_fixtures(holder):
            search(manager, *args, **keywords)

    patch.setattr(FixtureManager, "parsefactories", search_if_needed)


@functools.cache
def _has_fixtures(module: ModuleType) -> bool:
    return any(type(value) is FixtureFunctionDefinition for value in vars(module).values())
