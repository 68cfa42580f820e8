"""Plans the moves of two players on a board, since moves by chance seldom end a game."""

import itertools

from ..tape import Chance

Square = tuple[int, ...]
_WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))
_MOST_SQUARES, _LONGEST_LINE, _TRIES = 400, 6, 30
_MOST_COLUMNS, _ROWS, _TO_CONNECT = 8, 6, 4  # so few places are columns, into which pieces drop


def game(sides: list[range], chance: Chance) -> list[Square]:
    """Return the moves. `sides` has the numbers that each coordinate may be."""
    squares = list(itertools.islice(itertools.product(*sides), _MOST_SQUARES))
    if [*map(len, sides)] == [3, 3] and chance(0.25):  # by chance, few games fill the board
        plans = (chance.shuffled(squares) for _ in range(_TRIES))
        return next((plan for plan in plans if len(_played(plan)) == len(plan)), squares)
    if len(sides) == 2 and squares[3:] and chance(0.4 if len(squares) < 17 else 0.8):
        return _towards_a_line(squares, chance)
    are_columns = len(sides) == 1 and len(squares) <= _MOST_COLUMNS
    if are_columns and chance(0.15):
        return [chance.pick(squares)] * (_ROWS + 2)
    if are_columns and chance(0.7):
        way = chance.pick(_WAYS)  # by chance, few games are won on a diagonal
        games = (_until_connected(squares + [chance.pick(squares)] * chance.pick((0, 4)), chance)
                 for _ in range(_TRIES))
        return next((plan for plan, ways in games if ways == {way}), [chance.pick(squares)])
    plan = [one for _ in range(_ROWS if are_columns else 1) for one in chance.shuffled(squares)]
    return plan[:chance.pick((len(plan), chance.between(1, len(plan))))]


def position(chance: Chance, is_legal: bool) -> tuple[int, ...]:
    """Return whose each square of tic-tac-toe is: 0 began, 1 came second, and 2 is nobody."""
    squares = [*itertools.product(range(3), repeat=2)]
    held = _played(game([range(3)] * 2, chance)) if chance(0.97) else {}
    if not is_legal:
        held = {one: chance.between(0, 2) for one in squares}
        for player in range(chance.between(0, 2)):
            held |= dict.fromkeys(chance.pick(_lines_of_three(squares)), player)
    return tuple(held.get(one, 2) for one in squares)


def _played(plan: list[Square]) -> dict[Square, int]:
    """Return whose each square is, once a player has three in a line or the moves run out."""
    held: dict[Square, int] = {}
    lines = _lines_of_three(plan)
    for turn, square in enumerate(plan):
        if not any({*map(held.get, line)} in ({0}, {1}) for line in lines):
            held[square] = turn % 2
    return held


def _lines_of_three(squares: list[Square]) -> list[list[Square]]:
    lines = (_line(start, way, 3) for start in squares for way in _WAYS)
    return [line for line in lines if {*line} <= {*squares}]


def _line(start: Square, way: Square, length: int) -> list[Square]:
    return [(start[0] + far * way[0], start[1] + far * way[1]) for far in range(length)]


def _towards_a_line(squares: list[Square], chance: Chance) -> list[Square]:
    """Let one player fill a line, in any order, while the other moves elsewhere."""
    way, board = chance.pick(_WAYS), {*squares}
    lines = [[one for one in _line(start, way, _LONGEST_LINE) if one in board] for start in squares]
    longest = max(map(len, lines))
    length = chance.pick((longest, chance.between(min(3, longest), longest)))
    line = chance.pick([one for one in lines if len(one) >= length])[:length]
    others = chance.shuffled([one for one in squares if one not in line] or line) * length
    turns = itertools.chain(*zip(others, chance.shuffled(line)))
    return [*turns][chance(0.6):]


def _until_connected(columns: list[Square], chance: Chance) -> tuple[list[Square], set[Square]]:
    """Drop pieces until a player has a line. Return the moves, and which way it runs."""
    plan: list[Square] = []
    ways: set[Square] = set()
    held: tuple[set[Square], ...] = set(), set()
    while not ways and (free := [one for one in columns if plan.count(one) < _ROWS]):
        plan.append(column := chance.pick(free))
        (own := held[len(plan) % 2]).add((plan.count(column), column[0]))
        ways = {way for start in own for way in _WAYS
                if own.issuperset(_line(start, way, _TO_CONNECT))}
    return plan, ways
