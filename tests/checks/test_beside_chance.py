"""A little chance, such as an account's number, leaves the rest of the code graded as strictly."""

import pytest
from support import tell_apart

ACCOUNT = '''import random


class Account:
    """Has a balance, and a random number from 1000 to 9999."""

    def __init__(self, balance: int):
        self.balance, self.number, self._uses = balance, random.randint(1000, 9999), 0

    def withdraw(self, amount: int) -> bool:
        """From the fourth withdrawal on there is a fee of 2. Say whether there was enough."""
        fee = 2 if self._uses >= 3 else 0
        if amount + fee > self.balance:
            return False
        self.balance -= amount + fee
        self._uses += 1
        return True
'''
SHOP = '''import random
items = int(input("Items: "))
total = items * int(input("Price: "))
if items >= 10:
    total *= 0.9
if total < 50:
    total += 5
print(f"Due: {total:.2f}")
print("Order", random.randint(1000, 9999))
'''
LUCKY = '''import random


def damage(power: int) -> int:
    """Return the power. One time in 15, return twice that."""
    return power * 2 if random.random() < 1 / 15 else power
'''
TIP = '''import random
bill = float(input("Bill: "))
print(f"Tip: {bill * 0.15:.2f}")
print("Receipt", random.randint(1000, 9999))
'''
TICKET = '''import random


class Ticket:
    """Has a random number."""

    def __init__(self):
        self.number = random.randint(1000, 9999)

    def __str__(self):
        return f"Ticket {self.number}, for 5 euros"
'''
PET = '''import random

SOUNDS = ["Woof", "Yip"]


class Pet:
    def speak(self):
        """Return either sound, picked on each call."""
        return random.choice(SOUNDS)
'''
ANOTHER_DRAW = ("random.randint(1000, 9999)", "9999 - random.randrange(9000)")


def test_a_rare_boundary_is_caught_and_told_as_a_plain_fault(tmp_path):
    graded = tell_apart(tmp_path, ACCOUNT, ANOTHER_DRAW, ("amount + fee >", "amount >"))
    assert "returned True; expected False" in graded["account"]
    assert "was run" not in graded["account"] and "random" not in graded["account"]


@pytest.mark.parametrize("wrong", [("total < 50", "total <= 50"), ("items >= 10", "items > 10")])
def test_the_hint_does_not_blame_the_draw(tmp_path, wrong):
    graded = tell_apart(tmp_path, SHOP, ANOTHER_DRAW, wrong)
    assert "whatever is drawn" in graded["program"] and "as often" not in graded["program"]


def test_a_constant_for_the_draw_is_still_a_fault_of_chance(tmp_path):
    graded = tell_apart(tmp_path, SHOP, ANOTHER_DRAW, (ANOTHER_DRAW[0], "4821"))
    assert "as often" in graded["program"]


def test_luck_that_the_solution_did_not_have_in_a_case_costs_nothing(tmp_path):
    # Each case's first run starts from one seed, and this way of drawing is lucky with it.
    tell_apart(tmp_path, LUCKY, ("random.random() < 1 / 15", "random.randrange(15) == 13"),
               ("else power", "else power - (power == 7)"))


def test_a_draw_that_is_kept_must_be_shown_again(tmp_path):
    tell_apart(tmp_path, TICKET, ANOTHER_DRAW, ("{self.number}", "{random.randint(1000, 9999)}"))


def test_each_call_must_draw_anew(tmp_path):
    graded = tell_apart(tmp_path, PET, ('"Woof", "Yip"', '"Yip", "Woof"'), (
        "random.choice(SOUNDS)", 'vars(self).setdefault("_said", random.choice(SOUNDS))'))
    assert "same call before" in graded["pet"]


def test_the_sign_of_a_zero_is_free(tmp_path):
    change = TIP.replace("bill * 0.15", "-(bill - bill)")
    tell_apart(tmp_path, change, ("-(bill - bill)", "0"), ("-(bill - bill)", "bill"))


def test_half_a_cent_may_fall_either_way(tmp_path):
    tell_apart(tmp_path, TIP, ("bill * 0.15", "bill * 0.15 + 1e-9"), ("0.15", "0.151"))
