"""Phase 4: what a window shows, and how that differs from what the rules of the window ask."""

import re
from typing import Any, NamedTuple

from rules import NAMES

from autograder.api import Finding, Topic

Point = tuple[int, int]
OTHER_NAMES = {"Roll": "re-?roll", "3 of a Kind": "three of a kind",
               "4 of a Kind": "four of a kind", "Big Straight": "large straight"}
LABELS = {name: re.compile(rf"({name}|{OTHER_NAMES.get(name, name)})(?![^\W_])", re.I)
          for name in ("Roll", "Score", *NAMES)}
TOTAL = re.compile(r"^\s*total\b\D*(\d{1,9})", re.I | re.M)
WRONG_DICE = Topic("window_dice", "The window shows the wrong dice")
WRONG_TOTAL = Topic("window_total", "The window shows the wrong total")
SHOWN_BY = {WRONG_DICE.id: "setDice", WRONG_TOTAL.id: "showScorecard"}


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
    clicked_a_die: bool = False


def read_view(buttons: Any, dice: Any, texts: Any, pop_up: Any) -> View:
    """Pick the parts out of the probe's report."""
    return View(
        [Button(name, active, point) for label, active, point in buttons
         for name, pattern in LABELS.items() if pattern.match(" ".join(label.split()))],
        [Die(*die) for die in dice],
        [int(number) for text in texts for number in TOTAL.findall(text)],
        pop_up,
    )


def difference(view: View, wanted: Wanted, seen: set[str]) -> Finding | None:
    """Return the first difference, if any. `seen` names the parts that were ever showing.

    Its hint gives the rule and no cause. With no topic, only a person can judge it.
    """
    return _unreadable(view, wanted, seen) or _wrong_switch(view, wanted) or _wrong_content(
        view, wanted
    )


def _unreadable(view: View, wanted: Wanted, seen: set[str]) -> Finding | None:
    names = [button.name for button in view.buttons]
    rolling = wanted.method == "chooseDice"
    if len(view.dice) > 5 or rolling and len(view.dice) < 5 and (view.dice or "dice" not in seen):
        return _see("rules 1 and 2", f"The grader found {len(view.dice)} ColorDieViews showing, "
                    "not 5.")
    # With other buttons of its kind active, the game has reached the point where it is needed.
    reached = any(button.active and button.name in wanted.active for button in view.buttons)
    if absent := [name for name in wanted.active if name not in seen]:
        if reached or not any(button.active for button in view.buttons):
            return _see("rules 3 and 4", f"The grader found no Button labelled {_listed(absent)}.")
    if twice := [name for name in LABELS if names.count(name) > 1]:
        return _see("rule 4", f"More than one Button's label begins with {twice[0]}.")
    if "total" not in seen:
        return _see("rule 6", "The grader found no text that begins with Total and has a number "
                    "in it.")
    covered = [button.name for button in view.buttons if button.active and not button.point]
    covered += [f"die {at}" for at, die in enumerate(view.dice) if die.active and not die.point]
    if wanted.active and (view.pop_up or covered):
        which = f" No click can reach {_listed(covered)}." if covered else ""
        return _see("rule 1", "A button or die is covered, off the screen or behind a pop-up box."
                    + which)
    return None


def _see(rules: str, message: str) -> Finding:
    return Finding(message, hint=f"to be graded at once, see {rules} of phase 4.")


def _wrong_switch(view: View, wanted: Wanted) -> Finding | None:
    active = [button.name for button in view.buttons if button.active]
    extra = [name for name in active if name not in wanted.active]
    lacking = [name for name in wanted.active if name not in active]
    if wanted.method == "chooseCategory" and extra and set(extra) <= set(NAMES):
        others = (f"{_are(lacking)} open, but inactive.",) if lacking else ()
        return Finding(f"{_are(extra)} already filled, but can still be clicked.", details=others,
                       hint="activate only the categories for which card.isOpen(category) is True, "
                       "and deactivate them all after the click.",
                       topic="A filled category is active")
    if lacking:
        return Finding(f"{_are(lacking)} inactive or hidden; expected active.",
                       details=(f"{_are(extra)} active instead.",) if extra else (),
                       hint=f"{wanted.method} must activate all that the player may click, and "
                       "then wait.", topic="An available button is inactive")
    if extra:
        return Finding(f"{_are(extra)} active; expected inactive.",
                       hint="only what is available may be active. Once the player has chosen, "
                       "deactivate what you activated.", topic="An unavailable button is active")
    rolling = wanted.method == "chooseDice"
    if sum(die.active for die in view.dice) != (5 if rolling else 0):
        state = "inactive or hidden; expected active" if rolling else "active; expected inactive"
        return Finding(f"Dice are {state}.", hint="activate all five dice at the start of "
                       "chooseDice, and deactivate them before it returns.",
                       topic="Dice are active at the wrong time")
    return None


def _wrong_content(view: View, wanted: Wanted) -> Finding | None:
    values = [die.value for die in view.dice]
    if wanted.values and len(values) == 5 and values != wanted.values:
        return Finding(ran="The dice", happened=f"show {values}", expected=str(wanted.values),
                       hint="after setDice, each die must show its value, held or not, in the "
                       "order in which the dice were made.",
                       topic=WRONG_DICE)
    if wanted.held is not None and view.held() != wanted.held:
        return Finding(ran="The held dice", happened=f"are at positions {view.held()}",
                       expected=str(wanted.held), topic="The wrong dice are held",
                       hint="a click holds or frees a die by itself. Does your code call setHeld "
                       "after the click too?" if wanted.clicked_a_die else
                       "each round starts with no die held: call setHeld(False) on all five.")
    if wanted.total not in view.totals:
        shown = f"a total of {view.totals[-1]}" if view.totals else "no total"
        return Finding(ran="The window", happened=f"shows {shown}", expected=str(wanted.total),
                       hint="showScorecard must show card.total() each time that it is called.",
                       topic=WRONG_TOTAL)
    return None


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _are(names: list[str]) -> str:
    return f"{_listed(names)} {'is' if len(names) == 1 else 'are'}"
