"""States that take many right steps in turn: the last room of a game, an empty stock."""

import pytest
from support import tell_apart

ADVENTURE = '''ROOMS = {
    "hall": {"north": "library", "east": "kitchen"},
    "library": {"south": "hall", "west": "study"},
    "study": {"east": "library"},
    "kitchen": {"west": "hall", "south": "cellar"},
    "cellar": {"north": "kitchen", "east": "vault"},
    "vault": {},
}
items = {"study": "key", "kitchen": "lamp"}
room, bag = "hall", []
while room != "vault":
    command = input(f"{room}> ")
    if command == "quit":
        break
    if command == "take" and room in items:
        bag.append(items.pop(room))
    elif command in ROOMS[room]:
        room = ROOMS[room][command]
    else:
        print("You cannot do that.")
if room == "vault":
    print("You win!" if len(bag) == 2 else "It is locked.")
'''
VENDING = '''class Machine:
    def __init__(self):
        self._credit, self._stock = 0, {"cola": 5, "gum": 6}

    def coin(self) -> None:
        self._credit += 25

    def refund(self) -> int:
        back, self._credit = self._credit, 0
        return back

    def buy(self, item: str) -> str:
        if item not in self._stock:
            return "unknown"
        if self._credit < 75:
            return "pay more"
        if not self._stock[item]:
            return "sold out"
        self._stock[item] -= 1
        self._credit -= 75
        return "enjoy"
'''
MAZE = '''MAZE = ["#######", "#S#...#", "#.#.#.#", "#...#E#", "#######"]
MOVES = {"w": (-1, 0), "s": (1, 0), "a": (0, -1), "d": (0, 1)}
row = column = 1
while (move := input("Move: ")) != "q":
    if move in MOVES:
        down, right = MOVES[move]
        if MAZE[row + down][column + right] == "#":
            print("A wall.")
        else:
            row, column = row + down, column + right
    if MAZE[row][column] == "E":
        print("You are out!")
        break
'''
LOCK = '''class Lock:
    def __init__(self):
        self._pressed = []

    def press(self, digit: int) -> None:
        """digit is from 0 to 9."""
        self._pressed.append(digit)

    def is_open(self) -> bool:
        return self._pressed == [7, 2, 8]
'''
TASKS = {
    "the last room with every item": (ADVENTURE, ("== 2", "> 1"), ("You win!", "You lose!")),
    "a stock that has run out": (VENDING, ("not self._stock[item]", "self._stock[item] < 1"),
                                 ('"gum": 6', '"gum": 7')),
    "the way out of a maze": (MAZE, ('== "E"', 'in ["E"]'), ("You are out!", "A wall.")),
    "the code of a lock": (LOCK, ("self._pressed == [7, 2, 8]", "[7, 2, 8] == self._pressed"),
                           ("2, 8]", "2, 9]")),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
