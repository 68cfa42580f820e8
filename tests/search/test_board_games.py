"""Each way to win a game is tried, and no board that a game cannot come to."""

from support import autograder, grade, replaced, write

GAME = '''\
class TicTacToe:
    def __init__(self):
        self._board = [[""] * 3 for _ in range(3)]

    def play(self, row: int, col: int, mark: str) -> None:
        if not self._board[row][col]:
            self._board[row][col] = mark

    def winner(self):
        """Return who has won, "draw", or None."""
        rows = self._board
        lines = [*rows, *zip(*rows), [rows[at][at] for at in range(3)],
                 [rows[at][2 - at] for at in range(3)]]
        for line in lines:
            if line[0] and line.count(line[0]) == 3:
                return line[0]
        return "draw" if all(map(all, rows)) else None
'''
VECTOR = '''\
class Vector:
    def __init__(self, values: list[int]):
        self.values = values

    def dot(self, other: "Vector") -> int:
        return sum(a * b for a, b in zip(self.values, other.values))
'''


def scores(tmp_path, solution, edits):
    write(tmp_path, {"m.py": solution})
    autograder("new", tmp_path / "lab", "--from", tmp_path / "m.py")
    return [grade(write(tmp_path / str(at), {"m.py": replaced(solution, *edit)}),
                  tmp_path / "lab").score for at, edit in enumerate(edits)]


def test_a_game_that_misses_any_one_line_or_the_draw_loses_points(tmp_path):
    right = [("in lines:", "in lines[::-1]:"),
             ("        if not self", "        assert mark in ('X', 'O') and min(row, col) >= 0\n"
                                     "        if not self")]
    wrong = [("in lines:", f"in lines[:{at}] + lines[{at + 1}:]:") for at in range(8)]
    wrong += [('return "draw" if', "return None if"),
              ("in lines:", "in lines * (not all(map(all, rows))):")]
    found = scores(tmp_path, GAME, right + wrong)
    assert [score == 10 for score in found] == [True] * len(right) + [False] * len(wrong)


def test_vectors_that_are_zipped_are_equally_long(tmp_path):
    found = scores(tmp_path, VECTOR, [("other.values)", "other.values, strict=True)"),
                                      ("other.values)", "other.values[:2])")])
    assert found[0] == 10 > found[1]
