"""Phase 4: what a window shows, and how that differs from what the rules of the window ask."""

import re
from typing import Any, NamedTuple

from rules import NAMES

Point = tuple[int, int]
OTHER_NAMES = {"Roll": "re-?roll", "3 of a Kind": "three of a kind",
               "4 of a Kind": "four of a kind", "Big Straight": "large straight"}
LABELS = {name: re.compile(rf"({name}|{OTHER_NAMES.get(name, name)})(?![^\W_])", re.I)
          for name in ("Roll", "Score", *NAMES)}
TOTAL = re.compile(r"^\s*total\b\D*(\d{1,9})", re.I | re.M)


class Button(NamedTuple):
    name: str
    active: bool
    point: Point | None  # None unless it is active and a click can reach it


class Die(NamedTuple):
    value: int
    held: bool
    active: bool
    point: Point | None


class View(NamedTuple):
    """The parts of a window that the rules speak of."""

    buttons: list[Button]
    dice: list[Die]
    totals: list[int]
    pop_up: bool

    def held(self) -> list[int]:
        return [position for position, die in enumerate(self.dice) if die.held]

    def parts(self) -> set[str]:
        """Return the names of the parts that are showing."""
        return {button.name for button in self.buttons} | {
            part for part, showing in (("dice", self.dice), ("total", self.totals)) if showing
        }


class Wanted(NamedTuple):
    """What the window must show while the game waits in one method."""

    method: str
    active: list[str]  # names of buttons
    values: list[int] | None
    held: list[int] | None  # None where the rules leave it open
    total: int


class Difference(NamedTuple):
    """One way in which a view is wrong. With no topic, only a person can judge it."""

    facts: str
    hint: str
    topic: str = ""


def read_view(buttons: Any, dice: Any, texts: Any, pop_up: Any) -> View:
    """Pick the parts out of the probe's report."""
    return View(
        [Button(name, active, point) for label, active, point in buttons
         for name, pattern in LABELS.items() if pattern.match(" ".join(label.split()))],
        [Die(*die) for die in dice],
        [int(number) for text in texts for number in TOTAL.findall(text)],
        pop_up,
    )


def difference(view: View, wanted: Wanted, seen: set[str]) -> Difference | None:
    """Return the first difference, if any. `seen` names the parts that were ever showing."""
    return _unreadable(view, wanted, seen) or _wrong_switch(view, wanted) or _wrong_content(
        view, wanted
    )


def _unreadable(view: View, wanted: Wanted, seen: set[str]) -> Difference | None:
    names = [button.name for button in view.buttons]
    rolling = wanted.method == "chooseDice"
    if len(view.dice) > 5 or rolling and len(view.dice) < 5 and (view.dice or "dice" not in seen):
        return Difference(f"The grader found {len(view.dice)} ColorDieViews showing, not 5.",
                          "see rules 1 and 2 of phase 4.")
    # With other buttons of its kind active, the game has reached the point where it is needed.
    reached = any(button.active and button.name in wanted.active for button in view.buttons)
    if absent := [name for name in wanted.active if name not in seen]:
        if reached or not any(button.active for button in view.buttons):
            return Difference(f"The grader found no Button labelled {_listed(absent)}.",
                              "see rules 3 and 4 of phase 4.")
    if twice := [name for name in LABELS if names.count(name) > 1]:
        return Difference(f"More than one Button's label begins with {twice[0]}.",
                          "see rule 4 of phase 4.")
    if "total" not in seen:
        return Difference("The grader found no text that begins with Total and has a number in it.",
                          "see rule 6 of phase 4.")
    parts: list[Button | Die] = [*view.buttons, *view.dice]
    if wanted.active and (view.pop_up or any(part.active and not part.point for part in parts)):
        return Difference("A button or die is covered, off the screen or behind a pop-up box.",
                          "see rule 1 of phase 4.")
    return None


def _wrong_switch(view: View, wanted: Wanted) -> Difference | None:
    active = [button.name for button in view.buttons if button.active]
    extra = [name for name in active if name not in wanted.active]
    lacking = [name for name in wanted.active if name not in active]
    if wanted.method == "chooseCategory" and extra and set(extra) <= set(NAMES):
        if lacking:
            return Difference(
                f"{_are(extra)} filled but active, and {_are(lacking)} open but inactive.",
                "each button must report its own category, counted from 0. A lambda made in a "
                "loop sees only the loop's last value; functools.partial keeps each one.",
                "A button stands for the wrong category")
        return Difference(f"{_are(extra)} already filled, but can still be clicked.",
                          "activate only the categories for which card.isOpen(category) is True, "
                          "and deactivate them all after the click.", "A filled category is active")
    if lacking:
        others = f" {_are(extra)} active instead." if extra else ""
        return Difference(
            f"{_are(lacking)} inactive or hidden; expected active.{others}",
            f"{wanted.method} must activate what the player may click, and then wait. If the last "
            "click did nothing, check that button's command: it must be a function, not a call of "
            "one, and it must end the wait.", "An available button is inactive")
    if extra:
        return Difference(f"{_are(extra)} active; expected inactive.",
                          "only what is available may be active. Once the player has chosen, "
                          "deactivate what you activated.", "An unavailable button is active")
    rolling = wanted.method == "chooseDice"
    if sum(die.active for die in view.dice) != (5 if rolling else 0):
        state = "inactive or hidden; expected active" if rolling else "active; expected inactive"
        return Difference(f"Dice are {state}.", "activate all five dice at the start of "
                          "chooseDice, and deactivate them before it returns.",
                          "Dice are active at the wrong time")
    return None


def _wrong_content(view: View, wanted: Wanted) -> Difference | None:
    values = [die.value for die in view.dice]
    if wanted.values and len(values) == 5 and values != wanted.values:
        return Difference(f"The dice show {values}; expected {wanted.values}.",
                          "setDice must call setValue on each die, held or not, in the order in "
                          "which the dice were made.", "The window shows the wrong dice")
    if wanted.held is not None and view.held() != wanted.held:
        return Difference(f"The held dice are at positions {view.held()}; expected {wanted.held}.",
                          "each round starts with no die held: call setHeld(False) on all five. A "
                          "click holds or frees a die by itself, with no help from your command.",
                          "The wrong dice are held")
    if wanted.total not in view.totals:
        shown = f"a total of {view.totals[-1]}" if view.totals else "no total"
        return Difference(f"The window shows {shown}; expected {wanted.total}.",
                          "showScorecard must show card.total() each time that it is called. If "
                          "it does, check that each button reports its own category: a lambda "
                          "made in a loop sees only the loop's last value.",
                          "The window shows the wrong total")
    return None


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _are(names: list[str]) -> str:
    return f"{_listed(names)} {'is' if len(names) == 1 else 'are'}"
