"""Texts that are read by their places, and commands whose words are not counted."""

import pytest
from support import tell_apart

POPPED = '''def parse(line):
    """A line has a product's name and then its price. Return both."""
    words = line.split()
    price = float(words.pop())
    return " ".join(words), price
'''
COUNTED = '''def parse(line):
    """A line has a city's name and then its population. Return both."""
    words = line.split()
    name = ""
    for i in range(len(words) - 1):
        name += words[i] + " "
    return name.strip(), int(words[len(words) - 1])
'''
FROM_THE_RIGHT = '''def parse(line):
    """A line has a city's name and then its population. Return both."""
    at = line.rfind(" ")
    return line[:at], int(line[at + 1:])
'''
BASE = '''def base(path):
    """Return the name of the file at the end of a path."""
    return path.split("/")[-1]
'''
LAPS = '''def winners(filename):
    """Each line has a name, some lap times and a country. Return the best lap by country."""
    best = {}
    for line in open(filename):
        parts = line.strip().split(";")
        laps = [float(x) for x in parts[1:-1]]
        country = parts[-1]
        best[country] = min([best.get(country, 1e9)] + laps)
    return best
'''
DEGREES = '''text = input("Temperature: ")
degrees, scale = float(text[:-1]), text[-1].upper()
if scale == "C":
    print(f"{degrees * 9 / 5 + 32:.1f}F")
elif scale == "F":
    print(f"{(degrees - 32) * 5 / 9:.1f}C")
'''
HAND = '''def total(hand):
    """Return the total of a blackjack hand, a list of cards with rank and suit. An ace is 1."""
    points = 0
    for card in hand:
        rank = card[:-1]
        if rank in ("J", "Q", "K"):
            points += 10
        elif rank == "A":
            points += 1
        else:
            points += int(rank)
    return points
'''
SEAT = '''def position(seat):
    """Return the row and the column of a seat such as 12B. Column A is 0."""
    return int(seat[:-1]), ord(seat[-1]) - ord("A")
'''
SUM = '''while True:
    words = input("> ").split()
    if words[0] == "sum":
        print(sum(int(x) for x in words[1:]))
    elif words[0] == "longest":
        print(max(len(w) for w in words[1:]))
    elif words[0] == "quit":
        break
'''
CUT_SHORT = '''def main():
    towns = []
    while True:
        action = input("Action> ")
        if action == "":
            return
        elif "display".startswith(action):
            print(towns)
        elif "add".startswith(action):
            towns.append(input("Town: "))
        elif "remove".startswith(action):
            town = input("Town: ")
            if town in towns:
                towns.remove(town)
            else:
                print("Unknown")
        else:
            print("Error")
main()
'''
NUMBER = '''ssn = input("Enter an SSN (ddd-dd-dddd): ")
if len(ssn) == 11 and ssn[:3].isdigit() and ssn[3] == "-" and ssn[4:6].isdigit() and (
    ssn[6] == "-" and ssn[7:].isdigit()
):
    print("Valid SSN")
else:
    print("Invalid SSN")
'''
ROSTER = '''class Student:
    """A student."""
    def __init__(self, name: str, age: int):
        self.__name, self.__age = name, age
    def get_name(self):
        """Return the name."""
        return self.__name
    def get_age(self):
        """Return the age."""
        return self.__age

def enrol(roster: list[Student], name: str, age: int) -> None:
    """Add a new student to the end of the roster."""
    roster.append(Student(name, age))
'''
FRACTIONS = '''class Fraction:
    """A fraction."""
    def __init__(self, top, bottom):
        self.__top, self.__bottom = top, bottom
    def __str__(self):
        """As 1/2."""
        return f"{self.__top}/{self.__bottom}"

def read_file(file_name, fractions):
    """Read lines such as half=1/2 into the dictionary."""
    for line in open(file_name):
        name, value = line.strip().split("=")
        top, bottom = value.split("/")
        fractions[name] = Fraction(int(top), int(bottom))
'''
TASKS = {
    "a price that is popped": (
        POPPED, ('words = line.split()', 'words = line.rsplit(" ", 1); words[1]'),
        ('" ".join(words)', 'words[0]')),
    "an index from the length": (
        COUNTED, ('words = line.split()', 'words = line.rsplit(" ", 1); words[1]'),
        ('name +=', 'name =')),
    "the last space": (FROM_THE_RIGHT, ('line.rfind(" ")', 'line.rindex(" ")'), ('rfind', 'find')),
    "a path with several folders": (
        BASE, ('path.split("/")[-1]', 'path.rpartition("/")[2]'), ('[-1]', '[1]')),
    "something between the first and the last field": (
        LAPS, ('min([best.get(country, 1e9)] + laps)', 'min(best.get(country, 1e9), min(laps))'),
        ('parts[1:-1]', 'parts[1:2]')),
    "a number of any width before its unit": (
        DEGREES, ('text[:-1]', 'text.rstrip("CcFf")'), ('text[:-1]', 'text[:2].rstrip("CcFf")')),
    "cards that have no annotation": (
        HAND, ('int(rank)', '{str(n): n for n in range(2, 11)}[rank]'), ('card[:-1]', 'card[0]')),
    "a seat with no annotation": (
        SEAT, ('ord(seat[-1]) - ord("A")', '"ABCDEFGHIJKLMNOPQRSTUVWXYZ".index(seat[-1])'),
        ('seat[:-1]', 'seat[0]')),
    "a command with any number of words": (
        SUM, ('words[1:])', 'words[1:][::-1])'),
        ('sum(int(x) for x in words[1:])', 'sum(int(x) for x in words[1:3])')),
    "a command that is cut short": (
        CUT_SHORT, ('"add".startswith(action)', 'action in ("a", "ad", "add")'),
        ('"add".startswith(action)', 'action == "add"')),
    "a script that judges a form": (
        NUMBER, ('ssn[3] == "-"', 'ssn[3] in "-"'), ('ssn[7:].isdigit()', 'True')),
    "an object that is added to a list": (
        ROSTER, ('roster.append(Student(name, age))', 'roster += [Student(name, age)]'),
        ('(Student(name, age))', '(Student(name, 0))')),
    "objects that are read into a dict": (
        FRACTIONS, ('line.strip()', 'line.rstrip()'),
        ('Fraction(int(top), int(bottom))', 'Fraction(int(bottom), int(top))')),
}


@pytest.mark.parametrize("name", TASKS)
def test_right_code_earns_all_and_wrong_code_does_not(tmp_path, name):
    tell_apart(tmp_path, *TASKS[name])
