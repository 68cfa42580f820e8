"""Spares each grading of a class the part of pytest's start that always finds the same."""

import functools
from types import ModuleType
from typing import Any

import pytest
from _pytest.fixtures import FixtureFunctionDefinition, FixtureManager


def search_only_fixtures(patch: pytest.MonkeyPatch) -> None:
    """Keep pytest from searching every name of its own plugins for fixtures, slowly."""
    search = FixtureManager.parsefactories

    def search_what_is_needed(manager: Any, *args: Any, **keywords: Any) -> None:
        holder = keywords.get("holder")
        if type(holder) is ModuleType and holder.__name__.startswith("_pytest."):
            keywords["holder"] = _fixtures_of(holder)
        elif type(holder).__module__.startswith("_pytest.") and not _fixtures(type(holder)):
            return
        search(manager, *args, **keywords)

    patch.setattr(FixtureManager, "parsefactories", search_what_is_needed)


def _fixtures(owner: object) -> dict[str, object]:
    return {name: value for name, value in vars(owner).items()
            if type(value) is FixtureFunctionDefinition}


@functools.cache
def _fixtures_of(module: ModuleType) -> ModuleType:
    class Slim(ModuleType):
        def __dir__(self) -> list[str]:
            return sorted(fixtures)

    fixtures, slim = _fixtures(module), Slim(module.__name__)
    vars(slim).update(fixtures)
    return slim
