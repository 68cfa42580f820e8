"""Each way to win a game is tried, and no board that a game cannot come to."""

import pytest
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
FOUR = '''\
class Game:
    def __init__(self):
        self._board = [[" "] * 7 for _ in range(6)]
        self._turn = "X"

    def drop(self, column: int) -> None:
        for row in self._board:
            if row[column] == " ":
                row[column] = self._turn
                self._turn = "O" if self._turn == "X" else "X"
                return

    def winner(self):
        """Return the player with four in a line, or None."""
        for r in range(6):
            for c in range(7):
                for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1)):
                    line = [self._board[r + at * dr][c + at * dc] for at in range(4)
                            if r + at * dr < 6 and 0 <= c + at * dc < 7]
                    if line == ["X"] * 4 or line == ["O"] * 4:
                        return line[0]
        return None
'''
TYPED = '''\
board, turn = [" "] * 9, "X"
while " " in board:
    try:
        x, y = (int(one) - 1 for one in input("Square: ").split())
    except ValueError:
        print("Numbers, please")
        continue
    if not (0 <= x <= 2 and 0 <= y <= 2) or board[3 * x + y] != " ":
        print("Not there")
        continue
    board[3 * x + y] = turn
    if any(all(board[int(at)] == turn for at in line)
           for line in ("012", "345", "678", "036", "147", "258", "048", "246")):
        print(turn, "wins")
        break
    turn = "O" if turn == "X" else "X"
'''
VECTOR = '''\
class Vector:
    def __init__(self, values: list[int]):
        self.values = values

    def dot(self, other: "Vector") -> int:
        return sum(a * b for a, b in zip(self.values, other.values))
'''
JUDGE = '''    lines = [s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]]
    VERDICT "X" if "XXX" in lines else "O" if "OOO" in lines else "open" if "." in s else "draw"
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


def test_connect_four_is_won_in_each_direction_and_may_refuse_a_late_move(tmp_path):
    late = ("        for row in", "        if self.winner(): return\n        for row in")
    found = scores(tmp_path, FOUR, [late, ("(0, 1), ", ""), ("(1, 1), ", ""), (", (1, -1)", "")])
    assert found[0] == 10 > max(found[1:])


def test_a_typed_game_is_played_to_each_line_and_is_given_words(tmp_path):
    found = scores(tmp_path, TYPED, [
        ("0 <= x <= 2", "x in range(3)"), ('"678", ', ""), ('"147", ', ""), (', "246"', ""),
        ("int(one) - 1", "int(one if one.lstrip('-').isdigit() else 9) - 1")])
    assert found[0] == 10 > max(found[1:])


def test_a_large_board_does_not_use_up_the_students_memory(tmp_path):
    solution = ('def has_pair(board: list[list[str]]) -> bool:\n    """The board is 16x16, of "X" '
                'and " "."""\n    return board[0][0] == board[15][15] == "X"\n')
    assert scores(tmp_path, solution, [("[15][15]", "[-1][-1]")]) == [10]


def test_vectors_that_are_zipped_are_equally_long(tmp_path):
    found = scores(tmp_path, VECTOR, [("other.values)", "other.values, strict=True)"),
                                      ("other.values)", "other.values[:2])")])
    assert found[0] == 10 > found[1]


@pytest.mark.parametrize("head, read", [
    ("board: str", "board"), ("board: list[str]", "''.join(board[at] for at in range(9))"),
    ("board: list[list[str]]", "''.join(board[at // 3][at % 3] for at in range(9))")])
def test_a_board_of_tic_tac_toe_comes_from_a_real_game(tmp_path, head, read):
    solution = (f'def state({head}) -> str:\n    """Judge tic-tac-toe. An empty square is "."."""\n'
                f"    s = {read}\n{JUDGE}").replace("VERDICT", "return")
    found = scores(tmp_path, solution, [
        ("    lines =", "    assert s.count('X') - s.count('O') in (0, 1) and len(s) == 9\n"
                        "    assert {*s} <= {*'XO.'}\n    lines ="),
        ('"XXX" in lines', '"XXX" in lines and "OOO" not in lines'), (", s[2:7:2]", ""),
        ('"XXX" in lines', '"XXX" in lines and "." in s')])
    assert found[0] == found[1] == 10 > max(found[2:])


def test_a_typed_board_is_impossible_only_where_the_solution_says_so(tmp_path):
    start = "def main():\n    s = input('Enter cells: ')\n"
    judge = JUDGE.replace("VERDICT", "said =") + "    print(said)\n\n\nmain()\n"
    both = ('"XXX" in lines', '"XXX" in lines and "OOO" not in lines')
    right, wrong = scores(tmp_path / "plain", start + judge, [both, (", s[2:7:2]", "")])
    assert right == 10 > wrong
    wary = judge.replace("print(said)", "print('No' if {'XXX', 'OOO'} <= {*lines} else said)")
    assert scores(tmp_path / "wary", start + wary, [("<= {*lines}", "< {''}")])[0] < 10


def test_squares_are_numbered_where_the_code_knows_no_blank(tmp_path):
    solution = ('def top_row(board: list[str]) -> bool:\n    """Look for a win at tic-tac-toe."""\n'
                "    return board[0] == board[1] == board[2]\n")
    right, wrong = scores(tmp_path, solution, [("board[2]", "board[2] in 'XO'"),
                                               (" == board[2]", "")])
    assert right == 10 > wrong
