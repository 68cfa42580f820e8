"""The scripted games: what the dice show, and what the player does with them."""

from typing import NamedTuple

POSITIONS = range(5)


class Roll(NamedTuple):
    """The positions that are rolled, and what all five dice show afterwards."""

    positions: list[int]
    values: list[int]


class Round(NamedTuple):
    """One to three rolls, and the category that the player then picks."""

    rolls: list[Roll]
    category: int


def _round(script: str, category: int) -> Round:
    """Read rolls such as "31352 .3.34", where a dot is a die that the player keeps."""
    rolls: list[Roll] = []
    for word in script.split():
        values = [rolls[-1].values[at] if word[at] == "." else int(word[at]) for at in POSITIONS]
        rolls.append(Roll([at for at in POSITIONS if word[at] != "."], values))
    return Round(rolls, category)


QUICK_GAME = [
    _round("52635", 12), _round("41424", 3), _round("13161", 0), _round("62326", 11),
    _round("25252", 8), _round("35143", 2), _round("64253", 10), _round("22612", 1),
    _round("55155", 7), _round("36465", 9), _round("61646", 5), _round("43444", 6),
    _round("15523", 4),
]
# It scores after one, two and three rolls, takes a 0, and earns the bonus with exactly 63.
MIXED_GAME = [
    _round("31352 .3.34 ....3", 11), _round("64266", 5), _round("15525 5....", 4),
    _round("12246 43414", 3), _round("26134 ..5.. 3..2.", 10), _round("62456", 0),
    _round("33136", 2), _round("22526 ..2.1", 7), _round("42612", 1), _round("61616", 8),
    _round("53426", 9), _round("45441", 6), _round("12356 6.4.. .5...", 12),
]
