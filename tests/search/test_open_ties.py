"""However a solution happens to settle a tie, students may settle it otherwise."""

import pytest
from support import task, tell_apart

VOTES = '''from collections import Counter

import numpy


def winner(votes: dict[str, int]):
    """Return who has the most votes."""
    top = max(votes.values())
    {body}
'''
WAYS = [
    "return max((count, name) for name, count in votes.items())[1]",
    "pairs = [(votes[name], name) for name in votes]\n    pairs.sort()\n    return pairs[-1][1]",
    "return Counter(votes).most_common(1)[0][0]",
    "return [name for name in votes if votes[name] == top][0]",
    "best = [name for name in votes if votes[name] == top]\n    return best[0]",
    "return next(name for name in votes if votes[name] == top)",
    "return list(votes)[list(votes.values()).index(top)]",
    "return list(votes)[numpy.argmax(list(votes.values()))]",
    "for name in votes:\n        if votes[name] == top:\n            best = name\n    return best",
]
SORT = '''def rank(players: list[tuple[str, int]]):
    """Return the (name, score) pairs from the highest score down."""
    rows = players[:]
    for done in range(len(rows)):
        for at in range(len(rows) - 1 - done):
            if rows[at][1] < rows[at + 1][1]:
                rows[at], rows[at + 1] = rows[at + 1], rows[at]
    return rows
'''
TASKS = {
    **{way: (VOTES.format(body=way),
             ("top = max", "votes = dict(sorted(votes.items())[::-1])\n    top = max"),
             (way, "return max(votes)")) for way in WAYS[2:]},
    **{way: (VOTES.format(body=way), (way, "return max(votes, key=votes.get)"),
             (way, "return max(votes)")) for way in WAYS[:2]},
    "mode": ("from statistics import mode\n\n\ndef usual(xs: list[int]):\n    return mode(xs)\n",
             ("mode(xs)", "max(sorted(xs), key=xs.count)"), ("mode(xs)", "xs[0]")),
    "the oldest may be several": task(
        "pick(pets: list[tuple[str, int]])", "Return the oldest pet.",
        "max(pets, key=lambda pet: pet[1])", "max(pets[::-1], key=lambda pet: pet[1])", "pets[0]"),
    "a sort that is written out": (SORT, ("players[:]", "players[::-1]"), (" - 1 - ", " - 2 - ")),
    "a top three still gets more than three": task(
        "top(votes: list[str])", "Return the three most popular names.",
        "[name for name, _ in __import__('collections').Counter(votes).most_common(3)]",
        "sorted(sorted(set(votes)), key=votes.count, reverse=True)[:3]",
        "sorted(sorted(set(votes)), key=votes.count, reverse=True)[:4]"),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
