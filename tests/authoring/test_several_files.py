"""A solution of several files: some that students write, and some that they get."""

import subprocess
import sys
import zipfile

import pytest
from support import autograder, grade, replaced, write

CAR = '''\
class Car:
    """Has some fuel, and keeps a log."""

    def __init__(self, fuel: int):
        self.fuel = fuel
        self.trips = []

    def drive(self, km: int) -> int:
        """Return how many trips it has made. Raise ValueError if the fuel is too little."""
        if km > self.fuel:
            raise ValueError("too far")
        self.fuel -= km
        self.trips.append(km)
        return len(self.trips)
'''
TAXI = '''\
from car import Car


class Taxi(Car):
    """A car that earns money."""

    def fare(self, km: int) -> int:
        """Drive, and return 2 for each km."""
        self.drive(km)
        return 2 * km
'''
TRIP = '''\
from taxi import Taxi

if __name__ == "__main__":
    print("Fare:", Taxi(100).fare(int(input("Km: "))))
'''
FILES = {"car.py": CAR, "taxi.py": TAXI, "trip.py": TRIP}


def new(folder, *words):
    write(folder, FILES)
    return autograder("new", "lab", *words, cwd=folder)


def handout(folder):
    run = autograder("build", "--assignment", "lab", "--output", "zips", cwd=folder)
    assert run.returncode == 0, run.stdout + run.stderr
    zipfile.ZipFile(folder / "zips" / "handout.zip").extractall(folder / "handout")
    return next((folder / "handout").rglob("check.py")).parent


def test_each_file_that_students_write_gets_its_checks_and_its_starter(tmp_path):
    run = new(tmp_path, "--from", "car.py", "--from", "taxi.py", "--from", "trip.py")
    assert "Students upload car.py, taxi.py, trip.py." in run.stdout and "Left" not in run.stdout
    home = handout(tmp_path)
    assert "-= km" not in (home / "car.py").read_text() and (home / "trip.py").exists()
    right = {**FILES, "car.py": CAR.replace("self.trips", "self.log")}
    write(home, right)
    local = subprocess.run([sys.executable, "check.py"], cwd=home, capture_output=True, text=True)
    assert local.returncode == 0, local.stdout
    assert not grade(write(tmp_path / "right", right), tmp_path / "lab").lost
    wrong = {**FILES, "taxi.py": replaced(TAXI, "2 * km", "km")}
    assert grade(write(tmp_path / "wrong", wrong), tmp_path / "lab").lost == {"taxi", "trip"}
    in_a_folder = {**FILES, "taxi.py": replaced(TAXI, "from car", "from week9.car")}
    graded = grade(write(tmp_path / "folder", in_a_folder), tmp_path / "lab")
    assert "Write: from car import Car" in graded["taxi"]


def test_a_provided_file_is_in_the_handout_and_all_that_its_objects_hold_counts(tmp_path):
    run = new(tmp_path, "--from", "taxi.py", "--provide", "car.py")
    assert "Taxi must have these attributes: fuel, trips." in run.stdout
    assert (handout(tmp_path) / "car.py").read_text() == CAR
    assert not grade(write(tmp_path / "right", {"taxi.py": TAXI}), tmp_path / "lab").lost
    wrong = replaced(TAXI, "self.drive(km)", "self.drive(km)\n        self.trips[-1] = 0")
    assert grade(write(tmp_path / "wrong", {"taxi.py": wrong}), tmp_path / "lab").lost == {"taxi"}


def test_a_file_that_the_starter_needs_and_students_do_not_get_is_named(tmp_path):
    run = new(tmp_path, "--from", "taxi.py")
    assert "`--from car.py`" in run.stdout and "`--provide car.py`" in run.stdout
    home = handout(tmp_path)
    assert "upload `taxi.py`, `car.py`" in (home / "README.md").read_text()
    assert not (home / "car.py").exists()


@pytest.mark.parametrize("words, said", [
    ("--from week9", "--from week9/car.py --from week9/fleet.py"),
    ("--from week9/fleet.py", "line 1, imports car from a folder of yours"),
    ("--from taxi.py --provide week9/car.py", "in the same folder"),
    ("--from taxi.py --provide taxi.py", "named twice"),
    ("--from week9/car.py --from week9/rates.py", "name it after --provide"),
    ("--from yahtzee --from taxi.py", "must name a .py file"),
])
def test_files_that_do_not_go_together_are_refused(tmp_path, words, said):
    write(tmp_path / "week9", {"car.py": CAR, "rates.py": "RATE = 2\n",
                               "fleet.py": replaced(TAXI, "from car", "from week9.car")})
    run = new(tmp_path, *words.split())
    assert run.returncode == 2 and said in run.stderr and not (tmp_path / "lab").exists()


SHOP = {
    "item.py": '''\
class Item:
    """Something to buy."""

    def __init__(self, name, price):
        self.name, self.price = name, price

    def cost(self):
        return self.price * 2

    def __str__(self):
        return f"two of {self.name}"


def is_above(price, limit):
    """Say whether it is."""
    return price > limit
''',
    "shop.py": '''\
from item import Item, is_above

price = int(input("Price: "))
print(is_above(price, 50))
if price > 5:
    item = Item("tea", price)
    print(item.cost())
    print(item)
'''}


def test_a_program_shows_what_another_files_function_takes_and_print_leads_to_str(tmp_path):
    run = new(write(tmp_path, SHOP), "--from", "shop.py", "--from", "item.py")
    assert run.returncode == 0 and "Left to fill in" not in run.stdout, run.stdout
    wrong = {**SHOP, "item.py": replaced(SHOP["item.py"], "two of", "a pair:")}
    graded = grade(write(tmp_path / "wrong", wrong), tmp_path / "lab")
    assert graded.lost == {"shop", "item"} and "item.py, line 11, in __str__" in graded["shop"]
