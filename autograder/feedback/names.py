"""Finds the name that someone probably meant."""

import difflib
from collections.abc import Iterable


def nearest(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """Return the one of `known` that is most like `word`, letter case aside, if any is near."""
    by_lower = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower(), by_lower, n=1, cutoff=likeness)
    return by_lower[near[0]] if near else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest of `known`, or else all of them."""
    choices = list(known)
    near = nearest(word, choices, 0.6)
    return f"Did you mean {near!r}?" if near else f"The choices are: {', '.join(choices)}."
