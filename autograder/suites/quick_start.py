"""Spares each grading of a class the part of pytest's start that always finds the same."""

import functools
from types import ModuleType
from typing import Any

import pytest
from _pytest.fixtures import FixtureFunctionDefinition, FixtureManager


def skip_plugins_without_fixtures(patch: pytest.MonkeyPatch) -> None:
    """Keep pytest from searching every name of its own plugins for fixtures, slowly."""
    search = FixtureManager.parsefactories

    def search_if_needed(manager: Any, *args: Any, **keywords: Any) -> None:
        holder = args[0] if args else keywords.get("holder")
        owner = holder if type(holder) in (ModuleType, type) else type(holder)
        stands_for_checks = isinstance(holder, pytest.Collector) and owner is not pytest.Session
        if stands_for_checks or _may_have_fixtures(owner):
            search(manager, *args, **keywords)

    patch.setattr(FixtureManager, "parsefactories", search_if_needed)


def _may_have_fixtures(owner: Any) -> bool:
    home = owner.__name__ if type(owner) is ModuleType else owner.__module__
    return not home.startswith("_pytest.") or _has_fixtures(owner)


@functools.cache
def _has_fixtures(owner: object) -> bool:
    return any(type(value) is FixtureFunctionDefinition for value in vars(owner).values())
