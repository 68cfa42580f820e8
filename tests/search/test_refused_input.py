"""Each input that the solution guards gets bad values, however the guard is written."""

import pytest
from support import task, tell_apart

PRIMED = '''size = ""
while size not in ("s", "m", "l"):
    size = input("Size: ")
print({"s": 2, "m": 3, "l": 4}[size])
'''
AGE = '''age = 0
while age < 1 or age > 120:
    age = int(input("Age: "))
print(age * 2)
'''
HELPER = '''def ask(prompt):
    while True:
        try:
            return int(input(prompt))
        except ValueError:
            print("No")


apples = ask("Apples: ")
pears = ask("Pears: ")
print(apples + pears)
'''
MOVES = '''moves = [input("One: "), input("Two: ")]
if any(move not in ("rock", "paper") for move in moves):
    print("Invalid")
else:
    print(moves[0] == moves[1])
'''
SIDES = '''def volume(width: int, height: int, depth: int) -> int:
    """Raise ValueError if a side is below 0."""
    for side in (width, height, depth):
        if side < 0:
            raise ValueError
    return width * height * depth
'''
OVEN = '''class Oven:
    """A celsius outside 50 to 275 raises ValueError (also in the constructor)."""

    def __init__(self, celsius: float):
        self.celsius = celsius

    @property
    def celsius(self):
        return self._celsius

    @celsius.setter
    def celsius(self, value):
        if not 50 <= value <= 275:
            raise ValueError
        self._celsius = value
'''
ANY_OTHER = '''"""Ask "Pick: ". For a or b print "Fine", and for any other text "No"."""
print("Fine" if input("Pick: ") in ("a", "b") else "No")
'''
PANTRY = '''def to_buy(recipes: dict[str, int], dish: str, weight: int) -> int:
    """Return what is missing, or zero. Raise KeyError for an unknown dish."""
    return recipes[dish] - weight
'''
DAYS = '''def ask(day):
    n = int(input(f"{day}: "))
    while n < 0:
        n = int(input(f"{day}: "))
    return n


print(sum(ask(day) for day in ["Mon", "Tue", "Wed", "Thu", "Fri"]))
'''
TAKE = '''"""A player must take 1, 2 or 3 pebbles."""
take = int(input("Take: "))
print("Fine" if 1 <= take <= 3 else "Illegal")
'''
TASKS = {
    "a loop that starts from no word": (PRIMED, ('size = ""', "size = None"), ("while", "if")),
    "a loop that starts from 0": (AGE, ("age = 0", "age = -1"), ("age < 1", "age == 0")),
    **{f"one helper, and the {name}": (HELPER, ("apples + pears", "pears + apples"),
                                       (f'ask("{name}: ")', f'int(input("{name}: "))'))
       for name in ("Apples", "Pears")},
    **{f"one test, and {some}": (MOVES, ("in moves)", "in moves[::-1])"),
                                 ("in moves)", f"in {some})"))
       for some in ("moves[:1]", "moves[1:]")},
    **{f"one loop, and only {some}": (SIDES, ("side < 0", "0 > side"),
                                      ("(width, height, depth):", f"({some}):"))
       for some in ("height, depth", "width, depth")},
    "a constructor that uses a setter": (OVEN, ("_celsius", "_c"),
                                         ("self.celsius = celsius", "self._celsius = celsius")),
    "no text at all": (ANY_OTHER, ('("a", "b")', '["b", "a"]'), ('("a", "b")', '"ab"')),
    "an error that is about another input": (
        PANTRY, ("- weight", "- abs(weight)"), ("- weight", "+ weight")),
    "two refusals in a row": (DAYS, ("n < 0", "0 > n"), ("while", "if")),
    "below the numbers that are offered": (TAKE, ("1 <= take", "0 < take"), ("1 <=", "0 <=")),
    "a text that is said to be empty": task(
        "total(text: str)", 'Add up numbers such as "1 20". An empty text gives 0.',
        "sum(map(int, text.split()))", "sum(map(int, text.split()[::-1]))",
        'sum(map(int, text.split(" ")))'),
    "below a range": task("is_hour(hour: int) -> bool", "Say whether it is on the clock.",
                          "hour in range(24)", "0 <= hour <= 23", "hour < 24"),
    "a code with one more digit": task("opens(pin: str) -> bool", "Say whether it is the code.",
                                       'pin == "4321"', '"4321" == pin', '"4321" in pin'),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
